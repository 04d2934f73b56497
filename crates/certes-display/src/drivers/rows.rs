//! What the rows of a chip's memory mean: digits, points and the colon.

use certes_core::Result;

use crate::layout::{DOTS, Layout, POINT, Part, STROKES};
use crate::log::{Log, Notation, Observation};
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
    log.select(&(0..log.len()).collect::<Vec<_>>(), layout, observations)
}

/// Bit rows in groups of eight, read as bytes.
pub(crate) fn packed(log: &Log) -> Log {
    let sources: Vec<Source> =
        (0..log.layout.digits()).map(|at| (at, u8::reverse_bits as _)).collect();
    Log { notation: Notation::Bytes, ..rebuilt(log, log.layout.clone(), &sources) }
}

/// Whether the bytes are the MAX7219's codes for digits, which use only the low four bits. Every
/// numeral lights one of the segments in the three above them.
pub(crate) fn is_code_b(log: &Log) -> bool {
    let lit = overall(log).iter().fold(0, |all, seen| all | seen.lit);
    lit & 0x70 == 0 && lit & 0x0e != 0
}

/// The digits and the colon of the HT16K33's four-digit board, if `log` is its memory: five or eight
/// rows, of one byte or of two, the third holding only the colon. That it `is_named` settles the
/// shapes that other displays could have too. A display that `may_count` has no use for a colon.
pub(crate) fn board(log: &Log, may_count: bool, is_named: bool) -> Option<Log> {
    if !matches!(log.layout.parts().len(), 5 | 8 | 10 | 16) || log.layout.has_colon() {
        return None;
    }
    let seen = overall(log);
    let every_other = |first: usize| (first..seen.len()).step_by(2);
    let empty = |first| every_other(first).all(|at| seen[at].lit == 0);
    // The large board has three more dots in that row.
    let dots = if is_named { 0x1e } else { COLON_BIT };
    let is_colon = |row: Observation| row.lit & !dots == 0 || row.dark & !COLON_BIT == 0;
    let is_board = |first: usize| empty(1 - first) && is_colon(seen[4 + first]);
    let is_plain = is_named || seen[2].lit == COLON_BIT;
    let (first, stride) = match seen.len() {
        10 | 16 if is_board(0) => (0, 2),
        10 | 16 if is_board(1) => (1, 2),
        5 if is_colon(seen[2]) && (is_plain || !may_count) => (0, 1),
        8 if is_colon(seen[2]) && is_plain && seen[5..].iter().all(|row| row.lit == 0) => (0, 1),
        _ => return None,
    };
    let mut sources: Vec<Source> =
        (0..5).map(|row| (first + stride * row, (|bits| bits) as _)).collect();
    sources[2].1 = |bits| if bits & COLON_BIT == 0 { 0 } else { DOTS };
    let mut layout = "8.8.:8.8.";
    if may_count && seen[sources[2].0].lit & COLON_BIT == 0 {
        sources.remove(2);
        layout = "8.8.8.8.";
    }
    Some(rebuilt(log, layout.parse().expect("a layout"), &sources))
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
        if *part == Part::Colon && device.is_numeric() && seen[index].lit == 0 {
            continue;
        } else if *part == Part::Colon {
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
