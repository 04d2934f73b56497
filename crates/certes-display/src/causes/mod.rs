//! What may lie behind the faults: one defect often makes many segments wrong.
//!
//! Each way of miswiring the display is a hypothesis that the engine solves like any other display.
//! Under each that works, and under the straight wiring, segments that are stuck together as a line
//! or a digit are excused at the price of one defect. Causes are ranked by their number of defects.

mod defect;
mod miswiring;
mod order;
mod touching;

use certes_core::Stopped;
use certes_core::text::list;
use schemars::JsonSchema;
use serde::Serialize;

pub use defect::Defect;
use miswiring::Hypothesis;
pub(crate) use order::matching_order;

use crate::engine::{Model, Solution, Tally};
use crate::layout::{DOTS, Place, STROKES};
use crate::log::Observation;
use crate::options::Device;
use crate::problem::Problem;
use crate::repair::Clash;
use crate::wording::{line_name, sentence};
use crate::work::WorkLimit;

/// The most causes offered.
const MAX_CAUSES: usize = 5;
/// How many of the most promising miswirings, and of groups, are followed up.
const MAX_LEADS: usize = 3;

/// Some defects that together explain the whole log. It is a suggestion, never a proof.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Cause {
    /// The defects, the widest first.
    pub defects: Vec<Defect>,
    /// The value at the first frame, if these are the defects; none for test patterns.
    pub start: Option<String>,
    /// For crossed lines, the bytes that make the digits 0 to 9 look right. They are in the log's
    /// order and polarity if it is in bytes, and otherwise have `a` in bit 0.
    pub byte_table: Option<[u8; 10]>,
    /// All of it in words.
    pub sentence: String,
}

impl Cause {
    /// How many defects it counts for.
    pub(crate) fn size(&self) -> u32 {
        self.defects.iter().map(Defect::size).sum()
    }
}

