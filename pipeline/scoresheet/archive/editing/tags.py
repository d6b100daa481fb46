"""Checking and storing the tags that a person gives."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.encoding import stored_tags
from scoresheet.archive.store.pages import pages_of_game
from scoresheet.archive.store.records import load_conclusion
from scoresheet.errors import OptionError
from scoresheet.games import check_start, get_game
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.results import FINAL_POSITION, read_result
from scoresheet.reading.tags import POSITION_TAGS
from scoresheet.tags import one_line, parse_date, tag_name


def tag_games(archive: Archive, games: Sequence[int], typed: Mapping[str, str]) -> None:
    """One edit for all the games, which are left pending. Raises as `checked_tag` does."""
    changes, tags = [], {}
    with archive.transaction():
        for game in games:
            if shown := load_conclusion(archive, game):
                tags = dict(checked_tag(name, value, shown) for name, value in typed.items())
                made = stored_tags((page.id for page in pages_of_game(archive, game)), tags)
                changes += edits.decision_changes(archive, {}, made)
        description = ", ".join(f"{name} {value or 'cleared'}" for name, value in tags.items())
        if len(games) == 1:
            edits.apply(archive, games[0], description, changes)
        else:
            edits.apply(archive, None, f"{description} for {len(games)} games", changes)


def checked_tag(name: str, typed: str, shown: Conclusion) -> tuple[str, str]:
    """The name and value as they are stored. Raises OptionError, and InputError for a FEN."""
    name, value = tag_name(name), one_line(typed)
    if name == "FEN":
        check_start(get_game(shown.record.game), {name: value})
    elif name in POSITION_TAGS:
        raise OptionError(f"{name} follows from the start", remedy="set FEN: a position or a Chess960 number")
    if name == "Result":
        return name, _checked_result(value, shown)
    if name == "Date" and value:
        date, whole = parse_date(value)
        if not whole:
            raise OptionError(
                f"{value!r} is not a date that can be told for sure", remedy="write it like 2025-03-31"
            )
        return name, date
    if name.endswith(("Elo", "FideId")) and value and not (value.isascii() and value.isdecimal()):
        raise OptionError(f"{name} is a number, not {value!r}")
    return name, value


def _checked_result(value: str, shown: Conclusion) -> str:
    result = read_result(value)
    # A count such as 2-0 is only a result in a game that is scored by counting.
    alone = replace(shown.record, moves=(), tags={"Result": result or ""})
    if result is None or (result != "*" and get_game(alone.game).export_tags(alone)["Result"] == "*"):
        raise OptionError(f"{value!r} is not a result", remedy="write 1-0, 0-1, 1/2-1/2 or *")
    if (decided := shown.results.get(FINAL_POSITION, result)) != result:
        raise OptionError(
            f"the final position decides this game, {decided}", remedy="correct the moves first"
        )
    return result
