//! The server, spoken to over a socket.

mod guard;
mod jobs;
mod routes;

use certes_testkit::http::Client;
use certes_web::Server;

/// Starts a server of the test's own.
fn start() -> Client {
    let server = Server::bind(0).unwrap();
    let address = server.address();
    std::thread::spawn(move || server.run());
    Client(address)
}
