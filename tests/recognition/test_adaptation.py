import numpy as np

from scoresheet.recognition.adaptation import Example, fitted, misfit
from scoresheet.recognition.reader import Reader
from training.hands import Hands


def test_a_writer_s_odd_letter_is_learnt_for_moves_that_were_not_shown():
    rng, reader = np.random.default_rng(0), Reader()
    hand, squares = Hands().pick(rng), [file + rank for file in "cdef" for rank in "2345"]
    crops = np.full((len(squares), 48, 96), 245, np.uint8)
    for crop, square in zip(crops, squares, strict=True):
        pixels = hand.write("T" + square, 19, rng).pixels
        crop[: len(pixels), 8 : 8 + pixels.shape[1]] = 245 - 220 * pixels
    examples = [
        Example(one, "N" + text, 1) for one, text in zip(reader.read_columns(crops)[1], squares, strict=True)
    ]
    shown, unseen = examples[4:], examples[:4]
    learnt = fitted(reader.upper_weights, shown, reader.alphabet, 20)
    assert misfit(learnt, unseen, reader.alphabet) < misfit(reader.upper_weights, unseen, reader.alphabet) / 3
