"""The throws that were entered, as the camera saw them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from pipsight.vision.track.association import pair_up
from pipsight.vision.track.settings import SETTINGS as S
from pipsight.vision.track.visits import Visit

from .due import DueThrow
from .known import Known
from .passed import Passed
from .sorting import Sorted
from .walk import Walk


class Look:
    """Dice as they were seen at one moment, ready to be remembered."""

    def __init__(self, walk: Walk, dice: Sorted, wanted: DueThrow, entered: list[Visit]) -> None:
        self.dice, self.wanted, self.seconds = dice, wanted, walk.now
        self.beyond = [each for each in walk.beside if each.known_as is None and each not in dice.thrown]
        """New dice that were seen with these, and are no part of the throw."""
        self.numbers = {track: track.number for track in dice.thrown if track in walk.tracks} | dice.still
        for track in walk.beside:
            number = track.known_as or track.number
            if track not in dice.idle and number not in self.numbers.values():
                self.numbers[track] = number
        # A die that lay still keeps the face that a better view gave it. A doubtful one could be any die.
        faces = {old.number: old.die for each in entered for old in each.dice if not old.die.doubt}
        seen = {number: track.sighting(walk.ground.frame) for track, number in self.numbers.items()}
        layout = [
            replace(each, number=number, die=faces.get(number, each.die) if each.die.doubt else each.die)
            for number, each in seen.items()
        ]
        self.visit = Visit(walk.ground, layout)


class Entries:
    def __init__(self, walk: Walk, known: Known) -> None:
        self.visits: list[Visit] = []
        """That of the last throw, and perhaps an older one that shows a spare."""
        self.last: Look | None = None
        self._walk, self._known = walk, known

    def add(self, look: Look, seconds: float, left_out: Iterable[int], keep_passed: bool) -> None:
        walk, dice, wanted = self._walk, look.dice, look.wanted
        passed = sorted((each for each in dice.thrown if each.has_left), key=lambda each: each.heed)
        faces = [*enumerate(left_out)]
        out = pair_up(passed, faces, lambda each, face: 0 if each.die.value == face[1] else None)
        idle = dice.idle | {each: each.number for each in (*out.values(), *look.beyond)}
        played = {each: each.number for each in dice.thrown if each not in idle} | dice.still
        self._known.add(played, idle, wanted)
        self._known.note_the_spread(dice.thrown)
        walk.entered_at, numbers = seconds, look.numbers | idle
        walk.forget(each for each in walk.tracks if each.has_left and each not in numbers and not keep_passed)
        for track, number in numbers.items():
            track.known_as, track.told = number, track.told or None
        spares = wanted.spares - set(look.numbers.values())
        with_spares = [old for old in self.visits if any(die.number in spares for die in old.dice)]
        self.visits, self.last = [look.visit, *with_spares[:1]], look

    def found_late(self, new: list[Passed], wanted: DueThrow) -> list[Passed]:
        """Dice that lay there when the last throw was entered, though nothing accounts for them.

        Then a spare may have made up its count. They are too few for a whole throw, nothing was picked up,
        and no kept die or known spare that is still at large has their faces.
        """
        walk, look = self._walk, self.last
        if not (look and 0 < len(new) < min(wanted.to_throw + len(wanted.kept) or S.pattern, S.pattern)):
            return []
        if walk.lost_at > walk.entered_at or any(each not in walk.tracks for each in look.numbers):
            return []
        at_large = Counter(look.wanted.kept) - Counter(each.die.value for each in look.dice.still)
        at_large += Counter(each.die.value for each in look.dice.thrown if each not in look.numbers)
        at_large += self._known.idle_faces({each.known_as or 0 for each in walk.tracks})
        lying = [each for each in new if each.rest >= 1 and not (each.die.doubt or each.unrest)]
        soon = [each for each in lying if each.first_seen < walk.entered_at + S.long_gap]
        return [each for each in soon if each.die.value not in at_large]
