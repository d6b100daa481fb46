"""Adding, moving and removing a game's sources. A source's decisions are its own, and go with it."""

import json
from collections.abc import Sequence
from dataclasses import replace

from scoresheet.archive.editing.tags import checked_tags
from scoresheet.archive.store import originals
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.edits import Edit
from scoresheet.archive.store.games import decisions_on, entries, get_entry, new_game
from scoresheet.archive.store.names import without_count, without_folders
from scoresheet.archive.store.sources import (
    Batch,
    StoredSource,
    add_typed,
    all_sources,
    get_source,
    sources_of_game,
)
from scoresheet.errors import MoveError, NoGridError, OptionError
from scoresheet.event.board import Board, with_sides
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord
from scoresheet.reading.decisions import Decision
from scoresheet.reading.results import overruling


def type_in(edit: Edit, board: Board, text: str, result: str) -> None:
    """Give a board that has no game one: with the moves in a text, only a result, or nothing yet."""
    from scoresheet.archive.ingest.typed import check_playable, keep_game
    from scoresheet.reading.typed import convert

    db, rules = edit.db, get_game(board.kind)
    record = GameRecord(board.kind, rules.languages[0], ())
    if entries(db, pairing=board.id):
        raise OptionError("has a game already", source=board.title, remedy="open that one")
    if text.strip():
        try:
            record, *others = convert(text, game=board.kind)
        except MoveError as error:
            raise error.reworded(source="", remedy="correct it") from error
        check_playable(record)
        if others:
            raise OptionError("the text holds several games", remedy="give one, or add it as a PGN file")
    said = checked_tags(board.kind, {"Result": result}) if result.strip() else {}
    record = replace(record, tags={**record.tags, **with_sides(board.tags, rules.sides), **said})
    name = "the typed result" if said and not record.moves else "the typed game"
    if file := keep_game(db, record) if record.moves else None:
        originals.add_file(db, file, name)
    edit.game = new_game(db, board.kind)
    edit.description = f"{board.title}: " + (
        f"result {said['Result']}" if said and not record.moves else "typed in"
    )
    # It starts as undoing will leave it.
    id = add_typed(db, file, name, record, Batch(board.kind), game=edit.game, removed=1)
    edit.set_source(id, removed=0)
    if said and board.result:  # A person's word comes before the pairings'.
        players = "\n".join(player.name for player in board.seated(rules.sides))
        given = Decision(id, "tag", said["Result"], "Result", players=players)
        edit.decide((), [given, *overruling([id], given.value, board.result)])


def move_source(edit: Edit, id: int, to: int | str) -> None:
    """Put it in a game, a "new" one or "none"."""
    db, source = edit.db, _present(edit.db, id)
    if source.state not in ("read", "typed"):
        raise OptionError(
            "has no moves that could be read", source=source.name, remedy="mark its corners first"
        )
    left = [other for other in sources_of_game(db, source.game) if other.id != id]
    if source.game and (to == source.game or (to == "new" and not left)):
        return
    game = new_game(db, source.kind) if to == "new" else to if isinstance(to, int) else None
    if game is not None and get_entry(db, game).kind != source.kind:
        raise OptionError(f"game {game} is not a game of {source.kind}")
    edit.game = game or source.game
    there = sources_of_game(db, game)
    where = (
        f"moved to {get_entry(db, game).name or there[0].name}"
        if game and there
        else "made a game of its own"
    )
    edit.description = f"{source.name} {where if game else 'set aside'}"
    edit.set_source(id, game=game, placed=max([0, *(other.placed for other in there)]) + 1)
    for other in left if game else ():
        # Or a further copy that fits both games would join them again.
        edit.set_source(other.id, placed=other.placed or 1)
    if not game:
        _leave_tags(edit, source)


def join_games(edit: Edit, game: int, other: int) -> None:
    """`game` gives up its sources."""
    for source in sources_of_game(edit.db, game):
        move_source(edit, source.id, other)


def remove_source(edit: Edit, id: int) -> None:
    """It stays on the disk, so that this can be undone."""
    source = _present(edit.db, id)
    edit.game, edit.description = source.game, f"{source.name} removed"
    edit.set_source(id, removed=1)
    _leave_tags(edit, source)


def remove_game(edit: Edit, game: int) -> None:
    entry, sources = get_entry(edit.db, game), sources_of_game(edit.db, game)
    if not sources:
        raise OptionError(f"there is no game {game}", remedy="it was removed, or joined to another")
    edit.game, edit.description = game, f"{entry.name or sources[0].name} removed"
    for source in sources:
        edit.set_source(source.id, removed=1)


def read_within(db: Database, id: int, corners: Sequence[tuple[float, float]]) -> StoredSource:
    """Read a page within these corners, and return it as `mark_corners` takes it. Raises NoGridError."""
    from scoresheet.archive.ingest.scans import keep_scan, scan, scan_task

    page = replace(
        _present(db, id), corners=json.dumps([[round(x, 1), round(y, 1)] for x, y in corners]), scan=None
    )
    if (found := scan(task := scan_task(db, page))).scan.state != "read":
        raise NoGridError(found.scan.problem)
    keep_scan(db, task, found)
    return page


def mark_corners(edit: Edit, source: StoredSource) -> None:
    """What was confirmed of its old picture lapses."""
    edit.game, edit.description = source.game, f"{source.name}: corners marked"
    edit.set_source(source.id, corners=source.corners)
    edit.decide(
        [one for one in decisions_on(edit.db, [source.id]) if (one.kind, one.name) == ("confirm", "picture")],
        (),
    )


def source_called(db: Database, name: str) -> int:
    """Raises OptionError unless just one is."""

    def counted(source: StoredSource) -> str:
        """The first of several that came under one name has no count of its own."""
        return source.name if source.name != without_count(source.name) else f"{source.name} (1)"

    own, present = without_folders(name), (source for source in all_sources(db) if not source.removed)
    found = [source for source in present if own in (without_count(source.name), counted(source))]
    if len(found) == 1:
        return found[0].id
    if found:
        choices = {counted(source): f" in game {source.game}" * bool(source.game) for source in found}
        remedy = f"give {' or '.join(f'{one!r}{game}' for one, game in choices.items())}"
        remedy = remedy if len(choices) == len(found) else "remove it on the review page"
        raise OptionError(f"{len(found)} pages are called {own!r}", source=db.folder, remedy=remedy)
    remedy = 'give the name that it was ingested under, such as "scan.pdf page 3"'
    raise OptionError(f"no page is called {name!r}", source=db.folder, remedy=remedy)


def _leave_tags(edit: Edit, source: StoredSource) -> None:
    """A picture that gives way to a better one of the same game leaves its names behind."""
    left = [
        other.id
        for other in sources_of_game(edit.db, source.game)
        if other.id != source.id and not source.placed
    ]
    theirs = {one.name for one in decisions_on(edit.db, left) if one.kind in ("tag", "pairing")}
    tags = [
        one
        for one in decisions_on(edit.db, [source.id])
        if one.kind in ("tag", "pairing") and one.name not in theirs
    ]
    edit.decide((), [one._replace(source=id) for id in left for one in tags])


def _present(db: Database, id: int) -> StoredSource:
    if (source := get_source(db, id)).removed:
        raise OptionError("has been removed", source=source.name, remedy="undo that first")
    return source
