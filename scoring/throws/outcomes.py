"""What an observation comes to, and how a question about it is answered. `wording` has the words."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import TypeVar

from pipsight.scoring.errors import ScoringError
from pipsight.scoring.games.moves import Dice

from .observation import MAYBE_MORE, UNSEEN, Observation, Role, SeenDice, SeenDie
from .sequences import MoveSequence

Item = TypeVar("Item")

MOST_DICE = 24
"""More than any game has in view, with a die for every player and some to spare."""


class BadAnswer(ScoringError):
    """It names an option or a die that the question does not have."""


class Reason(Enum):
    """Why a throw is asked about. The first part of each value is the question's kind."""

    OVER = "not-now", 1
    COMPUTERS_TURN = "not-now", 2
    NOT_DUE = "not-now", 3
    NOT_ENTERED = "not-now", 4
    OVERTAKEN = "stale", 1
    SAME_PLACES = "same", 1
    SAME_FACES = "same", 2
    NO_DICE = "no-dice", 1
    TOO_FEW = "missing", 1
    SHORT_OF_ALL = "missing", 2
    EARLIER_MAY_STAND_IN = "missing", 3
    SPARE_MAY_STAND_IN = "missing", 4
    SPARE_UNSEEN = "missing", 5
    UNMOVED = "missing", 6
    TOO_MANY = "extra", 1
    SPARE_AGAIN = "extra", 2
    CROWDED = "extra", 3
    WHAT_KEPT = "kept", 1
    OTHER_KEEP = "kept", 2
    EARLIER_CHANGED = "which", 1
    SPARE_AMONG = "which", 2
    SAME_AS_EARLIER = "which", 3
    TURN_OPEN = "whose", 1
    OTHER_DIE = "whose", 2
    UNSURE = "unsure", 1

    @property
    def kind(self) -> str:
        return self.value[0]


@dataclass(frozen=True)
class Moves:
    """The moves to make, and the part that each die plays in them."""

    moves: tuple[str, ...]
    dice: SeenDice
    sequence: MoveSequence | None = None
    spare_gone: bool = False


GO_ON = Moves((), ())
"""The option that takes the observation as it stands for a new throw."""


@dataclass(frozen=True)
class Answer:
    """One tap on a question: an option, or a die to change (both), leave out (`die`) or add (`value`)."""

    option: int | None = None
    die: int | None = None
    value: int | None = None
    alone: bool = False
    """That die is the whole throw."""
    no_die: bool = False
    """What is left out is no die at all, so it is no spare either."""


@dataclass(frozen=True)
class Question:
    reason: Reason
    seen: Observation
    likely: tuple[Moves, ...] = ()
    unlikely: tuple[Moves, ...] = ()
    suspects: Dice = ()
    """The faces in view that may be the spare's."""
    note: str = ""
    """What went wrong, if the throw could not be entered."""

    @property
    def options(self) -> tuple[Moves, ...]:
        return self.likely + self.unlikely

    @property
    def proposed_spares(self) -> list[int]:
        dice = self.likely[0].dice if self.reason is Reason.SPARE_AGAIN else ()
        return [at for at, die in enumerate(dice) if die.role is Role.OUT]

    @property
    def editable(self) -> bool:
        """Whether putting the dice right could settle it."""
        return GO_ON not in self.likely and self.reason not in (Reason.OVER, Reason.COMPUTERS_TURN)

    @property
    def can_add(self) -> bool:
        """Whether a die may be missing."""
        short = self.reason.kind in ("missing", "no-dice") or self.reason is Reason.WHAT_KEPT
        return short or (self.seen.doubt == MAYBE_MORE and self.editable)

    def answered(self, answer: Answer | Moves | SeenDice) -> Observation:
        """The observation to interpret next. A program may also give its own moves, or all the dice."""
        asked_if_new = self.reason.kind in ("same", "stale") or self.seen.doubt == UNSEEN
        seen = replace(self.seen, overtaken=False, new=self.seen.new or asked_if_new)
        if isinstance(answer, Answer):
            answer = self._edited(answer) if answer.option is None else _pick(self.options, answer.option)
        if answer is GO_ON:
            return replace(seen, doubt=None) if self.reason.kind == "same" and seen.doubt == UNSEEN else seen
        if isinstance(answer, Moves):
            return replace(seen, dice=answer.dice, doubt=None, confirmed=True, chosen=answer)
        return replace(seen, dice=answer, doubt=None, confirmed=True, chosen=None)

    def _edited(self, answer: Answer) -> SeenDice:
        dice = list(self.seen.dice)
        if answer.value is not None and not 1 <= answer.value <= 6:
            raise BadAnswer(f"A die shows 1 to 6, not {answer.value}.")
        if answer.die is None:
            if answer.value is None or len(dice) >= MOST_DICE:
                raise BadAnswer(f"Give a value to add, to at most {MOST_DICE} dice.")
            return (*dice, SeenDie(answer.value))
        die = _pick(self.seen.dice, answer.die)
        if answer.value is not None:
            dice[answer.die] = replace(die, value=answer.value, doubt=None, role=Role.THROWN)
        elif answer.alone:
            dice = [replace(each, role=Role.THROWN if each is die else Role.OUT) for each in dice]
        elif answer.no_die or self.seen.tracked or die.box is None:
            del dice[answer.die]
        else:
            dice[answer.die] = replace(die, doubt=None, role=Role.OUT)
        return tuple(dice)


def _pick(items: tuple[Item, ...], index: int) -> Item:
    if not 0 <= index < len(items):
        raise BadAnswer(f"There is no number {index} to choose: count from 0 among the {len(items)}.")
    return items[index]
