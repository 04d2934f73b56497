//! A program written against the released library. It must always compile, and get the same answers.

#![cfg(feature = "default")]

/// Every public item, by its path and type.
#[allow(dead_code, unused_imports, deprecated, irrefutable_let_patterns, clippy::all)]
mod items {
    use certes::*;

    include!("items.rs");
}

use certes::{Budget, Outcome, barcode, decode_text, display, guess, mines, plan, rules};

#[test]
fn a_released_client_gets_the_same_answers() -> certes::Result<()> {
    let budget = Budget::new();

    let board = mines::Board::parse(&decode_text(b"3x2x2\r\n###\r\n121")?)?;
    let analysis = mines::solve(&board, &mines::SolveOptions::new(), &budget)?;
    assert_eq!(analysis.safe, [mines::Cell { row: 0, column: 1 }]);

    let puzzle = rules::Puzzle::parse("exactly 2 of a b c\nat most 1 of a b")?;
    assert_eq!(rules::solve(&puzzle, &rules::SolveOptions::new(), &budget)?.certainly_true, ["c"]);

    let table = plan::Table::parse("fault,lamp,fuse\ncost,1,4\na,on,ok\nb,off,ok\nc,off,open")?;
    let report = plan::solve(&table, &plan::SolveOptions::new(), &budget)?;
    assert_eq!(report.expected.unwrap().to_string(), "11/3");

    let game = guess::Game::mastermind(3, 4)?;
    let saved = guess::solve(&game, &guess::SolveOptions::new(), &budget)?.strategy.unwrap();
    assert_eq!(guess::verify(&guess::Strategy::parse(&saved.to_json())?).total, Some(206));

    let picture = barcode::encode("123-45", &barcode::EncodeOptions::new())?.to_picture()?;
    let reading = barcode::read(picture.grey(), &barcode::ReadOptions::new(), &budget)?;
    assert_eq!(reading.symbols[0].message.encoded, "123-4552");

    let log = "0110000 1101101 11 1111001 0110011\n0110000 1101101 11 1111001 1011011";
    let log = display::Log::parse(log)?;
    let diagnosis = display::diagnose(&log, &display::DiagnoseOptions::new(), &budget)?;
    assert_eq!(diagnosis.strict.unwrap(), "??????? ??????? ?? ??????? WW?W???");
    let readout = display::read_photo(picture.grey(), &display::PhotoOptions::new(), &budget)?;
    assert_eq!(readout.outcome, Outcome::NotFound);

    assert!(display::is_picture(&picture.to_png()));
    Ok(())
}
