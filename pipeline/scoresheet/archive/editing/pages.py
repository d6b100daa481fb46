"""Moving a page to another game, or removing it. Its decisions are its own, and go with it."""

from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.decisions import load_decisions
from scoresheet.archive.store.encoding import stored_tags
from scoresheet.archive.store.games import get_entry, new_game
from scoresheet.archive.store.pages import StoredPage, pages_of_game
from scoresheet.errors import OptionError


def move_page(archive: Archive, page: StoredPage, to: int | str) -> int | None:
    """Put a page in a game, a "new" one or "none", in a transaction. Returns that game."""
    if page.state not in ("read", "typed") or page.kind is None:
        raise OptionError(
            "has no moves that could be read", source=page.name, remedy="mark its corners first"
        )
    _check_present(page)
    left = [other for other in pages_of_game(archive, page.game) if other.id != page.id]
    if page.game and (to == page.game or (to == "new" and not left)):
        return page.game
    game = new_game(archive, page.kind) if to == "new" else to if isinstance(to, int) else None
    if game is not None and get_entry(archive, game).kind != page.kind:
        raise OptionError(f"game {game} is not a game of {page.kind}")
    latest = max([0, *(other.placed for other in pages_of_game(archive, game))])
    changes = edits.page_changes(archive, page.id, game=game, placed=latest + 1)
    for other in left if game else ():
        # Or a further copy that fits both games would join them again.
        changes += edits.page_changes(archive, other.id, placed=other.placed or 1)
    if not game:
        changes += _tags_left_behind(archive, page)
    where = f"moved to game {game}" if game else "set aside"
    edits.apply(archive, game or page.game, f"{page.name} {where}", changes)
    return game


def remove_page(archive: Archive, page: StoredPage) -> edits.Edit:
    """In a transaction. The page stays on the disk, so that this can be undone."""
    _check_present(page)
    changes = _removal(archive, page) + _tags_left_behind(archive, page)
    edits.apply(archive, page.game, f"{page.name} removed", changes)
    return edits.last_edit(archive)


def remove_game(archive: Archive, game: int) -> edits.Edit:
    """The same for all of a game's pages."""
    entry, pages = get_entry(archive, game), pages_of_game(archive, game)
    if not pages:
        raise OptionError(f"there is no game {game}", remedy="it was removed, or joined to another")
    changes = [change for page in pages for change in _removal(archive, page)]
    edits.apply(archive, game, f"{entry.title} removed", changes)
    return edits.last_edit(archive)


def _removal(archive: Archive, page: StoredPage) -> list[edits.Change]:
    return edits.page_changes(archive, page.id, game=None, placed=page.placed or 1, removed=1)


def _tags_left_behind(archive: Archive, page: StoredPage) -> list[edits.Change]:
    """A picture that gives way to a better one of the same game leaves its names behind."""
    left = [other for other in pages_of_game(archive, page.game) if other.id != page.id and not page.placed]
    tags = load_decisions(archive, [page]).tags | load_decisions(archive, left).tags
    return edits.decision_changes(archive, {}, stored_tags((other.id for other in left), tags))


def _check_present(page: StoredPage) -> None:
    if page.removed:
        raise OptionError("has been removed", source=page.name, remedy="undo that first")
