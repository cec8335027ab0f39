"""Visits to drawn dice, played through a game. Nobody taps a keep, and questions get their true answers."""

from collections import Counter

from models.training.clips.approaches import Outcome
from models.training.clips.table import Sent, faces_of, laid_table, true_answer
from pipsight.service.photos.flow import Snapshot
from pipsight.service.photos.viewfinder import LiveFrame
from pipsight.vision.inference import run_now

IN_TIME = 1.5
STAYS_ON = 0.25
"""Seconds for which the camera stays on a throw that has been entered."""


def play(visits, walker, reader):
    """Counts what should have come of each visit, with what did."""
    results, dismissed = Counter(), False
    with laid_table(reader) as table:
        for visit in visits:
            faces = tuple(sorted(visit.faces + visit.carried_off))
            if visit.outcome is not Outcome.NOTHING:
                table.make_due(len(faces), visit.wanted.rethrow)
            frames = reader.frames(list(visit.shots))
            asked, entered_at = _look(table, frames, walker.ready_at or float("inf"), dismissed)
            got = [faces_of(step) for step in table.entered]
            if not got:
                result = "asked" if asked else "nothing"
            elif visit.outcome is Outcome.NOTHING or got != [faces]:
                result = "wrong"
            else:
                result = "in time" if entered_at - (walker.ready_at or entered_at) <= IN_TIME else "late"
            results[visit.outcome, result] += 1
            dismissed = bool(asked) and visit.outcome is Outcome.NOTHING
            if visit.outcome is Outcome.NOTHING:
                table.take_back()
            else:
                _mend(table, faces, None if got else asked)
    return results


def _look(table, frames, ready_at, dismissed):
    """The question that is left open, and when a throw was entered."""
    asked, entered_at = None, float("inf")
    for index, frame in enumerate(frames):
        jpeg = Sent.of(frame.pixels, frame.seconds).jpeg
        live = LiveFrame("phone", jpeg, frame.seconds, dismissed=dismissed and not index, asking=bool(asked))
        if photo := run_now(table.services.viewfinders.see(table.game.id, live)).photo:
            asked = photo if photo.question else None
            entered_at = min(entered_at, frame.seconds) if photo.entered else entered_at
        if frame.seconds >= max(entered_at, ready_at) + STAYS_ON:
            break
    return asked, entered_at


def _mend(table, faces, asked):
    for _ in range(3):
        if (
            asked
            and asked.question
            and (seen := true_answer(asked.question, faces) or _go_on(asked.question))
        ):
            answered = Snapshot(asked.game, asked.version, seen, asked.id, asked.reading)
            asked = table.services.photos.settle(answered)
    if [faces_of(step) for step in table.entered] != [faces]:
        table.tap_in(faces)
    table.tap()


def _go_on(question):
    """The option that says that it is a new throw, and the mover's."""
    options = (seen for _, seen in question.options)
    return next((seen for seen in options if not seen.chosen and seen.same_turn is not False), None)
