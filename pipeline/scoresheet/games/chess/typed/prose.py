"""What stands around typed moves: tags, labelled lines, titles, table headings and sentences."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from scoresheet.games.chess.typed.tokens import BLACK, WHITE, Token
from scoresheet.tags import tag_name

_LABELS = {
    "Event": "event|tournament|turnier|tournoi|torneo|турнир",
    "Site": "site|place|venue|ort|lieu|lugar",
    "Date": "date|datum|fecha|data|дата",
    "Round": "round|runde|ronde|ronda|тур",
    "Board": "board|brett|tablero",
    "White": WHITE,
    "Black": BLACK,
    "Result": "result|ergebnis|résultat|resultado|результат",
    "WhiteElo": "white ?(?:elo|rating)",
    "BlackElo": "black ?(?:elo|rating)",
    "TimeControl": "time ?control",
    "Opening": "opening",
    "ECO": "eco",
    "FEN": "fen",
}
_LABEL = re.compile(
    r"(?<!\w)(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items()) + ") ?:", re.I
)
_HEADING = re.compile(rf"(?:{WHITE}|{BLACK}|moves?|zug|coup|no|nr|n|number|time|clock|[\W_])+", re.I)
_SIGNS = ("check", "mark", "evaluation", "en_passant", "offer", "punctuation", "semicolon", "clock")


def read_tag(text: str) -> tuple[str, str]:
    """The name and value of a tag in square brackets, whichever quotes it has."""
    name, value = re.findall(r"\W*(\w+)[\s:=]*(.*?)\s*\]?\s*\Z", text, re.S)[0]
    if len(value) > 1 and {value[0], value[-1]} <= set("\"“”„«»'"):
        value = re.sub(r'\\(["\\])', r"\1", value[1:-1])
    return tag_name(name), value


def labelled_tags(text: str, line: Sequence[Token]) -> dict[str, str]:
    """The tags of a line such as `White: Player A, Black: Player B`. None for `White: e4`."""
    labels = list(_LABEL.finditer(text))
    if not labels or labels[0].start() or (line[0].kind == "side" and not any(map(is_plain_word, line))):
        return {}
    ends = [label.start() for label in labels[1:]] + [len(text)]
    return {
        label.lastgroup or "": text[label.end() : end].strip(" \t,;|")
        for label, end in zip(labels, ends, strict=True)
    }


def is_heading(text: str) -> bool:
    """Whether this only names the columns of a table of moves, or is a rule."""
    return len(text) < 200 and not re.search(r"[^\W_]", _HEADING.sub("", text))


def is_plain_word(token: Token) -> bool:
    """Whether this is a word or a date, rather than a move or a mistyped one."""
    mixed = re.search(r"\d", token.text) and re.search(r"[^\W\d]", token.text) and len(token.text) < 9
    return token.kind == "word" and not mixed


def is_prose(line: Sequence[Token], playing: bool) -> bool:
    """Whether a line is about the game and not part of it. `playing` says that a game is under way."""
    line = _outside_brackets(line)
    if not any(token.kind == "word" for token in line):
        return False
    moves = sum(map(_is_move, line))
    words = sum(map(is_plain_word, line))
    first = next(token for token in line if token.kind not in _SIGNS)
    if playing and first.kind != "word":
        return first.kind == "move" and first.text.isalpha() and words > moves + 1
    if first.kind == "number" and moves:
        return words > moves + 1 and not _is_move(line[1])
    if words:
        return words >= moves
    return not (moves or playing or first.kind == "number")


def first_move(line: Sequence[Token]) -> int | None:
    """Where `1. e4` starts in a line that opens with other words."""
    starts = (i for i, (number, move) in enumerate(pairwise(line)) if number.text == "1." and _is_move(move))
    return next(starts, None)


def trailing_words(line: Sequence[Token]) -> int | None:
    """Where a remark starts after the line's last move. A single word is likelier a mistyped move."""
    last = max((index for index, token in enumerate(line) if _is_move(token)), default=len(line))
    rest = [index for index in range(last, len(line)) if line[index].kind == "word"]
    plain = len(rest) > 1 and all(is_plain_word(line[index]) for index in rest[:2])
    return rest[0] if plain and line[rest[0] - 1].kind != "number" and line[-1].kind != "close" else None


def semicolon_comment(line: Sequence[Token], in_pgn: bool) -> int | None:
    """Where PGN's comment to the end of the line starts. Elsewhere, semicolons often only part the moves."""
    marks = [index for index, token in enumerate(line) if token.kind == "semicolon"]
    if marks:
        index, rest = marks[0], _outside_brackets(line[marks[0] + 1 :])
        spaced = not index or line[index - 1].end < line[index].start
        alone = not index or len(marks) == 1
        if (in_pgn and spaced) or (alone and any(map(is_plain_word, rest if spaced else rest[:1]))):
            return index
    return len(line) - 1 if line[-1].kind == "remark" else None


def _is_move(token: Token) -> bool:
    """Whether this is surely a move: `ed` and `be` are words too."""
    return token.kind == "move" and not token.text.isalpha()


def _outside_brackets(line: Sequence[Token]) -> list[Token]:
    depth, outside = 0, []
    for token in line:
        depth = max(0, depth + (token.kind == "open") - (token.kind == "close"))
        if not depth and token.kind != "close":
            outside.append(token)
    return outside
