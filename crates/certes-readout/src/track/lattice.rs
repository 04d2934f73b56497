//! Laying a display's layout over a row of digits.
//!
//! Digits stand at an even pitch, with a little more at each colon. So a digit that never lights
//! keeps its place: the pitch of the others, the colon and any ghost of its segments say where that
//! is. Evidence is counted in lit segments; a ghost segment counts for a fraction.

use certes_display::{Layout, MAX_DIGITS, Part};

use crate::fit::{
    self, Cell, Edges, Fitter, Match, Move, Patterns, Row, Spot, Stroke, View, colon_among,
    colon_between, point_between,
};

/// The evidence that a digit must bring to pay for its place.
const DIGIT_COST: f32 = 0.6;
/// Pays for a clock's blank leading digit and a little more, as clocks are the usual subject.
const CLOCK_BONUS: f32 = 1.3;
/// With no dots to show for it, a colon must widen its gap by this share of the height.
const MIN_GAP: f32 = 0.12;
/// A point with this share of a segment's contrast is there.
const MIN_POINT: f32 = 0.35;
/// Lattices within this much evidence of the best are fitted closely before one is chosen.
const CLOSE: f32 = 1.5;
/// The resolution of the search for a lattice, as a share of the height.
const STEP: f32 = 0.02;

/// Where a display is.
pub(super) struct Placement {
    pub(super) layout: Layout,
    /// One cell for each digit of the layout.
    pub(super) row: Row,
    /// Each point and each dot of a colon, in the order of the layout.
    pub(super) dots: Vec<Spot>,
    /// What each digit looks like when all its segments that ever light are lit.
    pub(super) matches: Vec<Match>,
    /// Each digit's segments. There is none where a stroke lights too far aside to be that segment,
    /// yet too near to be anything else.
    pub(super) strokes: Vec<[Option<Stroke>; 7]>,
    /// The evidence for it, weighted by contrast.
    pub(super) score: f32,
}

impl Placement {
    /// Whether a place in the row is on or next to a segment or a dot.
    pub(super) fn covers(&self, u: f32, v: f32) -> bool {
        let row = &self.row;
        let is_on = |stroke: &Stroke, cell: f32| {
            let (du, dv) = ((u - cell - stroke.centre[0]).abs(), (v - stroke.centre[1]).abs());
            du < stroke.reach[0] + 0.9 * row.stem && dv < stroke.reach[1] + 0.9 * row.bar
        };
        let mut near = row.cells.iter().filter(|&&cell| (u - cell).abs() < row.width);
        near.any(|&cell| row.strokes().iter().any(|stroke| is_on(stroke, cell)))
            || self.dots.iter().any(|dot| (u - dot.u).hypot(v - dot.v) < 1.2 * row.stem)
    }

    /// The contrast of the clearest digit.
    pub(super) fn contrast(&self) -> f32 {
        self.matches.iter().map(|found| found.contrast()).fold(0.0, f32::max)
    }

    /// About how many of its segments show.
    pub(super) fn evidence(&self) -> f32 {
        self.matches.iter().map(|found| found.evidence()).sum()
    }

    /// How closely the digits fit, each counting by how much of it lights.
    pub(super) fn fit(&self) -> f32 {
        let weight: f32 = self.matches.iter().map(|found| found.merit()).sum();
        self.matches.iter().map(|found| found.fit * found.merit()).sum::<f32>() / weight
    }

    pub(super) fn strength(&self) -> f32 {
        self.matches.iter().map(|found| found.strength).fold(0.0, f32::max)
    }
}

/// A layout fitted as an exact lattice.
struct Draft {
    layout: Layout,
    row: Row,
    score: f32,
}

/// Where a layout's digits are, along a row.
#[derive(Clone, Copy)]
struct Lattice {
    first: f32,
    pitch: f32,
    /// What a colon adds to the pitch.
    gap: f32,
    /// Bit `i` is set if a colon comes before digit `i`.
    colons: u32,
    digits: usize,
}

