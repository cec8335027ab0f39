"""The dice of one photo, as the reader found them and as a person has put them right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from pipsight.service import limits
from pipsight.service.errors import BadRequest
from pipsight.service.fields import Fields
from pipsight.vision.reading import Box, Doubt, Reading


@dataclass(frozen=True)
class PhotoDie:
    value: int
    box: Box | None
    """None for a die that a person added."""
    doubt: Doubt | None = None
    used: bool = True
    aside: bool = False
    """Kept or stuck from an earlier throw of the turn."""

    def to_json(self) -> dict[str, Any]:
        json: dict[str, Any] = {"value": self.value, "box": self.box and list(self.box), "used": self.used}
        if self.aside:
            json["aside"] = True
        if self.doubt:
            json |= {"doubt": self.doubt.value, "why": self.doubt.message}
        return json

    @classmethod
    def from_json(cls, die: Fields) -> Self:
        if not 1 <= die.integer("value") <= 6:
            raise BadRequest(f"A die shows 1 to 6, not {die.integer('value')}.")
        box = None
        if die.optional("box", list) is not None:
            edges = die.list_of("box", int)
            if len(edges) != 4 or edges[0] >= edges[2] or edges[1] >= edges[3]:
                raise BadRequest('"box" is left, top, right and bottom, or null for a die that was added.')
            box = edges[0], edges[1], edges[2], edges[3]
        doubt = die.optional_text("doubt")
        return cls(
            die.integer("value"),
            box,
            None if doubt is None else Doubt(doubt) if doubt in tuple(Doubt) else Doubt.UNCLEAR,
            used=die.optional("used", bool) is not False,
            aside=bool(die.optional("aside", bool)),
        )


PhotoDice = tuple[PhotoDie, ...]


def dice_read(reading: Reading) -> PhotoDice:
    return tuple(PhotoDie(die.value, die.box, die.doubt) for die in reading.dice)


def left_out(dice: PhotoDice, as_read: PhotoDice) -> PhotoDice:
    """The real dice that take no part. One that the reader itself suspected is taken for a phantom."""
    suspects = {die.box for die in as_read if die.doubt is Doubt.MAYBE_NO_DIE}
    return tuple(die for die in dice if not die.used and die.box and die.box not in suspects)


def dice_from_json(fields: Fields, name: str) -> PhotoDice:
    dice = fields.objects(name)
    if len(dice) > limits.DICE_IN_A_PHOTO:
        raise BadRequest(f"A photo holds at most {limits.DICE_IN_A_PHOTO} dice.")
    return tuple(PhotoDie.from_json(die) for die in dice)


def dice_json(dice: Sequence[PhotoDie]) -> list[dict[str, Any]]:
    return [die.to_json() for die in dice]
