//! Files that appear whole or not at all.
//!
//! Output goes to a temporary file beside its destination and is renamed over it once it is on the
//! disk. Every input is registered here, and no destination may be one of them under any name.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use certes::{Error, Result};
use same_file::Handle;
use tempfile::TempPath;

use super::Failure;

/// The inputs; `None` is standard input, which may be a redirected file.
static INPUTS: Mutex<Vec<Option<PathBuf>>> = Mutex::new(Vec::new());
static OUTPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// Temporary files, for an exit that runs no destructors.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn protect(input: Option<&Path>) {
    locked(&INPUTS).push(input.map(Path::to_owned));
}

/// Ends the program at once, and leaves no temporary file behind.
pub(super) fn leave(status: i32) -> ! {
    for draft in locked(&DRAFTS).drain(..) {
        let _ = fs::remove_file(draft);
    }
    std::process::exit(status)
}

/// Replaces the file `path` with `bytes`, atomically.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let (destination, mut file) = Destination::create(path)?;
    file.write_all(bytes).map_err(|error| Failure::file(path, error))?;
    destination.commit(file)
}

/// Fails now if [`save`] would, or if another of the command's files is to go there, so that a long
/// search is not wasted on a mistyped name. Call it once for each file.
pub(crate) fn ensure_writable(path: &Path) -> Result<(), Failure> {
    if path == Path::new("-") {
        return Err(Failure::usage(
            "standard output has the results, so `-` cannot name this file",
        ));
    }
    claim(path)?;
    if is_device(path) { Ok(()) } else { Destination::create(path).map(drop) }
}

fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

/// Refuses a file that was claimed before.
pub(super) fn claim(path: &Path) -> Result<(), Failure> {
    let place = path.canonicalize().or_else(|_| std::path::absolute(path));
    let Some(place) = place.ok().filter(|_| !is_device(path)) else { return Ok(()) };
    let mut outputs = locked(&OUTPUTS);
    if outputs.contains(&place) {
        return Err(Failure::usage(format!("{} is named for two different files", path.display())));
    }
    outputs.push(place);
    Ok(())
}

/// Where a file being written will go. Dropping it discards what was written.
pub(super) struct Destination {
    path: PathBuf,
    /// `None` for a device or a pipe, which is written directly.
    draft: Option<Draft>,
}

struct Draft(TempPath);

impl Drop for Draft {
    fn drop(&mut self) {
        locked(&DRAFTS).retain(|draft| *draft != *self.0);
    }
}

impl Destination {
    pub(super) fn create(path: &Path) -> Result<(Self, File), Failure> {
        Self::open(path).map_err(|error| Failure::file(path, error))
    }

    fn open(path: &Path) -> Result<(Self, File)> {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|file| !file.is_file()) {
            return Ok((Self { path: path.to_owned(), draft: None }, File::create(path)?));
        }
        refuse_inputs(path)?;
        if is_standard_output(path) {
            let file = File::options().append(true).open(path)?;
            return Ok((Self { path: path.to_owned(), draft: None }, file));
        }
        if let Some(existing) = &existing {
            refuse_read_only(path, existing)?;
        }
        // Renaming over a link would replace the link and not the file behind it.
        let path = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        let (file, draft) = tempfile::Builder::new()
            .prefix(".certes-")
            .make_in(folder.unwrap_or(Path::new(".")), |draft| File::create_new(draft))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        locked(&DRAFTS).push(draft.to_path_buf());
        Ok((Self { path, draft: Some(Draft(draft)) }, file))
    }

    /// If an earlier result is in the way, sends this one to `FILE.partial` and returns that path.
    pub(super) fn step_aside(&mut self) -> Option<&Path> {
        self.draft.as_ref()?;
        self.path.metadata().ok().filter(|file| file.len() > 0)?;
        self.path.as_mut_os_string().push(".partial");
        Some(&self.path)
    }

    /// Puts `file`, which [`Self::create`] returned, in its place.
    pub(super) fn commit(self, file: File) -> Result<(), Failure> {
        let Some(draft) = &self.draft else { return Ok(()) };
        let rename = || -> Result<()> {
            refuse_inputs(&self.path)?;
            file.sync_all()?;
            drop(file);
            Ok(fs::rename(&draft.0, &self.path)?)
        };
        rename().map_err(|error| Failure::file(&self.path, error))
    }
}

/// `/dev/stdout` may lead to a file that the shell has opened, and is to be added to.
fn is_standard_output(path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file))
}

/// Renaming asks only the folder's permission, and would replace a file that is not to be changed.
fn refuse_read_only(path: &Path, file: &fs::Metadata) -> Result<()> {
    if file.permissions().readonly() {
        let error = Error::invalid("the file is read-only");
        return Err(error.help("choose another name, or make the file writable"));
    }
    Ok(File::options().write(true).open(path).map(drop)?)
}

fn refuse_inputs(path: &Path) -> Result<()> {
    let Ok(destination) = Handle::from_path(path) else { return Ok(()) };
    let handle = |input: &Option<PathBuf>| match input {
        None => Handle::stdin(),
        Some(path) if path.is_file() => Handle::from_path(path),
        Some(_) => Err(io::ErrorKind::NotFound.into()),
    };
    if locked(&INPUTS).iter().any(|input| handle(input).is_ok_and(|input| input == destination)) {
        return Err(
            Error::invalid("the output would replace its own input").help("choose another name")
        );
    }
    Ok(())
}
