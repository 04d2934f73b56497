//! Boils any number of frames down to the few that matter to each place of the value.
//!
//! Let the start be `high * weight + low`, and a frame's offset `block * weight + rest`. The place
//! then shows `(high + block + carry) mod radix`, with a carry exactly when `low + rest >= weight`.
//! Frames whose blocks agree modulo the radix show the same digit unless the carry parts them. So
//! for each segment seen lit or dark, only the least `rest` (the last to carry) and the greatest
//! (the first to carry) can tell us anything. Frames may be added in any order, and more than once.

use super::alphabet::Sets;
use super::model::{Field, Model};
use crate::layout::DOTS;
use crate::log::{Log, Observation};

/// One frame, as the engine takes it.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) moment: i64,
    pub(crate) observations: &'a [Observation],
    pub(crate) pattern: Option<usize>,
}

impl<'a> Frame<'a> {
    pub(crate) fn of(log: &'a Log, index: usize) -> Self {
        let pattern = log.intended.get(index).map(|&pattern| pattern as usize);
        Self { moment: log.moments[index] as i64, observations: log.frame(index), pattern }
    }
}

/// Frames of one block that looked alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub(super) block: u64,
    pub(super) least: u64,
    pub(super) greatest: u64,
    /// The field's segments seen lit, and sixteen bits higher those seen dark.
    pub(super) sights: u32,
}

/// The runs that hold an extreme for some sight, most extreme first, each with only those sights.
#[derive(Clone, Debug, Default)]
pub(super) struct Extremes(pub(super) Vec<Run>);

impl Extremes {
    #[inline]
    fn offer(&mut self, mut run: Run, as_extreme: impl Fn(&Run) -> bool) {
        let mut at = 0;
        while let Some(held) = self.0.get(at).filter(|held| as_extreme(held)) {
            run.sights &= !held.sights;
            at += 1;
        }
        if run.sights != 0 {
            self.0[at..].iter_mut().for_each(|held| held.sights &= !run.sights);
            self.0.insert(at, run);
            self.0.retain(|held| held.sights != 0);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct FieldTally {
    /// For each block modulo the radix, the least rests and the greatest.
    pub(super) classes: Vec<[Extremes; 2]>,
    /// Every run, if the field blanks: one block is then unlike the rest of its class.
    pub(super) runs: Vec<Run>,
    /// The latest run, which is not yet among the others.
    pub(super) open: Option<Run>,
}

impl FieldTally {
    #[inline]
    fn add(&mut self, field: &Field, offset: u64, sights: u32) {
        if let Some(run) = &mut self.open {
            let rest = offset.wrapping_sub(run.block * field.weight);
            if run.sights == sights && rest < field.weight {
                (run.least, run.greatest) = (run.least.min(rest), run.greatest.max(rest));
                return;
            }
        }
        self.close(field);
        let (block, rest) = (offset / field.weight, offset % field.weight);
        self.open = Some(Run { block, least: rest, greatest: rest, sights });
    }

    #[inline]
    fn close(&mut self, field: &Field) {
        let Some(run) = self.open.take() else { return };
        let [least, greatest] = &mut self.classes[(run.block % field.radix) as usize];
        least.offer(run, |held| held.least <= run.least);
        // With no rest there is never a carry.
        if run.greatest > 0 {
            greatest.offer(run, |held| held.greatest >= run.greatest);
        }
        if field.blanks {
            self.runs.push(run);
        }
    }
}

/// All that some frames say about the value at the moment `origin`.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    origin: i64,
    /// Everything seen of each part.
    pub(crate) seen: Vec<Observation>,
    /// For each part, the segments that strayed from a test pattern, or a blinking colon's two dots
    /// if they were seen to differ.
    pub(super) strayed: Vec<u8>,
    pub(super) fields: Vec<FieldTally>,
    /// If the display may show any value, the sets of stuck segments that explain each part.
    pub(super) sufficient: Vec<Sets>,
}

impl Tally {
    pub(crate) fn new(model: &Model, origin: i64) -> Self {
        let empty = |field: &Field| FieldTally {
            classes: vec![Default::default(); field.radix as usize],
            runs: Vec::new(),
            open: None,
        };
        let parts = model.expectations.len();
        let fields = model.fields.iter().map(empty).collect();
        Self {
            origin,
            seen: vec![Observation::default(); parts],
            strayed: vec![0; parts],
            sufficient: if model.alphabet.is_some() { vec![Sets::MAX; parts] } else { Vec::new() },
            fields,
        }
    }

    /// The tally of a whole log.
    pub(crate) fn of(model: &Model, log: &Log, origin: i64) -> Self {
        let mut tally = Self::new(model, origin);
        (0..log.len()).for_each(|index| tally.add(model, Frame::of(log, index)));
        tally
    }

    pub(crate) fn add(&mut self, model: &Model, frame: Frame<'_>) {
        for (part, &observation) in frame.observations.iter().enumerate() {
            self.seen[part] = self.seen[part] | observation;
            if let Some(pattern) = frame.pattern {
                self.strayed[part] |= observation.against(model.patterns[pattern][part]);
            } else if model.expectations[part].blinks
                && observation.lit != 0
                && observation.dark != 0
            {
                self.strayed[part] = DOTS;
            }
        }
        if let Some(alphabet) = &model.alphabet {
            alphabet.narrow(frame.observations, &mut self.sufficient);
        }
        let offset = model.advance(frame.moment - self.origin);
        for (tally, field) in self.fields.iter_mut().zip(&model.fields) {
            let lit = field.gather(|part| frame.observations[part].lit);
            let dark = field.gather(|part| frame.observations[part].dark);
            tally.add(field, offset, u32::from(dark) << 16 | u32::from(lit));
        }
    }

    /// Makes every frame so far count. More may be added afterwards.
    pub(super) fn settle(&mut self, model: &Model) {
        for (tally, field) in self.fields.iter_mut().zip(&model.fields) {
            tally.close(field);
            tally.runs.sort_by_key(|run| run.block);
        }
    }
}
