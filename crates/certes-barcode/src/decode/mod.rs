//! From measured widths to a message, exactly.
//!
//! Each region is classed as narrow, wide or either. Every way to spell those classes with the
//! symbology's patterns, in both directions, is then held to the rule on widths and to the checks.
//! Usually there is at most one way. A message is given only when exactly one survives, so a region
//! that was not measured is deduced and never guessed.

mod miscount;
mod report;
mod scan;
mod tolerance;

use certes_core::text::plural;
use certes_core::{Error, Result};

pub use self::report::{Decoding, Fault, Recovered, Verdict};
pub use self::scan::{Scan, Scans};
use self::tolerance::{Class, EITHER, PARTS, Rule, WIDE};
use crate::check::{Checks, Message, Mismatch};
use crate::symbology::{Element, Symbology, Word};

/// Patterns tried for one scan before it is called ambiguous: a few milliseconds' work.
const MOST_TRIED: usize = 200_000;
/// Enough candidates to show a person; the search stops there.
const MOST_CANDIDATES: usize = 10;

/// How [`decode`] judges a scan. The default is Code 11 with ratio 2, 5% and two checks.
#[derive(Clone, Debug)]
pub struct DecodeOptions {
    symbology: Symbology,
    tolerance: f64,
    ratio: Option<f64>,
    checks: Option<Checks>,
    verdict_only: bool,
}

impl Default for DecodeOptions {
    fn default() -> Self {
        Self {
            symbology: Symbology::Code11,
            tolerance: 5.0,
            ratio: None,
            checks: None,
            verdict_only: false,
        }
    }
}

impl DecodeOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads scans as this symbology.
    #[must_use]
    pub fn symbology(self, symbology: Symbology) -> Self {
        Self { symbology, ..self }
    }

    /// Lets each region be this many per cent off its nominal width: 0 to 50, to one decimal.
    #[must_use]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Expects wide regions to be this many times as wide as narrow ones: 1.5 to 4. The default is
    /// 3 for ITF and otherwise 2.
    #[must_use]
    pub fn ratio(self, ratio: f64) -> Self {
        Self { ratio: Some(ratio), ..self }
    }

    /// Expects these checks. The default is two for Code 11 and otherwise a guess.
    #[must_use]
    pub fn checks(self, checks: Checks) -> Self {
        Self { checks: Some(checks), ..self }
    }

    /// Leaves out [`Decoding::fault`], which takes longer to work out than the verdict does.
    #[must_use]
    pub fn verdict_only(self, verdict_only: bool) -> Self {
        Self { verdict_only, ..self }
    }

    /// Fails if [`decode`] would refuse these options, whatever the scan.
    pub fn validate(&self) -> Result<()> {
        self.settle().map(drop)
    }

    fn settle(&self) -> Result<(Rule, Checks)> {
        let (tolerance, ratio) = (self.tolerance, self.symbology.ratio(self.ratio)?);
        if !(0.0..=50.0).contains(&tolerance) {
            return Err(Error::invalid(format!(
                "expected a tolerance of 0 to 50%, found {tolerance}"
            )));
        }
        let usual =
            if self.symbology == Symbology::Code11 { Checks::Count(2) } else { Checks::Auto };
        let checks = self.checks.unwrap_or(usual);
        checks.suits(self.symbology)?;
        let parts = |share: f64| (share * PARTS as f64).round() as u64;
        Ok((Rule { tolerance: parts(tolerance / 100.0), ratio: parts(ratio) }, checks))
    }
}

/// Decodes one scan, made in either direction. Fails only if the options are out of range.
///
/// ```
/// use certes_barcode::{DecodeOptions, Scan, decode};
///
/// let scan = Scan::parse("1 1 2 2 1 1  2 1 1 1 2 1  2 1 ? 1 2 1  2 2 1 1 1 1  1 1 2 2 1")?;
/// let decoding = decode(&scan, &DecodeOptions::new())?;
/// assert_eq!(decoding.text.as_deref(), Some("1"));
/// # Ok::<(), certes_core::Error>(())
/// ```
pub fn decode(scan: &Scan, options: &DecodeOptions) -> Result<Decoding> {
    let (rule, checks) = options.settle()?;
    let unmeasured =
        scan.widths.iter().map(|width| u32::from(width.is_none())).sum::<u32>() as usize;
    let DecodeOptions { symbology, verdict_only, .. } = *options;
    Ok(Decoder { scan, unmeasured, symbology, rule, checks, verdict_only }.decode())
}

struct Decoder<'a> {
    scan: &'a Scan,
    unmeasured: usize,
    symbology: Symbology,
    rule: Rule,
    checks: Checks,
    verdict_only: bool,
}

