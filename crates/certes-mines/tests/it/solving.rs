use certes_core::{Budget, ErrorKind, Outcome};
use certes_mines::{Analysis, Board, Cell, SolveOptions, Square, Verdict, solve};
use certes_testkit::rounds;
use fastrand::Rng;

use crate::boards::{cells, cells_where, clues, flags, layouts, scattered, small};

fn solved(board: &Board, options: SolveOptions) -> Analysis {
    solve(board, &options, &Budget::new()).unwrap()
}

#[test]
fn analyses_match_brute_force() {
    for seed in 0..rounds(10_000) {
        let (board, ignore_flags) = (small(seed), seed % 4 == 0);
        let trusted = if ignore_flags { Vec::new() } else { flags(&board) };
        let layouts = layouts(&board, &clues(&board), &trusted, board.total());
        let found = solved(&board, SolveOptions::new().ignore_flags(ignore_flags));
        assert_eq!(found.outcome == Outcome::Contradiction, layouts.is_empty(), "{board}");
        if layouts.is_empty() {
            assert!(found.safe.is_empty() && found.mines.is_empty(), "{board}");
            continue;
        }
        assert_eq!(found.layouts, board.total().map(|_| layouts.len().to_string()), "{board}");
        assert_eq!(found.probability.is_some(), board.total().is_some(), "{board}");
        for cell in cells_where(&board, |square| !matches!(square, Square::Clue(_))) {
            let held = layouts.iter().filter(|layout| layout.contains(&cell)).count();
            let verdict = if held == 0 {
                Some(Verdict::Safe)
            } else {
                (held == layouts.len()).then_some(Verdict::Mine)
            };
            assert_eq!(
                found.verdict(cell),
                verdict.filter(|_| !trusted.contains(&cell)),
                "{board}{cell}"
            );
            if let Some(chances) = &found.probability {
                assert!(
                    (chances.get(cell).unwrap() - held as f64 / layouts.len() as f64).abs() < 1e-14,
                    "{board}{cell}"
                );
            }
        }
    }
}

/// These boards are tangled enough to need search and planning, which see a turned board afresh.
#[test]
fn answers_turn_with_the_board_and_sum_to_the_total() {
    for seed in 0..rounds(10_000) / 250 {
        let mut rng = Rng::with_seed(seed as u64);
        let size = [rng.usize(8..30), rng.usize(8..24)];
        let total = size[0] * size[1] * rng.usize(15..45) / 100;
        let board = scattered(&mut rng, size, total, 0.3);
        let turn = |cell: Cell| Cell::new(cell.column, board.height() - 1 - cell.row);
        let mut turned = Board::new(board.height(), board.width(), board.total()).unwrap();
        cells(&board).for_each(|cell| turned.set(turn(cell), board.get(cell).unwrap()).unwrap());

        let [before, after] =
            [&board, &turned].map(|board| solved(board, SolveOptions::new().exact(true)));
        assert_eq!((before.outcome, &before.layouts), (Outcome::Solved, &after.layouts), "{board}");
        let [chances, turned_chances] =
            [&before, &after].map(|found| found.probability.as_ref().unwrap());
        for cell in cells(&board) {
            assert_eq!(before.verdict(cell), after.verdict(turn(cell)), "{board}{cell}");
            assert_eq!(
                chances.fraction(cell),
                turned_chances.fraction(turn(cell)),
                "{board}{cell}"
            );
            if let Some((above, below)) =
                chances.fraction(cell).and_then(|text| text.split_once('/'))
            {
                let exact = above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap();
                assert!((chances.get(cell).unwrap() / exact - 1.0).abs() < 1e-13, "{board}{cell}");
            }
        }
        let sum: f64 = cells(&board).filter_map(|cell| chances.get(cell)).sum();
        assert!((sum - total as f64).abs() < 1e-9, "{board}");
    }
}

#[test]
fn a_stopped_analysis_holds_only_true_things() {
    let mut rng = Rng::with_seed(1);
    let board = scattered(&mut rng, [30, 30], 270, 0.32);
    let whole = solved(&board, SolveOptions::new());
    let mut partly_proved = 0;
    for _ in 0..rounds(10_000) / 100 {
        let [steps, bytes] = [rng.f64() * 16.0, 8.0 + rng.f64() * 16.0].map(f64::exp2);
        let budget = Budget::new().step_limit(steps as u64).memory_limit(bytes as usize);
        let part = solve(&board, &SolveOptions::new(), &budget).unwrap();
        assert_eq!(part.outcome == Outcome::Solved, part.layouts.is_some());
        assert!(part.layouts.is_none() || part.layouts == whole.layouts);
        assert!(
            cells(&board)
                .all(|cell| part.verdict(cell).is_none_or(|is| whole.verdict(cell) == Some(is)))
        );
        partly_proved +=
            usize::from(part.outcome == Outcome::Unfinished && part.safe == whole.safe);
    }
    assert!(partly_proved > 0, "search never stood in for counting");
}

#[test]
fn a_density_gives_chances_without_a_total() {
    let board = Board::parse("4x1\n#1##").unwrap();
    let found = solved(&board, SolveOptions::new().density(0.2));
    let chances = found.probability.unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|column| chances.get(Cell::new(0, column))),
        [Some(0.5), None, Some(0.5), Some(0.2)]
    );
    assert!(found.layouts.is_none() && found.prior.unwrap().contains("0.2"));
}

#[test]
fn options_that_cannot_be_met_are_refused() {
    let refusal =
        |board: &Board, options| solve(board, &options, &Budget::new()).unwrap_err().kind();
    let board = Board::new(200, 200, None).unwrap();
    assert_eq!(refusal(&board, SolveOptions::new().exact(true)), ErrorKind::Invalid);
    for density in [0.0, 1.0, f64::NAN] {
        assert_eq!(refusal(&board, SolveOptions::new().density(density)), ErrorKind::Invalid);
    }
    let board = Board::new(200, 200, Some(9)).unwrap();
    assert_eq!(refusal(&board, SolveOptions::new().exact(true)), ErrorKind::Limit);
}

#[test]
fn the_largest_total_is_a_contradiction() {
    let found = solved(&Board::new(2, 2, Some(usize::MAX)).unwrap(), SolveOptions::new());
    assert!(found.summary().ends_with("make the total 4."), "{}", found.summary());
}
