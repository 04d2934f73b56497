//! How to read a table where it could be read in more than one way.

/// Which rows and columns are what, and which cells are uncertain.
///
/// Rows and columns are named by their labels, in any case.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) sheet: Option<String>,
    pub(super) transpose: bool,
    pub(super) no_header: bool,
    pub(super) name: Option<String>,
    pub(super) prior: Option<String>,
    pub(super) cost: Option<String>,
    pub(super) ignore: Vec<String>,
    pub(super) keep: Vec<String>,
    pub(super) literal: bool,
    pub(super) unknown: Vec<String>,
    pub(super) either: Vec<String>,
    pub(super) ranges: bool,
    pub(super) chances: bool,
}

impl ReadOptions {
    /// Reads the table as it appears, with a note for whatever is doubtful.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this sheet of a workbook.
    #[must_use]
    pub fn sheet(mut self, name: impl Into<String>) -> Self {
        self.sheet = Some(name.into());
        self
    }

    /// Takes the rows for tests and the columns for hypotheses.
    #[must_use]
    pub fn transpose(mut self, transpose: bool) -> Self {
        self.transpose = transpose;
        self
    }

    /// Takes the first row for a hypothesis, and names the tests by their places.
    #[must_use]
    pub fn no_header(mut self, no_header: bool) -> Self {
        self.no_header = no_header;
        self
    }

    /// Takes the names from this column. In a transposed table a column holds the names of tests.
    #[must_use]
    pub fn name(mut self, column: impl Into<String>) -> Self {
        self.name = Some(column.into());
        self
    }

    /// Takes the priors from this column.
    #[must_use]
    pub fn prior(mut self, column: impl Into<String>) -> Self {
        self.prior = Some(column.into());
        self
    }

    /// Takes the costs from this row.
    #[must_use]
    pub fn cost(mut self, row: impl Into<String>) -> Self {
        self.cost = Some(row.into());
        self
    }

    /// Leaves out this column or row. A `*` at either end of the label stands for any text.
    #[must_use]
    pub fn ignore(mut self, label: impl Into<String>) -> Self {
        self.ignore.push(label.into());
        self
    }

    /// Reads this column as a test, or this row as a hypothesis, whatever it looks like.
    #[must_use]
    pub fn keep(mut self, label: impl Into<String>) -> Self {
        self.keep.push(label.into());
        self
    }

    /// Reads `?`, `unknown`, `variable`, `v` and `a|b` as plain text.
    #[must_use]
    pub fn literal(mut self, literal: bool) -> Self {
        self.literal = literal;
        self
    }

    /// Lets a cell with this text, which may be empty, allow every outcome of its column.
    #[must_use]
    pub fn unknown(mut self, text: impl Into<String>) -> Self {
        self.unknown.push(text.into());
        self
    }

    /// Lets this separate the outcomes that a cell allows, as `|` does.
    #[must_use]
    pub fn either(mut self, separator: impl Into<String>) -> Self {
        self.either.push(separator.into());
        self
    }

    /// Reads `54-60` as a range: the outcomes of its test are the intervals between the ends of ranges.
    #[must_use]
    pub fn ranges(mut self, ranges: bool) -> Self {
        self.ranges = ranges;
        self
    }

    /// Reads `98%` as the chance of the outcome `+`, and the rest as that of `-`.
    #[must_use]
    pub fn chances(mut self, chances: bool) -> Self {
        self.chances = chances;
        self
    }
}
