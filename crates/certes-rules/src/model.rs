//! A puzzle as the engine's problem.

use certes_count::Problem;

use crate::puzzle::{Constraint, Puzzle};

/// With more items than this, an exact rule over all of them is worth treating as the total. With
/// fewer it stays an ordinary rule, which is easier to explain.
const FEW_ITEMS: usize = 12;

pub(crate) struct Model<'a> {
    pub problem: Problem,
    /// The constraint behind each of the problem's rules.
    pub rules: Vec<&'a Constraint>,
    /// The constraint behind its total.
    pub total: Option<&'a Constraint>,
}

impl<'a> Model<'a> {
    /// All of `puzzle` but the rule on line `without`.
    pub(crate) fn new(puzzle: &'a Puzzle, without: Option<usize>) -> Self {
        let items = puzzle.names.len();
        let mut model = Self { problem: Problem::new(items), rules: Vec::new(), total: None };
        for constraint in
            puzzle.constraints.iter().filter(|constraint| Some(constraint.line) != without)
        {
            let (least, most) = constraint.count.clone().into_inner();
            if least == most
                && constraint.members.len() == items
                && items > FEW_ITEMS
                && model.total.is_none()
            {
                model.problem.set_total(Some(least.into()));
                model.total = Some(constraint);
            } else {
                model.problem.add_rule(constraint.members.iter().copied(), least..=most);
                model.rules.push(constraint);
            }
        }
        model
    }

    /// The constraints behind `rules`, and behind the total if it is used, in the order of the file.
    pub(crate) fn constraints(&self, rules: &[u32], uses_total: bool) -> Vec<&'a Constraint> {
        let total = self.total.filter(|_| uses_total);
        let mut constraints: Vec<_> =
            rules.iter().map(|&rule| self.rules[rule as usize]).chain(total).collect();
        constraints.sort_by_key(|constraint| constraint.line);
        constraints
    }
}
