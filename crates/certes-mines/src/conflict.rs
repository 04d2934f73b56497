//! Why no layout fits a board, and which single changes would let one fit.
//!
//! The engine shrinks the clues, the flags and the total to a set that still clashes. A single mistake
//! must be in that set, so each member is changed in turn. Invariant: a repair is offered only once
//! the whole changed board has been proved possible.

use std::fmt;

use certes_core::text::{list, plural};
use certes_core::{Budget, Stopped};
use certes_count::{Fact, is_possible, nearest_totals};
use schemars::JsonSchema;
use serde::Serialize;

use crate::board::{Board, Cell, Square};
use crate::model::Model;
use crate::wording::{cells, clues};

/// The most flags, and the most clues, that are tried as the single mistake. Each try solves the board.
const MAX_SUSPECTS: usize = 24;

/// Observations that cannot all be true.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Conflict {
    /// The clues that clash. Without any one of them, the rest can be satisfied.
    #[serde(rename = "conflict")]
    pub clues: Vec<Cell>,
    /// The flags that take part.
    #[serde(rename = "conflict_flags")]
    pub flags: Vec<Cell>,
    /// Whether the number of mines takes part.
    #[serde(rename = "conflict_uses_total")]
    pub uses_total: bool,
    /// False if the budget ran out: these still clash, but fewer might.
    #[serde(rename = "conflict_irreducible")]
    pub irreducible: bool,
    /// The clash as a sentence.
    pub reason: String,
    /// Single changes, each of which makes the whole board possible: flags, the total, then clues.
    pub repairs: Vec<Repair>,
}

/// One change to a board. It displays as an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Repair {
    /// Take a flag away.
    #[non_exhaustive]
    Unflag {
        /// Where it is.
        cell: Cell,
    },
    /// State another total: the nearest possible one on that side.
    #[non_exhaustive]
    Total {
        /// The new total.
        mines: usize,
    },
    /// Read a clue as another number: the nearest that is possible.
    #[non_exhaustive]
    Clue {
        /// Where it is.
        cell: Cell,
        /// The new number.
        value: u8,
    },
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unflag { cell } => write!(f, "remove the flag at {cell}"),
            Self::Total { mines } => write!(f, "make the total {mines}"),
            Self::Clue { cell, value } => write!(f, "change the clue at {cell} to {value}"),
        }
    }
}

impl Conflict {
    /// Whether `cell` is one of the clues or flags that clash.
    pub fn involves(&self, cell: Cell) -> bool {
        self.clues.binary_search(&cell).is_ok() || self.flags.binary_search(&cell).is_ok()
    }

    /// The reason, and the first few repairs.
    pub(crate) fn advice(&self) -> String {
        match &self.repairs[..self.repairs.len().min(3)] {
            [] => self.reason.clone(),
            repairs => format!("{} To mend it, {}.", self.reason, list(repairs, "or")),
        }
    }

    /// `board` must have no layout.
    pub(crate) fn find(board: &Board, trust_flags: bool, budget: &Budget) -> Self {
        // With flags as items, each is a fact that can be left out like a clue.
        let model = Model::new(board, false);
        let flagged = (0..)
            .zip(&model.items)
            .filter(|&(_, &cell)| trust_flags && board.get(cell) == Some(Square::Flag));
        let facts: Vec<Fact> = flagged.map(|(item, _)| Fact { item, value: true }).collect();
        let found = certes_count::conflict(&model.problem, &facts, budget);
        let mut conflict = Self {
            clues: model.clue_cells(&found.rules),
            flags: found.facts.iter().map(|&fact| model.item_cell(fact)).collect(),
            uses_total: found.uses_total,
            irreducible: found.irreducible,
            reason: String::new(),
            repairs: Vec::new(),
        };
        conflict.reason = conflict.sentence(board);
        // Repairs found before a stop are as good as any.
        let _ = conflict.find_repairs(board, trust_flags, budget);
        conflict
    }

    fn sentence(&self, board: &Board) -> String {
        let mut parts = clues(board, &self.clues);
        if !self.flags.is_empty() {
            parts.push(format!(
                "the {} at {}",
                if self.flags.len() == 1 { "flag" } else { "flags" },
                cells(&self.flags)
            ));
        }
        if let Some(total) = board.total().filter(|_| self.uses_total) {
            parts.push(format!("the total of {}", plural(total, "mine")));
        }
        let together = if parts.len() > 1 { " together" } else { "" };
        format!("No layout fits {}{together}.", list(parts, "and"))
    }

    /// A single mistake must be in every conflict, so only this one's members are tried.
    fn find_repairs(
        &mut self,
        board: &Board,
        trust_flags: bool,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let fits_with = |cell, square| {
            budget.check()?;
            let mut changed = board.clone();
            Ok(changed.set(cell, square).is_ok()
                && is_possible(&Model::new(&changed, trust_flags).problem, budget)?)
        };
        for &cell in self.flags.iter().take(MAX_SUSPECTS) {
            if fits_with(cell, Square::Hidden)? {
                self.repairs.push(Repair::Unflag { cell });
            }
        }
        if self.uses_total {
            let problem = Model::new(board, trust_flags).problem;
            let nearest = nearest_totals(&problem, budget)?;
            let totals = nearest.below.into_iter().chain(nearest.above);
            let placed = board.mines_shown(trust_flags);
            self.repairs.extend(totals.map(|left| Repair::Total { mines: left as usize + placed }));
        }
        for &cell in self.clues.iter().take(MAX_SUSPECTS) {
            let Some(Square::Clue(old)) = board.get(cell) else { continue };
            let mut values: Vec<u8> = (0..=8).filter(|&value| value != old).collect();
            values.sort_by_key(|value| value.abs_diff(old));
            for value in values {
                if fits_with(cell, Square::Clue(value))? {
                    self.repairs.push(Repair::Clue { cell, value });
                    break;
                }
            }
        }
        Ok(())
    }
}
