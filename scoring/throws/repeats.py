"""Whether dice that nobody saw roll may be a throw that has been entered already."""

from itertools import combinations

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.steps import Source, Step

from .memory import Recall
from .observation import Observation, faces
from .places import coincide, lie_among, places, some_lie_among
from .questions import Reason
from .sequences import due_throw

_A_PAIR, _A_PATTERN = 2, 3
_KNOWN_AMONG_MANY = 5
"""So many dice are told by their pattern from those of every picture that is remembered."""


class Repeats:
    def __init__(self, match: Match, recall: Recall) -> None:
        self._match, self._standing = match, recall.standing
        self._roll = _last_roll(match)
        self._last = next((seen for seen, step in self._standing[:1] if step == self._roll), None)
        """The picture of the last throw, if it had one."""

    def as_read(self, seen: Observation) -> Reason | None:
        """Before any die has a role."""
        # The ground says more than a pattern can, and the last picture of a walk has no pattern to speak of.
        if {True, False} <= {die.moved for die in seen.read} or any(die.elsewhere for die in seen.read):
            return self._same_faces(seen)
        if self._is_last_picture(seen):
            return Reason.SAME_PLACES
        return Reason.EARLIER_PICTURE if self._is_earlier_picture(seen) else self._same_faces(seen)

    def as_cast(self, seen: Observation) -> Reason | None:
        """With the dice put right and the idle ones left out, it may be a closer or a wider view."""
        now, shown = places(seen.counted, seen.size), faces(seen.counted)
        for last, made in self._standing[: not any(die.moved for die in seen.counted)]:
            views = (places(dice, last.size) for dice in (last.read, last.dice))
            closer = self._may_be_part(shown, last) and any(lie_among(now, view) for view in views)
            wider = shown in (faces(last.counted), made.after.showing)
            if closer or (wider and lie_among(places(last.counted, last.size), now)):
                return Reason.SAME_PLACES
        return self._same_faces(seen)

    def _may_be_part(self, shown: Dice, last: Observation) -> bool:
        """After a keep, that is of all the dice or of those to be thrown. Any other likeness is chance."""
        keep = self._match.last_step
        if keep and keep.move.verb == "keep":
            return shown in (keep.before.showing, without(keep.before.showing, keep.move.dice))
        return without(faces(last.dice), shown) is not None

    def shows_the_last_throw(self, seen: Observation) -> bool:
        """Whether a retake has its faces, or all but one of its dice where they lay."""
        roll, last = self._roll, self._last
        if roll and faces(seen.counted) in (roll.move.dice, roll.after.showing, last and faces(last.read)):
            return True
        before = places(last.read, last.size) if last else []
        return some_lie_among(places(seen.counted, seen.size), before, max(len(before) - 1, 2))

    def _is_last_picture(self, seen: Observation) -> bool:
        if seen.read and all(die.moved is False for die in seen.read):
            return bool(self._standing)
        if any(die.moved for die in seen.read) and len(seen.read) < _A_PATTERN:
            return False
        now = places(seen.read, seen.size)
        views = [places(dice, last.size) for last, _ in self._standing[:1] for dice in (last.read, last.dice)]
        return any(len(view) == len(now) and lie_among(now, view) for view in views)

    def _is_earlier_picture(self, seen: Observation) -> bool:
        now = places(seen.read, seen.size)
        throws = [earlier for earlier, _ in self._standing]
        pictures = [*throws[1:], *(part for throw in throws for part in throw.earlier)]
        views = (places(earlier.read, earlier.size) for earlier in pictures)
        for view in (view for view in views if now and len(view) == len(now)):
            same_frame = all(any(coincide(place, other) for other in view) for place in now)
            if same_frame or (len(now) >= _KNOWN_AMONG_MANY and lie_among(now, view)):
                return True
        return False

    def _same_faces(self, seen: Observation) -> Reason | None:
        """Dice get pushed into a row, so new places alone make no new throw."""
        roll, last, shown = self._roll, self._last, faces(seen.counted)
        if roll is None or not shown:
            return None
        if last and len(last.in_view) == len(seen.in_view) == len(seen.counted + seen.left_out):
            same = faces(seen.in_view) == faces(last.in_view)
        else:
            same = shown in (roll.move.dice, roll.after.showing, last and faces(last.counted))
        if not same or self._follows_a_keep(seen, roll):
            return None
        nudged = due_throw(self._match.state).may_keep or not self._match.state.wanted
        return (
            Reason.NUDGED if nudged and any(die.moved is False for die in seen.counted) else Reason.SAME_FACES
        )

    def _follows_a_keep(self, seen: Observation, roll: Step) -> bool:
        """To enter a keep is to say that a throw follows, unless the kept dice have been moved about too."""
        keep = self._match.last_step
        if keep is None or keep.move.verb != "keep":
            return False
        if without(faces(seen.counted), roll.after.showing) is None:
            return True
        kept, before = keep.move.dice, places(self._last.dice, self._last.size) if self._last else []
        if len(kept) < _A_PAIR and not any(die.moved is not None for die in seen.counted):
            return True  # A photo cannot show that so few have stayed.
        if any(die.moved is not None for die in seen.counted):
            return (
                bool(kept) and without(faces(d for d in seen.counted if d.moved is False), kept) is not None
            )
        ways = (dice for dice in combinations(seen.counted, len(kept)) if faces(dice) == kept)
        return any(lie_among(places(dice, seen.size), before, pairs=True) for dice in ways)


def left_lying(match: Match) -> Dice:
    """The dice of a person's last throw, and those that had been set aside before it."""
    roll = _last_roll(match)
    return (*due_throw(roll.before).aside, *roll.move.dice) if roll else ()


def _last_roll(match: Match) -> Step | None:
    """A person's last throw, unless someone has played a turn without dice since."""
    step, turns = match.last_step, set[int]()
    while step and len(turns) < 2:
        if step.source is not Source.COMPUTER:
            turns.add(step.before.turns_played)
            if step.move.verb == "roll":
                return step if len(turns) == 1 else None
        step = step.previous
    return None
