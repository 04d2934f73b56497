//! Every field of every JSON Schema: its types, its named values, and whether it is always there.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Facts, hold};
use crate::program::certes;

#[test]
fn every_released_field_keeps_its_shape() {
    let names = certes(&["generate", "schema"], "").stdout;
    let facts = |name| fields(name, &certes(&["generate", "schema", name], "").json());
    hold("schemas.txt", &names.lines().flat_map(facts).collect());
}

#[test]
fn a_field_that_changes_loses_a_fact() {
    let released = json!({
        "properties": { "a": { "type": "integer" }, "b": { "$ref": "#/$defs/B" } },
        "required": ["a"],
        "$defs": { "B": { "enum": ["x", "y"] } },
    });
    let keeps = |pointer: &str, value: Value| {
        let mut changed = released.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        fields("", &released).is_subset(&fields("", &changed))
    };
    assert!(keeps("/$defs/B/enum", json!(["x", "y", "z"])));
    assert!(!keeps("/$defs/B/enum", json!(["x"])));
    assert!(!keeps("/properties/a/type", json!(["integer", "null"])));
    assert!(!keeps("/properties", json!({ "a": { "type": "integer" } })));
    assert!(!keeps("/required", json!([])));
}

fn fields(name: &str, schema: &Value) -> Facts {
    let mut walk = Walk { root: schema, types: BTreeMap::new(), facts: Facts::new() };
    walk.visit(name, schema, &[]);
    let join = |kinds: BTreeSet<&str>| Vec::from_iter(kinds).join(" or ");
    let types = walk.types.into_iter().map(|(path, kinds)| format!("{path} is {}", join(kinds)));
    types.chain(walk.facts).collect()
}

struct Walk<'a> {
    root: &'a Value,
    types: BTreeMap<String, BTreeSet<&'a str>>,
    facts: Facts,
}

/// A keyword's values, whether it has none, one or a list.
fn each<'a>(schema: &'a Value, keyword: &str) -> &'a [Value] {
    match schema.get(keyword) {
        Some(Value::Array(values)) => values,
        value => value.map_or(&[], std::slice::from_ref),
    }
}

impl<'a> Walk<'a> {
    /// `within` holds the definitions being visited, so that a tree's is visited once.
    fn visit(&mut self, path: &str, schema: &'a Value, within: &[&str]) {
        if let Some(to) = schema["$ref"].as_str().filter(|to| !within.contains(to)) {
            self.visit(path, self.root.pointer(&to[1..]).unwrap(), &[within, &[to]].concat());
        }
        for kind in each(schema, "type") {
            self.types.entry(path.to_owned()).or_default().insert(kind.as_str().unwrap());
        }
        for value in each(schema, "enum").iter().chain(each(schema, "const")) {
            self.facts.insert(format!("{path} may be {value}"));
        }
        for name in each(schema, "required") {
            self.facts.insert(format!("{path}.{} is required", name.as_str().unwrap()));
        }
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            self.visit(&format!("{path}.{name}"), field, within);
        }
        for item in each(schema, "items").iter().chain(each(schema, "prefixItems")) {
            self.visit(&format!("{path}[]"), item, within);
        }
        for part in ["allOf", "anyOf", "oneOf"].iter().flat_map(|keyword| each(schema, keyword)) {
            self.visit(path, part, within);
        }
    }
}
