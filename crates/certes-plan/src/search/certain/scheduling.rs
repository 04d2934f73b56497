//! Lower bounds for tests that each single out a few hypotheses, as when every part has a test.
//!
//! Take the path through a tree on which every test gives its usual outcome. Each test on it
//! rules out at most its own minority, and it ends when one hypothesis at most survives. That is a
//! schedule of jobs, whose best order is by weight for the cost (Smith, 1956).
//!
//! A test of cost `c` that rules out weight `r` costs what it would if that weight drained away
//! evenly, plus `c r / 2`. Each of the two sums is least for a greedy choice of tests. When no two
//! minorities overlap both choices take every test, and if each is one hypothesis the bounds are exact.

use super::matrix::Matrix;
use crate::search::amount::Amount;
use crate::search::graph::{Row, Test};

/// With more than this many minorities for each hypothesis, they overlap too much to say anything.
const MAX_OVERLAP: usize = 2;
/// Smaller sets are solved sooner than they are bounded.
const MIN_SIZE: usize = 4;
/// Most tables gain nothing. After so many sets in a row that did not, only one in so many is tried.
const PATIENCE: u32 = 32;

/// A test, and the hypotheses that do not give its usual outcome.
#[derive(Clone, Copy)]
struct Job<A> {
    test: Test,
    usual: u16,
    cost: A,
    weight: A,
    count: usize,
}

/// Scratch space, kept to spare allocations.
pub(super) struct Scheduling<A> {
    pub rows: Vec<Row>,
    by_cost: Vec<Job<A>>,
    by_yield: Vec<Job<A>>,
    /// The sets met since a bound last helped.
    fruitless: u32,
}

impl<A: Amount> Scheduling<A> {
    pub(super) fn new() -> Self {
        Self { rows: Vec::new(), by_cost: Vec::new(), by_yield: Vec::new(), fruitless: 0 }
    }

    /// Whether to bound the next set. It must be told by [`Self::helped`] if that was of use.
    pub(super) fn is_worth_a_try(&mut self) -> bool {
        self.fruitless = self.fruitless.wrapping_add(1);
        self.fruitless < PATIENCE || self.fruitless.is_multiple_of(PATIENCE)
    }

    pub(super) fn helped(&mut self) {
        self.fruitless = 0;
    }

    /// Bounds on the expected and the worst cost of `self.rows` under `tests`, which split them and
    /// are cheapest first. Then the work that it took.
    pub(super) fn bounds(
        &mut self,
        matrix: &Matrix<A>,
        tests: impl Iterator<Item = Test>,
    ) -> (A, A, usize) {
        let size = self.rows.len();
        let (mut room, mut work) = (MAX_OVERLAP * size, 0);
        self.by_cost.clear();
        for test in tests.take_while(|_| size >= MIN_SIZE) {
            let job = self.job(matrix, test);
            work += 4 * size;
            let Some(left) = room.checked_sub(job.count) else { return (A::ZERO, A::ZERO, work) };
            room = left;
            self.by_cost.push(job);
        }
        if self.by_cost.is_empty() {
            return (A::ZERO, A::ZERO, work);
        }
        let worst = self.worst();
        self.by_cost.retain(|job| job.weight > A::ZERO);
        self.by_yield.clone_from(&self.by_cost);
        self.by_yield.sort_by(|a, b| (b.weight * a.cost).cmp(&(a.weight * b.cost)));
        let weight = self.rows.iter().fold(A::ZERO, |sum, &row| sum + matrix.weight(row));
        let survivors = self.rows.iter().copied().map(Some).chain([None]);
        let doubled = survivors.filter_map(|survivor| self.doubled(matrix, weight, survivor)).min();
        let expected = doubled.map_or(A::ZERO, |doubled| A::narrow((doubled.widen() + 1) >> 1));
        (expected, worst, 2 * work)
    }

    /// Any outcome may be called usual. Boyer and Moore's vote finds the majority's, if there is one.
    fn job(&self, matrix: &Matrix<A>, test: Test) -> Job<A> {
        let outcome = |row: Row| matrix.column(test)[usize::from(row)];
        let (usual, _) = self.rows.iter().fold((0, 0_u32), |(leader, lead), &row| match lead {
            0 => (outcome(row), 1),
            _ if outcome(row) == leader => (leader, lead + 1),
            _ => (leader, lead - 1),
        });
        let minority = self.rows.iter().filter(|&&row| outcome(row) != usual);
        let (weight, count) = minority
            .fold((A::ZERO, 0), |(weight, count), &row| (weight + matrix.weight(row), count + 1));
        Job { test, usual, cost: matrix.cost(test), weight, count }
    }

    /// The path has at least as many tests as it takes the largest minorities to leave one row.
    fn worst(&mut self) -> A {
        self.by_yield.clone_from(&self.by_cost);
        self.by_yield.sort_unstable_by_key(|job| std::cmp::Reverse(job.count));
        let mut left = self.rows.len();
        let needed = self.by_yield.iter().take_while(|job| {
            let is_needed = left > 1;
            left = left.saturating_sub(job.count);
            is_needed
        });
        self.by_cost[..needed.count()].iter().fold(A::ZERO, |sum, job| sum + job.cost)
    }

    /// Twice the bound for paths that end in `survivor`, unless there can be no such path.
    fn doubled(&self, matrix: &Matrix<A>, weight: A, survivor: Option<Row>) -> Option<A> {
        let kept = survivor.map_or(A::ZERO, |row| matrix.weight(row));
        let spares = |job: &&Job<A>| {
            survivor.is_none_or(|row| matrix.column(job.test)[usize::from(row)] == job.usual)
        };
        let (mut sum, mut left) = (A::ZERO, weight);
        for job in self.by_yield.iter().filter(spares) {
            if job.weight > left - kept {
                break;
            }
            sum = sum + job.cost * (left + left - job.weight);
            left = left - job.weight;
        }
        let mut owed = weight - kept;
        for job in self.by_cost.iter().filter(spares) {
            let share = owed.min(job.weight);
            (sum, owed) = (sum + job.cost * share, owed - share);
        }
        (owed == A::ZERO).then_some(sum)
    }
}
