//! A lower bound on the depth of a large table whose tests each single out a small share of it.
//!
//! Huffman's code supposes that every test can halve what is left. Here a test's *minorities*, the
//! rows that do not give its usual outcome, are all that it can take off the path of usual outcomes.
//!
//! The bound is Lagrangian. Each row is offered a prize for being identified, and pays its weight for
//! each test. A tree for the whole set earns every prize, so its weighted depth is at least the
//! prizes less the greatest *profit* that a tree for any subset can make. A profit is bounded as a
//! curve over the size of the prizes, in three ways:
//!
//! - no tree has more leaves at a depth than Kraft's inequality allows;
//! - one more unit of prize for each unit of weight adds at most the weight of the set;
//! - a tree is a path of usual outcomes, with trees for parts of distinct minorities hanging from it.
//!
//! Any prizes give a true bound, so only they come from floating point.

use std::cmp::Reverse;

use ethnum::U256;

use super::matrix::Matrix;
use crate::search::amount::Amount;
use crate::search::graph::Row;
use crate::search::meter::Meter;

/// The units of prize that one test takes from each unit of weight.
const STEP: usize = 2;
/// The largest prize considered, in tests.
const MAX_PRIZE: usize = 160;
/// Weights are rounded down to this many bits, and prizes follow this many of them.
const WEIGHT_BITS: u32 = 20;
const RANGE_BITS: u32 = 6;
/// A minority with this many rows has its own minorities looked at. Going further adds under 1%.
const MIN_ROWS: usize = 24;
/// After this much work, minorities are known by their weights alone.
const MAX_WORK: u64 = 300_000_000;

/// A bound on the profit, for each size of prize.
type Curve = Vec<i64>;

/// A table as the minorities that each row is in.
pub(super) struct Minorities {
    of_row: Vec<Vec<u32>>,
    count: usize,
    arity: usize,
    weights: Vec<i64>,
    /// `weights` count in units of two to this power.
    shift: u32,
}

/// The prizes for one set of rows.
struct Prizes<'a> {
    table: &'a Minorities,
    /// The profit of a tree that is one leaf, and of any tree.
    leaf: Curve,
    kraft: Curve,
}

impl Minorities {
    /// `None` if so many cells are in minorities that Huffman's code says as much.
    pub(super) fn new<A: Amount>(matrix: &Matrix<A>) -> Option<Self> {
        let (rows, tests) = (matrix.rows.len(), &matrix.tests);
        let (mut of_row, mut count) = (vec![Vec::new(); rows], 0);
        let mut room = rows * tests.len() / 3;
        for &test in tests {
            let mut sizes = vec![0; matrix.arity(test)];
            matrix.column(test).iter().for_each(|&outcome| sizes[usize::from(outcome)] += 1);
            let usual = (0..sizes.len()).max_by_key(|&outcome| sizes[outcome])?;
            room = room.checked_sub(rows - sizes[usual])?;
            for (list, &outcome) in of_row.iter_mut().zip(matrix.column(test)) {
                if usize::from(outcome) != usual {
                    list.push(u32::try_from(count + usize::from(outcome)).ok()?);
                }
            }
            count += sizes.len();
        }
        let bits = U256::BITS - matrix.weight(matrix.rows[0]).widen().leading_zeros();
        let shift = bits.saturating_sub(WEIGHT_BITS);
        let weights = (0..rows).map(|row| (matrix.weight(row as Row).widen() >> shift).as_i64());
        let arity = tests.iter().map(|&test| matrix.arity(test)).fold(2, usize::max);
        Some(Self { of_row, count, arity, weights: weights.collect(), shift })
    }

    /// No tree for `rows` has a smaller sum of weight times depth.
    pub(super) fn least_depth<A: Amount>(&self, rows: &[Row], meter: &mut Meter) -> A {
        let weights = || rows.iter().map(|&row| self.weights[usize::from(row)]);
        let (total, heaviest): (i64, _) = (weights().sum(), weights().max().unwrap_or(0));
        let Some(&(largest, _)) = self.within(rows, meter).first() else { return A::ZERO };
        let tests = (2 * total / largest) as usize + (rows.len().ilog2() + RANGE_BITS) as usize + 2;
        // The prizes are least for heavy rows, as their codes would be.
        let lightest = heaviest as f64 / f64::from(1 << RANGE_BITS);
        let discount = |weight: i64| {
            let digits =
                libm::log(weight as f64 / lightest).max(0.0) / libm::log(self.arity as f64);
            weight * STEP as i64 + ((weight * STEP as i64) as f64 * digits) as i64
        };
        let terms: Vec<_> = weights().map(|weight| (weight, discount(weight))).collect();
        let prize = |size: usize, &(weight, discount): &(i64, i64)| weight * size as i64 - discount;
        let best = |size| terms.iter().map(|term| prize(size, term)).fold(0, i64::max);
        let leaf: Curve = (0..=STEP * tests.min(MAX_PRIZE)).map(best).collect();
        let mut kraft = leaf.clone();
        for size in STEP..kraft.len() {
            kraft[size] = kraft[size].max(kraft[size - STEP].saturating_mul(self.arity as i64));
        }
        meter.count(2 * rows.len() * leaf.len());
        let profit = Prizes { table: self, leaf, kraft }.profit(rows, total, true, meter);
        let all = (total, terms.iter().map(|term| term.1).sum());
        let paid = profit.iter().enumerate().map(|(size, profit)| prize(size, &all) - profit);
        A::narrow(U256::from((paid.fold(0, i64::max) as u64).div_ceil(STEP as u64)) << self.shift)
    }

