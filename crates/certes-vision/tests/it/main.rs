//! Tests of picture loading, sampling and geometry.

mod geometry;
mod load;
