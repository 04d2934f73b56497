# Written by generate.py from the library's schemas. Do not edit.
# fmt: off
"""Any puzzle of named items and counting rules."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from ._inputs import Source
from ._operation import Listener, Operation
from ._report import Record, Report


class RulesReport(Report):
    """Everything that `solve` found. When it is unfinished, what is here is still right."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved`, `contradiction`, `unfinished`, or `not_found` if the item to explain is not
    certain.
    """
    summary: str
    """The findings in a sentence or two."""
    true: list[str]
    """The items that are true in every solution."""
    false: list[str]
    """The items that are false in every solution."""
    solutions: int | None
    """The number of solutions, in decimal."""
    items: list[Item]
    """Every item, in the puzzle's order."""
    prior: str | None
    """What the probabilities assume."""
    steps: list[Step]
    """Why the certain items are certain, the easiest first, if that was asked for."""
    notes: list[str]
    """Where the puzzle's text could be read in two ways: how it was read, and how to settle that."""
    conflict: list[Rule]
    """The rules that clash. Without any one of them, the rest can be satisfied."""
    conflict_irreducible: bool
    """False if the budget ran out: these still clash, but fewer might."""
    repairs: list[Repair]
    """Single changes, each of which gives the whole puzzle a solution."""


class Item(Record):
    """What is known of one item."""

    name: str
    """Its name."""
    is_: bool | None
    """Its value, if that is proved."""
    probability: float | None
    """The chance that it is true: 0 or 1 only if that is proved."""
    fraction: Fraction | None
    """The same as `a/b` in lowest terms, `0` or `1`, if fractions were asked for."""


class Step(Record):
    """One deduction. What it lists is enough to prove it."""

    item: str
    """The item that it settles."""
    is_: bool
    """That item's value."""
    rules: list[int]
    """The lines of the rules that it needs. Without any one of them it fails."""
    given: list[str]
    """The items from earlier steps that it relies on."""
    sentence: str
    """The reasoning."""


class Rule(Record):
    """A rule of the puzzle."""

    line: int
    """Its line, counted from 1."""
    label: str | None
    """The text before its colon."""
    text: str
    """The rule as it was written."""


class Repair(Record):
    """One change to a puzzle."""

    kind: Literal["drop"]
    line: int
    """Its line, counted from 1."""


_SOLVE = Operation("rules/solve", file=("file",))


def solve(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    explain: bool = False,
    item: str | None = None,
    exact: bool = False,
    density: float | str | None = None,
    certain_only: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> RulesReport:
    """Find what is certain, count the solutions and give each item's probability.

    Args:
        source: The input: stands for `text` or `file`.
        text: The puzzle.
        file: The puzzle, in place of `text`.
        explain: Prove each certain item step by step, easiest first.
        item: Give only the steps that this item needs.
        exact: Give probabilities as exact fractions.
        density: Assume that, before any rule, each item is true with this chance, such as 0.02
            or 2%.
        certain_only: Find the certain items only, not the count or probabilities.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _SOLVE.answer(RulesReport, locals())
