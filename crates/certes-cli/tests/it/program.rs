//! Starts the program and collects what it did.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use certes_testkit::http::Client;
use serde_json::{Value, json};

/// The build of a release whose behaviour is being recorded, if one is.
pub(crate) fn recorded_release() -> Option<String> {
    std::env::var("CERTES_RECORD").ok()
}

/// The program with `arguments`, in the root of the repository, with every stream piped.
pub(crate) fn command(arguments: &[&str]) -> Command {
    let program = recorded_release().unwrap_or(env!("CARGO_BIN_EXE_certes").into());
    let mut command = Command::new(program);
    command.args(arguments).current_dir(certes_testkit::root()).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs the program to its end with `input` on standard input.
pub(crate) fn certes(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut child = command(arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The program may refuse its input without reading it all.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let ran = Ran {
        status: output.status.code().expect("an exit status, not a signal"),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    };
    assert!(!ran.stderr.contains("panicked"), "{ran:?}");
    ran
}

#[derive(Debug, PartialEq)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Ran {
    /// Every line of standard output as JSON.
    pub(crate) fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The only line of standard output as JSON.
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// `certes serve` on a free port, until this is dropped.
pub(crate) struct Served {
    child: Child,
    pub(crate) client: Client,
}

impl Served {
    pub(crate) fn start() -> Self {
        let mut child = command(&["serve", "--port", "0"]).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = first.strip_prefix("http://").expect("an address first");
        Self { child, client: Client(address.parse().unwrap()) }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// `value` with each `"<PATH"` replaced by that file's text, and each `"@PATH"` by the file itself,
/// or for a folder by its files.
pub(crate) fn with_contents(value: &Value) -> Value {
    let upload = |path: &std::path::Path| {
        let base64 = BASE64_STANDARD.encode(std::fs::read(path).unwrap());
        json!({ "name": path.file_name().unwrap().to_str(), "base64": base64 })
    };
    let marked = value.as_str().and_then(|text| text.split_at_checked(1));
    match (value, marked.map(|(mark, path)| (mark, certes_testkit::root().join(path)))) {
        (Value::Object(fields), _) => fields.iter().map(|it| (it.0, with_contents(it.1))).collect(),
        (Value::Array(items), _) => items.iter().map(with_contents).collect(),
        (_, Some(("<", path))) => std::fs::read_to_string(path).unwrap().into(),
        (_, Some(("@", path))) if path.is_file() => upload(&path),
        (_, Some(("@", folder))) => {
            let mut paths: Vec<_> =
                folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
            paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
            paths.iter().map(|path| upload(path)).collect()
        }
        _ => value.clone(),
    }
}
