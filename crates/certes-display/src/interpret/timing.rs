//! The moments that a log's frames may have.
//!
//! Timings come in rounds. Those of one round are equally plausible, and a later round is tried
//! only if nothing explains the log under an earlier one.

use std::borrow::Cow;

use super::pace::{self, Runs};
use crate::log::{Log, Notation, Scale, Stamps};
use crate::options::{Device, DiagnoseOptions};
use crate::setup::milliseconds_per_step;

/// A display that changes this often in step with a count is taken to be counting.
pub(super) const PLAINLY_COUNTS: usize = 4;

/// The frames by which the stamps of a long log are judged plausible.
const OPENING: usize = 64;

const KEEPS_TIME: &str = "the display keeps time";

/// A log with one choice of moments.
pub(super) struct Timing<'a> {
    pub(super) log: Cow<'a, Log>,
    /// What it supposes, as a clause.
    pub(super) supposes: String,
    /// What must be said if it is followed.
    pub(super) note: Option<String>,
}

type Round<'a> = Vec<Timing<'a>>;

/// The rounds for `log`, the first of which is never empty.
pub(super) fn rounds<'a>(
    log: &'a Log,
    options: &'a DiagnoseOptions,
) -> impl Iterator<Item = Round<'a>> {
    let round = move |number| match number {
        0 if is_settled(log, options) => vec![as_written(log)],
        0 if log.is_video() => lively_video(log),
        0 => std::iter::once(as_written(log)).chain(restamped(log, options, true)).collect(),
        _ if !has_later_rounds(log, options) => Vec::new(),
        _ if log.is_video() => calm_video(&pace::debounced(log)),
        _ if log.scale == Scale::Milliseconds => rounded(log, options).into_iter().collect(),
        _ => repeated(log),
    };
    (0..2).map(round).filter(|round| !round.is_empty())
}

/// Whether there may be a round after the first.
pub(super) fn has_later_rounds(log: &Log, options: &DiagnoseOptions) -> bool {
    !is_settled(log, options)
        && (log.is_video()
            || log.scale == Scale::Milliseconds && has_jitter(log, options)
            || may_repeat(log) && Runs::of(log).mostly_repeat())
}

/// Every timing but the usual one, plausible or not. They are worth following only if they clear
/// the display of every fault. `trusted` is `log` without the sights that are in doubt.
pub(super) fn excuses(log: &Log, trusted: &Log, options: &DiagnoseOptions) -> Round<'static> {
    if is_settled(log, options) {
        return Vec::new();
    }
    if log.is_video() {
        return lively_video(log).into_iter().chain(calm_video(trusted)).collect();
    }
    let mut all = restamped(log, options, true);
    // A few frames, partly seen, fit almost any timing.
    if log.len() >= PLAINLY_COUNTS && is_all_seen(log) {
        all.extend(restamped(log, options, false));
    }
    if log.scale == Scale::Milliseconds {
        all.extend(rounded(log, options));
        // That a counter steps once a second is only assumed.
        if !log.layout.has_colon() && options.device.is_none_or(Device::is_numeric) {
            all.push(by_change(log, &Runs::of(log)));
        }
    } else if may_repeat(log) {
        let runs = Runs::of(log);
        if runs.mostly_repeat()
            || log.notation == Notation::Samples && runs.changes() + 1 < log.len()
        {
            all.extend(by_runs(log, &runs));
        }
    }
    all
}

fn is_all_seen(log: &Log) -> bool {
    let mut parts = log.observations.iter().zip(log.layout.parts().iter().cycle());
    parts.all(|(seen, part)| seen.seen() & part.mask() == part.mask())
}

/// Whether the moments are beyond doubt, or do not matter.
fn is_settled(log: &Log, options: &DiagnoseOptions) -> bool {
    options.stamps == Some(Stamps::Steps)
        || !log.intended.is_empty()
        || !options.patterns.is_empty()
        || options.device == Some(Device::Number)
}

/// Whether frames may come faster than steps without saying so: pictures, and a driver's refreshes.
fn may_repeat(log: &Log) -> bool {
    matches!(log.notation, Notation::Samples | Notation::Bytes)
        && log.stamps.is_empty()
        && log.moments[log.len() - 1] - log.moments[0] == log.len() as u64 - 1
}

/// The log as it stands; of a video, the frames that can be trusted.
pub(super) fn as_written(log: &Log) -> Timing<'_> {
    let stamps = log.stamps.first().copied();
    Timing {
        log: if log.is_video() { Cow::Owned(pace::debounced(log)) } else { Cow::Borrowed(log) },
        supposes: stamps.map_or(KEEPS_TIME.into(), supposing),
        note: stamps
            .filter(|&it| it == Stamps::TwelveHour)
            .map(|_| noting(Stamps::TwelveHour, Stamps::TwentyFourHour)),
    }
}

