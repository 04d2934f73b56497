//! NEXUS and ARFF give the same plans as the tables that they stand for.

use certes_plan::Table;
use certes_testkit::{rounds, variants};

use crate::{report_of, solved};

const TABLE: &str = "\
taxon,leaf edge,bud,character 3
Quercus_robur,lobed,brown,0
Wych elm,toothed|entire,?,1
ash,toothed,black,?
beech,entire,brown,0|2
";

const NEXUS: &str = include_str!("../fixtures/trees.nex");

const ARFF: &str = include_str!("../fixtures/trees.arff");

#[test]
fn a_nexus_matrix_is_its_table() {
    let head = &NEXUS[..NEXUS.find("  matrix").unwrap()];
    let interleaved = head.replace("format", "format interleave")
        + "matrix\nQuercus_robur 00\n'Wych elm' (12)?\nash 11\nbeech 20\n\nQuercus_robur 0\n'Wych elm' 1\nash ?\nbeech (02);";
    let unlabelled = head.replace("format", "format nolabels equate=\"A=(12) B={0 2}\"")
        + "matrix 000 A?1 11? 20b;";
    let old_labels = NEXUS.replace(
        "charstatelabels 1 'leaf edge' / lobed toothed entire, 2 bud / brown black;",
        "charlabels 'leaf edge' bud _; statelabels 1 lobed toothed entire, 2 brown black,;",
    );
    for form in [NEXUS, &interleaved, &unlabelled, &old_labels] {
        for (name, bytes) in variants(form) {
            assert_eq!(report_of(bytes), report_of(TABLE), "{name} of\n{form}");
        }
    }
    let bases =
        "#nexus begin data; dimensions nchar=2; format datatype=dna; matrix a AC b rN c gT;";
    assert_eq!(report_of(bases), report_of("h,character 1,character 2\na,A,C\nb,A|G,?\nc,G,T\n"));
}

#[test]
fn the_labels_of_a_matrix_are_never_taken_for_uncertainty() {
    let table = Table::parse(&NEXUS.replace("brown black", "variable 'a|b'")).unwrap();
    assert_eq!(table.observation("bud=variable").unwrap().outcome, "variable");
    assert_eq!(table.reading().uncertain_cells, 4);
}

#[test]
fn an_arff_file_is_its_table() {
    let table =
        "tree,leaf edge,height\noak,lobed,0\nwych elm,toothed,0\nash,toothed,?\nash,toothed,12\n";
    for (name, bytes) in variants(ARFF) {
        assert_eq!(report_of(bytes), report_of(table), "{name}");
    }
}

#[test]
fn a_matrix_that_does_not_add_up_is_refused_at_its_line() {
    for (text, line, cause) in [
        (NEXUS.replace("robur 000", "robur 0000"), 8, "3 states"),
        (NEXUS.replace("2.{02}", "2."), 12, "3 states"),
        (NEXUS.replace("nchar = 3", "nchar=3 ntax=5"), 13, "5 are declared"),
        (NEXUS.replace("{02}", "{02"), 13, "not closed"),
        (NEXUS.replace("seen]", "seen"), 10, "not closed"),
        (NEXUS.replace("format", "format transpose"), 5, "transpose"),
        (ARFF.replace("lobed,0,oak", "lobed,oak"), 7, "3 attributes"),
        (ARFF.replace("{0 ", "{3 "), 8, "indices"),
        (ARFF.replace("\"ash\"", "\"ash"), 9, "not closed"),
    ] {
        let error = Table::parse(&text).unwrap_err();
        assert!(error.message().contains(cause) && error.line() == Some(line), "{error}");
    }
}

#[test]
fn whatever_matrix_parses_can_be_solved() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces = [
        "",
        ",",
        ";",
        "\n",
        "'",
        "(",
        "}",
        "[",
        "=",
        "0",
        "?",
        "~",
        "é",
        " tokens ",
        " interleave ",
    ];
    let mut read = 0;
    for text in [NEXUS, ARFF].into_iter().cycle().take(rounds(5_000)) {
        let start = rng.usize(..text.len());
        let end = text.len().min(start + rng.usize(..8));
        let text = [&text[..start], pieces[rng.usize(..pieces.len())], &text[end..]].concat();
        if let Ok(table) = Table::parse(&text) {
            assert!(solved(&table).proved, "{text}");
            read += 1;
        }
    }
    assert!(read > 100);
}
