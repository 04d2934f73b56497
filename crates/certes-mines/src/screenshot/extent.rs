//! Where a board ends.
//!
//! Borders alone do not tell: some skins draw none between hidden cells or between open ones. So
//! the block of bordered cells loses the outer rows that do not look like the rest, and gains those
//! that do. A side beyond which the lines run on is reported as cut off.

use certes_vision::Rgb;
use rustc_hash::FxHashMap;

use super::counter::usual_total;
use super::edges::Edges;
use super::glyph::Glyph;
use super::lattice::{Block, MAX_CELLS, Place};
use super::tile::{Colour, Tile, distance};

/// Faces within this many levels have the same colour.
const SAME_FACE: f32 = 14.0;
/// The most rows of nothing but zeros that are crossed, where no lines show them.
const MAX_GAP: i32 = 4;
/// No edge is seen within this many pixels of the end of a picture.
const BLIND_MARGIN: f32 = 4.5;

/// One side of a block: its axis, and whether it is the far one.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub axis: usize,
    pub is_far: bool,
}

impl Side {
    /// `place`, moved outwards by so many cells.
    fn step(self, mut place: Place, by: i32) -> Place {
        place[self.axis] += if self.is_far { by } else { -by };
        place
    }
}

const SIDES: [Side; 4] = [
    Side { axis: 0, is_far: false },
    Side { axis: 0, is_far: true },
    Side { axis: 1, is_far: false },
    Side { axis: 1, is_far: true },
];

/// The cells of a board.
pub(super) struct Grid {
    pub block: Block,
    /// Row by row.
    pub tiles: Vec<Tile>,
    /// The sides beyond which the board may go on, hidden or cropped.
    pub cut: Vec<Side>,
}

pub(super) fn find(picture: Rgb, edges: &Edges, mut block: Block) -> Grid {
    block.refine(edges);
    let mut finder = Finder { picture, edges, block, tiles: FxHashMap::default() };
    finder.look(finder.block.places());
    while let Some(&side) = SIDES.iter().find(|&&side| finder.is_foreign(side)) {
        finder.block = moved(&finder.block, side, -1);
    }
    let before = finder.block.size();
    while let Some(&side) = SIDES.iter().find(|&&side| finder.goes_on(side)) {
        finder.block = moved(&finder.block, side, 1);
    }
    for side in SIDES {
        if finder.is_frame(side) {
            finder.block = moved(&finder.block, side, -1);
        }
    }
    if finder.block.size().iter().zip(before).any(|(&now, before)| 2 * now > 3 * before) {
        finder.block.refine(edges);
        finder.tiles.clear();
        finder.look(finder.block.places());
    }
    let cut =
        SIDES.into_iter().filter(|&side| finder.is_cut(side) || finder.is_unmarked(side)).collect();
    let tiles = finder.block.places().filter_map(|place| finder.tiles.remove(&place)).collect();
    Grid { block: finder.block, tiles, cut }
}

/// `block` with `side` moved outwards by so many cells.
fn moved(block: &Block, side: Side, by: i32) -> Block {
    let mut block = block.clone();
    let cells = &mut block.cells[side.axis];
    if side.is_far {
        cells.end += by
    } else {
        cells.start -= by
    }
    block
}

/// The row or column of `block` that lies along `side`.
pub(super) fn along(block: &Block, side: Side) -> Vec<Place> {
    let mut row = block.clone();
    let cells = &mut row.cells[side.axis];
    *cells = if side.is_far { cells.end - 1..cells.end } else { cells.start..cells.start + 1 };
    row.places().collect()
}

fn share(row: &[Place], holds: impl Fn(Place) -> bool) -> f32 {
    row.iter().filter(|&&place| holds(place)).count() as f32 / row.len().max(1) as f32
}

struct Finder<'a> {
    picture: Rgb<'a>,
    edges: &'a Edges,
    block: Block,
    tiles: FxHashMap<Place, Tile>,
}