    /// The weight in `rows` and the number of each minority that splits them, heaviest first.
    fn within(&self, rows: &[Row], meter: &mut Meter) -> Vec<(i64, u32)> {
        let mut tallies = vec![(0, 0); self.count];
        for row in rows.iter().map(|&row| usize::from(row)) {
            for &minority in &self.of_row[row] {
                let (weight, size) = &mut tallies[minority as usize];
                (*weight, *size) = (*weight + self.weights[row], *size + 1);
            }
            meter.count(self.of_row[row].len());
        }
        let splits =
            |((weight, size), at)| (weight > 0 && size < rows.len()).then_some((weight, at));
        let mut parts: Vec<_> = tallies.into_iter().zip(0..).filter_map(splits).collect();
        parts.sort_unstable_by_key(|&(weight, _)| Reverse(weight));
        meter.count(self.count + 12 * parts.len());
        parts
    }
}

impl Prizes<'_> {
    /// The profit of any tree for any subset of `rows`, which weigh `weight`. The minorities of
    /// the whole set are looked into, and theirs are known by their weights alone.
    fn profit(&self, rows: &[Row], weight: i64, is_whole: bool, meter: &mut Meter) -> Curve {
        let (table, sizes) = (self.table, self.leaf.len());
        let parts = table.within(rows, meter);
        // The leaf at the end of the path is like a part that is taken off one test later.
        let later = |size: usize| self.leaf[(size + STEP).min(sizes - 1)];
        let mut curves: Vec<Curve> = vec![(0..sizes).map(later).collect()];
        // A path that makes a profit takes off only so many parts, and a heavier one makes more.
        let mut places = sizes / STEP * (table.arity - 1);
        for &(weight, minority) in &parts {
            let mut part = Vec::new();
            if is_whole && meter.done() < MAX_WORK && meter.check().is_ok() {
                let is_in =
                    |row: &&Row| table.of_row[usize::from(**row)].binary_search(&minority).is_ok();
                part.extend(rows.iter().filter(is_in));
                meter.count(8 * rows.len());
            }
            if part.len() >= MIN_ROWS {
                curves.push(self.profit(&part, weight, false, meter));
            } else if places > 0 {
                curves.push(within_weight(self.kraft.clone(), weight));
                places -= 1;
            }
        }
        meter.count(4 * sizes * curves.len());
        let mut profit = along_a_path(&curves, table.arity - 1);
        profit.iter_mut().zip(&self.kraft).for_each(|(own, &any)| *own = any.min(*own));
        within_weight(profit, weight)
    }
}

/// The curve with no step higher than `weight`.
fn within_weight(mut curve: Curve, weight: i64) -> Curve {
    for size in 1..curve.len() {
        curve[size] = curve[size].min(curve[size - 1] + weight);
    }
    curve
}

/// The profit of hanging distinct `curves` from a path, `width` after each test.
///
/// A curve is the sum of its rises. Only the parts that hang from the first `n` tests gain the rise
/// that ends `n` tests below the prize, so that is worth at most its `n * width` largest values.
fn along_a_path(curves: &[Curve], width: usize) -> Curve {
    let mut profit = vec![0; curves[0].len()];
    let mut rises = Vec::new();
    for size in 0..profit.len() {
        let before = |curve: &Curve| size.checked_sub(STEP).map_or(0, |size| curve[size]);
        rises.clear();
        rises.extend(curves.iter().map(|curve| curve[size] - before(curve)));
        rises.sort_unstable_by_key(|&rise| Reverse(rise));
        let (mut hung, mut sum) = (rises.chunks(width), 0);
        for profit in profit[size..].iter_mut().step_by(STEP).skip(1) {
            sum += hung.next().map_or(0, |rises| rises.iter().sum());
            *profit += sum;
        }
    }
    profit
}
