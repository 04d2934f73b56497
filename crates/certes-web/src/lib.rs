//! The local page of Certes and its JSON routes.
//!
//! This crate is an implementation detail of `certes serve`; its routes are what is promised. It
//! deduces nothing: a route hands its body to one of the `certes` library's operations and returns the
//! report. It opens no file that a request names, because every input arrives in the body.

mod api;
mod assets;
mod guard;
mod jobs;
mod refusal;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::{Router, http::StatusCode};

use refusal::Refusal;

/// The most bytes in a request: a few hundred camera frames, or one large photograph, in Base64.
const MAX_BODY_BYTES: usize = 64 << 20;

/// The workbench, listening on the loopback interface.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Starts listening; port 0 picks a free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { address: listener.local_addr()?, listener })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Answers requests until the process ends.
    pub fn run(self) -> io::Result<()> {
        let app = Router::new()
            .nest("/api/v1", api::routes())
            .merge(assets::routes())
            .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such route"))
            .method_not_allowed_fallback(async || {
                Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the route takes another method")
            })
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(from_fn_with_state(self.address.port(), guard::admit));
        self.listener.set_nonblocking(true)?;
        // Searches run on threads of their own, so one thread is enough to move the bytes.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let listener = axum::serve::ListenerExt::tap_io(listener, |stream| {
                // Without this a small answer can wait 40 ms for the acknowledgement of the last.
                let _ = stream.set_nodelay(true);
            });
            axum::serve(listener, app).await
        })
    }
}
