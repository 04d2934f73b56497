"""Writes the package's module for each subject, from the schemas of the requests and reports.

Run it with the package installed, after a change to either. A test fails until that is done.
"""

from __future__ import annotations

import json
import keyword
import re
import textwrap
from pathlib import Path
from typing import Any

from certes import _native

Schema = dict[str, Any]
# Its name, its type and what it means.
Parameter = tuple[str, str, str]
FOLDER = Path(__file__).parent / "python/certes"
SUBJECTS = {
    "barcode": "Reading, decoding and making linear barcodes.",
    "display": "Reading, logging and diagnosing seven-segment displays.",
    "guess": "Wordle, Mastermind, Bulls and Cows, and guessing a Chess960 rank.",
    "mines": "Minesweeper: positions, screenshots, replays and self-play.",
    "plan": "The cheapest order of tests, from a table.",
    "rules": "Any puzzle of named items and counting rules.",
}
IMPORTS = {
    "collections.abc": ["Iterable", "Iterator", "Mapping"],
    "fractions": ["Fraction"],
    "typing": ["Any", "Literal"],
    "._inputs": ["Source", "Sources"],
    "._operation": ["Listener", "Operation"],
    "._report": ["Record", "Report"],
}
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
FORMATS = {"fraction": "Fraction", "integer": "int"}
INPUTS = ("text", "file", "pictures", "files")
LIMITS = [
    ("time_limit", "float | None", "Stop after this many seconds, with what is proved so far."),
    ("threads", "int | None", "Use at most this many [default: one for each core]."),
    ("progress", "Listener | None", "Called now and then with a `Progress`."),
]


def alternatives(schema: Schema) -> list[Schema]:
    return [part for key in ("anyOf", "oneOf", "allOf") for part in schema.get(key, [])]


def union(hints: list[str]) -> str:
    words = [
        word for hint in hints if hint.startswith("Literal[") for word in hint[8:-1].split(", ")
    ]
    rest = [hint for hint in hints if not hint.startswith("Literal[")]
    literal = [f"Literal[{', '.join(dict.fromkeys(words))}]"] if words else []
    return " | ".join(sorted(dict.fromkeys(literal + rest), key=lambda hint: hint == "None"))


def prose(text: str, indent: str, hanging: str = "") -> str:
    """Paragraphs of a docstring, without Rust's links."""
    text = re.sub(r"\[(`[^`]*`|[^]]*(?=]\())](\([^)]*\))?", r"\1", text).replace("\\", "\\\\")
    return "\n\n".join(
        textwrap.fill(part, 96, initial_indent=indent, subsequent_indent=indent + hanging)
        for part in text.split("\n\n")
    )


def docstring(text: str) -> str:
    end = "\n    " if "\n" in text else ""
    return f'    """{text.strip()}{end}"""\n'


