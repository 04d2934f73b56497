//! `certes mines solve --best` and `certes mines play`.

use serde_json::json;

use crate::program::certes;

#[test]
fn best_names_a_cell_for_each_line_of_a_stream() {
    let boards = ["3x2x2\n###\n121", "3x1x1\n#1#", "2x1x1\n1#"];
    let input = boards.map(|board| format!("{}\n", json!({ "board": board }))).concat();
    let ran = certes(&["mines", "solve", "--best", "--json"], input);
    let answers = ran.json_lines();
    assert_eq!(ran.status, 0);
    assert_eq!(answers[0]["best"], json!([0, 1]));
    assert_eq!(answers[0]["advice"]["method"], "safe");
    assert_eq!(answers[1]["advice"]["win_chance"], 0.5);
    assert_eq!(answers[2].get("best"), Some(&json!(null)));
}

#[test]
fn play_gives_the_same_score_on_any_number_of_threads() {
    let with = |threads| {
        let series = ["--preset", "beginner", "--games", "300", "--seed", "5"];
        certes(&[&["mines", "play", "--json", "--threads", threads], &series[..]].concat(), "")
    };
    let ran = with("1");
    assert_eq!((ran.status, &ran.json()["games"]), (0, &json!(300)));
    assert_eq!(ran, with("4"));
}

#[test]
fn play_stops_at_its_time_limit_with_the_games_so_far() {
    let ran = certes(&["mines", "play", "--json", "--games", "9000000", "--time-limit", "0.1"], "");
    assert_eq!((ran.status, &ran.json()["outcome"]), (3, &json!("unfinished")));
}

#[test]
fn play_reads_a_field_and_a_lost_game_is_still_an_answer() {
    // The three fields look the same after the first click, so exactly one is won.
    let wins = [[2, 2, 0, 1, 1, 0], [2, 2, 0, 1, 0, 1], [2, 2, 0, 1, 1, 1]].map(|field| {
        let ran = certes(&["mines", "play", "-", "--json"], field);
        assert_eq!((ran.status, &ran.json()["games"]), (0, &json!(1)));
        ran.json()["wins"].as_u64().unwrap()
    });
    assert_eq!(wins.iter().sum::<u64>(), 1);
}

#[test]
fn play_refuses_what_cannot_be_played() {
    let refused: [&[&str]; 5] = [
        &["--size", "9x9x81"],
        &["--size", "9999x9999x5"],
        &["--size", "3x3x1", "--start", "opening"],
        &["--games", "0"],
        &["-"],
    ];
    for arguments in refused {
        let ran = certes(&[&["mines", "play"], arguments].concat(), "3x1x1\n#1#\n");
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{arguments:?}");
    }
}
