"""The last step: a question and its options as phrases, to be shown or spoken."""

from collections.abc import Callable
from typing import NamedTuple

from pipsight.scoring.games.offers import Wanted
from pipsight.scoring.match.match import Match
from pipsight.scoring.phrases import Faces, Listed, Phrase, Value, Who, dice_counted, phrase

from .observation import MAYBE_MORE, Role, faces
from .outcomes import Moves, Question, Reason

_SAME = "Is it the same throw?"
_SENTENCES = {
    Reason.OVER: ("", "The game is over."),
    Reason.COMPUTERS_TURN: ("", "It is {who}'s turn, and the computer throws its own dice."),
    Reason.NOT_DUE: ("No throw of {count} is due now.", "{prompt}"),
    Reason.NOT_ENTERED: ("The throw was not entered.", "{note}"),
    Reason.OVERTAKEN: ("Another move came in while this throw waited. {call}", "Is this a new throw?"),
    Reason.SAME_PLACES: ("These are the same dice, in the same places, as in the last photo.", _SAME),
    Reason.SAME_FACES: ("These are the same dice as were entered last.", _SAME),
    Reason.NO_DICE: ("", "Found no dice: look from above and from closer, or tap them in."),
    Reason.TOO_FEW: ("", "Found {count}, but this throw is of {due}."),
    Reason.SHORT_OF_ALL: (
        "Found {count}, but with the earlier {aside} there should be {in_all}.",
        "Is one missing?",
    ),
    Reason.EARLIER_MAY_STAND_IN: (
        "Found {count}.",
        "Were they all just thrown, or is one missing beside the earlier {aside}?",
    ),
    Reason.SPARE_MAY_STAND_IN: ("", "Was the {spare} just thrown, or is it the die left out before?"),
    Reason.SPARE_UNSEEN: (
        "The last photo had a die to spare, and this one has none.",
        "Were these all just thrown?",
    ),
    Reason.UNMOVED: ("Some of these lie where they lay before.", "Were they all just thrown?"),
    Reason.TOO_MANY: ("Found {count}, but this throw is of {due}.", "Which should be left out?"),
    Reason.SPARE_AGAIN: ("", "Leave out the {spare}, as before?"),
    Reason.CROWDED: ("These are more dice than any game has.", "Show only the dice of this throw."),
    Reason.WHAT_KEPT: ("Found {count}.", "Which were kept, or is a die missing?"),
    Reason.OTHER_KEEP: ("", "Did {who} keep other dice than were entered?"),
    Reason.EARLIER_CHANGED: ("Found {count}, but not all of the earlier {aside}.", "Which were just thrown?"),
    Reason.SPARE_AMONG: ("The spare may be among these.", "Which dice were just thrown?"),
    Reason.SAME_AS_EARLIER: ("These are the same as the earlier {aside}.", "Are they the new throw?"),
    Reason.TURN_OPEN: ("{who}'s turn is still open.", "Whose throw is this?"),
    Reason.OTHER_DIE: ("That looks like another player's die, not {who}'s.", "Whose throw is this?"),
    Reason.UNSURE: ("", "Check {who}'s throw."),
}
_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


class Words(NamedTuple):
    before: str
    lead: str
    """What is asked, for a glance."""
    after: str

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def question_words(question: Question, match: Match, why: Callable[[str], str]) -> Words:
    """`why` gives the sentence for one of the reader's doubts."""
    seen, reason, state = question.seen, question.reason, match.state
    wanted = (not match.finished and state.wanted) or Wanted(0)
    facts: dict[str, Value] = {
        "who": Who(state.seat),
        "prompt": "" if match.finished else state.prompt(),
        "call": match.call,
        "note": question.note,
        "count": dice_counted(len(seen.counted)),
        "due": wanted.count,
        "aside": Faces(wanted.aside),
        "in_all": wanted.count + len(wanted.aside),
        "spare": Faces(question.suspects),
    }
    before, lead = _SENTENCES[reason]
    if reason is Reason.TOO_MANY and wanted.aside and not seen.tracked:
        before = "Found {count}, but this throw is of {due}, or {in_all} with the earlier {aside}."
    if reason is Reason.TOO_MANY and wanted.count == 1:
        lead = "Which was just thrown?"
    doubts = [die.doubt for die in seen.counted if die.doubt]
    after: list[str] = []
    if doubts:
        check = "Check the marked die." if len(doubts) == 1 else "Check the marked dice."
        lead, after = (check, []) if reason is Reason.UNSURE else (lead, [check])
    # With no dice at all, that there may be one more says nothing.
    whole = None if reason is Reason.NO_DICE and seen.doubt == MAYBE_MORE else seen.doubt
    after += [why(doubt) for doubt in dict.fromkeys([*doubts, whole]) if doubt]
    before, lead = (phrase(template, **facts).worded(match.names) for template in (before, lead))
    return Words(before, lead, " ".join(after) if question.editable else "")


def option_label(option: Moves, question: Question, match: Match) -> Phrase:
    sequence, kind, mover = option.sequence, question.reason.kind, Who(match.state.seat)
    if sequence is None:
        go_on = {"same": "It is a new throw", "stale": "A new throw by {who}"}
        return phrase(go_on.get(kind, "Try again"), who=mover)
    if sequence.ends_turn:
        steps = [
            phrase("{box}, {points}", box=each.words, points=each.points or 0)
            if each.kind == "score"
            else each.words
            for each in sequence.choices
        ]
        return phrase("{steps}. {who} threw", steps=Listed(steps), who=Who(sequence.state.seat))
    thrown, kept = (
        faces(option.dice, Role.THROWN),
        sequence.kept if sequence.choices else sequence.wanted.aside,
    )
    if kind == "whose" and not sequence.kept:
        label = phrase("It is {who}'s throw", who=mover)
    elif sequence.choices or (kind == "kept" and question.seen.tracked):
        label = phrase("Kept {dice}", dice=Faces(kept)) if kept else phrase("Kept none")
    elif sequence.withdrawn:
        label = phrase("These {number} are the dice now", number=_NUMBERS.get(len(thrown), len(thrown)))
    else:
        label = phrase("Threw {dice}", dice=Faces(thrown))
    pairs = zip(option.dice, question.seen.dice, strict=True)
    if dropped := faces(die for die, was in pairs if die.role is Role.OUT and was.role is not Role.OUT):
        return phrase("{label}, not the {dice}", label=label, dice=Faces(dropped))
    if option.spare_gone and sequence.wanted.own_dice:
        return phrase("{label}, and the other dice are out of view", label=label)
    return phrase("{label}, and the spare is in the bag", label=label) if option.spare_gone else label
