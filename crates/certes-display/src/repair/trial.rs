//! A log with some edits, and where it stops making sense.
//!
//! Adding frames can only remove explanations, so the first frame that leaves none is found by
//! galloping and then halving, in time linear in the frames passed.

use certes_core::Stopped;
use certes_core::shrink::irreducible;
use schemars::JsonSchema;
use serde::Serialize;

use crate::engine::{Frame, Solution, Tally};
use crate::layout::Place;
use crate::log::Observation;
use crate::problem::Problem;
use crate::work::WorkLimit;

/// Frames taken in the first stride; a short log is then done in one.
const FIRST_STRIDE: usize = 32;

/// One segment in one frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sighting {
    /// The frame.
    pub frame: usize,
    /// The segment's index in the row, spaces not counted.
    pub segment: usize,
    /// Whether it was seen lit or dark.
    pub lit: bool,
}

/// A change to the frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edit {
    Flip {
        frame: usize,
        place: Place,
    },
    /// This frame and all after it came so many steps later.
    Shift {
        frame: usize,
        steps: i64,
    },
    Drop {
        frame: usize,
    },
    Ignore {
        place: Place,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) edits: &'a [Edit],
}

/// How far a run of frames makes sense.
pub(super) struct Reach {
    /// How many of them do.
    pub(super) frames: usize,
    /// Their explanations, if there is at least one frame.
    pub(super) solution: Option<Solution>,
}

impl Trial<'_> {
    pub(super) fn empty_tally(&self) -> Tally {
        Tally::new(&self.problem.model, self.problem.moment(0))
    }

    /// Writes frame `index`, as edited, into `observations`.
    pub(super) fn frame<'b>(
        &self,
        index: usize,
        observations: &'b mut Vec<Observation>,
    ) -> Frame<'b> {
        let Frame { mut moment, observations: seen, pattern } = Frame::of(&self.problem.log, index);
        seen.clone_into(observations);
        for &edit in self.edits {
            match edit {
                Edit::Flip { frame, place } if frame == index => {
                    let flipped = observations[place.part].seen() & place.mask();
                    observations[place.part] = observations[place.part].map(|bits| bits ^ flipped);
                }
                Edit::Shift { frame, steps } if frame <= index => {
                    moment += steps * self.problem.model.step as i64;
                }
                Edit::Drop { frame } if frame == index => observations.fill(Observation::default()),
                Edit::Ignore { place } => {
                    observations[place.part] =
                        observations[place.part].map(|bits| bits & !place.mask());
                }
                _ => {}
            }
        }
        Frame { moment, observations, pattern }
    }

    pub(super) fn add(
        &self,
        tally: &mut Tally,
        frames: impl ExactSizeIterator<Item = usize>,
        work: &mut WorkLimit<'_>,
    ) -> Result<(), Stopped> {
        work.spend(&self.problem.model, frames.len())?;
        let mut observations = Vec::new();
        frames
            .for_each(|index| tally.add(&self.problem.model, self.frame(index, &mut observations)));
        Ok(())
    }

    /// Adds `frames` to `tally` for as long as something explains them.
    pub(super) fn reach(
        &self,
        mut tally: Tally,
        mut frames: impl ExactSizeIterator<Item = usize> + Clone,
        work: &mut WorkLimit<'_>,
    ) -> Result<Reach, Stopped> {
        let mut reach = Reach { frames: 0, solution: None };
        // The first frame that fails is among the next `suspects`, once one is known to.
        let (mut stride, mut suspects) = (FIRST_STRIDE, None);
        while frames.len() > 0 && stride > 0 {
            let taken = stride.min(frames.len());
            let mut longer = tally.clone();
            self.add(&mut longer, frames.clone().take(taken), work)?;
            match Solution::find(&self.problem.model, &mut longer) {
                Some(solution) => {
                    reach = Reach { frames: reach.frames + taken, solution: Some(solution) };
                    tally = longer;
                    frames.nth(taken - 1);
                    suspects = suspects.map(|suspects: usize| suspects - taken);
                }
                None => suspects = Some(taken),
            }
            stride = suspects.map_or(2 * stride, |suspects| suspects / 2);
        }
        Ok(reach)
    }

    /// A clash that ends at `last`, which must be the first frame that nothing explains.
    pub(super) fn clash(&self, last: usize, work: &mut WorkLimit<'_>) -> Result<Clash, Stopped> {
        let (problem, model) = (self.problem, &self.problem.model);
        // Going back from `last`, each frame that completes a clash with those kept is kept too.
        let (mut frames, mut kept, mut first) = (vec![last], self.empty_tally(), 0);
        self.add(&mut kept, last..last + 1, work)?;
        while Solution::find(model, &mut kept).is_some() {
            let needed = last - 1 - self.reach(kept.clone(), (first..last).rev(), work)?.frames;
            self.add(&mut kept, needed..needed + 1, work)?;
            frames.push(needed);
            first = needed + 1;
        }
        frames.sort_unstable();

        let mut observations = Vec::new();
        let mut sights = Vec::new();
        for &frame in &frames {
            let seen = self.frame(frame, &mut observations).observations;
            let places = problem.setup.layout.places();
            sights.extend(
                places.filter(|at| seen[at.part].seen() & at.mask() != 0).map(|at| (frame, at)),
            );
        }
        let shrunk = irreducible(sights, |sights| {
            work.spend(model, frames.len())?;
            Ok(Solution::find(model, &mut self.tally_of(sights)).is_none())
        });
        if shrunk.irreducible { Ok(Clash { frames, sights: shrunk.members }) } else { Err(Stopped) }
    }

    fn tally_of(&self, sights: &[(usize, Place)]) -> Tally {
        let (mut tally, mut whole) = (self.empty_tally(), Vec::new());
        for sights in sights.chunk_by(|a, b| a.0 == b.0) {
            let frame = self.frame(sights[0].0, &mut whole);
            let mut chosen = vec![Observation::default(); frame.observations.len()];
            for (_, place) in sights {
                let sight = frame.observations[place.part].map(|bits| bits & place.mask());
                chosen[place.part] = chosen[place.part] | sight;
            }
            tally.add(&self.problem.model, Frame { observations: &chosen, ..frame });
        }
        tally
    }
}

