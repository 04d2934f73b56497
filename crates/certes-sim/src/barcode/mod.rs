//! Simulated photographs of barcodes, and of things that must not be read as one.
//!
//! A case is fixed by its [`Look`] and its seed.

mod bars;
mod clutter;
mod label;
mod setting;
mod stack;

use certes_barcode::{Message, Symbology};
use fastrand::Rng;

use self::label::Label;
pub use self::setting::Look;
use self::setting::Setting;
pub use self::stack::{Stack, stack};
use crate::camera::{Plane, Pose, Shot, between};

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

/// A picture of one symbol of Code 11, MSI, Code 39, Codabar or ITF.
pub fn symbol(look: Look, seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed << 8 | look as u64);
    let (message, bars) = bars::symbol(rng, look == Look::Clean);
    Case { message: Some(message), ..photograph(bars, look, rng) }
}

/// A picture of one symbol of `symbology`, which must not be ISBN, GS1-128 or Code 32.
pub fn symbol_of(symbology: Symbology, look: Look, seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed << 16 | (symbology as u64) << 8 | (0x80 + look as u64));
    let (message, bars) = bars::symbol_of(symbology, rng);
    Case { message: Some(message), ..photograph(bars, look, rng) }
}

/// A picture with no whole symbol, under a look that the seed chooses.
pub fn negative(seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed << 8 | 0xff);
    let look = Look::ALL[rng.usize(1..Look::ALL.len())];
    photograph(bars::impostor(rng), look, rng)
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
