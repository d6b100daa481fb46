"""The `fits` table: the game that was found for each set of pages and verdicts that there has been.

A search depends a little on those before it, and much on the models. With these kept, a tag leaves the moves
alone, and undoing brings back exactly the game that was there.
"""

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.encoding import packed, pages_of_packed, unpacked
from scoresheet.reading.fitting import Fit


def store_fit(archive: Archive, basis: str, reader: str, fit: Fit) -> None:
    """`reader` is the version that the pages were read with."""
    query = "INSERT OR REPLACE INTO fits (basis, reader, fit) VALUES (?, ?, ?)"
    archive.write(query, basis, reader, packed(fit))


def load_fit(archive: Archive, basis: str) -> tuple[Fit | None, str]:
    """The fit, if there is one, and its reader's version."""
    row = archive.row("SELECT fit, reader FROM fits WHERE basis = ?", basis)
    return (unpacked(row["fit"]), row["reader"]) if row else (None, "")


def forget_fits(archive: Archive, pages: set[int]) -> None:
    """Delete all that were found on any of these pages."""
    rows = archive.rows("SELECT basis, fit FROM fits")
    gone = [(basis,) for basis, fit in rows if pages.intersection(pages_of_packed(fit))]
    archive.write_many("DELETE FROM fits WHERE basis = ?", gone)
