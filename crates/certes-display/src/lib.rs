//! Seven-segment display diagnosis.
#![allow(dead_code)]

mod camera;
mod drawing;
mod fit;
mod font;
mod intended;
mod layout;
mod log;
mod options;
mod parse;
mod photo;
mod setup;

pub use camera::{CameraOptions, MOST_PICTURES, Recording, read_frames};
pub use fit::Crop;
pub use font::Font;
pub use layout::{Layout, MOST_DIGITS, Part};
pub use log::{Log, MOST_FRAMES, Notation, Sight};
pub use options::{BitOrder, Device, Direction, Options, Reading};
pub use photo::{PhotoOptions, Readout, read_photo};
pub use setup::Setup;
