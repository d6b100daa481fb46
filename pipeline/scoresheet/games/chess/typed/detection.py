"""Which language a typed game is in: the one in which it is legal."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import chess

from scoresheet.errors import MoveError
from scoresheet.games.chess.descriptive.spelling import DESCRIPTIVE, ENGLISH, SPANISH
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.rules import numbered, replay
from scoresheet.games.chess.typed.annotations import Annotator
from scoresheet.games.chess.typed.legality import PatternsByText
from scoresheet.games.chess.typed.patterns import caseless_patterns, patterns
from scoresheet.games.movetext.tree import TypedMove, all_moves
from scoresheet.games.record import NULL_MOVE, GameRecord, Move, without_dialect

_MIN_LETTERED = 2
"""Moves with a piece letter that it takes to believe another language when all look English.

With one, 2.Re2 is likelier a mistake than French."""


@dataclass(frozen=True)
class Interpretation:
    """A legal game in one language. `cost` counts its rare spellings and false signs."""

    language: str
    moves: list[Move]
    warnings: list[str]
    cost: int
    lettered: int

    def record(self) -> GameRecord:
        return GameRecord(
            "chess", without_dialect(self.language), tuple(self.moves), warnings=tuple(self.warnings)
        )


def patterns_by_text(texts: Sequence[str], language: str) -> PatternsByText:
    """Each text's patterns. Capitals count, unless the game shows that its writer ignores them."""
    exact = {text: patterns(text, language) for text in texts}
    letters = "".join(text for text in texts if not any(pattern.castles for pattern in exact[text]))
    letters = re.sub("[xX]|[=(/].*?\\b", "", letters)
    shown = any(not found and caseless_patterns(text, language) for text, found in exact.items())
    if not shown and letters != letters.lower():
        return exact
    extra = 0 if shown and (letters.islower() or letters.isupper()) else 1
    return {
        text: (*found, *(each._replace(cost=each.cost + extra) for each in caseless_patterns(text, language)))
        for text, found in exact.items()
    }


def texts_of(moves: Sequence[TypedMove]) -> list[str]:
    """The different texts of a line and its variations."""
    return list(dict.fromkeys(move.text for move in all_moves(moves)))


def descriptive_dialect(moves: Sequence[TypedMove], language: str | None) -> str | None:
    """The dialect of a game that is said to be descriptive, or that looks more so than not."""
    if language not in (None, DESCRIPTIVE):
        return None
    texts = texts_of(moves)
    # Without a hyphen, BB5 may be Bb5; and algebraic games have captures such as BxN too.
    telling = [
        text
        for text in texts
        if not (patterns(text, "en") or caseless_patterns(text, "en")) or ("-" in text and len(text) > 3)
    ]
    if not (telling or language):
        return None

    def evidence(dialect: str) -> int:
        quiet = sum(
            any(each.described and not each.captures for each in patterns(t, dialect)) for t in telling
        )
        return quiet - sum(not patterns(text, dialect) for text in texts)

    best = max((ENGLISH, SPANISH), key=evidence)
    return best if language or evidence(best) > 0 else None


def read_in(
    start: chess.Board, moves: Sequence[TypedMove], language: str, lenient: bool = False
) -> Interpretation:
    """The game in a given language. Raises MoveError."""
    annotator = Annotator(patterns_by_text(texts_of(moves), language), lenient)
    line = annotator.read(start, moves)
    cost, lettered = sum(s.cost for s in annotator.steps), sum(s.lettered for s in annotator.steps)
    return Interpretation(language, line, annotator.warnings, cost, lettered)


