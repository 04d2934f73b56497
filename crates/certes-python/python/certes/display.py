# Written by generate.py from the library's schemas. Do not edit.
# fmt: off
"""Reading, logging and diagnosing seven-segment displays."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from ._inputs import Source, Sources
from ._operation import Listener, Operation
from ._report import Record, Report


class Diagnosed(Report):
    """A diagnosis, or why frames gave none."""

    version: int | None
    """The version of this format."""
    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`contradiction` if nothing explains the log. `unfinished` if the search for causes or
    repairs was stopped; the letters and starts are complete even then.
    """
    summary: str | None
    """The findings in a sentence or two."""
    display: Setup | None
    """The display that was assumed."""
    assumptions: list[str]
    """What was assumed, in sentences."""
    notes: list[str]
    """Each doubt about how the log was to be taken, with the option that settles it."""
    frame_count: int | None
    """How many frames were seen."""
    strict: str | None
    """What is proved of each segment: `W` working, `B` dead, `I` stuck lit, `?` not proved. None
    if nothing explains the log.
    """
    fewest: str | None
    """The same, judged only by the explanations with the fewest faults."""
    min_faults: int | None
    """How many faulty segments those explanations have."""
    segments: list[Segment]
    """Both readings, segment by segment."""
    start_count: str | None
    """How many values the first frame may have meant; 1 for test patterns that are explained."""
    starts: list[str]
    """Those values in rising order: all of them, or the first 100 if there are over 10,000."""
    fewest_start_count: str | None
    """How many of them need the fewest faults."""
    fewest_starts: list[str]
    """Those, listed in the same way."""
    first: Readings | None
    """The true value behind the first frame, with `?` for each digit that is in doubt."""
    now: Readings | None
    """The same for the last frame."""
    values: list[str]
    """The presumed value behind each of the first 1,440 frames, if one start needs fewest faults."""
    next: Next | None
    """The frame one step after the last."""
    checks: list[Check]
    """How to settle each segment that is not proved, soonest first."""
    causes: list[Cause]
    """What may lie behind the faults, simplest first. None of it is proved."""
    conflict: list[Sighting]
    """If nothing explains the log, sightings that cannot all be true, none of which can be spared."""
    repairs: list[Repair]
    """Small changes that make the log possible, best first. If it is possible already, changes
    that leave fewer faults. The rest of the diagnosis takes no account of them.
    """
    last_frame: str | None
    """The last frame as a bit row."""
    frames: list[str]
    """Every frame as a bit row, if they were read from pictures or drawings."""
    reason: str | None
    """Why there is no log."""


class Setup(Record):
    """The display that a diagnosis assumes. Every proof is a proof about this display."""

    layout: str
    """Its digits, points and colons."""
    device: Literal["clock", "timer", "counter", "pattern", "number"]
    """What it shows."""
    direction: Literal["up", "down"]
    """Which way the value moves."""
    twelve_hour: bool
    """Whether a clock's hours run from 1 to 12."""
    leading_zero: bool
    """Whether leading zeros are shown."""
    blinking_colon: bool
    """Whether its colons blink."""
    font: str
    """The shapes of its digits."""
    digit_order: list[int]
    """For each digit of the value from the left, which digit of the log shows it."""
    points: list[int] | None
    """The digits whose points should be lit, if that is known."""
    dead_only: bool
    """Whether a segment can only be dead, never stuck lit."""
    notation: Literal["bits", "bytes", "drawings", "samples"]
    """How the log was written down."""
    order: Literal["gfedcba", "abcdefg"]
    """The order of a digit's segments in the log."""
    active_low: bool
    """Whether 0 stood for a lit segment."""


class Segment(Record):
    """What is known of one segment."""

    name: str
    """Such as `minute ones e`."""
    condition: Literal["working", "dead", "stuck_lit"] | None
    """Its condition, unless that is unknown."""
    certainty: Literal["proved", "presumed", "unknown"]
    """How firmly that is known."""
    sentence: str
    """All three in a sentence."""


class Readings(Record):
    """Some text under both readings, with `?` wherever the explanations disagree."""

    strict: str
    """What is proved."""
    fewest: str
    """What is presumed."""


