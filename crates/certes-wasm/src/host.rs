//! The JavaScript that made a request, and the budget by which it watches and stops the search.

use std::sync::Mutex;
use std::time::Duration;

use certes::{Budget, Cancel, Error, Result};
use certes_routes::Refusal;
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// A phone's browser ends a page that takes much more.
const MEMORY: usize = 384 << 20;
/// How often the host is given news, and asked whether to stop.
const PERIOD: Duration = Duration::from_millis(50);

#[wasm_bindgen]
extern "C" {
    /// The caller's side of one request. None of its methods throws.
    #[derive(Clone)]
    pub type Host;
    #[wasm_bindgen(method)]
    pub(crate) fn content(host: &Host, file: usize) -> Vec<u8>;
    #[wasm_bindgen(method)]
    fn progress(host: &Host, stage: &str, done: f64, total: f64);
    #[wasm_bindgen(method, js_name = shouldStop)]
    fn should_stop(host: &Host) -> bool;
    #[wasm_bindgen(method)]
    pub(crate) fn report(host: &Host, json: &str);
    #[wasm_bindgen(method)]
    pub(crate) fn exported(host: &Host, content: Vec<u8>);
}

/// As JSON, if that is how a request ended.
pub(crate) fn refusal(ended: Result<()>) -> Option<String> {
    serde_json::to_string(&Refusal::from(ended.err()?)).ok()
}

pub(crate) fn budget(seconds: Option<f64>, host: &Host) -> Result<Budget> {
    let limit = seconds.map(Duration::try_from_secs_f64).transpose();
    let limit = limit.map_err(|_| Error::malformed("the time limit must be 0 or more seconds"))?;
    let (cancel, told, asked) = (Cancel::new(), host.clone(), host.clone());
    let (is_news_due, is_poll_due) = (every_period(), every_period());
    let budget = Budget::new()
        .memory_limit(MEMORY)
        .cancelled_by(&cancel)
        .on_progress(move |news| {
            if is_news_due() {
                told.progress(&news.stage, news.done as f64, news.total as f64);
            }
        })
        .on_check(move || {
            if is_poll_due() && asked.should_stop() {
                cancel.cancel();
            }
        });
    Ok(limit.into_iter().fold(budget, Budget::time_limit))
}

/// Says yes at most once in each period.
fn every_period() -> impl Fn() -> bool {
    let last = Mutex::new(Instant::now());
    move || {
        let Ok(mut last) = last.lock() else { return false };
        let is_due = last.elapsed() >= PERIOD;
        if is_due {
            *last = Instant::now();
        }
        is_due
    }
}
