import itertools

import numpy as np
import pytest

from scoresheet.correction import matching, posteriors
from scoresheet.evidence import Evidence, evidence_from_text


def test_a_spelling_scores_its_ctc_probability(chess_game, monkeypatch):
    monkeypatch.setattr(posteriors, "SHARPNESS", 1.0)
    chances = (
        np.array([[0.3, 0.6, 0.1, 0, 0], [1, 0, 0, 0, 0], [0.5, 0.1, 0, 0.4, 0], [0.3, 0, 0, 0, 0.7]]) + 1e-9
    )
    page = Evidence("cell", "ec43", np.log(chances[None]).astype(np.float32))
    exact = sum(
        chances[range(4), path].prod()
        for path in itertools.product(range(5), repeat=4)
        if [char for char, _ in itertools.groupby(path) if char] == [1, 3]
    )
    search = chess_game.search
    moves = search.moves(search.start())
    e4 = moves.form[search.named(search.start(), moves, "e4", "en")]
    matcher = matching.Matcher(search, matching.Frames([(posteriors.CellPosteriors(page), 1)], {}), "en")
    assert np.exp(matcher.log_chance(np.array([0]), e4)[0]) == pytest.approx(exact, rel=0.05)


def test_text_keeps_doubled_letters_and_its_own_alphabet():
    assert evidence_from_text(["Rdd1", "炮二平五", "Кf3"]).readings[:3] == ["Rdd1", "炮二平五", "Kf3"]