class Next(Record):
    """The frame one step after the last."""

    value: Readings
    """The value that it will mean."""
    row: Readings
    """How it will look, faults and all, as a bit row."""


class Check(Record):
    """How to settle some segments that are not proved."""

    segments: list[int]
    """Their indices in the row, spaces not counted."""
    sentence: str
    """The same in words."""
    kind: Literal["state_leading_zero", "look", "drive", "see_it_change", "bring_into_view", "never"]
    after: str | None
    """The first step at which it is tested, if the first of the likeliest starts is right."""
    at: str | None
    """The value that the display will then mean."""
    within: str | None
    """Seeing every frame for this many steps settles it whatever the start was."""
    lit: bool
    """Which of the two."""


class Cause(Record):
    """Some defects that together explain the whole log. It is a suggestion, never a proof."""

    defects: list[Defect]
    """The defects, the widest first."""
    start: str | None
    """The value at the first frame, if these are the defects; none for test patterns."""
    byte_table: tuple[int, int, int, int, int, int, int, int, int, int] | None
    """For crossed lines, the bytes that make the digits 0 to 9 look right. They are in the log's
    order and polarity if it is in bytes, and otherwise have `a` in bit 0.
    """
    sentence: str
    """All of it in words."""


class Defect(Record):
    """One thing wrong with a display. A line is the wire for one segment, `a` to `g`, of every
    digit.
    """

    kind: Literal["dead", "stuck_lit", "line_open", "line_held", "digit_dead", "digit_held", "colon_dead", "display_dead", "swapped", "bridged", "touching", "scrambled", "digit_order"]
    segment: int | None
    """Its index in the row, spaces not counted."""
    line: str | None
    """Which."""
    digit: int | None
    """Which, from the left."""
    lines: tuple[str, str] | None
    """Which."""
    lit_wins: bool
    """Whether both are lit when only one is driven, or both dark."""
    segments: tuple[int, int] | tuple[str, str, str, str, str, str, str] | None
    """Their indices in the row, spaces not counted."""
    order: list[int]
    """For each digit of the value from the left, which digit shows it."""


class Sighting(Record):
    """One segment in one frame."""

    frame: int
    """The frame."""
    segment: int
    """The segment's index in the row, spaces not counted."""
    lit: bool
    """Whether it was seen lit or dark."""


class Repair(Record):
    """A change under which the log is possible, and what would then follow. It is not proved."""

    options: dict[str, str]
    """The names and values for `DiagnoseOptions::set` that make the change, as far as options can."""
    min_faults: int
    """The fewest faulty segments that then explain the log."""
    fewest: str
    """The fewest reading that then follows."""
    start: str | None
    """The least start that then needs the fewest faults; none for test patterns."""
    sentence: str
    """All of it in a sentence."""
    kind: Literal["flip", "skip", "repeat", "drop_frame", "ignore_segment", "keep", "font", "twelve_hour", "twenty_four_hour", "blinking_colon", "blank_leading_digit", "leading_zero", "bit_order", "polarity", "device", "stuck_lit", "several"]
    frame: int | None
    """In which frame."""
    segment: int | None
    """Which segment."""
    steps: str | None
    """How many steps are missing; below zero if the display went back."""
    first: int | None
    """Its first frame."""
    last: int | None
    """Its last frame."""
    font: str | None
    """Which."""
    order: Literal["gfedcba", "abcdefg"] | None
    """Which."""
    active_low: bool
    """Whether 0 stands for lit."""
    device: Literal["clock", "timer", "counter", "pattern", "number"] | None
    """What it is."""
    direction: Literal["up", "down"] | None
    """Which way it runs."""
    changes: list[Change]
    """Each of them. Frames keep the numbers that they have in the log."""


