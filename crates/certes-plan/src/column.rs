//! What one test may show under each row.

/// The outcomes that one row allows for one test.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    /// In rising order, and not empty.
    pub outcomes: Vec<u16>,
    /// The odds of each, in lowest terms and none 0. Empty if they are equally likely.
    pub odds: Vec<u32>,
}

impl Cell {
    pub(crate) fn any_of(mut outcomes: Vec<u16>) -> Self {
        outcomes.sort_unstable();
        outcomes.dedup();
        Self { outcomes, odds: Vec::new() }
    }

    pub(crate) fn is_certain(&self) -> bool {
        self.outcomes.len() == 1
    }

    pub(crate) fn allows(&self, outcome: u16) -> bool {
        self.outcomes.binary_search(&outcome).is_ok()
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.outcomes.iter().any(|&outcome| other.allows(outcome))
    }

    /// The denominator of every chance.
    pub(crate) fn total(&self) -> u32 {
        if self.odds.is_empty() { self.outcomes.len() as u32 } else { self.odds.iter().sum() }
    }

    /// Each outcome with the numerator of its chance.
    pub(crate) fn chances(&self) -> impl Iterator<Item = (u16, u32)> {
        self.outcomes.iter().copied().zip(self.odds.iter().copied().chain(std::iter::repeat(1)))
    }

    /// The numerator of the chance of `outcome`, which the cell allows.
    pub(crate) fn odds_of(&self, outcome: u16) -> u32 {
        let found = self.outcomes.iter().zip(&self.odds).find(|&(&each, _)| each == outcome);
        found.map_or(1, |(_, &odds)| odds)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// The number of outcomes.
    pub arity: usize,
    /// No two are equal, so rows have equal cells just when they have equal indices.
    pub cells: Vec<Cell>,
    /// The index of each row's cell.
    pub of_row: Vec<u16>,
}

impl Column {
    pub(crate) fn cell(&self, row: usize) -> &Cell {
        &self.cells[usize::from(self.of_row[row])]
    }

    /// Whether every row has just one outcome.
    pub(crate) fn is_certain(&self) -> bool {
        self.cells.iter().all(Cell::is_certain)
            || self.of_row.iter().all(|&cell| self.cells[usize::from(cell)].is_certain())
    }
}
