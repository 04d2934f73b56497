//! Finds the edits to the frames that make a log possible.
//!
//! Every repair must touch the log's first clash: flip one of its sightings, move some of its
//! frames against the others, or set one of its frames or segments aside. So the clash names every
//! candidate, and each is then checked in full. That finds every single flip that works. Where one
//! edit is not enough, the few that carry the log furthest are extended from their own clashes.

use std::cmp::Reverse;
use std::rc::Rc;

use certes_core::Stopped;

use super::trial::{Clash, Edit, Trial};
use crate::engine::{Solution, Tally};
use crate::layout::Place;
use crate::problem::Problem;
use crate::work::WorkLimit;

/// The heaviest repair sought. Twelve of the longest shifts still fit in a moment.
const HEAVIEST: usize = 24;
/// How many unfinished repairs of each weight are extended.
const BEAM: usize = 4;
/// How many frames before a clash's last are tried as the place of a skip or a repeat.
const LOOK_BACK: usize = 16;
/// Frames after a jump from which its length is estimated.
const LOOK_AHEAD: usize = 24;

impl Edit {
    /// How unlikely it is, in misread bits.
    pub(super) fn weight(self) -> usize {
        match self {
            Self::Flip { .. } | Self::Shift { steps: -1 | 1, .. } => 1,
            Self::Shift { .. } | Self::Drop { .. } => 2,
            Self::Ignore { .. } => 3,
        }
    }
}

/// Edits that are yet to be checked from frame `from` on, with the tally of the frames before it.
struct Candidate {
    edits: Vec<Edit>,
    from: usize,
    before: Rc<Tally>,
}

/// Calls `found` with each set of edits that works, lightest first and up to the weight `heaviest`,
/// for which `found` returns a new value.
pub(super) fn search(
    problem: &Problem<'_>,
    clash: &Clash,
    mut heaviest: usize,
    work: &mut WorkLimit<'_>,
    mut found: impl FnMut(&[Edit], &Solution) -> usize,
) -> Result<(), Stopped> {
    let mut waiting: Vec<Vec<Candidate>> = (0..=HEAVIEST).map(|_| Vec::new()).collect();
    extend(Trial { problem, edits: &[] }, clash, &mut waiting, work)?;
    for weight in 1..=HEAVIEST {
        let mut unfinished = Vec::new();
        for Candidate { edits, from, before } in std::mem::take(&mut waiting[weight]) {
            let trial = Trial { problem, edits: &edits };
            let reach = trial.reach(Tally::clone(&before), from..problem.log.len(), work)?;
            let end = from + reach.frames;
            match reach.solution {
                Some(solution) if end == problem.log.len() => heaviest = found(&edits, &solution),
                Some(solution) => unfinished.push((Reverse(end), solution.faults, edits)),
                None => {}
            }
        }
        if weight >= heaviest {
            break;
        }
        unfinished.sort_by_key(|&(end, faults, _)| (end, faults));
        for (Reverse(end), _, edits) in unfinished.iter().take(BEAM) {
            let trial = Trial { problem, edits };
            extend(trial, &trial.clash(*end, work)?, &mut waiting, work)?;
        }
    }
    Ok(())
}

