//! Deduces a word from grey levels, when the edges are not to be trusted.
//!
//! Every symbology, direction, ratio and gap is searched at every plausible module with stock
//! templates. The closest words are fitted in full; each fit then straightens the profile and draws
//! its own templates, and the search is repeated with them until the word holds still. Check
//! characters play no part, since so wide a search would satisfy them by chance.
//!
//! Modular symbologies have so many more words that they come close to anything, so they are
//! searched apart from the rest. Their lengths leave few modules to try, and their next word comes
//! from [`Rivals`].

use certes_core::{Budget, Stopped};

use super::edges::Spelling;
use super::margin::Margin;
use super::model::Model;
use super::profile::Span;
use super::rivals::Rivals;
use super::search::{Darkness, MARGIN, Path, Search};
use super::templates::{BLURS, Bank, PER_MODULE, Style};
use super::window::Window;
use crate::definitions::tables;
use crate::symbology::Symbology;
use crate::table::{Table, Word};

/// Each module tried is this much longer than the last. A search absorbs about 3% either way.
const MODULE_STEP: f32 = 1.04;
/// The most modules in a symbol that is searched for: some 60 characters of Code 39.
const MAX_MODULES: f32 = 1000.0;
/// The most modules that each visible edge stands for, at each of the stock blurs.
const MODULES_PER_EDGE: [f32; BLURS.len()] = [2.6, 3.0, 4.0, 5.0, 7.0, 10.0, 12.0, 12.0];
/// The same for a modular symbology of any length, in a crisp span and in any other. Only one of a
/// fixed length can be told when more of its edges are lost.
const MODULES_PER_OPEN_EDGE: [f32; 2] = [2.4, 6.5];
/// The fewest for a modular symbology. Its elements average 1.5 modules or more, and dirt adds a few.
const LEAST_PER_MODULAR_EDGE: f32 = 1.25;
/// The root mean square error past which stock templates plainly do not match, at each blur.
/// Smooth templates come close to anything, so they are held to more.
const LOOSEST: [f32; BLURS.len()] = [0.22, 0.21, 0.19, 0.17, 0.15, 0.125, 0.11, 0.1];
/// How many times the best match's squared error another may have and still be fitted.
const CONTENDING: f32 = 2.2;
/// The most words of each league fitted from one search: of two widths, and modular.
const MAX_FITTED: [usize; 2] = [8, 2];
/// For the same two, how many times the best fit's squared error makes a fit not worth improving on.
const HOPELESS: [f32; 2] = [2.0, 4.0];
/// Modular templates know less of their neighbours, so on photographs they match more loosely.
const MODULAR_BOUNDS: [f32; 2] = [1.2, 2.4];

/// Words compete for a fit only within their league. EAN-13 has its own: it is the commonest of all,
/// and under heavy blur its templates match worse than shorter words that are wrong.
fn league(table: &Table) -> usize {
    usize::from(table.symbologies.contains(&Symbology::Ean13))
}

/// Which stock templates a search uses at each module.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// The Gaussian blur that the symbol's flanks suggest.
    Likely,
    /// Every large disc. A disc gives a thin bar the same steep flanks whatever its size.
    Defocused,
    /// The Gaussian blurs on either side of the likely one.
    Nearby,
}

impl Pass {
    /// Indices into [`BLURS`], given the blur in modules that the flanks suggest.
    fn blurs(self, suggested: f32, modular: bool) -> Vec<usize> {
        let likely = BLURS[..BLURS.len() - 2 + usize::from(modular)]
            .partition_point(|stock| stock * 1.095 < suggested);
        match self {
            Self::Likely => vec![likely],
            Self::Defocused => (3..BLURS.len() - 1)
                .filter(|&i| (0.3..1.15).contains(&(suggested / BLURS[i])))
                .collect(),
            Self::Nearby => [likely.wrapping_sub(1), likely + 1]
                .into_iter()
                .filter(|&i| i < BLURS.len())
                .collect(),
        }
    }
}

/// How far to search.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Whether to go on when the likeliest blur gives no answer.
    pub thorough: bool,
    /// The share by which the label seems to grow from its middle to the end of the span.
    pub taper: f32,
}

impl Effort {
    pub(super) const FULL: Self = Self { thorough: true, taper: 0.0 };

