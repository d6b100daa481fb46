"""One HTML file that needs no network: a list of games, each of which opens to a board and its moves."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from scoresheet.games import game_of, get_game
from scoresheet.games.pgn import DRAW_OFFER, INCOMPLETE, doubt
from scoresheet.games.record import GameRecord, games_file
from scoresheet.tags import known, round_and_board
from scoresheet.tags.results import FORFEITS, event_result, shown_result

_FOLDER = Path(__file__).parent


def web_page(records: Sequence[GameRecord], *, plain: bool = False) -> str:
    """At least one game, all of one kind, in the order given. `plain` leaves out draw offers and doubts."""
    games = [_game(record, plain) for record in records]
    events = list(dict.fromkeys(game["event"] for game in games))
    title = (events[0] if len(events) == 1 else "") or "Games"
    rules = get_game(records[0].game)
    board = rules.board_set()
    script, style = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("page.js", "page.css"))
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return templates.get_template("page.html").render(
        title=title,
        groups=[(name, list(part)) for name, part in groupby(games, lambda game: _heading(game, title))],
        count=sum(bool(record.moves) for record in records),
        data={
            "boards": [_address(picture) for picture in board.boards],
            "pieces": {name: _address(picture) for name, picture in board.pieces.items()},
            "squares": dict(board.squares),
            "pgn": games_file((record for record in records if record.moves), plain=plain),
        },
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        style=style,
    )


def _address(svg: str) -> str:
    return f"data:image/svg+xml,{quote(svg)}"


def _heading(game: Mapping[str, Any], title: str) -> str:
    parts = (
        game["event"] * (game["event"] != title),
        game["section"],
        game["round"] and f"Round {game['round']}",
    )
    return " · ".join(filter(None, parts))


def _game(record: GameRecord, plain: bool) -> dict[str, Any]:
    rules = game_of(record)
    tags = rules.export_tags(record)
    round, board = round_and_board(tags)
    positions = [{}, *rules.positions([move.move for move in record.moves])]
    start, *changes = (_change(before, after) for before, after in pairwise(positions))
    date = known(tags, "Date").replace(".", "-").rstrip("?-")
    return {
        "event": known(tags, "Event"),
        "section": known(tags, "Section"),
        "round": round,
        "board": board,
        "players": [
            {
                "name": f"{known(tags, side + 'Title')} {tags[side]}".strip(),
                "rating": known(tags, side + "Elo"),
            }
            for side in rules.sides
        ],
        "result": _result(tags),
        "about": " · ".join(filter(None, (date, known(tags, "Site"), known(tags, "Opening")))),
        "comments": record.comments,
        "start": start,
        "moves": list(_moves(record, changes, plain)),
        "ending": "" if record.complete or plain else INCOMPLETE,
    }


def _result(tags: Mapping[str, str]) -> str:
    """Also one that PGN has no room for, such as a forfeit."""
    written = event_result(tags.get("WrittenResult", ""))
    return shown_result(
        written if written and (tags["Result"] == "*" or written in FORFEITS) else tags["Result"]
    )


def _moves(record: GameRecord, changes: Sequence[str], plain: bool) -> Iterator[dict[str, Any]]:
    rules = game_of(record)
    claims = rules.draw_claims([move.move for move in record.moves])
    for move, change in zip(rules.for_checking(record).moves, changes, strict=True):
        number = rules.move_number(move.ply)
        opens_row = number != rules.move_number(move.ply - 1)
        ours = [DRAW_OFFER * move.draw_offer, claims.get(move.ply, ""), doubt(move) * move.flagged]
        yield {
            "number": f"{number}." if opens_row else f"{number}…" * (move.ply == 1),
            "text": move.move,
            "change": change,
            "doubtful": move.flagged and not plain,
            "notes": list(filter(None, move.comments if plain else [*ours, *move.comments])),
        }


def _change(before: Mapping[str, str], after: Mapping[str, str]) -> str:
    """`e2: e4:P`: each square that differs, and what is now on it."""
    squares = (square for square in {**before, **after} if before.get(square) != after.get(square))
    return " ".join(f"{square}:{after.get(square, '')}" for square in squares)
