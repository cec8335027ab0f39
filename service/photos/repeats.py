"""Whether a photo may show a throw that has been entered already."""

from collections import Counter

from pipsight.scoring import Match, Source
from pipsight.scoring.games.moves import Dice
from pipsight.service.game import Game
from pipsight.service.photos.dice import PhotoDice, dice_read
from pipsight.service.photos.places import lie_among, same_places, spots
from pipsight.service.photos.record import PhotoRecords
from pipsight.service.photos.standing import standing_steps
from pipsight.vision.reading import Reading

_RECORDS_CONSULTED = 8
_TOO_MANY_TO_MATCH_BY_CHANCE = 3


def repeats_last_photo(
    records: PhotoRecords, game: Game, reading: Reading, throw: PhotoDice | None = None
) -> bool:
    """Given the dice that are about to be entered, it also knows a photo that shows more or fewer of them.

    A photo that was undone does not count: this may be its retake.
    """
    recent = records.latest(game.id, _RECORDS_CONSULTED)
    standing = standing_steps(game.match) if recent else {}
    version = next((version for version in recent if version in standing), None)
    if version is None:
        return False
    last = recent[version]
    views = [spots(dice, last.width, last.height) for dice in (last.read, last.dice)]
    if throw is None:
        now = spots(dice_read(reading), reading.width, reading.height)
        return any(same_places(view, now) for view in views)
    now, faces = spots((die for die in throw if die.used), reading.width, reading.height), _faces(throw)
    if Counter(faces) <= Counter(die.value for die in last.dice) and any(lie_among(now, v) for v in views):
        return True
    then = spots((die for die in last.dice if die.used), last.width, last.height)
    return faces in (_faces(last.dice), standing[version].after.showing) and lie_among(then, now)


def repeats_unphotographed_throw(match: Match, throw: PhotoDice) -> bool:
    """A throw that was tapped in, or seen by the webcam, has only its faces to be known by."""
    faces, step = _faces(throw), match.last_step
    while step and step.move.verb not in ("roll", "keep"):
        step = step.previous
    return (
        step is not None
        and step.move.verb == "roll"
        and step.source in (Source.TAP, Source.CAMERA)
        and match.state.turns_played - step.before.turns_played <= 1
        and len(faces) >= _TOO_MANY_TO_MATCH_BY_CHANCE
        and faces in (step.move.dice, step.after.showing)
    )


def _faces(dice: PhotoDice) -> Dice:
    return tuple(sorted(die.value for die in dice if die.used))
