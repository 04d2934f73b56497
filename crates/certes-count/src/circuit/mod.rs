//! All the solutions of a network, factored along a plan.
//!
//! Each node of the plan has a few *states*. A leaf's state is a sum of *picks*, each a number of
//! true items in its group; a join's state is a sum of *terms*, each the product of one state from either child.
//! The root has one state, which stands for every solution exactly once. This is variable
//! elimination with its tables written down once, so that they can be evaluated in any arithmetic.
//!
//! Invariant: every state and term is part of some solution. So a group's picks are exactly the
//! numbers that it can hold, and no state counts for more than the root.

mod compile;
mod evaluate;
mod layout;
mod prune;

use std::ops::Range;

use certes_core::Ticker;

use self::compile::Compiler;
pub(crate) use self::evaluate::{Evaluator, Shares};
use self::layout::{Layout, MAX_WORDS};
use crate::failure::Failure;
use crate::network::Network;
use crate::plan::Step;

/// `state` includes the choice of `count` true items in `group`.
#[derive(Clone, Copy)]
pub(crate) struct Pick {
    pub state: u32,
    pub group: u32,
    pub count: u32,
}

/// State `out` includes the product of `left` and `right`.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub left: u32,
    pub right: u32,
    pub out: u32,
}

/// A part of the circuit that depends on nothing outside it. Its last state is its root.
#[derive(Clone)]
pub(crate) struct Part {
    pub states: Range<usize>,
    pub picks: Range<usize>,
    pub terms: Range<usize>,
}

pub(crate) struct Circuit {
    pub states: usize,
    /// Those of a group are together, in ascending order.
    pub picks: Vec<Pick>,
    /// All the terms of a state come before any that uses it.
    pub terms: Vec<Term>,
    pub components: Vec<Part>,
}

impl Circuit {
    /// Follows `steps` in at most about `room` bytes.
    pub(crate) fn compile(
        network: &Network,
        steps: &[Step],
        room: usize,
        ticker: &mut Ticker,
    ) -> Result<Self, Failure> {
        // States are numbered in 32 bits, and each takes a term of 12 bytes.
        let room = room.min(u32::MAX as usize);
        let layout = &Layout::new(network, steps, room, ticker)?;
        let unpruned = match layout.words {
            1 => Compiler::<1> { network, layout, room, ticker }.run(steps),
            2 => Compiler::<2> { network, layout, room, ticker }.run(steps),
            3..=4 => Compiler::<4> { network, layout, room, ticker }.run(steps),
            5..=16 => Compiler::<16> { network, layout, room, ticker }.run(steps),
            _ => Compiler::<MAX_WORDS> { network, layout, room, ticker }.run(steps),
        }?;
        Ok(unpruned.prune(ticker)?)
    }

    pub(crate) fn whole(&self) -> Part {
        Part { states: 0..self.states, picks: 0..self.picks.len(), terms: 0..self.terms.len() }
    }
}
