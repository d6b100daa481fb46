"""An archive's results as a table."""

import csv
import io
import re

from scoresheet.archive.export.games import for_databases
from scoresheet.archive.export.selection import Selection
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.records import load_conclusion
from scoresheet.games import get_game
from scoresheet.reading.results import outcome
from scoresheet.tags import DRAW, known, one_line, shown_result

_POINTS = {"1-0": (1, 0), DRAW: (0.5, 0.5), "0-1": (0, 1), None: ("", "")}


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