/// Sightings that cannot all be true, none of which can be spared. Every repair must touch them.
pub(crate) struct Clash {
    /// In rising order. The last is the first frame of the log that nothing explains.
    pub(crate) frames: Vec<usize>,
    pub(super) sights: Vec<(usize, Place)>,
}

impl Clash {
    /// The earliest clash of a log, if it has one.
    pub(crate) fn first(
        problem: &Problem<'_>,
        work: &mut WorkLimit<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let trial = Trial { problem, edits: &[] };
        let reach = trial.reach(trial.empty_tally(), 0..problem.log.len(), work)?.frames;
        (reach < problem.log.len()).then(|| trial.clash(reach, work)).transpose()
    }

    pub(super) fn last(&self) -> usize {
        self.frames[self.frames.len() - 1]
    }

    /// The segments of each part that have a share in it.
    pub(crate) fn segments(&self, problem: &Problem<'_>) -> Vec<u8> {
        let mut segments = vec![0; problem.setup.layout.parts().len()];
        self.sights.iter().for_each(|(_, place)| segments[place.part] |= place.mask());
        segments
    }

    pub(crate) fn sightings(&self, problem: &Problem<'_>) -> Vec<Sighting> {
        let sighting = |&(frame, place): &(usize, Place)| Sighting {
            frame,
            segment: problem.setup.layout.number(place),
            lit: problem.log.frame(frame)[place.part].lit & place.mask() != 0,
        };
        self.sights.iter().map(sighting).collect()
    }
}
