//! The program, run as users run it.

#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

#[cfg(feature = "barcode")]
mod barcode;
#[cfg(feature = "display")]
mod display;
#[cfg(feature = "display")]
mod display_pictures;
#[cfg(feature = "display")]
mod display_video;
#[cfg(feature = "default")]
mod fronts;
#[cfg(feature = "guess")]
mod guess;
#[cfg(feature = "guess")]
mod guess_solve;
mod manual;
#[cfg(feature = "mines")]
mod mines;
#[cfg(feature = "mines")]
mod mines_play;
#[cfg(feature = "plan")]
mod plan;
mod program;
#[cfg(feature = "default")]
mod released;
#[cfg(feature = "rules")]
mod rules;
#[cfg(feature = "default")]
mod shell;
#[cfg(feature = "default")]
mod variants;
