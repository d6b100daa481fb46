"""What the page is told of the archive as a whole: a round's boards, and what else needs attention."""

from collections import Counter
from collections.abc import Iterator

from scoresheet.archive.boards import missing_boards
from scoresheet.archive.listing import find_games, fits
from scoresheet.archive.overview import BoardLine, round_overview, rounds
from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import Entry, count_by_status, game_kinds, game_rounds
from scoresheet.archive.store.keys import fold, sort_key
from scoresheet.archive.store.pages import loose_pages
from scoresheet.archive.store.pairings import pairing_rounds
from scoresheet.archive.store.refusals import refusals
from scoresheet.games import GAME_NAMES
from scoresheet.review.steps import View
from scoresheet.review.views import entry_view, page_view
from scoresheet.tags import unpadded

_MOST_LISTED = 1000
"""More than the boards of any round. A longer list is slow to draw, and is narrowed by searching."""
_LOOSE_LABELS = {"read": "Set aside", "blank": "Blank", "unreadable": "Unreadable", "typed": "Set aside"}


def queue_view(archive: Archive, words: str, round: str, section: str, status: str | None) -> View:
    """`games` are those that fit the filters, and `boards` the same with the pairings that have no game.

    The round `current` is the last that has a game, or else the first. Without pairings it is all.
    """
    every, paired = rounds(archive), {round for _, round in pairing_rounds(archive)}
    named = [round for round in every if round]
    round = unpadded(round) if round != "current" else _current(archive, named) if paired - {""} else ""
    games = find_games(archive, words, round=round, section=section, status=status)
    loose = sorted(loose_pages(archive), key=lambda page: (page.state == "blank", -page.id))[:_MOST_LISTED]
    last_edits = edits.last_page_edits(archive) if loose else {}
    return {
        "games": [entry_view(archive, game) for game in games[:_MOST_LISTED]],
        "found": len(games),
        **_boards_view(
            archive, [at for at in every if at in (round or at, "")], words, round, section, status
        ),
        "round": round,
        "rounds": named,
        "paired": bool(paired),
        "paired_rounds": [round for round in named if round in paired],
        "counts": count_by_status(archive),
        "kinds": game_kinds(archive),
        "all_kinds": GAME_NAMES,
        "loose": [page_view(page, _LOOSE_LABELS[page.state], last_edits) for page in loose],
        "missing": missing_boards(archive),
        "refused": refusals(archive)[:_MOST_LISTED],
    }


def _boards_view(
    archive: Archive, shown: list[str], words: str, round: str, section: str, status: str | None
) -> View:
    """What has no round may be of any, so it is listed below each."""
    lines = list(_lines(archive, shown))
    sections = sorted({line.section for _, line in lines} - {""}, key=sort_key)
    lines = [(at, line) for at, line in lines if fold(section) in ("", fold(line.section))]
    found = {game.id: game for game in find_games(archive, words, round="" if "" in shown else round)}
    listed = []
    for at, line in lines:
        entry = found.get(line.game) if line.game else _as_entry(at, line)
        if entry and status in (None, line.state) and (line.game or fits(entry, words)):
            listed.append((entry, line))
    return {
        "boards": [
            entry_view(archive, entry) | {"id": line.game, "pairing": line.pairing, "forfeit": line.forfeit}
            for entry, line in listed[:_MOST_LISTED]
        ],
        "unlisted": len(listed[_MOST_LISTED:]),
        "tally": Counter(line.state for at, line in lines if round in ("", at)),
        "sections": sections,
    }


def _lines(archive: Archive, chosen: list[str]) -> Iterator[tuple[str, BoardLine]]:
    for round in chosen:
        for boards in round_overview(archive, round).sections.values():
            yield from ((round, line) for line in boards)


def _as_entry(round: str, line: BoardLine) -> Entry:
    shared = {name: value for name, value in line._asdict().items() if name in Entry._fields}
    return Entry(id=0, status=line.state, round=round, plies=0, dispute="", problem="", revision=0, **shared)


def _current(archive: Archive, named: list[str]) -> str:
    begun = {round for _, round in game_rounds(archive)}
    return next((round for round in reversed(named) if round in begun), named[0])
