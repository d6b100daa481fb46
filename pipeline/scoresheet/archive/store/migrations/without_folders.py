"""Format 8 names no folder of the computer, in a file's name or in any text that quotes one."""

import json
import re
import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable

_PLAIN = {"pages": ("name", "problem"), "games": ("dispute", "problem"), "edits": ("description",)}
_JSON = {"games": ("faults",), "records": ("report", "results", "facts"), "typed_games": ("report",)}


def convert(connection: sqlite3.Connection) -> None:
    """Scans that then have one name are numbered, as `a.jpg` and `a.jpg (2)`."""
    lines = connection.execute("SELECT line, time FROM refusals").fetchall()
    connection.execute("DELETE FROM refusals")
    connection.executemany(
        "INSERT OR REPLACE INTO refusals (line, time) VALUES (?, ?)",
        [(re.sub(r"^((?!: ).)*[\\/]", "", line), time) for line, time in lines],
    )
    if not (names := _rename_files(connection)):
        return
    quoted = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))

    def plain(text: str) -> str:
        return quoted.sub(lambda found: names[found[0]], text) if "/" in text or "\\" in text else text

    def in_json(text: str) -> str:
        return json.dumps(_within(json.loads(text), plain))

    for tables, change in ((_PLAIN, plain), (_JSON, in_json)):
        for table, columns in tables.items():
            for column in columns:
                rows = connection.execute(f"SELECT rowid, {column} FROM {table} WHERE {column} != ''")
                changed = [(change(text), id) for id, text in rows.fetchall()]
                connection.executemany(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", changed)
    for basis, fit in connection.execute("SELECT basis, fit FROM fits").fetchall():
        fit = zlib.compress(in_json(zlib.decompress(fit).decode()).encode())
        connection.execute("UPDATE fits SET fit = ? WHERE basis = ?", (fit, basis))


def _rename_files(connection: sqlite3.Connection) -> dict[str, str]:
    """Returns the new name for each old one that had a folder."""
    files = connection.execute(
        """SELECT name, EXISTS (SELECT 1 FROM pages WHERE file = hash AND state = 'typed')
           FROM files ORDER BY added, rowid"""
    ).fetchall()
    bare = {name: re.split(r"[\\/]", name)[-1] for name, _ in files}
    names, taken = dict[str, str](), Counter(name for name in bare if bare[name] == name)
    for name, is_typed in files:
        if bare[name] != name and name not in names:
            taken[bare[name]] += not is_typed
            names[name] = bare[name] + f" ({taken[bare[name]]})" * (taken[bare[name]] > 1 and not is_typed)
    connection.create_function("renamed", 1, lambda name: names.get(name, name))
    connection.execute("UPDATE files SET name = renamed(name)")
    return names


def _within(value: object, change: Callable[[str], str]) -> object:
    if isinstance(value, dict):
        return {change(key): _within(one, change) for key, one in value.items()}
    if isinstance(value, list):
        return [_within(one, change) for one in value]
    return change(value) if isinstance(value, str) else value
