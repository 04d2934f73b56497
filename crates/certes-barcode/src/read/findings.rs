//! Collects symbols and candidates, each place once, and turns them into a report.

use certes_core::{Outcome, Stopped};
use certes_vision::Point;

use super::ReadOptions;
use super::claim::{Claim, Doubt};
use super::profile::{Profile, Span};
use super::report::{Candidate, Guess, Reading, Symbol, Trace};
use crate::check::Message;

/// The most candidates reported.
const MOST_CANDIDATES: usize = 16;

/// A convex quadrilateral in the picture, clockwise.
#[derive(Clone, Copy)]
pub(super) struct Outline(pub [Point; 4]);

impl Outline {
    pub(super) fn centre(&self) -> Point {
        (self.0[0] + self.0[1] + self.0[2] + self.0[3]) * 0.25
    }

    pub(super) fn contains(&self, point: Point) -> bool {
        (0..4).all(|i| {
            (self.0[(i + 1) % 4] - self.0[i]).perpendicular().dot(point - self.0[i]) >= 0.0
        })
    }

    /// From the middle of one end to the middle of the other.
    pub(super) fn length(&self) -> f32 {
        (self.0[1] + self.0[2] - self.0[0] - self.0[3]).length() / 2.0
    }

    fn rounded(&self) -> [[f32; 2]; 4] {
        self.0.map(|corner| [corner.x, corner.y].map(|value| rounded(value, 10.0)))
    }
}

fn rounded(value: f32, parts: f32) -> f32 {
    (value * parts).round() / parts
}

/// What came of examining one span.
pub(super) struct Finding {
    pub span: Span,
    pub claim: Option<Claim>,
}

impl Finding {
    pub(super) fn is_sure(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| claim.doubt.is_none())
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
    symbols: Vec<(Outline, Symbol)>,
    /// Each with whether it was read clearly, and refused only by the options.
    candidates: Vec<(Outline, Candidate, bool)>,
}

impl<'a> Findings<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Self {
        Self { options, symbols: Vec::new(), candidates: Vec::new() }
    }

    pub(super) fn count(&self) -> usize {
        self.symbols.len()
    }

    /// Whether the bars at `point` have been read already.
    pub(super) fn covers(&self, point: Point) -> bool {
        let refused = self.candidates.iter().filter(|it| it.2).map(|it| &it.0);
        self.symbols.iter().map(|it| &it.0).chain(refused).any(|outline| outline.contains(point))
    }

    pub(super) fn add(&mut self, finding: &Finding, profile: &Profile, outline: Outline) {
        if self.covers(outline.centre()) {
            return;
        }
        let trace = self.options.trace.then(|| finding.trace(profile));
        let corners = outline.rounded();
        let judged = finding.claim.as_ref().ok_or_else(|| Doubt::NoMatch.to_string());
        match judged.and_then(|claim| Ok((claim, self.message(claim)?))) {
            Ok((claim, message)) => {
                let [module, ratio, margin] =
                    [outline.length() / claim.modules(), claim.ratio, claim.margin]
                        .map(|it| rounded(it, 100.0));
                let (inverted, method) = (finding.span.inverted, claim.method);
                let symbol =
                    Symbol { message, corners, inverted, method, module, ratio, margin, trace };
                self.symbols.push((outline, symbol));
            }
            Err(reason) => {
                // A word that fits poorly is no better than any other, and would only mislead.
                let claims =
                    finding.claim.iter().filter(|claim| claim.doubt != Some(Doubt::PoorFit));
                let guesses = (claims
                    .flat_map(|claim| [&claim.word].into_iter().chain(&claim.rivals)))
                .map(|word| Guess { symbology: word.symbology, encoded: word.encoded() })
                .collect();
                self.candidates.push((
                    outline,
                    Candidate { reason, guesses, corners, trace },
                    finding.is_sure(),
                ));
            }
        }
    }

    /// What `claim` says, or why it is not an answer.
    fn message(&self, claim: &Claim) -> Result<Message, String> {
        let symbology = claim.word.symbology;
        if let Some(doubt) = claim.doubt {
            return Err(doubt.to_string());
        }
        if !self.options.symbologies.contains(&symbology) {
            return Err(format!("it is {symbology}, which was not asked for"));
        }
        self.options.checks.suits(symbology).map_err(|error| error.message().to_owned())?;
        self.options.checks.apply(&claim.word).map_err(|mismatch| mismatch.to_string())
    }

    pub(super) fn into_reading(mut self, progress: Result<(), Stopped>) -> Reading {
        self.candidates.sort_by_key(|(_, candidate, clear)| (!clear, candidate.guesses.is_empty()));
        let mut shown: Vec<Outline> = self.symbols.iter().map(|it| it.0).collect();
        let mut candidates = Vec::new();
        for (outline, candidate, _) in self.candidates {
            let overlaps = |other: &Outline| {
                other.contains(outline.centre()) || outline.contains(other.centre())
            };
            if candidates.len() < MOST_CANDIDATES && !shown.iter().any(overlaps) {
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
            (Err(Stopped), _) => (Outcome::Unfinished, "the search was stopped"),
            _ if !symbols.is_empty() => (Outcome::Solved, ""),
            (_, Some(candidate)) => (Outcome::NotFound, candidate.reason.as_str()),
            (_, None) => (Outcome::NotFound, "nothing looks like a barcode"),
        };
        let reason = symbols.is_empty().then(|| reason.to_owned());
        Reading { outcome, symbols, candidates, reason }
    }
}