impl Lattice {
    fn cell(&self, digit: usize) -> f32 {
        self.first + digit as f32 * self.pitch + fit::colons_up_to(self.colons, digit) * self.gap
    }

    fn prior(&self) -> f32 {
        let is_clock = self.digits == 4 && self.colons != 0;
        CLOCK_BONUS * f32::from(is_clock) - DIGIT_COST * self.digits as f32
    }

    fn cells(&self) -> impl Iterator<Item = f32> + '_ {
        (0..self.digits).map(|digit| self.cell(digit))
    }
}

fn colons_of(layout: &Layout) -> u32 {
    let digits =
        (0..layout.parts().len()).filter(|&part| layout.parts()[part].is_digit()).enumerate();
    digits
        .map(|(digit, part)| u32::from(part > 0 && !layout.parts()[part - 1].is_digit()) << digit)
        .sum()
}

/// The evidence for a digit. Clutter beside the display may be bolder than it, but fits worse.
fn worth(found: Match, clearest: Match) -> f32 {
    found.evidence()
        * (found.strength / clearest.strength).min(1.0)
        * (found.fit / 0.8).min(1.0).powi(3)
}

/// A plain dot counts for more than a segment: nothing else tells hours from minutes so well.
fn dot_evidence(dots: [Spot; 2], digit: Match) -> f32 {
    dots.iter().map(|dot| (3.0 * (dot.contrast / digit.contrast() - 0.1)).clamp(0.0, 1.5)).sum()
}

/// The search for a lattice along one grown row.
pub(super) struct Lattices<'a> {
    fitter: Fitter<'a>,
    view: View<'a>,
    row: Row,
    /// The place of the clearest digit, which every lattice passes through.
    anchor: f32,
    clearest: Match,
    start: f32,
    /// From `start`, at every [`STEP`], the evidence for a digit there.
    profile: Vec<f32>,
    /// The same for a colon, at every other step.
    colon_profile: Vec<f32>,
}

impl<'a> Lattices<'a> {
    pub(super) fn over(fitter: Fitter<'a>, row: Row) -> Self {
        let view = fitter.view(&row);
        let cells = row.cells.iter().copied().zip(fitter.matches(&row));
        let (anchor, clearest) =
            cells.max_by(|a, b| a.1.merit().total_cmp(&b.1.merit())).unwrap_or_default();
        let (start, end) = (row.first() - 4.0 * row.height, row.last() + 4.0 * row.height);
        let places =
            (0..).map(|step| start + step as f32 * STEP * row.height).take_while(|&u| u < end);
        let digit = |u| {
            let patch = row.patch(u);
            if view
                .depth(patch.at(row.width / 2.0, 0.0))
                .max(view.depth(patch.at(-row.width / 2.0, 0.0)))
                < 0.0
            {
                return -DIGIT_COST;
            }
            let found = Cell::probe(view, &row, &patch).best(Patterns::Any);
            // Two stems alone are far more often a 1 than the left side of a broken digit.
            worth(found, clearest) + if found.pattern == 0x06 { 0.3 * found.fit } else { 0.0 }
        };
        let colon = |u| dot_evidence(colon_among(view, &row, [u]), clearest);
        let colon_profile = places.clone().step_by(2).map(colon).collect();
        let profile = places.map(digit).collect();
        Self { fitter, view, row, anchor, clearest, start, profile, colon_profile }
    }

    /// The best placement of the layout `given`, or else of any usual one.
    pub(super) fn best(&self, given: Option<&Layout>) -> Option<Placement> {
        let layouts = given.map_or_else(|| self.usual_layouts(), |layout| vec![layout.clone()]);
        let mut lattices = Vec::new();
        for layout in &layouts {
            let found = self.lattices(layout, given.is_some());
            lattices.extend(found.map(|(evidence, lattice)| (evidence, lattice, layout)));
        }
        lattices.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = lattices.first()?.0 - CLOSE;
        let rivals = lattices.iter().take(3).filter(|(evidence, ..)| *evidence > least);
        let best = rivals
            .map(|(_, lattice, layout)| self.draft(layout, lattice))
            .max_by(|a, b| a.score.total_cmp(&b.score))?;
        self.finish(best, given.is_some())
    }

