//! The `certes` program: arguments, files and the terminal around the `certes` library.
//!
//! It is a library so that the Python package can hold it too. Nothing in that is promised.

// The shell serves every subject, so a build with only some of them leaves parts of it unused.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

#[cfg(feature = "barcode")]
mod barcode;
#[cfg(feature = "display")]
mod display;
mod generate;
#[cfg(feature = "guess")]
mod guess;
#[cfg(feature = "mines")]
mod mines;
#[cfg(feature = "plan")]
mod plan;
#[cfg(feature = "rules")]
mod rules;
#[cfg(feature = "serve")]
mod serve;
mod shell;

use std::ffi::OsString;
use std::io::Write;

use clap::{Parser, Subcommand};

use shell::Run;
#[cfg(any(feature = "barcode", feature = "display"))]
pub use shell::{files_at, use_ffmpeg};

const AFTER_HELP: &str = "\
Examples:
  certes mines explain board.txt            Why each certain cell is safe or a mine
  certes display diagnose clock.txt         Which segments of a clock are broken
  certes barcode read label.jpg             The barcodes in a photograph
  certes guess next wordle crane=BYBBG      The best next guess
  certes plan solve faults.csv              The cheapest order of tests
  certes serve                              All of these in a browser

Exit status:
  0  answered
  1  the observations contradict each other, or nothing was found
  2  wrong usage, unreadable input, or a stated limit passed
  3  stopped before the proof was complete; the partial result is printed";

/// What your observations prove: what is certain, what is still possible, why, and what to check next
#[derive(Parser)]
#[command(name = "certes", version, after_help = AFTER_HELP, styles = shell::style::HELP)]
#[command(max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Each subject defers its commands, so that only the chosen one's flags are made, which keeps start-up
// short. A doc comment on a struct of arguments would then replace the command's own summary.
#[derive(Subcommand)]
enum Command {
    /// Diagnose and read seven-segment displays
    #[cfg(feature = "display")]
    #[command(subcommand)]
    Display(display::Command),
    /// Read, decode and make linear barcodes: EAN, UPC, Code 128, Code 39 and others
    #[cfg(feature = "barcode")]
    #[command(subcommand)]
    Barcode(barcode::Command),
    /// Play and solve Wordle, Mastermind, Bulls and Cows and Chess960 guessing
    #[cfg(feature = "guess")]
    #[command(subcommand)]
    Guess(guess::Command),
    /// Find the cheapest order of tests from a table of hypotheses
    #[cfg(feature = "plan")]
    #[command(subcommand)]
    Plan(plan::Command),
    /// Analyse, explain and play Minesweeper
    #[cfg(feature = "mines")]
    #[command(subcommand)]
    Mines(mines::Command),
    /// Solve any puzzle of named items and counting rules
    #[cfg(feature = "rules")]
    #[command(subcommand)]
    Rules(rules::Command),
    /// Serve the workbench, a local page for every subject
    #[cfg(feature = "serve")]
    Serve(serve::Arguments),
    /// Write shell completions, man pages or JSON Schemas
    #[command(subcommand)]
    Generate(generate::Command),
}

fn run(command: Command) -> Run {
    match command {
        #[cfg(feature = "display")]
        Command::Display(command) => display::run(command),
        #[cfg(feature = "barcode")]
        Command::Barcode(command) => barcode::run(command),
        #[cfg(feature = "guess")]
        Command::Guess(command) => guess::run(command),
        #[cfg(feature = "plan")]
        Command::Plan(command) => plan::run(command),
        #[cfg(feature = "mines")]
        Command::Mines(command) => mines::run(command),
        #[cfg(feature = "rules")]
        Command::Rules(command) => rules::run(command),
        #[cfg(feature = "serve")]
        Command::Serve(arguments) => serve::run(arguments),
        Command::Generate(command) => generate::run(command),
    }
}

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    #[cfg(any(feature = "barcode", feature = "display"))]
    use_ffmpeg();
    let status = run(Cli::parse_from(arguments).command).unwrap_or_else(shell::Failure::announce);
    // Inside Python, Rust's own flush at the end of the process never comes.
    let _ = std::io::stdout().flush();
    status.code()
}
