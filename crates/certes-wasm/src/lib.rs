//! Certes for JavaScript, built once for each feature. `js/engine.js` is the other side.

#[cfg(not(feature = "scan"))]
pub mod call;
pub mod host;
#[cfg(feature = "scan")]
pub mod scan;
