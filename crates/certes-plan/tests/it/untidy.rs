//! Tables as people really keep them: each is read rightly, or its doubt is named.

use certes_core::Budget;
use certes_plan::{ReadOptions, Report, SolveOptions, Table, solve};

use crate::{LAMP, report_of, solved};

fn fixture(name: &str, options: ReadOptions) -> certes_core::Result<Table> {
    let path = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    Table::read(&std::fs::read(path).unwrap(), &options)
}

fn plain(name: &str) -> Table {
    fixture(name, ReadOptions::new()).unwrap()
}

fn read(text: &str, options: ReadOptions) -> Table {
    Table::read(text.as_bytes(), &options).unwrap()
}

fn given(table: &Table, test: &str, outcome: &str) -> Report {
    solve(table, &SolveOptions::new().given(test, outcome), &Budget::new()).unwrap()
}

#[track_caller]
fn names(table: &Table, option: &str) {
    assert!(table.notes().iter().any(|note| note.contains(option)), "{:?}", table.notes());
}

#[test]
fn an_uncertain_cell_keeps_its_row_in_the_running() {
    let report = given(&plain("unknown.csv"), "led", "on");
    assert_eq!(
        (report.candidates, report.next.unwrap().test),
        (vec!["board".into(), "cable".into()], "fan".into())
    );
    assert_eq!(report.reading.uncertain_cells, 1);
    assert_eq!(given(&plain("multi.csv"), "flower", "red").candidates, ["A", "C"]);
    assert_eq!(given(&plain("variable.csv"), "indole", "+").candidates, ["A", "C"]);
    assert_eq!(
        given(&read("h,t\na,x\nb,y\nc,VARIABLE\nd,v\n", ReadOptions::new()), "t", "x").candidates,
        ["a", "c"]
    );
    let literal = fixture("unknown.csv", ReadOptions::new().literal(true)).unwrap();
    assert_eq!(given(&literal, "led", "?").candidates, ["cable"]);
}

#[test]
fn other_spellings_of_uncertainty_are_named_and_read_under_an_option() {
    names(&plain("blank.csv"), "--unknown ''");
    assert_eq!(
        given(&fixture("blank.csv", ReadOptions::new().unknown("")).unwrap(), "led", "on")
            .candidates,
        ["board", "cable"]
    );
    for (cell, option, options) in [
        ("N/A", "--unknown N/A", ReadOptions::new().unknown("n/a")),
        ("red; white", "--either ';'", ReadOptions::new().either(";")),
        ("orange or red", "--either 'or'", ReadOptions::new().either("or")),
    ] {
        let text = format!("h,t\na,red\nb,white\nc,{cell}\n");
        names(&read(&text, ReadOptions::new()), option);
        assert_eq!(given(&read(&text, options), "t", "red").candidates, ["a", "c"]);
    }
}

#[test]
fn ranges_become_the_intervals_between_their_ends() {
    names(&plain("ranges.csv"), "--ranges");
    let table = fixture("ranges.csv", ReadOptions::new().ranges(true)).unwrap();
    let key = "1. segments\n     54 to 55 ... => A\n     56 to 58 ... => A | B\n     59 to 60 ... => A | B | C\n     61 ......... => B | C\n";
    assert_eq!(solved(&table).tree.unwrap().to_key(), key);
    assert_eq!(given(&table, "segments", "57").candidates, ["A", "B"]);
    assert_eq!(given(&table, "segments", "55-56").candidates, ["A", "B"]);
    assert!(table.observation("segments=70").is_err());
}

#[test]
fn percentages_become_chances_and_the_plan_says_that_it_is_not_certain() {
    names(&plain("percent.csv"), "--chances");
    let table = fixture("percent.csv", ReadOptions::new().chances(true)).unwrap();
    assert!(solved(&table).verdict()[2].contains("no certainty"));
    let report = given(&table, "citrate", "-");
    assert_eq!(report.chances[0].probability.to_string(), "11/12");
    let options = SolveOptions::new().given("citrate", "-").given("indole", "+");
    assert_eq!(
        solve(&table, &options, &Budget::new()).unwrap().standing(),
        "It is probably `A` (95%), which is not certain."
    );
    assert!(solve(&table, &SolveOptions::new().confidence(95.0), &Budget::new()).is_err());
}

#[test]
fn rows_of_one_name_are_one_class() {
    let report = solved(&plain("classes.csv"));
    assert_eq!(
        (report.worst.unwrap().to_string(), report.next.unwrap().test),
        ("1".into(), "odor".into())
    );
    assert_eq!(report.candidates, ["edible", "poison"]);
    assert!(
        read("date,spots,class\nmay,yes,rot\nmay,no,rust\n", ReadOptions::new())
            .hypotheses()
            .eq(["rot", "rust"])
    );
    let unlabelled = "date,spots,what\nmay,yes,rot\nmay,no,rust\n";
    names(&read(unlabelled, ReadOptions::new()), "--name");
    assert!(read(unlabelled, ReadOptions::new().name("What")).hypotheses().eq(["rot", "rust"]));
}

