//! Which of the bytes sent to a driver chip are digits, and where they keep the colon.

use std::borrow::Cow;

use certes_core::Result;

use crate::layout::{DOTS, Layout, POINT, Part, STROKES};
use crate::log::{Log, Observation};
use crate::options::{BitOrder, Device, DiagnoseOptions};

/// The colon in a row of its own, as on the HT16K33's four-digit board.
pub(crate) const COLON_BIT: u8 = 0x02;

/// A part of a log, and how its bits make those of a new part.
type Source = (usize, fn(u8) -> u8);

/// Everything that was ever seen of each part.
pub(crate) fn overall(log: &Log) -> Vec<Observation> {
    let mut seen = vec![Observation::default(); log.layout.parts().len()];
    for frame in log.observations.chunks_exact(seen.len()) {
        seen.iter_mut().zip(frame).for_each(|(all, &observation)| *all = *all | observation);
    }
    seen
}

/// A log of `layout` in which each part is made from one part of `log`.
fn rebuilt(log: &Log, layout: Layout, sources: &[Source]) -> Log {
    let mut observations = Vec::with_capacity(log.len() * sources.len());
    for frame in log.observations.chunks_exact(log.layout.parts().len()) {
        observations.extend(sources.iter().map(|&(part, change)| frame[part].map(change)));
    }
    let (moments, patterns, intended) =
        (log.moments.clone(), log.patterns.clone(), log.intended.clone());
    Log { layout, observations, moments, patterns, intended, ..*log }
}

/// Drops the bytes that are not segments: the MAX7219's register numbers, and the empty halves of
/// the HT16K33's rows. The third row of its four-digit board, which holds only 0x02, is the colon.
pub(crate) fn drop_addresses(log: &mut Cow<'_, Log>, options: &DiagnoseOptions) {
    let may_count = options.device.map_or(options.direction.is_some(), |d| d == Device::Counter);
    let seen = overall(log);
    let every_other = |first: usize| (first..seen.len()).step_by(2);
    let constant = |at: usize| (seen[at].varied() == 0).then_some(seen[at].lit);
    let counts_registers = |register: &dyn Fn(usize) -> usize| {
        every_other(0).all(|at| constant(at).map(usize::from) == Some(register(at / 2)))
    };
    let empty = |first| every_other(first).all(|at| seen[at].lit == 0);
    let is_colon = |row: Observation| row.lit & !COLON_BIT == 0 || row.dark & !COLON_BIT == 0;
    let is_board = |first: usize| empty(1 - first) && is_colon(seen[4 + first]);
    let rows: Vec<usize> = match seen.len() {
        10 | 16 if is_board(0) => every_other(0).take(5).collect(),
        10 | 16 if is_board(1) => every_other(1).take(5).collect(),
        5 if is_colon(seen[2]) && (seen[2].lit == COLON_BIT || !may_count) => (0..5).collect(),
        _ => Vec::new(),
    };
    let same: fn(u8) -> u8 = |bits| bits;
    let pairs = seen.len() / 2;
    if let [a, b, colon, c, d] = rows[..] {
        let dots: fn(u8) -> u8 = |bits| if bits & COLON_BIT == 0 { 0 } else { DOTS };
        let layout = "8.8.:8.8.".parse().expect("a layout");
        let sources = [(a, same), (b, same), (colon, dots), (c, same), (d, same)];
        *log = Cow::Owned(rebuilt(log, layout, &sources));
    } else if seen.len().is_multiple_of(2)
        && (2..=8).contains(&pairs)
        && (counts_registers(&|pair| pair + 1) || counts_registers(&|pair| pairs - pair))
    {
        let layout = Layout::new(vec![Part::DigitWithPoint; pairs]).expect("2 to 8 digits");
        let sources: Vec<_> = every_other(1).map(|at| (at, same)).collect();
        *log = Cow::Owned(rebuilt(log, layout, &sources));
    }
}

/// Gives bit 7 of each byte its meaning: the colon of a clock module, a point, or nothing at all.
pub(crate) fn assemble(log: &Log, device: Device, options: &DiagnoseOptions) -> Result<Log> {
    let seen = overall(log);
    let digits = log.layout.digits();
    let timed = matches!(device, Device::Clock | Device::Timer) && !log.layout.has_colon();
    let mut parts = Vec::new();
    let mut sources: Vec<Source> = Vec::new();
    for (index, part) in log.layout.parts().iter().enumerate() {
        let ever_lit = seen[index].lit & POINT != 0;
        let digits_after = digits.saturating_sub(index + 1);
        if *part == Part::Colon {
            parts.push(Part::Colon);
            sources.push((index, |bits| bits));
        } else if timed && matches!(digits_after, 2 | 4) && (ever_lit || digits == 4) {
            parts.extend([Part::Digit, Part::Colon]);
            sources.push((index, |bits| bits & STROKES));
            // The MAX7219 has no usual bit for a colon, so one that never shows may be wired apart.
            let is_logged = ever_lit || options.order != Some(BitOrder::Abcdefg);
            let dots: fn(u8) -> u8 = |bits| if bits & POINT == 0 { 0 } else { DOTS };
            sources.push((index, if is_logged { dots } else { |_| 0 }));
        } else if ever_lit || options.points.is_some() || device == Device::Pattern {
            parts.push(Part::DigitWithPoint);
            sources.push((index, |bits| bits));
        } else {
            parts.push(Part::Digit);
            sources.push((index, |bits| bits & STROKES));
        }
    }
    Ok(rebuilt(log, Layout::new(parts)?, &sources))
}
