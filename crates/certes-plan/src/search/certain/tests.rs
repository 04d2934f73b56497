//! Compares the search with the costs of all trees, listed without bounds or shortcuts.

use std::collections::{BTreeMap, BTreeSet};

use certes_testkit::rounds;
use fastrand::Rng;

use super::*;
use crate::search::graph::Costed;

const OBJECTIVES: [Objective; 2] = [Objective::Expected, Objective::Worst];

fn random_problem(rng: &mut Rng, rows: usize, tests: usize) -> Problem {
    let arities: Vec<u16> = (0..tests).map(|_| [2, 2, 2, 3, 4][rng.usize(..5)]).collect();
    let sparse = rng.bool();
    let mut cell = |&arity: &u16| if sparse && rng.bool() { 0 } else { rng.u16(..arity) };
    let rows: BTreeSet<Vec<u16>> =
        (0..rows).map(|_| arities.iter().map(&mut cell).collect()).collect();
    let mut numbers = |count: usize| {
        let range = [1..2, 0..3, 1..10, 0..1000][rng.usize(..4)].clone();
        (0..count).map(|_| U256::from(rng.u64(range.clone()))).collect()
    };
    let columns = (0..tests).map(|test| rows.iter().map(|row| row[test]).collect()).collect();
    Problem::new(columns, numbers(tests), numbers(rows.len())).unwrap()
}

fn small_problem(rng: &mut Rng) -> Problem {
    let (rows, tests) = (rng.usize(2..10), rng.usize(1..6));
    random_problem(rng, rows, tests)
}

/// The (expected, worst) costs of every tree for `rows` that no other tree beats in both.
fn frontier(problem: &Problem, rows: &[usize]) -> Vec<(u64, u64)> {
    if rows.len() == 1 {
        return vec![(0, 0)];
    }
    let weight: u64 = rows.iter().map(|&row| problem.weights[row].as_u64()).sum();
    let mut all = Vec::new();
    for (column, cost) in problem.columns.iter().zip(&problem.costs) {
        let mut parts: BTreeMap<u16, Vec<usize>> = BTreeMap::new();
        rows.iter().for_each(|&row| parts.entry(column[row]).or_default().push(row));
        if parts.len() > 1 {
            let mut trees = vec![(0, 0)];
            for part in parts.values() {
                let below = frontier(problem, part);
                trees = trees
                    .iter()
                    .flat_map(|a| below.iter().map(|b| (a.0 + b.0, b.1.max(a.1))))
                    .collect();
            }
            all.extend(
                trees.iter().map(|tree| (tree.0 + cost.as_u64() * weight, tree.1 + cost.as_u64())),
            );
        }
    }
    all.sort_unstable();
    all.dedup_by(|later, kept| later.1 >= kept.1);
    all
}

fn optimum(problem: &Problem, objective: Objective) -> (u64, u64) {
    let all = frontier(problem, &(0..problem.weights.len()).collect::<Vec<_>>());
    if objective == Objective::Expected { all[0] } else { all[all.len() - 1] }
}

fn primary((expected, worst): (u64, u64), objective: Objective) -> u64 {
    if objective == Objective::Expected { expected } else { worst }
}

/// Walks every hypothesis down the plan, and checks the costs that the solution claims.
fn replay(problem: &Problem, solution: &Solution<Plan>) -> (u64, u64) {
    let (mut expected, mut worst) = (U256::ZERO, U256::ZERO);
    for (row, weight) in problem.weights.iter().enumerate() {
        let (mut plan, mut paid) = (&solution.plan, U256::ZERO);
        while let Plan::Ask { test, branches } = plan {
            paid += problem.costs[*test];
            plan =
                &branches.iter().find(|branch| branch.0 == problem.columns[*test][row]).unwrap().1;
        }
        assert_eq!(*plan, Plan::Found(row));
        (expected, worst) = (expected + paid * weight, worst.max(paid));
    }
    assert_eq!((solution.expected, solution.worst), (expected, worst));
    (expected.as_u64(), worst.as_u64())
}

