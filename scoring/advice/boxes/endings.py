"""The solver's model of a game: its cards, and the ways in which a turn can end, in a box with its points.

Throws that put the same points in a box share an ending. Where there is a joker, five alike has its own for
each face and box.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipsight.scoring.advice.boxes.cards import UPPER, Numbering
from pipsight.scoring.advice.boxes.hands import THROWS, Floats, Ints
from pipsight.scoring.games import GAMES
from pipsight.scoring.games.box_game import BoxGame
from pipsight.scoring.games.boxes import DICE, Layout, five_alike, with_extra
from pipsight.scoring.games.moves import FACES, Dice


class Ending(NamedTuple):
    five_of: int  # the face of five alike that may be a joker, or 0
    box: int
    points: int  # without a joker


@dataclass(frozen=True)
class Endings:
    """What each ending does to each of some cards."""

    gains: Floats  # [ending, card]: the points with all bonuses, or -inf where the ending is not allowed
    after: Ints  # [step, card]: the next card
    step: Ints  # [ending]

    def worth(self, card_values: Floats) -> Floats:
        """[ending, card]: the gain and the value of the next card together."""
        return self.gains + card_values.take(self.after).take(self.step, axis=0)

    def next_cards(self, endings: Ints, columns: Ints | int) -> Ints:
        return self.after[self.step[endings], columns]


class Model:
    def __init__(self, game: str, joker_rule: str, extra: int) -> None:
        usual = _layout_of(game)
        self.game, self.joker_rule, self.layout = game, joker_rule, with_extra(usual, extra)
        self.name = f"{game}-{joker_rule}" if extra == usual.extra else f"{game}-{joker_rule}-{extra}"
        self.cards = Numbering(self.layout)
        self._boxes = tuple(self.layout.boxes.values())
        by_throw = [[self._ending(throw, box) for box in range(len(self._boxes))] for throw in THROWS]
        self.endings = tuple(sorted({ending for endings in by_throw for ending in endings}))
        row = {ending: row for row, ending in enumerate(self.endings)}
        self.ending_of = np.array(
            [[row[ending] for ending in endings] for endings in by_throw]
        )  # [throw, box]
        self.ending_box = np.array([ending.box for ending in self.endings])
        self._step = np.array([self.cards.step_of(ending.box, ending.points) for ending in self.endings])
        self._points = np.array([[float(ending.points)] for ending in self.endings])
        self._joker_adds = {
            number: added
            for number, box in enumerate(self._boxes)
            if (added := box.points((1,) * DICE, joker=True) - box.points((1,) * DICE))
        }
        self._groups = [
            np.unique(self.ending_of[:, boxes], axis=0, return_inverse=True)
            for boxes in _grouped(self.ending_of)
        ]

    def __reduce__(self) -> tuple[object, ...]:
        return model_of, (self.game, self.joker_rule, self.layout.extra)

    def _ending(self, throw: Dice, box: int) -> Ending:
        five_of = throw[0] if self.joker_rule != "none" and five_alike(throw) else 0
        return Ending(five_of, box, self._boxes[box].points(throw))

    def endings_of(self, cards: Ints) -> Endings:
        is_open = self.cards.open_boxes(cards)
        after, bonus = self.cards.take_steps(cards)
        gains = np.where(is_open.take(self.cards.step_box, axis=0), bonus, -np.inf).take(self._step, axis=0)
        gains += self._points
        if self.joker_rule != "none":
            fives = gains[-len(FACES) * len(self._boxes) :].reshape(len(FACES), len(self._boxes), len(cards))
            fives += float(self.layout.extra) * self.cards.holds_fifty(cards)
            first_of_five = is_open[self.cards.five_alike]
            is_joker = ~(is_open[:UPPER] | first_of_five)  # [face, card]
            for box, added in self._joker_adds.items():
                fives[:, box] += added * is_joker
            if self.joker_rule == "forced":
                fives[_barred_by_forced_joker(is_open) & ~first_of_five] = -np.inf
        return Endings(gains, after, self._step)

    def best_over_boxes(self, ending_values: Floats) -> Floats:
        """[throw, column]: what each throw is worth in its best box."""
        best, *others = (
            ending_values.take(ways.T, axis=0).max(axis=0).take(way.ravel(), axis=0)
            for ways, way in self._groups
        )
        for other in others:
            np.maximum(best, other, out=best)
        return np.asarray(best)


_cached_model = cache(Model)


def model_of(game: str, joker_rule: str, extra: int | None = None) -> Model:
    """Without `extra`, or without the joker that earns it, that is the game's usual one."""
    return _cached_model(
        game, joker_rule, extra if extra and joker_rule != "none" else _layout_of(game).extra
    )


def _layout_of(game: str) -> Layout:
    kind = GAMES[game]
    assert issubclass(kind, BoxGame)
    return kind.layout


def _barred_by_forced_joker(is_open: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """[face, box, card]: the face's own box comes first, then the lower boxes, then the other upper ones."""
    boxes = np.arange(len(is_open))[:, None]
    is_another_box = boxes != np.arange(UPPER)[:, None, None]
    skips_lower_box = (boxes < UPPER) & is_open[UPPER:].any(axis=0)
    barred: NDArray[np.bool_] = np.where(is_open[:UPPER, None], is_another_box, skips_lower_box)
    return barred


def _grouped(ending_of: Ints) -> list[tuple[int, ...]]:
    """A few boxes score the 252 throws in only a few dozen ways, so each group's best is found once.

    Groups are merged for as long as that leaves fewer rows to handle.
    """
    columns = ending_of.T.tolist()

    @cache
    def rows(group: tuple[int, ...]) -> int:
        ways = set(zip(*(columns[box] for box in group), strict=True))
        return len(ways) * len(group) + len(THROWS)

    groups: list[tuple[int, ...]] = [(box,) for box in range(len(columns))]
    while len(groups) > 1:
        saved, one, other = max((rows(a) + rows(b) - rows(a + b), a, b) for a, b in combinations(groups, 2))
        if saved <= 0:
            break
        groups = [*(group for group in groups if group not in (one, other)), one + other]
    return groups
