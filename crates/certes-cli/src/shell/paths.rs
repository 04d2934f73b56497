//! What the paths on a command line stand for: patterns, and folders of pictures.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use certes::{Error, Result};

use super::{Failure, Input};

/// `paths`, with each that names no file but matches some as a pattern replaced by those, in natural
/// order. The shells of Windows leave `*.png` for the program to expand.
pub(crate) fn expand_patterns(paths: &[PathBuf]) -> Vec<PathBuf> {
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let matches = |path: &PathBuf| {
        let pattern = path.to_str().filter(|_| !path.exists())?;
        let mut found: Vec<PathBuf> = glob::glob_with(pattern, options).ok()?.flatten().collect();
        found.sort_by(|a, b| natural_order(a, b));
        Some(found).filter(|found| !found.is_empty())
    };
    paths.iter().flat_map(|path| matches(path).unwrap_or_else(|| vec![path.clone()])).collect()
}

/// `paths` as inputs, each folder replaced by its pictures in natural order (2 before 10).
///
/// No paths at all means standard input.
pub(crate) fn expand_folders(paths: &[PathBuf]) -> Result<Vec<Input>, Failure> {
    expand_folders_to(paths, is_named_as_picture)
}

/// The same, for the files in each folder that are `wanted`.
pub(super) fn expand_folders_to(
    paths: &[PathBuf],
    wanted: fn(&Path) -> bool,
) -> Result<Vec<Input>, Failure> {
    if paths.is_empty() {
        return Ok(vec![Input::new(None)]);
    }
    let mut inputs = Vec::new();
    for path in paths {
        if path.is_dir() {
            let pictures = pictures_in(path, wanted).map_err(|error| Failure::file(path, error))?;
            inputs.extend(pictures.iter().map(|picture| Input::new(Some(picture))));
        } else {
            inputs.push(Input::new(Some(path)));
        }
    }
    Ok(inputs)
}

/// For another front, what a path stands for: a folder's pictures in natural order, a video, or
/// any other file. None is read until it is needed, and none may change after this.
#[cfg(any(feature = "barcode", feature = "display"))]
pub fn files_at(path: &Path) -> Result<Vec<certes::request::File>> {
    let stamp = |path: &Path| path.metadata().map(|file| (file.len(), file.modified().ok()));
    let file = |path: &PathBuf| {
        let (name, whole) = (path.display().to_string(), std::path::absolute(path)?);
        let first = stamp(&whole)?;
        Ok(certes::request::File::deferred(name, move || match stamp(&whole)? == first {
            true => Input::unprotected(&whole).bytes(),
            false => Err(Error::invalid("the file has changed since it was given")),
        }))
    };
    match path {
        _ if path.is_dir() => pictures_in(path, is_named_as_picture)?.iter().map(file).collect(),
        _ if super::is_video_file(path) => Ok(vec![super::video_file(path)]),
        _ => Ok(vec![file(&path.to_owned())?]),
    }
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
fn pictures_in(folder: &Path, wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let mut pictures = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let (is_hidden, path) =
            (entry.file_name().to_string_lossy().starts_with('.'), entry.path());
        if wanted(&path) && !is_hidden && !path.is_dir() {
            pictures.push(path);
        }
    }
    if pictures.is_empty() {
        return Err(Error::invalid("the folder holds no pictures"));
    }
    pictures.sort_by(|a, b| natural_order(a, b));
    Ok(pictures)
}