#[test]
fn tables_match_exhaustive_search_with_each_shortcut_off_in_turn() {
    let variants = [
        Pruning::ALL,
        Pruning { code_bounds: false, ..Pruning::ALL },
        Pruning { adversary: false, ..Pruning::ALL },
        Pruning { layers: false, ..Pruning::ALL },
        Pruning { scheduling: false, ..Pruning::ALL },
        Pruning { subset_bounds: false, ..Pruning::ALL },
        Pruning { dominated_tests: false, ..Pruning::ALL },
        Pruning { free_tests: false, ..Pruning::ALL },
    ];
    let (mut rng, budget) = (Rng::with_seed(1), Budget::default());
    for round in 0..rounds(10_000) {
        let problem = small_problem(&mut rng);
        let (pruning, objective) = (variants[round % variants.len()], OBJECTIVES[rng.usize(..2)]);
        let solution = solve_in(&Matrix::<u64>::new(&problem, pruning), objective, &budget);
        let best = optimum(&problem, objective);
        assert_eq!(replay(&problem, &solution), best, "{problem:?} {pruning:?} {objective:?}");
        assert_eq!(solution.lower_bound.as_u64(), primary(best, objective));
        assert!(solution.tie_broken);
    }
}

#[test]
fn deeper_tables_match_exhaustive_search_in_every_representation() {
    let (mut rng, budget) = (Rng::with_seed(2), Budget::default());
    for objective in OBJECTIVES.into_iter().cycle().take(200) {
        let problem = random_problem(&mut rng, 24, 7);
        let wide = Matrix::<U256>::new(&problem, Pruning::ALL);
        let best = optimum(&problem, objective);
        assert_eq!(replay(&problem, &solve(&problem, objective, &budget)), best);
        assert_eq!(replay(&problem, &search::<_, Lists<_>>(&wide, objective, &budget)), best);
    }
}

/// A test for each row, and then `strays` cells set at random.
fn part_by_part(rng: &mut Rng, rows: usize, strays: usize, least: u64) -> Problem {
    let own = |test| (0..rows).map(|row| u16::from(row == test)).collect();
    let mut columns: Vec<Vec<u16>> = (0..rows).map(own).collect();
    for _ in 0..strays {
        // Each row keeps an outcome that no other has.
        let (test, row) = (rng.usize(..rows), rng.usize(..rows));
        columns[test][row] = if test == row { 1 } else { rng.u16(2..4) };
    }
    let mut numbers = || {
        let most = [1, 3, 50][rng.usize(..3)];
        (0..rows).map(|_| U256::from(rng.u64(least..=most))).collect()
    };
    Problem::new(columns, numbers(), numbers()).unwrap()
}

#[test]
fn tables_with_a_test_for_each_part_match_exhaustive_search() {
    let (mut rng, budget) = (Rng::with_seed(5), Budget::default());
    for objective in OBJECTIVES.into_iter().cycle().take(rounds(10_000) / 10) {
        let (rows, strays) = (rng.usize(4..7), rng.usize(..6));
        let problem = part_by_part(&mut rng, rows, strays, 0);
        let (solution, best) = (solve(&problem, objective, &budget), optimum(&problem, objective));
        assert_eq!(replay(&problem, &solution), best, "{problem:?} {objective:?}");
        assert_eq!(solution.lower_bound.as_u64(), primary(best, objective));
    }
}

#[test]
fn a_test_for_each_of_many_parts_is_proved() {
    let mut rng = Rng::with_seed(6);
    for objective in OBJECTIVES.into_iter().cycle().take(8) {
        let problem = part_by_part(&mut rng, 70, 0, 1);
        let solution = solve(&problem, objective, &Budget::default().memory_limit(256 << 20));
        assert_eq!(solution.lower_bound.as_u64(), primary(replay(&problem, &solution), objective));
    }
}

#[test]
fn a_stopped_table_search_returns_a_valid_tree_and_a_true_bound() {
    let mut rng = Rng::with_seed(3);
    let mut unproved = 0;
    for objective in OBJECTIVES.into_iter().cycle().take(rounds(3_000)) {
        let problem = small_problem(&mut rng);
        let solution = solve(&problem, objective, &Budget::default().step_limit(rng.u64(..12)));
        let (costs, best) = (replay(&problem, &solution), optimum(&problem, objective));
        assert!(solution.lower_bound.as_u64() <= primary(best, objective));
        assert!(!solution.tie_broken || costs == best);
        unproved += usize::from(solution.lower_bound.as_u64() < primary(costs, objective));
    }
    assert!(unproved > 100);
}

