//! A position in the form that a player works on: what is known so far, kept up to date by the
//! rule that a clue with no mines left, or no room to spare, settles its neighbours.
//!
//! The grid has a wall one cell thick all round, so that every real cell has eight neighbours.
//! A *spot* is an index into that grid. Callers only ever record true things, so nothing here
//! looks for contradictions.

use crate::Cell;

/// What is known of one spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum State {
    Unknown,
    /// Proved safe, but its number has not been seen.
    Safe,
    Open,
    Mine,
    Wall,
}

/// What is known of the mines as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Prior {
    /// This many mines lie among the unknown cells, every layout being as likely as any other.
    Left(usize),
    /// Each cell was mined with this chance, independently of the others.
    Density(f64),
}

#[derive(Clone, Debug)]
pub(super) struct Position {
    stride: usize,
    states: Vec<State>,
    /// A clue's number (0 until it is opened) less the known mines around it.
    need: Vec<i8>,
    /// Which neighbours are unknown, and which open: one bit each, in the order of `around`.
    unknown_around: Vec<u8>,
    open_around: Vec<u8>,
    cells: usize,
    unknown: usize,
    prior: Prior,
    /// The share of all cells that are mines.
    density: f64,
    /// Clues whose surroundings have changed since they were last looked at.
    stale: Vec<usize>,
    /// Spots that have been proved safe, some of which may have been opened since.
    safe: Vec<usize>,
}

impl Position {
    /// A board of which nothing is known.
    pub(super) fn new(width: usize, height: usize, prior: Prior) -> Self {
        let stride = width + 2;
        let spots = stride * (height + 2);
        let (mut states, mut unknown_around) = (vec![State::Wall; spots], vec![0; spots]);
        let unless = |inside: bool, side: u8| if inside { u8::MAX } else { !side };
        for row in 1..=height {
            for column in 1..=width {
                states[row * stride + column] = State::Unknown;
                unknown_around[row * stride + column] = unless(row > 1, 0b0000_0111)
                    & unless(row < height, 0b1110_0000)
                    & unless(column > 1, 0b0010_1001)
                    & unless(column < width, 0b1001_0100);
            }
        }
        Self {
            stride,
            states,
            need: vec![0; spots],
            unknown_around,
            open_around: vec![0; spots],
            cells: width * height,
            unknown: width * height,
            prior,
            density: match prior {
                Prior::Left(mines) => mines as f64 / (width * height) as f64,
                Prior::Density(density) => density,
            },
            stale: Vec::new(),
            safe: Vec::new(),
        }
    }

    pub(super) fn spot(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.stride + cell.column + 1
    }

    pub(super) fn cell(&self, spot: usize) -> Cell {
        Cell::new(spot / self.stride - 1, spot % self.stride - 1)
    }

    /// The number of spots, walls included.
    pub(super) fn spots(&self) -> usize {
        self.states.len()
    }

    /// The distance from a spot to the one below it.
    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    pub(super) fn state(&self, spot: usize) -> State {
        self.states[spot]
    }

    pub(super) fn prior(&self) -> Prior {
        self.prior
    }

    pub(super) fn unknown_count(&self) -> usize {
        self.unknown
    }

    pub(super) fn known_count(&self) -> usize {
        self.cells - self.unknown
    }

    pub(super) fn density(&self) -> f64 {
        self.density
    }

    /// The share of all cells that are no longer unknown.
    pub(super) fn known_share(&self) -> f64 {
        self.known_count() as f64 / self.cells as f64
    }

    /// How many of an open cell's unknown neighbours are mines.
    pub(super) fn need(&self, clue: usize) -> usize {
        self.need[clue].max(0) as usize
    }

    pub(super) fn unknown_count_around(&self, spot: usize) -> usize {
        self.unknown_around[spot].count_ones() as usize
    }

