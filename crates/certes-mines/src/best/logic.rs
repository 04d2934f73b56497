//! Play without guessing, by the easiest kind of deduction that yields anything.
//!
//! Knowledge only grows, so what a kind of deduction can reach does not depend on the order of its
//! steps. A harder kind is therefore used only if the game cannot be finished without it.

use certes_core::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::diagram::Diagram;
use super::frontier::Frontier;
use super::pairs::settle_pairs;
use super::position::{Position, Prior};
use super::survey::{Finding, survey};
use crate::board::Cell;
use crate::size::Size;

/// The largest diagram of a board that is still worth offering to a person, besides a few nodes a cell.
const MAX_NODES: usize = 100_000;

/// The hardest kind of deduction that a game needs.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// One clue at a time.
    Easy,
    /// Two clues together.
    Medium,
    /// Three clues or more together.
    Hard,
    /// The number of mines as well.
    Counting,
}

/// A player who opens only what is proved safe.
pub(crate) struct Deducer {
    position: Position,
    allowed: Grade,
    /// The hardest kind of deduction so far.
    pub(crate) grade: Grade,
}

impl Deducer {
    pub(crate) fn new(size: Size, allowed: Grade) -> Self {
        let position = Position::new(size.width(), size.height(), Prior::Left(size.mines()));
        Self { position, allowed, grade: Grade::Easy }
    }

    pub(crate) fn see(&mut self, cell: Cell, number: u8) {
        self.position.open(self.position.spot(cell), number);
    }

    /// A cell that is proved safe and not yet open. A safe cell must still be hidden.
    pub(crate) fn next_safe(&mut self, budget: &Budget) -> Option<Cell> {
        let position = &mut self.position;
        let max_nodes = MAX_NODES + 4 * position.spots();
        loop {
            if let Some(spot) = position.next_safe() {
                return Some(position.cell(spot));
            }
            let used = if self.allowed >= Grade::Medium && settle_pairs(position) {
                Grade::Medium
            } else if self.allowed >= Grade::Hard
                && budget.check().is_ok()
                && settle_by_clues(position, max_nodes)?
            {
                Grade::Hard
            } else if self.allowed == Grade::Counting
                && let Finding::Safe(spot) = survey(position, max_nodes, budget)
            {
                self.grade = Grade::Counting;
                return Some(position.cell(spot));
            } else {
                return None;
            };
            self.grade = self.grade.max(used);
        }
    }

    /// The cells that are not settled, each with whether it touches a clue.
    pub(crate) fn unknown(&self) -> impl Iterator<Item = (Cell, bool)> {
        let position = &self.position;
        position
            .unknown()
            .map(|spot| (position.cell(spot), position.open_around(spot).next().is_some()))
    }
}

/// Whether all the clues together settle anything; `None` if they are too tangled to tell.
fn settle_by_clues(position: &mut Position, max_nodes: usize) -> Option<bool> {
    let unknown = position.unknown_count();
    let diagram = Diagram::of_clues(position, Frontier::of(position).cells, max_nodes)?;
    diagram.certain().for_each(|(spot, mine)| position.settle(spot, mine));
    Some(position.unknown_count() < unknown)
}
