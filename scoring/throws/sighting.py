"""What the dice in one picture mean for a game: a throw to enter at once, or something to ask."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations_with_replacement
from typing import Any

from pipsight.scoring.games.dice import handfuls, joined, without
from pipsight.scoring.games.moves import Dice, Move
from pipsight.scoring.games.state import GameState, Wanted
from pipsight.scoring.wording import dice_count, spoken

MOST_EXPLANATIONS = 30


class Ask(StrEnum):
    NOT_NOW = "not-now"
    MISSING = "missing"
    EXTRA = "extra"
    SPARE = "spare"
    KEPT = "kept"
    WHICH = "which"


@dataclass(frozen=True)
class Explanation:
    """One way to account for every die seen. Dice are given by their places in the list of values."""

    move: str
    label: str
    thrown: tuple[int, ...]
    aside: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()

    def to_json(self) -> dict[str, Any]:
        places = {"thrown": list(self.thrown), "aside": list(self.aside), "dropped": list(self.dropped)}
        return {"move": self.move, "label": self.label, **places}


@dataclass(frozen=True)
class Sighting:
    explanations: tuple[Explanation, ...] = ()
    """The likeliest first."""
    ask: Ask | None = None
    message: str = ""

    @property
    def move(self) -> str | None:
        """The move to enter without asking, if the reading itself is sure."""
        return None if self.ask else self.explanations[0].move

    def to_json(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "ask": self.ask.value if self.ask else None,
            "message": self.message,
            "explanations": [explanation.to_json() for explanation in self.explanations],
        }


@dataclass(frozen=True)
class _Split:
    thrown: Dice
    aside: Dice
    dropped: Dice
    surprises: int
    """Dice that nothing accounts for, and one more if only some of the earlier dice are in view."""


def explain(
    state: GameState, values: Sequence[int], spare: Sequence[int] = (), *, carried_off: bool = False
) -> Sighting:
    """`values` are all the faces seen. `spare` are those of dice that were left out of an earlier picture.

    `carried_off` says that these players are known to take the dice they set aside out of the picture.
    """
    if state.finished:
        return Sighting(ask=Ask.NOT_NOW, message="The game is over.")
    wanted = state.wanted
    if wanted is None:
        return Sighting(ask=Ask.NOT_NOW, message=f"No throw is due now. {state.prompt()}")
    seen = tuple(sorted(values))
    if len(seen) < wanted.count:
        return _too_few(wanted, seen)
    splits = _likeliest_splits(wanted, seen, tuple(spare))
    explanations = tuple(_explanation(split, values) for split in splits[:MOST_EXPLANATIONS])
    ask, message = _doubt(wanted, seen, tuple(spare), splits)
    if not ask and not carried_off and _could_hide_a_missing_die(wanted, seen):
        ask = Ask.MISSING
        message = (
            f"Found {dice_count(len(seen))}. Were they all just thrown, "
            f"or is one missing beside the earlier {spoken(wanted.aside)}?"
        )
    return Sighting(explanations, ask, message)


def _could_hide_a_missing_die(wanted: Wanted, seen: Dice) -> bool:
    """The count is that of the throw alone, but the earlier dice may be making it up."""
    return bool(wanted.aside) and len(seen) == wanted.count and without(seen, wanted.aside) is not None


def _too_few(wanted: Wanted, seen: Dice) -> Sighting:
    found = f"Found {dice_count(len(seen)) if seen else 'no dice'}"
    if not (seen and wanted.may_keep):
        return Sighting(ask=Ask.MISSING, message=f"{found}, but this throw is of {wanted.count}.")
    keeps = handfuls(wanted.may_keep, wanted.count - len(seen))
    keeps.sort(key=lambda kept: (len(set(kept)), -sum(kept)))
    explanations = tuple(
        Explanation(str(Move("roll", joined(seen, kept))), f"Kept {spoken(kept)}", tuple(range(len(seen))))
        for kept in keeps
    )
    return Sighting(explanations, Ask.KEPT, f"{found}. Which were kept, or is a die missing?")


def _shared(dice: Dice, others: Dice) -> Dice:
    return tuple(sorted((Counter(dice) & Counter(others)).elements()))


def _likeliest_splits(wanted: Wanted, seen: Dice, spare: Dice) -> list[_Split]:
    splits = []
    for thrown in combinations_with_replacement(sorted(set(seen)), wanted.count):
        rest = without(seen, thrown)
        if rest is not None:
            ways = (_split(wanted, thrown, rest, aside, spare) for aside in (_shared(rest, wanted.aside), ()))
            splits.append(min(ways, key=lambda split: split.surprises))
    fewest = min(split.surprises for split in splits)
    likeliest = [split for split in splits if split.surprises == fewest]
    return sorted(likeliest, key=lambda split: (len(split.dropped), split.dropped))


def _split(wanted: Wanted, thrown: Dice, rest: Dice, aside: Dice, spare: Dice) -> _Split:
    dropped = without(rest, aside) or ()
    strangers = len(dropped) - len(_shared(dropped, spare))
    return _Split(thrown, aside, dropped, strangers + (0 < len(aside) < len(wanted.aside)))


def _explanation(split: _Split, values: Sequence[int]) -> Explanation:
    free = list(range(len(values)))

    def places(dice: Dice) -> tuple[int, ...]:
        taken = []
        for face in dice:
            taken.append(next(place for place in free if values[place] == face))
            free.remove(taken[-1])
        return tuple(sorted(taken))

    label = f"Threw {spoken(split.thrown)}" + (f", not the {spoken(split.dropped)}" if split.dropped else "")
    move = str(Move("roll", split.thrown))
    return Explanation(move, label, places(split.thrown), places(split.aside), places(split.dropped))


def _doubt(wanted: Wanted, seen: Dice, spare: Dice, splits: Sequence[_Split]) -> tuple[Ask | None, str]:
    best, found = splits[0], f"Found {dice_count(len(seen))}"
    earlier = f"the earlier {spoken(wanted.aside)}"
    in_all = wanted.count + len(wanted.aside)
    put_away = "" if wanted.own_dice else " A spare is best put in the bag."
    if best.surprises:
        if len(seen) == in_all:
            return Ask.WHICH, f"{found}, but not all of {earlier}. Which were just thrown?"
        if len(seen) < in_all and without(seen, wanted.aside) is not None:
            return Ask.MISSING, f"{found}, but with {earlier} there should be {in_all}. Is one missing?"
        with_earlier = f", or {in_all} with {earlier}" if wanted.aside else ""
        question = "Which should be left out?" if wanted.count > 1 else "Which was just thrown?"
        advice = put_away if len(seen) > in_all else ""
        return Ask.EXTRA, f"{found}, but this throw is of {wanted.count}{with_earlier}. {question}{advice}"
    if len(splits) > 1:
        return Ask.WHICH, "The spare may be among these. Which dice were just thrown?"
    if best.dropped:
        return Ask.SPARE, f"Leave out the {spoken(best.dropped)}, as before?{put_away}"
    if stand_ins := _shared(best.thrown, spare):
        return Ask.SPARE, f"Was the {stand_ins[0]} just thrown, or is it the die left out before?{put_away}"
    if seen == wanted.aside:
        return Ask.WHICH, f"These are the same as {earlier}. Are they the new throw?"
    return None, ""
