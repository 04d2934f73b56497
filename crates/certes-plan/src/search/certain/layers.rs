//! Lower bounds from what the cheap tests cannot tell apart.
//!
//! Cut every cost into layers at the distinct costs: a test pays for each layer up to its own. In
//! one layer the cheaper tests are free, so do them all. Each class of hypotheses that they leave
//! together must still be told apart by tests that pay, which takes at least a Huffman code. The
//! layers' bounds add up to one on the expected cost. Any one class bounds the worst cost.

use super::matrix::Matrix;
use super::sets::Sets;
use crate::search::amount::Amount;
use crate::search::bounds::huffman;
use crate::search::graph::Test;

/// Scratch space, kept to spare allocations.
pub(super) struct Layers<A, Set> {
    /// The classes with several members, each with its weighted depth and height once known.
    classes: Vec<(Set, Option<(A, u32)>)>,
    parts: Vec<Set>,
    weights: Vec<A>,
    merged: Vec<A>,
}

impl<A: Amount, Set: Clone> Layers<A, Set> {
    pub(super) fn new() -> Self {
        Self { classes: Vec::new(), parts: Vec::new(), weights: Vec::new(), merged: Vec::new() }
    }

    /// Bounds on the expected and the worst cost of `set` under `tests`, which are cheapest first.
    /// `deeper` may know that a class needs more weighted depth than its Huffman code.
    pub(super) fn bounds<'a, S: Sets<'a, A, Set = Set>>(
        &mut self,
        matrix: &Matrix<A>,
        space: &S,
        set: &Set,
        tests: impl Iterator<Item = Test> + Clone,
        mut deeper: impl FnMut(&Set) -> A,
    ) -> (A, A) {
        let arity = tests.clone().map(|test| matrix.arity(test)).fold(2, usize::max);
        let (mut expected, mut worst, mut paid) = (A::ZERO, A::ZERO, A::ZERO);
        self.classes.clear();
        self.classes.push((set.clone(), None));
        for test in tests {
            let cost = matrix.cost(test);
            if cost > paid {
                let (depth, height) = self.code(matrix, space, arity, &mut deeper);
                expected = expected + (cost - paid) * depth;
                worst = worst.max((0..height).fold(A::ZERO, |sum, _| sum + cost));
                paid = cost;
            }
            self.classes.retain(|(class, _)| {
                let splits = space.splits(class, test);
                if splits {
                    space.split(class, test, &mut self.parts);
                }
                !splits
            });
            self.classes.extend(self.parts.drain(..).map(|part| (part, None)));
            if self.classes.is_empty() {
                break;
            }
        }
        (expected, worst)
    }

    /// The least weighted depth of all the classes together, and the least height of the largest.
    fn code<'a, S: Sets<'a, A, Set = Set>>(
        &mut self,
        matrix: &Matrix<A>,
        space: &S,
        arity: usize,
        mut deeper: impl FnMut(&Set) -> A,
    ) -> (A, u32) {
        let (mut total, mut tallest) = (A::ZERO, 0);
        for (class, known) in &mut self.classes {
            let (depth, height) = *known.get_or_insert_with(|| {
                self.weights.clear();
                self.weights.extend(space.members(class).map(|row| matrix.weight(row)));
                (
                    huffman(&self.weights, arity, &mut self.merged).max(deeper(class)),
                    (self.weights.len() - 1).ilog(arity) + 1,
                )
            });
            (total, tallest) = (total + depth, tallest.max(height));
        }
        (total, tallest)
    }
}
