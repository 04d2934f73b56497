use certes_core::{Budget, Outcome};
use certes_count::{Argument, Fact, Step, Until, conflict, explain};
use certes_testkit::rounds;

use crate::naive::Case;

fn without<T: Copy>(members: &[T], index: usize) -> Vec<T> {
    [&members[..index], &members[index + 1..]].concat()
}

/// Each step suffices alone, needs all its rules, and uses the total only if it must.
fn check_steps(case: &Case, steps: &[Step]) {
    let mut known: Vec<Fact> = Vec::new();
    for step in steps {
        let uses_total = step.argument.uses_total();
        let forces = |rules: &[u32], given: &[Fact], total| {
            case.solutions_of(rules, given, total)
                .all(|set| (set >> step.fact.item & 1 == 1) == step.fact.value)
        };
        assert!(step.given.iter().all(|fact| known.contains(fact)), "{case:?} {step:?}");
        assert!(forces(&step.rules, &step.given, uses_total), "{case:?} {step:?}");
        for index in 0..step.rules.len() {
            assert!(
                !forces(&without(&step.rules, index), &step.given, uses_total),
                "{case:?} {step:?}"
            );
        }
        assert!(!uses_total || !forces(&case.all_rules(), &step.given, false), "{case:?} {step:?}");
        known.push(step.fact);
    }
}

#[test]
fn explanations_suffice_and_are_irreducible() {
    let mut kinds = [0; 6];
    for seed in 0..rounds(10_000) {
        let case = Case::random(seed);
        let certain = case.certain(&case.solutions());
        let found = explain(&case.problem(), Until::All, &Budget::new(), Clone::clone);
        assert_ne!(found.outcome, Outcome::Unfinished, "{case:?}");
        check_steps(&case, &found.steps);
        let mut covered = vec![None; certain.len()];
        for step in &found.steps {
            assert_eq!(covered[step.fact.item as usize].replace(step.fact.value), None, "{case:?}");
            kinds[match step.argument {
                Argument::Alone => 0,
                Argument::Overlap { .. } => 1,
                Argument::Chain { .. } => 2,
                Argument::Cases => 3,
                Argument::Total(_) => 4,
                Argument::Balance { .. } => 5,
            }] += 1;
        }
        assert_eq!(covered, certain, "{case:?}");

        if let Some(last) = found.steps.last() {
            let just =
                explain(&case.problem(), Until::Item(last.fact.item), &Budget::new(), Clone::clone);
            check_steps(&case, &just.steps);
            assert_eq!(just.steps.last().map(|step| step.fact), Some(last.fact), "{case:?}");
        }
    }
    assert!(
        kinds.iter().all(|&count| count > 10),
        "some kind of argument is hardly tested: {kinds:?}"
    );
}

#[test]
fn a_stopped_explanation_has_only_sound_steps() {
    for seed in 0..rounds(3000) {
        let case = Case::random(seed);
        if !case.solutions().is_empty() {
            let found = explain(
                &case.problem(),
                Until::All,
                &Budget::new().step_limit(seed as u64 % 200),
                Clone::clone,
            );
            check_steps(&case, &found.steps);
        }
    }
}

#[test]
fn conflicts_clash_and_are_irreducible() {
    for seed in 0..rounds(10_000) {
        let case = Case::random(seed);
        let facts: Vec<Fact> =
            (0..case.items.min(seed as u32 % 4)).map(|item| Fact { item, value: true }).collect();
        let clashes = |rules: &[u32], facts: &[Fact], total| {
            case.solutions_of(rules, facts, total).next().is_none()
        };
        if !clashes(&case.all_rules(), &facts, true) {
            continue;
        }
        let stopped =
            conflict(&case.problem(), &facts, &Budget::new().step_limit(seed as u64 % 40));
        assert!(clashes(&stopped.rules, &stopped.facts, stopped.uses_total), "{case:?}");

        let found = conflict(&case.problem(), &facts, &Budget::new());
        assert!(
            found.irreducible && clashes(&found.rules, &found.facts, found.uses_total),
            "{case:?}"
        );
        assert_eq!(found.uses_total, !clashes(&case.all_rules(), &facts, false), "{case:?}");
        for index in 0..found.rules.len() {
            assert!(!clashes(&without(&found.rules, index), &facts, found.uses_total), "{case:?}");
        }
        for index in 0..found.facts.len() {
            assert!(
                !clashes(&found.rules, &without(&found.facts, index), found.uses_total),
                "{case:?}"
            );
        }
    }
}