    /// The two clocks, and plain rows with a few more digits than were found, at most.
    fn usual_layouts(&self) -> Vec<Layout> {
        let plain = (1..=(self.row.cells.len() + 3).min(MAX_DIGITS))
            .map(|digits| Layout::new(vec![Part::Digit; digits]));
        ["88:88", "88:88:88"].map(str::parse).into_iter().chain(plain).flatten().collect()
    }

    /// For each digit that the anchor could be, the best lattice with its evidence. A layout that
    /// was not given must show a reason for its colons.
    fn lattices(&self, layout: &Layout, is_given: bool) -> impl Iterator<Item = (f32, Lattice)> {
        let (digits, colons, height) = (layout.digits(), colons_of(layout), self.row.height);
        let pitch_step = STEP * height / digits.div_ceil(3) as f32;
        let pitches = (0..).map(move |step| self.row.least_pitch() + step as f32 * pitch_step);
        let pitches = pitches.take_while(move |&pitch| pitch < self.row.width + 0.7 * height);
        let gaps = (0..if colons == 0 { 1 } else { 18 })
            .map(move |step| step as f32 * 2.0 * STEP * height);
        let through = move |digit: usize| {
            let spacings =
                pitches.clone().flat_map(|pitch| gaps.clone().map(move |gap| (pitch, gap)));
            let scored = spacings.map(|(pitch, gap)| {
                let mut lattice = Lattice { first: 0.0, pitch, gap, colons, digits };
                lattice.first = self.anchor - lattice.cell(digit);
                // Where the evidence is silent, spacing is as usual and blanks lead.
                let oddness = (pitch / self.row.least_pitch() - 1.2).abs()
                    + (gap / height - 0.3).abs()
                    - 0.05 * digit as f32;
                (self.evidence(&lattice) - 0.3 * oddness, lattice)
            });
            let (score, lattice) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
            let dots = self.colon_evidence(&self.laid(&lattice), colons);
            let is_justified =
                colons == 0 || is_given || dots > 1.0 || lattice.gap > MIN_GAP * height;
            is_justified.then(|| (score + lattice.prior(), lattice))
        };
        (0..digits).filter_map(through)
    }

    /// The evidence for a lattice's digits, and for its colons midway between them.
    fn evidence(&self, lattice: &Lattice) -> f32 {
        let look_up = |profile: &[f32], steps: f32, u: f32| {
            let index = (u - self.start) / (steps * STEP * self.row.height) + 0.5;
            profile.get(index as usize).copied().filter(|_| index >= 0.0).unwrap_or(-DIGIT_COST)
        };
        let evidence = lattice.cells().enumerate().map(|(digit, u)| {
            let has_colon = lattice.colons >> digit & 1 == 1;
            let midway = u - (lattice.pitch + lattice.gap) / 2.0;
            look_up(&self.profile, 1.0, u)
                + if has_colon { look_up(&self.colon_profile, 2.0, midway) } else { 0.0 }
        });
        evidence.sum()
    }

    fn laid(&self, lattice: &Lattice) -> Row {
        Row { cells: lattice.cells().collect(), ..self.row.clone() }
    }

    fn colons(&self, row: &Row, colons: u32) -> impl Iterator<Item = [Spot; 2]> {
        let after_colon = (1..row.cells.len()).filter(move |digit| colons >> digit & 1 == 1);
        after_colon
            .map(move |digit| colon_between(self.view, row, row.cells[digit - 1], row.cells[digit]))
    }

    fn colon_evidence(&self, row: &Row, colons: u32) -> f32 {
        self.colons(row, colons).map(|dots| dot_evidence(dots, self.clearest)).sum()
    }

