//! The verdict on one scan.
//!
//! With two widths, each region is classed as narrow, wide or either, and the patterns that fit a
//! place are found by masks. Other symbologies are spelt in [`super::many_widths`].

use certes_core::Result;
use certes_core::text::{list, plural};

use super::many_widths;
use super::options::{DecodeOptions, Settings};
use super::report::{Decoding, Fault, Recovered, Verdict};
use super::scan::Scan;
use super::tolerance::{Class, EITHER, Rule, WIDE};
use crate::definitions::{ADD_ONS, add_on_digits, interpret, takes_add_on, transcribe};
use crate::grammar::Convention;
use crate::message::{Message, Mismatch};
use crate::symbology::Symbology;
use crate::table::{Element, Table, Word};

/// Patterns tried for one scan before it is called ambiguous: a few milliseconds' work.
const MAX_TRIED: usize = 200_000;
/// Enough candidates to show a person; the search stops there.
const MAX_CANDIDATES: usize = 10;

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
    let Settings { symbology, table, rule, convention, verdict_only } = options.settle()?;
    let unmeasured =
        scan.widths.iter().map(|width| u32::from(width.is_none())).sum::<u32>() as usize;
    Ok(Decoder { scan, unmeasured, symbology, table, rule, convention, verdict_only }.decode())
}

