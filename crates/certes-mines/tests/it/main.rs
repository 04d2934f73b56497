//! Boards against brute force and against the reference cases.

mod boards;
mod reading;
mod reasons;
mod reference;
mod solving;
