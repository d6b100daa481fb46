"""A round's boards or a player's games, and what else needs attention."""

from collections import Counter
from collections.abc import Sequence

from scoresheet.archive.listing import Choice, find_games, narrowed, with_forfeit
from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import Entry
from scoresheet.archive.store.refusals import refusals
from scoresheet.archive.store.sources import loose_sources
from scoresheet.review.names import event_name
from scoresheet.review.views import View
from scoresheet.review.views.rows import Page, Row, game_row, page_row
from scoresheet.tags import sort_key, unpadded

_MOST_LISTED = 1000
"""More than the boards of any round. A longer list is slow to draw, and is narrowed by searching."""
_DONE = ("ready", "result", "forfeit")


class Overview(View):
    name: str
    paired: bool
    round: str
    rounds: list[str]
    paired_rounds: list[str]
    sections: list[str]
    kinds: list[str]
    rows: list[Row]
    unlisted: int
    tally: dict[str, int]
    """The rows of each status, before a search or a status narrows them."""
    total: int
    """The paired boards among those rows. Without pairings, the games."""
    done: int
    owner: str
    """Whose games these are, if there are no pairings and one player is in most of them."""
    loose: list[Page]
    refused: list[str]


def overview(db: Database, words: str, round: str | None, section: str, status: str | None) -> Overview:
    """What has no round may be of any, so it is among the rows of each."""
    every = list(map(with_forfeit, find_games(db, Choice(), boards=True)))
    paired = {board.round for board in load_event(db).paired}
    named, games = sorted({one.round for one in every} - {""}, key=sort_key), [one for one in every if one.id]
    if round is None:
        round = _latest_round(named, games, paired)
    round = unpadded(round)
    shown = [one for one in every if one.round in (round or one.round, "")]
    if paired:
        shown.sort(key=lambda one: one.pairing is not None)
    else:
        shown.sort(key=lambda one: one.date or "?", reverse=True)
    in_section = [
        one for one in shown if one.section == section or not (section and (one.section or one.pairing))
    ]
    rows = narrowed(db, in_section, Choice(words, status=status))
    counted = [(one.pairing or one.id, one.status) for one in in_section if one.pairing or not paired]
    total, open = ({id for id, state in counted if state not in done} for done in ((), _DONE))
    loose = sorted(loose_sources(db), key=lambda page: (page.state == "blank", -page.id))[:_MOST_LISTED]
    last_edits = edits.last_source_edits(db) if loose else {}
    return Overview(
        name=event_name(db),
        paired=bool(paired),
        round=round,
        rounds=named,
        paired_rounds=[round for round in named if round in paired],
        sections=sorted({one.section for one in shown} - {""}, key=sort_key),
        kinds=sorted({game.kind for game in games}),
        rows=[game_row(db, row) for row in rows[:_MOST_LISTED]],
        unlisted=len(rows[_MOST_LISTED:]),
        tally=Counter(one.status for one in in_section),
        total=len(total),
        done=len(total - open),
        owner="" if paired else owner_of(games),
        loose=[page_row(page, last_edits) for page in loose],
        refused=refusals(db)[:_MOST_LISTED],
    )


def _latest_round(rounds: Sequence[str], games: Sequence[Entry], paired: set[str]) -> str:
    """The last that has begun, or else the first that is paired. One stray sheet begins none."""
    counts, listed = Counter(game.round for game in games), [one for one in rounds if one in paired]
    begun = (one for one in reversed(rounds) if counts[one] > (one not in paired))
    return next(begun, listed[0]) if listed else ""


def names_in(games: Sequence[Entry]) -> Counter[str]:
    return Counter(name for game in games for name in {game.first, game.second} if name)


def owner_of(games: Sequence[Entry]) -> str:
    (name, count), (_, next_count), *_ = [*names_in(games).most_common(2), ("", 0), ("", 0)]
    named = sum(bool(game.first or game.second) for game in games)
    return name if count > max(next_count, 1, named / 2) else ""
