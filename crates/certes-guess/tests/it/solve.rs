//! Proofs of known optima, stopped proofs, checkpoints and shards.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use certes_core::{Budget, Outcome};
use certes_guess::{Checkpoint, Game, Objective, Solution, SolveOptions, WordList, solve, verify};
use serde_json::Value;

fn one_thread() -> Budget {
    Budget::new().threads(1)
}

/// Solves, and checks by replay that the strategy costs what the solution says.
fn solved(game: &Game, options: &SolveOptions, budget: &Budget) -> Solution {
    let solution = solve(game, options, budget).unwrap();
    if let Some(strategy) = &solution.strategy {
        let replayed = verify(strategy);
        assert_eq!(
            (replayed.total, replayed.worst),
            (solution.total, solution.worst),
            "{replayed:?}"
        );
    }
    solution
}

/// Solves, and returns the last checkpoint too, having been through its saved form.
fn checkpointed(game: &Game, options: SolveOptions, budget: &Budget) -> (Solution, Checkpoint) {
    let last = Arc::new(Mutex::new(String::new()));
    let keeper = Arc::clone(&last);
    let options = options.checkpoints(Duration::from_secs(60), move |checkpoint| {
        *keeper.lock().unwrap() = checkpoint.to_json();
    });
    let solution = solved(game, &options, budget);
    (solution, Checkpoint::parse(&last.lock().unwrap()).unwrap())
}

/// 5625 and 5626 are due to Koyama and Lai (1993); a single peg is a matter of counting.
#[test]
fn mastermind_has_its_published_optima() {
    for (pegs, colours, total) in
        [(1, 1, 1), (1, 35, 630), (2, 5, 81), (3, 6, 854), (4, 4, 905), (5, 3, 816)]
    {
        let solution =
            solved(&Game::mastermind(pegs, colours).unwrap(), &SolveOptions::new(), &one_thread());
        assert_eq!((solution.total, solution.proved, solution.gap), (Some(total), true, Some(0)));
    }
    let game = Game::mastermind(4, 6).unwrap();
    let figures = |options: SolveOptions| {
        let solution = solved(&game, &options, &one_thread());
        (solution.outcome, solution.total, solution.worst, solution.proved)
    };
    assert_eq!(figures(SolveOptions::new()), (Outcome::Solved, Some(5625), Some(6), true));
    assert_eq!(figures(SolveOptions::new().limit(5)), (Outcome::Solved, Some(5626), Some(5), true));
    assert_eq!(figures(SolveOptions::new().limit(4)), (Outcome::NotFound, None, None, true));
    assert_eq!(figures(SolveOptions::new().objective(Objective::Worst)).2, Some(5));
}

#[test]
fn the_strategy_is_the_same_on_any_number_of_threads() {
    let words = WordList::english(6).unwrap();
    let some: Vec<&String> = words.words().iter().step_by(150).collect();
    let wordle = Game::wordle(&some, &some).unwrap();
    for game in [Game::mastermind(4, 6).unwrap(), wordle.clone(), wordle.hard()] {
        for objective in [Objective::Total, Objective::Worst] {
            let on = |threads| {
                solved(
                    &game,
                    &SolveOptions::new().objective(objective),
                    &Budget::new().threads(threads),
                )
            };
            assert_eq!(on(1), on(4));
        }
    }
}

#[test]
fn a_stopped_proof_has_a_strategy_and_brackets_the_optimum() {
    let game = Game::mastermind(4, 5).unwrap();
    let stopped = |steps| solved(&game, &SolveOptions::new(), &one_thread().step_limit(steps));
    let solutions = (0..).map(|power| stopped((1 << power) - 1));
    let unfinished: Vec<_> =
        solutions.take_while(|solution| solution.outcome == Outcome::Unfinished).collect();
    assert!(unfinished.len() > 5);
    for solution in unfinished {
        let (bound, total) = (solution.lower_bound.unwrap(), solution.total.unwrap());
        assert!(bound <= 2463 && 2463 <= total);
        assert_eq!((solution.gap, solution.proved), (Some(total - bound), total == bound));
    }
}

/// No one run is given the steps that the whole proof takes, so they must add up.
#[test]
fn a_proof_with_a_fixed_opening_is_finished_in_instalments() {
    let (game, options) = (Game::mastermind(4, 6).unwrap(), SolveOptions::new().first("1123"));
    let run = |options, steps| checkpointed(&game, options, &one_thread().step_limit(steps));
    let is_too_few = |&steps: &u64| run(options.clone(), steps).0.outcome == Outcome::Unfinished;
    let steps = (8..).map(|power| 1 << power).take_while(is_too_few).last().unwrap();
    let (mut solution, mut checkpoint) = run(options.clone(), steps);
    for _ in 0..10 {
        (solution, checkpoint) = run(options.clone().resume(checkpoint), steps);
    }
    assert_eq!(solution, solved(&game, &options, &one_thread()));
}

