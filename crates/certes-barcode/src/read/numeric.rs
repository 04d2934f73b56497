//! Small numerical tools.

use std::array::from_fn;

pub(super) use certes_vision::dot;

/// The value below which `share` of `values` lie, or 0 if there are none.
pub(super) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f32 * share).round() as usize, f32::total_cmp).1
}

/// `value` to the nearest of so many `parts` of a unit.
pub(super) fn rounded(value: f32, parts: f32) -> f32 {
    (value * parts).round() / parts
}

/// The mean of `values`, or 0 if there are none.
pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0u32), |(sum, n), value| (sum + value, n + 1));
    sum / count.max(1) as f32
}

/// See [`dot`].
#[inline]
pub(super) fn sum(values: &[f32]) -> f32 {
    let (chunks, rest) = values.as_chunks::<4>();
    let sums = chunks.iter().fold([0.0; 4], |sums, chunk| from_fn(|i| sums[i] + chunk[i]));
    sums.iter().chain(rest).sum()
}

/// `values` at a fractional index. Beyond either end, that end continues.
#[inline]
pub(super) fn interpolate(values: &[f32], at: f32) -> f32 {
    let low = (at as u32 as usize).min(values.len() - 1);
    let high = (low + 1).min(values.len() - 1);
    values[low] + (values[high] - values[low]) * (at - low as u32 as f32).clamp(0.0, 1.0)
}

/// A straight line.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Linear {
    pub offset: f32,
    pub slope: f32,
}

impl Linear {
    pub(super) fn at(self, x: f32) -> f32 {
        self.offset + self.slope * x
    }

    /// The Theil-Sen line, which a few wild points do not move.
    pub(super) fn through(points: &[(f32, f32)]) -> Self {
        let slopes = (points.iter().enumerate())
            .flat_map(|(i, a)| points[..i].iter().map(move |b| (a.1 - b.1) / (a.0 - b.0)));
        let slope = quantile(slopes, 0.5);
        Self { offset: quantile(points.iter().map(|(x, y)| y - slope * x), 0.5), slope }
    }
}

/// The first `N` Legendre polynomials at `t`. From -1 to 1 they are nearly independent, which keeps
/// least squares well conditioned in single precision.
#[inline]
pub(super) fn legendre<const N: usize>(t: f32) -> [f32; N] {
    let mut values = [1.0; N];
    values[1] = t;
    for n in 2..N {
        let share = 1.0 / n as f32;
        values[n] = (2.0 - share) * t * values[n - 1] - (1.0 - share) * values[n - 2];
    }
    values
}
