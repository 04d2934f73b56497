//! JSON lines and their schemas.

use std::io::{self, Write};

use certes_core::Invalid;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::Serialize;

/// A subject's commands, each with the schema of what it prints: `("mines-solve", schema::<T>)`.
pub(crate) type Schemas = &'static [(&'static str, fn() -> Schema)];

pub(crate) const INVALID_SCHEMA: Schemas = &[("invalid", schema::<Invalid>)];

/// The schema of `T` as it is written.
pub(crate) fn schema<T: JsonSchema>() -> Schema {
    SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>()
}

/// Compact JSON that also escapes DEL and the C1 controls, which JSON allows and terminals obey.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        if fragment.bytes().fold(0, u8::max) < 0x7f {
            return writer.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| match c.is_control() {
            true => write!(writer, "\\u{:04x}", u32::from(c)),
            false => write!(writer, "{c}"),
        })
    }
}

pub(super) fn write_line(writer: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *writer, TerminalSafe))?;
    writer.write_all(b"\n")
}
