"""Format 4's rows: each decision about a game, in the table and in the log, becomes one on its pages.

Older formats knew a ply's number and, through the game's record, its cell's. They knew no place on a page.
"""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scoresheet.archive.store.encoding import Stored, basis_of, packed, stored_confirmation, stored_verdicts
from scoresheet.archive.store.keys import seat_of
from scoresheet.games.record import GameRecord
from scoresheet.reading.doubts import ANY_SUBJECT
from scoresheet.reading.fitting import Fit
from scoresheet.reading.verdicts import START, Verdict

Change = dict[str, Any]


def convert(db: sqlite3.Connection) -> None:
    """Runs after the tables have been made."""
    games = {row["id"]: _Game(db, row) for row in db.execute("SELECT * FROM games").fetchall()}
    for game in games.values():
        game.store()
    takes_back: dict[int | None, bool] = {None: True}
    for edit in db.execute("SELECT * FROM edits ORDER BY id").fetchall():
        old = json.loads(edit["changes"])
        changes = [change for change in old if change["subject"] == "page"]
        for id in {change["id"] for change in old if change["subject"] == "game"}:
            changes += games[id].converted(old)
        pages = {change["id"] for change in changes} | {*(games[edit["game"]].pages if edit["game"] else ())}
        db.executemany("INSERT INTO edited_pages VALUES (?, ?)", [(page, edit["id"]) for page in pages])
        takes_back[edit["id"]] = not takes_back[edit["undoes"]]
        db.execute(
            "UPDATE edits SET changes = ?, takes_back = ? WHERE id = ?",
            (json.dumps(changes), takes_back[edit["id"]], edit["id"]),
        )
    db.execute("DROP TABLE game_decisions")


class _Game:
    def __init__(self, db: sqlite3.Connection, row: sqlite3.Row) -> None:
        self._db, self._row, id = db, row, row["id"]
        found = db.execute("SELECT pages, report, results FROM records WHERE game = ?", (id,)).fetchone()
        self._read, report, self._results = map(json.loads, found or ("[]", "null", "{}"))
        self._record = GameRecord.from_dict(report) if report else GameRecord(row["kind"], "", ())
        self._corners = dict(db.execute("SELECT id, corners FROM pages WHERE game = ? ORDER BY id", (id,)))
        # A game whose last page was set aside still had that page's decisions.
        aside = "SELECT id FROM pages WHERE game IS NULL AND id IN (SELECT value FROM json_each(?))"
        self.pages = [*self._corners] or [page for (page,) in db.execute(aside, (json.dumps(self._read),))]
        self._decided = dict(db.execute("SELECT key, value FROM game_decisions WHERE game = ?", (id,)))

    def store(self) -> None:
        row, verdicts = self._row, self._verdicts(self._decided)
        stored = {**self._stored(self._decided)}
        if row["status"] == "ready":
            for about in ("pairing", "board", "ending"):
                stored |= stored_confirmation(self.pages, about, ANY_SUBJECT)
            stored |= stored_confirmation(self.pages, "tag", "Round")
            stored |= stored_confirmation(self.pages, "copies", " ".join(map(str, self.pages)))
        self._db.executemany(
            "INSERT OR REPLACE INTO decisions VALUES (?, ?, ?)",
            [(*key, text) for key, text in stored.items()],
        )
        fit = Fit(self._searched(), tuple(self._read), {one: one.ply for one in verdicts if not one.strikes})
        if row["status"] in ("ready", "review") and fit.is_settled:
            basis = basis_of({id: self._corners.get(id) for id in self._read}, verdicts, {})
            self._db.execute("INSERT OR REPLACE INTO fits VALUES (?, '', ?)", (basis, packed(fit)))
        seat = seat_of(row["kind"], row["pairing"], self._record.tags)
        self._db.execute("UPDATE games SET seat = ? WHERE id = ?", (seat, row["id"]))
        facts = json.dumps({"fixed": fit.fixed})
        self._db.execute("UPDATE records SET facts = ? WHERE game = ?", (facts, row["id"]))

    def converted(self, edit: list[Change]) -> list[Change]:
        """The changes that an edit made to this game's decisions, as changes to its pages'."""
        own = [one for one in edit if one["subject"] == "game" and one["id"] == self._row["id"]]
        sides = [
            {one["key"]: one[side] for one in own if one[side] is not None} for side in ("before", "after")
        ]
        if any(one["key"].startswith(("unwritten", "skip")) for one in own):
            # Later answers only took new numbers, which they no longer need.
            renumbered = ({*sides[0].values()} & {*sides[1].values()}) - {""}
            both_end = all("end" in side for side in sides)
            sides = [
                {
                    key: text
                    for key, text in side.items()
                    if text not in renumbered and not (both_end and key == "end")
                }
                for side in sides
            ]
        before, after = map(self._stored, sides)
        # A page that brought its decisions along keeps them if that move is undone.
        moved = {one["id"] for one in edit if one["subject"] == "page" and one["key"] == "game"}
        return [
            {
                "subject": "decision",
                "id": key[0],
                "key": key[1],
                "before": before.get(key),
                "after": after.get(key),
            }
            for key in sorted({*before, *after})
            if key[0] not in moved
        ]

    def _stored(self, decided: Mapping[str, str]) -> Stored:
        tags = {(page, key): decided[key] for page in self.pages for key in decided if key.startswith("tag ")}
        return {**tags, **stored_verdicts(self._verdicts(decided))}

    def _verdicts(self, decided: Mapping[str, str]) -> list[Verdict]:
        verdicts = []
        for key, value in decided.items():
            word, *numbers = key.split()
            if word == "skip":
                verdicts.append(Verdict("ply", int(numbers[0]), f"#{numbers[1]}"))
            elif word == "move":
                spots = self._spots(int(numbers[0]), inserted=f"unwritten {numbers[0]}" in decided)
                verdicts += [replace(spot, move=value) for spot in spots]
            elif word == "end":
                verdicts += [replace(spot, about="end") for spot in self._spots(int(value), inserted=False)]
        return verdicts

    def _spots(self, ply: int, *, inserted: bool) -> list[Verdict]:
        """On each copy: the ply's cell, or else the last one before it."""
        for move in reversed(self._record.moves[: ply - inserted]):
            if cells := [
                (self._read[one.page], one.cell) for one in move.cells if self._read[one.page] in self.pages
            ]:
                return [Verdict("ply", page, f"#{cell}", ply - move.ply, ply=ply) for page, cell in cells]
        if inserted or self._record.moves:
            return [Verdict("ply", page, START, ply, ply=ply) for page in self.pages[:1]]
        return [Verdict("ply", page, f"#{ply - 1}", ply=ply) for page in self.pages[:1]]

    def _searched(self) -> GameRecord:
        """The record as the search left it, before tags were added and compared."""
        tags = {name: value for name, value in self._record.tags.items() if name in ("ECO", "Opening")}
        if noted := self._results.get("a note after the last move"):
            tags["Result"] = noted
        about_tags = ("no one pairing", "the results disagree", "set that tag")
        warnings = (one for one in self._record.warnings if not any(words in one for words in about_tags))
        return replace(self._record, tags=tags, tag_guesses={}, warnings=tuple(warnings))
