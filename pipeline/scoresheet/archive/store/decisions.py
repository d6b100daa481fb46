"""The `decisions` table: what people have decided about each game, one key for each decision."""

from scoresheet.archive.store.database import Archive
from scoresheet.reading.decisions import Decisions


def stored_decisions(archive: Archive, game: int) -> dict[str, str]:
    """A game's decisions in the form of `to_stored`."""
    rows = archive.rows("SELECT key, value FROM decisions WHERE game = ?", game)
    return {row["key"]: row["value"] for row in rows}


def load_decisions(archive: Archive, game: int) -> Decisions:
    """What people have decided about a game."""
    stored = stored_decisions(archive, game)

    def under(word: str) -> dict[str, str]:
        return {key.partition(" ")[2]: stored[key] for key in stored if key.startswith(f"{word} ")}

    return Decisions(
        moves={int(ply): move for ply, move in under("move").items()},
        unwritten=frozenset(map(int, under("unwritten"))),
        not_moves=frozenset((int(page), int(cell)) for page, cell in map(str.split, under("skip"))),
        last_ply=int(stored["end"]) if "end" in stored else None,
        tags=under("tag"),
    )


def to_stored(decided: Decisions) -> dict[str, str]:
    """One key for each decision, so that each can be undone alone."""
    return {
        **{f"move {ply}": move for ply, move in decided.moves.items()},
        **{f"unwritten {ply}": "" for ply in decided.unwritten},
        **{f"skip {page} {cell}": "" for page, cell in decided.not_moves},
        **({} if decided.last_ply is None else {"end": str(decided.last_ply)}),
        **{f"tag {name}": value for name, value in decided.tags.items()},
    }


def store_decision(archive: Archive, game: int, key: str, value: str | int | None) -> None:
    """None takes the decision away."""
    archive.write("DELETE FROM decisions WHERE game = ? AND key = ?", game, key)
    if value is not None:
        archive.insert("decisions", game=game, key=key, value=value)
