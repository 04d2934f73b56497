"""Minesweeper screenshots, replays and boards with no guess, beside ms_toollib.

MINES_SCREENSHOTS and MINES_REPLAYS name folders of real files, each with a truth.jsonl that gives
every `file` and its `board` or `field`. The second of every three entries is held out: nothing was
tuned on those. Simulated screenshots need the fonts that mines_glyphs.py lists.
"""

from __future__ import annotations

import importlib
import importlib.util
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import mines_screens
from common import arguments, certes, duration, json_lines, peer, table

# The reader was tuned on seeds 0 to 4.
SEED = 5


def parts(folder: Path) -> Iterator[tuple[str, list[Any]]]:
    cases = json_lines(folder / "truth.jsonl")
    yield "held out", cases[1::3]
    yield "tuned on", [case for index, case in enumerate(cases) if index % 3 != 1]


def judged(answer: Any, case: Any) -> str:
    if "board" not in answer:
        return "refused"
    (header, *rows), doubtful = answer["board"].split(), answer["doubtful"]
    total = header.split("x")[2:]
    if total and "mines" in case and total != [str(case["mines"])]:
        return "wrong"
    if [len(row) for row in rows] != [len(row) for row in case["board"]]:
        return "in doubt" if doubtful else "wrong"
    cells = [[y, x] for y, row in enumerate(rows) for x in range(len(row))]
    if any(rows[y][x] != case["board"][y][x] and [y, x] not in doubtful for y, x in cells):
        return "wrong"
    return "in doubt" if doubtful else "exact"


def screenshots(name: str, folder: Path, cases: list[Any]) -> list[object]:
    runs = [certes("mines", "solve", folder / case["file"], "--json", runs=2) for case in cases]
    tally = Counter(judged(run.json_lines()[0], it) for run, it in zip(runs, cases, strict=True))
    times = [run.cpu for run in runs]
    counts = [tally[kind] for kind in ("exact", "in doubt", "refused", "wrong")]
    return [name, len(cases), *counts, duration(median(times)), duration(max(times))]


def pictures(long: bool) -> Iterator[list[object]]:
    if folder := peer("MINES_SCREENSHOTS"):
        yield from (screenshots(f"real, {part}", folder, cases) for part, cases in parts(folder))
    with tempfile.TemporaryDirectory() as scratch:
        mines_screens.write(Path(scratch), 350 if long else 70, SEED)
        yield screenshots("simulated", Path(scratch), json_lines(Path(scratch, "truth.jsonl")))


def replays(folder: Path) -> Iterator[list[object]]:
    for part, cases in parts(folder):
        right, expert = 0, []
        for case in cases:
            run = certes("mines", "review", folder / case["file"], "--json", runs=2)
            (review,) = run.json_lines()
            is_whole = review["outcome"] == "solved" and review["result"] != "playing"
            right += (
                is_whole
                and review["field"] == case.get("field", review["field"])
                and abs(review["seconds"] - case.get("seconds", review["seconds"])) < 0.02
            )
            if is_whole and review["size"]["mines"] == 99:
                expert.append(run.cpu)
        yield [part, len(cases), right, duration(max(expert, default=None))]


def generated() -> Iterator[list[object]]:
    count = 3000
    run = certes("mines", "generate", "--count", count, "--json", runs=2)
    yield ["Certes", f"{len(run.json_lines()) / run.cpu:,.0f}"]
    if importlib.util.find_spec("ms_toollib"):
        lay, start = importlib.import_module("ms_toollib").laymine_solvable, time.process_time()
        made = sum(lay(16, 30, 99, 8, 15, 1_000_000)[1] for _ in range(count // 20))
        yield ["ms_toollib", f"{made / (time.process_time() - start):,.0f}"]


def main() -> None:
    long = arguments(__doc__).parse_args().long
    header = ["Pictures", "All", "Exact", "In doubt", "Refused", "Wrong", "Median", "Longest"]
    table("Minesweeper screenshots", header, pictures(long))
    if folder := peer("MINES_REPLAYS"):
        header = ["Replays", "All", "To the last move", "Longest expert game"]
        table("Minesweeper replays", header, replays(folder))
    table("Expert boards with no guess", ["Generator", "Boards a CPU second"], generated())


if __name__ == "__main__":
    main()
