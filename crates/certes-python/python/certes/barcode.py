# Written by generate.py from the library's schemas. Do not edit.
# fmt: off
"""Reading, decoding and making linear barcodes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

from ._inputs import Source
from ._operation import Listener, Operation
from ._report import Record, Report


class Decoding(Report):
    """The answer for one scan. It displays as a line such as `Case 1: 123-45` or `Case 2: bad C`."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` for any definite verdict, good or bad; `not_found` for an ambiguous scan."""
    case: int
    """The scan's place in its file, counted from 1."""
    verdict: Literal["ok", "bad code", "bad C", "bad K", "ambiguous"]
    """The judgement."""
    symbology: Literal["code11", "msi", "code39", "codabar", "itf", "ean13", "ean8", "upca", "upce", "isbn", "code128", "gs1128", "code93", "industrial25", "iata25", "matrix25", "plessey", "code32"]
    """The kind of barcode that the scan was read as."""
    text: str | None
    """The message without its check characters, when the verdict is `ok`."""
    encoded: str | None
    """Every character between start and stop, when those could be read."""
    check_characters: int
    """How many of the last characters of `encoded` are verified checks."""
    check_scheme: Literal["c", "ck", "ck9", "mod10", "mod1010", "mod11", "mod1110", "ncr11", "ncr1110", "mod43", "mod16", "gs1", "mod103", "mod47", "crc8", "aic"] | None
    """How the verified checks were computed."""
    checks_guessed: bool
    """Whether the number of checks was guessed and not stated."""
    start_stop: str | None
    """Codabar's start and stop letters."""
    add_on: str | None
    """The 2 or 5 digits beside an EAN or UPC symbol."""
    gs1: list[Gs1Field]
    """The fields of a GS1-128 symbol."""
    reversed: bool
    """Whether the scan ran from the symbol's stop to its start."""
    recovered: list[Recovered]
    """The regions that were deduced."""
    candidates: list[str]
    """Some of the messages that an ambiguous scan could hold."""
    fault: Fault | None
    """Why the verdict is not `ok`."""


class Gs1Field(Record):
    """One field of a GS1-128 symbol."""

    ai: str
    """The application identifier, such as `01` for a trade item's number."""
    value: str
    """The characters that follow it."""


class Recovered(Record):
    """A region that was not measured, and what it must have been."""

    region: int
    """Which region, counted from 0 in the order scanned."""
    wide: bool
    """Whether it was wider than a narrow one."""
    modules: int | None
    """Its width in modules, in EAN, UPC, Code 128 and Code 93."""


class Fault(Record):
    """Why a scan gives no message."""

    reason: str
    """The reason, as a phrase for people."""
    regions: tuple[int, int] | None
    """The first and last region at fault, counted from 0 in the order scanned."""
    needed: tuple[float, float] | None
    """The least and greatest width that the region could have had."""
    expected: str | None
    """The check character that should have been there."""


class Encoded(Report):
    """What `BarcodeEncode` makes."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """Always `solved`."""
    symbology: Literal["code11", "msi", "code39", "codabar", "itf", "ean13", "ean8", "upca", "upce", "isbn", "code128", "gs1128", "code93", "industrial25", "iata25", "matrix25", "plessey", "code32"] | None
    """The kind of barcode."""
    text: str | None
    """The characters, without checks and without Codabar's start and stop letters. The check digit
    of EAN, UPC and Code 32 is part of the number, and stays.
    """
    encoded: str | None
    """The characters with their checks. Unlike `text`, this never rests on a guess. The checks of
    Code 128, Code 93 and Plessey are not characters, and are left out.
    """
    check_characters: int | None
    """How many of the last characters of `encoded` are checks."""
    check_scheme: Literal["c", "ck", "ck9", "mod10", "mod1010", "mod11", "mod1110", "ncr11", "ncr1110", "mod43", "mod16", "gs1", "mod103", "mod47", "crc8", "aic"] | None
    """How the checks were computed, if there are any."""
    checks_guessed: bool
    """Whether the number of checks was guessed and not stated."""
    start_stop: str | None
    """Codabar's start and stop letters, such as `AB`."""
    add_on: str | None
    """The 2 or 5 digits beside an EAN or UPC symbol."""
    isbn10: str | None
    """The ten-character form of an ISBN that has one."""
    gs1: list[Gs1Field]
    """The fields of a GS1-128 symbol."""
    alternatives: list[str]
    """Other values of `text` whose stated checks verify just as well."""
    note: str | None
    """What is doubtful about the message, as a phrase for people."""
    widths: list[int]
    module: int | None
    height: int | None
    quiet_zone: int | None
    caption: str | None
    labels: list[Message]
    """What each label says, row by row and page by page."""
    pages: int | None
    """How many pages they take."""
    columns: int | None
    """The labels across a page."""
    rows: int | None
    """The labels down a page."""
    module_mm: float | None
    """The width of a narrow bar in millimetres, as printed."""
    notes: list[str]
    """What was assumed about the file, and which option settles it."""


