//! Games written in every format of replay, and their reviews against brute force.

use certes_core::{Budget, Outcome};
use certes_mines::{
    Board, Cell, Effort, Game, GameState, Judgement, Recording, Review, Size, Square, Start, review,
};
use certes_testkit::{rounds, variants};

/// A code as `.rmv` has it (2 and 3 press and release the left button, 4 and 5 the right, 6 and 7
/// the middle), a row and a column. Events are a tenth of a second apart.
type Event = (u8, u16, u16);

/// A beginner's field of the old size, which every format can hold.
const MINES: [[u8; 2]; 10] =
    [[0, 2], [2, 0], [3, 3], [4, 5], [5, 1], [5, 6], [6, 3], [7, 0], [7, 5], [7, 7]];
/// An opening, two flags, a chord, and a guess on a mine.
const EVENTS: [Event; 12] = [
    (2, 0, 0),
    (3, 0, 0),
    (4, 0, 2),
    (5, 0, 2),
    (4, 2, 0),
    (5, 2, 0),
    (2, 1, 1),
    (4, 1, 1),
    (5, 1, 1),
    (3, 1, 1),
    (2, 7, 7),
    (3, 7, 7),
];

/// Each event as its code, time in milliseconds, x and y.
fn timed() -> impl Iterator<Item = (u8, u32, u16, u16)> {
    (0..)
        .zip(EVENTS)
        .map(|(at, (code, row, column))| (code, 100 * at, 16 * column + 8, 16 * row + 8))
}

fn rawvf([width, height]: [usize; 2], mines: &[Cell], events: &[Event]) -> String {
    let mut text = format!("Width: {width}\nHeight: {height}\nMines: {}\nBoard:\n", mines.len());
    for row in 0..height {
        text.extend(
            (0..width)
                .map(|column| if mines.contains(&Cell::new(row, column)) { '*' } else { '0' }),
        );
        text.push('\n');
    }
    for (at, (code, row, column)) in events.iter().enumerate() {
        let name = ["lc", "lr", "rc", "rr", "mc", "mr"][usize::from(code - 2)];
        text += &format!("{:.3} {name} ({} {})\n", at as f64 / 10.0, 16 * column + 8, 16 * row + 8);
    }
    text
}

fn mines() -> Vec<Cell> {
    MINES.iter().map(|&[row, column]| Cell::new(row.into(), column.into())).collect()
}

fn columns_first(origin: u8) -> Vec<u8> {
    let places = MINES.iter().flat_map(|[row, column]| [column + origin, row + origin]);
    [8, 8, 0, 10].into_iter().chain(places).collect()
}

fn avf() -> Vec<u8> {
    let mut bytes = vec![52, 9, 9, 9, 9, 3];
    bytes.extend(MINES.as_flattened().iter().map(|at| at + 1));
    bytes.extend(b"[?\x7f9[0|1.1.2020.0:00:00:0|B9T2.10]xy");
    for (code, time, x, y) in timed() {
        let code = [3, 5, 9, 17][usize::from(code - 2)];
        bytes.extend([
            code,
            0,
            (time / 1000 + 1) as u8,
            x as u8,
            (time / 10 % 100) as u8,
            0,
            0,
            y as u8,
        ]);
    }
    [bytes, vec![0; 8]].concat()
}

fn rmv(version: u8) -> Vec<u8> {
    let mut bytes = [&b"*rmv\0"[..], &[version], &[0; 10], &[0, 28, 0, 0, 0, 7]].concat();
    bytes.extend(vec![0; if version == 1 { 10 } else { 12 }]);
    bytes.extend(columns_first(0).into_iter().chain([0, 0, 0, 0, 0, 0, 16]));
    let margin = if version == 1 { [12, 56] } else { [0, 0] };
    for (code, time, x, y) in timed().skip(1) {
        bytes.extend([code].into_iter().chain((time << 8).to_be_bytes()));
        bytes.extend([x + margin[0], y + margin[1]].into_iter().flat_map(u16::to_be_bytes));
        bytes.extend([9, 0, 0]);
    }
    [bytes, vec![15]].concat()
}

