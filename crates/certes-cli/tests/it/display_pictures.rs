//! `certes display` on recordings and photographs.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::program::certes;

const FRAMES: &str = "examples/display/clock-frames";
const FAULTS: &str = "WWWWWWW WWWWWWW WW WWWWWWB WWWWIWW";

/// A copy of the example recording, which a test may spoil.
fn copy_of_frames() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in certes_testkit::root().join(FRAMES).read_dir().unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn a_folder_and_its_files_in_any_order_are_one_recording() {
    let folder = copy_of_frames();
    fs::write(folder.path().join("notes.json"), "{}").unwrap();
    let whole = certes(&["display", "diagnose", text(folder.path()), "--json"], "").json();
    assert_eq!(whole["fewest"], FAULTS);
    assert_eq!(whole["starts"], json!(["09:54"]));
    assert_eq!(whole["frames"][0], "1111110 1111011 11 1011010 0110111");

    let files: Vec<String> = (1..=12).rev().map(|frame| format!("{FRAMES}/{frame}.jpg")).collect();
    let mut arguments = vec!["display", "diagnose", "--json"];
    arguments.extend(files.iter().map(String::as_str));
    assert_eq!(certes(&arguments, "").json(), whole);
}

#[test]
fn a_bad_frame_is_named_with_the_cause() {
    let other_size = fs::read(certes_testkit::root().join("examples/display/meter.jpg")).unwrap();
    for (bytes, cause) in [
        (&other_size[..], "pixels, but"),
        (&other_size[..900], "cut short"),
        (b"", "expected a PNG"),
    ] {
        let folder = copy_of_frames();
        fs::write(folder.path().join("10.jpg"), bytes).unwrap();
        let ran = certes(&["display", "diagnose", text(folder.path())], "");
        assert!(
            ran.status == 2 && ran.stderr.contains("10.jpg") && ran.stderr.contains(cause),
            "{ran:?}"
        );
    }
}

#[test]
fn frames_without_a_display_are_not_found() {
    let ran = certes(&["display", "diagnose", FRAMES, "--crop", "0,0,30,140", "--json"], "");
    assert_eq!((ran.status, &ran.json()["outcome"]), (1, &json!("not_found")));
    assert!(ran.stderr.contains(FRAMES) && ran.stderr.contains("no seven-segment display"));
}

#[test]
fn annotating_saves_a_picture_and_spares_the_frames() {
    let (frames, elsewhere) = (copy_of_frames(), tempfile::tempdir().unwrap());
    let annotate = |folder: &Path| {
        let path = folder.join("sampled.png");
        let ran =
            certes(&["display", "diagnose", text(frames.path()), "--annotate", text(&path)], "");
        (ran.status, fs::read(path).is_ok_and(|bytes| bytes.starts_with(b"\x89PNG")))
    };
    assert_eq!(annotate(frames.path()), (2, false));
    assert_eq!(annotate(elsewhere.path()), (0, true));
}

#[test]
fn a_batch_of_photographs_goes_on_past_a_doubt_and_a_bad_file() {
    let files = ["examples/display/clock-later.jpg", "README.md", "examples/display/meter.jpg"];
    let ran = certes(&[&["display", "read", "--json"], &files[..]].concat(), "");
    let lines = ran.json_lines();
    let field = |name: &str| json!(lines.iter().map(|line| &line[name]).collect::<Vec<_>>());
    assert_eq!(field("file"), json!(files));
    assert_eq!(field("outcome"), json!(["not_found", "invalid", "solved"]));
    assert_eq!(field("text"), json!([null, null, "-12.75"]));
    assert_eq!(ran.status, 2);
}

#[test]
fn a_saved_diagnosis_reads_a_photograph_on_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("clock.json");
    assert_eq!(
        certes(&["display", "diagnose", FRAMES, "--json", "-o", text(&saved)], "").status,
        0
    );
    let photograph =
        fs::read(certes_testkit::root().join("examples/display/clock-later.jpg")).unwrap();
    assert_eq!(
        certes(&["display", "read", "--diagnosis", text(&saved)], photograph).stdout,
        "16:47\n"
    );
}

#[test]
fn a_layout_is_saved_once_and_then_used() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("rows.json");
    let read = |picture| certes(&["display", "read", picture, "--layout", text(&saved)], "");
    assert!(read("examples/display/clock-later.jpg").stderr.contains("is not saved"));
    assert!(read("examples/display/meter.jpg").stderr.contains("its rows are saved"));
    let layout = fs::read_to_string(&saved).unwrap();
    let again = read("examples/display/meter.jpg");
    assert_eq!((&*again.stdout, &*again.stderr), ("-12.75\n", ""));
    let other = read("examples/display/clock-later.jpg");
    assert!(other.status == 2 && other.stderr.contains("the layout is for"), "{}", other.stderr);
    assert_eq!(fs::read_to_string(&saved).unwrap(), layout);

    fs::write(&saved, "88:88").unwrap();
    assert!(read("examples/display/meter.jpg").stderr.contains("not a saved layout"));
}

#[test]
fn photographs_are_annotated_into_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["examples/display/clock-later.jpg", "examples/display/meter.jpg"];
    certes(&[&["display", "read", "--annotate", text(folder.path())], &files[..]].concat(), "");
    for name in ["clock-later.annotated.png", "meter.annotated.png"] {
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(b"\x89PNG"));
    }
}
