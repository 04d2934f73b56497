//! Every text example gives the same answer however it was saved.

use crate::program::certes;

/// Each folder of examples, the endings of its text files, and the command that reads them.
const READERS: [(&str, &[&str], &[&str]); 8] = [
    ("barcode", &["scans.txt"], &["barcode", "decode"]),
    ("barcode", &["sensor.txt"], &["barcode", "read"]),
    ("display", &["txt"], &["display", "diagnose"]),
    ("guess", &["json"], &["guess", "verify", "-"]),
    ("guess", &["txt"], &["guess", "solve", "wordle", "--answers", "-"]),
    ("mines", &["txt", "dat", "mine", "jsonl"], &["mines", "solve"]),
    ("plan", &["csv", "tsv"], &["plan", "solve", "-"]),
    ("rules", &["txt"], &["rules", "solve"]),
];

fn without_digits(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}

#[test]
fn examples_survive_every_way_of_saving() {
    for (folder, endings, command) in READERS {
        let entries = certes_testkit::root().join("examples").join(folder).read_dir().unwrap();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| endings.iter().any(|&ending| file.to_str().unwrap().ends_with(ending)));
        assert!(!files.is_empty(), "no {endings:?} in {folder}");

        let command = [command, &["--json"]].concat();
        for file in files {
            let text = std::fs::read_to_string(&file).unwrap();
            let clean = certes(&command, &text);
            assert_ne!(clean.status, 2, "{}: {clean:?}", file.display());
            for (name, bytes) in certes_testkit::variants(&text) {
                let mut ran = certes(&command, bytes);
                if folder == "rules" && name.starts_with("blank lines") && clean.status == 1 {
                    // A clash is reported by its line numbers, which blank lines rightly move.
                    assert_eq!(without_digits(&ran.stdout), without_digits(&clean.stdout));
                    ran.stdout.clone_from(&clean.stdout);
                }
                if folder == "plan" && name.starts_with("blank lines") {
                    // Notes name cells and rows, which blank lines rightly move.
                    assert_eq!(without_digits(&ran.stderr), without_digits(&clean.stderr));
                    for (moved, note) in ran.stderr.lines().zip(clean.stderr.lines()) {
                        let [moved, note] = [moved, note].map(|it| it.trim_start_matches("note: "));
                        ran.stdout = ran.stdout.replace(moved, note);
                    }
                    ran.stderr.clone_from(&clean.stderr);
                }
                assert_eq!(ran, clean, "{}, {name}", file.display());
            }
        }
    }
}
