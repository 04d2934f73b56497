//! Collects symbols and candidates, each place once, and turns them into a report.

use certes_core::{Outcome, Stopped};
use certes_vision::{Grey, Point};

use super::add_on::AddOn;
use super::claim::{Claim, Doubt};
use super::numeric::rounded;
use super::options::ReadOptions;
use super::outline::Outline;
use super::profile::{Profile, Span};
use super::report::{Candidate, Guess, NOTHING, Reading, STOPPED, Symbol, Trace};
use crate::definitions::{takes_add_on, transcribe};
use crate::message::Message;

/// The most candidates reported.
const MAX_CANDIDATES: usize = 1000;

const MATRIX: &str =
    "this looks like a 2D code, such as QR or Data Matrix, and Certes reads only linear ones";

/// What came of examining one span.
pub(super) struct Finding {
    pub span: Span,
    pub claim: Option<Claim>,
}

impl Finding {
    pub(super) fn is_sure(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| claim.doubt.is_none())
    }

    /// Its claim, if that is sure and may have an add-on.
    pub(super) fn retail(&self) -> Option<&Claim> {
        self.claim.as_ref().filter(|claim| self.is_sure() && takes_add_on(claim.word.symbology()))
    }

    /// The first and last edge, in reading order.
    pub(super) fn ends(&self) -> [f32; 2] {
        self.claim.as_ref().map_or(self.span.ends(), Claim::ends)
    }

    fn trace(&self, profile: &Profile) -> Trace {
        let ([first, last], margin) = (self.ends(), 3.0 * self.span.period(0.5));
        let to = ((first.max(last) + margin) as usize + 1).min(profile.levels.len());
        let from = ((first.min(last) - margin) as usize).min(to - 1);
        let mut levels: Vec<f32> =
            profile.levels[from..to].iter().map(|&level| rounded(level, 10.0)).collect();
        if first > last {
            levels.reverse();
        }
        let index = |at: f32| {
            rounded(if first > last { (to - 1) as f32 - at } else { at - from as f32 }, 100.0)
        };
        let edges = self.claim.as_ref().map_or(&self.span.edges, |claim| &claim.edges);
        Trace { levels, bars: edges.as_chunks().0.iter().map(|bar| bar.map(index)).collect() }
    }
}

/// The symbols and candidates of one picture.
pub(super) struct Findings<'a> {
    options: &'a ReadOptions,
    picture: Option<Grey<'a>>,
    symbols: Vec<(Outline, Symbol)>,
    /// Each with whether it was read clearly, and refused only by the options.
    candidates: Vec<(Outline, Candidate, bool)>,
    /// Bars that belong to a symbol, and lie outside its corners.
    annexes: Vec<Outline>,
    /// Whether some of the picture was left untried.
    pub gave_up: bool,
    /// How many windows look like part of a 2D code.
    pub lattices: usize,
}

