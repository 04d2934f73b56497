//! Asking a person: line editing on a terminal, plain lines from a pipe.

use std::io::{self, IsTerminal, Read};

use certes::Error;
use certes_core::text::Lines;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::{Failure, Input, interrupt};

/// A source of typed answers.
pub(crate) enum Prompt {
    Terminal(Box<DefaultEditor>),
    Pipe(Input, Box<Lines<Box<dyn Read>>>),
}

impl Prompt {
    pub(crate) fn new() -> Result<Self, Failure> {
        if io::stdin().is_terminal() {
            let config = Config::builder().auto_add_history(true).build();
            let editor = DefaultEditor::with_config(config).map_err(broken)?;
            return Ok(Self::Terminal(Box::new(editor)));
        }
        let input = Input::new(None);
        let lines = input.lines()?;
        Ok(Self::Pipe(input, Box::new(lines)))
    }

    /// The next answer, trimmed, or `None` after Ctrl-C, Ctrl-D or the end of the input.
    ///
    /// `label` is shown only on a terminal. Flush the question first.
    pub(crate) fn ask(&mut self, label: &str) -> Result<Option<String>, Failure> {
        interrupt::forget();
        match self {
            Self::Terminal(editor) => match editor.readline(label) {
                Ok(line) => Ok(Some(line.trim().to_owned())),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(error) => Err(broken(error)),
            },
            Self::Pipe(input, lines) => match lines.next_line() {
                Ok(line) => Ok(line.map(|line| line.text.trim().to_owned())),
                Err(error) => Err(input.failure(error)),
            },
        }
    }
}

fn broken(error: ReadlineError) -> Failure {
    Error::invalid(format!("cannot read from the terminal: {error}")).into()
}
