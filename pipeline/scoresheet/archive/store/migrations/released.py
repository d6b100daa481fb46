"""Formats 1 and 7 to format 9. The old tables are there as `old_NAME`.

Like every migration, this is frozen: it imports nothing from the rest of the package.
"""

import hashlib
import json
import re
import sqlite3
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from scoresheet.archive.store.migrations.released_decisions import Decisions, Row

_SIDES = {"chess": ("White", "Black"), "othello": ("Black", "White"), "xiangqi": ("Red", "Black")}
_FROM_MOVES = ("ECO", "Opening", "FEN", "SetUp", "Variant")
_PLACED = ("move", "insert", "delete", "end", "played", "comment")
_DERIVED_WARNINGS = re.compile(
    "^no one pairing|^the results disagree|^the result is (given|[-01/2]+,)"
    "|^the game is drawn by|^it has no moves yet"
)


def convert(db: sqlite3.Connection) -> None:
    old = _Old(db)
    _files(db, old)
    _boards(db, old)
    _insert(db, "games", ({"id": id, "kind": game["kind"]} for id, game in old.games.items()))
    _insert(db, "sources", (_source(page, old) for page in old.pages.values()))
    _insert(db, "scans", filter(None, (_scan(page, old) for page in old.pages.values())))
    index = "old_fingerprints" if "fingerprints" in old.tables else "old_marks"
    db.execute(f"INSERT INTO fingerprints SELECT * FROM {index}")
    decisions = Decisions(old.games, old.pages, old.pairings, old.typed, old.rows("decisions"))
    _insert(db, "decisions", now := decisions.rows())
    by_source = defaultdict(list)
    for one in now:
        by_source[one["source"]].append(one)
    _insert(db, "lines", filter(None, (_line(game, old, by_source) for game in old.games.values())))
    takes_back: dict[int | None, bool] = {None: True}
    for edit in (edits := old.rows("edits")):
        takes_back[edit["id"]] = not takes_back[edit["undoes"]]
        line = {name: edit[name] for name in ("id", "time", "game", "undoes")}
        _insert(
            db,
            "edits",
            [line | {"description": old.plain(edit["description"]), "takes_back": takes_back[edit["id"]]}],
        )
    for edit in reversed(edits):
        _insert(
            db,
            "changes",
            ({"edit": edit["id"], **one} for one in decisions.taken_back(json.loads(edit["changes"]))),
        )