struct Decoder<'a> {
    scan: &'a Scan,
    unmeasured: usize,
    symbology: Symbology,
    table: &'static Table,
    rule: Rule,
    convention: Convention,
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
        let (widths, table) = (&self.scan.widths, self.table);
        let blank = Decoding::new(self.scan.case, self.symbology);
        let add_on = self.add_on();
        let own = widths.len() - add_on.map_or(0, |it| it.1 + 1);
        let Some(places) = table.places(own).filter(|&places| places > 2) else {
            return blank.failing(Verdict::BadCode, self.why(|| self.count_fault()));
        };
        // More than a third of the regions are narrow, so past this test a narrow one is measured.
        if 3 * self.unmeasured > widths.len() {
            let fault =
                self.why(|| Fault::new("more than a third of the regions were not measured"));
            return blank.failing(Verdict::Ambiguous, fault);
        }
        if !table.two_width {
            return self.decode_many_widths(blank, places, add_on.map(|it| it.0));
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
            (reversed, self.why(|| self.pattern_fault(Some(&classes), place, places, reversed)))
        })
    }

    /// The table of the add-on that the number of regions leaves room for, and its elements.
    fn add_on(&self) -> Option<(&'static Table, usize)> {
        let elements = |table: &Table| table.fixed_places().map(|places| table.elements(places));
        let own = elements(self.table).filter(|_| takes_add_on(self.symbology))?;
        let rest = self.scan.widths.len().checked_sub(own + 1)?;
        ADD_ONS.iter().find(|table| elements(table) == Some(rest)).map(|table| (table, rest))
    }

    fn decode_many_widths(
        &self,
        blank: Decoding,
        places: usize,
        add_on: Option<&'static Table>,
    ) -> Decoding {
        let (mut widths, mut found) = (self.scan.widths.clone(), Spellings::default());
        let (own, mut stuck) = (self.table.elements(places), [0; 2]);
        for reversed in [false, true] {
            let mut add_ons = Vec::from_iter(add_on.is_none().then_some(None));
            if let Some(table) = add_on {
                let _ = many_widths::spell(&widths[own + 1..], table, self.rule, &mut |word| {
                    add_ons.extend(word.filter(Word::verifies).map(|it| Some(add_on_digits(&it))));
                    found.tried += 1;
                    found.tried <= MAX_TRIED && add_ons.len() < MAX_CANDIDATES
                });
            }
            let spelt = many_widths::spell(&widths[..own], self.table, self.rule, &mut |word| {
                for (word, digits) in
                    word.iter().flat_map(|word| add_ons.iter().map(move |it| (word, it)))
                {
                    found.tried += places;
                    self.keep(word.clone(), reversed, digits.clone(), &mut found);
                }
                found.tried += 1;
                found.tried <= MAX_TRIED && found.good.len() < MAX_CANDIDATES
            });
            stuck[usize::from(reversed)] = spelt.err().unwrap_or(places);
            widths.reverse();
        }
        self.conclude(blank, found, || {
            let (place, reversed) = (stuck[0].max(stuck[1]), stuck[1] > stuck[0]);
            let fault = || match place {
                _ if place == places => {
                    Fault::new("the regions after the symbol are not an add-on")
                }
                _ => self.pattern_fault(None, place, places, reversed),
            };
            (reversed, self.why(fault))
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
        if spellings.tried > MAX_TRIED || spellings.good.len() > 1 {
            let candidates = spellings.good.into_iter().map(|good| good.2.text).collect();
            let reason = "the regions that were measured do not single out one message";
            let fault = self.why(|| Fault::new(reason));
            return Decoding { candidates, ..blank }.failing(Verdict::Ambiguous, fault);
        }
        match (spellings.good.pop(), spellings.bad) {
            (Some((_, reversed, message)), _) if !message.alternatives.is_empty() => {
                let fault = message.note.and_then(|note| self.why(|| Fault::new(note)));
                let candidates = [vec![message.text], message.alternatives].concat();
                Decoding { reversed, encoded: Some(message.encoded), candidates, ..blank }
                    .failing(Verdict::Ambiguous, fault)
            }
            (Some((word, reversed, message)), _) => {
                let recovered = self.recovered(&word, reversed);
                Decoding { reversed, recovered, ..blank }.saying(message)
            }
            (_, Some((word, reversed, mismatch))) => {
                let verdict = match mismatch {
                    Mismatch::Impossible | Mismatch::Rule(_) => Verdict::BadCode,
                    Mismatch::Unverified | Mismatch::Wrong { index: 0, .. } => Verdict::BadC,
                    Mismatch::Wrong { .. } => Verdict::BadK,
                };
                let fault = self.why(|| self.check_fault(mismatch, word.patterns.len(), reversed));
                Decoding { reversed, encoded: Some(transcribe(&word).1), ..blank }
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
        let table = self.table;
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

        while found.tried <= MAX_TRIED && found.good.len() < MAX_CANDIDATES {
            found.tried += places;
            let chosen = |place: usize| {
                &table.choices(place, places)[fitting[place].1.trailing_zeros() as usize]
            };
            let word = Word { table, patterns: (0..places).map(chosen).collect() };
            if !open || self.keeps_rule(&word, reversed) {
                self.keep(word, reversed, None, found);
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

    fn keep(&self, word: Word, reversed: bool, add_on: Option<String>, found: &mut Spellings) {
        let progress = |mismatch| match mismatch {
            Mismatch::Impossible | Mismatch::Rule(_) => None,
            Mismatch::Unverified => Some(0),
            Mismatch::Wrong { index, .. } => Some(index),
        };
        match interpret(&word, self.symbology, self.convention) {
            Ok(message) => found.good.push((word, reversed, Message { add_on, ..message })),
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
        let table = self.table;
        let (first, length) = (table.offset(place), table.choices(place, places)[0].elements.len());
        let [a, b] = [first, first + length - 1].map(|index| self.region(index, reversed));
        [a.min(b), a.max(b)]
    }

    fn recovered(&self, word: &Word, reversed: bool) -> Vec<Recovered> {
        if self.unmeasured == 0 {
            return Vec::new();
        }
        let mut recovered: Vec<_> = (word.elements().enumerate())
            .map(|(index, element)| (self.region(index, reversed), element))
            .filter(|&(region, _)| self.scan.widths[region].is_none())
            .map(|(region, element)| match element {
                Element::Modules(count) => {
                    Recovered { region, wide: count > 1, modules: Some(count) }
                }
                _ => Recovered { region, wide: element.is_wide(), modules: None },
            })
            .collect();
        recovered.sort_by_key(|recovered| recovered.region);
        recovered
    }

    fn count_fault(&self) -> Fault {
        let counts = match self.table.fixed_places() {
            Some(places) => {
                let own = self.table.elements(places);
                format!("{own}, or with an add-on {}", list([own + 14, own + 32], "or"))
            }
            None => {
                let [one, two, three] = [3, 4, 5].map(|places| self.table.elements(places));
                format!("{one}, {two}, {three} and so on")
            }
        };
        let found = plural(self.scan.widths.len(), "region");
        Fault::new(format!("the scan has {found}; {} has {counts}", self.symbology))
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
        classes: Option<&[Class]>,
        place: usize,
        places: usize,
        reversed: bool,
    ) -> Fault {
        let (table, [first, last]) = (self.table, self.regions(place, places, reversed));
        let gap = if reversed { first } else { last };
        if table.discrete && place + 1 < places && classes.is_some_and(|it| it[gap] == WIDE) {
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
        let place = 1 + place / self.table.body()[0].text.len();
        let regions = Some(self.regions(place, places, reversed));
        Fault { regions, expected: Some(expected), ..fault }
    }
}
