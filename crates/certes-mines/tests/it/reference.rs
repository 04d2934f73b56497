//! The reference cases, when they are there.

use std::fs::File;

use certes_core::{Budget, Outcome};
use certes_mines::{Board, Boards, ExplainOptions, SolveOptions, explain, solve};
use certes_testkit::{cases, json_lines};
use serde_json::Value;

fn records(file: &str) -> Vec<(Board, Value)> {
    let records = cases("mines").map_or_else(Vec::new, |folder| json_lines(folder.join(file)));
    records
        .into_iter()
        .map(|record| (Board::parse(record["board"].as_str().unwrap()).unwrap(), record))
        .collect()
}

fn flattened(rows: &Value) -> impl Iterator<Item = Option<f64>> {
    rows.as_array().into_iter().flatten().flat_map(|row| row.as_array().unwrap()).map(Value::as_f64)
}

#[test]
fn every_expected_value_matches() {
    let files = ["expert.jsonl", "large.jsonl", "hard.jsonl"];
    for (board, expected) in
        files.into_iter().flat_map(records).filter(|(_, record)| record["layouts"].is_string())
    {
        let found =
            serde_json::to_value(solve(&board, &SolveOptions::new(), &Budget::new()).unwrap())
                .unwrap();
        for field in ["safe", "mines", "layouts"] {
            assert_eq!(found[field], expected[field], "{} {field}", expected["name"]);
        }
        for (found, wanted) in
            flattened(&found["probability"]).zip(flattened(&expected["probability"]))
        {
            let [found, wanted] = [found, wanted].map(|chance| chance.unwrap_or(2.0));
            assert!(
                (found - wanted).abs() <= 1e-11 * wanted,
                "{}: {found} for {wanted}",
                expected["name"]
            );
        }
    }
}

#[test]
fn every_certain_cell_of_the_played_positions_is_explained() {
    for (board, expected) in records("expert.jsonl") {
        let found = explain(&board, &ExplainOptions::new(), &Budget::new()).unwrap();
        let certain = ["safe", "mines"].map(|field| expected[field].as_array().unwrap().len());
        assert_eq!((found.outcome, found.steps.len()), (Outcome::Solved, certain[0] + certain[1]));
        if expected["name"].as_str().unwrap().ends_with("count") {
            assert!(found.steps.iter().any(|step| step.uses_total), "{}", expected["name"]);
        }
    }
}

#[test]
fn views_get_the_statements_answers() {
    let Some(folder) = cases("mines") else { return };
    let answer =
        |board: Board| solve(&board, &SolveOptions::new(), &Budget::new()).unwrap().to_view(&board);
    let views: Vec<String> = Boards::new(File::open(folder.join("prob7.dat")).unwrap())
        .map(|position| answer(position.unwrap().board))
        .collect();
    let whole = format!("Program 7 by team 0\n{}End of program 7 by team 0\n", views.join("\n"));
    assert_eq!(whole, std::fs::read_to_string(folder.join("prob7.out")).unwrap());
}
