//! Seeded picture simulators for the tests and benchmarks of Certes.

pub mod camera;
pub mod display;
