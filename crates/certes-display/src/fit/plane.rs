//! Pictures as planes of "ink": numbers that are higher where a lit segment would be.
//!
//! Turning dark-on-light and light-on-dark pictures into ink first lets everything else ignore
//! polarity. Pixel `i` covers `i..i + 1`, so a position scales exactly with the plane.

/// A picture of real numbers, at least one pixel each way.
#[derive(Clone)]
pub(crate) struct Plane {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) values: Vec<f32>,
}

impl Plane {
    pub(crate) fn from_fn(width: usize, height: usize, at: impl Fn(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| at(x, y)));
        }
        Self { width, height, values }
    }

    pub(crate) fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self { values: self.values.iter().map(|&value| change(value)).collect(), ..*self }
    }

    /// Combines two planes of one size, pixel by pixel.
    pub(crate) fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        let values = self.values.iter().zip(&other.values).map(|(&a, &b)| combine(a, b)).collect();
        Self { values, ..*self }
    }

    pub(crate) fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    /// The whole plane, ready to sample.
    pub(crate) fn view(&self) -> View<'_> {
        View { plane: self, scale: 1.0, size: [self.width as f32, self.height as f32], noise: 0.0 }
    }

    /// What [`View::sample`] gives at each of `columns` in each of `rows`, but faster.
    pub(crate) fn resampled(
        &self,
        columns: impl Iterator<Item = f32>,
        rows: impl Iterator<Item = f32>,
    ) -> Self {
        let between = |at: f32, size: usize| {
            let at = (at - 0.5).max(0.0).min((size - 1) as f32);
            (at as usize, (at as usize + 1).min(size - 1), at.fract())
        };
        let columns: Vec<_> = columns.map(|x| between(x, self.width)).collect();
        let (mut values, mut blended) = (Vec::new(), Vec::new());
        for (upper, lower, down) in rows.map(|y| between(y, self.height)) {
            blended.clear();
            blended.extend(
                self.row(upper).iter().zip(self.row(lower)).map(|(a, b)| a + (b - a) * down),
            );
            values.extend(columns.iter().map(|&(left, right, across)| {
                blended[left] + (blended[right] - blended[left]) * across
            }));
        }
        Self { width: columns.len(), height: values.len() / columns.len(), values }
    }

    /// The plane at half the size.
    pub(crate) fn halved(&self) -> Self {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            let (upper, lower) = (self.row(2 * y), self.row((2 * y + 1).min(self.height - 1)));
            let pairs = upper.chunks(2).zip(lower.chunks(2)).take(width);
            values
                .extend(pairs.map(|(a, b)| (a[0] + a[a.len() - 1] + b[0] + b[b.len() - 1]) / 4.0));
        }
        Self { width, height, values }
    }
}

/// One plane of ink at every power of two, so that a stroke of any size can be sampled smoothly.
pub(crate) struct Ink {
    levels: Vec<Plane>,
    /// The contrast below which a difference says nothing.
    pub(crate) noise: f32,
}

impl Ink {
    pub(crate) fn new(plane: Plane, noise: f32) -> Self {
        let halve = |plane: &Plane| (plane.width.min(plane.height) >= 16).then(|| plane.halved());
        Self { levels: std::iter::successors(Some(plane), halve).collect(), noise }
    }

    pub(crate) fn full(&self) -> &Plane {
        &self.levels[0]
    }

    /// The coarsest level whose pixels are no larger than `pixel` of the picture's.
    pub(crate) fn view(&self, pixel: f32) -> View<'_> {
        let level = (pixel.max(1.0).log2() as usize).min(self.levels.len() - 1);
        View {
            plane: &self.levels[level],
            scale: 1.0 / (1 << level) as f32,
            noise: self.noise,
            ..self.full().view()
        }
    }
}

/// One level of [`Ink`], addressed in the full picture's pixels.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    plane: &'a Plane,
    scale: f32,
    size: [f32; 2],
    pub(crate) noise: f32,
}

impl View<'_> {
    /// The value between pixels. Beyond the border, the border's own.
    #[inline]
    pub(crate) fn sample(&self, point: [f32; 2]) -> f32 {
        self.samples([point])[0]
    }

    /// The same for several points. Half of all the time goes here, so each step is done for all
    /// the points together, which the compiler turns into vector instructions.
    ///
    /// The plane must be at least two pixels each way, as it is if it can hold a digit.
    #[inline(always)]
    pub(crate) fn samples<const N: usize>(&self, points: [[f32; 2]; N]) -> [f32; N] {
        /// Adding this leaves the nearest whole number in the low bits, far faster than `as`.
        const ROUNDER: f32 = 12_582_912.0;
        let Plane { width, height, values } = self.plane;
        let split = |axis: usize, size: f32| {
            let (mut whole, mut part) = ([0.0; N], [0.0; N]);
            for index in 0..N {
                let at = points[index][axis] * self.scale - 0.5;
                let at = if at > 0.0 { at } else { 0.0 };
                let at = if at < size - 1.0 { at } else { size - 1.0 };
                let floor = at - 0.5 + ROUNDER - ROUNDER;
                whole[index] = if floor < size - 2.0 { floor } else { size - 2.0 };
                part[index] = at - whole[index];
            }
            (whole, part)
        };
        let stride = *width as i32 as f32;
        let ((left, across), (top, down)) = (split(0, stride), split(1, *height as i32 as f32));
        let mut corners = [[0.0; N]; 4];
        for index in 0..N {
            let at = ((top[index] * stride + left[index] + ROUNDER).to_bits() & 0x3f_ffff) as usize;
            let square = &values[at..at + width + 2];
            for (corner, offset) in corners.iter_mut().zip([0, 1, *width, width + 1]) {
                corner[index] = square[offset];
            }
        }
        let blend = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let mut result = [0.0; N];
        for index in 0..N {
            let upper = blend(corners[0][index], corners[1][index], across[index]);
            let lower = blend(corners[2][index], corners[3][index], across[index]);
            result[index] = blend(upper, lower, down[index]);
        }
        result
    }

    /// The picture with pixels of side `pixel`, and `border` more all round that repeat its edge.
    pub(crate) fn shrunk(&self, pixel: f32, border: usize) -> Plane {
        let [columns, rows] = self.size.map(|size| {
            let count = (size / pixel).ceil() as usize + 2 * border;
            (0..count).map(move |at| (at as f32 + 0.5 - border as f32) * pixel * self.scale)
        });
        self.plane.resampled(columns, rows)
    }

    pub(crate) fn height(&self) -> f32 {
        self.size[1]
    }

    /// How far inside the picture a point lies; negative outside.
    #[inline]
    pub(crate) fn depth(&self, [x, y]: [f32; 2]) -> f32 {
        x.min(y).min(self.size[0] - x).min(self.size[1] - y)
    }
}
