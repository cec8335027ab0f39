"""Decides which candidates are dice, and what is in doubt."""

from pipsight.vision.imaging.boxes import areas
from pipsight.vision.imaging.quality import fault_of
from pipsight.vision.reading import Die, Doubt, Reading

from .candidate import Candidate

_SURE_OF_VALUE = 0.985
_SURE_OF_DIE, _SURE_OF_EXPECTED_DIE = 0.99, 0.98
_SURE_OF_NO_MORE, _SURE_OF_NO_MORE_THAN_EXPECTED = 0.975, 0.965
"""A count that matches helps only a little, because the expected count can be wrong."""
_DOUBTFUL = (0.2, 0.8)
"""The expected count settles only dice with a chance between these."""
_HEAPED = 0.25
"""Faces so close may be one face twice, or have another between them."""
_FEWEST_PIXELS = 19
_FEW_PIXELS = 30


def verdict(candidates: list[Candidate], width: int, height: int, expect: int | None) -> Reading:
    chances = [candidate.die_chance for candidate in candidates]
    count = sum(chance >= 0.5 for chance in chances)
    most, fewest = (sum(chance >= least for chance in chances) for least in _DOUBTFUL)
    if expect is not None and fewest <= expect <= most:
        count = expect
    needed = _SURE_OF_EXPECTED_DIE if count == expect else _SURE_OF_DIE
    dice = sorted((_die(each, width, height, needed) for each in candidates[:count]), key=lambda die: die.box)
    doubt = None
    if expect is not None and count != expect:
        doubt = Doubt.WRONG_COUNT
    elif 1 - sum(chances[count:]) < (_SURE_OF_NO_MORE_THAN_EXPECTED if count == expect else _SURE_OF_NO_MORE):
        doubt = Doubt.MAYBE_MORE
    return Reading(width, height, tuple(dice), doubt)


def _die(candidate: Candidate, width: int, height: int, needed: float) -> Die:
    left, top, right, bottom = (int(edge) for edge in candidate.box.round().clip(0, (width, height) * 2))
    in_view = (right - left) * (bottom - top) / float(areas(candidate.box))
    confidence = candidate.die_chance * candidate.prediction.value_chance
    return Die(
        candidate.prediction.value, confidence, (left, top, right, bottom), _doubt(candidate, in_view, needed)
    )


def _doubt(candidate: Candidate, in_view: float, needed: float) -> Doubt | None:
    side, prediction = candidate.side, candidate.prediction
    legible = prediction.value_chance >= _SURE_OF_VALUE and prediction.unanimous and side >= _FEWEST_PIXELS
    hidden = prediction.hidden_chance > 0.3 or candidate.context.crowding > _HEAPED
    if in_view < 0.7 or (in_view < 0.93 and (hidden or not legible)):
        return Doubt.CUT_OFF
    if prediction.cocked_chance > 0.5:
        return Doubt.LEANING
    if legible and not hidden and candidate.die_chance >= needed:
        return None
    if side < _FEW_PIXELS:
        return Doubt.TOO_FAR
    if fault := fault_of(prediction.crop[12:-12, 12:-12], least_light=48, least_sharpness=0.3):
        return fault
    if candidate.die_chance < needed:
        return Doubt.MAYBE_NO_DIE
    if hidden:
        return Doubt.HIDDEN
    return Doubt.LEANING if prediction.cocked_chance > 0.2 else Doubt.UNCLEAR
