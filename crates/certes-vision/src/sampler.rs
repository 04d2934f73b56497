//! Bilinear interpolation: the one place where a position becomes a level.
//!
//! Whole numbers are the centres of pixels, and outside the picture its edge continues.
//! [`Sampler::at`] is the definition. The other methods give the same levels for many positions at
//! once, faster, and fall back on it wherever their short cuts do not hold.

use crate::geometry::Point;

/// One channel of a picture, to be read between its pixels.
#[derive(Clone, Copy, Debug)]
pub struct Sampler<'a, T> {
    values: &'a [T],
    width: usize,
    height: usize,
    /// From one row to the next.
    stride: usize,
    /// From one pixel to the next.
    step: usize,
}

/// The pixels to either side of `at` on an axis of `size`, and the share of the second.
#[inline]
fn between(at: f32, size: usize) -> (usize, usize, f32) {
    let low = (at as u32 as usize).min(size - 1);
    (low, (low + 1).min(size - 1), (at - low as u32 as f32).clamp(0.0, 1.0))
}

#[inline(always)]
fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

impl<'a, T: Copy + Into<f32>> Sampler<'a, T> {
    /// Over `width * height` values, row by row from the top. There must be at least one.
    #[inline]
    pub fn new(values: &'a [T], width: usize, height: usize) -> Self {
        Self::strided(values, [width, height], width, 1)
    }

    #[inline]
    pub(crate) fn strided(
        values: &'a [T],
        [width, height]: [usize; 2],
        stride: usize,
        step: usize,
    ) -> Self {
        Self { values, width, height, stride, step }
    }

    /// The level at (`x`, `y`).
    #[inline]
    pub fn at(&self, x: f32, y: f32) -> f32 {
        let (left, right, across) = between(x, self.width);
        let (top, bottom, down) = between(y, self.height);
        let along = |y: usize| {
            let level = |x: usize| self.values[y * self.stride + x * self.step].into();
            blend(level(left), level(right), across)
        };
        blend(along(top), along(bottom), down)
    }

    /// The levels at several points. Each step is done for all the points together, which the
    /// compiler turns into vector instructions.
    #[inline(always)]
    pub fn points<const N: usize>(&self, points: [[f32; 2]; N]) -> [f32; N] {
        /// Adding this leaves the nearest whole number in the low bits, far faster than `as`.
        const ROUNDER: f32 = 12_582_912.0;
        /// Those low bits.
        const INDICES: usize = 0x3f_ffff;
        let Self { values, width, height, stride, step } = *self;
        if width < 2 || height < 2 || values.len() > INDICES {
            return self.singly(points);
        }
        let real = |count: usize| count as i32 as f32;
        let split = |axis: usize, size: f32| {
            let (mut whole, mut part) = ([0.0; N], [0.0; N]);
            for index in 0..N {
                let at = points[index][axis];
                let at = if at > 0.0 { at } else { 0.0 };
                let at = if at < size - 1.0 { at } else { size - 1.0 };
                let floor = at - 0.5 + ROUNDER - ROUNDER;
                whole[index] = if floor < size - 2.0 { floor } else { size - 2.0 };
                part[index] = at - whole[index];
            }
            (whole, part)
        };
        let ((left, across), (top, down)) = (split(0, real(width)), split(1, real(height)));
        let mut corners = [[0.0; N]; 4];
        for index in 0..N {
            let at = top[index] * real(stride) + left[index] * real(step) + ROUNDER;
            let at = at.to_bits() as usize & INDICES;
            let square = &values[at..at + stride + step + 1];
            for (corner, offset) in corners.iter_mut().zip([0, step, stride, stride + step]) {
                corner[index] = square[offset].into();
            }
        }
        let mut result = [0.0; N];
        for index in 0..N {
            let upper = blend(corners[0][index], corners[1][index], across[index]);
            let lower = blend(corners[2][index], corners[3][index], across[index]);
            result[index] = blend(upper, lower, down[index]);
        }
        result
    }

    #[cold]
    fn singly<const N: usize>(self, points: [[f32; 2]; N]) -> [f32; N] {
        points.map(|[x, y]| self.at(x, y))
    }

    /// The levels at each of `columns` in each of `rows`, row by row.
    #[inline]
    pub fn grid(
        &self,
        columns: impl Iterator<Item = f32>,
        rows: impl Iterator<Item = f32>,
    ) -> Vec<f32> {
        let columns: Vec<_> = columns.map(|x| between(x, self.width)).collect();
        let row = |y: usize| &self.values[y * self.stride..][..(self.width - 1) * self.step + 1];
        let (mut levels, mut blended) = (Vec::new(), Vec::new());
        for (upper, lower, down) in rows.map(|y| between(y, self.height)) {
            let pairs = row(upper).iter().zip(row(lower));
            blended.clear();
            blended.extend(pairs.map(|(&a, &b)| blend(a.into(), b.into(), down)));
            levels.extend(columns.iter().map(|&(left, right, across)| {
                blend(blended[left * self.step], blended[right * self.step], across)
            }));
        }
        levels
    }
}

impl Sampler<'_, u8> {
    /// Fills `levels` from `first` on at even steps, placing each to 1/256 of a pixel.
    #[inline]
    pub fn line(&self, first: Point, step: Point, levels: &mut [f32]) {
        const ONE: i64 = 1 << 24;
        let (right, bottom) = ((self.width - 1) as f32 - 0.01, (self.height - 1) as f32 - 0.01);
        let clear = |at: Point| at.x > 0.01 && at.y > 0.01 && at.x < right && at.y < bottom;
        // Single precision places points to a hundredth of a pixel only in the first 30,000 or so.
        let is_clear = clear(first) && clear(first + step * levels.len() as f32);
        if !(is_clear && right.max(bottom) < 3e4 && self.step == 1) {
            for (i, level) in levels.iter_mut().enumerate() {
                let at = first + step * i as f32;
                *level = self.at(at.x, at.y);
            }
            return;
        }
        // Fixed point is twice as fast.
        let [mut x, mut y, dx, dy] =
            [first.x, first.y, step.x, step.y].map(|it| (it * ONE as f32) as i64);
        for level in levels {
            let at = (y >> 24) as usize * self.stride + (x >> 24) as usize;
            let (across, down) = ((x >> 16 & 255) as u32, (y >> 16 & 255) as u32);
            // The upper and the lower pixel share a word, and are blended across together.
            let square = &self.values[at..at + self.stride + 2];
            let (upper, lower) = (&square[..2], &square[square.len() - 2..]);
            let [left, right] = [0, 1].map(|i| u32::from(upper[i]) | u32::from(lower[i]) << 16);
            let both = left * (256 - across) + right * across;
            *level = ((both & 0xffff) * (256 - down) + (both >> 16) * down) as i32 as f32 / 65536.0;
            (x, y) = (x + dx, y + dy);
        }
    }
}
