# Written by generate.py from the library's schemas. Do not edit.
# fmt: off
"""Minesweeper: positions, screenshots, replays and self-play."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from ._inputs import Source
from ._operation import Listener, Operation
from ._report import Record, Report


class Explanation(Report):
    """A chain of deductions, the easiest first."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved`, `contradiction`, `unfinished`, or `not_found` if the cell asked for is not
    certain.
    """
    steps: list[Step]
    """The steps. Each relies only on earlier ones."""
    notes: list[str]
    """Why there are no steps, or not all of them; and any doubt about how the input was read."""
    board: str | None
    """For a screenshot, the position as it was read, as a `WxHxM` board."""
    doubtful: list[tuple[int, int]] | None
    """For a screenshot, the cells that could not be read with confidence. No step rests on them."""
    conflict: list[tuple[int, int]]
    """The clues that clash. Without any one of them, the rest can be satisfied."""
    conflict_flags: list[tuple[int, int]]
    """The flags that take part."""
    conflict_uses_total: bool
    """Whether the number of mines takes part."""
    conflict_irreducible: bool
    """False if the budget ran out: these still clash, but fewer might."""
    reason: str | None
    """The clash as a sentence."""
    repairs: list[Repair]
    """Single changes, each of which makes the whole board possible: flags, the total, then clues."""


class Step(Record):
    """One deduction. With the trusted flags, what it lists is enough to prove it."""

    cell: tuple[int, int]
    """The cell that it settles."""
    is_: Literal["safe", "mine"]
    """What that cell is."""
    clues: list[tuple[int, int]]
    """The clues that it needs. Without any one of them it fails."""
    given: list[tuple[int, int]]
    """The cells from earlier steps that it relies on."""
    uses_total: bool
    """Whether it needs the number of mines. If so, all the clues together would not do."""
    sentence: str
    """The reasoning, to be read beside the board with the earlier steps marked."""


class Repair(Record):
    """One change to a board. It displays as an instruction."""

    kind: Literal["unflag", "total", "clue"]
    cell: tuple[int, int] | None
    """Where it is."""
    mines: int | None
    """The new total."""
    value: int | None
    """The new number."""


class Generated(Report):
    """A field that needs no guess."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved`; or, with no field, `not_found` if the search gave up and `unfinished` if it was
    stopped.
    """
    size: Size
    """The columns, rows and mines."""
    field: list[tuple[int, int]] | None
    """The mines, in reading order."""
    first: tuple[int, int]
    """The cell to open first. It is a zero."""
    grade: Literal["easy", "medium", "hard", "counting"] | None
    """The hardest kind of deduction that the game needs."""
    board: str | None
    """What the first click shows, as a `WxHxM` board."""
    game_id: str | None
    """The field and its first cell as a game ID for Mines, in Simon Tatham's puzzle collection."""


class Size(Record):
    """The shape of a game: its columns, rows and mines. At least one cell is safe."""

    width: int
    height: int
    mines: int


class Score(Report):
    """The result of self-play."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved`, or `unfinished` if the budget ran out before the last game."""
    size: Size
    """The shape of the games."""
    start: Literal["corner", "opening"]
    """The rule for the first click."""
    games: int
    """How many games were played to the end."""
    wins: int
    """How many of them were won."""
    win_rate: float | None
    """`wins / games`, unless no game was finished."""
    interval: tuple[float, float]
    """The 95% Wilson confidence interval of the win rate."""
    guesses: int
    """How many guesses those games took in all, first clicks not counted."""
    replay: Replay | None
    """For a given field, the course of the game."""


class Replay(Record):
    """The course of one game."""

    first: tuple[int, int]
    """The first click."""
    guesses: list[Advice]
    """Each guess, with its reason. If the game was lost, the last was a mine."""
    board: str
    """What the player saw at the end, as a `WxHxM` board."""


class Advice(Record):
    """The best move, why it was chosen, and what came next."""

    cell: tuple[int, int]
    """Where it is."""
    risk: float
    """The chance that it is a mine."""
    progress: float | None
    """After looking ahead: the chance that, if it is safe, it proves a useful cell safe too."""
    win_chance: float | None
    """After an endgame search: the chance of winning from here. It is exact for perfect play if
    the advice is `proved`, and otherwise can at least be attained.
    """
    dead: bool
    """Whether it was found to be dead: it can show only one number, so opening it tells nothing."""
    method: Literal["safe", "endgame", "pocket", "fifty_fifty", "look_ahead", "safest", "estimate"]
    """How it was found."""
    proved: bool
    """Whether no other move can win more often. Otherwise the choice is a judgement."""
    reason: str
    """Why it was chosen, for people to read."""
    runners_up: list[Choice]
    """Up to three other cells, the best first."""


class Choice(Record):
    """A cell that could be opened, and what is known of its prospects."""

    cell: tuple[int, int]
    """Where it is."""
    risk: float
    """The chance that it is a mine."""
    progress: float | None
    """After looking ahead: the chance that, if it is safe, it proves a useful cell safe too."""
    win_chance: float | None
    """After an endgame search: the chance of winning from here. It is exact for perfect play if
    the advice is `proved`, and otherwise can at least be attained.
    """
    dead: bool
    """Whether it was found to be dead: it can show only one number, so opening it tells nothing."""


