"""What is raised. Observations that contradict each other are a report, and no exception."""

from __future__ import annotations

from typing import Any


class Error(Exception):
    """A refusal. `file`, `field`, `line` and `column` say where its cause is, if that is known."""

    def __init__(
        self,
        message: str,
        file: str | None = None,
        field: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.file, self.field, self.line, self.column = file, field, line, column

    def __str__(self) -> str:
        return f"{self.file!r}: {self.args[0]}" if self.file else str(self.args[0])


class InputError(Error, ValueError):
    """The input is malformed, or an option makes no sense."""


class LimitError(InputError):
    """The input is past a stated limit."""


class UsageError(InputError, TypeError):
    """An argument is missing, or is of a kind that cannot be used."""


class InternalError(Error, RuntimeError):
    """A fault in Certes."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `report` holds what it had proved."""

    def __init__(self, report: Any) -> None:
        super().__init__()
        self.report = report
