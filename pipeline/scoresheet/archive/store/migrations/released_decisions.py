"""The decisions of formats 1 and 7, in their table and in the log, as rows of format 9.

Format 1 kept them by game: `move 23`, `unwritten 23`, `end`, `skip PAGE CELL` and `tag NAME`.
It knew no place on a page, so they are counted from the start.

Format 7 kept them by page: `ply|end|comment|played PLACE N`, `tag NAME`,
`confirm KIND`, and `moves`, which is a typed game's whole list.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

Row = dict[str, Any]
_KEY = ("source", "kind", "name", "x", "y", "after")
_FINDINGS = {
    "answers": ["answers_unfit"],
    "copies": ["two_games"],
    "tag": ["two_values"],
    "pairing": ["no_board"],
    "board": ["shared_board"],
    "ending": ["no_ending", "may_go_on"],
}
_SIDES = ("White", "Black", "Red")


def _decision(
    source: int,
    kind: str,
    value: str = "",
    name: str = "",
    place: Sequence[int] = (-1, -1, 0),
    ply: int = 0,
    players: str = "",
) -> Row:
    x, y, after = place
    return {
        "source": source,
        "kind": kind,
        "value": value,
        "name": name,
        "x": x,
        "y": y,
        "after": after,
        "ply": ply,
        "players": players,
    }


class Decisions:
    """Starts with the decisions as they now are, and goes back through the log."""

    def __init__(
        self,
        games: Mapping[int, Row],
        pages: Mapping[int, Row],
        pairings: Mapping[int, Row],
        typed: Mapping[int, Row],
        rows: Sequence[Row],
    ) -> None:
        self._games, self._pages, self._pairings, self._typed = games, pages, pairings, typed
        self._said: dict[tuple[str, int], dict[str, str]] = defaultdict(dict)
        for row in rows:
            self._said[("game", row["game"]) if "game" in row else ("decision", row["page"])][row["key"]] = (
                row["value"]
            )

    def rows(self) -> list[Row]:
        """A game that was ready under format 1's fewer conditions stays so."""
        rows = [row for owner in self._said for row in self._converted(*owner)]
        rows += [self._picture(id) for id, page in self._pages.items() if page.get("fault_accepted")]
        for game in (
            game for game in self._games.values() if game["status"] == "ready" and "seat" not in game
        ):
            for id, about in ((id, about) for id in game["own"] for about in _FINDINGS if about != "answers"):
                rows += self._confirmed(id, about, "*", game)
        return rows

    def taken_back(self, changes: Sequence[Row]) -> Iterator[Row]:
        """The changes of the last edit that has not been gone through yet."""
        for change in (one for one in changes if one["subject"] == "page" and one["id"] in self._pages):
            yield from self._of_page(change)
        for owner in dict.fromkeys(
            (one["subject"], one["id"]) for one in changes if one["subject"] != "page"
        ):
            after = self._by_key(*owner)
            for change in (one for one in reversed(changes) if (one["subject"], one["id"]) == owner):
                self._said[owner].pop(change["key"], None)
                self._said[owner] |= {} if change["before"] is None else {change["key"]: change["before"]}
            before = self._by_key(*owner)
            for key in (key for key in {**before, **after} if before.get(key) != after.get(key)):
                yield _change(
                    key[0], "decisions", dict(zip(_KEY, key, strict=True)), before.get(key), after.get(key)
                )

    def _by_key(self, subject: str, id: int) -> dict[tuple[Any, ...], Row]:
        rows = self._converted(subject, id)
        return {
            tuple(map(row.get, _KEY)): {name: row[name] for name in row if name not in _KEY} for row in rows
        }

    def _of_page(self, change: Row) -> Iterator[Row]:
        id, name, both = change["id"], change["key"], (change["before"], change["after"])
        if name == "fault_accepted":
            row = self._picture(id)
            said = ({name: row[name] for name in row if name not in _KEY} if one else None for one in both)
            yield _change(id, "decisions", {name: row[name] for name in _KEY}, *said)
        elif name == "options":
            options = map(json.loads, both)
            columns = (
                {
                    "asked": one["game"] or "",
                    "language": one["language"] or "",
                    "tags": json.dumps(one["tags"], sort_keys=True),
                }
                for one in options
            )
            yield _change(id, "sources", {"id": id}, *columns)
        else:
            yield _change(
                id, "sources", {"id": id}, *({name: one or "" if name == "corners" else one} for one in both)
            )

    def _picture(self, id: int) -> Row:
        return _decision(id, "confirm", str(id), "picture")

    def _converted(self, subject: str, id: int) -> list[Row]:
        said = self._said[subject, id]
        if subject == "game":
            game = self._games[id]
            # A game whose last page was set aside still had that page's decisions.
            ids = game["own"] or [page for page in game["read"] if not self._pages[page]["game"]]
            return [
                *(row for page in ids for row in self._tags(page, said, game)),
                *{str(row): row for page in ids for row in _by_ply(page, said)}.values(),
            ]
        if id not in self._pages:
            return []
        page = self._pages[id]
        game = self._games.get(page["game"]) or page.get("read_in") or defaultdict(str)
        rows = list(self._tags(id, said, game))
        for key, value in said.items():
            word, _, rest = key.partition(" ")
            if word == "confirm":
                rows += self._confirmed(id, rest, value, game)
            elif word == "moves":
                rows += _of_list(id, [move["move"] for move in self._typed[id]["moves"]], *json.loads(value))
            elif word != "tag":
                (place, after), (ply, _, text) = rest.split(), value.partition(" ")
                rows.append(_by_place(id, word, place, after, ply, text))
        return rows

    def _tags(self, source: int, said: Mapping[str, str], game: Row) -> Iterator[Row]:
        """Those that were taken from the game's pairing, with its names, go on following it.

        A result overrules the one that the pairing now has.
        """
        tags = {key[4:]: value for key, value in said.items() if key.startswith("tag ")}
        paired: Row = self._pairings[game["pairing"]] if game["pairing"] else {"tags": {}, "result": ""}
        taken = dict(tags.items() & paired["tags"].items())
        if "Result" in tags and (listed := paired["result"]) and listed != tags["Result"]:
            forfeit = "/".join("-" if points == "0" else "+" for points in listed.split("-"))
            yield _decision(source, "confirm", forfeit if paired["forfeit"] else listed, "results_differ")
        for name, value in tags.items():
            kind = "pairing" if name in taken and taken.keys() & _SIDES else "tag"
            yield _decision(
                source, kind, value, name, players=f"{game['first']}\n{game['second']}" * (name == "Result")
            )

    def _confirmed(self, source: int, about: str, subject: str, game: Row) -> list[Row]:
        """`*` stood for any subject."""
        now = {"ending": str(game["plies"]), "copies": " ".join(map(str, game["read"])), "tag": "Round"}
        subject = now.get(about, "") if subject == "*" else subject
        subject = {"pairing": "", "board": f"{game['round']} {game['board']}"}.get(about, subject)
        return [_decision(source, "confirm", subject, kind) for kind in _FINDINGS[about]]


