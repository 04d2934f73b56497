"""The Python package beside zxing-cpp's and ms_toollib's, and WebAssembly beside native code.

It needs `pip install .`, `npm run build`, `npm install --no-save zxing-wasm` and Chromium. Times are
by the clock, each the least of several runs.
"""

from __future__ import annotations

import gzip
import json
import tempfile
import timeit
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import ms_toollib
import numpy as np
import zxingcpp
from PIL import Image

import certes
from barcode import SHARED, Attempt, score
from common import CASES, ROOT, arguments, cargo_bench, duration, json_lines, measure, table

# A request for each subject, and how often it is run: enough for JavaScript's engine to optimise it.
WORK: list[tuple[str, str, dict[str, Any], int]] = [
    ("barcode/read", "examples/barcode/labels.jpg", {}, 20),
    ("display/read", "examples/display/meter.jpg", {}, 20),
    ("display/diagnose", "examples/display/clock.txt", {}, 2000),
    ("guess/solve", "mastermind", {"colours": 7}, 3),
    ("mines/solve", "examples/mines/expert.txt", {"best": True}, 2000),
    ("mines/solve", "examples/mines/tangled.txt", {}, 200),
    ("plan/solve", "examples/plan/strips.csv", {"confidence": 0.9}, 2000),
    ("rules/solve", "examples/rules/hexagons.txt", {"explain": True}, 2000),
]


def least(work: Callable[[], object], runs: int = 7) -> float:
    return min(timeit.repeat(work, number=1, repeat=runs))


def beside(name: str, pairs: list[tuple[float, float]]) -> list[str]:
    ours, theirs = map(median, zip(*pairs, strict=True))
    return [name, duration(ours), duration(theirs), f"{theirs / ours:.2f}"]


def python(folder: Path) -> Iterator[list[str]]:
    truths = json_lines(folder / "truth.jsonl")
    clean = [it for it in truths if it["tier"] == "clean" and it["symbology"] in SHARED]
    arrays = [np.asarray(Image.open(folder / it["file"]).convert("L")) for it in clean]
    linear = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.AllLinear)

    def text(array: Any) -> str:
        return str(certes.barcode.read(array).symbols[0].text)

    peers: dict[str, Callable[[Any], object]] = {
        "as it comes": zxingcpp.read_barcodes,
        "linear kinds only": partial(zxingcpp.read_barcodes, formats=linear),
    }
    for name, theirs in peers.items():
        pairs = [(least(partial(text, it)), least(partial(theirs, it))) for it in arrays]
        yield beside(f"A simulated clean barcode; zxing-cpp {name}", pairs)

    def chances(board: str) -> tuple[float, float]:
        header, *rows = board.split()
        grid = [[{"#": 10, "F": 11}.get(symbol) or int(symbol) for symbol in row] for row in rows]
        theirs = partial(ms_toollib.cal_probability_onboard, grid, int(header.split("x")[2]))
        return least(lambda: certes.mines.solve(board).probability), least(theirs, 3)

    boards = json_lines(CASES / "mines/expert.jsonl")[:200]
    yield beside(
        "An expert position's chances; ms_toollib", [chances(it["board"]) for it in boards]
    )

    frame = np.asarray(Image.open(ROOT / "examples/barcode/labels.jpg"))

    def on(threads: int) -> float:
        with ThreadPoolExecutor(threads) as pool:
            return least(lambda: list(pool.map(certes.barcode.read, [frame] * 100)), 3)

    yield beside("100 photographs on two threads; on one", [(on(2), on(1))])


def as_objects(call: Callable[[], certes.Report]) -> object:
    """JavaScript gets its report parsed, so Python does too."""
    return call().to_dict()


def subjects(folder: Path) -> Iterator[list[str]]:
    (folder / "work.json").write_text(json.dumps(WORK))
    [times] = measure(["node", "bench/wasm.js", "subjects", folder / "work.json"]).json_lines()
    for (route, given, options, runs), wasm in zip(WORK, times, strict=True):
        subject, verb = route.split("/")
        content = given if subject == "guess" else (ROOT / given).read_bytes()
        call = partial(getattr(getattr(certes, subject), verb), content, threads=1, **options)
        native = least(partial(as_objects, call), runs)
        yield [
            f"{route} {Path(given).name}",
            duration(wasm),
            duration(native),
            f"{wasm / native:.1f}",
        ]


def camera(folder: Path) -> Iterator[list[str]]:
    tiers = ("clean", "blur", "shake", "scene")
    truths = json_lines(folder / "truth.jsonl")
    truths = [it for it in truths if it["tier"] in tiers and it["symbology"] in SHARED]
    (folder / "truth.jsonl").write_text("".join(json.dumps(it) + "\n" for it in truths))
    [results] = measure(["node", "bench/wasm.js", "camera", folder]).json_lines()
    for tier in tiers:
        row = [tier]
        for reader in ("certes", "zxing"):
            attempts = [
                Attempt(
                    (truth["symbology"], truth["encoded"]),
                    [
                        (kind, text[1:-1] if (reader, kind) == ("zxing", "codabar") else text)
                        for kind, text in result[reader]["symbols"]
                    ],
                    result[reader]["seconds"],
                )
                for truth, result in zip(truths, results, strict=True)
                if truth["tier"] == tier
            ]
            row.append(
                f"{score(attempts)} (median {duration(median(it.seconds for it in attempts))})"
            )
        yield row


def main() -> None:
    arguments(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cargo_bench("pictures", "simulate", folder, 900_000, 32, 0)
        table("Python", ["Work; beside", "Certes", "Peer", "Times as fast"], python(folder))
        table("WebAssembly", ["Work", "In Node.js", "Native", "Times as long"], subjects(folder))
        table("Simulated 720p frames in Chromium", ["Tier", "Certes", "zxing-wasm"], camera(folder))
    modules = sorted(ROOT.glob("target/web/package/wasm/*.wasm"))
    sizes = [[it.name, len(gzip.compress(it.read_bytes())) // 1000] for it in modules]
    table("Modules", ["File", "kB with gzip"], sizes)


if __name__ == "__main__":
    main()
