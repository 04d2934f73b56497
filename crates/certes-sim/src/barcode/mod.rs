//! Simulated photographs of barcodes, and of things that must not be read as one.
//!
//! A case is fixed by its [`Look`] and its seed.

mod bars;
mod clutter;
mod label;

use std::f32::consts::{PI, TAU};

use certes_barcode::Message;
use fastrand::Rng;

use self::label::Label;
use crate::camera::{Blur, Plane, Pose, Sensor, Shot, between};

/// The conditions under which a label is photographed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Whole pixels of black and white.
    Clean,
    /// Light bars on a dark ground.
    Inverted,
    /// At any angle.
    Rotated,
    /// Noise of 10 to 28 grey levels, and coarse JPEG.
    Noise,
    /// Ragged bars, 0.25 to 0.6 modules too fat or too thin.
    Ink,
    /// 1 to 1.5 pixels to a module.
    Lowres,
    /// A Gaussian or a disc, of 0.5 to 1.2 modules.
    Blur,
    /// A moving camera or a smeared lens, of 0.5 to 1.1 modules.
    Shake,
    /// 1280 by 960, with clutter, perspective and shadow.
    Scene,
    /// Wrapped round a bottle.
    Curved,
    /// Under a reflection that may hide part of it.
    Glare,
    /// Some blur, perspective, shadow, spread and noise, all at once, on a ground of any shade.
    Mixed,
}

impl Look {
    /// Every look.
    pub const ALL: [Self; 12] = [
        Self::Clean,
        Self::Inverted,
        Self::Rotated,
        Self::Noise,
        Self::Ink,
        Self::Lowres,
        Self::Blur,
        Self::Shake,
        Self::Scene,
        Self::Curved,
        Self::Glare,
        Self::Mixed,
    ];
}

/// A picture, and the truth about it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The picture file.
    pub shot: Shot,
    /// What its symbol says, if it has a whole one.
    pub message: Option<Message>,
    /// The corners of the bars, clockwise from the top of the first. Pixel centres are whole numbers.
    pub corners: [[f32; 2]; 4],
    /// How it was made, for whoever has to find out why it was missed.
    pub recipe: String,
}

/// A picture of one symbol.
pub fn symbol(look: Look, seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed << 8 | look as u64);
    let (message, bars) = bars::symbol(rng, look == Look::Clean);
    Case { message: Some(message), ..photograph(bars, look, rng) }
}

/// A picture with no whole symbol of the five kinds, under a look that the seed chooses.
pub fn negative(seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed << 8 | 0xff);
    let look = Look::ALL[rng.usize(1..Look::ALL.len())];
    photograph(bars::impostor(rng), look, rng)
}

/// Everything about a photograph but the bars.
#[derive(Debug)]
struct Setting {
    /// Pixels to a module.
    module: f32,
    angle: f32,
    /// The share by which depth changes from the label's middle to its end.
    keystone: f32,
    blur: (Blur, f32),
    paper: f32,
    ink: f32,
    spread: f32,
    ragged: f32,
    /// The angle, in radians, through which the label turns from its middle to its end.
    wrap: f32,
    sensor: Sensor,
}

