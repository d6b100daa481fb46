"""Lines of tokens to typed games: where each game starts, and what belongs to which move."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scoresheet.errors import InputError, LimitError
from scoresheet.games.chess.spelling import DRAW_OFFER, MARKS
from scoresheet.games.chess.typed import prose
from scoresheet.games.chess.typed.tokens import EVALUATIONS, Token, token_lines, visible
from scoresheet.games.chess.typed.tree import NULL_MOVE, TypedGame, TypedMove, Variation
from scoresheet.games.pgn import DRAW_OFFER as DRAW_OFFER_COMMENT
from scoresheet.tags import RESULT_PATTERN, parse_result

MAX_NESTING = 64
"""Variations within variations. Opening repertoires, the deepest in use, stay under half of this."""


def typed_games(text: str) -> Iterator[TypedGame]:
    """Each game that has a move or a tag in brackets. Raises InputError for an unclosed bracket."""
    reader = _Reader(visible(text))
    for line in token_lines(reader.text):
        reader.read_line(line)
        # The latest game is held back, because a footer may still belong to it.
        while len(reader.games) > 1:
            yield reader.games.pop(0)
    reader.finish()
    yield from reader.games


@dataclass
class _Bracket:
    opened: Token
    line: Variation = field(default_factory=Variation)
    has_words: bool = False


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.games: list[TypedGame] = []
        self.game = TypedGame()
        self.in_pgn = False
        self.ended_on: int | None = None
        """The line of the game's result."""
        self.brackets: list[_Bracket] = []
        self.waiting: list[Token] = []
        """Prose and comments that may belong to this game or to the next."""
        self.number: int | None = None
        self.black = False

    @property
    def current(self) -> Variation:
        return self.brackets[-1].line if self.brackets else self.game.main

    @property
    def playing(self) -> bool:
        return bool(self.game.main.moves) and self.ended_on is None

    def read_line(self, line: Sequence[Token]) -> None:
        cut = prose.semicolon_comment(line, self.in_pgn)
        moves = line if self.brackets else self._without_prose(line, cut)
        if moves and cut is not None:
            moves = [token for token in moves if token.start < line[cut].start]
            remark = self._span("comment", line[cut:])
            moves.append(remark._replace(text="{" + remark.text.lstrip(";/") + "}"))
        remark_at = prose.trailing_words(moves)
        for index, token in enumerate(moves):
            ended = token.kind in ("word", "ending") and self.ended_on == token.line
            if (ended or index == remark_at) and not self.brackets:
                self._keep(self._span("prose", moves[index:]), warn=not ended)
                self._late_result(moves[index:])
                break
            self._read(token, moves[index - 1] if index else None)

    def finish(self) -> None:
        if self.game.main.moves or self.in_pgn:
            self._place_waiting()
            self._next_game()
        elif self.games:
            self.games[-1].tags = self.game.tags | self.games[-1].tags

    def _without_prose(self, line: Sequence[Token], cut: int | None) -> Sequence[Token]:
        if line[0].kind == "tag":
            return line
        whole = self._span("prose", line)
        if tags := prose.labelled_tags(whole.text, line):
            self._labels(tags)
            return []
        if not prose.is_prose(line[:cut], self.playing) and not self._names_a_game(line):
            return line
        start = prose.first_move(line)
        if not prose.is_heading((words := self._span("prose", line[:start])).text):
            self.waiting.append(words)
        return [] if start is None else line[start:]

    def _names_a_game(self, line: Sequence[Token]) -> bool:
        """Whether words lead up to a first move, as in `Game 2: 1. e4`."""
        return line[0].kind == "word" and prose.is_plain_word(line[0]) and bool(prose.first_move(line))

    def _span(self, kind: str, tokens: Sequence[Token]) -> Token:
        start, end = tokens[0].start, tokens[-1].end
        return Token(kind, self.text[start:end].strip(), start, end, tokens[0].line)

    def _read(self, token: Token, previous: Token | None) -> None:
        match token.kind:
            case "move" | "null" | "word":
                self._move(token)
            case "number":
                number = int(token.text.rstrip(". "))
                # A bare 1 among the moves is a minute on the clock, not the start of another game.
                if number > 1 or (number == 1 and (previous is None or "." in token.text)):
                    self.number, self.black = number, False
            case "ellipsis":
                self.black = self.number is not None
            case "tag":
                self._tag(*prose.read_tag(token.text))
            case "comment":
                self._braces(token)
            case "clock":
                self._comment(token.text)
            case "result" | "ending":
                self._result(token)
            case "open":
                self._open(token)
            case "close" if self.brackets:
                self._close(token)
            case "close" if previous is None or previous.kind != "number":
                raise InputError(f"line {token.line}: {token.text} closes no bracket", remedy="remove it")
            case _ if self.current.moves:
                _annotate(self.current.moves[-1], token)

    def _move(self, token: Token) -> None:
        if self.brackets:
            self.brackets[-1].has_words |= prose.is_plain_word(token)
        else:
            restarts = self.number == 1 and not self.black and len(self.game.main.moves) > 1
            if restarts or (self.ended_on is not None and self.number in (None, 1)):
                self._next_game()
            elif self.ended_on is not None:
                self.ended_on = None
            self._place_waiting()
        text = NULL_MOVE if token.kind == "null" else token.text
        self.current.moves.append(TypedMove(text, token.line, self.number, self.black))
        self.number, self.black = None, False

    def _tag(self, name: str, value: str) -> None:
        repeated = name in self.game.tags and (name == "Event" or self.game.tags[name] != value)
        if self.game.main.moves or self.ended_on is not None or (self.in_pgn and repeated):
            self._next_game()
        self.game.tags[name] = value
        self.in_pgn = True

    def _labels(self, tags: dict[str, str]) -> None:
        if self.game.main.moves and (result := parse_result(tags.get("Result", "?"))) not in (None, "*"):
            self.game.result = result
            del tags["Result"]
        if tags and self.game.main.moves:
            self._next_game()
        self.game.tags |= tags

    def _braces(self, token: Token) -> None:
        if not token.text.endswith("}") or re.search(r'\n\[Event "', token.text):
            raise InputError(f"line {token.line}: a comment is never closed", remedy="add the missing }")
        if self.ended_on not in (None, token.line) or (self.waiting and self.game.main.moves):
            self.waiting.append(token._replace(text=token.text[1:-1]))
        else:
            self._comment(token.text[1:-1])

    def _comment(self, text: str) -> None:
        text, moves = " ".join(text.split()), self.current.moves
        if moves and text.lower() in (DRAW_OFFER, DRAW_OFFER_COMMENT):
            moves[-1].draw_offer = True
        elif text:
            (moves[-1].comments if moves else self.current.comments).append(text)

    def _result(self, token: Token) -> None:
        if self.brackets:
            self._comment(token.text)
            return
        if token.kind == "ending":
            self.game.ending = token.text
        else:
            self._late_result([token])
        if self.game.main.moves or self.in_pgn:
            self._place_waiting()
            self.ended_on = token.line
        self.number = None

    def _late_result(self, tokens: Sequence[Token]) -> None:
        for token in tokens:
            if token.kind == "result" and self.game.result in (None, "*"):
                self.game.result = parse_result(re.findall(f"(?:{RESULT_PATTERN})$", token.text)[0])

    def _open(self, token: Token) -> None:
        if len(self.brackets) == MAX_NESTING:
            raise LimitError(f"line {token.line}: variations nest deeper than the limit of {MAX_NESTING}")
        self.brackets.append(_Bracket(token))
        self.number, self.black = None, False

    def _close(self, token: Token) -> None:
        bracket = self.brackets.pop()
        line = bracket.line
        line.text = self.text[bracket.opened.end : token.start].strip()
        self.number, self.black = None, False
        if line.moves and self.current.moves and not bracket.has_words:
            self.current.moves[-1].variations.append(line)
        elif len(line.moves) > 1 and not (bracket.has_words or self.brackets or self.in_pgn):
            self.current.moves = line.moves
        elif re.fullmatch(RESULT_PATTERN, line.text):
            self._result(token._replace(kind="result", text=line.text))
        else:
            self._comment(line.text)

    def _place_waiting(self) -> None:
        """Put what stood between lines where it turned out to be: before, among or after the moves."""
        waiting, self.waiting = self.waiting, []
        for token in waiting:
            if token.kind == "comment":
                self._comment(token.text)
            elif not self.playing:
                self.game.warnings.append(f"line {token.line} is not moves and is left out: {_short(token)}")
            elif not re.search(r"[\s,;]", token.text):
                self.current.moves.append(TypedMove(token.text, token.line))
            else:
                self._keep(token, warn=True)

    def _keep(self, words: Token, *, warn: bool) -> None:
        self._comment(words.text)
        if warn:
            self.game.warnings.append(f"line {words.line}: kept as a comment: {_short(words)}")

    def _next_game(self) -> None:
        if self.brackets:
            line = self.brackets[0].opened.line
            raise InputError(f"line {line}: a bracket is never closed", remedy="add the missing one")
        self.games.append(self.game)
        self.game, self.in_pgn, self.ended_on = TypedGame(), False, None


def _annotate(move: TypedMove, token: Token) -> None:
    match token.kind:
        case "check":
            move.check += token.text.strip("()")
        case "offer":
            move.draw_offer = True
        case "nag":
            move.nags.append(int(token.text[1:]))
        case "mark":
            move.nags.append(MARKS[unicodedata.normalize("NFKC", token.text)[:2]])
        case "evaluation":
            move.nags.append(EVALUATIONS[token.text])


def _short(token: Token) -> str:
    return repr(token.text if len(token.text) <= 40 else token.text[:37] + "...")
