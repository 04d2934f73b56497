//! The readers of photographs and recordings, tested through their public interface.

mod frames;
mod photos;
mod rows;
mod series;
mod video;