#[test]
fn prizes_never_bound_a_sparse_table_above_its_optimum_and_often_beat_huffman() {
    let (mut rng, budget) = (Rng::with_seed(8), Budget::default());
    let (count, mut gains) = (rounds(10_000) / 40, 0);
    for round in 0..count {
        // The larger tables have minorities that are looked into.
        let (rows, tests) = if round % 10 == 0 { (400, 10) } else { (rng.usize(3..40), 9) };
        let (odds, arity) = (rng.u8(4..9), rng.u16(2..4));
        let mut cell = |_| if rng.u8(..odds) == 0 { rng.u16(1..arity) } else { 0 };
        let rows: BTreeSet<Vec<u16>> =
            (0..rows).map(|_| (0..tests).map(&mut cell).collect()).collect();
        let columns = (0..tests).map(|test| rows.iter().map(|row| row[test]).collect()).collect();
        let mut numbers = |count: usize, range: std::ops::Range<u64>| {
            (0..count).map(|_| U256::from(rng.u64(range.clone()))).collect()
        };
        let costs = numbers(tests, 1..2 + round as u64 % 3);
        let weights = numbers(rows.len(), [1..2, 0..3, 1..100, 0..1 << 40][round % 4].clone());
        let problem = Problem::new(columns, costs, weights).unwrap();
        let matrix = Matrix::<u64>::new(&problem, Pruning::ALL);
        if rows.len() > 1 {
            let bound = sparse_bound::<_, Lists<_>>(&matrix, &budget);
            let best = replay(&problem, &solve(&problem, Objective::Expected, &budget)).0;
            assert!(bound <= best, "{problem:?}");
            // With no time for prizes, the bound is that of the codes.
            gains += usize::from(
                bound > sparse_bound::<_, Lists<_>>(&matrix, &budget.clone().step_limit(0)),
            );
        }
    }
    assert!(gains > count / 10, "{gains}");
}

#[test]
fn improvement_beats_the_greedy_tree_of_a_large_table() {
    let budget = Budget::default();
    let mut problem = random_problem(&mut Rng::with_seed(4), 600, 40);
    problem.costs = (0..40u64).map(|test| U256::from(3 + test % 7)).collect();
    for objective in OBJECTIVES {
        let (matrix, meter) =
            (Matrix::<u64>::new(&problem, Pruning::ALL), &mut Meter::new(&budget));
        let idle = AtomicIsize::new(0);
        let mut improver = Improver::new(&matrix, objective, 1 << 26, &idle);
        let mut tree = improver.first_tree(meter);
        let greedy = tree.rank(objective).0;
        improver.next_round(&mut tree, meter).unwrap();
        assert!(
            primary(
                replay(&problem, &Solution::new(tree, 0, false).map(|tree| tree.to_plan(&matrix))),
                objective
            ) < greedy
        );
    }
}

#[test]
fn threads_do_not_change_an_improved_tree() {
    let (budget, problem) = (Budget::default(), random_problem(&mut Rng::with_seed(7), 300, 30));
    let matrix = Matrix::<u64>::new(&problem, Pruning::ALL);
    let [alone, together] = [0, 3].map(AtomicIsize::new).map(|idle| {
        let (mut improver, meter) =
            (Improver::new(&matrix, Objective::Expected, 1 << 26, &idle), &mut Meter::new(&budget));
        let mut tree = improver.first_tree(meter);
        improver.next_round(&mut tree, meter).unwrap();
        (tree.to_plan(&matrix), meter.done())
    });
    assert_eq!(alone, together);
}

#[test]
fn numbers_that_could_overflow_are_refused() {
    let problem = |bits: u32| {
        Problem::new(vec![vec![0, 1]], vec![U256::ONE << bits], vec![U256::ONE << bits; 2])
    };
    assert!(problem(127).is_none());
    let solution = solve(&problem(126).unwrap(), Objective::Expected, &Budget::default());
    assert_eq!(solution.expected, U256::ONE << 253u32);
}
