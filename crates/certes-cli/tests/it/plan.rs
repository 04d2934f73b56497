//! `certes plan`, end to end.

use serde_json::json;

use crate::program::certes;

const CAR: &str = "examples/plan/no-start.csv";

#[test]
fn json_has_the_fields_of_the_contract() {
    let ran = certes(&["plan", "solve", "--json"], "h,t,prior\ncost,0.5,\na,x,1\nb,,1\nc,,2\n");
    let report = ran.json();
    assert_eq!(
        (ran.status, &report["outcome"], &report["proved"]),
        (0, &json!("solved"), &json!(true))
    );
    assert_eq!((&report["expected"], &report["worst"]), (&json!("1/2"), &json!("1/2")));
    let branches = json!({"x": {"hypotheses": ["a"]}, "": {"hypotheses": ["b", "c"]}});
    assert_eq!(report["tree"], json!({"test": "t", "cost": "1/2", "branches": branches}));
}

#[test]
fn each_outcome_has_its_exit_status() {
    let clash =
        certes(&["plan", "solve", CAR, "--given", "starter=silent", "--given", "horn=weak"], "");
    assert_eq!(clash.status, 1);
    let ragged = certes(&["plan", "solve", "--json"], "h,t,u\na,0,1\nb,1\n");
    assert_eq!((ragged.status, &ragged.json()["outcome"]), (2, &json!("invalid")));
    assert!(ragged.stderr.contains("<stdin>:3:3"), "{ragged:?}");
    let stopped = certes(&["plan", "solve", CAR, "--time-limit", "0", "--json"], "");
    assert_eq!((stopped.status, &stopped.json()["outcome"]), (3, &json!("unfinished")));
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let table = "h,t\u{1b}[2J,u\na\u{7},x\u{9b},0\nb,y,0\nc\u{1b},y,0\n";
    let forms = [
        "--json",
        "--export=dichotomous",
        "--export=html",
        "--format=plain",
        "--format=report",
        "--export=graphviz",
        "--export=mermaid",
    ];
    for form in forms {
        let ran = certes(&["plan", "solve", form], table);
        assert_eq!(ran.status, 0);
        assert!(
            !(ran.stdout + &ran.stderr).contains(|c: char| c.is_control() && c != '\n'),
            "{form}"
        );
    }
}

#[test]
fn ask_replans_and_takes_answers_back() {
    let answers = "sideways\nempty=\nN\nundo\nnormal\nskip\nhorn=weak\nspark=good\nnone\n";
    let ran = certes(&["plan", "ask", CAR, "--json"], answers);
    let steps = ran.json_lines();
    let asked: Vec<&str> =
        steps.iter().map(|step| step["next"]["test"].as_str().unwrap_or("-")).collect();
    assert_eq!(
        asked,
        ["fuel gauge", "starter", "fuel gauge", "starter", "spark", "-", "fuel pressure", "-"]
    );
    assert_eq!(steps[5]["outcome"], "contradiction");
    assert_eq!((ran.status, &steps[7]["candidates"]), (0, &json!(["fuel pump"])));
    assert!(ran.stderr.contains("no outcome `sideways`"));
}

#[test]
fn ask_takes_choices_no_answer_and_one_mistake() {
    let last = |flags: &[&str], answers: &str| {
        let ran = certes(&[&["plan", "ask", CAR, "--json"], flags].concat(), answers);
        ran.json_lines().pop().unwrap()
    };
    let either = last(&[], "dead or empty\n");
    assert_eq!(either["candidates"].as_array().unwrap().len(), 4);
    let silent = last(&[], "don't know\n");
    assert_eq!(silent["candidates"].as_array().unwrap().len(), 9);
    assert_ne!(silent["next"]["test"], "fuel gauge");
    let mistaken = last(&["--allow-mistake"], "fuel gauge=empty\n");
    assert_eq!(mistaken["if_mistaken"].as_array().unwrap().len(), 8);
}

#[test]
fn a_doubt_is_named_in_both_outputs_and_settled_by_its_flag() {
    let table = "h,t,u\na,x,0\nb,y,0\nc,-,1\nd,,1\n";
    let ran = certes(&["plan", "solve", "--json"], table);
    assert!(ran.stderr.contains("--unknown ''") && ran.stdout.contains("--unknown ''"));
    let flags = ["plan", "solve", "--json", "--unknown", "", "--unknown", "-", "--given", "t=x"];
    assert_eq!(certes(&flags, table).json()["candidates"], json!(["a", "c", "d"]));
}
