//! The display crate, tested through its public interface.

mod cases;
mod causes;
mod healthy;
mod innocent;
mod logs;
mod number;
mod patterns;
mod reference;
mod repairs;
mod saved;
mod stamps;
mod traffic;
