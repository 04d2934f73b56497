//! The distinct texts of a column, before anything is known of their meaning.

use rustc_hash::FxHashMap;

use super::frame::Frame;

/// So few texts are compared sooner than they are hashed.
const FEW: usize = 4;

#[derive(Default)]
pub(super) struct Texts<'a> {
    /// In order of appearance.
    pub distinct: Vec<Text<'a>>,
    /// The index of each row's text.
    pub of_row: Vec<u16>,
    index: FxHashMap<&'a str, u16>,
}

pub(super) struct Text<'a> {
    pub text: &'a str,
    /// How many cells hold it, and the index of the first.
    pub cells: usize,
    pub first: usize,
}

impl<'a> Texts<'a> {
    /// The texts of each of `columns` in `rows`, of which there are fewer than 65,536.
    pub(super) fn of(frame: &Frame<'a>, rows: &[usize], columns: &[usize]) -> Vec<Self> {
        let empty = |_| Self { of_row: Vec::with_capacity(rows.len()), ..Self::default() };
        let mut all: Vec<Self> = columns.iter().map(empty).collect();
        // Row by row, which is how the cells lie in memory.
        for &row in rows {
            for (texts, &column) in all.iter_mut().zip(columns) {
                texts.push(frame.cell(row, column));
            }
        }
        all
    }

    fn push(&mut self, text: &'a str) {
        // Most cells are a byte or two, for which a call to compare them costs more than the loop.
        let is_same =
            |each: &Text| each.text.len() == text.len() && each.text.bytes().eq(text.bytes());
        let early = self.distinct.iter().take(FEW).position(is_same);
        let at = early.map_or_else(
            || *self.index.entry(text).or_insert(self.distinct.len() as u16),
            |at| at as u16,
        );
        match self.distinct.get_mut(usize::from(at)) {
            Some(known) => known.cells += 1,
            None => self.distinct.push(Text { text, cells: 1, first: self.of_row.len() }),
        }
        self.of_row.push(at);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.distinct.iter().map(|each| each.text)
    }

    pub(super) fn all_differ(&self) -> bool {
        self.distinct.len() == self.of_row.len()
    }
}
