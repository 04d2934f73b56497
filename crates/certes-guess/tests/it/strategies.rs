//! Saved strategies, right and wrong.

use certes_core::text::decode;
use certes_core::{Budget, ErrorKind, Outcome};
use certes_guess::{Game, SolveOptions, Strategy, solve, verify};
use certes_testkit::{rounds, variants};

/// A file of the first version, which must stay readable.
const FIXTURE: &str = include_str!("../fixtures/strategy-v1.json");

fn edited(old: &str, new: &str) -> String {
    assert!(FIXTURE.contains(old));
    FIXTURE.replacen(old, new, 1)
}

#[test]
fn the_first_version_is_read_and_written_unchanged() {
    for (name, bytes) in variants(FIXTURE) {
        assert_eq!(Strategy::parse(&decode(&bytes).unwrap()).unwrap().to_json(), FIXTURE, "{name}");
    }
    let strategy = Strategy::parse(FIXTURE).unwrap();
    let report = verify(&strategy);
    assert_eq!(
        (report.outcome, report.total, report.lengths),
        (Outcome::Solved, Some(8), vec![1, 2, 1])
    );
    assert_eq!(strategy.paths(), "bat\nbat cat\nbat cat hat\nbat été\n");
    let key = "1. bat\n     BBY ... => été\n     BGG ... go to 2\n     GGG ... => bat\n\
               2. cat\n     BGG ... => hat\n     GGG ... => cat\n";
    assert_eq!(strategy.to_key(), key);
}

#[test]
fn every_game_survives_saving() {
    let games =
        [Game::mastermind(2, 11).unwrap(), Game::bulls_and_cows().consistent(), Game::chess960()];
    for game in games {
        let solution = solve(&game, &SolveOptions::new(), &Budget::new().step_limit(0)).unwrap();
        let strategy = solution.strategy.unwrap();
        assert_eq!(Strategy::parse(&strategy.to_json()).unwrap(), strategy);
        assert_eq!(verify(&strategy).total, solution.total);
    }
}

#[test]
fn a_wrong_strategy_is_caught_by_the_rules() {
    let detour = "[2,\"BGG\",\"chb\"],\n[3,\"GBB\",\"cat\"],\n[3,\"BYB\",\"hat\"]";
    let detour = edited("[2,\"BGG\",\"cat\"],\n[3,\"BGG\",\"hat\"]", detour)
        .replace("\"total\": 8", "\"total\": 9");
    assert_eq!(
        verify(&Strategy::parse(&detour.replace("hard", "normal")).unwrap()).outcome,
        Outcome::Solved
    );
    let cases = [
        (detour.replace("hard", "consistent"), "do not allow chb after bat=BGG"),
        (detour, "do not allow chb after bat=BGG"),
        (edited(",\n[3,\"BGG\",\"hat\"]", ""), "never finds hat"),
        (edited("[3,\"BGG\",\"hat\"]", "[3,\"BGG\",\"cat\"]"), "never finds hat"),
        (edited("[2,\"BBY\"", "[2,\"BBB\",\"hat\"],[2,\"BBY\""), "which no secret leads to"),
        (edited("\"total\": 8", "\"total\": 7"), "claims a total of 7"),
        (edited("\"worst\": 3", "\"worst\": 2"), "worst case of 2"),
    ];
    for (text, fault) in cases {
        let report = verify(&Strategy::parse(&text).unwrap());
        assert_eq!(report.outcome, Outcome::Contradiction);
        assert!(report.reason.as_ref().unwrap().contains(fault), "{report:?}");
    }
}

#[test]
fn a_malformed_file_is_refused_with_the_cause() {
    let cases = [
        (edited("\"version\": 1", "\"version\": 2"), "version 2"),
        (edited("certes-strategy", "other"), "expected the format"),
        (edited("\"wordle\"", "\"chess960\""), "do not suit"),
        (edited("[3,", "[4,"), "step 4: turn 4 cannot follow turn 2"),
        (edited("[3,", "[1,"), "step 4: turn 1"),
        (edited("\"hat\"]\n", "\"dog\"]\n"), "step 4: `dog` is not a guess"),
        (edited("\"BBY\"", "\"BGG\""), "two steps follow"),
        (edited("\"BBY\"", "\"GGG\""), "winning reply"),
        (edited("\"chb\"", "\"c\\u001bb\""), "may not hold"),
        (FIXTURE[..150].to_owned(), "not a saved strategy"),
        ("[".repeat(100_000), "not a saved strategy"),
        (format!("{{\"steps\":{}", "[".repeat(100_000)), "not a saved strategy"),
    ];
    for (text, cause) in cases {
        let error = Strategy::parse(&text).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
    let endless: String = (3..200).map(|turn| format!("[{turn},\"BGG\",\"cat\"],")).collect();
    assert_eq!(
        Strategy::parse(&edited("[3,", &(endless + "[3,"))).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn whatever_parses_can_be_verified_and_drawn() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut read = 0;
    for _ in 0..rounds(20_000) {
        let mut text: Vec<char> = FIXTURE.chars().collect();
        for _ in 0..rng.usize(1..3) {
            let at = rng.usize(..text.len());
            text[at] = rng.choice("0123BYGbch\"[],".chars().collect::<Vec<_>>()).unwrap();
        }
        if let Ok(strategy) = Strategy::parse(&String::from_iter(text)) {
            let found = strategy.paths().lines().count();
            assert!(verify(&strategy).total.is_none() || found == strategy.game().secret_count());
            assert!(strategy.to_mermaid().starts_with("flowchart"));
            read += 1;
        }
    }
    assert!(read > 100);
}

#[test]
fn the_stored_chess_strategy_finds_every_position_at_the_least_cost() {
    let report = verify(&Strategy::chess960());
    assert_eq!(
        (report.outcome, report.total, report.worst),
        (Outcome::Solved, Some(4607), Some(6))
    );
}

#[test]
fn the_search_regenerates_the_stored_chess_strategy() {
    let solution =
        solve(&Game::chess960(), &SolveOptions::new().first("BRNQNBKR"), &Budget::new()).unwrap();
    assert!(solution.strategy.unwrap().to_json() == Strategy::chess960().to_json());
}
