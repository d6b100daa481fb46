"""Typed Othello, in any of the forms of a transcript, cut into games and moves."""

import re
from collections.abc import Iterator, Sequence

from scoresheet.games.movetext.labels import labelled_tags
from scoresheet.games.movetext.reader import MovetextReader
from scoresheet.games.movetext.tokens import COMMENT, PLAIN, TAG, Token, lexer, token_lines
from scoresheet.games.othello.rules import SQUARES, START, Position, parse_score
from scoresheet.tags.results import COUNT_PATTERN

_TELLING_MOVES = 3
"""A line starts another game if this many of its moves are legal from the start, but not in this one."""

_UNSPACED = "[\u3040-\u9fff]"
"""Japanese and Chinese put no space between a word and a square."""
_WORD = rf"{_UNSPACED}+|(?:(?!{_UNSPACED})[^\W_])+"
_SQUARE = r"(?i:(?<![a-z])[a-h][1-8])"
_BRACKETED = rf"[(\[](?=[^()\[\]\n]*{_SQUARE})[^()\[\]\n]*[)\]]"
_REMARK = rf"(?:;|//|(?<!\S)[#%](?=\s))(?=[^;\n]*{_SQUARE})[^;\n]*|{_BRACKETED}"
"""What may be a comment, and holds a square that must then not be played."""
_LEXER = lexer(
    {
        "tag": TAG,
        "comment": COMMENT,
        "remark": _REMARK,
        "score": rf"(?<![\w:.-]){COUNT_PATTERN}(?![\w:.-])",
        "run": _WORD,
    }
)
_PASS = r"pass(?:e[sd]?(?!\d))?|pa|ps"
_PIECE = re.compile(rf"(?P<pass>{_PASS})|\d+(?=\D)|(?P<move>\D+(?:\d+$|\d)?)", re.IGNORECASE)
_PROSE = re.compile(rf"\d*(?:{_PASS})?+(?:\D{{3}}|\D\D$)|{_UNSPACED}", re.IGNORECASE)
_SIDES = re.compile("black|white|move|[bw黒黑白]", re.IGNORECASE)


def square_named(text: str) -> int | None:
    return SQUARES.get(text.strip().translate(PLAIN).lower())


def _played(position: Position | None, moves: Sequence[str]) -> Position | None:
    """The position after the moves; None if one is illegal."""
    for square in map(square_named, moves):
        if position is None or square is None or not position.is_legal(square):
            return None
        position = position.play(square)
    return position


def _split(token: Token, run: str) -> list[Token]:
    """The squares that are run together in a word, without the numbers and passes between them."""
    if run.isdecimal() or _SIDES.fullmatch(run) or re.fullmatch(rf"\d*(?:{_PASS})", run, re.IGNORECASE):
        return []
    if _PROSE.match(run):
        return [token._replace(kind="aside", text=run)]
    return [
        token._replace(kind="move", text=piece["move"]) for piece in _PIECE.finditer(run) if piece["move"]
    ]


class TranscriptReader(MovetextReader):
    """A transcript need have no numbers and no result, so only the rules tell where the next game starts."""

    position: Position | None = START
    """None from the game's first illegal move on."""

    def token_lines(self) -> Iterator[list[Token]]:
        for line in token_lines(self.text, self.text.translate(PLAIN), _LEXER):
            tags = labelled_tags(self.text[line[0].start : line[-1].end])
            if tags and not any(square_named(value[:2]) is not None for value in tags.values()):
                self.take_labels(tags)
                continue
            in_pgn = self.in_pgn or line[0].kind == "tag"
            yield [part for token in line for part in _parts(token, in_pgn)]

    def read_line(self, line: Sequence[Token]) -> None:
        if self.game.main.moves or (line and line[0].kind == "move"):
            line = _without_sentence(line)
        moves = [token.text for token in line if token.kind == "move"]
        if self._starts_a_game(moves[:_TELLING_MOVES]):
            self.next_game()
        # A heading such as "Round 3, table B2" has more words than squares.
        wordy = sum(token.kind == "aside" for token in line) > len(moves)
        heading = wordy and not self.game.main.moves and not _played(START, moves)
        for token in line:
            self.read(token._replace(kind="aside") if heading and token.kind == "move" else token)
            if token.kind == "score":
                self.game.result = parse_score(token.text)
            elif token.kind == "move" and not heading:
                self.position, self.game.result = _played(self.position, [token.text]), None

    def next_game(self) -> None:
        super().next_game()
        self.position = START

    def _starts_a_game(self, opening: Sequence[str]) -> bool:
        if not (opening and self.game.main.moves) or _played(self.position, opening):
            return False
        over = self.game.result or (self.position and self.position.is_over())
        return bool((over or len(opening) == _TELLING_MOVES) and _played(START, opening))


def _without_sentence(line: Sequence[Token]) -> Sequence[Token]:
    """Where a line ends in far more words than squares, as in `or c4 here`, those squares are words too."""
    start = next((at for at, token in enumerate(line) if token.kind == "aside"), len(line))
    kinds = [token.kind for token in line[start:]]
    if kinds[-1:] != ["aside"] or kinds.count("aside") < 2 * kinds.count("move"):
        return line
    return [
        *line[:start],
        *(each._replace(kind="aside") if each.kind == "move" else each for each in line[start:]),
    ]


def _parts(token: Token, in_pgn: bool) -> list[Token]:
    if token.kind == "run":
        return _split(token, token.text)
    if token.kind == "remark":
        # Outside PGN, a semicolon or a bracket may only part the squares. Words make it a comment.
        text = token.text.strip(";/#%()[] ；（）")
        inside = [part for run in re.findall(_WORD, text.translate(PLAIN)) for part in _split(token, run)]
        worded = any(square_named(part.text) is None for part in inside)
        return [token._replace(text=text)] if in_pgn or worded or token.text[0] in "/#%" else inside
    if token.kind == "comment" and not in_pgn:
        # Outside PGN, braces round nothing but squares are only punctuation.
        inside = [
            part for run in re.findall(_WORD, token.text.translate(PLAIN)) for part in _split(token, run)
        ]
        if inside and all(square_named(part.text) is not None for part in inside):
            return inside
    return [token]
