//! The cheap decode, from the distances between edges.
//!
//! Each character takes the pattern nearest to its widths, at its own scale. The whole word is then
//! tested element by element. Spreading ink and blur move bars and spaces in opposite directions,
//! so narrow bars, wide bars, narrow spaces and wide spaces each get a width of their own, and the
//! module is a running mean, which follows perspective and curvature.

use super::numeric::{mean, quantile};
use super::profile::Span;
use crate::symbology::{Element, Pattern, Symbology, Word};

/// Elements on either side over which the module is averaged.
const NEIGHBOURS: usize = 8;
/// The root mean square misfit, in modules, at which a character is plainly not that pattern.
const HOPELESS: f32 = 0.62;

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
    let mut widths: Vec<f32> = span.edges.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let narrow = |colour: usize| quantile(widths[colour..].iter().step_by(2).copied(), 0.2);
    let spread = ((narrow(0) - narrow(1)) / (narrow(0) + narrow(1))).clamp(-0.7, 0.7);
    let mut spellings = Vec::new();
    for reversed in [false, true] {
        for &symbology in Symbology::ALL {
            // Where nearly all the bars or spaces are wide, the estimate of the spread is false.
            let spreads = [0.0, spread].into_iter().take(if spread.abs() > 0.15 { 2 } else { 1 });
            spellings.extend(spreads.filter_map(|spread| {
                let word = nearest_word(&widths, symbology, 2.4, spread)?;
                let first = measure(&widths, word, reversed);
                let word = nearest_word(&widths, symbology, first.ratio, first.spread)?;
                Some(if word == first.word { first } else { measure(&widths, word, reversed) })
            }));
        }
        widths.reverse();
    }
    spellings.into_iter().filter(|it| it.stray.is_finite()).min_by(|a, b| a.stray.total_cmp(&b.stray))
}

fn nearest_word(widths: &[f32], symbology: Symbology, ratio: f32, spread: f32) -> Option<Word> {
    let table = symbology.table();
    let places = table.places(widths.len()).filter(|&places| places > 2)?;
    let nearest = |place: usize| {
        let widths = &widths[table.offset(place)..];
        let misfits = table.choices(place, places).iter().map(|it| (it, misfit(widths, it, ratio, spread)));
        misfits.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|best| best.1 < HOPELESS.powi(2)).map(|best| best.0)
    };
    Some(Word { symbology, patterns: (0..places).map(nearest).collect::<Option<_>>()? })
}

/// The mean square difference in modules between `pattern` and the first `widths`, scaled to match.
fn misfit(widths: &[f32], pattern: &Pattern, ratio: f32, spread: f32) -> f32 {
    let (mut measured, mut meant, mut squares, mut count) = (0.0, 0.0, [0.0; 3], 0.0);
    let mut spread = spread;
    for (&element, &width) in pattern.elements.iter().zip(widths).filter(|it| *it.0 != Element::Gap) {
        let modules = element.modules(ratio, 0.0) + spread;
        (measured, meant, count, spread) = (measured + width, meant + modules, count + 1.0, -spread);
        squares = [squares[0] + width * width, squares[1] + width * modules, squares[2] + modules * modules];
    }
    let scale = meant / measured;
    (scale * scale * squares[0] - 2.0 * scale * squares[1] + squares[2]) / count
}

fn measure(widths: &[f32], word: Word, reversed: bool) -> Spelling {
    // Classes: narrow bar, narrow space, wide bar, wide space, gap.
    let classes: Vec<usize> = (word.elements().enumerate())
        .map(|(i, element)| if element == Element::Gap { 4 } else { 2 * element as usize + i % 2 })
        .collect();
    let means = |values: &[f32]| {
        [0, 1, 2, 3, 4].map(|class| mean(values.iter().zip(&classes).filter(|it| *it.1 == class).map(|it| *it.0)))
    };
    let (mut sizes, mut even) = (means(widths), Vec::new());
    for _ in 0..2 {
        let mut totals = vec![(0.0, 0.0)];
        for (i, (&width, &class)) in widths.iter().zip(&classes).enumerate() {
            let counts = if class == 4 { 0.0 } else { 1.0 };
            totals.push((totals[i].0 + counts * width, totals[i].1 + counts * sizes[class]));
        }
        let evened = |(i, width): (usize, &f32)| {
            let (from, to) = (totals[i.saturating_sub(NEIGHBOURS)], totals[widths.len().min(i + NEIGHBOURS + 1)]);
            width * (to.1 - from.1) / (to.0 - from.0)
        };
        even = widths.iter().enumerate().map(evened).collect();
        sizes = means(&even);
    }

    let module = (sizes[0] + sizes[1]) / 2.0;
    let stray = |(&width, &class): (&f32, &usize)| {
        let step = (sizes[2 + class % 2] - sizes[class % 2]).max(f32::MIN_POSITIVE);
        let off = (width - sizes[class]) / step;
        // Straying away from the other width cannot change the text, and gaps are printed loosely.
        let harmless = class == 4 || (class < 2) == (off < 0.0);
        off.abs() * if harmless { 0.6 } else { 1.0 }
    };
    let spread = (sizes[0] - sizes[1]) / 2.0 / module;
    Spelling {
        ratio: (sizes[2] + sizes[3]) / 2.0 / module,
        gap: if word.symbology.table().discrete { sizes[4] / module + spread } else { 1.0 },
        spread,
        stray: even.iter().zip(&classes).map(stray).fold(0.0, f32::max),
        word,
        reversed,
    }
}
