//! Boards against brute force and against the reference cases.

mod best;
mod boards;
mod play;
mod reading;
mod reasons;
mod reference;
mod solving;
