//! What a report says, checked against the table itself.

use std::time::Duration;

use certes_core::{Budget, Outcome};
use certes_plan::{Node, Objective, Report, SolveOptions, Table, solve};
use certes_testkit::{cases, rounds};
use fastrand::Rng;

use crate::{LAMP, report_of, solved};

fn lamp(options: SolveOptions) -> Report {
    solve(&Table::parse(LAMP).unwrap(), &options, &Budget::new()).unwrap()
}

#[test]
fn the_reference_tables_reach_their_optima() {
    let Some(folder) = cases("guess") else { return };
    let optima: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.join("optima.json")).unwrap()).unwrap();
    for case in optima["tables"].as_array().unwrap() {
        let table =
            Table::from_bytes(&std::fs::read(folder.join(case["file"].as_str().unwrap())).unwrap())
                .unwrap();
        let cheapest = solved(&table);
        assert!(cheapest.proved);
        assert_eq!(cheapest.expected.unwrap().to_string(), case["expected"], "{case}");
        assert!(
            case["first_tests"].as_array().unwrap().contains(&cheapest.next.unwrap().test.into())
        );
        let twins: usize = cheapest.inseparable.iter().map(|group| group.len() - 1).sum();
        assert_eq!(cheapest.candidates.len() - twins, case["groups"]);

        let safest =
            solve(&table, &SolveOptions::new().objective(Objective::Worst), &Budget::new())
                .unwrap();
        assert!(safest.proved);
        assert_eq!(safest.worst.unwrap().to_f64(), case["worst"], "{case}");
        if let Some(expected) = case["expected_at_least_worst"].as_str() {
            assert_eq!(safest.expected.unwrap().to_string(), expected, "{case}");
        }
    }
}

struct Random {
    costs: Vec<u64>,
    priors: Vec<u64>,
    rows: Vec<Vec<u8>>,
}

impl Random {
    fn new(rng: &mut Rng, rows: usize, tests: usize) -> Self {
        let arities: Vec<u8> = (0..tests).map(|_| rng.u8(1..5)).collect();
        Self {
            costs: (0..tests).map(|_| rng.u64(u64::from(tests > 9)..5)).collect(),
            priors: (0..rows).map(|row| rng.u64(u64::from(row == 0)..9)).collect(),
            rows: (0..rows)
                .map(|_| arities.iter().map(|&arity| rng.u8(..arity)).collect())
                .collect(),
        }
    }

    fn table(&self) -> Table {
        let cells = |values: &mut dyn Iterator<Item = u64>| {
            values.map(|value| format!(",{value}")).collect::<String>()
        };
        let mut text = format!("h,prior{}\n", cells(&mut (0..self.costs.len() as u64)));
        text += &format!("cost,{}\n", cells(&mut self.costs.iter().copied()));
        for (name, (row, prior)) in self.rows.iter().zip(&self.priors).enumerate() {
            text += &format!("{name},{prior}{}\n", cells(&mut row.iter().map(|&cell| cell.into())));
        }
        Table::parse(&text).unwrap()
    }

    /// The least weighted cost of `rows`, by trying every test at every step.
    fn least(&self, rows: &[usize]) -> u64 {
        let weight: u64 = rows.iter().map(|&row| self.priors[row]).sum();
        let splits = |&test: &usize| {
            rows.iter().any(|&row| self.rows[row][test] != self.rows[rows[0]][test])
        };
        let cost = |test: usize| {
            let part = |outcome| {
                rows.iter()
                    .copied()
                    .filter(|&row| self.rows[row][test] == outcome)
                    .collect::<Vec<_>>()
            };
            self.costs[test] * weight
                + (0..4).map(|outcome| self.least(&part(outcome))).sum::<u64>()
        };
        (0..self.costs.len()).filter(splits).map(cost).min().unwrap_or(0)
    }

    /// Walks each row down the plan, checks the costs reported, and returns the weighted one.
    fn replay(&self, report: &Report) -> u64 {
        let (mut weighted, mut worst) = (0, 0);
        for (name, row) in self.rows.iter().enumerate() {
            let (mut node, mut paid) = (report.tree.as_ref().unwrap(), 0);
            while let Node::Ask { test, branches, .. } = node {
                let test: usize = test.parse().unwrap();
                paid += self.costs[test];
                node = &branches[&row[test].to_string()];
            }
            let Node::Found { hypotheses, .. } = node else { panic!("an unknown kind of node") };
            assert!(hypotheses.contains(&name.to_string()));
            assert!(
                hypotheses.iter().all(|other| self.rows[other.parse::<usize>().unwrap()] == *row)
            );
            (weighted, worst) = (weighted + paid * self.priors[name], worst.max(paid));
        }
        let mean = weighted as f64 / self.priors.iter().sum::<u64>() as f64;
        assert_eq!(
            (report.expected.unwrap().to_f64(), report.worst.unwrap().to_f64()),
            (mean, worst as f64)
        );
        weighted
    }
}

