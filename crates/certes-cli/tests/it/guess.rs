//! `certes guess next`, `play`, `verify` and `protocol`, end to end.

use std::io::{BufRead, BufReader, Write};

use certes::guess::Strategy;
use serde_json::json;

use crate::program::{certes, command};

const ANIMALS: &str = "examples/guess/animals.txt";
const SAVED: &str = "examples/guess/mastermind-3x3.json";

#[test]
fn the_protocol_wins_every_game_over_open_pipes() {
    let mut child = command(&["guess", "protocol"]).spawn().unwrap();
    let mut judge = child.stdin.take().unwrap();
    let mut player = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut lengths = Vec::new();
    for (number, path) in Strategy::chess960().paths().lines().enumerate() {
        let secret = path.rsplit(' ').next().unwrap();
        writeln!(judge, "GAME {number}").unwrap();
        let wins = |_: &usize| {
            let guess = player.next().unwrap().unwrap();
            writeln!(
                judge,
                "{}",
                guess.bytes().zip(secret.bytes()).filter(|(a, b)| a == b).count()
            )
            .unwrap();
            guess == secret
        };
        lengths.push((1..=6).find(wins).unwrap());
    }
    writeln!(judge, "END").unwrap();
    assert!(child.wait().unwrap().success());
    assert!(player.next().is_none());
    assert_eq!((lengths.len(), lengths.iter().sum()), (960, 4607));
}

#[test]
fn the_protocol_ends_quietly_or_says_why_not() {
    let protocol = |input| certes(&["guess", "protocol"], input);
    let cut_short = protocol("\u{feff}GAME 1\r\n\r\n");
    assert_eq!(
        (cut_short.status, &cut_short.stdout[..], &cut_short.stderr[..]),
        (0, "BRNQNBKR\n", "")
    );
    assert_eq!(protocol("GAME 1\n7\n").status, 1);
    for (input, place) in [("GAME 1\n9\n", "<stdin>:2:1"), ("3\n", "<stdin>:1:1")] {
        let ran = protocol(input);
        assert!(ran.status == 2 && ran.stderr.contains(place), "{ran:?}");
    }
}

#[test]
fn next_has_the_fields_of_the_contract() {
    let next = |words: &[&str]| {
        certes(&[&["guess", "next", "--json", "--time-limit=60"], words].concat(), "")
    };
    let ran = next(&["wordle", "--answers", ANIMALS, "crane=⬛⬛⬛⬛🟩", "louse=BGBGG"]);
    assert_eq!((ran.status, &ran.json()["remaining"]), (0, &json!(2)));
    assert!(["goose", "moose"].contains(&ran.json()["best"].as_str().unwrap()));
    let ran = next(&["chess960", "0=2", "518=7"]);
    assert_eq!((ran.status, &ran.json()["suspects"]), (1, &json!([1])));
    for wrong in
        [&["mastermind", "1127=1,1"], &["mastermind", "1123=5,0"], &["mastermind", "--hard"]]
    {
        assert_eq!(next(wrong).status, 2);
    }
}

#[test]
fn next_answers_even_without_time_to_prove() {
    let ran = certes(&["guess", "next", "wordle", "--time-limit=0", "--json"], "");
    assert_eq!((ran.status, &ran.json()["proved"]), (3, &json!(false)));
    assert!(ran.json()["best"].is_string() && ran.stderr.contains("Wordnik"));
}

#[test]
fn play_takes_replies_own_guesses_corrections_and_undo() {
    let typed = "nonsense\n1,1\nundo\n1,0\n123=0,0\n123 0,2\n332=3,0\nnever read\n";
    let ran = certes(&["guess", "play", "--strategy", SAVED, "--json"], typed);
    let steps = ran.json_lines();
    assert!(
        steps.iter().map(|step| step["remaining"].as_u64().unwrap()).eq([27, 4, 27, 6, 0, 2, 1])
    );
    assert_eq!(
        (ran.status, &steps[0]["from_strategy"], &steps[6]["won"]),
        (0, &json!(true), &json!(true))
    );
    assert_eq!(certes(&["guess", "play", "wordle", "--strategy", SAVED], "").status, 2);
}

