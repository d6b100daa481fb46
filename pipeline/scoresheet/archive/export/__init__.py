"""Handing an archive's games on: choosing them, and the file that a suffix asks for."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from scoresheet.archive.export.games import records
from scoresheet.archive.export.results import results_table
from scoresheet.archive.export.selection import Selection, select_games
from scoresheet.archive.ingest.lists import file_digest
from scoresheet.archive.listing import Choice
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import was_given
from scoresheet.errors import OutputError
from scoresheet.files.output import write_atomically
from scoresheet.games import check_format, get_game
from scoresheet.games.record import games_file

NOT_GAMES = (".csv", ".html", ".htm", ".pdf")


@dataclass(frozen=True)
class Exported:
    """`content` is empty if nothing was chosen."""

    selection: Selection
    content: bytes
    faults: Sequence[str] = ()
    """A line for each scan that is missing from it."""

    def save(self, path: Path) -> list[str]:
        """Returns notes for the person."""
        if path.suffix.lower() == ".pdf":
            from scoresheet.archive.export.scans import save_scans

            return save_scans(path, self.content)
        write_atomically(path, self.content)
        return []


def check_not_given(db: Database, outputs: Iterable[Path | None]) -> None:
    """Raises OutputError for one that the archive was given as pairings or games: it has no whole copy."""
    for path in outputs:
        with suppress(OSError):
            if path and path.is_file() and was_given(db, file_digest(path)):
                raise OutputError(
                    "was read into this archive, and is not replaced",
                    source=path,
                    remedy="write to another file, or delete it first",
                )


def exported(
    db: Database, choice: Choice, suffix: str, *, all: bool, to: str | None, plain: bool
) -> Exported:
    """Results for `.csv`, a web page for `.html`, the scans for `.pdf`, or else games in the format `to`."""
    selection = select_games(db, choice, suffix, doubtful=all)
    format = check_format(get_game(selection.kind), to)
    if not selection.games:
        return Exported(selection, b"")
    if suffix == ".pdf":
        from scoresheet.archive.export.scans import signed_scans

        return Exported(selection, *signed_scans(db, selection))
    if suffix == ".csv":
        text = results_table(db, selection, doubtful=all)
    elif suffix in NOT_GAMES:
        from scoresheet.publishing.web_page import web_page

        text = web_page(records(db, selection, plain=plain), plain=plain)
    else:
        text = games_file(records(db, selection, plain=plain), format, plain=plain)
    return Exported(selection, text.encode("utf-8", "replace"))
