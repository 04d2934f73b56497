//! The best move, against a player that tries everything.

use std::collections::{BTreeMap, HashMap};

use certes_core::{Budget, Outcome};
use certes_mines::{
    Advice, Board, Cell, Effort, Game, Method, Size, SolveOptions, Square, Start, solve,
};
use certes_testkit::{cases, json_lines, rounds};

fn options() -> SolveOptions {
    SolveOptions::new().best(Effort::Thorough)
}

fn advice_on(board: &Board) -> Option<Advice> {
    let analysis = solve(board, &options(), &Budget::new()).unwrap();
    assert_eq!(analysis.best, analysis.advice.as_ref().map(|advice| advice.choice.cell));
    analysis.advice
}

fn advice(board: &str) -> Advice {
    advice_on(&Board::parse(board).unwrap()).unwrap()
}

fn cells(board: &Board) -> impl Iterator<Item = Cell> {
    (0..board.height()).flat_map(|row| (0..board.width()).map(move |column| Cell::new(row, column)))
}

fn touch(a: Cell, b: Cell) -> bool {
    a != b && a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1
}

/// Tries every order of opening cells. A layout is a set of the hidden cells.
struct Naive {
    hidden: Vec<Cell>,
    layouts: Vec<u32>,
    seen: HashMap<(u32, Vec<u32>), usize>,
}

impl Naive {
    fn new(board: &Board) -> Self {
        let hidden = cells(board).filter(|&c| board.get(c) == Some(Square::Hidden)).collect();
        let mut naive = Self { hidden, layouts: Vec::new(), seen: HashMap::new() };
        let fits = |&layout: &u32| {
            Some(layout.count_ones() as usize) == board.total()
                && cells(board).all(|cell| match board.get(cell) {
                    Some(Square::Clue(number)) => naive.number(layout, cell) == usize::from(number),
                    _ => true,
                })
        };
        naive.layouts = (0..1 << naive.hidden.len()).filter(fits).collect();
        naive
    }

    fn number(&self, layout: u32, cell: Cell) -> usize {
        (0..self.hidden.len())
            .filter(|&i| layout >> i & 1 == 1 && touch(cell, self.hidden[i]))
            .count()
    }

    fn wins(&mut self, opened: u32, layouts: Vec<u32>) -> usize {
        if layouts.len() == 1 {
            return 1;
        }
        let key = (opened, layouts);
        if let Some(&wins) = self.seen.get(&key) {
            return wins;
        }
        let unopened = (0..self.hidden.len()).filter(|i| opened >> i & 1 == 0);
        let wins = unopened.map(|i| self.wins_after(opened, &key.1, i)).max().unwrap();
        self.seen.insert(key, wins);
        wins
    }

    fn wins_after(&mut self, opened: u32, layouts: &[u32], i: usize) -> usize {
        let mut parts = BTreeMap::<usize, Vec<u32>>::new();
        for &layout in layouts.iter().filter(|&layout| layout >> i & 1 == 0) {
            parts.entry(self.number(layout, self.hidden[i])).or_default().push(layout);
        }
        parts.into_values().map(|part| self.wins(opened | 1 << i, part)).sum()
    }

    /// How many layouts perfect play wins after each first move.
    fn first_moves(&mut self) -> BTreeMap<Cell, usize> {
        let layouts = self.layouts.clone();
        (0..self.hidden.len()).map(|i| (self.hidden[i], self.wins_after(0, &layouts, i))).collect()
    }
}

/// A possible position with at most `most` hidden cells.
fn small_position(rng: &mut fastrand::Rng, most: usize) -> Board {
    let mut board = Board::new(rng.usize(2..=6), rng.usize(1..=3), None).unwrap();
    let mut all: Vec<Cell> = cells(&board).collect();
    // The hidden cells lean to one side, where clues cannot settle them all.
    all.sort_by_cached_key(|cell| 2 * cell.column + rng.usize(..5));
    let (hidden, open) = all.split_at(most.min(all.len()));
    let mines: Vec<Cell> = hidden.iter().copied().filter(|_| rng.f64() < 0.35).collect();
    for &cell in open {
        let number = mines.iter().filter(|&&mine| touch(mine, cell)).count();
        board.set(cell, Square::Clue(number as u8)).unwrap();
    }
    board.set_total(Some(mines.len()));
    board
}

