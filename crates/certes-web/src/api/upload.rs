//! Files inside requests.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use certes::{Budget, Error};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Answer;
use crate::Refusal;

/// A file's content. Its name is only ever quoted back, never opened.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Upload {
    #[serde(default)]
    pub(super) name: String,
    base64: String,
}

impl Upload {
    /// Gives the bytes to `parse`, and blames the request's `field` for any error.
    pub(super) fn read<T>(
        &self,
        field: &'static str,
        parse: impl FnOnce(&[u8]) -> certes::Result<T>,
    ) -> Answer<T> {
        let name = Some(self.name.as_str()).filter(|name| !name.is_empty());
        let parsed = self.bytes().and_then(|bytes| parse(&bytes));
        parsed.map_err(|error| Refusal::within(field, name, &error))
    }

    pub(super) fn bytes(&self) -> certes::Result<Vec<u8>> {
        let bytes = BASE64_STANDARD.decode(&self.base64);
        bytes.map_err(|error| Error::invalid(format!("expected Base64: {error}")))
    }
}

pub(super) fn base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TextRequest {
    file: Upload,
}

/// A dropped file as text, decoded as the program would decode it.
pub(super) fn text(request: TextRequest, _: &Budget) -> Answer<Value> {
    let text = request.file.read("file", certes::decode_text)?;
    Ok(json!({ "outcome": certes::Outcome::Solved, "text": text }))
}