class Message(Record):
    """What a symbol says."""

    symbology: Literal["code11", "msi", "code39", "codabar", "itf", "ean13", "ean8", "upca", "upce", "isbn", "code128", "gs1128", "code93", "industrial25", "iata25", "matrix25", "plessey", "code32"]
    """The kind of barcode."""
    text: str
    """The characters, without checks and without Codabar's start and stop letters. The check digit
    of EAN, UPC and Code 32 is part of the number, and stays.
    """
    encoded: str
    """The characters with their checks. Unlike `text`, this never rests on a guess. The checks of
    Code 128, Code 93 and Plessey are not characters, and are left out.
    """
    check_characters: int
    """How many of the last characters of `encoded` are checks."""
    check_scheme: Literal["c", "ck", "ck9", "mod10", "mod1010", "mod11", "mod1110", "ncr11", "ncr1110", "mod43", "mod16", "gs1", "mod103", "mod47", "crc8", "aic"] | None
    """How the checks were computed, if there are any."""
    checks_guessed: bool
    """Whether the number of checks was guessed and not stated."""
    start_stop: str | None
    """Codabar's start and stop letters, such as `AB`."""
    add_on: str | None
    """The 2 or 5 digits beside an EAN or UPC symbol."""
    isbn10: str | None
    """The ten-character form of an ISBN that has one."""
    gs1: list[Gs1Field]
    """The fields of a GS1-128 symbol."""
    alternatives: list[str]
    """Other values of `text` whose stated checks verify just as well."""
    note: str | None
    """What is doubtful about the message, as a phrase for people."""


class Reading(Report):
    """Everything found in one picture, document or video, or in one line of sensor readings."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` if there is a symbol, `not_found` if there is none, and `unfinished` if the budget
    ran out first. The symbols of an unfinished reading are as sure as any.
    """
    symbols: list[Symbol]
    """The symbols that were read with confidence, from the top of the picture down."""
    candidates: list[Candidate]
    """Bars that could not be read with confidence. Never take one for an answer."""
    reason: str | None
    """Why there is no symbol, as a phrase for people."""
    gave_up: bool
    """Whether the search left parts of a cluttered picture untried, or an image in a document
    could not be decoded, so that there may be more symbols.
    """
    pages: int
    """How many pages were read. A picture is one."""


class Symbol(Record):
    """A barcode that was read."""

    symbology: Literal["code11", "msi", "code39", "codabar", "itf", "ean13", "ean8", "upca", "upce", "isbn", "code128", "gs1128", "code93", "industrial25", "iata25", "matrix25", "plessey", "code32"]
    """The kind of barcode."""
    text: str
    """The characters, without checks and without Codabar's start and stop letters. The check digit
    of EAN, UPC and Code 32 is part of the number, and stays.
    """
    encoded: str
    """The characters with their checks. Unlike `text`, this never rests on a guess. The checks of
    Code 128, Code 93 and Plessey are not characters, and are left out.
    """
    check_characters: int
    """How many of the last characters of `encoded` are checks."""
    check_scheme: Literal["c", "ck", "ck9", "mod10", "mod1010", "mod11", "mod1110", "ncr11", "ncr1110", "mod43", "mod16", "gs1", "mod103", "mod47", "crc8", "aic"] | None
    """How the checks were computed, if there are any."""
    checks_guessed: bool
    """Whether the number of checks was guessed and not stated."""
    start_stop: str | None
    """Codabar's start and stop letters, such as `AB`."""
    add_on: str | None
    """The 2 or 5 digits beside an EAN or UPC symbol."""
    isbn10: str | None
    """The ten-character form of an ISBN that has one."""
    gs1: list[Gs1Field]
    """The fields of a GS1-128 symbol."""
    alternatives: list[str]
    """Other values of `text` whose stated checks verify just as well."""
    note: str | None
    """What is doubtful about the message, as a phrase for people."""
    page: int
    """Its page, counted from 1."""
    dpi: float | None
    """In a PDF document, the pixels to an inch in which its corners and module are given."""
    time: float | None
    """In a video, the seconds from the start at which it was first read."""
    corners: tuple[tuple[float, float], tuple[float, float], tuple[float, float], tuple[float, float]]
    """The corners of its bars as `[x, y]` in pixels, clockwise from the top of its first bar."""
    inverted: bool
    """Whether its bars are lighter than their ground."""
    method: Literal["edges", "grey_levels"]
    """How it was read."""
    module: float
    """The mean width of a narrow element, in pixels."""
    ratio: float
    """How many times as wide its wide elements are; 2 where every width is whole modules."""
    margin: float
    """How clear its least clear element is, from 1 for perfect to 0 for a tie. Not a probability."""
    trace: Trace | None
    """Its grey levels, if `ReadOptions::trace` asked for them."""


