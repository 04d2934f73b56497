"""The program, Python and WebAssembly give the same JSON for every operation."""

import json
import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from conftest import ROOT

import certes

CASES_FILE = ROOT / "crates/certes-cli/tests/fronts.jsonl"
CASES = [json.loads(line) for line in CASES_FILE.read_text().splitlines()]
ARGUMENTS = ["game", "moves", "text", "file", "files", "pictures", "layout"]


def listed(value):
    return value if isinstance(value, list) else [value]


def from_program(name, request):
    def words(field):
        return [str(value).lstrip("<@") for value in listed(request[field])]

    line = name.split("/") + [word for it in ARGUMENTS if it in request for word in words(it)]
    for field in request.keys() - ARGUMENTS:
        flag = "--" + field.replace("_", "-")
        line += [flag] if request[field] is True else [f"{flag}={it}" for it in words(field)]
    ran = subprocess.run(
        [sys.executable, "-m", "certes", *line, "--json"], capture_output=True, check=False
    )
    reports = [json.loads(line) for line in ran.stdout.splitlines()]
    return [{key: it for key, it in report.items() if key != "file"} for report in reports]


def from_python(name, request):
    def held(value):
        if isinstance(value, list):
            return [held(item) for item in value]
        if isinstance(value, str) and value[0] in "<@":
            return Path(value[1:]) if value[0] == "@" else Path(value[1:]).read_text()
        return value

    subject, verb = name.split("/")
    module = getattr(certes, subject)
    function = getattr(module, f"{verb}_all", getattr(module, verb))
    answer = function(**{field: held(value) for field, value in request.items()})
    return [answer] if isinstance(answer, certes.Report) else list(answer)


@pytest.fixture(scope="module")
def from_wasm():
    if not list(ROOT.glob("target/web/certes-*.tgz")):
        assert "CI" not in os.environ, "the npm package is not built"
        warnings.warn("WebAssembly is skipped: `npm run build` makes it", stacklevel=1)
        return None
    script = ROOT / "crates/certes-wasm/tests/fronts.js"
    return json.loads(subprocess.check_output(["node", script, CASES_FILE]))


def visit(value):
    """Reads every attribute, so that each is converted."""
    if isinstance(value, certes.Record):
        names = [name for name in dir(value) if name[0] != "_"]
        assert value.to_dict().keys() <= {name.rstrip("_") for name in names}
        value = [getattr(value, name) for name in names]
    for item in value.values() if isinstance(value, dict) else listed(value):
        if isinstance(item, (list, dict, certes.Record)):
            visit(item)


@pytest.mark.parametrize("index", range(len(CASES)), ids=[name for name, _ in CASES])
def test_the_same_json(index, from_wasm):
    expected, reports = from_program(*CASES[index]), from_python(*CASES[index])
    assert expected
    assert [report.to_dict() for report in reports] == expected
    visit(reports)
    if from_wasm:
        assert from_wasm[index] == expected


def test_every_operation_is_compared():
    names = {operation["name"] for operation in json.loads(certes._native.operations())}
    assert names == {name for name, _ in CASES}
