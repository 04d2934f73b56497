"""Reports, their pictures, and refusals."""

import json
import pickle
from fractions import Fraction
from math import comb
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import certes


def test_exact_values_are_exact_numbers():
    analysis = certes.mines.solve("3x1x1\n###", exact=True)
    assert analysis.probability == [[Fraction(1, 3)] * 3]
    assert certes.rules.solve("exactly 1 of a b", exact=True).items[0].fraction == Fraction(1, 2)
    assert certes.rules.solve("none of a").items[0].is_ is False
    # More digits than `int` takes from a text.
    large = certes.mines.solve("200x200x9000\n" + ("#" * 200 + "\n") * 200)
    assert large.layouts == comb(40000, 9000)


def test_a_field_that_the_json_leaves_out_is_empty():
    analysis = certes.mines.solve("3x2x2\n###\n121")
    assert (analysis.notes, analysis.advice) == ([], None)
    with pytest.raises(AttributeError, match="saef"):
        _ = analysis.saef


def test_a_report_is_a_value():
    analysis = certes.mines.solve("3x2x2\n###\n121")
    analysis.to_dict()["safe"].clear()
    assert pickle.loads(pickle.dumps(analysis)) == analysis
    assert json.loads(analysis.export("json")) == analysis.to_dict()
    assert repr(analysis).startswith("Analysis(outcome='solved', safe=[[0, 1]]")


def test_a_deep_plan_opens():
    rows = [f"r{row}," + ",".join("01"[row == it] for it in range(150)) for row in range(150)]
    table = "\n".join(["name," + ",".join(f"t{it}" for it in range(150)), *rows])
    assert certes.plan.solve(table).worst == 149


def test_pictures_for_jupyter():
    plan = certes.plan.solve("name,<b>\n<script>,1\n&,2\n")
    assert "<script>" in "".join(ElementTree.fromstring(plan._repr_svg_()).itertext())
    assert ElementTree.fromstring(certes.mines.solve("3x1x1\n###")._repr_svg_()).tag.endswith("svg")
    readout = certes.display.read("examples/display/meter.jpg")
    assert readout._repr_png_().startswith(b"\x89PNG") and readout._repr_svg_() is None


def test_a_file_that_has_changed_is_not_drawn(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("3x1x1\n###")
    analysis = certes.mines.solve(path)
    path.write_text("2x1x1\n##")
    with pytest.raises(certes.InputError, match="changed"):
        analysis.export("svg")


def test_only_the_latest_reports_hold_their_frames():
    reports = [certes.barcode.read(np.zeros((9, 9), "u1")) for _ in range(40)]
    assert [report._repr_png_() is not None for report in reports] == [False] * 8 + [True] * 32


def test_a_refusal_names_its_place(tmp_path):
    (path := tmp_path / "board.txt").write_text("3x2x1\n###\n1!1")
    with pytest.raises(ValueError) as caught:
        certes.mines.solve(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (Path(error.file), error.field, error.line, error.column) == (path, "file", 3, 2)


def test_each_kind_of_refusal():
    with pytest.raises(certes.LimitError):
        certes.mines.generate(count=10**7).__next__()
    with pytest.raises(TypeError):
        certes.mines.solve("3x1x1\n###", mines="many")
    with pytest.raises(TypeError):
        certes.barcode.read(7)
    with pytest.raises(ValueError, match="time_limit"):
        certes.mines.solve("3x1x1\n###", time_limit=-1)


def test_a_series_goes_on_after_an_item_that_is_refused():
    boards = certes.mines.solve_all('{"board": "1!"}\n{"board": "2x1x1\\n1#"}\n')
    with pytest.raises(certes.InputError):
        next(boards)
    assert [analysis.mines for analysis in boards] == [[(0, 1)]]
