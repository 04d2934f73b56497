//! The answers that a circuit and the unconstrained items give: certainties, probabilities and exact counts.
//!
//! The root's coefficient of each degree counts the circuit's solutions with that many true items,
//! and the unconstrained set says in how many ways each can be completed. Those ways weigh the backward pass.
//!
//! Invariant: certainties come from booleans and counts from residues. Floats give only chances, and
//! the number of moduli to use, with a bit to spare.

use certes_core::{Budget, Stopped};
use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::arithmetic::big::{fraction, multiply_all};
use crate::arithmetic::{
    Approximate, Arithmetic, Floats, Modular, Reach, Wide, WideFloats, reconstruct,
};
use crate::circuit::{Circuit, Evaluator, Part, Shares};
use crate::failure::Failure;
use crate::network::{Network, Place};
use crate::unconstrained::Unconstrained;

/// The most multiplications to start on when there is no time limit: a minute or two.
const MAX_WORK: f64 = 6e10;
/// Below this many multiplications a pass is not worth a thread.
const THREAD_WORK: f64 = 1e6;

/// Multiplying big polynomials takes up to this many times the memory of the result.
const PRODUCT_COPIES: usize = 16;

/// One answer for the items of each group, and one for those of the unconstrained set.
pub(crate) struct Answers<T> {
    groups: Vec<T>,
    unconstrained: T,
}

impl<T> Answers<T> {
    pub(crate) fn at(&self, place: Place) -> Option<&T> {
        match place {
            Place::Settled => None,
            Place::Unconstrained => Some(&self.unconstrained),
            Place::Group(group) => Some(&self.groups[group as usize]),
        }
    }
}

/// What the passes in floating point found.
pub(crate) struct Estimate {
    pub chances: Answers<f64>,
    /// For each component, a number of bits that holds each of its counts.
    bits: Vec<usize>,
}

pub(crate) struct Measure<'a> {
    network: &'a Network,
    evaluator: Evaluator<'a>,
    unconstrained: Unconstrained,
    budget: &'a Budget,
}

impl<'a> Measure<'a> {
    /// `total` is the number of true items left for the network.
    pub(crate) fn new(
        network: &'a Network,
        circuit: &'a Circuit,
        total: Option<i64>,
        budget: &'a Budget,
    ) -> Result<Self, Stopped> {
        let evaluator =
            Evaluator::new(circuit, &network.sizes, total.is_some(), &mut budget.ticker())?;
        let (least, most) = evaluator.degrees().into_inner();
        let left = total.map(|total| total.saturating_sub(least as i64));
        let unconstrained =
            Unconstrained { size: network.unconstrained, left, coefficients: most - least + 1 };
        Ok(Self { network, evaluator, unconstrained, budget })
    }

    /// Refuses work that would pass the memory budget or, with no deadline, anybody's patience.
    fn afford<N>(&self, passes_held: usize, work: impl FnOnce() -> f64) -> Result<(), Failure> {
        let numbers = self.evaluator.numbers();
        let fits = numbers.saturating_mul(passes_held * size_of::<N>()) <= self.budget.memory() / 2;
        // A small circuit is never too much work, and is not slowed by measuring it.
        let bearable = || numbers < 4096 || self.budget.time_left().is_some() || work() <= MAX_WORK;
        if fits && bearable() { Ok(()) } else { Err(Failure::TooLarge) }
    }

    fn forward<A: Arithmetic>(&self, arithmetic: A) -> Result<Vec<A::Number>, Failure> {
        let whole = self.evaluator.circuit.whole();
        self.afford::<A::Number>(2, || 3.0 * self.evaluator.work(&whole))?;
        Ok(self.evaluator.forward(arithmetic, &whole, &mut self.budget.ticker())?)
    }