#[test]
fn the_endgame_search_matches_a_naive_player() {
    let (mut searched, mut not_the_safest) = (0, 0);
    for seed in 0..rounds(3000) as u64 {
        let mut rng = fastrand::Rng::with_seed(seed);
        // The naive player is slow, so the long mode keeps to smaller boards.
        let most = if seed < 3000 { rng.usize(4..=10) } else { rng.usize(3..=6) };
        let board = small_position(&mut rng, most);
        let mut naive = Naive::new(&board);
        let Some(advice) = advice_on(&board) else {
            assert_eq!(Some(naive.hidden.len()), board.total(), "{board}");
            continue;
        };
        assert!(advice.proved, "{board}");
        if advice.method == Method::Safe {
            let at = naive.hidden.iter().position(|&cell| cell == advice.choice.cell).unwrap();
            assert!(naive.layouts.iter().all(|layout| layout >> at & 1 == 0), "{board}");
            continue;
        }
        let wins = naive.first_moves();
        assert_eq!(wins.get(&advice.choice.cell), wins.values().max(), "{board}");
        for choice in advice.runners_up.iter().chain([&advice.choice]) {
            let expected = wins[&choice.cell] as f64 / naive.layouts.len() as f64;
            assert_eq!(choice.win_chance, Some(expected), "{} in {board}", choice.cell);
        }
        searched += 1;
        not_the_safest += usize::from(advice.reason.contains("is safer"));
    }
    assert!(searched > rounds(3000) / 10 && not_the_safest > 0, "{searched}, {not_the_safest}");
}

/// `rows`, and to their right a field of hidden cells too large for any endgame search.
fn beside_open_ground(rows: &[&str], mines: usize) -> String {
    let rows: Vec<_> = rows.iter().map(|row| format!("{row}{}", "#".repeat(30))).collect();
    format!("{}x{}x{mines}\n{}", rows[0].len(), rows.len(), rows.join("\n"))
}

#[test]
fn a_sealed_fifty_fifty_is_played_before_far_safer_cells() {
    let advice = advice(&beside_open_ground(&["#3F", "#6F", "FFF"], 20));
    assert_eq!((advice.method, advice.choice.risk), (Method::Pocket, 0.5));
}

#[test]
fn a_fifty_fifty_that_touches_open_ground_is_found() {
    let advice = advice(&beside_open_ground(&["FFF", "3##", "3##", "FFF"], 20));
    assert_eq!(advice.method, Method::FiftyFifty);
}

#[test]
fn an_empty_board_is_opened_in_a_corner() {
    let advice = advice_on(&Board::new(30, 16, Some(99)).unwrap()).unwrap();
    assert!(matches!(advice.choice.cell, Cell { row: 0 | 15, column: 0 | 29 }), "{advice:?}");
    assert!(!advice.proved && advice.runners_up.len() == 3);
}

#[test]
fn with_no_total_the_assumed_density_is_stated() {
    let board = Board::parse("5x3\n1####\n#####\n#####").unwrap();
    assert!(advice_on(&board).unwrap().reason.contains("assumes a mine in 20%"));
    let analysis = solve(&board, &options().density(0.1), &Budget::new()).unwrap();
    let advice = analysis.advice.unwrap();
    assert!(!advice.reason.contains("assumes") && advice.choice.win_chance.is_none());
    assert!((advice.choice.risk - 0.1).abs() < 1e-9);
}

#[test]
fn there_is_no_move_on_a_finished_or_impossible_board() {
    for board in ["2x1x1\n1#", "2x1x1\n1F", "3x1x1\n#2#"] {
        assert_eq!(advice_on(&Board::parse(board).unwrap()), None);
    }
}

#[test]
fn flags_count_unless_they_are_ignored() {
    let board = Board::parse("3x1x1\nF1#").unwrap();
    assert_eq!(advice_on(&board).unwrap().method, Method::Safe);
    let analysis = solve(&board, &options().ignore_flags(true), &Budget::new()).unwrap();
    assert_eq!(analysis.advice.unwrap().choice.win_chance, Some(0.5));
}

#[test]
fn a_stopped_search_claims_nothing_false() {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..150 {
        let mut game = Game::new(Size::new(6, 5, 7).unwrap(), Start::Corner, seed).unwrap();
        game.reveal(Cell::new(0, 0)).unwrap();
        while let Some(safe) =
            solve(game.view(), &SolveOptions::new(), &Budget::new()).unwrap().safe.first()
        {
            game.reveal(*safe).unwrap();
        }
        let options = SolveOptions::new().best(Effort::Quick);
        let full = solve(game.view(), &options, &Budget::new()).unwrap();
        let stopped =
            solve(game.view(), &options, &Budget::new().step_limit(rng.u64(..60))).unwrap();
        assert_eq!(stopped.best.is_some(), full.best.is_some());
        if stopped.outcome == Outcome::Solved || stopped.advice.as_ref().is_some_and(|a| a.proved) {
            assert_eq!(stopped.best, full.best);
        }
    }
}

#[test]
fn the_reference_positions_get_a_safe_cell_or_a_guess_with_its_true_risk() {
    let Some(folder) = cases("mines") else { return };
    for case in json_lines(folder.join("expert.jsonl")) {
        let board = Board::parse(case["board"].as_str().unwrap()).unwrap();
        let options = SolveOptions::new().best(Effort::Quick).certain_only(true);
        let advice = solve(&board, &options, &Budget::new()).unwrap().advice.unwrap();
        let Cell { row, column } = advice.choice.cell;
        let risk = case["probability"][row][column].as_f64().unwrap();
        assert!((advice.choice.risk - risk).abs() < 1e-9 && risk < 1.0, "{}", case["name"]);
        assert_eq!(advice.method == Method::Safe, case["safe"] != serde_json::json!([]));
    }
}
