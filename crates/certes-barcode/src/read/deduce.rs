//! Deduces a word from grey levels, when the edges are not to be trusted.
//!
//! Every symbology, direction, ratio and gap is searched at every plausible module with stock
//! templates. The closest words are fitted in full; each fit then straightens the profile and draws
//! its own templates, and the search is repeated with them until the word holds still. Check
//! characters play no part, since so wide a search would satisfy them by chance.

use certes_core::{Budget, Stopped};

use super::edges::Spelling;
use super::margin::Margin;
use super::model::Model;
use super::profile::Span;
use super::search::{Darkness, MARGIN, Path, Search};
use super::templates::{BLURS, Bank, PER_MODULE, Style};
use super::window::Window;
use crate::symbology::Word;

/// Each module tried is this much longer than the last. A search absorbs about 3% either way.
const MODULE_STEP: f32 = 1.04;
/// The most modules in a symbol that is searched for: some 60 characters of Code 39.
const MOST_MODULES: f32 = 1000.0;
/// The root mean square error past which stock templates plainly do not match.
const LOOSEST_MATCH: f32 = 0.19;
/// How many times the best match's squared error another may have and still be fitted.
const CONTENDING: f32 = 3.0;
/// The most words fitted from one search.
const MOST_FITTED: usize = 16;

/// A fitted word.
pub(super) struct Fit {
    pub model: Model,
    pub reversed: bool,
}

/// A word that stock templates match.
struct Match {
    path: Path,
    reversed: bool,
    style: Style,
    module: f32,
    depth: f32,
}

/// The deduction on one span.
pub(super) struct Deduction<'a> {
    span: &'a Span,
    windows: [Window; 2],
    search: Search,
    /// Every word fitted so far, once, the best first.
    pub fits: Vec<Fit>,
}

impl<'a> Deduction<'a> {
    pub(super) fn new(span: &'a Span, windows: [Window; 2]) -> Self {
        Self { span, windows, search: Search::default(), fits: Vec::new() }
    }

    pub(super) fn window(&self, reversed: bool) -> &Window {
        &self.windows[usize::from(reversed)]
    }

    pub(super) fn margin(&self, fit: &Fit) -> Margin {
        Margin::of(&fit.model, &self.window(fit.reversed).samples)
    }

    /// Fits the word that the edges suggest.
    pub(super) fn try_spelling(&mut self, spelling: &Spelling) {
        let Spelling { reversed, ratio, gap, spread, .. } = *spelling;
        let (edges, window) = (&self.span.edges, self.window(reversed));
        let edge = |i: usize| (i, if reversed { -edges[edges.len() - 1 - i] } else { edges[i] });
        let anchors: Vec<_> = (0..edges.len()).map(edge).collect();
        let modules: f32 = spelling.word.elements().map(|it| it.modules(ratio, gap)).sum();
        let blur = (window.blur * modules / self.span.length()).clamp(0.15, 0.7);
        let style = Style { ratio, gap, spread, blur, shape: 0.0 };
        self.refine(Model::through(spelling.word.clone(), style, window.depth, &anchors), reversed);
    }

    /// Searches for words and fits the closest.
    pub(super) fn search(&mut self, budget: &Budget) -> Result<(), Stopped> {
        for found in self.matches(budget)? {
            budget.check()?;
            let start = self.window(found.reversed).ends[0];
            let anchors = anchors(&found.path, |modules| start + modules * found.module);
            let model = Model::through(found.path.word, found.style, found.depth, &anchors);
            self.refine(model, found.reversed);
        }
        Ok(())
    }

