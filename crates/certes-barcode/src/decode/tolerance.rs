//! The rule on widths, in whole numbers.
//!
//! Some real w must put every narrow region within the tolerance t of w, and every wide one within
//! t of ratio times w. Scale each width to what it would be if its region were wide; such a w then
//! exists exactly when (1 - t) max <= (1 + t) min. At 5% that is 19 max <= 21 min.

use std::num::NonZeroU32;

use crate::symbology::Element;

/// Ratios and tolerances are held in this many parts, so 2.25 and 7.5% are exact.
pub(super) const PARTS: u64 = 1000;

/// Which widths a region may stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Class {
    pub narrow: bool,
    pub wide: bool,
}

impl Class {
    pub(super) fn allows(self, element: Element) -> bool {
        if element == Element::Wide { self.wide } else { self.narrow }
    }
}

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
    fn close(self, small: u64, large: u64) -> bool {
        large * (PARTS - self.tolerance) <= small * (PARTS + self.tolerance)
    }

    /// What each region can be, given that the least measured one is narrow.
    pub(super) fn classes(self, widths: &[Option<NonZeroU32>]) -> Vec<Class> {
        let least = widths.iter().flatten().min().map_or(0, |&least| self.scaled(least, false));
        let class = |width: &Option<NonZeroU32>| {
            let fits = |scaled| self.close(least, scaled) & self.close(scaled, least);
            let can_be = |wide| width.is_none_or(|width| fits(self.scaled(width, wide)));
            Class { narrow: can_be(false), wide: can_be(true) }
        };
        widths.iter().map(class).collect()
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
        let mut measured: Vec<_> = widths.iter().flatten().copied().collect();
        let quartile = measured.len() / 4;
        let narrow = u64::from(measured.select_nth_unstable(quartile).1.get());
        let is_wide =
            |width: NonZeroU32| 2 * PARTS * u64::from(width.get()) >= (PARTS + self.ratio) * narrow;
        let mut scaled: Vec<_> = (widths.iter().enumerate())
            .filter_map(|(region, width)| width.map(|w| (self.scaled(w, is_wide(w)), region, w)))
            .collect();
        let (middle, last) = (scaled.len() / 2, scaled.len() - 1);
        let median = scaled.select_nth_unstable(middle).1.0;
        let extremes = |rest: &[(u64, usize, NonZeroU32)]| {
            let at = || 0..rest.len();
            [at().min_by_key(|&i| rest[i]), at().max_by_key(|&i| rest[i])].map(|i| i.unwrap_or(0))
        };
        let [low, high] = extremes(&scaled);
        let worst = if median - scaled[low].0 > scaled[high].0 - median { low } else { high };
        scaled.swap(worst, last);
        let (_, region, width) = scaled[last];

        // The others fix the range if they agree among themselves; otherwise their median does.
        let [min, max] = extremes(&scaled[..last]).map(|i| scaled[i].0);
        let (less, more) = ((PARTS - self.tolerance) as f64, (PARTS + self.tolerance) as f64);
        let range = if self.close(min, max) {
            [max as f64 * less / more, min as f64 * more / less]
        } else {
            [less, more].map(|share| median as f64 * share / PARTS as f64)
        };
        let wide = is_wide(width);
        let [from, to] = range.map(|end| 100.0 * end / self.scaled(NonZeroU32::MIN, wide) as f64);
        Outlier {
            region,
            width: width.get(),
            wide,
            needed: [from.ceil() / 100.0, to.floor() / 100.0],
        }
    }
}
