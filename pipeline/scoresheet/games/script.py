"""How one notation is written by hand, in the tables that the corrector takes."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from scoresheet.games import get_game
from scoresheet.games.search import NOTHING, Choice, Floats, Ints, Search, Spellings

Way = tuple[Sequence[str], float]
"""One way to write a move: the name of the choice at each place, and its chance."""


def mixed(*parts: tuple[Choice, float]) -> dict[str, float]:
    """One choice from several, each with its weight."""
    choice: dict[str, float] = {}
    for part, weight in parts:
        for char, chance in part.items():
            choice[char] = choice.get(char, 0) + chance * weight
    return choice


def either_case(choice: Choice) -> dict[str, float]:
    """A choice of small letters, and the same as capitals."""
    return {**choice, **{char.upper(): chance for char, chance in choice.items()}}


def any_of(chars: str, *, optional: bool = False) -> dict[str, float]:
    """A place of a pattern."""
    return dict.fromkeys([*chars, *[""] * optional], 1.0)


class Script:
    """Named choices, the ways to write each form with them, and patterns that match any move."""

    def __init__(
        self,
        choices: Mapping[str, Choice],
        ways: Callable[[int], Sequence[Way]],
        patterns: Sequence[Sequence[str]],
        pattern_weight: float = 1.0,
    ) -> None:
        self.choices = [NOTHING, *choices.values()]
        self._numbers = {name: number for number, name in enumerate(choices, 1)}
        self._width = max(map(len, patterns))
        self._rows = cache(lambda form: self._numbered(ways(form)))
        self.any_move = self._table([self._numbered([(pattern, pattern_weight) for pattern in patterns])])

    def spell(self, forms: Ints) -> Spellings:
        return self._table([self._rows(form) for form in forms.tolist()])

    def _numbered(self, ways: Sequence[Way]) -> list[tuple[list[int], float]]:
        return [
            ([self._numbers[name] for name in names] + [0] * (self._width - len(names)), chance)
            for names, chance in ways
        ]

    def _table(self, forms: list[list[tuple[list[int], float]]]) -> Spellings:
        rows = [row for form in forms for row in form]
        return Spellings(
            np.repeat(np.arange(len(forms)), [len(form) for form in forms]),
            np.array([places for places, _ in rows], np.int64).reshape(-1, self._width),
            np.array([chance for _, chance in rows], np.float32),
        )


class ScriptSearch(Search):
    """The part of `Search` that follows from a script for each language and a file of the prior's weights."""

    scripts: Mapping[str, Script]

    @property
    def prior(self) -> Path:
        """Where `training.game_priors` writes the weights."""
        return Path(__file__).parent / self.name / "prior.npy"

    @cached_property
    def weights(self) -> Floats:
        return np.asarray(np.load(self.prior), np.float32)

    def choices(self, language: str) -> Sequence[Choice]:
        return self.scripts[language].choices

    def spell(self, forms: Ints, language: str) -> Spellings:
        return self.scripts[language].spell(forms)

    def any_move(self, language: str) -> Spellings:
        return self.scripts[language].any_move

    def tags(self, moves: Sequence[str]) -> Mapping[str, str]:
        result = get_game(self.name).result(moves)
        return {"Result": result} if result else {}
