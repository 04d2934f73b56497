//! A request's fields as flags.
//!
//! The flags are made from the request's JSON Schema, so an option is written once, as a field. Its
//! name, help, choices and default come from there, and the values typed become the JSON that a route
//! would be sent. A flag for a file takes a path, and the request gets the content. The command
//! itself gives the request its input, since what a path stands for differs from one to the next.

use std::marker::PhantomData;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use certes::request::Request;
use clap::builder::{
    BoolValueParser, PathBufValueParser, PossibleValue, PossibleValuesParser, Resettable, Str,
    TypedValueParser,
};
use clap::{Arg, ArgAction, ArgMatches, Command};
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Failure, Input};

/// The fields that hold an operation's input.
const INPUTS: [&str; 4] = ["text", "file", "files", "pictures"];

/// The flags of the request `R`, as they were given.
pub(crate) struct Flags<R> {
    given: Vec<Given>,
    request: PhantomData<R>,
}

/// What a field's `x-flag` may say about its flag.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Hints {
    /// The flag's name, where that is not the field's.
    name: Option<String>,
    alias: Option<String>,
    /// What help calls the value.
    value: Option<String>,
    heading: Option<String>,
    /// It is no flag but the argument at this place, from 1.
    place: Option<usize>,
    /// The value may begin with `-`.
    hyphen: bool,
    /// The field has no flag.
    absent: bool,
}

/// Where in a request a flag's values go.
#[derive(Clone)]
struct Target {
    field: String,
    flag: String,
    repeats: bool,
}

#[derive(Clone)]
struct Given(Target, Typed);

#[derive(Clone)]
enum Typed {
    Value(Value),
    Path(PathBuf),
}

impl<R: Request> Flags<R> {
    /// The request, checked, with the files that its flags name but without its input.
    pub(crate) fn request(&self) -> Result<R, Failure> {
        let mut fields = Map::new();
        for Given(target, typed) in &self.given {
            let value = match typed {
                Typed::Value(value) => value.clone(),
                Typed::Path(path) => {
                    let input = Input::new(Some(path));
                    let bytes = input.bytes().map_err(|error| input.failure(error))?;
                    json!({ "name": input.name(), "base64": BASE64_STANDARD.encode(bytes) })
                }
            };
            target.put(value, &mut fields);
        }
        let request: R = serde_json::from_value(fields.into())
            .map_err(|error| Failure::usage(error.to_string()))?;
        request.check().map_err(|error| self.naming_flag(error))?;
        Ok(request)
    }

    fn naming_flag(&self, error: certes::Error) -> certes::Error {
        let at_fault = self.given.iter().find(|Given(it, _)| error.field() == Some(&it.field));
        match at_fault.filter(|_| error.file().is_none() && !error.message().contains("--")) {
            Some(Given(target, _)) => error.about(&format!("--{}", target.flag)),
            None => error,
        }
    }
}

impl Target {
    fn put(&self, value: Value, fields: &mut Map<String, Value>) {
        match fields.entry(&self.field).or_insert(json!([])) {
            Value::Array(list) if self.repeats => list.push(value),
            slot => *slot = value,
        }
    }
}

