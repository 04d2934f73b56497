//! Fits the weights of the features, and writes `weights.rs`. It takes about twenty minutes:
//!
//! ```text
//! CERTES_WEIGHTS=src/best/weights.rs cargo test --release -p certes-mines --lib print_weights -- --ignored
//! ```
//!
//! `CERTES_ROUNDS` replaces the number of games. Without `CERTES_WEIGHTS` the file is only printed.
//!
//! Wherever a guess is ranked in an expert game, a few rival guesses are each played to the end on
//! the same field. The differences between their results are regressed on the differences between
//! their features. Win or lose would be far too noisy a result, so no game is allowed to die: it
//! scores the product of the chances that it survived, times the exact value of its endgame. When a
//! guess hits a mine, a few mines are moved so that the field is a fair sample of those on which it
//! does not. Rivals soon reach the same position, and then the rest of their luck cancels.
//!
//! Games are played with the present weights, so each run is one step of policy iteration. The
//! close look is fitted to the scores of the present glance: run again after changing that.

use certes_core::Budget;
use fastrand::Rng;

use super::Effort;
use super::choose::{Chooser, Guess, Limits};
use super::diagram::ROOT;
use super::features::{FEATURES, Feature, earliness};
use super::odds::{Interior, Odds};
use super::position::{Position, Prior};
use super::rank::{Ranker, Rated};
use super::survey::{Finding, Survey, survey};
use super::twins;
use super::weights::{CLOSE_LOOK, GLANCE};
use crate::Cell;

const GAMES: usize = 100_000;

/// Guesses that score further than this behind the best are not tried.
const RIVALRY: f32 = 0.04;

/// Before the fit, a feature is expected to move the score by about this much, and by a third of it
/// more at the start of a game. Chosen by cross-validation.
const PRIOR_SPREAD: f64 = 0.006;

#[derive(Clone)]
struct Rollout {
    position: Position,
    mines: Vec<bool>,
    /// Rivals share their luck when mines are moved.
    seed: u64,
}

impl Rollout {
    /// Every fourth game starts with an opening.
    fn new(seed: u64) -> Self {
        let position = Position::new(30, 16, Prior::Left(99));
        let opening = seed.is_multiple_of(4);
        let first = position.spot(if opening { Cell::new(3, 3) } else { Cell::new(0, 0) });
        let kept_clear = |spot| spot == first || (opening && position.near(spot, first));
        let mut places: Vec<_> = position.unknown().filter(|&spot| !kept_clear(spot)).collect();
        let mut rng = Rng::with_seed(seed);
        rng.shuffle(&mut places);
        let mut mines = vec![false; position.spots()];
        places[..99].iter().for_each(|&spot| mines[spot] = true);
        let mut rollout = Self { position, mines, seed: rng.u64(..) };
        rollout.open(first);
        rollout
    }

    fn open(&mut self, spot: usize) {
        let number = self.position.around(spot).iter().filter(|&&other| self.mines[other]).count();
        self.position.open(spot, number as u8);
    }

    /// Plays to the end and returns the score. `visit` sees each position in which a guess is
    /// ranked, and the chance of getting that far.
    fn finish(mut self, mut visit: impl FnMut(&Self, &Survey, &[Rated], f64)) -> f64 {
        let quick = Effort::Quick.limits();
        let limits = Limits { close_looks: 0, narrow_search: 0, nodes: 1 << 24, ..quick };
        let (budget, mut chance) = (Budget::new(), 1.0);
        loop {
            let survey = match survey(&mut self.position, limits.nodes, &budget) {
                Finding::Safe(spot) => {
                    self.open(spot);
                    continue;
                }
                Finding::Cleared | Finding::Tangled => return chance,
                Finding::Stuck(survey) => survey,
            };
            let (position, budget) = (&self.position, &budget);
            let spot = match (Chooser { position, survey: &survey, limits, explain: false, budget })
                .guess()
            {
                Guess::Endgame(end) => return chance * end.wins[0].1 as f64 / end.layouts as f64,
                Guess::Pocket(pocket) => pocket.wins[0].0,
                Guess::FiftyFifty(rated) => rated[0].spot,
                Guess::LookAhead(rated) => {
                    visit(&self, &survey, &rated, chance);
                    rated[0].spot
                }
            };
            chance *= self.survive(&survey.odds, spot);
        }
    }