    /// The closest distinct words under stock templates, the best first.
    fn matches(&mut self, budget: &Budget) -> Result<Vec<Match>, Stopped> {
        let Window { ends: [start, end], blur, .. } = self.windows[0];
        // A bar and a space take at least two modules. Blur may hide all but every fifth or so.
        let longest = (0.6 * self.span.period(0.1)).min((end - start) / 24.0);
        let shortest = (blur / 1.5).max(self.span.period(0.5) / 12.0).max((end - start) / MOST_MODULES);
        let modules = std::iter::successors(Some(longest), |module| Some(module / MODULE_STEP));

        let (mut matches, mut bound) = (Vec::<Match>::new(), LOOSEST_MATCH.powi(2));
        let darks = self.windows.each_ref().map(|window| -> Vec<f32> {
            window.samples.light.iter().map(|light| (1.0 - light) / window.depth).collect()
        });
        for module in modules.take_while(|&module| module > shortest) {
            budget.check()?;
            let class = BLURS.partition_point(|stock| stock * 1.095 < blur / module).min(BLURS.len() - 1);
            for (window, dark) in self.windows.iter().zip(&darks) {
                let darkness = resample(window, dark, (end - start) / module, |at| window.ends[0] + at * module);
                for bank in Bank::stock(class) {
                    let Some(mut path) = self.search.best(&darkness, bank, bank.peak, bound * bank.peak.powi(2)) else { continue };
                    path.error /= bank.peak.powi(2);
                    bound = bound.min(CONTENDING * path.error);
                    let depth = window.depth / bank.peak;
                    matches.push(Match { path, reversed: window.reversed, style: bank.style, module, depth });
                }
            }
        }
        matches.retain(|found| found.path.error <= bound);
        matches.sort_by(|a, b| a.path.error.total_cmp(&b.path.error));
        let mut distinct: Vec<Match> = Vec::new();
        for found in matches {
            let same = |other: &Match| other.path.word == found.path.word && other.reversed == found.reversed;
            if distinct.len() < MOST_FITTED && !distinct.iter().any(same) {
                distinct.push(found);
            }
        }
        Ok(distinct)
    }

    fn known(&self, word: &Word, reversed: bool) -> bool {
        self.fits.iter().any(|fit| fit.model.word == *word && fit.reversed == reversed)
    }

    /// Fits `model`, then each new word that searching with the last fit's own templates gives.
    fn refine(&mut self, mut model: Model, reversed: bool) {
        for _ in 0..4 {
            if self.known(&model.word, reversed) {
                return;
            }
            let window = &self.windows[usize::from(reversed)];
            let fit = model.fitted(&window.samples, 10);
            let darkness = resample(window, &fit.seen(&window.samples), fit.modules(), |at| fit.position(at));
            let bank = Bank::new(fit.word.symbology, fit.style());
            let next = self.search.best(&darkness, &bank, 1.0, LOOSEST_MATCH.powi(2)).map(|path| {
                let anchors = anchors(&path, |at| fit.position(at));
                Model::through(path.word, fit.style(), 1.0, &anchors).lit_as(&fit)
            });
            let place = self.fits.partition_point(|other| other.model.error <= fit.error);
            self.fits.insert(place, Fit { model: fit, reversed });
            let Some(next) = next else { return };
            model = next;
        }
    }
}

/// `dark` over a symbol of so many `modules`, each of which lies at `position(module)`.
fn resample(window: &Window, dark: &[f32], modules: f32, position: impl Fn(f32) -> f32) -> Darkness {
    let count = ((modules.min(2.0 * MOST_MODULES) + 2.0 * MARGIN) * PER_MODULE) as usize + 1;
    Darkness::new((0..count).map(|i| window.look_up(dark, position(i as f32 / PER_MODULE - MARGIN))).collect())
}

/// The edge at which each pattern of `path` begins, and the last edge, with their positions.
fn anchors(path: &Path, position: impl Fn(f32) -> f32) -> Vec<(usize, f32)> {
    let ends = path.word.patterns.iter().scan(0, |edge, pattern| {
        *edge += pattern.elements.len();
        Some(*edge)
    });
    let positions = path.bounds.iter().map(|bound| position(bound / PER_MODULE - MARGIN));
    std::iter::once(0).chain(ends).zip(positions).collect()
}
