"""What the page is told of a game and a position. It knows no game's rules itself."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from anyascii import anyascii

from scoresheet.archive.boards import Board, offered_boards
from scoresheet.archive.export import for_databases
from scoresheet.archive.store import edits
from scoresheet.archive.store.cache import page_version
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import Entry, get_entry
from scoresheet.archive.store.pages import StoredPage, pages_of_game
from scoresheet.archive.store.records import load_conclusion
from scoresheet.games import game_of, get_game
from scoresheet.games.record import GameRecord
from scoresheet.reading.conclusion import Conclusion
from scoresheet.review.lichess import analysis_address
from scoresheet.review.steps import View, step_views
from scoresheet.tags import known

_EXAMPLES = {
    "Date": "2025.03.31",
    "Result": "1-0, 0-1 or 1/2-1/2",
    "TimeControl": "90+30",
    "FEN": "or a Chess960 number",
}


def game_view(archive: Archive, id: int) -> View:
    """A game with every step. It has no pages if they have all gone to other games."""
    entry, conclusion, pages = (
        get_entry(archive, id),
        load_conclusion(archive, id),
        pages_of_game(archive, id),
    )
    if conclusion is None or not pages:
        return {"id": id, "revision": entry.revision, "pages": [], "steps": []}
    record, log, steps = conclusion.record, edits.log(archive, id), step_views(conclusion)
    if steps[-1].get("about") == "pairing" and (offer := offered_boards(archive).get(id)):
        steps[-1] |= _offer_view(record, offer)
    return {
        **entry_view(archive, entry),
        "complete": record.complete,
        "warnings": record.warnings,
        "waiting": conclusion.waiting,
        "steps": steps,
        "pages": _game_pages(conclusion, pages, edits.last_page_edits(archive)),
        "fields": _fields(record, entry),
        "text": for_databases(conclusion).text() if record.moves else "",
        "file_name": f"{file_stem(entry)}.pgn",
        "edits": [asdict(edit) for edit in log],
        "can_redo": edits.edit_to_redo(log) is not None,
    }


def board_view(record: GameRecord, ply: int) -> View:
    """The position before a ply, with squares by their centres in the picture's own units."""
    board = game_of(record).board([move.move for move in record.moves[: ply - 1]])
    box = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', board.svg)
    width, height = map(float, box.groups()) if box else (1.0, 1.0)
    squares = [
        {
            "name": name,
            "x": (left + across / 2) * width,
            "y": (top + down / 2) * height,
            "size": across * width,
        }
        for name, (left, top, across, down) in board.squares.items()
    ]
    moves = [
        {"move": move.move, "start": move.origin or move.target, "end": move.target} for move in board.moves
    ]
    drawn = {"svg": board.svg, "width": width, "height": height, "squares": squares, "moves": moves}
    return drawn | {"fen": board.fen, "lichess": analysis_address(record, ply - 1, board.fen)}


def entry_view(archive: Archive, game: Entry) -> View:
    """A game with no names goes by its first page's."""
    pages = [] if game.first or game.second else pages_of_game(archive, game.id)
    return {**game._asdict(), "page_name": pages[0].name if pages else ""}


def _offer_view(record: GameRecord, board: Board) -> View:
    """The board that a game probably is. Its result is not offered: it is to be compared with the sheets."""
    # Names that are left to the pairing follow its corrections.
    sides = [
        side for side in get_game(record.game).sides if known(record.tags, side) or "Board" not in board.tags
    ]
    naming = (*sides, "Round", "Board", "Section")
    return {
        "note": "No pairing fits for sure. Compare the likeliest with the sheet.",
        "offer": {"name": board.name, "tags": {tag: board.tags[tag] for tag in naming if tag in board.tags}},
    }


def _game_pages(
    conclusion: Conclusion, pages: Sequence[StoredPage], last_edits: Mapping[int, int]
) -> list[View]:
    places: dict[int, tuple[int, int]] = {}
    for copy, indexes in enumerate(conclusion.record.copies):
        for place, index in enumerate(indexes):
            places.setdefault(conclusion.pages[index], (copy, place))
    several = any(place for _, place in places.values())
    views = []
    for index, page in enumerate(
        sorted(pages, key=lambda page: (page.id not in places, places.get(page.id)))
    ):
        copy, place = places.get(page.id, (-1, 0))
        label = f"Scan {index + 1}" if copy < 0 else f"Copy {copy + 1}" + f", page {place + 1}" * several
        typed = page.state == "typed"
        place_view = {"copy": copy, "starts_copy": place == 0 and not typed}
        views.append(page_view(page, "Text" if typed else label, last_edits) | place_view)
    return views


def page_view(page: StoredPage, label: str, last_edits: Mapping[int, int]) -> View:
    """With the last edit of it, which can be undone."""
    shown = {name: getattr(page, name) for name in ("id", "name", "state", "problem")}
    return shown | {"label": label, "version": page_version(page), "edit": last_edits.get(page.id)}


def _fields(record: GameRecord, entry: Entry) -> list[View]:
    game = get_game(record.game)
    players = [side + detail for detail in ("", "Elo", "FideId") for side in game.sides]
    tags = {**record.tags, "Round": entry.round, "Board": entry.board, "Result": entry.result.strip("*")}
    names = [
        *players[:2],
        "Result",
        "Date",
        "Round",
        "Board",
        "Section",
        "Event",
        "Site",
        *players[2:],
        "TimeControl",
    ]
    names += ["FEN"] * game.any_start
    return [
        {
            "name": name,
            "value": known(tags, name),
            "guess": record.tag_guesses.get(name),
            "example": _EXAMPLES.get(name),
        }
        for name in names
    ]


def file_stem(game: Entry) -> str:
    """What a file of one game is called."""
    words = re.findall(r"[A-Za-z0-9]+", anyascii(f"{game.round} {game.board} {game.first} {game.second}"))
    return "-".join(words)[:80] or f"game-{game.id}"
