"""A card of boxes, from the names of those that are filled and as much as is known of their points."""

from collections.abc import Sequence

from pipsight.scoring.errors import BadSetup
from pipsight.scoring.games.boxes import DICE, THROWS, UPPER, UPPER_BONUS_AT, Card, Layout
from pipsight.scoring.phrases import Listed


def card_with(layout: Layout, filled: Sequence[tuple[str, int | None]], upper: int | None) -> Card:
    """A box without points holds 0, or its part of `upper`."""
    points: dict[str, int | None] = {}
    for spelling, given in filled:
        if (box := layout.find(spelling)) is None:
            raise layout.no_such_box(spelling)
        if given is not None and (first := points.get(box)) is not None and first != given:
            raise BadSetup(
                "The box {box} cannot hold both {first} and {given}.", box=box, first=first, given=given
            )
        if given is not None and all(layout.boxes[box].points(dice) != given for dice in THROWS) and given:
            raise BadSetup("The box {box} cannot hold {given}.", box=box, given=given)
        points[box] = points.get(box) if given is None else given
    if len(points) == len(layout.names):
        raise BadSetup("Every box is filled, so there is nothing left to choose.")
    if upper is not None:
        points |= _shared_out(upper, {box: points[box] for box in UPPER if box in points})
    return Card(layout, tuple(points[box] or 0 if box in points else None for box in layout.names))


def _shared_out(upper: int, filled: dict[str, int | None]) -> dict[str, int]:
    """Some way for the filled upper boxes to make the total. All that earn the bonus are alike."""
    ways: dict[int, dict[str, int]] = {0: {}}
    for box, given in filled.items():
        face = UPPER.index(box) + 1
        options = range(0, DICE * face + 1, face) if given is None else [given]
        ways = {total + points: way | {box: points} for total, way in ways.items() for points in options}
    if upper in ways:
        return ways[upper]
    if UPPER_BONUS_AT <= upper <= max(ways):
        return ways[max(ways)]
    if not filled:
        raise BadSetup(
            "The upper total cannot be {upper} with no upper box filled. Say which are filled.", upper=upper
        )
    nearest = sorted(sorted(ways, key=lambda total: abs(total - upper))[:2])
    raise BadSetup(
        "The upper total cannot be {upper} with {filled} filled. Try {nearest}.",
        upper=upper,
        filled=Listed([*filled]),
        nearest=Listed(nearest, "or"),
    )
