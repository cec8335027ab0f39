"""A photo is a visit of one frame: the ground tells which of its dice lie as they did in the last one."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pipsight.scoring.memo import Memo
from pipsight.scoring.throws.holder import throws_since
from pipsight.scoring.throws.memory import Memory, standing_steps
from pipsight.scoring.throws.observation import Observation
from pipsight.service.game import Game
from pipsight.vision.reading import Reading

if TYPE_CHECKING:
    from pipsight.vision.load import Photo
    from pipsight.vision.track.visits import Visit

_MOST_VISITS = 12


class PhotoGround:
    """Its small pictures are never stored, so after a restart there are only the dice's patterns to go by."""

    def __init__(self) -> None:
        self._visits: Memo[Visit] = Memo(_MOST_VISITS)

    def marked(
        self, game: Game, memory: Memory, seen: Observation, photo: "Photo", reading: Reading
    ) -> Observation:
        """No die is marked as new in its place, since the photo may be an earlier one."""
        from pipsight.vision.track.visits import Visit, recognise

        last = memory[0] if memory else None
        earlier = last and self._visits.get(_key(game, last.seen))
        visit = self._visits.make_once(_key(game, seen), lambda: Visit.of_photo(photo, reading))
        if not (last and earlier) or throws_since(game.match, last.version):
            return seen
        found = recognise(earlier, visit)
        if not (found.same_ground and last.version in standing_steps(game.match)):
            return seen
        still = {visit.dice.index(each) for each in found.certain}
        dice = tuple(replace(die, moved=False) if at in still else die for at, die in enumerate(seen.dice))
        return replace(seen, dice=dice, read=dice)


def _key(game: Game, seen: Observation) -> tuple[object, ...]:
    return game.id, *((die.value, *(die.box or ())) for die in seen.read)
