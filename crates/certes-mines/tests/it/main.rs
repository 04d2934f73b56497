//! Boards against brute force and against the reference cases.

mod best;
mod boards;
mod generating;
mod play;
mod reading;
mod reasons;
mod reference;
mod replays;
mod screenshots;
mod solving;
