//! Which rows of different names have a specimen in common.
//!
//! Two rows that fit the same answers overlap in that state just when they overlap in the whole
//! table, so this is worked out once. Names that no chain of overlaps joins never share a leaf, which
//! makes a plan a prefix code for those groups of names.

use certes_core::Budget;

use super::problem::Problem;
use crate::search::amount::Amount;
use crate::search::graph::Row;

/// Beyond these sizes the overlaps cost more than their bounds are worth.
const MAX_ROWS: usize = 20_000;
const MAX_OVERLAPS_PER_ROW: usize = 128;
const MAX_WORDS: usize = 4 << 20;
/// So many rows are worked through between looks at the budget.
const CHECKED_ROWS: usize = 1_024;

/// For each row, the rows of other names that it may overlap, in rising order. None is missed.
pub(super) struct Overlaps {
    rivals: Vec<Vec<Row>>,
}

impl Overlaps {
    /// `None` if there are too many, or if time runs out.
    pub(super) fn new(problem: &Problem, budget: &Budget) -> Option<Self> {
        let count = problem.names.len();
        if count > MAX_ROWS {
            return None;
        }
        let words = count.div_ceil(64);
        let (mut compatible, mut room) = (Vec::new(), MAX_WORDS);
        for column in &problem.columns {
            let spread: usize = column.cells.iter().map(|cell| cell.outcomes.len()).sum();
            let Some(left) = room.checked_sub((spread + column.arity) * words) else { continue };
            room = left;
            if count > CHECKED_ROWS {
                budget.check().ok()?;
            }
            // The rows that allow each outcome, and then the rows that overlap each cell.
            let mut allowing = vec![0_u64; column.arity * words];
            for row in 0..count {
                for &outcome in &column.cell(row).outcomes {
                    allowing[usize::from(outcome) * words + row / 64] |= 1 << (row % 64);
                }
            }
            let mut meeting = vec![0_u64; column.cells.len() * words];
            for (cell, rows) in column.cells.iter().zip(meeting.chunks_mut(words)) {
                for &outcome in &cell.outcomes {
                    let more = &allowing[usize::from(outcome) * words..];
                    rows.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
                }
            }
            compatible.push((column, meeting));
        }

        let (mut rivals, mut room) = (Vec::with_capacity(count), MAX_OVERLAPS_PER_ROW * count);
        let mut strangers = Vec::new();
        for (row, &name) in problem.names.iter().enumerate() {
            if (row + 1) % CHECKED_ROWS == 0 {
                budget.check().ok()?;
            }
            if row == 0 || problem.names[row - 1] != name {
                strangers = vec![u64::MAX; words];
                strangers[words - 1] >>= words * 64 - count;
                let namesakes = (row..count).take_while(|&other| problem.names[other] == name);
                namesakes.for_each(|other| strangers[other / 64] ^= 1 << (other % 64));
            }
            let mut left = strangers.clone();
            for (column, meeting) in &compatible {
                let rows = &meeting[usize::from(column.of_row[row]) * words..];
                let any = left.iter_mut().zip(rows).fold(0, |any, (word, rows)| {
                    *word &= rows;
                    any | *word
                });
                if any == 0 {
                    break;
                }
            }
            let filled = left.iter().enumerate().filter(|&(_, &word)| word != 0);
            let members = filled.flat_map(|(at, &word)| {
                (0..64)
                    .filter(move |bit| word >> bit & 1 == 1)
                    .map(move |bit| (at * 64 + bit) as Row)
            });
            rivals.push(members.collect::<Vec<_>>());
            room = room.checked_sub(rivals[row].len())?;
        }
        Some(Self { rivals })
    }

    pub(super) fn of(&self, row: Row) -> &[Row] {
        &self.rivals[usize::from(row)]
    }

    /// Turns the `weights` of `rows` into those of the groups that names and overlaps join.
    /// `leaders` is scratch space.
    pub(super) fn merge<A: Amount>(
        &self,
        names: &[u16],
        rows: &[Row],
        weights: &mut Vec<A>,
        leaders: &mut Vec<usize>,
    ) {
        // A union-find in which each leader comes before its followers.
        fn find(leaders: &mut [usize], mut at: usize) -> usize {
            while leaders[at] != at {
                leaders[at] = leaders[leaders[at]];
                at = leaders[at];
            }
            at
        }
        leaders.clear();
        for (at, &row) in rows.iter().enumerate() {
            let follows = at > 0 && names[usize::from(rows[at - 1])] == names[usize::from(row)];
            leaders.push(if follows { leaders[at - 1] } else { at });
            for rival in self.of(row).iter().take_while(|&&rival| rival < row) {
                if let Ok(other) = rows[..at].binary_search(rival) {
                    let (a, b) = (find(leaders, at), find(leaders, other));
                    leaders[a.max(b)] = a.min(b);
                }
            }
        }
        for at in (0..rows.len()).rev().filter(|&at| leaders[at] != at) {
            weights[leaders[at]] = weights[leaders[at]] + weights[at];
        }
        let mut is_leader = leaders.iter().enumerate().map(|(at, &leader)| at == leader);
        weights.retain(|_| is_leader.next() == Some(true));
    }
}
