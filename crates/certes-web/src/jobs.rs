//! Runs the library off the serving thread, within limits, where it can be watched and stopped.
//!
//! A job ends in one of three ways. It finishes; or `DELETE /jobs/NAME` or its time limit stops it and
//! the request gets the unfinished report; or the client hangs up, which drops the request's future
//! and with it cancels the search. A slot is held until the search itself has returned.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use certes::{Budget, Cancel, Progress};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Refusal;

/// Requests being read or solved at once.
const SLOTS: usize = 4;
/// Long enough for a cancelled search to leave its slot.
const QUEUE_TIME: Duration = Duration::from_secs(2);
/// A quarter of the 2 GiB that the program promises, less room for the request.
const MEMORY_PER_JOB: usize = 384 << 20;
const DEFAULT_SECONDS: f64 = 30.0;
const MAX_SECONDS: f64 = 600.0;

/// The query string of a solving route.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct JobQuery {
    /// A name of the client's choosing, by which to watch or stop the job.
    job: Option<String>,
    /// The seconds after which the search stops: 30 by default, 600 at most.
    time_limit: Option<f64>,
}

#[derive(Default)]
struct Watch {
    cancel: Cancel,
    progress: Mutex<Option<Progress>>,
}

pub(crate) struct Jobs {
    slots: Arc<Semaphore>,
    named: Mutex<HashMap<String, Arc<Watch>>>,
}

/// A job that has a slot. Dropping it cancels the work.
pub(crate) struct Job {
    jobs: Arc<Jobs>,
    name: Option<String>,
    watch: Arc<Watch>,
    limit: Duration,
    slot: Arc<OwnedSemaphorePermit>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Jobs {
    pub(crate) fn new() -> Arc<Self> {
        Arc::new(Self { slots: Arc::new(Semaphore::new(SLOTS)), named: Mutex::default() })
    }

    pub(crate) async fn admit(self: Arc<Self>, query: JobQuery) -> Result<Job, Refusal> {
        let seconds = query.time_limit.unwrap_or(DEFAULT_SECONDS);
        if !(0.0..=MAX_SECONDS).contains(&seconds) {
            let message = format!("time_limit must be from 0 to {MAX_SECONDS} seconds");
            return Err(Refusal::new(StatusCode::BAD_REQUEST, message));
        }
        let slot = tokio::time::timeout(QUEUE_TIME, self.slots.clone().acquire_owned()).await;
        let Ok(Ok(slot)) = slot else {
            let message = format!("{SLOTS} searches are running already; stop one or try again");
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, message));
        };
        let watch = Arc::<Watch>::default();
        if let Some(name) = &query.job {
            let mut named = locked(&self.named);
            if named.contains_key(name) {
                return Err(Refusal::new(StatusCode::CONFLICT, "a job of that name is running"));
            }
            named.insert(name.clone(), watch.clone());
        }
        let limit = Duration::from_secs_f64(seconds);
        Ok(Job { jobs: self, name: query.job, watch, limit, slot: Arc::new(slot) })
    }

    /// The latest news from the job `name`, if it has given any.
    pub(crate) fn progress(&self, name: &str) -> Result<Option<Progress>, Refusal> {
        self.find(name).map(|watch| locked(&watch.progress).clone())
    }

    pub(crate) fn stop(&self, name: &str) -> Result<(), Refusal> {
        self.find(name).map(|watch| watch.cancel.cancel())
    }

    fn find(&self, name: &str) -> Result<Arc<Watch>, Refusal> {
        let watch = locked(&self.named).get(name).cloned();
        watch.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "no job of that name is running"))
    }
}

impl Job {
    pub(crate) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Budget) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let watch = self.watch.clone();
        let budget = Budget::new()
            .time_limit(self.limit)
            .memory_limit(MEMORY_PER_JOB)
            .cancelled_by(&watch.cancel)
            .on_progress(move |progress| *locked(&watch.progress) = Some(progress.clone()));
        let slot = self.slot.clone();
        let solving = tokio::task::spawn_blocking(move || {
            let _slot = slot;
            work(&budget)
        });
        let failed = |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the solver failed");
        solving.await.map_err(failed)?
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.watch.cancel.cancel();
        if let Some(name) = &self.name {
            locked(&self.jobs.named).remove(name);
        }
    }
}
