"""Typed Othello, in any of the forms of a transcript, cut into games and moves."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scoresheet.games.draft import TAG_PATTERN, Draft, Ply
from scoresheet.games.othello.rules import SQUARES, START, Position
from scoresheet.games.othello.score import parse_score

_TELLING_MOVES = 3
"""A line starts another game if this many of its moves are legal from the start, but not in this one."""

_UNSPACED = "[\u3040-\u9fff]"
"""Japanese and Chinese put no space between a word and a square."""
_WORD = rf"{_UNSPACED}+|(?:(?!{_UNSPACED})[^\W_])+"
_TOKEN = re.compile(
    rf"(?P<tag>{TAG_PATTERN})|(?P<comment>\{{[^{{}}]*\}})|(?P<newline>\n)"
    rf"|(?P<score>(?<![\w:.-])\d\d? ?[-:–—] ?\d\d?(?![\w:.-]))|(?P<word>{_WORD})"
)
_PASS = r"pass(?:e[sd]?(?!\d))?|pa|ps"
_PIECE = re.compile(rf"(?P<pass>{_PASS})|\d+(?=\D)|(?P<move>\D+(?:\d+$|\d)?)", re.IGNORECASE)
_PROSE = re.compile(rf"\d*(?:{_PASS})?+(?:\D{{3}}|\D\D$)|{_UNSPACED}", re.IGNORECASE)
_SIDES = re.compile("black|white|move|[bw黒黑白]", re.IGNORECASE)
_WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def square_named(text: str) -> int | None:
    return SQUARES.get(text.strip().translate(_WIDE).lower())


def _played(position: Position | None, moves: Sequence[str]) -> Position | None:
    """The position after the moves; None if one is illegal."""
    for square in map(square_named, moves):
        if position is None or square is None or not position.is_legal(square):
            return None
        position = position.play(square)
    return position


def _word_tokens(word: str) -> list[tuple[str, str]]:
    """The squares that are run together in a word, without the numbers and passes between them."""
    if word.isdecimal() or _SIDES.fullmatch(word) or re.fullmatch(rf"\d*(?:{_PASS})", word, re.IGNORECASE):
        return []
    if _PROSE.match(word):
        return [("prose", word)]
    return [("move", piece["move"]) for piece in _PIECE.finditer(word) if piece["move"]]


def _lines(text: str) -> Iterator[list[tuple[str, str]]]:
    line: list[tuple[str, str]] = []
    tagged = False
    for token in _TOKEN.finditer(text.translate(_WIDE) + "\n"):
        kind, written = token.lastgroup or "", text[token.start() : token.end()]
        tagged |= kind == "tag"
        if kind == "newline":
            yield line
            line = []
        elif kind == "word":
            line += _word_tokens(token[0])
        elif kind == "comment" and not tagged:
            # Outside PGN, braces round nothing but squares are only punctuation.
            inside = [part for word in re.findall(_WORD, token[0]) for part in _word_tokens(word)]
            line += (
                inside
                if inside and all(square_named(part) is not None for _, part in inside)
                else [(kind, written)]
            )
        else:
            line.append((kind, token[0] if kind == "score" else written))


@dataclass
class _Cutter:
    """The game being read. `position` is None from its first illegal move on."""

    draft: Draft = field(default_factory=Draft)
    position: Position | None = START

    def is_over_at(self, line: list[tuple[str, str]]) -> bool:
        """Whether a line belongs to the next game."""
        if line and line[0][0] == "tag":
            return bool(self.draft.plies) or line[0][1].lstrip("[ ").split()[0] in self.draft.tags
        opening = [text for kind, text in line if kind == "move"][:_TELLING_MOVES]
        if not (opening and self.draft.plies) or _played(self.position, opening):
            return False
        over = self.draft.result or (self.position and self.position.is_over())
        return bool((over or len(opening) == _TELLING_MOVES) and _played(START, opening))

    def take(self, kind: str, text: str) -> None:
        draft = self.draft
        if kind == "tag":
            draft.add_tag(text)
        elif kind == "move":
            draft.plies.append(Ply(text))
            self.position, draft.result = _played(self.position, [text]), None
        elif kind == "comment":
            (draft.plies[-1].comments if draft.plies else draft.comments).append(text[1:-1].strip())
        elif kind == "score":
            draft.result = parse_score(text)
        else:
            draft.skipped.append(text)


def drafts(text: str) -> Iterator[Draft]:
    """Each game in the text."""
    cutter = _Cutter()
    for line in _lines(text):
        if cutter.is_over_at(line):
            yield cutter.draft
            cutter = _Cutter()
        kinds = [kind for kind, _ in line]
        # A heading such as "Round 3, table B2" has more words than squares.
        heading = not cutter.draft.plies and kinds.count("prose") > kinds.count("move")
        heading = heading and not _played(START, [word for kind, word in line if kind == "move"])
        for kind, written in line:
            cutter.take("prose" if heading and kind == "move" else kind, written)
    yield cutter.draft
