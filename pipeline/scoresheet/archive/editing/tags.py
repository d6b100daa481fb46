"""A person's tags and results, and their word that a doubt is groundless."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scoresheet.archive.editing.commit import ChangedError, check_seen
from scoresheet.archive.index import conclusion_of
from scoresheet.archive.store.edits import Edit
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import Entry, decisions_on, get_entry, load_facts, load_line
from scoresheet.archive.store.sources import source_ids
from scoresheet.errors import OptionError
from scoresheet.event.board import with_sides
from scoresheet.event.matching import Event
from scoresheet.findings import PAIRINGS
from scoresheet.games import check_result, check_start, get_game
from scoresheet.reading.conclusion import Conclusion, conclude
from scoresheet.reading.decisions import Decision
from scoresheet.reading.line import no_line
from scoresheet.reading.results import overruling
from scoresheet.reading.tags import POSITION_TAGS
from scoresheet.tags import known
from scoresheet.tags.typed import tags_as_meant

_TAGS = ("tag", "pairing")


def tag_games(edit: Edit, games: Sequence[int], typed: Mapping[str, str]) -> None:
    """An empty value makes a tag unknown, whatever was read. Raises OptionError, and InputError for a FEN."""
    event, entries, tags = load_event(edit.db), [get_entry(edit.db, game) for game in games], {}
    for kind in {entry.kind for entry in entries}:
        tags = checked_tags(kind, typed)
    for entry in entries:
        if entry.status == "empty":
            raise ChangedError
        _tag(edit, event, entry, tags, is_alone=len(games) == 1)
    edit.description = ", ".join(f"{name} {value or 'cleared'}" for name, value in tags.items())
    edit.description += f" for {len(games)} games" * (len(games) > 1)
    edit.game = games[0] if len(games) == 1 else None


def checked_tags(kind: str, typed: Mapping[str, str]) -> dict[str, str]:
    """As they are stored."""
    tags, rules = tags_as_meant(typed), get_game(kind)
    for name, value in tags.items():
        if name == "FEN":
            check_start(rules, {name: value})
        elif name in POSITION_TAGS:
            raise OptionError(
                f"{name} follows from the start", remedy="set FEN: a position or a Chess960 number"
            )
        elif name.endswith(("Elo", "FideId")) and value and not (value.isascii() and value.isdecimal()):
            raise OptionError(f"{name} is a number, not {value!r}")
    check_result(rules, tags)
    return tags | ({"Result": tags["Result"] or "*"} if "Result" in tags else {})


def check_unchanged(edit: Edit, game: int, seen: Mapping[str, str]) -> None:
    """Raises ChangedError unless these tags still have the values that a person saw."""
    if (
        get_entry(edit.db, game).status == "empty"
        or not seen.items()
        <= editable_tags(conclusion_of(edit.db, game), get_entry(edit.db, game), seen).items()
    ):
        raise ChangedError


def editable_tags(
    found: Conclusion, entry: Entry, names: Mapping[str, str] | Sequence[str]
) -> dict[str, str]:
    """As a person would type them."""
    tags = {
        **found.record.tags,
        "Round": entry.round,
        "Board": entry.board,
        "Result": entry.result.strip("*"),
    }
    return {name: tags["Result"] if name == "Result" else known(tags, name) for name in names}


def confirm(edit: Edit, game: int, kind: str, seen: int | None) -> None:
    """Take a person's word that a game's first finding of this kind is groundless."""
    check_seen(edit.db, game, seen)
    found = conclusion_of(edit.db, game)
    if not (finding := found.finding(kind)) or not finding.confirmation:
        raise OptionError("the game has no such doubt to confirm")
    edit.game, edit.description = game, f"confirmed: {finding.confirmation}"
    edit.decide((), found.confirming(finding))


def _tag(edit: Edit, event: Event, entry: Entry, tags: Mapping[str, str], is_alone: bool) -> None:
    ids, sides = source_ids(edit.db, entry.id), get_game(entry.kind).sides
    gone = {one for one in decisions_on(edit.db, ids) if one.kind in _TAGS and one.name in tags}
    made = [Decision(id, "tag", value, name) for id in ids for name, value in tags.items()]
    if tags.keys() & {*sides, "Result"}:
        facts = load_facts(edit.db, entry.id)
        line = load_line(edit.db, entry.digest) or no_line(facts.rules, "")
        after = conclude(replace(facts, decisions=[*{*facts.decisions} - gone, *made]), line, event)
        listed = with_sides(after.board.tags, sides) if after.board else {}
        taken = dict(tags.items() & listed.items())
        players = "\n".join(known(after.record.tags, side) for side in sides)
        made = [
            one._replace(players=players)
            if one.name == "Result"
            else one._replace(kind="pairing")
            if one.name in taken and taken.keys() & {*sides}
            else one
            for one in made
        ]
        made += overruling(ids, tags.get("Result", ""), after.claims.get(PAIRINGS))
        if "Result" in tags and (against := after.finding("against_position")):
            if not is_alone:
                final = against.parameters["final"]
                raise OptionError(
                    f"the final position decides {entry.title}, {final}", remedy="tag that game alone"
                )
            # A result that nobody signed has to be given twice.
            is_repeated = conclude(facts, line, event).finding("against_position") == against
            made += after.confirming(against) if is_repeated else after.signed()
    edit.decide(gone, made)
