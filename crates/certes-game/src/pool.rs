//! Tables of replies.
//!
//! A pool is some secrets (its rows), the guesses worth making about them (its columns) and, if
//! there is room, a byte that labels the reply at each crossing. A position in the search is a pool
//! and a rising list of its rows, so going down a level copies no replies.
//!
//! Invariant: column `i` is the secret of row `i`. The possible secrets of a position are therefore
//! the columns with the same numbers as its rows.

use std::cmp::Reverse;

use certes_core::{Budget, Stopped};
use rustc_hash::FxHashMap;

use crate::bounds::{Branching, Left};
use crate::kernels;
use crate::rules::{Block, LANES, Mode, Rules};

/// The most secrets whose replies can always be labelled by a byte.
const MAX_RELABELLED: usize = 255;
/// Blocks filled between looks at the budget, in some 20 ms. Relabelling is 32 times slower.
const BLOCKS_PER_CHECK: usize = 1 << 19;
/// The most blocks that a kernel, which cannot be stopped, is given: under a tenth of a second.
const MAX_KERNEL_BLOCKS: usize = 1 << 20;

/// Labels for some secrets under some guesses, a row for each secret.
pub(crate) struct Table {
    pub blocks: Vec<Block>,
    /// Blocks in a row. The last is padded with copies of the last guess.
    pub width: usize,
    /// Every label is less than this.
    pub labels: usize,
    /// Once it has been ranked, the most labels that any column of each block has.
    pub ranks: Vec<u8>,
}

impl Table {
    pub(crate) fn of_blocks(blocks: Vec<Block>, width: usize, labels: usize) -> Self {
        Self { blocks, width, labels, ranks: Vec::new() }
    }

    /// Numbers the labels of each column afresh, the commonest first.
    pub(crate) fn rank(&mut self) {
        for block in (0..self.width).filter(|_| self.labels <= kernels::MAX_RANKED) {
            let mut sizes = vec![[0_u32; 256]; LANES];
            for row in self.blocks[block..].iter().step_by(self.width) {
                sizes.iter_mut().zip(row.0).for_each(|(sizes, it)| sizes[usize::from(it)] += 1);
            }
            let (mut ranks, mut most) = (vec![[0; 256]; LANES], 0);
            for (ranks, sizes) in ranks.iter_mut().zip(&sizes) {
                let mut used: Vec<usize> = (0..self.labels).filter(|&it| sizes[it] > 0).collect();
                used.sort_unstable_by_key(|&label| Reverse(sizes[label]));
                used.iter().zip(0..=u8::MAX).for_each(|(&label, rank)| ranks[label] = rank);
                most = most.max(used.len() as u8);
            }
            for row in self.blocks[block..].iter_mut().step_by(self.width) {
                row.0.iter_mut().zip(&ranks).for_each(|(it, ranks)| *it = ranks[usize::from(*it)]);
            }
            self.ranks.push(most);
        }
    }

    /// The table, unless its replies cannot be labelled by bytes.
    pub(crate) fn new(
        rules: &dyn Rules,
        secrets: &[u32],
        guesses: &[u32],
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let guesses = in_blocks(guesses);
        let Some(labels) = rules.labels() else {
            return (secrets.len() <= MAX_RELABELLED)
                .then(|| relabelled(rules, secrets, &guesses, budget))
                .transpose();
        };
        let mut blocks = Vec::with_capacity(secrets.len() * guesses.len());
        for secrets in secrets.chunks(BLOCKS_PER_CHECK.div_ceil(guesses.len().max(1))) {
            if !blocks.is_empty() {
                budget.check()?;
            }
            rules.fill(&guesses, secrets, &mut blocks);
        }
        Ok(Some(Self::of_blocks(blocks, guesses.len(), labels)))
    }

    #[inline(always)]
    pub(crate) fn block(&self, row: u32, block: usize) -> &[u8; LANES] {
        &self.blocks[row as usize * self.width + block].0
    }

    /// Gives the label of any row in `column`.
    #[inline(always)]
    pub(crate) fn column(&self, column: u32) -> impl Fn(u32) -> u8 {
        let (blocks, width) = (&self.blocks[column as usize / LANES..], self.width);
        move |row| blocks[row as usize * width].0[column as usize % LANES]
    }

    #[inline(always)]
    pub(crate) fn label(&self, row: u32, column: u32) -> u8 {
        self.block(row, column as usize / LANES)[column as usize % LANES]
    }
}

/// Cuts a list of guesses into blocks, padding the last with copies of the last guess.
pub(crate) fn in_blocks(guesses: &[u32]) -> Vec<[u32; LANES]> {
    let pad = |chunk: &[u32]| {
        let mut block = [chunk[chunk.len() - 1]; LANES];
        block[..chunk.len()].copy_from_slice(chunk);
        block
    };
    guesses.chunks(LANES).map(pad).collect()
}

fn relabelled(
    rules: &dyn Rules,
    secrets: &[u32],
    guesses: &[[u32; LANES]],
    budget: &Budget,
) -> Result<Table, Stopped> {
    let width = guesses.len();
    let mut blocks = vec![Block::ZERO; secrets.len() * width];
    let (mut wide, mut numbering, mut labels) = (Vec::new(), Numbering::default(), 0);
    for (block, guesses) in guesses.iter().enumerate() {
        if (block + 1) % (BLOCKS_PER_CHECK / 32 / secrets.len()) == 0 {
            budget.check()?;
        }
        wide.clear();
        rules.fill_wide(guesses, secrets, &mut wide);
        for lane in 0..LANES {
            numbering.clear();
            for (row, replies) in wide.iter().enumerate() {
                blocks[row * width + block].0[lane] = numbering.of(replies[lane]) as u8;
            }
            labels = labels.max(numbering.len());
        }
    }
    Ok(Table::of_blocks(blocks, width, labels))
}

