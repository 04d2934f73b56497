//! What a span is thought to say, and every reason not to believe it.
//!
//! A reader that tries thousands of words will find one that is close to anything, so closeness
//! alone proves little. A claim stands only if its elements are each clearly one width, no other
//! word comes near, it is too long to be chance, and it is whole. The limits here were set well
//! inside what wrong words reached on simulated labels and on pictures with no symbol in them.

use std::fmt;

use super::deduce::Deduction;
use super::edges::Spelling;
use super::margin::Margin;
use super::model::HEAVY;
use super::numeric::{interpolate, mean};
use super::profile::{Profile, Span};
use super::report::Method;
use super::templates::Style;
use crate::symbology::Symbology;
use crate::table::{Element, Word};

/// How far an element measured between edges may stray: three fifths of the way to a tie.
const MAX_STRAY: f32 = 0.3;
/// The stray of a faultless print.
const FAULTLESS: f32 = 0.13;
/// The least [`Span::faintest`] at which edges alone read a word that need have no check. Photographs
/// are over 0.4, and noise that was taken for a bar gave 0.2.
const MIN_ELEMENT_DEPTH: f32 = 0.33;
/// The contrast, in grey levels, that few photographs reach and all artwork does.
const ARTWORK: f32 = 190.0;
/// How far grey levels may lean towards an exchange of widths.
const MAX_LEAN: f32 = 0.3;
/// The error allowed in any stretch, as a share of what the faintest exchange of widths would do to
/// it. Words with a wrong character, or a bar too many or too few, scored from 0.6 up.
const MAX_UNEXPLAINED: f32 = 0.42;
/// The blur, in modules, past which templates are smooth enough to fit a great many things.
const MAX_BLUR: f32 = 1.45;
/// For a modular word with checks of six bits or more, and with less: the error allowed on average
/// and at the worst character, each as a share of that character's faintest change, and the blur.
/// On photographs right words average under 0.31, and the best wrong ones over 0.5.
const MODULAR_STRONG: [f32; 3] = [0.42, 0.8, 1.85];
const MODULAR_WEAK: [f32; 3] = [0.35, 0.6, MAX_BLUR];
/// The same for a guard pattern. Right words are under 0.4, and a character taken for a stop gave 1.2.
const MAX_GUARD_ERROR: f32 = 0.6;
/// In a sharp picture, a character that fits this badly and leans towards another is a pattern from
/// no set, which may pass the check by chance. These are the error, and the most blur.
const FOREIGN: [f32; 2] = [0.6, 0.45];
/// How many times the best word's squared error every other word must have.
const LEAD: f32 = 1.6;
/// The least [`redundancy`] of a word: that of 6 ITF digits as a rule, of 4 when it is faultless, and
/// of 10 when it is blurred and its fit is not decisive. Faultless artwork may be of any length.
const BITS: f32 = 16.0;
const BITS_FAULTLESS: f32 = 13.0;
const BITS_BLURRED: f32 = 23.0;
/// That of four characters. A label cut after a `-` lacks one wide element of a stop pattern, and the
/// warp of a shorter fit can stretch to supply it.
const BITS_CODE_11: f32 = 20.0;
/// The least quiet zones, in modules. The standards ask for ten, and labels often have fewer.
const QUIET: f32 = 4.0;
const QUIET_FRAGILE: f32 = 5.5;

/// The share of the expected module under which an end is crowded. Right words are within a
/// hundredth of it, and an invented bar gave 0.88.
const SQUEEZED: f32 = 0.94;

/// The grey level above which a camera has run out of range.
const BURNT: f32 = 252.0;
/// The margin under which a Code 11 symbol that is burnt out at one end is held to the same tests.
const THINNED: f32 = 0.65;
/// For MSI and ITF, the least share of the usual depth of ink in an end bar, and the deepest mark in
/// a quiet zone as a share of the contrast: each in good light, and then when one end is burnt out.
const MIN_DEPTH: [f32; 2] = [0.62, 0.85];
const DEEPEST_MARK: [f32; 2] = [0.12, 0.03];
/// The share of the contrast by which narrow spaces are darker than paper, in blur that can hide bars.
const DIMMED: f32 = 0.25;

