//! Any route of the subjects that were compiled.

use certes::request::{File, Operation};
use certes::{Error, Result};
use certes_routes::PAGE_ROUTES;
use wasm_bindgen::prelude::*;

use crate::host::{Host, budget, refusal};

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
    refusal(run())
}
