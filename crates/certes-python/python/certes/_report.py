"""Reports as objects. A class's annotations say what each field of the JSON becomes."""

from __future__ import annotations

import copy
import json
import keyword
import os
import reprlib
import typing
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError

Convert = Callable[[Any], Any]
FORMS = {"txt": "text", "dot": "graphviz", "gv": "graphviz", "mmd": "mermaid"}


class Record:
    """A part of a report. Each field of its JSON is an attribute; `is` and the like gain a `_`."""

    _fields: dict[str, Any]

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def to_dict(self) -> dict[str, Any]:
        """What the program prints with `--json`, as `json.loads` would give it."""
        return copy.deepcopy(self._fields)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._fields == other._fields

    def __dir__(self) -> list[str]:
        kind: type = type(self)
        return [*super().__dir__(), *converters(kind)]

    def __repr__(self) -> str:
        said = (item for item in self._fields.items() if item[1] not in (None, []))
        fields = ", ".join(f"{name}={reprlib.repr(value)}" for name, value in said)
        return f"{type(self).__name__}({fields})"

    # Hidden from type checkers, so that they notice a misspelt field.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            convert = converters(type(self)).get(name)
            if convert is None:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            key = name[:-1] if keyword.iskeyword(name[:-1]) else name
            return self.__dict__.setdefault(name, convert(self._fields.get(key)))


class Report(Record):
    """The answer of an operation. In Jupyter it shows as a picture, if it has one."""

    _answer: _native.Answer | None = None

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _fields(self) -> dict[str, Any]:  # type: ignore[override]
        return self.to_dict()

    def to_dict(self) -> dict[str, Any]:
        """What the program prints with `--json`, as `json.loads` would give it."""
        fields: dict[str, Any] = _native.loads(self._text)
        return fields

    def export(self, form: str) -> bytes:
        """The report as a file: `json`, or one of the forms that its function lists."""
        content = self._text.encode() if form == "json" else self._exported(form)
        if content is None:
            raise InputError(f"this report cannot be exported as {json.dumps(form)}")
        return content

    def save(self, path: str | os.PathLike[str], form: str | None = None) -> None:
        """Writes an export, by default the one that the ending names. A strategy is `.json`."""
        ending = Path(path).suffix[1:].lower()
        is_saved_form = form is None and ending == "json"
        content = (
            self._as_file("") if is_saved_form else self.export(form or FORMS.get(ending, ending))
        )
        Path(path).write_bytes(content)

    def _exported(self, form: str) -> bytes | None:
        return self._answer and self._answer.export(form)

    def _as_file(self, field: str) -> bytes:
        """What another request would read as its `field`."""
        if field == "layout":
            return self.export("layout")
        return self._exported("strategy") or self.export("json")

    def _repr_svg_(self) -> str | None:
        svg = self._exported("svg")
        return None if svg is None else svg.decode()

    def _repr_png_(self) -> bytes | None:
        return self._exported("png")

    def __reduce__(self) -> tuple[type[Report], tuple[str]]:
        return type(self), (self._text,)


@cache
def converters(kind: type) -> dict[str, Convert]:
    hints = typing.get_type_hints(kind, localns={"_native": _native}).items()
    return {name: converter(hint) or same for name, hint in hints if name[0] != "_"}


def same(value: Any) -> Any:
    return value


def converter(hint: Any) -> Convert | None:
    """What makes a `hint` of a JSON value or of an absent one, or `None` if it is one already."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is list:
        each = converter(parts[0])
        if each in (fraction, integer):
            # A board's chances are many, and seldom exact.
            return lambda items: (
                [*map(each, items)] if str in map(type, items or ()) else items or []
            )
        return lambda items: [*map(each, items or ())] if each else items or []
    if origin is dict:
        value = converter(parts[1]) or same
        return lambda fields: {key: value(item) for key, item in (fields or {}).items()}
    if origin is tuple:
        return tupled
    if hint is Fraction or Fraction in parts:
        return fraction
    if hint is int or int in parts and str not in parts:
        return integer
    if parts and origin is not typing.Literal:
        make = next(filter(None, map(converter, parts)), None)
        return make and (lambda it: it if it is None or isinstance(it, str) else make(it))
    return hint if hint is bool or isinstance(hint, type) and issubclass(hint, Record) else None


def tupled(value: Any) -> Any:
    return tuple(map(tupled, value)) if isinstance(value, list) else value


def integer(value: Any) -> Any:
    # `int` refuses a text of over 4,300 digits.
    return int(Decimal(value)) if isinstance(value, str) else value


def fraction(value: Any) -> Any:
    return Fraction(*map(integer, value.split("/"))) if isinstance(value, str) else value
