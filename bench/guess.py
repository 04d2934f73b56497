"""Times the Chess960 player and the proofs of guessing games, beside their peers.

Peers are programs built outside the tree: CHESS960_CPP is the contest's C++ player, MMSTRAT is
fancidev's mastermind-strategy, and SELBY is Alex Selby's Wordle solver.
"""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import CASES, CERTES, Measured, arguments, certes, duration, measure, peer, table

Row = list[object]
Words = list[str | Path]

LISTS = CASES / "guess" / "wordle"
ORIGINAL = ("answers_original_2315.txt", "guesses_original_12972.txt")
OF_2022 = ("answers_nyt2022_2309.txt", "guesses_nyt2022_14855.txt")
OF_2023 = ("answers_nyt2023_3158.txt", "guesses_nyt2022_14855.txt")
# Pegs, colours, the known total, the CPU seconds aimed at, and whether mmstrat finishes in a minute.
MASTERMIND = [
    (4, 6, 5625, 0.04, True),
    (4, 7, 11228, 0.6, True),
    (5, 5, 13496, 0.6, True),
    (3, 10, 5242, 0.2, True),
    (4, 8, 20471, 4.0, False),
]
# The lists, the opening, hard mode, the limit and the known total.
WORDLE = [(ORIGINAL, "salet", False, 6, 7920), (ORIGINAL, "salet", True, 6, 8122)]
MORE_WORDLE = [
    (ORIGINAL, "palet", True, 5, 8206),
    (OF_2022, "tarse", False, 6, 7883),
    (OF_2022, "salet", True, 6, 8097),
    (OF_2023, "tarse", False, 6, 11219),
    (OF_2023, "tarse", True, 6, 11627),
]


def prove(game: Words, expected: int, threads: int = 1, runs: int = 1) -> Measured:
    """Runs a proof from nothing, and insists on the known value."""
    run = certes("guess", "solve", *game, "--threads", threads, "--json", runs=runs)
    result = run.json_lines()[0]
    if (result["proved"], result["lower_bound"]) != (True, expected):
        sys.exit(f"{game}: expected a proof of {expected}, got {result}")
    return run


def mastermind(pegs: int, colours: int) -> Words:
    return ["mastermind", "--pegs", str(pegs), "--colours", str(colours)]


def wordle(lists: tuple[str, str], hard: bool, limit: int) -> Words:
    files: Words = ["--answers", LISTS / lists[0], "--guesses", LISTS / lists[1]]
    return ["wordle", *files, "--limit", str(limit), *(["--hard"] if hard else [])]


def peer_time(command: Words, expected: int) -> float:
    run = measure(command)
    if str(expected) not in run.stdout:
        sys.exit(f"{command}: the peer did not report {expected}")
    return run.cpu


def player_rows() -> Iterator[Row]:
    judge = CASES / "guess" / "chess960_judge.py"
    players: dict[str, Words] = {"Certes": [CERTES, "guess", "protocol"]}
    if contest := peer("CHESS960_CPP"):
        players["the contest's C++ player"] = [contest]
    # On a virtual machine, waking the judge on another core can cost far more than choosing a guess.
    placements: dict[str, Words] = {"any": []}
    if shutil.which("taskset"):
        placements["one"] = ["taskset", "-c", "0"]
    for cores, prefix in placements.items():
        ours = None
        for name, command in players.items():
            result = measure([*prefix, sys.executable, judge, "--", *command]).json_lines()[0]
            cpu = result["cpu_seconds"]
            ours = ours or cpu
            yield [
                name,
                cores,
                result["total"],
                result["worst"],
                duration(cpu),
                f"{cpu / ours:.0f}",
            ]


def proof_row(name: str, total: int, run: Measured, aim: float | None, other: float | None) -> Row:
    return [name, total, duration(run.cpu), f"{run.megabytes:.0f}", duration(aim), duration(other)]


def peg_rows(long: bool) -> Iterator[Row]:
    yield proof_row("Chess960", 4607, prove(["chess960"], 4607), 15, None)
    mmstrat = peer("MMSTRAT")
    for pegs, colours, total, aim, is_in_reach in MASTERMIND:
        run = prove(mastermind(pegs, colours), total, runs=3 if aim < 1 else 1)
        other = None
        if mmstrat and is_in_reach:
            rules = f"p{pegs}c{colours}r"
            other = peer_time([mmstrat, "-r", rules, "-s", "optimal", "-S"], total)
        yield proof_row(f"Mastermind {pegs} x {colours}", total, run, aim, other)
    yield proof_row("Bulls and Cows", 26274, prove(["bulls-and-cows"], 26274), 4, None)
    if long:
        yield proof_row("Mastermind 4 x 9", 34666, prove(mastermind(4, 9), 34666), None, None)