def _change(source: int, subject: str, key: Row, before: Row | None, after: Row | None) -> Row:
    texts = dict(zip(("key", "before", "after"), map(json.dumps, (key, before, after)), strict=True))
    return {"source": source, "subject": subject, **texts}


def _by_ply(source: int, said: Mapping[str, str]) -> Iterator[Row]:
    for key, value in said.items():
        word, *numbers = key.split()
        if word == "skip":
            cell = int(numbers[1]) + 1
            yield _decision(int(numbers[0]), "delete", place=(-1, -1, cell), ply=cell)
        elif word == "move":
            kind = "insert" if f"unwritten {numbers[0]}" in said else "move"
            yield _decision(source, kind, value, place=(-1, -1, int(numbers[0])), ply=int(numbers[0]))
        elif word == "end":
            yield _decision(source, "end", place=(-1, -1, int(value)), ply=int(value))


def _by_place(source: int, word: str, place: str, after: str, ply: str, text: str) -> Row:
    """A place was `x,y`, `start`, or `#cell` if it came from format 1."""
    kind = word if word != "ply" else "delete" if not text else "insert" if int(after) else "move"
    number = int(place[1:]) + 1 if kind == "delete" and place[0] == "#" else int(ply)
    where = (
        (*map(int, place.split(",")), int(after))
        if "," in place
        else (-1, -1, int(after) if place == "start" else number)
    )
    return _decision(source, kind, text, place=where, ply=number)


def _of_list(
    source: int, typed: Sequence[str], plies: Sequence[tuple[str, bool, str]], ended: bool
) -> Iterator[Row]:
    """What turns the typed moves into that list. Moves past the last typed one have cells of their own."""
    listed, place = [move for move, _, _ in plies], (-1, -1, 0)
    for _, start, stop, first, last in SequenceMatcher(None, typed, listed, autojunk=False).get_opcodes():
        for index in range(first, last):
            cell, (move, checked, comment) = start + index - first, plies[index]
            is_written = cell < stop or stop == len(typed)
            place = (cell, 0, 0) if is_written else (*place[:2], place[2] + 1)
            if checked or not is_written or [move] != typed[cell : cell + 1]:
                yield _decision(source, "move" if is_written else "insert", move, place=place, ply=index + 1)
            if comment:
                yield _decision(source, "comment", comment, place=place, ply=index + 1)
        yield from (
            _decision(source, "delete", place=(cell, 0, 0), ply=last + 1)
            for cell in range(start + last - first, stop)
        )
    if ended:
        yield _decision(source, "end", place=place, ply=len(plies))