/// The spellings of a scan that keep the rule on widths, each with whether it is reversed.
#[derive(Default)]
struct Spellings {
    good: Vec<(Word, bool, Message)>,
    /// The one whose checks verify furthest.
    bad: Option<(Word, bool, Mismatch)>,
    tried: usize,
}

impl Decoder<'_> {
    fn why(&self, fault: impl FnOnce() -> Fault) -> Option<Fault> {
        (!self.verdict_only).then(fault)
    }

    fn decode(&self) -> Decoding {
        let (widths, table) = (&self.scan.widths, self.symbology.table());
        let blank = Decoding::new(self.scan.case, self.symbology);
        let Some(places) = table.places(widths.len()).filter(|&places| places > 2) else {
            return blank.failing(Verdict::BadCode, self.why(|| self.count_fault()));
        };
        // More than a third of the regions are narrow, so past this test a narrow one is measured.
        if 3 * self.unmeasured > widths.len() {
            let fault =
                self.why(|| Fault::new("more than a third of the regions were not measured"));
            return blank.failing(Verdict::Ambiguous, fault);
        }
        let Some(mut classes) = self.rule.classes(widths) else {
            return blank.failing(Verdict::BadCode, self.why(|| self.width_fault()));
        };

        let (mut spellings, mut stuck) = (Spellings::default(), [None; 2]);
        for reversed in [false, true] {
            stuck[usize::from(reversed)] =
                self.spell(&classes, places, reversed, &mut spellings).err();
            classes.reverse();
        }
        self.conclude(blank, spellings, || {
            let [Some(forwards), Some(backwards)] = stuck else {
                return (false, self.why(|| self.width_fault()));
            };
            let (place, reversed) = (forwards.max(backwards), backwards > forwards);
            (reversed, self.why(|| self.pattern_fault(&classes, place, places, reversed)))
        })
    }

    /// The verdict that `spellings` leave. If there are none, `unspelt` gives the likelier
    /// direction and the fault.
    fn conclude(
        &self,
        blank: Decoding,
        mut spellings: Spellings,
        unspelt: impl FnOnce() -> (bool, Option<Fault>),
    ) -> Decoding {
        if spellings.tried > MOST_TRIED || spellings.good.len() > 1 {
            let candidates = spellings.good.into_iter().map(|good| good.2.text).collect();
            let reason = "the regions that were measured do not single out one message";
            let fault = self.why(|| Fault::new(reason));
            return Decoding { candidates, ..blank }.failing(Verdict::Ambiguous, fault);
        }
        match (spellings.good.pop(), spellings.bad) {
            (Some((word, reversed, message)), _) => {
                let recovered = self.recovered(&word, reversed);
                Decoding { reversed, recovered, ..blank }.saying(message)
            }
            (_, Some((word, reversed, mismatch))) => {
                let verdict = match mismatch {
                    Mismatch::Impossible => Verdict::BadCode,
                    Mismatch::Wrong { index: 0, .. } => Verdict::BadC,
                    Mismatch::Wrong { .. } => Verdict::BadK,
                };
                let fault = self.why(|| self.check_fault(mismatch, word.patterns.len(), reversed));
                Decoding { reversed, encoded: Some(word.encoded()), ..blank }
                    .failing(verdict, fault)
            }
            _ => {
                let (reversed, fault) = unspelt();
                Decoding { reversed, ..blank }.failing(Verdict::BadCode, fault)
            }
        }
    }

    /// Tries every spelling of `classes`, or gives the first place that no pattern fits.
    fn spell(
        &self,
        classes: &[Class],
        places: usize,
        reversed: bool,
        found: &mut Spellings,
    ) -> Result<(), usize> {
        let table = self.symbology.table();
        let open = classes.iter().fold(false, |open, &class| open | (class == EITHER));
        // For each place, a bit for every pattern that fits there and for those yet to be tried.
        let mut fitting: Vec<(u128, u128)> = Vec::with_capacity(places);
        for place in 0..places {
            let choices = table.choices(place, places);
            let own = &classes[table.offset(place)..][..choices[0].elements.len()];
            let mask = |only: Class| {
                own.iter().rev().fold(0, |mask, &class| mask << 1 | u16::from(class == only))
            };
            let (wide, known) = (mask(WIDE), if open { !mask(EITHER) } else { u16::MAX });
            let fits = choices
                .iter()
                .rev()
                .fold(0, |fits, it| fits << 1 | u128::from(it.wide & known == wide));
            if fits == 0 {
                return Err(place);
            }

            fitting.push((fits, fits));
        }

        while found.tried <= MOST_TRIED && found.good.len() < MOST_CANDIDATES {
            found.tried += places;
            let chosen = |place: usize| {
                &table.choices(place, places)[fitting[place].1.trailing_zeros() as usize]
            };
            let word =
                Word { symbology: self.symbology, patterns: (0..places).map(chosen).collect() };
            if !open || self.keeps_rule(&word, reversed) {
                self.keep(word, reversed, found);
            }
            // Step on like an odometer.
            let Some(place) = fitting.iter().position(|it| !it.1.is_power_of_two()) else { break };
            fitting[place].1 &= fitting[place].1 - 1;
            fitting[..place].iter_mut().for_each(|it| it.1 = it.0);
        }
        Ok(())
    }

    fn keeps_rule(&self, word: &Word, reversed: bool) -> bool {
        let width = |index| self.scan.widths[self.region(index, reversed)];
        let regions = word.elements().enumerate();
        self.rule.holds(regions.map(|(index, element)| (width(index), element == Element::Wide)))
    }

    fn keep(&self, word: Word, reversed: bool, found: &mut Spellings) {
        let progress = |mismatch| match mismatch {
            Mismatch::Impossible => None,
            Mismatch::Wrong { index, .. } => Some(index),
        };
        match self.checks.apply(&word) {
            Ok(message) => found.good.push((word, reversed, message)),
            Err(mismatch) => {
                if found.bad.as_ref().is_none_or(|bad| progress(mismatch) > progress(bad.2)) {
                    found.bad = Some((word, reversed, mismatch));
                }
            }
        }
    }

    /// The region of the scan that holds element `index` of the symbol.
    fn region(&self, index: usize, reversed: bool) -> usize {
        if reversed { self.scan.widths.len() - 1 - index } else { index }
    }

    /// The first and last region of the pattern at `place`, with its gap.
    fn regions(&self, place: usize, places: usize, reversed: bool) -> [usize; 2] {
        let table = self.symbology.table();
        let (first, length) = (table.offset(place), table.choices(place, places)[0].elements.len());
        let [a, b] = [first, first + length - 1].map(|index| self.region(index, reversed));
        [a.min(b), a.max(b)]
    }

    fn recovered(&self, word: &Word, reversed: bool) -> Vec<Recovered> {
        if self.unmeasured == 0 {
            return Vec::new();
        }
        let mut recovered: Vec<_> = (word.elements().enumerate())
            .map(|(index, element)| (self.region(index, reversed), element == Element::Wide))
            .filter(|&(region, _)| self.scan.widths[region].is_none())
            .map(|(region, wide)| Recovered { region, wide })
            .collect();
        recovered.sort_by_key(|recovered| recovered.region);
        recovered
    }

    fn count_fault(&self) -> Fault {
        let [one, two, three] = [1, 2, 3].map(|body| self.symbology.table().elements(body));
        let (symbology, found) = (self.symbology, plural(self.scan.widths.len(), "region"));
        Fault::new(format!("the scan has {found}; {symbology} has {one}, {two}, {three} and so on"))
    }

    fn width_fault(&self) -> Fault {
        let outlier = self.rule.outlier(&self.scan.widths);
        let (region, width, [from, to]) = (outlier.region, outlier.width, outlier.needed);
        let class = if outlier.wide { "wide" } else { "narrow" };
        let reason =
            format!("region {region} measures {width}; a {class} one needed {from} to {to}");
        Fault { regions: Some([region; 2]), needed: Some([from, to]), ..Fault::new(reason) }
    }

    fn pattern_fault(
        &self,
        classes: &[Class],
        place: usize,
        places: usize,
        reversed: bool,
    ) -> Fault {
        let (table, [first, last]) =
            (self.symbology.table(), self.regions(place, places, reversed));
        let gap = if reversed { first } else { last };
        if table.discrete && place + 1 < places && classes[gap] == WIDE {
            let reason = format!("region {gap} lies between two characters, so it must be narrow");
            return Fault { regions: Some([gap; 2]), ..Fault::new(reason) };
        }
        let reason = match place {
            0 => "neither end of the scan is a start pattern".to_owned(),
            _ if place + 1 == places => format!("regions {first} to {last} are not a stop pattern"),
            _ => format!("regions {first} to {last} are not a character that a message can hold"),
        };
        Fault { regions: Some([first, last]), ..Fault::new(reason) }
    }

    fn check_fault(&self, mismatch: Mismatch, places: usize, reversed: bool) -> Fault {
        let fault = Fault::new(mismatch.to_string());
        let Mismatch::Wrong { place, expected, .. } = mismatch else {
            return fault;
        };
        let place = 1 + place / self.symbology.table().body[0].text.len();
        let regions = Some(self.regions(place, places, reversed));
        Fault { regions, expected: Some(expected), ..fault }
    }
}
