use serde_json::json;

use crate::start;

#[test]
fn errors_name_their_field_and_place() {
    let client = start();
    let reply = client.post("mines/solve", &json!({ "text": "3x2x1\n1##\n1!" }));
    assert_eq!((reply.status, &reply.json["field"]), (422, &json!("text")));
    assert_eq!(reply.json["line"], 3);

    let reply = client.post("barcode/read", &json!({ "file": { "name": "a.png", "base64": "!" } }));
    assert_eq!((&reply.json["field"], &reply.json["file"]), (&json!("file"), &json!("a.png")));

    let faults = [
        ("barcode/encode", json!({ "text": "A", "symbology": "code39", "checks": "2" }), "checks"),
        ("guess/next", json!({ "game": "mastermind", "hard": true }), "game"),
        ("guess/next", json!({ "game": "chess960", "pegs": 9 }), "game"),
    ];
    for (route, request, field) in faults {
        assert_eq!(client.post(route, &request).json["field"], field, "{request}");
    }
}

#[test]
fn a_label_that_is_made_can_be_read() {
    let client = start();
    let label = client.post("barcode/encode", &json!({ "text": "123-45", "extras": true })).json;
    let reading =
        client.post("barcode/read", &json!({ "file": { "base64": label["extras"]["png"] } }));
    assert_eq!(reading.json["symbols"][0]["encoded"], "123-4552");
}

#[test]
fn a_dropped_file_is_decoded_as_the_program_would() {
    // "é\r\n" in UTF-16 with a byte order mark.
    let reply = start().post("page/text", &json!({ "file": { "base64": "//7pAA0ACgA=" } }));
    assert_eq!(reply.json["text"], "é\n");
}

#[test]
fn a_game_is_the_same_for_the_same_seed() {
    let client = start();
    let play = |seed| {
        client
            .post("page/game", &json!({ "size": "9x9x10", "seed": seed, "clicks": [[4, 4]] }))
            .json
    };
    assert_eq!(play(7), play(7));
    assert_ne!(play(7)["board"], play(8)["board"]);
}
