//! What the search of an uncertain table is given, and the integers in which it counts.
//!
//! An answer multiplies a row's weight by its chance, so weights are first multiplied by the least
//! number that every row's chances divide. Where that needs too many bits, a divisor of it that
//! fits is used, and weights deep in a plan are rounded down. That keeps every lower bound true, and
//! the cost of the plan itself is worked out again at the end, rounding up.

use std::collections::BTreeSet;

use ethnum::U256;

use crate::column::{Cell, Column};
use crate::fraction::lcm;
use crate::search::amount::Amount;

pub(crate) struct Problem {
    pub columns: Vec<Column>,
    pub costs: Vec<U256>,
    /// The name of each row. Rows of one name are neighbours, and names rise.
    pub names: Vec<u16>,
    /// Not all zero.
    pub weights: Vec<U256>,
    /// The greatest factor that a sum of weights must bear, here or in the report.
    pub headroom: U256,
    /// Stop once one name is this likely, and not when the names are certain.
    pub confidence: Option<f64>,
}

impl Problem {
    /// The factor for the weights, and a number greater than any that the search then computes.
    pub(super) fn scale(&self) -> (U256, U256) {
        let reach = (self.weights.iter().sum::<U256>() + 1) * self.headroom;
        // Half is kept back for rounding up.
        let room = (U256::ENDLESS / 2 / reach).max(U256::ONE);
        let scale = self
            .exact_scale()
            .filter(|&scale| scale <= room)
            .unwrap_or_else(|| self.partial_scale(room));
        (scale, scale * reach)
    }

    fn exact_scale(&self) -> Option<U256> {
        let mut products = vec![U256::ONE; self.names.len()];
        for column in &self.columns {
            for (row, product) in products.iter_mut().enumerate() {
                if !column.cell(row).is_certain() {
                    *product = product.checked_mul(column.cell(row).total().into())?;
                }
            }
        }
        products.into_iter().try_fold(U256::ONE, lcm)
    }

    /// The greatest power of the denominators' common multiple that fits, filled up with twos.
    fn partial_scale(&self, room: U256) -> U256 {
        let totals: BTreeSet<u32> =
            self.columns.iter().flat_map(|column| &column.cells).map(Cell::total).collect();
        let fitting = |value: Option<U256>| value.filter(|&value| value <= room);
        let base = totals
            .into_iter()
            .fold(U256::new(2), |base, total| fitting(lcm(base, total.into())).unwrap_or(base));
        let mut scale = U256::ONE;
        for factor in [base, U256::new(2)] {
            while let Some(next) = fitting(scale.checked_mul(factor)) {
                scale = next;
            }
        }
        scale
    }
}
