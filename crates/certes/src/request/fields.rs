//! The forms in which a request's fields may be written, and what is said when one is wrong.
//!
//! A field takes its value as JSON has it, and also as text in the form that its flag takes.

use std::convert::identity;
use std::str::FromStr;

use certes_core::text::parse_chance;
use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::{Error, Result};

/// Two things that belong together, such as a guess and its reply.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected two texts in a list, or one with `=` between them")]
#[non_exhaustive]
pub enum Pair {
    /// Each by itself.
    Apart(String, String),
    /// As one text, with `=` between them.
    Joined(String),
}

/// A value, or text that spells one.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a value of this field's type, or text that spells one")]
pub(super) enum OrText<T> {
    Value(T),
    Text(String),
}

/// For `deserialize_with`: an optional value, which `parse` makes of text.
pub(super) fn or_text<'de, D: Deserializer<'de>, V: Deserialize<'de>, T>(
    deserializer: D,
    convert: impl FnOnce(V) -> T,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<Option<T>, D::Error> {
    let read = |given| match given {
        OrText::Value(value) => Ok(convert(value)),
        OrText::Text(text) => parse(&text).map_err(D::Error::custom),
    };
    Option::deserialize(deserializer)?.map(read).transpose()
}

/// `0.2` or `"20%"`.
pub(super) fn chance<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    or_text(deserializer, identity, parse_chance)
}

/// A word that may be a number: `"auto"`, `"2"` or `2`.
pub(super) fn word<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    or_text(deserializer, |number: u64| number.to_string(), |text| Ok(text.to_owned()))
}

/// Names the field of the request that an error came from.
pub(super) trait InField {
    fn in_field(self, field: &'static str) -> Self;
}

impl<T> InField for Result<T> {
    fn in_field(self, field: &'static str) -> Self {
        self.map_err(|error| error.in_field(field))
    }
}

/// What the text of an optional field spells.
pub(super) fn parsed<T: FromStr<Err = Error>>(
    field: &'static str,
    text: &Option<String>,
) -> Result<Option<T>> {
    text.as_deref().map(str::parse).transpose().in_field(field)
}

/// Refuses more than one of these fields, each with whether it was given.
pub(super) fn exclusive(fields: &[(&'static str, bool)]) -> Result<()> {
    let mut given = fields.iter().filter(|field| field.1).map(|field| field.0);
    let Some((first, second)) = given.next().zip(given.next()) else { return Ok(()) };
    let message = format!("{} cannot be used with {}", flag(first), flag(second));
    Err(Error::invalid(message).in_field(second))
}

/// Refuses the first field without the second.
pub(super) fn requires(field: (&'static str, bool), needed: (&str, bool)) -> Result<()> {
    if field.1 && !needed.1 {
        let message = format!("{} needs {}", flag(field.0), flag(needed.0));
        return Err(Error::invalid(message).in_field(field.0));
    }
    Ok(())
}

fn flag(field: &str) -> String {
    format!("--{}", field.replace('_', "-"))
}

/// Calls a builder's method only if there is something to pass.
pub(super) trait With: Sized {
    fn with<T>(self, values: impl IntoIterator<Item = T>, set: impl Fn(Self, T) -> Self) -> Self {
        values.into_iter().fold(self, set)
    }
}

impl<B> With for B {}
