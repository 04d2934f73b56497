//! Following each segment of one display through the frames of a fixed camera.
//!
//! Frames are steadied (`steady`). A sample of them shows where the display is (`locate`). Then
//! every frame is measured at the same places (`probe`), and the measures of the whole recording
//! settle what counts as lit (`levels`).

mod lapses;
mod lattice;
mod levels;
mod locate;
mod probe;
mod steady;
mod tracker;

pub(crate) use steady::{Extremes, Reference};
pub(crate) use tracker::{Seen, Tracker};

pub(crate) const STOPPED: &str = "stopped before the display was read";
