//! A request that was not answered, in the shape of the program's `invalid` items.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use certes::{Error, ErrorKind};

/// A refusal and its status.
#[derive(Debug)]
pub(crate) struct Refusal {
    status: StatusCode,
    body: certes_routes::Refusal,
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
        Self { status, body: error.into() }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.body)).into_response()
    }
}
