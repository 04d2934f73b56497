//! A plan's steps in the table's words.

use std::collections::BTreeMap;

use ethnum::U256;

use crate::column::Column;
use crate::fraction::{Fraction, lcm};
use crate::remainder::Remainder;
use crate::report::{Chance, Choice, Question};
use crate::search::plan::Step;
use crate::table::{Table, Test};
use crate::tree::Node;

/// Up to this size a tree is spelt out in full. No certain table's tree is larger.
const MAX_NODES: usize = 250_000;

/// The branches of a test, with neighbouring intervals that lead to the same step as one.
fn runs<'a>(test: &Test, branches: &'a [(u16, usize)]) -> impl Iterator<Item = &'a [(u16, usize)]> {
    branches.chunk_by(|a, b| a.1 == b.1 && test.are_neighbours(a.0, b.0))
}

fn label(test: &Test, run: &[(u16, usize)]) -> String {
    test.label(run[0].0, run[run.len() - 1].0)
}

/// The tree of `steps`, whose tests are indices into `tests`.
pub(crate) fn tree(table: &Table, tests: &[&Test], steps: &[Step]) -> Node {
    let (mut sizes, mut uses) = (Vec::<usize>::new(), vec![0_usize; steps.len()]);
    for step in steps {
        let mut size = 1_usize;
        if let Step::Ask { test, branches } = step {
            for run in runs(tests[*test], branches) {
                uses[run[0].1] += 1;
                size = size.saturating_add(sizes[run[0].1]);
            }
        }
        sizes.push(size);
    }
    let refers = sizes[steps.len() - 1] > MAX_NODES;
    let names = if refers { names_below(steps) } else { Vec::new() };

    let mut nodes: Vec<Option<Node>> = Vec::with_capacity(steps.len());
    for (index, step) in steps.iter().enumerate() {
        let node = match step {
            Step::Found(names) => {
                Node::Found { hypotheses: table.spell(names), unfinished: false, same_as: None }
            }
            Step::Unfinished(names) => {
                Node::Found { hypotheses: table.spell(names), unfinished: true, same_as: None }
            }
            Step::Ask { test, branches: all } => {
                let (test, mut branches) = (tests[*test], BTreeMap::new());
                for run in runs(test, all) {
                    let next = run[0].1;
                    uses[next] -= 1;
                    let moved = uses[next] == 0 || (refers && sizes[next] > 1);
                    let node = if moved { nodes[next].take() } else { nodes[next].clone() };
                    let reference = || Node::Found {
                        hypotheses: table.spell(&names[next]),
                        unfinished: false,
                        same_as: Some(next),
                    };
                    branches.insert(label(test, run), node.unwrap_or_else(reference));
                }
                let (cost, id) = (
                    Fraction::new(test.cost, table.cost_scale),
                    (refers && uses[index] > 1).then_some(index),
                );
                Node::Ask { test: test.name.clone(), cost, id, branches }
            }
        };
        nodes.push(Some(node));
    }
    nodes.pop().flatten().expect("a plan has a first step")
}

fn names_below(steps: &[Step]) -> Vec<Vec<u16>> {
    let mut all: Vec<Vec<u16>> = Vec::with_capacity(steps.len());
    for step in steps {
        let mut names = match step {
            Step::Found(names) | Step::Unfinished(names) => names.clone(),
            Step::Ask { branches, .. } => {
                branches.iter().flat_map(|&(_, next)| &all[next]).copied().collect()
            }
        };
        names.sort_unstable();
        names.dedup();
        all.push(names);
    }
    all
}

/// The test that a plan begins with, whose cells for the forms are `column`.
pub(crate) fn first_question(
    remainder: &Remainder,
    test: &Test,
    column: &Column,
    branches: &[(u16, usize)],
) -> Question {
    // Chances are exact over their common denominator, or rounded down if that is too long.
    let whole: U256 = remainder.weights.iter().sum();
    let room = U256::MAX / whole;
    let common =
        column.cells.iter().try_fold(U256::ONE, |common, cell| lcm(common, cell.total().into()));
    let common = common.filter(|&common| common <= room).unwrap_or(room);

    let runs: Vec<_> = runs(test, branches).collect();
    let mut run_of = vec![0; column.arity];
    for (index, run) in runs.iter().enumerate() {
        run.iter().for_each(|&(outcome, _)| run_of[usize::from(outcome)] = index);
    }
    // For each run: its weight, how many names it leaves, and the last of them.
    let mut shares = vec![(U256::ZERO, 0, None); runs.len()];
    for (form, weight) in remainder.weights.iter().enumerate() {
        let (cell, name) = (column.cell(form), Some(remainder.name(form)));
        let unit = weight * common / U256::from(cell.total());
        for (outcome, odds) in cell.chances() {
            let share = &mut shares[run_of[usize::from(outcome)]];
            *share =
                (share.0 + unit * U256::from(odds), share.1 + usize::from(share.2 != name), name);
        }
    }
    let choice = |(run, (weight, remaining, _))| Choice {
        outcome: label(test, run),
        probability: Fraction::new(weight, whole * common),
        remaining,
    };
    Question {
        test: test.name.clone(),
        cost: Fraction::new(test.cost, remainder.table.cost_scale),
        choices: runs.into_iter().zip(shares).map(choice).collect(),
    }
}

/// The chance of each name, the likeliest first.
pub(crate) fn chances(remainder: &Remainder) -> Vec<Chance> {
    let mut sums: BTreeMap<u16, U256> = BTreeMap::new();
    for (form, weight) in remainder.weights.iter().enumerate() {
        *sums.entry(remainder.name(form)).or_default() += weight;
    }
    let whole = sums.values().sum();
    let mut sums: Vec<(u16, U256)> = sums.into_iter().collect();
    sums.sort_by_key(|&(_, sum)| std::cmp::Reverse(sum));
    let chance = |(name, sum): (u16, U256)| Chance {
        hypothesis: remainder.table.hypotheses[usize::from(name)].clone(),
        probability: Fraction::new(sum, whole),
    };
    sums.into_iter().map(chance).collect()
}
