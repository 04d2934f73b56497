"""Times `certes plan solve` on real tables, on random ones with uncertain cells, and on a long chain.

REAL_TABLES names a folder that `../shared/cases/extract.py` has filled from the list
`guess/real-tables.jsonl`. Every third table of that list, from the first, is held out: the reader
was not adjusted to it. The peer is STreeD, which fits a tree of least error at a given depth.
"""

from __future__ import annotations

import csv
import random
import tempfile
import time
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from common import arguments, certes, duration, json_lines, peer, table

OBJECTIVES = ("expected", "worst")
# What a table's notes ask for, by the name of its file.
FLAGS = {
    "bacteria.csv": ["--unknown", "NA"],
    "Enicospilus_matrix_from_ZooKeys990.xlsx": [
        *("--transpose", "--ranges", "--either", ";"),
        *("--unknown", "", "--unknown", "NA"),
    ],
}


def real(folder: Path) -> Iterator[list[object]]:
    for index, entry in enumerate(json_lines(folder / "truth.jsonl")):
        name = Path(entry["path"]).name
        row: list[object] = [name + (" (held out)" if index % 3 == 0 else "")]
        for objective in OBJECTIVES:
            flags = [*FLAGS.get(name, []), "--objective", objective, "--time-limit", "3"]
            run = certes("plan", "solve", folder / entry["file"], "--json", *flags)
            [report] = run.json_lines()
            assert report["complete"], name
            cost, bound = (float(Fraction(report[key])) for key in (objective, "lower_bound"))
            proof = "proved" if report["proved"] else f"bound {bound:.2f}"
            row += [f"{cost:.2f}, {proof}", duration(run.cpu)]
        yield row


def streed(path: Path) -> float:
    """The CPU seconds that STreeD takes to fit the mushrooms without error, at depth 4."""
    import numpy
    from pystreed import STreeDClassifier

    with path.open() as file:
        rows = list(csv.reader(file))[1:]
    features = sorted({pair for row in rows for pair in enumerate(row) if pair[0] > 0})
    cells = numpy.array([[int(row[at] == value) for at, value in features] for row in rows])
    names = numpy.array([int(row[0] == "p") for row in rows])
    model: Any = STreeDClassifier(max_depth=4)
    start = time.process_time()
    model.fit(cells, names)
    seconds = time.process_time() - start
    assert (model.predict(cells) == names).all()
    return seconds


def write_uncertain(path: Path, outcomes: str, share: float, seed: int) -> None:
    """30 rows by 15 tests. Odd seeds have costs and priors from 1 to 9."""
    rng, dearest = random.Random(seed), 9 if seed % 2 else 1

    def cell() -> str:
        if rng.random() >= share:
            return rng.choice(outcomes)
        return "?" if rng.random() < 0.5 else "|".join(rng.sample(outcomes, 2))

    lines = [["name", "prior", *(f"t{test}" for test in range(15))]]
    lines += [["cost", "", *(str(rng.randint(1, dearest)) for _ in range(15))]]
    for row in range(30):
        lines += [[f"h{row}", str(rng.randint(1, dearest)), *(cell() for _ in range(15))]]
    path.write_text("".join(",".join(line) + "\n" for line in lines))


def uncertain(path: Path, seeds: int) -> Iterator[list[object]]:
    for outcomes, share in [("abc", 0.3), ("ab", 0.1), ("ab", 0.2), ("ab", 0.3)]:
        row: list[object] = [len(outcomes), f"{share:.0%}"]
        for objective in OBJECTIVES:
            times = []
            for seed in range(seeds):
                write_uncertain(path, outcomes, share, seed)
                run = certes("plan", "solve", path, "--objective", objective, "--threads", 1)
                assert run.status == 0, (outcomes, share, seed)
                times.append(run.cpu)
            row += [duration(sorted(times)[seeds // 2]), duration(max(times))]
        yield row


def chain(path: Path, rows: int) -> list[object]:
    """Each row has a test of its own, so the plan is forced."""
    lines = ["name" + "".join(f",t{test}" for test in range(rows))]
    lines += [f"h{row}{',0' * row},1{',0' * (rows - 1 - row)}" for row in range(rows)]
    path.write_text("\n".join(lines) + "\n")
    run = certes("plan", "solve", path, "--json", runs=3)
    assert run.status == 0
    return [rows, duration(run.cpu)]


def main() -> None:
    long = arguments(__doc__).parse_args().long
    if folder := peer("REAL_TABLES"):
        table(
            "Real tables, 3 s at most", ["Table", "Expected", "CPU", "Worst", "CPU"], real(folder)
        )
        entries = json_lines(folder / "truth.jsonl")
        [file] = (entry["file"] for entry in entries if entry["path"] == "mushrooms.csv")
        table("The mushrooms", ["Peer", "CPU"], [["STreeD", duration(streed(folder / file))]])
    with tempfile.TemporaryDirectory() as temporary:
        path, seeds = Path(temporary) / "table.csv", 25 if long else 5
        header = ["Outcomes", "Uncertain", "Expected: median CPU", "most", "Worst: median", "most"]
        table(f"Random 30 x 15, proved, {seeds} of each", header, uncertain(path, seeds))
        table("A test for each row, proved", ["Rows", "CPU"], [chain(path, 3000)])


if __name__ == "__main__":
    main()
