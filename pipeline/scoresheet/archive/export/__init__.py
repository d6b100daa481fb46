"""Handing an archive's games on: choosing them, and the file that a suffix asks for."""

from scoresheet.archive.export.games import for_databases, games_page, games_text
from scoresheet.archive.export.results import results_table
from scoresheet.archive.export.selection import Selection, select_games
from scoresheet.archive.store.database import Archive

__all__ = [
    "Selection",
    "exported",
    "for_databases",
    "results_table",
    "select_games",
]


def exported(
    archive: Archive, selection: Selection, suffix: str, format: str | None = None, *, plain: bool = False
) -> tuple[bytes, list[str]]:
    """Results for `.csv`, a web page for `.html`, the scans for `.pdf`, and else the games in `format`.

    With it comes a line for each scan that is missing from it.
    """
    if suffix == ".pdf":
        from scoresheet.archive.export.scans import signed_scans

        return signed_scans(archive, selection)
    if suffix == ".csv":
        text = results_table(archive, selection)
    elif suffix in (".html", ".htm"):
        text = games_page(archive, selection, plain=plain)
    else:
        text = games_text(archive, selection, format, plain=plain)
    return text.encode("utf-8", "replace"), []
