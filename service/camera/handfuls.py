"""Watching with no game, where only a count says that dice which came in handfuls are one throw."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pipsight.scoring.throws.joining import joined
from pipsight.service.throws.seen import seen_by_webcam
from pipsight.vision.reading import Doubt
from pipsight.vision.track.settings import SETTINGS
from pipsight.vision.watch import DiceReader, Frame, Outage, Throw
from pipsight.vision.watch.run import events


def whole_throws(
    source: Iterable[Frame | Outage], reader: DiceReader, expect: int | None
) -> Iterator[Throw | Outage]:
    """A throw is complete when `expect` dice were thrown, or when a re-throw leaves that many in view."""
    short: Throw | None = None
    for event in events(source, reader, expect):
        if short and not (isinstance(event, Frame) and event.seconds - short.seconds <= SETTINGS.long_gap):
            if (
                isinstance(event, Throw)
                and (whole := _with_handful(short, event))
                and len(whole.thrown) <= (expect or 0)
            ):
                event = whole
            else:
                yield replace(short, doubt=Doubt.WRONG_COUNT)
            short = None
        if isinstance(event, Frame):
            continue
        if isinstance(event, Outage) or expect is None:
            yield event
        elif expect in (len(event.thrown), len(event.dice)):
            yield replace(event, doubt=None) if event.doubt is Doubt.MAYBE_MORE else event
        elif len(event.thrown) < expect:
            short = event
        else:
            yield replace(event, doubt=Doubt.WRONG_COUNT)
    if short:
        yield replace(short, doubt=Doubt.WRONG_COUNT)


def _with_handful(first: Throw, later: Throw) -> Throw | None:
    """They are joined as a game's camera joins them."""
    if (seen := joined(seen_by_webcam(first), seen_by_webcam(later))) is None:
        return None
    numbers = {die.track for die in seen.dice}
    dice = tuple(replace(each, thrown=each.number in numbers) for each in later.dice)
    return replace(later, dice=dice, unseen=first.unseen or later.unseen)
