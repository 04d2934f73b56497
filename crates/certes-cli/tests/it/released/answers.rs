//! What the released routes and commands answered, saved files and hidden spellings included.

use serde_json::{Value, json};

use super::{Facts, hold, kept};
use crate::program::{Served, certes, with_contents};

#[test]
fn released_routes_give_the_same_answers() {
    let server = Served::start();
    let mut facts = Facts::new();
    for case in certes_testkit::json_lines(kept("routes.jsonl")) {
        let (name, route) = (case["name"].as_str().unwrap(), case["route"].as_str().unwrap());
        let mut reply = server.client.post(route, &with_contents(&case["body"]));
        facts.insert(format!("{name} has status {}", reply.status));
        if reply.json.is_null() {
            let line = |line| serde_json::from_str::<Value>(line).unwrap();
            reply.json = reply.body.lines().map(line).collect();
        }
        // That there are extras is promised, and what they hold is not.
        reply.json.get_mut("extras").into_iter().for_each(|extras| *extras = true.into());
        describe(name, &reply.json, &mut facts);
    }
    hold("routes.txt", &facts);
}

#[test]
fn released_commands_give_the_same_answers() {
    let mut facts = Facts::new();
    for case in certes_testkit::json_lines(kept("commands.jsonl")) {
        let (name, line) = (case["name"].as_str().unwrap(), case["run"].as_str().unwrap());
        let ran = certes(&line.split(' ').collect::<Vec<_>>(), "");
        facts.insert(format!("{name} has status {}", ran.status));
        if line.ends_with("--json") {
            describe(name, &ran.json_lines().into(), &mut facts);
        }
    }
    hold("commands.txt", &facts);
}

#[test]
fn an_answer_that_changes_loses_a_fact() {
    let facts = |value: Value| {
        let mut facts = Facts::new();
        describe("", &value, &mut facts);
        facts
    };
    let released = facts(json!({ "safe": [[0, 1]], "why": "one thing leads to another" }));
    let keeps = |changed: Value| released.is_subset(&facts(changed));
    assert!(keeps(json!({ "safe": [[0, 1]], "why": "for some other reason", "new": 1 })));
    assert!(!keeps(json!({ "safe": [[0, 1], [0, 2]], "why": "one thing leads to another" })));
    assert!(!keeps(json!({ "safe": [[0, 1]], "why": null })));
}

/// Whole numbers and words must stay as they are. Sentences may be reworded and measurements
/// refined, and a list of objects is represented by its first.
fn describe(path: &str, value: &Value, facts: &mut Facts) {
    let is_sentence = |text: &str| text.contains(' ') && text.contains(char::is_lowercase);
    let fact = match value {
        Value::Object(fields) => {
            return fields
                .iter()
                .for_each(|(key, it)| describe(&format!("{path}.{key}"), it, facts));
        }
        Value::Array(_) if path.ends_with(".corners") => "is a list".to_owned(),
        Value::Array(items) if !items.is_empty() && !items.iter().all(is_exact) => {
            return describe(&format!("{path}[0]"), &items[0], facts);
        }
        Value::Array(items) if items.is_empty() => "is a list".to_owned(),
        Value::String(text) if is_sentence(text) => "is text".to_owned(),
        Value::Number(number) if number.is_f64() => "is a number".to_owned(),
        _ => format!("= {:.200}", value.to_string()),
    };
    facts.insert(format!("{path} {fact}"));
}

fn is_exact(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(is_exact),
        Value::String(text) => !text.contains(' '),
        _ => !value.is_object() && !value.is_f64(),
    }
}
