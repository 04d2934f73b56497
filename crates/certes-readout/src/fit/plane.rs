//! Pictures as planes of "ink": numbers that are higher where a lit segment would be.
//!
//! Turning dark-on-light and light-on-dark pictures into ink first lets everything else ignore
//! polarity. Whole numbers are the centres of pixels, as everywhere.

use certes_vision::Sampler;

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
        columns: impl ExactSizeIterator<Item = f32>,
        rows: impl Iterator<Item = f32>,
    ) -> Self {
        let width = columns.len();
        let values = self.sampler().grid(columns, rows);
        Self { width, height: values.len() / width, values }
    }

    #[inline(always)]
    fn sampler(&self) -> Sampler<'_, f32> {
        Sampler::new(&self.values, self.width, self.height)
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

    /// The same for several points. Half of all the time goes here.
    #[inline(always)]
    pub(crate) fn samples<const N: usize>(&self, mut points: [[f32; 2]; N]) -> [f32; N] {
        for at in points.as_flattened_mut() {
            *at = self.to_level(*at);
        }
        self.plane.sampler().points(points)
    }

    #[inline(always)]
    fn to_level(self, at: f32) -> f32 {
        (at + 0.5) * self.scale - 0.5
    }

    /// The picture with pixels of side `pixel`, and `border` more all round that repeat its edge.
    pub(crate) fn shrunk(&self, pixel: f32, border: usize) -> Plane {
        let [columns, rows] = self.size.map(|size| {
            let count = (size / pixel).ceil() as usize + 2 * border;
            (0..count).map(move |at| (at as f32 + 0.5 - border as f32) * pixel * self.scale - 0.5)
        });
        self.plane.resampled(columns, rows)
    }

    pub(crate) fn height(&self) -> f32 {
        self.size[1]
    }

    /// How far inside the picture a point lies; negative outside.
    #[inline]
    pub(crate) fn depth(&self, [x, y]: [f32; 2]) -> f32 {
        let [x, y] = [x + 0.5, y + 0.5];
        x.min(y).min(self.size[0] - x).min(self.size[1] - y)
    }
}
