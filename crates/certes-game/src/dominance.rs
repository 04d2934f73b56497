//! Dropping guesses that others improve on.
//!
//! Knowing more never hurts when any guess may be made. So if every two secrets that guess h leaves
//! together are also left together by g, and g cannot win, g is no better than h, here and in every
//! position that follows. This covers guesses that split nothing, that split alike, and that waste
//! a letter or a colour, without knowing anything about the game.
//!
//! Invariant: a guess is dropped only for one that comes earlier in this order: possible secrets, then
//! most parts, then lowest column. Symmetry keeps the lowest column too, so the two cuts never each
//! drop a guess in favour of the other's.

use std::cmp::Reverse;

use certes_core::Stopped;

use crate::kernels;
use crate::pool::{Node, Pool, Table};
use crate::rules::LANES;
use crate::worker::Worker;

impl Worker<'_> {
    /// About how much work [`Self::undominated`] is.
    pub(crate) fn cost_of_dominance(node: Node<'_>) -> u64 {
        let columns = node.pool.guesses.len() as u64;
        columns * (u64::from(node.size()) / 4 + 8 + columns / 256)
    }

    /// A pool for the secrets of `node` alone, without dominated guesses, and the new column of
    /// each old one that is kept.
    pub(crate) fn undominated(
        &mut self,
        node: Node<'_>,
        table: &Table,
    ) -> Result<(Pool, Vec<Option<u32>>), Stopped> {
        let mut parts = Vec::new();
        kernels::count_parts(table, node.rows, u32::MAX, false, &mut parts);
        let parts_of = |column: u32| parts.as_flattened()[column as usize];
        let mut others: Vec<u32> = (0..node.pool.guesses.len() as u32).collect();
        others.retain(|&column| parts_of(column) > 1 && !node.may_win(column));
        others.sort_by_key(|&column| Reverse(parts_of(column)));
        let others = self.survivors(node, table, others)?;

        // In some games hardly any guess is ever dominated, and looking for them soon stops.
        let has_paid = 4 * (node.rows.len() + others.len()) < 3 * node.pool.guesses.len();
        self.patience =
            if has_paid { (self.patience / 4).max(1) } else { (self.patience * 4).min(1 << 20) };

        let mut moved = vec![None; node.pool.guesses.len()];
        for (new, &old) in (0..).zip(node.rows.iter().chain(&others)) {
            moved[old as usize] = Some(new);
        }
        let others: Vec<u32> = others.iter().map(|&column| node.pool.guess(column)).collect();
        let mut pool = Pool::new(node.secrets(), &others);
        pool.tabulate(self.rules, usize::MAX, self.budget)?;
        Ok((pool, moved))
    }

    /// Those of `columns`, which cannot win, that neither a possible secret nor an earlier one of
    /// them dominates.
    fn survivors(
        &mut self,
        node: Node<'_>,
        table: &Table,
        columns: Vec<u32>,
    ) -> Result<Vec<u32>, Stopped> {
        let guesses: Vec<u32> = columns.iter().map(|&column| node.pool.guess(column)).collect();
        let Some(sorted) = Table::new(self.rules, &node.secrets(), &guesses, self.budget)? else {
            return Ok(columns);
        };
        let mut alive = vec![u64::MAX; sorted.width];
        let mut pairs = Vec::new();
        for &column in node.rows {
            together(node.rows.iter().map(|&row| table.label(row, column)), &mut pairs);
            kernels::strike_out(&sorted, &pairs, 0, &mut alive);
            self.spend(node.rows.len())?;
        }
        let mut kept = Vec::new();
        for (place, column) in columns.into_iter().enumerate() {
            if alive[place / LANES] >> (place % LANES) & 1 == 1 {
                kept.push(column);
                together((0..node.size()).map(|row| sorted.label(row, place as u32)), &mut pairs);
                kernels::strike_out(&sorted, &pairs, place / LANES, &mut alive);
                self.spend(node.rows.len() + 4 * (sorted.width - place / LANES))?;
            }
        }
        Ok(kept)
    }
}

/// Sets `pairs` to each row whose label has occurred before, with the first row to have it.
fn together(labels: impl Iterator<Item = u8>, pairs: &mut Vec<[u32; 2]>) {
    let mut first = [u32::MAX; 256];
    pairs.clear();
    for (row, label) in (0..).zip(labels) {
        let first = &mut first[usize::from(label)];
        *first = row.min(*first);
        if *first != row {
            pairs.push([*first, row]);
        }
    }
}