#[test]
fn verify_tells_right_from_wrong_and_from_unreadable() {
    let saved = std::fs::read_to_string(certes_testkit::root().join(SAVED)).unwrap();
    let verify = |text: &str| certes(&["guess", "verify", "--json"], text);
    let ran = verify(&saved);
    assert_eq!(
        (ran.status, &ran.json()["total"], &ran.json()["worst"]),
        (0, &json!(73), &json!(4))
    );
    assert_eq!(verify(&saved.replacen("\"112\"", "\"111\"", 1)).status, 1);
    assert_eq!(verify(&saved[..200]).status, 2);
}

#[test]
fn a_strategy_names_its_own_game() {
    let next = |words: &[&str]| certes(&[&["guess", "next", "--json"], words].concat(), "");
    let ran = next(&["--strategy", SAVED, "112=1,1"]);
    assert_eq!((ran.status, &ran.json()["remaining"]), (0, &json!(4)));
    assert_eq!(ran.json(), next(&["Mastermind", "--strategy", SAVED, "112=1,1"]).json());
    assert_eq!((next(&["112=1,1"]).status, next(&["chess"]).status), (2, 2));
}

#[test]
fn weights_are_read_and_named() {
    let list = "crates/certes-guess/tests/fixtures/weights.csv";
    let ran = certes(&["guess", "next", "wordle", "--answers", list, "--json"], "");
    assert_eq!((&ran.json()["best"], &ran.json()["remaining"]), (&json!("cloth"), &json!(3)));
    assert!(ran.stderr.contains("3 words with weights") && ran.json()["notes"][0].is_string());
    let best = |prior: &[&str]| {
        let line =
            ["guess", "next", "wordle", "cleft=GGBBG", "droit=BBGBG", "--json", "--time-limit=60"];
        certes(&[&line, prior].concat(), "").json()["best"].clone()
    };
    assert_eq!((best(&[]), best(&["--prior=equal"])), (json!("clout"), json!("cloot")));
}

#[test]
fn a_word_that_is_not_listed_is_found_unless_that_is_declined() {
    let line = [
        "guess",
        "next",
        "wordle",
        "--answers",
        ANIMALS,
        "cloth=GGGYB",
        "--json",
        "--time-limit=60",
    ];
    let ran = certes(&line, "");
    assert_eq!(
        (ran.status, &ran.json()["widened"], &ran.json()["best"]),
        (0, &json!(true), &json!("clout"))
    );
    assert_eq!(certes(&[&line[..], &["--no-widen"]].concat(), "").status, 1);
}

#[test]
fn a_certificate_is_saved_checked_and_refused_when_forged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.txt");
    let line = [
        "guess",
        "solve",
        "mastermind",
        "--pegs=3",
        "--json",
        "--certificate",
        path.to_str().unwrap(),
    ];
    assert_eq!(certes(&[&line[..], &["--time-limit=0"]].concat(), "").status, 3);
    assert!(!path.exists());
    assert_eq!(certes(&line, "").json().get("certificate"), None);
    let (text, check) = (std::fs::read_to_string(&path).unwrap(), |text: &str| {
        certes(&["guess", "check", "--json"], text)
    });
    let ran = check(&text);
    assert_eq!(
        (ran.status, &ran.json()["total"], &ran.json()["lower_bound"]),
        (0, &json!(854), &json!(854))
    );
    assert_eq!(check(&text.replace("bound 854", "bound 855")).status, 1);
    assert_eq!(check(&text[..text.len() / 2]).status, 2);
}

/// With no limit it is best to try these seven in turn, and so to lose when it is one of the last.
#[test]
fn the_daily_wordle_is_kept_within_six_guesses() {
    let best = |more: &[&str]| {
        let line =
            ["guess", "next", "wordle", "reast=YYBBB", "coned=GGBGB", "--json", "--time-limit=60"];
        certes(&[&line, more].concat(), "").json()["best"].clone()
    };
    assert_eq!(best(&["cover=GGBGG", "--limit=99"]), "cower");
    assert_ne!(best(&["cover=GGBGG"]), "cower");
    assert!(best(&["cover=GGBGG", "cower=GGBGG", "coyer=GGBGG", "comer=GGBGG"]).is_string());
}
