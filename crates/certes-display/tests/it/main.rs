//! The display crate, tested through its public interface.

mod cases;
mod causes;
mod frames;
mod healthy;
mod logs;
mod patterns;
mod photos;
mod reference;
mod repairs;
mod saved;
