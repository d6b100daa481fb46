"""The file that an export's suffix asks for."""

from scoresheet.archive.export import Selection, games_page, games_text, results_table
from scoresheet.archive.store.database import Archive


def exported(
    archive: Archive, selection: Selection, suffix: str, format: str | None = None, *, plain: bool = False
) -> bytes:
    """Results for `.csv`, a web page for `.html`, the scans for `.pdf`, and else the games in `format`."""
    if suffix == ".pdf":
        from scoresheet.archive.scans_export import signed_scans

        return signed_scans(archive, selection)
    if suffix == ".csv":
        text = results_table(archive, selection)
    elif suffix in (".html", ".htm"):
        text = games_page(archive, selection, plain=plain)
    else:
        text = games_text(archive, selection, format, plain=plain)
    return text.encode("utf-8", "replace")
