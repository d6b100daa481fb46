"""Lines of tokens to typed games: where each game starts, and what belongs to which move."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scoresheet.errors import InputError, LimitError
from scoresheet.games.movetext.tokens import GLYPHS, Token, is_plain_word, quoted, read_tag, visible
from scoresheet.games.movetext.tree import TypedGame, TypedMove, Variation, branched, next_ply, ply_of
from scoresheet.games.pgn import DRAW_OFFER, DRAW_OFFER_SIGN
from scoresheet.games.record import NULL_MOVE
from scoresheet.tags.results import RESULT_PATTERN, is_forfeit, parse_result
from scoresheet.tags.time_controls import with_typed_time_control

MAX_NESTING = 64
"""Variations within variations. Opening repertoires, the deepest in use, stay under half of this."""


@dataclass
class _Bracket:
    opened: Token
    start: int
    """Where the last of its lines starts in the text."""
    lines: list[Variation] = field(default_factory=lambda: [Variation()])
    has_words: bool = False


class MovetextReader(ABC):
    """Builds the tree of each game in a text. A subclass gives the tokens, and may sift each line's."""

    def __init__(self, text: str) -> None:
        self.text = visible(text)
        self.finished: list[TypedGame] = []
        self.game = TypedGame()
        self.in_pgn = False
        self.ended_on: int | None = None
        """The line of the game's result."""
        self.brackets: list[_Bracket] = []
        self.waiting: list[Token] = []
        """Prose and comments that may belong to this game or to the next."""
        self.number: int | None = None
        self.black = False
        self._last_tag = ("", 0)
        """The name and line of the latest tag."""
        self._last_number = 0
        """The latest move number in the main line."""
        self._number_start = 0
        """Where the latest move number is in the text."""

    @property
    def current(self) -> Variation:
        return self.brackets[-1].lines[-1] if self.brackets else self.game.main

    @property
    def playing(self) -> bool:
        return bool(self.game.main.moves) and self.ended_on is None

    @abstractmethod
    def token_lines(self) -> Iterator[list[Token]]:
        """The tokens of `text`, of the kinds that `read` knows. It passes over any other kind."""

    def games(self) -> Iterator[TypedGame]:
        """Each game that has a move or a tag in brackets. Raises InputError for an unclosed bracket."""
        for line in self.token_lines():
            self.read_line(line)
            # The latest game is held back, because a footer may still belong to it.
            while len(self.finished) > 1:
                yield self.finished.pop(0)
        if self.game.main.moves or self.in_pgn:
            self._place_waiting()
            self.next_game()
        elif self.finished:
            self.finished[-1].tags = self.game.tags | self.finished[-1].tags
        yield from self.finished

    def read_line(self, line: Sequence[Token]) -> None:
        for index, token in enumerate(line):
            self.read(token, line[index - 1] if index else None)

    def read(self, token: Token, previous: Token | None = None) -> None:
        match token.kind:
            case "move" | "null" | "word":
                self._move(token)
            case "number":
                number = int(re.sub(r"\D", "", token.text))
                # A bare 1 among the moves is a minute on the clock, not the start of another game.
                if number > 1 or (number == 1 and (previous is None or not token.text.isdecimal())):
                    self.number, self.black, self._number_start = number, False, token.start
            case "ellipsis":
                self.black = self.number is not None
            case "tag":
                self._tag(token)
            case "comment":
                self._braces(token)
            case "remark":
                self._remark(token._replace(kind="comment", text=token.text.lstrip(";；/")))
            case "clock":
                self._comment(token.text)
            case "aside" if self.brackets:
                self.brackets[-1].has_words = True
            case "aside":
                self.game.asides.append(token.text)
            case "result" | "odd_result" | "ending":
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
            self.brackets[-1].has_words |= is_plain_word(token)
            self._part_alternatives(self.brackets[-1])
        else:
            restarts = self.number == 1 and not self.black and len(self.game.main.moves) > 1
            if restarts or (self.ended_on is not None and self.number in (None, 1)):
                self.next_game()
            elif self.ended_on is not None:
                self._play_on()
            self._place_waiting()
            self._last_number = self.number or self._last_number
        text = NULL_MOVE if token.kind == "null" else token.text
        self.current.moves.append(TypedMove(text, token.line, self.number, self.black))
        self.number, self.black = None, False

    def _part_alternatives(self, bracket: _Bracket) -> None:
        """A number that goes back starts another line in the same bracket: `[2.Nf3 Nf6; 2.e3]`."""
        if self.number is None or (following := next_ply(self.current.moves)) is None:
            return
        back = following - ply_of(self.number, self.black)
        before = self.text[bracket.start : self._number_start].strip() if back > 0 else ""
        # Some repeat White's number for Black's move, without dots.
        if back > 1 or before.endswith((";", ",")):
            self.current.text, bracket.start = before.rstrip(";,"), self._number_start
            bracket.lines.append(Variation())

    def _play_on(self) -> None:
        """Moves follow what looked like the end. In columns they may be earlier ones, and the end stands."""
        game, self.ended_on = self.game, None
        if self.number in (self._last_number, self._last_number + 1):
            if game.ending and game.main.moves:
                game.main.moves[-1].comments.insert(0, game.ending)
            game.result, game.odd_result, game.ending = None, "", ""

    def take_labels(self, tags: dict[str, str]) -> None:
        """The tags of a line such as `White: Player A`. After moves, all but a result start a game."""
        if self.game.main.moves and (result := parse_result(tags.get("Result", "?"))) not in (None, "*"):
            self.game.result = result
            del tags["Result"]
        if tags and self.game.main.moves:
            self.next_game()
        self.game.tags |= with_typed_time_control(tags)

    def _starts_a_game_again(self, name: str, value: str, line: int) -> bool:
        """Whether a tag that the game already has is another game's, and does not merely stand twice."""
        tags, (last_name, last_line) = self.game.tags, self._last_tag
        apart = line > last_line + 1
        if name not in tags or (name == last_name and not apart):
            return False
        opens = name == "Event" or (len(tags) > 1 and name == next(iter(tags)))
        players = tags.keys() & {"White", "Black", "Red"}
        return bool(apart or players) if opens else tags[name] != value and (apart or name in players)

    def _tag(self, token: Token) -> None:
        name, value = read_tag(token.text)
        again = self.in_pgn and self._starts_a_game_again(name, value, token.line)
        if self.game.main.moves or self.ended_on is not None or again:
            self.next_game()
        self._last_tag = name, token.line
        earlier = self.game.tags.get(name, "")
        if _said(value) or not _said(earlier):
            self.game.tags[name] = value
        if _said(value) and _said(earlier) not in ("", _said(value)):
            self.game.warnings.append(
                f"line {token.line}: {name} is given twice; {quoted(earlier)!r} is left out"
            )
        self.in_pgn, self.game.line = True, self.game.line or token.line

    def _braces(self, token: Token) -> None:
        if not token.text.endswith(("}", "｝")) or re.search(r'\n\[Event "', token.text):
            raise InputError(f"line {token.line}: a comment is never closed", remedy="add the missing }")
        self._remark(token._replace(text=token.text[1:-1]))

    def _remark(self, token: Token) -> None:
        if self.ended_on not in (None, token.line) or (self.waiting and self.game.main.moves):
            self.waiting.append(token)
        else:
            self._comment(token.text)

    def _comment(self, text: str) -> None:
        text, moves = " ".join(text.split()), self.current.moves
        if moves and text.lower() in (DRAW_OFFER, DRAW_OFFER_SIGN):
            moves[-1].draw_offer = True
        elif text:
            (moves[-1].comments if moves else self.current.comments).append(text)

    def _result(self, token: Token) -> None:
        if self.brackets:
            self._comment(token.text)
            return
        if token.kind == "ending":
            self.game.ending = token.text
        elif token.kind == "odd_result":
            self.game.odd_result = token.text
        else:
            self.take_result([token])
        if self.game.main.moves or self.in_pgn:
            self._place_waiting()
            self.ended_on = token.line
        self.number = None

    def take_result(self, tokens: Sequence[Token]) -> None:
        for token in tokens:
            if token.kind == "result" and self.game.result in (None, "*"):
                self.game.result = parse_result(re.findall(f"(?:{RESULT_PATTERN})$", token.text)[0])

    def _open(self, token: Token) -> None:
        if len(self.brackets) == MAX_NESTING:
            cause = f"line {token.line}: variations nest deeper than the limit of {MAX_NESTING}"
            raise LimitError(cause, remedy="flatten them")
        self.brackets.append(_Bracket(token, token.end))
        self.number, self.black = None, False

    def _close(self, token: Token) -> None:
        bracket = self.brackets.pop()
        bracket.lines[-1].text = self.text[bracket.start : token.start].strip()
        text = self.text[bracket.opened.end : token.start].strip()
        moves = [move for line in bracket.lines for move in line.moves]
        self.number, self.black = None, False
        if moves and self.current.moves and not bracket.has_words:
            self.current.moves[-1].variations += branched(bracket.lines)
        elif len(moves) > 1 and not (bracket.has_words or self.brackets or self.in_pgn):
            self.current.moves = moves
        elif re.fullmatch(RESULT_PATTERN, text):
            self._result(token._replace(kind="result", text=text))
        else:
            self._comment(text)

    def _place_waiting(self) -> None:
        """Put what stood between lines where it turned out to be: before, among or after the moves."""
        waiting, self.waiting = self.waiting, []
        for token in waiting:
            if token.kind == "comment":
                self._comment(token.text)
            elif not self.playing:
                self.game.warnings.append(
                    f"line {token.line} is not moves and is left out: {quoted(token.text)!r}"
                )
            elif not re.search(r"[\s,;]", token.text):
                self.current.moves.append(TypedMove(token.text, token.line))
            else:
                self.keep(token, warn=True)

    def keep(self, words: Token, *, warn: bool) -> None:
        self._comment(words.text)
        if warn:
            self.game.warnings.append(f"line {words.line}: kept as a comment: {quoted(words.text)!r}")

    def next_game(self) -> None:
        if self.brackets:
            line = self.brackets[0].opened.line
            raise InputError(f"line {line}: a bracket is never closed", remedy="add the missing one")
        _take_off_forfeit(self.game)
        self.finished.append(self.game)
        self.game, self.in_pgn, self.ended_on = TypedGame(), False, None


