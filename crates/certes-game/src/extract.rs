//! Turning values into a strategy.
//!
//! The search keeps no guesses, since which of several equally good ones it meets first depends on
//! threads and on the cache. Here each position takes the first guess, in order of estimate and then
//! of number, that attains its least cost. That depends on the game alone.

use certes_core::Stopped;

use crate::bounds::NEVER;
use crate::pool::Node;
use crate::scan::{Candidate, Want};
use crate::split::Split;
use crate::task::MAX_TURNS;
use crate::tree::Tree;
use crate::worker::Worker;

impl Worker<'_> {
    /// The strategy that begins with the guess in `column`.
    pub(crate) fn extract(&mut self, node: Node<'_>, column: u32) -> Result<Tree, Stopped> {
        if self.made.len() >= MAX_TURNS as usize {
            return Err(Stopped);
        }
        let guess = node.pool.guess(column);
        let mut split = Split::default();
        split.measure(self.rules, node, column);
        split.gather(node);
        self.made.push(guess);
        let branch = |&part| {
            let child = split.child(node, part);
            let reply = self.rules.reply(guess, node.pool.guess(child.rows[0]));
            Ok((reply, self.extract_best(child)?))
        };
        let branches: Result<Vec<_>, Stopped> = split.parts.iter().map(branch).collect();
        self.made.pop();
        let mut branches = branches?;
        branches.sort_unstable_by_key(|&(reply, _)| reply);
        Ok(Tree { guess, wins: node.may_win(column), branches })
    }

    fn extract_best(&mut self, node: Node<'_>) -> Result<Tree, Stopped> {
        match *node.rows {
            [row] => return Ok(Tree::leaf(node.pool.guess(row))),
            [row, _] => return self.extract(node, row),
            _ => {}
        }
        if let Some(column) = self.separating_secret(node) {
            return self.extract(node, column);
        }
        self.with_own_pool(node, |this, node| {
            let column = this.choose(node)?;
            this.extract(node, column)
        })
    }

    /// The first of the likeliest secrets that separates all the others, which nothing can improve on.
    fn separating_secret(&self, node: Node<'_>) -> Option<u32> {
        if node.size() > node.branching.winning {
            return None;
        }
        let mut split = Split::default();
        let weight = |row| self.weights.map(|weights| weights[node.pool.guess(row) as usize]);
        node.rows.iter().copied().take_while(|&row| weight(row) == weight(node.rows[0])).find(
            |&column| {
                split.measure(self.rules, node, column);
                split.parts.len() + 1 == node.rows.len()
            },
        )
    }

    fn choose(&mut self, node: Node<'_>) -> Result<u32, Stopped> {
        let ceiling =
            if self.width == 1 { NEVER } else { (self.solve(node, NEVER)? + 1).min(NEVER) };
        let end = self.bound_ceiling(node, ceiling);
        let scan = self.scan(node, end, Want::Every)?;
        let node = Node { branching: scan.branching.within(node.branching), ..node };
        let candidates = match self.width {
            usize::MAX => self.in_canonical_order(node, scan.candidates(node, 0..end))?,
            _ => self.promising(node, &scan, end)?.0,
        };
        for candidate in candidates.iter().filter(|_| ceiling < NEVER) {
            if self.attempt(node, candidate.column, ceiling)? < ceiling {
                return Ok(candidate.column);
            }
        }
        // Only a narrow search comes here: it is greedy, or its value came from another pool.
        Ok(candidates.first().map_or(node.rows[0], |candidate| candidate.column))
    }

    /// Keeps the lowest guess of each orbit, and sorts by estimate and then by number.
    pub(crate) fn in_canonical_order(
        &mut self,
        node: Node<'_>,
        mut candidates: Vec<Candidate>,
    ) -> Result<Vec<Candidate>, Stopped> {
        candidates.sort_unstable_by_key(|candidate| node.pool.guess(candidate.column));
        self.drop_symmetric(node, &mut candidates, |candidate| candidate.column)?;
        self.sort_by_estimate(node, &mut candidates)?;
        Ok(candidates)
    }
}
