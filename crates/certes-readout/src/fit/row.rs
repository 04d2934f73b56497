//! The geometry of a row of digits, and the climb that fits it to a picture.
//!
//! Row coordinates are pixels: `u` runs along the middle segments from the row's origin and `v`
//! down the stems. All digits share one shape. Perspective along the row is exact (`taper`);
//! perspective across it only fans the stems out (`fan`), which is all that shows in one row.

/// A row of equal digit cells.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) origin: [f32; 2],
    /// Clockwise, in radians.
    pub(crate) tilt: f32,
    /// How far a stem leans to the right for each pixel up.
    pub(crate) slant: f32,
    /// The growth in size for each pixel along the row.
    pub(crate) taper: f32,
    /// The growth in slant for each pixel along the row.
    pub(crate) fan: f32,
    /// From the middle of segment `a` to the middle of `d`.
    pub(crate) height: f32,
    /// From the middle of segment `f` to the middle of `b`.
    pub(crate) width: f32,
    /// The thickness of upright segments.
    pub(crate) stem: f32,
    /// The thickness of level segments.
    pub(crate) bar: f32,
    /// The `u` of each digit's centre, from left to right; never empty.
    pub(crate) cells: Vec<f32>,
}

/// The map from offsets around one place in a row to the picture.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    centre: [f32; 2],
    along: [f32; 2],
    down: [f32; 2],
}

impl Patch {
    #[inline]
    pub(crate) fn at(&self, u: f32, v: f32) -> [f32; 2] {
        [0, 1].map(|axis| self.centre[axis] + self.along[axis] * u + self.down[axis] * v)
    }

    pub(crate) fn moved(self, u: f32, v: f32) -> Self {
        Self { centre: self.at(u, v), ..self }
    }
}

/// Where a segment lies in its cell.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub(crate) centre: [f32; 2],
    /// From the centre to where the segment meets the next one's side.
    pub(crate) reach: [f32; 2],
    /// One thickness across the segment, away from the digit's middle.
    pub(crate) outward: [f32; 2],
}

impl Stroke {
    pub(crate) fn is_level(&self) -> bool {
        self.reach[1] == 0.0
    }

    /// The same, `across` thicknesses further out.
    pub(crate) fn shifted(&self, across: f32) -> Self {
        Self { centre: self.at(0.0, across), ..*self }
    }

    /// The offset `along` reaches from the centre and `across` thicknesses outward.
    #[inline]
    pub(crate) fn at(&self, along: f32, across: f32) -> [f32; 2] {
        [0, 1]
            .map(|axis| self.centre[axis] + self.reach[axis] * along + self.outward[axis] * across)
    }
}

/// One way to adjust a row. Each moves some part of it by about the step it is given.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    Along,
    Down,
    Left,
    Right,
    Top,
    Bottom,
    Slant,
    Tilt,
    Stem,
    Bar,
    Taper,
    Fan,
    /// One cell alone.
    Cell(usize),
    /// The taper, letting it crowd the cells towards the far end.
    Crowd,
    /// All cells apart, in proportion.
    Stretch,
    /// The cells apart at each colon. Bit `i` is set if one comes before cell `i`.
    Gaps(u32),
}

/// How many of `colons`, as in [`Move::Gaps`], come before cell `index`.
pub(crate) fn colons_up_to(colons: u32, index: usize) -> f32 {
    (colons & ((2 << index) - 1)).count_ones() as f32
}

impl Move {
    /// The moves that a single digit determines.
    pub(crate) const SHAPE: [Self; 10] = [
        Self::Along,
        Self::Down,
        Self::Slant,
        Self::Left,
        Self::Right,
        Self::Top,
        Self::Bottom,
        Self::Tilt,
        Self::Stem,
        Self::Bar,
    ];
}

impl Row {
    fn growth(&self, u: f32) -> f32 {
        1.0 / (1.0 - self.taper * u).max(0.25)
    }

    pub(crate) fn patch(&self, u: f32) -> Patch {
        let (sin, cos) = self.tilt.sin_cos();
        let (growth, slant) = (self.growth(u), self.slant + self.fan * u);
        Patch {
            centre: [self.origin[0] + cos * u * growth, self.origin[1] + sin * u * growth],
            along: [cos * growth * growth, sin * growth * growth],
            down: [(-sin - slant * cos) * growth, (cos - slant * sin) * growth],
        }
    }

    /// Segments `a` to `g`, relative to a cell's centre.
    pub(crate) fn strokes(&self) -> [Stroke; 7] {
        let level = |side: f32, outward: f32| Stroke {
            centre: [0.0, side * self.height / 2.0],
            reach: [(self.width - self.stem) / 2.0, 0.0],
            outward: [0.0, outward * self.bar],
        };
        let upright = |side: f32, half: f32| Stroke {
            centre: [side * self.width / 2.0, half * self.height / 4.0],
            reach: [0.0, self.height / 4.0 - self.bar / 2.0],
            outward: [side * self.stem, 0.0],
        };
        let [b, c] = [upright(1.0, -1.0), upright(1.0, 1.0)];
        let [e, f] = [upright(-1.0, 1.0), upright(-1.0, -1.0)];
        [level(-1.0, -1.0), b, c, level(1.0, 1.0), e, f, level(0.0, 1.0)]
    }

    pub(crate) fn first(&self) -> f32 {
        self.cells[0]
    }

