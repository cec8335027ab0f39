"""Follows each player's prospects through a game, and books every change to its cause."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pipsight.scoring.advice.adviser import TOO_CLOSE, Adviser, Aim, RatedChoice, settled_chances
from pipsight.scoring.coach.evidence import Act
from pipsight.scoring.games.moves import Move
from pipsight.scoring.games.state import GameState

ROUNDING = 1e-9


@dataclass(frozen=True)
class Decision:
    """A choice between two or more moves. Without `made` and `best`, one that was not recorded."""

    move_number: int
    turn: int
    position: GameState
    made: RatedChoice | None = None
    best: RatedChoice | None = None
    cost: float = 0.0
    mattered: bool = True
    """False where the chance to win could not tell it from the advised move, or any move from another."""


@dataclass
class Account:
    """start + luck - mistakes + not_recorded + others = final. (Where fewer is better, mistakes add.)"""

    start: float
    final: float
    luck: float = 0.0
    not_recorded: float = 0.0
    others: float = 0.0
    others_luck: float = 0.0
    """The part of `others` that their dice made."""
    luck_in_points: float | None = None
    """Where the account is in chances, and the game can also tell how good the dice were in themselves."""
    turn: int = 1
    decisions: list[Decision] = field(default_factory=list)

    @property
    def mistakes(self) -> float:
        return sum((decision.cost for decision in self.decisions), 0.0)

    @property
    def judged(self) -> list[Decision]:
        return [decision for decision in self.decisions if decision.made and decision.mattered]

    @property
    def hides_choices(self) -> bool:
        return any(decision.made is None for decision in self.decisions)

    @property
    def costly(self) -> list[Decision]:
        """The mistakes, costliest first."""
        return sorted((d for d in self.decisions if d.cost), key=lambda decision: -decision.cost)


class Books:
    """The accounts of all seats, from one position on."""

    def __init__(self, adviser: Adviser[Any], aim: Aim, start: GameState) -> None:
        self._adviser, self._aim = adviser, aim
        self.exact = True
        self.accounts = [Account(value, value) for value in self._values(start)]

    def enter(self, act: Act) -> None:
        mover, after = act.before.seat, act.step.after
        turn_ends = after.turns_played != act.before.turns_played
        decision = self._decide(act, self.accounts[mover].turn) if act.is_play else None
        recorded = act.is_play and (decision is None or decision.made is not None)
        gifts = self._gifts(mover, decision.cost if decision else 0.0)
        values = self._values(after)
        for seat, (account, value) in enumerate(zip(self.accounts, values, strict=False)):
            if turn_ends and self._aim is Aim.TURN_POINTS:
                self._begin_turn(account, value - after.totals[seat])
            change, account.final = value - account.final, value
            if recorded and seat != mover and self._aim is Aim.WIN:
                account.others += change
                account.others_luck += change - gifts[seat]
            elif recorded:
                account.luck += change - gifts[seat]
            elif self._aim is Aim.WIN and (seat != mover or not act.is_play):
                account.others += change
            else:
                account.not_recorded += change
        self.accounts += [Account(value, value) for value in values[len(self.accounts) :]]
        self.accounts[mover].decisions += [decision] if decision else []
        self.accounts[mover].turn += turn_ends

    @staticmethod
    def _begin_turn(account: Account, expected: float) -> None:
        """Advice that sees one turn at a time has no start but the sum of what each turn promised."""
        account.start += expected
        account.final += expected

    def _decide(self, act: Act, turn: int) -> Decision | None:
        """None if there was nothing to choose."""
        unrecorded = Decision(act.step.number, turn, act.before)
        if act.chosen is None:
            return unrecorded
        advice = self._adviser.advise(act.before)
        options = {choice.move: choice for choice in (*advice.choices, *advice.ruled_out)}
        made = options.get(act.chosen) or options.get(_with_dice_ascending(act.step.move))
        if made is None:
            return unrecorded if options else None
        if len(options) == 1:
            return None
        self.exact &= advice.exact
        best = advice.choices[0]
        cost = self._aim.sign * (best.value - made.value)
        if self._aim is Aim.WIN and cost < TOO_CLOSE:
            some_is_worse = any(best.value - other.value >= TOO_CLOSE for other in options.values())
            mattered = made is best and some_is_worse
            return Decision(act.step.number, turn, act.before, made, best, mattered=mattered)
        if cost < ROUNDING:
            best, cost = made, 0.0
        return Decision(act.step.number, turn, act.before, made, best, cost)

    def _gifts(self, mover: int, cost: float) -> list[float]:
        """What a mistake does to each seat. A chance to win goes to the others, in proportion to theirs."""
        gifts = [0.0] * len(self.accounts)
        if self._aim is Aim.WIN:
            chances = [0.0 if seat == mover else account.final for seat, account in enumerate(self.accounts)]
            if sum(chances) > ROUNDING:
                gifts = [cost * chance / sum(chances) for chance in chances]
            elif len(chances) > 1:
                gifts = [cost / (len(chances) - 1)] * len(chances)
        gifts[mover] = -self._aim.sign * cost
        return gifts

    def _values(self, state: GameState) -> Sequence[float]:
        if self._aim is not Aim.WIN:
            return [float(self._adviser.value(state, seat)) for seat in range(len(state.present))]
        chances = settled_chances(state) or self._adviser.chances(state)
        self.exact &= chances.exact
        return chances.by_seat


def _with_dice_ascending(move: Move) -> str:
    """Super Six's advice lists both orders of a `place` only where the order matters."""
    return str(replace(move, dice=tuple(sorted(move.dice))))