class Review(Report):
    """What `review` found."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved`, or `unfinished` if some moves are missing or could not be judged."""
    summary: str
    """The findings in a few sentences."""
    format: str
    """The file's format: `avf`, `rmv`, `evf`, `mvf` or `rawvf`."""
    size: Size
    """The columns, rows and mines."""
    field: list[tuple[int, int]]
    """The mines, in reading order."""
    result: Literal["playing", "won", "lost"]
    """How the game stood after its last move."""
    seconds: float
    """The time from the first move to the last."""
    avoidable: bool | None
    """For a lost game: whether a cell was proved safe when the mine was opened."""
    moves: list[ReviewedMove]
    """Every cell that the player chose to open, in order."""
    board: str
    """What the player saw at the end, as a `WxHxM` board."""
    prior: str
    """What the risks assume."""
    notes: list[str]
    """Where the file and the playing of it disagree."""


class ReviewedMove(Record):
    """One cell that was opened."""

    cell: tuple[int, int]
    """Where it is."""
    time: float
    """The seconds since the first move."""
    chord: bool
    """Whether a chord opened it. All the cells of a chord are judged by the position before it."""
    verdict: Literal["safe", "first", "forced_guess", "needless_guess", "unknown"]
    """What the numbers in view proved. Flags count for nothing."""
    risk: float | None
    """Its chance of being a mine: 0 or 1 only if that is proved. Null if it could not be counted."""
    mine: bool
    """Whether it was a mine."""
    best: tuple[int, int] | None
    """For a guess, the best move. After a needless one, that is the safe cell that is easiest to
    prove.
    """
    best_risk: float | None
    """The chance of a mine in the best move."""
    reason: str | None
    """Why that move is best, or why it is safe."""
    steps: list[Step]
    """The proof of the safe cell that was missed, from the numbers alone."""
    board: str | None
    """For a guess, the position before it, as a `WxHxM` board without flags."""


class Analysis(Report):
    """Everything that `solve` found. When it is unfinished, what is here is still right."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved`, `contradiction` or `unfinished`."""
    safe: list[tuple[int, int]]
    """The hidden cells that are proved safe, in reading order."""
    mines: list[tuple[int, int]]
    """The hidden cells that are proved to be mines, in reading order. Trusted flags are not
    listed.
    """
    layouts: int | None
    """The number of ways to place the mines, in decimal. It needs a total."""
    probability: list[list[int | float | Fraction | None]] | None
    """The chance of a mine in each cell. It needs a total or a density."""
    prior: str | None
    """What the probabilities assume."""
    best: tuple[int, int] | None
    """The cell to open next, if that was asked for and a safe cell is still hidden."""
    advice: Advice | None
    """Why that cell was chosen, and the runners-up."""
    board: str | None
    """For a screenshot, the position as it was read, as a `WxHxM` board."""
    doubtful: list[tuple[int, int]] | None
    """For a screenshot, the cells that could not be read with confidence. No certainty rests on
    them.
    """
    notes: list[str]
    """Where the input could be read in two ways: how it was read, and how to settle that."""
    conflict: list[tuple[int, int]]
    """The clues that clash. Without any one of them, the rest can be satisfied."""
    conflict_flags: list[tuple[int, int]]
    """The flags that take part."""
    conflict_uses_total: bool
    """Whether the number of mines takes part."""
    conflict_irreducible: bool
    """False if the budget ran out: these still clash, but fewer might."""
    reason: str | None
    """The clash as a sentence."""
    repairs: list[Repair]
    """Single changes, each of which makes the whole board possible: flags, the total, then clues."""


_EXPLAIN = Operation("mines/explain", file=("file",))