impl Setting {
    fn new(look: Look, rng: &mut Rng) -> Self {
        let (flip, sign, either) =
            (PI * f32::from(rng.bool()), if rng.bool() { 1.0 } else { -1.0 }, rng.bool());
        let mut any = |low, high| between(rng, low, high);
        let mut it = Self {
            module: any(2.0, 3.4),
            angle: flip + any(-0.05, 0.05),
            keystone: 0.0,
            blur: (Blur::Gaussian, any(0.15, 0.3)),
            paper: any(0.7, 0.92),
            ink: any(0.03, 0.15),
            spread: 0.0,
            ragged: 0.0,
            wrap: 0.0,
            sensor: Sensor { gamma: any(1.0, 2.0), noise: any(0.5, 1.5), jpeg: Some(85) },
        };
        let lens = if either { Blur::Gaussian } else { Blur::Disc };
        match look {
            Look::Clean => {
                (it.module, it.angle, it.blur.1, it.paper, it.ink) =
                    (any(2.0, 4.99).floor(), flip, 0.0, 1.0, 0.0);
                it.sensor = Sensor { gamma: 1.0, noise: 0.0, jpeg: None };
            }
            Look::Inverted => (it.paper, it.ink) = (it.ink, it.paper),
            Look::Rotated => it.angle = any(0.0, TAU),
            Look::Noise => {
                (it.module, it.paper, it.ink) = (any(2.0, 3.0), any(0.55, 0.8), any(0.1, 0.25));
                (it.sensor.noise, it.sensor.jpeg) = (any(10.0, 28.0), Some(any(20.0, 55.0) as u8));
            }
            Look::Ink => {
                (it.module, it.spread, it.ragged) =
                    (any(3.0, 4.0), sign * any(0.25, 0.6), any(0.03, 0.1))
            }
            Look::Lowres => {
                (it.module, it.blur.1, it.sensor.jpeg) = (any(1.0, 1.5), any(0.2, 0.35), None)
            }
            Look::Blur => (it.blur, it.sensor.jpeg) = ((lens, any(0.5, 1.2)), None),
            Look::Shake => {
                it.blur =
                    (if either { Blur::Motion(any(-0.7, 0.7)) } else { Blur::Halo }, any(0.5, 1.1))
            }
            Look::Scene => {
                (it.angle, it.keystone, it.blur.1) =
                    (any(0.0, TAU), any(-0.15, 0.15), any(0.2, 0.45));
                (it.sensor.noise, it.sensor.jpeg) = (any(1.5, 3.0), Some(any(60.0, 80.0) as u8));
            }
            Look::Curved => {
                (it.module, it.angle, it.wrap) = (any(2.6, 4.0), any(0.0, TAU), any(0.4, 1.0))
            }
            Look::Glare => it.blur.1 = any(0.2, 0.5),
            Look::Mixed => {
                (it.angle, it.keystone, it.blur) =
                    (any(0.0, TAU), any(-0.08, 0.08), (lens, any(0.4, 0.9)));
                (it.spread, it.sensor.noise) = (any(-0.2, 0.2), any(1.0, 5.0));
            }
        }
        it
    }
}

fn photograph(bars: bars::Bars, look: Look, rng: &mut Rng) -> Case {
    let setting = Setting::new(look, rng);
    let recipe = format!("{look:?} {} {setting:.2?}", bars.recipe);
    let label = Label::new(bars.widths, &setting, rng);
    let tilt =
        [setting.keystone, setting.keystone * between(rng, -1.0, 1.0)].map(|it| it / label.half[0]);
    let mut pose = Pose { centre: [0.0; 2], scale: setting.module, angle: setting.angle, tilt };
    let reach = label.outline().map(|corner| pose.to_picture(corner));
    let reach = [0, 1]
        .map(|axis| reach.iter().map(|corner| corner[axis].abs()).fold(0.0, f32::max).round());

    let mut plane = if look == Look::Scene {
        let size = [1280.0, 960.0];
        pose.centre = [0, 1].map(|axis| between(rng, reach[axis], size[axis] - reach[axis]));
        clutter::scene(size, rng)
    } else if look == Look::Mixed {
        pose.centre = reach.map(|half| half + 30.0);
        Plane::new(2 * pose.centre[0] as usize, 2 * pose.centre[1] as usize, rng.f32())
    } else {
        // On a clean label the first bar starts on a pixel's border.
        pose.centre = [reach[0] + (label.bars[0] * setting.module).fract(), reach[1]];
        Plane::new(2 * reach[0] as usize, 2 * reach[1] as usize, setting.paper)
    };
    let to_label = pose.to_object();
    let samples = if look == Look::Clean { 1 } else { 3 };
    let outline = label.outline().map(|corner| pose.to_picture(corner));
    plane.paint(&outline, samples, |x, y| {
        Some(if label.is_ink(to_label(x, y))? { setting.ink } else { setting.paper })
    });

    if matches!(look, Look::Scene | Look::Curved | Look::Mixed) {
        plane.shade(rng, 0.4);
    }
    if look == Look::Glare {
        let centre = pose.to_picture([0, 1].map(|axis| label.bars[axis] * between(rng, -1.0, 1.0)));
        let radii =
            [between(rng, 8.0, 40.0), between(rng, 6.0, 30.0)].map(|it| it * setting.module);
        plane.glare(centre, radii, between(rng, 0.3, 1.5));
    }
    plane.blur(setting.blur.0, setting.blur.1 * setting.module);
    let corners = label.corners().map(|corner| pose.to_picture(corner).map(|at| at - 0.5));
    Case { shot: plane.expose(setting.sensor, rng), message: None, corners, recipe }
}
