"""What is in doubt about a throw. Every answer to it is the observation to interpret next."""

import hashlib
import json
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from pipsight.scoring.games.moves import Dice
from pipsight.scoring.match.match import Match
from pipsight.scoring.phrases import Phrase

from .observation import MAYBE_MORE, Observation, Role, SeenDie

_SAME, _WHOSE = "Is it the same throw?", "Whose throw is this?"


class Reason(Enum):
    """Why a throw is asked about: the question's kind, then the templates of what was seen and is asked."""

    OVER = "not-now", "", "The game is over."
    COMPUTERS_TURN = "not-now", "", "It is {who}'s turn, and the computer throws its own dice."
    NOT_DUE = "not-now", "No throw of {count} is due now.", "{prompt}"
    NOT_ENTERED = "not-now", "The throw was not entered.", "{note}"
    OVERTAKEN = "stale", "Another move came in while this throw waited. {call}", "Is this a new throw?"
    SAME_PLACES = "same", "These are the same dice, in the same places, as in the last photo.", _SAME
    SAME_FACES = "same", "These are the same dice as were entered last.", _SAME
    NO_DICE = "no-dice", "", "Found no dice: look from above and from closer, or tap them in."
    TOO_FEW = "missing", "", "Found {count}, but this throw is of {due}."
    SHORT_OF_ALL = (
        "missing",
        "Found {count}, but with the earlier {aside} there should be {in_all}.",
        "Is one missing?",
    )
    EARLIER_MAY_STAND_IN = (
        "missing",
        "Found {count}.",
        "Were they all just thrown, or is one missing beside the earlier {aside}?",
    )
    SPARE_MAY_STAND_IN = "missing", "", "Was the {spare} just thrown, or is it the die left out before?"
    SPARE_UNSEEN = (
        "missing",
        "The last photo had a die to spare, and this one has none.",
        "Were these all just thrown?",
    )
    UNMOVED = "missing", "Some of these lie where they lay before.", "Were they all just thrown?"
    TOO_MANY = "extra", "Found {count}, but this throw is of {due}.", "Which should be left out?"
    SPARE_AGAIN = "extra", "", "Leave out the {spare}, as before?"
    CROWDED = "extra", "These are more dice than any game has.", "Show only the dice of this throw."
    WHAT_KEPT = "kept", "Found {count}.", "Which were kept, or is a die missing?"
    OTHER_KEEP = "kept", "", "Did {who} keep other dice than were entered?"
    EARLIER_CHANGED = "which", "Found {count}, but not all of the earlier {aside}.", "Which were just thrown?"
    SPARE_AMONG = "which", "The spare may be among these.", "Which dice were just thrown?"
    SAME_AS_EARLIER = "which", "These are the same as the earlier {aside}.", "Are they the new throw?"
    TURN_OPEN = "whose", "{who}'s turn is still open.", _WHOSE
    OTHER_DIE = "whose", "That looks like another player's die, not {who}'s.", _WHOSE
    UNSURE = "unsure", "", "Check {who}'s throw."

    def __init__(self, kind: str, before: str, lead: str) -> None:
        self.kind, self.before, self.lead = kind, before, lead


@dataclass(frozen=True, eq=False)
class Question:
    match: Match
    """The one that it is about, which for a retake is before the last move."""
    reason: Reason
    seen: Observation
    options: tuple[tuple[Phrase, Observation], ...] = ()
    """Each is a label and its answer."""
    likely: int = 0
    """How many of the options, from the first, are likely."""
    suspects: Dice = ()
    """The faces in view that may be the spare's."""
    note: Phrase | str = ""
    """What went wrong, if the throw could not be entered."""

    @cached_property
    def id(self) -> str:
        """The same after a restart, for as long as every answer still means the same."""
        answers = [(answer.chosen, answer.spare_gone) for _, answer in self.options]
        dice = [(die.value, die.box, die.doubt, die.role) for die in self.seen.dice]
        asked = self.seen.id, self.match.version, self.reason.name, dice, answers
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:12]

    @property
    def editable(self) -> bool:
        """Whether putting the dice right could settle it."""
        return self.reason is Reason.NOT_DUE or self.reason.kind not in ("not-now", "same", "stale")

    @property
    def can_add(self) -> bool:
        """Whether a die may be missing."""
        short = self.reason.kind in ("missing", "no-dice") or self.reason is Reason.WHAT_KEPT
        return short or (self.seen.doubt == MAYBE_MORE and self.editable)

    def amended(
        self, place: int | None, value: int | None = None, alone: bool = False, no_die: bool = False
    ) -> Observation:
        """The answer that changes a die (both), adds one (`value`) or leaves one out (`place`).

        With `alone`, that die is the whole throw. With `no_die`, it is no die at all, and so no spare either.
        """
        dice = list(self.seen.dice)
        if place is None:
            dice += [SeenDie(value)] if value else []
        elif value:
            dice[place] = replace(dice[place], value=value, doubt=None, role=Role.THROWN)
        elif alone:
            dice = [
                replace(die, role=Role.THROWN if at == place else Role.OUT) for at, die in enumerate(dice)
            ]
        elif no_die or self.seen.tracked or dice[place].box is None:
            del dice[place]
        else:
            dice[place] = replace(dice[place], doubt=None, role=Role.OUT)
        return replace(self.seen.put_right(dice), id=self.id)