def detect(start: chess.Board, moves: Sequence[TypedMove]) -> Interpretation:
    """The game in the language that makes it legal. Raises MoveError if none does, or two do and differ.

    English, which PGN prescribes, wins a tie; then a warning names the other language.
    """
    texts = texts_of(moves)
    legal = list(_interpretations(start, moves, texts))
    looks_english = all(patterns(text, "en") for text in texts if text != NULL_MOVE)
    needed = _MIN_LETTERED if looks_english else 1
    credible = [each for each in legal if each.language == "en" or each.lettered >= needed]
    if not credible:
        raise _refusal(start, moves, [each for each in legal if each.lettered])
    best, *others = sorted(credible, key=lambda each: each.cost)
    for other in others:
        rival = other.cost == best.cost or other.language == "en"
        if not rival or (split := _split(start, best, other)) is None:
            continue
        if best.language != "en" and other.cost == best.cost:
            raise MoveError(
                split[1], split[0], remedy=f"choose: --language {best.language} or {other.language}"
            )
        best.warnings.append(f"{split[1]}; {_name(best)} was taken, unless --language says otherwise")
        return best
    if looks_english and best.language != "en" and legal[0].language != "en":
        best.warnings.append(f"the game is illegal in English and was read as {_name(best)}")
    return best


def likeliest_language(start: chess.Board, moves: Sequence[TypedMove]) -> str:
    """For a game that is legal in none: the language that reads most of its texts, and gets furthest."""
    texts = texts_of(moves)

    def fit(language: str) -> tuple[int, int]:
        found = patterns_by_text(texts, language).values()
        return sum(map(bool, found)), sum(any(not each.cost for each in options) for options in found)

    def reach(language: str) -> int:
        try:
            return len(read_in(start, moves, language).moves) + 1
        except MoveError as error:
            return error.ply

    fits = {language: fit(language) for language in _languages(texts)}
    best = [language for language in fits if fits[language] == max(fits.values())]
    return "en" if "en" in best else max(best, key=reach)


def _languages(texts: Sequence[str]) -> Iterator[str]:
    """All but those whose script the game never uses: with Latin letters alone, Kf3 is no Russian knight."""
    scripts = {_script(char) for char in set("".join(texts))} | {"LATIN"}
    return (code for code, language in LANGUAGES.items() if _script(language.pieces[0]) in scripts)


def _script(char: str) -> str:
    return unicodedata.name(char, "?").split()[0]


def _interpretations(
    start: chess.Board, moves: Sequence[TypedMove], texts: Sequence[str]
) -> Iterator[Interpretation]:
    tried: list[PatternsByText] = []
    for language in _languages(texts):
        if all(t == NULL_MOVE or patterns(t, language) or caseless_patterns(t, language) for t in texts):
            if (found := patterns_by_text(texts, language)) in tried:
                continue
            tried.append(found)
            try:
                yield read_in(start, moves, language)
            except MoveError:
                continue


def _refusal(start: chess.Board, moves: Sequence[TypedMove], doubted: Sequence[Interpretation]) -> MoveError:
    language = likeliest_language(start, moves)
    try:
        read_in(start, moves, language)
        # It is legal only by letters that prove nothing, such as a German B for a pawn.
        read_in(start, moves, language := "en")
    except MoveError as error:
        cause = error.cause + ("" if language == "en" else f" (read as {LANGUAGES[language].name})")
        if doubted:
            cause += f" (in {_name(doubted[0])} the game is legal: --language {doubted[0].language})"
        return MoveError(cause, error.ply)
    raise AssertionError("a game that is legal in English is credible")


def _split(start: chess.Board, a: Interpretation, b: Interpretation) -> tuple[int, str] | None:
    """The ply at which two interpretations part, and how."""
    for index, (one, other) in enumerate(zip(a.moves, b.moves, strict=True)):
        if one.move != other.move:
            board = replay([move.move for move in a.moves[:index]], start.copy(stack=False))
            both = (
                f"{numbered(board, one.move)} in {_name(a)} and {numbered(board, other.move)} in {_name(b)}"
            )
            return index + 1, f"the game is legal with {both}"
    return None


def _name(game: Interpretation) -> str:
    return LANGUAGES[game.language].name
