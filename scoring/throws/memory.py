"""What the table has taught: the spare, where the dice lay, and whether kept dice are carried off."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import combinations, islice, product

from pipsight.scoring.games.moves import Dice
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.steps import Source, Step, steps_to

from .observation import Observation, Role, SeenDice, SeenDie, faces
from .places import coincide, lie_among, places
from .sequences import due_throw

INTERPRETATIONS_KEPT = 24
_STEPS_CONSULTED = 400
_MOST_SUBSETS = 100
_RARE = 0.1
_MOST_IN_A_THROW = 7
"""With a spare."""


class Keeping(IntEnum):
    GOOD = 0
    """The best keep, or the next best."""
    POOR = 1
    POOR_FROM_THE_BUCKET = 2
    """Dice were even taken back out of it for a poor one."""


@dataclass(frozen=True)
class Interpretation:
    """What an observation comes to: each die's role, and the moves to make."""

    seen: Observation
    moves: tuple[str, ...] = ()
    spare: Dice = ()
    """The faces that are believed to lie about unused after it."""
    version: int = 0
    """The one that its throw made, once it has been entered."""
    keeping: Keeping = Keeping.GOOD
    """The worst that a webcam has seen at this table so far."""

    @property
    def roll(self) -> str | None:
        """The move that enters the dice, which for a retake is inside a correction."""
        found = re.search(r"roll \d+", self.moves[-1]) if self.moves else None
        return found[0] if found else None


Memory = tuple[Interpretation, ...]
"""Those that were entered last, newest first."""


def standing_steps(match: Match, most: int | None = None) -> dict[int, Step]:
    """The moves that stand, by the version that made each, and by that of the move which it corrects.

    A retake may show other dice than the picture that it replaces, so it does not stand for that one.
    """
    steps = {}
    for step in steps_to(match.last_step, most)[::-1]:
        steps[step.entry] = step
        if step.corrected and match.at(step.entry).since(step.entry - 1)[0].source is not Source.PHOTO:
            steps[step.origin] = step
    return steps


class Recall:
    """A memory, read against the match as it now stands."""

    def __init__(self, match: Match, memory: Memory) -> None:
        self._match = match
        self._wanted = due_throw(match.state)
        # An undo does not take a spare off the lawn.
        self._latest = memory[0] if memory else Interpretation(Observation(()))
        steps = standing_steps(match, _STEPS_CONSULTED) if memory else {}
        self._entered = [(each, steps[each.version]) for each in memory if each.version in steps]
        self.standing = [(each.seen, step) for each, step in self._entered]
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
        return bool(shown and not faces(shown[0].dice, Role.ASIDE))

    def seen_for(self, step: Step | None) -> Observation:
        """It has no dice if that move came from no picture."""
        return next((seen for seen, made in self.standing if made == step), Observation(()))

    @cached_property
    def own_dice(self) -> dict[int, int]:
        """By seat, the webcam's number for the last die thrown. It is empty while one may be shared."""
        dice: dict[int, int] = {}
        are_own = bool(self._match.last_step and self._match.last_step.automatic)
        for seen, step in self.standing[::-1]:
            others = {track for seat, track in dice.items() if seat != step.seat}
            are_own |= any(die.track in others for die in seen.still)
            dice.update((step.seat, die.track) for die in seen.counted)
        return dice if are_own else {}

    @property
    def keeping(self) -> Keeping:
        return self._latest.keeping

    @cached_property
    def turn(self) -> list[tuple[Observation, Step]]:
        """Those of `standing` that belong to this turn."""
        now = self._match.state.turns_played
        return [(each, step) for each, step in self.standing if step.before.turns_played == now]

    @cached_property
    def idle(self) -> set[int]:
        """The dice that lay still when the turn began, or were set aside for good before the last throw."""
        showing = len(self._match.state.showing)
        larger = (each.dice for each, step in self.turn if len(step.after.showing) > showing > 0)
        return {die.track for dice in (*(each.still for each, _ in self.turn[-1:]), *larger) for die in dice}

    def in_play(self, dice: SeenDice) -> SeenDice:
        """None is known to be, until the camera has seen a throw of this turn."""
        return tuple(die for die in dice if self.turn and die.track not in self.idle)

    def with_faces_as_entered(self, seen: Observation) -> Observation:
        """A webcam goes on reading a hard die after its call, and may have changed its mind by now."""
        if any(each.had_an_unseen_die for each, _ in self.turn[:1]):
            return seen
        entered = faces_entered(self.standing)
        called = {(die.track, die.value) for each, _ in self.standing for die in each.dice}

        def as_entered(die: SeenDie) -> SeenDie:
            return replace(die, value=entered.get(die.track) or die.value)

        still = (
            as_entered(die) if die.doubt or (die.track, die.value) in called else die for die in seen.still
        )
        return replace(seen, gone=tuple(map(as_entered, seen.gone)), still=tuple(still))

    def with_idle_marked(self, seen: Observation) -> Observation:
        """Marks as unmoved the dice that lie as the last picture's idle ones did."""
        last, idle = self._latest.seen, len(self._latest.seen.left_out)
        if not idle or seen.watched or any(die.moved is not None for die in seen.dice):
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

    def with_kept_marked(self, seen: Observation) -> Observation:
        """Marks the dice of the last picture that have not left their places in the frame.

        A pattern from another side will not do: three of the next player's five fall into it too often.
        """
        if not (self._wanted.may_keep and self.standing) or any(die.moved for die in seen.dice):
            return seen
        last, step = self.standing[0]
        before = places(last.counted, last.size) if step == self._match.last_step else []
        lying = [
            die
            for die in seen.counted
            if any(coincide(now, then) for now in places([die], seen.size) for then in before)
        ]
        marked = (replace(die, moved=False) if die in lying else die for die in seen.dice)
        return replace(seen, dice=tuple(marked)) if 1 < len(lying) < len(seen.counted) else seen


