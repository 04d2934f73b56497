//! A log together with the display that it is taken to show.

use std::borrow::Cow;

use certes_core::{Error, Result};

use crate::engine::{Field, Model, Solution, Tally, Wiring};
use crate::log::Log;
use crate::options::DiagnoseOptions;
use crate::setup::Setup;

/// The frames of a long log that hypotheses are first tried on: this many in a row to show the quick
/// digits, and as many again spread out to show the slow ones.
const EXCERPT: usize = 96;

/// The most times that digits which can be blank may change, or be due to. Each change is kept, in
/// 32 bytes. The longest log without gaps has a quarter as many.
const MAX_RUNS: usize = 2_000_000;

pub(crate) struct Problem<'a> {
    pub(crate) setup: Setup,
    pub(crate) log: Cow<'a, Log>,
    pub(crate) model: Model,
}

impl<'a> Problem<'a> {
    pub(crate) fn new(log: &'a Log, options: &DiagnoseOptions) -> Result<Self> {
        let (setup, log) = Setup::settle(log, options)?;
        let model = Model::new(&setup, &log, Wiring::Straight)?;
        if runs(&model, &log) > MAX_RUNS {
            let message = format!("with blank leading zeros, digits may change {MAX_RUNS} times");
            return Err(Error::limit(message + " in all").help("diagnose a part of the log"));
        }
        Ok(Self { setup, log, model })
    }

    pub(crate) fn moment(&self, frame: usize) -> i64 {
        self.log.moments[frame] as i64
    }

    pub(crate) fn last_moment(&self) -> i64 {
        self.moment(self.log.len() - 1)
    }

    /// Every explanation, by the value at the first frame.
    pub(crate) fn solve(&self) -> Option<Solution> {
        self.solve_at(self.moment(0))
    }

    /// Every explanation, by the value at `moment`.
    pub(crate) fn solve_at(&self, moment: i64) -> Option<Solution> {
        Solution::find(&self.model, &mut Tally::of(&self.model, &self.log, moment))
    }
}

/// The fewest faults that explain `log`; `None` if none do, or if `options` do not fit it.
pub(crate) fn fewest_faults(log: &Log, options: &DiagnoseOptions) -> Option<u32> {
    Some(Problem::new(log, options).ok()?.solve()?.faults)
}

fn runs(model: &Model, log: &Log) -> usize {
    let of_field = |field: &Field| {
        let look = |frame: usize| (log.moments[frame] / field.weight, log.frame(frame)[field.ones]);
        (1..log.len()).filter(|&frame| look(frame - 1) != look(frame)).count()
    };
    model.fields.iter().filter(|field| field.blanks).map(of_field).sum()
}

impl Log {
    /// A few frames from all through the log, among them the frames `vital`; all, if it is short.
    ///
    /// What cannot explain the excerpt cannot explain the log, and needs at least as many faults.
    pub(crate) fn excerpt(&self, vital: &[usize]) -> Cow<'_, Self> {
        if self.len() <= 3 * EXCERPT {
            return Cow::Borrowed(self);
        }
        let spread = (1..=EXCERPT).map(|nth| (self.len() - 1) * nth / EXCERPT);
        let mut frames: Vec<usize> = (0..EXCERPT).chain(spread).chain(vital.to_vec()).collect();
        frames.sort_unstable();
        frames.dedup();
        let (notation, scale) = (self.notation, self.scale);
        let mut excerpt = Self { notation, scale, ..Self::new(self.layout.clone()) };
        for frame in frames {
            excerpt.moments.push(self.moments[frame]);
            excerpt.observations.extend(self.frame(frame));
            if let Some(&pattern) = self.intended.get(frame) {
                excerpt.intended.push(excerpt.patterns.len() as u32);
                excerpt.patterns.push(self.patterns[pattern as usize].clone());
            }
        }
        Cow::Owned(excerpt)
    }
}
