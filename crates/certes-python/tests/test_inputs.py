"""Inputs as users hold them."""

import io
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import certes

LABEL = certes.barcode.encode("PUMP-7", symbology="code128").export("png")
GREY = np.asarray(Image.open(io.BytesIO(LABEL)).convert("L"))
RGB = np.dstack([GREY] * 3)
INK = np.dstack([0 * RGB, 255 - GREY])


def turned_by_exif():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(GREY)).save(file, "png", exif=exif)
    return Image.open(file)


PICTURES = {
    "bytes": lambda: LABEL,
    "memoryview": lambda: memoryview(bytearray(LABEL)),
    "open file": lambda: io.BytesIO(LABEL),
    "grey": lambda: GREY,
    "one channel": lambda: GREY[..., None],
    "reversed channels": lambda: RGB[..., ::-1],
    "channels first": lambda: RGB.transpose(2, 0, 1).copy(),
    "fortran": lambda: np.asfortranarray(RGB),
    "strided": lambda: np.repeat(GREY, 2, 1)[:, ::2],
    "transparent": lambda: INK,
    "bool": lambda: GREY > 127,
    "mask": lambda: (GREY > 127).astype("u1"),
    "unit floats": lambda: RGB / 255,
    "floats": lambda: GREY.astype("f4"),
    "int64": lambda: GREY.astype("i8"),
    "12 bits": lambda: GREY.astype("u2") * 16,
    "big-endian 16 bits": lambda: (RGB.astype("u2") * 257).astype(">u2"),
    "exif": turned_by_exif,
    "PIL 16 bits": lambda: Image.fromarray(GREY.astype("u2") * 257),
    "PIL transparent": lambda: Image.fromarray(INK),
    **{
        f"PIL {mode}": lambda mode=mode: Image.fromarray(GREY).convert(mode)
        for mode in ("1", "L", "P", "LA", "RGB", "CMYK", "F")
    },
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_reads_alike_however_it_is_held(kind):
    [symbol], [expected] = (certes.barcode.read(it).symbols for it in (PICTURES[kind](), LABEL))
    assert symbol.text == "PUMP-7"
    assert np.allclose(symbol.corners, expected.corners, atol=1)


@pytest.mark.parametrize(
    "array",
    [np.zeros((9, 9, 7)), np.zeros((0, 9)), np.full((9, 9), np.nan), GREY - 200.0, GREY * 1j],
)
def test_an_array_that_is_no_picture_is_refused(array):
    with pytest.raises(certes.InputError, match="expected"):
        certes.barcode.read(array)


def test_a_screenshot_and_a_photograph_may_be_arrays():
    for function, path in (
        (certes.mines.solve, "examples/mines/screenshot.png"),
        (certes.display.read, "examples/display/meter.jpg"),
    ):
        array = np.asarray(Image.open(path).convert("RGB"))
        key = "board" if function is certes.mines.solve else "text"
        assert getattr(function(array), key) == getattr(function(path), key) is not None


def test_a_recording_may_be_a_folder_arrays_or_a_video(tmp_path):
    folder = Path("examples/display/scale-frames")
    frames = [np.asarray(Image.open(path)) for path in sorted(folder.iterdir())]
    expected = ["0.0", "8.5", "39.4", "72.9", "72.6", "72.6"]
    for recording in (folder, frames, np.stack(frames), iter(frames)):
        assert [sample.text for sample in certes.display.log(recording)] == expected
    if not shutil.which("ffmpeg"):
        pytest.skip("video needs ffmpeg")
    video = tmp_path / "scale.mkv"
    pattern = folder / f"%d{next(folder.iterdir()).suffix}"
    subprocess.run(["ffmpeg", "-r", "1", "-i", pattern, "-c", "copy", video], check=True)
    for recording in (video, video.read_bytes()):
        assert [sample.text for sample in certes.display.log(recording)] == expected


@pytest.mark.parametrize("options", [{}, {"index_col": 0}])
def test_a_pandas_table_is_planned_as_its_file_is(options):
    path = "examples/plan/no-start.csv"
    assert certes.plan.solve(pd.read_csv(path, **options)).tree == certes.plan.solve(path).tree


def test_a_filtered_table_with_gaps_keeps_its_cells():
    table = pd.DataFrame({"name": list("wxyz"), "legs": [0, 2, 4, None]})[1:].iloc[::-1]
    assert certes.plan.solve(table).tree.branches.keys() == {"2", "4", ""}


def test_a_string_is_a_path_only_if_it_looks_like_one():
    assert certes.rules.solve("exactly 1 of a b").solutions == 2
    with pytest.raises(FileNotFoundError):
        certes.plan.solve("missing.csv")
    with pytest.raises(certes.UsageError, match="twice"):
        certes.rules.solve("exactly 1 of a b", text="none of a")


def test_a_report_stands_for_the_file_that_it_would_save():
    words = ["cat", "cot", "dog"]
    solution = certes.guess.solve("wordle", answers=words, certificate=True)
    assert certes.guess.verify(solution).total == solution.total == 5
    assert certes.guess.check(solution.certificate, answers=words).lower_bound == 5
    meter = certes.display.read("examples/display/meter.jpg")
    assert certes.display.read("examples/display/meter.jpg", layout=meter).text == "-12.75"
