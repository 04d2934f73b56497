//! The smallest changes that make a log possible, or that leave it with fewer faults.
//!
//! A repair's *weight* is how unlikely its changes are, in misread bits. Repairs are ranked by twice
//! their weight plus the faults that they leave. Each is solved in full before it is offered.

mod change;
mod cost;
mod edits;
mod settings;
mod trial;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use certes_core::Stopped;
use schemars::JsonSchema;
use serde::Serialize;

pub use change::Change;
use cost::{cost, heaviest_rival};
pub(crate) use trial::Clash;
pub use trial::Sighting;
use trial::{Edit, Trial};

use crate::engine::{Solution, Tally};
use crate::log::{Log, Notation};
use crate::options::{Device, DiagnoseOptions, Reading};
use crate::problem::Problem;
use crate::wording::faults;
use crate::work::WorkLimit;

/// The most repairs offered.
const MAX_REPAIRS: usize = 8;
/// The most sets of settings that are checked against the whole log.
const MAX_SETTINGS: usize = 4;
/// In a possible log longer than this, lone sightings are not looked for.
const LONGEST_COMBED: usize = 10_000;

/// A change under which the log is possible, and what would then follow. It is not proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Repair {
    /// What is changed.
    #[serde(flatten)]
    pub change: Change,
    /// The names and values for [`DiagnoseOptions::set`] that make the change, as far as options can.
    pub options: BTreeMap<String, String>,
    /// The fewest faulty segments that then explain the log.
    pub min_faults: u32,
    /// The fewest reading that then follows.
    pub fewest: String,
    /// The least start that then needs the fewest faults; none for test patterns.
    pub start: Option<String>,
    /// All of it in a sentence.
    pub sentence: String,
}

/// The repairs so far, each with its weight and its number of likeliest starts.
#[derive(Default)]
struct Ranking(Vec<(usize, u64, Repair)>);

impl Ranking {
    fn add(
        &mut self,
        problem: &Problem<'_>,
        mut changes: Vec<Change>,
        weight: usize,
        after: &Solution,
    ) {
        let (setup, model) = (&problem.setup, &problem.model);
        let change =
            if changes.len() == 1 { changes.remove(0) } else { Change::Several { changes } };
        let options = change.options();
        let flags: Vec<_> =
            options.iter().map(|(name, value)| format!("--{name} {value}")).collect();
        let flags =
            if flags.is_empty() { String::new() } else { format!(" ({})", flags.join(" ")) };
        let start =
            (setup.device.counts()).then(|| setup.value_text(model, after.likeliest(model).0));
        let from = start.as_ref().map_or(String::new(), |start| format!(", starting at {start}"));
        let (supposed, needed) = (change.words(problem), faults(after.faults));
        let repair = Repair {
            sentence: format!("If {supposed}{flags}, it takes {needed}{from}."),
            options: options.into_iter().map(|(name, value)| (name.into(), value)).collect(),
            min_faults: after.faults,
            fewest: after.letters(model, &setup.layout, Reading::Fewest),
            start,
            change,
        };
        if self.0.iter().all(|(.., known)| *known != repair) {
            self.0.push((weight, after.count(model, Reading::Fewest), repair));
        }
    }

    fn add_edits(
        &mut self,
        problem: &Problem<'_>,
        settings: &[Change],
        edits: &[Edit],
        after: &Solution,
    ) {
        let weight = settings.len() + edits.iter().map(|edit| edit.weight()).sum::<usize>();
        let edits = edits.iter().map(|&edit| Change::of_edit(edit, problem));
        self.add(problem, settings.iter().cloned().chain(edits).collect(), weight, after);
    }

    fn heaviest_rival(&self) -> usize {
        let rivals =
            self.0.iter().map(|(weight, _, repair)| heaviest_rival(*weight, repair.min_faults));
        rivals.min().unwrap_or(usize::MAX)
    }

