"""A question and its options as phrases, to be shown or spoken."""

from collections.abc import Callable
from typing import NamedTuple

from pipsight.scoring.phrases import Faces, Joined, Listed, Phrase, Value, Who, dice_counted, phrase

from .observation import MAYBE_MORE, Channel, Observation, faces
from .questions import Question, Reason
from .sequences import due_throw
from .splits import Split

_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


class Words(NamedTuple):
    before: Phrase
    lead: Phrase
    """What is asked, for a glance."""
    after: Phrase

    def worded(self, names: tuple[str, ...]) -> str:
        return " ".join(part.worded(names) for part in self).strip()


def question_words(question: Question, why: Callable[[str, Channel], str]) -> Words:
    """`why` gives the sentence for one of the reader's doubts."""
    seen, reason, match = question.seen, question.reason, question.match
    wanted = due_throw(match.state)
    facts: dict[str, Value] = {
        "who": Who(match.state.seat),
        "prompt": "" if match.finished else match.state.prompt(),
        "call": Joined(match.said),
        "note": question.note,
        "count": dice_counted(len(seen.counted)),
        "due": wanted.count,
        "aside": Faces(wanted.aside),
        "in_all": wanted.count + len(wanted.aside),
        "spare": Faces(question.suspects),
    }
    before, lead = reason.before, reason.lead
    if reason is Reason.TOO_MANY and wanted.aside and not seen.tracked:
        before = "Found {count}, but this throw is of {due}, or {in_all} with the earlier {aside}."
    if reason is Reason.TOO_MANY and wanted.count == 1:
        lead = "Which was just thrown?"
    doubts, after = [die.doubt for die in seen.counted if die.doubt], list[str]()
    if doubts:
        check = "Check the marked die." if len(doubts) == 1 else "Check the marked dice."
        lead, after = (check, []) if reason is Reason.UNSURE else (lead, [check])
    # With no dice at all, that there may be one more says nothing.
    whole = None if reason is Reason.NO_DICE and seen.doubt == MAYBE_MORE else seen.doubt
    after += [why(doubt, seen.channel) for doubt in dict.fromkeys([*doubts, whole]) if doubt]
    facts["after"] = Joined([phrase(sentence) for sentence in after if question.editable])
    return Words(*(phrase(template, **facts) for template in (before, lead, "{after}")))


def option_label(split: Split, reason: Reason, seen: Observation) -> Phrase:
    sequence, thrown = split.sequence, split.thrown
    if sequence.ends_turn:
        steps = [
            phrase("{box}, {points}", box=each.words, points=each.points or 0)
            if each.kind == "score"
            else each.words
            for each in sequence.choices
        ]
        return phrase("{steps}. {who} threw", steps=Listed(steps), who=Who(sequence.state.seat))
    if reason.kind == "whose" and not sequence.kept:
        label = phrase("It is {who}'s throw", who=Who(sequence.state.seat))
    elif sequence.choices or (reason.kind == "kept" and seen.tracked):
        kept = sequence.kept if sequence.choices else sequence.wanted.aside
        label = phrase("Kept {dice}", dice=Faces(kept)) if kept else phrase("Kept none")
    elif sequence.withdrawn:
        label = phrase("These {number} are the dice now", number=_NUMBERS.get(len(thrown), len(thrown)))
    else:
        label = phrase("Threw {dice}", dice=Faces(thrown))
    dropped = faces(split.dropped)
    return phrase("{label}, not the {dice}", label=label, dice=Faces(dropped)) if dropped else label
