"""What is in doubt about a throw. Every answer to it is the observation to interpret next."""

import hashlib
import json
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from pipsight.scoring.games.moves import Dice
from pipsight.scoring.match.match import Match
from pipsight.scoring.phrases import Phrase, tr

from .observation import MAYBE_MORE, Observation, Role, SeenDie

_NEW, _WHOSE = tr("Is it a new throw?"), tr("Whose throw is this?")
_MOVED = tr("A die moved by itself.")
_NOT_ABOUT_FACES = ("not-now", "same", "stale", "retake", "overlap", "whose")


class Reason(Enum):
    """Why a throw is asked about: the question's kind, then the templates of what was seen and is asked.

    A gap by itself stands for a sentence that `wording` makes.
    """

    OVER = "not-now", "", tr("The game is over.")
    COMPUTERS_TURN = "not-now", "", tr("It is {who}'s turn, and the computer throws its own dice.")
    NOT_DUE = "not-now", "{not_due}", "{prompt}"
    NOT_ENTERED = "not-now", tr("The throw was not entered."), "{note}"
    OVERTAKEN = "stale", "{overtaken}", _NEW
    SAME_PLACES = "same", tr("Same dice, same places."), _NEW
    SAME_FACES = "same", tr("Same faces as before."), _NEW
    NUDGED = "same", tr("Same faces, some moved."), _NEW
    EARLIER_PICTURE = "same", tr("These dice were entered earlier."), _NEW
    UNLIKE_REPLACED = "retake", tr("These are other dice."), _NEW
    TIPPED = "retake", _MOVED, tr("Which face counts?")
    MOVED_ALONE = "same", _MOVED, _NEW
    IN_BOTH = "overlap", "", tr("Is any die in both photos?")
    NO_DICE = "no-dice", tr("No dice found."), tr("Look from above, or tap them in.")
    TOO_FEW = "missing", "", "{missing}"
    OUT_OF_SIGHT = "missing", "", "{out_of_sight}"
    SHORT_OF_ALL = "missing", tr("The earlier {aside} may be in view."), "{missing}"
    EARLIER_MAY_STAND_IN = "missing", "", "{all_thrown}"
    SPARE_MAY_STAND_IN = "missing", "", tr("Was the {spare} thrown, or is it the spare?")
    SPARE_UNSEEN = "missing", tr("No spare in view."), tr("Were these all thrown?")
    UNMOVED = "missing", tr("Some have not moved."), tr("Were these all thrown?")
    TOO_MANY = "extra", "{too_many}", tr("Which is left out?")
    SPARE_AGAIN = "extra", "", tr("Leave out the {spare}, as before?")
    CROWDED = "extra", tr("Too many dice."), tr("Show only this throw.")
    WHAT_KEPT = "kept", "", tr("What was kept, or is a die missing?")
    OTHER_KEEP = "kept", "", tr("Did {who} keep other dice?")
    EARLIER_CHANGED = "which", "", tr("Which were just thrown?")
    THROW_MISSED = "which", tr("A throw may have been missed."), tr("Are these the dice now?")
    SPARE_AMONG = "which", tr("One may be the spare."), tr("Which were just thrown?")
    SAME_AS_EARLIER = "which", tr("Same as the earlier {aside}."), _NEW
    TURN_OPEN = "whose", "", _WHOSE
    OTHER_DIE = "whose", tr("It may be another player's die."), _WHOSE
    ENDED_MEANWHILE = "whose", tr("It landed before the last turn ended."), _WHOSE
    WHICH_BOX = "whose", tr("This goes to {next}."), tr("Which box does {who} fill?")
    HOW_ENDED = "whose", tr("This goes to {next}."), tr("How did {who}'s turn end?")
    UNSURE = "unsure", "", tr("Check {who}'s throw.")

    def __init__(self, kind: str, before: str, lead: str) -> None:
        self.kind, self.before, self.lead = kind, before, lead


@dataclass(frozen=True, eq=False)
class Question:
    match: Match
    """The one that it is about, which is before a retake's move and after a turn's `ending`."""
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
    next_seat: int = 0
    """Whose throw it is once the turn has ended."""

    @cached_property
    def id(self) -> str:
        """The same after a restart, for as long as every answer still means the same."""
        answers = [(answer.ending, answer.chosen, answer.spare_gone) for _, answer in self.options]
        dice = [(die.value, die.box, die.doubt, die.role) for die in self.seen.dice]
        asked = self.seen.id, self.seen.same_turn, self.match.version, self.reason.name, dice, answers
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:12]

    @property
    def editable(self) -> bool:
        """Whether putting the dice right could settle it."""
        if self.reason is Reason.HOW_ENDED:  # A die too many can make a throw seem the next player's.
            return self.seen.same_turn is None
        return self.reason is Reason.NOT_DUE or self.reason.kind not in _NOT_ABOUT_FACES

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
        elif no_die or self.seen.watched or dice[place].box is None:
            del dice[place]
        else:
            dice[place] = replace(dice[place], doubt=None, role=Role.OUT)
        missing = self.seen.missing[len(dice) > len(self.seen.dice) :]
        return replace(self.seen.put_right(dice), missing=missing, id=self.id)
