"""Puts what the reader and the watcher saw in the terms of the scoring, which knows nothing of pictures."""

from typing import TYPE_CHECKING

from pipsight.scoring.throws import GoneDie, Observation, Origin, SeenDie
from pipsight.vision.reading import Doubt, Reading

if TYPE_CHECKING:
    from pipsight.vision.watch import TableDie, Throw

_UNSEEN = "not-seen-rolling"


def seen_in_photo(reading: Reading) -> Observation:
    dice = tuple(SeenDie(die.value, die.box, die.doubt) for die in reading.dice)
    # The game says more about a wrong count than the reader's doubt does.
    doubt = None if reading.doubt is Doubt.WRONG_COUNT else reading.doubt
    return Observation(dice, dice, (reading.width, reading.height), doubt)


def seen_by_webcam(throw: "Throw") -> Observation:
    def seen(each: "TableDie") -> SeenDie:
        return SeenDie(each.die.value, each.die.box, each.die.doubt, track=each.number)

    # The game knows how many dice it waits for, which settles whether there may be one more.
    doubt = None if throw.doubt is Doubt.MAYBE_MORE else throw.doubt
    return Observation(
        tuple(map(seen, throw.thrown)),
        size=(throw.width, throw.height),
        doubt=doubt or (_UNSEEN if throw.unseen else None),
        origin=Origin.WEBCAM,
        still=tuple(seen(each) for each in throw.dice if not each.thrown),
        gone=tuple(GoneDie(die.number, die.value, die.seconds) for die in throw.gone),
    )


def why(doubt: str, origin: Origin = Origin.PHOTO) -> str:
    """The sentence for a doubt, for someone who holds a phone or who sits at a table."""
    if origin is not Origin.WEBCAM:
        return Doubt(doubt).message
    from pipsight.vision.watch import throw

    return throw.UNSEEN_WHY if doubt == _UNSEEN else throw.why(Doubt(doubt))
