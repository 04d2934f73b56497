//! The library, the program and the routes give the same answers to the same requests.

use certes::Budget;
use certes::request::Operation;
use serde_json::{Value, json};

use crate::program::{Served, certes, with_contents};

/// The fields that the program takes as arguments, in this order, and not as flags.
const ARGUMENTS: [&str; 7] = ["game", "moves", "text", "file", "files", "pictures", "layout"];

/// Requests, by the rules of [`with_contents`]. The packages' tests read them too.
fn cases() -> Vec<(&'static str, Value)> {
    let lines = include_str!("../fronts.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The command line that spells a request.
fn command_line(name: &str, request: &Value) -> Vec<String> {
    let words = |value: &Value| -> Vec<String> {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let word = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        values.iter().map(|value| word(value).trim_start_matches(['<', '@']).into()).collect()
    };
    let mut line: Vec<String> = name.split('/').map(str::to_owned).collect();
    line.extend(ARGUMENTS.iter().filter_map(|field| request.get(field)).flat_map(words));
    for (field, value) in request.as_object().unwrap() {
        let flag = format!("--{}", field.replace('_', "-"));
        match value {
            _ if ARGUMENTS.contains(&field.as_str()) => {}
            Value::Bool(true) => line.push(flag),
            _ => line.extend(words(value).iter().map(|word| format!("{flag}={word}"))),
        }
    }
    line.push("--json".into());
    line
}

#[test]
fn every_front_gives_the_same_reports() {
    let server = Served::start();
    let budget = Budget::new();
    for (name, request) in cases() {
        let body = with_contents(&request);
        let called =
            Operation::named(name).unwrap().call(body.to_string().as_bytes(), &[], &budget);
        let library: Vec<String> = called.unwrap().map(Result::unwrap).collect();
        assert!(!library.is_empty(), "{name}");

        let reply = server.client.post(name, &body);
        assert!(reply.status == 200 && reply.body.lines().eq(&library), "{request}: {reply:?}");

        let line = command_line(name, &request);
        let ran = certes(&line.iter().map(String::as_str).collect::<Vec<_>>(), "");
        let mut program = ran.json_lines();
        program.iter_mut().for_each(|report| drop(report.as_object_mut().unwrap().remove("file")));
        let library: Vec<Value> =
            library.iter().map(|it| serde_json::from_str(it).unwrap()).collect();
        assert_eq!(program, library, "{line:?}: {}", ran.stderr);
    }
}

#[test]
fn every_operation_is_compared_and_described() {
    let document = Served::start().client.send("GET /api/v1/openapi.json", "").json;
    for operation in Operation::ALL {
        assert!(cases().iter().any(|case| case.0 == operation.name()), "{}", operation.name());
        let route = &document["paths"][format!("/{}", operation.name())]["post"];
        let request = &route["requestBody"]["content"]["application/json"]["schema"];
        assert_eq!(request["additionalProperties"], false, "{}", operation.name());
    }
    for rest in document.to_string().split(r##""$ref":"#"##).skip(1) {
        let pointer = rest.split('"').next().unwrap();
        assert!(document.pointer(pointer).is_some(), "{pointer}");
    }
}

#[test]
fn every_front_refuses_alike() {
    let server = Served::start();
    let board = "<examples/mines/corner.txt";
    let cases = [
        ("mines/solve", json!({ "text": board, "exact": true, "density": 0.2 }), "density"),
        ("mines/play", json!({ "size": "9x9" }), "size"),
        ("display/patterns", json!({ "font": "hooked-7" }), "font"),
        ("guess/solve", json!({ "game": "chess960", "length": 4 }), "game"),
        ("plan/solve", json!({ "file": "@examples/plan/trees.tsv", "sheet": "Key" }), "file"),
    ];
    for (name, request, field) in cases {
        let reply = server.client.post(name, &with_contents(&request));
        assert_eq!((reply.status, &reply.json["field"]), (422, &json!(field)), "{request}");
        let line = command_line(name, &request);
        let ran = certes(&line.iter().map(String::as_str).collect::<Vec<_>>(), "");
        let cause = reply.json["error"].as_str().unwrap().split(" (").next().unwrap();
        let cause = cause.rsplit(": ").next().unwrap();
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{cause}: {ran:?}");
    }
}
