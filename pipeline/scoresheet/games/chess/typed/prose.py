"""What stands around typed moves: tags, labelled lines, titles, table headings and sentences."""

from __future__ import annotations

import re
from collections.abc import Sequence

from scoresheet.games.chess.typed.tokens import BLACK, WHITE, Token
from scoresheet.games.tags import tag_name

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
    moves = sum(token.kind == "move" and not token.text.isalpha() for token in line)
    words = sum(map(is_plain_word, line))
    first = next(token for token in line if token.kind not in _SIGNS)
    if playing and first.kind != "word":
        return first.kind == "move" and first.text.isalpha() and words > moves + 1
    if first.kind == "number" and moves:
        return words > moves + 1
    if words:
        return words >= moves
    return not (moves or playing or first.kind == "number")


def first_move(line: Sequence[Token]) -> int | None:
    """Where `1. e4` starts in a line that opens with other words."""
    for index, (number, move) in enumerate(zip(line, line[1:], strict=False)):
        if number.text == "1." and move.kind == "move" and not is_prose(line[index:], playing=False):
            return index
    return None


def semicolon_comment(line: Sequence[Token], in_pgn: bool) -> int | None:
    """Where PGN's comment to the end of the line starts. Elsewhere, semicolons often only part the moves."""
    for index, token in enumerate(line):
        if token.kind == "remark":
            return index
        if token.kind == "semicolon":
            before, rest = line[:index], line[index + 1 :]
            spaced = not before or before[-1].end < token.start
            heading = before and before[0].kind == "word"
            if (in_pgn and spaced) or (not heading and any(map(is_plain_word, _until_semicolon(rest)))):
                return index
    return None


def _until_semicolon(line: Sequence[Token]) -> Sequence[Token]:
    end = next((index for index, token in enumerate(line) if token.kind == "semicolon"), len(line))
    return _outside_brackets(line[:end])


def _outside_brackets(line: Sequence[Token]) -> list[Token]:
    depth, outside = 0, []
    for token in line:
        depth = max(0, depth + (token.kind == "open") - (token.kind == "close"))
        if not depth and token.kind != "close":
            outside.append(token)
    return outside
