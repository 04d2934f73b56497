//! `certes plan ask`: one test at a time, planning again after each answer.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::Style;
use certes::Outcome;
use certes::plan::{Question, Report, Table};
use certes::request::{Pair, PlanSolve, Request};
use certes_core::text::{plural, printable};

use super::{TableArgs, note_assumptions, note_reading, read};
use crate::shell::dialogue::{Word, say};
use crate::shell::style::{ACCENT, BAD, GOOD, columns, padded};
use crate::shell::{Failure, FormatArgs, Input, Output, Prompt, Run, SearchArgs, Status, note};

/// How long a person is kept waiting for each question.
const PATIENCE: Duration = Duration::from_secs(1);

const HELP: &str = "type the outcome, `A or B`, or TEST=OUTCOME for another test; \
                    `skip` or `don't know`; `undo`, `list` or `quit`";

const EXAMPLES: &str = "\
At the prompt, type the outcome that you see, or enough of it to tell it from the others. Or type:
  A or B        it is one of these outcomes
  TEST=OUTCOME  the outcome of some other test
  skip          this test cannot be done: plan again without it; also `don't know`
  undo          take back the last answer
  list          show every hypothesis that remains
  quit          leave
If an outcome has the same name as one of these words, write the word as :skip.
With --allow-mistake, one wrong answer cannot lose the right name.

Example:
  certes plan ask examples/plan/no-start.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("table", |table| table.required(true)))]
pub(crate) struct Arguments {
    #[command(flatten)]
    table: TableArgs<PlanSolve>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let (request, input) = (arguments.table.flags.request()?, arguments.table.input());
    if input.path().is_none() {
        return Err(Failure::usage(
            "the table must be a file, because the answers come from standard input",
        ));
    }
    let mut output = arguments.format.open();
    let mut walk = match Walk::new(request, &input, &arguments.search) {
        Ok(walk) => walk,
        Err(error) => return output.refuse(&input, &error),
    };
    note_reading(&walk.table, output.format());
    let mut prompt = Prompt::new()?;
    if walk.report().next.is_some() {
        note(HELP);
    }
    show(&mut output, walk.report())?;
    while let Some(question) = walk.report().next.clone() {
        let Some(typed) = prompt.ask("> ")? else { break };
        match walk.answer(&question, &typed) {
            Ok(Reply::Moved) => show(&mut output, walk.report())?,
            Ok(Reply::Clash(report)) => {
                show(&mut output, &report)?;
                note("that answer was not taken; answer again, or `undo` an earlier one");
            }
            Ok(Reply::List) => walk.report().candidates.iter().for_each(note),
            Ok(Reply::Note(message)) => note(message),
            Ok(Reply::Quit) => break,
            Err(error) => note(error),
        }
    }
    let status = output.finish()?;
    Ok(if walk.report().outcome == Outcome::Contradiction { Status::Negative } else { status })
}

/// The states passed through, the present one last.
struct Walk {
    table: Table,
    search: SearchArgs,
    states: Vec<(PlanSolve, Report)>,
}

enum Reply {
    Moved,
    Clash(Box<Report>),
    List,
    Note(&'static str),
    Quit,
}

impl Walk {
    fn new(mut request: PlanSolve, input: &Input, search: &SearchArgs) -> certes::Result<Self> {
        request.table.file = Some(input.file()?);
        let (table, _) = read(&request, search)?;
        let search = SearchArgs { time_limit: search.time_limit.or(Some(PATIENCE)), ..*search };
        let mut walk = Self { table, search, states: Vec::new() };
        let report = walk.plan(&request)?;
        walk.states.push((request, report));
        Ok(walk)
    }

    fn report(&self) -> &Report {
        &self.states[self.states.len() - 1].1
    }

    fn plan(&self, request: &PlanSolve) -> certes::Result<Report> {
        let report = self.search.run("planning", |budget| request.solve(&self.table, budget))?;
        note_assumptions(&self.table, &report);
        Ok(report)
    }

    fn answer(&mut self, question: &Question, typed: &str) -> certes::Result<Reply> {
        let mut request = self.states[self.states.len() - 1].0.clone();
        let seen = self.table.answer(question, typed);
        let word = Word::parse(typed)
            .filter(|_| !seen.as_ref().is_ok_and(|seen| seen.outcome.eq_ignore_ascii_case(typed)));
        match word {
            Some(Word::Skip) => request.without.push(question.test.clone()),
            Some(Word::Undo) if self.states.len() == 1 => {
                return Ok(Reply::Note("there is nothing to undo"));
            }
            Some(Word::Undo) => {
                self.states.pop();
                return Ok(Reply::Moved);
            }
            Some(Word::List) => return Ok(Reply::List),
            Some(Word::Quit) => return Ok(Reply::Quit),
            Some(Word::Help) => return Ok(Reply::Note(HELP)),
            None => {
                let seen = match seen {
                    Err(_) if typed.is_empty() => return Ok(Reply::Note(HELP)),
                    Err(_) if typed.contains('=') => self.table.observation(typed)?,
                    seen => seen?,
                };
                request.given.push(Pair::Apart(seen.test, seen.outcome));
            }
        }
        let report = self.plan(&request)?;
        if report.outcome == Outcome::Contradiction {
            return Ok(Reply::Clash(Box::new(report)));
        }
        self.states.push((request, report));
        Ok(Reply::Moved)
    }
}

fn show(output: &mut Output, report: &Report) -> io::Result<()> {
    let plain = |out: &mut dyn Write| draw(out, report, |_| Style::new());
    output.item(Status::Answered, report, plain, |out| draw(out, report, |style| style))?;
    output.flush()
}

fn draw(out: &mut dyn Write, report: &Report, paint: fn(Style) -> Style) -> io::Result<()> {
    let Some(question) = &report.next else {
        return match report.outcome {
            Outcome::Contradiction => say(out, paint(BAD), report.verdict()),
            _ => say(out, paint(GOOD), [report.standing()]),
        };
    };
    say(out, Style::new(), [report.standing()])?;
    say(out, paint(ACCENT), [question.sentence()])?;
    let labels: Vec<_> = question.choices.iter().map(|choice| printable(choice.label())).collect();
    let width = labels.iter().map(|label| columns(label)).max().unwrap_or(0);
    for (label, choice) in labels.iter().zip(&question.choices) {
        let (percent, left) =
            (100.0 * choice.probability.to_f64(), plural(choice.remaining, "hypothesis"));
        writeln!(out, "  {}  {percent:5.1}%  leaves {left}", padded(label, width))?;
    }
    Ok(())
}
