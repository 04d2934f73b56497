//! Logs with a frame to a line: an optional stamp, then bits or bytes, then an optional pattern.

use std::collections::HashMap;

use certes_core::text::{Line, Token, plural};
use certes_core::{Error, Result};

use super::stamps::{self, StampReader};
use crate::codes::{bit_group, bytes};
use crate::drivers::replay;
use crate::font::Font;
use crate::intended;
use crate::layout::{Layout, Part};
use crate::log::{Chip, Log, Notation, Observation};

/// Rows looked at to settle the notation: enough that one slip cannot sway it.
const SAMPLE: usize = 8;
/// More words than any frame has, so that a line of any length is refused in bounded memory.
const MAX_WORDS: usize = 64;

const EXAMPLE: &str = "a frame looks like `0110000 1101101 11 1111001 0110011` or `06 DB 4F 66`";

pub(super) fn parse<'a>(body: impl Iterator<Item = Line<'a>> + Clone) -> Result<Log> {
    read(body, false).map(|(log, _)| log)
}

/// Reads lines of any number of bytes, if they are all the traffic of one driver chip.
pub(super) fn parse_traffic<'a>(body: impl Iterator<Item = Line<'a>> + Clone) -> Option<Log> {
    let (stamped, lines) = read(body, true).ok()?;
    let keeps_blanks = !stamped.intended.is_empty();
    let played = |chip| replay(chip, lines.iter().map(Vec::as_slice), keeps_blanks);
    Some(Chip::ALL.into_iter().find_map(played)?.into_log(&stamped))
}

/// The log; or, if it `is_traffic`, only its stamps and patterns, and then the bytes of each line.
fn read<'a>(
    body: impl Iterator<Item = Line<'a>> + Clone,
    is_traffic: bool,
) -> Result<(Log, Vec<Vec<Observation>>)> {
    let header =
        body.clone().next().filter(|&line| is_header(line) && body.clone().nth(1).is_some());
    let unit = header.and_then(|line| stamps::unit_in_header(line.text));
    let body = body.skip(usize::from(header.is_some()));
    let sample: Vec<Vec<Token<'a>>> =
        body.clone().take(SAMPLE).map(|line| words(line).collect()).collect();
    let with_bits = sample.iter().filter(|row| row.iter().any(|word| is_bits(word.text))).count();
    let notation = if 2 * with_bits >= sample.len() { Notation::Bits } else { Notation::Bytes };
    let mut reader = Reader {
        log: Log { notation, ..Log::new(Layout::clock()) },
        stamps: stamps::begin(&sample, notation, unit.is_some()).then(|| StampReader::new(unit)),
        traffic: (is_traffic && notation == Notation::Bytes).then(Vec::new),
        patterns: HashMap::new(),
        frame: Vec::new(),
    };
    let mut row = Vec::new();
    for line in body {
        if reader.is_bare_row(line.text) {
            let moment = reader.log.len() as u64;
            reader.log.append(moment, &reader.frame).map_err(|error| line.blame(error))?;
        } else {
            row.clear();
            row.extend(words(line));
            reader.read(line, &row)?;
        }
    }
    let Reader { log, stamps, traffic, .. } = reader;
    let log = if let Some(stamps) = stamps { stamps.finish(log)? } else { log };
    Ok((log, traffic.unwrap_or_default()))
}

/// Whether `line` names the columns of a table: several words that each start with a letter, one of
/// which is too unlike a byte to be a slip.
fn is_header(line: Line<'_>) -> bool {
    let is_name = |word: Token| word.text.chars().filter(|c| !c.is_ascii_hexdigit()).count() > 1;
    words(line).all(|word| word.text.trim_start_matches('(').starts_with(char::is_alphabetic))
        && words(line).count() > 1
        && words(line).any(is_name)
}

