"""What lists show of each game. It is worked out from the facts in the transaction that changes them."""

import json
import zlib
from collections.abc import Iterable

from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import (
    Entry,
    games_in_seat,
    get_entry,
    load_facts,
    load_line,
    put_in_game,
    store_entry,
    store_line,
)
from scoresheet.errors import OptionError
from scoresheet.event.matching import Event
from scoresheet.games import get_game
from scoresheet.reading.conclusion import Conclusion, conclude
from scoresheet.reading.facts import Facts
from scoresheet.reading.line import Line, no_line
from scoresheet.reading.typed_line import typed_line
from scoresheet.tags import known, round_and_board, sort_key

_MOST_RIVALS = 3
"""Named in a finding."""


def conclusion_of(db: Database, game: int, event: Event | None = None) -> Conclusion:
    """Raises OptionError for a game that has no sources, or has never been searched."""
    with db.transaction(writing=False):
        entry = get_entry(db, game)
        if entry.status in ("empty", "pending"):
            raise OptionError(f"game {game} has been removed, or has not been read")
        facts = load_facts(db, game)
        line = load_line(db, entry.digest) or _unread(facts)
        return conclude(facts, line, event or load_event(db), json.loads(entry.rivals))


def rewrite(db: Database, event: Event, games: Iterable[int]) -> dict[int, tuple[Entry, Entry]]:
    """Write the rows of these games, and of others on their boards. Returns each, before and after."""
    rows = {game: _rewritten(db, event, game) for game in games}
    for seat in {
        entry.seat
        for before, after in rows.values()
        if before.seat != after.seat
        for entry in (before, after)
    }:
        members = games_in_seat(db, seat)
        for game in members if seat else ():
            if json.loads(get_entry(db, game).rivals) != _others(members, game):
                _rewritten(db, event, game)
    return rows


def _others(members: list[int], game: int) -> list[int]:
    return [other for other in members[: _MOST_RIVALS + 1] if other != game][:_MOST_RIVALS]


def _rewritten(db: Database, event: Event, game: int) -> tuple[Entry, Entry]:
    before, facts = get_entry(db, game), _without_strays(db, game)
    after = Entry(game, before.kind)
    if facts.sources:
        digest, line = facts.digest, _line(db, facts)
        if line is None:
            # While a further copy waits to be searched, the game stays as it was.
            last = load_line(db, before.digest)
            is_whole = last and set(last.pages) <= {source.id for source, _ in facts.pages}
            digest, line = (before.digest, last) if is_whole else ("", None)
        found = conclude(facts, line or _unread(facts), event)
        if rivals := _others(games_in_seat(db, found.seat, _MOST_RIVALS + 1), game):
            found = conclude(facts, found.line, event, rivals)
        after = _entry(game, found, digest, rivals)
        after = after if line else after._replace(status="pending", doubts=0, problem="", findings="")
    if after != before:
        store_entry(db, after)
    return before, after


def _without_strays(db: Database, game: int) -> Facts:
    """A page that no longer reads as this game leaves it. The only one stays, or its corrections would go."""
    facts = load_facts(db, game)
    strays = [
        one.id
        for one in facts.sources
        if one.kind not in ("", facts.kind) or (one.problem and not one.placed and facts.sources[1:])
    ]
    put_in_game(db, dict.fromkeys(strays))
    return load_facts(db, game) if strays else facts


def _line(db: Database, facts: Facts) -> Line | None:
    """The moves that are kept for these facts, or that follow without a search."""
    if not (facts.pages or facts.typed):
        return _unread(facts) if all(source.problem for source in facts.sources) else None
    if (line := load_line(db, facts.digest)) or not facts.is_typed:
        return line
    if (sheets := load_line(db, facts.sheets_digest)) or not facts.pages:
        store_line(db, facts.digest, facts, line := typed_line(facts, sheets if facts.pages else None)[0])
    return line


def _unread(facts: Facts) -> Line:
    return no_line(facts.rules, "; ".join(source.problem or source.name for source in facts.sources))


def _entry(game: int, found: Conclusion, digest: str, rivals: list[int]) -> Entry:
    record, facts, board = found.record, found.facts, found.board
    (round, number), event, section = (
        round_and_board(record.tags),
        known(record.tags, "Event"),
        known(record.tags, "Section"),
    )
    findings = (*record.findings, *found.warnings)
    listed = [(one.heading, str(one)) for one in findings if one.heading and not found.line.problem]
    shown = [
        digest,
        facts.digest,
        record.tags,
        record.tag_guesses,
        record.doubts,
        record.warnings,
        [one.id for one in facts.sources],
    ]
    return Entry(
        *(game, facts.kind, found.status, event, round, section, number),
        first=known(record.tags, get_game(facts.kind).sides[0]),
        second=known(record.tags, get_game(facts.kind).sides[1]),
        result=record.tags.get("Result", "*"),
        plies=len(record.moves),
        doubts=len(record.findings),
        dispute="; ".join(str(one) for one in record.findings if one.topic == "result"),
        problem=found.line.problem,
        revision=zlib.crc32(json.dumps(shown, sort_keys=True).encode()),
        pairing=board.id if board else None,
        listed_event=board.event if board else event,
        place=sort_key(round, section, number),
        ids=json.dumps([player.ids for player in found.players])
        * any(player.ids for player in found.players),
        clues="" if board else json.dumps([record.tags, record.tag_guesses], sort_keys=True),
        findings=json.dumps(listed) * bool(listed),
        seat=found.seat,
        rivals=json.dumps(rivals),
        starts=any(one.placed or not one.scan or one.scan.starts for one in facts.sources),
        breaks=bool(found.line.breaks),
        wanted=facts.digest,
        digest=digest,
        date=known(record.tags, "Date").replace(".??", ""),
        opening=f"{known(record.tags, 'ECO')} {known(record.tags, 'Opening')}".strip(),
    )
