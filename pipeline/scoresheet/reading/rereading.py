"""A hard game's pages, read again and again as more of its moves become known."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from scoresheet.correction import Transcript, move_chances
from scoresheet.evidence import Evidence
from scoresheet.games.protocol import Game
from scoresheet.recognition.adaptation import Example, fitted, misfit
from scoresheet.recognition.drift import Windows, cut_windows
from scoresheet.recognition.reader import Reader
from scoresheet.recognition.second_look import FOLDS, SecondLook, fold_of
from scoresheet.recognition.upper_layers import Weights
from scoresheet.scanning.writing import GridPicture

STEPS = 20
"""Of fitting, for each fold in each round."""
PRIMING_STEPS = 30
"""Of fitting to other sheets."""
CELLS_PAST_THE_END = 4
"""Writing that drifts may have left its last cells looking empty."""
ANSWER_WEIGHT = 3.0
"""A cell that a person has answered is learnt as often as so many others."""


@dataclass(frozen=True, eq=False)
class Rereading:
    """The pages as they now read. One with no windows, such as a typed page, never changes."""

    alphabet: str
    pages: Sequence[Evidence]
    windows: Sequence[Windows | None]
    folds: Sequence[Sequence[Weights]]
    """For each page: the upper layers that read each fold of its cells."""

    def adapted(self, copies: Sequence[Sequence[int]], known: Sequence[Transcript]) -> Rereading:
        """After one more round of learning each copy's hand, and its drift, from these cells."""
        pages, folds = list(self.pages), list(self.folds)
        answers = {(one.cell.page, one.cell.cell) for one in known if one.is_answer}
        for copy in copies:
            looks = self._looks(copy, known)
            examples = [
                (
                    fold_of(cell),
                    replace(one, weight=one.weight * ANSWER_WEIGHT) if (n, cell) in answers else one,
                )
                for n, look in looks.items()
                for cell, one in look.examples()
            ]
            if len({fold for fold, _ in examples}) < 2:
                continue
            learnt = [
                fitted(start, [one for other, one in examples if other != fold], self.alphabet, STEPS)
                for fold, start in enumerate(self.folds[copy[0]])
            ]
            for n, look in looks.items():
                pages[n], folds[n] = replace(pages[n], looks=look.looks(learnt)), learnt
        return replace(self, pages=pages, folds=folds)

    def primed(
        self,
        copies: Sequence[Sequence[int]],
        known: Sequence[Transcript],
        examples_for: Callable[[Evidence], Sequence[Example]],
    ) -> Rereading:
        """Each copy's learning will start from other sheets, if that reads its known cells better."""
        folds = list(self.folds)
        for copy in copies:
            own = [one for look in self._looks(copy, known).values() for _, one in look.examples()]
            if own and (examples := examples_for(self.pages[copy[0]])):
                start = self.folds[copy[0]][0]
                learnt = fitted(start, examples, self.alphabet, PRIMING_STEPS)
                best = min(start, learnt, key=lambda weights: misfit(weights, own, self.alphabet))
                for n in copy:
                    folds[n] = [best] * FOLDS
        return replace(self, folds=folds)

    def _looks(self, copy: Sequence[int], known: Sequence[Transcript]) -> dict[int, SecondLook]:
        return {
            n: SecondLook(
                windows, self.alphabet, {one.cell.cell: one.text for one in known if one.cell.page == n}
            )
            for n in copy
            if (windows := self.windows[n])
        }


def look_again(
    game: Game, pages: Sequence[Evidence], pictures: Sequence[GridPicture | None], reader: Reader
) -> Rereading:
    """Each page with its written cells cut where the writing really lies."""
    windows = [
        _windows(game, page, picture, reader) if picture else None
        for page, picture in zip(pages, pictures, strict=True)
    ]
    pages = [
        replace(page, looks=SecondLook(own, reader.alphabet, {}).looks()) if own else page
        for page, own in zip(pages, windows, strict=True)
    ]
    return Rereading(reader.alphabet, pages, windows, [[reader.upper_weights] * FOLDS] * len(pages))


def _windows(game: Game, page: Evidence, picture: GridPicture, reader: Reader) -> Windows | None:
    written = [cell for cell, text in enumerate(page.readings) if text]
    if not written:
        return None
    texts, chances = page.readings[: written[-1] + 1 + CELLS_PAST_THE_END], move_chances(game, page)
    return cut_windows(picture, texts, reader, lambda log_probs: chances(replace(page, log_probs=log_probs)))
