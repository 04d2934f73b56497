//! `certes generate`: completions, man pages and schemas, made from the definitions they describe.

use std::io::Write;
use std::path::PathBuf;

use certes_core::text::list;
use clap::{CommandFactory, Subcommand};

use crate::shell::{Failure, INVALID_SCHEMA, Run, Schemas, Status};

const SCHEMAS: &[Schemas] = &[
    #[cfg(feature = "display")]
    crate::display::SCHEMAS,
    #[cfg(feature = "barcode")]
    crate::barcode::SCHEMAS,
    #[cfg(feature = "guess")]
    crate::guess::SCHEMAS,
    #[cfg(feature = "plan")]
    crate::plan::SCHEMAS,
    #[cfg(feature = "mines")]
    crate::mines::SCHEMAS,
    #[cfg(feature = "rules")]
    crate::rules::SCHEMAS,
    INVALID_SCHEMA,
];

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print the completion script for a shell
    #[command(after_help = "Examples:
  certes generate completions bash > ~/.local/share/bash-completion/completions/certes")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write a man page for every command into a folder
    #[command(after_help = "Examples:\n  certes generate man ~/.local/share/man/man1")]
    Man {
        /// The folder, which is made if it is missing
        folder: PathBuf,
    },
    /// Print the JSON Schema of a command's --json output, or list the schemas
    #[command(
        after_help = "Examples:\n  certes generate schema\n  certes generate schema mines-solve"
    )]
    Schema {
        /// The command, such as mines-solve
        name: Option<String>,
    },
}

pub(crate) fn run(command: Command) -> Run {
    let mut text = Vec::new();
    match command {
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut crate::Cli::command(), "certes", &mut text);
        }
        Command::Man { folder } => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(crate::Cli::command(), &folder))
            .map_err(|error| Failure::file(&folder, error))?,
        Command::Schema { name } => text = schema(name.as_deref())?.into_bytes(),
    }
    std::io::stdout().write_all(&text)?;
    Ok(Status::Answered)
}

fn schema(wanted: Option<&str>) -> Result<String, Failure> {
    let mut schemas = SCHEMAS.iter().copied().flatten();
    let names = schemas.clone().map(|(name, _)| name);
    let Some(wanted) = wanted else {
        return Ok(names.map(|name| format!("{name}\n")).collect());
    };
    match schemas.find(|(name, _)| *name == wanted) {
        Some((name, make)) => {
            let mut schema = make();
            schema.insert("title".to_owned(), (*name).into());
            Ok(format!("{:#}\n", schema.as_value()))
        }
        None => Err(Failure::usage(format!("expected {}, found `{wanted}`", list(names, "or")))),
    }
}
