"""Times `certes plan solve` on the reference tables, on others like them, and on large ones.

No open exact tool is known, so the peer is the usual rule of most information per cost.
"""

from __future__ import annotations

import json
import math
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from common import CASES, arguments, certes, duration, table

OBJECTIVES = ("expected", "worst")
# Rows, tests, the odds of each outcome, and the greatest cost.
SHAPES = {
    "60 x 24, sparse": (60, 24, (4, 1), 20),
    "60 x 24, sparse, equal costs": (60, 24, (4, 1), 1),
    "80 x 20, binary": (80, 20, (1, 1), 10),
    "120 x 20, ternary": (120, 20, (1, 1, 1), 8),
    "200 x 14, ternary": (200, 14, (1, 1, 1), 8),
}
LARGE = {
    "5,000 x 300, binary": (5000, 300, (1, 1), 20),
    "5,000 x 300, sparse": (5000, 300, (9, 1), 20),
    "5,000 x 300, ternary, equal costs": (5000, 300, (3, 2, 1), 1),
}
Shape = tuple[int, int, tuple[int, ...], int]
Row = tuple[int, list[int]]


def write_random(path: Path, shape: Shape, seed: int) -> tuple[list[int], list[Row]]:
    """Writes a random table, and returns its costs and each row's prior and outcomes."""
    count, tests, odds, dearest = shape
    rng = random.Random(seed)
    costs = [rng.randint(1, dearest) for _ in range(tests)]
    rows = [
        (rng.randint(1, 99), rng.choices(range(len(odds)), odds, k=tests)) for _ in range(count)
    ]
    lines: list[list[object]] = [
        ["fault", "prior", *(f"t{test}" for test in range(tests))],
        ["cost", "", *costs],
    ]
    lines += [[f"h{index}", prior, *outcomes] for index, (prior, outcomes) in enumerate(rows)]
    path.write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    return costs, rows


def greedy(costs: list[int], rows: list[Row]) -> tuple[int, int]:
    """The weighted and the worst cost of always taking the most information per cost."""
    weight = sum(prior for prior, _ in rows)
    best, chosen = 0.0, None
    for test in range(len(costs) if len(rows) > 1 else 0):
        shares: Counter[int] = Counter()
        for prior, outcomes in rows:
            shares[outcomes[test]] += prior
        score = sum(share * math.log(weight / share) for share in shares.values()) / costs[test]
        if score > best:
            best, chosen = score, test
    if chosen is None:
        return 0, 0
    outcomes_seen = {outcomes[chosen] for _, outcomes in rows}
    below = [greedy(costs, [r for r in rows if r[1][chosen] == seen]) for seen in outcomes_seen]
    cost = costs[chosen]
    return cost * weight + sum(part[0] for part in below), cost + max(part[1] for part in below)


def reference() -> Iterator[list[object]]:
    for case in json.loads((CASES / "guess" / "optima.json").read_text())["tables"]:
        path = CASES / "guess" / case["file"]
        row: list[object] = [path.stem, f"{case['greedy_expected']:.4f}"]
        for objective in OBJECTIVES:
            run = certes("plan", "solve", path, "--objective", objective, "--json", runs=3)
            [report] = run.json_lines()
            cost = Fraction(report[objective])
            assert report["proved"] and cost == Fraction(case[objective]), path
            row += [f"{float(cost):.4f}", duration(run.cpu)]
        yield row


def unseen(path: Path, seeds: int) -> Iterator[list[object]]:
    for name, shape in SHAPES.items():
        times: dict[str, list[float]] = {objective: [] for objective in OBJECTIVES}
        for seed in range(seeds):
            write_random(path, shape, seed)
            for objective in OBJECTIVES:
                run = certes("plan", "solve", path, "--objective", objective)
                assert run.status == 0, (name, seed)
                times[objective].append(run.cpu)
        spreads = ((sorted(each)[seeds // 2], max(each)) for each in times.values())
        yield [name, *(duration(time) for spread in spreads for time in spread)]


def large(path: Path, seconds: int) -> Iterator[list[object]]:
    for name, shape in LARGE.items():
        costs, rows = write_random(path, shape, 0)
        weighted, worst = greedy(costs, rows)
        peers = (weighted / sum(prior for prior, _ in rows), worst)
        for objective, peer in zip(OBJECTIVES, peers):
            limit = ("--time-limit", seconds, "--threads", 1)
            run = certes("plan", "solve", path, "--objective", objective, "--json", *limit)
            [report] = run.json_lines()
            values = (peer, Fraction(report[objective]), Fraction(report["lower_bound"]))
            figures = (f"{float(value):.2f}" for value in values)
            yield [name, objective, *figures, duration(run.wall), f"{run.megabytes:.0f} MB"]


def threads(path: Path, seconds: int) -> Iterator[list[object]]:
    """More threads do the same steps sooner, so CPU over wall time is what they gain."""
    write_random(path, LARGE["5,000 x 300, sparse"], 0)
    for count in (1, 2):
        run = certes("plan", "solve", path, "--json", "--time-limit", seconds, "--threads", count)
        [report] = run.json_lines()
        yield [count, f"{float(Fraction(report['expected'])):.2f}", f"{run.cpu / run.wall:.2f}"]


def main() -> None:
    long = arguments(__doc__).parse_args().long
    if (CASES / "guess").is_dir():
        header = ["Table", "Greedy expected", "Least expected", "CPU", "Least worst", "CPU"]
        table("Reference tables, proved", header, reference())
    with tempfile.TemporaryDirectory() as folder:
        path, seeds, seconds = Path(folder) / "table.csv", 25 if long else 5, 30 if long else 3
        header = ["Shape", "Expected: median CPU", "most", "Worst: median CPU", "most"]
        table(f"Random tables, proved, {seeds} of each", header, unseen(path, seeds))
        header = ["Shape", "Objective", "Greedy", "Certes", "Lower bound", "Wall", "Memory"]
        table(f"Large random tables, stopped after {seconds} s", header, large(path, seconds))
        table("The sparse one", ["Threads", "Certes", "CPU over wall"], threads(path, seconds))


if __name__ == "__main__":
    main()
