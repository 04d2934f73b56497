//! Looks for a way to take a log that needs no fault, before any segment is blamed.
//!
//! Only what the user left unsaid is varied. Bit rows and drawings are problem formats with fixed
//! defaults, so for them only the stamps are open, and whether a display that was never seen to
//! count does count. Every character of a healthy display is whole, which is quick to test and
//! ends the search for nearly every faulty one.

use std::borrow::Cow;

use super::framing::Framed;
use super::pace::Runs;
use super::timing::{self, PLAINLY_COUNTS, Timing};
use super::{Interpretation, coding};
use crate::drivers::overall;
use crate::font::Font;
use crate::layout::{POINT, Part};
use crate::log::{Chip, Log, Notation, Observation};
use crate::options::{Device, DiagnoseOptions, Direction};
use crate::problem::{Problem, fewest_faults};
use crate::setup::Setup;
use crate::wording::faults;

/// An interpretation to follow in place of `usual`, which `needs` faults or is impossible.
pub(crate) fn simpler<'a>(
    framed: &'a Framed<'_>,
    usual: &Interpretation<'a>,
    needs: Option<u32>,
) -> Option<Interpretation<'a>> {
    let (log, stated) = (&*framed.log, framed.stated);
    let is_plain_rows =
        log.notation == Notation::Bits && log.stamps.len() < 2 && log.scale.is_steps();
    if log.notation == Notation::Drawings
        || is_plain_rows && (log.layout.has_colon() || needs.is_none() || is_device_stated(stated))
        || !log.intended.is_empty()
        || !stated.patterns.is_empty()
        || stated.device == Some(Device::Number)
    {
        return None;
    }
    let as_any = DiagnoseOptions {
        device: Some(Device::Number),
        twelve_hour: None,
        ..framed.options.clone()
    };
    let excerpt = log.excerpt(&[]);
    let is_lively = !log.is_video() && Runs::of(&excerpt).changes() >= PLAINLY_COUNTS;
    if is_lively && is_plain_rows {
        return None;
    }
    let as_any = coding::whole_characters(log, &as_any);
    if is_lively && !is_only_a_gap(log) && fewest_faults(&excerpt, &as_any) != Some(0)
        || overall(log).iter().all(|seen| seen.lit == 0)
    {
        return None;
    }
    let mut written = timing::as_written(log);
    if needs.is_some() && usual.log.observations == log.observations {
        // A count explains every frame, so none is flicker.
        written.log = Cow::Borrowed(log);
    }
    let changes = Runs::of(&written.log).changes();
    let any_needs = fewest_faults(&written.log, &as_any);
    // Nobody says what a video shows, and it is seldom a 24-hour clock.
    let may_be_faulty = log.is_video() && needs.is_none() && changes >= PLAINLY_COUNTS;

    let mut found = None;
    if any_needs == Some(0) || may_be_faulty {
        let first = Timing { log: usual.log.clone(), supposes: String::new(), note: None };
        let timings = std::iter::once(first).chain(timing::excuses(log, &written.log, stated));
        let variants = variants(framed, &written.log, &as_any);
        found = counting(&variants, timings, if may_be_faulty { u32::MAX } else { 0 });
    }
    if found.is_none() && !is_device_stated(stated) && is_any_value(log, changes, needs, any_needs)
    {
        found = any_needs.map(|needs| (needs, written, as_any));
    }
    let (left, timing, options) = found?;
    let mut notes =
        if timing.supposes.is_empty() { usual.notes.clone() } else { framed.notes.clone() };
    notes.extend(timing.note);
    let setup = |log: &Log, options| Some(Problem::new(&log.excerpt(&[]), options).ok()?.setup);
    let before = setup(&usual.log, &usual.options).or_else(|| setup(&timing.log, &usual.options));
    notes.extend(note(before.as_ref(), &setup(&timing.log, &options)?, needs, left));
    let (options, leading_zero) = match options.device {
        Some(Device::Number) => (options, None),
        _ if left == 0 => (options, None),
        _ => coding::complete(
            &timing.log,
            &DiagnoseOptions { leading_zero: stated.leading_zero, ..options },
        ),
    };
    let rivals = leading_zero.map(|options| super::Rival { log: None, options, note: None });
    Some(Interpretation { log: timing.log, options, notes, rivals: rivals.into_iter().collect() })
}

