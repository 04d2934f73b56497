//! The cheap decode, from the distances between edges.
//!
//! Each character takes the pattern nearest to its widths, at its own scale. The whole word is then
//! tested element by element. Spreading ink and blur move bars and spaces in opposite directions,
//! so narrow bars, wide bars, narrow spaces and wide spaces each get a width of their own, and the
//! module is a running mean, which follows perspective and curvature.

use std::array::from_fn;

use super::kernel::darkening;
use super::numeric::{dot, mean, quantile, sum};
use super::profile::Span;
use crate::definitions::tables;
use crate::table::{Element, Pattern, Table, Word};

/// Elements on either side over which the module is averaged.
const NEIGHBOURS: usize = 8;
/// The root mean square misfit, in modules, at which a character is plainly not that pattern.
const HOPELESS: f32 = 0.62;

/// The stray at which a word is not even worth fitting.
const WILD: f32 = 0.8;
/// An element's class is the sum of those of these that are true of it, or else [`GAP`].
const SPACE: usize = 1;
const WIDE: usize = 2;
const CROWDED: usize = 4;
const GAP: usize = 8;

/// A word that the edges of a span spell.
pub(super) struct Spelling {
    pub word: Word,
    /// Whether it runs from the span's end to its start.
    pub reversed: bool,
    pub ratio: f32,
    pub gap: f32,
    /// How many modules too wide the bars are.
    pub spread: f32,
    /// The furthest that an element strays from its own width towards, or as far away from, the
    /// other: 0 is perfect and 0.5 is halfway.
    pub stray: f32,
}

/// The best spelling of `span` in any symbology and direction.
pub(super) fn spell(span: &Span) -> Option<Spelling> {
    spell_in(span, tables())
}

/// The best spelling of `span` by any of `tables`.
pub(super) fn spell_in(
    span: &Span,
    tables: impl Iterator<Item = &'static Table>,
) -> Option<Spelling> {
    let tables: Vec<_> = tables.filter(|it| it.places(span.edges.len() - 1).is_some()).collect();
    if tables.is_empty() {
        return None;
    }
    let mut widths: Vec<f32> = span.edges.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let narrow = |colour: usize| quantile(widths[colour..].iter().step_by(2).copied(), 0.2);
    let spread = ((narrow(0) - narrow(1)) / (narrow(0) + narrow(1))).clamp(-0.7, 0.7);
    let mut spellings = Vec::new();
    for reversed in [false, true] {
        for &table in &tables {
            // Where nearly all the bars or spaces are wide, the estimate of the spread is false.
            let spreads = [0.0, spread].into_iter().take(if spread.abs() > 0.15 { 2 } else { 1 });
            spellings.extend(spreads.filter_map(|spread| {
                let word = nearest_word(&widths, table, 2.4, spread)?;
                let first = measure(&widths, word, reversed);
                if table.modular
                    && (first.stray > 1.5 * WILD || (first.spread - spread).abs() < 0.1)
                {
                    return Some(first);
                }
                let word = nearest_word(&widths, table, first.ratio, first.spread)?;
                Some(if word == first.word { first } else { measure(&widths, word, reversed) })
            }));
        }
        widths.reverse();
    }
    spellings
        .into_iter()
        .filter(|it| it.stray < WILD && it.ratio > 1.4)
        .map(|it| (it.stray + f32::from(!it.word.verifies()), it))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|best| best.1)
}

fn nearest_word(widths: &[f32], table: &'static Table, ratio: f32, spread: f32) -> Option<Word> {
    let places = table.places(widths.len()).filter(|&places| places > 2)?;
    let nearest = |place: usize| {
        let widths = &widths[table.offset(place)..];
        let spread = if table.offset(place).is_multiple_of(2) { spread } else { -spread };
        let choices = table.choices(place, places);
        let (mut best, mut least) = (None, HOPELESS.powi(2));
        let mut consider = |pattern, misfit: f32| {
            if misfit < least {
                (best, least) = (Some(pattern), misfit);
            }
        };
        match table.modular.then(|| in_modules(widths, &choices[0], spread)).flatten() {
            Some(measured) => choices.iter().for_each(|it| {
                let errors: [f32; 8] = from_fn(|i| (measured[i] - f32::from(it.widths[i])).powi(2));
                consider(it, sum(&errors) / it.elements.len() as f32);
            }),
            None if table.two_width => {
                let misfit = two_width_misfit(widths, &choices[0], ratio, spread);
                choices.iter().for_each(|it| consider(it, misfit(it.wide)));
            }
            None => choices.iter().for_each(|it| consider(it, misfit(widths, it, ratio, spread))),
        }
        best
    };
    Some(Word { table, patterns: (0..places).map(nearest).collect::<Option<_>>()? })
}

