//! Draws findings on the screenshot that they came from.

use certes_vision::{Annotation, Ink, Point};

use super::lattice::Block;
use crate::board::Cell;
use crate::draw::percent;
use crate::solve::Verdict;

/// Each digit as one stroke through a grid of two columns and three rows, numbered in reading order.
const DIGITS: [&[u8]; 10] = [
    &[0, 1, 5, 4, 0],
    &[1, 5],
    &[0, 1, 3, 2, 4, 5],
    &[0, 1, 3, 2, 3, 5, 4],
    &[0, 2, 3, 1, 5],
    &[1, 0, 2, 3, 5, 4],
    &[1, 0, 4, 5, 3, 2],
    &[0, 1, 5],
    &[2, 0, 1, 5, 4, 2, 3],
    &[3, 2, 0, 1, 5, 4],
];

pub(super) struct Painter<'a> {
    pub annotation: Annotation,
    pub block: &'a Block,
}

impl Painter<'_> {
    /// A place within a cell, from 0 to 1 each way.
    fn point(&self, cell: Cell, [x, y]: [f32; 2]) -> Point {
        let Block { lines, cells } = self.block;
        Point::new(
            lines[0].at(cells[0].start as f32 + cell.column as f32 + x),
            lines[1].at(cells[1].start as f32 + cell.row as f32 + y),
        )
    }

    fn stroke(&mut self, cell: Cell, points: &[[f32; 2]], thickness: f32, ink: Ink) {
        for pair in points.windows(2) {
            let (from, to) = (self.point(cell, pair[0]), self.point(cell, pair[1]));
            self.annotation.line(from, to, (thickness * self.block.lines[0].pitch).max(1.2), ink);
        }
    }

    /// A tick or a cross, on a disc.
    pub(super) fn verdict(&mut self, cell: Cell, verdict: Verdict) {
        let (ink, strokes): (_, &[&[[f32; 2]]]) = match verdict {
            Verdict::Safe => (Ink::Green, &[&[[0.3, 0.52], [0.45, 0.66], [0.7, 0.35]]]),
            Verdict::Mine => {
                (Ink::Red, &[&[[0.34, 0.34], [0.66, 0.66]], &[[0.34, 0.66], [0.66, 0.34]]])
            }
        };
        self.stroke(cell, &[[0.5, 0.5]; 2], 0.8, ink);
        strokes.iter().for_each(|points| self.stroke(cell, points, 0.1, Ink::White));
    }

    /// A percentage of two digits, on a label that any skin shows off.
    pub(super) fn chance(&mut self, cell: Cell, chance: f64) {
        self.stroke(cell, &[[0.36, 0.5], [0.64, 0.5]], 0.58, Ink::White);
        for (left, digit) in [(0.25, percent(chance) / 10), (0.57, percent(chance) % 10)] {
            let point =
                |&at: &u8| [left + 0.18 * f32::from(at % 2), 0.32 + 0.18 * f32::from(at / 2)];
            let points: Vec<_> = DIGITS[usize::from(digit)].iter().map(point).collect();
            self.stroke(cell, &points, 0.06, Ink::Black);
        }
    }

    pub(super) fn outline(&mut self, cell: Cell, ink: Ink) {
        self.stroke(
            cell,
            &[[0.05, 0.05], [0.95, 0.05], [0.95, 0.95], [0.05, 0.95], [0.05, 0.05]],
            0.1,
            ink,
        );
    }
}
