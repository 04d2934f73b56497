# Written by generate.py from the library's schemas. Do not edit.
# fmt: off
"""The cheapest order of tests, from a table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal

from ._inputs import Source
from ._operation import Listener, Operation
from ._report import Record, Report


class Distinctions(Report):
    """What `distinguish` returns."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` if every name has its set of tests and all are proved shortest; otherwise
    `unfinished`.
    """
    distinctions: list[Distinction]
    """One for each name in the table's order, as far as the budget went."""
    reading: Reading
    """How the table was understood."""
    notes: list[str]
    """What was assumed in reading the table."""


class Distinction(Record):
    """The tests that tell one hypothesis from all others."""

    hypothesis: str
    """The hypothesis."""
    rows: int
    """The number of its rows. If there are several, it is known by the combinations of outcomes
    that they have, and other combinations of the outcomes in `tests` may be another's.
    """
    tests: list[Observation]
    """The tests, each with the outcomes that the hypothesis allows, as `a|b`."""
    proved: bool
    """Whether no fewer tests would do."""
    overlaps: list[str]
    """The hypotheses from which no tests at all tell it, for some specimens."""


class Observation(Record):
    """A test and what it showed."""

    test: str
    """The test's name."""
    outcome: str
    """The outcome."""


class Reading(Record):
    """How a table was understood."""

    hypotheses: int
    """The number of distinct names."""
    rows: int
    """The number of rows that bear them."""
    names: str
    """The heading over the names, which may be empty."""
    tests: int
    """The number of tests."""
    costs: str | None
    """The label of the row of costs. Without one every test costs 1."""
    priors: str | None
    """The heading over the priors. Without one all rows are equally likely."""
    uncertain_cells: int
    """The number of cells that were read as unknown, as a choice, as a range or as a chance."""
    left_out: list[str]
    """The rows and columns that were left out."""


class PlanReport(Report):
    """A plan, what it costs, and what the table can and cannot tell apart."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` if the plan is proved optimal, `unfinished` if it is only the best found, and
    `contradiction` if no hypothesis fits the outcomes given.
    """
    objective: Literal["expected", "worst"]
    """The cost that was made least."""
    confidence: float | None
    """The chance at which the plan accepts a name. If there is one, the plan gives no certainty."""
    expected: Fraction | None
    """The plan's mean cost, under the priors of the hypotheses that remain."""
    worst: Fraction | None
    """The cost of the plan's dearest path."""
    lower_bound: Fraction | None
    """No plan costs less than this under the objective."""
    proved: bool
    """Whether no plan is better under the objective."""
    complete: bool
    """Whether every path goes on until it may stop. If not, the costs are those of the part shown."""
    tie_broken: bool
    """Whether, among the optimal plans, none is better by the other cost."""
    candidates: list[str]
    """The hypotheses that fit the outcomes given, in the table's order."""
    if_mistaken: list[str]
    """When a mistake is allowed for: the candidates that fit only if an answer was mistaken."""
    chances: list[Chance]
    """Under a confidence: the chance of each candidate, the likeliest first."""
    next: Question | None
    """The test to do now, unless none is left that would tell anything."""
    inseparable: list[list[str]]
    """The groups of hypotheses that no available test separates, for some specimen at least."""
    unused_tests: list[str]
    """The available tests that this plan never does."""
    redundant_tests: list[RedundantTest]
    """The tests that no plan needs, whatever the priors. All can be dropped together."""
    conflict: list[Observation]
    """After a contradiction: outcomes that cannot all be true, none of which can be spared."""
    repairs: list[Repair]
    """After a contradiction: the smallest changes that would make some hypothesis fit."""
    reading: Reading
    """How the table was understood."""
    notes: list[str]
    """What was assumed in reading the table and in planning."""
    tree: Node | None
    """The plan."""


class Chance(Record):
    """How likely a hypothesis is."""

    hypothesis: str
    """The hypothesis."""
    probability: Fraction
    """Its probability under the priors, after the outcomes given."""


class Question(Record):
    """The first test of a plan."""

    test: str
    """The test's name."""
    cost: Fraction
    """Its cost."""
    choices: list[Choice]
    """The outcomes that can occur, in the table's order."""


class Choice(Record):
    """One possible outcome of the next test."""

    outcome: str
    """The outcome, as the table writes it."""
    probability: Fraction
    """Its probability under the priors."""
    remaining: int
    """How many hypotheses it would leave."""


class RedundantTest(Record):
    """A test that is never needed."""

    test: str
    """The test's name."""
    covered_by: str | None
    """A test that tells at least as much and costs no more; absent if this one tells nothing."""


class Repair(Record):
    """A hypothesis that would fit if a few outcomes had been different."""

    hypothesis: str
    """The hypothesis."""
    changes: list[Observation]
    """What those tests would have had to show."""