#[test]
fn columns_that_are_no_tests_are_left_out_or_put_to_their_use() {
    for file in ["id-column.csv", "index-column.csv", "likelihood.csv", "cost-colon.csv"] {
        let table = plain(file);
        assert!(table.hypotheses().eq(["fuse", "motor", "belt", "relay"]), "{file}");
        assert!(table.tests().eq(["volts", "noise", "smell"]), "{file}");
        names(&table, "--keep");
    }
    assert_eq!(plain("notes.csv").reading().left_out, ["notes"]);
    assert_eq!(fixture("notes.csv", ReadOptions::new().keep("Notes")).unwrap().tests().len(), 3);
    let fewer = fixture("notes.csv", ReadOptions::new().ignore("*an").ignore("cable")).unwrap();
    assert_eq!(fewer.reading().left_out, ["fan", "cable", "notes"]);
    assert!(fixture("notes.csv", ReadOptions::new().ignore("fna")).is_err());

    let table = |cells: [&str; 3]| {
        read(
            &format!("h,t,u\na,0,{}\nb,0,{}\nc,1,{}\n", cells[0], cells[1], cells[2]),
            ReadOptions::new(),
        )
    };
    names(&table(["red", "green", "blue"]), "--ignore");
    let gappy = "h,t,Fix\na,0,swap it\nb,0,\nc,1,wait\nd,1,call\ne,1,\n";
    assert!(read(gappy, ReadOptions::new()).tests().eq(["t"]));
    assert!(table(["swap the fuse", "call the depot", "wait a while"]).tests().eq(["t"]));
}

#[test]
fn the_usual_spellings_of_cost_and_prior_are_read() {
    for (cost, prior) in [
        ("costs", "probability"),
        ("Cost (min)", "Prior %"),
        ("cost:", "Likelihood"),
        ("Time [s]", "frequency"),
    ] {
        assert_eq!(
            report_of(LAMP.replace("cost", cost).replace("prior", prior)),
            report_of(LAMP),
            "{cost}"
        );
    }
    let odd = read(
        &LAMP.replace("cost", "euros").replace("prior", "odds"),
        ReadOptions::new().cost("euros").prior("odds"),
    );
    assert_eq!(solved(&odd).expected, report_of(LAMP).expected);
}

#[test]
fn a_table_may_lie_on_its_side_or_have_no_header() {
    let table = plain("transposed.csv");
    assert!(table.hypotheses().eq(["f1", "f2", "f3"]));
    assert_eq!(solved(&table).worst.unwrap().to_string(), "25");
    assert!(
        fixture("transposed.csv", ReadOptions::new().name("test"))
            .unwrap()
            .hypotheses()
            .eq(["t1", "t2"])
    );
    names(&plain("noheader.csv"), "--no-header");
    assert!(plain("noheader.csv").hypotheses().eq(["fuse", "motor", "belt", "relay"]));

    let matrix = "#id,#part,#trait,oak,ash,Notes\n,leaf,edge,lobed,toothed,\nB1,bud,colour,brown,black,in winter\n,bark,colour,grey,grey,\n";
    let table = read(matrix, ReadOptions::new().transpose(true));
    assert!(table.hypotheses().eq(["oak", "ash"]));
    assert!(table.tests().eq(["leaf", "bud", "bark"]));
    assert!(read(matrix, ReadOptions::new().transpose(true).name("#trait")).tests().eq([
        "edge",
        "colour",
        "colour (2)"
    ]));
    let error =
        Table::read(b"t,a,b,cost\nx,0,1,1\ny,1,0,-1\n", &ReadOptions::new().transpose(true))
            .unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(3), Some(4)));
}

#[test]
fn a_workbook_is_read_as_it_is_shown() {
    names(&plain("cover-sheet.xlsx"), "read the sheet `Faults`");
    let refusal = |file| fixture(file, ReadOptions::new()).unwrap_err().message().to_owned();
    assert!(refusal("xlsxwriter-formula.xlsx").contains("no saved value"));
    assert!(refusal("bare-prior.xlsx").contains("others are percentages"));
    assert_eq!(given(&plain("percent-outcome.xlsx"), "charge", "50%").candidates, ["fuse"]);
    assert_eq!(solved(&plain("float-noise.xlsx")).next.unwrap().test, "lamp");
}

#[test]
fn an_answer_may_be_a_choice_or_no_answer_at_all() {
    let table = read("h,colour,size\na,red,big\nb,white,big\nc,green,big\n", ReadOptions::new());
    let question = solved(&table).next.unwrap();
    for (typed, left) in [("red or white", "ab"), ("r|g", "ac"), ("Don't know", "abc"), ("w", "b")]
    {
        let seen = table.answer(&question, typed).unwrap();
        let report = given(&table, &seen.test, &seen.outcome);
        assert_eq!((report.candidates.concat(), report.next), (left.to_owned(), None));
    }
    assert!(table.answer(&question, "red or blue").is_err());
    let twice = SolveOptions::new().given("led", "on").given("led", "off");
    assert_eq!(solve(&plain("unknown.csv"), &twice, &Budget::new()).unwrap().conflict.len(), 2);
}