/// Queues the edits of `trial` together with each edit that touches its `clash`.
fn extend(
    trial: Trial<'_>,
    clash: &Clash,
    waiting: &mut [Vec<Candidate>],
    work: &mut WorkLimit<'_>,
) -> Result<(), Stopped> {
    let (first, last) = (clash.frames[0], clash.last());
    let mut before = trial.empty_tally();
    trial.add(&mut before, 0..first, work)?;
    let (before, nothing) = (Rc::new(before), Rc::new(trial.empty_tally()));

    let sights = clash.sights.iter().rev();
    let mut additions: Vec<Edit> =
        sights.clone().map(|&(frame, place)| Edit::Flip { frame, place }).collect();
    if trial.problem.setup.device.counts() && first < last {
        let recent = (first + 1..=last).rev().take(LOOK_BACK);
        let frames = recent.chain(clash.frames[1..].iter().copied());
        additions
            .extend(frames.flat_map(|frame| [1, -1].map(|steps| Edit::Shift { frame, steps })));
        let lengths = (2..10).chain(jump(trial, &before, first, last, work)?);
        additions.extend(lengths.map(|steps| Edit::Shift { frame: last, steps }));
    }
    additions.extend(clash.frames.iter().map(|&frame| Edit::Drop { frame }));
    additions.extend(sights.map(|&(_, place)| Edit::Ignore { place }));

    for addition in
        additions.into_iter().filter(|&new| !trial.edits.iter().any(|&old| undoes(new, old)))
    {
        let mut edits = [trial.edits, &[addition]].concat();
        edits.sort_unstable();
        let weight: usize = edits.iter().map(|edit| edit.weight()).sum();
        let Some(queue) = waiting.get_mut(weight) else { continue };
        if queue.iter().all(|candidate| candidate.edits != edits) {
            let (from, before) = match addition {
                Edit::Ignore { .. } => (0, nothing.clone()),
                _ => (first, before.clone()),
            };
            queue.push(Candidate { edits, from, before });
        }
    }
    Ok(())
}

/// Whether `new` would make the earlier edit `old` pointless.
fn undoes(new: Edit, old: Edit) -> bool {
    match (new, old) {
        (Edit::Shift { frame, .. }, Edit::Shift { frame: other, .. })
        | (Edit::Drop { frame }, Edit::Flip { frame: other, .. }) => frame == other,
        (Edit::Ignore { place }, Edit::Flip { place: other, .. }) => place == other,
        _ => new == old,
    }
}

/// The steps between what the frames before `last` suggest and what those from it on do.
fn jump(
    trial: Trial<'_>,
    before_first: &Tally,
    first: usize,
    last: usize,
    work: &mut WorkLimit<'_>,
) -> Result<Option<i64>, Stopped> {
    let model = &trial.problem.model;
    let ahead = last..trial.problem.log.len().min(last + LOOK_AHEAD);
    let earlier = trial.reach(before_first.clone(), first..last, work)?.solution;
    let later = trial.reach(trial.empty_tally(), ahead, work)?.solution;
    let steps = earlier.zip(later).map(|(earlier, later)| {
        let [earlier, later] = [earlier, later].map(|side| side.likeliest(model).0 as i64);
        let (ticks, cycle) = (model.advance(later - earlier) as i64, model.cycle as i64);
        (if 2 * ticks > cycle { ticks - cycle } else { ticks }) / model.step as i64
    });
    Ok(steps.filter(|&steps| steps != 0))
}

/// The flips that might leave a possible log with fewer faults: the only sighting that shows a
/// fault, and the only sighting by which a segment changes.
pub(super) fn lone_sightings(problem: &Problem<'_>, solution: &Solution) -> Vec<Edit> {
    let (model, log) = (&problem.model, &problem.log);
    let (start, _) = solution.likeliest(model);
    let places: Vec<Place> = problem.setup.layout.places().collect();
    // For each segment: how often it was lit, dark and wrong, and the last frame of each.
    let mut counts = vec![[(0, 0); 3]; places.len()];
    for frame in 0..log.len() {
        let strokes = model.strokes(model.after(start, problem.moment(frame) - problem.moment(0)));
        for (place, counts) in places.iter().zip(&mut counts) {
            let (seen, expectation) =
                (log.frame(frame)[place.part], model.expectations[place.part]);
            let intended = strokes[place.part] | expectation.steady.lit;
            let kinds = [seen.lit, seen.dark, seen.against(intended) & !expectation.free];
            for (count, _) in
                counts.iter_mut().zip(kinds).filter(|(_, set)| set & place.mask() != 0)
            {
                *count = (count.0 + 1, frame);
            }
        }
    }
    let mut flips = Vec::new();
    for (&place, counts) in places.iter().zip(counts) {
        let lone = counts.into_iter().filter(|&(count, _)| count == 1);
        flips.extend(lone.map(|(_, frame)| Edit::Flip { frame, place }));
    }
    flips.sort_unstable();
    flips.dedup();
    flips
}
