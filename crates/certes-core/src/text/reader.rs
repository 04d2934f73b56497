//! Bytes to lines, in constant memory and without waiting for more than the line asked for.
//!
//! The first bytes settle whether the stream is UTF-16, which is transcoded as it arrives. After
//! that a line is UTF-8 if it can be, and the others are in the one legacy encoding that chardetng
//! takes them for. Deciding line by line lets a pipe be answered at once, and keeps one stray byte
//! from garbling the accents of a whole file.

use std::io::{ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};

use super::line::{Line, unmarked};
use crate::{Error, Result};

/// The most bytes in one line: room for the largest board as one line of JSON.
pub const MAX_LINE_BYTES: usize = 16 << 20;
/// The most bytes of a text that is read whole. Streams have no such limit.
pub const MAX_TEXT_BYTES: usize = 256 << 20;

const CHUNK: usize = 64 << 10;
/// Pictures, archives and programs all have a zero byte this early; text has none.
const SIGNATURE: usize = 16;
/// Enough lines to tell an encoding by. The detector reads only a few megabytes a second.
const SAMPLED_LINES: usize = 1000;

/// All of `bytes` as text with `\n` line endings. Trailing spaces and tabs are kept, for tables.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(too_long());
    }
    let legacy = std::str::from_utf8(bytes).is_err().then(|| legacy_encoding(bytes));
    Lines { legacy, ..Lines::new(bytes) }.read_to_string()
}

/// The encoding of the lines of `bytes` that are not UTF-8.
fn legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    /// Tells the detector to expect Western text. Without it `25°C` or `£5` passes for Big5 or Polish.
    const WESTERN: &[u8] = b"fr";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    for line in lines.filter(|line| std::str::from_utf8(line).is_err()).take(SAMPLED_LINES) {
        detector.feed(line, false);
    }
    detector.guess(Some(WESTERN), Utf8Detection::Deny)
}

fn too_long() -> Error {
    Error::limit(format!("the text is longer than {} MiB", MAX_TEXT_BYTES >> 20))
}

/// Reads text line by line. After an error it reports the end of the text.
pub struct Lines<R> {
    source: R,
    chunk: Vec<u8>,
    utf16: Option<Decoder>,
    legacy: Option<&'static Encoding>,
    /// Bytes read but, from `start`, not yet handed out.
    pending: Vec<u8>,
    start: usize,
    line: String,
    number: usize,
    after_cr: bool,
    repeat: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    /// Reads nothing yet.
    pub fn new(source: R) -> Self {
        Self {
            source,
            chunk: Vec::new(),
            utf16: None,
            legacy: None,
            pending: Vec::new(),
            start: 0,
            line: String::new(),
            number: 0,
            after_cr: false,
            repeat: false,
            ended: false,
        }
    }

