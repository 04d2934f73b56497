//! Operations by name, from JSON to JSON.

use certes_core::Error;
use schemars::{Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Map, Value};

use super::contract::Extras;
use crate::{Budget, Result};

type Reports<'a> = Box<dyn Iterator<Item = Result<String>> + 'a>;

/// One kind of [`Request`](super::Request), for a front that offers them all alike.
#[derive(Debug)]
pub struct Operation {
    name: &'static str,
    request_schema: fn(&mut SchemaGenerator) -> Schema,
    report_schema: fn(&mut SchemaGenerator) -> Schema,
    call: for<'a> fn(&[u8], &'a Budget) -> Result<Reports<'a>>,
}

impl Operation {
    pub(super) const fn of<R: Extras>(name: &'static str) -> Self {
        Self {
            name,
            request_schema: R::json_schema,
            report_schema: SchemaGenerator::subschema_for::<R::Report>,
            call: call::<R>,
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

    /// Runs a request that is written as a JSON object, and gives each report as a line of JSON.
    ///
    /// With `"extras": true` the input must hold one problem, and its report gains an object of
    /// that name, whose content is not promised.
    pub fn call<'a>(
        &self,
        request: &[u8],
        budget: &'a Budget,
    ) -> Result<impl Iterator<Item = Result<String>> + use<'a>> {
        (self.call)(request, budget)
    }
}

#[derive(Serialize)]
struct WithExtras<T> {
    #[serde(flatten)]
    report: T,
    extras: Value,
}

fn call<'a, R: Extras>(request: &[u8], budget: &'a Budget) -> Result<Reports<'a>> {
    let (mut request, extras) = parse::<R>(request)
        .map_err(|error| Error::malformed(format!("the request is malformed: {error}")))?;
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

fn parse<R: Extras>(request: &[u8]) -> serde_json::Result<(R, bool)> {
    let mut fields: Map<String, Value> = serde_json::from_slice(request)?;
    let extras = fields.remove("extras").map_or(Ok(false), serde_json::from_value)?;
    Ok((serde_json::from_value(fields.into())?, extras))
}

fn line(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report is plain data")
}
