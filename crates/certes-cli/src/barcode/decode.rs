//! `certes barcode decode`.

use std::io::{self, Write};
use std::path::PathBuf;

use certes::barcode::{Decoding, Scan};
use certes::request::BarcodeDecode;
use certes_core::text::{list, plural, printable};

use crate::shell::style::{BAD, BOLD, DIM, DOUBT, GOOD};
use crate::shell::{Flags, Format, Input, OutputArgs, Run};

/// Regions shown on either side of a fault.
const CONTEXT: usize = 6;

const EXAMPLES: &str = "\
Each scan is its number of regions and then their widths, dark first, in either direction. Write ?
for a region that could not be measured. A count of 0 ends the input.

Examples:
  certes barcode decode scans.txt
  certes barcode decode scans.txt --tolerance 15 --ratio 2.5 --checks 1
  certes barcode encode 123-45 | certes barcode decode";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The scans [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags<BarcodeDecode>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(arguments: &Arguments) -> Run {
    let mut request = arguments.flags.request()?;
    let input = Input::new(arguments.file.as_deref());
    let mut output = arguments.output.open()?;
    request.verdict_only = output.format() == Format::Plain;
    let scans = match output.tie(&input) {
        Ok(source) => request.stream(source)?,
        Err(error) => return output.refuse(&input, &error),
    };
    for decoded in scans {
        match decoded {
            Ok((scan, found)) => {
                let plain = |out: &mut dyn Write| writeln!(out, "{found}");
                output.item(found.outcome, &found, plain, |out| draw(out, &found, &scan))?;
            }
            Err(error) => output.invalid(&input, &error)?,
        }
    }
    output.finish()
}

fn draw(out: &mut dyn Write, found: &Decoding, scan: &Scan) -> io::Result<()> {
    write!(out, "{BOLD}Case {}:{BOLD:#} ", found.case)?;
    let direction = if found.reversed { ", scanned backwards" } else { "" };
    if let (Some(text), Some(encoded)) = (&found.text, &found.encoded) {
        let checks = super::checks(
            text,
            encoded,
            found.check_characters,
            found.check_scheme,
            found.checks_guessed,
        );
        let text = super::shown(text, found.add_on.as_deref());
        writeln!(out, "{GOOD}{text}{GOOD:#}\n  {}{direction}; {checks}", found.symbology)?;
    }
    for recovered in &found.recovered {
        let width = match recovered.modules {
            Some(count) => plural(count, "module"),
            None => (if recovered.wide { "wide" } else { "narrow" }).to_owned(),
        };
        writeln!(out, "  region {} was not measured, and can only be {width}", recovered.region)?;
    }
    let Some(fault) = &found.fault else { return Ok(()) };
    let style = if found.candidates.is_empty() { BAD } else { DOUBT };
    writeln!(out, "{style}{}{style:#}", found.verdict)?;
    if let Some(encoded) = &found.encoded {
        writeln!(out, "  the bars spell {}{direction}", printable(encoded))?;
    }
    writeln!(out, "  {}", fault.reason)?;
    if !found.candidates.is_empty() {
        writeln!(out, "  it could be {}", printable(&list(&found.candidates, "or")))?;
    }
    fault.regions.map_or(Ok(()), |regions| excerpt(out, scan, regions))
}

/// The widths around the regions at fault, with those underlined.
fn excerpt(out: &mut dyn Write, scan: &Scan, [first, last]: [usize; 2]) -> io::Result<()> {
    let count = scan.widths().len();
    let (from, to) = (first.saturating_sub(CONTEXT), count.min(last + 1 + CONTEXT));
    let words = |from: usize, to: usize| -> String {
        let word =
            |width: Option<u32>| width.map_or_else(|| "? ".to_owned(), |it| format!("{it} "));
        scan.widths().take(to).skip(from).map(word).collect()
    };
    let before = format!("{}{}", if from > 0 { "... " } else { "" }, words(from, first));
    let after = format!("{}{}", words(last + 1, to), if to < count { "..." } else { "" });
    let marked = words(first, last + 1);
    let (marked, after) = (marked.trim_end(), format!(" {after}"));
    writeln!(out, "    {DIM}{before}{DIM:#}{BAD}{marked}{BAD:#}{DIM}{}{DIM:#}", after.trim_end())?;
    writeln!(out, "    {}{BAD}{}{BAD:#}", " ".repeat(before.len()), "^".repeat(marked.len()))
}
