//! What the server and the packages for Python and JavaScript share, beside the library's operations.
//!
//! This crate is an implementation detail of those three.

mod page;

use certes::Error;
use certes::request::Operation;
use certes_core::Invalid;
pub use page::{PAGE_ROUTES, PageRoute};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::{Value, json};

/// Why a request was not answered.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Refusal {
    #[serde(flatten)]
    invalid: Box<Invalid>,
    /// The field of the request at fault, so that the page can show the error beside it.
    field: Option<&'static str>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { invalid: Box::new(Invalid::new(error.file(), &error)), field: error.field() }
    }
}

/// Each operation's name, its exports, and the schemas of its request and its report. The packages'
/// functions and types are made from this.
pub fn operations() -> Value {
    let describe = |operation: &Operation| {
        let settings = SchemaSettings::draft2020_12;
        let mut requests = settings().with(|it| it.inline_subschemas = true).into_generator();
        let mut reports = settings().for_serialize().into_generator();
        json!({
            "name": operation.name(),
            "exports": operation.exports(),
            "request": operation.request_schema(&mut requests),
            "report": operation.report_schema(&mut reports),
            "$defs": reports.definitions(),
        })
    };
    Operation::ALL.iter().map(describe).collect()
}
