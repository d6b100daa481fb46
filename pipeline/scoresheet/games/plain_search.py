"""`Search` for a game whose rules work on one position at a time."""

from __future__ import annotations

import threading
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from scoresheet.games.search import NOTHING, Choice, Ints, Moves, Positions, Spellings

P = TypeVar("P", bound=Hashable)
F = TypeVar("F", bound=Hashable)

Spelling = Sequence[str | Choice]
"""A move as written, place by place: a character, or a choice among characters. A string is one."""

MOST_FORMS = 1 << 21


class PlainRules(Protocol[P, F]):
    """Positions (P) are hashable and equal when the same. A form (F) is all that a spelling depends on."""

    @property
    def name(self) -> str:
        """The game's name."""

    @property
    def languages(self) -> Mapping[str, float]:
        """The log of how common each language or notation is."""

    @property
    def sides_alternate(self) -> bool:
        """Whether odd plies belong in the left column; not so in a game with unwritten passes."""

    def start(self) -> P:
        """The first position."""

    def moves(self, position: P) -> Sequence[tuple[int, F, float]]:
        """Each legal move's code, form and log prior. Equal codes mean equal names."""

    def play(self, position: P, move: int) -> P:
        """The position after a legal move."""

    def move_name(self, move: int) -> str:
        """The move as a report gives it."""

    def parse(self, position: P, text: str, language: str) -> int | None:
        """The legal move that a person means by this text, if any."""

    def spellings(self, form: F, language: str) -> Sequence[tuple[Spelling, float]]:
        """The ways to write a form, with their chances. Slips are the lesser characters of a choice."""

    def any_move(self, language: str) -> Sequence[Spelling]:
        """Patterns, with chances of 1, that between them match each well-formed move about once."""

    def written_result(self, text: str, plies: int) -> str | None:
        """The result that these words state, written after a game of so many plies."""

    def tags(self, moves: Sequence[str]) -> Mapping[str, str]:
        """The tags that the moves themselves decide, such as a result on the board."""


class PlainSearch(Generic[P, F]):
    """Runs `PlainRules` over batches, and numbers its forms and choices as they turn up."""

    form_count = MOST_FORMS
    marks: Mapping[str, float] = dict.fromkeys("(),!?:", 0.3)

    def __init__(self, rules: PlainRules[P, F]) -> None:
        self.rules = rules
        self.name, self.languages, self.sides_alternate = rules.name, rules.languages, rules.sides_alternate
        self._forms: list[F] = []
        self._form_numbers: dict[F, int] = {}
        self._choices: list[Choice] = [NOTHING]
        self._choice_numbers: dict[Hashable, int] = {}
        self._spelled: dict[tuple[int, str], list[tuple[list[int], float]]] = {}
        self._numbering = threading.Lock()

    def start(self) -> Positions:
        return _batch([self.rules.start()])

    def moves(self, positions: Positions) -> Moves:
        legal = [self.rules.moves(position) for position in positions.tolist()]
        flat = [entry for entries in legal for entry in entries]
        known = self._form_numbers
        codes = np.array([entry[0] for entry in flat], np.int64)
        return Moves(
            np.repeat(np.arange(len(legal)), [len(entries) for entries in legal]),
            codes,
            codes,
            np.array([known.get(entry[1]) or self._form_number(entry[1]) for entry in flat], np.int64),
            np.array([entry[2] for entry in flat], np.float32),
        )

    def play(self, positions: Positions, moves: Ints) -> Positions:
        return _batch(list(map(self.rules.play, positions.tolist(), moves.tolist())))

    def passed(self, positions: Positions) -> NDArray[np.bool_]:
        return np.zeros(len(positions), bool)

    def keys(self, positions: Positions) -> Ints:
        # Python's hash of an integer wraps at 2**61 - 1, which makes different bitboards collide.
        numbers: dict[P, int] = {}
        return np.array([numbers.setdefault(one, len(numbers)) for one in positions.tolist()], np.int64)

    def choices(self, language: str) -> Sequence[Choice]:
        return self._choices

    def spell(self, forms: Ints, language: str) -> Spellings:
        return _table([self._spell(form, language) for form in forms.tolist()])

    def any_move(self, language: str) -> Spellings:
        return _table([[(self._places(pattern), 1.0) for pattern in self.rules.any_move(language)]])

    def names(self, line: Sequence[int], others: Sequence[Sequence[int]]) -> list[list[str]]:
        position, names = self.rules.start(), []
        for move, rivals in zip(line, others, strict=True):
            legal = {entry[0] for entry in self.rules.moves(position)}
            names.append([self.rules.move_name(one) if one in legal else "" for one in (move, *rivals)])
            position = self.rules.play(position, move)
        return names

    def named(self, positions: Positions, moves: Moves, text: str, language: str) -> NDArray[np.bool_]:
        meant = [self.rules.parse(position, text, language) for position in positions.tolist()]
        codes = np.array([-1 if move is None else move for move in meant], np.int64)
        return np.equal(codes[moves.position], moves.move)

    def written_result(self, text: str, plies: int) -> str | None:
        return self.rules.written_result(text, plies)

    def offers_draw(self, text: str) -> bool:
        return "(=)" in text

    def tags(self, moves: Sequence[str]) -> Mapping[str, str]:
        return self.rules.tags(moves)

    def _form_number(self, form: F) -> int:
        with self._numbering:
            if form not in self._form_numbers:
                self._forms.append(form)
                self._form_numbers[form] = len(self._forms) - 1
            return self._form_numbers[form]

    def _spell(self, form: int, language: str) -> list[tuple[list[int], float]]:
        if (form, language) not in self._spelled:
            ways = self.rules.spellings(self._forms[form], language)
            self._spelled[form, language] = [(self._places(spelling), weight) for spelling, weight in ways]
        return self._spelled[form, language]

    def _places(self, spelling: Spelling) -> list[int]:
        places = []
        with self._numbering:
            for place in spelling:
                choice = {place: 1.0} if isinstance(place, str) else place
                number = self._choice_numbers.setdefault(tuple(choice.items()), len(self._choices))
                if number == len(self._choices):
                    self._choices.append(choice)
                places.append(number)
        return places


def _batch(positions: Sequence[Hashable]) -> Positions:
    return np.fromiter(positions, object, len(positions))


def _table(forms: Sequence[Sequence[tuple[list[int], float]]]) -> Spellings:
    rows = [(owner, places, weight) for owner, ways in enumerate(forms) for places, weight in ways]
    width = max((len(places) for _, places, _ in rows), default=1)
    return Spellings(
        np.array([owner for owner, _, _ in rows], np.int64),
        np.array([places + [0] * (width - len(places)) for _, places, _ in rows], np.int64).reshape(-1, width),
        np.array([weight for _, _, weight in rows], np.float32),
    )
