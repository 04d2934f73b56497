//! What a camera does to a flat scene.
//!
//! A [`Plane`] holds linear light, 0 for black and 1 for white, so that blur and shading mix light
//! as optics do. [`Plane::expose`] then applies the sensor: gamma, noise, clipping and JPEG. Apply
//! the effects in the order in which light meets them: draw, shade, glare, blur, expose.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

/// A uniform number between `low` and `high`.
pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A standard normal number, by the Box-Muller transform.
pub fn normal(rng: &mut Rng) -> f32 {
    (-2.0 * (1.0 - rng.f32()).ln()).sqrt() * (TAU * rng.f32()).cos()
}

/// How a flat object lies before the camera.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// Where the object's origin appears, in pixels.
    pub centre: [f32; 2],
    /// Pixels to one unit of the object, at its origin.
    pub scale: f32,
    /// Clockwise turn in radians.
    pub angle: f32,
    /// Perspective: the share by which depth grows for each unit along the object's two axes.
    pub tilt: [f32; 2],
}

impl Pose {
    /// The pixel at which a point of the object appears.
    pub fn to_picture(&self, [u, v]: [f32; 2]) -> [f32; 2] {
        let scale = self.scale / (1.0 + self.tilt[0] * u + self.tilt[1] * v);
        let (sin, cos) = self.angle.sin_cos();
        [self.centre[0] + scale * (u * cos - v * sin), self.centre[1] + scale * (u * sin + v * cos)]
    }

    /// The inverse of [`Pose::to_picture`], as a function of a pixel's `x` and `y`.
    pub fn to_object(&self) -> impl Fn(f32, f32) -> [f32; 2] + use<> {
        let (Self { centre, scale, tilt, .. }, (sin, cos)) = (*self, self.angle.sin_cos());
        move |x, y| {
            let (x, y) = ((x - centre[0]) / scale, (y - centre[1]) / scale);
            let (u, v) = (x * cos + y * sin, y * cos - x * sin);
            let nearness = (1.0 - tilt[0] * u - tilt[1] * v).max(1e-3);
            [u / nearness, v / nearness]
        }
    }
}

/// The shape into which a point of light is spread.
#[derive(Clone, Copy, Debug)]
pub enum Blur {
    /// A soft lens.
    Gaussian,
    /// A lens out of focus.
    Disc,
    /// A camera that moved in a straight line, at this angle in radians.
    Motion(f32),
    /// A sharp core in a wide veil, as from a smeared lens.
    Halo,
}

impl Blur {
    /// The weight at an offset measured in standard deviations. `soft` is one pixel in that unit.
    fn weight(self, x: f32, y: f32, soft: f32) -> f32 {
        let inside = |distance: f32, limit: f32| (0.5 + (limit - distance) / soft).clamp(0.0, 1.0);
        let bell = |sigma: f32| (-0.5 * (x * x + y * y) / (sigma * sigma)).exp() / (sigma * sigma);
        match self {
            Self::Gaussian => bell(1.0),
            Self::Disc => inside(x.hypot(y), 2.0),
            Self::Motion(angle) => {
                let (sin, cos) = angle.sin_cos();
                inside((x * cos + y * sin).abs(), 3f32.sqrt())
                    * inside((y * cos - x * sin).abs(), soft / 2.0)
            }
            Self::Halo => 0.75 * bell(0.75) + 0.25 * bell(1.5),
        }
    }
}

/// The last steps from light to a file.
#[derive(Clone, Copy, Debug)]
pub struct Sensor {
    /// Grey levels are light to the power `1 / gamma`.
    pub gamma: f32,
    /// Standard deviation of the noise, in grey levels out of 255.
    pub noise: f32,
    /// JPEG quality from 1 to 100, or `None` for PNG.
    pub jpeg: Option<u8>,
}

/// A picture file.
#[derive(Clone, Debug)]
pub struct Shot {
    /// The file's contents.
    pub bytes: Vec<u8>,
    /// `png` or `jpg`.
    pub extension: &'static str,
}

/// Linear light on a grid of pixels. Pixel `(x, y)` covers the square from there to `(x+1, y+1)`.
#[derive(Clone, Debug)]
pub struct Plane {
    width: usize,
    height: usize,
    light: Vec<f32>,
}