    /// The unknown neighbours: one bit each, in the order of [`Self::around`].
    pub(super) fn unknown_set(&self, spot: usize) -> u8 {
        self.unknown_around[spot]
    }

    /// The neighbours in reading order, so that the `i`th has `spot` as its `7 - i`th.
    pub(super) fn around(&self, spot: usize) -> [usize; 8] {
        let (up, down) = (spot - self.stride, spot + self.stride);
        [up - 1, up, up + 1, spot - 1, spot + 1, down - 1, down, down + 1]
    }

    /// Whether two spots are neighbours or the same. At least one must be inside the wall.
    pub(super) fn near(&self, a: usize, b: usize) -> bool {
        let gap = a.abs_diff(b);
        gap <= 1 || gap.abs_diff(self.stride) <= 1
    }

    pub(super) fn unknown_around(&self, spot: usize) -> impl Iterator<Item = usize> + use<> {
        let around = self.around(spot);
        bits(self.unknown_around[spot].into()).map(move |way| around[way])
    }

    pub(super) fn open_around(&self, spot: usize) -> impl Iterator<Item = usize> + use<> {
        let around = self.around(spot);
        bits(self.open_around[spot].into()).map(move |way| around[way])
    }

    pub(super) fn unknown(&self) -> impl Iterator<Item = usize> {
        (0..self.spots()).filter(|&spot| self.states[spot] == State::Unknown)
    }

    /// The open cells that still have unknown neighbours.
    pub(super) fn clues(&self) -> impl Iterator<Item = usize> {
        let spots = self.states.iter().zip(&self.unknown_around).enumerate();
        spots.filter(|(_, (state, n))| (**n > 0) & (**state == State::Open)).map(|(spot, _)| spot)
    }

    /// Records the number that a cell shows.
    pub(super) fn open(&mut self, spot: usize, number: u8) {
        self.settle(spot, false);
        self.states[spot] = State::Open;
        self.need[spot] += number as i8;
        self.stale.push(spot);
        for (way, other) in self.around(spot).into_iter().enumerate() {
            self.open_around[other] |= 0x80 >> way;
        }
    }

    /// A copy in which a cell has been opened and has `mines` among its unknown neighbours.
    pub(super) fn supposing(&self, spot: usize, mines: usize) -> Self {
        let mut next = self.clone();
        next.open(spot, (mines as i8 - self.need[spot]) as u8);
        next
    }

    /// Records whether a cell is a mine, unless that is known already.
    pub(super) fn settle(&mut self, spot: usize, mine: bool) {
        if self.states[spot] != State::Unknown {
            return;
        }
        self.unknown -= 1;
        self.states[spot] = if mine { State::Mine } else { State::Safe };
        if !mine {
            self.safe.push(spot);
        } else if let Prior::Left(left) = &mut self.prior {
            *left = left.saturating_sub(1);
        }
        for (way, other) in self.around(spot).into_iter().enumerate() {
            self.unknown_around[other] &= !(0x80 >> way);
            self.need[other] -= i8::from(mine);
        }
        self.stale.extend(self.open_around(spot));
    }

    fn is_decisive(&self, clue: usize) -> bool {
        let room = self.unknown_count_around(clue);
        room > 0 && (self.need(clue) == 0 || self.need(clue) >= room)
    }

    /// A cell that is proved safe and not yet open, if single clues are enough to find one.
    /// Each is given once. After `None`, every clue needs at least one mine and has at least one cell to spare.
    pub(super) fn next_safe(&mut self) -> Option<usize> {
        loop {
            while let Some(spot) = self.safe.pop() {
                if self.states[spot] == State::Safe {
                    return Some(spot);
                }
            }
            let clue = self.stale.pop()?;
            if self.is_decisive(clue) {
                let mine = self.need(clue) > 0;
                self.unknown_around(clue).for_each(|other| self.settle(other, mine));
            }
        }
    }
}

/// The places of the set bits, lowest first.
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}
