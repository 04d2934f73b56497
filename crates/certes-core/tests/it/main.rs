//! Tests of the shared foundations.

mod budget;
mod parallel;
mod shrink;
mod text;
