//! The word whose blurred templates lie closest to a profile.
//!
//! Dynamic programming over positions: the cost of a position is the least squared error of any
//! start pattern and characters that end there. Each character may begin one sample early or late,
//! which absorbs a module that is a few per cent off, and may be a little lighter or darker.
//! Positions whose cost has outrun a bound are dropped, so a wrong guess dies within a character or
//! two and thousands of guesses can be afforded.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, f32x16};

use super::templates::{Bank, Block, LEAD, PER_MODULE};
use crate::table::{Pattern, Word};

/// Modules of quiet zone at each end of a [`Darkness`].
pub(super) const MARGIN: f32 = LEAD + 1.5;
/// How many samples the first bar may begin, or the last end, from where it was expected, either
/// way together.
const PLAY: usize = (2.0 * (MARGIN - LEAD) * PER_MODULE) as usize;
/// An early stretch may overspend its share of the bound by this many samples' worth.
const CREDIT: f32 = 20.0;
/// A position is dropped if one within so many samples is cheaper by about two wrong elements.
const NEARBY: usize = 12;
const BEAM: f32 = 0.5;
/// The cost of starting a character one sample early or late.
const SLIP: f32 = 0.015;
/// Resists changes to a character's darkness, in the units of a template's energy (about 10).
const STIFFNESS: f32 = 20.0;
/// Zeros after the samples, so that a template may be laid anywhere: more than the longest.
pub(super) const PADDING: usize = 144;
/// The positions at which a start or stop pattern is tried at once. They cover the play.
const ABREAST: usize = 16;
const _: () = assert!(PLAY < ABREAST);

/// A symbol's darkness at [`PER_MODULE`] samples to the module, with [`MARGIN`] at each end.
pub(super) struct Darkness {
    samples: Vec<f32>,
    /// Running sums of squares.
    energy: Vec<f32>,
}

/// A word, and where it lies.
pub(super) struct Path {
    pub word: Word,
    /// For each pattern the sample at which its first bar begins, and then where the last bar ends.
    pub bounds: Vec<f32>,
    /// The mean squared error.
    pub error: f32,
}

/// The best way to reach a position.
#[derive(Clone, Copy)]
struct Step {
    cost: f32,
    /// Where the last pattern's template begins, and where the template before it ends.
    begins: u32,
    after: u32,
    /// How many patterns have been laid.
    laid: usize,
    pattern: Option<&'static Pattern>,
}

const UNREACHED: Step = Step { cost: f32::INFINITY, begins: 0, after: 0, laid: 0, pattern: None };

/// Working memory, kept between searches.
#[derive(Default)]
pub(super) struct Search {
    /// The least cost of each position, and the step that has it.
    costs: Vec<f32>,
    steps: Vec<Step>,
    /// The furthest position that has a cost.
    reached: usize,
}

impl Darkness {
    pub(super) fn new(mut samples: Vec<f32>) -> Self {
        let (mut energy, mut sum) = (vec![0.0; samples.len() + 1], 0.0);
        for (energy, value) in energy[1..].iter_mut().zip(&samples) {
            sum += value * value;
            *energy = sum;
        }
        samples.extend([0.0; PADDING]);
        Self { samples, energy }
    }

    fn len(&self) -> usize {
        self.energy.len() - 1
    }

    /// The sum of squares of a run of samples.
    #[inline(always)]
    fn energy(&self, from: usize, to: usize) -> f32 {
        self.energy[to] - self.energy[from]
    }
}

/// One search's view of its samples, which are taken times `gain`.
#[derive(Clone, Copy)]
struct Matcher<'a, S> {
    simd: S,
    darkness: &'a Darkness,
    gain: f32,
}

