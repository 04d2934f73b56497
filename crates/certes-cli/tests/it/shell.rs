//! What every command shares.

use std::fs;
use std::io::Write;

use crate::program::{Served, certes, command};

const BOARD: &str = "3x2x2\n###\n121\n";

/// Every command that reads a file, up to the file's name.
const READERS: [&[&str]; 12] = [
    &["display", "diagnose"],
    &["display", "read"],
    &["barcode", "decode"],
    &["barcode", "read"],
    &["guess", "verify"],
    &["guess", "merge"],
    &["guess", "next", "wordle", "--answers"],
    &["plan", "solve"],
    &["plan", "ask"],
    &["mines", "solve"],
    &["mines", "explain"],
    &["rules", "solve"],
];

#[test]
fn unreadable_files_are_named_and_never_act_on_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let files: [(&str, Option<&[u8]>); 4] = [
        ("missing", None),
        ("empty", Some(b"")),
        ("binary", Some(&[0; 300])),
        ("escapes", Some("\x1b[2J\u{9b}31m\x07 \x1b]0;title\n".as_bytes())),
    ];
    for (name, content) in files {
        let path = folder.path().join(name);
        content.into_iter().for_each(|content| fs::write(&path, content).unwrap());
        for reader in READERS {
            let ran = certes(&[reader, &[path.to_str().unwrap()]].concat(), "");
            assert!(ran.status == 2 && ran.stderr.contains(name), "{reader:?} {name}: {ran:?}");
            let acts = |c: char| c.is_control() && c != '\n';
            assert!(!ran.stdout.contains(acts) && !ran.stderr.contains(acts), "{ran:?}");
        }
    }
}

#[test]
fn an_error_shows_its_file_line_and_column() {
    let ran = certes(&["mines", "solve", "--json"], "3x2x2\n###\n1!1\n");
    assert!(ran.stderr.contains("<stdin>:3:2") && ran.stderr.contains("1!1"), "{ran:?}");
    let item = ran.json();
    assert_eq!((&item["outcome"], &item["line"]), (&"invalid".into(), &3.into()));
}

#[test]
fn output_never_replaces_its_input_or_an_earlier_result_on_failure() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["in", "out"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, BOARD).unwrap();
    let other_name = folder.path().join(".").join("in").display().to_string();
    assert_eq!(certes(&["mines", "solve", &input, "-o", &other_name], "").status, 2);
    assert_eq!(fs::read_to_string(&input).unwrap(), BOARD);

    assert_eq!(certes(&["mines", "solve", &input, "-o", &output], "").status, 0);
    let earlier = fs::read_to_string(&output).unwrap();
    assert_eq!(earlier, certes(&["mines", "solve"], BOARD).stdout);

    assert_eq!(certes(&["mines", "solve", "-o", &output], "nonsense").status, 2);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    assert_eq!(certes(&["mines", "solve", "-o", &output], "2x1x1\n1#\n2x1x1\n1!\n").status, 2);
    assert_eq!(fs::read_to_string(&output).unwrap(), earlier);
    assert!(fs::read_to_string(output + ".partial").unwrap().starts_with("1*\n"));
}

#[test]
fn no_file_is_emptied_or_written_twice() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out").display().to_string();
    fs::write(&file, "earlier").unwrap();
    let clash = ["plan", "solve", "--given=t=0", "--given=u=1", "--export=text", "-o", &file];
    assert_eq!(certes(&clash, "h,t,u\na,0,0\nb,1,1\n").status, 1);
    assert_eq!(certes(&["mines", "solve", "--svg", &file, "-o", &file], BOARD).status, 2);
    assert_eq!(certes(&["mines", "solve", "--svg", "-"], BOARD).status, 2);
    assert_eq!(fs::read_to_string(&file).unwrap(), "earlier");

    let appended = fs::File::options().append(true).open(&file).unwrap();
    let mut solve = command(&["mines", "solve", "examples/mines/corner.txt", "-o", &file]);
    assert!(solve.stdout(appended).status().unwrap().success());
    let both = fs::read_to_string(&file).unwrap();
    assert!(both.starts_with("earlier") && both.contains("layouts"), "{both}");
}

