//! Pictures for Certes: loading under limits, grey and colour views, sampling and least squares.
//!
//! This crate is an implementation detail. Depend on `certes`, which re-exports what is promised.
//!
//! Coordinates are in pixels from the top left, with y downwards. Whole numbers are the centres of
//! pixels, so pixel (0, 0) covers -0.5 to 0.5.

mod annotation;
mod geometry;
mod linear;
mod load;
mod pages;
#[cfg(feature = "pdf")]
mod pdf;
mod picture;
mod png;
mod sampler;
mod size;
mod tiff;
mod video;
mod view;

pub use annotation::{Annotation, Ink};
pub use geometry::Point;
pub use linear::{NormalEquations, dot};
pub use load::{Tone, grey_of, is_picture, load};
pub use pages::{Page, Pages, is_pdf};
pub use picture::Picture;
pub use sampler::Sampler;
pub use size::MAX_PIXELS;
pub use video::{Frame, Video, is_video};
pub use view::{Grey, Rgb};
