//! Seeded picture simulators for the tests and benchmarks of Certes.

#[cfg(feature = "barcode")]
pub mod barcode;
pub mod camera;
pub mod display;
#[cfg(feature = "scenes")]
pub mod scene;
