//! `certes barcode encode`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Color, Style};
use certes::barcode::{Label, Sheet};
use certes::request::{BarcodeEncode, Encoded, Request};
use certes::{Budget, Error};
use certes_core::text::plural;
use clap::ValueEnum;

use crate::shell::style::BOLD;
use crate::shell::{Failure, Flags, Format, FormatArgs, Run, Status, note, save};

/// Black on white whatever the terminal's colours, so that the bars can be scanned from it.
const PRINT: Style =
    AnsiColor::Black.on_default().bg_color(Some(Color::Ansi(AnsiColor::BrightWhite)));
/// Lines of the terminal that the bars take, and half columns of quiet zone beside them.
const LINES: usize = 6;
const QUIET: usize = 10;

const EXAMPLES: &str = "\
Examples:
  certes barcode encode 123-45 -o label.svg
  certes barcode encode 8052 --symbology msi --checks mod1010 -o shelf.png
  certes barcode encode A40156B --symbology codabar --as svg > library.svg
  certes barcode encode 978-0-306-40615-7 --symbology isbn --module-mm 0.33 --dpi 600 -o book.png
  certes barcode encode --batch stock.csv --column sku --symbology code128 -o sheet.pdf";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Svg,
    Png,
    Pdf,
    #[value(alias = "txt")]
    Widths,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    flags: Flags<BarcodeEncode>,
    #[command(flatten)]
    format: FormatArgs,
    /// Save the barcode as FILE, which ends in .svg, .png, .pdf or .txt (widths)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The kind of file to write, to FILE or else to standard output
    #[arg(long = "as", value_name = "KIND", value_enum, conflicts_with_all = ["format", "json"])]
    kind: Option<Kind>,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let request = arguments.flags.request()?;
    if request.text.is_none() && request.batch.is_none() {
        return Err(Failure::usage("give the message to encode, or a file of them with --batch"));
    }
    let made = request.run(&Budget::new())?;
    if let Encoded::Sheet(sheet) = &made {
        sheet.notes.iter().for_each(note);
    }

    let path = arguments.output.as_deref().filter(|path| *path != Path::new("-"));
    match (path, arguments.kind) {
        (Some(path), kind) => {
            save(path, &contents(&made, kind.map_or_else(|| kind_of(path), Ok)?)?)?
        }
        (None, Some(Kind::Png | Kind::Pdf)) if io::stdout().is_terminal() => {
            return Err(Failure::usage(
                "a PNG or PDF cannot be shown on a terminal; save it with -o",
            ));
        }
        (None, Some(kind)) => {
            let mut out = io::stdout();
            out.write_all(&contents(&made, kind)?)?;
            out.flush()?;
            return Ok(Status::Answered);
        }
        (None, None) => {}
    }
    let mut output = arguments.format.open();
    match &made {
        _ if path.is_some() && output.format() == Format::Plain => {}
        Encoded::Label(label) => {
            let plain = |out: &mut dyn Write| out.write_all(label.to_widths().as_bytes());
            output.item(label.outcome, label, plain, |out| draw(out, label))?;
        }
        Encoded::Sheet(sheet) if path.is_some() || output.format() == Format::Json => {
            output.item(sheet.outcome, sheet, |_| Ok(()), |out| summarise(out, sheet))?;
        }
        _ => return Err(Failure::usage("a sheet is a PDF document; save it with -o SHEET.pdf")),
    }
    output.finish()
}

fn kind_of(path: &Path) -> Result<Kind, Failure> {
    Kind::from_str(&path.extension().unwrap_or_default().to_string_lossy(), true).map_err(|_| {
        let error = Error::invalid("expected a name that ends in .svg, .png, .pdf or .txt");
        Failure::file(path, error.help("or choose the kind of file with --as"))
    })
}

fn summarise(out: &mut dyn Write, sheet: &Sheet) -> io::Result<()> {
    let (labels, pages) = (plural(sheet.labels.len(), "label"), plural(sheet.pages, "page"));
    let Sheet { columns, rows, module_mm, .. } = sheet;
    writeln!(out, "{BOLD}{labels}{BOLD:#} on {pages}, {columns} across and {rows} down")?;
    writeln!(out, "  narrow bars are {module_mm} mm; print at the actual size")
}

fn contents(made: &Encoded, kind: Kind) -> Result<Vec<u8>, Error> {
    let label = match made {
        Encoded::Label(label) => label,
        Encoded::Sheet(sheet) if kind == Kind::Pdf => return Ok(sheet.pdf().to_vec()),
        _ => return Err(Error::invalid("a sheet can be saved only as PDF")),
    };
    Ok(match kind {
        Kind::Svg => label.to_svg().into_bytes(),
        Kind::Png => label.to_png()?,
        Kind::Pdf => label.to_pdf(),
        Kind::Widths => label.to_widths().into_bytes(),
    })
}

/// Draws the bars at two modules to a column.
fn draw(out: &mut dyn Write, label: &Label) -> io::Result<()> {
    let module = label.widths().iter().copied().min().unwrap_or(1);
    let mut dark = vec![false; QUIET];
    for (index, width) in label.widths().iter().enumerate() {
        dark.extend(std::iter::repeat_n(index % 2 == 0, width.div_ceil(module) as usize));
    }
    dark.extend([false; QUIET + 1]);
    let block = |&[left, right]: &[bool; 2]| {
        [' ', '▐', '▌', '█'][2 * usize::from(left) + usize::from(right)]
    };
    let line: String = dark.as_chunks().0.iter().map(block).collect();
    for _ in 0..LINES {
        writeln!(out, "{PRINT}{line}{PRINT:#}")?;
    }
    let [text, kind] = super::described(&label.message);
    writeln!(out, "{BOLD}{text}{BOLD:#}  {kind}")
}
