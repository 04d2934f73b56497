//! The display crate, tested through its public interface.

mod cases;
mod causes;
mod healthy;
mod logs;
mod patterns;
mod reference;
mod repairs;
mod saved;
