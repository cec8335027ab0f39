"""Blackjack 21: three dice and up to three more, as near to 21 as you dare."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypedDict

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.language import meaning
from pipsight.scoring.phrases import Faces, Moment, Phrase, Who, phrase, tr

from .house_rules import NumberRule, Rules
from .moves import FACES, Dice, Move, Verb, bare, with_dice, with_number
from .offers import CardJson, Cell, Choice, Row, Sheet, Wanted, round_row
from .state import GameState

LIMIT = 21
FIRST_DICE = 3
MOST_DICE = 6


class HandJson(TypedDict):
    total: int
    dice: list[int]
    bust: bool


class BlackjackRoundJson(TypedDict):
    round: int
    hands: list[HandJson | None]
    winner: int | None


class BlackjackCard(CardJson):
    round: int
    limit: int
    replay: bool
    dice: list[int]
    total: int
    to_beat: int
    bust_chance: float
    hands: list[HandJson | None]
    rounds: list[BlackjackRoundJson]


@dataclass(frozen=True)
class Hand:
    seat: int
    total: int
    """Over 21 is a bust, and 0 a turn sat out."""
    dice: Dice = ()

    @property
    def stands(self) -> bool:
        return 0 < self.total <= LIMIT

    def to_json(self) -> HandJson:
        return {"total": self.total, "dice": list(self.dice), "bust": self.total > LIMIT}


@dataclass(frozen=True)
class BlackjackRound:
    number: int
    hands: tuple[Hand, ...]
    winner: int | None
    """None if the round had to be replayed."""


@dataclass(frozen=True, kw_only=True)
class Blackjack(GameState):
    name = "blackjack"
    title = tr("Blackjack 21")
    summary = tr("Three dice, then up to three more. The nearest to 21 takes the round.")
    emblem = (6, 5, 4)
    adviser = "blackjack.BlackjackAdviser"
    odds_at_stake = 3.0
    unit = "rounds"
    min_players = 2
    house_rules = (NumberRule("rounds", tr("Rounds"), 5, 1, 21, odd=True),)
    verbs: ClassVar[Mapping[str, Verb]] = {
        "roll": with_dice("roll 456"),
        "stand": bare("stand"),
        "total": with_number("total 19"),
    }

    dice: Dice = ()
    """The mover's dice so far."""
    hands: tuple[Hand, ...] = ()
    """The finished turns of this round or replay, in the order played."""
    rounds: tuple[BlackjackRound, ...] = ()
    """The finished rounds, with those that were replayed."""
    first_starter: int = 0
    """Who started this round, before any replay."""

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        return cls(rules=rules, present=(True,) * seats)

    @property
    def totals(self) -> tuple[int, ...]:
        winners = [played.winner for played in self.rounds]
        return tuple(winners.count(seat) for seat in range(len(self.present)))

    @property
    def rounds_left(self) -> int:
        """Rounds not yet won, this one included."""
        left = self.rules.number("rounds") - sum(self.totals)
        return min(left, 1) if self.in_last_round else left

    @property
    def best(self) -> int:
        """The total to beat in this round, or 0."""
        return max((hand.total for hand in self.hands if hand.stands and self.present[hand.seat]), default=0)

    @property
    def wanted(self) -> Wanted:
        return Wanted(1, aside=tuple(sorted(self.dice))) if self.dice else Wanted(FIRST_DICE)

    @property
    def _possible_totals(self) -> range:
        if not self.dice:
            return range(FIRST_DICE, LIMIT + 6)
        total = sum(self.dice)
        return range(total, min(total + 6 * (MOST_DICE - len(self.dice)), LIMIT + 5) + 1)

    @property
    def showing(self) -> Dice:
        return self.dice

    def prompt(self) -> Phrase:
        return phrase(
            "Throw one more die, or stand on {total}." if self.dice else "Throw three dice.",
            total=sum(self.dice),
        )

    def situation(self) -> Phrase:
        template = "a total of {total} against {best}" if self.best else "a total of {total}"
        return phrase(template, total=sum(self.dice), best=self.best)

    def choices(self) -> Sequence[Choice]:
        return (
            [Choice("stand", phrase("Stand on {total}", total=sum(self.dice)), sum(self.dice))]
            if self.dice
            else []
        )

    def short_moves(self) -> Sequence[Choice]:
        return [Choice("total", phrase("Final total"), values=self._possible_totals)]

    def _play(self, move: Move) -> Self:
        if move.verb == "roll":
            self._check_throw(move.dice)
            state = replace(self, dice=self.dice + move.dice)
            total = sum(state.dice)
            state = state._say("{who} throws {dice}: {total}.", dice=Faces(move.dice), total=total)
            return state._end_turn(total) if total >= LIMIT or len(state.dice) == MOST_DICE else state
        if move.number is None:
            if not self.dice:
                raise IllegalMove("There is nothing to stand on yet. Throw three dice.")
            return self._say("{who} stands on {total}.", total=sum(self.dice))._end_turn(sum(self.dice))
        self._check_total(move.number, self._possible_totals)
        return replace(self, dice=())._say("{who} has {total}.", total=move.number)._end_turn(move.number)

    def _end_turn(self, total: int) -> Self:
        state = replace(self, dice=(), hands=(*self.hands, Hand(self.seat, total, self.dice)))
        if total > LIMIT:
            state = state._say("Bust!", Moment.BUST)
        played = {hand.seat for hand in state.hands}
        if waiting := [seat for seat in self.seats if seat not in played]:
            return state._pass_turn(self._next_of(waiting))
        return state._end_round()

    def _end_round(self) -> Self:
        hands = [hand for hand in self.hands if self.present[hand.seat]]
        best = [hand.seat for hand in hands if hand.stands and hand.total == self.best]
        number = sum(self.totals) + 1
        winner = best[0] if len(best) == 1 else None
        state = replace(self, hands=(), rounds=(*self.rounds, BlackjackRound(number, self.hands, winner)))
        if winner is None:
            replay = (
                "A tie on {total}: round {number} is replayed."
                if best
                else "Nobody stands: round {number} is replayed."
            )
            last = best[-1] if best else hands[-1].seat
            return state._say(replay, total=self.best, number=number)._pass_turn(last)
        state = state._say(
            "{who} wins round {number} with {total}.",
            Moment.ROUND,
            who=Who(winner),
            number=number,
            total=self.best,
        )
        if state._decided:
            return state._finish()
        starter = self.seat_after(self.first_starter)
        return replace(state, first_starter=starter)._pass_to_new_round(starter)

    @property
    def _decided(self) -> bool:
        totals = self.totals
        second, first = sorted(totals[seat] for seat in self.seats)[-2:]
        left = self.rules.number("rounds") - sum(totals)
        return not left or first - second > left

    def _begin_last_round(self) -> Self:
        between_rounds = self.rounds and self.rounds[-1].winner is not None and not (self.hands or self.dice)
        return self._cut_short() if between_rounds else self

    def _skip_turn(self) -> Self:
        return replace(self, dice=())._end_turn(0)

    def _add_seat(self) -> Self:
        return self

    def _remove_seat(self, seat: int) -> Self:
        return self._finish() if self._decided else self

    def _reordered(self, before: Self) -> Self:
        return (
            self if self.seat == before.seat and self.turns_played else replace(self, first_starter=self.seat)
        )

    def _by_seat(self, hands: tuple[Hand, ...]) -> list[HandJson | None]:
        played = {hand.seat: hand.to_json() for hand in hands if hand.total}
        return [played.get(seat) for seat in range(len(self.present))]

    def sheet(self) -> Sheet:
        def row(number: int, hands: tuple[Hand, ...]) -> Row:
            cells: dict[int, Cell] = {
                hand.seat: hand.total if hand.stands else phrase(meaning("over 21", "bust"))
                for hand in hands
                if hand.total
            }
            return round_row(number, [cells.get(seat) for seat in range(len(self.present))])

        rows = [row(played.number, played.hands) for played in self.rounds]
        rows += [] if self.winners else [row(sum(self.totals) + 1, self.hands)]
        return Sheet(rows, phrase("To beat: {total}", total=self.best) if self.best else None)

    def card(self) -> BlackjackCard:
        total = sum(self.dice)
        won = sum(self.totals)
        return {
            "round": won if self.winners else won + 1,
            "limit": LIMIT,
            "replay": bool(self.rounds) and self.rounds[-1].winner is None,
            "dice": list(self.dice),
            "total": total,
            "to_beat": self.best,
            "bust_chance": sum(total + face > LIMIT for face in FACES) / len(FACES),
            "hands": self._by_seat(self.hands),
            "rounds": [
                {"round": played.number, "hands": self._by_seat(played.hands), "winner": played.winner}
                for played in self.rounds
            ],
        }
