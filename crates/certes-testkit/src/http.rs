//! Just enough HTTP to talk, and to be rude, to a server of the test's own on loopback.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;

/// A client of the server at this address.
#[derive(Clone, Copy)]
pub struct Client(pub SocketAddr);

/// What the server sent back.
#[derive(Debug)]
pub struct Reply {
    /// The status code.
    pub status: u16,
    /// The status line and the headers.
    pub head: String,
    /// The body.
    pub body: String,
    /// The body as JSON, or null if it is not one value.
    pub json: Value,
}

impl Client {
    /// The headers that the page itself sends.
    pub fn headers(self) -> String {
        format!("Host: {0}\r\nOrigin: http://{0}\r\nContent-Type: application/json\r\n", self.0)
    }

    /// Sends a request and leaves the connection open.
    pub fn begin(self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.0).unwrap();
        let length = body.len();
        let head =
            format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}");
        // The server may refuse and hang up before it has read everything.
        let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
        stream
    }

    /// Sends a request such as `GET /`, as the page would.
    pub fn send(self, line: &str, body: &str) -> Reply {
        reply(self.begin(line, &self.headers(), body))
    }

    /// Calls a route such as `mines/solve`.
    pub fn post(self, route: &str, body: &Value) -> Reply {
        self.send(&format!("POST /api/v1/{route}"), &body.to_string())
    }
}

/// Reads the answer to a request that was begun.
pub fn reply(mut stream: TcpStream) -> Reply {
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8_lossy(&bytes);
    let (head, body) = text.split_once("\r\n\r\n").expect("a response");
    let json = serde_json::from_str(body).unwrap_or_default();
    Reply {
        status: head[9..12].parse().unwrap(),
        head: head.to_owned(),
        body: body.to_owned(),
        json,
    }
}
