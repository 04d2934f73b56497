//! Files inside requests, and the `text` or `file` that is an operation's input.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::io::{Cursor, Read};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use crate::{Error, Result, decode_text};

thread_local! {
    /// What `{"attached": N}` stands for in the request that is being parsed. Serde has no other
    /// way to hand a deserialiser something that is not in its input.
    static ATTACHED: RefCell<Vec<File>> = RefCell::default();
}

/// A file's content. Its name is only ever quoted in errors. Clones share the content.
///
/// In JSON it is `{"name": "label.png", "base64": "..."}`.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Written")]
pub struct File {
    name: String,
    content: Arc<Content>,
}

enum Content {
    Held(Vec<u8>),
    Deferred(Box<dyn Fn() -> Result<Vec<u8>> + Send + Sync>),
    #[cfg(any(feature = "barcode", feature = "display"))]
    Video(crate::Video),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-file" = true, "required" = ["base64"]))]
struct Written {
    /// Quoted in errors.
    #[serde(default)]
    name: String,
    /// The content.
    #[schemars(with = "String")]
    base64: Option<String>,
    #[schemars(skip)]
    attached: Option<usize>,
}

impl File {
    /// A file that holds `bytes`.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), content: Arc::new(Content::Held(bytes.into())) }
    }

    /// A file that `load` fetches whenever it is needed, so that a long recording is never all held.
    pub fn deferred(
        name: impl Into<String>,
        load: impl Fn() -> Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), content: Arc::new(Content::Deferred(Box::new(load))) }
    }

    /// A video that the caller decodes, for the requests that take one.
    #[cfg(any(feature = "barcode", feature = "display"))]
    pub fn of_video(name: impl Into<String>, video: crate::Video) -> Self {
        Self { name: name.into(), content: Arc::new(Content::Video(video)) }
    }

    #[cfg(any(feature = "barcode", feature = "display"))]
    pub(super) fn video(&self) -> Option<crate::Video> {
        if let Content::Video(video) = &*self.content { Some(video.clone()) } else { None }
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The content, fetched now if it was deferred.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match &*self.content {
            Content::Held(bytes) => Ok(bytes.into()),
            Content::Deferred(load) => load().map(Cow::from),
            #[cfg(any(feature = "barcode", feature = "display"))]
            Content::Video(_) => Err(Error::invalid("a video cannot be used here")),
        }
    }

    /// Gives the bytes to `parse`. Any error names this file, and the request's `field`.
    pub(super) fn read<T>(
        &self,
        field: &'static str,
        parse: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        let parsed = self.bytes().and_then(|bytes| parse(&bytes));
        parsed.map_err(|error| error.in_field(field).in_file(&self.name))
    }

    pub(super) fn read_text<T>(
        &self,
        field: &'static str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        self.read(field, |bytes| parse(&decode_text(bytes)?))
    }
}

impl TryFrom<Written> for File {
    type Error = &'static str;

    fn try_from(Written { name, base64, attached }: Written) -> Result<Self, Self::Error> {
        let Some(base64) = base64 else {
            let file = attached.and_then(|at| ATTACHED.with_borrow(|files| files.get(at).cloned()));
            return file.ok_or("missing field `base64`");
        };
        Ok(Self::deferred(name, move || {
            let bytes = BASE64_STANDARD.decode(&base64);
            bytes.map_err(|error| Error::invalid(format!("expected Base64: {error}")))
        }))
    }
}

/// Runs `parse`, in which `{"attached": N}` is the file at that place in `files`.
pub(super) fn attaching<T>(files: &[File], parse: impl FnOnce() -> T) -> T {
    ATTACHED.set(files.to_vec());
    let parsed = parse();
    ATTACHED.take();
    parsed
}

impl JsonSchema for File {
    fn schema_name() -> Cow<'static, str> {
        "File".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Written::json_schema(generator)
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("File").field("name", &self.name).finish_non_exhaustive()
    }
}

pub(super) fn base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

/// A request's `file` if it has one, or else its `text`.
pub(super) struct Input {
    file: File,
    field: &'static str,
}

impl Input {
    pub(super) fn of(text: Option<&str>, file: Option<&File>) -> Result<Self> {
        match (file, text) {
            (Some(file), _) => Ok(Self { file: file.clone(), field: "file" }),
            (None, Some(text)) => Ok(Self { file: File::new("", text), field: "text" }),
            (None, None) => Err(Error::malformed("the request has no `text` and no `file`")),
        }
    }

    pub(super) fn file(file: Option<&File>) -> Result<Self> {
        Self::of(None, file).map_err(|_| Error::malformed("the request has no `file`"))
    }

    pub(super) fn read<T>(&self, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        self.file.read(self.field, parse)
    }

    pub(super) fn read_text<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.file.read_text(self.field, parse)
    }

    /// The items that `split` finds in the content. Its errors say where they were met.
    pub(super) fn stream<T, I: Iterator<Item = Result<T>>, F: FnOnce(Box<dyn Read>) -> I>(
        self,
        split: F,
    ) -> Result<impl Iterator<Item = Result<T>> + use<T, I, F>> {
        let content = self.read(|bytes| Ok(Cursor::new(bytes.to_vec())))?;
        let placed = move |error: Error| error.in_field(self.field).in_file(&self.file.name);
        Ok(split(Box::new(content)).map(move |item| item.map_err(&placed)))
    }
}
