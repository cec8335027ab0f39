"""One round at one table: two pairs throw until the bell, and a tie is rolled off."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from pipsight.scoring.errors import IllegalMove, UnreadableMove
from pipsight.scoring.games.bunco import (
    BUNCO,
    THROW_VERBS,
    WIPEOUT,
    throw_call,
    throw_points,
    throw_results,
    wipes_out,
)
from pipsight.scoring.games.house_rules import NumberRule, Rules
from pipsight.scoring.games.moves import FACES, Dice, Move, Verb, bare, plain
from pipsight.scoring.games.offers import CardJson, Choice, Wanted
from pipsight.scoring.games.state import GameState
from pipsight.scoring.games.tuples import added, changed
from pipsight.scoring.phrases import Faces, Moment, Phrase, Who, phrase, points_counted, tr

from .result import EXAMPLE, Result, ResultJson, Tally, tally, tally_json
from .seating import CHAIRS, Chairs, people

MINI = 5
MOST_ROUNDS = 24
MOST_TABLES = 12

_SHORT_MOVES = {
    1: points_counted(1),
    2: points_counted(2),
    MINI: phrase("Mini Bunco"),
    BUNCO: phrase("Bunco!"),
}


def target_of(round_number: int) -> int:
    return FACES[(round_number - 1) % len(FACES)]


def seat_move(chairs: Chairs) -> str:
    return "seat " + " ".join("ghost" if player is None else str(player + 1) for player in chairs)


def _read_seat(verb: str, rest: str, _names: Sequence[str]) -> Move:
    words = tuple(plain(rest).split())
    if len(words) != CHAIRS or not all(re.fullmatch(r"[1-9][0-9]?|ghost", word) for word in words):
        raise UnreadableMove("Give the night's number of each of the four players: 'seat 3 7 ghost 1'.")
    return Move(verb, words=words)


def _read_result(verb: str, rest: str, _names: Sequence[str]) -> Move:
    return Move(verb, words=(str(Result.read(rest)),))


class BuncoTableCard(CardJson):
    round: int
    table: int
    target: int
    goal: int
    chairs: list[int | None]
    sat_here: list[int]
    thrower: int
    points: list[int]
    buncos: dict[str, int]
    minis: dict[str, int]
    throws: int
    rung: bool
    roll_off: int
    may_reopen: bool
    result: ResultJson | None


@dataclass(frozen=True, kw_only=True)
class BuncoTable(GameState):
    """A seat is a chair. A finished table still takes the moves that mend or reopen it."""

    name = "bunco-table"
    title = tr("Bunco table")
    summary = tr("One round at one table of a Bunco night.")
    is_part = True
    min_players = max_players = CHAIRS
    house_rules = (
        NumberRule("round", tr("Round"), 1, 1, MOST_ROUNDS),
        NumberRule("table", tr("Table"), 1, 1, MOST_TABLES),
        WIPEOUT,
    )
    verbs: ClassVar[Mapping[str, Verb]] = {
        **THROW_VERBS,
        "result": Verb(f"result {EXAMPLE}", _read_result),
        "throwing": bare("throwing"),
        "bell": bare("bell"),
        "unring": bare("unring"),
        "withdraw": bare("withdraw"),
        "seat": Verb("seat 3 7 ghost 1", _read_seat),
    }

    chairs: Chairs = ()
    """The night's players, once they are seated."""
    sat_here: frozenset[int] = frozenset()
    withdrawn: bool = False
    """The night has taken these seats back, and may give them to others."""
    points: tuple[int, ...] = (0, 0)
    """By pair."""
    buncos: Tally = ()
    minis: Tally = ()
    throws: int = 0
    throwing: bool = False
    """Whether the mover's turn has begun."""
    rung: bool = False
    reached_goal: bool = False
    """The head table's own 21 ended the round."""
    rung_between_turns: bool = False
    """A throw that comes next was on its way when the bell rang, and still counts."""
    roll_off: int = 0
    """The turns left before a tie is looked at again."""
    entered: Result | None = None
    """A result that was given outright. It outranks the throws."""

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        return cls(rules=rules, present=(True,) * seats)

    @property
    def target(self) -> int:
        return target_of(self.rules.number("round"))

    @property
    def is_head(self) -> bool:
        return self.rules.number("table") == 1

    @property
    def result(self) -> Result | None:
        if self.entered or not self.finished:
            return self.entered
        first, second = self.points
        return Result(int(second > first), self.buncos, self.minis, (first, second))

    @property
    def totals(self) -> tuple[int, ...]:
        return self.points * 2

    @property
    def leaders(self) -> tuple[int, ...]:
        return (self.entered.winner, self.entered.winner + 2) if self.entered else super().leaders

    @property
    def may_reopen(self) -> bool:
        """Whether someone may yet turn out to have been throwing at the bell."""
        return not self.entered and not self.reached_goal and (self.finished or self.rung_between_turns)

    @property
    def wanted(self) -> Wanted:
        return Wanted(3)

    @property
    def thrower(self) -> int:
        """The chair of whoever holds the dice: a ghost's partner throws for it."""
        is_ghost = self.chairs and self.chairs[self.seat] is None
        return (self.seat + 2) % CHAIRS if is_ghost else self.seat

    def prompt(self) -> Phrase:
        if self.thrower != self.seat:
            return phrase(
                "{who} throws for the ghost, for {target}s.", who=Who(self.thrower), target=self.target
            )
        return phrase("Throw three dice for {target}s.", target=self.target)

    def short_moves(self) -> Sequence[Choice]:
        return throw_results(_SHORT_MOVES, self.target, self.rules)

    def play(self, move: Move | str) -> Self:
        move = self.read(move) if isinstance(move, str) else move
        if move.verb not in self.verbs:
            raise IllegalMove("Only the host changes the players or ends the night, on the night's own page.")
        return replace(self, call=())._play(move)

    def _play(self, move: Move) -> Self:
        if move.verb == "seat":
            chairs = tuple(None if word == "ghost" else int(word) - 1 for word in move.words)
            seated = replace(self, chairs=chairs, sat_here=self.sat_here | {*people(chairs)}, withdrawn=False)
            sides = {name: Who(chair) for chair, name in enumerate("acbd")}
            return seated._say("{a} and {b} play {c} and {d}.", **sides)
        if not self.chairs:
            raise IllegalMove("Nobody sits at this table yet.")
        if move.verb == "withdraw":
            return replace(self, withdrawn=True)._say("These seats are taken back.")
        if self.withdrawn:
            raise IllegalMove("These seats have been taken back. Wait for the new ones before you throw.")
        if move.verb == "result":
            return self._enter(Result.read(move.words[0]))
        if self.entered:
            raise IllegalMove("This table's result is in. Undo takes it back.")
        if move.verb in THROW_VERBS:
            return self._throw(move)
        return {"throwing": self._begin_turn, "bell": self._ring, "unring": self._unring}[move.verb]()

    def _enter(self, result: Result) -> Self:
        if not result.credited <= self.sat_here:
            raise IllegalMove("Buncos and minis go only to those who sat at this table.")
        return replace(self, entered=result, finished=True)._say("The result is entered.")

    def _begin_turn(self) -> Self:
        if self.reached_goal:
            raise IllegalMove("The head table has reached 21, so nobody else throws here.")
        roll_off = 0 if self.rung_between_turns else self.roll_off
        state = replace(self, finished=False, throwing=True, rung_between_turns=False, roll_off=roll_off)
        return state._say("{who} was already throwing.")

    def _ring(self) -> Self:
        if self.rung:
            raise IllegalMove("The bell has rung already.")
        state = replace(self, rung=True, rung_between_turns=not self.throwing)._say("The bell!")
        return state._say("{who} finishes the turn.") if self.throwing else state._compare()

    def _unring(self) -> Self:
        if not self.rung or self.is_head:
            raise IllegalMove("Only an undo at the head table takes the bell back.")
        state = replace(self, rung=False, rung_between_turns=False, roll_off=0, finished=False)
        return state._say("The bell was taken back. Play on.")

    def _throw(self, move: Move) -> Self:
        if self.finished and not self.rung_between_turns:
            raise IllegalMove("The round is over at this table. Undo takes back the last throw.")
        state = replace(self, finished=False, rung_between_turns=False, throwing=True, throws=self.throws + 1)
        if wipes_out(move, self.target, self.rules):
            wiped = replace(state, points=changed(self.points, self.seat % 2, 0))
            return wiped._say("{who} throws three 1s: a wipeout, back to 0.", Moment.BUST)._skip_turn()
        if move.verb == "roll":
            self._check_throw(move.dice)
            return state._score(throw_points(move.dice, self.target, MINI), move.dice)
        if move.number and move.number not in _SHORT_MOVES:
            raise IllegalMove("One throw scores 0, 1, 2, 5 or 21 points, not {given}.", given=move.number)
        return state._score(move.number or 0, ())

    def _score(self, points: int, dice: Dice) -> Self:
        call = throw_call(points, dice)
        if not points:
            return self._say(call, dice=Faces(dice))._skip_turn()
        state = replace(self, points=added(self.points, self.seat % 2, points))
        total, player = state.points[self.seat % 2], self.chairs[self.thrower]
        credit = {} if player is None else {player: 1}
        if points == BUNCO:
            state = replace(state, buncos=tally(self.buncos, credit))
            state = state._say(call, Moment.BUNCO, dice=Faces(dice))
        elif points == MINI:
            state = replace(state, minis=tally(self.minis, credit))
            mini = (
                "{who} throws {dice}: a mini Bunco, making {total}."
                if dice
                else "{who}: a mini Bunco, making {total}."
            )
            state = state._say(mini, dice=Faces(dice), total=total)
        else:
            state = state._say(call, dice=Faces(dice), total=total)
        if self.is_head and total >= BUNCO and not self.rung:
            return replace(state, rung=True, reached_goal=True)._say("The bell!")._finish()
        return state

    def _skip_turn(self) -> Self:
        state = replace(self, throwing=False, roll_off=max(self.roll_off - 1, 0))._pass_turn()
        return state._compare() if state.rung and not state.roll_off else state

    def _compare(self) -> Self:
        if self.points[0] != self.points[1]:
            return replace(self, finished=True)
        return replace(self, roll_off=CHAIRS)._say("A tie: everyone has one more turn.")

    def _add_seat(self) -> Self:
        raise IllegalMove("A table has four chairs.")

    def card(self) -> BuncoTableCard:
        result = self.result
        return {
            "round": self.rules.number("round"),
            "table": self.rules.number("table"),
            "target": self.target,
            "goal": BUNCO,
            "chairs": list(self.chairs),
            "sat_here": sorted(self.sat_here),
            "thrower": self.thrower,
            "points": list(self.points),
            "buncos": tally_json(self.buncos),
            "minis": tally_json(self.minis),
            "throws": self.throws,
            "rung": self.rung,
            "roll_off": self.roll_off,
            "may_reopen": self.may_reopen,
            "result": result.to_json() if result else None,
        }
