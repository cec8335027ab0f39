"""Runs a watcher over a whole source."""

from collections.abc import Iterable, Iterator

from pipsight.vision.sources import Frame, Outage

from .front import DiceReader
from .throw import Throw
from .watcher import Watcher


def watch(source: Iterable[Frame | Outage], reader: DiceReader) -> Iterator[Throw | Outage]:
    """Each throw of a source as it settles, and each of its outages."""
    return (event for event in events(source, reader) if not isinstance(event, Frame))


def events(
    source: Iterable[Frame | Outage], reader: DiceReader, expect: int | None = None
) -> Iterator[Frame | Throw | Outage]:
    """The source's own, with the throws among them. The reader learns the dice from each sure throw."""
    watcher = Watcher(reader)
    watcher.expect = expect
    for event in source:
        if (
            throw := watcher.see(event.pixels, event.seconds)
            if isinstance(event, Frame)
            else watcher.finish()
        ):
            if not throw.why_unsure:
                watcher.memory = watcher.memory.learn(str(throw.seconds), throw.reading, throw.values)
            yield throw
        if isinstance(event, Outage):
            watcher.restart()
        yield event
    yield from filter(None, [watcher.finish()])
