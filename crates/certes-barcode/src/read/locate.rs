//! Finds patches of parallel lines.
//!
//! The structure tensor of a small window says how strong its gradients are and how well they agree
//! in direction. Windows that agree within themselves and with their neighbours grow into patches.
//! This is done at every halving of the picture, so that bars of any width are a few pixels wide at
//! some level, and noise is averaged away. A patch need only touch a symbol: its true extent is
//! measured later.

use std::f32::consts::PI;

use certes_core::{Budget, Stopped};
use certes_vision::{Grey, Picture, Point};
use fearless_simd::{Level, dispatch};

use super::numeric::{Linear, mean};

/// Pixels in the side of a tile. A window is two tiles by two, and windows overlap by one.
const TILE: usize = 8;
/// The share of a window's gradient energy that must point one way. Print averages about 0.3.
const MIN_COHERENCE: f32 = 0.5;
/// The faintest gradient worth following, in grey levels a pixel.
const MIN_GRADIENT: f32 = 1.5;
/// How far, in degrees, a window may turn from its neighbour and from the patch's first window.
const MAX_TURN: [f32; 2] = [12.0, 28.0];
/// A lone edge or line lights up to three windows across, and the shortest symbol more.
const MIN_LENGTH: f32 = 3.6 * TILE as f32;

/// The windows of each level that are tried for a 2D code.
const MAX_CHEQUERED: usize = 16;
/// About a megapixel.
const TILES_BETWEEN_CHECKS: usize = 16_000;

/// A level of the pyramid, and a point in its pixels.
pub(super) type Spot = (usize, Point);

/// A picture with its successive halvings.
pub(super) struct Pyramid<'a> {
    base: Grey<'a>,
    halves: Vec<Picture>,
}

impl<'a> Pyramid<'a> {
    pub(super) fn new(base: Grey<'a>) -> Self {
        let halve = |grey: Grey<'_>| {
            let (short, long) = (grey.width().min(grey.height()), grey.width().max(grey.height()));
            (short >= 2 * TILE && long >= 12 * TILE).then(|| grey.halved()).flatten()
        };
        Self {
            base,
            halves: std::iter::successors(halve(base), |half| halve(half.grey())).collect(),
        }
    }

    pub(super) fn level(&self, level: usize) -> Grey<'_> {
        level.checked_sub(1).map_or(self.base, |half| self.halves[half].grey())
    }

    /// Every patch at every level, the largest first; and the windows that most look like a 2D code.
    pub(super) fn patches(&self, budget: &Budget) -> Result<(Vec<Patch>, Vec<Spot>), Stopped> {
        let (mut patches, mut chequered) = (Vec::new(), Vec::new());
        for level in 0..=self.halves.len() {
            let windows = Windows::of(self.level(level), budget)?;
            chequered.extend(windows.most_chequered().map(|centre| (level, centre)));
            patches.extend(windows.patches(level));
        }
        patches.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
        Ok((patches, chequered))
    }
}

/// Where `point` of pyramid level `from` lies in the finer level `to`.
pub(super) fn magnify(point: Point, from: usize, to: usize) -> Point {
    let half = Point::new(0.5, 0.5);
    (point + half) * (1u32 << (from - to)) as f32 - half
}

/// Parallel lines, measured in the pixels of one level of the pyramid.
pub(super) struct Patch {
    pub level: usize,
    pub centre: Point,
    /// The unit vector across the lines. Distances along it from the centre are called `u`.
    pub across: Point,
    /// The least and greatest `u`.
    pub range: [f32; 2],
    pub height: f32,
    /// How far the patch's middle drifts along the lines for each unit of `u`.
    pub drift: f32,
    /// The tangent of the lines' lean, which changes with `u` under perspective.
    pub slant: Linear,
}

impl Patch {
    fn promise(&self) -> f32 {
        let length = self.range[1] - self.range[0];
        length * self.height.min(length / 2.0).sqrt()
    }
}

/// For each window, its gradients' direction as a unit vector at twice their angle (so that both
/// sides of a bar agree) and their strength, which is 0 once used or if they do not agree.
struct Windows {
    columns: usize,
    cells: Vec<(Point, f32)>,
    /// The windows whose gradients are strong and do not agree, with the energy that does not.
    chequered: Vec<(f32, usize)>,
}

/// For each tile of one row of tiles, the sums of p*p, q*q and p*q, where p and q are the
/// differences along the diagonals. Unlike central differences they see bars one pixel wide.
#[inline(always)]
fn tile_row(grey: Grey<'_>, top: usize, sums: &mut [Vec<i32>; 3]) -> Vec<[f32; 3]> {
    let width = grey.width() - 1;
    sums.iter_mut().for_each(|sums| sums.fill(0));
    let [pp, qq, pq] = sums.each_mut().map(|sums| &mut sums[..width]);
    for y in top..(top + TILE).min(grey.height() - 1) {
        let (upper, lower) = (grey.row(y), grey.row(y + 1));
        let (a, b, c, d) = (&upper[..width], &upper[1..=width], &lower[..width], &lower[1..=width]);
        for x in 0..width {
            let (p, q) = (i32::from(d[x]) - i32::from(a[x]), i32::from(b[x]) - i32::from(c[x]));
            pp[x] += p * p;
            qq[x] += q * q;
            pq[x] += p * q;
        }
    }
    let [pp, qq, pq] = sums.each_ref().map(|sums| sums.as_chunks::<TILE>().0);
    let total = |tile: &[i32; TILE]| tile.iter().sum::<i32>() as f32;
    (0..pp.len()).map(|tile| [total(&pp[tile]), total(&qq[tile]), total(&pq[tile])]).collect()
}

