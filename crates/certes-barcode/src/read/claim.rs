//! What a span is thought to say, and every reason not to believe it.
//!
//! A reader that tries thousands of words will find one that is close to anything, so closeness
//! alone proves little. A claim stands only if its elements are each clearly one width, no other
//! word comes near, it is too long to be chance, and it is whole. The limits here were set well
//! inside what wrong words reached on simulated labels and on pictures with no symbol in them.

use std::fmt;

use super::deduce::{Deduction, Fit};
use super::edges::Spelling;
use super::margin::Margin;
use super::model::HEAVY;
use super::numeric::{mean, quantile};
use super::profile::{Profile, Span};
use super::report::Method;
use crate::symbology::{Element, Word};

/// How far an element measured between edges may stray: three fifths of the way to a tie.
const MOST_STRAY: f32 = 0.3;
/// The stray of a faultless print.
const FAULTLESS: f32 = 0.13;
/// How far grey levels may lean towards an exchange of widths.
const MOST_LEAN: f32 = 0.3;
/// How many times the best word's squared error every other word must have.
const LEAD: f32 = 1.6;
/// The least quiet zones, in modules. The standards ask for ten, and labels often have fewer.
const QUIET_DISCRETE: f32 = 4.0;
const QUIET_CONTINUOUS: f32 = 5.5;

/// Why a span is not given as a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    NoMatch,
    PoorFit,
    Unclear,
    Rival,
    Short,
    NoQuietZone,
    CutOff,
    Fading,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoMatch => "the bars are not a whole symbol of Code 11, MSI, Code 39, Codabar or ITF",
            Self::PoorFit => "even the closest reading fits the bars poorly",
            Self::Unclear => "some bars or spaces are not clearly narrow or wide",
            Self::Rival => "another reading fits almost as well",
            Self::Short => "the symbol is too short to tell from chance at this quality",
            Self::NoQuietZone => "one end has no quiet zone",
            Self::CutOff => "the symbol may go on past the edge of the picture",
            Self::Fading => "the bars fade at one end, so more may be hidden",
        })
    }
}

/// A word read from a span.
pub(super) struct Claim {
    pub word: Word,
    pub reversed: bool,
    pub method: Method,
    /// Its edges on the profile, in reading order.
    pub edges: Vec<f32>,
    pub ratio: f32,
    pub gap: f32,
    /// From 1, for no sign of any other reading, to 0 for a tie.
    pub margin: f32,
    /// Other words that come close.
    pub rivals: Vec<Word>,
    pub doubt: Option<Doubt>,
}

impl Claim {
    /// The claim that the edges alone make.
    pub(super) fn of_edges(spelling: &Spelling, span: &Span, profile: &Profile) -> Self {
        let mut edges = span.edges.clone();
        if spelling.reversed {
            edges.reverse();
        }
        let clear = spelling.stray <= MOST_STRAY && (1.65..=3.8).contains(&spelling.ratio) && spelling.gap > 0.4;
        let artwork = spelling.stray <= FAULTLESS && profile.contrast > 180.0;
        let least_bits = match spelling.stray {
            _ if artwork => 0.0,
            ..=FAULTLESS => 13.0,
            _ => 16.0,
        };
        let mut claim = Self {
            word: spelling.word.clone(),
            reversed: spelling.reversed,
            method: Method::Edges,
            edges,
            ratio: spelling.ratio,
 gap: spelling.gap,
            margin: 1.0 - 2.0 * spelling.stray,
            rivals: Vec::new(),
            doubt: None,
        };
        claim.doubt = (!clear).then_some(Doubt::Unclear)
            .or((redundancy(&claim.word) < least_bits).then_some(Doubt::Short))
            .or_else(|| claim.wholeness(span, artwork))
            .or((!claim.word.symbology.table().discrete && fades(span)).then_some(Doubt::Fading));
        claim
    }

