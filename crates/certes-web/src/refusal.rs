//! A request that was not answered, in the shape of the program's `invalid` items.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use certes::Error;
use certes_core::Invalid;
use serde::Serialize;

#[derive(Debug, Serialize)]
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

    /// `error` was met in the request's `field`, in the uploaded file `file` if there is one.
    pub(crate) fn within(field: &'static str, file: Option<&str>, error: &Error) -> Self {
        let invalid = Box::new(Invalid::new(file, error));
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, invalid, field: Some(field) }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { field: None, ..Self::within("", None, &error) }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

/// Names the field that a library error came from.
pub(crate) trait Blame<T> {
    fn blame(self, field: &'static str) -> Result<T, Refusal>;
}

impl<T> Blame<T> for certes::Result<T> {
    fn blame(self, field: &'static str) -> Result<T, Refusal> {
        self.map_err(|error| Refusal::within(field, None, &error))
    }
}