    /// The best repairs, without any that a lighter one does as well as.
    fn finish(mut self) -> Vec<Repair> {
        self.0.sort_by_key(|(weight, starts, repair)| {
            let is_flip = matches!(repair.change, Change::Flip { .. });
            (
                cost(*weight, repair.min_faults),
                *weight,
                !is_flip,
                Reverse(is_flip.then_some(*starts)),
            )
        });
        let mut kept: Vec<(usize, Repair)> = Vec::new();
        for (weight, _, repair) in self.0 {
            if !kept.iter().any(|(w, other)| *w < weight && other.min_faults <= repair.min_faults) {
                kept.push((weight, repair));
            }
        }
        kept.into_iter().take(MAX_REPAIRS).map(|(_, repair)| repair).collect()
    }
}

/// The searches for one log. Each adds to the ranking as it goes, so a stop loses nothing.
struct Search<'a, 'b> {
    log: &'a Log,
    options: &'a DiagnoseOptions,
    problem: &'a Problem<'a>,
    work: &'a mut WorkLimit<'b>,
    ranking: Ranking,
}

/// The repairs for an impossible log, and the cost of the best. Unless the search is stopped, there
/// is at least one.
pub(crate) fn mend(
    log: &Log,
    options: &DiagnoseOptions,
    problem: &Problem<'_>,
    clash: &Clash,
    work: &mut WorkLimit<'_>,
) -> (Vec<Repair>, u32) {
    let mut search = Search { log, options, problem, work, ranking: Ranking::default() };
    // One edit is quick to find, and then rules out most sets of settings.
    search.attempt(|search| search.edits(problem, &[], clash, 1));
    search.attempt(|search| search.settings(&clash.frames, u32::MAX));
    if search.ranking.heaviest_rival() > 2 {
        search.attempt(Search::any_value);
        search.attempt(Search::keep_a_stretch);
    }
    if search.ranking.heaviest_rival() > 1 {
        search.attempt(|search| search.edits(problem, &[], clash, usize::MAX));
    }
    if search.ranking.heaviest_rival() > 2 {
        search.attempt(|search| search.setting_and_edits(clash));
    }
    let costs = search.ranking.0.iter().map(|(weight, _, repair)| cost(*weight, repair.min_faults));
    let least = costs.min().map_or(u32::MAX, |cost| cost as u32);
    (search.ranking.finish(), least)
}

/// The repairs of a possible log whose weight and remaining faults come to at most `most`.
pub(crate) fn simplify(
    log: &Log,
    options: &DiagnoseOptions,
    problem: &Problem<'_>,
    solution: &Solution,
    most: u32,
    work: &mut WorkLimit<'_>,
) -> Vec<Repair> {
    let mut search = Search { log, options, problem, work, ranking: Ranking::default() };
    search.attempt(|search| search.settings(&[], most));
    // Test patterns try each segment only once or twice by design.
    if log.len() <= LONGEST_COMBED && problem.setup.device != Device::Pattern {
        search.attempt(|search| search.lone_flips(solution, most));
    }
    search.ranking.finish()
}

impl Search<'_, '_> {
    fn attempt(&mut self, search: impl FnOnce(&mut Self) -> Result<(), Stopped>) {
        self.work.renew(self.log);
        // A stop by the budget is remembered in the limit; a spent allowance is no failure.
        let _ = search(self);
    }

    fn settings(&mut self, vital: &[usize], most: u32) -> Result<(), Stopped> {
        let (setup, heaviest) =
            (&self.problem.setup, self.ranking.heaviest_rival().min(most as usize));
        let excerpt = self.log.excerpt(vital);
        let mut found = settings::search(&excerpt, self.options, setup, heaviest, self.work)?;
        found.sort_by_key(|&(weight, faults, _)| (cost(weight, faults), weight));
        for (weight, _, changes) in found.into_iter().take(MAX_SETTINGS) {
            let options = settings::changed(self.options, setup, &changes);
            if let Ok(problem) = Problem::new(self.log, &options)
                && let Some(after) = self.work.solve(&problem.model, &problem.log)?
                && after.faults + weight as u32 <= most
            {
                self.ranking.add(&problem, changes, weight, &after);
            }
        }
        Ok(())
    }

    fn edits(
        &mut self,
        problem: &Problem<'_>,
        settings: &[Change],
        clash: &Clash,
        most: usize,
    ) -> Result<(), Stopped> {
        let ranking = &mut self.ranking;
        let heaviest =
            |ranking: &Ranking| ranking.heaviest_rival().saturating_sub(settings.len()).min(most);
        edits::search(problem, clash, heaviest(ranking), self.work, |edits, after| {
            ranking.add_edits(problem, settings, edits, after);
            heaviest(ranking)
        })
    }

