"""Puts the dice of a walk as the viewfinder shows them."""

from collections.abc import Iterable
from dataclasses import replace

from pipsight.vision.reading import Doubt, Reading
from pipsight.vision.track.association import Layout
from pipsight.vision.track.moving.due import DueThrow
from pipsight.vision.track.moving.passed import Passed
from pipsight.vision.track.moving.sorting import Sorted
from pipsight.vision.track.moving.walk import Walk

from .throw import Departure, TableDie, Throw


def throw_of(
    walk: Walk, dice: Sorted, doubt: Doubt | None, old: Layout, reading: Reading, now: float
) -> Throw:
    table = _table_dice(walk, dice, [*dice.thrown, *dice.still])
    here = {die.number for die in table}
    gone = tuple(Departure(die.number, die.die.value, now) for die in old if die.number not in here)
    unseen, idle = dice.maybe_entered or dice.maybe_held, tuple(each.die.value for each in dice.idle)
    return Throw(now, reading.width, reading.height, table, doubt, unseen, gone, dice.maybe_held, idle=idle)


def outlines(walk: Walk, dice: Sorted, now: float) -> tuple[TableDie, ...]:
    seen = (each for each in (*dice.thrown, *dice.still, *dice.idle) if each.last_seen == now)
    return _table_dice(walk, dice, (each for each in seen if each in walk.in_view))


def slots(dice: Sorted, wanted: DueThrow) -> tuple[TableDie | None, ...]:
    """Kept dice have slots only where nobody has said which they are."""
    if not wanted.count or (wanted.early and (dice.maybe_entered or not dice.thrown)):
        return ()
    kept = [each for each, number in dice.still.items() if number not in wanted.spares]
    found = kept * (wanted.rethrow and not wanted.kept) + [each for each in dice.thrown if each.rest >= 1]
    found.sort(key=lambda each: (each.first_seen, each.number))
    filled = (_table_die(dice, each, not each.has_left) for each in found)
    return (*filled, *[None] * (wanted.to_throw - len(found)))


def _table_dice(walk: Walk, dice: Sorted, tracks: Iterable[Passed]) -> tuple[TableDie, ...]:
    table = (_table_die(dice, each, each in walk.tracks and not each.has_left) for each in tracks)
    return tuple(sorted(table, key=lambda each: each.die.box))


def _table_die(dice: Sorted, track: Passed, in_view: bool) -> TableDie:
    number, die = (dice.still | dice.idle).get(track, track.number), track.die
    if track in dice.suspects:
        die = replace(die, doubt=die.doubt or Doubt.MAYBE_SPARE)
    return TableDie(die, track in dice.thrown, number, in_view=in_view)