/// Why a span is not given as a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    NoMatch,
    PoorFit,
    Unclear,
    Rival,
    Check,
    Short,
    Monotonous,
    NoQuietZone,
    CutOff,
    Fading,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoMatch => "the bars are not a whole symbol of any kind that Certes reads",
            Self::Check => "the closest reading fails the symbol's own check",
            Self::PoorFit => "even the closest reading fits the bars poorly",
            Self::Unclear => "some bars or spaces are not clearly narrow or wide",
            Self::Rival => "another reading fits almost as well",
            Self::Short => "the symbol is too short to tell from chance at this quality",
            Self::Monotonous => "the bars repeat, and are too blurred to tell from a grating",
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
        let clear = spelling.stray <= MAX_STRAY
            && (1.65..=3.8).contains(&spelling.ratio)
            && spelling.gap > 0.4
            && (spelling.word.table.modular || span.faintest() > MIN_ELEMENT_DEPTH);
        let papers = span.papers();
        let artwork = profile.contrast > ARTWORK
            && (span.quiet.contains(&0.0) || (papers[0] - papers[1]).abs() < 8.0);
        let least_bits = match spelling.stray {
            ..=FAULTLESS if artwork && span.depth_at_ends() > 0.97 => 0.0,
            ..=FAULTLESS => BITS_FAULTLESS,
            _ => BITS,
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
        claim.doubt = (redundancy(&claim.word) < least_bits)
            .then_some(Doubt::Short)
            .or((!clear).then_some(Doubt::Unclear))
            .or((!claim.word.verifies()).then_some(Doubt::Check))
            .or_else(|| claim.wholeness(span, artwork))
            .or_else(|| claim.fading(span, profile, span.depth_at_ends()));
        claim
    }

    /// The claim that the best fit of a deduction makes.
    pub(super) fn of_fits(
        deduction: &Deduction<'_>,
        span: &Span,
        profile: &Profile,
    ) -> Option<Self> {
        let (best, others) = deduction.fits.split_first()?;
        let (margin, style) = (deduction.margin(best), best.model.style());
        let close = others.iter().take_while(|other| other.model.error < LEAD * best.model.error);
        let close = (close.map(|other| &other.model.word))
            .filter(|word| word.verifies() && !word.is_synonym(&best.model.word))
            .chain(margin.rival.iter().filter(|it| it.1 >= MAX_LEAN).map(|it| &it.0));
        let modular = best.model.word.table.modular;
        let lean = if modular { margin.rival.as_ref().map_or(0.0, |it| it.1) } else { margin.lean };
        let sign = if best.reversed { -1.0 } else { 1.0 };
        let mut claim = Self {
            word: best.model.word.clone(),
            reversed: best.reversed,
            method: Method::GreyLevels,
            edges: best.model.edges().iter().map(|edge| sign * edge).collect(),
            ratio: style.ratio,
            gap: style.gap,
            margin: 1.0 - 2.0 * lean,
            rivals: close.take(3).cloned().collect(),
            doubt: None,
        };
        // Blur too makes end bars faint, and only a fit can tell that from glare.
        let [first, last] = claim.ends().map(|end| best.model.strength(sign * end));
        let depth = first.min(last).min(if margin.is_decisive() || style.blur > 0.5 {
            1.0
        } else {
            span.depth_at_ends()
        });
        let least_bits = match claim.word.symbology() {
            _ if margin.is_decisive() => BITS,
            _ if style.blur > HEAVY => BITS_BLURRED,
            Symbology::Code11 => BITS_CODE_11,
            _ => BITS,
        };
        let fit = if modular {
            modular_doubt(&claim.word, style, &margin)
        } else {
            fit_doubt(style, &margin)
        };
        claim.doubt = fit
            .or((!claim.word.verifies()).then_some(Doubt::Check))
            .or((!claim.rivals.is_empty()).then_some(Doubt::Rival))
            .or((redundancy(&claim.word) < least_bits).then_some(Doubt::Short))
            .or((style.blur > HEAVY && is_monotonous(&claim.word)).then_some(Doubt::Monotonous))
            .or_else(|| claim.is_squeezed(&margin).then_some(Doubt::PoorFit))
            .or_else(|| claim.wholeness(span, false))
            .or_else(|| claim.fading(span, profile, depth))
            .or_else(|| claim.ends_in_grey(&margin, span, profile).then_some(Doubt::NoQuietZone));
        Some(claim)
    }

    /// The first and last edge, in reading order.
    pub(super) fn ends(&self) -> [f32; 2] {
        [self.edges[0], self.edges[self.edges.len() - 1]]
    }

    /// Whether more of an MSI or ITF symbol could be hiding in a quiet zone, as under glare. `depth`
    /// is the share of the usual depth of ink that is left at the fainter end. Glare also thins
    /// bars, which can make a stop pattern of Code 11's `-`.
    fn fading(&self, span: &Span, profile: &Profile, depth: f32) -> Option<Doubt> {
        let papers = span.papers();
        let burnt = papers[0].max(papers[1]) > BURNT && papers[0].min(papers[1]) < BURNT - 8.0;
        let may_be_thinned =
            burnt && self.word.symbology() == Symbology::Code11 && self.margin < THINNED;
        if !self.word.table.fragile && !may_be_thinned {
            return None;
        }
        let [first, last] = self.ends();
        let module = (last - first) / self.modules();
        // A mark needs paper on both sides, and one more bar leaves only a module of it.
        let mark = |end: f32, outwards: f32| {
            profile.deepest_mark(end + 0.4 * outwards, end + 7.0 * outwards, span.inverted)
        };
        let marks = [mark(first, -module), mark(last, module)];
        // Noise marks both quiet zones alike, and paper that is burnt out at only one end is suspect.
        let (deeper, shallower) = (marks[0].max(marks[1]), marks[0].min(marks[1]));
        let (least_depth, deepest_mark) =
            (MIN_DEPTH[usize::from(burnt)], DEEPEST_MARK[usize::from(burnt)]);
        (depth < least_depth || deeper > deepest_mark.max(2.5 * shallower)).then_some(Doubt::Fading)
    }

    /// Whether a quiet zone of an MSI or ITF symbol is only narrow bars, blurred to an even grey. Such
    /// blur leaves paper lighter than the narrow spaces beside it, and does so at both ends.
    fn ends_in_grey(&self, margin: &Margin, span: &Span, profile: &Profile) -> bool {
        if !self.word.table.fragile || margin.is_decisive() {
            return false;
        }
        let ([first, last], level) = (self.ends(), |at| interpolate(&profile.levels, at));
        let module = (last - first) / self.modules();
        let spaces = self.edges.windows(2).zip(self.widths()).skip(1).step_by(2);
        let narrow: Vec<f32> =
            spaces.filter(|it| it.1 < 1.5).map(|(it, _)| level((it[0] + it[1]) / 2.0)).collect();
        let near = narrow.len().min(4);
        let lift = |paper: f32, spaces: &[f32]| {
            let sign = if span.inverted { -1.0 } else { 1.0 };
            sign * (level(paper) - mean(spaces.iter().copied())) / profile.contrast
        };
        let before = lift(first - 3.0 * module, &narrow[..near]);
        let after = lift(last + 3.0 * module, &narrow[narrow.len() - near..]);
        before.max(after) > DIMMED && before.min(after) < 0.25 * before.max(after)
    }

    /// Whether the fit of an MSI or ITF symbol crowds the bars of one end. Blurred narrow bars are
    /// an even grey, in which the warp can make room for one that is not there.
    fn is_squeezed(&self, margin: &Margin) -> bool {
        if !self.word.table.fragile || margin.is_decisive() {
            return false;
        }
        let widths: Vec<f32> = self.widths().collect();
        let module = |share: f32| {
            let from = (share * (widths.len() - 2) as f32) as usize;
            (self.edges[from + 2] - self.edges[from]).abs() / (widths[from] + widths[from + 1])
        };
        // Perspective changes the module evenly, and a curved label crowds both ends.
        let [first, last] = [[0.0, 0.25], [1.0, 0.75]]
            .map(|[end, inner]| module(end) / (2.0 * module(inner) - module(0.5)));
        first.min(last) < SQUEEZED * first.max(last).min(1.0)
    }

    /// The symbol's length in modules.
    pub(super) fn modules(&self) -> f32 {
        self.widths().sum()
    }

    /// Each element's width in modules.
    fn widths(&self) -> impl Iterator<Item = f32> {
        self.word.elements().map(|element| element.modules(self.ratio, self.gap))
    }

    /// Whether the quiet zones show that this is all of the symbol.
    fn wholeness(&self, span: &Span, artwork: bool) -> Option<Doubt> {
        // Under perspective each end has its own module.
        let widths: Vec<f32> = self.widths().collect();
        let (count, near) = (widths.len(), widths.len().min(12));
        let module = |from: usize| {
            (self.edges[from + near] - self.edges[from]).abs()
                / widths[from..][..near].iter().sum::<f32>()
        };
        let (mut modules, mut ends) = ([module(0), module(count - near)], self.ends());
        if self.reversed {
            modules.reverse();
            ends.reverse();
        }
        let beyond = [span.ends()[0] - ends[0], ends[1] - span.ends()[1]];
        let quiet = [0, 1].map(|end| (span.quiet[end] - beyond[end]) / modules[end]);

        let sturdy = !self.word.table.fragile;
        // Artwork is often cropped to its bars, but then alike at both ends, as no accident would.
        let trimmed = artwork && span.cropped == [true; 2] && (quiet[0] - quiet[1]).abs() < 1.5;
        let least =
            (self.ratio.max(self.gap) + 1.2).max(if sturdy { QUIET } else { QUIET_FRAGILE });
        (0..2).find_map(|end| match span.cropped[end] {
            true if sturdy
                || trimmed
                || quiet[end] > self.ratio + if artwork { 0.6 } else { 1.2 } =>
            {
                None
            }
            true => Some(Doubt::CutOff),
            false => (quiet[end] < least).then_some(Doubt::NoQuietZone),
        })
    }
}