class Change(Record):
    """A change to the log, or to what is assumed of the display."""

    kind: Literal["flip", "skip", "repeat", "drop_frame", "ignore_segment", "keep", "font", "twelve_hour", "twenty_four_hour", "blinking_colon", "blank_leading_digit", "leading_zero", "bit_order", "polarity", "device", "stuck_lit", "several"]
    frame: int | None
    """In which frame."""
    segment: int | None
    """Which segment."""
    steps: str | None
    """How many steps are missing; below zero if the display went back."""
    first: int | None
    """Its first frame."""
    last: int | None
    """Its last frame."""
    font: str | None
    """Which."""
    order: Literal["gfedcba", "abcdefg"] | None
    """Which."""
    active_low: bool
    """Whether 0 stands for lit."""
    device: Literal["clock", "timer", "counter", "pattern", "number"] | None
    """What it is."""
    direction: Literal["up", "down"] | None
    """Which way it runs."""
    changes: list[Change]
    """Each of them. Frames keep the numbers that they have in the log."""


class Sample(Report):
    """What a display said at one time."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` if there is a text, else `not_found`. A series that was stopped ends with one
    `unfinished` sample, for the first frame that was not read.
    """
    frame: int
    """The frame, counted from 0."""
    time: float
    """In seconds from the first frame."""
    text: str | None
    """The digits with their sign, points and colons, unless they are in doubt."""
    reason: str | None
    """Why there is no text."""


class TestPatterns(Report):
    """A shortest set of test patterns."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """Always `solved`."""
    layout: str
    """The display."""
    patterns: list[TestPattern]
    """The patterns, to be shown in any order."""
    summary: str
    """What they expose, and why no fewer can."""


class TestPattern(Record):
    """One thing to show."""

    row: str
    """The segments to light, as a bit row."""
    bytes: list[int] | None
    """The bytes to send, if an order was given. A colon is bit 7 of the digit before it or, if
    that digit has a point, 0x02 in a byte of its own.
    """
    text: str | None
    """The text to show, if the display takes only numerals."""


class Readout(Report):
    """What a photograph of a display says."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` if there is a text, else `not_found`; `unfinished` if it was stopped."""
    text: str | None
    """The most prominent row with its sign, points and colons, unless it is in doubt."""
    reason: str | None
    """Why there is no text."""
    corners: tuple[tuple[int, int], tuple[int, int], tuple[int, int], tuple[int, int]] | None
    """The box around the digits as `[x, y]` pixels, clockwise from the top left, if any were
    found.
    """
    rows: list[ReadRow]
    """Every row that was read, the most prominent first."""
    unsure_rows: list[UnsureRow]
    """The rows that were found and are in doubt."""


class ReadRow(Record):
    """A row that was read."""

    row: int
    """Its place among all the rows, from 1: by prominence, or in the layout that was given."""
    text: str
    """A number with its sign, points and colons, or a word such as `Err`."""
    corners: tuple[tuple[int, int], tuple[int, int], tuple[int, int], tuple[int, int]]
    """The box around it as `[x, y]` pixels, clockwise from the top left."""


class UnsureRow(Record):
    """A row that was found, and not read."""

    row: int
    """Its place among all the rows, from 1: by prominence, or in the layout that was given."""
    reason: str
    """What is in doubt."""
    corners: tuple[tuple[int, int], tuple[int, int], tuple[int, int], tuple[int, int]]
    """The box around it as `[x, y]` pixels, clockwise from the top left."""


_DIAGNOSE = Operation("display/diagnose", file=("file",), files=("pictures",))


