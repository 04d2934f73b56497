//! An analysed board as text and as a picture.

use std::fmt::{self, Write};

use certes_core::text::xml_escape;

use crate::board::{Board, Cell, Square};
use crate::solve::{Analysis, Verdict};

/// The side of a cell in the picture, and the margin that holds the row and column numbers.
const SIDE: usize = 28;
/// Room under the board for three lines of caption, and the least width that holds them.
const CAPTION: [usize; 2] = [520, 64];

const STYLE: &str = "text{font:13px sans-serif;text-anchor:middle;fill:#1b1b1b}\
    rect{stroke:#fff}.n{font-size:10px;fill:#666}.c{font-weight:bold;fill:#3a4a63}\
    .p{font-size:10px}.w{fill:#fff;font-weight:bold}.l{text-anchor:start;font-size:12px}";

impl Analysis {
    /// The rows of `board` with `*` for each proved mine, `$` for each proved safe cell and `?` for
    /// other hidden cells. A mine that the board shows is `*` too.
    pub fn grid(&self, board: &Board) -> String {
        self.rows(board, '0').map(|row| row + "\n").collect()
    }

    /// The same as a Gopher Hole II answer: fenced, with spaces for zeros.
    pub fn to_view(&self, board: &Board) -> String {
        let fence = format!("+{}+\n", "-".repeat(board.width()));
        let rows: String = self.rows(board, ' ').map(|row| format!("|{row}|\n")).collect();
        format!("{fence}{rows}{fence}")
    }

    fn rows(&self, board: &Board, zero: char) -> impl Iterator<Item = String> {
        let symbol = move |cell, square| match (square, self.verdict(cell)) {
            (_, Some(Verdict::Safe)) => '$',
            (_, Some(Verdict::Mine)) | (Square::Mine, _) => '*',
            (Square::Hidden, _) => '?',
            (Square::Clue(0), _) => zero,
            _ => square.symbol(),
        };
        (0..).zip(board.squares().chunks(board.width())).map(move |(row, squares)| {
            (0..)
                .zip(squares)
                .map(|(column, &square)| symbol(Cell::new(row, column), square))
                .collect()
        })
    }

    /// A heat map of `board`, which must be the board that was analysed, as an SVG document.
    pub fn to_svg(&self, board: &Board) -> String {
        fmt::from_fn(|f| self.write_svg(board, f)).to_string()
    }

    fn write_svg(&self, board: &Board, svg: &mut impl Write) -> fmt::Result {
        let bottom = (board.height() + 1) * SIDE;
        let (width, height) = (((board.width() + 2) * SIDE).max(CAPTION[0]), bottom + CAPTION[1]);
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
        )?;
        writeln!(svg, "<title>{}</title><style>{STYLE}</style>", xml_escape(&self.summary()))?;
        writeln!(svg, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        for column in 0..board.width() {
            label(svg, (column + 1) * SIDE, 0, "n", column)?;
        }
        for row in 0..board.height() {
            label(svg, 0, (row + 1) * SIDE, "n", row)?;
        }
        for (index, &square) in board.squares().iter().enumerate() {
            let cell = board.cell(index);
            let (x, y) = ((cell.column + 1) * SIDE, (cell.row + 1) * SIDE);
            let ([red, green, blue], class, text) = self.look(cell, square);
            write!(
                svg,
                r##"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="#{red:02x}{green:02x}{blue:02x}"/>"##
            )?;
            label(svg, x, y, class, text)?;
        }
        if let Some(best) = self.best {
            let [x, y] = [best.column, best.row].map(|at| (at + 1) * SIDE);
            writeln!(
                svg,
                r##"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="none" stroke="#06c" stroke-width="3"><title>The best move</title></rect>"##
            )?;
        }
        let captions = match (&self.conflict, &self.prior) {
            (Some(_), _) => vec!["No layout fits the cells in purple.".to_owned()],
            (None, prior) => {
                let chances = prior
                    .as_ref()
                    .map(|prior| format!("Percentages are the chance of a mine if {prior}."));
                [self.summary(), "✓ proved safe, ✱ proved mine, F flag.".to_owned()]
                    .into_iter()
                    .chain(chances)
                    .collect()
            }
        };
        for (line, caption) in (1..).zip(captions) {
            writeln!(
                svg,
                r#"<text x="{SIDE}" y="{}" class="l">{}</text>"#,
                bottom + 18 * line,
                xml_escape(&caption)
            )?;
        }
        writeln!(svg, "</svg>")
    }

    /// The colour of a cell, and the style and content of its label.
    fn look(&self, cell: Cell, square: Square) -> ([u8; 3], &'static str, String) {
        let symbol = square.symbol().to_string();
        let chance = self.probability.as_ref().and_then(|chances| chances.get(cell));
        match (square, self.verdict(cell), chance) {
            _ if self.conflict.as_ref().is_some_and(|conflict| conflict.involves(cell)) => {
                ([0x7b, 0x2c, 0xbf], "w", symbol)
            }
            (Square::Clue(0), ..) => ([0xf3; 3], "c", String::new()),
            (Square::Clue(_), ..) => ([0xf3; 3], "c", symbol),
            (_, Some(Verdict::Safe), _) => ([0x1a, 0x85, 0x4b], "w", "✓".to_owned()),
            (_, Some(Verdict::Mine), _) | (Square::Mine, ..) => {
                ([0x8c, 0x1d, 0x1d], "w", "✱".to_owned())
            }
            (Square::Flag, ..) => ([0x55, 0x5b, 0x66], "w", symbol),
            (.., Some(chance)) => (heat(chance), "p", format!("{}%", percent(chance))),
            _ => ([0xc4, 0xc9, 0xd1], "p", String::new()),
        }
    }
}

fn label(
    svg: &mut impl Write,
    x: usize,
    y: usize,
    class: &str,
    text: impl fmt::Display,
) -> fmt::Result {
    writeln!(
        svg,
        r#"<text x="{}" y="{}" class="{class}">{text}</text>"#,
        x + SIDE / 2,
        y + SIDE / 2 + 4
    )
}

/// The chance of an uncertain cell as a whole percentage, which never looks certain.
pub fn percent(chance: f64) -> u8 {
    (100.0 * chance).round().clamp(1.0, 99.0) as u8
}

/// From pale yellow for no chance to red for a sure mine, always light enough for dark text.
fn heat(chance: f64) -> [u8; 3] {
    [(255.0, 236.0), (248.0, 84.0), (196.0, 58.0)]
        .map(|(low, high)| (low + (high - low) * chance) as u8)
}
