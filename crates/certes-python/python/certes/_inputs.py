"""Inputs as users hold them, made into the files of a request. No other package is required."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import IO, Any, Protocol, TypeAlias

from . import _native, _pixels
from ._errors import UsageError
from ._report import Report


class Array(Protocol):
    """A NumPy array, a pandas table, or anything else that NumPy can take."""

    def __array__(self) -> Any: ...


class Image(Protocol):
    """A PIL image."""

    def getbands(self) -> tuple[str, ...]: ...


Source: TypeAlias = (
    str | os.PathLike[str] | bytes | bytearray | memoryview | IO[Any] | Array | Image | Report
) | Sequence[str]
"""A path, a file's content, an open file, a picture, a table, a list of lines or a report."""
Sources: TypeAlias = Source | Iterable[Source]
"""Several of those, or a folder of pictures."""

FILE_NAME = re.compile(r".*[^\s.]\.[A-Za-z]\w{0,7}")


def is_path(given: object) -> bool:
    return isinstance(given, (str, os.PathLike))


def is_text(given: object) -> bool:
    """Whether a string is the input itself, and not the name of a file."""
    if not isinstance(given, str):
        return False
    return "\n" in given or not (FILE_NAME.fullmatch(given) or os.path.exists(given))


def is_several(given: Any) -> bool:
    """Whether this is a series of pictures, and not one input."""
    if is_path(given):
        return os.path.isdir(given)
    if hasattr(given, "__array__"):
        shape: tuple[int, ...] = given.shape
        return len(shape) == 4 or len(shape) == 3 and min(shape[0], shape[2]) > 4
    is_one = isinstance(given, (bytes, bytearray, memoryview)) or hasattr(given, "read")
    return isinstance(given, Iterable) and not is_one


def file(given: Any, field: str) -> _native.File:
    if not is_path(given):
        name = getattr(given, "name", "") if hasattr(given, "read") else ""
        return _native.file_of(name if isinstance(name, str) else "", content(given, field))
    # For Python's own exception if it is missing, or is a folder.
    with open(given, "rb"):
        return _native.files_at(given)[0]


def files(given: Any, field: str) -> list[_native.File]:
    """Frames of an array are converted as they are read, so that a recording is not held twice."""
    if is_path(given) and os.path.isdir(given):
        return _native.files_at(given)
    if not is_several(given):
        return [file(given, field)]
    if isinstance(given, (list, tuple)) or hasattr(given, "__array__"):
        return [
            _native.file_from(f"frame {at + 1}", partial(content, item, field))
            if hasattr(item, "__array__")
            else file(item, field)
            for at, item in enumerate(given)
        ]
    # An iterator may give the same buffer each time.
    return [file(item, field) for item in given]


def content(given: Any, field: str) -> bytes:
    if isinstance(given, (bytes, bytearray, memoryview)):
        return bytes(given)
    if isinstance(given, Report):
        return given._as_file(field)
    if hasattr(given, "to_csv"):
        return table(given).encode()
    if hasattr(given, "__array__"):
        return _pixels.of_array(given) if given.ndim != 1 else lines(given.tolist(), field)
    if hasattr(given, "getbands"):
        return _pixels.of_image(given)
    if hasattr(given, "read"):
        read = given.read()
        return read.encode() if isinstance(read, str) else bytes(read)
    if isinstance(given, (list, tuple)):
        return lines(given, field)
    expected = "expected a path, bytes, a picture or a table"
    raise UsageError(f"{expected} for `{field}`, found {type(given).__name__}", field=field)


def lines(items: Sequence[object], field: str) -> bytes:
    """Texts one to a line, or numbers on one."""
    for kinds, gap in ((str, "\n"), ((int, float), " ")):
        if all(isinstance(item, kinds) for item in items):
            return (gap.join(map(str, items)) + "\n").encode()
    raise UsageError(f"expected a list of texts or of numbers for `{field}`", field=field)


def table(frame: Any) -> str:
    """A pandas table as CSV. Its index is a column too, unless it only numbers the rows."""
    is_named = any(frame.index.names) or frame.index.dtype.kind not in "iu"
    # Whole numbers in a column with gaps are floats to pandas, and were not written so.
    whole = frame.convert_dtypes()
    return str(whole.to_csv(index=is_named and frame.ndim == 2, header=frame.ndim == 2))
