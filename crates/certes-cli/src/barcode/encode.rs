//! `certes barcode encode`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Color, Style};
use certes::barcode::Label;
use certes::request::{BarcodeEncode, Request};
use certes::{Budget, Error};
use clap::ValueEnum;

use crate::shell::style::BOLD;
use crate::shell::{Failure, Flags, Format, FormatArgs, Run, Status, save};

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
  certes barcode encode A40156B --symbology codabar --as svg > library.svg";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Svg,
    Png,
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
    /// Save the barcode as FILE, which ends in .svg, .png or .txt (widths)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The kind of file to write, to FILE or else to standard output
    #[arg(long = "as", value_name = "KIND", value_enum, conflicts_with_all = ["format", "json"])]
    kind: Option<Kind>,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let label = arguments.flags.request()?.run(&Budget::new())?;

    let path = arguments.output.as_deref().filter(|path| *path != Path::new("-"));
    match (path, arguments.kind) {
        (Some(path), kind) => {
            save(path, &contents(&label, kind.map_or_else(|| kind_of(path), Ok)?)?)?
        }
        (None, Some(Kind::Png)) if io::stdout().is_terminal() => {
            return Err(Failure::usage("a PNG cannot be shown on a terminal; save it with -o"));
        }
        (None, Some(kind)) => {
            let mut out = io::stdout();
            out.write_all(&contents(&label, kind)?)?;
            out.flush()?;
            return Ok(Status::Answered);
        }
        (None, None) => {}
    }
    let mut output = arguments.format.open();
    if path.is_none() || output.format() != Format::Plain {
        let plain = |out: &mut dyn Write| out.write_all(label.to_widths().as_bytes());
        output.item(label.outcome, &label, plain, |out| draw(out, &label))?;
    }
    output.finish()
}

fn kind_of(path: &Path) -> Result<Kind, Failure> {
    Kind::from_str(&path.extension().unwrap_or_default().to_string_lossy(), true).map_err(|_| {
        let error = Error::invalid("expected a name that ends in .svg, .png or .txt");
        Failure::file(path, error.help("or choose the kind of file with --as"))
    })
}

fn contents(label: &Label, kind: Kind) -> Result<Vec<u8>, Error> {
    Ok(match kind {
        Kind::Svg => label.to_svg().into_bytes(),
        Kind::Png => label.to_picture()?.to_png(),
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
    let message = &label.message;
    let checks = super::checks(&message.text, &message.encoded, message.check_scheme, false);
    writeln!(out, "{BOLD}{}{BOLD:#}  {}; {checks}", message.text, message.symbology)
}
