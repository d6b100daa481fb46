"""The tags that a person types, in a command, in Python or on the page."""

from collections.abc import Mapping

from scoresheet.errors import OptionError
from scoresheet.tags import one_line, tag_name
from scoresheet.tags.dates import parse_date
from scoresheet.tags.results import read_result
from scoresheet.tags.time_controls import typed_time_control


def tags_as_meant(typed: Mapping[str, str]) -> dict[str, str]:
    """Each under its usual name, and with a value that has one meaning. An empty one stays empty.

    Raises OptionError for a Date or a Result that is none, or could be two.
    """
    tags = {tag_name(name): one_line(value) for name, value in typed.items()}
    readers = {"Date": _date, "Result": _result, "TimeControl": typed_time_control}
    return tags | {name: read(tags[name]) for name, read in readers.items() if tags.get(name)}


def not_a_result(text: str) -> OptionError:
    return OptionError(
        f"{text!r} is not a result", remedy="write 1-0, 0-1, 1/2-1/2 or *, or +/- for a forfeit"
    )


def _date(text: str) -> str:
    date, whole = parse_date(text, recent=True)
    if not whole:
        raise OptionError(
            f"{text!r} is not a date that can be told for sure", remedy="write it like 2025-03-31"
        )
    return date


def _result(text: str) -> str:
    if result := read_result(text):
        return result
    raise not_a_result(text)
