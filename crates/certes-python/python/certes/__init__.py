"""What your observations prove: what is certain, what is still possible, why, and what to check.

Each command of the `certes` program is a function, whose keywords are its flags:

>>> import certes
>>> certes.mines.solve("3x2x2\\n###\\n121").safe
[(0, 1)]
"""

from . import barcode, display, guess, mines, plan, rules
from ._errors import Error, InputError, InternalError, Interrupted, LimitError, UsageError
from ._native import __version__
from ._operation import Progress
from ._report import Record, Report

__all__ = [
    "Error",
    "InputError",
    "InternalError",
    "Interrupted",
    "LimitError",
    "Progress",
    "Record",
    "Report",
    "UsageError",
    "__version__",
    "barcode",
    "display",
    "guess",
    "mines",
    "plan",
    "rules",
]
