"""Format 8 names no folder of the computer, in a file's name or in any text that quotes one."""

import hashlib
import json
import re
import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable

_PLAIN = {"pages": ("name", "problem"), "games": ("dispute", "problem"), "edits": ("description",)}
_JSON = {"games": ("faults",), "records": ("report", "results", "facts"), "typed_games": ("report",)}


def convert(connection: sqlite3.Connection) -> None:
    """Files that then have one name are numbered, as `a.jpg` and `a.jpg (2)`."""
    (salt,) = connection.execute("SELECT salt FROM salt").fetchone()
    connection.create_function(
        "digest", 1, lambda path: hashlib.sha256((salt + path).encode()).hexdigest()[:8]
    )
    connection.execute("UPDATE files SET origin = digest(name)")
    for line, time in connection.execute("SELECT line, time FROM refusals_with_folders").fetchall():
        path, colon, cause = line.partition(": ")
        given, *member = re.split(r"(?i)(?<=\.zip)/", path, maxsplit=1)
        name = "/".join(map(_bare, (given, *member)))
        connection.execute(
            "INSERT OR REPLACE INTO refusals (origin, line, time) VALUES (digest(?), ?, ?)",
            (given, name + colon + cause, time),
        )
    connection.execute("DROP TABLE refusals_with_folders")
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


def _bare(path: str) -> str:
    return re.split(r"[\\/]", path)[-1]


def _rename_files(connection: sqlite3.Connection) -> dict[str, str]:
    """Returns the new name for each old one that had a folder."""
    paths = dict.fromkeys(name for (name,) in connection.execute("SELECT name FROM files ORDER BY rowid"))
    names, taken = dict[str, str](), Counter(path for path in paths if _bare(path) == path)
    for path in paths:
        if (name := _bare(path)) != path:
            taken[name] += 1
            names[path] = f"{name} ({taken[name]})" if taken[name] > 1 else name
    connection.create_function("renamed", 1, lambda name: names.get(name, name))
    connection.execute("UPDATE files SET name = renamed(name)")
    return names


def _within(value: object, change: Callable[[str], str]) -> object:
    if isinstance(value, dict):
        return {change(key): _within(one, change) for key, one in value.items()}
    if isinstance(value, list):
        return [_within(one, change) for one in value]
    return change(value) if isinstance(value, str) else value