def _said(value: str) -> str:
    """A tag's value without the marks for what is unknown."""
    return re.sub(r"(\.0+)+$", "", value.strip("?.- *"))


def _take_off_forfeit(game: TypedGame) -> None:
    """As a game's last word, `0-0` may be a double forfeit and not castling, and `+/-` no evaluation."""
    moves, tagged = game.main.moves, game.tags.get("Result", "").strip()
    if not moves or game.result or game.odd_result:
        return
    last = moves[-1]
    if last.text == "0-0" and (last.number is None or last.black) and not last.check:
        castles = {move.text for move in moves[:-1]} & {"0-0", "0-0-0", "O-O", "O-O-O"}
        lettered = bool(game.tags) and bool(castles) and all("O" in text for text in castles)
        if is_forfeit(tagged) or lettered or (len(moves) == 1 and game.tags and "FEN" not in game.tags):
            game.odd_result = moves.pop().text
            (moves[-1].comments if moves else game.main.comments).extend(last.comments)
            if not is_forfeit(tagged):
                game.warnings.append(f"line {last.line}: the last 0-0 is taken for the result, not castling")
    elif last.nags and last.nags[-1] == GLYPHS.get(tagged) and is_forfeit(tagged):
        last.nags.pop()


def _annotate(move: TypedMove, token: Token) -> None:
    match token.kind:
        case "check":
            move.check += token.text.strip("()")
        case "offer":
            move.draw_offer = True
        case "nag":
            move.nags.append(int(token.text[1:]))
        case "mark" | "evaluation":
            move.nags.append(GLYPHS.get(token.text) or GLYPHS[unicodedata.normalize("NFKC", token.text)[:2]])
