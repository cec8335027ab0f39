"""The turns of Big Roller and Yatzy: five dice, three throws, a box to fill, and a series of games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import ClassVar, Self

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Faces, Listed, Moment, Phrase, Value, phrase, tr
from pipsight.scoring.wording import digits

from .boxes import DICE, THROWS, UPPER, UPPER_BONUS_AT, Box, BoxCard, Card, Layout, five_alike, with_extra
from .dice import handfuls, joined, without
from .house_rules import NumberRule, Rules, no_touch_rule
from .moves import FACES, Dice, Move
from .offers import Cell, Choice, Row, Sheet, Wanted
from .state import GameState
from .tuples import changed

THROWS_A_TURN = 3
GAMES_RULE = NumberRule("games", tr("Games in the series"), 1, 1, 5)
NO_TOUCH_RULE = no_touch_rule(tr("No touch: the next player's throw fills the best box"))
THROW_NUMBERS = {"second": 2, "final": THROWS_A_TURN}
"""The words after a throw's dice that say how many throws it has taken, if earlier ones were not entered."""
_EXTRA_LABEL = tr("Big Roll bonus")


@cache
def _plain_results(box: Box, kept: Dice) -> frozenset[int]:
    """What the box can score with these dice kept, five alike aside."""
    throws = (dice for dice in THROWS if not five_alike(dice) and without(dice, kept) is not None)
    return frozenset(box.points(dice) for dice in throws)


