//! The server, spoken to over a socket.

mod client;
mod guard;
mod jobs;
mod routes;
