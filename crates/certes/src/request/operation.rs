//! Operations by name, from JSON to JSON.

use std::fmt;

use certes_core::Error;
use schemars::{Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Map, Value};

use super::contract::Extras;
use super::file::{File, attaching};
use crate::{Budget, Result};

type Reports<'a> = Box<dyn Iterator<Item = Result<String>> + 'a>;

/// One kind of [`Request`](super::Request), for a front that offers them all alike.
#[derive(Debug)]
pub struct Operation {
    name: &'static str,
    request_schema: fn(&mut SchemaGenerator) -> Schema,
    report_schema: fn(&mut SchemaGenerator) -> Schema,
    exports: fn() -> Vec<&'static str>,
    call: for<'a> fn(&[u8], &[File], &'a Budget) -> Result<Reports<'a>>,
    answer: fn(&[u8], &[File], &Budget) -> Result<Answer>,
}

impl Operation {
    pub(super) const fn of<R: Extras>(name: &'static str) -> Self {
        Self {
            name,
            request_schema: R::json_schema,
            report_schema: SchemaGenerator::subschema_for::<R::Report>,
            exports: || R::EXPORTS.iter().map(|export| export.0).collect(),
            call: call::<R>,
            answer: answer::<R>,
        }
    }

    /// The subject and the verb, such as `mines/solve`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The schema of what [`Self::call`] takes.
    pub fn request_schema(&self, generator: &mut SchemaGenerator) -> Schema {
        (self.request_schema)(generator)
    }

    /// The schema of each report that [`Self::call`] gives.
    pub fn report_schema(&self, generator: &mut SchemaGenerator) -> Schema {
        (self.report_schema)(generator)
    }

    /// The forms, such as `svg`, that [`Answer::export`] may give.
    pub fn exports(&self) -> Vec<&'static str> {
        (self.exports)()
    }

    /// Runs a request that is written as a JSON object, and gives each report as a line of JSON.
    ///
    /// In place of a file it may have `{"attached": N}`, which stands for `files[N]`.
    /// With `"extras": true` the input must hold one problem, and its report gains an object of
    /// that name, whose content is not promised.
    pub fn call<'a>(
        &self,
        request: &[u8],
        files: &[File],
        budget: &'a Budget,
    ) -> Result<impl Iterator<Item = Result<String>> + use<'a>> {
        (self.call)(request, files, budget)
    }

    /// The same for an input that holds one problem, whose report can then be exported.
    pub fn answer(&self, request: &[u8], files: &[File], budget: &Budget) -> Result<Answer> {
        (self.answer)(request, files, budget)
    }
}

type Exporter = Box<dyn Fn(&str) -> Result<Option<Vec<u8>>> + Send + Sync>;

/// The report of an [`Operation`]. It keeps its request.
pub struct Answer {
    json: String,
    export: Exporter,
}

impl Answer {
    /// What the program prints with `--json`.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The report as a file in one of its operation's [forms](Operation::exports), or `None` if
    /// it has no such form. A deferred input may be fetched again, and must not have changed.
    pub fn export(&self, form: &str) -> Result<Option<Vec<u8>>> {
        (self.export)(form)
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer").field("json", &self.json).finish_non_exhaustive()
    }
}

#[derive(Serialize)]
struct WithExtras<T> {
    #[serde(flatten)]
    report: T,
    extras: Value,
}

fn call<'a, R: Extras>(request: &[u8], files: &[File], budget: &'a Budget) -> Result<Reports<'a>> {
    let (mut request, extras) = parse::<R>(request, files)?;
    if !extras {
        return Ok(Box::new(request.run_all(budget)?.map(|report| Ok(line(&report?)))));
    }
    request.prepare();
    request.check()?;
    let problem = request.read()?;
    let report = request.solve(&problem, budget)?;
    let extras = request.extras(&problem, &report);
    Ok(Box::new(std::iter::once(Ok(line(&WithExtras { report, extras })))))
}

fn answer<R: Extras>(request: &[u8], files: &[File], budget: &Budget) -> Result<Answer> {
    let (request, _) = parse::<R>(request, files)?;
    let report = request.run(budget)?;
    let json = line(&report);
    let export = move |form: &str| match R::EXPORTS.iter().find(|export| export.0 == form) {
        Some((_, make)) => make(&request, &report),
        None => Ok(None),
    };
    Ok(Answer { json, export: Box::new(export) })
}

/// The request, and whether it asks for extras.
fn parse<R: Extras>(request: &[u8], files: &[File]) -> Result<(R, bool)> {
    let parsed: serde_json::Result<_> = attaching(files, || {
        let mut fields: Map<String, Value> = serde_json::from_slice(request)?;
        let extras = fields.remove("extras").map_or(Ok(false), serde_json::from_value)?;
        Ok((serde_json::from_value(fields.into())?, extras))
    });
    parsed.map_err(|error| Error::malformed(format!("the request is malformed: {error}")))
}

fn line(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report is plain data")
}
