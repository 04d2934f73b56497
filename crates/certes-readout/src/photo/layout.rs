//! The saved rows of a fixed camera.

use certes_core::{Error, Result};
use certes_vision::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rows::{MAX_LENGTH, MIN_HEIGHT, Quad};

const VERSION: u32 = 1;
/// The most rows in a layout.
const MAX_ROWS: usize = 64;

/// Where the rows of a display are in the pictures of a fixed camera, the main row first.
///
/// [`Readout::layout`](crate::Readout::layout) makes one, and it is saved as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RowLayout {
    /// The version of this format: 1.
    version: u32,
    /// The size of the pictures, in pixels.
    width: usize,
    height: usize,
    rows: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
struct Place {
    /// The box around the digits as `[x, y]` pixels, clockwise from the top left.
    corners: [[i32; 2]; 4],
}

/// Only the version, so that a later format is refused for that and not for its shape.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Deserialize)]
struct Fields {
    width: usize,
    height: usize,
    rows: Vec<Place>,
}

impl Place {
    fn quad(&self) -> Quad {
        Quad::from_corners(self.corners.map(|[x, y]| Point::new(x as f32, y as f32)))
    }

    /// Whether a row of digits could stand here, in a picture of this size.
    fn is_possible(&self, [width, height]: [usize; 2]) -> bool {
        let quad = self.quad();
        let is_near = |point: Point, by: f32| {
            (-by..width as f32 + by).contains(&point.x)
                && (-by..height as f32 + by).contains(&point.y)
        };
        quad.height() >= MIN_HEIGHT - 2.0
            && quad.length() <= (MAX_LENGTH + 4.0) * quad.height()
            && is_near(quad.centre(), 1.0)
            && quad.corners().into_iter().all(|corner| is_near(corner, width.max(height) as f32))
    }
}

impl RowLayout {
    /// `None` unless there is a row.
    pub(super) fn new(size: [usize; 2], rows: impl Iterator<Item = [[i32; 2]; 4]>) -> Option<Self> {
        let rows: Vec<Place> =
            rows.map(|corners| Place { corners }).filter(|row| row.is_possible(size)).collect();
        (!rows.is_empty()).then_some(Self {
            version: VERSION,
            width: size[0],
            height: size[1],
            rows,
        })
    }

    /// Reads the JSON that [`RowLayout::to_json`] writes.
    pub fn parse(text: &str) -> Result<Self> {
        let Header { version } = serde_json::from_str(text).map_err(not_a_layout)?;
        if version != VERSION {
            let message = format!("the layout has version {version}, and only {VERSION} is known");
            return Err(Error::invalid(message).help("save the layout again, or update Certes"));
        }
        let Fields { width, height, rows } = serde_json::from_str(text).map_err(not_a_layout)?;
        if !(1..=MAX_ROWS).contains(&rows.len()) {
            let message = format!("a layout has 1 to {MAX_ROWS} rows, and this has {}", rows.len());
            return Err(Error::invalid(message));
        }
        if let Some(index) = rows.iter().position(|row| !row.is_possible([width, height])) {
            let message =
                format!("the corners of row {} are no box around digits in the picture", index + 1);
            return Err(
                Error::invalid(message).help("corners are [x, y], clockwise from the top left")
            );
        }
        Ok(Self { version, width, height, rows })
    }

    /// The layout as JSON, with a line for each row so that it is easy to reorder or drop them.
    pub fn to_json(&self) -> String {
        let row = |row: &Place| format!("  {{\"corners\": {:?}}}", row.corners);
        let rows = self.rows.iter().map(row).collect::<Vec<_>>().join(",\n");
        let Self { version, width, height, .. } = self;
        format!(
            "{{\"version\": {version}, \"width\": {width}, \"height\": {height}, \"rows\": [\n{rows}\n]}}\n"
        )
    }

    /// The rows, in a picture of this size. Fails if the layout was made for another.
    pub(crate) fn quads(&self, [width, height]: [usize; 2]) -> Result<Vec<Quad>> {
        if [width, height] != [self.width, self.height] {
            let (across, down) = (self.width, self.height);
            let message =
                format!("the picture is {width}x{height}, and the layout is for {across}x{down}");
            return Err(Error::invalid(message).help("save a layout for each camera"));
        }
        Ok(self.rows.iter().map(Place::quad).collect())
    }
}

fn not_a_layout(error: serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Error::invalid(format!("this is not a saved layout: {cause}"))
        .at(error.line().max(1), error.column().max(1))
        .help("`certes display read PICTURE --layout FILE` saves one, if FILE does not exist yet")
}