impl<R: Request> clap::Args for Flags<R> {
    fn augment_args(command: Command) -> Command {
        let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
        let schema = R::json_schema(&mut settings.into_generator()).to_value();
        let is_required = |field: &str| each(&schema, "required").iter().any(|it| it == field);
        let fields = schema["properties"].as_object().into_iter().flatten();
        command.args(fields.filter_map(|(field, schema)| {
            argument::<R>(field, schema).map(|argument| argument.required(is_required(field)))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<R> clap::FromArgMatches for Flags<R> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let ours = matches.ids().filter_map(|id| matches.try_get_many(id.as_str()).ok().flatten());
        Ok(Self { given: ours.flatten().cloned().collect(), request: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

fn argument<R: Request>(field: &str, schema: &Value) -> Option<Arg> {
    let hints = schema.get("x-flag").map(Hints::deserialize).transpose();
    let hints = hints.expect("valid hints").unwrap_or_default();
    if hints.absent || INPUTS.contains(&field) && hints.place.is_none() {
        return None;
    }
    let flag = hints.name.unwrap_or_else(|| field.replace('_', "-"));
    let repeats = has_type(schema, "array");
    let heading = hints.heading.map(Str::from).map_or(Resettable::Reset, Resettable::Value);
    let argument = Arg::new(field.to_owned()).help(help(schema)).help_heading(heading);
    let argument = match hints.place {
        Some(place) => argument.index(place),
        None => argument.long(flag.clone()).aliases(hints.alias),
    };
    let target = Target { field: field.to_owned(), flag, repeats };
    let given = move |typed| Given(target.clone(), typed);
    if has_type(schema, "boolean") {
        let parser = BoolValueParser::new().map(move |is_on| given(Typed::Value(is_on.into())));
        return Some(argument.action(ArgAction::SetTrue).value_parser(parser));
    }
    let argument = argument
        .action(if repeats { ArgAction::Append } else { ArgAction::Set })
        .allow_hyphen_values(hints.hyphen)
        .default_values(default(schema));
    let is_file = forms(schema).iter().any(|form| form.get("x-file").is_some());
    let name = hints.value.unwrap_or(if is_file { "FILE".into() } else { field.to_uppercase() });
    let (argument, choices) = (argument.value_name(name), choices(schema));
    Some(if is_file {
        argument.value_parser(PathBufValueParser::new().map(move |path| given(Typed::Path(path))))
    } else if !choices.is_empty() {
        let chosen = move |word: String| given(Typed::Value(word.to_lowercase().into()));
        argument.ignore_case(true).value_parser(PossibleValuesParser::new(choices).map(chosen))
    } else {
        let is_text = repeats || has_type(schema, "string");
        let least = has_type(schema, "integer").then(|| schema["minimum"].as_u64()).flatten();
        argument.value_parser(move |text: &str| {
            let value = if is_text { text.into() } else { number(text, least)? };
            accepted::<R>(given(Typed::Value(value)))
        })
    })
}

/// A number, or if there is a `least` a whole number from there up.
fn number(text: &str, least: Option<u64>) -> Result<Value, String> {
    let Some(least) = least else {
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        return number.map(Value::from).ok_or_else(|| "expected a number".into());
    };
    let whole = text.parse::<u64>().ok().filter(|&whole| whole >= least);
    whole.map(Value::from).ok_or_else(|| format!("expected a whole number from {least}"))
}

/// `given`, if a request can hold it. Asking now lets the error name the flag.
fn accepted<R: Request>(given: Given) -> Result<Given, String> {
    let mut alone = Map::new();
    if let Given(target, Typed::Value(value)) = &given {
        target.put(value.clone(), &mut alone);
    }
    serde_json::from_value::<R>(alone.into()).map(|_| given).map_err(|error| error.to_string())
}

/// A keyword's values, whether it has none, one or a list.
fn each<'a>(schema: &'a Value, keyword: &str) -> &'a [Value] {
    match schema.get(keyword) {
        Some(Value::Array(values)) => values,
        value => value.map_or(&[], std::slice::from_ref),
    }
}

/// `schema` and all its alternatives.
fn forms(schema: &Value) -> Vec<&Value> {
    let alternatives = each(schema, "anyOf").iter().chain(each(schema, "oneOf"));
    std::iter::once(schema).chain(alternatives.flat_map(forms)).collect()
}

/// A tuple is written as one value, and so counts as no array.
fn has_type(schema: &Value, wanted: &str) -> bool {
    let mut forms = forms(schema).into_iter().filter(|form| form.get("maxItems").is_none());
    forms.any(|form| each(form, "type").iter().any(|kind| kind == wanted))
}

fn choices(schema: &Value) -> Vec<PossibleValue> {
    let mut choices = Vec::new();
    for form in forms(schema) {
        let word = |value: &Value| Some(PossibleValue::new(value.as_str()?.to_owned()));
        choices.extend(each(form, "enum").iter().filter_map(word));
        choices.extend(word(&form["const"]).map(|choice| choice.help(help(form))));
    }
    choices
}

fn default(schema: &Value) -> Option<String> {
    match &schema["default"] {
        Value::String(word) => Some(word.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The first paragraph of the description, as help has it: on one line, with no full stop.
fn help(schema: &Value) -> String {
    let paragraph = schema["description"].as_str().and_then(|text| text.split("\n\n").next());
    paragraph.unwrap_or_default().trim_end_matches('.').replace('\n', " ")
}
