//! The search for guessing games.

use certes_core::Budget;
use certes_game::{Cost, Cuts, NEVER, Objective, Proof, Rules, Task, Tree, Verdict, advise};
use certes_testkit::rounds;
use fastrand::Rng;

use crate::random_game::{Exhaustive, LONGEST, RandomGame};

/// A game, a task in it, and the answer by exhaustive search.
struct Case {
    game: RandomGame,
    task: Task,
    /// The objective's least value and, for the least total, the least worst case that goes with it.
    optimum: Option<(Cost, Option<u32>)>,
}

impl Case {
    fn new(rng: &mut Rng) -> Self {
        let most_secrets = if rng.u8(..4) == 0 { 14 } else { 8 };
        Self::up_to(rng, most_secrets)
    }

    fn up_to(rng: &mut Rng, most_secrets: usize) -> Self {
        let game = RandomGame::new(rng, most_secrets);
        let mut task = Task::new(&game);
        let pick = |rng: &mut Rng, task: &Task| {
            rng.choice(game.allowed(&task.made, &task.secrets)).unwrap()
        };
        if rng.u8(..4) == 0 {
            let guess = pick(rng, &task);
            if let Some(part) = game.parts(guess, &task.secrets).into_values().max_by_key(Vec::len)
            {
                (task.made, task.secrets) = (vec![guess], part);
            }
        }
        let is_useful = |&guess: &u32| {
            game.parts(guess, &task.secrets).values().all(|part| *part != task.secrets)
        };
        task.first = Some(pick(rng, &task)).filter(|guess| rng.u8(..4) == 0 && is_useful(guess));
        task.limit = rng.bool().then(|| rng.u32(1..6));
        task.objective = if rng.u8(..3) == 0 { Objective::Worst } else { Objective::Total };

        let mut reference = Exhaustive::new(&game);
        let limits = 1..=task.limit.unwrap_or(LONGEST);
        let totals =
            limits.filter_map(|limit| Some((reference.total(&task, task.first, limit)?, limit)));
        let optimum = match task.objective {
            Objective::Total => totals.min().map(|(total, worst)| (total, Some(worst))),
            Objective::Worst => totals.map(|(_, worst)| (worst.into(), None)).next(),
        };
        Self { game, task, optimum }
    }

    fn merit(&self, tree: &Tree) -> (Cost, Option<u32>) {
        match self.task.objective {
            Objective::Total => (tree.total(self.game.weights()), Some(tree.worst())),
            Objective::Worst => (tree.worst().into(), None),
        }
    }

    /// Checks what any verdict must satisfy, however early the search was stopped.
    fn assert_sound(&self, verdict: &Verdict) {
        assert!(verdict.floor <= self.optimum.map_or(NEVER, |(value, _)| value), "{:?}", self.task);
        if let Some(tree) = &verdict.best {
            self.game.replay(tree, &self.task.made, &self.task.secrets);
            assert!(self.task.first.is_none_or(|first| first == tree.guess));
            assert!(self.task.limit.is_none_or(|limit| tree.worst() <= limit));
        }
    }

    fn assert_optimal(&self, verdict: &Verdict) {
        self.assert_sound(verdict);
        let found = verdict.best.as_ref().map(|tree| self.merit(tree));
        assert_eq!(found, self.optimum, "{:?} {:?}", self.task, self.game);
        assert_eq!(verdict.floor, self.optimum.map_or(NEVER, |(value, _)| value));
    }

    fn solve(&self, cuts: Cuts, budget: &Budget) -> Verdict {
        let proof = Proof::new(&self.game, Task { cuts, ..self.task.clone() }, budget);
        proof.run(budget).unwrap();
        proof.verdict()
    }
}

fn one_thread() -> Budget {
    Budget::new().threads(1)
}

