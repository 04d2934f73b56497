//! The library's errors, and its panics, as the exceptions of `certes._errors`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use certes::{Error, ErrorKind};
use pyo3::prelude::*;

pyo3::import_exception!(certes._errors, InputError);
pyo3::import_exception!(certes._errors, InternalError);
pyo3::import_exception!(certes._errors, LimitError);
pyo3::import_exception!(certes._errors, UsageError);

/// Runs `work`, which needs no interpreter.
pub(crate) fn guarded<T>(work: impl FnOnce() -> certes::Result<T>) -> PyResult<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(exception),
        Err(_) => Err(InternalError::new_err("a fault in Certes; its place is on standard error")),
    }
}

fn exception(error: Error) -> PyErr {
    let file = error.file().map(str::to_owned);
    let details = (error.to_string(), file, error.field(), error.line(), error.column());
    match error.kind() {
        ErrorKind::Limit => LimitError::new_err(details),
        ErrorKind::Malformed => UsageError::new_err(details),
        _ => InputError::new_err(details),
    }
}