class Module:
    """The functions of one subject, and a class for each kind of object in their reports."""

    def __init__(self) -> None:
        self.classes: dict[str, str] = {}
        self.functions: list[str] = []
        self.definitions: dict[str, Schema] = {}

    def resolved(self, schema: Schema) -> Schema:
        return self.definitions[schema["$ref"].split("/")[-1]] if "$ref" in schema else schema

    def fields(self, schema: Schema) -> tuple[dict[str, list[Schema]], set[str]]:
        """Those of every shape that an object may have, and the ones that all shapes have."""
        found = {name: [part] for name, part in schema.get("properties", {}).items()}
        required = set(schema.get("required", []))
        parts = alternatives(schema) + [schema] * ("$ref" in schema)
        shapes = [self.fields(self.resolved(part)) for part in parts]
        for fields, _ in shapes:
            for name, schemas in fields.items():
                found.setdefault(name, []).extend(schemas)
        return found, required | set.intersection(*[it for _, it in shapes] or [set()])

    def record(self, name: str, schema: Schema, base: str = "Record") -> str:
        if name in self.classes:
            return name
        self.classes[name] = ""
        fields, required = self.fields(schema)
        text = f"class {name}({base}):\n"
        text += (
            docstring(prose(schema.get("description", name + ".").split("\n\n")[0], "    ")) + "\n"
        )
        for field, schemas in fields.items():
            hints = [it for part in schemas for it in self.hints(part, name + field.title())]
            # These are left out of the JSON when they are empty or false.
            if field not in required and not hints[0].startswith(("list", "dict", "bool")):
                hints.append("None")
            text += f"    {field + '_' * keyword.iskeyword(field)}: {union(hints)}\n"
            if "description" in schemas[0]:
                text += docstring(prose(schemas[0]["description"], "    "))
        self.classes[name] = text
        return name

    def hints(self, schema: Schema | bool, name: str, is_given: bool = False) -> list[str]:
        """The types of a value that a report holds, or that `is_given` in a request."""
        if isinstance(schema, bool):
            return ["Any"]
        if "$ref" in schema:
            return self.hints(self.resolved(schema), schema["$ref"].split("/")[-1])
        if schema.get("x-file"):
            return ["Source"]
        parts = alternatives(schema)
        if "properties" in schema or parts and all(self.fields(part)[0] for part in parts):
            return [self.record(name.replace("_", ""), schema)]
        if parts:
            return [hint for part in parts for hint in self.hints(part, name, is_given)]
        if words := [schema["const"]] if "const" in schema else schema.get("enum"):
            numbers = [int(word) for word in words if is_given and word and word.isdigit()]
            return [f"Literal[{json.dumps(word)}]" if word else "None" for word in words + numbers]
        kinds = schema.get("type", [])
        kinds = [kinds] if isinstance(kinds, str) else kinds
        return [self.of_kind(kind, schema, name, is_given) for kind in kinds] or ["Any"]

    def of_kind(self, kind: str, schema: Schema, name: str, is_given: bool) -> str:
        def hint(part: Schema) -> str:
            return union(self.hints(part, name, is_given))

        if kind == "object":
            values = schema["additionalProperties"]
            return f"dict[str, {hint(values)}]"
        if kind != "array":
            return (
                FORMATS.get(schema.get("format", ""), "str") if kind == "string" else SCALARS[kind]
            )
        if members := schema.get("prefixItems") or [schema["items"]] * schema.get("maxItems", 0):
            return f"tuple[{', '.join(map(hint, members))}]"
        each = hint(schema["items"])
        if not is_given:
            return f"list[{each}]"
        pairs = " | Mapping[str, str]" * ("tuple" in each)
        return "Sources" if each == "Source" else f"Iterable[{each}]{pairs}"

    def add(self, operation: Schema) -> None:
        self.definitions, request = operation["$defs"], operation["request"]
        verb = operation["name"].split("/")[1]
        report = operation["report"]["$ref"].split("/")[-1]
        named = operation["name"].split("/")[0].title() + report if report == "Report" else report
        self.classes.pop(named, None)
        self.record(named, self.definitions[report], "Report")

        placed: list[Parameter] = []
        keywords: list[Parameter] = []
        for field, schema in request["properties"].items():
            flag, hints = schema.get("x-flag", {}), self.hints(schema, "", is_given=True)
            if field != "options":
                hint = "bool" if hints == ["bool"] else union([*hints, "None"])
                parameter = (flag.get("name", field), hint, schema.get("description", ""))
                (placed if "place" in flag else keywords).append(parameter)
        kinds = {name: hint.split()[0].split("[")[0] for name, hint, _ in placed + keywords}
        inputs = [name for name, _, _ in keywords if name in INPUTS]
        if inputs:
            hint = "Sources" if "Sources" in map(kinds.get, inputs) else "Source"
            about = f"The input: stands for {' or '.join(f'`{it}`' for it in inputs)}."
            placed.insert(0, ("source", f"{hint} | None", about))
        roles = {"file": "Source", "files": "Sources", "lists": "Iterable"}
        taken = {role: tuple(it for it in kinds if kinds[it] == roles[role]) for role in roles}
        described = "".join(f", {role}={names}" for role, names in taken.items() if names)
        constant = f'_{verb.upper()} = Operation("{operation["name"]}"{described})\n'
        self.functions.append(constant.replace("'", '"'))

        about, series = request["description"], request.get("x-series")
        parameters = (placed, keywords + LIMITS)
        if series != "always":
            forms = ", ".join(f"`{form}`" for form in operation["exports"])
            exports = f"\n\nThe report's exports: {forms}." * bool(forms)
            self.function(verb, verb, about + exports, parameters, named, "answer")
        if series == "always":
            self.function(verb, verb, about, parameters, named, "series")
        elif series:
            about = f"The same as `{verb}`, for each problem in an input that holds many."
            self.function(f"{verb}_all", verb, about, parameters, named, "series")

    def function(
        self,
        name: str,
        verb: str,
        about: str,
        parameters: tuple[list[Parameter], list[Parameter]],
        report: str,
        method: str,
    ) -> None:
        placed, keywords = (
            [f"    {it}: {hint} = {False if hint == 'bool' else None},\n" for it, hint, _ in group]
            for group in parameters
        )
        arguments = [
            prose(f"{it}: {text}", " " * 8, " " * 4)
            for group in parameters
            for it, _, text in group
        ]
        self.functions.append(
            f"def {name}(\n{''.join(placed)}    *,\n{''.join(keywords)})"
            f" -> {report if method == 'answer' else f'Iterator[{report}]'}:\n"
            + docstring("\n".join([prose(about, "    "), "", "    Args:", *arguments]))
            + f"    return _{verb.upper()}.{method}({report}, locals())\n"
        )

    def source(self, about: str) -> str:
        body = "\n\n".join([*self.classes.values(), *self.functions])
        code = re.sub(r'""".*?"""', "", body, flags=re.DOTALL)
        imports = ""
        for module, names in IMPORTS.items():
            if used := [name for name in names if re.search(rf"\b{name}\b", code)]:
                imports += (
                    "\n" * (module == "._inputs") + f"from {module} import {', '.join(used)}\n"
                )
        head = "# Written by generate.py from the library's schemas. Do not edit.\n# fmt: off\n"
        return f'{head}"""{about}"""\n\nfrom __future__ import annotations\n\n{imports}\n\n{body}'


def sources() -> dict[Path, str]:
    modules = {subject: Module() for subject in SUBJECTS}
    for operation in json.loads(_native.operations()):
        modules[operation["name"].split("/")[0]].add(operation)
    return {FOLDER / f"{name}.py": it.source(SUBJECTS[name]) for name, it in modules.items()}


if __name__ == "__main__":
    for path, source in sources().items():
        path.write_text(source, encoding="utf-8")
