//! Files and standard input.

use std::cmp::Ordering;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use certes::{Error, Result};
use certes_core::text::{LONGEST_TEXT, Lines};

use super::{Failure, destination, interrupt, note};

/// The most bytes of a binary file: the largest picture, uncompressed.
const LARGEST_FILE: u64 = 512 << 20;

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

    /// The whole text.
    pub(crate) fn text(&self) -> Result<String> {
        self.size_within(LONGEST_TEXT as u64)?;
        self.lines()?.read_to_string()
    }

    /// The whole content, which need not be text.
    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.size_within(LARGEST_FILE)? as usize);
        let mut stream = self.open()?;
        stream.by_ref().take(LARGEST_FILE).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == LARGEST_FILE && stream.read(&mut [0])? > 0 {
            return Err(too_large(LARGEST_FILE));
        }
        Ok(bytes)
    }

    /// The size if it is known, else 0.
    fn size_within(&self, limit: u64) -> Result<u64> {
        let size = self.path().and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
        if size > limit { Err(too_large(limit)) } else { Ok(size) }
    }
}

fn too_large(limit: u64) -> Error {
    Error::limit(format!("the file is larger than {} MiB", limit >> 20))
}

struct StandardInput;

impl Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        interrupt::while_waiting(|| io::stdin().read(buffer))
    }
}

/// `paths` as inputs, each folder replaced by its pictures in natural order (2 before 10).
///
/// No paths at all means standard input.
pub(crate) fn expand_folders(paths: &[PathBuf]) -> Result<Vec<Input>, Failure> {
    if paths.is_empty() {
        return Ok(vec![Input::new(None)]);
    }
    let mut inputs = Vec::new();
    for path in paths {
        if path.is_dir() {
            let pictures = pictures_in(path).map_err(|error| Failure::file(path, error))?;
            inputs.extend(pictures.iter().map(|picture| Input::new(Some(picture))));
        } else {
            inputs.push(Input::new(Some(path)));
        }
    }
    Ok(inputs)
}

/// Whether the file's ending is that of a picture that can be read.
pub(crate) fn is_named_as_picture(path: &Path) -> bool {
    const ENDINGS: [&str; 12] =
        ["png", "jpg", "jpeg", "bmp", "tif", "tiff", "webp", "gif", "pnm", "pbm", "pgm", "ppm"];
    let ending = path.extension().unwrap_or_default();
    ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// The order in which people number files: 2 before 10.
pub(crate) fn natural_order(a: &Path, b: &Path) -> Ordering {
    natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then_with(|| a.cmp(b))
}

/// Pictures are chosen by name here, so that a damaged one is reported and not passed over.
fn pictures_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut pictures = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let (is_hidden, path) =
            (entry.file_name().to_string_lossy().starts_with('.'), entry.path());
        if is_named_as_picture(&path) && !is_hidden && !path.is_dir() {
            pictures.push(path);
        }
    }
    if pictures.is_empty() {
        return Err(Error::invalid("the folder holds no pictures"));
    }
    pictures.sort_by(|a, b| natural_order(a, b));
    Ok(pictures)
}
