//! The word whose blurred templates lie closest to a profile.
//!
//! Dynamic programming over positions: the cost of a position is the least squared error of any
//! start pattern and characters that end there. Each character may begin one sample early or late,
//! which absorbs a module that is a few per cent off, and may be a little lighter or darker.
//! Positions whose cost has outrun a bound are dropped, so a wrong guess dies within a character or
//! two and thousands of guesses can be afforded.

use fearless_simd::{Level, dispatch};

use super::templates::{Bank, Block, LANES, LEAD, PER_MODULE};
use crate::symbology::{Pattern, Word};

/// Modules of quiet zone at each end of a [`Darkness`].
pub(super) const MARGIN: f32 = LEAD + 1.5;
/// The cost of starting a character one sample early or late.
const SLIP: f32 = 0.015;
/// Resists changes to a character's darkness, in the units of a template's energy (about 10).
const STIFFNESS: f32 = 20.0;
/// Zeros after the samples, so that a template may be laid anywhere: more than the longest.
const PADDING: usize = 128;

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
    pattern: Option<&'static Pattern>,
}

const UNREACHED: Step = Step { cost: f32::INFINITY, begins: 0, after: 0, pattern: None };

/// Working memory, kept between searches.
#[derive(Default)]
pub(super) struct Search {
    steps: Vec<Step>,
}

impl Darkness {
    pub(super) fn new(mut samples: Vec<f32>) -> Self {
        let squares = samples.iter().scan(0.0, |sum, value| {
            *sum += value * value;
            Some(*sum)
        });
        let energy = std::iter::once(0.0).chain(squares).collect();
        samples.extend([0.0; PADDING]);
        Self { samples, energy }
    }

    fn len(&self) -> usize {
        self.energy.len() - 1
    }

    /// The closest of `block`'s templates to the samples from `at` times `gain`, with its error.
    #[inline(always)]
    fn closest(&self, block: &Block, at: usize, gain: f32) -> (f32, usize) {
        let mut sums = [[0.0; LANES]; 4];
        let (rows, samples) = (block.samples.as_chunks::<4>().0, self.samples[at..].as_chunks::<4>().0);
        for (rows, samples) in rows.iter().zip(samples) {
            for i in 0..4 {
                for lane in 0..LANES {
                    sums[i][lane] += rows[i][lane] * samples[i];
                }
            }
        }
        let own = gain * gain * (self.energy[at + block.length] - self.energy[at]) + STIFFNESS;
        let mut errors = [0.0; LANES];
        for lane in 0..LANES {
            let shared = gain * ((sums[0][lane] + sums[1][lane]) + (sums[2][lane] + sums[3][lane])) + STIFFNESS;
            errors[lane] = own - shared * shared / (block.energy[lane] + STIFFNESS);
        }
        let mut best = (errors[0], 0);
        for (lane, &error) in errors.iter().enumerate().skip(1) {
            if error < best.0 {
                best = (error, lane);
            }
        }
        best
    }
}

impl Search {
    /// The best word in `bank` for `darkness` times `gain`, if its mean squared error is under `bound`.
    pub(super) fn best(&mut self, darkness: &Darkness, bank: &Bank, gain: f32, bound: f32) -> Option<Path> {
        let length = darkness.len();
        self.steps.clear();
        self.steps.resize(length + 2, UNREACHED);
        let total = bound * length as f32;
        let last = dispatch!(Level::new(), _ => self.sweep(darkness, bank, gain, total))?;

        let (mut patterns, mut bounds) = (Vec::new(), vec![last.0 as f32 - 0.5 - LEAD * PER_MODULE]);
        let mut step = last.1;
        while let Some(pattern) = step.pattern {
            let lead = if step.after == 0 { LEAD } else { 0.5 };
            patterns.push(pattern);
            bounds.push(step.begins as f32 - 0.5 + lead * PER_MODULE);
            step = self.steps[step.after as usize];
        }
        patterns.reverse();
        bounds.reverse();
        let word = Word { symbology: bank.symbology, patterns };
        (word.patterns.len() > 2).then(|| Path { word, bounds, error: last.1.cost / length as f32 })
    }

    /// Fills in the steps, and gives the best last one with the position at which it ends.
    #[inline(always)]
    fn sweep(&mut self, darkness: &Darkness, bank: &Bank, gain: f32, total: f32) -> Option<(usize, Step)> {
        let length = darkness.len();
        let play = (2.0 * (MARGIN - LEAD) * PER_MODULE) as usize;
        let blank = |from: usize, to: usize| gain * gain * (darkness.energy[to] - darkness.energy[from]);
        let extend = |block: &Block, at: usize, after: usize, cost: f32| {
            let (error, lane) = darkness.closest(block, at, gain);
            let pattern = block.patterns.get(lane).copied();
            Step { cost: cost + error, begins: at as u32, after: after as u32, pattern }
        };
        // An early stretch may use more than its share of the bound, but not much more.
        let allowed = |at: usize| total * (0.15 + at as f32 / length as f32).min(1.0);

        let mut furthest = 0;
        let mut offer = |steps: &mut [Step], end: usize, step: Step| {
            if step.cost < steps[end].cost && step.cost < allowed(end) {
                steps[end] = step;
                furthest = furthest.max(end);
            }
            furthest
        };
        let mut reached = 0;
        for block in &bank.start {
            for at in (0..=play).take_while(|at| at + block.length < length) {
                reached = offer(&mut self.steps, at + block.length, extend(block, at, 0, blank(0, at)));
            }
        }
        let (mut last, mut at) = ((0, Step { cost: total, ..UNREACHED }), 1);
        while at <= reached + 1 && at < length {
            let mut from = (self.steps[at].cost, at);
            for near in [at - 1, at + 1] {
                if self.steps[near].cost + SLIP < from.0 {
                    from = (self.steps[near].cost + SLIP, near);
                }
            }
            if from.0 < total {
                for block in &bank.body {
                    if at + block.length < length {
                        let step = extend(block, at, from.1, from.0);
                        reached = offer(&mut self.steps, at + block.length, step);
                    }
                }
                for block in &bank.stop {
                    let end = at + block.length;
                    if end <= length && end + play >= length {
                        let step = extend(block, at, from.1, from.0 + blank(end, length));
                        last = if step.cost < last.1.cost { (end, step) } else { last };
                    }
                }
            }
            at += 1;
        }
        last.1.pattern.map(|_| last)
    }
}