    /// Fits a lattice closely.
    fn draft(&self, layout: &Layout, lattice: &Lattice) -> Draft {
        let mut row = self.laid(lattice);
        row.recentre();
        let mut moves = Move::SHAPE.to_vec();
        moves.extend([Move::Stretch, Move::Gaps(lattice.colons)]);
        if self.row.cells.len() > 2 {
            moves.extend([Move::Crowd, Move::Fan]);
        }
        self.fitter.climb(&mut row, &moves, &[0.05, 0.025, 0.012]);
        let digits: f32 =
            self.fitter.matches(&row).into_iter().map(|found| worth(found, self.clearest)).sum();
        let dots = self.colon_evidence(&row, lattice.colons);
        let score = (digits + dots + lattice.prior()) * self.clearest.strength;
        Draft { layout: layout.clone(), row, score }
    }

    /// Lets each digit leave the lattice a little, as lenses and perspective make it do.
    fn finish(&self, Draft { layout, mut row, score }: Draft, is_given: bool) -> Option<Placement> {
        for index in 0..row.cells.len() {
            let merit =
                |u: f32| Cell::probe(self.view, &row, &row.patch(u)).best(Patterns::Any).merit();
            let shifts = (-8..=8).map(|step| step as f32 * STEP);
            let scored = shifts.map(|shift| {
                let u = row.cells[index] + shift * row.height;
                (u, merit(u) - 3.0 * shift.abs() * self.clearest.strength)
            });
            row.cells[index] = scored.max_by(|a, b| a.1.total_cmp(&b.1))?.0;
        }
        let (layout, dots) = self.dots(&layout, &row, is_given || colons_of(&layout) != 0)?;
        let strokes = row.cells.iter().map(|&u| self.strokes(&row, u)).collect();
        Some(Placement { layout, matches: self.fitter.matches(&row), row, dots, strokes, score })
    }

    /// The segments of one digit, each moved onto the stroke nearest its place, if one lights.
    fn strokes(&self, row: &Row, u: f32) -> [Option<Stroke>; 7] {
        let patch = row.patch(u);
        row.strokes().map(|stroke| {
            let gaps = row.cells.iter().map(|other| (other - u) * stroke.centre[0].signum());
            let nearest = gaps.filter(|&gap| gap > 0.0).fold(f32::MAX, f32::min);
            let room = (nearest - row.width) / row.stem - 1.3;
            let ridge = |shift| Edges::least_ridge(self.view, &patch, &stroke.shifted(shift));
            let shifts = (-8..=8)
                .map(|step| 0.2 * step as f32)
                .filter(|&shift| shift < room || stroke.is_level());
            let scored = shifts.map(|shift| (shift, ridge(shift) * (1.0 - 0.15 * shift.abs())));
            match scored.max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((shift, ridge)) if ridge > 0.3 * self.clearest.contrast() => {
                    (shift.abs() < 0.9).then(|| stroke.shifted(shift))
                }
                _ => Some(stroke),
            }
        })
    }

    /// Places the dots, and unless `is_complete` adds the points that light to the layout.
    fn dots(&self, layout: &Layout, row: &Row, is_complete: bool) -> Option<(Layout, Vec<Spot>)> {
        let mut colons = self.colons(row, colons_of(layout));
        let (mut parts, mut dots, mut digit) = (layout.parts().to_vec(), Vec::new(), 0);
        for part in &mut parts {
            if !part.is_digit() {
                dots.extend(colons.next()?);
                continue;
            }
            let left = row.cells[digit];
            digit += 1;
            let right = row.cells.get(digit).copied().unwrap_or(left + row.width + 3.0 * row.stem);
            if *part == Part::DigitWithPoint || !is_complete {
                let point = point_between(self.view, row, left, right);
                if *part == Part::DigitWithPoint
                    || point.contrast > MIN_POINT * self.clearest.contrast()
                {
                    *part = Part::DigitWithPoint;
                    dots.push(point);
                }
            }
        }
        Some((Layout::new(parts).ok()?, dots))
    }
}
