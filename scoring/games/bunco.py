"""Bunco: three dice at the round's target face, and the first to 21 wins the round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypedDict

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import (
    Faces,
    Listed,
    Moment,
    Phrase,
    Who,
    phrase,
    points_counted,
    tr,
)

from .house_rules import NumberRule, OptionRule, Rules, yes_or_no
from .moves import Dice, Move, Verb, bare, with_dice, with_number
from .offers import CardJson, Choice, Sheet, Wanted, round_row
from .state import GameState
from .tuples import added, changed

BUNCO = 21
WIPEOUT = yes_or_no("wipeout", tr("Three 1s off the target wipe out the points"))
THROW_VERBS: Mapping[str, Verb] = {
    "roll": with_dice("roll 115"),
    "miss": bare("miss"),
    "points": with_number("points 2"),
    "wipeout": bare("wipeout"),
}


def throw_points(dice: Dice, target: int, triples: int) -> int:
    if len(set(dice)) == 1:
        return BUNCO if dice[0] == target else triples
    return dice.count(target)


def wipes_out(move: Move, target: int, rules: Rules) -> bool:
    """Whether this throw does. A `wipeout` in a round that has none is refused."""
    possible = _has_wipeout(target, rules)
    if move.verb == "wipeout" and not possible:
        raise IllegalMove("Three 1s are no wipeout in this round.")
    return possible and (move.verb == "wipeout" or move.dice == (1, 1, 1))


def throw_call(points: int, dice: Dice) -> str:
    """The template for a throw, whose dice are not known if only its points were entered."""
    if not points:
        return tr("{who} throws {dice}: a miss." if dice else "{who}: a miss.")
    if points == BUNCO:
        return tr("{who} throws {dice}: Bunco!" if dice else "{who}: Bunco!")
    if dice:
        return plural(
            "{who} throws {dice}: {n} point, making {total}.",
            "{who} throws {dice}: {n} points, making {total}.",
            points,
        )
    return plural("{who}: {n} point, making {total}.", "{who}: {n} points, making {total}.", points)


def throw_results(scoring: Mapping[int, Phrase], target: int, rules: Rules) -> list[Choice]:
    """What may be entered in place of the dice. `scoring` labels the points that one throw can make."""
    hits = (Choice(f"points {points}", label, points) for points, label in scoring.items())
    wipeout = [Choice("wipeout", phrase("Wipeout"))] if _has_wipeout(target, rules) else []
    return [Choice("miss", phrase("Miss"), 0), *hits, *wipeout]


def _has_wipeout(target: int, rules: Rules) -> bool:
    return target != 1 and rules["wipeout"] == "yes"


class BuncoRoundJson(TypedDict):
    winner: int
    points: list[int]


class BuncoCard(CardJson):
    round: int
    target: int
    goal: int
    points: list[int]
    rounds: list[BuncoRoundJson]


@dataclass(frozen=True)
class BuncoRound:
    winners: tuple[int, ...]
    """Several only if a last round was cut short with a tie."""
    points: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Bunco(GameState):
    name = "bunco"
    title = tr("Bunco")
    summary = tr("Three dice, a point for each on the round's number. The first to 21 takes the round.")
    emblem = (2, 2, 2)
    adviser = "bunco.BuncoAdviser"
    unit = "rounds"
    min_players = 2
    house_rules = (
        NumberRule("rounds", tr("Rounds"), 6, 1, 6),
        yes_or_no("keep-rolling", tr("Throw again while you score")),
        OptionRule(
            "triples", tr("Three alike off the target"), {0: tr("Nothing"), 5: points_counted(5).worded()}
        ),
        WIPEOUT,
    )
    verbs = THROW_VERBS

    points: tuple[int, ...]
    """In the round being played."""
    rounds: tuple[BuncoRound, ...] = ()
    """The finished rounds."""

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        return cls(rules=rules, present=(True,) * seats, points=(0,) * seats)

    @property
    def target(self) -> int:
        return min(len(self.rounds) + 1, self.rules.number("rounds"))

    @property
    def totals(self) -> tuple[int, ...]:
        winners = [seat for played in self.rounds for seat in played.winners]
        return tuple(winners.count(seat) for seat in range(len(self.present)))

    @property
    def tally(self) -> tuple[int, ...]:
        return self.totals + self.points

    @property
    def wanted(self) -> Wanted:
        return Wanted(3)

    @property
    def _possible_points(self) -> list[int]:
        return sorted({0, 1, 2, self.rules.number("triples"), BUNCO})

    def prompt(self) -> Phrase:
        return phrase("Throw three dice for {target}s.", target=self.target)

    def short_moves(self) -> Sequence[Choice]:
        scoring = {
            points: phrase("Bunco!") if points == BUNCO else points_counted(points)
            for points in self._possible_points[1:]
        }
        return throw_results(scoring, self.target, self.rules)

    def _play(self, move: Move) -> Self:
        if wipes_out(move, self.target, self.rules):
            wiped = replace(self, points=changed(self.points, self.seat, 0))
            return wiped._say("{who} throws three 1s: a wipeout, back to 0.", Moment.BUST)._pass_turn()
        if move.verb == "roll":
            self._check_throw(move.dice)
            points = throw_points(move.dice, self.target, self.rules.number("triples"))
            return self._score(points, move.dice)
        points = move.number or 0
        if points not in self._possible_points:
            raise IllegalMove(
                "One throw scores {possible} points, not {points}.",
                possible=Listed(self._possible_points, "or"),
                points=points,
            )
        return self._score(points, ())

    def _score(self, points: int, dice: Dice) -> Self:
        state = replace(self, points=added(self.points, self.seat, points))
        total = state.points[self.seat]
        moment = Moment.BUNCO if points == BUNCO else None
        state = state._say(throw_call(points, dice), moment, dice=Faces(dice), total=total)
        if not points:
            return state._pass_turn()
        if total >= BUNCO:
            return state._win_round()
        return state if self.rules["keep-rolling"] == "yes" else state._pass_turn()

    def _win_round(self) -> Self:
        rounds = (*self.rounds, BuncoRound((self.seat,), self.points))
        state = replace(self, rounds=rounds)._say(
            "{who} wins round {number}.", Moment.ROUND, number=self.target
        )
        if len(rounds) == self.rules.number("rounds"):
            return state._finish()
        return (
            replace(state, points=(0,) * len(self.points))
            ._say("Now for {target}s.", target=state.target)
            ._pass_turn()
        )

    def _cut_short(self) -> Self:
        """The race to 21 is long, so the round goes to whoever leads it. Those who tie each win it."""
        most = max(self.points[seat] for seat in self.seats)
        leaders = tuple(seat for seat in self.seats if self.points[seat] == most)
        state = super()._cut_short()
        if len(leaders) == len(self.seats) > 1:
            return state
        state = replace(state, rounds=(*self.rounds, BuncoRound(leaders, self.points)))
        call = "{who} wins round {number}." if len(leaders) == 1 else "{who} share round {number}."
        return state._say(
            call,
            Moment.ROUND,
            who=Listed([*map(Who, leaders)]) if leaders[1:] else Who(leaders[0]),
            number=self.target,
        )

    def _skip_turn(self) -> Self:
        return self._pass_turn()

    def _add_seat(self) -> Self:
        rounds = tuple(replace(played, points=(*played.points, 0)) for played in self.rounds)
        return replace(self, points=(*self.points, 0), rounds=rounds)

    def sheet(self) -> Sheet:
        rounds = [played.points for played in self.rounds] + ([] if self.winners else [self.points])
        return Sheet([round_row(number, points) for number, points in enumerate(rounds, 1)])

    def card(self) -> BuncoCard:
        return {
            "round": self.target,
            "target": self.target,
            "goal": BUNCO,
            "points": list(self.points),
            "rounds": [
                {"winner": played.winners[0], "points": list(played.points)} for played in self.rounds
            ],
        }
