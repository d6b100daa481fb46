"""Every failure that a user can act on."""

from copy import copy
from typing import Self


class ScoresheetError(Exception):
    """The base of all errors that the package raises on purpose. `exit_code` is the command's.

    The message is one line, `source: cause; remedy`. Code uses the parts and never the message.
    """

    exit_code = 1

    def __init__(self, cause: str = "", *, source: object = "", remedy: str = "") -> None:
        self.source, self.cause, self.remedy = str(source), cause, remedy
        super().__init__(f"{source}: " * bool(self.source) + f"{cause}" + f"; {remedy}" * bool(remedy))

    def reworded(self, *, source: object = None, remedy: str | None = None) -> Self:
        """The same failure, for a caller that knows better which file it is in or what its user can do."""
        error = copy(self)
        source, remedy = self.source if source is None else source, self.remedy if remedy is None else remedy
        ScoresheetError.__init__(error, self.cause, source=source, remedy=remedy)
        return error


class OptionError(ScoresheetError):
    """An option or argument cannot be used as given."""

    exit_code = 2


class InputError(ScoresheetError):
    """A file is missing, empty, truncated, encrypted or not of a kind that can be read."""

    exit_code = 3


class LimitError(ScoresheetError):
    """A file is past a stated limit."""

    exit_code = 4


class NoGridError(ScoresheetError):
    """An image shows no grid of moves."""

    exit_code = 5


class BlankPageError(NoGridError):
    """An image shows bare paper, such as the back of a sheet."""


class NoMovesError(ScoresheetError):
    """A sheet or text is blank, or nothing on it can be read as a game."""

    exit_code = 6


class MoveError(ScoresheetError):
    """A typed or pinned move is not a move, is illegal or is ambiguous."""

    exit_code = 7

    def __init__(self, message: str, ply: int = 0, *, source: object = "", remedy: str = "") -> None:
        super().__init__(message, source=source, remedy=remedy)
        self.ply = ply
        """The ply at fault, counted from 1, or 0 where it is not known."""


class DifferentGamesError(ScoresheetError):
    """The images given as one game show different games."""

    exit_code = 8


class MissingProgramError(ScoresheetError):
    """A program or an optional package that the request needs is not installed."""

    exit_code = 9


class OutputError(ScoresheetError):
    """A result cannot be written."""

    exit_code = 10


class TemplateError(ScoresheetError):
    """A sheet template has a mistake."""

    exit_code = 11


class PairingsError(ScoresheetError):
    """A pairings or players file cannot be understood."""

    exit_code = 12


class ArchiveError(ScoresheetError):
    """An archive cannot be opened or fails its check."""

    exit_code = 13
