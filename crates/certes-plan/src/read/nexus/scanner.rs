//! The words of a NEXUS file, past its comments.

use certes_core::{Error, Result};

/// What ends a word that is not quoted. Signs are left in words, where real files put them.
const PUNCTUATION: [char; 11] = ['(', ')', '{', '}', '[', '/', ',', ';', '=', '\'', '"'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Word(String),
    Mark(char),
}

pub(super) struct Scanner<'a> {
    rest: &'a str,
    pub line: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub(super) fn error(&self, message: impl AsRef<str>) -> Error {
        Error::invalid(message).at(self.line, 1)
    }

    /// Whether a word ends here.
    pub(super) fn is_at_break(&self) -> bool {
        self.rest.starts_with(|c: char| c.is_whitespace() || c == ';' || c == '[')
    }

    /// Takes the next character, whatever it is.
    pub(super) fn take(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        self.line += usize::from(c == '\n');
        Some(c)
    }

    /// The next character that is no space and in no comment. Comments nest.
    pub(super) fn peek(&mut self) -> Result<Option<char>> {
        let (mut depth, mut opened) = (0_usize, self.line);
        while let Some(c) = self.rest.chars().next() {
            match c {
                '[' if depth == 0 => (depth, opened) = (1, self.line),
                '[' => depth += 1,
                ']' if depth > 0 => depth -= 1,
                _ if depth == 0 && !c.is_whitespace() => return Ok(Some(c)),
                _ => {}
            }
            self.take();
        }
        if depth > 0 {
            Err(Error::invalid("the comment that opens here is not closed").at(opened, 1))
        } else {
            Ok(None)
        }
    }

    pub(super) fn token(&mut self) -> Result<Option<Token>> {
        let Some(first) = self.peek()? else { return Ok(None) };
        if matches!(first, '\'' | '"') {
            return self.quoted(first).map(|word| Some(Token::Word(word)));
        } else if PUNCTUATION.contains(&first) {
            return Ok(self.take().map(Token::Mark));
        }
        // An apostrophe inside a word, as in `Darwin's_finch`, opens no quotation.
        let ends = |c: char| c.is_whitespace() || (c != '\'' && PUNCTUATION.contains(&c));
        let (word, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        Ok(Some(Token::Word(word.to_owned())))
    }

    /// A quotation mark is written twice inside its quotes.
    fn quoted(&mut self, quote: char) -> Result<String> {
        let (unclosed, mut word) =
            (self.error("the quotation mark that opens here is not closed"), String::new());
        self.take();
        while let Some(c) = self.take() {
            if c == quote && !self.rest.starts_with(quote) {
                return Ok(word);
            } else if c == quote {
                self.take();
            }
            word.push(if c == '\n' { ' ' } else { c });
        }
        Err(unclosed)
    }

    /// Calls `each` with the tokens up to the end of the command.
    pub(super) fn finish_command(&mut self, mut each: impl FnMut(Token)) -> Result<()> {
        while let Some(token) = self.token()?.filter(|token| *token != Token::Mark(';')) {
            each(token);
        }
        Ok(())
    }
}
