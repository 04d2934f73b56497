//! Shrinks a set that clashes until no member can be spared.
//!
//! Blocks of members are dropped from the end, the block doubling while the rest still clashes and
//! halving while it does not, so k culprits among n members take O(k log n) tests. The invariant is
//! that the members held always clash, which makes a stopped answer true, only not the smallest.

use crate::Stopped;

/// A subset that still clashes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shrunk<T> {
    /// The members, in their original order.
    pub members: Vec<T>,
    /// Whether dropping any one member is proved to end the clash. False only after a stop.
    pub irreducible: bool,
}

/// Shrinks `members`, which must clash, keeping early members in preference to late ones.
///
/// `clashes` must be monotone: adding members never ends a clash.
pub fn irreducible<T: Clone>(
    mut members: Vec<T>,
    mut clashes: impl FnMut(&[T]) -> Result<bool, Stopped>,
) -> Shrunk<T> {
    // `members[undecided..]` are each known to be needed.
    let mut undecided = members.len();
    let mut block = undecided.div_ceil(2);
    let mut trial = Vec::with_capacity(undecided);
    while undecided > 0 {
        block = block.min(undecided);
        trial.clear();
        trial.extend_from_slice(&members[..undecided - block]);
        trial.extend_from_slice(&members[undecided..]);
        match clashes(&trial) {
            Ok(true) => {
                std::mem::swap(&mut members, &mut trial);
                undecided -= block;
                block *= 2;
            }
            Ok(false) if block == 1 => undecided -= 1,
            Ok(false) => block /= 2,
            Err(Stopped) => return Shrunk { members, irreducible: false },
        }
    }
    Shrunk { members, irreducible: true }
}