/// The first `widths` in modules, less the spread, if `pattern` has at most eight elements. The
/// patterns of a modular set are equally wide, so this serves for all of them.
fn in_modules(widths: &[f32], pattern: &Pattern, spread: f32) -> Option<[f32; 8]> {
    let widths = widths.get(..pattern.elements.len()).filter(|widths| widths.len() <= 8)?;
    let meant: u8 = pattern.widths.iter().sum();
    let scale = (f32::from(meant) + spread * (widths.len() % 2) as f32) / sum(widths);
    Some(from_fn(|i| widths.get(i).map_or(0.0, |width| scale * width - darkening(i) * spread)))
}

/// The mean square difference in modules between `pattern` and the first `widths`, scaled to match.
fn misfit(widths: &[f32], pattern: &Pattern, ratio: f32, spread: f32) -> f32 {
    let (mut measured, mut meant, mut squares, mut count) = (0.0, 0.0, [0.0; 3], 0.0);
    let mut spread = spread;
    for (&element, &width) in pattern.elements.iter().zip(widths).filter(|it| *it.0 != Element::Gap)
    {
        let modules = element.modules(ratio, 0.0) + spread;
        (measured, meant, count, spread) =
            (measured + width, meant + modules, count + 1.0, -spread);
        squares = [
            squares[0] + width * width,
            squares[1] + width * modules,
            squares[2] + modules * modules,
        ];
    }
    let scale = meant / measured;
    (scale * scale * squares[0] - 2.0 * scale * squares[1] + squares[2]) / count
}

/// The same for the patterns of `pattern`'s set, given which elements are wide. They differ from
/// one that is all narrow only in those few.
fn two_width_misfit(
    widths: &[f32],
    pattern: &Pattern,
    ratio: f32,
    spread: f32,
) -> impl Fn(u16) -> f32 {
    let count = pattern.elements.iter().filter(|&&it| it != Element::Gap).count();
    let (widths, more) = (&widths[..count], ratio - 1.0);
    let narrow = move |i: usize| 1.0 + darkening(i) * spread;
    let (measured, squares) = (sum(widths), dot(widths, widths));
    let plain = (0..count).fold([0.0; 3], |[meant, shared, own], i| {
        [meant + narrow(i), shared + widths[i] * narrow(i), own + narrow(i) * narrow(i)]
    });
    move |mut wide| {
        let [mut meant, mut shared, mut own] = plain;
        while wide != 0 {
            let i = wide.trailing_zeros() as usize;
            meant += more;
            shared += more * widths[i];
            own += more * (more + 2.0 * narrow(i));
            wide &= wide - 1;
        }
        let scale = meant / measured;
        (scale * scale * squares - 2.0 * scale * shared + own) / count as f32
    }
}

/// Sorts elements into those that are printed alike.
///
/// Traditional Codabar keeps all its characters one length, by making the elements narrower in
/// those that are crowded with three wide ones. Every other symbology has characters of only one of those two kinds.
fn classes(word: &Word) -> Vec<usize> {
    let of = |pattern: &&'static Pattern| {
        let crowded = pattern.elements.iter().filter(|&&it| it == Element::Wide).count() == 3;
        pattern.elements.iter().enumerate().map(move |(i, element)| match element {
            Element::Gap => GAP,
            _ => {
                SPACE * (i % 2)
                    + WIDE * usize::from(element.is_wide())
                    + CROWDED * usize::from(crowded)
            }
        })
    };
    word.patterns.iter().flat_map(of).collect()
}

/// The mean of `widths` in each class, or 0 in an empty one.
fn sizes(widths: &[f32], classes: &[usize]) -> [f32; GAP + 1] {
    let mut totals = [(0.0, 0f32); GAP + 1];
    for (width, &class) in widths.iter().zip(classes) {
        totals[class] = (totals[class].0 + width, totals[class].1 + 1.0);
    }
    totals.map(|(sum, count)| sum / count.max(1.0))
}

/// `widths` as they would be if the module were the same everywhere.
fn evened(widths: &[f32], classes: &[usize], sizes: &[f32]) -> Vec<f32> {
    let mut totals = vec![(0.0, 0.0)];
    for (i, (&width, &class)) in widths.iter().zip(classes).enumerate() {
        let counts = if class == GAP { 0.0 } else { 1.0 };
        totals.push((totals[i].0 + counts * width, totals[i].1 + counts * sizes[class]));
    }
    let even = |(i, width): (usize, &f32)| {
        let (from, to) =
            (totals[i.saturating_sub(NEIGHBOURS)], totals[widths.len().min(i + NEIGHBOURS + 1)]);
        width * (to.1 - from.1) / (to.0 - from.0)
    };
    widths.iter().enumerate().map(even).collect()
}

fn measure(widths: &[f32], word: Word, reversed: bool) -> Spelling {
    if word.table.modular {
        return measure_modules(widths, word, reversed);
    } else if word.table.two_width {
        return measure_two_widths(widths, word, reversed);
    }
    // A third width is measured as the wide one that it stands for, at the ratio that the rest show.
    let at_ratio = |ratio: f32| {
        let as_wide = |(width, element): (&f32, Element)| {
            width * if element.is_wide() { ratio / element.modules(ratio, 1.0) } else { 1.0 }
        };
        let widths: Vec<f32> = widths.iter().zip(word.elements()).map(as_wide).collect();
        measure_two_widths(&widths, word.clone(), reversed)
    };
    at_ratio(at_ratio(2.4).ratio)
}