    /// Opens `spot` safely, and returns the chance that it would have been safe.
    fn survive(&mut self, odds: &Odds, spot: usize) -> f64 {
        if self.mines[spot] {
            self.move_mines(odds, spot);
        }
        self.open(spot);
        1.0 - odds.risk(spot)
    }

    /// Draws the random numbers that could have led to this field, given a mine at `spot`, and
    /// follows the same numbers given none. Most cells come out as they were.
    fn move_mines(&mut self, odds: &Odds, spot: usize) {
        let mut rng =
            Rng::with_seed(self.seed ^ (spot << 16 | self.position.unknown_count()) as u64);
        let [if_safe, if_mine] = [false, true].map(|mine| turns_given(odds, spot, mine));
        let (mut old, mut new) = (ROOT, ROOT);
        for (layer, &cell) in odds.diagram.cells.iter().enumerate() {
            let (start, nodes) = (odds.diagram.span(layer).start, odds.diagram.layer(layer));
            let (was, turn) = (self.mines[cell], if_mine[start + old]);
            let drawn = if was { turn * rng.f64() } else { turn + (1.0 - turn) * rng.f64() };
            self.mines[cell] = drawn < if_safe[start + new];
            old = nodes[old][usize::from(was)] as usize;
            new = nodes[new][usize::from(self.mines[cell])] as usize;
        }
        self.mines[spot] = false;
        let Interior::Left(left) = &odds.interior else {
            unreachable!("an expert diagram fits its limit")
        };
        let mut interior: Vec<_> = self
            .position
            .unknown()
            .filter(|&other| odds.in_interior(other) && other != spot)
            .collect();
        rng.shuffle(&mut interior);
        interior.sort_by_key(|&other| !self.mines[other]);
        interior
            .iter()
            .enumerate()
            .for_each(|(rank, &other)| self.mines[other] = rank < left[new - 1]);
    }
}

/// Each node's chance of a mine, given whether `spot` is one.
fn turns_given(odds: &Odds, spot: usize, mine: bool) -> Vec<f64> {
    let diagram = &odds.diagram;
    let (mut agrees, mut turns) = (vec![0.0; diagram.size()], vec![0.0; diagram.size()]);
    for (end, at) in diagram.span(odds.depth()).enumerate().skip(1) {
        let inside = || odds.interior_chance(end, mine.into(), (!mine).into());
        agrees[at] = if odds.in_interior(spot) { inside() } else { 1.0 };
    }
    for layer in (0..odds.depth()).rev() {
        let allowed = |edge: bool| f64::from(diagram.cells[layer] != spot || edge == mine);
        for (at, node) in diagram.span(layer).zip(diagram.layer(layer)) {
            let [safe, mined] = node.map(|to| agrees[diagram.span(layer + 1).start + to as usize]);
            let mined = allowed(true) * odds.turn[at] * mined;
            agrees[at] = allowed(false) * (1.0 - odds.turn[at]) * safe + mined;
            turns[at] = mined / agrees[at];
        }
    }
    turns
}

/// The normal equations of a least-squares fit. Column `2 * t` is feature `t`, the next is the same
/// times the earliness, and the last is the result.
struct Fit {
    sums: Vec<Vec<f64>>,
    rows: f64,
}

impl Fit {
    const RESULT: usize = 2 * FEATURES;

    fn new() -> Self {
        Self { sums: vec![vec![0.0; Self::RESULT + 1]; Self::RESULT + 1], rows: 0.0 }
    }

    fn add(&mut self, rivals: &[(Rated, f64)], early: f64, weight: f64) {
        let mean = |of: &dyn Fn(&(Rated, f64)) -> f64| {
            rivals.iter().map(of).sum::<f64>() / rivals.len() as f64
        };
        let result = mean(&|rival| rival.1);
        for (guess, own_result) in rivals {
            // Scores are logarithms, so they move the result in proportion to its size.
            let lead = |t: usize| {
                result * (f64::from(guess.features.0[t]) - mean(&|r| r.0.features.0[t].into()))
            };
            let leads = (0..FEATURES).map(lead).flat_map(|lead| [lead, early * lead]);
            let row: Vec<f64> = leads.chain([own_result - result]).collect();
            for (sums, a) in self.sums.iter_mut().zip(&row) {
                sums.iter_mut().zip(&row).for_each(|(sum, b)| *sum += weight * a * b);
            }
            self.rows += 1.0;
        }
    }

