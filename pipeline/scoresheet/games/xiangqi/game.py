"""Xiangqi behind the Game protocol."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from scoresheet.games.pgn import write_pgn
from scoresheet.games.protocol import BoardMove, BoardSet, Game, Repair
from scoresheet.games.record import GameRecord, Move
from scoresheet.games.xiangqi import board, typed
from scoresheet.games.xiangqi.movetext import written_result
from scoresheet.games.xiangqi.rules import (
    EMPTY,
    NAMES,
    START,
    Position,
    decided_result,
    iccs,
    replay,
    step_named,
)
from scoresheet.games.xiangqi.spelling import spell
from scoresheet.tags import export_tags

_FORMAT_TAGS = {"pgn": "ICCS", "iccs": "ICCS", "wxf": "WXF", "chinese": "Chinese", "traditional": "Chinese"}


class Xiangqi(Game):
    """Moves are ICCS, as in h2e2. Every format is PGN, with the moves in one notation; `pgn` is `iccs`."""

    name = "xiangqi"
    sides = ("Red", "Black")
    languages = ("wxf", "iccs", "iccs10", "chinese", "zh", "traditional")
    formats = tuple(_FORMAT_TAGS)
    reader = "xiangqi"

    def parse(self, text: str, language: str | None, repair: Repair | None) -> list[GameRecord]:
        return typed.parse_games(text, language, repair)

    def write(self, record: GameRecord, format: str | None = None, *, plain: bool = False) -> str:
        notation = "iccs" if format in (None, "pgn") else str(format)
        start = typed.starting_position(record.tags)
        tags = self.export_tags(record) | {"Format": _FORMAT_TAGS[notation]}
        respelled = replace(record, moves=_respelled(start, record.moves, notation))
        return write_pgn(respelled, tags, plain=plain, plies_before=int(not start.red_to_move))

    def export_tags(self, record: GameRecord) -> dict[str, str]:
        """Xiangqi programs expect the Game tag first. Format belongs to the text, so `write` adds it."""
        end = replay((move.move for move in record.moves), typed.starting_position(record.tags))
        decided = decided_result(end)
        given = {name: value for name, value in record.tags.items() if name not in ("Game", "Format")}
        if result := written_result(given.get("Result", "")):
            given["Result"] = result
        return {"Game": "Chinese Chess"} | export_tags(given, self.sides, decided)

    def is_set_up(self, tags: Mapping[str, str]) -> bool:
        return typed.starting_position(tags) != START

    def parse_move(self, moves: Sequence[str], text: str, language: str | None = None) -> str:
        """Coordinates have ranks 0 to 9 whatever the language, because candidates are shown so."""
        return iccs(typed.one_move(replay(moves), text.strip(), len(moves)))

    def spell(self, moves: Sequence[str], language: str | None = None) -> list[str]:
        position, texts = START, []
        for step in map(step_named, moves):
            texts.append(spell(position.board, step, language or self.languages[0]))
            position = position.play(step)
        return texts

    def result(self, moves: Sequence[str]) -> str | None:
        return decided_result(replay(moves))

    def board_moves(self, moves: Sequence[str]) -> list[BoardMove]:
        return [BoardMove(iccs(step), NAMES[step[0]], NAMES[step[1]]) for step in replay(moves).moves()]

    def positions(self, moves: Sequence[str]) -> Iterator[dict[str, str]]:
        for position in accumulate(map(step_named, moves), Position.play, initial=START):
            yield {NAMES[point]: piece for point, piece in enumerate(position.board) if piece != EMPTY}

    def board_set(self) -> BoardSet:
        return board.board_set()

    def for_checking(self, record: GameRecord) -> GameRecord:
        """Coordinates stay as they are: a typed answer always has ranks 0 to 9."""
        if record.language.startswith("iccs"):
            return record
        return replace(record, moves=_respelled(START, record.moves, record.language))


def _respelled(position: Position, moves: Sequence[Move], notation: str) -> tuple[Move, ...]:
    line = []
    for move in moves:
        step = step_named(move.move)
        variations = tuple(_respelled(position, variation, notation) for variation in move.variations)
        alternatives = tuple(
            replace(other, move=spell(position.board, step_named(other.move), notation))
            for other in move.alternatives
        )
        text = spell(position.board, step, notation)
        line.append(replace(move, move=text, variations=variations, alternatives=alternatives))
        position = position.play(step)
    return tuple(line)


GAME = Xiangqi()
