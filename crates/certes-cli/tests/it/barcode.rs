//! `certes barcode`, end to end.

use std::fs;

use certes_testkit::{cases, root, variants};
use serde_json::json;

use crate::program::certes;

const BLURRED: &str = "examples/barcode/blurred.png";
const SCANS: &str = "examples/barcode/scans.txt";

#[test]
fn the_reference_scans_are_answered_byte_for_byte() {
    let Some(folder) = cases("barcode") else { return };
    for name in ["sample", "widths"] {
        let read = |ending| fs::read_to_string(folder.join(name).with_extension(ending)).unwrap();
        let ran = certes(&["barcode", "decode"], read("in"));
        assert_eq!((ran.status, ran.stdout), (0, read("out")));
    }
}

#[test]
fn the_examples_read_alike_however_they_are_saved() {
    for (verb, file) in [("decode", SCANS), ("read", "examples/barcode/sensor.txt")] {
        let clean = certes(&["barcode", verb, file], "");
        for (name, bytes) in variants(&fs::read_to_string(root().join(file)).unwrap()) {
            assert_eq!(certes(&["barcode", verb], bytes), clean, "{name}");
        }
    }
}

#[test]
fn a_bad_scan_is_reported_and_the_rest_are_answered() {
    let good = certes(&["barcode", "encode", "-12"], "").stdout;
    let ran = certes(&["barcode", "decode", "--json"], format!("2\n1 x\n{good}"));
    let [bad, good] = &ran.json_lines()[..] else { panic!("{ran:?}") };
    assert_eq!((ran.status, &bad["outcome"], &bad["column"]), (2, &json!("invalid"), &json!(3)));
    assert_eq!(
        [&good["case"], &good["text"], &good["verdict"]],
        [&json!(2), &json!("-12"), &json!("ok")]
    );
}

#[test]
fn what_is_encoded_is_read_and_decoded() {
    let folder = tempfile::tempdir().unwrap();
    for symbology in ["code11", "msi", "code39", "codabar", "itf"] {
        let file = folder.path().join(symbology).with_extension("png");
        let (file, encode) =
            (file.to_str().unwrap(), ["barcode", "encode", "407712", "--symbology", symbology]);
        assert_eq!(certes(&[&encode[..], &["-o", file]].concat(), "").stdout, "");
        let symbol = &certes(&["barcode", "read", file, "--json"], "").json()["symbols"][0];
        assert_eq!([&symbol["symbology"], &symbol["text"]], [symbology, "407712"]);

        let ran =
            certes(&["barcode", "decode", "--symbology", symbology], certes(&encode, "").stdout);
        assert_eq!(ran.stdout, "Case 1: 407712\n");
    }
}

#[test]
fn a_batch_keeps_its_order_and_survives_a_damaged_picture() {
    let folder = tempfile::tempdir().unwrap();
    let picture = fs::read(root().join(BLURRED)).unwrap();
    let blank = [&b"P5 64 64 255\n"[..], &[200; 4096]].concat();
    for (name, bytes) in [("1.png", &picture[..500]), ("2.pgm", &blank), ("10.png", &picture)] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let run = |threads| {
        certes(
            &["barcode", "read", folder.path().to_str().unwrap(), "--json", "--threads", threads],
            "",
        )
    };
    let ran = run("1");
    let outcomes: Vec<_> = ran.json_lines().iter().map(|line| line["outcome"].clone()).collect();
    assert_eq!((ran.status, json!(outcomes)), (2, json!(["invalid", "not_found", "solved"])));
    assert_eq!(ran, run("3"));

    let ran = certes(&["barcode", "read"], blank);
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    assert!(ran.stderr.contains("nothing looks like a barcode"));
    assert_eq!(certes(&["barcode", "read", BLURRED, "--time-limit", "0"], "").status, 3);
}

#[test]
fn annotations_get_names_of_their_own_and_never_replace_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().to_str().unwrap();
    assert_eq!(certes(&["barcode", "read", BLURRED, BLURRED, "--annotate", name], "").status, 0);
    assert_eq!(fs::read_dir(name).unwrap().count(), 2);

    let marked = folder.path().join("blurred.annotated.png");
    let (before, marked) = (fs::read(&marked).unwrap(), marked.to_str().unwrap());
    assert_eq!(certes(&["barcode", "read", marked, "--annotate", marked], "").status, 2);
    assert_eq!(fs::read(marked).unwrap(), before);
}

#[test]
fn impossible_requests_are_refused() {
    for arguments in [
        &["read", BLURRED, "--symbology", "qr"][..],
        &["read", BLURRED, "--symbology", "itf", "--checks", "2"],
        &["read", BLURRED, BLURRED, "--annotate", "one.png"],
        &["decode", SCANS, "--tolerance", "80"],
        &["encode", "12\u{1b}[2J"],
        &["encode", "12", "-o", "label.bmp"],
    ] {
        let ran = certes(&[&["barcode"], arguments].concat(), "");
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{arguments:?}");
        assert!(!ran.stderr.contains('\u{1b}'));
    }
}

#[test]
#[cfg(feature = "pdf")]
fn a_sheet_is_made_from_a_column_and_read_back_from_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (sheet, marked) = (folder.path().join("sheet.pdf"), folder.path().join("marked"));
    let [sheet, marked, folder] = [&sheet, &marked, folder.path()].map(|it| it.to_str().unwrap());
    let make =
        ["barcode", "encode", "--batch", "examples/barcode/stock.csv", "--symbology", "ean13"];
    let refused = certes(&[&make[..], &["-o", sheet]].concat(), "");
    assert!(
        refused.status == 2 && refused.stderr.contains("--column") && !fs::exists(sheet).unwrap()
    );

    let options = ["--column", "ean", "--paper", "70x80", "--grid", "1x2", "-o", sheet];
    assert_eq!(certes(&[&make[..], &options].concat(), "").status, 0);
    let found =
        &certes(&["barcode", "read", folder, "--json", "--annotate", marked], "").json_lines()[0];
    let symbols =
        found["symbols"].as_array().unwrap().iter().map(|it| json!([it["page"], it["encoded"]]));
    let expected = json!([[1, "2000001000175"], [1, "2000001000243"], [2, "2000001000311"]]);
    assert_eq!(json!(symbols.collect::<Vec<_>>()), expected);
    assert!(fs::exists(format!("{marked}/sheet.page-2.annotated.png")).unwrap());
}

#[test]
fn a_message_that_reads_in_two_ways_is_named_until_its_length_is_stated() {
    let flags = ["--symbology", "msi", "--checks", "mod11"];
    let picture = "crates/certes-barcode/tests/fixtures/msi-mod11.png";
    let ran = certes(&[&["barcode", "read", picture], &flags[..]].concat(), "");
    assert!(ran.stdout == "100341\n" && ran.stderr.contains("10034 alike; --length"), "{ran:?}");

    let widths = certes(&[&["barcode", "encode", "10034"], &flags[..]].concat(), "").stdout;
    let decode = |more: &[&str]| {
        certes(&[&["barcode", "decode"], &flags[..], more].concat(), &widths).stdout
    };
    assert_eq!(
        [decode(&[]), decode(&["--length", "5"])],
        ["Case 1: ambiguous\n", "Case 1: 10034\n"]
    );
}

#[test]
fn control_characters_in_a_symbol_do_not_reach_the_terminal() {
    let widths = certes(&["barcode", "encode", "a\x1b[2J", "--symbology", "code128"], "").stdout;
    let ran = certes(&["barcode", "decode", "--symbology", "code128"], widths);
    assert_eq!(ran.stdout, "Case 1: a\\u{1b}[2J\n");
}
