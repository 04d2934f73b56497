//! Learnt clauses, each watched on its first two literals.

use std::ops::Not;

/// How many clauses may be held before the worse half is dropped, if memory is short and if it is not.
const CAPACITY: [usize; 2] = [128, 8000];
/// A generous size for a clause and its watches.
const CLAUSE_BYTES: usize = 1024;

/// "This item has this value."
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    pub(super) fn new(item: u32, value: bool) -> Self {
        Self(item << 1 | u32::from(value))
    }

    pub(super) fn item(self) -> u32 {
        self.0 >> 1
    }

    pub(super) fn value(self) -> bool {
        self.0 & 1 == 1
    }

    /// Whether it is true under `values`, if its item has a value.
    pub(super) fn holds(self, values: &[Option<bool>]) -> Option<bool> {
        values[self.item() as usize].map(|value| value == self.value())
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

struct Clause {
    literals: Vec<Literal>,
    /// The decision levels that it spanned when it was learnt. Fewer is better.
    glue: usize,
}

pub(super) struct Clauses {
    capacity: usize,
    clauses: Vec<Clause>,
    /// For each literal, the clauses that watch it, each with another of its literals.
    watches: Vec<Vec<(u32, Literal)>>,
}

impl Clauses {
    /// None yet, and room for what fits in about `memory` bytes.
    pub(super) fn new(memory: usize) -> Self {
        let capacity = (memory / CLAUSE_BYTES).clamp(CAPACITY[0], CAPACITY[1]);
        Self { capacity, clauses: Vec::new(), watches: Vec::new() }
    }

    pub(super) fn literals(&self, clause: u32) -> &[Literal] {
        &self.clauses[clause as usize].literals
    }

    /// Adds a clause of two or more literals over `items` items, and returns its number.
    pub(super) fn add(&mut self, literals: Vec<Literal>, glue: usize, items: usize) -> u32 {
        let clause = self.clauses.len() as u32;
        self.watches.resize_with(2 * items, Vec::new);
        self.watches[literals[0].0 as usize].push((clause, literals[1]));
        self.watches[literals[1].0 as usize].push((clause, literals[0]));
        self.clauses.push(Clause { literals, glue });
        clause
    }

    pub(super) fn is_full(&self) -> bool {
        self.clauses.len() >= self.capacity
    }

    /// If full, keeps the better half. Numbers change, so no clause may be a reason above level 0.
    pub(super) fn thin_out(&mut self) {
        if !self.is_full() {
            return;
        }
        let mut clauses = std::mem::take(&mut self.clauses);
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        self.watches.iter_mut().for_each(Vec::clear);
        for Clause { literals, glue } in clauses.into_iter().take(self.capacity / 2) {
            self.add(literals, glue, self.watches.len() / 2);
        }
    }

    /// Moves watches off `failed`, which has just become false, up to the next clause that has only
    /// one literal left to be true. `visited` starts at 0 and keeps the place between calls.
    pub(super) fn next_unit(
        &mut self,
        failed: Literal,
        visited: &mut usize,
        values: &[Option<bool>],
    ) -> Option<(u32, Literal)> {
        loop {
            let watchers = self.watches.get_mut(failed.0 as usize)?;
            let &(clause, blocker) = watchers.get(*visited)?;
            *visited += 1;
            if blocker.holds(values) == Some(true) {
                continue;
            }
            let literals = &mut self.clauses[clause as usize].literals;
            if literals[0] == failed {
                literals.swap(0, 1);
            }
            let other = literals[0];
            if other.holds(values) == Some(true) {
                watchers[*visited - 1].1 = other;
                continue;
            }
            let Some(free) =
                (2..literals.len()).find(|&i| literals[i].holds(values) != Some(false))
            else {
                return Some((clause, other));
            };
            literals.swap(1, free);
            *visited -= 1;
            watchers.swap_remove(*visited);
            self.watches[literals[1].0 as usize].push((clause, other));
        }
    }
}
