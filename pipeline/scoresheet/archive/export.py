"""An archive's games as one file, and their results as a table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from scoresheet.archive.listing import find_games
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import Entry, get_entry
from scoresheet.archive.store.keys import round_and_board
from scoresheet.archive.store.pages import pages_of_game
from scoresheet.archive.store.records import load_conclusion
from scoresheet.errors import OptionError
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord, games_file
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.results import outcome
from scoresheet.tags import DRAW, known, one_line, shown_result

_MOST_NAMED = 10
_POINTS = {"1-0": (1, 0), DRAW: (0.5, 0.5), "0-1": (0, 1), None: ("", "")}
_LEFT_OUT = {
    "review": "with open doubts",
    "unreadable": "unreadable",
    "pending": "not yet read",
    "result": "with only a result",
}


@dataclass(frozen=True)
class Selection:
    """The games to write, by event, round, section and board, and how many of each status were left out."""

    kind: str
    games: Sequence[Entry]
    left_out: Mapping[str, int]

    @property
    def summary(self) -> str:
        """One line for whoever exports."""
        line = f"{len(self.games)} game{'s' * (len(self.games) != 1)} exported"
        reasons = [f"{number} {_LEFT_OUT[status]}" for status, number in self.left_out.items()]
        line += f"; left out: {', '.join(reasons)}" if reasons else ""
        if nameless := [str(game.id) for game in self.games if not (game.first or game.second)]:
            which = ", ".join(nameless[:_MOST_NAMED]) + " and more" * (len(nameless) > _MOST_NAMED)
            line += f"; warning: Lichess broadcasts drop games with no names (game {which})"
        return line


def select_games(
    archive: Archive,
    *,
    event: str = "",
    round: str = "",
    section: str = "",
    player: str = "",
    ids: Collection[int] = (),
    kind: str | None = None,
    doubtful: bool = False,
    scans: bool = False,
    results: bool = False,
) -> Selection:
    """The games that are ready; with `doubtful` also those that need review; for their `scans`, all.

    A table of `results` also has the boards that were given only a result.
    Raises OptionError for an id that no game has.
    """
    found = find_games(archive, event=event, round=round, section=section, player=player, kind=kind)
    if chosen := {get_entry(archive, id).id for id in ids}:
        found = [game for game in found if game.id in chosen]
    kinds = sorted({game.kind for game in found}) or [kind or "chess"]
    if len(kinds) > 1 and not scans:
        raise OptionError(
            f"holds {' and '.join(kinds)}", source=archive.folder, remedy="choose one with --game"
        )
    wanted = {"ready", *_LEFT_OUT} if scans else {"ready", "review"} if doubtful else {"ready"}
    if results:
        wanted.add("result")
    if scans:
        found = [
            game for game in found if any(page.state != "typed" for page in pages_of_game(archive, game.id))
        ]
    left_out = Counter[str](game.status for game in found if game.status not in wanted)
    return Selection(kinds[0], [game for game in found if game.status in wanted], left_out)


def games_text(
    archive: Archive, selection: Selection, format: str | None = None, *, plain: bool = False
) -> str:
    """PGN, or the game's own usual format."""
    return games_file(_records(archive, selection), format, plain=plain)


def games_page(archive: Archive, selection: Selection, *, plain: bool = False) -> str:
    """One HTML file with a board for each game."""
    from scoresheet.publishing.web_page import web_page

    return web_page(_records(archive, selection), plain=plain)


def _records(archive: Archive, selection: Selection) -> list[GameRecord]:
    conclusions = (load_conclusion(archive, game.id) for game in selection.games if game.status != "result")
    return [for_databases(conclusion) for conclusion in conclusions if conclusion]


def for_databases(conclusion: Conclusion) -> GameRecord:
    """The record with its tags as Lichess and ChessBase take them, and a disputed result noted."""
    record = conclusion.record
    tags = {name: value for name, value in record.tags.items() if known(record.tags, name)}
    round, board = round_and_board(tags)
    if board:
        tags["Board"] = board
    if round.isdecimal() and re.fullmatch(r"\d+(\.\d+)?", board):
        # ChessBase keeps a round and one subround; a team's board 1.2 gives it the match.
        tags["Round"] = f"{round}.{board.partition('.')[0]}"
    for name in [name for name in tags if name.endswith(("Elo", "FideId"))]:
        if not re.fullmatch("0*[1-9][0-9]*", tags[name]):
            del tags[name]
    note = (f"results disagree: {conclusion.dispute}",) if conclusion.dispute else ()
    return replace(record, tags=tags, comments=record.comments + note)


def results_table(archive: Archive, selection: Selection) -> str:
    """CSV, with the byte order mark by which Excel knows UTF-8."""
    sides = get_game(selection.kind).sides
    players = [side + detail for side in sides for detail in ("", "Elo", "FideId")]
    table = io.StringIO()
    writer = csv.writer(table)
    points = [f"{side}Points" for side in sides]
    writer.writerow(["Event", "Date", "Round", "Board", *players, "Result", *points, "Status", "Section"])
    for game in selection.games:
        conclusion = load_conclusion(archive, game.id)
        tags = get_game(game.kind).export_tags(for_databases(conclusion)) if conclusion else {}
        texts = [
            game.event,
            known(tags, "Date"),
            game.round,
            game.board,
            *(known(tags, tag) for tag in players),
        ]
        writer.writerow(
            [
                *map(_as_text, [*texts, shown_result(game.result)]),
                *_POINTS[outcome(game.result)],
                game.status,
                _as_text(known(tags, "Section")),
            ]
        )
    return "\ufeff" + table.getvalue()


def _as_text(value: str) -> str:
    """An apostrophe stops a formula, also after a semicolon, where some spreadsheets split the row."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", one_line(value))
