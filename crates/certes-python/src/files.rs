//! The files that a request is given beside its JSON.

use std::path::PathBuf;

use certes::{Error, request};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::guarded;
use crate::watch::uninterrupted;

/// A file for a request.
#[pyclass(frozen, module = "certes._native")]
pub(crate) struct File(pub(crate) request::File);

/// The file or video at a path, or the pictures in a folder.
#[pyfunction]
pub(crate) fn files_at(path: PathBuf) -> PyResult<Vec<File>> {
    let named = |error: Error| error.in_file(&path.to_string_lossy());
    Ok(guarded(|| certes_cli::files_at(&path).map_err(named))?.into_iter().map(File).collect())
}

/// A file that holds `content`.
#[pyfunction]
pub(crate) fn file_of(name: String, content: &[u8]) -> File {
    File(request::File::new(name, content))
}

/// A file whose bytes `make` gives whenever they are needed.
#[pyfunction]
pub(crate) fn file_from(name: String, make: Py<PyAny>) -> File {
    let fetch = move |py: Python<'_>| -> PyResult<Vec<u8>> {
        Ok(uninterrupted(py, || make.call0(py))?.extract::<PyBackedBytes>(py)?.to_vec())
    };
    File(request::File::deferred(name, move || {
        Python::attach(|py| fetch(py).map_err(|error| Error::invalid(error.value(py).to_string())))
    }))
}
