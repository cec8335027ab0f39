"""From a photo to a reading."""

from dataclasses import replace
from importlib import resources
from pathlib import Path

from .classify.classifier import Classifier
from .decide.candidate import Candidate
from .decide.verdict import verdict
from .detect.detector import Detector
from .imaging.pyramid import Pyramid
from .imaging.quality import fault_of
from .inference import NATIVE, Runtime, run_now
from .load import Photo, Source
from .reading import Reading
from .search import WORKING_SIDE, Search

DETECTOR_FILE, CLASSIFIER_FILE = "finder.onnx", "reader.onnx"


def shipped_models() -> Path:
    return Path(str(resources.files("pipsight.models")))


class Reader:
    """Reads the upward faces of the dice in a picture. One reader may serve many threads."""

    def __init__(self, model_dir: str | Path | None = None, *, runtime: Runtime = NATIVE) -> None:
        """Use the shipped networks, or those in `model_dir`. Raises `BadModel`."""
        folder = shipped_models() if model_dir is None else Path(model_dir)
        self._detector, self._classifier = (
            Detector(folder / DETECTOR_FILE, runtime),
            Classifier(folder / CLASSIFIER_FILE, runtime),
        )
        self._runtime = runtime

    def read(self, source: Source, expect: int | None = None) -> Reading:
        """Read an image file's bytes or path, or an array of BGR bytes. Raises `BadPhoto`.

        `expect` settles doubtful candidates. It never invents a die and never hides a clear one.
        """
        return run_now(self.read_async(source, expect))

    async def read_async(self, source: Source, expect: int | None = None) -> Reading:
        """`read`, for a runtime that must be awaited."""
        return (await self._readings(source, [expect]))[0]

    async def _readings(self, source: Source, hints: list[int | None]) -> list[Reading]:
        """The hint has no say in the search, so one search serves any number of them."""
        photo = await self._runtime.open(source)
        candidates = await self._candidates(photo)
        readings = [verdict(candidates, photo.width, photo.height, expect) for expect in hints]
        if all(reading.dice for reading in readings):
            return readings
        # A bad picture shows no dice whether there are any or not.
        whole = Pyramid(photo.pixels(WORKING_SIDE), (photo.width, photo.height)).shrunk(320)
        fault = fault_of(whole, least_light=24, least_sharpness=0.45)
        return [replace(each, doubt=fault) if fault and not each.dice else each for each in readings]

    async def _candidates(self, photo: Photo) -> list[Candidate]:
        return await Search(self._detector, self._classifier, photo).run()