/// Numbers replies from 0 in the order in which they are first seen.
#[derive(Default)]
pub(crate) struct Numbering(FxHashMap<u32, u32>);

impl Numbering {
    pub(crate) fn of(&mut self, reply: u32) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(reply).or_insert(next)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Sets `sizes` to how often each of the different `replies` occurs.
    pub(crate) fn tally(&mut self, replies: impl Iterator<Item = u32>, sizes: &mut Vec<u32>) {
        self.clear();
        sizes.clear();
        for reply in replies {
            match sizes.get_mut(self.of(reply) as usize) {
                Some(size) => *size += 1,
                None => sizes.push(1),
            }
        }
    }
}

/// Secrets, the guesses that may be made about them and, if it fits, their table.
pub(crate) struct Pool {
    /// The secrets in rising order, and then the other guesses, which also rise unless they have
    /// been sorted by their parts.
    pub guesses: Vec<u32>,
    pub secret_count: usize,
    pub table: Option<Table>,
    /// In hard mode, the demands under which these are the legal guesses.
    pub demands: Vec<u8>,
}

impl Pool {
    /// The pool of `secrets` and `others`, which may repeat them, as yet without a table.
    pub(crate) fn new(secrets: Vec<u32>, others: &[u32]) -> Self {
        let secret_count = secrets.len();
        let mut guesses = secrets;
        if !others.is_empty() {
            let mut taken = vec![0_u64; guesses[secret_count - 1] as usize / 64 + 1];
            for &secret in &guesses {
                taken[secret as usize / 64] |= 1 << (secret % 64);
            }
            let is_new = |&guess: &u32| {
                taken.get(guess as usize / 64).is_none_or(|word| word >> (guess % 64) & 1 == 0)
            };
            guesses.reserve(others.len());
            guesses.extend(others.iter().copied().filter(is_new));
        }
        Self { guesses, secret_count, table: None, demands: Vec::new() }
    }

    /// The pool of `secrets` and every guess that may follow those `made`, as yet without a table.
    pub(crate) fn at(rules: &dyn Rules, made: &[u32], secrets: Vec<u32>) -> Self {
        let (secret, mut demands) = (secrets[0], Vec::new());
        let others = match rules.mode() {
            Mode::Free => (0..rules.guess_count() as u32).collect(),
            Mode::Consistent => Vec::new(),
            Mode::Hard => {
                rules.demands(made, secret, &mut demands);
                rules.legal(made, secret)
            }
        };
        Self { demands, ..Self::new(secrets, &others) }
    }

    /// Makes the table, if it takes at most `room` bytes.
    pub(crate) fn tabulate(
        &mut self,
        rules: &dyn Rules,
        room: usize,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        if self.secret_count.saturating_mul(self.guesses.len()) <= room {
            self.table =
                Table::new(rules, &self.guesses[..self.secret_count], &self.guesses, budget)?;
        }
        Ok(())
    }

    /// Puts the guesses that cannot win in falling order of their parts, and ranks the table. The
    /// scan of a large set then skips most of it. The table must suit the kernels.
    pub(crate) fn rank(&mut self, rules: &dyn Rules, budget: &Budget) -> Result<(), Stopped> {
        let (Some(table), mut parts) = (self.table.take(), Vec::new()) else { return Ok(()) };
        kernels::count_parts(&table, &self.all_rows(), u32::MAX, false, &mut parts);
        drop(table);
        let mut columns: Vec<_> = parts.into_iter().flatten().zip(&self.guesses).collect();
        columns[self.secret_count..].sort_by_key(|&(parts, _)| Reverse(parts));
        self.guesses = columns.into_iter().map(|(_, &guess)| guess).collect();
        self.tabulate(rules, usize::MAX, budget)?;
        self.table.iter_mut().for_each(Table::rank);
        Ok(())
    }

    pub(crate) fn all_rows(&self) -> Vec<u32> {
        (0..self.secret_count as u32).collect()
    }

    /// The guess in a column, or the secret in a row.
    #[inline]
    pub(crate) fn guess(&self, column: u32) -> u32 {
        self.guesses[column as usize]
    }
}

/// A position in the search.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub pool: &'a Pool,
    /// The secrets that remain, in rising order; at least one.
    pub rows: &'a [u32],
    pub left: Left,
    /// Holds for these secrets, having been measured on them or on a superset.
    pub branching: Branching,
}

impl<'a> Node<'a> {
    /// The pool's table, if it has one and a kernel can read these rows of it between looks at the budget.
    #[inline]
    pub(crate) fn kernel_table(&self) -> Option<&'a Table> {
        self.pool.table.as_ref().filter(|table| self.rows.len() * table.width <= MAX_KERNEL_BLOCKS)
    }
    #[inline]
    pub(crate) fn size(&self) -> u32 {
        self.rows.len() as u32
    }

    pub(crate) fn secrets(&self) -> Vec<u32> {
        self.rows.iter().map(|&row| self.pool.guess(row)).collect()
    }

    /// Whether the guess in `column` may be the secret.
    #[inline]
    pub(crate) fn may_win(&self, column: u32) -> bool {
        (column as usize) < self.pool.secret_count && self.rows.binary_search(&column).is_ok()
    }
}
