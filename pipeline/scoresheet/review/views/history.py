"""The log in words that can be translated. They come from what each edit changed."""

from collections.abc import Iterator, Sequence

from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.edits import Change
from scoresheet.archive.store.games import get_entry, load_facts
from scoresheet.archive.store.sources import get_source
from scoresheet.findings import CATALOGUE
from scoresheet.games import get_game
from scoresheet.games.protocol import Game
from scoresheet.phrases import Phrase, phrase
from scoresheet.review.views.rows import Logged, Row, game_row

_MOST_SAID = 8


class Told(Logged):
    row: Row | None
    """Its game, if it has just one."""
    takes_back: bool
    said: list[Phrase]
    """What it did, or what the edit that it undoes did."""


def history(db: Database, log: Sequence[edits.Logged]) -> list[Told]:
    games = {one.game for one in log if one.game}
    rows, rules = (
        {id: game_row(db, get_entry(db, id)) for id in games},
        {id: load_facts(db, id).rules for id in games},
    )
    told = []
    for edit in log:
        words = _words(
            db,
            edits.changes_of(db, edits.first_of(db, edit).id),
            rules.get(edit.game or 0, get_game("chess")),
        )
        said = list({str(one): one for one in words}.values())[:_MOST_SAID]
        logged = dict(Logged.model_validate(edit))
        told.append(Told(**logged, row=rows.get(edit.game or 0), takes_back=edit.takes_back, said=said))
    return told


def _words(db: Database, changes: Sequence[Change], rules: Game) -> Iterator[Phrase]:
    made = [one for one in changes if one.after is not None]
    for one in made or changes:
        said = {**one.key, **(one.after or one.before or {})}
        if one.subject == "decisions":
            yield _decision(said["kind"], said["name"], said["value"] * bool(made), rules.label(said["ply"]))
        elif one.subject == "sources":
            yield _source(get_source(db, said["id"]).name, said)
        else:
            yield phrase("Pairings") if one.subject == "boards" else phrase("Players")


def _decision(kind: str, name: str, value: str, label: str) -> Phrase:
    if kind in ("tag", "pairing"):
        return Phrase("{tag}: {value}", {"tag": Phrase(name), "value": value.strip("*") or "–"})
    if kind == "confirm":
        return Phrase(CATALOGUE[name].confirmation if name in CATALOGUE else name)
    return {
        "insert": phrase("{label} {move} was missing", label=label, move=value),
        "delete": phrase("the box at {label} is not a move", label=label),
        "end": phrase("the game ends after {label}", label=label),
        "played": phrase("{move} was played, though it is illegal", move=value),
        "comment": phrase("a comment on {label}", label=label),
        "reread": phrase("the moves of a longer search"),
    }.get(kind, Phrase("{label} {move}", {"label": label, "move": value}))


def _source(name: str, columns: edits.Row) -> Phrase:
    if "removed" in columns:
        return phrase("{name} is removed.", name=name) if columns["removed"] else phrase("Typed game")
    return (
        phrase("{name}: corners marked", name=name)
        if "corners" in columns
        else phrase("{name} moved", name=name)
    )
