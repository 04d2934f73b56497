//! The drawings of the 2016 problem: seven rows to a frame, `X` for lit and `.` for all else.

use certes_core::Result;
use certes_core::text::Line;

use crate::drawing::ROWS;
use crate::layout::{Layout, Place};
use crate::log::{Log, Notation, Observation};

/// Whether `line` looks like the top row of a drawing, whose corners are always `.`.
pub(super) fn begins_one(line: Line<'_>) -> bool {
    let text = line.text.trim_start();
    text.starts_with('.') || text.starts_with('X') && text.contains('.')
}

pub(super) fn parse<'a>(body: impl Iterator<Item = Line<'a>>) -> Result<Log> {
    let mut log = Log { notation: Notation::Drawings, ..Log::new(Layout::clock()) };
    let places: Vec<Place> = log.layout.places().collect();
    let grid = log.layout.grid();
    let mut frame = vec![Observation::default(); log.layout.parts().len()];
    let mut unfinished = None;
    for (line, row) in body.zip((0..ROWS).cycle()) {
        read_row(line, &grid[row], &places, &mut frame)?;
        unfinished = Some((line, row + 1)).filter(|&(_, rows)| rows < ROWS);
        if unfinished.is_none() {
            log.append(log.len() as u64, &frame).map_err(|error| line.blame(error))?;
            frame.fill(Observation::default());
        }
    }
    match unfinished {
        Some((line, rows)) => {
            Err(line.error_at_end(format!("expected {ROWS} rows in this drawing, found {rows}")))
        }
        None => Ok(log),
    }
}

fn read_row(
    line: Line<'_>,
    cells: &[Option<usize>],
    places: &[Place],
    frame: &mut [Observation],
) -> Result<()> {
    let indent = line.text.len() - line.text.trim_start().len();
    let mut characters = line.text.char_indices().skip_while(|&(at, _)| at < indent);
    let wrong_width = || format!("expected {} characters in this row", cells.len());
    for cell in cells {
        let (at, character) = characters.next().ok_or_else(|| line.error_at_end(wrong_width()))?;
        let error = |message: &str| line.error(at..at + character.len_utf8(), message);
        let Some(place) = cell.map(|segment| places[segment]) else {
            if character == '.' {
                continue;
            }
            return Err(error(&format!("expected `.` where no segment is, found `{character}`")));
        };
        let observation = &mut frame[place.part];
        match character {
            'X' | 'x' => observation.lit |= place.mask(),
            '.' => observation.dark |= place.mask(),
            '?' => {}
            _ => return Err(error(&format!("expected `X`, `.` or `?`, found `{character}`"))),
        }
        if observation.varied() != 0 {
            return Err(error("the two halves of this segment differ"));
        }
    }
    characters.next().map_or(Ok(()), |(at, _)| Err(line.error(at..line.text.len(), wrong_width())))
}
