"""What dice are worth in Farkle. Tables differ, and the rules and the solver work from any of these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from pipsight.scoring.phrases import tr

from .dice import handfuls
from .moves import Dice

_SINGLES = {1: 100, 5: 50}
_STRAIGHT, _THREE_PAIRS, _FOUR_AND_A_PAIR, _TWO_TRIPLES = (1, 1, 1, 1, 1, 1), (2, 2, 2), (2, 4), (3, 3)
_USUAL_PATTERNS = {_STRAIGHT: 1500, _THREE_PAIRS: 1500, _FOUR_AND_A_PAIR: 1500, _TWO_TRIPLES: 2500}
_USUAL_MANY = {4: 1000, 5: 2000, 6: 3000}


@dataclass(frozen=True)
class Scoring:
    label: str
    three_ones: int = 1000
    many_alike: Mapping[int, int] = field(default_factory=dict)
    """The points of four, five and six alike, whatever their face."""
    times_three_alike: Mapping[int, int] = field(default_factory=dict)
    """Or how many times the points of three of that face they are."""
    patterns: Mapping[tuple[int, ...], int] = field(default_factory=dict)
    """The points of six dice, by how many show each face."""

    def alike(self, face: int, count: int) -> int:
        """0 unless all these dice score."""
        three = self.three_ones if face == 1 else 100 * face
        triples, singles = divmod(count, 3)
        apart = triples * three + singles * _SINGLES.get(face, 0) if face in _SINGLES or not singles else 0
        return max(apart, self.many_alike.get(count, 0), self.times_three_alike.get(count, 0) * three)


SCORINGS: Mapping[str, Scoring] = {
    "standard": Scoring(tr("Three 1s are 1,000"), many_alike=_USUAL_MANY, patterns=_USUAL_PATTERNS),
    "boxed": Scoring(
        tr("Three 1s are 300, as in shops"), three_ones=300, many_alike=_USUAL_MANY, patterns=_USUAL_PATTERNS
    ),
    "adding": Scoring(
        tr("Four to six alike: ×2, ×3, ×4"),
        times_three_alike={4: 2, 5: 3, 6: 4},
        patterns={_STRAIGHT: 1500, _THREE_PAIRS: 750},
    ),
    "doubling": Scoring(
        tr("Four to six alike: ×2, ×4, ×8"),
        times_three_alike={4: 2, 5: 4, 6: 8},
        patterns={_STRAIGHT: 1500, _THREE_PAIRS: 1500},
    ),
    "simple": Scoring(tr("Only 1s, 5s and three alike")),
}


@cache
def keep_points(kept: Dice, scoring: str) -> int | None:
    """The best score in which every one of these dice takes part, or None if there is none."""
    table, counts = SCORINGS[scoring], {face: kept.count(face) for face in kept}
    parts = [table.alike(face, count) for face, count in counts.items()]
    together = table.patterns.get(tuple(sorted(counts.values())), 0)
    return max(sum(parts) if all(parts) else 0, together) or None


@cache
def keeps(dice: Dice, scoring: str) -> Mapping[Dice, int]:
    """Every legal keep from a throw, with its points, best first. Empty for a Farkle."""
    every = (kept for size in range(1, len(dice) + 1) for kept in handfuls(dice, size))
    scored = [(kept, points) for kept in every if (points := keep_points(kept, scoring))]
    return dict(sorted(scored, key=lambda pair: -pair[1]))


@cache
def examples(scoring: str) -> Mapping[str, int]:
    """Dice that show what a table pays, with their points."""
    shown = "1 5 111 444 4444 44444 444444 123456 224466 444466 333444"
    priced = ((dice, keep_points(tuple(map(int, dice)), scoring)) for dice in shown.split())
    return {dice: points for dice, points in priced if points}
