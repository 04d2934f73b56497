//! A request that was not answered, in the shape of the program's `invalid` items.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use certes::{Error, ErrorKind};
use certes_core::Invalid;
use schemars::JsonSchema;
use serde::Serialize;

/// Why a request was not answered.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    #[serde(flatten)]
    invalid: Box<Invalid>,
    /// The field of the request at fault, so that the page can show the error beside it.
    field: Option<&'static str>,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, message: impl AsRef<str>) -> Self {
        Self { status, ..Error::invalid(message).into() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Malformed => StatusCode::BAD_REQUEST,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self { status, invalid: Box::new(Invalid::new(error.file(), &error)), field: error.field() }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
