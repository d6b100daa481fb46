"""Taking pairings and players into an archive."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import games_of_pairing, mark_pending, unpaired_games
from scoresheet.archive.store.pages import mark_new, pages_of_game
from scoresheet.archive.store.pairings import (
    StoredPairing,
    delete_pairing,
    earlier_versions,
    store_pairing,
    stored_pairings,
)
from scoresheet.archive.store.players import listed_players, store_players
from scoresheet.pairings import Pairing


def implied_tags(pairings: Sequence[Pairing]) -> dict[str, str]:
    """Pairings of a single event, or round, say which one the sheets that come with them are from."""
    values = {name: {pairing.tags.get(name, "") for pairing in pairings} for name in ("Event", "Round")}
    return {name: found.pop() for name, found in values.items() if len(found) == 1 and "" not in found}


def add_pairings(archive: Archive, kind: str, pairings: Sequence[Pairing], tags: Mapping[str, str]) -> None:
    """Add pairings with their batch's tags, or update them, and have the games concerned searched again."""
    with archive.transaction():
        before = {one.id: one for one in stored_pairings(archive)}
        given: set[int] = set()
        for pairing in pairings:
            # A file of several sections keeps them, whichever the scans are from.
            own = {"Section": pairing.section} if pairing.section else {}
            given.add(_add(archive, kind, replace(pairing, tags={**pairing.tags, **tags, **own}), given))
        after = stored_pairings(archive)
        changed = [one for one in after if before.get(one.id) != one]
        replaced = _replaced([one for one in after if one.id not in given], changed)
        for one in [*changed, *replaced]:
            mark_pending(archive, games_of_pairing(archive, one.id))
        for one in replaced:
            delete_pairing(archive, one.id)
        if rounds := {one.round for one in changed}:
            unpaired = unpaired_games(archive)
            _read_again(archive, [one.id for one in unpaired if not one.round or rounds & {one.round, ""}])


def add_players(archive: Archive, names: Sequence[str]) -> None:
    """Add a list of players. If it has new names, the sheets whose players are unknown are read again."""
    with archive.transaction():
        if set(names) - set(listed_players(archive)):
            store_players(archive, names)
            _read_again(
                archive, [one.id for one in unpaired_games(archive) if not (one.first and one.second)]
            )


def _add(archive: Archive, kind: str, pairing: Pairing, given: set[int]) -> int:
    """The players say which pairing this is: sections of one event may each have a board 1."""
    earlier = next((one for one in earlier_versions(archive, kind, pairing) if one.id not in given), None)
    if earlier is None:
        return store_pairing(archive, kind, pairing, None)
    return store_pairing(
        archive, kind, replace(pairing, tags={**earlier.pairing.tags, **pairing.tags}), earlier.id
    )


def _replaced(earlier: Sequence[StoredPairing], new: Sequence[StoredPairing]) -> list[StoredPairing]:
    """The earlier pairings of players who now have another game in the same round: it was paired anew."""

    def seats(one: StoredPairing) -> set[tuple[str, ...]]:
        return {(one.kind, one.event, one.round, player) for player in (one.first, one.second)}

    taken = {seat for one in new if one.round for seat in seats(one)}
    return [one for one in earlier if seats(one) & taken]


def _read_again(archive: Archive, games: Sequence[int]) -> None:
    """A handwritten name can only be read against a list of players, and now there is a new one."""
    mark_pending(archive, games)
    mark_new(archive, (page for game in games for page in pages_of_game(archive, game) if page.code is None))
