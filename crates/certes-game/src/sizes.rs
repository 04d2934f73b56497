//! The sizes of each guess's parts, for sets of any size, with or without a table.
//!
//! Replies are worked out afresh for one block of guesses at a time, and forgotten once counted.

use certes_core::Stopped;

use crate::bounds::{Cost, estimate};
use crate::kernels::{self, FEW_LABELS, MAX_COUNTED};
use crate::pool::{Numbering, Table, in_blocks};
use crate::rules::LANES;
use crate::weights::Mass;
use crate::worker::Worker;

/// Rows of a temporary table: a quarter of a megabyte, which stays in the processor's cache.
const TILE_ROWS: usize = 16 * MAX_COUNTED;

impl Worker<'_> {
    /// Calls `visit` with the index of each of `guesses` and the sizes of its parts, some of them 0.
    pub(crate) fn for_each_sizes(
        &mut self,
        secrets: &[u32],
        guesses: &[u32],
        mut visit: impl FnMut(usize, &[u32]),
    ) -> Result<(), Stopped> {
        let Some(labels) = self.rules.labels() else {
            return self.for_each_wide_sizes(secrets, guesses, visit);
        };
        let rows: Vec<u32> = (0..secrets.len().min(TILE_ROWS) as u32).collect();
        let mut sizes = vec![0; LANES * labels];
        for (block, lanes) in guesses.chunks(LANES).enumerate() {
            sizes.fill(0);
            for secrets in secrets.chunks(TILE_ROWS) {
                if let Some(tile) = Table::new(self.rules, secrets, lanes, self.budget)? {
                    self.add_sizes(&tile, &rows[..secrets.len()], &mut sizes)?;
                }
            }
            for (index, sizes) in (block * LANES..guesses.len()).zip(sizes.chunks(labels)) {
                visit(index, sizes);
            }
        }
        Ok(())
    }

    fn for_each_wide_sizes(
        &mut self,
        secrets: &[u32],
        guesses: &[u32],
        mut visit: impl FnMut(usize, &[u32]),
    ) -> Result<(), Stopped> {
        let (mut wide, mut numbering, mut sizes) = (Vec::new(), Numbering::default(), Vec::new());
        for (block, lanes) in in_blocks(guesses).iter().enumerate() {
            wide.clear();
            for secrets in secrets.chunks(TILE_ROWS) {
                self.spend(secrets.len() * LANES)?;
                self.rules.fill_wide(lanes, secrets, &mut wide);
            }
            for (lane, index) in (block * LANES..guesses.len()).take(LANES).enumerate() {
                self.spend(4 * secrets.len())?;
                numbering.tally(wide.iter().map(|replies| replies[lane]), &mut sizes);
                visit(index, &sizes);
            }
        }
        Ok(())
    }

    /// As [`Self::for_each_sizes`], with the weights of the parts.
    pub(crate) fn for_each_masses(
        &mut self,
        secrets: &[u32],
        weights: &[Cost],
        guesses: &[u32],
        mut visit: impl FnMut(usize, &[Mass]),
    ) -> Result<(), Stopped> {
        let (mut wide, mut numberings) = (Vec::new(), [(); LANES].map(|()| Numbering::default()));
        let mut masses = [(); LANES].map(|()| Vec::new());
        for (block, lanes) in in_blocks(guesses).iter().enumerate() {
            for (masses, numbering) in masses.iter_mut().zip(&mut numberings) {
                masses.clear();
                masses.resize(self.rules.labels().unwrap_or(0), Mass::default());
                numbering.clear();
            }
            for secrets in secrets.chunks(TILE_ROWS) {
                self.spend(secrets.len() * LANES)?;
                let weights = secrets.iter().map(|&secret| weights[secret as usize]);
                if self.rules.labels().is_some() {
                    self.scratch.sizes.clear();
                    self.rules.fill(&[*lanes], secrets, &mut self.scratch.sizes);
                    for (labels, weight) in self.scratch.sizes.iter().zip(weights) {
                        masses
                            .iter_mut()
                            .zip(labels.0)
                            .for_each(|(masses, label)| masses[usize::from(label)].add(weight));
                    }
                    continue;
                }
                wide.clear();
                self.rules.fill_wide(lanes, secrets, &mut wide);
                for (replies, weight) in wide.iter().zip(weights) {
                    for ((masses, numbering), &reply) in
                        masses.iter_mut().zip(&mut numberings).zip(replies)
                    {
                        let label = numbering.of(reply) as usize;
                        masses.resize(numbering.len(), Mass::default());
                        masses[label].add(weight);
                    }
                }
            }
            (block * LANES..guesses.len())
                .zip(&masses)
                .for_each(|(index, masses)| visit(index, masses));
        }
        Ok(())
    }

    /// Adds to `sizes`, lane after lane, how many of `rows` have each label in a table one block wide.
    fn add_sizes(&mut self, table: &Table, rows: &[u32], sizes: &mut [u32]) -> Result<(), Stopped> {
        for rows in rows.chunks(MAX_COUNTED) {
            let lanes = sizes.chunks_mut(table.labels).enumerate();
            if self.cuts.vectors && table.labels <= FEW_LABELS {
                kernels::count_sizes(table, rows, 0..1, &mut self.scratch.sizes);
                for (lane, sizes) in lanes {
                    for (size, counted) in sizes.iter_mut().zip(&self.scratch.sizes) {
                        *size += u32::from(counted.0[lane % LANES]);
                    }
                }
            } else {
                for (lane, sizes) in lanes {
                    kernels::tally(table, rows, lane as u32, sizes);
                }
            }
        }
        self.spend(16 * rows.len())
    }
}

/// About what a guess with parts of these sizes costs, beyond the guess itself.
pub(crate) fn estimate_of(sizes: &[u32], may_win: bool) -> u64 {
    let parts: u64 = sizes.iter().map(|&size| estimate(size)).sum();
    parts - if may_win { estimate(1) } else { 0 }
}
