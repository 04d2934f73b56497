//! Files and standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use certes::{Error, Result, request};
use certes_core::text::Lines;

use super::{Failure, destination, interrupt, note};

/// The most bytes of a binary file: the largest picture, uncompressed.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// A file or standard input, not yet opened.
///
/// Its errors do not name it: pass them to [`Self::failure`] or `Output::invalid`, which do.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    path: Option<PathBuf>,
}

impl Input {
    /// The file `path`, or standard input if there is none or it is `-`. No output may replace it.
    pub(crate) fn new(path: Option<&Path>) -> Self {
        let path = path.filter(|path| *path != Path::new("-"));
        destination::protect(path);
        Self { path: path.map(Path::to_owned) }
    }

    /// The file `path`, in a process that writes no output.
    pub(super) fn unprotected(path: &Path) -> Self {
        Self { path: Some(path.to_owned()) }
    }

    /// The path, unless this is standard input.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The path as the user gave it, or `<stdin>`. It is not yet printable.
    pub(crate) fn name(&self) -> String {
        self.path().map_or_else(|| "<stdin>".to_owned(), |path| path.display().to_string())
    }

    /// Ends the command because of `error` in this input.
    pub(crate) fn failure(&self, error: Error) -> Failure {
        Failure::file(self.name(), error)
    }

    /// The raw stream.
    pub(crate) fn open(&self) -> Result<Box<dyn Read>> {
        let Some(path) = &self.path else {
            if io::stdin().is_terminal() {
                note("reading from the keyboard; name a file, or see --help");
            }
            return Ok(Box::new(StandardInput));
        };
        if path.is_dir() {
            return Err(Error::invalid("expected a file, found a folder"));
        }
        Ok(Box::new(File::open(path)?))
    }

    /// The text line by line, in constant memory.
    pub(crate) fn lines(&self) -> Result<Lines<Box<dyn Read>>> {
        self.open().map(Lines::new)
    }

    /// The whole content, for a request.
    pub(crate) fn file(&self) -> Result<request::File> {
        Ok(request::File::new(self.name(), self.bytes()?))
    }

    /// A file for a request that is read whenever it is needed, and not held.
    pub(crate) fn deferred(&self) -> request::File {
        let input = self.clone();
        request::File::deferred(self.name(), move || input.bytes())
    }

    /// The whole content, which need not be text.
    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        let size = self.path().and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
        if size > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        let mut stream = self.open()?;
        stream.by_ref().take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == MAX_FILE_BYTES && stream.read(&mut [0])? > 0 {
            return Err(too_large());
        }
        Ok(bytes)
    }
}

fn too_large() -> Error {
    Error::limit(format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20))
}

struct StandardInput;

impl Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        interrupt::while_waiting(|| io::stdin().read(buffer))
    }
}