/// The tests ask for what is good, so that a fit which has run away to NaN fails them.
fn fit_doubt(style: Style, margin: &Margin) -> Option<Doubt> {
    let close = margin.worst > 0.0 && margin.worst < MAX_UNEXPLAINED;
    match (close && (0.0..MAX_BLUR).contains(&style.blur), margin.lean < MAX_LEAN) {
        (false, _) => Some(Doubt::PoorFit),
        (_, false) => Some(Doubt::Unclear),
        _ => None,
    }
}

/// A word with a check may fit less well than one without, and more so the stronger its check.
fn modular_doubt(word: &Word, style: Style, margin: &Margin) -> Option<Doubt> {
    let bits = word.table.checks.map_or(0.0, |checks| checks.1);
    let [usual, worst, blur] = if bits >= 6.0 { MODULAR_STRONG } else { MODULAR_WEAK };
    let close = margin.usual > 0.0
        && margin.usual < usual
        && margin.worst < worst
        && margin.guard < MAX_GUARD_ERROR;
    let is_foreign = margin.worst > FOREIGN[0] && style.blur < FOREIGN[1] && margin.lean > MAX_LEAN;
    (is_foreign || !(close && (0.0..blur).contains(&style.blur))).then_some(Doubt::PoorFit)
}

/// Whether one character fills the body, but for two at its ends. Blurred, so does any grating.
fn is_monotonous(word: &Word) -> bool {
    let longest = word.body().chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0);
    longest + 2 >= word.body().len() && word.body().len() > 4
}

/// How unlikely, in bits, so many elements of random widths are to spell any word.
fn redundancy(word: &Word) -> f32 {
    let (table, places) = (word.table, word.patterns.len());
    if table.modular {
        return f32::INFINITY;
    }
    let freedom = |place| libm::log2f(table.choices(place, places).len() as f32);
    let random = table.elements(places) as f32 - (0..places).map(freedom).sum::<f32>();
    // Gratings are far commoner than random widths, and MSI's zeros are one. Against them only the
    // elements that differ from the last of their colour are evidence.
    let wide: Vec<bool> = word.elements().map(Element::is_wide).collect();
    let changes = wide.windows(3).filter(|three| three[0] != three[2]).count();
    random.min(2.5 * changes as f32)
}
