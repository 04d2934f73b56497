"""The package as it is installed, and its guide."""

import doctest
import runpy
import subprocess
import sys
from pathlib import Path

from conftest import ROOT

import certes


def test_the_modules_are_those_of_the_schemas():
    for path, source in runpy.run_path(ROOT / "crates/certes-python/generate.py")[
        "sources"
    ]().items():
        assert path.read_text(encoding="utf-8") == source, "run crates/certes-python/generate.py"


def test_the_program_is_installed(tmp_path):
    program = Path(sys.executable).with_name("certes")
    run = {"capture_output": True, "text": True, "cwd": tmp_path}
    assert (
        subprocess.run([program, "--version"], check=False, **run).stdout
        == f"certes {certes.__version__}\n"
    )
    assert (
        subprocess.run(
            [program, "mines", "solve"], input="3x1x1\n1#0", check=False, **run
        ).returncode
        == 1
    )


def test_the_examples_in_the_docs(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    for page in ("docs/python.md", "README.md"):
        text = (ROOT / page).read_text(encoding="utf-8").replace("```", "")
        test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
        failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
        assert tried and not failed
    assert doctest.testmod(certes) == (0, 2)
