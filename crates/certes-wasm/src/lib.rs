//! The routes of the subjects that were compiled, for JavaScript. `js/engine.js` is the other side.

#![cfg(target_arch = "wasm32")]

use std::sync::Mutex;
use std::time::Duration;

use certes::request::{File, Operation};
use certes::{Budget, Cancel, Error, Result};
use certes_routes::{PAGE_ROUTES, Refusal};
use serde_json::json;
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
    fn content(host: &Host, file: usize) -> Vec<u8>;
    #[wasm_bindgen(method)]
    fn progress(host: &Host, stage: &str, done: f64, total: f64);
    #[wasm_bindgen(method, js_name = shouldStop)]
    fn should_stop(host: &Host) -> bool;
    #[wasm_bindgen(method)]
    fn report(host: &Host, json: &str);
    #[wasm_bindgen(method)]
    fn exported(host: &Host, content: Vec<u8>);
}

/// Runs a request, and gives the host each report. The result is a refusal as JSON, if it ends in one.
///
/// `names` are those of the attached files. A `series` may hold many problems, and `form` is the
/// export that is wanted of one that does not.
#[wasm_bindgen]
pub fn call(
    route: &str,
    request: &str,
    names: Vec<String>,
    seconds: Option<f64>,
    series: bool,
    form: Option<String>,
    host: &Host,
) -> Option<String> {
    let run = || -> Result<()> {
        let budget = budget(seconds, host)?;
        if let Some((_, answer)) = PAGE_ROUTES.iter().find(|it| it.0 == route) {
            return answer(request.as_bytes(), &budget).map(|it| host.report(&it.to_string()));
        }
        let operation =
            Operation::named(route).ok_or(Error::malformed("there is no such route"))?;
        let file = |(at, name)| {
            let host = host.clone();
            File::deferred(name, move || Ok(host.content(at)))
        };
        let files: Vec<File> = names.iter().enumerate().map(file).collect();
        if series {
            let mut reports = operation.call(request.as_bytes(), &files, &budget)?;
            return reports.try_for_each(|report| report.map(|json| host.report(&json)));
        }
        let answer = operation.answer(request.as_bytes(), &files, &budget)?;
        host.report(answer.json());
        if let Some(content) = form.map(|form| answer.export(&form)).transpose()?.flatten() {
            host.exported(content);
        }
        Ok(())
    };
    run().err().map(|error| json!(Refusal::from(error)).to_string())
}

fn budget(seconds: Option<f64>, host: &Host) -> Result<Budget> {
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