    /// Ridge regression over the first `features`, scaled so that safety has weight 1.
    fn weights(&self, features: usize) -> Vec<f64> {
        use Feature::{InFence, InTwins, NextGuess, NextSafeCell, RiskIfStuck, Safety};
        let large = [Safety, InTwins, InFence, RiskIfStuck, NextGuess, NextSafeCell];
        let noise = self.sums[Self::RESULT][Self::RESULT] / self.rows;
        let mut rows = self.sums[..2 * features].to_vec();
        for (column, row) in rows.iter_mut().enumerate() {
            let scale = match column % 2 {
                0 if large.iter().any(|&name| 2 * name as usize == column) => 10.0,
                0 => 1.0,
                _ => 1.0 / 3.0,
            };
            let variance = self.sums[column & !1][column & !1] / self.rows + 1e-12;
            row[column] += noise * variance / (scale * PRIOR_SPREAD).powi(2);
        }
        // The matrix is positive definite, so elimination needs no pivoting.
        for column in 0..rows.len() {
            let pivot: Vec<f64> = rows[column].iter().map(|x| x / rows[column][column]).collect();
            for row in &mut rows {
                let factor = row[column];
                row.iter_mut().zip(&pivot).for_each(|(x, p)| *x -= factor * p);
            }
            rows[column] = pivot;
        }
        rows.iter().map(|row| row[Self::RESULT] / rows[0][Self::RESULT]).collect()
    }
}

/// The fits for a glance and for a close look.
fn fit(games: usize) -> [Vec<f64>; 2] {
    let (mut fit, mut rng, budget) = (Fit::new(), Rng::with_seed(0), Budget::new());
    let mut try_rivals = |game: &Rollout, survey: &Survey, rated: &[Rated], chance: f64| {
        let close = |guess: &&Rated| !guess.dead && guess.score > rated[0].score - RIVALRY;
        let mut rivals: Vec<Rated> = rated.iter().take_while(close).copied().collect();
        while rivals.len() > 4 {
            rivals.remove(rng.usize(2..rivals.len()));
        }
        if rivals.len() < 2 {
            return;
        }
        let twins = twins::find(&game.position, &survey.odds, &budget);
        let mut ranker = Ranker::new(&game.position, &survey.odds, &twins);
        let play_on = |mut guess: Rated| {
            ranker.follow_up(&mut guess, &budget);
            let mut game = game.clone();
            (guess, game.survive(&survey.odds, guess.spot) * game.finish(|_, _, _, _| ()))
        };
        let results: Vec<_> = rivals.into_iter().map(play_on).collect();
        fit.add(&results, earliness(&game.position).into(), chance);
    };
    for seed in 0..games as u64 {
        Rollout::new(seed).finish(&mut try_rivals);
    }
    [Feature::NextGuess as usize, FEATURES].map(|features| fit.weights(features))
}

/// The text of `weights.rs`. Features that a fit leaves out get no weight.
fn source(fits: &[Vec<f64>; 2]) -> String {
    let mut numbers = fits.iter().flat_map(|fit| {
        (0..FEATURES).map(|feature| fit.get(2 * feature..2 * feature + 2).unwrap_or(&[0.0; 2]))
    });
    let line = |line: &str| match line.split_once("],").filter(|_| line.starts_with("    [")) {
        Some((_, name)) => {
            format!("{:<23} {}\n", format!("    {:.4?},", numbers.next().unwrap()), name.trim())
        }
        None => format!("{line}\n"),
    };
    include_str!("weights.rs").lines().map(line).collect()
}

#[test]
#[ignore = "fits new weights, and takes twenty minutes"]
fn print_weights() {
    let text = source(&fit(certes_testkit::rounds(GAMES)));
    match std::env::var_os("CERTES_WEIGHTS") {
        Some(path) => std::fs::write(path, text).unwrap(),
        None => print!("{text}"),
    }
}

#[test]
fn the_stored_weights_are_in_the_form_that_a_fit_writes() {
    let stored = [GLANCE, CLOSE_LOOK]
        .map(|table| table.as_flattened().iter().map(|&it| f64::from(it)).collect());
    assert!(source(&stored).lines().eq(include_str!("weights.rs").lines()));
}

#[test]
fn a_short_fit_finds_that_a_risky_next_guess_is_bad() {
    let [glance, _] = fit(250);
    assert!(glance[2 * Feature::RiskIfStuck as usize] < 0.0, "{glance:?}");
}
