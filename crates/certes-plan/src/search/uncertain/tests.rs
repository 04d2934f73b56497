//! Rounds of improvement, which a table small enough for brute force never needs.

use fastrand::Rng;

use super::*;
use crate::column::{Cell, Column};
use crate::search::plan::Step;

/// What a row's specimens pay from a step on. Each must end at the row's name.
fn replay(problem: &Problem, steps: &[Step], at: usize, row: usize, weight: u64) -> u64 {
    match &steps[at] {
        Step::Found(names) => {
            assert!(names.contains(&problem.names[row]));
            0
        }
        Step::Unfinished(_) => panic!("the plan is small enough to finish"),
        Step::Ask { test, branches } => {
            let cell = problem.columns[*test].cell(row);
            let below = cell.outcomes.iter().map(|outcome| {
                let next = branches.iter().find(|branch| branch.0 == *outcome).unwrap().1;
                replay(problem, steps, next, row, weight / u64::from(cell.total()))
            });
            weight * problem.costs[*test].as_u64() + below.sum::<u64>()
        }
    }
}

#[test]
fn rounds_improve_the_greedy_plan_and_keep_its_cost_true() {
    let (mut rng, budget, rows) = (Rng::with_seed(1), Budget::new(), 60);
    let cells = [vec![0], vec![1], vec![0, 1]].map(Cell::any_of).to_vec();
    let column = |_| Column {
        arity: 2,
        cells: cells.clone(),
        of_row: (0..rows).map(|_| rng.u16(..9) / 4).collect(),
    };
    let problem = Problem {
        columns: (0..16).map(column).collect(),
        costs: (0..16_u64).map(|test| U256::from(2 + test % 5)).collect(),
        names: (0..rows).map(|row| row * 2 / 3).collect(),
        weights: vec![U256::ONE; rows.into()],
        headroom: U256::new(100),
        confidence: None,
    };
    let scale = problem.scale().0;
    let (model, meter) = (Model::<u64>::new(&problem, scale, &budget), &mut Meter::new(&budget));
    let mut planner = Planner::new(&model, Objective::Expected, 1 << 26);
    let mut plan = planner.first_plan(meter);
    let greedy = plan.costs().0;
    (0..2).for_each(|_| planner.next_round(&mut plan, meter).unwrap());
    let (Steps { steps, .. }, cost) = step::flatten(&model, &plan);
    let paid = |row| replay(&problem, &steps, steps.len() - 1, row, scale.as_u64());
    assert_eq!([(0..rows.into()).map(paid).sum::<u64>(), plan.costs().0], [cost; 2]);
    assert!(cost < greedy);
}
