use certes_core::{Budget, Outcome};
use certes_count::{Goal, Nearest, Problem, is_possible, nearest_totals, solve};
use certes_testkit::rounds;

use crate::naive::{Case, holding};

#[test]
fn counts_match_brute_force() {
    let mut outcomes = [0; 2];
    for seed in 0..rounds(20_000) {
        let case = Case::random(seed);
        let solutions = case.solutions();
        let found = solve(&case.problem(), Goal::Fractions, &Budget::new());
        assert_eq!(found.values, case.certain(&solutions), "{case:?}");
        assert_eq!(
            is_possible(&case.problem(), &Budget::new()),
            Ok(!solutions.is_empty()),
            "{case:?}"
        );
        outcomes[usize::from(solutions.is_empty())] += 1;
        if solutions.is_empty() {
            assert_eq!(found.outcome, Outcome::Contradiction, "{case:?}");
            continue;
        }
        assert_eq!(found.outcome, Outcome::Solved, "{case:?}");
        assert_eq!(found.count, Some(solutions.len().to_string()), "{case:?}");
        for ((item, chance), fraction) in
            (0..).zip(found.probability.unwrap()).zip(found.fractions.unwrap())
        {
            let held = holding(&solutions, item);
            assert!((chance - held as f64 / solutions.len() as f64).abs() < 1e-14, "{case:?}");
            let (above, below) = fraction.split_once('/').unwrap_or((&fraction, "1"));
            let [above, below] = [above, below].map(|number| number.parse::<usize>().unwrap());
            assert_eq!(above * solutions.len(), below * held, "{case:?}");
        }
    }
    assert!(outcomes[1] > outcomes[0] / 20, "too few contradictions: {outcomes:?}");
}

#[test]
fn a_density_weighs_solutions_as_brute_force_does() {
    for seed in 0..rounds(5000) {
        let case = Case::random(seed);
        let density = [1e-9, 0.2, 0.5, 0.97][seed % 4];
        let weight = |set: &u32| f64::powi(density / (1.0 - density), set.count_ones() as i32);
        let solutions = case.solutions();
        let found = solve(&case.problem(), Goal::Density(density), &Budget::new());
        assert_eq!(found.probability.is_some(), !solutions.is_empty(), "{case:?}");
        for (item, chance) in found.probability.into_iter().flatten().enumerate() {
            let held: f64 = solutions.iter().filter(|&&set| set >> item & 1 == 1).map(weight).sum();
            let expected = held / solutions.iter().map(weight).sum::<f64>();
            assert!((chance - expected).abs() <= 1e-12 * expected, "{case:?}");
        }
    }
}

#[test]
fn search_alone_matches_brute_force() {
    let no_room = Budget::new().memory_limit(0);
    for seed in 0..rounds(20_000) {
        let case = Case { total: None, ..Case::random(seed) };
        let solutions = case.solutions();
        let found = solve(&case.problem(), Goal::Certainties, &no_room);
        assert_ne!(found.outcome, Outcome::Unfinished, "{case:?}");
        assert_eq!(found.values, case.certain(&solutions), "{case:?}");
        assert_eq!(is_possible(&case.problem(), &no_room), Ok(!solutions.is_empty()), "{case:?}");
    }
}

/// `rules` exact rules of nine items each, and a solution to them.
fn dense(seed: usize, items: u32, rules: usize) -> (Problem, Vec<bool>) {
    let mut rng = fastrand::Rng::with_seed(seed as u64);
    let truth: Vec<bool> = (0..items).map(|_| rng.bool()).collect();
    let mut problem = Problem::new(truth.len());
    for _ in 0..rules {
        let members = rng.choose_multiple(0..items, 9);
        let sum = members.iter().filter(|&&item| truth[item as usize]).count() as i32;
        problem.add_rule(members, sum..=sum);
    }
    (problem, truth)
}

