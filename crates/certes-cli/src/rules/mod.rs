//! `certes rules`.

use std::io::{self, Write};
use std::path::PathBuf;

use certes::Outcome;
use certes::request::RulesSolve;
use certes::rules::{Item, Puzzle, Report};
use certes_core::text::{count_in_brief, printable};
use clap::Subcommand;

use crate::shell::style::{ACCENT, BAD, BOLD, DIM, GOOD, columns, hanging, padded};
use crate::shell::{Flags, Input, OutputArgs, Run, Schemas, SearchArgs, note, schema};

/// The JSON that each command prints, for `certes generate schema`.
pub(crate) const SCHEMAS: Schemas = &[("rules-solve", schema::<Report>)];

const EXAMPLES: &str = "\
A puzzle has one rule a line, each with a label if you like:
  exactly 2 of ann bob cy
  pool 1: at least 1 of bob dee
  between 1 and 3 in all

Examples:
  certes rules solve pools.txt               What is certain, and the chance of the rest
  certes rules solve pools.txt --explain     With a proof of each certainty
  certes rules solve pools.txt --density 2%  When few items are expected to be true";

/// The characters in a full probability bar.
const BAR: f64 = 20.0;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Find what is certain, count the solutions and give each item's probability
    #[command(after_help = EXAMPLES)]
    Solve(Arguments),
}

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The puzzle [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags<RulesSolve>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(Command::Solve(arguments): Command) -> Run {
    let mut request = arguments.flags.request()?;
    let input = Input::new(arguments.file.as_deref());
    let mut output = arguments.output.open()?;
    let solved = input.file().and_then(|file| {
        request.file = Some(file);
        arguments.search.answer("counting", &request)
    });
    let (puzzle, report) = match solved {
        Ok(solved) => solved,
        Err(error) => return output.refuse(&input, &error),
    };
    report.notes.iter().for_each(note);
    output.item(
        report.outcome,
        &report,
        |out| plain(out, &report),
        |out| drawn(out, &puzzle, &report),
    )?;
    output.finish()
}

fn plain(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    if report.outcome != Outcome::Solved {
        note(&report.summary);
    }
    if let Some(conflict) = &report.conflict {
        let mut rules = conflict.rules.iter();
        return rules
            .try_for_each(|rule| writeln!(out, "line {}: {}", rule.line, printable(&rule.text)));
    }
    for Item { name, is, probability, fraction, .. } in &report.items {
        write!(
            out,
            "{} {}",
            printable(name),
            is.map_or("?".to_owned(), |value| value.to_string())
        )?;
        match fraction.clone().or(probability.map(|chance| chance.to_string())) {
            Some(chance) => writeln!(out, " {chance}")?,
            None => writeln!(out)?,
        }
    }
    if let Some(solutions) = &report.solutions {
        writeln!(out, "solutions {solutions}")?;
    }
    report.steps.iter().try_for_each(|step| writeln!(out, "{}", printable(&step.sentence)))
}

fn drawn(out: &mut dyn Write, puzzle: &Puzzle, report: &Report) -> io::Result<()> {
    let summary = printable(&report.summary);
    if let Some(conflict) = &report.conflict {
        writeln!(out, "{BAD}Contradiction.{BAD:#}\n{}", hanging(&summary, 0))?;
        return conflict.rules.iter().try_for_each(|rule| {
            let label = rule.label.as_ref().map_or(String::new(), |label| format!("{label}: "));
            writeln!(out, "{DIM}{:>5}{DIM:#}  {}", rule.line, printable(&(label + &rule.text)))
        });
    }
    let width = report.items.iter().map(|item| columns(&printable(&item.name))).max().unwrap_or(0);
    for item in &report.items {
        writeln!(out, "{}  {}", padded(&printable(&item.name), width), finding(puzzle, item))?;
    }
    writeln!(out, "\n{BOLD}{summary}{BOLD:#}")?;
    if let Some(solutions) = &report.solutions {
        writeln!(out, "Solutions: {}.", count_in_brief(solutions))?;
    }
    if let Some(prior) = &report.prior {
        writeln!(out, "{DIM}The chances assume that {}.{DIM:#}", printable(prior))?;
    }
    if !report.steps.is_empty() {
        writeln!(out)?;
    }
    let digits = report.steps.len().to_string().len();
    (1..).zip(&report.steps).try_for_each(|(number, step)| {
        writeln!(
            out,
            "{DIM}{number:>digits$}.{DIM:#} {}",
            hanging(&printable(&step.sentence), digits + 2)
        )
    })
}

/// An item's proved value, or its chance with a bar.
fn finding(puzzle: &Puzzle, item: &Item) -> String {
    match (item.is, item.probability) {
        (Some(value), _) => {
            let style = if value { ACCENT } else { GOOD };
            format!("{style}{}{style:#}", printable(puzzle.word_for(value)))
        }
        (None, Some(chance)) => {
            // Rounding must not make an open item look certain.
            let percent = (100.0 * chance).clamp(0.1, 99.9);
            let bar = "█".repeat((BAR * chance).ceil() as usize);
            let fraction =
                item.fraction.as_ref().map_or(String::new(), |fraction| format!(" {fraction}"));
            format!("{percent:>4.1}% {DIM}{bar}{DIM:#}{fraction}")
        }
        (None, None) => "?".to_owned(),
    }
}
