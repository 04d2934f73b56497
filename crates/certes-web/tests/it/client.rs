//! A server of the test's own on loopback, and just enough HTTP to be rude to it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use certes_web::Server;
use serde_json::Value;

#[derive(Clone, Copy)]
pub(crate) struct Client(pub(crate) SocketAddr);

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) json: Value,
}

impl Client {
    pub(crate) fn start() -> Self {
        let server = Server::bind(0).unwrap();
        let address = server.address();
        std::thread::spawn(move || server.run());
        Self(address)
    }

    /// The headers that the page itself sends.
    pub(crate) fn headers(self) -> String {
        format!("Host: {0}\r\nOrigin: http://{0}\r\nContent-Type: application/json\r\n", self.0)
    }

    /// Sends a request and leaves the connection open.
    pub(crate) fn begin(self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.0).unwrap();
        let length = body.len();
        let head =
            format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}");
        // The server may refuse and hang up before it has read everything.
        let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
        stream
    }

    pub(crate) fn send(self, line: &str, body: &str) -> Reply {
        reply(self.begin(line, &self.headers(), body))
    }

    pub(crate) fn post(self, route: &str, body: &Value) -> Reply {
        self.send(&format!("POST /api/v1/{route}"), &body.to_string())
    }
}

pub(crate) fn reply(mut stream: TcpStream) -> Reply {
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8_lossy(&bytes);
    let (head, body) = text.split_once("\r\n\r\n").expect("a response");
    let json = serde_json::from_str(body).unwrap_or_default();
    Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), json }
}
