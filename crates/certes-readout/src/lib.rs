//! Seven-segment displays in photographs and recordings.
//!
//! [`read_rows`] gives the text in one picture. [`read_frames`] turns the frames of a fixed camera
//! into a log of lit, dark and unseen segments, ready to diagnose. A reading is evidence, never a
//! proof.
//!
//! This crate is an implementation detail. Depend on `certes`, whose `display` module has all this.

mod camera;
mod fit;
mod photo;
mod rows;
mod series;
mod track;

pub use camera::{FramesOptions, Recording, read_frames, read_video};
pub use fit::Crop;
pub use photo::{PhotoOptions, ReadRow, Readout, RowLayout, UnsureRow, read_photo, read_rows};
pub use series::{Chart, Sample, SeriesOptions, read_series};
