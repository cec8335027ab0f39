"""A question and its options as phrases, to be shown or spoken."""

from collections.abc import Callable
from typing import NamedTuple

from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Faces, Listed, Phrase, Sentences, Value, Who, phrase, tr, worded

from .observation import LAPSE, UNSEEN, Edge, MissingDie, Observation, faces
from .questions import Question, Reason
from .sequences import MoveSequence, due_throw
from .splits import Split


class Words(NamedTuple):
    before: Phrase
    lead: Phrase
    """What is asked, for a glance."""
    after: Phrase

    def worded(self, names: tuple[str, ...]) -> str:
        return worded([part for part in self if part.worded(names)], names)


def question_words(question: Question, why: Callable[[str, bool], str]) -> Words:
    """`why` gives the sentence for one of the reader's doubts, by whether the throw was watched."""
    seen, reason, match = question.seen, question.reason, question.match
    wanted = due_throw(match.state)
    count = len(seen.counted)
    missing = wanted.count + len(wanted.aside) * (reason is Reason.SHORT_OF_ALL) - count
    facts: dict[str, Value] = {
        "who": Who(match.state.seat),
        "prompt": "" if match.finished else match.state.prompt(),
        "overtaken": Sentences([phrase("Another move came first."), *match.said]),
        "note": question.note,
        "not_due": phrase(plural("No throw of {n} die is due.", "No throw of {n} dice is due.", count)),
        "all_thrown": phrase(
            plural("Was this {n} die just thrown?", "Were all {n} dice just thrown?", count)
        ),
        "too_many": phrase(plural("{n} die, not {due}.", "{n} dice, not {due}.", count), due=wanted.count),
        "aside": Faces(wanted.aside),
        "missing": phrase(plural("{n} more die", "{n} more dice", missing)),
        "next": Who(question.next_seat),
        "spare": Faces(question.suspects),
    }
    if reason is Reason.OUT_OF_SIGHT:
        more = max(len(seen.missing), 0 if wanted.may_keep else missing)
        facts["out_of_sight"] = _out_of_sight(seen.missing[0], more)
    before, lead = reason.before, reason.lead
    if reason is Reason.TOO_MANY and wanted.count == 1:
        lead = tr("Which was just thrown?")
    doubts, after = [die.doubt for die in seen.counted if die.doubt], list[str]()
    check = tr(plural("Check the marked die.", "Check the marked dice.", len(doubts)))
    if reason is Reason.UNSURE and seen.doubt == UNSEEN and not (doubts or seen.watched):
        lead = "{all_thrown}"  # Their faces are right, so someone who checks those would let held dice in.
    elif reason is Reason.UNSURE:
        lead = check if doubts else lead
        after = [why(doubt, seen.watched) for doubt in [*doubts, seen.doubt] if doubt][:1]
    elif any(answer.chosen for _, answer in question.options[: question.likely]):
        # Such an answer accepts the dice as they are, so their doubts are not asked about afterwards.
        after = [check] if doubts else [why(seen.doubt, seen.watched)] if seen.doubt else []
    if seen.doubt == LAPSE and (question.editable or reason is Reason.OTHER_DIE):
        # Putting the dice right ends every doubt, so this is the only word of a throw that may be missing.
        after = [*dict.fromkeys([*after, why(LAPSE, seen.watched)])]
    return Words(phrase(before, **facts), phrase(lead, **facts), phrase("{after}", after=Sentences(after)))


def _out_of_sight(die: MissingDie, n: int) -> Phrase:
    if not (die.behind or die.beyond):
        return phrase(
            plural("One more die, hidden or out of view", "{n} more dice, hidden or out of view", n)
        )
    templates = {
        None: plural("One more die, behind the {face}", "{n} more dice, one behind the {face}", n),
        Edge.LEFT: plural("One more die, left of the picture", "{n} more dice, one left of the picture", n),
        Edge.RIGHT: plural(
            "One more die, right of the picture", "{n} more dice, one right of the picture", n
        ),
        Edge.TOP: plural("One more die, past the top edge", "{n} more dice, one past the top edge", n),
        Edge.BOTTOM: plural(
            "One more die, past the bottom edge", "{n} more dice, one past the bottom edge", n
        ),
    }
    return phrase(templates[die.beyond], face=Faces([die.behind or 0]))


def replacing_label(seat: int) -> Phrase:
    return phrase("Replace {who}'s throw", who=Who(seat))


def ending_label(sequence: MoveSequence) -> Phrase:
    steps = [
        phrase("{box}, {points}", box=each.words, points=each.points or 0)
        if each.kind == "score"
        else each.words
        for each in sequence.choices
    ]
    return phrase("{steps}", steps=Listed(steps))


def option_label(split: Split, reason: Reason, seen: Observation) -> Phrase:
    sequence, thrown = split.sequence, split.thrown
    if sequence.choices or (reason.kind == "kept" and seen.watched):
        kept = sequence.kept if sequence.choices else sequence.wanted.aside
        label = phrase("Kept {dice}", dice=Faces(kept)) if kept else phrase("Kept none")
    elif sequence.withdrawn and reason is not Reason.THROW_MISSED:
        label = phrase("These five are the dice now")
    else:
        label = phrase("Threw {dice}", dice=Faces(thrown))
    dropped = faces(split.dropped)
    return phrase("{label}, not the {dice}", label=label, dice=Faces(dropped)) if dropped else label
