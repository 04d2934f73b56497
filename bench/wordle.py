"""Plays the published Wordle answers by `certes guess next wordle`, given no word lists.

Every third answer of the sorted list, from the first, is set aside: nothing may be tuned on those,
and the published figure is theirs. `--long` plays the other two thirds as well. On a busy
machine, `--time-limit` gives each move the work that it would get on an idle one.
"""

from __future__ import annotations

import sys
from collections import Counter
from functools import cache

from common import CASES, arguments, certes, table

ANSWERS = CASES / "guess" / "wordle" / "answers_original_2315.txt"


def reply(guess: str, secret: str) -> str:
    pairs = list(zip(guess, secret, strict=True))
    spare = Counter(hidden for letter, hidden in pairs if letter != hidden)
    marks = ""
    for letter, hidden in pairs:
        if letter == hidden:
            marks += "G"
        else:
            marks += "Y" if spare[letter] > 0 else "B"
            spare[letter] -= 1
    return marks


@cache
def advice(moves: tuple[str, ...], seconds: float) -> str:
    flags = ["--alternatives=0", "--threads=1", f"--time-limit={seconds}", "--json"]
    return str(certes("guess", "next", "wordle", *moves, *flags).json_lines()[0]["best"])


def guesses_for(secret: str, seconds: float) -> int:
    moves: tuple[str, ...] = ()
    while (guess := advice(moves, seconds)) != secret:
        moves += (f"{guess}={reply(guess, secret)}",)
    return len(moves) + 1


def row(name: str, secrets: list[str], seconds: float) -> list[object]:
    lengths = [guesses_for(secret, seconds) for secret in secrets]
    counts = ", ".join(str(lengths.count(length)) for length in range(1, max(lengths) + 1))
    return [name, len(secrets), advice((), seconds), f"{sum(lengths) / len(lengths):.3f}", counts]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--time-limit", type=float, default=0.9, help="seconds for each move")
    given = parser.parse_args()
    if not ANSWERS.is_file():
        print("note: the published answers are not there", file=sys.stderr)
        return
    answers = sorted(ANSWERS.read_text().split())
    lists = [("Set aside", answers[::3]), *([("All", answers)] if given.long else [])]
    header = ["Answers", "Games", "Opening", "Mean", "Games of length 1, 2, ..."]
    rows = (row(name, secrets, given.time_limit) for name, secrets in lists)
    table("Wordle with the built-in words", header, rows)


if __name__ == "__main__":
    main()
