//! Small linear least squares.

use std::array::from_fn;

/// The dot product. Eight running sums let the compiler use vector instructions without reordering
/// any addition.
#[inline]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<8>(), b[..length].as_chunks::<8>());
    let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    if a.is_empty() {
        return rest;
    }
    let add = |sums: [f32; 8], (a, b): (&[f32; 8], &[f32; 8])| from_fn(|i| sums[i] + a[i] * b[i]);
    rest + a.iter().zip(b).fold([0.0; 8], add).iter().sum::<f32>()
}

/// The normal equations of a least-squares problem in `N` unknowns.
#[derive(Clone, Debug)]
pub struct NormalEquations<const N: usize> {
    matrix: [[f32; N]; N],
    vector: [f32; N],
}

impl<const N: usize> Default for NormalEquations<N> {
    fn default() -> Self {
        Self { matrix: [[0.0; N]; N], vector: [0.0; N] }
    }
}

impl<const N: usize> NormalEquations<N> {
    /// The weight that bears on one unknown: its entry on the diagonal.
    pub fn weight(&self, unknown: usize) -> f32 {
        self.matrix[unknown][unknown]
    }

    /// Adds the wish that `row` times the unknowns be `target`.
    #[inline(always)]
    pub fn add(&mut self, row: &[f32; N], target: f32) {
        for (sums, factor) in self.matrix.iter_mut().zip(row) {
            sums.iter_mut().zip(row).for_each(|(sum, other)| *sum += factor * other);
        }
        self.vector.iter_mut().zip(row).for_each(|(sum, factor)| *sum += factor * target);
    }

    /// Adds the wish, of this `weight`, that one unknown be `target`.
    pub fn pull(&mut self, unknown: usize, target: f32, weight: f32) {
        self.matrix[unknown][unknown] += weight;
        self.vector[unknown] += weight * target;
    }

    /// Gaussian elimination, which needs no pivoting here. An undetermined unknown comes out as 0.
    pub fn solve(self) -> [f32; N] {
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
