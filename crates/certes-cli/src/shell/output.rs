//! Results: their format, where they go, and the exit status that they earn.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anstream::AutoStream;
use certes::Error;
use certes_core::Invalid;
use serde::Serialize;

use super::destination::{Destination, claim};
use super::{Failure, Input, Run, Status, failure, interrupt, json, note};

const BUFFER: usize = 64 << 10;

type Stream = Rc<RefCell<BufWriter<Box<dyn Write>>>>;

/// The form that results take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Plain,
    Report,
    Json,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum FormatChoice {
    /// report on a terminal, plain elsewhere
    Auto,
    /// Bare text for scripts; for a contest problem's input, its exact output
    Plain,
    /// Drawn, coloured and explained
    Report,
    /// One JSON object a line
    Json,
}

// `--format` and `--json` alone, for a command whose `-o` saves something other than its results.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub(crate) struct FormatArgs {
    /// How to print results
    #[arg(long, value_enum, default_value = "auto")]
    format: FormatChoice,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

// The output flags of most commands.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    #[command(flatten)]
    format: FormatArgs,
    /// Write results to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

impl FormatArgs {
    /// Starts the results on standard output.
    pub(crate) fn open(&self) -> Output {
        let on_terminal = io::stdout().is_terminal();
        let format = self.resolve(on_terminal);
        let stream: Box<dyn Write> = match format {
            Format::Report => Box::new(AutoStream::auto(io::stdout())),
            _ => Box::new(io::stdout()),
        };
        Output::new(format, stream, on_terminal, None)
    }

    fn open_file(&self, path: &Path) -> Result<Output, Failure> {
        interrupt::listen();
        let format = self.resolve(false);
        claim(path)?;
        let (destination, file) = Destination::create(path)?;
        let stream: Box<dyn Write> = match format {
            Format::Report => Box::new(AutoStream::never(file.try_clone()?)),
            _ => Box::new(file.try_clone()?),
        };
        Ok(Output::new(format, stream, false, Some((destination, file))))
    }

    fn resolve(&self, on_terminal: bool) -> Format {
        match self.format {
            _ if self.json => Format::Json,
            FormatChoice::Json => Format::Json,
            FormatChoice::Report => Format::Report,
            FormatChoice::Auto if on_terminal => Format::Report,
            FormatChoice::Auto | FormatChoice::Plain => Format::Plain,
        }
    }
}

impl OutputArgs {
    /// Starts the results. Make every [`Input`] first, so that `-o` cannot name one.
    pub(crate) fn open(&self) -> Result<Output, Failure> {
        match &self.output {
            Some(path) if path != Path::new("-") => self.format.open_file(path),
            _ => Ok(self.format.open()),
        }
    }
}

/// The results of one command. Text that belongs to no item, such as a heading, is `write!`n to it.
pub(crate) struct Output {
    format: Format,
    stream: Stream,
    on_terminal: bool,
    file: Option<(Destination, File)>,
    status: Status,
    answered: bool,
}

impl Output {
    fn new(
        format: Format,
        stream: Box<dyn Write>,
        on_terminal: bool,
        file: Option<(Destination, File)>,
    ) -> Self {
        let stream = Rc::new(RefCell::new(BufWriter::with_capacity(BUFFER, stream)));
        Self { format, stream, on_terminal, file, status: Status::Answered, answered: false }
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// Opens `input` so that the results so far are flushed before each read of it, which may wait.
    pub(crate) fn tie(&self, input: &Input) -> certes::Result<impl Read + use<>> {
        Ok(Tied { source: input.open()?, results: Rc::clone(&self.stream) })
    }

    /// Writes one result as JSON, by `plain` or by `drawn`, and records what it `earned`.
    ///
    /// It is flushed only on a terminal: [`Self::tie`] an input that may keep the next one waiting.
    pub(crate) fn item(
        &mut self,
        earned: impl Into<Status>,
        report: &impl Serialize,
        plain: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        drawn: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.status = self.status.max(earned.into());
        self.answered = true;
        let stream = &mut *self.stream.borrow_mut();
        match self.format {
            Format::Json => json::write_line(stream, report)?,
            Format::Plain => plain(stream)?,
            Format::Report => drawn(stream)?,
        }
        if self.on_terminal { stream.flush() } else { Ok(()) }
    }

    /// Puts the results so far in their file, where the rest will follow. This is for a log, which
    /// must keep its rows however it ends.
    pub(crate) fn publish(&mut self) -> Result<(), Failure> {
        self.flush()?;
        self.file.take().map_or(Ok(()), |(destination, file)| destination.commit(file))
    }

    /// Reports an item of `input` that could not be read. The batch may go on.
    pub(crate) fn invalid(&mut self, input: &Input, error: &Error) -> io::Result<()> {
        self.status = Status::Refused;
        let file = input.name();
        if self.format == Format::Json {
            json::write_line(self, &Invalid::new(Some(&file), error))?;
        }
        self.flush()?;
        failure::draw(Some(&file), error);
        Ok(())
    }

    /// Ends a command whose only item could not be read.
    pub(crate) fn refuse(mut self, input: &Input, error: &Error) -> Run {
        self.invalid(input, error)?;
        self.finish()
    }

    /// Completes the output and gives the exit status.
    ///
    /// A run with an unreadable item never replaces an earlier result: its answers go beside it.
    pub(crate) fn finish(mut self) -> Run {
        self.flush()?;
        drop(self.stream);
        let failed = self.status == Status::Refused;
        if let Some((mut destination, file)) = self.file.filter(|_| self.answered || !failed) {
            if failed && let Some(aside) = destination.step_aside() {
                note(format!(
                    "the earlier result is kept; these answers are in {}",
                    aside.display()
                ));
            }
            destination.commit(file)?;
        }
        Ok(if interrupt::happened() { self.status.max(Status::Unfinished) } else { self.status })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.borrow_mut().flush()
    }
}

struct Tied {
    source: Box<dyn Read>,
    results: Stream,
}

impl Read for Tied {
    /// Results that cannot be written end the input, and fail again at the next flush.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.results.borrow_mut().flush().map_or(Ok(0), |()| self.source.read(buffer))
    }
}
