//! Random positions, and a naive solver that shares nothing with the real one.

use certes_mines::{Board, Cell, Square};
use fastrand::Rng;

pub(crate) fn cells(board: &Board) -> impl Iterator<Item = Cell> + use<> {
    let width = board.width();
    (0..width * board.height()).map(move |index| Cell::new(index / width, index % width))
}

pub(crate) fn cells_where(board: &Board, wanted: impl Fn(Square) -> bool) -> Vec<Cell> {
    cells(board).filter(|&cell| board.get(cell).is_some_and(&wanted)).collect()
}

fn touch(a: Cell, b: Cell) -> bool {
    a != b && a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1
}

/// A true position with `mines` mines, in which each safe cell is open with chance `open`.
pub(crate) fn scattered(
    rng: &mut Rng,
    [width, height]: [usize; 2],
    mines: usize,
    open: f64,
) -> Board {
    let mut board = Board::new(width, height, Some(mines)).unwrap();
    let field = rng.choose_multiple(cells(&board), mines);
    for cell in cells(&board) {
        if !field.contains(&cell) && rng.f64() < open {
            let around = field.iter().filter(|&&mine| touch(mine, cell)).count();
            board.set(cell, Square::Clue(around as u8)).unwrap();
        }
    }
    board
}

/// A position with at most ten cells that are not open. Some have flags, no total, or a mistake.
pub(crate) fn small(seed: usize) -> Board {
    let mut rng = Rng::with_seed(seed as u64);
    loop {
        let size = [rng.usize(1..=5), rng.usize(1..=4)];
        let mines = rng.usize(..=size[0] * size[1] / 3);
        let mut board = scattered(&mut rng, size, mines, 0.55);
        let cell = rng.choice(cells(&board).collect::<Vec<_>>()).unwrap();
        match rng.u8(..10) {
            0 | 1 => board.set(cell, Square::Flag).unwrap(),
            2 => board.set(cell, Square::Clue(rng.u8(..4))).unwrap(),
            3 => board.set_total(Some(rng.usize(..8))),
            4 | 5 => board.set_total(None),
            _ => {}
        }
        if cells_where(&board, |square| !matches!(square, Square::Clue(_))).len() <= 10 {
            return board;
        }
    }
}

/// Every placing of mines that fits `clues`, has a mine in each of `flags`, and meets `total`.
pub(crate) fn layouts(
    board: &Board,
    clues: &[Cell],
    flags: &[Cell],
    total: Option<usize>,
) -> Vec<Vec<Cell>> {
    let closed = cells_where(board, |square| !matches!(square, Square::Clue(_)));
    let mask = |wanted: &dyn Fn(Cell) -> bool| {
        (0..).zip(&closed).map(|(bit, &cell)| u32::from(wanted(cell)) << bit).sum::<u32>()
    };
    let flags = mask(&|cell| flags.contains(&cell));
    let clues: Vec<_> =
        clues.iter().map(|&clue| (mask(&|cell| touch(cell, clue)), board.get(clue))).collect();
    let fits = |&set: &u32| {
        set & flags == flags
            && total.is_none_or(|total| total == set.count_ones() as usize)
            && clues.iter().all(|&(around, clue)| {
                clue == Some(Square::Clue((set & around).count_ones() as u8))
            })
    };
    let mines = |set: u32| {
        (0..).zip(&closed).filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, &cell)| cell).collect()
    };
    (0..1 << closed.len()).filter(fits).map(mines).collect()
}

pub(crate) fn clues(board: &Board) -> Vec<Cell> {
    cells_where(board, |square| matches!(square, Square::Clue(_)))
}

pub(crate) fn flags(board: &Board) -> Vec<Cell> {
    cells_where(board, |square| square == Square::Flag)
}

pub(crate) fn all_layouts(board: &Board) -> Vec<Vec<Cell>> {
    layouts(board, &clues(board), &flags(board), board.total())
}