impl<'a> Findings<'a> {
    pub(super) fn new(options: &'a ReadOptions, picture: Option<Grey<'a>>) -> Self {
        Self {
            options,
            picture,
            symbols: Vec::new(),
            candidates: Vec::new(),
            annexes: Vec::new(),
            gave_up: false,
            lattices: 0,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.symbols.len()
    }

    /// Whether the bars at `point` have been read already.
    pub(super) fn covers(&self, point: Point) -> bool {
        let refused = self.candidates.iter().filter(|it| it.2).map(|it| &it.0);
        self.symbols
            .iter()
            .map(|it| &it.0)
            .chain(refused)
            .chain(&self.annexes)
            .any(|outline| outline.contains(point))
    }

    /// Whether a patch of this `height` has been read. On a sheet it may hold more than its middle shows.
    pub(super) fn accounts_for(&self, centre: Point, height: f32) -> bool {
        let is_dwarfed = |(outline, _): &(Outline, Symbol)| {
            outline.contains(centre) && height > 2.0 * (outline.0[3] - outline.0[0]).length()
        };
        self.covers(centre) && !(self.count() > 2 && self.symbols.iter().any(is_dwarfed))
    }

    pub(super) fn add(
        &mut self,
        finding: &Finding,
        profile: &Profile,
        outline: Outline,
        add_on: Option<(AddOn, Outline)>,
    ) {
        if self.covers(outline.centre()) {
            return;
        }
        let trace = self.options.trace.then(|| finding.trace(profile));
        let corners = outline.rounded();
        let judged = finding.claim.as_ref().ok_or_else(|| Doubt::NoMatch.to_string());
        match judged.and_then(|claim| Ok((claim, self.message(claim)?))) {
            Ok((claim, mut message)) => {
                if let Some((AddOn { digits, .. }, outline)) = add_on {
                    message.note = digits.is_none().then(|| {
                        "the bars beside it may be an add-on, and were not read".to_owned()
                    });
                    self.annexes.push(outline);
                    message.add_on = digits;
                }
                let ratio = if claim.word.table.modular { 2.0 } else { claim.ratio };
                let [module, ratio, margin] =
                    [outline.length() / claim.modules(), ratio, claim.margin]
                        .map(|it| rounded(it, 100.0));
                let (inverted, method) = (finding.span.inverted, claim.method);
                let symbol = Symbol {
                    message,
                    page: 1,
                    dpi: None,
                    time: None,
                    corners,
                    inverted,
                    method,
                    module,
                    ratio,
                    margin,
                    trace,
                };
                self.add_symbol(symbol, outline);
            }
            Err(reason) => {
                // A word that fits poorly is no better than any other, and would only mislead.
                let claims =
                    finding.claim.iter().filter(|claim| claim.doubt != Some(Doubt::PoorFit));
                let guesses = (claims
                    .flat_map(|claim| [&claim.word].into_iter().chain(&claim.rivals)))
                .map(transcribe)
                .map(|(symbology, encoded)| Guess { symbology, encoded })
                .collect();
                self.candidates.push((
                    outline,
                    Candidate { reason, guesses, page: 1, corners, trace },
                    finding.is_sure(),
                ));
            }
        }
    }

    /// Whether bars at `outline` run on into a symbol that has been read.
    pub(super) fn adjoins(&self, outline: &Outline) -> bool {
        let turned = Outline([2, 3, 0, 1].map(|corner| outline.0[corner]));
        let joins = |(other, known): &(Outline, Symbol)| {
            [outline, &turned].iter().any(|it| {
                self.picture.and_then(|picture| other.joined(it, known.module, picture)).is_some()
            })
        };
        self.symbols.iter().any(joins)
    }

    /// Adds `symbol`, or widens the one of which it is another part.
    fn add_symbol(&mut self, mut symbol: Symbol, mut outline: Outline) {
        let mut index = 0;
        while let Some((other, known)) = self.symbols.get(index) {
            let picture = self.picture.filter(|_| known.message.encoded == symbol.message.encoded);
            let Some(both) = picture.and_then(|it| other.joined(&outline, known.module, it)) else {
                index += 1;
                continue;
            };
            let known = self.symbols.remove(index).1;
            if known.message.add_on.is_some() || symbol.message.add_on.is_none() {
                symbol = known;
            }
            (outline, symbol.corners, index) = (both, both.rounded(), 0);
        }
        self.symbols.push((outline, symbol));
    }

    /// Lists bars that deserved a deduction, and will not get one.
    pub(super) fn give_up(&mut self, finding: &Finding, profile: &Profile, outline: Outline) {
        let reason = "the search gave up before it came to these bars".to_owned();
        let (corners, trace) =
            (outline.rounded(), self.options.trace.then(|| finding.trace(profile)));
        let candidate = Candidate { reason, guesses: Vec::new(), page: 1, corners, trace };
        self.candidates.push((outline, candidate, false));
        self.gave_up = true;
    }

    /// What `claim` says, or why it is not an answer.
    fn message(&self, claim: &Claim) -> Result<Message, String> {
        claim
            .doubt
            .map_or_else(|| self.options.message(&claim.word), |doubt| Err(doubt.to_string()))
    }

    pub(super) fn into_reading(mut self, progress: Result<(), Stopped>) -> Reading {
        self.candidates.sort_by_key(|(_, candidate, clear)| (!clear, candidate.guesses.is_empty()));
        // Beside unread bars, a window or two of their caption is no 2D code.
        let has_matrix = match self.candidates.first() {
            Some(&(_, _, is_refused)) => !is_refused && self.lattices > 2,
            None => self.lattices > 0,
        };
        let mut shown: Vec<Outline> =
            self.symbols.iter().map(|it| it.0).chain(self.annexes).collect();
        let mut candidates = Vec::new();
        for (outline, candidate, _) in self.candidates {
            let overlaps = |other: &Outline| {
                other.contains(outline.centre()) || outline.contains(other.centre())
            };
            if candidates.len() < MAX_CANDIDATES && !shown.iter().any(overlaps) {
                shown.push(outline);
                candidates.push(candidate);
            }
        }
        // Symbols whose middles are level with one another's bars make a row, read from the left.
        self.symbols.sort_by(|a, b| a.0.centre().y.total_cmp(&b.0.centre().y));
        let level = |a: &(Outline, Symbol), b: &(Outline, Symbol)| {
            a.0.0.iter().any(|corner| corner.y > b.0.centre().y)
        };
        for row in self.symbols.chunk_by_mut(level) {
            row.sort_by(|a, b| a.0.centre().x.total_cmp(&b.0.centre().x));
        }
        let symbols: Vec<Symbol> = self.symbols.into_iter().map(|it| it.1).collect();

        let (outcome, reason) = match (progress, candidates.first()) {
            (Err(Stopped), _) => (Outcome::Unfinished, STOPPED),
            _ if !symbols.is_empty() => (Outcome::Solved, ""),
            _ if has_matrix => (Outcome::NotFound, MATRIX),
            (_, Some(candidate)) => (Outcome::NotFound, candidate.reason.as_str()),
            (_, None) if self.gave_up => (
                Outcome::NotFound,
                "no barcode was found, but parts of the picture were too cluttered to try",
            ),
            (_, None) => (Outcome::NotFound, NOTHING),
        };
        let reason = symbols.is_empty().then(|| reason.to_owned());
        Reading { outcome, symbols, candidates, reason, gave_up: self.gave_up, pages: 1 }
    }
}
