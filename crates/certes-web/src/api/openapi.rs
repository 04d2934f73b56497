//! The OpenAPI document, made from the library's requests and reports.

use certes::request::Operation;
use certes_routes::Refusal;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::jobs::JobQuery;

pub(super) fn document() -> Value {
    let settings = SchemaSettings::draft2020_12;
    let mut requests = settings().with(|it| it.inline_subschemas = true).into_generator();
    let shared = settings().with(|it| it.definitions_path = "/components/schemas".into());
    let mut reports = shared.for_serialize().into_generator();
    let refusal = json!({
        "description": "A refusal",
        "content": { "application/json": { "schema": reports.subschema_for::<Refusal>() } },
    });
    let query = query_parameters(&mut requests);

    let mut paths = Map::new();
    for operation in Operation::ALL {
        let request = operation.request_schema(&mut requests).to_value();
        let report = json!({ "schema": operation.report_schema(&mut reports) });
        let post = json!({
            "operationId": operation.name().replace('/', "_"),
            "description": request["description"],
            "parameters": query,
            "requestBody": { "required": true, "content": { "application/json": { "schema": request } } },
            "responses": {
                "200": {
                    "description": "The report, or for several problems a line for each",
                    "content": { "application/json": report, "application/jsonl": report },
                },
                "default": refusal,
            },
        });
        paths.insert(format!("/{}", operation.name()), json!({ "post": post }));
    }
    let jobs = json!({
        "parameters": [{ "name": "name", "in": "path", "required": true, "schema": { "type": "string" } }],
        "get": { "responses": { "200": { "description": "The job's `progress`" }, "default": refusal } },
        "delete": { "responses": { "204": { "description": "The job will stop" }, "default": refusal } },
    });
    paths.insert("/jobs/{name}".into(), jobs);
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Certes", "version": env!("CARGO_PKG_VERSION") },
        "servers": [{ "url": "/api/v1" }],
        "paths": paths,
        "components": { "schemas": reports.definitions() },
    })
}

fn query_parameters(generator: &mut SchemaGenerator) -> Value {
    let schema = JobQuery::json_schema(generator).to_value();
    let fields = schema["properties"].as_object().into_iter().flatten();
    fields.map(|(name, schema)| json!({ "name": name, "in": "query", "schema": schema })).collect()
}