    fn root<'v, N>(&self, values: &'v [N]) -> &'v [N] {
        &values[values.len() - self.unconstrained.coefficients..]
    }

    /// The least changes to the total, downwards and upwards, that would allow a solution. Both are
    /// 0 if it allows one as it is.
    pub(crate) fn gaps(&self) -> Result<[Option<i64>; 2], Failure> {
        let Some(left) = self.unconstrained.left else { return Ok([Some(0); 2]) };
        let (last, size) =
            (self.unconstrained.coefficients as i64 - 1, self.unconstrained.size as i64);
        // The first and the last coefficient are never zero, which often settles it.
        if left < 0 || left > last + size {
            return Ok([
                (left > 0).then(|| left - last - size),
                (left < 0).then(|| left.saturating_neg()),
            ]);
        }
        if left <= size || left >= last {
            return Ok([Some(0); 2]);
        }
        let values = self.forward(Reach)?;
        let reached =
            (0..).zip(self.root(&values)).filter(|(_, reached)| **reached).map(|(at, _)| at);
        let down =
            reached.clone().filter(|&at| at <= left).map(|at| (left - at - size).max(0)).min();
        let up = reached.filter(|&at| at + size >= left).map(|at| (at - left).max(0)).min();
        Ok([down, up])
    }

    /// The value of each group and of the unconstrained set, where all solutions agree on it.
    pub(crate) fn certainties(&self) -> Result<Answers<Option<bool>>, Failure> {
        let fitting = self.unconstrained.fitting();
        let (shares, reached): (Vec<Shares<bool>>, Vec<usize>) =
            if fitting.len() == self.unconstrained.coefficients {
                // The total rules nothing out, so every pick occurs.
                let mut shares = vec![[false; 2]; self.network.sizes.len()];
                for pick in &self.evaluator.circuit.picks {
                    let [some_false, some_true] = &mut shares[pick.group as usize];
                    *some_false |= pick.count < self.network.sizes[pick.group as usize];
                    *some_true |= pick.count > 0;
                }
                (shares, vec![0, fitting.end - 1])
            } else {
                let values = self.forward(Reach)?;
                let weights: Vec<bool> =
                    (0..self.unconstrained.coefficients).map(|at| fitting.contains(&at)).collect();
                let shares =
                    self.evaluator.backward(Reach, &values, &weights, &mut self.budget.ticker())?;
                (shares, fitting.filter(|&at| self.root(&values)[at]).collect())
            };
        if reached.is_empty() {
            return Err(Failure::Clash);
        }
        let certain =
            |[some_false, some_true]: Shares<bool>| (some_false != some_true).then_some(some_true);
        let unconstrained =
            [0, 1].map(|value| reached.iter().any(|&at| self.unconstrained.split(at)[value] > 0));
        Ok(Answers {
            groups: shares.into_iter().map(certain).collect(),
            unconstrained: certain(unconstrained),
        })
    }

    /// The chance of each item when all solutions are equally likely. There must be a solution.
    pub(crate) fn estimate(&self) -> Result<Estimate, Failure> {
        let values = self.forward(Floats)?;
        if self.root(&values).iter().sum::<f64>() < 2f64.powi(Floats::MAX_BITS) {
            return self.weigh(Floats, &values);
        }
        drop(values);
        let arithmetic = WideFloats { odds: Wide::ONE };
        self.weigh(arithmetic, &self.forward(arithmetic)?)
    }

    /// The chance of each item if, before any rule, each is true with probability `density`.
    pub(crate) fn chances_at(&self, density: f64) -> Result<Answers<f64>, Failure> {
        let arithmetic = WideFloats {
            odds: Wide::new(density.max(f64::MIN_POSITIVE)) / Wide::new(1.0 - density),
        };
        let Estimate { chances, .. } = self.weigh(arithmetic, &self.forward(arithmetic)?)?;
        Ok(Answers { unconstrained: density, ..chances })
    }

    fn weigh<A: Approximate>(
        &self,
        arithmetic: A,
        values: &[A::Number],
    ) -> Result<Estimate, Failure> {
        let ways = self.unconstrained.relative_ways();
        let mut all = Wide::ZERO;
        let mut unconstrained = [Wide::ZERO; 2];
        for at in self.unconstrained.fitting() {
            let weight = ways[at] * A::widen(self.root(values)[at]);
            all = all + weight;
            unconstrained = [0, 1].map(|value| {
                unconstrained[value]
                    + weight * Wide::new(self.unconstrained.split(at)[value] as f64)
            });
        }
        // Weights that make all solutions add up to 1 keep the backward pass within range. A
        // coefficient that is zero may have any weight, so it gets none.
        let weight = |(&ways, &count): (&Wide, &A::Number)| {
            if A::widen(count).is_zero() { A::ZERO } else { A::narrow(ways / all) }
        };
        let weights: Vec<_> = ways.iter().zip(self.root(values)).map(weight).collect();
        let shares =
            self.evaluator.backward(arithmetic, values, &weights, &mut self.budget.ticker())?;

        let chance = |[no, yes]: Shares<Wide>| (yes / (no + yes)).to_f64();
        let groups = shares.into_iter().map(|shares| chance(shares.map(A::widen))).collect();
        // Each operation errs by at most 2^-53 of its result, and there are far fewer than 2^50,
        // so an estimate is within a factor of two.
        let bits = |part| {
            values[self.evaluator.root_of(part)]
                .iter()
                .map(|&count| A::widen(count).bits() + 1)
                .fold(0, i64::max) as usize
        };
        Ok(Estimate {
            chances: Answers { groups, unconstrained: chance(unconstrained) },
            bits: self.evaluator.circuit.components.iter().map(bits).collect(),
        })
    }

    /// The exact coefficients of the root.
    pub(crate) fn counts(&self, estimate: &Estimate) -> Result<Vec<UBig>, Failure> {
        let product_bytes = estimate.bits.iter().sum::<usize>() / 8;
        if product_bytes.saturating_mul(self.unconstrained.coefficients)
            > self.budget.memory() / PRODUCT_COPIES
        {
            return Err(Failure::TooLarge);
        }
        let parts = self.evaluator.circuit.components.iter().zip(&estimate.bits);
        let work =
            |(part, bits): (&Part, &usize)| self.evaluator.work(part) * bits.div_ceil(64) as f64;
        self.afford::<u64>(1, || parts.clone().map(work).sum())?;
        let count = |(part, &bits): (&Part, &usize)| {
            if let Some(counts) = self.evaluator.lone_group(part) {
                return Ok(counts);
            }
            let large = self.evaluator.large_group(part).unwrap_or(0);
            reconstruct(bits, large, self.threads(part, bits), self.budget, |modular| {
                let values = self.evaluator.forward(modular, part, &mut self.budget.ticker())?;
                Ok(values[values.len() - self.evaluator.root_of(part).len()..].to_vec())
            })
        };
        let mut polynomials = parts.map(count).collect::<Result<Vec<_>, Stopped>>()?;
        Ok(multiply_all(&mut polynomials, self.budget)?)
    }

    /// The number of solutions, from [`Self::counts`].
    pub(crate) fn solutions(&self, counts: &[UBig]) -> UBig {
        self.unconstrained.solutions(counts)
    }

    /// The chance of each item as a fraction, from [`Self::counts`] and [`Self::solutions`].
    pub(crate) fn fractions(
        &self,
        counts: &[UBig],
        solutions: &UBig,
    ) -> Result<Answers<String>, Failure> {
        let whole = self.evaluator.circuit.whole();
        let bits = solutions.bit_len() + u32::BITS as usize;
        self.afford::<u64>(2, || 3.0 * self.evaluator.work(&whole) * bits.div_ceil(64) as f64)?;
        let ways = self.unconstrained.ways();
        let large = self.evaluator.large_group(&whole).unwrap_or(0);
        let true_shares = reconstruct(
            bits,
            large,
            self.threads(&whole, bits),
            self.budget,
            |modular: Modular| {
                let ticker = &mut self.budget.ticker();
                let weights: Vec<u64> = ways.iter().map(|ways| modular.big(ways)).collect();
                let values = self.evaluator.forward(modular, &whole, ticker)?;
                let shares = self.evaluator.backward(modular, &values, &weights, ticker)?;
                Ok(shares.into_iter().map(|[_, yes]| yes).collect())
            },
        )?;
        let of_group = |(share, &size): (&UBig, &u32)| {
            self.budget.check().map(|()| fraction(share, &(solutions * size)))
        };
        let groups =
            true_shares.iter().zip(&self.network.sizes).map(of_group).collect::<Result<_, _>>()?;
        let unconstrained = (self.unconstrained.size > 0)
            .then(|| fraction(&self.unconstrained.with_one_true().solutions(counts), solutions));
        Ok(Answers { groups, unconstrained: unconstrained.unwrap_or_default() })
    }

    /// How many moduli of `part` to work on at once.
    fn threads(&self, part: &Part, bits: usize) -> usize {
        if bits <= 128 || self.evaluator.work(part) < THREAD_WORK {
            return 1;
        }
        let fitting = self.budget.memory() / 2 / (2 * size_of::<u64>() * self.evaluator.numbers());
        self.budget.thread_count().min(fitting)
    }
}
