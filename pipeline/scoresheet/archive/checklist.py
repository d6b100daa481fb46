"""The check before publishing: all that an arbiter would want to know first."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from scoresheet.archive.boards import offered_boards
from scoresheet.archive.listing import Choice, find_games
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.games import Entry, entries
from scoresheet.archive.store.refusals import refusals
from scoresheet.archive.store.sources import any_source_waits, batch_rounds, sources_in_state
from scoresheet.findings import HEADINGS
from scoresheet.tags import folded, unpadded


class Concern(NamedTuple):
    """A line under one of the HEADINGS, with the game or else the board that it is about."""

    kind: str
    text: str
    game: int = 0
    board: int | None = None


def checklist(db: Database, choice: Choice) -> list[Concern]:
    """Of the chosen games and boards, in the order of the HEADINGS.

    Unless a round is chosen, boards are only missed in rounds of which any sheet has come.
    """
    with db.transaction(writing=False):
        round, rows = unpadded(choice.round), find_games(db, replace(choice, status=None), boards=True)
        begun = {
            *batch_rounds(db),
            *((game.listed_event, game.round) for game in rows if game.id),
            ("", ""),
            ("", round),
        }
        offered, concerns = offered_boards(db, round), list[Concern]()
        for game in rows:
            if game.id:
                concerns += _of_game(game)
                concerns += (
                    [Concern("offered", f"game {game.id} is probably {offered[game.id].title}", game.id)]
                    if game.id in offered
                    else []
                )
            elif game.status == "missing" and begun & {("", game.round), (game.listed_event, game.round)}:
                concerns.append(Concern("missing", game.title, board=game.pairing))
        if not (choice.ids or choice.player):
            concerns += (Concern("unplaced", game.title, game.id) for game in _unplaced(db, round, choice))
            pages = (
                page
                for page in sources_in_state(db, "unreadable")
                if round in ("", page.tags.get("Round", round))
            )
            concerns += (
                Concern("unreadable", text) for text in (*refusals(db), *(page.problem for page in pages))
            )
            concerns += [Concern("unread", "some pages wait to be read")] * any_source_waits(db)
    return sorted(concerns, key=lambda one: list(HEADINGS).index(one.kind))


def _unplaced(db: Database, round: str, choice: Choice) -> Iterator[Entry]:
    """The games that may be of the chosen round and section, but do not say so."""
    section = folded(choice.section.strip())
    for game in entries(db, pairing=None):
        asked = [
            (chosen, own) for chosen, own in ((round, game.round), (section, folded(game.section))) if chosen
        ]
        fits = choice.kind in (None, "", game.kind) and all(own in ("", chosen) for chosen, own in asked)
        if fits and not all(own for _, own in asked):
            yield game


def _of_game(game: Entry) -> Iterator[Concern]:
    said = json.loads(game.findings or "[]")
    said += [("unread", "")] * game.waits
    said += [("unreadable", game.problem)] * bool(game.problem)
    said += [("doubts", f"{game.doubts} doubt{'s' * (game.doubts > 1)}")] * (game.status == "review")
    if game.plies:
        said += [("no_result", "")] * (game.result == "*") + [("no_names", "")] * (
            not (game.first and game.second)
        )
    yield from (Concern(kind, game.title + f": {text}" * bool(text), game.id) for kind, text in said)


def by_heading(concerns: Iterable[Concern]) -> dict[str, list[Concern]]:
    return {HEADINGS[kind]: list(some) for kind, some in groupby(concerns, lambda one: one.kind)}
