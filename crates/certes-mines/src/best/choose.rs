//! Chooses a guess, by the surest method that applies.
//!
//! In order: search the whole rest of the game; search a pocket that must be guessed some time; take
//! a 50/50 that nothing can resolve; search the leading guesses only; look ahead. A search that passes
//! its limit falls through to the next method, and only one that tried every move is called exact.

use certes_core::Budget;

use super::endgame::{Endgame, GaveUp, Region};
use super::position::Position;
use super::rank::{Ranker, Rated, sort};
use super::survey::Survey;
use super::twins;

/// How many cells are offered: the best and its runners-up.
pub(super) const OFFERED: usize = 4;

/// How far each method may go. All are counts of work, so that the choice is repeatable.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The most nodes in a diagram.
    pub(super) nodes: usize,
    /// How many cells get a glance, and how many a close look.
    pub(super) glances: usize,
    pub(super) close_looks: usize,
    /// The most layouts for a search of every move.
    pub(super) full_search: usize,
    /// The most for a search of the leading guesses only: how many now, and at each later turn.
    pub(super) narrow_search: usize,
    pub(super) leaders: usize,
    pub(super) breadth: usize,
    /// How many times one search may look at a layout.
    pub(super) work: usize,
}

/// Some cells, the best first, and how they were ranked.
pub(super) enum Guess {
    /// By a search of the rest of the game.
    Endgame(Searched),
    /// By a search of one pocket that must be guessed at some time.
    Pocket(Searched),
    /// Each is a mine only when it is part of a 50/50.
    FiftyFifty(Vec<Rated>),
    LookAhead(Vec<Rated>),
}

pub(super) struct Searched {
    /// Cells, each with the number of layouts won by starting there.
    pub(super) wins: Vec<(usize, usize)>,
    pub(super) layouts: usize,
    /// Whether no way of playing wins more.
    pub(super) exact: bool,
    /// The cells that are not dead.
    pub(super) living: Vec<usize>,
}

pub(super) struct Chooser<'a> {
    pub(super) position: &'a Position,
    pub(super) survey: &'a Survey,
    pub(super) limits: Limits,
    /// Whether a search should value the runners-up too. This never changes the choice.
    pub(super) explain: bool,
    pub(super) budget: &'a Budget,
}

impl Chooser<'_> {
    pub(super) fn guess(&self) -> Guess {
        let Self { position, survey, limits, budget, .. } = *self;
        let odds = &survey.odds;
        let whole = survey.whole(position, limits.full_search);
        if let Some(searched) = whole.and_then(|region| self.search(&region, None)) {
            return Guess::Endgame(searched);
        }
        let pocket = survey.pockets(position, limits.full_search).min_by_key(|p| p.layouts.len());
        if let Some(searched) = pocket.and_then(|region| self.search(&region, None)) {
            return Guess::Pocket(searched);
        }
        let twins = twins::find(position, odds, budget);
        let mut ranker = Ranker::new(position, odds, &twins);
        let mut unfenced = twins.iter().filter(|twins| twins.fence.is_empty());
        if let Some(twins) = unfenced.find(|twins| twins.free_cells(odds).next().is_some()) {
            let mut rated: Vec<_> = twins.free_cells(odds).map(|s| ranker.glance(s)).collect();
            sort(&mut rated);
            return Guess::FiftyFifty(rated);
        }
        // On a large board, glances share the work of a few of the largest diagrams. A close look
        // costs as much as some thirty glances.
        let affordable = 8 * limits.nodes / (odds.diagram.size() + position.spots() / 8);
        let mut rated = ranker.glance_around(affordable.clamp(1, limits.glances), budget);
        let whole = survey.whole(position, limits.narrow_search);
        let leaders = &rated[..limits.leaders.min(rated.len())];
        if let Some(searched) = whole.and_then(|region| self.search(&region, Some(leaders))) {
            return Guess::Endgame(searched);
        }
        // If it is stopped, the order of the glances stands.
        let _ = ranker.look_closely(&mut rated, limits.close_looks.min(affordable / 30), budget);
        Guess::LookAhead(rated)
    }

    /// Searches every move, or only those that start with one of the `leaders`.
    fn search(&self, region: &Region, leaders: Option<&[Rated]>) -> Option<Searched> {
        let breadth = if leaders.is_some() { self.limits.breadth } else { usize::MAX };
        let mut endgame =
            Endgame::new(self.position, region, breadth, self.limits.work, self.budget);
        let living = endgame.living();
        let mut firsts = match leaders {
            Some(leaders) => leaders.iter().map(|guess| guess.spot).collect(),
            None => living.clone(),
        };
        // A dead cell is never better than a living one, but a player will ask about the safest.
        let risk = |spot: &&usize| self.survey.odds.risk(**spot);
        let safest = *region.cells.iter().min_by(|a, b| risk(a).total_cmp(&risk(b)))?;
        if firsts.is_empty() {
            firsts.clone_from(&region.cells);
        }
        let mut wins = Vec::new();
        keep_best(&mut endgame, &firsts, 1, &mut wins).ok()?;
        if self.explain && keep_best(&mut endgame, &firsts, OFFERED, &mut wins).is_ok() {
            let _ = keep_best(&mut endgame, &[safest], OFFERED + 1, &mut wins);
        }
        let exact = leaders.is_none();
        Some(Searched { wins, layouts: region.layouts.len(), exact, living })
    }
}

/// Adds to `wins`, which stays in order, those of `firsts` that belong in its first `places`.
fn keep_best(
    endgame: &mut Endgame,
    firsts: &[usize],
    places: usize,
    wins: &mut Vec<(usize, usize)>,
) -> Result<(), GaveUp> {
    for &spot in firsts {
        let floor = wins.get(places - 1).map_or(0, |&(_, won)| won);
        if wins.iter().all(|&(seen, _)| seen != spot)
            && let Some(won) = endgame.wins_after(spot, floor)?
        {
            wins.insert(wins.partition_point(|&(_, more)| more >= won), (spot, won));
            wins.truncate(places);
        }
    }
    Ok(())
}
