//! Certes tells you what your observations prove: what is certain, what is still possible, why, and
//! what to check next.
//!
//! | Module and feature | Subject |
//! | --- | --- |
//! | `display` | Faults in seven-segment displays, from logs and pictures |
//! | `barcode` | Linear barcodes: EAN, UPC, Code 128, Code 39 and others |
//! | `pdf` | With `barcode`, reading PDF documents |
//! | `guess` | Wordle, Mastermind, Bulls and Cows and Chess960 guessing |
//! | `plan` | The cheapest order of tests, from a table |
//! | `mines` | Minesweeper |
//! | `screenshots` | With `mines`, requests that take a picture of the board |
//! | `rules` | Any puzzle of items and counting rules |
//!
//! All are on by default. To compile just one, use
//! `certes = { version = "0.1", default-features = false, features = ["mines"] }`.
//!
//! # Parse, solve, read the report
//!
//! Every subject works alike. Text becomes a checked problem, a function takes that with its options
//! and a [`Budget`], and the report is plain data that serialises to what `certes --json` prints.
//!
//! ```
//! # #[cfg(feature = "mines")] {
//! use certes::mines::{self, Board, Cell, SolveOptions};
//! use certes::{Budget, Outcome};
//!
//! let board = Board::parse("3x2x2\n###\n121")?;
//! let analysis = mines::solve(&board, &SolveOptions::new(), &Budget::new())?;
//!
//! assert_eq!(analysis.outcome, Outcome::Solved);
//! assert_eq!(analysis.safe, [Cell::new(0, 1)]);
//! # }
//! # Ok::<(), certes::Error>(())
//! ```
//!
//! The library opens no file. Give a file's bytes to [`decode_text`], which takes every usual
//! encoding and line ending, or to `Picture`.
//!
//! # Proved or presumed
//!
//! What a report calls certain comes from exact reasoning. Anything that rests on an assumption is
//! kept apart. This clock shows 12:34 and 12:35: only the segments seen to change are proved to work.
//!
//! ```
//! # #[cfg(feature = "display")] {
//! use certes::display::{self, DiagnoseOptions, Log};
//!
//! let log = Log::parse(
//!     "0110000 1101101 11 1111001 0110011
//!      0110000 1101101 11 1111001 1011011",
//! )?;
//! let diagnosis = display::diagnose(&log, &DiagnoseOptions::new(), &certes::Budget::new())?;
//!
//! assert_eq!(diagnosis.strict.unwrap(), "??????? ??????? ?? ??????? WW?W???");
//! assert_eq!(diagnosis.fewest.unwrap(), "WWWWWWW WWWWWWW WW WWWWWWW WWWWWWW");
//! # }
//! # Ok::<(), certes::Error>(())
//! ```
//!
//! # Errors and contradictions
//!
//! Input that cannot be read is an [`Error`], with its line and column. Observations that can be read
//! but cannot all be true are no error: the report names a set that clashes.
//!
//! ```
//! # #[cfg(feature = "mines")] {
//! use certes::mines::{self, Board, Cell, SolveOptions};
//! use certes::{Budget, Outcome};
//!
//! let error = Board::parse("3x2x1\n###\n1!1").unwrap_err();
//! assert_eq!((error.line(), error.column()), (Some(3), Some(2)));
//!
//! let board = Board::parse("3x1x1\n1#0")?;
//! let analysis = mines::solve(&board, &SolveOptions::new(), &Budget::new())?;
//! assert_eq!(analysis.outcome, Outcome::Contradiction);
//! assert_eq!(analysis.conflict.unwrap().clues, [Cell::new(0, 0), Cell::new(0, 2)]);
//! # }
//! # Ok::<(), certes::Error>(())
//! ```
//!
//! # Stopping early
//!
//! A [`Budget`] limits time, threads and memory, reports [`Progress`], and can be stopped from another
//! thread by a [`Cancel`]. A stopped search still answers, with what it has proved so far.
//!
//! ```
//! # #[cfg(feature = "guess")] {
//! use std::time::Duration;
//!
//! use certes::guess::{self, Game, NextOptions, Position};
//! use certes::{Budget, Outcome};
//!
//! let position = Position::new(&Game::mastermind(5, 8)?);
//! let budget = Budget::new().time_limit(Duration::from_millis(50));
//! let advice = guess::next(&position, &NextOptions::new(), &budget)?;
//!
//! assert_eq!(advice.outcome, Outcome::Unfinished);
//! assert!(advice.best.is_some() && !advice.proved);
//! # }
//! # Ok::<(), certes::Error>(())
//! ```
//!
//! # Requests
//!
//! Each command of the program is also one type in [`request`], which takes text or a file's bytes
//! and the command's options, and makes the same decisions as the program does.
//!
//! # What is promised
//!
//! Everything documented in this crate keeps working in later releases. Reports and enums may gain
//! fields and variants, and sentences may be reworded. The `certes-*` crates behind it are not
//! promised.

#[cfg(feature = "display")]
pub mod display;
pub mod request;

#[cfg(feature = "barcode")]
#[doc(inline)]
pub use certes_barcode as barcode;
#[cfg(feature = "guess")]
#[doc(inline)]
pub use certes_guess as guess;
#[cfg(feature = "mines")]
#[doc(inline)]
pub use certes_mines as mines;
#[cfg(feature = "plan")]
#[doc(inline)]
pub use certes_plan as plan;
#[cfg(feature = "rules")]
#[doc(inline)]
pub use certes_rules as rules;

pub use certes_core::text::decode as decode_text;
pub use certes_core::{Budget, Cancel, Error, ErrorKind, Outcome, Progress, Result};
#[cfg(any(feature = "barcode", feature = "display"))]
pub use certes_vision::{Frame, Grey, Picture, Rgb, Video, is_video};
