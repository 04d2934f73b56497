//! The chance of a mine in each cell.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use crate::board::{Board, Cell, Square};

/// The chance of a mine in each cell that is not open. It is 0 or 1 only where that is proved.
///
/// In JSON it is a list of rows, with `null` for open cells. If fractions were asked for, they take
/// the place of the numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Probabilities {
    width: usize,
    /// Row after row; negative in open cells.
    chances: Vec<f64>,
    /// Row after row; empty in cells that are not items.
    fractions: Option<Vec<String>>,
}

/// One cell in JSON.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Entry<'a> {
    Certain(u8),
    Number(f64),
    #[schemars(extend("format" = "fraction"))]
    Fraction(&'a str),
}

impl Probabilities {
    /// Spreads the `chances` and `fractions` of the cells `items` over `board`.
    pub(crate) fn new(
        board: &Board,
        items: &[Cell],
        chances: &[f64],
        fractions: Option<Vec<String>>,
    ) -> Self {
        let unasked = |square: &Square| if matches!(square, Square::Clue(_)) { -1.0 } else { 1.0 };
        let mut all: Vec<f64> = board.squares().iter().map(unasked).collect();
        items.iter().zip(chances).for_each(|(&cell, &chance)| all[board.index(cell)] = chance);
        let fractions = fractions.map(|fractions| {
            let mut all = vec![String::new(); board.squares().len()];
            items
                .iter()
                .zip(fractions)
                .for_each(|(&cell, fraction)| all[board.index(cell)] = fraction);
            all
        });
        Self { width: board.width(), chances: all, fractions }
    }

    /// The chance in `cell`, or `None` if it is open or off the board.
    pub fn get(&self, cell: Cell) -> Option<f64> {
        self.index(cell).map(|index| self.chances[index])
    }

    /// The same as `a/b` in lowest terms, `0` or `1`, if [fractions](crate::SolveOptions::exact) were found.
    pub fn fraction(&self, cell: Cell) -> Option<&str> {
        let fraction = &self.fractions.as_ref()?[self.index(cell)?];
        Some(if fraction.is_empty() { "1" } else { fraction })
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let index = cell.row.checked_mul(self.width)?.checked_add(cell.column)?;
        (cell.column < self.width && *self.chances.get(index)? >= 0.0).then_some(index)
    }

    fn entry(&self, cell: Cell) -> Option<Entry<'_>> {
        let chance = self.get(cell)?;
        Some(match self.fraction(cell) {
            Some(fraction) => Entry::Fraction(fraction),
            None if chance == 0.0 || chance == 1.0 => Entry::Certain(chance as u8),
            None => Entry::Number(chance),
        })
    }
}

impl Serialize for Probabilities {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |row| {
            (0..self.width).map(|column| self.entry(Cell::new(row, column))).collect::<Vec<_>>()
        };
        serializer.collect_seq((0..self.chances.len() / self.width).map(row))
    }
}

impl JsonSchema for Probabilities {
    fn schema_name() -> Cow<'static, str> {
        "Probabilities".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        <Vec<Vec<Option<Entry>>>>::json_schema(generator)
    }
}