impl<S: Simd> Matcher<'_, S> {
    /// The error of taking a run of samples for paper.
    #[inline(always)]
    fn blank(self, from: usize, to: usize) -> f32 {
        self.gain * self.gain * self.darkness.energy(from, to)
    }

    /// The cheapest step that lays one of `block`'s templates at `at`, if it costs under `limit`.
    /// Products are never fused with sums, so that every processor gives the same bits.
    #[inline(always)]
    fn extend(self, block: &Block, at: usize, from: (f32, usize), limit: f32) -> Option<Step> {
        if from.0 >= limit {
            return None;
        }
        let mut sums = [f32x8::splat(self.simd, 0.0); 4];
        let samples = self.darkness.samples[at..].as_chunks::<4>().0;
        for (rows, samples) in block.samples.as_chunks::<4>().0.iter().zip(samples) {
            for i in 0..4 {
                sums[i] += f32x8::from_slice(self.simd, &rows[i]) * samples[i];
            }
        }
        let shared = ((sums[0] + sums[1]) + (sums[2] + sums[3])) * self.gain + STIFFNESS;
        let explained = shared * shared / (f32x8::from_slice(self.simd, &block.energy) + STIFFNESS);
        let most = explained.reduce_max();
        let cost = from.0 + self.blank(at, at + block.length) + STIFFNESS - most;
        if cost >= limit {
            return None;
        }
        let lane = explained.as_slice().iter().position(|&it| it == most)?;
        Some(Step {
            cost,
            begins: at as u32,
            after: from.1 as u32,
            laid: 0,
            pattern: Some(block.patterns[lane]),
        })
    }

    /// The most that any of `block`'s templates explains at each position from `first` on. A start
    /// or stop has few templates, so here the lanes are positions. Most searches end on these.
    #[inline(always)]
    fn explained_from(self, block: &Block, first: usize) -> [f32; ABREAST] {
        let samples = &self.darkness.samples[first..][..block.samples.len() + ABREAST];
        let mut most = f32x16::splat(self.simd, 0.0);
        for (lane, energy) in block.energy.into_iter().enumerate().take(block.patterns.len()) {
            let mut sums = [f32x16::splat(self.simd, 0.0); 4];
            let windows = samples.windows(ABREAST + 3).step_by(4);
            for (rows, samples) in block.samples.as_chunks::<4>().0.iter().zip(windows) {
                for i in 0..4 {
                    sums[i] +=
                        f32x16::from_slice(self.simd, &samples[i..i + ABREAST]) * rows[i][lane];
                }
            }
            let shared = ((sums[0] + sums[1]) + (sums[2] + sums[3])) * self.gain + STIFFNESS;
            most = most.max(shared * shared / (energy + STIFFNESS));
        }
        most.into()
    }

    /// The least error of the stop pattern and the quiet zone after it.
    #[inline(always)]
    fn least_stop(self, bank: &Bank) -> f32 {
        let (length, mut least) = (self.darkness.len(), f32::INFINITY);
        for block in bank.stop().iter().filter(|block| block.length <= length) {
            let first = (length - block.length).saturating_sub(PLAY);
            for (at, most) in (first..=length - block.length).zip(self.explained_from(block, first))
            {
                least = least.min(self.blank(at, length) + STIFFNESS - most);
            }
        }
        least
    }

    /// Whether `block` may be laid at each position from the first sample on, within `bound`.
    #[inline(always)]
    fn may_start(self, block: &Block, bound: f32) -> [bool; PLAY + 1] {
        let explained = self.explained_from(block, 0);
        std::array::from_fn(|at| {
            let end = at + block.length;
            end < self.darkness.len()
                && self.blank(0, end) + STIFFNESS - explained[at] < bound * (end as f32 + CREDIT)
        })
    }
}

impl Search {
    /// The best word in `bank` for `darkness` times `gain`, if its mean squared error is under `bound`.
    pub(super) fn best(
        &mut self,
        darkness: &Darkness,
        bank: &Bank,
        gain: f32,
        bound: f32,
    ) -> Option<Path> {
        let length = darkness.len();
        let last = dispatch!(Level::new(), simd => self.sweep(Matcher { simd, darkness, gain }, bank, bound))?;

        let (mut patterns, mut bounds) =
            (Vec::new(), vec![last.0 as f32 - 0.5 - LEAD * PER_MODULE]);
        let mut step = last.1;
        while let Some(pattern) = step.pattern {
            let lead = if step.after == 0 { LEAD } else { 0.5 };
            patterns.push(pattern);
            bounds.push(step.begins as f32 - 0.5 + lead * PER_MODULE);
            step = self.steps[step.after as usize];
        }
        patterns.reverse();
        bounds.reverse();
        let word = Word { table: bank.table, patterns };
        (word.patterns.len() > 2).then(|| Path { word, bounds, error: last.1.cost / length as f32 })
    }