#[test]
fn a_read_only_file_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("kept.svg").display().to_string();
    fs::write(&file, "earlier").unwrap();
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    let writers: [&[&str]; 4] = [
        &["mines", "solve", "-o"],
        &["mines", "solve", "--svg"],
        &["barcode", "encode", "123", "-o"],
        &["guess", "solve", "mastermind", "-o"],
    ];
    for writer in writers {
        let ran = certes(&[writer, &[&file]].concat(), BOARD);
        assert!(ran.status == 2 && ran.stderr.contains("read-only"), "{ran:?}");
        assert_eq!(fs::read_to_string(&file).unwrap(), "earlier");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_pattern_that_no_shell_expanded_stands_for_its_files() {
    let labels = certes(&["barcode", "read", "examples/barcode/lab*.jpg"], "");
    assert!(labels.stdout.contains("labels.jpg\tPUMP-7"), "{labels:?}");
    assert_eq!(
        certes(&["display", "diagnose", "examples/display/clock-frames/*.*"], ""),
        certes(&["display", "diagnose", "examples/display/clock-frames"], "")
    );
    let none = certes(&["display", "read", "examples/*.none"], "");
    assert!(none.status == 2 && none.stderr.contains("*.none"), "{none:?}");

    let folder = tempfile::tempdir().unwrap();
    let [bracketed, other] =
        ["[1].png", "1.png"].map(|it| folder.path().join(it).display().to_string());
    certes(&["barcode", "encode", "123-45", "-o", &bracketed], "");
    certes(&["barcode", "encode", "67-890", "-o", &other], "");
    assert_eq!(certes(&["barcode", "read", &bracketed], "").stdout, "123-45\n");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = command(&["mines", "solve"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(BOARD.as_bytes()).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn no_color_removes_colour_even_when_it_is_forced() {
    let is_coloured = |variables: &[&str]| {
        let mut command =
            command(&["mines", "solve", "examples/mines/corner.txt", "--format=report"]);
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn every_command_has_a_man_page_with_examples_and_completions() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(certes(&["generate", "man", folder.path().to_str().unwrap()], "").status, 0);
    let pages: Vec<_> = folder.path().read_dir().unwrap().map(|page| page.unwrap()).collect();
    let completions = certes(&["generate", "completions", "bash"], "").stdout;
    let mut commands = 0;
    for page in pages {
        let name = page.file_name().into_string().unwrap();
        if let [_, subject, verb] = name.trim_end_matches(".1").split('-').collect::<Vec<_>>()[..] {
            assert!(fs::read_to_string(page.path()).unwrap().contains("Example"), "{name}");
            let summary = certes(&[subject, verb, "-h"], "").stdout;
            let opening = &summary[..summary.find('\n').unwrap().min(40)];
            assert!(certes(&[subject, "-h"], "").stdout.contains(opening), "{name}: {opening}");
            assert!(completions.contains(verb), "{name}");
            commands += 1;
        }
    }
    assert!(commands >= READERS.len());
}

#[test]
fn a_schema_requires_only_what_its_command_prints() {
    let runs: [(&str, &[&str]); 8] = [
        ("display-diagnose", &["examples/display/clock.txt"]),
        ("barcode-encode", &["123"]),
        ("guess-next", &["chess960", "BRNQNBKR=6"]),
        ("guess-solve", &["mastermind", "--pegs=2"]),
        ("plan-solve", &["examples/plan/no-start.csv"]),
        ("mines-solve", &["examples/mines/corner.txt"]),
        ("mines-explain", &["examples/mines/corner.txt"]),
        ("rules-solve", &["examples/rules/pools.txt"]),
    ];
    for (name, arguments) in runs {
        let schema = certes(&["generate", "schema", name], "").json();
        let words: Vec<&str> = name.split('-').chain(arguments.iter().copied()).collect();
        let report = certes(&[&words[..], &["--json"]].concat(), "").json();
        let shape = schema.get("anyOf").map_or(&schema, |_| &schema["anyOf"][0]);
        let shape = shape["$ref"].as_str().and_then(|to| schema.pointer(&to[1..])).unwrap_or(shape);
        let required = shape["required"].as_array().or(schema["required"].as_array()).unwrap();
        assert!(required.contains(&"outcome".into()), "{name}");
        for field in required {
            assert!(report.get(field.as_str().unwrap()).is_some(), "{name}: {field}");
        }
    }
}

#[test]
fn serve_prints_its_address_first_and_explains_a_port_in_use() {
    let server = Served::start();
    assert!(server.client.0.ip().is_loopback());
    let second = certes(&["serve", "--port", &server.client.0.port().to_string()], "");
    assert!(second.status == 2 && second.stderr.contains("already in use"), "{second:?}");
}
