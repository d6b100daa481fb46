import numpy as np
import pytest

from scoresheet.recognition import upper_layers
from scoresheet.recognition.reader import MODELS, Reader
from training.hands import Hands

TEXTS = ["Nf3", "e4", "O-O", "", "Rdd1"]


@pytest.fixture(scope="module")
def crops():
    rng, crops = np.random.default_rng(0), np.full((len(TEXTS), 48, 160), 245, np.uint8)
    for crop, text in zip(crops, ["Nf3", "c4", "O-O", "h", "Rd1"], strict=True):
        pixels = Hands().pick(rng).write(text, 19, rng).pixels
        crop[: len(pixels), 20 : 20 + pixels.shape[1]] = 245 - 220 * pixels
    return crops


@pytest.mark.parametrize("model", ["latin", "xiangqi"])
def test_the_layers_compute_what_the_shipped_model_does(crops, model):
    reader = Reader(model)
    expected, columns = reader.read_columns(crops)
    found = upper_layers.log_probs(reader.upper_weights, columns)
    assert np.exp(found) == pytest.approx(np.exp(expected), abs=2e-3)


def test_the_gradient_is_torchs(crops):
    torch = pytest.importorskip("torch")
    from training.import_onnx import import_reader, torch_gates
    from training.train_cells import as_input, ctc_losses

    reader, model = Reader(), import_reader(MODELS / "latin.onnx", as_input(crops))
    expected, columns = reader.read_columns(crops)
    assert model(as_input(crops))[0].exp().detach().numpy() == pytest.approx(np.exp(expected), abs=1e-4)
    ctc_losses(model.upper_layers(torch.from_numpy(columns))[0], TEXTS).sum().backward()
    found = upper_layers.ctc_gradients(reader.upper_weights, columns, TEXTS, reader.alphabet, np.ones_like)
    found = {name: torch.from_numpy(gradient) for name, gradient in found.items()}

    pairs = []
    for module, (weight, *_, bias) in upper_layers.WEIGHT_NAMES.items():
        if module != "lstm":
            layer = model.get_submodule(module)
            pairs += [(found[weight].t(), layer.weight), (found[bias], layer.bias)]
    for direction, suffix in enumerate(("l0", "l0_reverse")):
        ours = (
            found["lstm input"][direction],
            found["lstm state"][direction],
            *found["lstm bias"][direction].chunk(2),
        )
        for gradient, name in zip(ours, ("weight_ih", "weight_hh", "bias_ih", "bias_hh"), strict=True):
            pairs.append((torch_gates(gradient), getattr(model.lstm, f"{name}_{suffix}")))
    for gradient, weight in pairs:
        assert (gradient - weight.grad).norm() < 0.01 * weight.grad.norm()
