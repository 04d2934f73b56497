//! The `certes` program.

fn main() -> std::process::ExitCode {
    certes_cli::main(std::env::args_os()).into()
}
