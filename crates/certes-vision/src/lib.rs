//! Grey pictures for Certes: loading under limits, sampling and geometry.
//!
//! This crate is an implementation detail. Depend on `certes`, which re-exports what is promised.
//!
//! Coordinates are in pixels from the top left, with y downwards. Whole numbers are the centres of
//! pixels, so pixel (0, 0) covers -0.5 to 0.5.

mod annotation;
mod geometry;
mod load;
mod picture;

pub use annotation::{Annotation, Ink};
pub use geometry::Point;
pub use load::{MOST_PIXELS, Tone, is_picture, load};
pub use picture::{Grey, Picture};