    /// The claim that the best fit of a deduction makes.
    pub(super) fn of_fits(deduction: &Deduction<'_>, span: &Span) -> Option<Self> {
        let (best, others) = deduction.fits.split_first()?;
        let (margin, style) = (deduction.margin(best), best.model.style());
        let close = others.iter().take_while(|other| other.model.error < LEAD * best.model.error);
        let sign = if best.reversed { -1.0 } else { 1.0 };
        let mut claim = Self {
            word: best.model.word.clone(),
            reversed: best.reversed,
            method: Method::GreyLevels,
            edges: best.model.edges().iter().map(|edge| sign * edge).collect(),
            ratio: style.ratio,
 gap: style.gap,
            margin: 1.0 - 2.0 * margin.lean,
            rivals: close.take(3).map(|other| other.model.word.clone()).collect(),
            doubt: None,
        };
        let ends = [claim.edges[0], claim.edges[claim.edges.len() - 1]];
        let fades = ends.iter().any(|&end| best.model.strength(sign * end) < 0.5);
        let least_bits = if style.blur > HEAVY { 20.0 } else { 16.0 };
        claim.doubt = fit_doubt(best, margin)
            .or((!claim.rivals.is_empty()).then_some(Doubt::Rival))
            .or((redundancy(&claim.word) < least_bits).then_some(Doubt::Short))
            .or_else(|| claim.wholeness(span, false))
            .or((!claim.word.symbology.table().discrete && fades).then_some(Doubt::Fading));
        Some(claim)
    }

    /// The first and last edge, in reading order.
    pub(super) fn ends(&self) -> [f32; 2] {
        [self.edges[0], self.edges[self.edges.len() - 1]]
    }

    /// Whether the quiet zones show that this is all of the symbol.
    fn wholeness(&self, span: &Span, artwork: bool) -> Option<Doubt> {
        // Under perspective each end has its own module.
        let widths: Vec<f32> = self.word.elements().map(|it| it.modules(self.ratio, self.gap)).collect();
        let (count, near) = (widths.len(), widths.len().min(12));
        let module = |from: usize| (self.edges[from + near] - self.edges[from]).abs() / widths[from..][..near].iter().sum::<f32>();
        let (mut modules, mut ends) = ([module(0), module(count - near)], self.ends());
        if self.reversed {
            modules.reverse();
            ends.reverse();
        }
        let beyond = [span.ends()[0] - ends[0], ends[1] - span.ends()[1]];
        let quiet = [0, 1].map(|end| (span.quiet[end] - beyond[end]) / modules[end]);

        let discrete = self.word.symbology.table().discrete;
        // Artwork is often cropped to its bars, but then alike at both ends, as no accident would.
        let trimmed = artwork && span.cropped == [true; 2] && (quiet[0] - quiet[1]).abs() < 1.5;
        let least = (self.ratio.max(self.gap) + 1.2).max(if discrete { QUIET_DISCRETE } else { QUIET_CONTINUOUS });
        (0..2).find_map(|end| match span.cropped[end] {
            true if discrete || trimmed || quiet[end] > self.ratio + 1.2 => None,
            true => Some(Doubt::CutOff),
            false => (quiet[end] < least).then_some(Doubt::NoQuietZone),
        })
    }
}

fn fit_doubt(fit: &Fit, margin: Margin) -> Option<Doubt> {
    let style = fit.model.style();
    if margin.worst > 0.5 * margin.faintest || style.blur > 1.5 {
        Some(Doubt::PoorFit)
    } else {
        (margin.lean > MOST_LEAN).then_some(Doubt::Unclear)
    }
}

/// How unlikely, in bits, so many elements of random widths are to spell any word.
fn redundancy(word: &Word) -> f32 {
    let (table, places) = (word.symbology.table(), word.patterns.len());
    let freedom = |place| (table.choices(place, places).len() as f32).log2();
    let random = table.elements(places - 2) as f32 - (0..places).map(freedom).sum::<f32>();
    // Gratings are far commoner than random widths, and MSI's zeros are one. Against them only the
    // elements that differ from the last of their colour are evidence.
    let wide: Vec<bool> = word.elements().map(|element| element == Element::Wide).collect();
    let changes = wide.windows(3).filter(|three| three[0] != three[2]).count();
    random.min(2.5 * changes as f32)
}

/// Whether the bars at either end are much fainter than the rest, as under glare.
fn fades(span: &Span) -> bool {
    let swings: Vec<f32> = span.levels.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
    let usual = quantile(swings.iter().copied(), 0.5);
    let ends = [&swings[..4], &swings[swings.len() - 4..]];
    ends.iter().any(|end| mean(end.iter().copied()) < 0.4 * usual)
}
