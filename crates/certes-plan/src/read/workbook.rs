//! One sheet of an xlsx workbook.
//!
//! `calamine` sets no limits of its own: it holds every shared string and style, and its ranges are
//! dense between whatever corners a sheet names. So the archive is measured before it is opened,
//! and cells are streamed into a grid that has limits.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use certes_core::{Error, Result};
use quick_xml::events::Event;
use rustc_hash::FxHashMap;
use ssfmt::{FormatOptions, NumberFormat};
use zip::ZipArchive;

use super::grid::{Grid, Place, Source};
use crate::limits::{MAX_CELLS, past_limit};
use crate::names;

/// Five times a workbook of 5,000 rows by 300 columns.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// A style of five bytes becomes a structure of hundreds. Real workbooks have kilobytes of them.
const MAX_STYLES_BYTES: u64 = 4 << 20;
const MAX_PARTS: usize = 10_000;
/// Sheets may all name the same large part, so only this many are searched for a table.
const MAX_COVER_SHEETS: usize = 8;
/// Spreadsheets allow no longer number format.
const MAX_FORMAT_LEN: usize = 255;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8], sheet: Option<&str>) -> Result<Grid> {
    measure(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let settings = Settings::of(bytes);
    let active = workbook.sheets_metadata().get(settings.active).map(|each| each.name.clone());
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
        return cells(&mut workbook, &sheets[index], settings);
    }
    let mut in_turn: Vec<&String> = sheets.iter().collect();
    in_turn.sort_by_key(|&name| Some(name) != active.as_ref());
    for name in in_turn.into_iter().take(MAX_COVER_SHEETS) {
        let mut grid = cells(&mut workbook, name, settings)?;
        if sheets.len() == 1 {
            return Ok(grid);
        } else if grid.rows().filter(|row| row.filled().count() > 1).count() > 1 {
            let others = names::quoted(sheets.iter().filter(|&other| other != name), "or");
            grid.notes
                .push(format!("read the sheet `{name}`, and not {others}; --sheet reads another"));
            return Ok(grid);
        }
    }
    Err(Error::invalid("found no table in the workbook").help("name the sheet that holds it"))
}

/// What the workbook says of itself that `calamine` does not pass on.
#[derive(Clone, Copy, Default)]
struct Settings {
    /// The index of the sheet that was open when it was saved.
    active: usize,
    /// It asks to be recalculated. Libraries that cannot calculate do so, and save 0 for each formula.
    recalculate: bool,
}

impl Settings {
    fn of(bytes: &[u8]) -> Self {
        let mut settings = Self::default();
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return settings };
        let Ok(part) = archive.by_name("xl/workbook.xml") else { return settings };
        let (mut xml, mut buffer) =
            (quick_xml::Reader::from_reader(io::BufReader::new(part)), Vec::new());
        loop {
            match xml.read_event_into(&mut buffer) {
                Ok(Event::Start(tag) | Event::Empty(tag)) => {
                    let value =
                        |name| tag.try_get_attribute(name).ok().flatten().map(|found| found.value);
                    if let Some(index) = value("activeTab") {
                        settings.active = index.parse().unwrap_or(0);
                    }
                    settings.recalculate |= value("fullCalcOnLoad")
                        .is_some_and(|truth| truth == "1" || truth == "true");
                }
                Ok(Event::Eof) | Err(_) => return settings,
                Ok(_) => {}
            }
            buffer.clear();
        }
    }
}

/// The number formats of a sheet's cells, where they are not the general one.
struct Formats {
    by_style: Vec<Option<(NumberFormat, bool)>>,
    styles: FxHashMap<(u32, u32), usize>,
}

impl Formats {
    fn of(workbook: &mut Workbook, sheet: &str) -> Result<Self> {
        let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
        let format = |style: &calamine::Style| {
            let code = &style.number_format.as_ref()?.format_code;
            let is_plain =
                code.eq_ignore_ascii_case("general") || code == "@" || code.len() > MAX_FORMAT_LEN;
            let format = (!is_plain).then(|| NumberFormat::parse(code).ok()).flatten()?;
            let is_percentage =
                format.sections().first().is_some_and(|section| section.has_percent());
            Some((format, is_percentage))
        };
        let (by_style, mut styles): (Vec<_>, _) =
            (reader.styles().iter().map(format).collect(), FxHashMap::default());
        if by_style.iter().any(Option::is_some) {
            while let Some((row, column, style)) = reader.next_style_id().map_err(unreadable)? {
                if by_style[style].is_some()
                    && styles.insert((row, column), style).is_none()
                    && styles.len() > MAX_CELLS
                {
                    return Err(past_limit(MAX_CELLS, "cells"));
                }
            }
        }
        Ok(Self { by_style, styles })
    }

    /// The text that a cell shows, and its value in full, if it has a format.
    fn apply(&self, position: (u32, u32), number: f64) -> Option<(String, String)> {
        let (format, is_percentage) = self.by_style[*self.styles.get(&position)?].as_ref()?;
        let value = if *is_percentage {
            format!("{}%", significant(100.0 * number))
        } else {
            significant(number).to_string()
        };
        Some((format.try_format(significant(number), &FormatOptions::default()).ok()?, value))
    }
}

/// A number to the 15 digits that spreadsheets keep, so that `=0.1+0.2` is 0.3.
fn significant(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number) + 0.0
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

fn cells(workbook: &mut Workbook, sheet: &str, settings: Settings) -> Result<Grid> {
    let (mut grid, formats) = (Grid::new(Source::Workbook), Formats::of(workbook, sheet)?);
    for region in workbook.merge_cells_by_sheet_name(sheet).map_err(unreadable)? {
        grid.merged.push((place(region.start), place(region.end).line));
    }
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut line = 1;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
        let place = place(cell.pos);
        let number = match cell.value {
            DataRef::Float(number) => Some(number),
            DataRef::Int(number) => Some(number as f64),
            _ => None,
        };
        let is_placeholder =
            cell.value == DataRef::Empty || (settings.recalculate && number == Some(0.0));
        if cell.formula.is_some() && is_placeholder {
            let error =
                place.error("the formula has no saved value, or only the 0 that stands for one");
            return Err(error.help("open the workbook in a spreadsheet and save it again"));
        }
        let text = match number.and_then(|number| formats.apply(cell.pos, number)) {
            Some((shown, value)) if !shown.trim().is_empty() => {
                grid.values.insert((place.line, place.column), value);
                shown
            }
            _ => text_of(cell.value, place)?,
        };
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
        DataRef::Float(number) => significant(number).to_string(),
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
