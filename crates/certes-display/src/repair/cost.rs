//! How repairs are weighed against the faults that they leave.

pub(super) fn cost(weight: usize, faults: u32) -> usize {
    2 * weight + faults as usize
}

/// The heaviest repair worth seeking once there is one of this weight and these faults. A heavier
/// one ranks higher if it saves three faults for each unit, which seldom leaves it with none.
pub(super) fn heaviest_rival(weight: usize, faults: u32) -> usize {
    weight + faults as usize / 4
}
