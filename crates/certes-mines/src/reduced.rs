//! A board as the smallest counting problem that is quick to find.
//!
//! Most clues of a played position settle their neighbours by themselves, and most other hidden
//! cells touch no clue. The first are found for the whole board at once, in passes over bytes that
//! the compiler turns into vector instructions. The second are all alike, so one stands for them.

use certes_count::Problem;
use memchr::memchr_iter;

use crate::board::{Board, Cell, Square};

/// The clues are applied so many times. The counting engine settles whatever that leaves.
const ROUNDS: usize = 3;

/// What a cell is, as bits. A sum over neighbours counts the unknown ones in its low half, and
/// the mines in its high half.
const UNKNOWN: u8 = 1;
const MINE: u8 = 16;
/// In the grid of clues, a cell that is none.
const NO_CLUE: u8 = 64;

pub(crate) struct Reduced {
    pub problem: Problem,
    /// For each square, which answer is its own.
    slots: Vec<u32>,
    /// How many cells were hidden.
    pub hidden: usize,
}

/// The slots of an open cell, a mine that is shown, and a hidden cell that is proved safe or a mine
/// come before those of the items.
const FIRST_ITEM: u32 = 4;

/// For each place but the first and the last `stride + 1`, `join` over its square of nine.
#[inline(always)]
fn around(grid: &[u8], stride: usize, joined: &mut [Vec<u8>; 2], join: impl Fn(u8, u8) -> u8) {
    let [across, whole] = joined;
    let three = |from: &[u8], step: usize, to: &mut [u8]| {
        let threes = from.iter().zip(&from[step..]).zip(&from[2 * step..]);
        threes.zip(&mut to[step..]).for_each(|(((&a, &b), &c), to)| *to = join(join(a, b), c));
    };
    three(grid, 1, across);
    three(across, stride, whole);
}

/// Applies every clue once. A cell that clues disagree on becomes a mine, which one of them refutes.
fn settle(
    cells: &mut [u8],
    clues: &[u8],
    stride: usize,
    joined: &mut [Vec<u8>; 2],
    marks: &mut [u8],
) {
    around(cells, stride, joined, u8::wrapping_add);
    for ((mark, &clue), &sum) in marks.iter_mut().zip(clues).zip(&joined[1]) {
        let (mines, unknown) = (sum / MINE, sum % MINE);
        *mark = u8::from(clue == mines) * UNKNOWN + u8::from(clue == mines + unknown) * MINE;
    }
    around(marks, stride, joined, |a, b| a | b);
    for (cell, &mark) in cells.iter_mut().zip(&joined[1]) {
        *cell = if *cell == UNKNOWN && mark != 0 { mark & MINE } else { *cell };
    }
}

impl Reduced {
    /// Flags are taken as mines if `trust_flags`, and as hidden cells otherwise.
    pub(crate) fn new(board: &Board, trust_flags: bool) -> Self {
        // A safe border gives every cell eight neighbours.
        let (width, stride) = (board.width(), board.width() + 2);
        let size = stride * (board.height() + 2);
        let (mut given, mut clues) = (vec![0; size], vec![NO_CLUE; size]);
        let flag = if trust_flags { MINE } else { UNKNOWN };
        let rows = |grid: &[u8]| (stride + 1..grid.len() - stride).step_by(stride);
        for (squares, first) in board.squares().chunks(width).zip(rows(&given)) {
            for ((&square, cell), clue) in
                squares.iter().zip(&mut given[first..]).zip(&mut clues[first..])
            {
                *clue = if let Square::Clue(number) = square { number } else { NO_CLUE };
                *cell = u8::from(matches!(square, Square::Hidden)) * UNKNOWN
                    + u8::from(matches!(square, Square::Mine)) * MINE
                    + u8::from(matches!(square, Square::Flag)) * flag;
            }
        }
        let (mut cells, mut marks) = (given.clone(), vec![0; size]);
        let mut joined = [vec![0; size], vec![0; size]];
        (0..ROUNDS).for_each(|_| settle(&mut cells, &clues, stride, &mut joined, &mut marks));

        marks.iter_mut().zip(&clues).for_each(|(mark, &clue)| *mark = u8::from(clue != NO_CLUE));
        around(&marks, stride, &mut joined, |a, b| a | b);
        let count = |grid: &[u8], kind| {
            let count = |part: &[u8]| part.iter().map(|&it| u8::from(it == kind)).sum::<u8>();
            grid.chunks(224).map(|part| u32::from(count(part))).sum::<u32>()
        };
        joined[1].iter_mut().zip(&cells).for_each(|(touches, cell)| *touches &= cell);
        let frontier = count(&joined[1], UNKNOWN);
        let interior = count(&cells, UNKNOWN) - frontier;
        // This gives every unknown cell the first item, which stands for the interior if there is one.
        let slot =
            |(given, cell): (&u8, &u8)| u32::from(cell / MINE + 2 * (given % MINE + cell % MINE));
        let mut padded: Vec<u32> = given.iter().zip(&cells).map(slot).collect();
        for (place, slot) in memchr_iter(UNKNOWN, &joined[1]).zip(FIRST_ITEM + interior.min(1)..) {
            padded[place] = slot;
        }

        let mut problem = Problem::new((frontier + interior.min(1)) as usize);
        problem.add_spare(interior.saturating_sub(1) as usize);
        let mines = i64::from(count(&cells, MINE));
        problem
            .set_total(board.total().map(|total| i64::try_from(total).unwrap_or(i64::MAX) - mines));
        around(&cells, stride, &mut joined, u8::wrapping_add);
        for ((mark, &clue), &sum) in marks.iter_mut().zip(&clues).zip(&joined[1]) {
            *mark &= u8::from(sum != clue.wrapping_mul(MINE));
        }
        for clue in memchr_iter(1, &marks) {
            let block = &padded[clue - stride - 1..][..2 * stride + 3];
            let (mut members, mut count) = ([0; 8], 0);
            for offset in [0, 1, 2, stride, stride + 2, 2 * stride, 2 * stride + 1, 2 * stride + 2]
            {
                members[count % 8] = block[offset].wrapping_sub(FIRST_ITEM);
                count += usize::from(block[offset] >= FIRST_ITEM);
            }
            let left = i32::from(clues[clue]) - i32::from(joined[1][clue] / MINE);
            problem.add_rule(members[..count].iter().copied(), left..=left);
        }
        let mut slots = Vec::with_capacity(board.squares().len());
        rows(&given).for_each(|first| slots.extend_from_slice(&padded[first..][..width]));
        Self { problem, slots, hidden: count(&given, UNKNOWN) as usize }
    }

    /// The hidden cells that are safe, and those that are mines, given the `values` of the items.
    pub(crate) fn certain_cells(&self, board: &Board, values: &[Option<bool>]) -> [Vec<Cell>; 2] {
        let code = |value: &Option<bool>| value.map_or(2, u8::from);
        let codes = self.spread(values.iter().map(code), [2, 2, 0, 1]);
        [0, 1].map(|code| {
            let mut cells = Vec::with_capacity(memchr_iter(code, &codes).count());
            cells.extend(memchr_iter(code, &codes).map(|index| board.cell(index)));
            cells
        })
    }

    /// An answer for each square, given those of the `items` and of the slots before them.
    pub(crate) fn spread<T: Clone>(
        &self,
        items: impl IntoIterator<Item = T>,
        others: [T; FIRST_ITEM as usize],
    ) -> Vec<T> {
        let answers: Vec<T> = others.into_iter().chain(items).collect();
        self.slots.iter().map(|&slot| answers[slot as usize].clone()).collect()
    }
}
