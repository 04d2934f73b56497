//! Version 1 of the JSON routes, documented in `docs/page.md`.
//!
//! Each of the library's operations is a route. [`solving`] gives all the same limits, and keeps
//! parsing, solving and serialising off the serving thread.

mod openapi;

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{FromRequest, Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use certes::request::Operation;
use certes::{Budget, Error};
use certes_routes::{PAGE_ROUTES, PageRoute};
use serde_json::json;

use crate::jobs::{JobQuery, Jobs};
use crate::{MAX_BODY_BYTES, Refusal};

type Answer<T> = Result<T, Refusal>;

/// The most bytes of reports in one answer, which is made whole before it is sent.
const MAX_ANSWER_BYTES: usize = 256 << 20;

pub(crate) fn routes() -> Router {
    let add = |router: Router<_>, operation: &'static Operation| {
        let route = solving(move |body, budget| reports(operation, body, budget));
        router.route(&format!("/{}", operation.name()), route)
    };
    let add_page = |router: Router<_>, &(name, route): &(&str, PageRoute)| {
        let route = solving(move |body, budget| Ok(Json(route(body, budget)?).into_response()));
        router.route(&format!("/{name}"), route)
    };
    (Operation::ALL.iter().fold(PAGE_ROUTES.iter().fold(Router::new(), add_page), add))
        .route("/openapi.json", get(async || Json(openapi::document())))
        .route("/jobs/{name}", get(progress).delete(stop))
        .with_state(Jobs::new())
}

/// What `--json` prints: one report, or for a stream of problems a line for each.
fn reports(operation: &Operation, body: &[u8], budget: &Budget) -> certes::Result<Response> {
    let (mut lines, mut count) = (String::new(), 0);
    for report in operation.call(body, &[], budget)? {
        lines += &(report? + "\n");
        count += 1;
        if count > 1 && lines.len() > MAX_ANSWER_BYTES {
            let message = format!("the answer is larger than {} MiB", MAX_ANSWER_BYTES >> 20);
            return Err(Error::limit(message).help("send fewer problems at once"));
        }
    }
    let kind = if count == 1 { "application/json" } else { "application/jsonl" };
    Ok(([(header::CONTENT_TYPE, kind)], lines).into_response())
}

fn solving(
    route: impl Fn(&[u8], &Budget) -> certes::Result<Response> + Copy + Send + Sync + 'static,
) -> MethodRouter<Arc<Jobs>> {
    let handler = move |State(jobs): State<Arc<Jobs>>,
                        query: Result<Query<JobQuery>, QueryRejection>,
                        request: Request| async move {
        let Query(query) =
            query.map_err(|error| Refusal::new(error.status(), error.body_text()))?;
        let job = jobs.admit(query).await?;
        let body = read_body(request).await?;
        job.run(move |budget| Ok(route(&body, budget)?)).await
    };
    post(handler)
}

/// A client that sends its body this slowly would otherwise hold a slot for ever.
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
            Refusal::new(status, format!("the request is larger than {} MiB", MAX_BODY_BYTES >> 20))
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
