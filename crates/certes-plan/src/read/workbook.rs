//! One sheet of an xlsx workbook.
//!
//! `calamine` sets no limits of its own: it holds every shared string and style, and its ranges are
//! dense between whatever corners a sheet names. So the archive is measured before it is opened,
//! and cells are streamed into a grid that has limits.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use certes_core::{Error, Result};
use zip::ZipArchive;

use super::grid::{Grid, Place, Source};
use crate::names;

/// Five times a workbook of 5,000 rows by 300 columns.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// A style of five bytes becomes a structure of hundreds. Real workbooks have kilobytes of them.
const MAX_STYLES_BYTES: u64 = 4 << 20;
const MAX_PARTS: usize = 10_000;
/// Sheets may all name the same large part, so only this many are searched for a table.
const MAX_COVER_SHEETS: usize = 8;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8], sheet: Option<&str>) -> Result<Grid> {
    measure(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets = workbook.sheets_metadata().iter().filter(|each| {
        each.typ == SheetType::WorkSheet
            && (sheet.is_some() || each.visible == SheetVisible::Visible)
    });
    let sheets: Vec<String> = sheets.map(|each| each.name.clone()).collect();
    if let Some(sheet) = sheet {
        let index = names::find(sheets.iter().map(String::as_str), sheet).ok_or_else(|| {
            Error::invalid(format!("the workbook has no sheet `{sheet}`"))
                .help(format!("it has {}", names::quoted(&sheets, "and")))
        })?;
        return cells(&mut workbook, &sheets[index]);
    }
    for name in sheets.iter().take(MAX_COVER_SHEETS) {
        let mut grid = cells(&mut workbook, name)?;
        if sheets.len() == 1 {
            return Ok(grid);
        } else if grid.rows().filter(|row| row.filled().count() > 1).count() > 1 {
            let others = names::quoted(sheets.iter().filter(|&other| other != name), "or");
            grid.notes.push(format!("read the sheet `{name}`, and not {others}"));
            return Ok(grid);
        }
    }
    Err(Error::invalid("found no table in the workbook").help("name the sheet that holds it"))
}

fn unreadable(cause: impl Display) -> Error {
    Error::invalid(format!("cannot read this as an xlsx workbook: {cause}"))
        .help("save it as .xlsx or CSV")
}

/// Checks the sizes that the archive declares, and then that they are true.
fn measure(bytes: &[u8]) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    if archive.len() > MAX_PARTS {
        return Err(Error::limit(format!("the workbook has more than {MAX_PARTS} parts")));
    }
    let mut total: u64 = 0;
    for index in 0..archive.len() {
        total = total.saturating_add(archive.by_index_raw(index).map_err(unreadable)?.size());
    }
    if total > MAX_UNPACKED_BYTES {
        return Err(Error::limit(format!(
            "the workbook unpacks to more than {} MiB",
            MAX_UNPACKED_BYTES >> 20
        )));
    }
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let (declared, is_styles) =
            (part.size(), part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml"));
        let mut part = part.take(declared + 1);
        if is_styles {
            measure_styles(&mut part)?;
        }
        io::copy(&mut part, &mut io::sink()).map_err(unreadable)?;
        if part.limit() == 0 {
            return Err(unreadable("a part is larger than it claims"));
        }
    }
    Ok(())
}

/// Every style holds its own copy of its font's name and its number format.
fn measure_styles(part: impl Read) -> Result<()> {
    let mut xml = Vec::new();
    part.take(MAX_STYLES_BYTES + 1).read_to_end(&mut xml).map_err(unreadable)?;
    let tags = xml.split(|&byte| byte == b'<').map(|tag| tag.len() as u64);
    let copies = tags.clone().count() as u64 * tags.max().unwrap_or(0);
    if xml.len() as u64 > MAX_STYLES_BYTES || copies > MAX_UNPACKED_BYTES {
        let error = Error::limit(format!(
            "the workbook's styles take more than {} MiB",
            MAX_STYLES_BYTES >> 20
        ));
        return Err(error.help("save the sheet as CSV"));
    }
    Ok(())
}

fn cells(workbook: &mut Workbook, sheet: &str) -> Result<Grid> {
    let mut grid = Grid::new(Source::Workbook);
    for region in workbook.merge_cells_by_sheet_name(sheet).map_err(unreadable)? {
        grid.merged.push((place(region.start), place(region.end).line));
    }
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut line = 1;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
        let place = place(cell.pos);
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let error = place.error("the formula has no saved value");
            return Err(error.help("open the workbook in a spreadsheet and save it again"));
        }
        let text = text_of(cell.value, place)?;
        if text.trim().is_empty() {
            continue;
        }
        if place.line > line {
            grid.end_row(std::mem::replace(&mut line, place.line))?;
        }
        if place.line < line || place.column < grid.open_cells() {
            return Err(place.error("the sheet's cells are out of order"));
        }
        for _ in grid.open_cells()..place.column {
            grid.push(line, "")?;
        }
        grid.push(line, &text)?;
    }
    grid.end_row(line)?;
    Ok(grid)
}

fn place((row, column): (u32, u32)) -> Place {
    Place { line: row as usize + 1, column: column as usize }
}

fn text_of(value: DataRef, place: Place) -> Result<String> {
    Ok(match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::SharedString(text) => text.to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::DateTime(moment) => date_text(&moment),
        DataRef::Error(error) => {
            return Err(place.error(format!("the cell holds the error {error}")));
        }
    })
}

/// Serial numbers of days from here on are past the year 9999, where spreadsheets stop.
const LAST_DAY: f64 = 2_958_466.0;

fn date_text(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if !(0.0..LAST_DAY).contains(&days) {
        return days.to_string();
    }
    let seconds = (days * 86_400.0).round() as u64;
    let clock = |seconds: u64| {
        format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    };
    if moment.is_duration() || days < 1.0 {
        return clock(seconds);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    match seconds % 86_400 {
        0 => format!("{year}-{month:02}-{day:02}"),
        time => format!("{year}-{month:02}-{day:02} {}", clock(time)),
    }
}
