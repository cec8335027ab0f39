"""Decides which candidates are dice, and what is in doubt."""

import math
from statistics import median

from pipsight.vision.imaging.boxes import areas
from pipsight.vision.imaging.quality import fault_of
from pipsight.vision.reading import Box, Count, Die, Doubt, Reading

from .candidate import LOOKS_ALIKE, Candidate, clear_dice
from .posterior import OVERLOOKED, expected_counts, posterior

_SURE_OF_DIE = 0.99
"""A real table holds things that no calibration has seen, so being a die must be surer than the rest."""
SURE_OF_VALUE = 0.985
_HEAPED = 0.25
"""Faces so close may be one face twice, or have another between them."""
_MAY_LEAN = 0.2
_FEWEST_PIXELS = 19
_FEW_PIXELS = 30
_GRAZING = 0.85
"""An upright stick of length 1 looks so long from 32 degrees above."""
_HIDES_ANOTHER = 0.003


def verdict(candidates: list[Candidate], width: int, height: int, expect: Count | None) -> Reading:
    """`candidates` are likeliest first."""
    expected = expected_counts(expect)
    throw = posterior([each.die_chance for each in candidates], expected, _overlooked(candidates))
    chosen, others = candidates[: throw.count], candidates[throw.count :]
    risks = [1 - throw.marginals[at] * each.prediction.value_chance for at, each in enumerate(chosen)]
    risks.append(sum(throw.marginals[throw.count :]))
    right = throw.chance * math.prod(each.prediction.value_chance for each in chosen)
    most_risk = candidates[0].prediction.calibration.most_risk if candidates else 1
    blamed = _blamed(risks, most_risk) if 1 - right >= most_risk else set()
    blamed |= {at for at in range(throw.count) if throw.marginals[at] < _SURE_OF_DIE}
    blamed |= {at for at, each in enumerate(chosen) if each.prediction.value_chance < SURE_OF_VALUE}
    promising = chosen or any(each.score > LOOKS_ALIKE for each in candidates)
    # A lone die of a strange kind has no other to vouch for it, so "no dice" is held to half the risk.
    risk_of_more = risks[-1] * (1 if chosen else 2)
    if promising and not expected and risk_of_more >= candidates[0].prediction.calibration.most_risk_of_more:
        blamed.add(throw.count)

    def as_die(at: int, doubt: Doubt | None) -> Die:
        prediction = candidates[at].prediction
        confidence, box = throw.marginals[at] * prediction.value_chance, _box(candidates[at], width, height)
        looks = prediction.appearance, complex(*prediction.upward)
        is_plain = (
            prediction.unanimous and prediction.cocked_chance < _MAY_LEAN and not _is_hidden(candidates[at])
        )
        return Die(prediction.value, confidence, box, doubt, *looks, prediction.value_chance * is_plain)

    dice = [
        as_die(at, _doubt(each, (width, height), throw.marginals[at], at in blamed))
        for at, each in enumerate(chosen)
    ]
    rejected = tuple(as_die(at, Doubt.MAYBE_NO_DIE) for at, _ in enumerate(others, throw.count))
    doubt = Doubt.MAYBE_MORE if throw.count in blamed else None
    if expected and throw.count not in expected:
        doubt = Doubt.WRONG_COUNT
    return Reading(width, height, tuple(sorted(dice, key=lambda die: die.box)), doubt, rejected)


def _overlooked(candidates: list[Candidate]) -> float:
    """From low enough, one die can hide another whole."""
    slants = [math.hypot(*each.prediction.upward) for each in clear_dice(candidates)]
    return OVERLOOKED + _HIDES_ANOTHER * len(slants) * bool(slants and median(slants) > _GRAZING)


def _blamed(risks: list[float], most_risk: float) -> set[int]:
    """The greatest risk, and as few more as leave the rest under the limit."""
    order = sorted(range(len(risks)), key=lambda at: -risks[at])
    count = 1
    while sum(risks[at] for at in order[count:]) >= most_risk:
        count += 1
    return set(order[:count])


def _box(candidate: Candidate, width: int, height: int) -> Box:
    left, top, right, bottom = candidate.box.round().clip(0, (width, height) * 2).astype(int).tolist()
    return left, top, right, bottom


def _is_hidden(candidate: Candidate) -> bool:
    return candidate.prediction.hidden_chance > 0.3 or candidate.context.crowding > _HEAPED


def _doubt(candidate: Candidate, size: tuple[int, int], die_chance: float, risky: bool) -> Doubt | None:
    side, prediction = candidate.side, candidate.prediction
    in_view = float(areas(candidate.box.clip(0, size * 2)) / areas(candidate.box))
    maybe_no_die = risky and die_chance < prediction.value_chance
    legible = (maybe_no_die or not risky) and prediction.unanimous and side >= _FEWEST_PIXELS
    hidden = _is_hidden(candidate)
    if in_view < 0.7 or (in_view < 0.93 and hidden) or (in_view < 0.99 and (risky or not legible)):
        return Doubt.CUT_OFF
    if prediction.cocked_chance > 0.5:
        return Doubt.LEANING
    if legible and not hidden and not risky:
        return None
    if side < _FEW_PIXELS:
        return Doubt.TOO_FAR
    if fault := fault_of(prediction.crop, least_light=48):
        return fault
    if maybe_no_die:
        return Doubt.MAYBE_NO_DIE
    if hidden:
        return Doubt.HIDDEN
    if prediction.cocked_chance > _MAY_LEAN:
        return Doubt.LEANING
    return Doubt.TOO_LOW if math.hypot(*prediction.upward) > _GRAZING else Doubt.UNCLEAR
