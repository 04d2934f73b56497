//! Grey pictures for Certes: loading under limits, sampling and geometry.
