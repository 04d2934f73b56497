//! What blur makes of one edge.
//!
//! A blurred symbol is a sum of blurred edges. Seen across the bars, real blurs lie near the family
//! that runs from a Gaussian to a defocused lens's disc, so one number gives the shape.

use std::f32::consts::PI;
use std::sync::LazyLock;

/// How many standard deviations from an edge it is still felt.
pub(super) const REACH: f32 = 3.5;
const STEPS_PER_SIGMA: f32 = 32.0;
const STEPS: usize = (2.0 * REACH * STEPS_PER_SIGMA) as usize;

/// The blurred edge, tabulated: the Gaussian's, and what the disc's differs from it by.
pub(super) struct Kernel([[f32; 2]; STEPS + 2]);

/// A blurred edge at one point.
pub(super) struct Response {
    /// From 0 well before the edge to 1 well after it.
    pub value: f32,
    /// How the value changes with each standard deviation of distance.
    pub slope: f32,
    /// How the value changes with the shape.
    pub by_shape: f32,
}

impl Kernel {
    pub(super) fn get() -> &'static Self {
        static KERNEL: LazyLock<Kernel> = LazyLock::new(|| {
            let (mut table, mut sums) = ([[0.0; 2]; STEPS + 2], [0.0; 2]);
            for (i, entry) in table.iter_mut().enumerate().skip(1) {
                let z = (i as f32 - 0.5) / STEPS_PER_SIGMA - REACH;
                sums[0] += libm::expf(-z * z / 2.0) / (2.0 * PI).sqrt();
                sums[1] += (4.0 - z * z).max(0.0).sqrt() / (2.0 * PI);
                *entry = sums;
            }
            Kernel(table.map(|[bell, disc]| [bell / sums[0], disc / sums[1] - bell / sums[0]]))
        });
        &KERNEL
    }

    /// The edge at `z` standard deviations past it. `shape` is 0 for a Gaussian and 1 for a disc.
    #[inline(always)]
    pub(super) fn at(&self, z: f32, shape: f32) -> Response {
        let at = ((z + REACH) * STEPS_PER_SIGMA).clamp(0.0, STEPS as f32);
        let index = (at as u32 as usize).min(STEPS);
        let (low, high) = (self.0[index], self.0[index + 1]);
        let (from, to) = (low[0] + shape * low[1], high[0] + shape * high[1]);
        Response {
            value: from + (to - from) * (at - index as u32 as f32),
            slope: (to - from) * STEPS_PER_SIGMA,
            by_shape: (low[1] + high[1]) / 2.0,
        }
    }
}

/// 1 at an edge into a bar, -1 at an edge out of one.
pub(super) fn darkening(edge: usize) -> f32 {
    if edge.is_multiple_of(2) { 1.0 } else { -1.0 }
}
