//! Two ways to hold subsets of some hypotheses: as bits when they are few, otherwise as lists.

use std::hash::Hash;
use std::rc::Rc;

use super::matrix::Matrix;
use crate::search::amount::Amount;
use crate::search::graph::{Row, Test};

pub(super) trait Sets<'a, A>: Sized {
    type Set: Clone + Eq + Hash;

    /// Prepares for subsets of `rows`, and returns the set of them all.
    fn new(matrix: &'a Matrix<'a, A>, rows: &[Row]) -> (Self, Self::Set);

    /// The members, heaviest first.
    fn members(&self, set: &Self::Set) -> impl Iterator<Item = Row>;

    fn splits(&self, set: &Self::Set, test: Test) -> bool;

    /// Appends the parts that have several members, in the order of `Matrix::split`. Returns
    /// the number of parts of any size.
    fn split(&self, set: &Self::Set, test: Test, parts: &mut Vec<Self::Set>) -> usize;

    /// The bytes that the set holds on the heap, which also measures the work of splitting it.
    fn bulk(set: &Self::Set) -> usize;
}

/// Bit `i` stands for `rows[i]`.
pub(super) struct Bits {
    rows: Vec<Row>,
    /// For each test and member, the members with the same outcome.
    alike: Vec<u128>,
}

impl Bits {
    pub(super) const CAPACITY: usize = u128::BITS as usize;

    fn like_first(&self, set: u128, test: Test) -> u128 {
        set & self.alike[usize::from(test) * self.rows.len() + set.trailing_zeros() as usize]
    }
}

impl<'a, A: Amount> Sets<'a, A> for Bits {
    type Set = u128;

    fn new(matrix: &'a Matrix<'a, A>, rows: &[Row]) -> (Self, u128) {
        let mut alike = Vec::with_capacity(matrix.tests.len() * rows.len());
        let mut by_outcome = Vec::new();
        for test in 0..matrix.tests.len() as Test {
            let column = matrix.column(test);
            let outcomes = rows.iter().map(|&row| usize::from(column[usize::from(row)]));
            by_outcome.resize(by_outcome.len().max(matrix.arity(test)), 0);
            outcomes.clone().enumerate().for_each(|(bit, outcome)| by_outcome[outcome] |= 1 << bit);
            alike.extend(outcomes.clone().map(|outcome| by_outcome[outcome]));
            outcomes.for_each(|outcome| by_outcome[outcome] = 0);
        }
        (Self { rows: rows.to_vec(), alike }, u128::MAX >> (Self::CAPACITY - rows.len()))
    }

    fn members(&self, set: &u128) -> impl Iterator<Item = Row> {
        bits(*set).map(|bit| self.rows[bit])
    }

    fn splits(&self, set: &u128, test: Test) -> bool {
        self.like_first(*set, test) != *set
    }

    fn split(&self, set: &u128, test: Test, parts: &mut Vec<u128>) -> usize {
        let (mut rest, mut count) = (*set, 0);
        while rest != 0 {
            let part = self.like_first(rest, test);
            if part & (part - 1) != 0 {
                parts.push(part);
            }
            rest ^= part;
            count += 1;
        }
        count
    }

    fn bulk(_: &u128) -> usize {
        0
    }
}

pub(super) struct Lists<'a, A>(&'a Matrix<'a, A>);

impl<'a, A: Amount> Sets<'a, A> for Lists<'a, A> {
    type Set = Rc<[Row]>;

    fn new(matrix: &'a Matrix<'a, A>, rows: &[Row]) -> (Self, Self::Set) {
        (Self(matrix), rows.into())
    }

    fn members(&self, set: &Self::Set) -> impl Iterator<Item = Row> {
        set.iter().copied()
    }

    fn splits(&self, set: &Self::Set, test: Test) -> bool {
        self.0.splits(set, test)
    }

    fn split(&self, set: &Self::Set, test: Test, parts: &mut Vec<Self::Set>) -> usize {
        let all = self.0.split(set, test);
        let count = all.len();
        parts.extend(all.into_iter().filter(|part| part.len() > 1).map(Rc::from));
        count
    }

    fn bulk(set: &Self::Set) -> usize {
        // Two reference counts and the allocator's own header.
        size_of_val::<[Row]>(set) + 32
    }
}

/// The places of the ones in `mask`, lowest first.
pub(super) fn bits(mut mask: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let bit = mask.trailing_zeros();
            mask &= mask - 1;
            bit as usize
        })
    })
}
