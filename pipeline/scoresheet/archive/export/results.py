"""An archive's results as a table."""

import csv
import io
import re

from scoresheet.archive.export.games import published
from scoresheet.archive.export.selection import Selection
from scoresheet.archive.listing import with_forfeit
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import load_event
from scoresheet.event.result import Result
from scoresheet.games import get_game
from scoresheet.tags import known, one_line
from scoresheet.tags.dates import parse_date
from scoresheet.tags.results import shown_result


def results_table(db: Database, selection: Selection, *, doubtful: bool) -> str:
    """CSV, with the byte order mark by which Excel knows UTF-8.

    A game that needs review has its result only if it is `doubtful`, or the pairings have the same.
    """
    sides, event, table = get_game(selection.kind).sides, load_event(db), io.StringIO()
    players = [side + detail for side in sides for detail in ("", "Elo", "FideId")]
    writer = csv.writer(table)
    writer.writerow(
        [
            "Event",
            "Date",
            "Round",
            "Board",
            *players,
            "Result",
            *(f"{side}Points" for side in sides),
            "Status",
            "Section",
        ]
    )
    for game in selection.games:
        tags, listed = (
            published(db, event, game).tags,
            event.boards[game.pairing].result if game.pairing else None,
        )
        is_sure = (
            doubtful
            or game.status not in ("review", "unreadable", "pending")
            or (listed and listed.text == game.result and not game.dispute)
        )
        result = Result.of(game.result) if is_sure and game.result != "*" else None
        date = known({"Date": parse_date(tags.get("Date", ""))[0]}, "Date")
        texts = [game.event, date, game.round, game.board, *(known(tags, tag) for tag in players)]
        texts.append(shown_result(result.text) if result else "")
        points = [f"{one:g}" for one in result.score] if result and result.score else ["", ""]
        writer.writerow([*map(_as_text, texts), *points, with_forfeit(game).status, _as_text(game.section)])
    return "\ufeff" + table.getvalue()


def _as_text(value: str) -> str:
    """An apostrophe stops a formula, also after a semicolon, where some spreadsheets split the row."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", one_line(value))
