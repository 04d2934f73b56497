//! Dividing a position's secrets by their replies to one guess.

use super::Rules;
use super::pool::{Node, Numbering};

/// The secrets that give one wrong reply.
#[derive(Clone, Copy)]
pub(super) struct Part {
    start: u32,
    pub size: u32,
    /// A lower bound on the total for these secrets.
    pub floor: u32,
    pub stage: Stage,
    label: u32,
}

/// How much is known about a part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Counted,
    Scanned,
    /// The floor is the least total.
    Exact,
}

/// The parts of one guess. Buffers are kept from one guess to the next.
#[derive(Default)]
pub(super) struct Split {
    /// Without the part of the winning reply.
    pub parts: Vec<Part>,
    rows: Vec<u32>,
    labels: Vec<u32>,
    /// By label: first the size of its part, then where its next row goes.
    tally: Vec<u32>,
    numbering: Numbering,
}

impl Split {
    /// Finds the parts and their sizes, but not yet their rows.
    pub(super) fn measure(&mut self, rules: &dyn Rules, node: Node<'_>, column: u32) {
        self.labels.resize(node.rows.len(), 0);
        self.tally.clear();
        if let Some(table) = &node.pool.table {
            self.tally.resize(table.labels, 0);
            let (label_of, tally) = (table.column(column), &mut self.tally[..]);
            for (label, &row) in self.labels.iter_mut().zip(node.rows) {
                *label = u32::from(label_of(row));
                tally[*label as usize] += 1;
            }
        } else {
            self.numbering.clear();
            for (label, &row) in self.labels.iter_mut().zip(node.rows) {
                *label =
                    self.numbering.of(rules.reply(node.pool.guess(column), node.pool.guess(row)));
                self.tally.resize(self.numbering.len(), 0);
                self.tally[*label as usize] += 1;
            }
        }
        let winning = node.rows.binary_search(&column).map_or(u32::MAX, |at| self.labels[at]);
        self.parts.clear();
        let mut start = 0;
        let mut open = |label: u32, size: u32| {
            if label != winning {
                self.parts.push(Part { start, size, floor: 0, stage: Stage::Counted, label });
                start += size;
            }
        };
        if self.tally.len() <= self.labels.len() {
            (0..)
                .zip(&self.tally)
                .filter(|part| *part.1 > 0)
                .for_each(|(label, &size)| open(label, size));
        } else {
            for &label in &self.labels {
                match std::mem::take(&mut self.tally[label as usize]) {
                    0 => {}
                    size => open(label, size),
                }
            }
        }
        if winning != u32::MAX {
            self.tally[winning as usize] = start;
        }
    }

    /// Sorts the rows into the parts that [`Self::measure`] found, keeping their order.
    pub(super) fn gather(&mut self, node: Node<'_>) {
        for part in &self.parts {
            self.tally[part.label as usize] = part.start;
        }
        self.rows.resize(node.rows.len(), 0);
        let (tally, rows) = (&mut self.tally[..], &mut self.rows[..]);
        for (&row, &label) in node.rows.iter().zip(&self.labels) {
            let next = &mut tally[label as usize];
            rows[*next as usize] = row;
            *next += 1;
        }
    }

    /// The position that follows `node` in this part, once rows are gathered.
    #[inline]
    pub(super) fn child<'a>(&'a self, node: Node<'a>, part: Part) -> Node<'a> {
        let rows = &self.rows[part.start as usize..][..part.size as usize];
        Node { rows, left: node.left.after_guess(), ..node }
    }

    /// Whether the guess neither separates any secrets nor may win.
    pub(super) fn is_useless(&self, node: Node<'_>) -> bool {
        matches!(self.parts[..], [only] if only.size == node.size())
    }
}
