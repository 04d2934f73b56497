//! `certes serve`.

use std::io::{self, ErrorKind, Write};

use certes::Error;
use certes_web::Server;

use crate::shell::{Run, Status, note};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  certes serve             Then open the address that it prints
  certes serve --port 0    On any free port")]
pub(crate) struct Arguments {
    /// The port on this machine; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8960)]
    port: u16,
}

pub(crate) fn run(Arguments { port }: Arguments) -> Run {
    let server = Server::bind(port).map_err(|error| {
        let message = match error.kind() {
            ErrorKind::AddrInUse => format!("port {port} is already in use"),
            _ => format!("cannot listen on port {port}: {error}"),
        };
        Error::invalid(message).help("choose another with --port N, or any free one with --port 0")
    })?;
    writeln!(io::stdout(), "http://{}", server.address())?;
    note("open that address in a browser; Ctrl-C stops the server");
    server.run().map_err(|error| Error::invalid(format!("the server stopped: {error}")))?;
    Ok(Status::Answered)
}
