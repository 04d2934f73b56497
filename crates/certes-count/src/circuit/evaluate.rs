//! Evaluates a circuit in any arithmetic.
//!
//! A state's value is a polynomial: its coefficient of degree `k` counts the ways to reach the state
//! with `k` true items. The forward pass multiplies them up to the root. The backward pass starts
//! from a weight for each of the root's degrees and finds the weight of each pick, so one pass
//! answers for every group. Without a total, degrees do not matter and every polynomial is a constant.

use std::ops::{Range, RangeInclusive};

use certes_core::{Stopped, Ticker};
use dashu_int::UBig;

use super::{Circuit, Part, Pick};
use crate::arithmetic::big::binomial;
use crate::arithmetic::{Arithmetic, Factorials};

/// Terms between looks at the budget.
const BATCH: usize = 32;
/// Up to this many items a binomial has at most two words. Past it, reducing each under each
/// modulus would take time that grows with the cube of the group's size.
const SMALL_GROUP: u32 = 128;
/// Terms between looks at the budget, in a pass that only reads them.
const STRIDE: usize = 1 << 16;

/// The degrees of one state's polynomial, both of which occur, and where its coefficients start.
#[derive(Clone, Copy)]
struct Span {
    lo: u32,
    hi: u32,
    start: usize,
}

impl Span {
    fn len(self) -> usize {
        (self.hi - self.lo) as usize + 1
    }

    fn range(self) -> Range<usize> {
        self.start..self.start + self.len()
    }
}

/// The weight of the solutions, summed once for each false and once for each true item of a group.
pub(crate) type Shares<N> = [N; 2];

pub(crate) struct Evaluator<'a> {
    pub circuit: &'a Circuit,
    sizes: &'a [u32],
    graded: bool,
    /// One for each state. An empty circuit has one too, for its single, empty solution.
    spans: Vec<Span>,
    /// For each pick, the ways to choose its items.
    ways: Vec<UBig>,
    has_large_group: bool,
}

impl<'a> Evaluator<'a> {
    /// `sizes` are those of the groups. Unless `graded`, every degree is 0.
    pub(crate) fn new(
        circuit: &'a Circuit,
        sizes: &'a [u32],
        graded: bool,
        ticker: &mut Ticker,
    ) -> Result<Self, Stopped> {
        let lo = if circuit.states == 0 { 0 } else { u32::MAX };
        let mut spans = vec![Span { lo, hi: 0, start: 0 }; circuit.states.max(1)];
        for pick in &circuit.picks {
            let degree = if graded { pick.count } else { 0 };
            let span = &mut spans[pick.state as usize];
            (span.lo, span.hi) = (span.lo.min(degree), degree);
        }
        for terms in circuit.terms.chunks(STRIDE) {
            ticker.spend(terms.len() as u64 >> 6)?;
            for term in terms {
                let (left, right) = (spans[term.left as usize], spans[term.right as usize]);
                let out = &mut spans[term.out as usize];
                (out.lo, out.hi) = (out.lo.min(left.lo + right.lo), out.hi.max(left.hi + right.hi));
            }
        }
        spans.iter_mut().fold(0, |start, span| {
            span.start = start;
            start + span.len()
        });
        let has_large_group = sizes.iter().any(|&size| size > SMALL_GROUP);
        let ways = ways(&circuit.picks, sizes);
        Ok(Self { circuit, sizes, graded, spans, ways, has_large_group })
    }

    /// The size of the largest group of `part`, if its binomials are best had from factorials.
    pub(crate) fn large_group(&self, part: &Part) -> Option<u32> {
        let picks = self.has_large_group.then(|| &self.circuit.picks[part.picks.clone()])?;
        let largest = picks.iter().map(|pick| self.sizes[pick.group as usize]).max();
        largest.filter(|&size| size > SMALL_GROUP)
    }

    /// The weight of `pick`, which can be made in so many `ways`.
    #[inline]
    fn weight<A: Arithmetic>(
        &self,
        arithmetic: A,
        factorials: Option<&Factorials<A::Number>>,
        (pick, ways): (Pick, &UBig),
    ) -> A::Number {
        match factorials {
            Some(table) => table.binomial(arithmetic, self.sizes[pick.group as usize], pick.count),
            None => arithmetic.pick(ways, pick.count),
        }
    }

    /// The exact polynomial of a `part` that is a single group, and so needs no multiplying.
    pub(crate) fn lone_group(&self, part: &Part) -> Option<Vec<UBig>> {
        part.terms.is_empty().then(|| {
            let root = self.root_of(part);
            let mut counts = vec![UBig::ZERO; root.len()];
            for index in part.picks.clone() {
                counts[self.place(self.circuit.picks[index]) - root.start] += &self.ways[index];
            }
            counts
        })
    }

    /// Where the coefficient that `pick` adds to lies.
    fn place(&self, pick: Pick) -> usize {
        let span = self.spans[pick.state as usize];
        span.start + if self.graded { (pick.count - span.lo) as usize } else { 0 }
    }

    fn root_span(&self) -> Span {
        self.spans[self.spans.len() - 1]
    }

    /// The least and the greatest degree of the root.
    pub(crate) fn degrees(&self) -> RangeInclusive<usize> {
        self.root_span().lo as usize..=self.root_span().hi as usize
    }

    /// The numbers that one pass holds.
    pub(crate) fn numbers(&self) -> usize {
        self.root_span().range().end
    }

    /// The multiplications in a forward pass over `part`.
    pub(crate) fn work(&self, part: &Part) -> f64 {
        let length = |state: u32| self.spans[state as usize].len() as f64;
        self.circuit.terms[part.terms.clone()]
            .iter()
            .map(|term| length(term.left) * length(term.right))
            .sum()
    }

