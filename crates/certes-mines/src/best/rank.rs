//! Ranks guesses by looking ahead.
//!
//! The promising cells get a *glance*: a preview of each number that they may show. Those that
//! come out close to the best get a *close look*: each number is put on the board, and the best
//! next move there is found by glancing in turn. Scoring by the safety of the next move, and
//! crediting cells that would break up a 50/50, are ideas from David Hill's solver.

use certes_core::{Budget, Stopped};

use super::features::{Feature, Features};
use super::odds::Odds;
use super::outlook::{Outlook, Prospects};
use super::position::{Position, State};
use super::preview::Preview;
use super::survey::{Finding, survey};
use super::twins::{self, Twins};
use super::weights::{CLOSE_LOOK, GLANCE};

/// Before a glance, a guess loses this much for each neighbour in the interior, and for each unknown
/// neighbour: the more of them, the less its number can settle. Neither is tuned.
const INTERIOR_PENALTY: f32 = 0.008;
const NEIGHBOUR_PENALTY: f32 = 0.002;

/// A cell that starts this far behind gets no glance. Hill's solver stops at 10% less safe.
const GLANCE_MARGIN: f32 = 0.11;

/// A cell that a glance puts this far behind is almost never best after a close look.
const CLOSE_MARGIN: f32 = 0.025;

/// How many next guesses a close look glances at.
const FOLLOW_UPS: usize = 5;

/// A close look passes over numbers rarer than this, and those that free more safe cells.
const RARE: f32 = 0.01;
const FEW_SAFE: usize = 2;

/// Fewer linked unknown cells than this are a small patch.
const SMALL_PATCH: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Rated {
    pub(super) spot: usize,
    /// Whether it can show only one number.
    pub(super) dead: bool,
    pub(super) score: f32,
    pub(super) features: Features,
}

pub(super) struct Ranker<'a> {
    position: &'a Position,
    odds: &'a Odds,
    twins: &'a [Twins],
    /// Cells that are proved safe and not yet open. Only a supposed position has any.
    waiting: &'a [usize],
    preview: Preview,
}

impl<'a> Ranker<'a> {
    pub(super) fn new(position: &'a Position, odds: &'a Odds, twins: &'a [Twins]) -> Self {
        Self { position, odds, twins, waiting: &[], preview: Preview::default() }
    }

    /// Glances at up to `most` promising living cells, and the dead ones met on the way. At least
    /// one is rated, whatever the budget. The best comes first.
    pub(super) fn glance_around(&mut self, most: usize, budget: &Budget) -> Vec<Rated> {
        let mut rated = Vec::new();
        let (mut living, mut bar) = (0, f32::NEG_INFINITY);
        for (promise, spot) in self.promising(4 * most) {
            if promise < bar || living == most || (!rated.is_empty() && budget.check().is_err()) {
                break;
            }
            let guess = self.glance(spot);
            if !guess.dead {
                living += 1;
                bar = bar.max(promise - GLANCE_MARGIN);
            }
            rated.push(guess);
        }
        sort(&mut rated);
        rated
    }