@dataclass(frozen=True, kw_only=True)
class BoxGame(GameState):
    adviser = "boxes.BoxAdviser"
    layout: ClassVar[Layout]

    cards: tuple[Card, ...]
    """The game being played, by seat."""
    earlier: tuple[tuple[Card, ...], ...] = ()
    """The finished games of the series."""
    dice: Dice = ()
    throws: int = 0
    """Throws used in this turn. A `final` throw uses all three."""
    kept: Dice | None = None
    """None until a `keep` is announced for the next throw."""

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        layout = with_extra(cls.layout, int(rules.get("extra", cls.layout.extra)))
        return cls(rules=rules, present=(True,) * seats, cards=(layout.new_card,) * seats)

    @property
    def new_card(self) -> Card:
        return self.cards[0].layout.new_card

    @property
    def extra(self) -> int:
        return self.new_card.layout.extra

    @property
    def joker_rule(self) -> str:
        return str(self.rules.get("joker", "none"))

    @property
    def throws_left(self) -> int:
        return THROWS_A_TURN - self.throws

    @property
    def games_left(self) -> int:
        """Games of the series after this one."""
        return self.rules.number("games") - len(self.earlier) - 1

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(
            sum(card.total for card in cards) for cards in zip(*self.earlier, self.cards, strict=True)
        )

    @property
    def options(self) -> dict[str, int]:
        """The boxes that may be filled with the dice as they lie, and their points."""
        return self.cards[self.seat].options(self.dice, self.joker_rule) if self.dice else {}

    @property
    def wanted(self) -> Wanted | None:
        if not self.throws_left or self.kept == self.dice:
            return None
        if self.kept is None:
            return Wanted(DICE, may_keep=self.dice, idle=1, may_be_final=True)
        return Wanted(DICE - len(self.kept), aside=self.kept, idle=1, may_be_final=True)

    @property
    def showing(self) -> Dice:
        return self.dice

    def label(self, box: str) -> Phrase:
        return phrase(self.layout.boxes[box].label)

    def prompt(self) -> Phrase:
        if not self.dice:
            return phrase("Throw five dice.")
        if self.wanted is None:
            return phrase("Fill a box.")
        if self.kept is not None:
            return phrase(plural("Throw {n} die.", "Throw {n} dice.", DICE - len(self.kept)))
        return phrase("Fill a box, or throw again ({throws} left).", throws=self.throws_left)

    def situation(self) -> Phrase:
        if not self.dice:
            return phrase("no dice entered")
        return phrase(
            "{dice}, throw {throw} of {throws}",
            dice=digits(self.dice),
            throw=self.throws,
            throws=THROWS_A_TURN,
        )

    def choices(self) -> Sequence[Choice]:
        boxes = [Choice(f"score {box}", self.label(box), points) for box, points in self.options.items()]
        if not self.dice or not self.throws_left:
            return boxes
        keeps = (kept for size in range(DICE) for kept in handfuls(self.dice, size))
        return boxes + [
            Choice(
                str(Move("keep", kept)),
                phrase("Keep {dice}" if kept else "Keep none", dice=Faces(kept)),
                dice=kept,
            )
            for kept in keeps
        ]

    def short_moves(self) -> Sequence[Choice]:
        if self.wanted is None:
            return ()
        results = ((box, self._results(box)) for box in self.cards[self.seat].open_boxes)
        return [
            Choice(f"score {box}", self.label(box), values=sorted(found)) for box, found in results if found
        ]

    def _results(self, box: str) -> dict[int, bool]:
        """The points that unrecorded throws could put in a box, and whether they prove an extra Big Roll."""
        card, kept = self.cards[self.seat], self.kept or ()
        results = {}
        for dice in ((face,) * DICE for face in FACES if set(kept) <= {face}):
            if (points := card.options(dice, self.joker_rule).get(box)) is not None:
                results[points] = card.earns_extra(dice, self.joker_rule)
        return results | dict.fromkeys(_plain_results(self.layout.boxes[box], kept), False)

    def _play(self, move: Move) -> Self:
        if move.verb == "roll":
            return self._roll(move.dice, THROW_NUMBERS[move.words[0]] if move.words else 1)
        if move.verb == "keep":
            return self._keep(move.dice)
        return self._score(move.words[0], move.number)

    def _roll(self, dice: Dice, at_least: int) -> Self:
        if not self.throws_left:
            raise IllegalMove("No throw is left: a turn has three. Fill a box.")
        kept = self.kept or ()
        if len(dice) + len(kept) == DICE:
            dice = joined(dice, kept)
        elif len(dice) != DICE:
            raise IllegalMove(
                plural("That is {n} die. {expected}", "That is {n} dice. {expected}", len(dice)),
                expected=self._dice_expected(),
            )
        elif without(dice, kept) is None:
            raise IllegalMove(
                "{dice} lacks the kept {kept}. {expected}",
                dice=digits(dice),
                kept=digits(kept),
                expected=self._dice_expected(),
            )
        state = replace(self, dice=dice, kept=None, throws=max(self.throws + 1, at_least))
        return state._say("{who} has {dice}.", dice=Faces(dice))

    def _dice_expected(self) -> Phrase:
        if self.kept == self.dice:
            return phrase("All five are kept: fill a box, or keep fewer.")
        if self.kept:
            return phrase(
                "Give the {count} thrown, or all 5 with the kept ones among them.",
                count=DICE - len(self.kept),
            )
        if self.dice and self.kept is None:
            return phrase("Give all 5 as they now lie, or first say which were kept.")
        return phrase("Give all 5.")

    def _keep(self, kept: Dice) -> Self:
        if not self.dice:
            raise IllegalMove("There are no dice to keep yet. Throw first.")
        if not self.throws_left:
            raise IllegalMove("No throw is left to keep dice for. Fill a box.")
        if without(self.dice, kept) is None:
            raise IllegalMove(
                "{kept} cannot be kept: the dice are {dice}.", kept=digits(kept), dice=digits(self.dice)
            )
        return replace(self, kept=kept)._say(
            "{who} keeps {dice}." if kept else "{who} keeps nothing.", dice=Faces(kept)
        )

    def _score(self, box: str, claimed: int | None) -> Self:
        card, options = self.cards[self.seat], self.options
        label = self.label(box)
        if card[box] is not None:
            raise IllegalMove(
                "{label} is already filled. Open: {boxes}.",
                label=label,
                boxes=Listed([*map(self.label, card.open_boxes)]),
            )
        if box in options and claimed in (None, options[box]):
            return self._fill(box, options[box], card.earns_extra(self.dice, self.joker_rule))
        if claimed is not None and self.wanted is not None:
            results = self._results(box)
            if claimed not in results:
                raise IllegalMove(
                    "{label} cannot score {claimed}, only {possible}.",
                    label=label,
                    claimed=claimed,
                    possible=_spans(sorted(results)),
                )
            return self._fill(box, claimed, results[claimed])
        if not self.dice:
            raise IllegalMove("There are no dice to score. Throw first, or give the box with its points.")
        if box not in options or claimed is None:
            raise IllegalMove(
                "By the house rules, these dice must go in {boxes}.",
                boxes=Listed([*map(self.label, options)], "or"),
            )
        raise IllegalMove(
            "{dice} scores {points} in {label}, not {claimed}.",
            dice=digits(self.dice),
            points=options[box],
            label=label,
            claimed=claimed,
        )

    def _fill(self, box: str, points: int, extra: bool) -> Self:
        before = self.cards[self.seat]
        card = before.filled(box, points, extra)
        state = replace(self, cards=changed(self.cards, self.seat, card))
        moment = Moment.BIG_ROLL if box == self.layout.five_alike_box and points else None
        state = state._say("{who} scores {points} in {box}.", moment, points=points, box=self.label(box))
        if extra:
            state = state._say("Another Big Roll: {points} more!", Moment.BIG_ROLL, points=self.extra)
        if card.upper_bonus > before.upper_bonus:
            state = state._say("That earns the bonus of {points}.", Moment.BONUS, points=card.upper_bonus)
        return state._skip_turn()

    def _skip_turn(self) -> Self:
        """Whoever joined late or sat out still gets all their turns, by playing on at the end."""
        state = replace(self, dice=(), throws=0, kept=None)
        if waiting := [seat for seat in self.seats if self.cards[seat].open_boxes]:
            return state._pass_turn(self._next_of(waiting))
        if not self.games_left:
            return state._finish()
        if self.in_last_round:
            return state._finish()._cut_short()
        state = replace(state, earlier=(*self.earlier, self.cards), cards=(self.new_card,) * len(self.cards))
        return state._say("Game {number} begins.", Moment.GAME, number=len(state.earlier) + 1)._pass_turn(
            self.seats[0]
        )

    def _begin_last_round(self) -> Self:
        """Everyone fills as many boxes as whoever has most."""
        filled = [len(card.boxes) - len(card.open_boxes) for card in self.cards]
        at_least = filled[self.seat] + self.turn_begun if self.turns_played else 1
        most = max(at_least, *(filled[seat] for seat in self.seats))
        return replace(self, owed=tuple(max(most - own, 0) for own in filled))

    def _add_seat(self) -> Self:
        earlier = tuple((*cards, self.new_card) for cards in self.earlier)
        return replace(self, earlier=earlier, cards=(*self.cards, self.new_card))

    def sheet(self) -> Sheet:
        def row(box: str) -> Row:
            cells: list[Cell] = [card[box] for card in self.cards]
            if box in self.options and not self.finished:
                cells[self.seat] = f"({self.options[box]})"
            return self.label(box), cells

        rows = [
            *map(row, UPPER),
            (phrase("Upper boxes"), [f"{card.upper}/{UPPER_BONUS_AT}" for card in self.cards]),
        ]
        rows.append((phrase("Upper bonus"), [card.upper_bonus or None for card in self.cards]))
        rows += [row(box.name) for box in self.layout.lower]
        if self.layout.extra:
            rows.append((phrase(_EXTRA_LABEL), [card.extra_bonus or None for card in self.cards]))
        if self.rules.number("games") > 1:
            games = enumerate((*self.earlier, self.cards), 1)
            rows += [
                (phrase("Game {number}", number=number), [card.total for card in cards])
                for number, cards in games
            ]
        return Sheet(rows, phrase("Kept: {dice}", dice=Faces(self.kept)) if self.kept else None)

    def card(self) -> BoxCard:
        layout = self.layout
        earns_extra = bool(self.dice) and self.cards[self.seat].earns_extra(self.dice, self.joker_rule)
        return {
            "boxes": layout.boxes_json(),
            "bonus": {"from": UPPER_BONUS_AT, "points": layout.upper_bonus},
            "extra": None if self.joker_rule == "none" else {"label": _EXTRA_LABEL, "points": self.extra},
            "game": len(self.earlier) + 1,
            "games": [[card.to_json() for card in cards] for cards in (*self.earlier, self.cards)],
            "dice": list(self.dice),
            "kept": None if self.kept is None else list(self.kept),
            "throws_left": self.throws_left,
            "options": self.options,
            "extra_bonus": self.extra if earns_extra else 0,
        }


def _spans(values: Sequence[int]) -> Value:
    """0, 5, 6, 7 and 8 as '0 or 5 to 8'."""
    runs: list[list[int]] = []
    for value in values:
        if runs and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    spans = [
        phrase("{least} to {most}" if len(run) > 1 else "{least}", least=run[0], most=run[-1]) for run in runs
    ]
    return Listed(spans, "or") if spans else phrase("others")
