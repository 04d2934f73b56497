//! `certes guess solve` and `certes guess merge`.

use std::fs;
use std::time::Duration;

use crate::program::{Ran, certes, command};

fn guess(arguments: &str, files: &[&std::path::Path]) -> Ran {
    let mut files = files.iter();
    let word = |word| if word == "@" { files.next().unwrap().to_str().unwrap() } else { word };
    certes(&["guess"].into_iter().chain(arguments.split(' ').map(word)).collect::<Vec<_>>(), "")
}

#[test]
fn the_strategy_and_its_paths_are_saved_and_the_summary_is_printed() {
    let folder = tempfile::tempdir().unwrap();
    let (tree, paths) = (folder.path().join("tree"), folder.path().join("paths"));
    let ran =
        guess("solve mastermind --pegs 3 --colours 4 --json -o @ --paths @", &[&tree, &paths]);
    let summary = ran.json();
    assert_eq!(
        (ran.status, &summary["outcome"], &summary["proved"]),
        (0, &"solved".into(), &true.into())
    );
    assert_eq!([&summary["total"], &summary["lower_bound"], &summary["worst"]], [206, 206, 4]);
    assert_eq!(guess("verify @ --json", &[&tree]).json()["total"], 206);
    let paths = fs::read_to_string(paths).unwrap();
    assert_eq!((paths.lines().count(), paths.split_whitespace().count()), (64, 206));
    assert!(paths.lines().all(|line| line.starts_with(summary["first"].as_str().unwrap())));
}

#[test]
fn the_exit_status_tells_impossible_from_unfinished_from_refused() {
    assert_eq!(guess("solve mastermind --limit 3", &[]).status, 1);
    let stopped = guess("solve bulls-and-cows --time-limit 0 --json", &[]);
    assert_eq!((stopped.status, &stopped.json()["proved"]), (3, &false.into()));
    assert!(stopped.json()["total"].as_u64() > stopped.json()["lower_bound"].as_u64());
    for wrong in
        ["--first 1177", "--limit 0", "--shard 1/2", "--shard 3/2 --checkpoint c", "-o x --paths x"]
    {
        assert_eq!(guess(&format!("solve mastermind {wrong}"), &[]).status, 2, "{wrong}");
    }
}

#[test]
fn shards_are_merged_and_a_missing_one_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let (one, two) = (folder.path().join("1"), folder.path().join("2"));
    for (shard, file) in [("1/2", &one), ("2/2", &two)] {
        let arguments = format!("solve mastermind --colours 4 --shard {shard} --checkpoint @");
        assert_eq!(guess(&arguments, &[file]).status, 0);
    }
    assert_eq!(guess("merge @ @", &[&one, &one]).status, 3);
    let merged = guess("merge @ @ --json", &[&two, &one]);
    assert_eq!((merged.status, &merged.json()["lower_bound"]), (0, &905.into()));
}

#[test]
fn a_file_that_is_not_this_proofs_checkpoint_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("checkpoint");
    assert_eq!(guess("solve mastermind --colours 2 --checkpoint @", &[&file]).status, 0);
    for content in [fs::read_to_string(&file).unwrap(), "a shopping list".to_owned()] {
        fs::write(&file, &content).unwrap();
        assert_eq!(guess("solve mastermind --colours 3 --checkpoint @", &[&file]).status, 2);
        assert_eq!(fs::read_to_string(&file).unwrap(), content);
    }
}

#[test]
fn a_killed_proof_leaves_a_checkpoint_that_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("checkpoint");
    let arguments =
        ["guess", "solve", "mastermind", "--colours", "11", "--pegs", "4", "--threads", "1"];
    let mut child = command(&arguments).arg("--checkpoint").arg(&file).spawn().unwrap();
    while !file.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = guess("solve mastermind --colours 11 --time-limit 0 --checkpoint @", &[&file]);
    assert_eq!(resumed.status, 3);
    assert!(resumed.stderr.contains("to resume"), "{resumed:?}");
}
