use std::net::TcpStream;

use serde_json::json;

use certes_testkit::http::{Client, reply};

use crate::start;

/// The opening of Mastermind 5x8 cannot be proved in any time that a test would wait.
const ENDLESS: &str = r#"{"game": "mastermind", "pegs": 5, "colours": 8}"#;

fn begin(client: Client, name: &str) -> TcpStream {
    let line = format!("POST /api/v1/guess/next?job={name}&time_limit=600");
    let stream = client.begin(&line, &client.headers(), ENDLESS);
    await_status(client, name, 200);
    stream
}

fn await_status(client: Client, name: &str, status: u16) {
    let is_there = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        client.send(&format!("GET /api/v1/jobs/{name}"), "").status == status
    });
    assert!(is_there, "the job {name} never answered {status}");
}

#[test]
fn a_stopped_job_answers_with_what_it_has() {
    let client = start();
    let stream = begin(client, "one");
    assert_eq!(client.send("POST /api/v1/guess/next?job=one", ENDLESS).status, 409);
    assert_eq!(client.send("DELETE /api/v1/jobs/one", "").status, 204);
    let advice = reply(stream).json;
    assert_eq!((&advice["outcome"], &advice["remaining"]), (&json!("unfinished"), &json!(32768)));
}

#[test]
fn the_time_limit_stops_a_job() {
    let advice = start().send("POST /api/v1/guess/next?time_limit=0.05", ENDLESS).json;
    assert_eq!(advice["outcome"], "unfinished");
}

#[test]
fn a_full_server_still_serves_the_page_and_hanging_up_frees_a_seat() {
    let client = start();
    let board = json!({ "text": "2x1x1\n1#" });
    let streams = ["a", "b", "c", "d"].map(|name| begin(client, name));
    assert_eq!(client.send("GET /", "").status, 200);
    assert_eq!(client.post("mines/solve", &board).status, 429);

    drop(streams);
    await_status(client, "a", 404);
    assert!((0..30).any(|_| client.post("mines/solve", &board).status == 200));
}
