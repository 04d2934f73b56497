//! The steps of a display, found from frames that come at a rate of their own.

use crate::layout::STROKES;
use crate::log::{Log, Observation};

/// Frames at most this many milliseconds apart may catch a display flickering or changing.
const FAST: u64 = 200;
/// The frames for which a look must hold to be believed. The first and the last are not.
const HOLD: usize = 3;
/// A part that lacks some of its segments for fewer milliseconds than this is flickering.
const FLICKER: u64 = 500;

/// A log cut wherever its digits change.
pub(super) struct Runs {
    /// The first frame of each run, and then the number of frames.
    bounds: Vec<usize>,
}

/// The first frame of each stretch in which `parts` are never seen to change, then the log's end.
fn bounds(log: &Log, parts: &[usize]) -> Vec<usize> {
    let (mut bounds, mut looks) = (vec![0], vec![Observation::default(); parts.len()]);
    for index in 0..log.len() {
        let frame = log.frame(index);
        if parts
            .iter()
            .zip(&looks)
            .any(|(&part, &look)| (look | frame[part]).varied() & STROKES != 0)
        {
            bounds.push(index);
            looks.fill(Observation::default());
        }
        parts.iter().zip(&mut looks).for_each(|(&part, look)| *look = *look | frame[part]);
    }
    bounds.push(log.len());
    bounds
}

/// 0, and then the sum of each more of `gaps`.
pub(super) fn running_total(gaps: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut total = 0;
    let add = |gap| {
        total += gap;
        total
    };
    [0].into_iter().chain(gaps).map(add).collect()
}

impl Runs {
    pub(super) fn of(log: &Log) -> Self {
        Self { bounds: bounds(log, &log.layout.digit_parts().collect::<Vec<_>>()) }
    }

    pub(super) fn changes(&self) -> usize {
        self.bounds.len() - 2
    }

    /// Whether a third of the frames or more look like the one before. A stuck segment hides at
    /// most a fifth of a count's steps.
    pub(super) fn mostly_repeat(&self) -> bool {
        let gaps = self.bounds[self.bounds.len() - 1] - 1;
        gaps > 0 && 3 * self.changes() <= 2 * gaps
    }

    /// The step of each frame, if each run is one.
    pub(super) fn steps_by_change(&self) -> Vec<u64> {
        self.spread(|_| 1)
    }

    /// The step of each frame, if steps come evenly and a long run hides some: with a dead
    /// segment, 5 and 6 can look alike. `None` if no run is long, or if too few are whole to tell.
    pub(super) fn steps_by_length(&self, log: &Log) -> Option<Vec<u64>> {
        let moment = |frame: usize| log.moments[frame.min(log.len() - 1)];
        let lengths: Vec<u64> =
            self.bounds.windows(2).map(|it| moment(it[1]) - moment(it[0])).collect();
        let mut whole = lengths.get(1..lengths.len() - 1).filter(|it| it.len() >= 2)?.to_vec();
        whole.sort_unstable();
        let short = whole[whole.len() / 4].max(1);
        let single: Vec<u64> = whole.into_iter().filter(|&it| it / 2 < short - short / 4).collect();
        let period = single.iter().sum::<u64>() as f64 / single.len() as f64;
        let steps = self.spread(|run| {
            let periods = lengths[run] as f64 / period.max(1.0);
            // The first and last runs are cut short, so they have at least this many.
            let is_cut = run == 0 || run + 1 == lengths.len();
            (if is_cut { (periods - 0.5).ceil() } else { periods.round() } as u64).max(1)
        });
        (steps[steps.len() - 1] != self.changes() as u64).then_some(steps)
    }

    /// The step of each frame, given how many each run has.
    fn spread(&self, steps_in: impl Fn(usize) -> u64) -> Vec<u64> {
        let (mut steps, mut first) = (Vec::new(), 0);
        for (run, pair) in self.bounds.windows(2).enumerate() {
            let (count, frames) = (steps_in(run), (pair[1] - pair[0]) as u128);
            steps.extend(
                (0..frames).map(|frame| first + (frame * u128::from(count) / frames) as u64),
            );
            first += count;
        }
        steps
    }
}

/// A video without the sights that cannot be trusted: a digit caught as it changes, or while a
/// multiplexed display has some of it dark. Frames keep their numbers.
pub(super) fn debounced(log: &Log) -> Log {
    let mut calm = log.clone();
    let span = log.moments[log.len() - 1] - log.moments[0];
    if log.len() < 2 * HOLD || span > FAST * (log.len() as u64 - 1) {
        return calm;
    }
    let parts = log.layout.parts();
    for (part, kind) in parts.iter().enumerate() {
        let bounds = bounds(log, &[part]);
        let runs: Vec<_> = bounds.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let mut is_kept: Vec<bool> = runs.iter().map(|run| run.len() >= HOLD).collect();
        let forwards: Vec<usize> = (0..runs.len()).collect();
        for order in [forwards.clone(), forwards.into_iter().rev().collect()] {
            let mut before = 0;
            for index in order {
                let run = runs[index].clone();
                let is_brief = log.moments[run.end - 1] - log.moments[run.start] < FLICKER;
                let lit = run.fold(0, |lit, frame| lit | log.frame(frame)[part].lit) & STROKES;
                let is_blink = !kind.is_digit() && lit == 0;
                is_kept[index] &= !(is_brief && lit != before && lit & !before == 0 && !is_blink);
                before = if is_kept[index] && !is_blink { lit } else { before };
            }
        }
        for (run, is_kept) in runs.into_iter().zip(is_kept) {
            let is_edge = |frame: usize| frame == run.start || frame + 1 == run.end;
            for frame in run.clone().filter(|&frame| !is_kept || is_edge(frame)) {
                calm.observations[frame * parts.len() + part] = Observation::default();
            }
        }
    }
    calm
}
