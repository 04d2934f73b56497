//! Reduces a table to the distinct hypotheses and useful tests that remain, and plans for those.

use std::collections::BTreeMap;

use certes_core::{Budget, Outcome, Result};
use ethnum::U256;
use rustc_hash::FxHashMap;

use crate::conflict::{Seen, conflict, find_test, repairs};
use crate::redundancy::{Need, needs};
use crate::search::certain::{self, Plan, Problem};
use crate::table::Test;
use crate::{
    Choice, Fraction, Node, Objective, Question, RedundantTest, Report, SolveOptions, Table,
};

/// Finds the plan of least cost, or the best plan and a lower bound if the budget runs out.
///
/// A table of thousands of rows cannot be proved, so give it a time limit. The search uses one
/// thread. It fails only if the options name a test or an outcome that the table does not have.
pub fn solve(table: &Table, options: &SolveOptions, budget: &Budget) -> Result<Report> {
    let seen =
        options.given.iter().map(|given| Seen::new(table, given)).collect::<Result<Vec<_>>>()?;
    let mut available = vec![true; table.tests.len()];
    seen.iter().for_each(|each| available[each.test] = false);
    for name in &options.without {
        available[find_test(table, name)?] = false;
    }
    let fits = |&row: &usize| seen.iter().all(|each| each.fits(table, row));
    let rows: Vec<usize> = (0..table.hypotheses.len()).filter(fits).collect();

    let mut report = empty_report(table, options.objective);
    if rows.is_empty() {
        (report.conflict, report.repairs) = (conflict(table, &seen), repairs(table, &seen));
    } else {
        let tests =
            table.tests.iter().zip(available).filter_map(|(test, open)| open.then_some(test));
        Remainder::new(table, &rows, tests.collect(), &mut report).plan(budget, &mut report);
    }
    Ok(report)
}

fn empty_report(table: &Table, objective: Objective) -> Report {
    Report {
        outcome: Outcome::Contradiction,
        objective,
        expected: None,
        worst: None,
        lower_bound: None,
        proved: false,
        tie_broken: false,
        candidates: Vec::new(),
        next: None,
        inseparable: Vec::new(),
        unused_tests: Vec::new(),
        redundant_tests: Vec::new(),
        conflict: Vec::new(),
        repairs: Vec::new(),
        notes: table.notes.clone(),
        tree: None,
    }
}

/// What is left to plan for.
struct Remainder<'a> {
    table: &'a Table,
    /// Rows that every available test treats alike.
    groups: Vec<Vec<usize>>,
    /// One for each group; not all zero.
    weights: Vec<U256>,
    /// The available tests.
    tests: Vec<&'a Test>,
}

impl<'a> Remainder<'a> {
    fn new(table: &'a Table, rows: &[usize], tests: Vec<&'a Test>, report: &mut Report) -> Self {
        let groups = groups(rows, &tests);
        let weightless = rows.iter().all(|&row| table.weights[row] == 0);
        if weightless && groups.len() > 1 {
            report.notes.push(
                "every hypothesis left has prior 0, so they are taken as equally likely".into(),
            );
        }
        let weight = |&row: &usize| if weightless { U256::ONE } else { table.weights[row] };
        let weights = groups.iter().map(|group| group.iter().map(weight).sum()).collect();
        let remainder = Self { table, groups, weights, tests };
        report.candidates = remainder.names(rows);
        let shared = remainder.groups.iter().filter(|group| group.len() > 1);
        report.inseparable = shared.map(|group| remainder.names(group)).collect();
        remainder
    }

    fn plan(&self, budget: &Budget, report: &mut Report) {
        let (problem, useful) = self.problem(report);
        let solution = certain::solve(&problem, report.objective, budget);

        let scale = self.table.cost_scale;
        let mean_scale = scale * self.weights.iter().sum::<U256>();
        let (cost, bound_scale) = match report.objective {
            Objective::Expected => (solution.expected, mean_scale),
            Objective::Worst => (solution.worst, scale),
        };
        report.expected = Some(Fraction::new(solution.expected, mean_scale));
        report.worst = Some(Fraction::new(solution.worst, scale));
        report.lower_bound = Some(Fraction::new(solution.lower_bound, bound_scale));
        report.proved = solution.lower_bound == cost;
        report.tie_broken = solution.tie_broken;
        report.outcome = if report.proved { Outcome::Solved } else { Outcome::Unfinished };
        if let Plan::Ask { test, .. } = solution.plan {
            report.next = Some(self.question(self.tests[useful[test]]));
        }
        let mut used = vec![false; self.tests.len()];
        report.tree = Some(self.node(&solution.plan, &useful, &mut used).0);
        let unused = self.tests.iter().zip(used).filter(|(_, used)| !used);
        report.unused_tests = unused.map(|(test, _)| test.name.clone()).collect();
    }

