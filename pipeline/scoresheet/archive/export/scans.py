"""An archive's scans as one PDF, for an appeal or a norm."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image

from scoresheet.archive.export.selection import Selection
from scoresheet.archive.index import conclusion_of
from scoresheet.archive.ingest.scans import LostPageError, load_picture, load_reading
from scoresheet.archive.store import originals
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.games import Entry
from scoresheet.archive.store.sources import StoredSource, sources_of_game
from scoresheet.errors import InputError, LimitError
from scoresheet.files.output import write_atomically
from scoresheet.printing.scans import Scan, lacks_scans, scans_pdf
from scoresheet.scanning.grid import quarter_turns
from scoresheet.tags import known
from scoresheet.tags.results import shown_result


def signed_scans(db: Database, selection: Selection) -> tuple[bytes, list[str]]:
    """Every page of each game, upright and copy by copy; and a line for each that is missing or damaged."""
    fault_of, faults = cache(partial(originals.fault, db)), list[str]()
    scans = (scan for game in selection.games for scan in _scans(db, game, fault_of, faults))
    return scans_pdf(scans, selection.games[0].event or "Scoresheets"), faults


def save_scans(path: Path, pdf: bytes) -> list[str]:
    """If it lacks scans, an earlier file that does not is kept beside it. Returns a note of that."""
    notes = []
    if lacks_scans(pdf) and path.is_file() and not lacks_scans(earlier := path.read_bytes()):
        names = (path.with_stem(f"{path.stem}-earlier-{number}") for number in count(1))
        write_atomically(kept := next(name for name in names if not name.exists()), earlier, private=True)
        notes.append(f"the earlier {path.name} may have those scans, and is kept as {kept.name}")
    write_atomically(path, pdf, private=True)
    return notes


def _scans(
    db: Database, game: Entry, fault_of: Callable[[str], str | None], faults: list[str]
) -> Iterator[Scan]:
    conclusion = conclusion_of(db, game.id) if game.status != "pending" else None
    tags = conclusion.record.tags if conclusion else {}
    order = (
        [conclusion.line.pages[at] for copy in conclusion.record.copies for at in copy] if conclusion else []
    )
    pages = [page for page in sources_of_game(db, game.id) if page.state != "typed"]
    pages.sort(key=lambda page: order.index(page.id) if page.id in order else len(order))
    players = (
        f"{game.first or '?'} – {game.second or '?'}" if game.first or game.second else f"Game {game.id}"
    )
    name = ", ".join(filter(None, (players, shown_result(game.result))))
    place = (game.round and f"Round {game.round}", game.board and f"Board {game.board}")
    details = filter(None, (game.event, known(tags, "Section"), *place, known(tags, "Date")))
    about = " · ".join(details)
    for number, page in enumerate(pages, 1):
        picture, caption = _upright(db, page), page.name
        if fault := fault_of(page.file) or (None if picture else "cannot be read"):
            caption += f" {'may be damaged' if picture else 'is not shown'}, as its original {fault}"
            faults.append(f"{game.title}: {caption}")
        yield Scan(name, about, f"Scan {number} of {len(pages)}: {caption}", picture)


def _upright(db: Database, page: StoredSource) -> Image.Image | None:
    try:
        grey, turns = load_picture(page).grey, 0
    except (InputError, LimitError):
        return None
    with suppress(LostPageError):
        turns = quarter_turns(load_reading(db, page).grid.cells) if page.state == "read" else 0
    return Image.fromarray(np.rot90(grey, -turns))