    /// Looks for edits under each setting that lets the log make sense for longer.
    fn setting_and_edits(&mut self, clash: &Clash) -> Result<(), Stopped> {
        let (setup, excerpt) = (&self.problem.setup, self.log.excerpt(&clash.frames));
        let mut helpful = Vec::new();
        let mut longest_with = |changes: &[Change]| {
            let Ok(problem) =
                Problem::new(&excerpt, &settings::changed(self.options, setup, changes))
            else {
                return Ok(0);
            };
            let mut longest = 0;
            stretches(&problem, self.work, |_, frames, _| longest = longest.max(frames))?;
            Ok(longest)
        };
        let at_first = longest_with(&[])?;
        for change in settings::choices(setup, false) {
            let changes = [change];
            let longest = longest_with(&changes)?;
            helpful.extend((longest > at_first).then_some((Reverse(longest), changes)));
        }
        helpful.sort_by_key(|&(longest, _)| longest);
        for (_, changes) in helpful.iter().take(MAX_SETTINGS / 2) {
            if let Ok(problem) =
                Problem::new(self.log, &settings::changed(self.options, setup, changes))
                && let Some(clash) = Clash::first(&problem, self.work)?
            {
                self.edits(&problem, changes, &clash, usize::MAX)?;
            }
        }
        Ok(())
    }

    /// Supposes that a display without a colon does not count at all. So much fits such a display
    /// that it weighs as much as three misread bits.
    fn any_value(&mut self) -> Result<(), Stopped> {
        let (device, direction) = (Device::Number, self.problem.setup.direction);
        let is_timed =
            self.problem.setup.layout.has_colon() && self.log.notation != Notation::Bytes;
        if self.problem.setup.device.counts()
            && !is_timed
            && let Ok(problem) = Problem::new(self.log, &self.options.clone().device(device))
            && let Some(after) = self.work.solve(&problem.model, &problem.log)?
        {
            self.ranking.add(&problem, vec![Change::Device { device, direction }], 3, &after);
        }
        Ok(())
    }

    fn keep_a_stretch(&mut self) -> Result<(), Stopped> {
        let mut longest: Option<(usize, usize, Solution)> = None;
        let ended = stretches(self.problem, self.work, |first, frames, solution| {
            if longest.as_ref().is_none_or(|&(_, most, _)| frames > most) {
                longest = Some((first, frames, solution));
            }
        });
        if let Some((first, frames, solution)) = longest {
            let keep = Change::Keep { first, last: first + frames - 1 };
            self.ranking.add(self.problem, vec![keep], 2 + self.log.len() - frames, &solution);
        }
        ended
    }

    fn lone_flips(&mut self, before: &Solution, most: u32) -> Result<(), Stopped> {
        for flip in edits::lone_sightings(self.problem, before) {
            let trial = Trial { problem: self.problem, edits: &[flip] };
            let mut tally = trial.empty_tally();
            trial.add(&mut tally, 0..self.log.len(), self.work)?;
            if let Some(after) = Solution::find(&self.problem.model, &mut tally)
                && after.faults < most
            {
                self.ranking.add_edits(self.problem, &[], &[flip], &after);
            }
        }
        Ok(())
    }
}

/// Cuts the log wherever it stops making sense, and calls `found` with each stretch's first frame,
/// its length, and its explanations by the value at that frame.
fn stretches(
    problem: &Problem<'_>,
    work: &mut WorkLimit<'_>,
    mut found: impl FnMut(usize, usize, Solution),
) -> Result<(), Stopped> {
    let (trial, mut first) = (Trial { problem, edits: &[] }, 0);
    while first < problem.log.len() {
        let tally = Tally::new(&problem.model, problem.moment(first));
        let reach = trial.reach(tally, first..problem.log.len(), work)?;
        if let Some(solution) = reach.solution {
            found(first, reach.frames, solution);
        }
        first += reach.frames.max(1);
    }
    Ok(())
}
