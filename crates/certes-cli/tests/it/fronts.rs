//! The library, the program and the routes give the same answers to the same requests.

use certes::Budget;
use certes::request::Operation;
use serde_json::{Value, json};

use crate::program::{Served, certes, with_contents};

/// The fields that the program takes as arguments, in this order, and not as flags.
const ARGUMENTS: [&str; 7] = ["game", "moves", "text", "file", "files", "pictures", "layout"];

/// Requests, by the rules of [`with_contents`].
fn cases() -> Vec<(&'static str, Value)> {
    let strategy = "@examples/guess/mastermind-3x3.json";
    let words = "@examples/guess/animals.txt";
    vec![
        ("barcode/decode", json!({ "text": "<examples/barcode/scans.txt", "tolerance": "7.5%" })),
        ("barcode/decode", json!({ "file": "@examples/barcode/scans.txt", "checks": 1 })),
        ("barcode/encode", json!({ "text": "8052", "symbology": "msi", "no_caption": true })),
        (
            "barcode/encode",
            json!({ "batch": "@examples/barcode/stock.csv", "column": "ean", "symbology": "ean13" }),
        ),
        ("barcode/read", json!({ "file": "@examples/barcode/labels.jpg", "symbology": "msi,itf" })),
        ("barcode/read", json!({ "text": "<examples/barcode/sensor.txt", "trace": true })),
        ("display/diagnose", json!({ "text": "<examples/display/clock.txt", "hours": 12 })),
        ("display/diagnose", json!({ "pictures": "@examples/display/clock-frames" })),
        ("display/diagnose", json!({ "text": "<examples/display/clock.txt", "device": "number" })),
        ("display/log", json!({ "pictures": "@examples/display/scale-frames", "every": 60 })),
        ("display/patterns", json!({ "layout": "88:88", "order": "ht16k33", "active": "low" })),
        ("display/read", json!({ "file": "@examples/display/meter.jpg" })),
        (
            "display/read",
            json!({
                "file": "@examples/display/clock-later.jpg",
                "diagnosis": "@examples/display/clock-frames.json",
            }),
        ),
        (
            "guess/merge",
            json!({ "files": ["@crates/certes-cli/tests/released/checkpoint-1.json"] }),
        ),
        (
            "guess/boards",
            json!({ "game": "wordle", "answers": words, "moves": ["goose=GGGGG/BGGGG"] }),
        ),
        ("guess/check", json!({ "file": "@crates/certes-guess/tests/fixtures/certificate-1.txt" })),
        (
            "guess/review",
            json!({ "game": "mastermind", "pegs": 3, "colours": "RGB", "moves": ["RRG=1,1"] }),
        ),
        ("guess/next", json!({ "game": "mastermind", "moves": ["1123=1,1", "1245=0,2"] })),
        ("guess/next", json!({ "strategy": strategy, "list": true })),
        ("guess/solve", json!({ "game": "wordle", "answers": words, "length": 5, "limit": 6 })),
        ("guess/verify", json!({ "file": strategy })),
        ("mines/explain", json!({ "text": "<examples/mines/expert.txt", "cell": "2,20" })),
        ("mines/explain", json!({ "file": "@examples/mines/screenshot.png", "hint": true })),
        (
            "mines/generate",
            json!({ "size": "9x9x12", "count": 3, "grade": "hard", "first": "0,0" }),
        ),
        ("mines/review", json!({ "file": "@examples/mines/loss.rawvf" })),
        ("mines/solve", json!({ "file": "@examples/mines/screenshot.png" })),
        ("mines/play", json!({ "preset": "beginner", "games": 20, "seed": 3 })),
        ("mines/play", json!({ "file": "@examples/mines/field.mbf" })),
        ("mines/solve", json!({ "text": "<examples/mines/corner.txt", "exact": true })),
        ("mines/solve", json!({ "file": "@examples/mines/views.dat", "density": "20%" })),
        ("plan/distinguish", json!({ "file": "@examples/plan/poppies.csv", "ranges": true })),
        ("plan/solve", json!({ "file": "@examples/plan/strips.csv", "confidence": "90%" })),
        ("plan/solve", json!({ "file": "@examples/plan/trees.tsv", "objective": "worst" })),
        ("rules/solve", json!({ "text": "<examples/rules/pools.txt", "explain": true })),
    ]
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
