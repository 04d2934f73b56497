//! Dividing a position's secrets by their replies to one guess.

use crate::bounds::Cost;
use crate::pool::{Node, Numbering};
use crate::rules::Rules;

/// The secrets that give one wrong reply.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    start: u32,
    pub size: u32,
    /// A lower bound on the total for these secrets.
    pub floor: Cost,
    pub stage: Stage,
}

/// How much is known about a part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Counted,
    Scanned,
    /// The floor is the least total.
    Exact,
}

/// The parts of one guess. Buffers are kept from one guess to the next.
#[derive(Default)]
pub(crate) struct Split {
    /// Without the part of the winning reply.
    pub parts: Vec<Part>,
    rows: Vec<u32>,
    /// By row: its label, and how many rows before it have that label.
    places: Vec<(u32, u32)>,
    /// By label: first the size of its part, then where its part starts.
    tally: Vec<u32>,
    numbering: Numbering,
}

impl Split {
    /// Finds the parts and their sizes, but not yet their rows.
    pub(crate) fn measure(&mut self, rules: &dyn Rules, node: Node<'_>, column: u32) {
        self.label_rows(rules, node, column);
        let winning = node.rows.binary_search(&column).ok().map(|at| self.places[at].0);
        self.parts.clear();
        let mut start = 0;
        let mut open = |label: u32, tally: &mut u32| {
            let size = std::mem::replace(tally, start);
            if size > 0 && Some(label) != winning {
                self.parts.push(Part { start, size, floor: 0, stage: Stage::Counted });
            }
            start += size;
        };
        if self.tally.len() <= self.places.len() {
            (0..).zip(&mut self.tally).for_each(|(label, tally)| open(label, tally));
        } else {
            let firsts = self.places.iter().filter(|&&(_, before)| before == 0);
            firsts.for_each(|&(label, _)| open(label, &mut self.tally[label as usize]));
        }
    }

    #[inline]
    fn label_rows(&mut self, rules: &dyn Rules, node: Node<'_>, column: u32) {
        let count = |label: u32, tally: &mut [u32]| {
            tally[label as usize] += 1;
            (label, tally[label as usize] - 1)
        };
        self.places.clear();
        self.tally.clear();
        if let Some(table) = &node.pool.table {
            self.tally.resize(table.labels, 0);
            let (label_of, tally) = (table.column(column), &mut self.tally[..]);
            self.places
                .extend(node.rows.iter().map(move |&row| count(label_of(row).into(), tally)));
        } else {
            self.numbering.clear();
            for &row in node.rows {
                let label =
                    self.numbering.of(rules.reply(node.pool.guess(column), node.pool.guess(row)));
                self.tally.resize(self.numbering.len(), 0);
                self.places.push(count(label, &mut self.tally));
            }
        }
    }

    /// Sorts the rows into the parts that [`Self::measure`] found, keeping their order.
    pub(crate) fn gather(&mut self, node: Node<'_>) {
        self.rows.resize(node.rows.len(), 0);
        let (starts, rows) = (&self.tally[..], &mut self.rows[..]);
        for (&row, &(label, before)) in node.rows.iter().zip(&self.places) {
            rows[(starts[label as usize] + before) as usize] = row;
        }
    }

    /// The position that follows `node` in this part, once rows are gathered.
    #[inline]
    pub(crate) fn child<'a>(&'a self, node: Node<'a>, part: Part) -> Node<'a> {
        let rows = &self.rows[part.start as usize..][..part.size as usize];
        Node { rows, left: node.left.after_guess(), ..node }
    }

    /// Whether the guess neither separates any secrets nor may win.
    pub(crate) fn is_useless(&self, node: Node<'_>) -> bool {
        matches!(self.parts[..], [only] if only.size == node.size())
    }
}
