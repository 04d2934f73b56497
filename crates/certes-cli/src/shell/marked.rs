//! The names of the pictures that `--annotate` saves.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Failure, Input};

/// Where annotated pictures go.
pub(crate) enum Marked<'a> {
    File(&'a Path),
    /// With the names used so far, in lower case for the file systems that ignore it.
    Folder(&'a Path, HashSet<String>),
}

impl<'a> Marked<'a> {
    pub(crate) fn new(path: &'a Path, pictures: usize) -> Result<Self, Failure> {
        match path.extension().filter(|_| !path.is_dir()) {
            None => {
                std::fs::create_dir_all(path).map_err(|error| Failure::file(path, error))?;
                Ok(Self::Folder(path, HashSet::new()))
            }
            Some(ending) if ending.eq_ignore_ascii_case("png") && pictures == 1 => {
                Ok(Self::File(path))
            }
            Some(_) => {
                Err(Failure::usage("--annotate needs a folder, or for one picture a .png file"))
            }
        }
    }

    pub(crate) fn path_for(&mut self, input: &Input) -> PathBuf {
        self.path_for_page(input, None)
    }

    pub(crate) fn path_for_page(&mut self, input: &Input, page: Option<usize>) -> PathBuf {
        let (folder, used) = match self {
            Self::File(path) => return path.to_path_buf(),
            Self::Folder(folder, used) => (folder, used),
        };
        let stem = input
            .path()
            .and_then(Path::file_stem)
            .map_or("stdin".into(), |it| it.to_string_lossy());
        let stem = page.map_or(stem.to_string(), |page| format!("{stem}.page-{page}"));
        let (mut name, mut copy) = (format!("{stem}.annotated.png"), 1);
        while !used.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{stem}-{copy}.annotated.png");
        }
        folder.join(name)
    }
}
