//! Version 1 of the JSON routes, documented in `docs/page.md`.
//!
//! A route is a plain function from a request and a budget to a report. [`solving`] gives each the
//! same limits, and keeps parsing, solving and serialising off the serving thread.

mod barcode;
mod display;
mod guess;
mod mines;
mod plan;
mod upload;

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{FromRequest, Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use certes::Budget;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::jobs::{Jobs, Terms};
use crate::{LARGEST_BODY, Refusal};

type Answer<T> = Result<T, Refusal>;

pub(crate) fn routes() -> Router {
    Router::new()
        .route("/barcode/encode", solving(barcode::encode))
        .route("/barcode/read", solving(barcode::read))
        .route("/display/diagnose", solving(display::diagnose))
        .route("/guess/next", solving(guess::next))
        .route("/mines/explain", solving(mines::explain))
        .route("/mines/solve", solving(mines::solve))
        .route("/plan/solve", solving(plan::solve))
        .route("/page/game", solving(mines::game))
        .route("/page/text", solving(upload::text))
        .route("/jobs/{name}", get(progress).delete(stop))
        .with_state(Jobs::new())
}

fn solving<Q, R>(route: fn(Q, &Budget) -> Answer<R>) -> MethodRouter<Arc<Jobs>>
where
    Q: DeserializeOwned + 'static,
    R: Serialize + 'static,
{
    let handler = move |State(jobs): State<Arc<Jobs>>,
                        terms: Result<Query<Terms>, QueryRejection>,
                        request: Request| async move {
        let Query(terms) =
            terms.map_err(|error| Refusal::new(error.status(), error.body_text()))?;
        let job = jobs.admit(terms).await?;
        let body = read_body(request).await?;
        job.run(move |budget| {
            let request = serde_json::from_slice(&body).map_err(|error| {
                Refusal::new(StatusCode::BAD_REQUEST, format!("the request is malformed: {error}"))
            })?;
            drop(body);
            Ok(Json(route(request, budget)?).into_response())
        })
        .await
    };
    post(handler)
}

/// A client that sends its body this slowly would otherwise keep a seat for ever.
const UPLOAD_TIME: std::time::Duration = std::time::Duration::from_secs(20);

async fn read_body(request: Request) -> Answer<Bytes> {
    // A form on another site cannot send this type without asking first, and is never told yes.
    let kind = request.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let essence = kind.and_then(|kind| kind.split(';').next()).unwrap_or_default();
    if !essence.trim().eq_ignore_ascii_case("application/json") {
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "expected application/json"));
    }
    let body = tokio::time::timeout(UPLOAD_TIME, Bytes::from_request(request, &())).await;
    let late = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive");
    body.map_err(late)?.map_err(|error| match error.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Refusal::new(status, format!("the request is larger than {} MiB", LARGEST_BODY >> 20))
        }
        status => Refusal::new(status, error.body_text()),
    })
}

type JobPath = Result<Path<String>, PathRejection>;

fn job_name(path: JobPath) -> Answer<String> {
    path.map(|Path(name)| name).map_err(|error| Refusal::new(error.status(), error.body_text()))
}

async fn progress(State(jobs): State<Arc<Jobs>>, path: JobPath) -> Answer<impl IntoResponse> {
    jobs.progress(&job_name(path)?).map(|progress| Json(json!({ "progress": progress })))
}

async fn stop(State(jobs): State<Arc<Jobs>>, path: JobPath) -> Answer<impl IntoResponse> {
    jobs.stop(&job_name(path)?).map(|()| StatusCode::NO_CONTENT)
}

/// A report as `--json` prints it, and on request what the page shows beside it.
#[derive(Serialize)]
struct WithExtras<R> {
    #[serde(flatten)]
    report: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    extras: Option<serde_json::Value>,
}

impl<R> WithExtras<R> {
    fn new(report: R, wanted: bool, make: impl FnOnce(&R) -> serde_json::Value) -> Self {
        Self { extras: wanted.then(|| make(&report)), report }
    }
}