def wordle_rows(long: bool) -> Iterator[Row]:
    selby = peer("SELBY")
    for lists, first, hard, limit, total in WORDLE + (MORE_WORDLE if long else []):
        run = prove([*wordle(lists, hard, limit), "--first", first], total, runs=3)
        other = None
        if selby:
            files: Words = ["-h", LISTS / lists[0], "-a", LISTS / lists[1]]
            mode = ["-H"] if hard else []
            other = peer_time([selby, *files, "-w", first, "-g", str(limit), *mode], total)
        size = lists[0].removesuffix(".txt").rsplit("_", 1)[1]
        name = f"{size} answers, `{first}`, {'hard' if hard else 'normal'}, within {limit}"
        ratio = f"{other / run.cpu:.0f}" if other else "-"
        yield [name, total, duration(run.cpu), f"{run.megabytes:.0f}", duration(other), ratio]


def worst_case_rows(long: bool) -> Iterator[Row]:
    for hard in [True, False] if long else [True]:
        run = prove([*wordle(ORIGINAL, hard, 6), "--objective", "worst"], 5)
        yield ["hard" if hard else "normal", 5, duration(run.cpu), f"{run.megabytes:.0f}"]


def certificate_rows(has_cases: bool) -> Iterator[Row]:
    proofs: list[tuple[str, Words, int]] = [
        ("Mastermind 4 x 6", mastermind(4, 6), 5625),
        ("Chess960", ["chess960"], 4607),
    ]
    if has_cases:
        proofs.append(("Wordle, `salet`", [*wordle(ORIGINAL, False, 6), "--first", "salet"], 7920))
    for name, game, total in proofs:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "certificate.txt"
            written = prove([*game, "--certificate", path], total)
            run = certes("guess", "check", path, "--threads", 1, "--json")
            if run.json_lines()[0]["lower_bound"] != total:
                sys.exit(f"{name}: the certificate was refused")
            size = f"{path.stat().st_size / 1e6:.2f}"
        yield [name, duration(written.cpu), size, duration(run.cpu), f"{run.megabytes:.0f}"]


def thread_rows(long: bool) -> Iterator[Row]:
    proofs: list[tuple[str, Words, int]] = [
        ("Chess960", ["chess960"], 4607),
        ("Mastermind 4 x 8", mastermind(4, 8), 20471),
        ("Mastermind 4 x 9", mastermind(4, 9), 34666),
    ]
    for name, game, total in proofs:
        one, two = (prove(game, total, threads).wall for threads in (1, 2))
        yield [name, duration(one), duration(two), f"{one / two:.2f}"]
    for hard, total in [(False, 7920), (True, 8122)] if long else []:
        two = prove(wordle(ORIGINAL, hard, 6), total, 2).wall
        name = f"Wordle, all 12,972 openings, {'hard' if hard else 'normal'}"
        yield [name, "-", duration(two), "-"]


def main() -> None:
    long = arguments(__doc__).parse_args().long
    has_cases = (CASES / "guess").is_dir()
    if has_cases:
        header = ["Player", "Cores", "Total", "Worst", "CPU", "Times ours"]
        table("Chess960 against the judge, 960 games", header, player_rows())
    header = ["Game", "Total", "CPU", "MB", "Aim", "mmstrat"]
    table("Proofs of the least total, one thread", header, peg_rows(long))
    if has_cases:
        header = ["Game", "Total", "CPU", "MB", "Selby", "Times ours"]
        table("Wordle with a fixed opening, one thread", header, wordle_rows(long))
        header = ["Mode", "Worst", "CPU", "MB"]
        table("Wordle's least worst case, one thread", header, worst_case_rows(long))
    header = ["Game", "Proof and certificate", "File, MB", "Check", "Its memory, MB"]
    table("Certificates, one thread", header, certificate_rows(has_cases))
    header = ["Proof", "One thread", "Two threads", "Speed-up"]
    table("Threads, by the clock", header, thread_rows(long and has_cases))


if __name__ == "__main__":
    main()
