"""UNO Dominos as a game of the registry: which moves belong to which phase, and the card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypedDict

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.games.house_rules import NumberRule, OptionRule, Rules
from pipsight.scoring.games.moves import Move, Verb
from pipsight.scoring.games.offers import CardJson, Choice, Sheet, round_row
from pipsight.scoring.games.tuples import changed
from pipsight.scoring.language import meaning, plural
from pipsight.scoring.phrases import Lines, Phrase, Who, phrase, tr

from .notation import VERBS, read_tile
from .rounds import HAND, UnoRoundJson
from .tableau import Tableau
from .tiles import HALVES, VALUE_RULES, EndJson, HalfJson, halves_json


class UnoCard(CardJson):
    mode: str
    refereed: bool
    phase: str
    round: int
    goal: int
    direction: int
    pile: int
    tiles: list[int]
    called_uno: list[bool]
    drew: bool
    blocked: bool
    went_out: int | None
    ends: list[EndJson]
    to_count: list[int]
    counted: list[int | None]
    rounds: list[UnoRoundJson]
    halves: list[HalfJson]


class EndAnswer(TypedDict):
    end: int
    half: str
    moves: list[str]
    why_not: str | None


@dataclass(frozen=True, kw_only=True)
class UnoDominos(Tableau):
    name = "uno-dominos"
    title = tr("UNO Dominos")
    summary = tr("Lay tiles by colour, number or word. Pipsight referees and keeps the score.")
    emblem = (3, 4)
    uses_dice: bool = False
    min_players = 2
    max_players = 6
    house_rules = (
        OptionRule(
            "mode",
            tr("Pipsight is"),
            {"referee": tr("The referee of every tile"), "score": tr("Only the score pad")},
        ),
        NumberRule("goal", tr("Points to win"), 500, 1, 10_000),
        OptionRule(
            "count-early",
            tr("A round may be ended by just counting the hands"),
            {"yes": tr("Yes"), "no": tr("No")},
        ),
        OptionRule(
            "challenge",
            tr("A Wild Draw 4 may be challenged"),
            {"either-half": tr("Whichever half touches"), "touching-half": tr("Only if that half touches")},
        ),
        *VALUE_RULES,
    )
    verbs: ClassVar[Mapping[str, Verb]] = VERBS

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        return cls(rules=rules, present=(True,) * seats, phase="", tiles=(), hands=())._deal()

    @property
    def wanted(self) -> None:
        return None

    def prompt(self) -> Phrase:
        if self.phase == "opening":
            return phrase("Who has the highest numbered doublet opens. If nobody has one, draw.")
        if self.phase == "counting":
            if self.refereed:
                return phrase(
                    plural("Count the {n} tile left.", "Count the {n} tiles left.", self.tiles[self.seat])
                )
            return phrase(
                "Count the tiles left." if self.went_out is not None else "Count the tiles left, or go out."
            )
        if self.all_ends_dead:
            return phrase("Every end is closed. Count the hands.")
        if self.drew:
            return phrase("Lay the tile just drawn, or pass.")
        return phrase("Lay a tile, or draw." if self.pile else "Lay a tile, or pass.")

    def choices(self) -> Sequence[Choice]:
        choices = [Choice("block", phrase("Count the hands"))] if self.all_ends_dead else []
        if self.phase != "counting" and self.pile and not self.drew:
            choices.append(Choice("draw", phrase("Draw a tile")))
        elif self.phase == "playing":
            choices.append(Choice("pass", phrase("Pass")))
        for seat in self.silent:
            choices.append(Choice(str(Move("uno", seat=seat)), phrase("{who} calls UNO", who=Who(seat))))
            if self.pile:
                choices.append(
                    Choice(str(Move("catch", seat=seat)), phrase("{who} forgot UNO", who=Who(seat)))
                )
        if self.before_wild_4:
            choices.append(Choice("challenge upheld", phrase("Challenged: another tile could be laid")))
            choices.append(Choice("challenge failed", phrase("Challenged: nothing else could be laid")))
        pad = self._as_score_pad()
        if not pad.refereed and self.went_out is None:
            choices += [
                Choice(str(Move("out", seat=seat)), phrase("{who} went out", who=Who(seat)))
                for seat in pad.to_count
            ]
        return choices

    def _as_score_pad(self) -> Self:
        """This round with the referee stood down, if the rules allow that and the tiles are still in play."""
        if self.phase == "counting" or self.rules["count-early"] == "no":
            return self
        return replace(self, phase="counting", counted_early=True, before_wild_4=None)

    def short_moves(self) -> Sequence[Choice]:
        pad = self._as_score_pad()
        return [
            Choice(
                str(Move("left", seat=seat)),
                phrase("Points left to {who}", who=Who(seat)),
                values=pad._possible_points(seat),
            )
            for seat in pad.to_count
        ]

    def means_as_in(self, earlier: Self, move: Move) -> bool:
        """Several phones may count different hands of one round at once."""
        return move.verb == "left" and move.seat is not None and self.rounds == earlier.rounds

    def where(self, tile: str) -> list[EndAnswer]:
        """For each open end: the moves that lay this tile there, or why there are none."""
        if self.phase != "playing" or self.finished:
            raise IllegalMove("No tile is laid now, so there are no open ends.")
        halves = read_tile(tile)
        answers: list[EndAnswer] = []
        for end in self.ends:
            moves = [f"lay {touching} {outer} on {end.id}" for touching, outer in end.ways(*halves)]
            refusal = end.refusal(*halves)
            why_not = refusal.worded() if refusal else None
            answers.append({"end": end.id, "half": str(end.half), "moves": moves, "why_not": why_not})
        return answers

    def _play(self, move: Move) -> Self:
        seat = self.seat if move.seat is None else move.seat
        match self.phase, move.verb:
            case "opening", "open":
                return self._open(seat, [HALVES[code] for code in move.words])
            case "opening" | "playing", "draw":
                return self._draw(seat)
            case "playing", "lay":
                return self._lay(move)
            case "playing", "pass":
                return self._pass()
            case "playing", "block" if self.all_ends_dead:
                return self._block()
            case "opening" | "playing", "left" | "out" if self.rules["count-early"] == "yes":
                return self._as_score_pad()._play(move)
            case "playing", "uno":
                return self._call_uno(move.seat)
            case "playing", "catch":
                return self._catch(move.seat)
            case "playing" | "counting", "challenge" if self.refereed:
                return self._challenge(upheld=move.words == ("upheld",))
            case "counting", "left":
                return replace(self, before_wild_4=None)._count(move)
            case "counting", "out" if not self.refereed:
                return self._go_out(seat)
        if not self.refereed:
            raise IllegalMove("Only the hands are counted now: who went out, and then the tiles left.")
        template = (
            "That move has no place now. {prompt} "
            "To enter only the tiles left, allow that in the house rules."
            if move.verb in ("left", "out")
            else "That move has no place now. {prompt}"
        )
        raise IllegalMove(template, prompt=self.prompt())

    @property
    def _may_rest(self) -> bool:
        return self.phase == "playing"

    def _sit_out(self, seat: int) -> Self:
        if not self._may_rest:
            raise IllegalMove("A turn can be sat out only while the referee follows tiles being laid.")
        return super()._sit_out(seat)

    def _skip_turn(self) -> Self:
        if self.phase == "counting":
            return self._count_next()
        return self._next_player()

    def _add_seat(self) -> Self:
        return replace(self, tiles=(*self.tiles, 0), hands=(*self.hands, None))._restore_seat(len(self.tiles))

    def _reordered(self, before: Self) -> Self:
        return replace(self, before_wild_4=None)

    def _restore_seat(self, seat: int) -> Self:
        count_begun = self.went_out is not None or any(points is not None for points in self.hands)
        if self.phase == "counting" and (self.refereed or count_begun):
            raise IllegalMove("The hands are being counted. Join when the next round is dealt.")
        if self.pile < HAND:
            raise IllegalMove(
                "The pile has fewer than {hand} tiles. Join when the next round is dealt.", hand=HAND
            )
        return replace(self, tiles=changed(self.tiles, seat, HAND), before_wild_4=None)

    def _remove_seat(self, seat: int) -> Self:
        """Their tiles go back in the pile, uncounted."""
        return replace(self, tiles=changed(self.tiles, seat, 0), before_wild_4=None, passed=frozenset())

    def sheet(self) -> Sheet:
        seats = range(len(self.present))
        rows = [
            round_row(number, [played.points if seat in played.winners else None for seat in seats])
            for number, played in enumerate(self.rounds, 1)
        ]
        if self.refereed:
            held = [
                phrase("{tiles} UNO" if seat in self.called_uno else "{tiles}", tiles=self.tiles[seat])
                for seat in seats
            ]
            rows.append((phrase("Tiles"), held))
        if self.phase == "counting":
            return Sheet([*rows, (phrase(meaning("points left in the hand", "Left")), self.hands)])
        ends = [phrase("End {end}: {half}", end=end.id, half=end.description) for end in self.ends]
        order = phrase("Play goes in seat order." if self.direction == 1 else "Play goes in reverse order.")
        pile = phrase("Pile: {pile}. {order}", pile=self.pile, order=order)
        return Sheet(rows, phrase("{lines}", lines=Lines([*ends, pile])))

    def card(self) -> UnoCard:
        seats = len(self.present)
        return {
            "mode": str(self.rules["mode"]),
            "refereed": self.refereed,
            "phase": self.phase,
            "round": len(self.rounds) + (0 if self.winners else 1),
            "goal": self.rules.number("goal"),
            "direction": self.direction,
            "pile": self.pile,
            "tiles": list(self.tiles),
            "called_uno": [seat in self.called_uno for seat in range(seats)],
            "drew": self.drew,
            "blocked": self.refereed and self.phase == "counting" and self.went_out is None,
            "went_out": self.went_out,
            "ends": [end.to_json() for end in self.ends],
            "to_count": list(self.to_count),
            "counted": list(self.hands),
            "rounds": [played.to_json(seats) for played in self.rounds],
            "halves": [half.copy() for half in halves_json(self.rules)],
        }