    /// The next line, blank or not.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        Ok(self.advance()?.then(|| self.current()))
    }

    /// The next line that is not blank.
    pub fn next_filled(&mut self) -> Result<Option<Line<'_>>> {
        while self.advance()? {
            if !self.current().is_blank() {
                return Ok(Some(self.current()));
            }
        }
        Ok(None)
    }

    /// The line last returned, again.
    pub fn current(&self) -> Line<'_> {
        Line::new(self.number, &self.line)
    }

    /// Makes the next call return the line that the last call returned.
    pub fn put_back(&mut self) {
        self.repeat = true;
    }

    /// Whether the next filled line needs another read, which may wait: the time to flush answers.
    pub fn is_drained(&self) -> bool {
        let rest = self.pending[self.start..].trim_ascii_start();
        !self.repeat && memchr::memchr2(b'\n', b'\r', rest).is_none()
    }

    /// The `nth` filled line after this one, from 0, unless it is far off or not UTF-8.
    pub fn peek(&mut self, nth: usize) -> Result<Option<&str>> {
        while self.ahead(nth).is_none() && !self.ended && self.pending.len() - self.start < CHUNK {
            self.fill()?;
        }
        Ok(self.ahead(nth))
    }

    fn ahead(&self, nth: usize) -> Option<&str> {
        let is_ending = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let lines = self.pending[self.start..].split_inclusive(is_ending);
        let whole = lines.filter(|line| self.ended || line.last().is_some_and(is_ending));
        let texts = whole.map_while(|line| std::str::from_utf8(line).ok());
        texts.map(|text| unmarked(text).trim()).filter(|text| !text.is_empty()).nth(nth)
    }

    /// The remaining lines as one text. Lines already taken are left blank, so numbers stay true.
    pub fn read_to_string(&mut self) -> Result<String> {
        let mut text = "\n".repeat(self.number.saturating_sub(usize::from(self.repeat)));
        while self.advance()? {
            if text.len() + self.line.len() >= MAX_TEXT_BYTES {
                return Err(too_long().at(self.number, 1));
            }
            text.push_str(unmarked(&self.line));
            text.push('\n');
        }
        Ok(text)
    }

    fn advance(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.repeat) {
            return Ok(true);
        }
        self.take_line().inspect_err(|_| {
            self.ended = true;
            self.start = self.pending.len();
        })
    }

    fn take_line(&mut self) -> Result<bool> {
        let mut length = 0;
        loop {
            if self.start < self.pending.len() && std::mem::take(&mut self.after_cr) {
                self.start += usize::from(self.pending[self.start] == b'\n');
            }
            let rest = &self.pending[self.start..];
            let ending = memchr::memchr2(b'\n', b'\r', &rest[length..]);
            length = ending.map_or(rest.len(), |at| length + at);
            if length > MAX_LINE_BYTES {
                let message = format!("the line is longer than {} MiB", MAX_LINE_BYTES >> 20);
                return Err(Error::limit(message).at(self.number + 1, 1));
            }
            if ending.is_none() && !self.ended {
                self.fill()?;
                continue;
            }
            if rest.is_empty() {
                return Ok(false);
            }
            self.line.clear();
            match std::str::from_utf8(&rest[..length]) {
                Ok(text) => self.line.push_str(text),
                Err(_) => {
                    let legacy = self.legacy.get_or_insert_with(|| legacy_encoding(rest));
                    self.line += &legacy.decode_without_bom_handling(&rest[..length]).0;
                }
            }
            self.after_cr = rest.get(length) == Some(&b'\r');
            self.start += length + usize::from(ending.is_some());
            self.number += 1;
            return Ok(true);
        }
    }

    /// Appends one read to `pending`.
    fn fill(&mut self) -> Result<()> {
        self.pending.drain(..std::mem::take(&mut self.start));
        let count = if self.chunk.is_empty() { self.recognise()? } else { self.read_into(0)? };
        let bytes = &self.chunk[..count];
        match &mut self.utf16 {
            None => self.pending.extend_from_slice(bytes),
            Some(decoder) => {
                let mut text = String::with_capacity(2 * CHUNK);
                let _ = decoder.decode_to_string(bytes, &mut text, self.ended);
                self.pending.extend_from_slice(text.as_bytes());
            }
        }
        Ok(())
    }

    /// Makes the first read and settles the encoding from it.
    fn recognise(&mut self) -> Result<usize> {
        self.chunk = vec![0; CHUNK];
        let mut count = self.read_into(0)?;
        if count == 1 {
            count += self.read_into(1)?;
        }
        let head = &self.chunk[..count.min(SIGNATURE)];
        let utf16 = match head {
            // UTF-16 with no byte order mark has always opened, and no detector knows it.
            [1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, ..] => Some(UTF_16BE),
            _ => Encoding::for_bom(head).map(|mark| mark.0).filter(|it| !it.is_ascii_compatible()),
        };
        let unit = if utf16.is_some() { 2 } else { 1 };
        if head.chunks_exact(unit).any(|unit| unit.iter().all(|&byte| byte == 0)) {
            let error = Error::invalid("expected text, found binary data").at(1, 1);
            return Err(error.help("text may be UTF-8, UTF-16 or a Windows code page"));
        }
        self.utf16 = utf16.map(|encoding| encoding.new_decoder_without_bom_handling());
        Ok(count)
    }

    fn read_into(&mut self, offset: usize) -> Result<usize> {
        loop {
            match self.source.read(&mut self.chunk[offset..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => {
                    let count = read?;
                    self.ended = count == 0;
                    return Ok(count);
                }
            }
        }
    }
}
