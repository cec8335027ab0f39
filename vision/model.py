"""A model folder: three networks and their calibration. Folders from earlier releases are upgraded here."""

import json
from dataclasses import asdict, dataclass
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .classify.augmentation import OUTPUTS
from .classify.crops import FACE_SIDE
from .decide.calibration import Calibration
from .inference import NATIVE, BadModel, Network, Runtime, run_now

DETECTOR_FILE, CLASSIFIER_FILE, FACES_FILE = "finder.onnx", "reader.onnx", "faces.onnx"
CALIBRATION_FILE = "calibration.json"

_NO_HINT = np.zeros((1, 3), np.float32)
_BLANK_FACE = np.zeros((1, FACE_SIDE, FACE_SIDE, 3), np.uint8)


@dataclass(frozen=True)
class Model:
    detector: Network
    classifier: Network
    calibration: Calibration
    faces: Network | None = None


def shipped_models() -> Path:
    return Path(str(resources.files("pipsight.models")))


def load_model(folder: Path, runtime: Runtime = NATIVE) -> Model:
    """Raises `BadModel`."""
    detector = runtime.network(folder / DETECTOR_FILE, outputs=5)
    classifier = runtime.network(folder / CLASSIFIER_FILE, outputs=OUTPUTS, upward=_NO_HINT)
    path = folder / CALIBRATION_FILE
    if not path.exists():
        return _upgraded(detector, classifier)
    faces = runtime.network(folder / FACES_FILE, outputs=6, pixels=_BLANK_FACE)
    try:
        return Model(detector, classifier, Calibration(**json.loads(path.read_bytes())), faces)
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise BadModel(f"{path} is not a Pipsight calibration: {error}.") from error


def save_calibration(calibration: Calibration, folder: Path) -> None:
    (folder / CALIBRATION_FILE).write_text(json.dumps(asdict(calibration), indent=2) + "\n", "utf-8")


def _upgraded(detector: Network, classifier: Network) -> Model:
    """The first two releases had no face network and no calibration file, and the first no embedding."""
    if run_now(classifier(np.zeros((1, 64, 64, 3), np.uint8), upward=_NO_HINT)).shape[1] > OUTPUTS:
        return Model(detector, classifier, _OF_THE_SECOND_RELEASE)

    async def with_a_blank_embedding(pixels: NDArray[Any], **more: NDArray[Any]) -> NDArray[Any]:
        return np.pad(await classifier(pixels, **more), ((0, 0), (0, 2)))

    return Model(detector, with_a_blank_embedding, _OF_THE_FIRST_RELEASE)


_OF_THE_FIRST_RELEASE = Calibration(
    {"constant": -2.95, "classifier": 1.05, "detector": 1.2, "close-up": 0.5, "value": 0.55}
    | {"tiny": -3.0, "odd size": -3.8, "crowding": -6.2, "likeness": 3.9},
    value_sharpness=1.1,
    most_risk=0.02,
    most_risk_of_more=0.02,
    face_share=0,
)
_OF_THE_SECOND_RELEASE = Calibration(
    {"constant": -3.78, "classifier": 0.98, "detector": 1.84, "close-up": 0.11, "margin": 0.11, "one": 0.68}
    | {"tiny": -3.73, "odd size": -3.91, "crowding": -6.34, "likeness": 3.0, "resemblance": 2.52},
    value_sharpness=1.2,
    most_risk=0.025,
    most_risk_of_more=0.01,
    face_share=0,
)
