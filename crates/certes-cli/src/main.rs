//! The `certes` program.

fn main() {}