fn evf(version: u8) -> Vec<u8> {
    let mut bytes = vec![version, 0, 0];
    bytes.truncate(if version < 3 { 2 } else { 3 });
    bytes.extend([8, 8, 0, 10, 16]);
    bytes.extend(vec![0; [14, 14, 15, 15, 32][usize::from(version)]]);
    bytes.extend(
        (0..8)
            .map(|row| MINES.iter().filter(|it| it[0] == row).map(|it| 0x80 >> it[1]).sum::<u8>()),
    );
    bytes.extend(vec![0; if version == 4 { 2 } else { 0 }]);
    let mut last = [0; 2];
    for (code, time, x, y) in timed() {
        let origin = if version == 4 { std::mem::replace(&mut last, [x, y]) } else { [0; 2] };
        bytes.push(code);
        bytes.extend(if version == 4 { vec![100] } else { time.to_be_bytes()[1..].to_vec() });
        bytes.extend(
            [x.wrapping_sub(origin[0]), y.wrapping_sub(origin[1])]
                .into_iter()
                .flat_map(u16::to_be_bytes),
        );
    }
    [bytes, vec![0]].concat()
}

/// Clone 0.96. The shuffled versions are checked on real files, by `bench/mines_files.py`.
fn mvf() -> Vec<u8> {
    let (mut bytes, mut buttons) = ([columns_first(0), vec![0, 0]].concat(), 0);
    for (code, time, x, y) in timed() {
        buttons ^= if code < 4 { 1 } else { 4 };
        bytes.extend([
            (time / 1000) as u8,
            (time / 10 % 100) as u8,
            buttons,
            0,
            x as u8,
            0,
            y as u8,
            0,
        ]);
    }
    [bytes, vec![0, 1, 10], vec![b' '; 100], vec![0], vec![b'7'; 20], vec![0]].concat()
}

fn binary_files() -> Vec<Vec<u8>> {
    [avf(), rmv(1), rmv(2), mvf()].into_iter().chain((0..=4).map(evf)).collect()
}

fn reviewed(bytes: &[u8]) -> certes_core::Result<Review> {
    review(&Recording::from_bytes(bytes)?, Effort::Quick, &Budget::new())
}

#[test]
fn every_format_tells_the_same_game() {
    let texts = variants(&rawvf([8, 8], &mines(), &EVENTS)).into_iter().map(|(_, bytes)| bytes);
    for (index, file) in binary_files().into_iter().chain(texts).enumerate() {
        let review = reviewed(&file).unwrap_or_else(|error| panic!("file {index}: {error}"));
        let moves: Vec<_> =
            review.moves.iter().map(|it| (it.cell.row, it.cell.column, it.chord)).collect();
        assert_eq!(
            moves,
            [(0, 0, false), (1, 2, true), (2, 1, true), (2, 2, true), (7, 7, false)],
            "{index}"
        );
        assert_eq!((review.field, review.result), (mines(), GameState::Lost), "{index}");
        assert_eq!((review.seconds, review.avoidable), (1.0, Some(true)), "{index}");
    }
}

#[test]
fn a_damaged_file_is_an_error_or_a_game_and_never_a_panic() {
    let mut rng = fastrand::Rng::with_seed(0);
    for (index, file) in binary_files().into_iter().enumerate() {
        for end in 0..file.len() {
            // A file that lacks only a part of its checksum may pass for an older version.
            let moves = reviewed(&file[..end]).map(|review| review.moves.len());
            assert!(matches!(moves, Err(_) | Ok(5)), "file {index} cut at {end}");
        }
        for _ in 0..rounds(10_000) / 100 {
            let mut file = file.clone();
            let at = rng.usize(..file.len());
            file[at] = rng.u8(..);
            if let Ok(review) = reviewed(&file) {
                assert_eq!(review.field.len(), review.size.mines());
            }
        }
    }
}

