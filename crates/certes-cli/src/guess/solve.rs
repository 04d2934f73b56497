//! `certes guess solve` and `certes guess merge`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anstyle::Style;
use certes::guess::{Checkpoint, Solution, SolveOptions, Strategy};
use certes::request::{GuessMerge, GuessSolve, Request};
use certes::{Budget, decode_text};

use crate::shell::dialogue::{Export, say};
use crate::shell::style::{BAD, DOUBT, GOOD};
use crate::shell::{
    Failure, Flags, FormatArgs, Input, Run, SearchArgs, ensure_writable, expand_patterns, note,
    save,
};

/// The most work that a crash can lose. Saving takes a fraction of a second.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);

const EXAMPLES: &str = "\
Ctrl-C or --time-limit stops the search with the best strategy found, a lower bound and the gap.

Examples:
  certes guess solve mastermind -o mastermind.json
  certes guess solve mastermind --pegs 3 --colours 3 --export text
  certes guess solve mastermind --certificate mastermind.txt
  certes guess solve bulls-and-cows --objective worst
  certes guess solve wordle --hard --first slate --limit 6 --paths paths.txt
  certes guess solve mastermind --colours 10 --checkpoint proof.json";

const MERGE_EXAMPLES: &str = "\
If a shard is missing or unfinished, the result is the best strategy found and a lower bound.

Examples:
  seq 4 | parallel certes guess solve chess960 --threads 1 --shard {}/4 --checkpoint {}.json
  certes guess merge [1-4].json -o chess960.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    flags: Flags<GuessSolve>,
    #[command(flatten)]
    search: SearchArgs,
    /// Save progress to FILE as the proof goes on, and resume from it if it exists
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    checkpoint: Option<PathBuf>,
    /// Examine only the Ith of N shares of the openings, for `certes guess merge` to join
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "checkpoint", help_heading = "Search")]
    shard: Option<(usize, usize)>,
    /// Save the strategy and the evidence for its lower bound to FILE, for `certes guess check`
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    results: Results,
}

#[derive(clap::Args)]
#[command(after_help = MERGE_EXAMPLES)]
pub(crate) struct MergeArguments {
    /// Files that `certes guess solve --checkpoint` saved
    #[arg(value_name = "CHECKPOINT", required = true)]
    shards: Vec<PathBuf>,
    /// Save the joined checkpoint to FILE, from which an unfinished proof can go on
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    results: Results,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct Results {
    /// Save the strategy to TREE, for `certes guess play` and `certes guess verify`
    #[arg(short, long, value_name = "TREE")]
    output: Option<PathBuf>,
    /// Write each secret's guesses to FILE, one secret on a line
    #[arg(long, value_name = "FILE")]
    paths: Option<PathBuf>,
    /// Print the strategy in this form, in place of the summary
    #[arg(long, value_enum, value_name = "FORM", conflicts_with_all = ["json", "format"])]
    export: Option<Export>,
    #[command(flatten)]
    format: FormatArgs,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    let shard = numbers.filter(|&(number, count)| (1..=count).contains(&number));
    shard.ok_or("expected I/N with I from 1 to N, such as 3/8")
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let mut request = arguments.flags.request()?;
    request.certificate = arguments.certificate.is_some();
    let (game, search) = arguments.search.read(&request)?;
    game.1.iter().for_each(note);
    arguments.results.check(arguments.checkpoint.as_deref())?;
    arguments.certificate.as_deref().map_or(Ok(()), ensure_writable)?;
    let mut options = SolveOptions::new();
    if let Some((number, count)) = arguments.shard {
        options = options.shard(number, count);
    }
    // A checkpoint that cannot be saved does not end the proof. Only the last one must succeed.
    let unsaved = Arc::new(Mutex::new(None));
    if let Some(path) = arguments.checkpoint.clone() {
        if let Some(checkpoint) = earlier_checkpoint(&path)? {
            note(format!("found a checkpoint to resume in {}", path.display()));
            options = options.resume(checkpoint);
        }
        let unsaved = Arc::clone(&unsaved);
        options = options.checkpoints(CHECKPOINT_INTERVAL, move |checkpoint| {
            let failure = save(&path, checkpoint.to_json().as_bytes()).err();
            *unsaved.lock().unwrap_or_else(PoisonError::into_inner) =
                failure.map(Failure::announce);
        });
    }
    request.checkpointing = options;
    let mut solution = search.run("searching", |budget| request.solve(&game, budget))?;
    solution.notes.iter().skip(game.1.len()).for_each(note);
    if let Some((path, text)) = arguments.certificate.as_ref().zip(solution.certificate.take()) {
        save(path, text.as_bytes())?;
    }
    let status = arguments.results.give(&solution)?;
    Ok(unsaved.lock().unwrap_or_else(PoisonError::into_inner).unwrap_or(status))
}

/// The checkpoint at `path`, unless there is no such file or it is empty. It is not opened as an
/// [`Input`], since it is to be replaced.
fn earlier_checkpoint(path: &Path) -> Result<Option<Checkpoint>, Failure> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(None);
    }
    let read = || Checkpoint::parse(&decode_text(&std::fs::read(path)?)?);
    read().map(Some).map_err(|error| Failure::file(path, error))
}

pub(super) fn merge(arguments: &MergeArguments) -> Run {
    let mut request = GuessMerge::default();
    let shards = expand_patterns(&arguments.shards);
    request.files = shards.iter().map(|path| Input::new(Some(path)).deferred()).collect();
    arguments.results.check(arguments.checkpoint.as_deref())?;
    let merged = request.read()?;
    if let Some(path) = &arguments.checkpoint {
        save(path, merged.to_json().as_bytes())?;
    }
    arguments.results.give(&request.solve(&merged, &Budget::new())?)
}

impl Results {
    /// Fails before the search if a file could not be written after it, or would replace another.
    fn check(&self, checkpoint: Option<&Path>) -> Result<(), Failure> {
        let paths = [self.output.as_deref(), self.paths.as_deref(), checkpoint];
        paths.into_iter().flatten().try_for_each(ensure_writable)
    }

    /// Saves the files, and then prints.
    fn give(&self, solution: &Solution) -> Run {
        let forms = [
            (&self.output, Strategy::to_json as fn(&Strategy) -> String),
            (&self.paths, Strategy::paths),
        ];
        for (path, form) in forms {
            match (path, &solution.strategy) {
                (Some(path), Some(strategy)) => save(path, form(strategy).as_bytes())?,
                (Some(path), None) => {
                    note(format!("there is no strategy to write to {}", path.display()))
                }
                (None, _) => {}
            }
        }
        if self.export.is_some() && (!solution.proved || solution.strategy.is_none()) {
            solution.verdict().iter().for_each(note);
        }
        let write = |out: &mut dyn Write, verdict: Style| match (self.export, &solution.strategy) {
            (Some(form), Some(strategy)) => out.write_all(super::export(strategy, form).as_bytes()),
            (Some(_), None) => Ok(()),
            (None, _) => {
                say(out, Style::new(), solution.findings())?;
                say(out, verdict, solution.verdict())
            }
        };
        let style = match (solution.proved, &solution.strategy) {
            (true, Some(_)) => GOOD,
            (true, None) => BAD,
            (false, _) => DOUBT,
        };
        let mut output = self.format.open();
        output.item(
            solution.outcome,
            solution,
            |out| write(out, Style::new()),
            |out| write(out, style),
        )?;
        output.finish()
    }
}
