"""From a photo to a reading."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .classify.classifier import Classifier
from .decide.candidate import Candidate
from .decide.posterior import expected_counts
from .decide.recall import recalled
from .decide.verdict import verdict
from .detect.detector import WHOLE, Detector, Part
from .imaging.pyramid import Pyramid
from .imaging.quality import fault_of
from .inference import NATIVE, Runtime, run_now
from .load import Photo, PhotoSource
from .memory import DiceMemory
from .model import load_model, shipped_models
from .reading import Count, Die, Doubt, Reading, Vantage
from .search import MOST_DICE, WORKING_SIDE, Search, TooManyDice


class Reader:
    """Reads the upward faces of the dice in a picture. One reader may serve many threads."""

    def __init__(self, model_dir: str | Path | None = None, *, runtime: Runtime = NATIVE) -> None:
        """Use the shipped networks, or those in `model_dir`. Raises `BadModel`."""
        model = load_model(shipped_models() if model_dir is None else Path(model_dir), runtime)
        self._detector = Detector(model.detector)
        self._classifier = Classifier(model.classifier, model.faces, model.calibration)
        self._runtime = runtime

    def read(
        self,
        source: PhotoSource,
        expect: Count | None = None,
        *,
        memory: DiceMemory | None = None,
        within: Part = WHOLE,
        vantage: Vantage | None = None,
    ) -> Reading:
        """Read an image file (its bytes, its path, or open), a Pillow image or an array of BGR bytes.

        `expect` is evidence about the count. It never invents a die and never hides a clear one.
        `memory` is what earlier pictures taught about these dice, and `within` the part to search.
        `vantage` is what a fixed camera knows. Raises `BadPhoto`.
        """
        return run_now(self.read_async(source, expect, memory=memory, within=within, vantage=vantage))

    async def read_async(
        self,
        source: PhotoSource,
        expect: Count | None = None,
        *,
        memory: DiceMemory | None = None,
        within: Part = WHOLE,
        vantage: Vantage | None = None,
    ) -> Reading:
        """`read`, for a runtime that must be awaited."""
        most_expected = max(expected_counts(expect), default=0)
        photo = await self._runtime.open(source)
        earlier = vantage.earlier.scaled_to(photo.width, photo.height).dice if vantage else ()
        search = self._search(photo, max(MOST_DICE, 2 * most_expected), within, earlier)

        def weighed(candidates: list[Candidate]) -> Reading:
            return decided(recalled(candidates, memory) if memory else candidates, photo, expect)

        try:
            reading = weighed(await search.run())
            is_short = len(reading.dice) < most_expected
            if vantage and vantage.at_rest and (is_short or any(die.doubt for die in reading.dice)):
                reading = weighed(await search.look_closer())
        except TooManyDice:
            return Reading(photo.width, photo.height, (), Doubt.TOO_MANY)
        return reading

    def _search(
        self, photo: Photo, most_dice: int = MOST_DICE, within: Part = WHOLE, earlier: Sequence[Die] = ()
    ) -> Search:
        return Search(self._detector, self._classifier, photo, most_dice, within, earlier)


def decided(candidates: list[Candidate], photo: Photo, expect: Count | None) -> Reading:
    reading = verdict(candidates, photo.width, photo.height, expect)
    return reading if reading.dice else replace(reading, doubt=picture_fault(photo) or reading.doubt)


def picture_fault(photo: Photo) -> Doubt | None:
    """A bad picture shows no dice whether there are any or not."""
    whole = Pyramid(photo.pixels(WORKING_SIDE), (photo.width, photo.height)).shrunk(320)
    return fault_of(whole, least_light=24)
