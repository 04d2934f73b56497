//! `certes._native`: the library's operations by name, and the program, for the Python package.
//!
//! The package's own modules turn keywords into requests, and reports into objects.

mod call;
mod errors;
mod files;
mod json;
mod watch;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `certes` program and gives its exit status.
#[pyfunction]
fn program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| certes_cli::main(arguments))
}

/// As JSON, each operation's name, its exports, and the schemas of its request and its report.
#[pyfunction]
fn operations() -> String {
    certes_routes::operations().to_string()
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        call::{Answer, Series, answer, series},
        files::{File, file_from, file_of, files_at},
        json::loads,
        operations, program,
        watch::Limits,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        certes_cli::use_ffmpeg();
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
