//! Finds the settings under which a log is possible, or needs fewer faults.
//!
//! Sets of changed settings are tried in order of size on an excerpt of the log. While the log stays
//! impossible every set is extended; after that, only a set that has just saved a fault.

use std::collections::BTreeSet;

use certes_core::Stopped;

use super::change::Change;
use super::cost::heaviest_rival;
use crate::font::Font;
use crate::log::{Log, Notation};
use crate::options::{Device, DiagnoseOptions, Direction};
use crate::problem::Problem;
use crate::setup::Setup;
use crate::work::WorkLimit;

/// The most settings changed at once.
const MAX_CHANGES: usize = 5;

/// Each single change to `setup` that is worth a try.
pub(super) fn choices(setup: &Setup, is_possible: bool) -> Vec<Change> {
    let one_apart =
        |font: &Font| (0..10).filter(|&d| font.glyph(d) != setup.font.glyph(d)).count() == 1;
    let mut choices: Vec<_> =
        Font::all().filter(one_apart).map(|font| Change::Font { font }).collect();
    choices.push(Change::BitOrder { order: setup.order.other() });
    choices.push(Change::Polarity { active_low: !setup.active_low });
    choices.extend(setup.dead_only.then_some(Change::StuckLit));
    if !setup.device.counts() {
        return choices;
    }
    choices.push(if setup.leading_zero { Change::BlankLeadingDigit } else { Change::LeadingZero });
    choices.push(if setup.twelve_hour { Change::TwentyFourHour } else { Change::TwelveHour });
    let has_colon = setup.layout.has_colon();
    choices.extend((has_colon && !setup.blinking_colon).then_some(Change::BlinkingColon));
    // A timer has every start of a clock and more, so it would explain away faults in the hours.
    let may_count = !has_colon || setup.notation == Notation::Bytes;
    let devices = [
        (Device::Counter, may_count),
        (Device::Timer, !is_possible),
        (Device::Clock, !is_possible || may_count),
    ];
    for (device, _) in devices.into_iter().filter(|&(_, is_worth_it)| is_worth_it) {
        let ways = [Direction::Up, Direction::Down].into_iter();
        let others = ways.filter(|&way| (device, way) != (setup.device, setup.direction));
        choices.extend(others.map(|direction| Change::Device { device, direction }));
    }
    choices
}

/// The `chosen` changes to `setup`, with the fonts among them made one.
fn combined<'a>(setup: &Setup, chosen: impl Iterator<Item = &'a Change>) -> Option<Vec<Change>> {
    let (mut changes, mut font) = (Vec::new(), setup.font);
    for change in chosen {
        match change {
            Change::Font { font: other } => font = font.with_difference(setup.font, *other),
            _ => changes.push(change.clone()),
        }
    }
    changes.extend((font != setup.font).then_some(Change::Font { font }));
    let devices = changes.iter().filter(|change| matches!(change, Change::Device { .. }));
    (devices.count() < 2).then_some(changes)
}

/// `options` with `changes`, and with nothing else left to follow from them.
pub(super) fn changed(
    options: &DiagnoseOptions,
    setup: &Setup,
    changes: &[Change],
) -> DiagnoseOptions {
    let settings = changes.iter().flat_map(Change::options);
    settings.fold(options.clone().device(setup.device), |options, (name, value)| {
        options.set(name, &value).expect("a change names its options rightly")
    })
}

/// The sets of changes that help `excerpt`, each with its weight and the faults that are left.
/// No set is heavier than `heaviest`.
pub(super) fn search(
    excerpt: &Log,
    options: &DiagnoseOptions,
    setup: &Setup,
    mut heaviest: usize,
    work: &mut WorkLimit<'_>,
) -> Result<Vec<(usize, u32, Vec<Change>)>, Stopped> {
    let mut faults_with = |changes: &[Change]| {
        let Ok(problem) = Problem::new(excerpt, &changed(options, setup, changes)) else {
            return Ok(None);
        };
        Ok(Some(work.solve(&problem.model, &problem.log)?.map_or(u32::MAX, |found| found.faults)))
    };
    let at_first = faults_with(&[])?.unwrap_or(u32::MAX);
    let choices = choices(setup, at_first != u32::MAX);
    let (mut found, mut tried) = (Vec::new(), BTreeSet::new());
    let mut growing = vec![(0_u32, at_first)];
    for weight in 1..=MAX_CHANGES {
        growing.sort_by_key(|&(_, faults)| faults);
        for (smaller, before) in std::mem::take(&mut growing) {
            let sets = (0..choices.len()).map(|choice| smaller | 1 << choice);
            for set in sets.filter(|&set| set != smaller && tried.insert(set)) {
                let chosen =
                    choices.iter().enumerate().filter(|(choice, _)| set >> choice & 1 == 1);
                let Some(changes) = combined(setup, chosen.map(|(_, change)| change)) else {
                    continue;
                };
                match faults_with(&changes)? {
                    Some(faults) if faults < before => {
                        heaviest = heaviest.min(heaviest_rival(weight, faults));
                        found.push((weight, faults, changes));
                        growing.push((set, faults));
                    }
                    Some(u32::MAX) if before == u32::MAX => growing.push((set, u32::MAX)),
                    _ => {}
                }
            }
        }
        if weight >= heaviest {
            break;
        }
    }
    Ok(found)
}