fn supposing(stamps: Stamps) -> String {
    format!("the stamps are {} (`--stamps {}`)", stamps.words(), stamps.name())
}

fn noting(taken: Stamps, instead_of: Stamps) -> String {
    let (words, other) = (taken.words(), instead_of.words());
    let [flag, other_flag] = [taken.name(), instead_of.name()];
    format!(
        "the stamps were read as {words} (`--stamps {flag}`), not {other} (`--stamps {other_flag}`)"
    )
}

/// The other ways to read the stamps that are plausible, or else those that are not. A logger
/// writes at even times, or whenever the display steps.
fn restamped(log: &Log, options: &DiagnoseOptions, plausible: bool) -> Round<'static> {
    let step = milliseconds_per_step(log, options);
    let timing = |&stamps: &Stamps| {
        let opening: Vec<usize> = (0..log.len().min(OPENING)).collect();
        let (moments, scale) =
            log.select(&opening, log.layout.clone(), Vec::new()).moments_as(stamps)?;
        let gaps = || moments.windows(2).map(|pair| pair[1] - pair[0]);
        let first = gaps().next()?;
        let is_even = log.len() > 2
            && first >= step / 20
            && gaps().all(|gap| gap.abs_diff(first) <= first / 50);
        let is_plausible = !stamps.is_number()
            || scale.is_steps()
            || is_even
            || gaps().all(|gap| is_near_steps(gap, step, step / 100));
        let (moments, scale) = (is_plausible == plausible).then(|| log.moments_as(stamps))??;
        Some(Timing {
            log: Cow::Owned(log.with_moments(moments, scale)),
            supposes: supposing(stamps),
            note: Some(noting(stamps, log.stamps[0])),
        })
    };
    log.stamps.iter().skip(1).filter_map(timing).collect()
}

/// Whether `gap` is within `slack` of one or more whole steps.
fn is_near_steps(gap: u64, step: u64, slack: u64) -> bool {
    gap + slack >= step && (gap + slack) % step <= 2 * slack
}

fn paced(log: &Log, steps: Vec<u64>, pace: &'static str) -> Timing<'static> {
    let note = format!("{pace}; if each frame is one step, give `--stamps steps`");
    Timing {
        log: Cow::Owned(Log { pace: Some(pace), ..log.with_moments(steps, Scale::Ticks(1)) }),
        supposes: pace.into(),
        // A video has no usual pace, so this is an assumption like any other.
        note: (!log.is_video()).then_some(note),
    }
}

/// Whether every gap is nearly a whole number of steps, and some are not quite.
fn has_jitter(log: &Log, options: &DiagnoseOptions) -> bool {
    let step = milliseconds_per_step(log, options);
    let gaps = || log.moments.windows(2).map(|pair| pair[1] - pair[0]);
    gaps().all(|gap| is_near_steps(gap, step, step / 10)) && gaps().any(|gap| gap % step != 0)
}

/// For a logger whose stamps jitter or drift against the display.
fn rounded(log: &Log, options: &DiagnoseOptions) -> Option<Timing<'static>> {
    let step = milliseconds_per_step(log, options);
    let steps = log.moments.windows(2).map(|pair| (pair[1] - pair[0] + step / 2) / step);
    let pace = "each gap between stamps is rounded to whole steps";
    has_jitter(log, options).then(|| paced(log, pace::running_total(steps), pace))
}

fn by_change(log: &Log, runs: &Runs) -> Timing<'static> {
    paced(log, runs.steps_by_change(), "each change in the digits is taken for one step")
}

fn by_runs(log: &Log, runs: &Runs) -> Round<'static> {
    let by_length = runs.steps_by_length(log).map(|steps| {
        paced(log, steps, "the steps are counted from how long the digits stay the same")
    });
    by_length.into_iter().chain([by_change(log, runs)]).collect()
}

fn repeated(log: &Log) -> Round<'static> {
    let runs = Runs::of(log);
    if runs.mostly_repeat() { by_runs(log, &runs) } else { Vec::new() }
}

/// A video whose every frame is clean, such as a time lapse. Flicker would not pass for a count.
fn lively_video(log: &Log) -> Round<'static> {
    let runs = Runs::of(log);
    if runs.changes() < PLAINLY_COUNTS {
        return Vec::new();
    }
    let each = || paced(log, (0..log.len() as u64).collect(), "each frame is taken for one step");
    (!runs.mostly_repeat()).then(each).into_iter().chain(by_runs(log, &runs)).collect()
}

fn calm_video(log: &Log) -> Round<'static> {
    let mut round = by_runs(log, &Runs::of(log));
    round.push(Timing { log: Cow::Owned(log.clone()), supposes: KEEPS_TIME.into(), note: None });
    round
}
