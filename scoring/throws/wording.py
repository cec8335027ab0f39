"""A question and its options as phrases, to be shown or spoken."""

from collections.abc import Callable
from typing import NamedTuple

from pipsight.scoring.phrases import Faces, Joined, Listed, Phrase, Value, Who, dice_counted, phrase

from .observation import Edge, Observation, faces
from .questions import Question, Reason
from .sequences import MoveSequence, due_throw
from .splits import Split

_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
_ONE_MORE = {
    None: "One more die, behind the {face}",
    Edge.LEFT: "One more die, left of the picture",
    Edge.RIGHT: "One more die, right of the picture",
    Edge.TOP: "One more die, past the top of the picture",
    Edge.BOTTOM: "One more die, past the bottom of the picture",
}
_SEVERAL_MORE = {
    None: "{count} more dice, one behind the {face}",
    Edge.LEFT: "{count} more dice, one left of the picture",
    Edge.RIGHT: "{count} more dice, one right of the picture",
    Edge.TOP: "{count} more dice, one past the top of the picture",
    Edge.BOTTOM: "{count} more dice, one past the bottom of the picture",
}


class Words(NamedTuple):
    before: Phrase
    lead: Phrase
    """What is asked, for a glance."""
    after: Phrase

    def worded(self, names: tuple[str, ...]) -> str:
        return " ".join(part.worded(names) for part in self).strip()


def question_words(question: Question, why: Callable[[str, bool], str]) -> Words:
    """`why` gives the sentence for one of the reader's doubts, by whether the throw was watched."""
    seen, reason, match = question.seen, question.reason, question.match
    wanted = due_throw(match.state)
    missing = wanted.count + len(wanted.aside) * (reason is Reason.SHORT_OF_ALL) - len(seen.counted)
    facts: dict[str, Value] = {
        "who": Who(match.state.seat),
        "prompt": "" if match.finished else match.state.prompt(),
        "call": Joined(match.said),
        "note": question.note,
        "count": dice_counted(len(seen.counted)),
        "due": wanted.count,
        "aside": Faces(wanted.aside),
        "missing": phrase("1 more die" if missing == 1 else "{count} more dice", count=missing),
        "next": Who(question.next_seat),
        "spare": Faces(question.suspects),
    }
    if reason is Reason.OUT_OF_SIGHT:
        count, die = max(len(seen.missing), 0 if wanted.may_keep else missing), seen.missing[0]
        template = (_ONE_MORE if count == 1 else _SEVERAL_MORE)[die.beyond]
        facts["where"] = phrase(template, count=count, face=Faces([die.behind or 0]))
    before, lead = reason.before, reason.lead
    if reason is Reason.TOO_MANY and wanted.count == 1:
        lead = "Which was just thrown?"
    doubts, after = [die.doubt for die in seen.counted if die.doubt], list[str]()
    check = "Check the marked die." if len(doubts) == 1 else "Check the marked dice."
    if reason is Reason.UNSURE:
        lead = check if doubts else lead
        after = [why(doubt, seen.watched) for doubt in [*doubts, seen.doubt] if doubt][:1]
    elif any(answer.chosen for _, answer in question.options[: question.likely]):
        # Such an answer accepts the dice as they are, so their doubts are not asked about afterwards.
        after = [check] if doubts else [why(seen.doubt, seen.watched)] if seen.doubt else []
    facts["after"] = Joined([*map(phrase, after)])
    return Words(*(phrase(template, **facts) for template in (before, lead, "{after}")))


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
        label = phrase("These {number} are the dice now", number=_NUMBERS.get(len(thrown), len(thrown)))
    else:
        label = phrase("Threw {dice}", dice=Faces(thrown))
    dropped = faces(split.dropped)
    return phrase("{label}, not the {dice}", label=label, dice=Faces(dropped)) if dropped else label
