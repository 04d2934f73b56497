//! Every text example gives the same answer however it was saved.

use crate::program::certes;

/// Each folder of examples, the endings of its text files, and the command that reads them.
const READERS: [(&str, &[&str], &[&str]); 7] = [
    ("barcode", &["in"], &["barcode", "decode"]),
    ("display", &["txt"], &["display", "diagnose"]),
    ("guess", &["json"], &["guess", "verify", "-"]),
    ("guess", &["txt"], &["guess", "solve", "wordle", "--answers", "-"]),
    ("mines", &["txt", "dat", "mine", "jsonl"], &["mines", "solve"]),
    ("plan", &["csv", "tsv"], &["plan", "solve", "-"]),
    ("rules", &["txt"], &["rules", "solve"]),
];

#[test]
fn examples_survive_every_way_of_saving() {
    for (folder, endings, command) in READERS {
        let entries = certes_testkit::root().join("examples").join(folder).read_dir().unwrap();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files
            .retain(|file| endings.iter().any(|&ending| file.extension() == Some(ending.as_ref())));
        assert!(!files.is_empty(), "no {endings:?} in {folder}");

        let command = [command, &["--json"]].concat();
        for file in files {
            let text = std::fs::read_to_string(&file).unwrap();
            let clean = certes(&command, &text);
            assert_ne!(clean.status, 2, "{}: {clean:?}", file.display());
            for (name, bytes) in certes_testkit::variants(&text) {
                assert_eq!(certes(&command, bytes), clean, "{}, {name}", file.display());
            }
        }
    }
}
