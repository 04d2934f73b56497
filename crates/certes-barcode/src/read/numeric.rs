//! Small numerical tools.

use std::array::from_fn;

/// The value below which `share` of `values` lie, or 0 if there are none.
pub(super) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f32 * share).round() as usize, f32::total_cmp).1
}

/// The mean of `values`, or 0 if there are none.
pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0u32), |(sum, n), value| (sum + value, n + 1));
    sum / count.max(1) as f32
}

/// Eight running sums let the compiler use vector instructions without reordering any addition.
#[inline]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<8>(), b[..length].as_chunks::<8>());
    let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    if a.is_empty() {
        return rest;
    }
    let add = |sums: [f32; 8], (a, b): (&[f32; 8], &[f32; 8])| from_fn(|i| sums[i] + a[i] * b[i]);
    rest + a.iter().zip(b).fold([0.0; 8], add).iter().sum::<f32>()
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

/// The normal equations of a least-squares problem in `N` unknowns.
#[derive(Clone)]
pub(super) struct Normal<const N: usize> {
    pub matrix: [[f32; N]; N],
    pub vector: [f32; N],
}

impl<const N: usize> Normal<N> {
    pub(super) fn new() -> Self {
        Self { matrix: [[0.0; N]; N], vector: [0.0; N] }
    }

    /// Adds the wish that `row` times the unknowns be `target`.
    #[inline(always)]
    pub(super) fn add(&mut self, row: &[f32; N], target: f32) {
        for (sums, factor) in self.matrix.iter_mut().zip(row) {
            sums.iter_mut().zip(row).for_each(|(sum, other)| *sum += factor * other);
        }
        self.vector.iter_mut().zip(row).for_each(|(sum, factor)| *sum += factor * target);
    }

    /// Adds the wish, of this `weight`, that one unknown be `target`.
    pub(super) fn pull(&mut self, unknown: usize, target: f32, weight: f32) {
        self.matrix[unknown][unknown] += weight;
        self.vector[unknown] += weight * target;
    }

    /// Gaussian elimination, which needs no pivoting here. An undetermined unknown comes out as 0.
    pub(super) fn solve(self) -> [f32; N] {
        let Self { mut matrix, mut vector } = self;
        for i in 0..N {
            let (pivot, value) = (matrix[i], vector[i]);
            for j in (i + 1..N).filter(|_| pivot[i] > f32::EPSILON) {
                let factor = matrix[j][i] / pivot[i];
                matrix[j].iter_mut().zip(pivot).for_each(|(entry, above)| *entry -= factor * above);
                vector[j] -= factor * value;
            }
        }
        let mut unknowns = [0.0; N];
        for i in (0..N).rev().filter(|&i| matrix[i][i] > f32::EPSILON) {
            unknowns[i] = (vector[i] - dot(&matrix[i][i + 1..], &unknowns[i + 1..])) / matrix[i][i];
        }
        unknowns
    }
}
