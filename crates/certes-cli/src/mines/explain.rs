//! `certes mines explain`.

use std::collections::HashMap;
use std::io::{self, Write};

use certes::mines::{Cell, Explanation, Step, Verdict};
use certes::request::{MinesExplain, Request};

use super::boards::{self, BoardArgs, Item};
use super::map::{self, Mark};
use crate::shell::style::{ACCENT, BAD, DIM, GOOD, hanging};
use crate::shell::{Flags, Format, OutputArgs, Run, SearchArgs};

pub(super) const EXAMPLES: &str = "\
Examples:
  certes mines explain board.txt              Every certain cell, easiest first
  certes mines explain board.txt --hint       Only the easiest next step
  certes mines explain board.txt --cell 4,11  Only what row 4, column 11 needs";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    boards: BoardArgs,
    #[command(flatten)]
    flags: Flags<MinesExplain>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let (request, search) = (arguments.flags.request()?, &arguments.search);
    let input = arguments.boards.input();
    let mut output = arguments.output.open()?;
    boards::for_each(&request.boards, &input, &mut output, search, |item, output| {
        let found = match search.run("explaining", |budget| request.solve(&item.position, budget)) {
            Ok(found) => found,
            Err(error) => return Ok(Err(error)),
        };
        // With one goal, the clues of the step that reaches it are worth pointing out.
        let goal = found.steps.last().filter(|_| request.hint || request.cell.is_some());
        output.item(
            found.outcome,
            &item.named(&found),
            |out| plain(out, item, &found),
            |out| report(out, item, &found, goal),
        )?;
        Ok(Ok(()))
    })?;
    output.finish()
}

fn plain(out: &mut dyn Write, item: &Item, explanation: &Explanation) -> io::Result<()> {
    item.own_notes(&explanation.notes).for_each(|note| item.note(note));
    item.heading(out, Format::Plain)?;
    explanation.steps.iter().try_for_each(|step| writeln!(out, "{}", step.sentence))
}

fn report(
    out: &mut dyn Write,
    item: &Item,
    explanation: &Explanation,
    goal: Option<&Step>,
) -> io::Result<()> {
    let Explanation { steps, conflict, notes, .. } = explanation;
    let proved = steps.iter().map(|step| (step.cell, Mark::Proved(step.is)));
    let used =
        goal.into_iter().flat_map(|step| &step.clues).map(|&cell| (cell, Mark::Singled(ACCENT)));
    let marks: HashMap<Cell, Mark> = proved.chain(used).collect();
    item.heading(out, Format::Report)?;
    map::draw(out, &item.position.board, |cell| {
        Mark::clash(conflict.as_ref(), cell).or(marks.get(&cell).copied())
    })?;
    if !steps.is_empty() {
        map::legend(
            out,
            if goal.is_some() { "[ ] a clue of the last step" } else { "# not certain" },
        )?;
    }
    writeln!(out)?;

    let digits = steps.len().to_string().len();
    let cell_width = steps.iter().map(|step| step.cell.to_string().len()).max().unwrap_or(0);
    for (number, step) in (1..).zip(steps) {
        let (style, symbol) = if step.is == Verdict::Safe { (GOOD, '$') } else { (BAD, '*') };
        let cell = step.cell.to_string();
        write!(out, "{DIM}{number:>digits$}.{DIM:#} {style}{symbol} {cell:cell_width$}{style:#} ")?;
        writeln!(out, "{}", hanging(&step.sentence, digits + cell_width + ". $  ".len()))?;
    }
    item.own_notes(notes).try_for_each(|note| writeln!(out, "{}", hanging(note, 0)))
}
