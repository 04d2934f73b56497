//! A display as seven rows of characters, laid out as in the 2016 problem "Clock Breaking".

use crate::layout::{Layout, Part, Place};

/// The height of a drawing.
pub(crate) const ROWS: usize = 7;

/// The rows and columns that segments `a` to `g` and the point cover, within their digit.
const DIGIT: [&[(usize, usize)]; 8] = [
    &[(0, 1), (0, 2)],
    &[(1, 3), (2, 3)],
    &[(4, 3), (5, 3)],
    &[(6, 1), (6, 2)],
    &[(4, 0), (5, 0)],
    &[(1, 0), (2, 0)],
    &[(3, 1), (3, 2)],
    &[(6, 4)],
];
const COLON: [&[(usize, usize)]; 2] = [&[(2, 0)], &[(4, 0)]];

impl Layout {
    /// The display as seven rows of character cells, each with the number of the segment over it.
    pub fn grid(&self) -> Vec<Vec<Option<usize>>> {
        let mut grid = vec![Vec::new(); ROWS];
        let mut left = 0;
        for (part, kind) in self.parts().iter().enumerate() {
            let (width, shapes) = match kind {
                Part::Digit => (4, &DIGIT[..7]),
                Part::DigitWithPoint => (5, &DIGIT[..]),
                Part::Colon => (1, &COLON[..]),
            };
            grid.iter_mut().for_each(|row| row.resize(left + width, None));
            for (bit, shape) in (0..).zip(shapes) {
                for &(row, column) in *shape {
                    grid[row][left + column] = Some(self.number(Place { part, bit }));
                }
            }
            left += width + 1;
        }
        grid
    }

    /// The drawing with `characters[segment]` on each segment and `.` everywhere else.
    pub(crate) fn draw(&self, characters: &[char]) -> String {
        let cell = |cell: &Option<usize>| cell.map_or('.', |segment| characters[segment]);
        let rows: Vec<String> =
            self.grid().iter().map(|row| row.iter().map(cell).collect()).collect();
        rows.join("\n")
    }
}