    /// The passes to make, each with its taper. The measured one is rough, so none is tried too.
    pub(super) fn passes(self) -> Vec<(Pass, f32)> {
        let tapers = match self.taper.abs() {
            ..0.02 => vec![0.0, 0.045, -0.045],
            ..0.05 => vec![0.0, self.taper, 2.0 * self.taper],
            _ => vec![self.taper, 0.0, 0.55 * self.taper],
        };
        let mut passes = vec![(Pass::Likely, tapers[0])];
        if self.thorough {
            passes.extend([(Pass::Defocused, tapers[0]), (Pass::Nearby, tapers[0])]);
            passes.extend([
                (Pass::Likely, tapers[1]),
                (Pass::Likely, tapers[2]),
                (Pass::Defocused, tapers[1]),
            ]);
        }
        passes
    }
}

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
    windows: &'a [Window; 2],
    modular: bool,
    /// The share of the loosest squared error past which words are not wanted. Good ones tighten it.
    /// There is one for each [`league`].
    bounds: [f32; 2],
    /// The shortest module that the picture's pixels could show.
    finest: f32,
    search: Search,

    /// Every word fitted so far, once, the best first.
    pub fits: Vec<Fit>,
}

impl<'a> Deduction<'a> {
    pub(super) fn new(
        span: &'a Span,
        windows: &'a [Window; 2],
        modular: bool,
        finest: f32,
    ) -> Self {
        Self {
            span,
            windows,
            modular,
            bounds: if modular { MODULAR_BOUNDS } else { [1.0; 2] },
            finest,
            search: Search::default(),
            fits: Vec::new(),
        }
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

    /// The mean squared error of the best fit.
    pub(super) fn error(&self) -> f32 {
        self.fits.first().map_or(f32::INFINITY, |fit| fit.model.error)
    }

    /// Searches for words and fits the closest. True once there is no point in searching on: a word
    /// fits beyond any doubt, or a modular one is `settled`.
    pub(super) fn search(
        &mut self,
        (pass, taper): (Pass, f32),
        settled: impl Fn(&Self) -> bool,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        for found in self.matches(pass, taper, budget)? {
            budget.check()?;
            let window = self.window(found.reversed);
            let anchors =
                anchors(&found.path, |modules| window.position(modules * found.module, taper));
            let model = Model::through(found.path.word, found.style, found.depth, &anchors);
            if self.refine(model, found.reversed)
                && if self.modular {
                    settled(self)
                } else {
                    self.margin(&self.fits[0]).is_decisive()
                }
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The lengths of a module to try, each with the one table that it suits, if there is one.
    fn modules(&self) -> Vec<(f32, Option<&'static Table>)> {
        let Window { ends: [start, end], blur, .. } = self.windows[0];
        // Some bar and space take at least three modules. Blur may hide all but every fifth or so.
        let longest = (0.4 * self.span.period(0.95)).min((end - start) / 24.0);
        let [blurs, periods] = if self.modular { [4.0, 16.0] } else { [1.45, 10.0] };
        let shortest =
            (blur / blurs).max(self.span.period(0.25) / periods).max((end - start) / MAX_MODULES);
        let shortest = shortest.max(self.finest);
        if !self.modular {
            let modules = std::iter::successors(Some(longest), |module| Some(module / MODULE_STEP));
            return modules.take_while(|&module| module > shortest).map(|it| (it, None)).collect();
        }
        let of_table = |table: &'static Table| {
            let width = move |place, places| table.choices(place, places)[0].modules(0.0, 0.0);
            let module =
                move |places| (end - start) / (0..places).map(|it| width(it, places)).sum::<f32>();
            let counts = table.fixed_places().map_or(4..usize::MAX, |places| places..places + 1);
            let modules = counts.map(module).take_while(move |&module| module > shortest);
            modules.filter(move |&module| module < longest).map(move |module| (module, Some(table)))
        };
        tables().filter(|table| table.modular).flat_map(of_table).collect()
    }

    /// The closest distinct words under stock templates, the best first.
    fn matches(&mut self, pass: Pass, taper: f32, budget: &Budget) -> Result<Vec<Match>, Stopped> {
        let Window { ends: [start, end], blur, .. } = self.windows[0];
        let (mut matches, modular, mut bounds) = (Vec::new(), self.modular, self.bounds);
        let most_open = MODULES_PER_OPEN_EDGE[usize::from(!self.span.is_crisp())];
        for (module, table) in self.modules() {
            budget.check()?;
            // Only blur hides edges, so the sharper the symbol the fewer modules each stands for.
            let per_edge = self.span.length() / module / self.span.edges.len() as f32;
            let is_open = table.is_some_and(|table| table.fixed_places().is_none());
            if is_open && per_edge > most_open || modular && per_edge < LEAST_PER_MODULAR_EDGE {
                continue;
            }
            // Guards of one-module bars make a flank seem more blurred than the lost edges allow.
            let most = if modular { 0.25 + 0.17 * per_edge } else { f32::INFINITY };
            let mut blurs = pass.blurs((blur / module).min(most), modular);
            blurs.retain(|&blur| (1.0..MODULES_PER_EDGE[blur]).contains(&per_edge));
            for window in self.windows.iter().filter(|_| !blurs.is_empty()) {
                let (count, step) = (samples_in((end - start) / module), module / PER_MODULE);
                let darkness = Darkness::new(window.darkness(-MARGIN * module, step, count, taper));
                let banks = |&blur: &usize| {
                    Bank::stock(modular, blur, matches!(pass, Pass::Defocused))
                        .iter()
                        .filter(|bank| table.is_none_or(|table| std::ptr::eq(table, bank.table)))
                        .map(move |bank| (bank, LOOSEST[blur]))
                };
                for (bank, loosest) in blurs.iter().flat_map(banks) {
                    let (scale, bound) =
                        ((bank.peak * loosest).powi(2), &mut bounds[league(bank.table)]);
                    if let Some(mut path) =
                        self.search.best(&darkness, bank, bank.peak, *bound * scale)
                    {
                        path.error /= scale;
                        *bound = bound.min(CONTENDING * path.error);
                        let (reversed, depth) = (window.reversed, window.depth / bank.peak);
                        matches.push(Match { path, reversed, style: bank.style, module, depth });
                    }
                }
            }
        }
        self.bounds = bounds;
        matches.retain(|found| found.path.error <= bounds[league(found.path.word.table)]);
        matches.sort_by(|a, b| a.path.error.total_cmp(&b.path.error));
        let mut distinct: Vec<Match> = Vec::new();
        for found in matches {
            let same = |other: &Match| {
                other.path.word == found.path.word && other.reversed == found.reversed
            };
            let rivals = distinct
                .iter()
                .filter(|it| league(it.path.word.table) == league(found.path.word.table));
            if rivals.count() < MAX_FITTED[usize::from(modular)] && !distinct.iter().any(same) {
                distinct.push(found);
            }
        }
        Ok(distinct)
    }

    fn known(&self, word: &Word, reversed: bool) -> bool {
        self.fits.iter().any(|fit| fit.model.word == *word && fit.reversed == reversed)
    }

    /// Fits `model`, then each new word that searching with the last fit's own templates gives.
    /// True if that finds a new best fit.
    fn refine(&mut self, mut model: Model, reversed: bool) -> bool {
        let mut improved = false;
        for _ in 0..4 {
            if self.known(&model.word, reversed) {
                break;
            }
            let window = &self.windows[usize::from(reversed)];
            let fit = model.fitted(&window.samples, if self.modular { 5 } else { 10 });
            let next = if fit.error > HOPELESS[usize::from(self.modular)] * self.error() {
                None
            } else if self.modular {
                Some(fit.with_word(Rivals::of(&fit, &window.samples).best()))
            } else {
                let seen = fit.seen(&window.samples);
                let darkness =
                    resample(fit.modules(), |at| window.samples.look_up(&seen, fit.position(at)));
                let bank = Bank::new(fit.word.table, fit.style());
                self.search.best(&darkness, &bank, 1.0, LOOSEST[0].powi(2)).map(|path| {
                    let anchors = anchors(&path, |at| fit.position(at));
                    Model::through(path.word, fit.style(), 1.0, &anchors).lit_as(&fit)
                })
            };
            let place = self.fits.partition_point(|other| other.model.error <= fit.error);
            self.fits.insert(place, Fit { model: fit, reversed });
            improved |= place == 0;
            let Some(next) = next else { break };
            model = next;
        }
        improved
    }
}

/// A symbol of so many `modules`, given its darkness at any number of modules from its start.
fn resample(modules: f32, darkness: impl Fn(f32) -> f32) -> Darkness {
    let level = |i: usize| darkness(i as f32 / PER_MODULE - MARGIN);
    Darkness::new((0..samples_in(modules)).map(level).collect())
}

fn samples_in(modules: f32) -> usize {
    ((modules.min(2.0 * MAX_MODULES) + 2.0 * MARGIN) * PER_MODULE) as usize + 1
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
