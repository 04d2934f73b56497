//! What only the frames can tell: the order and polarity of bytes, and the leading zero of pictures.

use crate::log::{Log, Notation};
use crate::options::{BitOrder, Device, DiagnoseOptions};
use crate::problem::{Problem, fewest_faults};

/// Bytes are read in an unusual order or polarity only if that saves this many faults, and leaves
/// at most one segment in [`SELDOM`] faulty. A dead display must not pass for an inverted one.
const CLEAR_SAVING: u32 = 3;
const SELDOM: usize = 6;

/// Fills in what only the frames can tell. If they leave the leading zero open, the second options
/// are the less likely choice.
pub(super) fn complete(
    log: &Log,
    options: &DiagnoseOptions,
) -> (DiagnoseOptions, Option<DiagnoseOptions>) {
    if log.notation == Notation::Samples
        && options.leading_zero.is_none()
        && options.device != Some(Device::Number)
    {
        let [shown, blank] = [true, false].map(|shown| options.clone().leading_zero(shown));
        return match (fewest_faults(log, &shown), fewest_faults(log, &blank)) {
            (Some(with), Some(without)) if without < with => (blank, Some(shown)),
            (Some(_), Some(_)) => (shown, Some(blank)),
            (None, Some(_)) => (blank, None),
            (_, None) => (shown, None),
        };
    }
    if log.notation != Notation::Bytes {
        return (options.clone(), None);
    }
    if options.device == Some(Device::Number) {
        return (whole_characters(log, options), None);
    }
    let excerpt = log.excerpt(&[]);
    // Most modules are wired from the right. That is left for a cause to say, but must not hide the coding.
    let faults = |log: &Log, options: &DiagnoseOptions| {
        let problem = Problem::new(log, options).ok()?;
        let reversed = options.clone().digit_order(problem.setup.digit_order.iter().rev().copied());
        problem
            .solve()
            .map(|solution| solution.faults)
            .or_else(|| Some(fewest_faults(log, &reversed)? + 1))
    };
    let usual = faults(&excerpt, options).unwrap_or(u32::MAX);
    let tried = others(options).filter_map(|other| Some((faults(&excerpt, &other)?, other)));
    let best = tried.min_by_key(|&(faults, _)| faults).filter(|&(faults, _)| {
        faults + CLEAR_SAVING <= usual && faults as usize * SELDOM <= log.layout.segments()
    });
    (best.map_or_else(|| options.clone(), |(_, other)| other), None)
}

/// `options` for a display that may show any value, with the first order and polarity that are left
/// open and make every byte a whole character.
pub(super) fn whole_characters(log: &Log, options: &DiagnoseOptions) -> DiagnoseOptions {
    if log.notation != Notation::Bytes {
        return options.clone();
    }
    let excerpt = log.excerpt(&[]);
    let mut codings = std::iter::once(options.clone()).chain(others(options));
    let whole = codings.find(|options| fewest_faults(&excerpt, options) == Some(0));
    whole.unwrap_or_else(|| options.clone())
}

/// The unusual orders and polarities, as far as `options` allow.
fn others(options: &DiagnoseOptions) -> impl Iterator<Item = DiagnoseOptions> {
    let others = [(BitOrder::Abcdefg, false), (BitOrder::Gfedcba, true), (BitOrder::Abcdefg, true)];
    others.into_iter().map(|(order, active_low)| {
        (options.clone().order(options.order.unwrap_or(order)))
            .active_low(options.active_low.unwrap_or(active_low))
    })
}
