from types import SimpleNamespace

import numpy as np
import pytest

from scoresheet.evidence import Looks, greedy_texts
from scoresheet.inference import load_model, run_model
from scoresheet.recognition.header import ocr
from scoresheet.recognition.large_reader import LARGE_SHARE, with_large_reader
from scoresheet.recognition.reader import MODELS, Reader, written_spans
from scoresheet.scanning import detector
from training.hands import Hands

TEXTS = ["Nf3", "c4", "O-O", "Rd1"]


@pytest.fixture(scope="module")
def crops():
    rng, crops = np.random.default_rng(0), np.full((len(TEXTS), 48, 160), 245, np.uint8)
    for crop, text in zip(crops, TEXTS, strict=True):
        pixels = Hands().pick(rng).write(text, 19, rng).pixels
        crop[: len(pixels), 20 : 20 + pixels.shape[1]] = 245 - 220 * pixels
    return crops


def test_both_readers_read_a_cell_in_the_same_frames(crops):
    reader = Reader()
    small, large = reader.read(crops)[0], reader.read_large(crops)
    assert small.shape == large.shape
    assert greedy_texts(small, reader.alphabet) == greedy_texts(large, reader.alphabet) == TEXTS


def test_a_cell_that_is_cut_to_its_writing_reads_the_same_in_the_same_place(crops):
    reader, crops = Reader(), np.concatenate([crops, np.roll(crops, 70, axis=2)])
    spans = written_spans(whole := reader.read(crops)[0])
    assert np.diff(spans).max() < 0.7 * whole.shape[1]
    for cut in (reader.read_within(crops, spans), reader.read_large(crops, spans)):
        assert greedy_texts(cut, reader.alphabet) == 2 * TEXTS
        assert written_spans(cut) == pytest.approx(spans, abs=3)


def test_a_cell_that_read_as_empty_is_looked_at_whole():
    assert written_spans(Reader().nothing(1, 40)).tolist() == [[0, 40]]


def test_the_large_reader_reads_only_the_weighty_looks_of_unclear_cells():
    looks = Looks(np.array([0, 1, 1, 1]), np.array([1, 0.6, 0.3, 0.1]), np.arange(4.0).reshape(4, 1, 1))
    reader = SimpleNamespace(has_large=True, read_large=lambda crops, spans: crops + 10.0)
    both = with_large_reader(looks, np.array([False, True]), reader, lambda at: at.reshape(-1, 1, 1))
    assert both.log_probs.ravel().tolist() == [0, 11, 12, 1, 2, 3]
    assert np.bincount(both.cell, both.weight) == pytest.approx([1, 1])
    assert both.weight[1:3].sum() == pytest.approx(LARGE_SHARE)


@pytest.mark.parametrize("name", ["small", "large", "detector"])
def test_training_goes_on_from_exactly_the_shipped_weights(crops, name):
    pytest.importorskip("torch")
    from training.import_large import import_large
    from training.import_onnx import import_reader, load_weights
    from training.train_cells import as_input
    from training.train_detector import DetectorModel

    cells = as_input(crops[:1, :32] if name == "detector" else crops)
    if name == "detector":
        load_weights(model := DetectorModel(), path := detector.MODEL, cells)
        found, output = model(cells), "maps"
    else:
        path, output = MODELS / ("latin.onnx" if name == "small" else "latin-large.onnx"), "log_probs"
        found = (import_reader(path, cells) if name == "small" else import_large(path).eval())(cells)[0]
    expected = run_model(load_model(path), np.ascontiguousarray(cells.numpy()), [output])[0]
    assert found.detach().numpy() == pytest.approx(expected, abs=2e-3)


def test_the_large_model_starts_as_pp_ocr(crops):
    pytest.importorskip("torch")
    from training.import_large import import_large
    from training.train_cells import as_input

    model = import_large(ocr.READER, frame_width=8).eval()
    ours = model(as_input(crops[:1]))[0][0].detach().numpy()
    theirs = np.log(ocr.read_line(crops[0])[:, [0, ocr.alphabet().index("f") + 1]])
    assert ours[:, model.alphabet.index("f") + 1] - ours[:, 0] == pytest.approx(
        np.diff(theirs)[:, 0], abs=0.01
    )