/// In a modular symbology a stray is in modules. Another character differs in at least two elements,
/// and another word that passes the checks in at least two characters.
fn measure_modules(widths: &[f32], word: Word, reversed: bool) -> Spelling {
    let meant: Vec<f32> = word.elements().map(|it| it.modules(0.0, 0.0)).collect();
    let error = |i: usize| {
        // As many bars as spaces, so that spreading ink cancels.
        let from = i.saturating_sub(NEIGHBOURS).min(meant.len().saturating_sub(2 * NEIGHBOURS));
        let near = from..(from + 2 * NEIGHBOURS).min(meant.len() - usize::from(from == 0));
        widths[i] * sum(&meant[near.clone()]) / sum(&widths[near]) - meant[i]
    };
    let errors: Vec<f32> = (0..meant.len()).map(error).collect();
    let spread = mean(errors.iter().enumerate().map(|(i, error)| darkening(i) * error));
    let stray = |(place, pattern): (usize, &&Pattern)| {
        let own = (word.table.offset(place)..).take(pattern.elements.len());
        forgiven(own.map(|i| (errors[i] - darkening(i) * spread).abs()))
    };
    let strays = || word.patterns.iter().enumerate().map(stray);
    let stray = if word.table.checks.is_some_and(|it| it.1 > 3.0) {
        forgiven(strays())
    } else {
        strays().fold(0.0, f32::max)
    };
    Spelling { ratio: 2.5, gap: 1.0, spread, stray, word, reversed }
}

/// The stray that matters where it takes two to do harm.
fn forgiven(strays: impl Iterator<Item = f32>) -> f32 {
    let [first, second] = strays.fold([0f32; 2], |[a, b], it| [a.max(it), b.max(a.min(it))]);
    second.max(first * 2.0 / 3.0)
}

fn measure_two_widths(widths: &[f32], word: Word, reversed: bool) -> Spelling {
    let classes = classes(&word);
    let even = evened(widths, &classes, &sizes(widths, &classes));
    let even = evened(widths, &classes, &sizes(&even, &classes));
    let pooled: Vec<usize> = classes.iter().map(|class| class & !CROWDED).collect();
    let (own, mut usual) = (sizes(&even, &classes), sizes(&even, &pooled));
    // Some symbologies have no wide spaces.
    if usual[WIDE + SPACE] == 0.0 {
        usual[WIDE + SPACE] = usual[SPACE] + usual[WIDE] - usual[0];
    }
    // A class may have one member or none, so it may differ only so much from the usual.
    let size = |class: usize| {
        let (colour, usual_size) = (class & SPACE, usual[class & !CROWDED]);
        let play = 0.35 * (usual[WIDE + colour] - usual[colour]).abs();
        if own[class] > 0.0 {
            own[class].min(usual_size + play).max(usual_size - play)
        } else {
            usual_size
        }
    };
    let stray = |(&width, &class): (&f32, &usize)| {
        let narrow = if class == GAP { SPACE } else { class & !WIDE };
        let off =
            (width - size(class)) / (size(narrow + WIDE) - size(narrow)).max(f32::MIN_POSITIVE);
        // Straying away from the other width cannot change the text, and gaps are printed loosely.
        let harmless = (class == narrow) == (off < 0.0);
        off.abs()
            * if class == GAP {
                0.4
            } else if harmless {
                0.6
            } else {
                1.0
            }
    };
    let strays: Vec<f32> = even.iter().zip(&classes).map(stray).collect();
    let module = (usual[0] + usual[SPACE]) / 2.0;
    let spread = (usual[0] - usual[SPACE]) / 2.0 / module;
    Spelling {
        ratio: (usual[WIDE] + usual[WIDE + SPACE]) / 2.0 / module,
        gap: if word.table.discrete { usual[GAP] / module + spread } else { 1.0 },
        spread,
        stray: worst(&word, &strays),
        word,
        reversed,
    }
}

/// The stray that matters most. Where it takes two wrong elements to change a character, the worst
/// in each is partly forgiven, so long as such elements are rare.
fn worst(word: &Word, strays: &[f32]) -> f32 {
    let (table, places) = (word.table, word.patterns.len());
    let of = |(place, pattern): (usize, &&Pattern)| {
        let own = &strays[table.offset(place)..][..pattern.elements.len()];
        let checked = table.self_checking && place > 0 && place + 1 < places;
        if checked {
            forgiven(own.iter().copied())
        } else {
            own.iter().copied().fold(0.0, f32::max)
        }
    };
    word.patterns.iter().enumerate().map(of).fold(quantile(strays.iter().copied(), 0.95), f32::max)
}
