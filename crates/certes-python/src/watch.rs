//! A search's budget, and what the calling thread does meanwhile: signals and progress.
//!
//! Python runs signal handlers only on its main thread, and only when asked. So the thread that
//! made the call looks in ten times a second, from inside the search or while it waits for one.

use std::cell::Cell;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use certes::{Budget, Cancel, Progress};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

const PERIOD: Duration = Duration::from_millis(100);

/// What a call may spend, and who hears of its progress.
#[pyclass(frozen, module = "certes._native")]
pub(crate) struct Limits {
    time: Option<Duration>,
    threads: usize,
    listener: Option<Py<PyAny>>,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(
        seconds: Option<f64>,
        threads: Option<i64>,
        listener: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let time = seconds.map(Duration::try_from_secs_f64).transpose();
        let time =
            time.map_err(|_| PyValueError::new_err("time_limit must be 0 or more seconds"))?;
        if threads.is_some_and(|threads| threads < 1) {
            return Err(PyValueError::new_err("threads must be 1 or more"));
        }
        Ok(Self { time, threads: threads.unwrap_or(0) as usize, listener })
    }
}

pub(crate) struct Watch {
    limits: Py<Limits>,
    cancel: Cancel,
    news: Mutex<Option<Progress>>,
    /// What a signal handler or the listener raised. It stops the search.
    raised: Mutex<Option<PyErr>>,
}

thread_local! {
    /// A Ctrl-C that was raised in Python code which a search called, until a watch looks in.
    static INTERRUPT: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Calls Python from within a search. Ctrl-C then stops the search, and is no failure of the call.
pub(crate) fn uninterrupted<T>(py: Python<'_>, call: impl Fn() -> PyResult<T>) -> PyResult<T> {
    match call() {
        Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => {
            INTERRUPT.set(Some(error));
            call()
        }
        result => result,
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub(crate) fn new(limits: Py<Limits>) -> Arc<Self> {
        let (news, raised) = Default::default();
        Arc::new(Self { limits, cancel: Cancel::new(), news, raised })
    }

    /// For a search on another thread, for which the caller [waits](Self::wait).
    pub(crate) fn budget(self: &Arc<Self>) -> Budget {
        let Limits { time, threads, listener } = self.limits.get();
        let mut budget = Budget::new().threads(*threads).cancelled_by(&self.cancel);
        if listener.is_some() {
            let watch = self.clone();
            budget = budget.on_progress(move |news| *locked(&watch.news) = Some(news.clone()));
        }
        time.iter().copied().fold(budget, Budget::time_limit)
    }

    /// For a search on this thread.
    pub(crate) fn budget_here(self: &Arc<Self>) -> Budget {
        let (watch, caller) = (self.clone(), thread::current().id());
        let last = Mutex::new(Instant::now());
        self.budget().on_check(move || {
            if thread::current().id() == caller && locked(&last).elapsed() >= PERIOD {
                Python::attach(|py| watch.look_in(py));
                *locked(&last) = Instant::now();
            }
        })
    }

    /// The next thing sent, or `None` if the sender has ended.
    pub(crate) fn wait<T>(&self, receiver: &Receiver<T>) -> Option<T> {
        loop {
            match receiver.recv_timeout(PERIOD) {
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| self.look_in(py)),
                received => return received.ok(),
            }
        }
    }

    pub(crate) fn stop(&self) {
        self.cancel.cancel();
    }

    /// Delivers the last news, and gives what stopped the search, if an exception did.
    pub(crate) fn settle(&self, py: Python<'_>) -> Option<PyErr> {
        self.look_in(py);
        locked(&self.raised).take()
    }

    fn look_in(&self, py: Python<'_>) {
        let news = locked(&self.news).take().filter(|_| !self.cancel.is_cancelled());
        let tell = |()| match self.limits.get().listener.as_ref().zip(news) {
            Some((listener, it)) => listener.call1(py, (it.stage, it.done, it.total)).map(drop),
            None => Ok(()),
        };
        if let Err(error) = INTERRUPT.take().map_or_else(|| py.check_signals(), Err).and_then(tell)
        {
            self.stop();
            locked(&self.raised).get_or_insert(error);
        }
    }
}
