"""Puts what the watcher saw in the terms of the scoring, which knows nothing of pictures."""

from dataclasses import replace

from pipsight.scoring.throws import Cast, GoneDie, SeenDie
from pipsight.vision import Doubt
from pipsight.vision.watch import Throw
from pipsight.vision.watch.throw import why


def cast_of(throw: Throw) -> Cast:
    def seen(thrown: bool) -> tuple[SeenDie, ...]:
        dice = (each for each in throw.dice if each.thrown == thrown)
        return tuple(
            SeenDie(each.number, each.die.value, each.die.doubt and why(each.die.doubt)) for each in dice
        )

    # The game knows how many dice it waits for, which settles whether there may be one more.
    whole = replace(throw, dice=(), doubt=None if throw.doubt is Doubt.MAYBE_MORE else throw.doubt)
    gone = tuple(GoneDie(die.number, die.value, die.seconds) for die in throw.gone)
    return Cast(seen(thrown=True), seen(thrown=False), gone, whole.why_unsure)