impl Windows {
    fn of(grey: Grey<'_>, budget: &Budget) -> Result<Self, Stopped> {
        let tiles = grey.width().div_ceil(TILE);
        let mut sums = [(); 3].map(|()| vec![0; tiles * TILE]);
        let level = Level::new();
        let mut row = |top| dispatch!(level, _ => tile_row(grey, top, &mut sums));
        let (mut cells, mut chequered, mut upper) = (Vec::new(), Vec::new(), row(0));
        let faintest = 2.0 * (MIN_GRADIENT * 2.0 * TILE as f32).powi(2);
        for top in (TILE..grey.height().max(TILE + 1)).step_by(TILE) {
            if (top / TILE).is_multiple_of(1 + TILES_BETWEEN_CHECKS / tiles) {
                budget.check()?;
            }
            let lower = row(top);
            cells.extend(upper.windows(2).zip(lower.windows(2)).zip(cells.len()..).map(
                |((a, b), cell)| {
                    let [pp, qq, pq] = [0, 1, 2].map(|i| a[0][i] + a[1][i] + b[0][i] + b[1][i]);
                    let doubled = Point::new(2.0 * pq, pp - qq);
                    match doubled.length() {
                        strength if strength > faintest.max(MIN_COHERENCE * (pp + qq)) => {
                            (doubled * strength.recip(), strength)
                        }
                        strength => {
                            if pp + qq > 100.0 * faintest {
                                chequered.push((pp + qq - strength, cell));
                            }
                            (doubled, 0.0)
                        }
                    }
                },
            ));
            upper = lower;
        }
        if chequered.len() > MAX_CHEQUERED {
            chequered.select_nth_unstable_by(MAX_CHEQUERED, |a, b| b.0.total_cmp(&a.0));
            chequered.truncate(MAX_CHEQUERED);
        }
        Ok(Self { columns: tiles - 1, cells, chequered })
    }

    fn place(&self, cell: usize) -> Point {
        Point::new((cell % self.columns + 1) as f32, (cell / self.columns + 1) as f32) * TILE as f32
    }

    fn most_chequered(&self) -> impl Iterator<Item = Point> {
        self.chequered.iter().map(|it| self.place(it.1))
    }

    fn patches(mut self, level: usize) -> Vec<Patch> {
        let mut seeds: Vec<_> = (0..self.cells.len()).filter(|&i| self.cells[i].1 > 0.0).collect();
        seeds.sort_unstable_by_key(|&i| (std::cmp::Reverse(self.cells[i].1.to_bits()), i));
        let (mut patches, mut members) = (Vec::new(), Vec::new());
        for seed in seeds {
            if self.cells[seed].1 > 0.0 {
                self.grow(seed, &mut members);
                patches.extend(self.measure(&members, level));
            }
        }
        patches
    }

    fn grow(&mut self, seed: usize, members: &mut Vec<usize>) {
        let [near, far] = MAX_TURN.map(|degrees| libm::cosf(degrees * PI / 90.0));
        // Faint texture beside a symbol must not bend its patch.
        let (first, faintest) = (self.cells[seed].0, self.cells[seed].1 / 400.0);
        members.clear();
        members.push(seed);
        self.cells[seed].1 = 0.0;
        let mut next = 0;
        while let Some(&cell) = members.get(next) {
            next += 1;
            let (own, column) = (self.cells[cell].0, cell % self.columns);
            let neighbours = [
                (column > 0).then(|| cell - 1),
                (column + 1 < self.columns).then_some(cell + 1),
                cell.checked_sub(self.columns),
                Some(cell + self.columns).filter(|&below| below < self.cells.len()),
            ];
            for neighbour in neighbours.into_iter().flatten() {
                let (other, strength) = &mut self.cells[neighbour];
                if *strength > faintest && other.dot(own) > near && other.dot(first) > far {
                    *strength = 0.0;
                    members.push(neighbour);
                }
            }
        }
    }

    fn measure(&self, members: &[usize], level: usize) -> Option<Patch> {
        if members.len() < 4 {
            return None;
        }
        let place = |&cell: &usize| self.place(cell);
        let sum = |a: Point, b: Point| a + b;
        let centre = members.iter().map(place).reduce(sum)? * (members.len() as f32).recip();
        let doubled = members.iter().map(|&cell| self.cells[cell].0).reduce(sum)?;
        let (across, doubled) = (
            Point::towards(libm::atan2f(doubled.y, doubled.x) / 2.0),
            doubled * doubled.length().recip(),
        );

        let u = |cell| (place(cell) - centre).dot(across);
        let v = |cell| (place(cell) - centre).dot(across.perpendicular());
        let range =
            members.iter().map(u).fold([0f32; 2], |[low, high], u| [low.min(u), high.max(u)]);
        let length = range[1] - range[0] + TILE as f32;
        if length < MIN_LENGTH {
            return None;
        }
        let spread = mean(members.iter().map(|cell| u(cell) * u(cell)));
        let lean = |&cell: &usize| -0.5 * self.cells[cell].0.dot(doubled.perpendicular());
        let fan = mean(members.iter().map(|cell| u(cell) * lean(cell))) / spread;
        Some(Patch {
            level,
            centre,
            across,
            range: [range[0] - TILE as f32 / 2.0, range[1] + TILE as f32 / 2.0],
            height: (members.len() * TILE * TILE) as f32 / length,
            drift: (mean(members.iter().map(|cell| u(cell) * v(cell))) / spread).clamp(-0.6, 0.6),
            slant: Linear { offset: 0.0, slope: fan },
        })
    }
}
