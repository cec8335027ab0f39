"""What the table has taught: the spare, where the dice lay, and whether kept dice are carried off."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, islice, product

from pipsight.scoring.games.moves import Dice
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.steps import Source, Step, steps_to

from .observation import Channel, Observation, Role, faces
from .places import lie_among, places
from .questions import Reason
from .sequences import due_throw

INTERPRETATIONS_KEPT = 24
_STEPS_CONSULTED = 400
_MOST_SUBSETS = 100
_RARE = 0.1
_TOO_MANY_TO_MATCH_BY_CHANCE = 3


@dataclass(frozen=True)
class Interpretation:
    """What an observation comes to: each die's role, and the moves to make."""

    seen: Observation
    moves: tuple[str, ...] = ()
    spare: Dice = ()
    """The faces that are believed to lie about unused after it."""
    version: int = 0
    """The one that its throw made, once it has been entered."""


Memory = tuple[Interpretation, ...]
"""Those that were entered last, newest first."""


def standing_steps(match: Match, most: int | None = None) -> dict[int, Step]:
    """The moves that stand, by the version that made each, and by that of the move which it corrects."""
    steps = steps_to(match.last_step, most)[::-1]
    return {version: step for step in steps for version in (step.origin, step.entry)}


class Recall:
    """A memory, read against the match as it now stands."""

    def __init__(self, match: Match, memory: Memory, channel: Channel) -> None:
        self._match, self._channel = match, channel
        self._wanted = due_throw(match.state)
        # An undo does not take a spare off the lawn.
        self._latest = memory[0] if memory else Interpretation(Observation(()))
        steps = standing_steps(match, _STEPS_CONSULTED) if memory else {}
        self.standing = [(each.seen, steps[each.version]) for each in memory if each.version in steps]
        """Those whose throws stand, newest first. The retake of one that was undone is no repeat."""

    @cached_property
    def spare(self) -> Dice:
        """The faces that idle dice may show. Where players have their own, each one's last throw is one."""
        by_seat: dict[int, Dice] = {}
        step = self._match.last_step if self._latest.spare and self._wanted.own_dice else None
        while step and step.entry >= self._latest.version:
            if step.move.verb == "roll" and step.seat != self._match.state.seat:
                by_seat.setdefault(step.seat, step.move.dice)
            step = step.previous
        return (*self._latest.spare, *(face for dice in reversed(by_seat.values()) for face in dice))

    @property
    def lasting_spare(self) -> Dice:
        """Those to go on believing in, if the next picture shows none."""
        return self.spare[-max(len(self._latest.spare), self._wanted.idle) :]

    @property
    def any_face_may_be_spare(self) -> bool:
        """One was just in view and the dice have been gathered since, so another may have been left."""
        gathered = not (self._wanted.aside or self._wanted.may_keep or self._wanted.own_dice)
        return gathered and bool(self._latest.spare and self._latest.seen.left_out)

    @property
    def carried_off(self) -> bool:
        """Whether the dice set aside were out of the picture, the last time that there were any."""
        shown = [seen for seen, step in self.standing if step.before.wanted and step.before.wanted.aside]
        return self._channel is Channel.PIPE or bool(shown and not faces(shown[0].dice, Role.ASIDE))

    @property
    def keeps_entered(self) -> list[bool]:
        """For each of the mover's re-throws, newest first, whether a keep was entered before it."""
        steps = steps_to(self._match.last_step, _STEPS_CONSULTED)[::-1]
        mine = (each for each in steps if each.seat == self._match.state.seat)
        verbs = (each.move.verb for each in mine if each.before.wanted and each.before.wanted.may_keep)
        return [verb == "keep" for verb in verbs if verb in ("keep", "roll")]

    def with_idle_marked(self, seen: Observation) -> Observation:
        """Marks as unmoved the dice that lie as the last picture's idle ones did."""
        last, idle = self._latest.seen, len(self._latest.seen.left_out)
        if not idle or seen.tracked or any(die.moved is not None for die in seen.dice):
            return seen
        # A throw may have been taken back just because the wrong die was left out.
        if not self.standing or self.standing[0][0] is not last:
            return seen
        # One die's place in the frame is too little to tell two players' dice apart by itself.
        if self._wanted.own_dice and idle == 1 and faces(seen.counted) == faces(last.dice):
            return seen
        before = places(last.dice if self._wanted.own_dice else last.left_out, last.size)
        likely = [die for die in seen.counted if die.box and die.value in self.spare]
        subsets = list(islice(combinations(likely, idle), _MOST_SUBSETS))
        for pairs in (False, True):
            fitting = [dice for dice in subsets if lie_among(places(dice, seen.size), before, pairs)]
            if len({faces(dice) for dice in fitting}) == 1:
                marked = (replace(die, moved=False) if die in fitting[0] else die for die in seen.dice)
                return replace(seen, dice=tuple(marked))
        return seen

    def is_last_picture(self, seen: Observation) -> bool:
        if seen.read and all(die.moved is False for die in seen.read):
            return bool(self.standing)
        if any(die.moved for die in seen.read) and len(seen.read) < _TOO_MANY_TO_MATCH_BY_CHANCE:
            return False
        now = places(seen.read, seen.size)
        views = [places(dice, last.size) for last, _ in self.standing[:1] for dice in (last.read, last.dice)]
        return any(len(view) == len(now) and lie_among(now, view) for view in views)

    def repeats(self, seen: Observation) -> Reason | None:
        """Whether a throw may have been entered already, from a picture with more or fewer dice or none."""
        now, shown = places(seen.counted, seen.size), faces(seen.counted)
        for last, made in self.standing[: not any(die.moved for die in seen.counted)]:
            views = (places(dice, last.size) for dice in (last.read, last.dice))
            closer = Counter(shown) <= Counter(faces(last.dice)) and any(lie_among(now, v) for v in views)
            wider = shown in (faces(last.counted), made.after.showing)
            if closer or (wider and lie_among(places(last.counted, last.size), now)):
                return Reason.SAME_PLACES
        # A throw that was tapped in, or seen by the webcam, has only its faces to be known by.
        step = self._match.last_step
        while step and step.move.verb not in ("roll", "keep"):
            step = step.previous
        if step is None or step.move.verb != "roll" or step.source not in (Source.TAP, Source.CAMERA):
            return None
        recent = self._match.state.turns_played - step.before.turns_played <= 1
        alike = len(shown) >= _TOO_MANY_TO_MATCH_BY_CHANCE and shown in (step.move.dice, step.after.showing)
        return Reason.SAME_FACES if recent and alike else None


def likely_counts(match: Match, memory: Memory, channel: Channel) -> dict[int, float] | None:
    """How many dice the next picture may show, each count with its weight. It is a hint for the reader."""
    wanted, recall = due_throw(match.state), Recall(match, memory, channel)
    if not wanted.count:
        return None
    in_play = dict.fromkeys(range(1, len(wanted.may_keep)), _RARE) | {wanted.count: 1.0}
    if wanted.aside:
        in_play[wanted.count + len(wanted.aside)] = 1 / 3 if recall.carried_off else 3.0
    spares = range(1, max(wanted.idle, len(recall.lasting_spare)) + 1)
    idle = {0: 1.0} | dict.fromkeys(spares, 1.0 if recall.spare or wanted.own_dice else _RARE)
    counts: dict[int, float] = defaultdict(float)
    for (some, weight), (more, chance) in product(in_play.items(), idle.items()):
        counts[some + more] += weight * chance
    return dict(counts)
