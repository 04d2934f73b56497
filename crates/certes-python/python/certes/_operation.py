"""A function's arguments as a request, and the engine's answer as a report."""

from __future__ import annotations

import json
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple, TypeAlias, TypeVar

from . import _inputs, _native
from ._errors import Interrupted, UsageError
from ._report import Report

R = TypeVar("R", bound=Report)


class Progress(NamedTuple):
    """How far a search has come. `total` is 0 when that is not known."""

    stage: str
    done: int
    total: int


Listener: TypeAlias = Callable[[Progress], object]

# A report keeps its input so that it can draw it. Only the latest do so with one that is in memory,
# or a list of the reports of a video's frames would hold the whole video.
MOST_HOLDING = 32
holding: deque[weakref.ref[Report]] = deque()


def plain(value: Any) -> Any:
    """For `json`, what it does not know."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise UsageError(f"an option cannot be a {type(value).__name__}")


encode = json.JSONEncoder(default=plain).encode


@dataclass(frozen=True)
class Operation:
    """An operation, with its fields that take one file, several files, and a list of values."""

    name: str
    file: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()

    def answer(self, kind: type[R], arguments: dict[str, Any]) -> R:
        request = Request(self, arguments)
        answer, raised = _native.answer(self.name, request.text, request.files, request.limits)
        report = kind(answer.json())
        report._answer = answer
        if request.is_in_memory:
            holding.append(weakref.ref(report))
            if len(holding) > MOST_HOLDING and (oldest := holding.popleft()()):
                oldest._answer = None
        if raised:
            raise Interrupted(report) if type(raised) is KeyboardInterrupt else raised
        return report

    def series(self, kind: type[R], arguments: dict[str, Any]) -> Iterator[R]:
        request = Request(self, arguments)
        return map(kind, _native.series(self.name, request.text, request.files, request.limits))


class Request:
    def __init__(self, operation: Operation, arguments: dict[str, Any]) -> None:
        self.files: list[_native.File] = []
        self.is_in_memory = False
        given = {name: it for name, it in arguments.items() if it is not None and it is not False}
        progress = given.pop("progress", None)
        listener = progress and (lambda *news: progress(Progress(*news)))
        self.limits = _native.Limits(
            given.pop("time_limit", None), given.pop("threads", None), listener
        )
        if "source" in given:
            source = given.pop("source")
            if given.keys() & {"text", "file", "pictures", "files"}:
                raise UsageError("the input is given twice")
            given[field_for(source, operation, "text" in arguments)] = source
        for name, value in given.items():
            if name in operation.file:
                self.is_in_memory |= not _inputs.is_path(value)
                given[name] = self.attached(_inputs.file(value, name))
            elif name in operation.files:
                self.is_in_memory |= not _inputs.is_path(value)
                given[name] = [self.attached(file) for file in _inputs.files(value, name)]
            elif name in operation.lists and isinstance(value, (str, Mapping)):
                given[name] = [value] if isinstance(value, str) else list(value.items())
        self.text = encode(given)

    def attached(self, file: _native.File) -> dict[str, int]:
        self.files.append(file)
        return {"attached": len(self.files) - 1}


def field_for(source: object, operation: Operation, takes_text: bool) -> str:
    if takes_text and _inputs.is_text(source):
        return "text"
    if operation.files and ("file" not in operation.file or _inputs.is_several(source)):
        return operation.files[0]
    return "file"