def faces_entered(throws: Sequence[tuple[Observation, Step]]) -> dict[int, int | None]:
    """By the webcam's numbers. It is None where a face that a person mended may be another die's."""
    entered: dict[int, int | None] = {}
    for seen, step in throws[::-1]:
        called, taken = Counter(faces(seen.dice, Role.THROWN)), Counter(step.move.dice)
        suspects = [die.track for die in seen.dice if die.role is Role.THROWN and die.value in called - taken]
        instead = [*(taken - called).elements()]
        entered |= {die.track: die.value for die in seen.counted}
        entered |= dict.fromkeys(suspects, instead[0] if len(instead) == len(suspects) == 1 else None)
    return {track: face for track, face in entered.items() if track}


def counted_spare(throw: Interpretation, earlier: Interpretation) -> Dice:
    """The face of a spare that is first known now, if it may have made up the count of the throw before."""
    idle, before = throw.seen.left_out, earlier.seen
    if len(idle) != 1 or earlier.spare or before.confirmed:
        return ()
    as_many = len(faces(throw.seen.dice, Role.THROWN)) == len(faces(before.dice, Role.THROWN)) > 1
    return faces(idle) if as_many and idle[0].value in faces(before.dice, Role.THROWN) else ()


def likely_counts(match: Match, memory: Memory, vouched: bool = False) -> dict[int, float]:
    """How many dice the next picture may show, each count with its weight. It is a hint for the reader."""
    wanted, recall = due_throw(match.state), Recall(match, memory)
    if not wanted.count:
        return dict.fromkeys(range(1, _MOST_IN_A_THROW + 1), 1.0)
    in_play = dict.fromkeys(range(1, len(wanted.may_keep)), _RARE) | {wanted.count: 1.0}
    if wanted.aside:
        in_play[wanted.count + len(wanted.aside)] = 1 / 3 if vouched or recall.carried_off else 3.0
    spares = range(1, max(wanted.idle, len(recall.lasting_spare)) + 1)
    idle = {0: 1.0} | dict.fromkeys(spares, 1.0 if recall.spare or wanted.own_dice else _RARE)
    counts: dict[int, float] = defaultdict(float)
    for (some, weight), (more, chance) in product(in_play.items(), idle.items()):
        counts[some + more] += weight * chance
    return dict(counts)