class _Old:
    """The old rows, with no folder of the computer in a file's name or in any text that quotes one."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.tables = {
            name[4:] for (name,) in db.execute("SELECT name FROM sqlite_master WHERE name GLOB 'old_*'")
        }
        paths = dict.fromkeys(file["name"] for file in self.rows("files"))
        self.names, taken = dict[str, str](), Counter(path for path in paths if _bare(path) == path)
        for path in (path for path in paths if _bare(path) != path):
            taken[name := _bare(path)] += 1
            self.names[path] = f"{name} ({taken[name]})" if taken[name] > 1 else name
        self._quoted = re.compile(
            "|".join(map(re.escape, sorted(self.names, key=len, reverse=True))) or "(?!)"
        )
        self.pairings = {one["id"]: one | {"tags": json.loads(one["tags"])} for one in self.rows("pairings")}
        self.typed = {one["page"]: self._json(one["report"]) for one in self.rows("typed_games")}
        self.pages: dict[int, Row] = {
            one["id"]: one
            | {
                "name": self.plain(one["name"]),
                "problem": self.plain(one["problem"]),
                "options": json.loads(one["options"]),
            }
            for one in self.rows("pages")
        }
        self.games: dict[int, Row] = {
            one["id"]: one | {"read": [], "own": [], "report": None} for one in self.rows("games")
        }
        for one in self.rows("records"):
            report, results, facts = (
                self._json(one.get(name, "{}")) for name in ("report", "results", "facts")
            )
            game = self.games[one["game"]]
            game |= {"read": json.loads(one["pages"]), "report": report, "results": results, "facts": facts}
            game |= {"faults": self._json(game.get("faults") or "[]"), "problem": self.plain(game["problem"])}
            for id in (
                id for id in game["read"] if id in self.pages and self.pages[id]["game"] in (None, game["id"])
            ):
                self.pages[id]["read_in"] = game
        for page in (page for page in self.pages.values() if page["game"]):
            self.games[page["game"]]["own"].append(page["id"])

    def rows(self, table: str) -> list[Row]:
        return list(map(dict, self._db.execute(f"SELECT * FROM old_{table}"))) if table in self.tables else []

    def plain(self, text: str) -> str:
        return (
            self._quoted.sub(lambda found: self.names[found[0]], text)
            if "/" in text or "\\" in text
            else text
        )

    def _json(self, text: str) -> Any:
        return _within(json.loads(text), self.plain)


def _within(value: object, change: Callable[[str], str]) -> object:
    if isinstance(value, dict):
        return {change(key): _within(one, change) for key, one in value.items()}
    if isinstance(value, list):
        return [_within(one, change) for one in value]
    return change(value) if isinstance(value, str) else value


def _bare(path: str) -> str:
    return re.split(r"[\\/]", path)[-1]


def _insert(db: sqlite3.Connection, table: str, rows: Iterable[Row]) -> None:
    for row in rows:
        db.execute(
            f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})",
            [*row.values()],
        )


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _files(db: sqlite3.Connection, old: _Old) -> None:
    (salt,) = db.execute("SELECT salt FROM archive").fetchone()

    def origin(path: str) -> str:
        return hashlib.sha256((salt + path).encode()).hexdigest()[:8]

    for file in old.rows("files"):
        _insert(
            db,
            "files",
            [file | {"name": old.names.get(file["name"], file["name"]), "origin": origin(file["name"])}],
        )
    for refusal in old.rows("refusals"):
        path, colon, cause = refusal["line"].partition(": ")
        given, *member = re.split(r"(?i)(?<=\.zip)/", path, maxsplit=1)
        line = "/".join(map(_bare, (given, *member))) + colon + cause
        _insert(db, "refusals", [{"origin": origin(given), "line": line, "time": refusal["time"]}])


def _boards(db: sqlite3.Connection, old: _Old) -> None:
    lists: dict[tuple[str, ...], int] = {}
    names = sorted(one["name"] for one in old.rows("players"))
    _insert(db, "players", ({"list": _digest(names), "name": name} for name in names))
    for id, one in old.pairings.items():
        versions = (one["tags"], *json.loads(one.get("former", "[]")))
        tags, *former = ({re.sub("^Red", "White", name): each[name] for name in each} for each in versions)
        board = {
            "id": id,
            "kind": one["kind"],
            "event": one["event"],
            "round": one["round"],
            "number": one["board"],
        }
        board["section"] = tags.pop("Section", "")
        board["list"] = lists.setdefault(
            (one["kind"], one["event"], one["round"], board["section"]), len(lists) + 1
        )
        now = [tags.get("White", ""), tags.get("Black", "")]
        earlier = [[each.get("White", ""), each.get("Black", "")] for each in former]
        turned = [pair[0] == now[1] or pair[1] == now[0] for pair in earlier]
        earlier = [pair[::-1] if is_turned else pair for pair, is_turned in zip(earlier, turned, strict=True)]
        for at, side in enumerate(("White", "Black")):
            ids = {"FideId": tags.pop(f"{side}FideId")} if f"{side}FideId" in tags else {}
            spellings = sorted({pair[at] for pair in earlier} - {now[at], ""})
            board[side.lower()] = {"name": tags.pop(side, ""), "ids": ids, "earlier": spellings}
        board["details"] = {name: tags[name] for name in tags if name not in ("Event", "Round", "Board")}
        board["earlier_numbers"] = sorted({each.get("Board", "") for each in former} - {one["board"], ""})
        board["is_swapped"] = any(turned)
        if one["forfeit"] or one["result"]:
            points = one["result"] and [
                float(part.replace("1/2", "0.5")) for part in one["result"].split("-")
            ]
            board["result"] = {"points": points, "played": not one["forfeit"]}
        _insert(db, "boards", [{"id": id, "board": json.dumps(board)}])


def _record(report: Row) -> Row:
    unplaced = [
        {"cell": {"page": one["page"], "cell": one["cell"]}, "text": one["text"]}
        for one in report["unplaced"]
    ]
    kept = ("game", "language", "moves", "complete", "warnings", "sources", "copies", "comments")
    return {name: report[name] for name in kept if name in report} | {
        "tags": report["given_tags"],
        "unplaced": unplaced,
    }


def _source(page: Row, old: _Old) -> Row:
    kept = ("id", "name", "file", "number", "picture", "outline", "game", "placed", "removed")
    options, typed = page["options"], old.typed.get(page["id"])
    return {name: page[name] for name in kept if name in page} | {
        "typed": typed and json.dumps(_record(typed)),
        "tags": json.dumps(options["tags"], sort_keys=True),
        "asked": options["game"] or "",
        "language": options["language"] or "",
        "corners": page["corners"] or "",
    }


def _scan(page: Row, old: _Old) -> Row | None:
    """The old formats kept a header only in the cache. What nothing else explains of its game's tags is its.

    A page that was in no game yet is read again, and so is an unused sheet, for the names in its code.
    """
    scan, game = {"state": page["state"], "problem": page["problem"]}, page.get("read_in")
    if page["state"] == "read" and game:
        tags, sides = game["report"]["given_tags"], _SIDES[page["kind"]]
        pairing = old.pairings[game["pairing"]]["tags"] if game["pairing"] else {}
        places = (*sides, "Event", "Date", "Round", "Board", "Section")
        printed = {
            name: text
            for name, text in zip(places, json.loads(page["code"] or "[0]")[1:], strict=False)
            if text
        }
        printed |= {name: tags[name] for name in ("FEN", "Variant") if name in tags and page["code"]}
        typed = (old.typed[id]["given_tags"] for id in game["own"] if id in old.typed)
        explained = {
            *_FROM_MOVES,
            "Result",
            *page["options"]["tags"],
            *pairing,
            *(name for each in typed for name in each),
        }
        explained |= {name for name in tags if name in game.setdefault("given", _given(game, old))}
        own = {name: tags[name] for name in tags if name not in explained}
        if page["pairing"] == game["pairing"] or not (game["given"] & {*sides, "Board"} or game["own"][1:]):
            own |= {name: pairing[name] for name in (*sides, "Round", "Board") if name in pairing}
        own |= {"Result": game["results"][page["name"]]} if page["name"] in game["results"] else {}
        faults = (
            one
            for one in [*game["faults"], *game["report"]["warnings"]]
            if one.startswith(f"{page['name']}: ")
        )
        fault = next((one for one in faults if one in game["faults"]), "").removeprefix(f"{page['name']}: ")
        scan |= {
            "kind": page["kind"],
            "tags": own | printed,
            "guesses": game["report"]["tag_guesses"],
            "fault": fault,
        }
        scan |= {"printed": printed, "code": page["code"] or "", "starts": bool(page["starts"])}
    elif page["state"] not in ("unreadable", "blank") or "no moves written" in page["problem"]:
        return None
    key = {
        "source": page["id"],
        "corners": page["corners"] or "",
        "asked": page["options"]["game"] or "",
        "names": "",
    }
    return key | {"state": page["state"], "code": page["code"] or "", "scan": json.dumps(scan)}


def _given(game: Row, old: _Old) -> set[str]:
    """The tags that a person had set."""
    owner, ids = ("page", game["read"]) if "fingerprints" in old.tables else ("game", [game["id"]])
    query = f"""SELECT key FROM old_decisions
        WHERE key GLOB 'tag *' AND {owner} IN (SELECT value FROM json_each(?))"""
    return {key[4:] for (key,) in old._db.execute(query, [json.dumps(ids)])}


def _line(game: Row, old: _Old, decisions: dict[int, list[Row]]) -> Row | None:
    """The moves that the game had, under the digest of format 9. A typed game alone needs none."""
    pages = [old.pages[id] for id in game["read"] if id in old.pages]
    own = [id for id in game["own"] if old.pages[id]["state"] == "read"]
    if game["status"] == "pending" or not pages or (own and own != game["read"]):
        return None
    typed = [old.pages[id] for id in game["own"] if id in old.typed]
    is_typed = any(
        old.typed[page["id"]]["moves"] or any(one["kind"] in _PLACED for one in decisions[page["id"]])
        for page in typed
    )
    sources = sorted(pages + typed * is_typed, key=lambda page: page["id"])
    said = sorted(
        [*one.values()]
        for page in sources
        for one in decisions[page["id"]]
        if one["kind"] in _PLACED or one["name"] in ("FEN", "Variant")
    )
    read = [
        [
            page["id"],
            page["corners"] or "",
            page["options"]["language"] or "",
            *map(page["options"]["tags"].get, ("FEN", "Variant")),
        ]
        for page in sources
    ]
    report, results, facts = game["report"], game["results"], game["facts"]
    record = _record(report)
    record["tags"] = {name: text for name, text in record["tags"].items() if name in _FROM_MOVES}
    record["tags"] |= {"Result": noted} if (noted := results.get("a note after the last move")) else {}
    for move in (move for move in record["moves"] if move.get("note")):
        move["reason"] = {"kind": "mended", "parameters": {"note": move["note"]}}
    others = {*game["faults"], *(old.pages[id]["problem"] for id in game["own"])}
    warnings = [
        one for one in record.pop("warnings") if one not in others and not _DERIVED_WARNINGS.search(one)
    ]
    findings: list[Row] = [{"kind": "noted", "parameters": {"text": text}} for text in warnings]
    if game["problem"]:
        findings = [{"kind": "unreadable", "parameters": {"problem": game["problem"]}}]
    elif warnings and not record["complete"]:
        findings[0] = {"kind": "breaks_off", "parameters": {"cause": warnings[0]}}
    if answers := ", ".join(facts.get("waiting", ())):
        findings.append({"kind": "answers_unfit", "parameters": {"answers": answers}, "subject": answers})
    placed = [one for one in said if one[1] in _PLACED]
    is_ended = any(one[1] in ("end", "played") for one in placed)
    line = {
        "record": record | {"findings": findings},
        "pages": game["read"],
        "plies": [[one, one[7]] for one in placed],
        "final": results.get("the final position", ""),
        "may_breach": True,
        "end": "given" if is_ended else "open" if facts.get("open_ended", True) or results else "witnessed",
        "breaks": json.loads(game["breaks"] or "[]"),
        "illegal": facts.get("illegal", ()),
    }
    ids, packed = json.dumps([page["id"] for page in sources]), zlib.compress(json.dumps(line).encode())
    return {"digest": _digest([game["kind"], read, said, {}]), "sources": ids, "line": packed}
