//! The move that is most likely to win the game, which is not always the safest.
//!
//! `position` and `survey` deduce what they can. When that opens nothing, `choose` picks a method:
//! `endgame` searches the rest of a game or a pocket exactly, `twins` finds the 50/50s, and `rank`
//! looks two moves ahead. All of them read the layouts from one `diagram`. When that would be too
//! large, `estimate` falls back on the safest cell. `advice` puts the result into words.
//! `book` remembers the early guesses of a series. `logic` plays on the same position without ever guessing.

mod advice;
mod book;
mod choose;
mod diagram;
mod endgame;
mod estimate;
mod features;
mod frontier;
mod logic;
mod odds;
mod outlook;
mod pairs;
mod position;
mod preview;
mod rank;
mod survey;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tuning;
mod twins;
mod weights;

use certes_core::{Budget, Stopped};

pub use self::advice::{Advice, Choice, Method, percentage};
pub(crate) use self::book::Book;
use self::choose::{Chooser, Limits};
pub(crate) use self::logic::Deducer;
pub use self::logic::Grade;
use self::position::{Position, Prior};
use self::survey::{Finding, is_cut_short, survey};
use crate::board::{Board, Cell, Square};
use crate::probabilities::Probabilities;
use crate::size::Size;

/// With neither a total nor a density, guesses are ranked at about the density of an expert game.
const ASSUMED_DENSITY: f64 = 0.2;
/// A generous bound on the memory for one node of a diagram, or for one cell.
const BYTES_PER_NODE: usize = 128;

/// How long to think about a guess. The methods are the same; only their limits differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// About a millisecond: for long series of games.
    Quick,
    /// Up to about a second: for studying one position.
    Thorough,
}

impl Effort {
    /// For expert games, the quick limits are where more work all but stops winning more.
    fn limits(self) -> Limits {
        match self {
            Self::Quick => Limits {
                nodes: 100_000,
                glances: 18,
                close_looks: 4,
                full_search: 600,
                narrow_search: 10_000,
                leaders: 6,
                breadth: 2,
                work: 2_000_000,
            },
            Self::Thorough => Limits {
                nodes: 1_000_000,
                glances: 48,
                close_looks: 8,
                full_search: 20_000,
                narrow_search: 100_000,
                leaders: 10,
                breadth: 3,
                work: 40_000_000,
            },
        }
    }
}

/// What to open next.
pub(crate) enum Move {
    Safe(Cell),
    Guess(Box<Advice>),
}

/// Follows a game, and knows nothing but what it has been shown.
pub(crate) struct Player<'a> {
    book: Option<&'a Book>,
    position: Position,
    limits: Limits,
    explain: bool,
    moves: usize,
}

impl<'a> Player<'a> {
    /// Safe moves are too quick to be worth reading the clock for each.
    const MOVES_PER_CHECK: usize = 64;

    pub(crate) fn new(size: Size, effort: Effort) -> Self {
        let position = Position::new(size.width(), size.height(), Prior::Left(size.mines()));
        Self { book: None, position, limits: effort.limits(), explain: false, moves: 0 }
    }

    /// Shares its early guesses with the other games of a series.
    pub(crate) fn sharing(self, book: &'a Book) -> Self {
        Self { book: Some(book), ..self }
    }

    /// Also values the runners-up to each guess.
    pub(crate) fn explaining(self) -> Self {
        Self { explain: true, ..self }
    }

    /// A generous bound on the bytes that one game needs.
    pub(crate) fn memory(size: Size, effort: Effort) -> usize {
        BYTES_PER_NODE * (size.width() * size.height() + effort.limits().nodes)
    }

    pub(crate) fn see(&mut self, cell: Cell, number: u8) {
        self.position.open(self.position.spot(cell), number);
    }

