//! What a reader accepts.

use certes_core::{Error, Result};

use crate::check::Checks;
use crate::definitions::{interpret, transcribe};
use crate::grammar::Convention;
use crate::message::Message;
use crate::symbology::Symbology;
use crate::table::Word;

/// What [`read`](crate::read) accepts and reports. The default is every symbology, with checks guessed.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    symbologies: Vec<Symbology>,
    convention: Convention,
    pub(super) trace: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            symbologies: Symbology::ALL.to_vec(),
            convention: Convention::default(),
            trace: false,
        }
    }
}

impl ReadOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Accepts only these symbologies. The others still compete, so that one is never taken for
    /// another, and are reported as candidates.
    #[must_use]
    pub fn symbologies(self, symbologies: impl IntoIterator<Item = Symbology>) -> Self {
        Self { symbologies: symbologies.into_iter().collect(), ..self }
    }

    /// Accepts only symbols whose checks, if stated, verify.
    #[must_use]
    pub fn checks(self, checks: Checks) -> Self {
        Self { convention: Convention { checks, ..self.convention }, ..self }
    }

    /// Accepts only texts of this many characters, which also settles where the checks begin.
    #[must_use]
    pub fn length(self, length: usize) -> Self {
        Self { convention: Convention { length: Some(length), ..self.convention }, ..self }
    }

    /// Whether pairs in Code 39, such as `+A`, stand for the rest of ASCII.
    #[must_use]
    pub fn full_ascii(self, full_ascii: bool) -> Self {
        Self { convention: Convention { full_ascii, ..self.convention }, ..self }
    }

    /// Whether each symbol and candidate carries its [`Trace`](crate::Trace).
    #[must_use]
    pub fn trace(self, trace: bool) -> Self {
        Self { trace, ..self }
    }

    /// Fails if no symbol could satisfy these options, in which case [`read`](crate::read) refuses them.
    pub fn validate(&self) -> Result<()> {
        let suited =
            self.symbologies.iter().map(|&symbology| self.convention.checks.suits(symbology));
        suited
            .reduce(Result::or)
            .unwrap_or_else(|| Err(Error::invalid("expected a symbology, found none")))
    }

    /// What `word` says, or why these options refuse it.
    pub(super) fn message(&self, word: &Word) -> Result<Message, String> {
        let (usual, is_asked) =
            (transcribe(word).0, |it: &Symbology| self.symbologies.contains(it));
        let said = |symbology: Symbology| {
            self.convention.checks.suits(symbology).map_err(|error| error.message().to_owned())?;
            interpret(word, symbology, self.convention).map_err(|mismatch| mismatch.to_string())
        };
        if is_asked(&usual) {
            return said(usual);
        }
        let others = word.table.symbologies.iter().copied().filter(is_asked).map(said);
        others
            .reduce(Result::or)
            .unwrap_or_else(|| Err(format!("it is {usual}, which was not asked for")))
    }
}