class Trace(Record):
    """The evidence for a symbol or a candidate, ready to plot."""

    levels: list[float]
    """Grey levels from 0 to 255, averaged along the bars, at even steps in reading order."""
    bars: list[tuple[float, float]]
    """Where each bar begins and ends, as fractional indices into `levels`."""


class Candidate(Record):
    """Bars that were not read."""

    reason: str
    """Why not, as a phrase for people."""
    guesses: list[Guess]
    """The readings that came closest, the best first. They may all be wrong."""
    page: int
    """Its page, counted from 1."""
    corners: tuple[tuple[float, float], tuple[float, float], tuple[float, float], tuple[float, float]]
    """The corners of the bars as `[x, y]` in pixels, clockwise."""
    trace: Trace | None
    """Its grey levels, if `ReadOptions::trace` asked for them."""


class Guess(Record):
    """A reading that was not accepted."""

    symbology: Literal["code11", "msi", "code39", "codabar", "itf", "ean13", "ean8", "upca", "upce", "isbn", "code128", "gs1128", "code93", "industrial25", "iata25", "matrix25", "plessey", "code32"]
    """The kind of barcode."""
    encoded: str
    """Every character between start and stop."""


_DECODE = Operation("barcode/decode", file=("file",))


def decode(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    symbology: str | None = None,
    tolerance: float | str | None = None,
    ratio: float | None = None,
    checks: int | str | None = None,
    length: int | None = None,
    full_ascii: bool = False,
    three_widths: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Decoding:
    """Decode lists of measured widths, and say why a bad one is bad.

    Args:
        source: The input: stands for `text` or `file`.
        text: The scans: each is its number of regions and then their widths.
        file: The scans, in place of `text`.
        symbology: ean13, ean8, upca, upce, isbn, code128, gs1128, code93, code39, code32,
            codabar, code11, msi, plessey, itf, industrial25, iata25 or matrix25 [default:
            code11].
        tolerance: How far each region may be from its nominal width, in per cent [default: 5].
        ratio: How many times as wide a wide region is [default: 2; 3 for 2 of 5 and plessey].
        checks: Check characters: auto, 0, 1, 2 or a scheme such as mod1110 [default: 2 for
            code11, else auto].
        length: The number of characters in the text, which settles where the checks begin.
        full_ascii: Pairs in Code 39, such as +A, stand for the rest of ASCII.
        three_widths: Code 11 has a third width, in 0, 9 and -.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _DECODE.answer(Decoding, locals())


def decode_all(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    symbology: str | None = None,
    tolerance: float | str | None = None,
    ratio: float | None = None,
    checks: int | str | None = None,
    length: int | None = None,
    full_ascii: bool = False,
    three_widths: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Iterator[Decoding]:
    """The same as `decode`, for each problem in an input that holds many.

    Args:
        source: The input: stands for `text` or `file`.
        text: The scans: each is its number of regions and then their widths.
        file: The scans, in place of `text`.
        symbology: ean13, ean8, upca, upce, isbn, code128, gs1128, code93, code39, code32,
            codabar, code11, msi, plessey, itf, industrial25, iata25 or matrix25 [default:
            code11].
        tolerance: How far each region may be from its nominal width, in per cent [default: 5].
        ratio: How many times as wide a wide region is [default: 2; 3 for 2 of 5 and plessey].
        checks: Check characters: auto, 0, 1, 2 or a scheme such as mod1110 [default: 2 for
            code11, else auto].
        length: The number of characters in the text, which settles where the checks begin.
        full_ascii: Pairs in Code 39, such as +A, stand for the rest of ASCII.
        three_widths: Code 11 has a third width, in 0, 9 and -.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _DECODE.series(Decoding, locals())


_ENCODE = Operation("barcode/encode", file=("batch",))


def encode(
    text: str | None = None,
    *,
    symbology: str | None = None,
    checks: int | str | None = None,
    ratio: float | None = None,
    module: int | None = None,
    height: int | None = None,
    quiet_zone: int | None = None,
    no_caption: bool = False,
    full_ascii: bool = False,
    three_widths: bool = False,
    module_mm: float | None = None,
    height_mm: float | None = None,
    dpi: int | None = None,
    batch: Source | None = None,
    column: int | str | None = None,
    header: Literal["yes", "no"] | None = None,
    paper: str | None = None,
    margin_mm: float | None = None,
    grid: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Encoded:
    """Make a barcode, or a sheet of them.

    The report's exports: `svg`, `png`, `pdf`.

    Args:
        text: The message, without check characters.
        symbology: ean13, ean8, upca, upce, isbn, code128, gs1128, code93, code39, code32,
            codabar, code11, msi, plessey, itf, industrial25, iata25 or matrix25 [default:
            code11].
        checks: Check characters: 0, 1, 2 or a scheme such as mod1110; auto is 2 for code11, 1
            for msi, else 0 [default: auto].
        ratio: How many times as wide a wide bar is [default: 2; 3 for 2 of 5 and plessey].
        module: The width of a narrow bar, in pixels [default: 2].
        height: The height of the bars, in narrow widths. EAN, UPC and a long Code 128 or 93 get
            more unless it is given [default: 40].
        quiet_zone: The blank at each end, in narrow widths [default: 12].
        no_caption: Print no characters beneath the bars.
        full_ascii: Pairs in Code 39, such as +A, stand for the rest of ASCII.
        three_widths: Code 11 has a third width, in 0, 9 and -.
        module_mm: The width of a narrow bar, in millimetres [default in a PDF: 0.33].
        height_mm: The height of the bars, in millimetres.
        dpi: The printer's dots to an inch. A narrow bar becomes a whole number of them.
        batch: Make a PDF sheet of the texts in this file, one a line or a column of CSV.
        column: The column of the texts: its heading, its number from 1, or 0 for whole lines
            [default: 1 in a table].
        header: Whether the first row holds headings [default: a guess, with a note].
        paper: a4, letter, or WIDTHxHEIGHT in millimetres [default: a4].
        margin_mm: The blank at each edge of a page, in millimetres [default: 10].
        grid: The labels across and down a page, such as 3x8 [default: as many as fit].
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _ENCODE.answer(Encoded, locals())


_READ = Operation("barcode/read", file=("file",), lists=("symbology",))


def read(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    symbology: Iterable[str] | None = None,
    checks: int | str | None = None,
    length: int | None = None,
    full_ascii: bool = False,
    trace: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Reading:
    """Find and read the barcodes in a picture, a document or a video.

    The report's exports: `png`.

    Args:
        source: The input: stands for `text` or `file`.
        text: One line of raw sensor readings.
        file: A picture, a TIFF or PDF document, a video, or sensor readings, in place of
            `text`.
        symbology: Accept only these, of ean13, ean8, upca, upce, isbn, code128, gs1128, code93,
            code39, code32, codabar, code11, msi, plessey, itf, industrial25, iata25 and
            matrix25 [default: all].
        checks: Check characters: auto, 0, 1, 2 or a scheme such as mod1110. Those stated must
            verify [default: auto].
        length: The number of characters in the text, which settles where the checks begin.
        full_ascii: Pairs in Code 39, such as +A, stand for the rest of ASCII.
        trace: Add to the JSON each symbol's grey levels and fitted bars.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _READ.answer(Reading, locals())
