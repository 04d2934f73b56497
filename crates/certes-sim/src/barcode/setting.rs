//! How a label is printed, lit and photographed.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

use crate::camera::{Blur, Sensor, between};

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

/// Everything about a photograph but the bars.
#[derive(Debug)]
pub(super) struct Setting {
    /// Pixels to a module.
    pub module: f32,
    pub angle: f32,
    /// The share by which depth changes from the label's middle to its end.
    pub keystone: f32,
    pub blur: (Blur, f32),
    pub paper: f32,
    pub ink: f32,
    pub spread: f32,
    pub ragged: f32,
    /// The angle, in radians, through which the label turns from its middle to its end.
    pub wrap: f32,
    pub sensor: Sensor,
}

impl Setting {
    pub(super) fn new(look: Look, rng: &mut Rng) -> Self {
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
