use certes_core::{Budget, Outcome};
use certes_mines::{
    Board, Cell, ExplainOptions, Repair, SolveOptions, Square, Step, Verdict, explain, solve,
};
use certes_testkit::rounds;

use crate::boards::{all_layouts, flags, layouts, small};

fn without(cells: &[Cell], cell: Cell) -> Vec<Cell> {
    cells.iter().copied().filter(|&other| other != cell).collect()
}

#[test]
fn steps_suffice_alone_and_fail_without_any_clue() {
    for seed in 0..rounds(3000) {
        let board = small(seed);
        let steps = explain(&board, &ExplainOptions::new(), &Budget::new()).unwrap().steps;
        let agrees = |layout: &[Cell], step: &Step| {
            layout.contains(&step.cell) == (step.is == Verdict::Mine)
        };
        for (index, step) in steps.iter().enumerate() {
            let given: Vec<&Step> = steps[..index]
                .iter()
                .filter(|earlier| step.given.contains(&earlier.cell))
                .collect();
            assert_eq!(given.len(), step.given.len(), "{board}{step:?}");
            let forces = |clues: &[Cell]| {
                let layouts = layouts(
                    &board,
                    clues,
                    &flags(&board),
                    board.total().filter(|_| step.uses_total),
                );
                layouts
                    .iter()
                    .filter(|layout| given.iter().all(|step| agrees(layout, step)))
                    .all(|layout| agrees(layout, step))
            };
            assert!(forces(&step.clues), "{board}{step:?}");
            assert!(
                step.clues.iter().all(|&clue| !forces(&without(&step.clues, clue))),
                "{board}{step:?}"
            );
        }
        let analysis = solve(&board, &SolveOptions::new(), &Budget::new()).unwrap();
        assert_eq!(steps.len(), analysis.safe.len() + analysis.mines.len(), "{board}");
    }
}

#[test]
fn conflicts_are_irreducible_and_repairs_mend() {
    let mut repairs = [0; 3];
    for seed in 0..rounds(10_000) {
        let board = small(seed);
        let Some(conflict) = solve(&board, &SolveOptions::new(), &Budget::new()).unwrap().conflict
        else {
            continue;
        };
        let clashes = |clues: &[Cell], flags: &[Cell]| {
            layouts(&board, clues, flags, board.total().filter(|_| conflict.uses_total)).is_empty()
        };
        assert!(clashes(&conflict.clues, &conflict.flags), "{board}");
        assert!(
            conflict
                .clues
                .iter()
                .all(|&clue| !clashes(&without(&conflict.clues, clue), &flags(&board))),
            "{board}"
        );
        assert!(
            conflict
                .flags
                .iter()
                .all(|&flag| !clashes(&conflict.clues, &without(&conflict.flags, flag))),
            "{board}"
        );
        for &repair in &conflict.repairs {
            let mut mended = board.clone();
            let kind = match repair {
                Repair::Unflag { cell, .. } => mended.set(cell, Square::Hidden).map(|()| 0),
                Repair::Clue { cell, value, .. } => {
                    mended.set(cell, Square::Clue(value)).map(|()| 1)
                }
                Repair::Total { mines, .. } => {
                    mended.set_total(Some(mines));
                    Ok(2)
                }
                _ => unreachable!("an untested kind of repair"),
            };
            repairs[kind.unwrap()] += 1;
            assert!(!all_layouts(&mended).is_empty(), "{board}{repair}");
        }
    }
    assert!(repairs.iter().all(|&count| count > 0));
}

#[test]
fn a_cell_gets_only_the_steps_that_it_needs() {
    let board = Board::parse("7x1\n1#1##0#").unwrap();
    let towards =
        |column| explain(&board, &ExplainOptions::new().cell(Cell::new(0, column)), &Budget::new());
    let sentences: Vec<String> =
        towards(3).unwrap().steps.into_iter().map(|step| step.sentence).collect();
    assert_eq!(
        sentences,
        [
            "The 1 at (0,0) has only one place for its mine, so (0,1) is a mine.",
            "The 1 at (0,2) already touches its mine, so (0,3) is safe.",
        ]
    );
    assert!(towards(0).is_err() && towards(7).is_err());

    let open = Board::parse("3x1\n#1#").unwrap();
    let found =
        explain(&open, &ExplainOptions::new().cell(Cell::new(0, 0)), &Budget::new()).unwrap();
    assert_eq!((found.outcome, found.steps.len()), (Outcome::NotFound, 0));
}