#[test]
fn shards_prove_nothing_until_they_are_all_merged() {
    let game = Game::mastermind(4, 5).unwrap();
    let shard = |number| checkpointed(&game, SolveOptions::new().shard(number, 3), &one_thread());
    let (alone, first) = shard(1);
    assert_eq!((alone.outcome, alone.proved), (Outcome::Solved, false));
    let two = first.merge(&shard(3).1).unwrap();
    assert_eq!((two.solution().outcome, two.solution().proved), (Outcome::Unfinished, false));
    let all = two.merge(&shard(2).1).unwrap().solution();
    assert_eq!((all.outcome, all.proved, all.total), (Outcome::Solved, true, Some(2463)));
    assert!(solve(&game, &SolveOptions::new().shard(0, 3), &one_thread()).is_err());
}

const VERSION_1: &str = include_str!("../fixtures/checkpoint-1.json");

#[test]
fn a_version_1_checkpoint_is_resumed() {
    let checkpoint = Checkpoint::parse(&VERSION_1.replace('\n', "\r\n")).unwrap();
    assert_eq!(checkpoint.solution().outcome, Outcome::Unfinished);
    let game = Game::mastermind(3, 4).unwrap();
    let resumed = solved(&game, &SolveOptions::new().resume(checkpoint), &one_thread());
    assert_eq!(resumed, solved(&game, &SolveOptions::new(), &one_thread()));
}

#[test]
fn a_checkpoint_that_is_damaged_or_of_another_problem_is_refused() {
    let refusal = |text: &str| Checkpoint::parse(text).unwrap_err().message().to_owned();
    let mut saved: Value = serde_json::from_str(VERSION_1).unwrap();
    saved["proof"]["openings"][0][1] = 999.into();
    assert!(refusal(&saved.to_string()).contains("checksum"));
    saved["version"] = 2.into();
    assert!(refusal(&saved.to_string()).contains("version 2"));
    assert!(refusal(&VERSION_1[..VERSION_1.len() / 2]).contains("not a saved checkpoint"));

    let resume = SolveOptions::new().resume(Checkpoint::parse(VERSION_1).unwrap());
    let (same, other) = (Game::mastermind(3, 4).unwrap(), Game::mastermind(4, 3).unwrap());
    for (game, options) in
        [(&other, resume.clone()), (&same, resume.clone().limit(4)), (&same, resume.first("112"))]
    {
        assert!(
            solve(game, &options, &one_thread()).unwrap_err().message().contains("another problem")
        );
    }
}

#[test]
fn an_opening_must_be_legal_but_may_be_wasted() {
    let game = Game::wordle(&["cat", "cot"], &["zoo", "fig"]).unwrap();
    let total = |game: &Game, first| {
        solve(game, &SolveOptions::new().first(first), &one_thread()).map(|s| s.total)
    };
    assert_eq!(total(&game, "ZOO").unwrap(), Some(4));
    assert_eq!(total(&game, "fig").unwrap(), Some(2 + 3));
    assert!(total(&game, "dog").is_err());
    assert!(total(&game.consistent(), "zoo").is_err());
}

/// Proves the games of `optima.json` that are wanted, given their parameters.
fn prove_known_optima(is_wanted: impl Fn(&Game, &Value) -> bool) {
    let Some(cases) = certes_testkit::cases("guess") else { return };
    let read = |name: &str| std::fs::read_to_string(cases.join(name)).unwrap();
    let optima: Value = serde_json::from_str(&read("optima.json")).unwrap();
    for case in optima["games"].as_array().unwrap() {
        let given = &case["parameters"];
        let number = |name: &str| given[name].as_u64().unwrap() as usize;
        let list = |name: &str| WordList::parse(&read(given[name].as_str().unwrap())).unwrap();
        let game = match case["game"].as_str().unwrap() {
            "chess960" => Game::chess960(),
            "bulls-and-cows" => Game::bulls_and_cows(),
            "mastermind" => Game::mastermind(number("pegs"), number("colours")).unwrap(),
            _ => Game::wordle(list("answers").words(), list("guesses").words()).unwrap(),
        };
        let game = if given["hard"] == true { game.hard() } else { game };
        let game = if given["consistent_only"] == true { game.consistent() } else { game };
        if is_wanted(&game, given) {
            let objective = serde_json::from_value(case["objective"].clone()).unwrap();
            let options =
                given["first"].as_str().into_iter().fold(SolveOptions::new(), SolveOptions::first);
            let options = given["limit"]
                .as_u64()
                .into_iter()
                .fold(options, |options, limit| options.limit(limit as u32));
            let solution = solved(&game, &options.objective(objective), &Budget::new());
            assert_eq!(
                (solution.lower_bound, solution.gap),
                (case["value"].as_u64(), Some(0)),
                "{case}"
            );
        }
    }
}

#[test]
fn the_known_optima_of_small_games_are_proved() {
    prove_known_optima(|game, given| {
        game.secret_count() < 900 || (given["first"] == "salet" && game.secret_count() == 2315)
    });
}

#[test]
#[ignore = "takes a few minutes"]
fn the_known_optima_of_larger_games_are_proved() {
    prove_known_optima(|game, given| match game.family() {
        "wordle" => {
            given["first"].is_string() || (given["hard"] == true && given["limit"].is_null())
        }
        _ => (900..=5040).contains(&game.secret_count()),
    });
}
