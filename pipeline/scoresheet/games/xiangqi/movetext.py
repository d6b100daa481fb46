"""Typed xiangqi, cut into games, moves and remarks before any rule is applied."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from scoresheet.errors import InputError, LimitError
from scoresheet.games.draft import NAGS, TAG_PATTERN, Draft, Ply, quoted
from scoresheet.games.xiangqi import result
from scoresheet.games.xiangqi.spelling import CHARACTERS, NUMERALS, simplified

MAX_DEPTH = 100
"""Variations inside variations."""

_PIECE, _NUMBER = f"[{''.join(CHARACTERS.values())}]", f"[{NUMERALS}1-9]"
_MOVE = "|".join(
    [
        r"[a-i](?:10|\d)[-x:×]?[a-i](?:10|\d)",
        r"[kgabenhrcps][a-i](?:10|\d)[-x:×]?[a-i](?:10|\d)",
        r"(?:[-+=.]?[kgabenhrcps][1-9]?|[kgabenhrcps][-+=.a-e]|[-+=][1-9]|[1-5][ps]) ?[-+=.,] ?[1-9](?!\d)",
        r"[1-5][1-9][-+=.][1-9](?![\w+=-]|\.\d)",
        rf"(?:[前中后{NUMERALS}]?{_PIECE}(?: ?{_NUMBER})?|[前中后]{_NUMBER}|{_PIECE}[前中后])"
        rf" ?[进退平] ?{_NUMBER}",
    ]
)
_TOKEN = re.compile(
    "|".join(
        f"(?P<{kind}>{pattern})"
        for kind, pattern in {
            "tag": TAG_PATTERN,
            "comment": r"\{[^{}]*\}",
            "draw_offer": r"\(=\)",
            "bracketed_number": r"\(\d{1,4}\)",
            "open": r"\(",
            "close": r"\)",
            "line_comment": r";",
            "nag": r"\$\d{1,3}|[!?]{1,2}",
            "result": rf"(?:{result.PATTERN})(?![\w+=-])",
            "move": rf"(?:{_MOVE})(?:[+#](?=[\s!?)]|$))?",
            "number": r"\d{1,4}(?: ?(?:[.、。…]+|[):])|(?![\w+=-])|(?=[^\W\d]))",
            "aside": r"(?:red|black|resigns?|resigned|认输|認輸)\b",
            "punctuation": r"[.…,、。|/-]+(?![a-z\d])|[,、|/]",
            "word": r"[^\s(){};,、]+|[{}]",
        }.items()
    ),
    re.IGNORECASE,
)
_NEAR_MOVE = re.compile(
    rf"[-+a-z]{{1,2}}\d\S{{0,4}}|\S?{_PIECE}{_NUMBER}\S{{0,3}}|\S{{1,3}}[进退平]{_NUMBER}", re.IGNORECASE
)


@dataclass
class _Cutter:
    """The game being read. `lines` holds its main line and then each variation that is still open."""

    draft: Draft = field(default_factory=Draft)
    lines: list[list[Ply]] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    ended: bool = False

    @property
    def line(self) -> list[Ply]:
        return self.lines[-1] if self.lines else self.draft.plies

    def is_over_at(self, kind: str, text: str) -> bool:
        """Whether a token belongs to the next game."""
        if kind == "tag":
            return self.ended or bool(self.draft.plies)
        finished = self.ended and bool(self.draft.plies)
        restarts = kind == "number" and text.rstrip(" .、。):") == "1" and len(self.draft.plies) > 1
        return not self.lines and (restarts or (finished and kind in ("move", "number")))

    def take(self, kind: str, text: str) -> None:
        if kind == "tag":
            self.draft.add_tag(text)
        elif kind == "move":
            self.line.append(Ply(text, comments_before=self.waiting))
            self.waiting, self.ended = [], False
        elif kind == "comment":
            homeless = self.waiting if self.lines else self.draft.comments
            (self.line[-1].comments if self.line else homeless).append(text[1:-1].strip())
        elif kind == "result" and not self.lines:
            self.draft.result, self.ended = result.written_result(simplified(text)), True
        elif kind == "close" and self.lines:
            self.lines.pop()
        elif self.line:
            self._annotate(self.line[-1], kind, simplified(text))

    def finish(self) -> Draft:
        if any(self.lines):
            opening = next(line[0].text for line in self.lines if line)
            raise InputError(
                f"the variation that starts with {quoted(opening)} never ends", remedy="add its ')'"
            )
        return self.draft

    def _annotate(self, ply: Ply, kind: str, text: str) -> None:
        if kind == "nag":
            ply.nags.append(NAGS.get(text) or int(text[1:]))
        elif kind == "draw_offer":
            ply.draw_offer = True
        elif kind == "open":
            if len(self.lines) == MAX_DEPTH:
                raise LimitError(
                    f"variations are nested more than {MAX_DEPTH} deep", remedy="close the brackets"
                )
            ply.variations.append([])
            self.lines.append(ply.variations[-1])


def _folded(text: str) -> str:
    """The text as `simplified` has it, but character for character, so that indexes hold for both."""
    folds = {char: "-" if char in "–—−‐‑" else simplified(char) for char in set(text)}
    return text.translate({ord(char): fold for char, fold in folds.items() if len(fold) == 1})


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    """Each token's kind and text. A word is a `move` where it stands among moves, and otherwise `prose`."""
    folded, at, tagged = _folded(text), 0, False
    while True:
        line: list[tuple[str, str]] = []
        end = end if (end := folded.find("\n", at)) >= 0 else len(folded)
        while (token := _TOKEN.search(folded, at)) and token.start() <= end:
            kind, written, at = token.lastgroup or "", text[token.start() : token.end()], token.end()
            tagged |= kind == "tag"
            # Outside PGN, a semicolon is more likely to part two moves than to start a comment.
            if kind == "line_comment" and tagged:
                kind, written, at = "comment", "{" + text[at:end] + "}", end
            line.append((kind, written))
        kinds = [kind for kind, _ in line]
        among_moves = "move" in kinds or (kinds[:1] == ["number"] and not line[0][1].isdecimal())
        for kind, written in line:
            mistyped = kind == "word" and (among_moves or _NEAR_MOVE.fullmatch(simplified(written)))
            yield ("move" if mistyped else "prose" if kind == "word" else kind), written
        if token is None:
            return
        at = token.start()


def drafts(text: str) -> Iterator[Draft]:
    """Each game in the text."""
    cutter = _Cutter()
    for kind, written in _tokens(text):
        if cutter.is_over_at(kind, simplified(written)):
            yield cutter.finish()
            cutter = _Cutter()
        if kind == "prose":
            cutter.draft.skipped.append(written)
        else:
            cutter.take(kind, written)
    yield cutter.finish()
