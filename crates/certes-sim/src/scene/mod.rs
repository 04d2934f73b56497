//! A wide simulator of displays in colour photographs, which alone trains the reader's networks.
//!
//! A scene is clutter, then a device with one or more rows, then wear and a camera. It is meant to
//! be wider than life rather than true to it: each nuisance is drawn on its own, and usually
//! mildly. The truth is what the display was showing, even where glare hides it, so that a network
//! learns to be unsure there. The same seed and fonts give the same sample.

mod camera;
mod canvas;
mod clutter;
mod device;
mod dice;
mod legends;
mod light;
mod print;
mod row;
mod samples;
mod shape;
mod typeface;
mod wear;

pub use print::Fonts;
pub use samples::{Sample, finder_sample, print_sample, reader_sample};

use canvas::Canvas;
use dice::Dice;
use row::Row;
use shape::View;

/// A scene being painted.
struct Scene<'a> {
    dice: Dice,
    fonts: &'a Fonts,
    canvas: Canvas,
    view: View,
    /// The main row first. There is none in a scene without a display.
    rows: Vec<Row>,
    /// Half the length of the print that stands in place of the main row.
    print: Option<f32>,
    /// The brightness of the glass, to which dirt and noise are scaled.
    level: f32,
    /// The left, top, right and bottom of the pixels that the camera saw.
    frame: [usize; 4],
}