    pub(crate) fn last(&self) -> f32 {
        self.cells[self.cells.len() - 1]
    }

    /// The least distance between two digits' centres: their stems all but touch.
    pub(crate) fn least_pitch(&self) -> f32 {
        self.width + 1.25 * self.stem
    }

    /// The corners of the box around the digits, clockwise from the top left.
    pub(crate) fn corners(&self) -> [[f32; 2]; 4] {
        let (u, v) = ((self.width + self.stem) / 2.0, (self.height + self.bar) / 2.0);
        let (left, right) = (self.patch(self.first()), self.patch(self.last()));
        [left.at(-u, -v), right.at(u, -v), right.at(u, v), left.at(-u, v)]
    }

    /// Moves the origin to the middle of the cells and leaves the picture of the row as it is.
    /// About the middle, the moves are nearly independent, which the climb needs.
    pub(crate) fn recentre(&mut self) {
        let middle = (self.first() + self.last()) / 2.0;
        let growth = self.growth(middle);
        self.origin = self.patch(middle).centre;
        self.slant += self.fan * middle;
        self.taper /= growth;
        self.height *= growth;
        self.bar *= growth;
        self.width *= growth * growth;
        self.stem *= growth * growth;
        self.cells.iter_mut().for_each(|u| *u = (*u - middle) * growth * growth);
    }

    /// Whether a real display could look like this. The bounds are wide enough for a digit
    /// stretched to fill a square, and for a view from about 40 degrees aside.
    fn is_plausible(&self) -> bool {
        let within = |value: f32, low: f32, high: f32| (low..=high).contains(&value);
        within(self.width / self.height, 0.28, 0.95)
            && within(self.stem / self.height, 0.05, 0.28)
            && within(self.bar / self.height, 0.05, 0.2)
            && within(self.stem / self.bar, 0.7, 2.6)
            && self.stem < 0.45 * self.width
            && within(self.slant, -0.3, 0.45)
            && self.tilt.abs() < 0.4
            && (self.taper * self.height).abs() < 0.09
            && (self.fan * self.height).abs() < 0.08
            && self.cells.windows(2).all(|pair| pair[1] - pair[0] > 0.95 * self.least_pitch())
    }

    /// A mild preference for level, upright digits of usual proportions. One digit alone says little
    /// about the first two, and a row of 1s says nothing about the last.
    pub(crate) fn likelihood(&self) -> f32 {
        let oddness = 4.0 * self.tilt.powi(2) + (self.slant - 0.08).powi(2);
        let misshape = 0.2 * (0.5 - self.width / self.height).powi(2)
            + 0.03 * (1.0 - self.bar / self.stem).powi(2);
        1.0 / (1.0 + oddness / (self.cells.len() as f32).powi(2) + misshape)
    }

    pub(super) fn apply(&mut self, change: Move, step: f32) {
        let arm = (self.last() - self.first() + self.width) / 2.0;
        match change {
            Move::Along => self.origin = self.patch(0.0).at(step, 0.0),
            Move::Down => self.origin = self.patch(0.0).at(0.0, step),
            Move::Left | Move::Right => {
                self.apply(Move::Along, step / 2.0);
                self.width += if matches!(change, Move::Right) { step } else { -step };
            }
            Move::Top | Move::Bottom => {
                self.apply(Move::Down, step / 2.0);
                self.height += if matches!(change, Move::Bottom) { step } else { -step };
            }
            Move::Slant => self.slant += 2.0 * step / self.height,
            Move::Tilt => {
                // The stems stay where they are.
                let turn = step / arm.max(self.height / 2.0);
                self.tilt += turn;
                self.slant -= turn;
            }
            Move::Stem => self.stem += step / 2.0,
            Move::Bar => self.bar += step / 2.0,
            Move::Taper => {
                let before = self.taper;
                self.taper += 2.0 * step / (self.height * arm);
                // The cells' centres stay where they are.
                let change = self.taper - before;
                self.cells.iter_mut().for_each(|u| *u /= 1.0 + change * *u);
            }
            Move::Crowd => self.taper += step / (arm * arm),
            Move::Fan => self.fan += 2.0 * step / (self.height * arm),
            Move::Cell(index) => self.cells[index] += step,
            Move::Stretch => self.cells.iter_mut().for_each(|u| *u += step * *u / arm),
            Move::Gaps(colons) => {
                for (index, u) in self.cells.iter_mut().enumerate() {
                    *u += step * (colons_up_to(colons, index) - colons.count_ones() as f32 / 2.0);
                }
            }
        }
    }

    /// Tries each move both ways, once for each of `steps` (fractions of the height), repeating
    /// a move while it raises `score`.
    pub(crate) fn climb(&mut self, moves: &[Move], steps: &[f32], score: impl Fn(&Self) -> f32) {
        /// Bounds the work; a start further off than this is the wrong start.
        const MAX_REPEATS: usize = 3;
        let mut best = score(self);
        let mut trial = self.clone();
        for step in steps {
            for &change in moves {
                for direction in [1.0, -1.0] {
                    let before = best;
                    for _ in 0..MAX_REPEATS {
                        trial.clone_from(self);
                        trial.apply(change, direction * step * self.height);
                        let reached = if trial.is_plausible() { score(&trial) } else { f32::MIN };
                        if reached <= best {
                            break;
                        }
                        best = reached;
                        std::mem::swap(self, &mut trial);
                    }
                    if best > before {
                        break;
                    }
                }
            }
        }
    }
}