    /// The problem without the redundant tests, and the index in `tests` of each that it keeps.
    fn problem(&self, report: &mut Report) -> (Problem, Vec<usize>) {
        let column =
            |test: &&Test| renumbered(self.groups.iter().map(|group| test.column[group[0]]));
        let mut columns: Vec<Vec<u16>> = self.tests.iter().map(column).collect();
        let costs: Vec<U256> = self.tests.iter().map(|test| test.cost).collect();
        let mut useful = Vec::new();
        for (index, need) in needs(&columns, &costs).into_iter().enumerate() {
            let covered_by = match need {
                Need::Possible => {
                    useful.push(index);
                    continue;
                }
                Need::Constant => None,
                Need::Covered(other) => Some(self.tests[other].name.clone()),
            };
            report
                .redundant_tests
                .push(RedundantTest { test: self.tests[index].name.clone(), covered_by });
        }
        let columns = useful.iter().map(|&index| std::mem::take(&mut columns[index])).collect();
        let costs = useful.iter().map(|&index| costs[index]).collect();
        let problem = Problem::new(columns, costs, self.weights.clone());
        (problem.expect("a table's numbers are checked when it is read"), useful)
    }

    /// The plan in the table's words, and a row that ends up in it.
    fn node(&self, plan: &Plan, useful: &[usize], used: &mut [bool]) -> (Node, usize) {
        match plan {
            Plan::Found(group) => (
                Node::Found { hypotheses: self.names(&self.groups[*group]) },
                self.groups[*group][0],
            ),
            Plan::Ask { test, branches: plans } => {
                used[useful[*test]] = true;
                let (test, mut branches, mut example) =
                    (self.tests[useful[*test]], BTreeMap::new(), 0);
                for (_, plan) in plans {
                    let (node, row) = self.node(plan, useful, used);
                    branches.insert(test.outcome_of(row).to_owned(), node);
                    example = row;
                }
                (Node::Ask { test: test.name.clone(), cost: self.cost(test), branches }, example)
            }
        }
    }

    fn question(&self, test: &Test) -> Question {
        let mut shares: BTreeMap<u16, (U256, usize)> = BTreeMap::new();
        for (group, weight) in self.groups.iter().zip(&self.weights) {
            let share = shares.entry(test.column[group[0]]).or_default();
            *share = (share.0 + weight, share.1 + group.len());
        }
        let total = self.weights.iter().sum();
        let choice = |(outcome, (weight, remaining)): (u16, _)| Choice {
            outcome: test.outcomes[usize::from(outcome)].clone(),
            probability: Fraction::new(weight, total),
            remaining,
        };
        Question {
            test: test.name.clone(),
            cost: self.cost(test),
            choices: shares.into_iter().map(choice).collect(),
        }
    }

    fn cost(&self, test: &Test) -> Fraction {
        Fraction::new(test.cost, self.table.cost_scale)
    }

    fn names(&self, rows: &[usize]) -> Vec<String> {
        rows.iter().map(|&row| self.table.hypotheses[row].clone()).collect()
    }
}

/// The classes of `rows` that agree under every test, in the table's order.
fn groups(rows: &[usize], tests: &[&Test]) -> Vec<Vec<usize>> {
    let mut classes = vec![0; rows.len()];
    for test in tests {
        // Classes are numbered as they appear, so this means that all rows are apart already.
        if usize::from(classes[rows.len() - 1]) == rows.len() - 1 {
            break;
        }
        classes =
            renumbered(rows.iter().zip(classes).map(|(&row, class)| (class, test.column[row])));
    }
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (&row, class) in rows.iter().zip(classes) {
        groups.resize_with(groups.len().max(usize::from(class) + 1), Vec::new);
        groups[usize::from(class)].push(row);
    }
    groups
}

/// Replaces each value by the number of distinct values before its first appearance.
fn renumbered<T: Eq + std::hash::Hash>(values: impl Iterator<Item = T>) -> Vec<u16> {
    let mut numbers = FxHashMap::default();
    let number = |value| {
        let next = numbers.len() as u16;
        *numbers.entry(value).or_insert(next)
    };
    values.map(number).collect()
}