#[test]
fn random_games_match_exhaustive_search_with_each_cut_off_in_turn() {
    let (mut rng, mut deep, mut impossible) = (Rng::with_seed(1), 0, 0);
    let rounds = rounds(2000);
    for round in 0..rounds {
        let case = Case::new(&mut rng);
        // The long mode spends its time on more games, taking the variants in turn.
        let step = if round < 2000 { 1 } else { Cuts::VARIANTS.len() };
        for &cuts in Cuts::VARIANTS.iter().skip(round % step).step_by(step) {
            if !cuts.cache && case.task.secrets.len() > 10 {
                continue; // A game whose guesses tell little would take for ever.
            }
            let verdict = case.solve(cuts, &one_thread());
            case.assert_optimal(&verdict);
            deep += usize::from(verdict.best.as_ref().is_some_and(|tree| tree.worst() >= 4));
            impossible += usize::from(verdict.best.is_none());
        }
    }
    assert!(
        deep >= rounds / 20 && impossible >= rounds / 20,
        "{deep} deep, {impossible} impossible"
    );
}

#[test]
fn the_strategy_is_the_same_on_any_threads_with_or_without_vectors() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(20_000) / 50 {
        let case = Case::new(&mut rng);
        let alone = case.solve(Cuts::ALL, &one_thread()).best;
        assert_eq!(case.solve(Cuts::EAGER, &Budget::new().threads(3)).best, alone);
        assert_eq!(case.solve(Cuts { vectors: false, ..Cuts::ALL }, &one_thread()).best, alone);
    }
}

#[test]
fn the_optimum_needs_no_memory() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..rounds(10_000) / 10 {
        let case = Case::up_to(&mut rng, 8);
        case.assert_optimal(&case.solve(Cuts::EAGER, &one_thread().memory_limit(rng.usize(..300))));
    }
}

#[test]
fn a_proof_stopped_at_random_says_only_true_things_and_resumes_to_the_same_strategy() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..rounds(10_000) / 10 {
        let case = Case::new(&mut rng);
        let task = Task { cuts: Cuts::EAGER, ..case.task.clone() };
        let mut proof = Proof::new(&case.game, task.clone(), &one_thread());
        let mut steps = rng.u64(..10);
        while proof.run(&one_thread().step_limit(steps)).is_err() {
            case.assert_sound(&proof.verdict());
            let record = proof.record(rng.usize(..500));
            proof = Proof::new(&case.game, task.clone(), &one_thread());
            assert!(proof.absorb(&record));
            steps += rng.u64(1..=steps + 5);
        }
        case.assert_optimal(&proof.verdict());
        assert_eq!(proof.verdict(), case.solve(Cuts::EAGER, &one_thread()));
    }
}

#[test]
fn merged_shards_make_a_whole_proof_and_fewer_do_not_claim_to() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..rounds(10_000) / 10 {
        let (case, count) = (Case::new(&mut rng), rng.usize(2..5));
        let whole = Proof::new(&case.game, case.task.clone(), &one_thread());
        for index in (0..count).rev() {
            assert!(!whole.is_finished());
            let shard = Proof::new(
                &case.game,
                Task { shard: (index, count), ..case.task.clone() },
                &one_thread(),
            );
            shard.run(&one_thread()).unwrap();
            assert!(whole.absorb(&shard.record(0)));
            case.assert_sound(&whole.verdict());
        }
        assert!(whole.is_finished());
        case.assert_optimal(&whole.verdict());
    }
}

#[test]
fn advice_is_legal_and_its_totals_are_exact_however_soon_it_is_stopped() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..rounds(10_000) / 10 {
        let Case { game, task, .. } = Case::new(&mut rng);
        let task = Task { objective: Objective::Total, first: None, ..task };
        let stop = rng.bool().then(|| rng.u64(..100));
        let advice =
            advise(&game, &task, 3, &stop.into_iter().fold(one_thread(), Budget::step_limit));
        let (mut reference, left) = (Exhaustive::new(&game), task.limit.unwrap_or(LONGEST));
        let mut total = |first| reference.total(&task, first, left);
        for choice in &advice.choices {
            assert!(game.allowed(&task.made, &task.secrets).contains(&choice.guess));
            assert!(choice.total.is_none() || choice.total == total(Some(choice.guess)));
        }
        let least = total(None);
        assert!(
            !advice.proved || (least.is_some() && total(Some(advice.choices[0].guess)) == least)
        );
        assert!(advice.floor <= least.unwrap_or(NEVER));
        assert!(
            advice.attained.is_none() || advice.attained >= total(Some(advice.choices[0].guess))
        );
        assert!(!advice.impossible || least.is_none());
        assert!(stop.is_some() || advice.proved || advice.impossible);
    }
}
