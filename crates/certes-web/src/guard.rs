//! Keeps other sites out.
//!
//! Listening on loopback is not enough, since any page in the user's browser can send requests here.
//! A foreign `Host` means DNS rebinding and a foreign `Origin` a cross-site request; both are
//! refused. Every response forbids scripts, styles and connections that are not the page's own.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::Refusal;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' blob:; media-src blob:; connect-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub(crate) async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers(), port) {
        Some(reason) => Refusal::new(StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(headers: &HeaderMap, port: u16) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, stated_port) = host.split_once(':').unwrap_or((host, "80"));
    let is_loopback = name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    if !is_loopback || stated_port.parse() != Ok(port) {
        return Some("the Host header does not name this server");
    }
    let own = format!("http://{host}");
    let foreign = headers.get_all(header::ORIGIN).iter().any(|origin| *origin != own);
    foreign.then_some("requests from other sites are refused")
}