/// What the straight wiring makes of a log.
#[derive(Clone, Copy)]
pub(crate) enum Straight<'a> {
    Explains(&'a Solution),
    /// With the most defects that a cause may have, if it is to rival the best repair.
    Clashes(&'a Clash, u32),
}

/// The simplest causes.
pub(crate) fn find(
    problem: &Problem<'_>,
    straight: Straight<'_>,
    work: &mut WorkLimit<'_>,
) -> Vec<Cause> {
    let mut causes = Vec::new();
    work.renew(&problem.log);
    // A stop by the budget is remembered in the limit; a spent allowance is no failure.
    let _ = search(problem, straight, work, &mut causes);
    let supposed = |cause: &Cause| cause.defects.iter().filter(|defect| defect.is_wide()).count();
    causes.sort_by_key(|cause| (cause.size(), supposed(cause)));
    let mut kept: Vec<Cause> = Vec::new();
    for cause in causes {
        let adds_to = |simpler: &Cause| simpler.defects.iter().all(|d| cause.defects.contains(d));
        if kept.len() < MAX_CAUSES && !kept.iter().any(adds_to) {
            kept.push(cause);
        }
    }
    kept
}

fn search(
    problem: &Problem<'_>,
    straight: Straight<'_>,
    work: &mut WorkLimit<'_>,
    causes: &mut Vec<Cause>,
) -> Result<(), Stopped> {
    let is_still =
        matches!(straight, Straight::Explains(it) if it.seen.iter().all(|seen| seen.varied() == 0));
    let (most, suspects, excerpt) = match straight {
        Straight::Explains(solution) => {
            explain(problem, &Hypothesis::straight(&problem.setup), u32::MAX, work, causes)?;
            // With nothing seen to change, any crossed lines fit. A known pattern still shows an order.
            if is_still && problem.setup.device != Device::Pattern {
                return Ok(());
            }
            (solution.faults, solution.likeliest(&problem.model).1, problem.log.excerpt(&[]))
        }
        Straight::Clashes(clash, most) => {
            (most, clash.segments(problem), problem.log.excerpt(&clash.frames))
        }
    };
    let mut leads = Vec::new();
    let mut hypotheses = miswiring::hypotheses(problem, &excerpt, &suspects, most);
    hypotheses.retain(|it| !is_still || matches!(it.defect, Some(Defect::DigitOrder { .. })));
    for hypothesis in hypotheses {
        if let Some(found) = work.solve(&hypothesis.model(&problem.setup, &excerpt), &excerpt)? {
            leads.push((hypothesis.size() + found.faults, hypothesis));
        }
    }
    leads.sort_by_key(|&(size, _)| size);
    let enough = causes.len() + MAX_LEADS;
    for (size, hypothesis) in leads {
        if size <= most && causes.len() < enough {
            explain(problem, &hypothesis, most, work, causes)?;
        }
    }
    Ok(())
}

/// Segments that one defect can stick together.
type Group = (Defect, Vec<u8>);

/// Adds the causes that start from `hypothesis`, if that alone comes to at most `most` defects.
fn explain(
    problem: &Problem<'_>,
    hypothesis: &Hypothesis,
    most: u32,
    work: &mut WorkLimit<'_>,
    causes: &mut Vec<Cause>,
) -> Result<(), Stopped> {
    let model = hypothesis.model(&problem.setup, &problem.log);
    work.spend(&model, problem.log.len())?;
    let mut tally = Tally::of(&model, &problem.log, problem.moment(0));
    let Some(plain) = Solution::find(&model, &mut tally) else { return Ok(()) };
    if hypothesis.size() + plain.faults > most {
        return Ok(());
    }
    causes.push(cause(problem, hypothesis, &model, &[], &plain));

    let groups = groups(problem, &plain.seen);
    // Each way to add one group to `chosen`, with the fewest faults left first.
    let mut additions = |chosen: &[usize]| {
        let mut tried = Vec::new();
        for group in (0..groups.len()).filter(|group| !chosen.contains(group)) {
            let mut chosen = [chosen, &[group]].concat();
            chosen.sort_unstable();
            let excused = |part| chosen.iter().fold(0, |all, &group| all | groups[group].1[part]);
            let excused: Vec<u8> = (0..plain.seen.len()).map(excused).collect();
            work.spend(&model, 0)?;
            tried.extend(
                Solution::excusing(&model, &mut tally, &excused).map(|rest| (chosen, rest)),
            );
        }
        tried.sort_by_key(|(_, rest)| rest.faults);
        Ok(tried)
    };
    let leads = additions(&[])?.into_iter().filter(|(_, rest)| rest.faults < plain.faults);
    let mut simplest = plain.faults as usize;
    for (mut chosen, mut rest) in leads.take(MAX_LEADS) {
        while rest.faults > 1
            && chosen.len() < simplest
            && let Some(better) = additions(&chosen)?.into_iter().next()
            && better.1.faults + 1 < rest.faults
        {
            (chosen, rest) = better;
        }
        let size = chosen.len() + rest.faults as usize;
        let wide: Vec<Defect> = chosen.iter().map(|&group| groups[group].0.clone()).collect();

        if size <= simplest + 1 {
            simplest = simplest.min(size);
            causes.push(cause(problem, hypothesis, &model, &wide, &rest));
        }
    }
    Ok(())
}

/// The groups whose segments were only ever seen dark, or only lit.
fn groups(problem: &Problem<'_>, seen: &[Observation]) -> Vec<Group> {
    let layout = &problem.setup.layout;
    let each_part = |mask: &dyn Fn(usize) -> u8| (0..seen.len()).map(mask).collect::<Vec<u8>>();
    let only = |part: usize, mask: u8| each_part(&|other| if other == part { mask } else { 0 });
    let mut groups = vec![(Defect::DisplayDead, each_part(&|part| layout.parts()[part].mask()))];
    for (digit, part) in layout.digit_parts().enumerate() {
        groups.push((Defect::DigitDead { digit }, only(part, layout.parts()[part].mask())));
        groups.push((Defect::DigitHeld { digit }, only(part, STROKES)));
    }
    for bit in 0..7 {
        let (line, masks) =
            (line_name(bit), each_part(&|part| u8::from(layout.parts()[part].is_digit()) << bit));
        groups.extend(
            [Defect::LineOpen { line }, Defect::LineHeld { line }].map(|d| (d, masks.clone())),
        );
    }
    let dots = each_part(&|part| if layout.parts()[part].is_digit() { 0 } else { DOTS });
    groups.push((Defect::ColonDead, dots));
    groups.retain(|(defect, masks)| {
        let is_held = matches!(defect, Defect::DigitHeld { .. } | Defect::LineHeld { .. });
        let count = |lit: bool| -> u32 {
            let sights = seen.iter().map(|seen| if lit { seen.lit } else { seen.dark });
            sights.zip(masks).map(|(sights, mask)| (sights & mask).count_ones()).sum()
        };
        count(is_held) > 1 && count(!is_held) == 0 && !(is_held && problem.setup.dead_only)
    });
    groups
}

fn cause(
    problem: &Problem<'_>,
    hypothesis: &Hypothesis,
    model: &Model,
    wide: &[Defect],
    rest: &Solution,
) -> Cause {
    let setup = &problem.setup;
    let (start, wrong) = rest.likeliest(model);
    let (lit, dead): (Vec<Place>, Vec<Place>) = (setup.layout.places())
        .filter(|place| place.is_in(&wrong))
        .partition(|place| rest.seen[place.part].lit & place.mask() != 0);
    let mut defects: Vec<Defect> = hypothesis.defect.iter().chain(wide).cloned().collect();
    let mut clauses: Vec<String> = defects.iter().map(|defect| defect.words(setup)).collect();
    let number = |&place: &Place| setup.layout.number(place);
    defects.extend(dead.iter().map(number).map(|segment| Defect::Dead { segment }));
    defects.extend(lit.iter().map(number).map(|segment| Defect::StuckLit { segment }));
    for (places, how) in [(dead, "dead"), (lit, "stuck lit")] {
        match places.len() {
            0 => {}
            1 => clauses.push(format!("{} is {how}", setup.segment_names(&places))),
            count => clauses
                .push(format!("{count} segments are {how} ({})", setup.segment_names(&places))),
        }
    }
    let start = setup.device.counts().then(|| setup.value_text(model, start));
    let from = start.as_ref().map_or(String::new(), |start| format!(", starting at {start}"));
    let mut words = sentence(&format!("{}{from}", list(clauses, "and")));
    let byte_table = hypothesis.byte_table(setup);
    if let Some(table) = byte_table {
        let bytes: Vec<String> = table.iter().map(|byte| format!("{byte:02X}")).collect();
        words += &format!(" For the digits 0 to 9, send {}.", bytes.join(" "));
    }
    if let Some(Defect::DigitOrder { order }) = &hypothesis.defect {
        let order: Vec<String> = order.iter().map(usize::to_string).collect();
        words += &format!(
            " To put them right, send the value's digits in the order {}.",
            order.join(", ")
        );
    }
    Cause { defects, start, byte_table, sentence: words }
}