/// The words before any `=`, between spaces or the punctuation of tables, arrays and serial monitors.
fn words(line: Line<'_>) -> impl Iterator<Item = Token<'_>> {
    let seen = line.text.split_once('=').map_or(line.text, |(seen, _)| seen);
    let mut at = 0;
    let next = move || {
        let start = skip(seen, at, true);
        at = skip(seen, start, false);
        (start < at).then(|| Token { text: &seen[start..at], start, line })
    };
    std::iter::from_fn(next).filter(|word| word.text != "->").take(MAX_WORDS)
}

/// Steps from `at` over characters that do, or do not, separate words.
fn skip(text: &str, mut at: usize, separators: bool) -> usize {
    while let Some(&byte) = text.as_bytes().get(at) {
        let (separates, length) = match byte {
            b'0'..=b':' | b'A'..=b'Z' | b'a'..=b'z' => (false, 1),
            b' ' | b',' | b';' | b'|' | b'"' | b'[' | b']' | b'{' | b'}' => (true, 1),
            _ => text[at..].chars().next().map_or((true, 1), |c| (c.is_whitespace(), c.len_utf8())),
        };
        if separates != separators {
            break;
        }
        at += length;
    }
    at
}

/// Whether `word` is at least one digit's worth of `0`, `1` and `?`.
pub(super) fn is_bits(word: &str) -> bool {
    word.len() >= 7 && word.bytes().all(|byte| matches!(byte, b'0' | b'1' | b'?'))
}

struct Reader<'a> {
    log: Log,
    stamps: Option<StampReader>,
    /// The bytes of each line, if lines may differ in length.
    traffic: Option<Vec<Vec<Observation>>>,
    patterns: HashMap<&'a str, u32>,
    frame: Vec<Observation>,
}

impl<'a> Reader<'a> {
    /// Reads the frame if `text` is only the expected groups of bits, one space apart. Nearly every
    /// line of a long log is, and this is much quicker than looking for words.
    fn is_bare_row(&mut self, text: &str) -> bool {
        let log = &self.log;
        let is_bare = self.stamps.is_none() && log.intended.is_empty();
        if !is_bare || log.notation != Notation::Bits || log.is_empty() {
            return false;
        }
        self.frame.clear();
        let mut at = 0;
        let whole = log.layout.parts().iter().all(|part| {
            let group = text.get(at..at + part.segments()).and_then(bit_group);
            at += part.segments() + 1;
            self.frame.extend(group);
            group.is_some() && text.as_bytes().get(at - 1).is_none_or(|&gap| gap == b' ')
        });
        whole && at == text.len() + 1
    }

