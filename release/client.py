"""Writes a Rust client that uses every public item of a release, from rustdoc's JSON.

    python3 release/client.py FOLDER_OF_JSON > crates/certes/tests/released/items.rs

Each line of the client compiles only while one item keeps its path and its type.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Export = tuple["Crate", str, Json]

# Where users find what rustdoc knows by its private path. The rest is in the prelude.
ELSEWHERE = {
    "BTreeMap": "std::collections::BTreeMap",
    "Cow": "std::borrow::Cow",
    "Debug": "std::fmt::Debug",
    "Deserialize": "serde::de::DeserializeOwned",
    "Display": "std::fmt::Display",
    "Duration": "std::time::Duration",
    "Error": "std::error::Error",
    "FromStr": "std::str::FromStr",
    "Hash": "std::hash::Hash",
    "JsonSchema": "schemars::JsonSchema",
    "NonZeroU32": "std::num::NonZeroU32",
    "Range": "std::ops::Range",
    "Read": "std::io::Read",
    "Schema": "schemars::Schema",
    "SchemaGenerator": "schemars::SchemaGenerator",
    "Serialize": "serde::Serialize",
}
TRAITS = {"Clone", "Copy", "Default", "Eq", "Iterator", "Ord", "Send", "Sync", *ELSEWHERE}


class UnnameableError(Exception):
    """A type that the library does not export."""


class Crate:
    """One crate's items, and the paths by which users reach those of every crate."""

    def __init__(self, document: Json, public: dict[tuple[str, ...], str]) -> None:
        self.index: Json = document["index"]
        self.paths: Json = document["paths"]
        self.root: Json = self.index[str(document["root"])]
        self.public = public
        self.own_type = ""

    def items(self, ids: list[int]) -> list[Json]:
        return [self.index[str(id_)] for id_ in ids if str(id_) in self.index]

    def exports(self, module: Json, place: str, others: Callable[[str], Crate]) -> Iterator[Export]:
        """What users reach through `module`, whose path is `place`, whichever crate defines it."""
        for item in self.items(module["inner"]["module"]["items"]):
            crate, name, use = self, item["name"], item["inner"].get("use")
            if use:
                name, (crate, item) = use["name"], self.resolve(use["id"], others)
            if "module" in item["inner"]:
                within = place if use and use["is_glob"] else f"{place}{name}::"
                yield from crate.exports(item, within, others)
            else:
                yield crate, place + name, item

    def resolve(self, id_: int, others: Callable[[str], Crate]) -> tuple[Crate, Json]:
        if str(id_) in self.index:
            return self, self.index[str(id_)]
        wanted = self.paths[str(id_)]
        crate = others(wanted["path"][0])
        same = (
            key
            for key, it in crate.paths.items()
            if (it["path"], it["kind"]) == (wanted["path"], wanted["kind"])
        )
        return crate, crate.index[next(same)]

    def definition(self, item: Json) -> tuple[str, ...]:
        return tuple(self.paths[str(item["id"])]["path"])

    def path(self, path: Json, elided: str = "'_") -> str:
        parts = self.definition(path)
        if parts[0].startswith("certes") and parts not in self.public:
            raise UnnameableError
        name = self.public.get(parts) or ELSEWHERE.get(parts[-1], parts[-1])
        arguments = path["args"] or {}
        if call := arguments.get("parenthesized"):
            output = f" -> {self.type(call['output'])}" if call["output"] else ""
            return f"{name}({', '.join(map(self.type, call['inputs']))}){output}"
        angled = arguments.get("angle_bracketed", {"args": [], "constraints": []})
        listed = [
            it["lifetime"].replace("'_", elided)
            if "lifetime" in it
            else self.type(it["type"], elided)
            for it in angled["args"]
        ] + [
            f"{it['name']} = {self.type(it['binding']['equality']['type'], elided)}"
            for it in angled["constraints"]
        ]
        return f"{name}<{', '.join(listed)}>" if listed else name

    def bounds(self, bounds: list[Json], elided: str = "'_") -> str:
        return " + ".join(
            self.path(it["trait_bound"]["trait"], elided)
            if "trait_bound" in it
            else it["outlives"].replace("'_", elided)
            for it in bounds
            if "use" not in it
        )

    def type(self, type_: Json, elided: str = "'_") -> str:
        """`elided` is the lifetime to give to references that state none."""
        ((kind, it),) = type_.items()
        match kind:
            case "resolved_path":
                return self.path(it, elided)
            case "generic" | "primitive":
                return self.own_type if it == "Self" else str(it)
            case "borrowed_ref":
                lifetime = f"{it['lifetime'] or elided} ".replace("'_ ", "")
                return f"&{lifetime}{'mut ' * it['is_mutable']}{self.type(it['type'], elided)}"
            case "tuple":
                return f"({', '.join(self.type(part, elided) for part in it)})"
            case "slice":
                return f"[{self.type(it, elided)}]"
            case "array":
                return f"[{self.type(it['type'], elided)}; {it['len']}]"
            case "impl_trait":
                return f"impl {self.bounds(it, elided)}"
            case "dyn_trait":
                return f"(dyn {' + '.join(self.path(one['trait']) for one in it['traits'])})"
            case "function_pointer":
                inputs, output = it["sig"]["inputs"], it["sig"]["output"]
                result = f" -> {self.type(output)}" if output else ""
                return f"fn({', '.join(self.type(one) for _, one in inputs)}){result}"
        raise ValueError(f"unknown kind of type: {kind}")

    def parameters(self, generics: Json) -> list[str]:
        stated = [(it["name"], it["kind"].get("type", {})) for it in generics["params"]]
        return [
            f"{name}: {self.bounds(kind['bounds'])}" if kind.get("bounds") else name
            for name, kind in stated
            if not kind.get("is_synthetic") and name != "'_"
        ]

    def function(self, path: str, function: Json, outer: list[str]) -> Iterator[str]:
        inputs, output = function["sig"]["inputs"], function["sig"]["output"]
        borrows = bool(inputs) and inputs[0][0] == "self" and "borrowed_ref" in inputs[0][1]
        own = "'s" if borrows else "'_"
        generics = ["'s"] * borrows + outer + self.parameters(function["generics"])
        try:
            typed = [(name, self.type(it, own if name == "self" else "'_")) for name, it in inputs]
        except UnnameableError:
            return
        call = f"{path}({', '.join(f'a{n}' for n in range(len(typed)))})"
        try:
            body = f"-> {self.type(output, own)} {{ {call} }}" if output else f"{{ {call} }}"
        except UnnameableError:
            body = f"{{ let _ = {call}; }}"
        arguments = ", ".join(f"a{n}: {type_}" for n, (_, type_) in enumerate(typed))
        angled = f"<{', '.join(generics)}>" if generics else ""
        yield f"fn f{angled}({arguments}) {body}"

    def fields(self, fields: list[int]) -> Iterator[tuple[str, str]]:
        for field in self.items(fields):
            yield field["name"], self.type(field["inner"]["struct_field"])

    def uses(self, path: str, item: Json) -> Iterator[str]:
        ((kind, it),) = item["inner"].items()
        if kind == "function":
            yield from self.function(path, it, [])
            return
        yield f"use certes::{path};"
        if kind == "struct":
            for name, type_ in self.fields(it["kind"].get("plain", {}).get("fields", [])):
                yield f"fn f(it: {path}) -> {type_} {{ it.{name} }}"
        for variant in self.items(it.get("variants", [])):
            yield from self.variant(path, variant)
        for block in self.items(it.get("impls", [])):
            yield from self.implementation(path, block["inner"]["impl"], it["generics"]["params"])

    def variant(self, path: str, variant: Json) -> Iterator[str]:
        shape, name = variant["inner"]["variant"]["kind"], f"{path}::{variant['name']}"
        if shape == "plain":
            yield f"const IT: {path} = {name};"
            return
        for field, type_ in self.fields(shape.get("tuple") or shape["struct"]["fields"]):
            found = f"if let {name} {{ {field}: x, .. }} = it {{ Some(x) }} else {{ None }}"
            yield f"fn f(it: {path}) -> Option<{type_}> {{ {found} }}"

    def implementation(self, path: str, block: Json, parameters: list[Json]) -> Iterator[str]:
        if block["blanket_impl"] or block["is_negative"]:
            return
        if block["trait"]:
            name = self.definition(block["trait"])[-1]
            if name in TRAITS and all("lifetime" in it["kind"] for it in parameters):
                yield f"fn has<T: {ELSEWHERE.get(name, name)}>() {{}} fn f() {{ has::<{path}>() }}"
            return
        self.own_type = self.type(block["for"])
        for member in self.items(block["items"]):
            name = f"{path}::{member['name']}"
            if constant := member["inner"].get("assoc_const"):
                yield f"const IT: {self.type(constant['type'])} = {name};"
            else:
                outer = self.parameters(block["generics"])
                yield from self.function(name, member["inner"]["function"], outer)


def main(folder: Path) -> None:
    public: dict[tuple[str, ...], str] = {}

    @cache
    def load(name: str) -> Crate:
        return Crate(json.loads((folder / f"{name}.json").read_text()), public)

    exported = list(load("certes").exports(load("certes").root, "", load))
    # An item with several paths is named by its shortest.
    for crate, path, item in sorted(exported, key=lambda export: -export[1].count(":")):
        public[crate.definition(item)] = path
    print("// Written by release/client.py. Each line holds one released item still.")
    for crate, path, item in exported:
        for use in dict.fromkeys(crate.uses(path, item)):
            print(f"const _: () = {{ {use} }};")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