impl Finder<'_> {
    fn look(&mut self, places: impl IntoIterator<Item = Place>) {
        for place in places {
            self.tiles
                .entry(place)
                .or_insert_with(|| Tile::at(self.picture, self.block.lines, place));
        }
    }

    fn glyph(&self, place: Place) -> Option<Glyph> {
        let mark = self.tiles[&place].mark.as_ref()?;
        let (glyph, chance) = mark.chances.likeliest();
        let is_bar = mark.is_cut && glyph == Glyph::Digit(1) && self.runs_through(place);
        Some(if chance > 0.6 && mark.offset < 0.13 && !is_bar { glyph } else { Glyph::Other })
    }

    /// Whether an upright edge within the cell crosses its top or its bottom.
    fn runs_through(&self, [x, y]: Place) -> bool {
        let [across, down] = self.block.lines;
        let inside = across.at(x as f32 + 0.25)..across.at(x as f32 + 0.75);
        [y, y + 1].iter().any(|&y| {
            self.edges.has_line(0, inside.clone(), down.at(y as f32 - 0.2)..down.at(y as f32 + 0.2))
        })
    }

    fn is_clue(&self, place: Place) -> bool {
        matches!(self.glyph(place), Some(Glyph::Digit(1..=8)))
    }

    /// Whether the cell is blank, or has a mark that a cell may have.
    fn is_clean(&self, place: Place) -> bool {
        self.is_clue(place)
            || matches!(self.glyph(place), None | Some(Glyph::Flag | Glyph::Question))
    }

    /// The distinct faces among `places`.
    fn faces(&self, places: impl Iterator<Item = Place>) -> Vec<Colour> {
        let mut faces: Vec<Colour> = Vec::new();
        for face in places.map(|place| self.tiles[&place].face) {
            if faces.iter().all(|&seen| distance(seen, face) > SAME_FACE / 3.0) {
                faces.push(face);
            }
        }
        faces
    }

    fn is_among(&self, place: Place, faces: &[Colour]) -> bool {
        faces.iter().any(|&face| distance(face, self.tiles[&place].face) < SAME_FACE)
    }

    /// The share of the cells of a row along `side` that a border parts from the one before.
    fn parted(&self, row: &[Place], side: Side) -> f32 {
        share(&row[1..], |place| self.block.has_border(self.edges, 1 - side.axis, place))
    }

    /// Whether the outermost row along `side` is no part of the board.
    fn is_foreign(&self, side: Side) -> bool {
        let (row, rest) = (along(&self.block, side), moved(&self.block, side, -1));
        if rest.cells[side.axis].len() < 2 || share(&row, |place| self.is_clue(place)) >= 0.2 {
            return false;
        }
        let faces = self.faces(rest.places());
        let is_strange = share(&row, |place| self.is_among(place, &faces)) < 0.3;
        let clean = |row: &[Place]| share(row, |place| self.is_clean(place));
        match self.parted(&row, side) {
            ..0.3 => true,
            ..0.8 => is_strange || clean(&row) < 0.5 * clean(&along(&rest, side)),
            _ => is_strange && clean(&row) < 0.9,
        }
    }

    /// Whether the outermost row along `side` is a frame in the colour of some tiles. Either it looks
    /// like zeros and touches hidden cells, as zeros never do; or the board has a usual size without
    /// it, and it is one plain strip or is shaded like no other cell.
    fn is_frame(&self, side: Side) -> bool {
        let (row, rest) = (along(&self.block, side), moved(&self.block, side, -1));
        if rest.cells[side.axis].len() < 2 || row.iter().any(|&place| self.is_clue(place)) {
            return false;
        }
        let open = self.faces(rest.places().filter(|&place| self.is_clue(place)));
        let is_hidden = |place: &&Place| {
            let Tile { face, mark, .. } = &self.tiles[&side.step(**place, -1)];
            mark.is_none() && open.iter().all(|&open| distance(open, *face) > 3.0 * SAME_FACE)
        };
        let is_alike = |place: Place| {
            let unlikeness = |other| self.tiles[&place].unlikeness(&self.tiles[&other]);
            rest.places().any(|other| unlikeness(other) < SAME_FACE / 2.0)
        };
        let is_like_zeros = share(&row, |place| self.is_among(place, &open)) > 0.9;
        let is_surplus =
            usual_total(self.block.size()).is_none() && usual_total(rest.size()).is_some();
        let is_plain = is_like_zeros && self.parted(&row, side) < 0.3;
        is_like_zeros && row.iter().filter(is_hidden).count() >= 2
            || is_surplus && (is_plain || share(&row, is_alike) < 0.3)
    }

    /// The row that lies so many cells beyond `side`, if it is in the picture.
    fn beyond(&mut self, side: Side, cells: i32) -> Option<Vec<Place>> {
        let larger = moved(&self.block, side, cells);
        let reach = larger.span(side.axis, -0.2);
        let fits = reach.start >= -0.5 && reach.end <= self.edges.size[side.axis] as f32;
        let row = (fits && larger.cells[side.axis].len() <= MAX_CELLS as usize)
            .then(|| along(&larger, side))?;
        self.look(row.iter().copied());
        Some(row)
    }

    /// Whether the next row beyond `side` is part of the board.
    fn goes_on(&mut self, side: Side) -> bool {
        let Some(row) = self.beyond(side, 1) else { return false };
        let (parted, faces) = (self.parted(&row, side), self.faces(self.block.places()));
        let familiar = share(&row, |place| self.is_among(place, &faces));
        if share(&row, |place| self.is_clean(place)) < 0.75 {
            return parted > 0.8 && familiar > 0.8;
        }
        let open = self.faces(self.block.places().filter(|&place| self.is_clue(place)));
        if self.clues_in(&row, &open) > 0 || familiar > 0.6 && parted > 0.4 {
            return true;
        }
        let closed: Vec<Place> =
            row.iter().copied().filter(|&place| !self.is_among(place, &open)).collect();
        // Hidden cells that are drawn as one shape.
        let merges = |place: Place| {
            let faces = [place, side.step(place, -1)].map(|place| self.tiles[&place].face);
            !self.has_outer_border(side.step(place, -1), side)
                && distance(faces[0], faces[1]) < SAME_FACE / 2.0
        };
        if !open.is_empty() && familiar > 0.9 && share(&closed, merges) > 0.3 {
            return true;
        }
        let mut edge = along(&self.block, side).into_iter();
        if 2 * closed.len() > row.len() && edge.any(|place| self.lacks_room(place)) {
            return true;
        }
        // In a skin with no lines between open cells, a row may hold only zeros.
        !self.is_ruled(side.axis)
            && familiar > 0.9
            && (share(&row, |place| self.has_outer_border(place, side)) > 0.8
                || closed.is_empty() && self.resumes(side, &open))
    }

    /// Whether numbers follow a few rows of zeros beyond `side`.
    fn resumes(&mut self, side: Side, open: &[Colour]) -> bool {
        for cells in 2..=MAX_GAP + 1 {
            let Some(row) = self.beyond(side, cells) else { break };
            if !row
                .iter()
                .all(|&place| self.tiles[&place].mark.is_none() && self.is_among(place, open))
            {
                return self.clues_in(&row, open) >= 2
                    && row.iter().all(|&place| self.is_clean(place));
            }
        }
        false
    }

    /// How many cells of `row` bear numbers like the board's, on its `open` faces.
    fn clues_in(&self, row: &[Place], open: &[Colour]) -> usize {
        let fits = |&&place: &&Place| {
            self.is_clue(place) && self.is_among(place, open) && self.is_usual_height(place)
        };
        row.iter().filter(fits).count()
    }

    fn has_outer_border(&self, place: Place, side: Side) -> bool {
        self.block.has_border(self.edges, side.axis, side.step(place, side.is_far.into()))
    }

    /// Whether nearly all cells have borders on `axis`, and so do open cells between themselves.
    fn is_ruled(&self, axis: usize) -> bool {
        let (before, places) = (Side { axis, is_far: false }, Vec::from_iter(self.block.places()));
        let open = self.faces(self.block.places().filter(|&place| self.is_clue(place)));
        let both_open = |place: &Place| {
            [*place, before.step(*place, 1)].iter().all(|&it| self.is_among(it, &open))
        };
        let inner = Vec::from_iter(moved(&self.block, before, -1).places().filter(both_open));
        let bordered = |row| share(row, |place| self.block.has_border(self.edges, axis, place));
        bordered(&places) > 0.8 && (inner.len() < 4 || bordered(&inner) > 0.5)
    }

    /// Whether the cell is a number around which the block has only open tiles like its own.
    fn lacks_room(&self, [x, y]: Place) -> bool {
        let [columns, rows] = &self.block.cells;
        let cells = [
            (x - 1).max(columns.start)..(x + 2).min(columns.end),
            (y - 1).max(rows.start)..(y + 2).min(rows.end),
        ];
        let is_open = |place: Place| {
            self.is_clue(place)
                || self.tiles[&place].unlikeness(&self.tiles[&[x, y]]) < SAME_FACE / 2.0
        };
        self.is_clue([x, y]) && Block { cells, ..self.block }.places().all(is_open)
    }

    /// Whether nothing marks `side` as the end of a board of an unusual size.
    fn is_unmarked(&self, side: Side) -> bool {
        let row = along(&self.block, side);
        usual_total(self.block.size()).is_none()
            && !self.is_ruled(side.axis)
            && share(&row, |place| self.has_outer_border(place, side)) < 0.5
    }

    fn is_usual_height(&self, place: Place) -> bool {
        let height =
            |place: Place| self.tiles[&place].mark.as_ref().map_or(0.0, |mark| mark.height);
        self.block
            .places()
            .any(|other| self.is_clue(other) && (height(other) - height(place)).abs() < 0.05)
    }

    /// Whether the borders between cells run on for a little beyond `side`.
    fn is_cut(&self, side: Side) -> bool {
        let (axis, span) = (side.axis, self.block.span(side.axis, 0.0));
        let room = if side.is_far { self.edges.size[axis] as f32 - span.end } else { span.start };
        let depth = ((room - BLIND_MARGIN) / self.block.lines[axis].pitch).min(0.32);
        let part = if side.is_far { 0.14..depth } else { 1.0 - depth..0.86 };
        let row = along(&moved(&self.block, side, 1), side);
        let runs_on = |block: &Block| {
            share(&row[1..], |place| {
                block.has_border_along(self.edges, 1 - axis, place, part.clone())
            })
        };
        // Stripes or a texture show between the lines too. So do marks, so only a usual size is let off.
        let mut between = self.block.clone();
        between.lines[1 - axis].origin -= 0.5 * between.lines[1 - axis].pitch;
        let texture = usual_total(self.block.size()).map_or(0.0, |_| runs_on(&between));
        !part.is_empty() && runs_on(&self.block) - texture > 0.35
    }
}
