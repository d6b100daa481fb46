"""Which games get a sheet, and with what tags. Each game is given as the entry of its first page."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from scoresheet.errors import OptionError
from scoresheet.event.formats import Pairing, read_pairings
from scoresheet.event.formats.pairing import known
from scoresheet.event.formats.sections import joined, shared_boards
from scoresheet.files.text import Decoder
from scoresheet.forms.code import NAMES, plain
from scoresheet.forms.template import Template
from scoresheet.games import START_TAGS, check_result, check_start, game_of, get_game
from scoresheet.games.loading import load_games
from scoresheet.printing.entries import Entry
from scoresheet.tags.dates import UNKNOWN_DATE
from scoresheet.tags.time_controls import with_pgn_time_control
from scoresheet.tags.typed import tags_as_meant


def given_tags(tags: Mapping[str, str], template: Template) -> dict[str, str]:
    """The user's own tags, by their usual names. Raises OptionError."""
    fields = [tag for row in template.header for tag, _ in row]
    names = {name.lower(): name for name in (*NAMES, *START_TAGS, *fields)}
    given = {}
    for name, value in tags.items():
        if name.lower() not in names:
            raise OptionError(
                f"{name!r} is not a tag of this sheet", remedy=f"choose from {', '.join(fields)}"
            )
        given[names[name.lower()]] = plain(value)
    # A template's own fields keep their names, and a sheet leaves what is unknown to be written.
    meant = tags_as_meant({name: value for name, value in given.items() if name in NAMES})
    given |= {name: "" if value in (UNKNOWN_DATE, "*") else value for name, value in meant.items()}
    start = {name: given.pop(name) for name in START_TAGS if name in given}
    given |= check_start(check_result(get_game(template.game), given), start).start_tags
    return {name: value for name, value in given.items() if value}


def paired_games(
    paths: Sequence[Path],
    round: int | None,
    boards: str | None,
    template: Template,
    date: str | None,
    decoder: Decoder,
) -> tuple[list[Entry], list[str]]:
    """Of each file the games of one round, its last unless `round` says, and notes on what was assumed."""
    files, notes = {}, []
    for path in paths:
        pairings = read_pairings(path, round, sides=template.sides, date=date, decoder=decoder)
        if len(rounds := {pairing.round for pairing in pairings if pairing.round}) > 1:
            notes.append(f"{path}: printed its last round, {max(rounds)}; --round picks another")
            pairings = [pairing for pairing in pairings if pairing.round == max(rounds)]
        files[path] = pairings
    games, further = on_boards(joined(files), boards)
    return games, notes + further


def on_boards(pairings: Sequence[Pairing], boards: str | None) -> tuple[list[Entry], list[str]]:
    """All the games or those of some boards, and a note if their boards do not tell them apart."""
    pairings, notes = pairings if boards is None else _chosen(pairings, boards), []
    if shared := shared_boards(pairings):
        notes.append(f"several games are on board {shared[0]}; a Section or Round column tells them apart")
    return [Entry(_printed(pairing.tags)) for pairing in pairings], notes


def _printed(tags: Mapping[str, str]) -> dict[str, str]:
    """Neither a sheet nor its code has a place for a national ID."""
    return {name: value for name, value in tags.items() if not name.endswith("NationalId")}


def _chosen(pairings: Sequence[Pairing], boards: str) -> list[Pairing]:
    """`3` also takes all the boards of team match 3. Without board numbers, games count from 1."""
    places = [_place(pairing.board or str(number)) for number, pairing in enumerate(pairings, 1)]
    chosen: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", boards.strip(", "))):
        if not (span := re.fullmatch(r"(\d{1,4}(?:\.\d{1,2})?)(-(\d{1,4}(?:\.\d{1,2})?)?)?", part)):
            raise OptionError(f"{boards!r} is not a choice of boards", remedy="write it like 1-10,14")
        low, high = _place(span[1]), _place(span[3] or ("9999" if span[2] else span[1]))
        found = {at for at, place in enumerate(places) if low <= place and place[: len(high)] <= high}
        if not found:
            last = ".".join(map(str, max(places)))
            raise OptionError(f"the round has no game on board {part}: its last is on {last}")
        chosen |= found
    return [pairings[at] for at in sorted(chosen)]


def _place(board: str) -> tuple[int, ...]:
    return tuple(int(part) for part in board.split("."))


def finished_games(
    path: Path, round: int | None, template: Template, language: str, decoder: Decoder
) -> list[Entry]:
    """A file's games, or one round's, spelt in the language's piece letters where the game has them."""
    rules = get_game(template.game)
    notation = language if language in rules.languages else None
    games = []
    for number, record in enumerate(load_games(rules, path, decoder), 1):
        tags, game = rules.export_tags(record), game_of(record)
        if "FEN" in tags and not game.any_start:
            raise OptionError(
                f"game {number} starts from a set-up position, which a sheet cannot show", source=path
            )
        moves = [move.move for move in record.moves]
        if template.grid.kind == "list":
            spelt = zip(game.spell(moves, notation), record.moves, strict=True)
            moves = [f"{text} (=)" if move.draw_offer else text for text, move in spelt]
            moves = ["…"] * (game.plies_before % 2) + moves
        played, _, board = tags.get("Round", "").partition(".")
        if round is not None and played not in (str(round), "?"):
            continue
        tags = {"Board": board, **with_pgn_time_control(tags), "Round": played}
        tags = {name: value for name, value in known(tags).items() if name in NAMES and value != "*"}
        games.append(Entry({**tags, **game.start_tags}, moves=moves))
    if not games:
        raise OptionError(f"has no game of round {round}", source=path, remedy="leave out --round")
    return games
