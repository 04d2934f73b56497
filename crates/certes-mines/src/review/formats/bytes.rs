//! A cursor over a binary file. Numbers are big-endian, and nothing reads past the end.

use certes_core::{Error, Result};

pub(super) struct Bytes<'a> {
    all: &'a [u8],
    at: usize,
}

impl<'a> Bytes<'a> {
    pub(super) fn from(all: &'a [u8], at: usize) -> Self {
        Self { all, at }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.all.get(self.at..).unwrap_or_default()
    }

    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..count).ok_or_else(|| self.cut_short())?;
        self.at += count;
        Ok(taken)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let taken = self.take(N)?;
        Ok(std::array::from_fn(|index| taken[index]))
    }

    /// An unsigned number of up to four bytes.
    pub(super) fn number(&mut self, bytes: usize) -> Result<usize> {
        Ok(self.take(bytes)?.iter().fold(0, |high, &byte| high << 8 | usize::from(byte)))
    }

    /// Passes over a length of so many bytes, and what it measures.
    pub(super) fn skip_counted(&mut self, bytes: usize) -> Result<()> {
        let length = self.number(bytes)?;
        self.take(length).map(drop)
    }

    /// Moves to the first run of `length` bytes that `fits`.
    pub(super) fn find(&mut self, length: usize, fits: impl Fn(&[u8]) -> bool) -> Result<()> {
        self.at += self.rest().windows(length).position(fits).ok_or_else(|| self.cut_short())?;
        Ok(())
    }

    /// Passes over so many strings, each of which ends in a zero.
    pub(super) fn skip_strings(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.find(1, |byte| byte == [0]).map(|()| self.at += 1))
    }

    /// An error about what was read last.
    pub(super) fn unknown(&self, what: &str, code: usize) -> Error {
        Error::invalid(format!("{code}, before byte {}, is no known {what}", self.at))
    }

    fn cut_short(&self) -> Error {
        Error::invalid(format!("it breaks off after {} bytes", self.all.len()))
    }
}