/// The cases above end before the search learns much; these make it restart.
#[test]
fn search_matches_counting_on_dense_problems() {
    for seed in 0..rounds(20_000) / 2000 {
        let (mut problem, _) = dense(seed, 30, 11);
        if seed % 2 == 0 {
            problem.add_rule(0..12, 8..=8);
        }
        let searched = solve(&problem, Goal::Certainties, &Budget::new().memory_limit(0));
        let counted = solve(&problem, Goal::Counts, &Budget::new());
        assert_eq!(
            (searched.outcome, searched.values),
            (counted.outcome, counted.values),
            "seed {seed}"
        );
    }
}

/// With so little memory, these take enough conflicts for clauses to be forgotten.
#[test]
fn a_long_search_keeps_the_planted_solution() {
    for seed in 0..4 {
        let (problem, truth) = dense(seed, 60, 30);
        let [forgetful, roomy] = [0, 8 << 20]
            .map(|bytes| solve(&problem, Goal::Certainties, &Budget::new().memory_limit(bytes)));
        assert_eq!((forgetful.outcome, &forgetful.values), (Outcome::Solved, &roomy.values));
        assert!(forgetful.values.iter().zip(truth).all(|(&value, truth)| value != Some(!truth)));
    }
}

#[test]
fn nearest_totals_match_brute_force() {
    for seed in 0..rounds(5000) {
        let total = (seed % 15) as i64 - 2;
        let case = Case { total: Some(total), ..Case::random(seed) };
        let totals: Vec<i64> = case
            .solutions_of(&case.all_rules(), &[], false)
            .map(|set| set.count_ones().into())
            .collect();
        let below = totals.iter().copied().filter(|&other| other <= total).max();
        let above = totals.iter().copied().filter(|&other| other >= total).min();
        assert_eq!(
            nearest_totals(&case.problem(), &Budget::new()),
            Ok(Nearest { below, above }),
            "{case:?}"
        );
    }
}

#[test]
fn a_stopped_count_says_only_true_things() {
    let mut stopped = 0;
    for seed in 0..rounds(10_000) {
        let case = Case::random(seed);
        let solutions = case.solutions();
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        let budget = Budget::new().step_limit(rng.u64(..60)).memory_limit(1 << rng.u32(..16));
        let found = solve(&case.problem(), Goal::Counts, &budget);
        stopped += usize::from(found.outcome == Outcome::Unfinished);
        if solutions.is_empty() {
            assert_ne!(found.outcome, Outcome::Solved, "{case:?}");
            continue;
        }
        assert_ne!(found.outcome, Outcome::Contradiction, "{case:?}");
        for (value, certain) in found.values.into_iter().zip(case.certain(&solutions)) {
            assert!(
                value == certain || value.is_none() && found.outcome == Outcome::Unfinished,
                "{case:?}"
            );
        }
        assert!(found.count.is_none_or(|count| count == solutions.len().to_string()), "{case:?}");
    }
    assert!(stopped > 0);
}

#[test]
fn a_far_fetched_total_clashes_even_beyond_counting() {
    let no_room = Budget::new().memory_limit(0);
    for total in [3, 27] {
        let (mut problem, _) = dense(1, 30, 6);
        problem.set_total(Some(total));
        assert_eq!(solve(&problem, Goal::Counts, &no_room).outcome, Outcome::Contradiction);
    }
}

/// 2^1200 solutions pass the range of floats, and one more solution has a chance below it.
#[test]
fn a_vanishing_chance_is_not_a_certainty() {
    let mut problem = Problem::new(1201);
    (1..1201).for_each(|item| problem.add_rule([0, item], 0..=1));
    let found = solve(&problem, Goal::Counts, &Budget::new());
    assert_eq!(found.count, Some(((dashu_int::UBig::ONE << 1200) + 1u8).to_string()));
    assert!(found.values.iter().all(Option::is_none));
    let chances = found.probability.unwrap();
    assert!(chances[0] > 0.0 && chances[0] < 1e-300 && (chances[1] - 0.5).abs() < 1e-12);
}
