"""Joins dice that arrive in handfuls into throws of a known size."""

from dataclasses import replace

from pipsight.vision.reading import Doubt
from pipsight.vision.watch import settings
from pipsight.vision.watch.throw import Throw


class Handfuls:
    """A throw is complete when `expect` dice were thrown, or when a re-throw leaves that many in view."""

    def __init__(self, expect: int | None) -> None:
        self._expect = expect
        self._short: Throw | None = None

    def add(self, throw: Throw | None, seconds: float) -> list[Throw]:
        """Take what the watcher made of a frame. Returns the throws that are now final, in order."""
        if throw is None:
            late = self._short is not None and seconds - self._short.seconds > settings.NEXT_HANDFUL
            return self._give_up() if late else []
        if self._expect is None:
            return [throw]
        if self._short and _continues(self._short, throw, self._expect):
            throw, self._short = _joined(self._short, throw), None
        done = self._give_up()
        if self._expect in (len(throw.thrown), len(throw.dice)):
            done.append(replace(throw, doubt=None) if throw.doubt is Doubt.MAYBE_MORE else throw)
        elif len(throw.thrown) < self._expect:
            self._short = throw
        else:
            done.append(replace(throw, doubt=Doubt.WRONG_COUNT))
        return done

    def close(self, last: Throw | None) -> list[Throw]:
        """No more dice will come."""
        return (self.add(last, last.seconds) if last else []) + self._give_up()

    def _give_up(self) -> list[Throw]:
        short, self._short = self._short, None
        return [replace(short, doubt=Doubt.WRONG_COUNT)] if short else []


def _continues(first: Throw, second: Throw, expect: int) -> bool:
    still_lying = {die.number for die in first.thrown} <= {die.number for die in second.dice}
    return still_lying and len(first.thrown) + len(second.thrown) <= expect


def _joined(first: Throw, second: Throw) -> Throw:
    earlier = {die.number for die in first.thrown}
    dice = tuple(replace(die, thrown=True) if die.number in earlier else die for die in second.dice)
    return replace(second, dice=dice, unseen=first.unseen or second.unseen)
