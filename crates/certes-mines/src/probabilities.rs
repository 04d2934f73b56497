//! The chance of a mine in each cell.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use crate::board::{Board, Cell};
use crate::reduced::Reduced;

/// The chance of a mine in each cell that is not open. It is 0 or 1 only where that is proved.
///
/// In JSON it is a list of rows, with `null` for open cells. If fractions were asked for, they take
/// the place of the numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Probabilities {
    width: usize,
    /// Row after row; negative in open cells.
    chances: Vec<f64>,
    /// Row after row; empty in open cells.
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
    /// Spreads the `chances` and `fractions` of the items of `reduced` over `board`.
    pub(crate) fn new(
        board: &Board,
        reduced: &Reduced,
        chances: Vec<f64>,
        fractions: Option<Vec<String>>,
    ) -> Self {
        let spread = |fractions| reduced.spread(fractions, ["", "1", "0", "1"].map(String::from));
        let chances = reduced.spread(chances, [-1.0, 1.0, 0.0, 1.0]);
        Self { width: board.width(), chances, fractions: fractions.map(spread) }
    }

    /// The chance in `cell`, or `None` if it is open or off the board.
    pub fn get(&self, cell: Cell) -> Option<f64> {
        self.index(cell).map(|index| self.chances[index])
    }

    /// The same as `a/b` in lowest terms, `0` or `1`, if [fractions](crate::SolveOptions::exact) were found.
    pub fn fraction(&self, cell: Cell) -> Option<&str> {
        Some(&self.fractions.as_ref()?[self.index(cell)?])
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