class Node(Record):
    """One step of a plan."""

    test: str | None
    """The test's name."""
    cost: Fraction | None
    """Its cost."""
    id: int | None
    """The number by which other places refer to this one, if any do."""
    branches: dict[str, Node]
    """What follows each outcome that can occur here."""
    hypotheses: list[str]
    """The hypothesis that is left, or several that no test separates."""
    unfinished: bool
    """More tests would narrow these down, but the plan was too large to finish."""
    same_as: int | None
    """To narrow these down, go on at the test with this `id`. Only a tree that would have more
    than 250,000 nodes refers to its parts instead of repeating them.
    """


_DISTINGUISH = Operation("plan/distinguish", file=("file",), lists=("ignore", "keep", "unknown", "either"))


def distinguish(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    sheet: str | None = None,
    transpose: bool = False,
    no_header: bool = False,
    name: str | None = None,
    prior: str | None = None,
    cost: str | None = None,
    ignore: Iterable[str] | None = None,
    keep: Iterable[str] | None = None,
    literal: bool = False,
    unknown: Iterable[str] | None = None,
    either: Iterable[str] | None = None,
    ranges: bool = False,
    chances: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Distinctions:
    """Find for each name the fewest tests that tell it from all others.

    With no time limit, the search stops after 60 seconds.

    Args:
        source: The input: stands for `text` or `file`.
        text: The table, as CSV, TSV, NEXUS or ARFF.
        file: The table, in place of `text`. It may be a workbook.
        sheet: The sheet of a workbook to read [default: the active one, or the first with a
            table].
        transpose: The rows are tests and the columns are hypotheses.
        no_header: The first row is a hypothesis, and the tests have no names.
        name: The column of names [default: the first, unless it is plainly something else].
        prior: The column of priors [default: one called `prior`, `probability` or the like].
        cost: The row of costs [default: one called `cost` or the like].
        ignore: Leave out a column or row; `*` at either end stands for any text; may be
            repeated.
        keep: Read a column as a test, or a row as a hypothesis, whatever it looks like; may be
            repeated.
        literal: Read `?`, `unknown`, `variable`, `v` and `a|b` as plain text.
        unknown: A cell with this text, which may be empty, allows every outcome; may be
            repeated.
        either: This separates the outcomes that a cell allows, as `|` does; may be repeated.
        ranges: Read `54-60` as a range of measurements.
        chances: Read `98%` as the chance of the outcome `+`.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _DISTINGUISH.answer(Distinctions, locals())


_SOLVE = Operation("plan/solve", file=("file",), lists=("given", "without", "ignore", "keep", "unknown", "either"))


def solve(
    source: Source | None = None,
    *,
    objective: Literal["expected", "worst"] | None = None,
    given: Iterable[tuple[str, str] | str] | Mapping[str, str] | None = None,
    without: Iterable[str] | None = None,
    confidence: float | str | None = None,
    allow_mistake: bool = False,
    text: str | None = None,
    file: Source | None = None,
    sheet: str | None = None,
    transpose: bool = False,
    no_header: bool = False,
    name: str | None = None,
    prior: str | None = None,
    cost: str | None = None,
    ignore: Iterable[str] | None = None,
    keep: Iterable[str] | None = None,
    literal: bool = False,
    unknown: Iterable[str] | None = None,
    either: Iterable[str] | None = None,
    ranges: bool = False,
    chances: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> PlanReport:
    """Find the order of tests with the least expected or worst-case cost.

    With no time limit, the search stops after 60 seconds.

    The report's exports: `svg`, `text`, `dichotomous`, `html`, `graphviz`, `mermaid`.

    Args:
        source: The input: stands for `text` or `file`.
        objective: The cost to make least.
        given: Start from an outcome already seen, or a choice such as `red or white`; may be
            repeated.
        without: Plan without a test that cannot be done; may be repeated.
        confidence: Stop once a name is this likely, such as 0.99 or 99%, and read percentages
            as chances [default: stop only when certain, or at 95% with --chances].
        allow_mistake: Keep every name that would fit if one answer were mistaken.
        text: The table, as CSV, TSV, NEXUS or ARFF.
        file: The table, in place of `text`. It may be a workbook.
        sheet: The sheet of a workbook to read [default: the active one, or the first with a
            table].
        transpose: The rows are tests and the columns are hypotheses.
        no_header: The first row is a hypothesis, and the tests have no names.
        name: The column of names [default: the first, unless it is plainly something else].
        prior: The column of priors [default: one called `prior`, `probability` or the like].
        cost: The row of costs [default: one called `cost` or the like].
        ignore: Leave out a column or row; `*` at either end stands for any text; may be
            repeated.
        keep: Read a column as a test, or a row as a hypothesis, whatever it looks like; may be
            repeated.
        literal: Read `?`, `unknown`, `variable`, `v` and `a|b` as plain text.
        unknown: A cell with this text, which may be empty, allows every outcome; may be
            repeated.
        either: This separates the outcomes that a cell allows, as `|` does; may be repeated.
        ranges: Read `54-60` as a range of measurements.
        chances: Read `98%` as the chance of the outcome `+`.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _SOLVE.answer(PlanReport, locals())