def diagnose(
    source: Sources | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    pictures: Sources | None = None,
    reading: Literal["fewest", "strict"] | None = None,
    device: Literal["clock", "timer", "counter", "number", "pattern"] | None = None,
    counter: Literal["up", "down"] | None = None,
    hours: Literal["24", "12", 24, 12] | None = None,
    leading_zero: Literal["yes", "no"] | None = None,
    colon: Literal["steady", "blinking"] | None = None,
    font: str | None = None,
    points: str | None = None,
    order: Literal["tm1637", "max7219", "ht16k33", "gfedcba", "abcdefg"] | None = None,
    active: Literal["high", "low"] | None = None,
    digit_order: str | None = None,
    stamps: Literal["steps", "seconds", "milliseconds", "microseconds", "minutes", "days", "12-hour", "24-hour", "month-first", "day-first"] | None = None,
    faults: Literal["any", "dead"] | None = None,
    pattern: str | None = None,
    crop: str | None = None,
    layout: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Diagnosed:
    """Find which segments work, what the display really meant, and what to check next.

    The report's exports: `svg`, `png`.

    Args:
        source: The input: stands for `text` or `file` or `pictures`.
        text: A log of bit rows, hex bytes or 2016 drawings.
        file: A log, a video or one picture, in place of `text`.
        pictures: Camera frames in order of time, in place of `text` and `file`.
        reading: Letters of plain output: proofs, or by the fewest faults [default: fewest;
            2016: strict].
        device: What it shows; a number may be any value [default: a clock if it has a colon,
            else a counter].
        counter: It is a counter, or with a colon a timer, that runs this way.
        hours: The hours of a clock [default: 24].
        leading_zero: Whether leading zeros are shown [default: yes; 2016: no; pictures:
            either].
        colon: How its colon behaves [default: steady].
        font: Other shapes of digits: any of tailless-6,hooked-7,tailless-9.
        points: The digits, from 0, whose decimal points should be lit, or `none`.
        order: The order of the bits [default for bytes: the one that fits].
        active: The level that lights a segment [default for bytes: the one that fits].
        digit_order: Which digit of the log shows each digit of the value, such as 2,1,0,5,4,3.
        stamps: What the time stamps are; `steps` also says that each frame is one step
            [default: what fits].
        faults: The faults that a segment can have [default: any].
        pattern: The test patterns that the frames were meant to show, such as 88:88,12:34.
        crop: Look for the display only here, in pixels from the top left.
        layout: The display with every segment lit, such as 88:88 or 888.8 [default: as it
            looks].
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _DIAGNOSE.answer(Diagnosed, locals())


_LOG = Operation("display/log", file=("file", "layout"), files=("pictures",))


def log(
    source: Sources | None = None,
    *,
    file: Source | None = None,
    pictures: Sources | None = None,
    every: float | None = None,
    crop: str | None = None,
    layout: Source | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Iterator[Sample]:
    """Turn a recording of a display into a time series.

    Args:
        source: The input: stands for `file` or `pictures`.
        file: A video, or one picture.
        pictures: Pictures in order of time, in place of `file`.
        every: The time between samples of a video [default: each frame], or between pictures
            [default: 1].
        crop: Look for the display only here, in pixels from the top left.
        layout: Read the first row of a layout saved by `display read --layout`.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _LOG.series(Sample, locals())


_PATTERNS = Operation("display/patterns")


def patterns(
    layout: str | None = None,
    *,
    multiplexed: bool = False,
    numerals: bool = False,
    font: str | None = None,
    order: Literal["tm1637", "max7219", "ht16k33", "gfedcba", "abcdefg"] | None = None,
    active: Literal["high", "low"] | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> TestPatterns:
    """List the fewest test patterns that expose every stuck segment and every bridge.

    Args:
        layout: The display with every segment lit, such as 88:88 or 888.8 [default: 88:88].
        multiplexed: The digits share their lines, so only segments of one digit can be bridged.
        numerals: The display can show only the numerals 0 to 9.
        font: The shapes of those numerals: any of tailless-6,hooked-7,tailless-9.
        order: Give bytes in this order instead of bit rows.
        active: The level that lights a segment in those bytes [default: high].
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _PATTERNS.answer(TestPatterns, locals())


_READ = Operation("display/read", file=("file", "diagnosis", "layout"))


def read(
    source: Source | None = None,
    *,
    file: Source | None = None,
    diagnosis: Source | None = None,
    crop: str | None = None,
    layout: Source | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Readout:
    """Read the rows of digits in a photograph.

    The report's exports: `png`, `layout`.

    Args:
        source: The input: stands for `file`.
        file: The photograph.
        diagnosis: Read through the faults in a diagnosis saved by `display diagnose --json`.
        crop: Look for the display only here, in pixels from the top left.
        layout: Read only the rows of this saved layout, in its order.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _READ.answer(Readout, locals())
