use certes_testkit::http::reply;

use crate::start;

#[test]
fn only_its_own_host_and_origin_are_served() {
    let client = start();
    let port = client.0.port();
    let status = |headers: String| reply(client.begin("GET /", &headers, "")).status;
    assert_eq!(status(format!("Host: localhost:{port}\r\n")), 200);
    assert_eq!(status(client.headers()), 200);
    for host in [format!("example.test:{port}"), format!("localhost.example.test:{port}")] {
        assert_eq!(status(format!("Host: {host}\r\n")), 403, "{host}");
    }
    for origin in ["http://example.test", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(format!("Host: {}\r\nOrigin: {origin}\r\n", client.0)), 403, "{origin}");
    }
    assert_eq!(status(String::new()), 403);
}

#[test]
fn every_response_carries_the_policy_and_no_path_reaches_a_file() {
    let client = start();
    assert!(client.0.ip().is_loopback());
    for (path, status) in [("/", 200), ("/app.js", 200), ("/../Cargo.toml", 404), ("/lib", 404)] {
        let reply = client.send(&format!("GET {path}"), "");
        assert_eq!(reply.status, status, "{path}");
        assert!(reply.head.contains("content-security-policy: default-src 'none'"), "{path}");
    }
}

#[test]
fn malformed_and_oversized_requests_are_refused_as_json() {
    let client = start();
    let route = "POST /api/v1/mines/solve";
    let form = format!("Host: {}\r\nContent-Type: text/plain\r\n", client.0);
    let refusals = [
        (reply(client.begin(route, &form, "{}")), 415),
        (reply(client.begin(route, &form.replace("text/plain", "application/jsonp"), "{}")), 415),
        (client.send("GET /api/v1/mines/solve", ""), 405),
        (client.send("GET /api/v1/jobs/%ff", ""), 400),
        (client.send(route, "{"), 400),
        (client.send(route, r#"{"path": "board.txt"}"#), 400),
        (client.send(&format!("{route}?time_limit=1e9"), "{}"), 400),
        (client.send(&format!("{route}?time_limit=NaN"), "{}"), 400),
        (client.send(route, &" ".repeat((64 << 20) + 1)), 413),
    ];
    for (reply, status) in refusals {
        assert_eq!(
            (reply.status, &reply.json["outcome"]),
            (status, &"invalid".into()),
            "{reply:?}"
        );
    }
}