def explain(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    mines: int | None = None,
    ignore_flags: bool = False,
    question_mark: Literal["mine", "hidden"] | None = None,
    cell: tuple[int, int] | str | None = None,
    hint: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Explanation:
    """Prove the certain cells step by step, easiest first.

    Args:
        source: The input: stands for `text` or `file`.
        text: `WxHxM` boards, a .mine file, minesweepr text, Gopher Hole views or JSON Lines.
        file: The boards or a screenshot, in place of `text`.
        mines: The number of mines, flagged ones included; it replaces the number in a header.
        ignore_flags: Treat flags as hidden cells instead of trusting them.
        question_mark: What `?` stands for in a row [default: a mine under a `WxHxM` header,
            with a note; otherwise hidden].
        cell: Give only the steps that this cell needs; rows and columns count from 0.
        hint: Give only the easiest next step.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _EXPLAIN.answer(Explanation, locals())


def explain_all(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    mines: int | None = None,
    ignore_flags: bool = False,
    question_mark: Literal["mine", "hidden"] | None = None,
    cell: tuple[int, int] | str | None = None,
    hint: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Iterator[Explanation]:
    """The same as `explain`, for each problem in an input that holds many.

    Args:
        source: The input: stands for `text` or `file`.
        text: `WxHxM` boards, a .mine file, minesweepr text, Gopher Hole views or JSON Lines.
        file: The boards or a screenshot, in place of `text`.
        mines: The number of mines, flagged ones included; it replaces the number in a header.
        ignore_flags: Treat flags as hidden cells instead of trusting them.
        question_mark: What `?` stands for in a row [default: a mine under a `WxHxM` header,
            with a note; otherwise hidden].
        cell: Give only the steps that this cell needs; rows and columns count from 0.
        hint: Give only the easiest next step.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _EXPLAIN.series(Explanation, locals())


_GENERATE = Operation("mines/generate")


def generate(
    *,
    preset: Literal["beginner", "intermediate", "expert"] | None = None,
    size: str | None = None,
    count: int | None = None,
    seed: int | None = None,
    grade: Literal["easy", "medium", "hard", "counting"] | None = None,
    first: tuple[int, int] | str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Iterator[Generated]:
    """Make seeded boards that logic alone clears from the first cell.

    Args:
        preset: A standard size [default: expert].
        size: Columns, rows and mines, such as 30x16x99.
        count: How many boards to make.
        seed: Chooses the boards; the same seed gives the same ones.
        grade: The hardest kind of deduction that each board must need [default: any].
        first: The cell to open first; rows and columns count from 0 [default: the middle].
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _GENERATE.series(Generated, locals())


_PLAY = Operation("mines/play", file=("file",))


def play(
    source: Source | None = None,
    *,
    file: Source | None = None,
    preset: Literal["beginner", "intermediate", "expert"] | None = None,
    size: str | None = None,
    start: Literal["corner", "opening"] | None = None,
    games: int | None = None,
    seed: int | None = None,
    thorough: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Score:
    """Play seeded games, or one given field, with the best move each time.

    Args:
        source: The input: stands for `file`.
        file: An .mbf or .abf field to play instead of seeded games.
        preset: A standard size [default: expert].
        size: Columns, rows and mines, such as 30x16x99.
        start: What the first click is promised.
        games: How many games to play.
        seed: Chooses the fields; the same seed always gives the same result.
        thorough: Think as long about each guess as `mines solve --best` does; a given field
            always gets this.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _PLAY.answer(Score, locals())


_REVIEW = Operation("mines/review", file=("file",))


def review(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    thorough: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Review:
    """Judge each move of a recorded game, and say whether a loss was avoidable.

    Args:
        source: The input: stands for `text` or `file`.
        text: A .rawvf replay.
        file: An .avf, .rmv, .evf, .mvf or .rawvf replay, in place of `text`.
        thorough: Think as long about each forced guess as `mines solve --best` does.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _REVIEW.answer(Review, locals())


_SOLVE = Operation("mines/solve", file=("file",))


def solve(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    mines: int | None = None,
    ignore_flags: bool = False,
    question_mark: Literal["mine", "hidden"] | None = None,
    best: bool = False,
    exact: bool = False,
    density: float | str | None = None,
    certain_only: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Analysis:
    """Find every certain cell, count the layouts and give each cell's chance of a mine.

    The report's exports: `svg`, `png`.

    Args:
        source: The input: stands for `text` or `file`.
        text: `WxHxM` boards, a .mine file, minesweepr text, Gopher Hole views or JSON Lines.
        file: The boards or a screenshot, in place of `text`.
        mines: The number of mines, flagged ones included; it replaces the number in a header.
        ignore_flags: Treat flags as hidden cells instead of trusting them.
        question_mark: What `?` stands for in a row [default: a mine under a `WxHxM` header,
            with a note; otherwise hidden].
        best: Also find the move most likely to win the game, with the reason and the runners-
            up.
        exact: Give probabilities as exact fractions.
        density: With no total, assume that each cell was given a mine with this chance, such as
            0.2 or 20%.
        certain_only: Find the certain cells only, not the layouts or probabilities.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _SOLVE.answer(Analysis, locals())


def solve_all(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    mines: int | None = None,
    ignore_flags: bool = False,
    question_mark: Literal["mine", "hidden"] | None = None,
    best: bool = False,
    exact: bool = False,
    density: float | str | None = None,
    certain_only: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Iterator[Analysis]:
    """The same as `solve`, for each problem in an input that holds many.

    Args:
        source: The input: stands for `text` or `file`.
        text: `WxHxM` boards, a .mine file, minesweepr text, Gopher Hole views or JSON Lines.
        file: The boards or a screenshot, in place of `text`.
        mines: The number of mines, flagged ones included; it replaces the number in a header.
        ignore_flags: Treat flags as hidden cells instead of trusting them.
        question_mark: What `?` stands for in a row [default: a mine under a `WxHxM` header,
            with a note; otherwise hidden].
        best: Also find the move most likely to win the game, with the reason and the runners-
            up.
        exact: Give probabilities as exact fractions.
        density: With no total, assume that each cell was given a mine with this chance, such as
            0.2 or 20%.
        certain_only: Find the certain cells only, not the layouts or probabilities.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _SOLVE.series(Analysis, locals())