    /// Where the polynomial of `part`'s root lies among the values of the whole circuit.
    pub(crate) fn root_of(&self, part: &Part) -> Range<usize> {
        self.spans[part.states.end.saturating_sub(1)].range()
    }

    /// The polynomials of all the states of `part`, end to end.
    pub(crate) fn forward<A: Arithmetic>(
        &self,
        arithmetic: A,
        part: &Part,
        ticker: &mut Ticker,
    ) -> Result<Vec<A::Number>, Stopped> {
        if part.states.is_empty() {
            return Ok(vec![arithmetic.small(1)]);
        }
        let base = self.spans[part.states.start].start;
        let mut values = vec![A::ZERO; self.root_of(part).end - base];
        let factorials = self.large_group(part).and_then(|size| arithmetic.factorials(size));
        for (&pick, ways) in
            self.circuit.picks[part.picks.clone()].iter().zip(&self.ways[part.picks.clone()])
        {
            let value = &mut values[self.place(pick) - base];
            let weight = self.weight(arithmetic, factorials.as_ref(), (pick, ways));
            *value = arithmetic.mul_add(*value, weight, arithmetic.small(1));
        }
        for terms in self.circuit.terms[part.terms.clone()].chunks(BATCH) {
            let mut work = 0;
            for term in terms {
                let [left, right, out] =
                    [term.left, term.right, term.out].map(|state| self.spans[state as usize]);
                let (short, long) =
                    if left.len() <= right.len() { (left, right) } else { (right, left) };
                let (inputs, outputs) =
                    values.split_at_mut(out.start + (left.lo + right.lo - out.lo) as usize - base);
                let factors = &inputs[long.start - base..][..long.len()];
                for (shift, &scale) in
                    inputs[short.start - base..][..short.len()].iter().enumerate()
                {
                    add_scaled(arithmetic, &mut outputs[shift..], scale, factors);
                    charge(&mut work, long.len(), ticker)?;
                }
            }
            ticker.tick()?;
        }
        Ok(values)
    }

    /// The shares of each group, from a forward pass over the whole circuit and the `weights` of the
    /// root's degrees.
    pub(crate) fn backward<A: Arithmetic>(
        &self,
        arithmetic: A,
        values: &[A::Number],
        weights: &[A::Number],
        ticker: &mut Ticker,
    ) -> Result<Vec<Shares<A::Number>>, Stopped> {
        let mut outside = vec![A::ZERO; values.len()];
        outside[self.root_span().range()].copy_from_slice(weights);
        for terms in self.circuit.terms.rchunks(BATCH) {
            let mut work = 0;
            for term in terms.iter().rev() {
                let [left, right, out] =
                    [term.left, term.right, term.out].map(|state| self.spans[state as usize]);
                let (short, long) =
                    if left.len() <= right.len() { (left, right) } else { (right, left) };
                let (inputs, outputs) =
                    outside.split_at_mut(out.start + (left.lo + right.lo - out.lo) as usize);
                for (shift, at) in short.range().enumerate() {
                    let above = &outputs[shift..][..long.len()];
                    add_scaled(arithmetic, &mut inputs[long.range()], values[at], above);
                    inputs[at] = arithmetic.dot(inputs[at], &values[long.range()], above);
                    charge(&mut work, long.len(), ticker)?;
                }
            }
            ticker.tick()?;
        }
        let large = self.large_group(&self.circuit.whole());
        let factorials = large.and_then(|size| arithmetic.factorials(size));
        let mut shares = vec![[A::ZERO; 2]; self.sizes.len()];
        for (&pick, ways) in self.circuit.picks.iter().zip(&self.ways) {
            let Pick { group, count, .. } = pick;
            let weight = arithmetic.mul_add(
                A::ZERO,
                self.weight(arithmetic, factorials.as_ref(), (pick, ways)),
                outside[self.place(pick)],
            );
            let items = [self.sizes[group as usize] - count, count];
            for (share, items) in shares[group as usize].iter_mut().zip(items) {
                *share = arithmetic.mul_add(*share, weight, arithmetic.small(items));
            }
        }
        Ok(shares)
    }
}

/// Looks at the budget within a batch if its polynomials are long.
#[inline]
fn charge(work: &mut usize, more: usize, ticker: &mut Ticker) -> Result<(), Stopped> {
    const LONG: usize = 1 << 12;
    *work += more;
    if *work < LONG { Ok(()) } else { ticker.spend((std::mem::take(work) >> 8) as u64) }
}

#[inline]
fn add_scaled<A: Arithmetic>(
    arithmetic: A,
    sums: &mut [A::Number],
    scale: A::Number,
    factors: &[A::Number],
) {
    for (sum, &factor) in sums.iter_mut().zip(factors) {
        *sum = arithmetic.mul_add(*sum, scale, factor);
    }
}

/// The binomial coefficient of each pick. In a large group each follows from the one before.
fn ways(picks: &[Pick], sizes: &[u32]) -> Vec<UBig> {
    let mut ways: Vec<UBig> = Vec::with_capacity(picks.len());
    for (index, &Pick { group, count, .. }) in picks.iter().enumerate() {
        let size = sizes[group as usize];
        let follows = size > 8
            && index > 0
            && (picks[index - 1].group, picks[index - 1].count + 1) == (group, count);
        ways.push(if follows {
            &ways[index - 1] * (size + 1 - count) / count
        } else {
            binomial(size as usize, count as usize)
        });
    }
    ways
}
