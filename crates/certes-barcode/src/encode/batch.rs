//! Many labels, in a grid on printable pages.

use std::str::FromStr;

use certes_core::{Error, Outcome, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::label::{Label, encode};
use super::list::{List, Selection};
use super::options::{EncodeOptions, within};
use super::pdf::{Placed, document};
use crate::message::Message;

/// The most labels in a batch: some 500 pages.
const MAX_LABELS: usize = 20_000;

/// The size of a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper([f64; 2]);

impl Paper {
    /// 210 by 297 mm.
    pub const A4: Self = Self([210.0, 297.0]);
    /// 8.5 by 11 inches.
    pub const LETTER: Self = Self([215.9, 279.4]);
}

/// Reads `a4`, `letter`, or a width and height in millimetres such as `100x150`.
impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = name.to_lowercase();
        let side = |text: &str| text.trim_end_matches("mm").trim().parse().ok();
        match (plain.as_str(), plain.split_once('x').and_then(|(a, b)| side(a).zip(side(b)))) {
            ("a4", _) => Ok(Self::A4),
            ("letter", _) => Ok(Self::LETTER),
            (_, Some((width, height))) => {
                let side = |mm| within("a side in mm", mm, 5.0, 2000.0);
                Ok(Self([side(width)?, side(height)?]))
            }
            _ => Err(Error::invalid(format!(
                "expected a4, letter or WIDTHxHEIGHT in mm, found `{name}`"
            ))),
        }
    }
}

/// How [`encode_batch`] finds its texts and fills its pages. The default is A4 with margins of 10 mm.
#[derive(Clone, Debug)]
pub struct BatchOptions {
    selection: Selection,
    paper: Paper,
    margin: f64,
    grid: Option<[usize; 2]>,
}

impl Default for BatchOptions {
    fn default() -> Self {
        Self { selection: Selection::default(), paper: Paper::A4, margin: 10.0, grid: None }
    }
}

impl BatchOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the CSV column with this heading, or this number from 1; `0` is each whole line. The
    /// default is the first column if every line has the same number of them, with a note.
    #[must_use]
    pub fn column(mut self, column: &str) -> Self {
        self.selection.column = Some(column.to_owned());
        self
    }

    /// Whether the first row holds headings. The default is a guess, with a note where it matters.
    #[must_use]
    pub fn header(mut self, header: bool) -> Self {
        self.selection.header = Some(header);
        self
    }

    /// Prints on this paper.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Leaves this many millimetres blank at each edge of a page.
    #[must_use]
    pub fn margin_mm(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// Centres a label in each of so many equal cells, as on a sheet of stickers. The default is as
    /// many as fit.
    #[must_use]
    pub fn grid(self, columns: usize, rows: usize) -> Self {
        Self { grid: Some([columns, rows]), ..self }
    }

    /// The grid for labels of at most this `size`, and the size of its cells.
    fn cells(&self, size: [f64; 2]) -> Result<([usize; 2], [f64; 2])> {
        let margin = within("a margin in mm", self.margin, 0.0, 500.0)?;
        let room = self.paper.0.map(|side| (side - 2.0 * margin).max(0.0));
        let grid =
            self.grid.unwrap_or([0, 1].map(|axis| ((room[axis] / size[axis]) as usize).max(1)));
        for count in grid {
            within("a grid with a side", count, 1, 1000)?;
        }
        let cell = [0, 1].map(|axis| room[axis] / grid[axis] as f64);
        if size[0] > cell[0] || size[1] > cell[1] {
            let ([width, height], [across, down]) = (size, cell);
            return Err(Error::invalid(format!(
                "the largest label is {width:.1} by {height:.1} mm, and has {across:.1} by {down:.1} mm to fit in"
            ))
            .help("make the module, the height or the margin smaller, or the paper larger"));
        }
        Ok((grid, cell))
    }
}

/// Labels laid out on pages.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sheet {
    /// Always `solved`.
    pub outcome: Outcome,
    /// What each label says, row by row and page by page.
    pub labels: Vec<Message>,
    /// How many pages they take.
    pub pages: usize,
    /// The labels across a page.
    pub columns: usize,
    /// The labels down a page.
    pub rows: usize,
    /// The width of a narrow bar in millimetres, as printed.
    pub module_mm: f64,
    /// What was assumed about the file, and which option settles it.
    pub notes: Vec<String>,
    #[serde(skip)]
    pdf: Vec<u8>,
}

impl Sheet {
    /// The pages as a PDF document, to be printed at its actual size.
    pub fn pdf(&self) -> &[u8] {
        &self.pdf
    }
}

/// Encodes each text of `file`, which has one a line or is a CSV table, and lays the labels out.
///
/// Fails, naming the line, if any text cannot be encoded. Unless stated, a module is 0.33 mm.
///
/// ```
/// use certes_barcode::{BatchOptions, EncodeOptions, Symbology, encode_batch};
///
/// let options = EncodeOptions::new().symbology(Symbology::Code128);
/// let sheet = encode_batch("name,sku\nbolt,A-1\nnut,A-2\n", &options, &BatchOptions::new().column("sku"))?;
/// assert_eq!((sheet.labels[1].text.as_str(), sheet.pages), ("A-2", 1));
/// assert!(sheet.pdf().starts_with(b"%PDF"));
/// # Ok::<(), certes_core::Error>(())
/// ```
pub fn encode_batch(file: &str, options: &EncodeOptions, batch: &BatchOptions) -> Result<Sheet> {
    options.validate()?;
    if certes_core::text::lines(file).filter(|line| !line.is_blank()).nth(MAX_LABELS + 1).is_some()
    {
        return Err(Error::limit(format!("a batch may have at most {MAX_LABELS} labels")));
    }
    let List { texts, notes } =
        batch.selection.apply(file, |text| encode(text, options).is_ok())?;
    let label = |(line, text): &(usize, String)| {
        // What was assumed about the file is the likelier cause.
        let blame = |error: Error| notes.iter().take(1).fold(error.at(*line, 1), Error::help);
        encode(text, options).map_err(blame)
    };
    let labels: Vec<Label> = texts.iter().map(label).collect::<Result<_>>()?;
    let first =
        labels.first().ok_or_else(|| Error::invalid("expected a text, found only a heading"))?;
    let pixel = first.printed_pixel_mm();

    let sizes: Vec<_> = labels.iter().map(Label::size_mm).collect();
    let largest = [0, 1].map(|axis| sizes.iter().map(|size| size[axis]).fold(0.0, f64::max));
    let ([columns, rows], cell) = batch.cells(largest)?;
    let place = |(i, (label, size)): (usize, (_, &[f64; 2]))| {
        let at = [i % columns, i / columns % rows];
        let corner =
            |axis: usize| batch.margin + (at[axis] as f64 + 0.5) * cell[axis] - size[axis] / 2.0;
        // Bars begin on a printer's dots, if its resolution was stated.
        (label, [0, 1].map(|axis| (corner(axis) / pixel).round() * pixel))
    };
    let placed: Vec<Placed<'_>> = labels.iter().zip(&sizes).enumerate().map(place).collect();
    Ok(Sheet {
        outcome: Outcome::Solved,
        pages: labels.len().div_ceil(columns * rows),
        columns,
        rows,
        module_mm: (pixel * f64::from(first.module) * 1e4).round() / 1e4,
        notes,
        pdf: document(batch.paper.0, placed.chunks(columns * rows)),
        labels: labels.into_iter().map(|label| label.message).collect(),
    })
}
