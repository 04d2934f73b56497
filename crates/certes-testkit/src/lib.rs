//! Helpers for the tests of Certes.

pub mod http;

use std::io::Write;
use std::path::{Path, PathBuf};

/// The root of the repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("crates/<name>").to_owned()
}

/// The reference cases for `subject`, which are kept beside the repository and not in it.
///
/// When they are absent this says that the calling test was skipped.
pub fn cases(subject: &str) -> Option<PathBuf> {
    let folder = root().join("../shared/cases").join(subject);
    if !folder.is_dir() {
        skipped(&format!("../shared/cases/{subject} is not there"));
        return None;
    }
    Some(folder)
}

/// Says that the calling test was skipped, past the harness's capture of output.
pub fn skipped(reason: &str) {
    let thread = std::thread::current();
    let _ = writeln!(std::io::stderr(), "skipped {}: {reason}", thread.name().unwrap_or("a test"));
}

/// The records of a JSON Lines file.
pub fn json_lines(path: impl AsRef<Path>) -> Vec<serde_json::Value> {
    let path = path.as_ref();
    let text = std::fs::read_to_string(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    text.lines().map(|line| serde_json::from_str(line).expect("a JSON record")).collect()
}

/// How many random cases a differential test runs: `usual`, or `CERTES_ROUNDS` in the long mode.
pub fn rounds(usual: usize) -> usize {
    std::env::var("CERTES_ROUNDS").map_or(usual, |n| n.parse().expect("CERTES_ROUNDS is a count"))
}

/// `text` as people and their editors save it, each form with its name.
pub fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let mut forms: Vec<(&str, Vec<u8>)> = vec![
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("BOM", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes)),
        ("UTF-16BE", utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        ("UTF-16LE without BOM", utf16(text, u16::to_le_bytes)),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("blank lines around", format!("\n\n{text}\n\n").into()),
        ("blank lines between", text.replace('\n', "\n\n").into()),
        ("no final newline", text.trim_end_matches('\n').into()),
        ("Ctrl-Z", format!("{crlf}\u{1a}").into()),
    ];
    if let (bytes, _, false) = encoding_rs::WINDOWS_1252.encode(text) {
        forms.push(("Windows-1252", bytes.into_owned()));
    }
    forms
}
