//! Perfect play when the layouts that remain are few enough to list.
//!
//! The value of a set of layouts is how many of them the best strategy wins. Opening a cell splits
//! the layouts in which it is safe by the number that it shows, and the values of the parts add
//! up. Everything is counted in integers. Four facts keep the search small:
//!
//! - a safe cell whose number is in doubt may as well be opened at once;
//! - a *dead* cell, which shows the same number whenever it is safe, is never worth a guess;
//! - a guess wins no more layouts than it survives;
//! - if `a` is safe whenever `b` is, then `a` is at least as good a guess as `b`.

use certes_core::{Budget, Ticker};
use rustc_hash::FxHashMap;

use super::position::{Position, bits};

/// The most cells in an endgame: a layout is one machine word.
pub(super) const MAX_CELLS: usize = 64;

/// What a cell can do when opened: show 0 to 8, or explode.
const FATES: usize = 10;
const EXPLODES: u8 = 9;

/// Some cells that have no unknown neighbours but each other, and all their layouts.
pub(super) struct Region {
    pub(super) cells: Vec<usize>,
    pub(super) layouts: Vec<u64>,
}

/// The search ran out of work or was stopped.
pub(super) struct GaveUp;

struct Layout {
    mines: u64,
    /// The four bits of each safe cell's number.
    planes: [u64; 4],
}

/// What is known of a set's value.
#[derive(Clone, Copy)]
enum Known {
    Exactly(usize),
    AtMost(usize),
}

/// A run of [`Endgame::stack`] that holds a set of layouts in ascending order.
#[derive(Clone, Copy)]
struct Set {
    start: usize,
    len: usize,
}

pub(super) struct Endgame<'a> {
    cells: &'a [usize],
    layouts: Vec<Layout>,
    /// For each cell, its fate in each layout.
    fates: Vec<u8>,
    stack: Vec<u32>,
    /// With no safe cell left to open, a set is all the layouts that look like its first on the
    /// cells where it has no mine. So its mines and first layout name it without ambiguity.
    known: FxHashMap<(u64, u32), Known>,
    /// How many guesses are tried in each later position, safest first.
    breadth: usize,
    /// How many more times a layout may be looked at.
    work: usize,
    ticker: Ticker<'a>,
}

impl<'a> Endgame<'a> {
    /// With a `breadth` below the number of cells, values can be attained but may not be the best.
    pub(super) fn new(
        position: &Position,
        region: &'a Region,
        breadth: usize,
        work: usize,
        budget: &'a Budget,
    ) -> Self {
        let Region { cells, layouts: mines } = region;
        let mut layouts: Vec<_> =
            mines.iter().map(|&mines| Layout { mines, planes: [0; 4] }).collect();
        let mut fates = Vec::with_capacity(cells.len() * mines.len());
        for (bit, &cell) in cells.iter().enumerate() {
            let near = cells.iter().enumerate().filter(|(_, other)| position.near(cell, **other));
            let near = near.fold(0u64, |mask, (other, _)| mask | 1 << other);
            fates.extend(layouts.iter_mut().map(|layout| {
                if layout.mines >> bit & 1 == 1 {
                    return EXPLODES;
                }
                let number = (layout.mines & near).count_ones();
                for (place, plane) in layout.planes.iter_mut().enumerate() {
                    *plane |= u64::from(number >> place & 1) << bit;
                }
                number as u8
            }));
        }
        let (stack, known) = ((0..mines.len() as u32).collect(), FxHashMap::default());
        Self { cells, layouts, fates, stack, known, breadth, work, ticker: budget.ticker() }
    }

    /// The cells that are not dead, safest first.
    pub(super) fn living(&self) -> Vec<usize> {
        let all = Set { start: 0, len: self.layouts.len() };
        let (guesses, count) = self.guesses(all, self.survey(all).1);
        guesses[..count].iter().map(|&guess| self.cells[guess as usize % MAX_CELLS]).collect()
    }

    /// How many layouts are won by opening `spot` first, if that is more than `floor`.
    pub(super) fn wins_after(
        &mut self,
        spot: usize,
        floor: usize,
    ) -> Result<Option<usize>, GaveUp> {
        let Some(bit) = self.cells.iter().position(|&cell| cell == spot) else { return Ok(None) };
        let wins = self.open(Set { start: 0, len: self.layouts.len() }, bit, floor)?;
        Ok((wins > floor).then_some(wins))
    }

    fn members(&self, set: Set) -> impl Iterator<Item = &Layout> {
        self.stack[set.start..][..set.len].iter().map(|&at| &self.layouts[at as usize])
    }