    /// The `most` promising unknown cells, in order. One stands for all its like in the deep interior.
    fn promising(&self, most: usize) -> Vec<(f32, usize)> {
        let (position, odds) = (self.position, self.odds);
        let mut cheap_deaths = vec![0.0; position.spots()];
        for twins in self.twins {
            twins.involved().for_each(|spot| cheap_deaths[spot] += twins.chance as f32);
        }
        let mut met = [false; 9];
        let mut cells = Vec::with_capacity(position.unknown_count());
        let mut frontier_around = vec![0_u8; position.spots()];
        for &cell in &odds.diagram.cells {
            position.around(cell).into_iter().for_each(|spot| frontier_around[spot] += 1);
        }
        for spot in position.unknown() {
            let around = position.unknown_count_around(spot);
            let interior = around - usize::from(frontier_around[spot]);
            let deep_interior = odds.in_interior(spot) && interior == around && around > 3;
            if !(deep_interior && std::mem::replace(&mut met[around], true)) {
                let risk = f32::max(odds.risk(spot) as f32 - cheap_deaths[spot], 0.0);
                let penalty =
                    INTERIOR_PENALTY * interior as f32 + NEIGHBOUR_PENALTY * around as f32;
                cells.push(((1.0 - risk).ln() - penalty, spot));
            }
        }
        let order = |a: &(f32, usize), b: &(f32, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        if most < cells.len() {
            cells.select_nth_unstable_by(most, order);
            cells.truncate(most);
        }
        cells.sort_unstable_by(order);
        cells
    }

    fn interior_around(&self, spot: usize) -> usize {
        self.position.unknown_around(spot).filter(|&other| self.odds.in_interior(other)).count()
    }

    pub(super) fn glance(&mut self, spot: usize) -> Rated {
        self.preview.open(self.position, self.odds, spot);
        let mut features = Features::default();
        for (number, chance) in self.preview.numbers() {
            self.prospects(number).add_to(&mut features, chance);
        }
        if self.position.state(spot) == State::Unknown {
            self.describe_place(spot, &mut features);
            self.describe_risk(spot, &mut features);
        }
        let score = features.score(&GLANCE, self.position);
        Rated { spot, dead: self.preview.numbers().count() < 2, score, features }
    }

    fn prospects(&self, number: usize) -> Prospects {
        let Self { position, odds, ref preview, .. } = *self;
        Outlook { position, odds, preview, number }.prospects(self.waiting)
    }

    fn describe_place(&self, spot: usize, features: &mut Features) {
        let position = self.position;
        let around = position.around(spot).map(|other| position.state(other));
        let count = |state| around.iter().filter(|&&other| other == state).count() as f32;
        features[Feature::Enclosed] = self.is_enclosed(spot).into();
        features[Feature::InInterior] = self.odds.in_interior(spot).into();
        features[Feature::OnEdge] = (count(State::Wall) == 3.0).into();
        features[Feature::InteriorAround] = self.interior_around(spot) as f32;
        features[Feature::CluesAround] = count(State::Open);
        features[Feature::MinesAround] = count(State::Mine);
    }

    fn is_enclosed(&self, spot: usize) -> bool {
        let (mut patch, mut size) = ([spot; SMALL_PATCH + 8], 1);
        let mut visited = 0;
        while visited < size && size < SMALL_PATCH {
            for other in self.position.unknown_around(patch[visited]) {
                if !patch[..size].contains(&other) {
                    patch[size] = other;
                    size += 1;
                }
            }
            visited += 1;
        }
        size < SMALL_PATCH
    }

    fn describe_risk(&self, spot: usize, features: &mut Features) {
        let risk = self.odds.risk(spot) as f32;
        let safety = (1.0 - risk).max(f32::EPSILON);
        let raised = |other| {
            self.preview.risk_if_safe(self.position, self.odds, other)
                / (self.odds.risk(other) as f32).max(f32::EPSILON)
        };
        let (mut in_twins, mut in_fence) = (0.0, 0.0);
        // All the interior that the cell does not touch is raised alike.
        let mut far = None;
        for twins in self.twins {
            let chance = twins.chance as f32;
            if twins.in_interior && !twins.involved().any(|other| self.position.near(other, spot)) {
                let far = *far.get_or_insert_with(|| raised(twins.cells[0].0));
                let factor = twins.fence.iter().fold(far, |factor, _| factor * far);
                features[Feature::TwinsRaised] += chance * (factor.min(4.0) - 1.0);
            } else if twins.fence.contains(&spot) {
                in_fence += chance;
            } else if twins.involved().any(|other| other == spot) {
                in_twins += chance;
            } else {
                // The cells are taken to be independent, which the cap keeps within reason.
                let swap: f32 = twins.cells.iter().map(|&(other, _)| raised(other)).sum();
                let fence: f32 = twins.fence.iter().map(|&other| raised(other)).product();
                let factor = fence * swap / twins.cells.len() as f32;
                features[Feature::TwinsRaised] += chance * (factor.min(4.0) - 1.0);
            }
        }
        let in_twins = risk.min(safety).min(in_twins);
        features[Feature::Safety] = safety.ln();
        features[Feature::InTwins] = (in_twins / safety).ln_1p();
        features[Feature::InFence] = (f32::min(in_fence, risk - in_twins) / safety).ln_1p();
    }

    /// Reorders up to `most` of the leaders of `rated` by a close look at each.
    pub(super) fn look_closely(
        &mut self,
        rated: &mut [Rated],
        most: usize,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let close = |guess: &&Rated| !guess.dead && guess.score > rated[0].score - CLOSE_MARGIN;
        let mut leaders: Vec<_> = rated.iter().take(most).take_while(close).copied().collect();
        if leaders.len() > 1 {
            for guess in &mut leaders {
                self.follow_up(guess, budget);
                budget.check()?;
            }
            sort(&mut leaders);
            rated[..leaders.len()].copy_from_slice(&leaders);
        }
        Ok(())
    }

    /// Adds to a guess the features of the moves that would follow it, and scores it again.
    pub(super) fn follow_up(&mut self, guess: &mut Rated, budget: &Budget) {
        self.preview.open(self.position, self.odds, guess.spot);
        for (number, chance) in self.preview.numbers() {
            let prospects = self.prospects(number);
            if prospects.safe > FEW_SAFE {
                continue;
            }
            let next = (chance > RARE).then(|| self.next_score(guess.spot, number, budget));
            let (name, unexamined) = match prospects.safe {
                0 => (Feature::NextGuess, -prospects.risks[0]),
                _ => (Feature::NextSafeCell, 0.0),
            };
            guess.features[name] += chance * next.flatten().unwrap_or(unexamined);
        }
        guess.score = guess.features.score(&CLOSE_LOOK, self.position);
    }

    /// The score of the best move once `spot` has shown `number`.
    fn next_score(&self, spot: usize, number: usize, budget: &Budget) -> Option<f32> {
        let mut position = self.position.supposing(spot, number);
        let mut waiting = Vec::new();
        // One more clue seldom makes the diagram much larger.
        let max_nodes = 16 * self.odds.diagram.size() + 4096;
        let odds = loop {
            match survey(&mut position, max_nodes, budget) {
                Finding::Safe(spot) => waiting.push(spot),
                Finding::Stuck(survey) => break survey.odds,
                Finding::Cleared | Finding::Tangled => return None,
            }
        };
        let mut ranker = Ranker { waiting: &waiting, ..Ranker::new(&position, &odds, &[]) };
        let informative = waiting.iter().filter(|&&spot| position.unknown_count_around(spot) > 0);
        let mut moves: Vec<_> =
            informative.take(FOLLOW_UPS).map(|&spot| ranker.glance(spot)).collect();
        if moves.iter().all(|next| next.dead) {
            let twins = twins::find(&position, &odds, budget);
            moves = Ranker::new(&position, &odds, &twins).glance_around(FOLLOW_UPS, budget);
        }
        sort(&mut moves);
        // Worse guesses than this are 50/50s, which cost the same whenever they are taken.
        moves.first().map(|next| next.score.max(-0.4))
    }
}

/// Living cells first, by score. Ties keep their order.
pub(super) fn sort(rated: &mut [Rated]) {
    rated.sort_by(|a, b| a.dead.cmp(&b.dead).then(b.score.total_cmp(&a.score)));
}
