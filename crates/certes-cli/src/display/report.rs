//! A diagnosis on a terminal.

use std::io::{self, Write};

use anstyle::Style;
use certes::Outcome;
use certes::display::{Certainty, Condition, Diagnosis, Layout, Readings, Segment};

use crate::shell::style::{ACCENT, BAD, BOLD, DIM, DOUBT, GOOD, hanging};

/// Where a value starts, after its label and "proved" or "presumed".
const VALUE_COLUMN: usize = 22;
/// The characters for starts, and the sentences of a section. The JSON has the rest.
const ROOM_FOR_STARTS: usize = 144;
const MAX_SENTENCES: usize = 16;

pub(super) fn write(out: &mut dyn Write, diagnosis: &Diagnosis) -> io::Result<()> {
    if diagnosis.strict.is_some() {
        let cells: Vec<_> = diagnosis.segments.iter().map(|s| (s.letter(), style(s))).collect();
        draw(out, &diagnosis.display.layout, &cells)?;
        let key = "W working, B dead, I stuck lit, ? unknown. Capitals are proved, small letters presumed.";
        writeln!(out, "\n  {DIM}{key}{DIM:#}\n")?;
    }
    paragraph(out, "", &diagnosis.summary)?;
    findings(out, diagnosis)?;
    section(
        out,
        BAD,
        "These cannot all be true (frames count from 0)",
        diagnosis.clashes().iter(),
    )?;
    let causes = diagnosis.causes.iter().map(|cause| &cause.sentence);
    section(out, DOUBT, "Possible causes, simplest first (not proved)", causes)?;
    let heading =
        if diagnosis.strict.is_some() { "With fewer faults" } else { "Repairs, smallest first" };
    let repairs = diagnosis.repairs.iter().map(|repair| &repair.sentence);
    section(out, DOUBT, &format!("{heading} (not proved)"), repairs)?;
    section(
        out,
        ACCENT,
        "What to check next",
        diagnosis.checks.iter().map(|check| &check.sentence),
    )?;
    let notes: Vec<String> = diagnosis
        .notes
        .iter()
        .map(|note| format!("{}{}.", note[..1].to_uppercase(), &note[1..]))
        .collect();
    section(out, DOUBT, "How the log was taken", notes.iter())?;
    section(out, BOLD, "Assumed", diagnosis.assumptions.iter())?;
    if diagnosis.outcome == Outcome::Unfinished {
        writeln!(out, "\n{DOUBT}Stopped{DOUBT:#} before every cause and repair was tried.")?;
    }
    Ok(())
}

fn style(segment: &Segment) -> Style {
    match (segment.certainty, segment.condition) {
        (Certainty::Proved, Some(Condition::Working)) => GOOD,
        (Certainty::Proved, _) => BAD,
        (Certainty::Presumed, Some(Condition::Working)) => DIM,
        _ => DOUBT,
    }
}

/// Draws `layout` with a styled character for each segment.
pub(super) fn draw(
    out: &mut dyn Write,
    layout: &Layout,
    cells: &[(char, Style)],
) -> io::Result<()> {
    for row in layout.grid() {
        let used = row.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        write!(out, "  ")?;
        for cell in &row[..used] {
            let (character, style) = cell.map_or((' ', Style::new()), |segment| cells[segment]);
            write!(out, "{style}{character}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The two readings of each finding.
fn findings(out: &mut dyn Write, diagnosis: &Diagnosis) -> io::Result<()> {
    let (Some(strict), Some(fewest)) = (&diagnosis.strict, &diagnosis.fewest) else {
        return Ok(());
    };
    let pair = |readings: &Readings| [readings.strict.clone(), readings.fewest.clone()];
    let mut rows = vec![("Segments", [strict.clone(), fewest.clone()])];
    if let Some(first) = &diagnosis.first {
        let all = starts(&first.strict, &diagnosis.starts, diagnosis.start_count);
        let fewest = starts(&first.fewest, &diagnosis.fewest_starts, diagnosis.fewest_start_count);
        rows.push((
            if diagnosis.starts.is_empty() { "First value" } else { "Start" },
            [all, fewest],
        ));
    }
    rows.extend(diagnosis.now.iter().map(|now| ("Last value", pair(now))));
    rows.extend(diagnosis.next.iter().map(|next| ("Next frame", pair(&next.row))));
    writeln!(out)?;
    for (label, [strict, fewest]) in rows {
        write!(out, "{BOLD}{label:12}{BOLD:#}")?;
        writeln!(out, "proved    {}", hanging(&strict, VALUE_COLUMN))?;
        if fewest != strict {
            write!(out, "{:12}", "")?;
            writeln!(out, "presumed  {}", hanging(&fewest, VALUE_COLUMN))?;
        }
    }
    Ok(())
}

/// What the starts have in `common`, and as many of them as there is room for.
fn starts(common: &str, listed: &[String], count: u64) -> String {
    let shown = &listed[..listed.len().min(ROOM_FOR_STARTS / (common.len() + 1))];
    match count {
        1 => common.into(),
        _ if count == shown.len() as u64 => format!("{common}, one of {}", shown.join(" ")),
        _ => format!("{common}, one of {count}: {} ...", shown.join(" ")),
    }
}

fn section<'a>(
    out: &mut dyn Write,
    style: Style,
    heading: &str,
    sentences: impl ExactSizeIterator<Item = &'a String>,
) -> io::Result<()> {
    let count = sentences.len();
    if count > 0 {
        writeln!(out, "\n{style}{heading}{style:#}")?;
    }
    sentences.take(MAX_SENTENCES).try_for_each(|sentence| paragraph(out, "  - ", sentence))?;
    if count > MAX_SENTENCES {
        writeln!(out, "  {DIM}and {} more, which --json gives{DIM:#}", count - MAX_SENTENCES)?;
    }
    Ok(())
}

/// Writes `text` after `lead`, wrapped under itself.
pub(super) fn paragraph(out: &mut dyn Write, lead: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{lead}{}", hanging(text, lead.len()))
}
