"""Checking and storing the tags that a person gives."""

from collections.abc import Mapping, Sequence

from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.encoding import stored_tags
from scoresheet.archive.store.pages import pages_of_game
from scoresheet.archive.store.records import load_conclusion
from scoresheet.errors import OptionError
from scoresheet.games import check_result, check_start, get_game
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.results import FINAL_POSITION
from scoresheet.reading.tags import POSITION_TAGS
from scoresheet.tags.typed import tags_as_meant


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
    ((name, value),) = tags_as_meant({name: typed}).items()
    if name == "FEN":
        check_start(get_game(shown.record.game), {name: value})
    elif name in POSITION_TAGS:
        raise OptionError(f"{name} follows from the start", remedy="set FEN: a position or a Chess960 number")
    if name == "Result":
        return name, _checked_result(value or "*", shown)
    if name.endswith(("Elo", "FideId")) and value and not (value.isascii() and value.isdecimal()):
        raise OptionError(f"{name} is a number, not {value!r}")
    return name, value


def _checked_result(result: str, shown: Conclusion) -> str:
    check_result(get_game(shown.record.game), {"Result": result})
    if (decided := shown.results.get(FINAL_POSITION, result)) != result:
        raise OptionError(
            f"the final position decides this game, {decided}", remedy="correct the moves first"
        )
    return result
