import numpy as np

from scoresheet.inference import load_model, run_model
from scoresheet.recognition.header import ocr
from scoresheet.recognition.header.denormals import without_denormals


def test_the_text_detector_loses_its_denormal_weights_and_computes_the_same():
    path = ocr.model_file("det")
    before = path.read_bytes()
    before, after = (np.frombuffer(model, np.uint8) for model in (before, without_denormals(before)))
    changed = after[before != after]
    assert len(changed) > 250_000 and not changed.any()
    picture = np.random.default_rng(0).uniform(-1, 1, (1, 3, 64, 128)).astype(np.float32)
    plain, quick = (run_model(load_model(path, edit), picture, [])[0] for edit in (bytes, without_denormals))
    assert plain.any() and np.array_equal(plain, quick)
