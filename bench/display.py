"""Measures `certes display diagnose` on simulated logs: its speed, and how often it finds a flip."""

from __future__ import annotations

import random
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from common import CASES, arguments, cargo_bench, certes, duration, json_lines, table

DIGITS = [f"{byte:07b}" for byte in bytes.fromhex("7E 30 6D 79 33 5B 5F 70 7F 7B")]
# Three stuck segments, counted from the end of the row.
STUCK = {-3: "0", -9: "1", -20: "0"}

Frame = list[str]


def frame(text: str, stuck: dict[int, str]) -> Frame:
    """The characters of a bit row. The keys of `stuck` count segments and not spaces."""
    row = list(" ".join("11" if shown == ":" else DIGITS[int(shown)] for shown in text))
    for segment, bit in stuck.items():
        row[column(row, segment)] = bit
    return row


def column(row: Frame, segment: int) -> int:
    return [at for at, bit in enumerate(row) if bit != " "][segment]


def flipped(row: Frame, segment: int) -> Frame:
    at = column(row, segment)
    return [*row[:at], "1" if row[at] == "0" else "0", *row[at + 1 :]]


def clock(start: int, frames: int, stuck: dict[int, str]) -> list[Frame]:
    minutes = ((start + step) % 1440 for step in range(min(frames, 1440)))
    day = [frame(f"{minute // 60:02}:{minute % 60:02}", stuck) for minute in minutes]
    return [day[step % 1440] for step in range(frames)]


def counter(start: int, frames: int, stuck: dict[int, str]) -> list[Frame]:
    return [frame(f"{start + step:018}", stuck) for step in range(frames)]


def with_flip(rows: list[Frame], index: int, segment: int) -> list[Frame]:
    return [*rows[:index], flipped(rows[index], segment), *rows[index + 1 :]]


def save(path: Path, rows: list[Frame]) -> Path:
    with path.open("w") as file:
        file.writelines("".join(row) + "\n" for row in rows)
    return path


def speed(folder: Path) -> Iterator[list[str]]:
    carrying = 314_159_265_999_999_950
    logs: list[tuple[str, str, Callable[[], list[Frame]]]] = [
        ("clock, 100 frames, healthy", "1 ms", lambda: clock(1150, 100, {})),
        ("clock, 100 frames, 3 faults", "1 ms", lambda: clock(1150, 100, STUCK)),
        ("the same with a flipped bit", "", lambda: with_flip(clock(1150, 100, STUCK), 60, 8)),
        ("clock, a million frames, 3 faults", "1 s", lambda: clock(1150, 10**6, STUCK)),
        ("the same with a flipped bit", "", lambda: with_flip(clock(0, 10**6, STUCK), 600_000, 8)),
        ("18-digit counter, 100 frames, 3 faults", "10 ms", lambda: counter(carrying, 100, STUCK)),
        ("the same with a flipped bit", "", lambda: with_flip(counter(carrying, 100, STUCK), 9, 8)),
        ("the same, all dark", "10 ms", lambda: counter(0, 100, dict.fromkeys(range(126), "0"))),
    ]
    for name, target, rows in logs:
        path = save(folder / "log.txt", rows())
        (inside,) = cargo_bench("diagnose", path)
        whole = [certes("display", "diagnose", path, *more, runs=3) for more in ([], ["--json"])]
        times = [inside["letters"], inside["everything"], *(run.cpu for run in whole)]
        yield [name, target, *map(duration, times)]


def flips(folder: Path, trials: int) -> Iterator[list[object]]:
    rng = random.Random(1)
    for faults in (0, 1, 3, 6):
        paths, truths = [], []
        for trial in range(trials):
            stuck = {segment: rng.choice("01") for segment in rng.sample(range(30), faults)}
            index, segment = rng.randrange(20), rng.randrange(30)
            rows = with_flip(clock(rng.randrange(1440), 20, stuck), index, segment)
            paths.append(save(folder / f"{trial}.txt", rows))
            truths.append({"kind": "flip", "frame": index, "segment": segment})
        run = certes("display", "diagnose", "--json", *paths)
        found = run.json_lines()
        located = sum(
            any(truth.items() <= repair.items() for repair in diagnosis["repairs"][:1])
            for truth, diagnosis in zip(truths, found, strict=True)
        )
        possible = sum(diagnosis["outcome"] == "solved" for diagnosis in found)
        yield [faults, trials, f"{located / trials:.1%}", possible, duration(run.cpu / trials)]


def exact_counters(folder: Path) -> Iterator[list[str]]:
    cases = json_lines(CASES / "display" / "counter.jsonl")
    right = 0
    for case in cases:
        path = folder / "log.txt"
        path.write_text(case["input"])
        way, zero = "up" if case["step"] == 1 else "down", "yes" if case["leading_zero"] else "no"
        run = certes(
            "display", "diagnose", path, "--json", "--counter", way, "--leading-zero", zero
        )
        (found,) = run.json_lines()
        found["start_count"] = int(found["start_count"])
        fields = ("strict", "fewest", "start_count", "fewest_starts")
        right += all(case[f] == ("impossible" if found[f] is None else found[f]) for f in fields)
    yield ["counter.jsonl", f"{right} of {len(cases)}"]


def main() -> None:
    trials = 5000 if arguments(__doc__).parse_args().long else 1000
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        timings = ["Letters, in process", "Everything, in process", "Program", "Program, --json"]
        table("Diagnosing simulated logs", ["Log", "Target", *timings], speed(folder))
        header = ["Stuck segments", "Logs", "Located (target 99%)", "Still possible", "CPU a log"]
        table("One flipped bit in 20 simulated frames", header, flips(folder, trials))
        if CASES.is_dir():
            table("Reference counters", ["Cases", "Exact"], exact_counters(folder))


if __name__ == "__main__":
    main()