    fn read(&mut self, line: Line<'a>, mut row: &[Token<'a>]) -> Result<()> {
        if let Some(stamps) = &mut self.stamps {
            stamps.take(line, &mut row)?;
        }
        if row.is_empty() {
            return Err(line.error_at_end("expected a frame").help(EXAMPLE));
        }
        self.frame.clear();
        match self.log.notation {
            Notation::Bytes => self.read_bytes(line, row)?,
            _ => self.read_bits(line, row)?,
        }
        self.read_pattern(line)?;
        self.log.append(self.log.len() as u64, &self.frame).map_err(|error| line.blame(error))
    }

    fn read_bits(&mut self, line: Line<'_>, row: &[Token<'_>]) -> Result<()> {
        if self.log.is_empty() {
            self.log.layout = layout_of(line, row)?;
        }
        let parts = self.log.layout.parts();
        if let [word] = row
            && word.text.len() > 8
        {
            check_bits(word, self.log.layout.segments())?;
            let mut rest = word.text;
            for part in parts {
                let (group, later) = rest.split_at(part.segments());
                self.frame.extend(bit_group(group));
                rest = later;
            }
            return Ok(());
        }
        for (word, part) in row.iter().zip(parts) {
            match bit_group(word.text).filter(|_| word.text.len() == part.segments()) {
                Some(observation) => self.frame.push(observation),
                None => check_bits(word, part.segments())?,
            }
        }
        if row.len() == parts.len() {
            return Ok(());
        }
        let groups = plural(parts.len(), "group");
        let message = format!("expected {groups}, as in the first frame, found {}", row.len());
        Err(row.get(parts.len()).map_or(line.error_at_end(&message), |extra| extra.error(&message)))
    }

    fn read_bytes(&mut self, line: Line<'_>, row: &[Token<'_>]) -> Result<()> {
        for word in row {
            bytes(word.text, &mut self.frame)
                .ok_or_else(|| word.expected("a group of bits or a byte").help(EXAMPLE))?;
        }
        if let Some(traffic) = &mut self.traffic {
            traffic.push(std::mem::take(&mut self.frame));
            return Ok(());
        }
        if self.log.is_empty() {
            let digits = self.frame.iter().map(|_| Part::DigitWithPoint);
            self.log.layout = Layout::new(digits).map_err(|error| line.blame(error))?;
        }
        let (expected, found) = (self.log.layout.digits(), self.frame.len());
        if found != expected {
            let expected = plural(expected, "byte");
            let message = format!("expected {expected}, as in the first frame, found {found}");
            return Err(line.blame(Error::invalid(message)));
        }
        Ok(())
    }

    fn read_pattern(&mut self, line: Line<'a>) -> Result<()> {
        let pattern = line.text.split_once('=').map(|(_, pattern)| pattern.trim_start());
        if !self.log.is_empty() && pattern.is_some() == self.log.intended.is_empty() {
            let message = "either every frame names its pattern after `=`, or none does";
            return Err(line.error_at_end(message));
        }
        let Some(pattern) = pattern else { return Ok(()) };
        let next = self.log.patterns.len() as u32;
        let index = *self.patterns.entry(pattern).or_insert(next);
        if index == next {
            // Which bytes are digits is not known until the options are.
            if self.log.notation == Notation::Bits {
                let range = line.text.len() - pattern.len()..line.text.len();
                intended::segments(pattern, &self.log.layout, Font::STANDARD, None)
                    .map_err(|error| error.within(line.number, line.text, range))?;
            }
            self.log.patterns.push(pattern.into());
        }
        self.log.intended.push(index);
        Ok(())
    }
}

/// The layout that the first frame implies.
fn layout_of(line: Line<'_>, row: &[Token<'_>]) -> Result<Layout> {
    let mut parts = Vec::new();
    for word in row {
        check_bits(word, word.text.len())?;
        match (word.text.len(), row.len()) {
            (2, _) => parts.push(Part::Colon),
            (7, _) => parts.push(Part::Digit),
            (8, _) => parts.push(Part::DigitWithPoint),
            (30, 1) => return Ok(Layout::clock()),
            (46, 1) => return "88:88:88".parse(),
            (bits, 1) if bits % 7 == 0 && bits % 8 == 0 => {
                let error = word.error("these bits could be digits with or without points");
                return Err(error.help("put a space between the digits"));
            }
            (bits, 1) if bits % 7 == 0 => parts = vec![Part::Digit; bits / 7],
            (bits, 1) if bits % 8 == 0 => parts = vec![Part::DigitWithPoint; bits / 8],
            _ => return Err(word.expected("7 bits for a digit, 8 with its point or 2 for a colon")),
        }
    }
    Layout::new(parts).map_err(|error| line.blame(error))
}

fn check_bits(word: &Token<'_>, length: usize) -> Result<()> {
    if let Some((at, found)) = word.text.char_indices().find(|(_, c)| !matches!(c, '0' | '1' | '?'))
    {
        let at = word.start + at;
        let message = format!("expected `0`, `1` or `?`, found `{found}`");
        return Err(word.line.error(at..at + found.len_utf8(), message));
    }
    if word.text.len() != length {
        return Err(word.error(format!("expected {length} bits, found {}", word.text.len())));
    }
    Ok(())
}
