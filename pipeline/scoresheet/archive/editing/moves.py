"""A person's answers on a game's moves, and the moves that a longer search offers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from scoresheet.archive.editing.commit import ChangedError, commit
from scoresheet.archive.editing.offers import offered_line, with_reread
from scoresheet.archive.searches import Searches
from scoresheet.archive.store.cache import reader_version
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.edits import Edit
from scoresheet.archive.store.games import get_entry, load_facts, load_line, store_line
from scoresheet.errors import MoveError, OptionError
from scoresheet.reading.answers import Action, answer
from scoresheet.reading.decisions import PLACED
from scoresheet.reading.facts import Facts
from scoresheet.reading.line import Line
from scoresheet.reading.places import places_on
from scoresheet.reading.typed_line import typed_line

Given = tuple[Action, int | str, str]
"""An action, a ply or its label, and a move or a comment."""


def correct(
    db: Database,
    searches: Searches,
    game: int,
    answers: Sequence[Given],
    seen: str | None,
    also: Callable[[Edit], object] = lambda _: None,
) -> None:
    """One edit, of which `also` is a part. `seen` is the digest of the moves that the person saw.

    No answer may move a later one's ply. Raises MoveError if they cannot be, or change nothing.
    """
    with searches.turn(game):
        facts = _searched(db, game, seen)
        sheets = searches.shown(db, facts) if facts.pages else None
        if facts.is_typed:
            (shown, places), ids = typed_line(facts, sheets), {source.id for source, _ in facts.typed}
        elif sheets and (pages := searches.open(db, facts)[1].pages):
            shown, places, ids = sheets, places_on(pages, sheets.record), set(pages)
        else:
            raise OptionError(get_entry(db, game).problem or "its sheets can no longer be read")
        own = {one for one in facts.decisions if one.kind in PLACED and one.source in ids}
        decisions, given = frozenset(own), []
        for action, at, text in answers:
            ply = facts.rules.ply(at) if isinstance(at, str) else at
            given.append(answer(facts.rules, shown, places, decisions, action, ply, text))
            decisions = given[-1].decisions
        if decisions == own:
            raise MoveError(f"nothing would change, as {facts.rules.label(ply)} is so already", ply)
        after = replace(facts, decisions={*facts.decisions} - own | decisions)
        line = typed_line(after, sheets)[0] if facts.is_typed else searches.after(db, facts, after)
        for one in given:
            one.check(facts.rules, shown, line)
        waiting = {(one.ply, one.value) for one, at in line.plies if not at and dict(shown.plies).get(one)}
        kept = f"; {len(waiting)} later answer{'s' * (len(waiting) > 1)} kept for when the game fits again"
        description = ", ".join(one.description for one in given) + kept * bool(waiting)
        _commit(db, game, facts, after, line, description, also)


def reread(db: Database, searches: Searches, game: int) -> None:
    """Search a game's sheets at length. Other moves are only offered, and any answer meanwhile drops this."""
    facts = load_facts(db, game)
    if get_entry(db, game).waits or not facts.pages or not (shown := load_line(db, facts.sheets_digest)):
        return
    if shown.model != reader_version() and shown.moves:
        searches.open(db, facts)  # This may take seconds, and needs no turn.
        with searches.turn(game):
            shown = searches.shown(db, facts)
    is_settled = _doubts(shown) == (False, 0) and not any(one.kind != "comment" for one, _ in shown.plies)
    if facts.is_typed or is_settled or offered_line(db, facts):
        return
    if (line := searches.longer(db, game, facts, shown)) and line.moves and _doubts(line) <= _doubts(shown):
        store_line(db, with_reread(facts).digest, facts, line)


def take_offer(db: Database, searches: Searches, game: int, seen: str | None) -> None:
    with searches.turn(game):
        facts = _searched(db, game, seen)
        if (line := offered_line(db, facts)) is None:
            raise ChangedError
        _commit(db, game, facts, with_reread(facts), line, "the moves of a longer search")


def _searched(db: Database, game: int, seen: str | None) -> Facts:
    with db.transaction(writing=False):
        entry = get_entry(db, game)
        if seen not in (None, entry.digest):
            raise ChangedError
        if entry.status == "empty" or entry.waits:
            raise OptionError(f"game {game} has been removed, or is still being read")
        return load_facts(db, game)


def _doubts(line: Line) -> tuple[bool, int]:
    record = line.record
    return not record.complete, sum(move.flagged for move in record.moves) + len(record.unplaced) * (
        not record.complete
    )


def _commit(
    db: Database,
    game: int,
    before: Facts,
    after: Facts,
    line: Line,
    description: str,
    also: Callable[[Edit], object] = lambda _: None,
) -> None:
    """Whatever else was done to the game during the search holds too, unless its moves depend on it."""

    def act(edit: Edit) -> None:
        if load_facts(db, game).digest != before.digest:
            raise ChangedError
        if load_line(db, after.digest) is None:
            store_line(db, after.digest, after, line)
        also(edit)
        edit.game, edit.description = game, ", ".join(filter(None, (description, edit.description)))
        edit.decide({*before.decisions} - {*after.decisions}, {*after.decisions} - {*before.decisions})

    commit(db, act)
