"""Print tournament scoresheets and read the handwritten ones back.

The names here are the whole public API. Every other module is internal, and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scoresheet.converting import convert
    from scoresheet.errors import ScoresheetError
    from scoresheet.printing import Printout, print_sheets
    from scoresheet.reading import read
    from scoresheet.record import Alternative, GameRecord, Move

__all__ = [
    "Alternative",
    "GameRecord",
    "Move",
    "Printout",
    "ScoresheetError",
    "convert",
    "print_sheets",
    "read",
]

# Each name is imported on first use: a program that only converts should not wait for OpenCV.
_HOMES = {
    "Alternative": "record",
    "GameRecord": "record",
    "Move": "record",
    "Printout": "printing",
    "ScoresheetError": "errors",
    "convert": "converting",
    "print_sheets": "printing",
    "read": "reading",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'scoresheet' has no attribute {name!r}")
        return getattr(import_module(f"scoresheet.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
