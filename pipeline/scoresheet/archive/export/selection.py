"""Which of an archive's games an export takes."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from scoresheet.archive.listing import find_games
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import Entry
from scoresheet.archive.store.pages import pages_of_game
from scoresheet.archive.store.records import draw_breaches
from scoresheet.errors import OptionError

_MOST_NAMED = 10
_LICHESS_READS, _LICHESS_SHOWS = 256, 100
"""A broadcast's games: from one file, and in one round. These are from RelayFetch in Lichess's source."""
_LEFT_OUT = {
    "review": "with open doubts",
    "unreadable": "unreadable",
    "pending": "not yet read",
    "result": "with only a result",
}


@dataclass(frozen=True)
class Selection:
    """The games to write, by event, round, section and board, and how many of each status were left out."""

    kind: str
    games: Sequence[Entry]
    left_out: Mapping[str, int]
    breaching: Collection[int] = ()
    """The games whose play or result goes against a draw rule."""

    @property
    def summary(self) -> str:
        """One line for whoever exports."""
        line = f"{len(self.games)} game{'s' * (len(self.games) != 1)} exported"
        reasons = [f"{number} {_LEFT_OUT[status]}" for status, number in self.left_out.items()]
        line += f"; left out: {', '.join(reasons)}" if reasons else ""
        if nameless := [game for game in self.games if not (game.first or game.second)]:
            line += f"; warning: Lichess broadcasts drop games with no names ({_numbers(nameless)})"
        if breaching := [game for game in self.games if game.id in self.breaching]:
            line += f"; warning: the play or the result goes against a draw rule ({_numbers(breaching)})"
        return line

    @property
    def too_many_to_broadcast(self) -> str:
        """Which games a Lichess broadcast of these would lose, if any."""
        rounds = Counter(game.round for game in self.games if game.status != "result")
        if rounds.total() > _LICHESS_READS:
            return (
                f"a Lichess broadcast reads only the first {_LICHESS_READS} of these {rounds.total()} games; "
                "keep a file for each --round or --section"
            )
        if max(rounds.values(), default=0) > _LICHESS_SHOWS:
            return f"a Lichess broadcast shows {_LICHESS_SHOWS} games a round; keep a file for each --section"
        return ""


def _numbers(games: Sequence[Entry]) -> str:
    more = " and more" * (len(games) > _MOST_NAMED)
    return f"game {', '.join(str(game.id) for game in games[:_MOST_NAMED])}{more}"


def select_games(
    archive: Archive,
    *,
    event: str = "",
    round: str = "",
    section: str = "",
    player: str = "",
    ids: Collection[int] = (),
    kind: str | None = None,
    doubtful: bool = False,
    scans: bool = False,
    results: bool = False,
) -> Selection:
    """The games that are ready; with `doubtful` also those that need review; for their `scans`, all.

    A table of `results` also has the boards that were given only a result.
    Raises OptionError for an id that no game has.
    """
    found = find_games(archive, event=event, round=round, section=section, player=player, ids=ids, kind=kind)
    kinds = sorted({game.kind for game in found}) or [kind or "chess"]
    if len(kinds) > 1 and not scans:
        raise OptionError(
            f"holds {' and '.join(kinds)}", source=archive.folder, remedy="choose one with --game"
        )
    wanted = {"ready", *_LEFT_OUT} if scans else {"ready", "review"} if doubtful else {"ready"}
    if results:
        wanted.add("result")
    if scans:
        found = [
            game for game in found if any(page.state != "typed" for page in pages_of_game(archive, game.id))
        ]
    left_out = Counter[str](game.status for game in found if game.status not in wanted)
    games = [game for game in found if game.status in wanted]
    return Selection(kinds[0], games, left_out, draw_breaches(archive).keys())