impl Plane {
    /// A plane of one shade.
    pub fn new(width: usize, height: usize, light: f32) -> Self {
        Self { width, height, light: vec![light; width * height] }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [f32; 2] {
        [self.width as f32, self.height as f32]
    }

    /// Paints over the box that bounds `outline`, averaging `samples` squared points of `scene` in
    /// each pixel. Where `scene` gives `None`, what was there shows through.
    pub fn paint(
        &mut self,
        outline: &[[f32; 2]],
        samples: usize,
        scene: impl Fn(f32, f32) -> Option<f32>,
    ) {
        let range = |axis: usize, limit: usize| {
            let along = || outline.iter().map(|point| point[axis]);
            along().fold(f32::MAX, f32::min) as usize
                ..(along().fold(0.0, f32::max).ceil() as usize).min(limit)
        };
        // A sheared grid gives every sample its own x and y, so upright edges are finely graded.
        let count = samples * samples;
        let offsets: Vec<[f32; 2]> = (0..count)
            .map(|i| [i, i % samples * samples + i / samples])
            .map(|cell| cell.map(|i| (i as f32 + 0.5) / count as f32))
            .collect();
        for y in range(1, self.height) {
            for x in range(0, self.width) {
                let pixel = &mut self.light[y * self.width + x];
                let seen = |[dx, dy]: &[f32; 2]| scene(x as f32 + dx, y as f32 + dy);
                let total: f32 = offsets.iter().map(|at| seen(at).unwrap_or(*pixel)).sum();
                *pixel = total / count as f32;
            }
        }
    }

    /// Replaces each pixel by `change(x, y, light)`.
    pub fn map(&mut self, mut change: impl FnMut(f32, f32, f32) -> f32) {
        for (y, row) in self.light.chunks_exact_mut(self.width).enumerate() {
            for (x, light) in row.iter_mut().enumerate() {
                *light = change(x as f32 + 0.5, y as f32 + 0.5, *light);
            }
        }
    }

    /// Uneven light: a slope and a soft-edged shadow, which take at most `depth` of it each.
    pub fn shade(&mut self, rng: &mut Rng, depth: f32) {
        let [width, height] = self.size();
        let span = width.hypot(height);
        let (slope, edge) = ((TAU * rng.f32()).sin_cos(), (TAU * rng.f32()).sin_cos());
        let through = [width * between(rng, 0.2, 0.8), height * between(rng, 0.2, 0.8)];
        let softness = span * between(rng, 0.02, 0.15);
        let (fall, shadow) = (depth * rng.f32(), depth * rng.f32());
        self.map(|x, y, light| {
            let along = 0.5 + ((x - width / 2.0) * slope.1 + (y - height / 2.0) * slope.0) / span;
            let past = ((x - through[0]) * edge.1 + (y - through[1]) * edge.0) / softness;
            let covered = 0.5 + 0.5 * past / (1.0 + past * past).sqrt();
            light * (1.0 - fall * along) * (1.0 - shadow * covered)
        });
    }

    /// Adds a lamp's reflection: `strength` at `centre`, fading over `radii` pixels in x and y.
    pub fn glare(&mut self, centre: [f32; 2], radii: [f32; 2], strength: f32) {
        self.map(|x, y, light| {
            let (dx, dy) = ((x - centre[0]) / radii[0], (y - centre[1]) / radii[1]);
            light + strength * (-(dx * dx + dy * dy).min(30.0)).exp()
        });
    }

    /// Blurs by a shape whose standard deviation is `sigma` pixels.
    pub fn blur(&mut self, shape: Blur, sigma: f32) {
        if sigma <= 0.0 {
            return;
        }
        let reach = (PI * sigma).ceil() as isize + 1;
        let tap = |dx: isize, dy: isize| {
            (dx, dy, shape.weight(dx as f32 / sigma, dy as f32 / sigma, 1.0 / sigma))
        };
        let offsets = || -reach..=reach;
        if let Blur::Gaussian = shape {
            self.convolve(offsets().map(|dx| tap(dx, 0)).collect());
            self.convolve(offsets().map(|dy| tap(0, dy)).collect());
        } else {
            self.convolve(offsets().flat_map(|dy| offsets().map(move |dx| tap(dx, dy))).collect());
        }
    }

    /// Averages shifted copies, given as `(dx, dy, weight)`, repeating the border outwards.
    fn convolve(&mut self, mut taps: Vec<(isize, isize, f32)>) {
        taps.retain(|tap| tap.2 > 1e-4);
        let total: f32 = taps.iter().map(|tap| tap.2).sum();
        let pad = taps.iter().map(|tap| tap.0.unsigned_abs()).max().unwrap_or(0);
        let padded: Vec<Vec<f32>> = (self.light.chunks_exact(self.width))
            .map(|row| [&vec![row[0]; pad], row, &vec![row[self.width - 1]; pad]].concat())
            .collect();
        for (y, row) in self.light.chunks_exact_mut(self.width).enumerate() {
            row.fill(0.0);
            for &(dx, dy, weight) in &taps {
                let source = &padded[y.saturating_add_signed(dy).min(self.height - 1)];
                let source = &source[pad.saturating_add_signed(dx)..];
                row.iter_mut().zip(source).for_each(|(sum, light)| *sum += light * weight / total);
            }
        }
    }

    /// The file that `sensor` makes of this light.
    pub fn expose(&self, sensor: Sensor, rng: &mut Rng) -> Shot {
        // Drawing from tables is several times faster than a power and a logarithm for each pixel.
        const STEPS: usize = 4096;
        let curve: Vec<f32> = (0..=STEPS)
            .map(|i| 255.0 * (i as f32 / STEPS as f32).powf(1.0 / sensor.gamma))
            .collect();
        let noise: Vec<f32> = (0..STEPS).map(|_| sensor.noise * normal(rng)).collect();
        let grey: Vec<u8> = (self.light.iter())
            .map(|light| curve[((light * STEPS as f32) as usize).min(STEPS)])
            .map(|level| (level + noise[rng.usize(..STEPS)] + 0.5) as u8)
            .collect();

        let (width, height, colour) =
            (self.width as u32, self.height as u32, ExtendedColorType::L8);
        let mut bytes = Vec::new();
        match sensor.jpeg {
            Some(quality) => JpegEncoder::new_with_quality(&mut bytes, quality)
                .write_image(&grey, width, height, colour),
            None => PngEncoder::new(&mut bytes).write_image(&grey, width, height, colour),
        }
        .expect("a grey picture can be encoded in memory");
        Shot { bytes, extension: if sensor.jpeg.is_some() { "jpg" } else { "png" } }
    }
}
