//! `certes display`, end to end.

use serde_json::json;

use crate::program::certes;

/// 12:34 to 12:36 on a healthy clock.
const HEALTHY: &str = "3
0110000 1101101 11 1111001 0110011
0110000 1101101 11 1111001 1011011
0110000 1101101 11 1111001 1011111
";

#[test]
fn plain_letters_are_presumed_with_one_note_unless_strict_is_asked_for() {
    let fewest = certes(&["display", "diagnose"], HEALTHY);
    assert_eq!((fewest.status, &*fewest.stdout), (0, "WWWWWWW WWWWWWW WW WWWWWWW WWWWWWW\n"));
    assert!(fewest.stderr.contains("26 of 30") && fewest.stderr.lines().count() == 1, "{fewest:?}");
    let strict = certes(&["display", "diagnose", "--reading", "strict"], HEALTHY);
    assert_eq!((&*strict.stdout, &*strict.stderr), ("??????? ??????? ?? ??????? WW?WW??\n", ""));
}

#[test]
fn drawings_are_answered_with_a_strict_drawing() {
    let ran = certes(&["display", "diagnose", "examples/display/drawings.txt"], "");
    assert_eq!((ran.stdout.lines().nth(1), &*ran.stderr), (Some("?..W.?..?...?..0.?..?"), ""));
}

#[test]
fn impossible_is_an_answer_and_comes_with_repairs() {
    let arguments = ["display", "diagnose", "examples/display/misread.txt", "--json"];
    let plain = certes(&arguments[..3], "");
    assert_eq!((plain.status, &*plain.stdout), (0, "impossible\n"));
    let ran = certes(&arguments, "");
    let (found, best) = (ran.json(), &ran.json()["repairs"][0]);
    assert_eq!((ran.status, &found["outcome"]), (0, &json!("contradiction")));
    assert_eq!(
        json!([found["strict"], found["starts"], found["start_count"]]),
        json!([null, [], "0"])
    );
    assert_eq!(json!([best["kind"], best["frame"], best["segment"]]), json!(["flip", 7, 11]));
}

#[test]
fn a_time_limit_leaves_the_letters_whole() {
    let arguments = ["display", "diagnose", "examples/display/clock.txt", "--json"];
    let stopped = certes(&[&arguments[..], &["--time-limit", "0"]].concat(), "");
    assert_eq!((stopped.status, &stopped.json()["outcome"]), (3, &json!("unfinished")));
    assert_eq!(stopped.json()["strict"], certes(&arguments, "").json()["strict"]);
}

#[test]
fn a_bad_log_does_not_lose_the_others() {
    let ran = certes(
        &["display", "diagnose", "--json", "-", "examples/display/clock.txt"],
        "1111110 01x0000",
    );
    let outcomes: Vec<_> = ran.json_lines().iter().map(|line| line["outcome"].clone()).collect();
    assert_eq!((ran.status, outcomes), (2, vec![json!("invalid"), json!("solved")]));
    assert!(ran.stderr.contains("<stdin>:1:11"), "{ran:?}");
}

#[test]
fn options_that_do_not_fit_the_log_are_refused() {
    for options in
        [["--font", "serif"], ["--points", "1"], ["--digit-order", "0,1"], ["--pattern", "888"]]
    {
        let ran = certes(&[&["display", "diagnose"], &options[..]].concat(), HEALTHY);
        assert_eq!((ran.status, &*ran.stdout), (2, ""), "{ran:?}");
    }
}

#[test]
fn the_svg_names_every_segment() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clock.svg");
    let arguments = ["display", "diagnose", "examples/display/clock.txt", "--svg"];
    assert_eq!(certes(&[&arguments[..], &[path.to_str().unwrap()]].concat(), "").status, 0);
    let svg = std::fs::read_to_string(path).unwrap();
    assert_eq!(svg.matches("<g><title>").count(), 30);
    assert!(svg.contains("<title>Minute ones e: proved dead.</title>"));
}

#[test]
fn the_listed_patterns_prove_a_healthy_display() {
    let patterns = certes(&["display", "patterns", "88.8"], "").stdout;
    let log: String = patterns.lines().map(|row| format!("{row} = {row}\n")).collect();
    let ran = certes(&["display", "diagnose", "--reading", "strict"], log);
    assert_eq!(ran.stdout, "WWWWWWW WWWWWWWW WWWWWWW\n");
}
