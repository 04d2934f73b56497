//! `certes mines solve` and `explain`, end to end.

use std::io::{BufRead, BufReader, Write};

use certes_testkit::cases;
use serde_json::{Value, json};

use crate::program::{certes, command};

#[test]
fn the_statements_file_is_answered_byte_for_byte() {
    let Some(folder) = cases("mines") else { return };
    let ran = certes(&["mines", "solve"], std::fs::read(folder.join("prob7.dat")).unwrap());
    assert_eq!(
        (ran.status, ran.stdout),
        (0, std::fs::read_to_string(folder.join("prob7.out")).unwrap())
    );
}

#[test]
fn a_bad_view_does_not_lose_the_others() {
    let views = "+--+\n|9#|\n+--+\n\n+--+\n|2#|\n+--+\n\n+--+\n|1#|\n+--+\n";
    let ran = certes(&["mines", "solve", "--team", "7"], views);
    let answers = "+--+\n|2?|\n+--+\n\n+--+\n|1*|\n+--+\n";
    assert_eq!(ran.stdout, format!("Program 7 by team 7\n{answers}End of program 7 by team 7\n"));
    assert!(
        ran.stderr.contains("<stdin>:2:2")
            && ran.stderr.contains("view 2: No layout fits the 2 at (0,0)"),
        "{ran:?}"
    );
    assert_eq!(ran.status, 2);
}

#[test]
fn a_bot_is_answered_while_the_pipe_stays_open() {
    let mut child = command(&["mines", "solve", "--json"]).spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let exchanges = [
        (r#"{"board": "2x1x1\n1#"}"#, "solved"),
        ("not JSON", "invalid"),
        (r#"{"board": "2x1x1\n1"}"#, "invalid"),
        (r#"{"board": "2x1x0\n1#"}"#, "contradiction"),
        ("2x1x1\n1#", "solved"),
    ];
    for (question, outcome) in exchanges {
        writeln!(questions, "{question}").unwrap();
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["outcome"], outcome, "{question}");
    }
    drop(questions);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn options_choose_the_numbers() {
    let probability = |options: &[&str], board| {
        certes(&[&["mines", "solve", "--json"], options].concat(), board).json()["probability"]
            .take()
    };
    assert_eq!(probability(&[], "x1xx"), Value::Null);
    assert_eq!(probability(&["--mines", "2"], "x1xx"), json!([[0.5, null, 0.5, 1]]));
    assert_eq!(
        probability(&["--mines", "1", "--exact"], "x1xx"),
        json!([["1/2", null, "1/2", "0"]])
    );
    assert_eq!(probability(&["--density", "25%"], "x1xx"), json!([[0.5, null, 0.5, 0.25]]));
    assert_eq!(probability(&["--certain-only"], "3x1x1\n#1#"), Value::Null);
    assert_eq!(probability(&[], "3x1x1\nF1#"), json!([[1, null, 0]]));
    assert_eq!(probability(&["--ignore-flags"], "3x1x1\nF1#"), json!([[0.5, null, 0.5]]));
}

#[test]
fn a_wrong_flag_is_named() {
    let ran = certes(&["mines", "solve", "--json", "examples/mines/wrong-flag.mine"], "");
    assert_eq!((ran.status, &ran.json()["conflict_flags"]), (1, &json!([[0, 1]])));
    assert_eq!(ran.json()["repairs"][0], json!({"kind": "unflag", "cell": [0, 1]}));
}

#[test]
fn no_time_still_gives_what_single_clues_prove() {
    let ran = certes(
        &["mines", "solve", "--json", "--time-limit", "0", "examples/mines/tangled.txt"],
        "",
    );
    assert_eq!((ran.status, &ran.json()["outcome"]), (3, &json!("unfinished")));
    assert!(!ran.json()["mines"].as_array().unwrap().is_empty());
}

#[test]
fn the_picture_has_a_square_for_each_cell() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.svg");
    assert_eq!(
        certes(&["mines", "solve", "--svg", path.to_str().unwrap()], "3x1x1\n#1#").status,
        0
    );
    let svg = std::fs::read_to_string(path).unwrap();
    assert_eq!((svg.matches("<rect x=").count(), svg.matches(">50%<").count()), (3, 2));
}

#[test]
fn explain_narrows_to_a_hint_or_a_cell() {
    let explain = |options: &[&str]| {
        certes(&[&["mines", "explain", "--json"], options].concat(), "8x1\n1#1##0##")
    };
    let steps = |options| explain(options).json()["steps"].as_array().unwrap().len();
    assert_eq!([steps(&[]), steps(&["--hint"]), steps(&["--cell", "0,3"])], [4, 1, 2]);
    assert_eq!(
        ["0,7", "0,0", "1,0", "x"].map(|cell| explain(&["--cell", cell]).status),
        [1, 2, 2, 2]
    );
}
