//! The rule on widths, in whole numbers.
//!
//! Some real w must put every narrow region within the tolerance t of w, and every wide one within
//! t of ratio times w. Scale each width to what it would be if its region were wide; such a w then
//! exists exactly when (1 - t) max <= (1 + t) min. At 5% that is 19 max <= 21 min.

use std::num::NonZeroU32;

/// Ratios and tolerances are held in this many parts, so 2.25 and 7.5% are exact.
pub(super) const PARTS: u64 = 1000;

/// Which widths a region may stand for: the sum of any of these.
pub(super) type Class = u8;
const NARROW: Class = 1;
pub(super) const WIDE: Class = 2;
pub(super) const EITHER: Class = NARROW + WIDE;

/// A region that breaks the rule, with the widths that would have kept it.
pub(super) struct Outlier {
    pub region: usize,
    pub width: u32,
    pub wide: bool,
    pub needed: [f64; 2],
}

/// A tolerance and a wide-to-narrow ratio, both in [`PARTS`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    pub tolerance: u64,
    pub ratio: u64,
}

impl Rule {
    fn scaled(self, width: NonZeroU32, wide: bool) -> u64 {
        u64::from(width.get()) * if wide { PARTS } else { self.ratio }
    }

    /// Whether `large` is not too large to share a nominal width with `small`.
    pub(super) fn close(self, small: u64, large: u64) -> bool {
        large * (PARTS - self.tolerance) <= small * (PARTS + self.tolerance)
    }

    /// What each region can be, given that the least measured one is narrow, or `None` if the rule
    /// cannot hold whatever the doubtful ones are.
    pub(super) fn classes(self, widths: &[Option<NonZeroU32>]) -> Option<Vec<Class>> {
        // An unmeasured region is 0 here, so that these loops have no branches.
        let plain = || widths.iter().map(|width| width.map_or(0, u32::from));
        let least = plain().map(|width| width.wrapping_sub(1)).min()?.wrapping_add(1);
        let (less, more) = (PARTS - self.tolerance, PARTS + self.tolerance);
        let range = |nominal: u64| {
            let ends = [
                (u64::from(least) * nominal * less).div_ceil(more * PARTS),
                u64::from(least) * nominal * more / (less * PARTS),
            ];
            u32::try_from(ends[0])
                .map_or([1, 0], |from| [from, ends[1].try_into().unwrap_or(u32::MAX)])
        };
        let [narrow, wide] = [PARTS, self.ratio].map(range);
        let can_be = |width: u32, [from, to]: [u32; 2]| {
            u8::from((width == 0) | (from <= width) & (width <= to))
        };
        let classes: Vec<_> = plain()
            .map(|width| NARROW * can_be(width, narrow) + WIDE * can_be(width, wide))
            .collect();

        let extremes = |wanted: Class| {
            let own = plain()
                .zip(&classes)
                .map(|(width, &class)| if class == wanted { width } else { 0 });
            let (min, max) = own
                .fold((u32::MAX, 0), |(min, max), it| (min.min(it.wrapping_sub(1)), max.max(it)));
            [min.wrapping_add(1), max].map(|width| (NonZeroU32::new(width), wanted == WIDE))
        };
        (classes.iter().min() != Some(&0)
            && self.holds([NARROW, WIDE].into_iter().flat_map(extremes)))
        .then_some(classes)
    }

    /// Whether the rule holds when each region is wide or not as `regions` says.
    pub(super) fn holds(self, regions: impl Iterator<Item = (Option<NonZeroU32>, bool)>) -> bool {
        let scaled = regions.filter_map(|(width, wide)| Some(self.scaled(width?, wide)));
        let (min, max) = scaled.fold((u64::MAX, 0), |(min, max), x| (min.min(x), max.max(x)));
        max == 0 || self.close(min, max)
    }

    /// The region most to blame when the rule fails. At least two must have been measured.
    pub(super) fn outlier(self, widths: &[Option<NonZeroU32>]) -> Outlier {
        // More than a third of any symbol's regions are narrow, so the lower quartile is.
        let mut sorted: Vec<u64> = Vec::with_capacity(widths.len());
        sorted.extend(widths.iter().flatten().map(|width| u64::from(width.get())));
        let count = sorted.len();
        let narrow = *sorted.select_nth_unstable(count / 4).1;
        let is_wide = |width: u64| 2 * PARTS * width >= (PARTS + self.ratio) * narrow;
        let scale = |width: u64| width * if is_wide(width) { PARTS } else { self.ratio };
        sorted.iter_mut().for_each(|width| *width = scale(*width));
        let median = *sorted.select_nth_unstable(count / 2).1;
        let extremes = |all: &[u64]| {
            all.iter().fold([u64::MAX, 0], |[min, max], &it| [min.min(it), max.max(it)])
        };
        let [min, max] = extremes(&sorted);
        let worst = if median - min > max - median { min } else { max };
        let mut measured = widths.iter().map(|width| width.map_or(0, u32::from)).enumerate();
        let (region, width) = measured.find(|it| scale(it.1.into()) == worst).unwrap_or_default();

        // The others fix the range if they agree among themselves; otherwise their median does.
        sorted.swap_remove(sorted.iter().position(|&it| it == worst).unwrap_or_default());
        let [min, max] = extremes(&sorted);
        let (less, more) = ((PARTS - self.tolerance) as f64, (PARTS + self.tolerance) as f64);
        let range = if self.close(min, max) {
            [max as f64 * less / more, min as f64 * more / less]
        } else {
            [less, more].map(|share| median as f64 * share / PARTS as f64)
        };
        let wide = is_wide(width.into());
        let [from, to] = range.map(|end| 100.0 * end / self.scaled(NonZeroU32::MIN, wide) as f64);
        Outlier { region, width, wide, needed: [from.ceil() / 100.0, to.floor() / 100.0] }
    }
}
