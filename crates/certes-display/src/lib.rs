//! Seven-segment display diagnosis.
#![allow(dead_code)]

mod drawing;
mod font;
mod intended;
mod layout;
mod log;
mod options;
mod parse;
mod setup;

pub use font::Font;
pub use layout::{Layout, MOST_DIGITS, Part};
pub use log::{Log, MOST_FRAMES, Notation, Sight};
pub use options::{BitOrder, Device, Direction, Options, Reading};
pub use setup::Setup;