fn is_device_stated(stated: &DiagnoseOptions) -> bool {
    stated.device.is_some() || stated.direction.is_some() || stated.twelve_hour.is_some()
}

/// Whether pictures have a colon that never lights, and no hours before it to speak for a clock.
fn is_only_a_gap(log: &Log) -> bool {
    let (parts, seen) = (log.layout.parts(), overall(log));
    let colon = parts.iter().position(|part| !part.is_digit());
    log.notation == Notation::Samples
        && colon.is_some_and(|at| {
            seen[at].lit == 0 && seen[..at].iter().all(|seen| seen.lit.count_ones() < 2)
        })
}

/// Whether a display that `needs` faults if it counts, and `any_needs` if it may show any value,
/// is better taken for the second.
fn is_any_value(log: &Log, changes: usize, needs: Option<u32>, any_needs: Option<u32>) -> bool {
    let (Some(any_needs), seen) = (any_needs, overall(log)) else { return false };
    let counts = changes >= PLAINLY_COUNTS;
    let is_module = log.notation == Notation::Bytes && matches!(seen.len(), 4 | 6);
    // In pictures, a colon that never lights may be only a gap between digits.
    let has_colon = (log.layout.parts().iter().zip(&seen)).any(|(part, seen)| {
        *part == Part::Colon && (seen.lit != 0 || log.notation == Notation::Bits)
    }) || is_module && seen[1].lit & POINT != 0 && counts;
    let is_last_lit = seen[seen.len() - 1].lit != 0;
    match (needs, log.notation) {
        (Some(needs), _) if is_only_a_gap(log) && any_needs < needs => true,
        (None, _) if log.is_video() => true,
        (Some(_), _) if log.is_video() && any_needs == 0 => true,
        (None, notation) => notation == Notation::Samples && !has_colon && any_needs == 0,
        (Some(_), Notation::Bits) if has_colon || counts || any_needs > 0 && changes > 0 => false,
        (Some(_), _) if has_colon => changes == 0 && log.len() > 1 && is_last_lit && any_needs == 0,
        (Some(needs), _) => any_needs == 0 || any_needs < needs && !counts,
    }
}