    /// `None` once the game is won. A move that the budget may have affected is not given.
    pub(crate) fn next_move(&mut self, budget: &Budget) -> Result<Option<Move>, Stopped> {
        // Pairs of clues settle most of what single clues leave, for far less than a diagram costs.
        let mut safe = self.position.next_safe();
        while safe.is_none()
            && !is_cut_short(self.position.spots(), budget)
            && pairs::settle_pairs(&mut self.position)
        {
            safe = self.position.next_safe();
        }
        let next = safe
            .map(|spot| Move::Safe(self.position.cell(spot)))
            .or_else(|| self.decide(None, budget));
        self.moves += 1;
        if matches!(next, Some(Move::Guess(_))) || self.moves.is_multiple_of(Self::MOVES_PER_CHECK)
        {
            budget.check()?;
        }
        Ok(next)
    }

    /// The one function behind both `--best` and self-play. `chances` are the true probabilities,
    /// if they have been counted already.
    fn decide(&mut self, chances: Option<&Probabilities>, budget: &Budget) -> Option<Move> {
        let Self { book, ref mut position, limits, explain, .. } = *self;
        // A huge board has a large diagram even when nothing on it is tangled.
        let advice = match survey(position, limits.nodes.max(position.spots()), budget) {
            Finding::Cleared => return None,
            Finding::Safe(spot) => return Some(Move::Safe(position.cell(spot))),
            Finding::Tangled => estimate::safest(position, chances, budget),
            Finding::Stuck(survey) => {
                let chooser = Chooser { position, survey: &survey, limits, explain, budget };
                let choose = || Advice::of_guess(position, &survey.odds, chances, chooser.guess());
                book.map_or_else(choose, |book| book.guess(position, choose))
            }
        };
        Some(Move::Guess(Box::new(advice)))
    }
}

/// What counting has found on a board.
pub(crate) struct Counted<'a> {
    pub safe: &'a [Cell],
    pub mines: &'a [Cell],
    pub chances: Option<&'a Probabilities>,
}

/// The best move on a board that counting did not find impossible, unless no safe cell is hidden.
pub(crate) fn advise(
    board: &Board,
    counted: &Counted,
    trust_flags: bool,
    density: Option<f64>,
    effort: Effort,
    budget: &Budget,
) -> Option<Advice> {
    let prior = match board.total() {
        Some(total) => Prior::Left(total),
        None => Prior::Density(density.unwrap_or(ASSUMED_DENSITY).clamp(1e-9, 1.0 - 1e-9)),
    };
    let mut position = position_of(board, trust_flags, prior);
    counted.mines.iter().for_each(|&cell| position.settle(position.spot(cell), true));
    counted.safe.iter().for_each(|&cell| position.settle(position.spot(cell), false));
    if !counted.safe.is_empty() {
        return Advice::of_safe(&position, counted.safe);
    }
    // A budget that is spent already leaves time only for a small diagram.
    let mut limits = if budget.check().is_ok() { effort } else { Effort::Quick }.limits();
    limits.nodes = limits.nodes.min(budget.memory() / BYTES_PER_NODE);
    let mut player = Player { book: None, position, limits, explain: true, moves: 0 };
    match player.decide(counted.chances, budget)? {
        Move::Safe(cell) => Advice::of_safe(&player.position, &[cell]),
        Move::Guess(advice) if board.total().is_none() && density.is_none() => {
            Some(advice.assuming(ASSUMED_DENSITY))
        }
        Move::Guess(advice) => Some(*advice),
    }
}

fn position_of(board: &Board, trust_flags: bool, prior: Prior) -> Position {
    let mut position = Position::new(board.width(), board.height(), prior);
    for (index, &square) in board.squares().iter().enumerate() {
        let spot = position.spot(board.cell(index));
        match square {
            Square::Clue(number) => position.open(spot, number),
            Square::Flag if trust_flags => position.settle(spot, true),
            Square::Mine => position.settle(spot, true),
            Square::Flag | Square::Hidden => {}
        }
    }
    position
}
