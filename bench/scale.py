"""Measures time and memory at a large usual size of each input, and at ten times that.

Every input is simulated. Each is written by a process of its own, so that the memory which that
takes does not count as the program's.
"""

from __future__ import annotations

import itertools
import multiprocessing
import random
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import display
import plan
from common import ROOT, arguments, certes, duration, table

EXAMPLES = ROOT / "examples"


def log(path: Path, frames: int) -> None:
    display.save(path, display.clock(0, frames, display.STUCK))


def recording(path: Path, frames: int) -> None:
    path.mkdir()
    pictures = itertools.cycle(sorted((EXAMPLES / "display" / "clock-frames").iterdir()))
    for index, picture in zip(range(frames), pictures, strict=False):
        shutil.copy(picture, path / f"{index}{picture.suffix}")


def labels(path: Path, count: int) -> None:
    path.mkdir()
    for index in range(count):
        shutil.copy(EXAMPLES / "barcode" / "labels.jpg", path / f"{index}.jpg")


def scans(path: Path, count: int) -> None:
    path.write_text(certes("barcode", "encode", "123-45", "--format", "plain").stdout * count)


def boards(path: Path, count: int) -> None:
    path.write_text((EXAMPLES / "mines" / "expert.txt").read_text() * count)


def board(path: Path, cells: int) -> None:
    """A square board with a fifth of its cells mined, opened from one cell in fifty."""
    rng, side = random.Random(1), round(cells**0.5)
    every = set(itertools.product(range(side), range(side)))
    mines = {cell for cell in sorted(every) if rng.random() < 0.2}
    waiting = [cell for cell in sorted(every - mines) if rng.random() < 0.02]
    clues: dict[tuple[int, int], int] = {}
    while waiting:
        row, column = cell = waiting.pop()
        if cell not in clues:
            around = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
            clues[cell] = sum(other in mines for other in around)
            waiting += [other for other in around if clues[cell] == 0 and other in every]
    rows = ("".join(str(clues.get((r, c), "#")) for c in range(side)) for r in range(side))
    path.write_text(f"{side}x{side}x{len(mines)}\n" + "\n".join(rows))


def pools(path: Path, samples: int) -> None:
    """Plates of 8 by 12 samples, with a pool for each row and each column."""
    rng, lines = random.Random(1), ["density 3%"]
    for first in range(0, samples, 96):
        plate = range(first, first + 96)
        infected = {sample for sample in plate if rng.random() < 0.03}
        rows = [plate[row * 12 : row * 12 + 12] for row in range(8)]
        for pool in rows + [plate[column::12] for column in range(12)]:
            count = "at least 1" if infected.intersection(pool) else "none"
            lines.append(f"{count} of {' '.join(f's{sample}' for sample in pool)}")
    path.write_text("\n".join(lines))


def words(path: Path, count: int) -> None:
    rng = random.Random(1)
    path.write_text(
        "\n".join("".join(rng.choices("etaoinshrdlucmfwypg", k=5)) for _ in range(count))
    )


def hypotheses(path: Path, count: int) -> None:
    plan.write_random(path, (count, 300, (1, 1), 20), 0)


# The command, what is counted, its usual number, and how to write so many.
WORK: list[tuple[str, str, int, Callable[[Path, int], None]]] = [
    ("display diagnose --json", "frames of a log", 100_000, log),
    ("display diagnose --json", "pictures of a recording", 100, recording),
    ("barcode read", "pictures", 30, labels),
    ("barcode decode", "scans", 100_000, scans),
    ("mines solve --json", "expert boards", 1_000, boards),
    ("mines solve --json", "cells", 10_000, board),
    ("mines explain --json", "cells", 10_000, board),
    ("rules solve --explain", "pooled samples", 960, pools),
    ("guess next wordle --answers", "words", 13_000, words),
    ("plan solve --time-limit 3", "hypotheses by 300 tests", 5_000, hypotheses),
]


def measured(command: str, write: Callable[[Path, int], None], size: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input"
        writer = multiprocessing.Process(target=write, args=(path, size))
        writer.start()
        writer.join()
        threads = [] if command == "barcode decode" else ["--threads", "1"]
        run = certes(*command.split(), path, *threads, "-o", Path(folder) / "output")
    assert run.status in (0, 3), command
    return f"{duration(run.cpu)}, {run.megabytes:.0f} MB"


def rows() -> Iterator[list[str]]:
    for command, unit, size, write in WORK:
        figures = (measured(command, write, times * size) for times in (1, 10))
        yield [f"`{command}`", f"{size:,} {unit}", *figures]


if __name__ == "__main__":
    arguments(__doc__).parse_args()
    table("Growth, one thread", ["Command", "Usual size", "At that size", "At ten times"], rows())