/// The clock, timer or counter with the fewest faults, if that is at most `most`.
fn counting<'a>(
    variants: &[DiagnoseOptions],
    timings: impl Iterator<Item = Timing<'a>>,
    most: u32,
) -> Option<(u32, Timing<'a>, DiagnoseOptions)> {
    let mut best: Option<(u32, Timing<'a>, DiagnoseOptions)> = None;
    for timing in timings {
        let excerpt = timing.log.excerpt(&[]);
        let mut better = None;
        let mut most = best.as_ref().map_or(most, |best| best.0 - 1);
        for options in variants {
            let faults = |log: &Log| fewest_faults(log, options).filter(|&faults| faults <= most);
            let is_whole = matches!(excerpt, Cow::Borrowed(_));
            let Some(faults) = faults(&excerpt)
                .and_then(|it| if is_whole { Some(it) } else { faults(&timing.log) })
            else {
                continue;
            };
            better = Some((faults, options.clone()));
            let Some(fewer) = faults.checked_sub(1) else { break };
            most = fewer;
        }
        best = better.map(|(faults, options)| (faults, timing, options)).or(best);
        if best.as_ref().is_some_and(|best| best.0 == 0) {
            break;
        }
    }
    best
}

/// Every setting that the user left open, the usual ones first. `calm` is the log without flicker, in
/// which the shapes of its digits show, and `coded` has the order and polarity of the bits.
fn variants(framed: &Framed<'_>, calm: &Log, coded: &DiagnoseOptions) -> Vec<DiagnoseOptions> {
    let (log, stated) = (&*framed.log, framed.stated);
    let usual = DiagnoseOptions {
        order: coded.order,
        active_low: coded.active_low,
        ..framed.options.clone()
    };
    if log.notation == Notation::Bits {
        return vec![usual];
    }
    let excerpt = calm.excerpt(&[]);
    let fits =
        |&font: &Font| fewest_faults(&excerpt, &coded.clone().font(font)).unwrap_or(u32::MAX);
    let font = stated.font.or_else(|| Font::all().min_by_key(fits));
    let mut all = vec![DiagnoseOptions { font, ..usual }];
    let mut vary = |is_open: bool, changes: &[&dyn Fn(DiagnoseOptions) -> DiagnoseOptions]| {
        let known = all.clone();
        let changed = changes.iter().flat_map(|change| known.iter().cloned().map(change));
        all.extend(changed.filter(|_| is_open));
    };
    vary(stated.leading_zero.is_none(), &[&|it| it.leading_zero(false)]);
    let (is_open, has_colon) = (!is_device_stated(stated), log.layout.has_colon());
    let is_bytes = log.notation == Notation::Bytes;
    let may_be_clock = stated.device.map_or(stated.direction.is_none(), |it| it == Device::Clock);
    let has_lit_point = is_bytes && overall(log).iter().any(|seen| seen.lit & POINT != 0);
    let [counter, timer, clock] = [Device::Counter, Device::Timer, Device::Clock]
        .map(|device| move |it: DiagnoseOptions| it.device(device).direction(Direction::Up));
    let twelve = |it| clock(it).twelve_hour(true);
    let mut devices: Vec<&dyn Fn(DiagnoseOptions) -> DiagnoseOptions> = Vec::new();
    let is_timed = has_colon || is_bytes;
    let never_lit = |(part, seen): (&Part, Observation)| part.is_digit() || seen.lit == 0;
    let may_count =
        !has_colon || is_bytes && log.layout.parts().iter().zip(overall(log)).all(never_lit);
    let choices: [(bool, &dyn Fn(DiagnoseOptions) -> DiagnoseOptions); 5] = [
        (is_open && may_count && !has_lit_point, &counter),
        (is_open && is_timed, &clock),
        (stated.twelve_hour.is_none() && may_be_clock && is_timed, &twelve),
        (is_open && may_count && has_lit_point, &counter),
        (is_open && is_timed, &timer),
    ];
    devices.extend(choices.into_iter().filter(|choice| choice.0).map(|choice| choice.1));
    vary(true, &devices);
    let turned = |it: DiagnoseOptions| match (it.device, it.direction) {
        (Some(Device::Timer), None) => it.direction(Direction::Up),
        (Some(Device::Timer | Device::Counter), _) => it.direction(Direction::Down),
        _ => it,
    };
    vary(stated.direction.is_none(), &[&turned]);
    vary(stated.blinking_colon.is_none() && is_timed, &[&|it| it.blinking_colon(true)]);
    // On most MAX7219 modules the first register is the last digit.
    let reversed = |it: DiagnoseOptions| it.digit_order((0..log.layout.digits()).rev());
    vary(log.chip == Some(Chip::Max7219) && stated.digit_order.is_none(), &[&reversed]);
    all
}

/// What was changed from `before` to `after`, with the flags that insist on either.
fn note(before: Option<&Setup>, after: &Setup, needs: Option<u32>, left: u32) -> Option<String> {
    let (old, new) = (before.map_or(Vec::new(), Setup::flags), after.flags());
    let only_in = |ours: &[(&str, String)], theirs: &[(&str, String)]| {
        let own = ours.iter().filter(|flag| !theirs.contains(flag));
        let changed = own.filter(|flag| {
            theirs.is_empty() || flag.0 == "device" || theirs.iter().any(|it| it.0 == flag.0)
        });
        changed.map(|(name, value)| format!("--{name} {value}")).collect::<Vec<_>>().join(" ")
    };
    let (taken, refused) = (only_in(&new, &old), only_in(&old, &new));
    let fate = needs.map_or("be impossible".into(), |needs| format!("need {}", faults(needs)));
    let other = if refused.is_empty() {
        String::new()
    } else {
        format!("; with `{refused}` the log would {fate}")
    };
    let shown = after.device.running(after.direction);
    (!taken.is_empty()).then(|| {
        format!(
            "the display was taken to show {shown} (`{taken}`), which needs {}{other}",
            faults(left)
        )
    })
}
