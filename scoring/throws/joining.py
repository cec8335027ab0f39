"""One throw in several pictures, or in several handfuls."""

from dataclasses import replace

from pipsight.scoring.games.dice import handfuls
from pipsight.scoring.games.moves import Dice
from pipsight.scoring.match.match import Match
from pipsight.scoring.phrases import Faces, phrase

from .observation import MAYBE_MORE, UNSEEN, Observation, Role, faces
from .places import lie_among, places
from .questions import Question, Reason
from .sequences import due_throw
from .splits import shared

_MOST_TWICE = 7


def with_picture(first: Observation, later: Observation) -> Observation:
    """The later one shows more dice of the first one's throw."""
    earlier = tuple(
        replace(die, box=None, elsewhere=True)
        for die in first.dice
        if die.role is not Role.OUT or die.elsewhere or die in first.left_out
    )
    return replace(
        first,
        dice=earlier + later.dice,
        earlier=(*first.earlier, Observation((), first.read, first.size)),
        read=later.read,
        size=later.size,
        doubt=later.doubt or (None if first.doubt == MAYBE_MORE else first.doubt),
        overlap=bool(shared(faces(earlier), faces(later.dice))),
        missing=later.missing,
        confirmed=False,
        id=later.id,
    )


def joined(first: Observation, later: Observation, asked_for: int = 0) -> Observation | None:
    """Two handfuls as one throw, if the first still lies there. A cocked die may have been thrown again.

    A die that is missing or `asked_for` is not expected to roll, and the one that hid it may be lifted. That
    one may also be put down again, or be taken for the one put before it, so a die with its face is in doubt.
    """
    if first.tipped or later.tipped:
        return _as_it_now_lies(first, later)
    lying = {die.track: die.value for die in later.still} | {0: 0}
    awaited = 0 < len(later.dice) <= max(len(first.missing), asked_for)
    if awaited and not later.gone:  # The hand that brings it may hide some of the others.
        lying = {die.track: die.value for die in first.dice if die.track > 0} | lying
    shown = awaited and later.doubt == UNSEEN
    hiding = {die.behind for die in first.missing if shown}
    lifted = [die for die in first.dice if die.track not in lying and die.value in hiding]
    staying = tuple(die for die in first.dice if die.track in lying or die in lifted)
    if not (staying or shown) or any(die not in staying and not die.doubt for die in first.dice):
        return None
    mixed_up = [die for die in staying if lying.get(die.track) not in (0, die.value)]
    found = shown and not shared(faces(mixed_up), faces(later.dice))
    mine = {die.track for die in first.dice}
    return replace(
        first,
        dice=staying + later.dice,
        still=tuple(die for die in later.still if die.track not in mine),
        gone=first.gone + tuple(die for die in later.gone if die.track not in mine),
        missing=later.missing or first.missing[len(later.dice) :],
        doubt=first.doubt or (None if found else later.doubt),
    )


def _as_it_now_lies(first: Observation, later: Observation) -> Observation | None:
    """A die that tips over before its throw is entered counts as it falls. It is never a further handful."""
    fallen = {die.track for die in later.gone}
    if not (later.tipped and fallen <= {die.track for die in first.dice}):
        return None
    return replace(first, dice=(*(die for die in first.dice if die.track not in fallen), *later.dice))


def ask_about_overlap(match: Match, seen: Observation) -> Question:
    """The likely answers are those that leave the count that is due, unless the dice lie as they did."""
    wanted = due_throw(match.state)
    both = shared(*(faces(die for die in seen.dice if die.elsewhere is there) for there in (True, False)))
    ways = [twice for size in range(min(len(both), _MOST_TWICE) + 1) for twice in handfuls(both, size)]
    counts = wanted.count, wanted.count + len(wanted.aside)
    fitting = [twice for twice in ways if len(seen.counted) - len(twice) in counts]
    now = places(seen.read, seen.size)
    if any(lie_among(now, places(each.read, each.size)) for each in seen.earlier):
        fitting = [both]
    options = tuple(
        (phrase("{dice} in both" if twice else "None in both", dice=Faces(twice)), _counted_once(seen, twice))
        for twice in dict.fromkeys([*fitting, *ways])
    )
    likely = len(fitting) if len(fitting) > 1 else min(len(options), 3)
    return Question(match, Reason.IN_BOTH, seen, options, likely)


def _counted_once(seen: Observation, twice: Dice) -> Observation:
    dice = list(seen.dice)
    for face in twice:
        earlier, later = (
            next(at for at, die in enumerate(dice) if (die.value, die.elsewhere) == (face, there))
            for there in (True, False)
        )
        dice[later] = replace(dice[later], role=dice[earlier].role)
        del dice[earlier]
    return replace(seen, dice=tuple(dice), overlap=False)
