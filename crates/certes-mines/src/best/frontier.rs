//! The unknown cells that touch a clue, in an order that keeps few clues half done at a time.
//!
//! Cells that are linked through clues form a group. Each group is walked from one of its far
//! ends, always finishing next the started clue that has the fewest cells to go.

use std::ops::Range;

use super::position::Position;

pub(super) struct Frontier {
    pub(super) cells: Vec<usize>,
    /// Where each group lies in `cells`.
    pub(super) groups: Vec<Range<usize>>,
}

impl Frontier {
    pub(super) fn of(position: &Position) -> Self {
        let mut frontier = Self { cells: Vec::new(), groups: Vec::new() };
        let mut trial = Walk::new(position);
        let mut walk = Walk::new(position);
        for clue in position.clues() {
            if trial.done[clue] == 0 {
                // A first walk ends far from where it began, which is a good place to start.
                let far_end = trial.group(clue, &mut |_| ());
                let start = frontier.cells.len();
                walk.group(far_end, &mut |cell| frontier.cells.push(cell));
                frontier.groups.push(start..frontier.cells.len());
            }
        }
        frontier
    }
}

struct Walk<'a> {
    position: &'a Position,
    /// For a clue, how many of its cells have been visited; for a cell, 1 once it has been.
    done: Vec<u8>,
    started: Vec<usize>,
}

impl<'a> Walk<'a> {
    /// How many of the latest clues compete to be next. More are started at once only in a
    /// tangle that no order would save, and then the search must not become quadratic.
    const WINDOW: usize = 64;

    fn new(position: &'a Position) -> Self {
        Self { position, done: vec![0; position.spots()], started: Vec::new() }
    }

    /// Visits the cells of the group that `first` is a clue of, and returns its last clue.
    fn group(&mut self, first: usize, visit: &mut impl FnMut(usize)) -> usize {
        let position = self.position;
        let mut clue = first;
        loop {
            for cell in position.unknown_around(clue) {
                if std::mem::replace(&mut self.done[cell], 1) == 0 {
                    visit(cell);
                    for other in position.open_around(cell) {
                        if self.done[other] == 0 {
                            self.started.push(other);
                        }
                        self.done[other] += 1;
                    }
                }
            }
            match self.take_next() {
                Some(next) => clue = next,
                None => return clue,
            }
        }
    }

    fn take_next(&mut self) -> Option<usize> {
        let to_go = |clue| self.position.unknown_count_around(clue) - usize::from(self.done[clue]);
        let latest = self.started.len().saturating_sub(Self::WINDOW)..self.started.len();
        let next = latest.min_by_key(|&at| to_go(self.started[at]))?;
        Some(self.started.remove(next))
    }
}
