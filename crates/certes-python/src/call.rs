//! Running an operation with the interpreter released.

use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use certes::request::{self, Operation};
use pyo3::exceptions::{PyBaseException, PyValueError};
use pyo3::prelude::*;

use crate::errors::guarded;
use crate::files::File;
use crate::watch::{Limits, Watch, locked};

/// These share out their work and then wait, when they could see no signal, so they get a thread of
/// their own. The rest often take less time than starting one.
const SHARED_OUT: [&str; 3] = ["guess/", "plan/", "mines/play"];
/// As much as a program's main thread has.
const STACK: usize = 8 << 20;

/// A report, which can be exported.
#[pyclass(frozen, module = "certes._native")]
pub(crate) struct Answer(request::Answer);

#[pymethods]
impl Answer {
    fn json(&self) -> &str {
        self.0.json()
    }

    fn export(&self, py: Python<'_>, form: &str) -> PyResult<Option<Vec<u8>>> {
        py.detach(|| guarded(|| self.0.export(form)))
    }
}

fn named(name: &str) -> PyResult<&'static Operation> {
    Operation::named(name).ok_or_else(|| PyValueError::new_err(format!("no operation {name}")))
}

fn contents(files: &[Py<File>]) -> Vec<request::File> {
    files.iter().map(|file| file.get().0.clone()).collect()
}

/// Answers one problem. If an exception stopped the search, that comes beside what was proved.
#[pyfunction]
pub(crate) fn answer(
    py: Python<'_>,
    name: &str,
    request: &str,
    files: Vec<Py<File>>,
    limits: Py<Limits>,
) -> PyResult<(Answer, Option<Py<PyBaseException>>)> {
    let (operation, files, watch) = (named(name)?, contents(&files), Watch::new(limits));
    let run = |budget| guarded(|| operation.answer(request.as_bytes(), &files, &budget));
    let answered = py.detach(|| {
        if !SHARED_OUT.iter().any(|start| name.starts_with(start)) {
            return run(watch.budget_here());
        }
        let ((sender, receiver), budget) = (sync_channel(1), watch.budget());
        thread::scope(|scope| {
            let search = move || drop(sender.send(run(budget)));
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, search)?;
            watch.wait(&receiver).expect("a guarded search always answers")
        })
    });
    match (answered, watch.settle(py)) {
        (Ok(answer), raised) => Ok((Answer(answer), raised.map(|it| it.into_value(py)))),
        (Err(error), raised) => Err(raised.unwrap_or(error)),
    }
}

/// Reports as lines of JSON, made one ahead of the reader. Dropping it ends the work.
#[pyclass(frozen, module = "certes._native")]
pub(crate) struct Series {
    watch: Arc<Watch>,
    reports: Mutex<Receiver<PyResult<String>>>,
}

#[pymethods]
impl Series {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let report = py.detach(|| self.watch.wait(&locked(&self.reports)));
        self.watch.settle(py).map_or(report.transpose(), Err)
    }
}

impl Drop for Series {
    fn drop(&mut self) {
        self.watch.stop();
    }
}

/// Answers each problem of a stream.
#[pyfunction]
pub(crate) fn series(
    name: &str,
    request: String,
    files: Vec<Py<File>>,
    limits: Py<Limits>,
) -> PyResult<Series> {
    let (operation, files, watch) = (named(name)?, contents(&files), Watch::new(limits));
    let ((sender, receiver), budget) = (sync_channel(0), watch.budget());
    thread::Builder::new().stack_size(STACK).spawn(move || {
        let ended = guarded(|| {
            for report in operation.call(request.as_bytes(), &files, &budget)? {
                if sender.send(guarded(|| report)).is_err() {
                    break;
                }
            }
            Ok(())
        });
        if let Err(error) = ended {
            drop(sender.send(Err(error)));
        }
    })?;
    Ok(Series { watch, reports: Mutex::new(receiver) })
}