#[test]
fn flags_and_spent_chords_open_nothing() {
    let opened = |marks: &str, events: &[Event]| {
        let events = [&EVENTS[..2], events].concat();
        reviewed((marks.to_owned() + &rawvf([8, 8], &mines(), &events)).as_bytes())
            .unwrap()
            .moves
            .len()
            - 1
    };
    let (flag, click) = ([(4, 7, 7), (5, 7, 7)], [(2, 7, 7), (3, 7, 7)]);
    assert_eq!(opened("", &[flag, click].concat()), 0);
    assert_eq!(opened("", &[flag, flag, flag, click].concat()), 0);
    assert_eq!(opened("Marks: on\n", &[flag, flag, flag, click].concat()), 1);
    assert_eq!(opened("", &[(2, 1, 1), (4, 1, 1), (5, 1, 1), (3, 7, 7)]), 0);
    assert_eq!(opened("", &[(4, 0, 2), (5, 0, 2), (6, 0, 1), (7, 0, 1)]), 1);
}

/// For each cell of a 4 by 4 board, the share of the layouts that fit in which it is a mine.
fn risks(view: &Board) -> Vec<f64> {
    let touch = |a: usize, b: usize| (a / 4).abs_diff(b / 4) <= 1 && (a % 4).abs_diff(b % 4) <= 1;
    let fits = |&layout: &u32| {
        layout.count_ones() == 3
            && view.squares().iter().enumerate().all(|(at, square)| match square {
                &Square::Clue(number) => {
                    layout >> at & 1 == 0
                        && (0..16).filter(|&it| touch(at, it) && layout >> it & 1 == 1).count()
                            == usize::from(number)
                }
                _ => true,
            })
    };
    let layouts: Vec<u32> = (0..1 << 16).filter(fits).collect();
    (0..16)
        .map(|at| {
            layouts.iter().filter(|&layout| layout >> at & 1 == 1).count() as f64
                / layouts.len() as f64
        })
        .collect()
}

#[test]
fn verdicts_match_brute_force() {
    for seed in 0..rounds(20_000) as u64 / 100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game = Game::new(Size::new(4, 4, 3).unwrap(), Start::Corner, seed).unwrap();
        let (mut events, mut views) = (Vec::new(), Vec::new());
        while game.state() == GameState::Playing {
            let (row, column) = (rng.u16(..4), rng.u16(..4));
            let cell = Cell::new(row.into(), column.into());
            events.extend([(2, row, column), (3, row, column)]);
            views.extend(
                (game.view().get(cell) == Some(Square::Hidden)).then(|| game.view().clone()),
            );
            game.reveal(cell).unwrap();
        }
        let text = rawvf([4, 4], &game.field().unwrap().mines().collect::<Vec<_>>(), &events);
        let review = reviewed(text.as_bytes()).unwrap();
        assert_eq!((review.result, review.moves.len()), (game.state(), views.len()), "{text}");
        for (index, (judged, view)) in review.moves.iter().zip(&views).enumerate() {
            let risks = risks(view);
            let risk = |cell: Cell| risks[4 * cell.row + cell.column];
            let has_safe =
                (0..16).any(|at| view.squares()[at] == Square::Hidden && risks[at] == 0.0);
            let verdict = match (index, risk(judged.cell) == 0.0, has_safe) {
                (0, ..) => Judgement::First,
                (_, true, _) => Judgement::Safe,
                (_, _, true) => Judgement::NeedlessGuess,
                _ => Judgement::ForcedGuess,
            };
            assert_eq!(judged.verdict, verdict, "{text}");
            assert!((judged.risk.unwrap() - risk(judged.cell)).abs() < 1e-12, "{text}");
            if verdict == Judgement::NeedlessGuess {
                let missed = judged.steps.last().unwrap().cell;
                assert_eq!((judged.best, risk(missed)), (Some(missed), 0.0), "{text}");
            }
        }
        let recording = Recording::from_bytes(text.as_bytes()).unwrap();
        let part = certes_mines::review(&recording, Effort::Quick, &Budget::new().step_limit(seed))
            .unwrap();
        assert_eq!(part.outcome == Outcome::Solved, part.moves.len() == review.moves.len());
        assert!(part.moves.iter().zip(&review.moves).all(|(a, b)| a.verdict == b.verdict));
    }
}
