//! Tables as people save them, and tables that must be refused.

use certes_core::ErrorKind;
use certes_plan::Table;
use certes_testkit::{rounds, variants};

use crate::{LAMP, refused, report_of, solved};

#[test]
fn every_way_of_saving_gives_the_same_report() {
    let semicolons = LAMP.replace(',', ";").replace('.', ",");
    let quoted = |line: &str| format!("\"{}\"\n", line.replace(',', "\", \""));
    let percentages = ["0.5", "0.25", "0.05", "0.125", "0.075"]
        .into_iter()
        .zip(["50%", "25 %", "5%", "12.5%", "7.5%"])
        .fold(LAMP.to_owned(), |text, (old, new)| text.replace(old, new));
    let forms = [
        LAMP.to_owned(),
        LAMP.replace(',', "\t"),
        LAMP.replace(',', "\t").replace('.', ","),
        LAMP.replace(',', " , "),
        LAMP.replace('\n', ",\n"),
        LAMP.replace('\n', "\n,,,,,\n"),
        LAMP.replace("prior", "Prior").replace("cost", "COST"),
        LAMP.replace("3,\n", "3\n"),
        LAMP.replace("0.125", "1/8").replace("0.05", "5e-2").replace("2.5", "\"2,5\""),
        LAMP.replacen("fault", "", 1),
        LAMP.lines().map(quoted).collect(),
        LAMP.lines().map(|line| format!(",{line}\n")).collect(),
        format!("Lamp faults\n{LAMP}"),
        format!("Lamp faults,,,,,\n,,,,,\n{LAMP}"),
        format!("Lamp faults, second edition\n{LAMP}"),
        format!("Lamp faults\nExported,today,by hand\n\n{LAMP}"),
        format!("Lamps, fuses, and wires\n{semicolons}"),
        LAMP.replace("0.25", "25%"),
        format!("sep=;\n{semicolons}"),
        format!("```csv\n{LAMP}```\n"),
        semicolons,
        percentages,
    ];
    let clean = report_of(LAMP);
    assert_eq!(clean.expected.unwrap().to_string(), "3");
    for form in forms {
        for (name, bytes) in variants(&form) {
            assert!(Table::from_bytes(&bytes).is_ok(), "{name} of\n{form}");
            assert_eq!(report_of(bytes), clean, "{name} of\n{form}");
        }
    }
}

#[test]
fn costs_and_wide_titles_may_stand_above_the_header() {
    let rows = "h,a,b\nx,1,0\ny,0,0\nz,0,1\n";
    let clean = report_of(format!("{rows}cost,1,2\n"));
    for above in ["cost,1,2\n", "Faults\nCost,1,2\n"] {
        assert_eq!(report_of(format!("{above}{rows}")), clean, "{above}");
    }
    assert_eq!(report_of(format!("Faults, March 2024, rev B\n\n{rows}")), report_of(rows));
    let unclear = Table::parse(&format!("Faults, March 2024, rev B\n{rows}")).unwrap();
    assert!(unclear.notes()[0].starts_with("row 2 is read as a hypothesis"));
}

#[test]
fn accents_compare_equal_however_they_are_encoded() {
    assert_eq!(report_of("h,t\na,é\nb,e\u{301}\n").inseparable, [["a", "b"]]);
    assert_eq!(report_of("h,t\né,0\ne\u{301},1\n").candidates, ["é"]);
}

#[test]
fn numbers_are_read_exactly() {
    let cases = [
        ("0.1", "1/10"),
        (".5", "1/2"),
        ("1.234", "617/500"),
        ("1,234.5", "2469/2"),
        ("1.234,5", "2469/2"),
        ("1 234", "1234"),
        ("1,234,567", "1234567"),
        ("0,125", "1/8"),
        ("2E+3", "2000"),
        ("１２", "12"),
        ("-0", "0"),
        ("18446744073709551617", "18446744073709551617"),
        ("1e-30", "1/1000000000000000000000000000000"),
    ];
    for (written, exact) in cases {
        let report = report_of(format!("h\tt\ncost\t{written}\na\t0\nb\t1\n"));
        assert_eq!(report.worst.unwrap().to_string(), exact, "{written}");
    }
    for written in ["NaN", "inf", "n/a", "1/0", "5 min", "1,2,3", "1e", "--1", "2²", "1.2.3", "%"]
    {
        refused(format!("h\tt\ncost\t{written}\na\t0\nb\t1\n"), (2, 2), "expected a number");
    }
}

