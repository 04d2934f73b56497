//! How a log is to be taken: which bytes are digits, what its stamps count, what the display is.
//!
//! A proof about a misread log is a wrong answer. So wherever the user has left a choice open, the
//! plausible ones are tried. The one that needs the fewest faults is followed, a proof must hold
//! under its rivals too, and a note names the doubt with the option that settles it.
//!
//! `framing` finds the digits among bytes, `coding` their bit order, and `timing` the moments.
//! If faults are still needed, `healthy` looks for an interpretation that needs none.

mod coding;
mod framing;
mod healthy;
mod pace;
mod timing;

use std::borrow::Cow;

pub(crate) use framing::Framed;
pub(crate) use healthy::simpler;

use crate::log::Log;
use crate::options::DiagnoseOptions;
use crate::problem::fewest_faults;

/// One way to take a log.
#[derive(Clone)]
pub(crate) struct Interpretation<'a> {
    pub(crate) log: Cow<'a, Log>,
    pub(crate) options: DiagnoseOptions,
    /// What must be said if it is followed.
    pub(crate) notes: Vec<String>,
    pub(crate) rivals: Vec<Rival<'a>>,
}

/// Another way, under which a proof must hold too.
#[derive(Clone)]
pub(crate) struct Rival<'a> {
    /// `None` for the same log.
    pub(crate) log: Option<Cow<'a, Log>>,
    pub(crate) options: DiagnoseOptions,
    /// What must be said if it costs a proof. The leading zero has a check instead.
    pub(crate) note: Option<String>,
}

/// The plausible interpretation with the fewest faults, given what the log's notation implies.
pub(crate) fn likeliest<'a>(framed: &'a Framed<'_>) -> Interpretation<'a> {
    let (log, options) = (&*framed.log, &framed.options);
    let mut rounds = timing::rounds(log, options);
    let usual = rounds.next().expect("a log has a timing");
    let is_only = usual.len() == 1 && !timing::has_later_rounds(log, options);
    let mut tried = Vec::new();
    for round in std::iter::once(usual).chain(rounds) {
        let mut solved: Vec<_> = (round.into_iter())
            .map(|timing| {
                let (options, leading_zero) = coding::complete(&timing.log, options);
                let faults = if is_only { Some(0) } else { fewest_faults(&timing.log, &options) };
                (faults, timing, options, leading_zero)
            })
            .collect();
        solved.sort_by_key(|(faults, ..)| faults.unwrap_or(u32::MAX));
        let is_possible = solved.first().is_some_and(|(faults, ..)| faults.is_some());
        if is_possible || tried.is_empty() {
            tried = solved;
        }
        if is_possible {
            break;
        }
    }
    let mut tried = tried.into_iter();
    let (_, timing, options, leading_zero) = tried.next().expect("a log has a timing");
    let mut rivals: Vec<Rival<'_>> =
        leading_zero.into_iter().map(|options| Rival { log: None, options, note: None }).collect();
    for (_, other, options, leading_zero) in tried.filter(|(faults, ..)| faults.is_some()) {
        for options in [Some(options), leading_zero].into_iter().flatten() {
            let note =
                Some(format!("only what also holds if {} is taken as proved", other.supposes));
            rivals.push(Rival { log: Some(other.log.clone()), options, note });
        }
    }
    let notes = framed.notes.iter().cloned().chain(timing.note).collect();
    Interpretation { log: timing.log, options, notes, rivals }
}
