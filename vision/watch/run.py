"""Runs a watcher over a whole source."""

from collections.abc import Iterable, Iterator

from pipsight.vision.watch.capture import Frame, Outage
from pipsight.vision.watch.handfuls import Handfuls
from pipsight.vision.watch.readers import DiceReader, LearningReader
from pipsight.vision.watch.throw import Throw
from pipsight.vision.watch.watcher import Watcher


def watch(
    source: Iterable[Frame | Outage], reader: DiceReader, expect: int | None = None
) -> Iterator[Throw | Outage]:
    """Each throw of a source as it settles, and each of its outages."""
    learner = LearningReader(reader)
    watcher = Watcher(learner)
    watcher.expect = expect
    handfuls = Handfuls(expect)
    for event in source:
        if isinstance(event, Frame):
            for throw in handfuls.add(watcher.see(event.pixels, event.seconds), event.seconds):
                learner.learn(throw)
                yield throw
        else:
            yield from handfuls.close(watcher.finish())
            watcher.restart()
            yield event
    yield from handfuls.close(watcher.finish())
