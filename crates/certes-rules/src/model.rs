//! A puzzle as the engine's problem.

use certes_count::Problem;

use crate::puzzle::{Demand, Puzzle};

/// With more items than this, an exact rule over all of them is worth treating as the total. With
/// fewer it stays an ordinary rule, which is easier to explain.
const FEW_ITEMS: usize = 12;

pub(crate) struct Model<'a> {
    pub problem: Problem,
    /// The demand behind each of the problem's rules.
    pub rules: Vec<&'a Demand>,
    /// The demand behind its total.
    pub total: Option<&'a Demand>,
}

impl<'a> Model<'a> {
    /// All of `puzzle` but the rule on line `without`.
    pub(crate) fn new(puzzle: &'a Puzzle, without: Option<usize>) -> Self {
        let items = puzzle.names.len();
        let mut model = Self { problem: Problem::new(items), rules: Vec::new(), total: None };
        for demand in puzzle.demands.iter().filter(|demand| Some(demand.line) != without) {
            let (least, most) = demand.count.clone().into_inner();
            if least == most
                && demand.members.len() == items
                && items > FEW_ITEMS
                && model.total.is_none()
            {
                model.problem.set_total(Some(least.into()));
                model.total = Some(demand);
            } else {
                model.problem.add_rule(demand.members.iter().copied(), least..=most);
                model.rules.push(demand);
            }
        }
        model
    }

    /// The demands behind `rules`, and behind the total if it is used, in the order of the file.
    pub(crate) fn demands(&self, rules: &[u32], uses_total: bool) -> Vec<&'a Demand> {
        let total = self.total.filter(|_| uses_total);
        let mut demands: Vec<_> =
            rules.iter().map(|&rule| self.rules[rule as usize]).chain(total).collect();
        demands.sort_by_key(|demand| demand.line);
        demands
    }
}