#[test]
fn plans_match_exhaustive_search_of_the_table_as_written() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds(3_000) {
        let (rows, tests) = (rng.usize(1..9), rng.usize(1..6));
        let random = Random::new(&mut rng, rows, tests);
        let report = solved(&random.table());
        assert!(report.proved);
        assert_eq!(random.replay(&report), random.least(&Vec::from_iter(0..rows)));
    }
}

#[test]
fn a_large_table_gets_a_valid_plan_and_a_bound_whenever_it_is_stopped() {
    let random = Random::new(&mut Rng::with_seed(2), 2_000, 100);
    let table = random.table();
    for budget in [Budget::new().time_limit(Duration::ZERO), Budget::new().step_limit(20_000)] {
        let report = solve(&table, &SolveOptions::new(), &budget).unwrap();
        assert_eq!((report.outcome, report.proved), (Outcome::Unfinished, false));
        random.replay(&report);
        let (bound, cost) =
            (report.lower_bound.unwrap().to_f64(), report.expected.unwrap().to_f64());
        assert!(cost / 2.0 < bound && bound < cost);
    }
}

#[test]
fn the_deepest_plan_fits_on_a_small_stack() {
    let tests = 3_000;
    let mut text = format!("h{}\n", (0..tests).map(|test| format!(",t{test}")).collect::<String>());
    for row in 0..tests {
        text += &format!("h{row}{}x{}\n", ",".repeat(row + 1), ",".repeat(tests - row - 1));
    }
    let budget = Budget::new().time_limit(Duration::ZERO);
    let report = solve(&Table::parse(&text).unwrap(), &SolveOptions::new(), &budget).unwrap();
    assert_eq!(report.worst.unwrap().to_string(), "2999");
    assert!(serde_json::to_string(&report).unwrap().contains("h2999"));
    assert_eq!(report.tree.unwrap().to_key().lines().count(), 3 * 2_999);
}

#[test]
fn twins_and_needless_tests_are_reported() {
    let report = report_of(LAMP);
    assert_eq!(report.inseparable, [["bulb", "wire"]]);
    assert_eq!(report.unused_tests, ["fusé", "glow"]);
    let findings = [
        "No test separates `bulb` and `wire`.",
        "`glow` is never needed: `lamp` tells as much and costs no more.",
        "This plan does not use `fusé`.",
    ];
    assert_eq!(report.findings(), findings);
}

#[test]
fn a_plan_starts_from_what_was_seen_and_avoids_what_cannot_be_done() {
    let report = lamp(SolveOptions::new().given("LAMP", "Off"));
    assert_eq!(report.candidates, ["bulb", "wire", "fuse", "switch"]);
    assert_eq!(report.expected.unwrap().to_string(), "4");
    let question = report.next.unwrap();
    let choices = question
        .choices
        .iter()
        .map(|each| (each.label(), each.probability.to_f64(), each.remaining));
    assert!(choices.eq([("yes", 0.6, 2), ("(empty)", 0.25, 1), ("no", 0.15, 1)]));

    let report = lamp(SolveOptions::new().given("lamp", "off").without("click"));
    assert_eq!(report.inseparable, [["bulb", "wire", "switch"]]);
    assert_eq!(report.next.unwrap().test, "fusé");
    assert_eq!(lamp(SolveOptions::new().given("click", "(empty)")).standing(), "It is `fuse`.");
}

#[test]
fn hypotheses_of_prior_zero_are_planned_for_once_only_they_remain() {
    let table = Table::parse("h,t,u,prior\na,0,0,1\nb,1,0,0\nc,1,1,0\n").unwrap();
    let report = solve(&table, &SolveOptions::new().given("t", "1"), &Budget::new()).unwrap();
    assert_eq!(report.expected.unwrap().to_string(), "1");
    assert!(report.notes[0].contains("equally likely"));
}

#[test]
fn outcomes_that_clash_are_named_with_the_smallest_repairs() {
    let report =
        lamp(SolveOptions::new().given("lamp", "on").given("fusé", "ok").given("click", "no"));
    assert_eq!((report.outcome, &report.tree), (Outcome::Contradiction, &None));
    let verdict = [
        "No hypothesis has `lamp` = `on` and `click` = `no`.",
        "`none` would fit with `click` = `yes`.",
        "`switch` would fit with `lamp` = `off`.",
    ];
    assert_eq!(report.verdict(), verdict);
}