#[test]
fn faults_are_refused_with_their_cell() {
    refused("h,t,u\na,0,1\nb,1\n", (3, 3), "2 cells");
    refused("h,t,u\na,0,1,1\nb,1,0\n", (2, 4), "4 cells");
    refused("h,t,u\na,0,1\nb,c,1,\n", (3, 4), "4 cells");
    refused("h,t\na,0,1\nb,1,1\nc,0,0\n", (2, 3), "3 cells");
    refused("h,t\na,0,1,2\nb,1\nc,2\n", (2, 3), "4 cells");
    refused("h,a\nx,1,0,2,3\ny,0,1,5,6\nz,2,2,7,8\n", (2, 3), "5 cells");
    refused("h,t,t\na,0,1\nb,1,0\n", (1, 3), "`t` is repeated from cell B1");
    refused("h,t\na,0\n\n\"two\nlines\",2\n,1\n", (6, 1), "no name");
    refused("h,t\ncost,-1\na,0\n", (2, 2), "negative");
    refused("h,t,prior\na,0,−2\n", (2, 3), "negative");
    refused("h,t,prior\na,0,0\nb,1,0\n", (1, 3), "every prior is 0");
    refused("h,t\ncost,1\na,0\nCost,2\n", (4, 1), "second row of costs");
    refused("h,prior,t,PRIOR\na,1,0,1\n", (1, 4), "second column of priors");
    refused("h,,u\na,0,1\n", (2, 2), "no name");
    refused("h,,u,v\na,0,1,\n", (2, 2), "no name");
    refused("h,t\n,0\nb,1\n", (2, 1), "no name");
    refused("h,t\na,\"0\nb,1\n", (2, 2), "not closed");
    refused("h,t\n", (1, 1), "no hypotheses");
    refused("just words\nand more\n", (1, 1), "expected a header");
    refused("\n \n", (1, 1), "empty");
}

#[test]
fn what_is_ambiguous_is_refused_with_the_cause() {
    refused("h,t\ncost,\"1,234\"\na,0\n", (2, 2), "decimals or for thousands");
    refused("h;t\ncost;1.234\na;0\n", (2, 2), "decimals or for thousands");
    refused("h;t;u\ncost;1,234;0.5\na;0;0\n", (2, 2), "decimals or for thousands");
    refused("h,t,prior\na,0,30%\nb,1,70\n", (3, 3), "percentages");
    refused("h,t,prior\na,0,50%\nb,1,49.5%\nc,2,0.5\n", (4, 3), "percentages");
    refused("h,t;u\na,0;1\n", (1, 1), "commas and semicolons");
    refused("h,t,prior\na,0,1\nb,1,2\nTotal,,3\n", (4, 1), "totals");
}

#[test]
fn likely_slips_are_noted() {
    let notes = |text: &str| Table::parse(text).unwrap().notes().join("\n");
    assert_eq!(notes(&LAMP.replace(",,", ",no,")), "");
    assert!(notes("Title\nh,t\na,0\nb,1\n").contains("row 2 for the header"));
    assert!(notes("h,t\na,Yes\nb,yes\n").contains("`Yes` and `yes` count as different"));
    assert!(notes("h,t,prior\na,0,0.5\nb,1,\n").contains("cell C3: an empty cost or prior"));
    assert!(notes("h,t,Weight\na,0,1\nb,1,2\n").contains("cell C1: this column is read as a test"));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let names =
        |count: usize, after: &str| (0..count).map(|n| format!("n{n}{after}")).collect::<String>();
    let tables = [
        format!("h,t\n{}", names(60_001, ",0\n")),
        format!("h,{}\na,{}\n", names(3_001, ","), names(3_001, ",")),
        format!("h,{}\na,{}\n", names(9_000, ","), names(9_000, ",")),
        format!("h,t\na,{}\n", "x".repeat(2_001)),
        format!("h,t\na,{}\n", "x".repeat(50_000)),
        "h,t\ncost,1e100\na,0\n".to_owned(),
        "h,t,prior\ncost,1e40,\na,0,1e-40\nb,1,1\n".to_owned(),
    ];
    for text in tables {
        let error = Table::parse(&text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn whatever_parses_can_be_solved() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces =
        ["", ",", ";", "\t", "\n", "\"", "cost", "prior", "0", "1e9", "%", "/", "-", " ", "é"];
    let mut read = 0;
    for _ in 0..rounds(5_000) {
        let mut text = LAMP.to_owned();
        for _ in 0..rng.usize(1..4) {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(start + rng.usize(..12));
            text.replace_range(start..end, pieces[rng.usize(..pieces.len())]);
        }
        if let Ok(table) = Table::parse(&text) {
            assert!(solved(&table).proved, "{text}");
            read += 1;
        }
    }
    assert!(read > 100);
}
