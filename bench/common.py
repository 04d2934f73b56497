"""What the benchmark scripts share: arguments, CPU timing and Markdown tables.

The machine is assumed to be noisy, so times are CPU seconds (user plus system), a figure is the
least of a few runs, and each peer is measured in the same run as Certes.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT.parent / "shared" / "cases"
CERTES = Path(os.environ.get("CERTES", ROOT / "target" / "release" / "certes"))

Command = Sequence[str | Path | int | float]


def arguments(description: str | None) -> argparse.ArgumentParser:
    """A parser with `--long`. Scripts take peers' paths from the environment."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--long", action="store_true", help="include the runs that take minutes")
    return parser


def peer(variable: str) -> Path | None:
    """The path of a peer built outside the tree, or None, with a note, if it is not given."""
    if variable not in os.environ:
        print(f"note: set {variable} to measure that peer", file=sys.stderr)
        return None
    return Path(os.environ[variable])


@dataclass(frozen=True)
class Measured:
    """One run of a command. Peak memory is never below that of the script that started it."""

    cpu: float
    wall: float
    megabytes: float
    status: int
    stdout: str

    def json_lines(self) -> list[Any]:
        return [json.loads(line) for line in self.stdout.splitlines()]


def measure(command: Command, runs: int = 1, stdin: Path | None = None) -> Measured:
    """Runs `command` in the repository's root and returns the run that took the least CPU."""
    return min((_run(command, stdin) for _ in range(runs)), key=lambda run: run.cpu)


def _run(command: Command, stdin: Path | None) -> Measured:
    with open(stdin or os.devnull, "rb") as source, tempfile.TemporaryFile() as sink:
        start = time.perf_counter()
        child = subprocess.Popen(
            [str(word) for word in command],
            cwd=ROOT,
            stdin=source,
            stdout=sink,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        sink.seek(0)
        stdout = sink.read().decode(errors="replace")
    cpu = usage.ru_utime + usage.ru_stime
    return Measured(cpu, wall, usage.ru_maxrss / 1024, child.returncode, stdout)


def certes(*words: str | Path | float, runs: int = 1, stdin: Path | None = None) -> Measured:
    """Measures the release build of the program."""
    return measure([CERTES, *words], runs, stdin)


def cargo_bench(bench: str, *words: str | Path | float) -> list[Any]:
    """Runs an in-process benchmark of ours and returns the JSON lines that it prints."""
    # No package is named, so that every benchmark shares one build of the dependencies.
    command = ["cargo", "bench", "-q", "--bench", bench, "--", *map(str, words)]
    done = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def json_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def duration(seconds: float | None) -> str:
    """Three significant digits in a fitting unit; a dash for what was not measured."""
    if seconds is None:
        return "-"
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    value = seconds * scale
    return f"{value:.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table, each row as soon as it is known."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{' --- |' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
