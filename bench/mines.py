"""Minesweeper analysis on one thread, beside ms_toollib and JSMinesweeper.

ms_toollib is measured if it is installed (`pip install ms_toollib`), and JSMinesweeper if the
variable JSMINESWEEPER names a checkout of it. Peers try the hard boards only with --long.
"""

from __future__ import annotations

import importlib
import importlib.util
import json
import multiprocessing
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any

from common import CASES, ROOT, arguments, cargo_bench, certes, duration, json_lines, peer, table

MINES = CASES / "mines"
PEER_PATIENCE = 10
SOLVE = ("mines", "solve", "--json", "--threads", "1")


def toollib_seconds(board: str, runs: int) -> float:
    header, *rows = board.split()
    grid = [[{"#": 10, "F": 11}.get(symbol) or int(symbol) for symbol in row] for row in rows]
    analyse = importlib.import_module("ms_toollib").cal_probability_onboard
    times = []
    for _ in range(runs):
        start = time.process_time()
        analyse(grid, int(header.split("x")[2]))
        times.append(time.process_time() - start)
    return min(times)


def toollib(path: Path, runs: int, patience: float | None = None) -> list[float] | None:
    """Seconds for each board, or None if the peer is absent or out of patience."""
    if importlib.util.find_spec("ms_toollib") is None:
        return None
    jobs = [(record["board"], runs) for record in json_lines(path)]
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.starmap_async(toollib_seconds, jobs).get(patience)
        except multiprocessing.TimeoutError:
            return None


def javascript(
    checkout: Path | None, path: Path, runs: int, patience: float | None = None
) -> list[float] | None:
    if checkout is None:
        return None
    command = ["node", str(ROOT / "bench/jsminesweeper.js"), str(checkout), str(path), str(runs)]
    try:
        done = subprocess.run(command, capture_output=True, check=True, timeout=patience)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        return None
    return [json.loads(line)["seconds"] for line in done.stdout.splitlines()]


def middle(times: list[float] | None) -> str:
    return duration(median(times) if times else None)


def check(answers: list[Any], records: list[Any]) -> None:
    for answer, record in zip(answers, records, strict=True):
        for field in {"safe", "mines", "layouts"} & record.keys():
            if answer[field] != record[field]:
                raise SystemExit(f"{record['name']}: wrong {field}")


def played(checkout: Path | None) -> Iterator[list[str]]:
    for name, reach, lead in (("expert", 40e-6, 8), ("large", 2e-3, 20)):
        path = MINES / f"{name}.jsonl"
        ours = [run["seconds"] for run in cargo_bench("solve", path)]
        theirs = toollib(path, runs=3)
        peers = [middle(theirs), middle(javascript(checkout, path, runs=10))]
        yield [f"`{name}.jsonl`, median in memory", duration(reach), middle(ours), *peers]

        run = certes(*SOLVE, path, runs=5)
        check(run.json_lines(), json_lines(path))
        each = run.cpu / len(ours)
        ratio = f", {median(theirs) / each:.0f} times the peer's median" if theirs else ""
        work = f"`{name}.jsonl`, mean through the program"
        in_memory = duration(mean(theirs) if theirs else None)
        yield [work, f"{lead} times ms_toollib", duration(each) + ratio, in_memory, "-"]

    run = certes("mines", "solve", MINES / "prob7.dat", runs=5)
    if run.stdout != (MINES / "prob7.out").read_text():
        raise SystemExit("prob7.dat: wrong output")
    yield ["`prob7.dat`", "50 ms", duration(run.cpu), "-", "-"]


def hard(checkout: Path | None, with_peers: bool) -> Iterator[list[str]]:
    reaches = {19: "60 s", 21: "60 s", 22: "a partial answer"}
    with tempfile.TemporaryDirectory() as folder:
        for number, record in enumerate(json_lines(MINES / "hard.jsonl"), 1):
            path = Path(folder) / "board.jsonl"
            path.write_text(json.dumps(record) + "\n")
            run = certes(*SOLVE, path, runs=3 if number <= 14 else 1)
            [answer] = run.json_lines()
            check([answer], [record])
            certain = len(answer["safe"]) + len(answer["mines"])
            peers = ["-", "-"]
            if with_peers:
                times = (
                    toollib(path, 1, PEER_PATIENCE),
                    javascript(checkout, path, 1, PEER_PATIENCE),
                )
                peers = [middle(seconds) for seconds in times]
            reach = reaches.get(number, "50 ms" if number <= 14 else "2 s")
            result = f"{answer['outcome']}, {certain} certain"
            yield [record["name"], reach, duration(run.cpu), f"{run.megabytes:.0f}", result, *peers]


def main() -> None:
    long = arguments(__doc__).parse_args().long
    checkout = peer("JSMINESWEEPER")
    peers = ["ms_toollib", "JSMinesweeper"]
    table("Minesweeper: played positions", ["Work", "Reach", "Certes", *peers], played(checkout))
    title = "Minesweeper: hard boards through the program"
    if long:
        title += f" (a dash: no answer in {PEER_PATIENCE} s)"
    table(title, ["Board", "Reach", "Certes", "MB", "Result", *peers], hard(checkout, long))


if __name__ == "__main__":
    main()
