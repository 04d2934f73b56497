//! A log with some edits, and where it stops making sense.
//!
//! Adding frames can only remove explanations, so the first frame that leaves none is found by
//! galloping and then halving, in time linear in the frames passed.

use certes_core::Stopped;
use certes_core::shrink::irreducible;

use crate::case::Case;
use crate::effort::Effort;
use crate::engine::{Frame, Solution, Tally};
use crate::layout::Place;
use crate::log::Glimpse;
use crate::report::Sighting;

/// Frames taken in the first stride; a short log is then done in one.
const FIRST_STRIDE: usize = 32;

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
    pub(super) case: &'a Case<'a>,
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
        Tally::new(&self.case.model, self.case.moment(0))
    }

    /// Writes frame `index`, as edited, into `glimpses`.
    pub(super) fn frame<'b>(&self, index: usize, glimpses: &'b mut Vec<Glimpse>) -> Frame<'b> {
        let Frame { mut moment, glimpses: seen, pattern } = Frame::of(&self.case.log, index);
        seen.clone_into(glimpses);
        for &edit in self.edits {
            match edit {
                Edit::Flip { frame, place } if frame == index => {
                    let flipped = glimpses[place.part].seen() & place.mask();
                    glimpses[place.part] = glimpses[place.part].map(|bits| bits ^ flipped);
                }
                Edit::Shift { frame, steps } if frame <= index => {
                    moment += steps * self.case.model.step as i64;
                }
                Edit::Drop { frame } if frame == index => glimpses.fill(Glimpse::default()),
                Edit::Ignore { place } => {
                    glimpses[place.part] = glimpses[place.part].map(|bits| bits & !place.mask());
                }
                _ => {}
            }
        }
        Frame { moment, glimpses, pattern }
    }

    pub(super) fn add(
        &self,
        tally: &mut Tally,
        frames: impl ExactSizeIterator<Item = usize>,
        effort: &mut Effort<'_>,
    ) -> Result<(), Stopped> {
        effort.spend(&self.case.model, frames.len())?;
        let mut glimpses = Vec::new();
        frames.for_each(|index| tally.add(&self.case.model, self.frame(index, &mut glimpses)));
        Ok(())
    }

    /// Adds `frames` to `tally` for as long as something explains them.
    pub(super) fn reach(
        &self,
        mut tally: Tally,
        mut frames: impl ExactSizeIterator<Item = usize> + Clone,
        effort: &mut Effort<'_>,
    ) -> Result<Reach, Stopped> {
        let mut reach = Reach { frames: 0, solution: None };
        // The first frame that fails is among the next `suspects`, once one is known to.
        let (mut stride, mut suspects) = (FIRST_STRIDE, None);
        while frames.len() > 0 && stride > 0 {
            let taken = stride.min(frames.len());
            let mut longer = tally.clone();
            self.add(&mut longer, frames.clone().take(taken), effort)?;
            match Solution::find(&self.case.model, &mut longer) {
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
    pub(super) fn clash(&self, last: usize, effort: &mut Effort<'_>) -> Result<Clash, Stopped> {
        let (case, model) = (self.case, &self.case.model);
        // Going back from `last`, each frame that completes a clash with those kept is kept too.
        let (mut frames, mut kept, mut first) = (vec![last], self.empty_tally(), 0);
        self.add(&mut kept, last..last + 1, effort)?;
        while Solution::find(model, &mut kept).is_some() {
            let needed = last - 1 - self.reach(kept.clone(), (first..last).rev(), effort)?.frames;
            self.add(&mut kept, needed..needed + 1, effort)?;
            frames.push(needed);
            first = needed + 1;
        }
        frames.sort_unstable();

        let mut glimpses = Vec::new();
        let mut sights = Vec::new();
        for &frame in &frames {
            let seen = self.frame(frame, &mut glimpses).glimpses;
            let places = case.setup.layout.places();
            sights.extend(
                places.filter(|at| seen[at.part].seen() & at.mask() != 0).map(|at| (frame, at)),
            );
        }
        let shrunk = irreducible(sights, |sights| {
            effort.spend(model, frames.len())?;
            Ok(Solution::find(model, &mut self.tally_of(sights)).is_none())
        });
        if shrunk.irreducible { Ok(Clash { frames, sights: shrunk.members }) } else { Err(Stopped) }
    }

    fn tally_of(&self, sights: &[(usize, Place)]) -> Tally {
        let (mut tally, mut whole) = (self.empty_tally(), Vec::new());
        for sights in sights.chunk_by(|a, b| a.0 == b.0) {
            let frame = self.frame(sights[0].0, &mut whole);
            let mut chosen = vec![Glimpse::default(); frame.glimpses.len()];
            for (_, place) in sights {
                let sight = frame.glimpses[place.part].map(|bits| bits & place.mask());
                chosen[place.part] = chosen[place.part] | sight;
            }
            tally.add(&self.case.model, Frame { glimpses: &chosen, ..frame });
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
    pub(crate) fn first(case: &Case<'_>, effort: &mut Effort<'_>) -> Result<Option<Self>, Stopped> {
        let trial = Trial { case, edits: &[] };
        let reach = trial.reach(trial.empty_tally(), 0..case.log.len(), effort)?.frames;
        (reach < case.log.len()).then(|| trial.clash(reach, effort)).transpose()
    }

    pub(super) fn last(&self) -> usize {
        self.frames[self.frames.len() - 1]
    }

    /// The segments of each part that have a share in it.
    pub(crate) fn segments(&self, case: &Case<'_>) -> Vec<u8> {
        let mut segments = vec![0; case.setup.layout.parts().len()];
        self.sights.iter().for_each(|(_, place)| segments[place.part] |= place.mask());
        segments
    }

    pub(crate) fn sightings(&self, case: &Case<'_>) -> Vec<Sighting> {
        let sighting = |&(frame, place): &(usize, Place)| Sighting {
            frame,
            segment: case.setup.layout.number(place),
            lit: case.log.frame(frame)[place.part].lit & place.mask() != 0,
        };
        self.sights.iter().map(sighting).collect()
    }
}