    /// The cells that are a mine somewhere in `set`, and those that are not dead.
    fn survey(&self, set: Set) -> (u64, u64) {
        let (mut risky, mut ones, mut zeros) = (0, [0; 4], [0; 4]);
        for layout in self.members(set) {
            risky |= layout.mines;
            for place in 0..4 {
                ones[place] |= layout.planes[place];
                zeros[place] |= !(layout.planes[place] | layout.mines);
            }
        }
        (risky, (0..4).fold(0, |living, place| living | ones[place] & zeros[place]))
    }

    /// The `living` cells, safest first, each as `layouts lost * MAX_CELLS + bit`; and how many.
    fn guesses(&self, set: Set, living: u64) -> ([u32; MAX_CELLS], usize) {
        let mut guesses = [0; MAX_CELLS];
        for layout in self.members(set) {
            bits(layout.mines & living).for_each(|bit| guesses[bit] += MAX_CELLS as u32);
        }
        let count = living.count_ones() as usize;
        for (at, bit) in bits(living).enumerate() {
            guesses[at] = guesses[bit] + bit as u32;
        }
        guesses[..count].sort_unstable();
        (guesses, count)
    }

    /// The value of `set` if that is above `floor`, or else a bound on it that is not.
    fn value(&mut self, set: Set, floor: usize) -> Result<usize, GaveUp> {
        if set.len <= floor.max(1) {
            return Ok(set.len);
        }
        let (risky, living) = self.survey(set);
        if living == 0 {
            return Ok(1);
        }
        if let Some(safe) = bits(living & !risky).next() {
            return self.open(set, safe, floor);
        }
        let key = (risky, self.stack[set.start]);
        match self.known.get(&key) {
            Some(&Known::Exactly(wins)) => return Ok(wins),
            Some(&Known::AtMost(wins)) if wins <= floor => return Ok(wins),
            _ => {}
        }
        let wins = self.best_guess(set, living, floor)?;
        self.known
            .insert(key, if wins > floor { Known::Exactly(wins) } else { Known::AtMost(wins) });
        Ok(wins)
    }

    fn best_guess(&mut self, set: Set, living: u64, floor: usize) -> Result<usize, GaveUp> {
        self.ticker.tick().map_err(|_| GaveUp)?;
        let (guesses, count) = self.guesses(set, living);
        let (mut best, mut tried) = (1, 0u64);
        for &guess in &guesses[..count] {
            let (survives, bit) =
                (set.len - guess as usize / MAX_CELLS, guess as usize % MAX_CELLS);
            if survives <= best.max(floor) {
                return Ok(best.max(survives));
            }
            if tried.count_ones() as usize == self.breadth {
                break;
            }
            if tried == 0 || tried & !self.risky_when_safe(set, bit) == 0 {
                best = best.max(self.open(set, bit, best.max(floor))?);
                tried |= 1 << bit;
            }
        }
        Ok(best)
    }

    /// The cells that can be a mine while the cell at `bit` is safe.
    fn risky_when_safe(&self, set: Set, bit: usize) -> u64 {
        let if_safe = |layout: &Layout| layout.mines & (layout.mines >> bit & 1).wrapping_sub(1);
        self.members(set).fold(0, |risky, layout| risky | if_safe(layout))
    }

    /// As [`Self::value`], when the cell at `bit` is opened first.
    fn open(&mut self, set: Set, bit: usize, floor: usize) -> Result<usize, GaveUp> {
        self.work = self.work.checked_sub(set.len).ok_or(GaveUp)?;
        let top = self.stack.len();
        let parts = self.split(set, bit);
        let mut bound = set.len - parts[usize::from(EXPLODES)].len;
        for &part in parts[..usize::from(EXPLODES)].iter().filter(|part| part.len > 1) {
            if bound <= floor {
                break;
            }
            let others = bound - part.len;
            bound = others + self.value(part, floor.saturating_sub(others))?;
        }
        self.stack.truncate(top);
        Ok(bound)
    }

    /// Pushes a copy of `set`, sorted by the fate of the cell at `bit`.
    fn split(&mut self, set: Set, bit: usize) -> [Set; FATES] {
        let fates = &self.fates[bit * self.layouts.len()..];
        let top = self.stack.len();
        self.stack.resize(top + set.len, 0);
        let (old, new) = self.stack.split_at_mut(top);
        let members = &old[set.start..][..set.len];
        let mut sizes = [0; FATES];
        members.iter().for_each(|&at| sizes[usize::from(fates[at as usize])] += 1);
        let mut end = top;
        let mut parts = sizes.map(|size| {
            end += size;
            Set { start: end - size, len: 0 }
        });
        for &at in members {
            let part = &mut parts[usize::from(fates[at as usize])];
            new[part.start - top + part.len] = at;
            part.len += 1;
        }
        parts
    }
}