    /// Lays `block` at `at`, and keeps the result if it is the best way yet to its end.
    #[inline(always)]
    fn offer<S: Simd>(
        &mut self,
        matcher: Matcher<'_, S>,
        block: &Block,
        at: usize,
        from: (f32, usize),
        bound: f32,
    ) {
        let end = at + block.length;
        if end < matcher.darkness.len()
            && let Some(step) =
                matcher.extend(block, at, from, self.costs[end].min(bound * (end as f32 + CREDIT)))
        {
            let laid = self.steps[from.1].laid + 1;
            (self.costs[end], self.steps[end], self.reached) =
                (step.cost, Step { laid, ..step }, self.reached.max(end));
        }
    }

    /// The cheapest way to begin a character at `at`, and the position that it follows, unless a
    /// position nearby is so much cheaper that this one is not worth going on from.
    #[inline(always)]
    fn opening(&self, at: usize) -> Option<(f32, usize)> {
        let mut from = (self.costs[at], at);
        for near in [at - 1, at + 1] {
            if self.costs[near] + SLIP < from.0 {
                from = (self.costs[near] + SLIP, near);
            }
        }
        if from.0 == f32::INFINITY {
            return None;
        }
        let nearby = &self.costs[at.saturating_sub(NEARBY)..at + NEARBY];
        let beaten = || nearby.iter().fold(false, |beaten, &cost| beaten | (cost + BEAM < from.0));
        let [before, own, after] = [from.1 - 1, from.1, from.1 + 1].map(|at| self.costs[at]);
        ((from.1 == at || before >= own && after >= own) && !beaten()).then_some(from)
    }

    /// Fills in the steps, and gives the best last one with the position at which it ends.
    #[inline(always)]
    fn sweep<S: Simd>(
        &mut self,
        matcher: Matcher<'_, S>,
        bank: &Bank,
        bound: f32,
    ) -> Option<(usize, Step)> {
        let length = matcher.darkness.len();
        if matcher.least_stop(bank) > bound * (bank.stop()[0].length as f32 + CREDIT) {
            return None;
        }
        self.reached = 0;
        for block in &bank.sets[0] {
            let may_start = matcher.may_start(block, bound);
            for at in (0..=PLAY).filter(|&at| may_start[at]) {
                if self.reached == 0 {
                    self.costs.clear();
                    self.costs.resize(length + NEARBY, f32::INFINITY);
                    self.steps.resize(self.steps.len().max(length), UNREACHED);
                }
                self.offer(matcher, block, at, (matcher.blank(0, at), 0), bound);
            }
        }
        let (mut last, mut limit) = (None, bound * length as f32);
        for at in 2..length {
            if at > self.reached + 1 {
                break;
            }
            let Some(from) = self.opening(at) else { continue };
            let (body, stop) = match (self.steps[from.1].laid, bank.table.fixed_places()) {
                (_, None) => (&bank.sets[1][..], bank.stop()),
                (laid, Some(places)) if laid + 1 == places => (&[][..], bank.stop()),
                (laid, Some(places)) => (&bank.sets[bank.table.set_at(laid, places)][..], &[][..]),
            };
            for block in body {
                self.offer(matcher, block, at, from, bound);
            }
            for block in stop {
                let end = at + block.length;
                if (end..=end + PLAY).contains(&length)
                    && let Some(step) = matcher.extend(
                        block,
                        at,
                        (from.0 + matcher.blank(end, length), from.1),
                        limit,
                    )
                {
                    (last, limit) = (Some((end, step)), step.cost);
                }
            }
        }
        last
    }
}
