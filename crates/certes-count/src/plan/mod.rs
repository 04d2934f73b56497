//! The order in which groups are joined.
//!
//! A plan is a binary tree whose leaves are groups. The *boundary* of a subtree is the rules that
//! see groups both inside and outside it; counting keeps one state for each combination of partial
//! sums on the boundary, so a plan is good when its boundaries are short. Any plan gives the same
//! answer.

mod anneal;
mod greedy;
mod tree;

use certes_core::Ticker;

use self::tree::Tree;
use crate::failure::Failure;
use crate::network::Network;

/// The most rules on a boundary. A circuit has room in a state for as many of its narrowest lanes.
pub(crate) const MAX_BOUNDARY: usize = 2048;

/// One step of a plan in post-order, as for a stack machine.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Group(u32),
    /// Joins the two subtrees on top of the stack.
    Join,
}

/// A rule on a boundary, and how many of its members lie inside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    pub rule: u32,
    pub inside: u32,
}

/// Walks two boundaries, each sorted by rule, as one. `visit` is told whether both hold the rule.
#[inline]
pub(crate) fn merge(left: &[Cut], right: &[Cut], mut visit: impl FnMut(Cut, bool)) {
    let (mut i, mut j) = (0, 0);
    while i < left.len() && j < right.len() {
        let (a, b) = (left[i], right[j]);
        let (from_left, from_right) = (a.rule <= b.rule, b.rule <= a.rule);
        let inside = u32::from(from_left) * a.inside + u32::from(from_right) * b.inside;
        visit(Cut { rule: a.rule.min(b.rule), inside }, from_left && from_right);
        i += usize::from(from_left);
        j += usize::from(from_right);
    }
    left[i..].iter().chain(&right[j..]).for_each(|&cut| visit(cut, false));
}

/// Adds each component's groups one at a time, end to end. Nothing beats that on a thin frontier.
pub(crate) fn sweep(network: &Network) -> Vec<Step> {
    let mut steps = Vec::with_capacity(2 * network.sizes.len());
    for (index, groups) in network.components.iter().enumerate() {
        steps.push(Step::Group(groups[0]));
        steps.extend(groups[1..].iter().flat_map(|&group| [Step::Group(group), Step::Join]));
        join_components(&mut steps, index + 1, network.components.len());
    }
    steps
}

/// Searches for a good plan, for about as long as the plan found so far would take to follow.
///
/// `graded` says that states will hold a count for each number of true items.
pub(crate) fn search(
    network: &Network,
    graded: bool,
    ticker: &mut Ticker,
) -> Result<Vec<Step>, Failure> {
    let mut steps = Vec::with_capacity(2 * network.sizes.len());
    for (index, groups) in network.components.iter().enumerate() {
        let first = greedy::build(Tree::leaves(network, groups, graded), ticker)?;
        steps.extend(anneal::improve(first, ticker)?.steps());
        join_components(&mut steps, index + 1, network.components.len());
    }
    Ok(steps)
}

/// The joins due after `done` of `all` components, which gather them into a balanced tree.
fn join_components(steps: &mut Vec<Step>, done: usize, all: usize) {
    let left_over = if done == all { all.count_ones() - 1 } else { 0 };
    steps.extend((0..done.trailing_zeros() + left_over).map(|_| Step::Join));
}

#[cfg(test)]
mod tests {
    use certes_core::Budget;

    use super::*;
    use crate::circuit::Circuit;
    use crate::measure::Measure;
    use crate::problem::Problem;
    use crate::propagate::Assignment;

    /// Problems small enough for brute force never reach the planner, so it is compared with the
    /// sweep, which brute force checks.
    #[test]
    fn a_searched_plan_counts_as_the_sweep_does() {
        let budget = Budget::new();
        let mut annealed = 0;
        for seed in 0..certes_testkit::rounds(20_000) / 100 {
            let mut rng = fastrand::Rng::with_seed(seed as u64);
            let truth: Vec<bool> = (0..rng.usize(8..48)).map(|_| rng.bool()).collect();
            let mut problem = Problem::new(truth.len());
            for _ in 0..rng.usize(1..16) {
                let size = rng.usize(2..8);
                let members = rng.choose_multiple(0..truth.len() as u32, size);
                let sum = members.iter().filter(|&&item| truth[item as usize]).count() as i32;
                problem.add_rule(members, sum - rng.i32(0..2)..=sum + rng.i32(0..5) / 4);
            }
            problem.set_total(Some(truth.iter().filter(|&&value| value).count() as i64));
            let mut assignment = Assignment::new(&problem);
            assignment.propagate().unwrap();
            let network = Network::new(&assignment);
            let ticker = &mut budget.ticker();
            let counts = |steps: &[Step]| -> Result<_, Failure> {
                let circuit = Circuit::compile(&network, steps, 1 << 28, &mut budget.ticker())?;
                let measure = Measure::new(&network, &circuit, assignment.total_left(), &budget)?;
                measure.counts(&measure.estimate()?)
            };
            assert_eq!(
                counts(&search(&network, true, ticker).unwrap()).unwrap(),
                counts(&sweep(&network)).unwrap(),
                "seed {seed}"
            );
            for groups in network.components.iter() {
                let first = greedy::build(Tree::leaves(&network, groups, true), ticker).unwrap();
                annealed += usize::from(
                    first.cost() > anneal::improve(first.clone(), ticker).unwrap().cost(),
                );
            }
        }
        assert!(annealed > 0, "no case was hard enough to anneal");
    }
}
