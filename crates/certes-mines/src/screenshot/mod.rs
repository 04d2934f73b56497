//! A position from a screenshot, with no template of any skin.
//!
//! `edges` and `lattice` find a grid and `extent` where it ends. `tile` describes each cell, `marks`
//! names the numbers and flags, and `blanks` tells hidden cells from zeros. `position` holds the
//! result against the rules of the game and adds the `counter`.

mod annotate;
mod blanks;
mod counter;
mod edges;
mod extent;
mod glyph;
mod lattice;
mod marks;
mod position;
mod tile;

use certes_core::text::plural;
use certes_core::{Budget, Error, Result};
use certes_vision::{Annotation, Ink, Picture};

use self::annotate::Painter;
use self::edges::Edges;
use self::extent::Grid;
use self::lattice::Block;
use self::position::Position;
use crate::board::{Board, Cell, Square};
use crate::solve::Analysis;
use crate::wording::cells;

/// The most pixels in a screenshot: an 8K screen, and a little more.
const MAX_PIXELS: usize = 36_000_000;
/// How many pitches are followed up on each axis.
const TRIALS: usize = 3;
/// How many grids are tried before it is said that there is no board.
const MAX_GRIDS: usize = 4;
/// The work that may go into checking the numbers of one grid: hundreds of times what a game needs.
const LOGIC_STEPS: u64 = 200_000;
/// A second grid is named if it has this many rows and columns, and marks.
const RIVAL_SIZE: usize = 6;

/// A picture of a game, and the position that was read from it.
#[derive(Clone, Debug)]
pub struct Screenshot {
    picture: Picture,
    block: Block,
    board: Board,
    doubtful: Vec<Cell>,
    notes: Vec<String>,
}

impl Screenshot {
    /// Whether a file that begins with `head` is a picture, and not a board as text.
    pub fn is_picture(head: &[u8]) -> bool {
        certes_vision::is_picture(head)
    }

    /// Finds and reads the board in a PNG, JPEG, BMP, TIFF, WebP, GIF or PNM file.
    ///
    /// # Errors
    ///
    /// If the file is damaged or over 36 megapixels, or no board can be read in it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let picture = certes_vision::load(bytes, certes_vision::Tone::Colour)?;
        let (grey, colour) = (picture.grey(), picture.rgb());
        if grey.width() * grey.height() > MAX_PIXELS {
            return Err(Error::limit(format!("a screenshot may have at most {MAX_PIXELS} pixels")));
        }
        let mut edges = Edges::of(grey);
        let (mut found, mut failed): (Option<(Grid, Position)>, Vec<Grid>) = (None, Vec::new());
        for block in distinct(lattice::candidates(&edges, TRIALS)).into_iter().take(MAX_GRIDS) {
            let grid = extent::find(colour, &edges, block);
            if let Some(position) =
                position::read(colour, &grid, &Budget::new().threads(1).step_limit(LOGIC_STEPS))
            {
                found = Some((grid, position));
                break;
            }
            failed.push(grid);
        }
        let Some((grid, position)) = found else { return Err(no_board(failed.first())) };
        let doubtful: Vec<Cell> = (0..position.doubtful.len())
            .filter(|&index| position.doubtful[index])
            .map(|index| position.board.cell(index))
            .collect();
        let mut notes = position.notes;
        if !doubtful.is_empty() {
            notes.push(format!(
                "what could not be read with confidence counts as hidden ({}): {}",
                plural(doubtful.len(), "cell"),
                cells(&doubtful)
            ));
        }
        edges.erase([0, 1].map(|axis| grid.block.span(axis, 0.5)));
        let rival = lattice::candidates(&edges, 1)
            .into_iter()
            .take(1)
            .filter(|block| block.size().iter().all(|&cells| cells >= RIVAL_SIZE));
        let is_marked = |grid: &Grid| {
            grid.tiles.iter().any(|tile| tile.mark.is_some())
                || counter::usual_total(grid.block.size()).is_some()
        };
        if let Some(other) = rival.map(|block| extent::find(colour, &edges, block)).find(is_marked)
        {
            notes.push(format!(
                "the picture seems to hold two boards. The {} was read, and the {} was not; crop the picture to choose",
                described(&grid.block),
                described(&other.block)
            ));
        }
        Ok(Self { picture, block: grid.block, board: position.board, doubtful, notes })
    }

    /// The position. It has a total if the mine counter could be read.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells that could not be read with confidence, in reading order. They are hidden on the
    /// [board](Self::board), so no certainty rests on them.
    pub fn doubtful(&self) -> &[Cell] {
        &self.doubtful
    }

    /// What is in doubt, in words.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The picture as a PNG file, with the `analysis` of its board drawn on it: a tick on each safe
    /// cell, a cross on each mine, and the chance of a mine in per cent on the other hidden cells.
    /// The best move is outlined in blue, cells in doubt in orange, and those that clash in red.
    pub fn annotate(&self, analysis: &Analysis) -> Vec<u8> {
        let mut painter =
            Painter { annotation: Annotation::over(self.picture.rgb()), block: &self.block };
        for (index, &square) in self.board.squares().iter().enumerate() {
            let cell = self.board.cell(index);
            match (
                analysis.verdict(cell),
                analysis.probability.as_ref().and_then(|it| it.get(cell)),
            ) {
                _ if self.doubtful.binary_search(&cell).is_ok() => {
                    painter.outline(cell, Ink::Orange)
                }
                _ if analysis.conflict.as_ref().is_some_and(|it| it.involves(cell)) => {
                    painter.outline(cell, Ink::Red)
                }
                (Some(verdict), _) => painter.verdict(cell, verdict),
                (None, Some(chance)) if square == Square::Hidden => painter.chance(cell, chance),
                _ => {}
            }
        }
        analysis.best.into_iter().for_each(|cell| painter.outline(cell, Ink::Blue));
        painter.annotation.to_png()
    }
}

/// The blocks that do not repeat an earlier one.
fn distinct(blocks: Vec<Block>) -> Vec<Block> {
    let is_same = |a: &Block, b: &Block| {
        (0..2).all(|axis| {
            let (ours, theirs) = (a.span(axis, 0.0), b.span(axis, 0.0));
            a.size() == b.size()
                && (ours.start - theirs.start).abs().max((ours.end - theirs.end).abs())
                    < 0.1 * a.lines[axis].pitch
        })
    };
    let is_new = |&(index, block): &(usize, &Block)| {
        !blocks[..index].iter().any(|other| is_same(block, other))
    };
    blocks.iter().enumerate().filter(is_new).map(|(_, block)| block.clone()).collect()
}

/// "9x9 grid at x 68, y 145".
fn described(block: &Block) -> String {
    let ([width, height], [x, y]) =
        (block.size(), [0, 1].map(|axis| block.span(axis, 0.0).start.max(0.0)));
    format!("{width}x{height} grid at x {x:.0}, y {y:.0}")
}

fn no_board(grid: Option<&Grid>) -> Error {
    let grid = grid.filter(|grid| grid.block.size().iter().all(|&cells| cells >= RIVAL_SIZE));
    let why = grid.map_or(String::new(), |grid| {
        format!(": the {} does not read as one", described(&grid.block))
    });
    Error::invalid(format!("no Minesweeper board was found in the picture{why}"))
        .help("it should be upright and whole, with cells of at least 12 pixels")
}
