"""Whole real photographs of displays, beside RapidOCR, and simulated print that must not be read.

REAL_DISPLAYS names the folder that `extract.py` made of the reference list of real pictures. A third
is held out, by source: order the repositories by how many pictures they give, then by name, and
take the second, fifth, eighth and so on. Nothing may be tuned on those, so they are only counted.
"""

from __future__ import annotations

import importlib
import importlib.util
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from common import CERTES, arguments, certes, duration, json_lines, peer, table

FONTS = Path("/usr/share/fonts")


def split(cases: Sequence[Any]) -> dict[str, list[Any]]:
    counts = Counter(case["repo"] for case in cases)
    held_out = sorted(counts, key=lambda repo: (-counts[repo], repo))[1::3]
    return {
        "Held out": [case for case in cases if case["repo"] in held_out],
        "Seen while tuning": [case for case in cases if case["repo"] not in held_out],
    }


def rapid_ocr(files: Sequence[Path], cases: Sequence[Any]) -> list[object]:
    """How often the main row is among its texts, and its CPU time once it has started."""
    if importlib.util.find_spec("rapidocr_onnxruntime") is None:
        return ["-", "-"]
    module = importlib.import_module("rapidocr_onnxruntime")
    engine = module.RapidOCR(intra_op_num_threads=1, inter_op_num_threads=1)
    start = time.process_time()
    found = [[line[1].replace(" ", "") for line in engine(str(file))[0] or []] for file in files]
    cpu = time.process_time() - start
    right = sum(case["text"] in texts for texts, case in zip(found, cases, strict=True))
    return [right, duration(cpu / len(files))]


def real(root: Path) -> None:
    def row(name: str, cases: Sequence[Any]) -> Sequence[object]:
        files = [root / case["file"] for case in cases]
        run = certes("display", "read", *files, "--json", "--threads", 1)
        texts = [line["text"] for line in run.json_lines()]
        right = sum(text == case["text"] for text, case in zip(texts, cases, strict=True))
        unsure, each = texts.count(None), duration(run.cpu / len(cases))
        ours = [name, len(cases), right, unsure, len(cases) - right - unsure, each]
        return [*ours, *rapid_ocr(files, cases)]

    header = ["Set", "Pictures", "Right", "Unsure", "Wrong", "Each", "RapidOCR: right", "each"]
    sets = split(json_lines(root / "truth.jsonl"))
    table("Whole real photographs", header, (row(name, cases) for name, cases in sets.items()))


def simulated_print(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        simulator = CERTES.with_name("simulate-scenes")
        fonts = sorted(FONTS.rglob("*.[ot]tf"))
        subprocess.run([simulator, "print", folder, str(count), *fonts], check=True)
        lines = certes("display", "read", folder, "--json").json_lines()
    read = sum(bool(line["rows"]) for line in lines)
    table("Simulated print", ["Pictures", "With any row read"], [[len(lines), read]])


def main() -> None:
    is_long = arguments(__doc__).parse_args().long
    if root := peer("REAL_DISPLAYS"):
        real(root)
    simulated_print(10_000 if is_long else 1000)


if __name__ == "__main__":
    main()
