"""Runs the same work through this build and a released one, named by RELEASE, turn and turn about.

The contest problems' output must be the same byte for byte. Inputs are simulated, or reference cases.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import scale
from common import CASES, CERTES, Command, arguments, duration, measure, peer, table

ROUNDS = 5
ONE_THREAD = ["--threads", "1"]
WORDS = CASES / "guess" / "wordle"


def work(folder: Path) -> Iterator[tuple[str, Command, bool]]:
    """What is measured, its arguments, and whether its output is fixed."""
    scale.log(folder / "log", 1_000_000)
    scale.scans(folder / "scans", 100_000)
    scale.boards(folder / "boards", 2_000)
    scale.pools(folder / "pools", 9_600)
    scale.recording(folder / "frames", 100)
    yield "Clock, the sample", ["display", "diagnose", "examples/display/clock.txt"], True
    yield "Clock, a million frames", ["display", "diagnose", folder / "log"], True
    yield "Barcodes, 100,000 scans", ["barcode", "decode", folder / "scans"], True
    yield "Barcodes, reference scans", ["barcode", "decode", CASES / "barcode/widths.in"], True
    yield "Gopher Hole, 60 views", ["mines", "solve", CASES / "mines/prob7.dat"], True
    yield "2,000 expert boards", ["mines", "solve", "--json", folder / "boards"], False
    yield "200 games", ["mines", "play", "--games", 200, *ONE_THREAD], False
    yield "9,600 pooled samples", ["rules", "solve", "--explain", folder / "pools"], False
    yield "Mastermind 4x7", ["guess", "solve", "mastermind", "--colours", 7, *ONE_THREAD], True
    lists: Command = [
        *("--answers", WORDS / "answers_original_2315.txt"),
        *("--guesses", WORDS / "guesses_original_12972.txt"),
    ]
    yield "Wordle, salet", ["guess", "solve", "wordle", *lists, "--first=salet", *ONE_THREAD], True
    yield "A table", ["plan", "solve", CASES / "guess/tables/zoo.csv", *ONE_THREAD], False
    yield "100 frames", ["display", "diagnose", folder / "frames", *ONE_THREAD], False
    yield "Barcode photographs", ["barcode", "read", CASES / "barcode/photos", *ONE_THREAD], False


def rows(release: Path, folder: Path) -> Iterator[list[str]]:
    for name, words, is_fixed in work(folder):
        runs = [[measure([it, *words]) for it in (release, CERTES)] for _ in range(ROUNDS)]
        if is_fixed and len({(run.status, run.stdout) for pair in runs for run in pair}) > 1:
            sys.exit(f"{name}: the output has changed")
        before, now = (min(pair[side].cpu for pair in runs) for side in (0, 1))
        yield [name, duration(before), duration(now), f"{now / before:.2f}"]


if __name__ == "__main__":
    arguments(__doc__).parse_args()
    if released := peer("RELEASE"):
        with tempfile.TemporaryDirectory() as scratch:
            header = ["Work", "The release", "This build", "Ratio"]
            table("Beside the release", header, rows(released, Path(scratch)))
