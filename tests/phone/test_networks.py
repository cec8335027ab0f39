"""The app's networks are the server's, but for one operator."""

import numpy as np
import pytest

from pipsight.vision.inference import NATIVE, run_now
from pipsight.vision.model import CLASSIFIER_FILE, DETECTOR_FILE, FACES_FILE, shipped_models
from pipsight.webui.hosts.phone.publish.networks import without_cast


@pytest.mark.parametrize(
    ("name", "side", "more"),
    [
        (DETECTOR_FILE, 64, {}),
        (CLASSIFIER_FILE, 64, {"upward": np.ones((1, 3), np.float32)}),
        (FACES_FILE, 48, {}),
    ],
)
def test_they_give_the_same_numbers(tmp_path, name, side, more):
    original, changed = shipped_models() / name, tmp_path / name
    changed.write_bytes(without_cast(original.read_bytes()))
    assert changed.read_bytes().count(b"DequantizeLinear") > original.read_bytes().count(b"DequantizeLinear")
    inputs = {"pixels": np.random.default_rng(0).integers(0, 256, (1, side, side, 3), np.uint8), **more}
    there, here = (run_now(NATIVE.network(path, 1, **inputs)(**inputs)) for path in (changed, original))
    np.testing.assert_allclose(there, here, atol=1e-5)
