"""What a person does at the table. Each action yields its shots, and a throw notes its right answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from models.training.render.rng import Rng

from . import sprites
from .filming import Filming, Piece, Shots
from .sprites import Point


@dataclass(frozen=True)
class Answer:
    seconds: float
    """When the last die came to rest."""
    thrown: tuple[int, ...]
    still: tuple[int, ...]
    taken: tuple[int, ...] = ()
    """The faces of the dice that were picked up for it."""
    rethrow: bool = False
    """The other dice of the throw before were kept."""


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Player:
    """Sits below the picture. A player who `stays` never takes the hand out of it."""

    def __init__(self, filming: Filming, rng: Rng, stays: bool = False) -> None:
        self.filming, self.rng = filming, rng
        self.answers: list[Answer] = []
        self.keeps = False
        """Whether the next throw is a re-throw."""
        self._taken: tuple[int, ...] = ()
        self._width = width = filming.stage.die_width
        heading, skin = -math.pi / 2 + rng.uniform(-0.4, 0.4), rng.randrange(5)
        self._open, self._closed = (
            sprites.hand(rng, width, 1.15 * filming.height, heading, fingers, skin) for fingers in (2.6, 0.9)
        )
        self._cup = sprites.cup(rng, width)
        self._home = (
            filming.width * rng.uniform(0.3, 0.7),
            filming.height + width * (-0.1 if stays else 4.5),
        )
        self._hand = Piece(self._closed, self._home)
        filming.above.append(self._hand)

    def lay_out(self, values: Sequence[int], aside: bool = False) -> list[Piece]:
        """Dice that lie on the table before the clip begins."""
        return [self._new_die(value, self._free_place(aside)) for value in values]

    def wait(self, seconds: float) -> Shots:
        x, y = self._hand.at
        for share in self.filming.during(seconds):
            self._hand.at = x + 0.3 * self._width * math.sin(math.tau * share), y
            yield self.filming.shoot()

    def throw(
        self, values: Sequence[int], *, joins_last: bool = False, places: Sequence[Point] = ()
    ) -> Shots:
        """The dice leave the hand, tumble, skid and rest. They are the last of `filming.dice`."""
        filming, rng = self.filming, self.rng
        release = self._home[0], min(self._home[1], filming.height * rng.uniform(0.9, 1.15))
        yield from self._reach(release, 0.15)
        self._hand.sprite = self._open
        dice = [
            self._new_die(value, places[n] if places else self._free_place())
            for n, value in enumerate(values)
        ]
        rests = [
            (die.sprite, die.at, die.value, rng.uniform(0.35, 0.8), rng.uniform(-50, 50)) for die in dice
        ]
        longest = max(rest[3] for rest in rests)
        for share in filming.during(longest):
            self._hand.at = between(release, self._home, min(1.5 * share, 1))
            for die, (sprite, place, value, seconds, spin) in zip(dice, rests, strict=True):
                left = max(1 - share * longest / seconds, 0)
                before, die.at = die.at, between(place, release, left**2)
                die.value = value if left < 0.2 else 0
                if left >= 0.2:
                    smear = (
                        min(abs(a - b) / 2, self._width / 2) for a, b in zip(before, die.at, strict=True)
                    )
                    die.sprite = filming.stage.tumbling().smeared(*smear)
                else:
                    die.sprite = sprite.turned(spin * (left / 0.2) ** 2) if left else sprite
            if share == 1:
                self._note(dice, joins_last)
            yield filming.shoot()
        self._hand.sprite = self._closed

    def throw_from_cup(self, values: Sequence[int]) -> Shots:
        """The cup comes down on the table, and is lifted off dice that no one saw roll."""
        filming = self.filming
        place = filming.width * self.rng.uniform(0.4, 0.6), filming.height * self.rng.uniform(0.35, 0.5)
        away = self._home[0], filming.height + 4 * self._width
        cup = Piece(self._cup, away)
        filming.above.insert(0, cup)
        for share in filming.during(0.4):
            cup.at = self._hand.at = between(away, place, share)
            yield filming.shoot()
        turn, reach = self.rng.uniform(0, math.tau), self._width * (1.25 if len(values) > 1 else 0.3)
        angles = [turn + math.tau * index / len(values) for index in range(len(values))]
        spots = [(place[0] + reach * math.cos(angle), place[1] + reach * math.sin(angle)) for angle in angles]
        dice = [self._new_die(value, spot) for value, spot in zip(values, spots, strict=True)]
        yield from self.wait(0.3)
        hidden = True
        for share in filming.during(0.5):
            cup.at = self._hand.at = between(place, away, share)
            if hidden and all(
                math.dist(die.at, cup.at) > 3.2 * self._width and die.at[1] < cup.at[1] for die in dice
            ):
                hidden = False
                self._note(dice, joins_last=False)
            yield filming.shoot()
        filming.above.remove(cup)
        yield from self._reach(self._home, 0.1)

    def pick_up(self, dice: Sequence[Piece]) -> Shots:
        self._hand.sprite, self._taken = self._open, tuple(sorted(die.value for die in dice))
        for index, die in enumerate(sorted(dice, key=lambda die: die.at)):
            yield from self._reach(die.at, 0.12 if index else 0.25)
            self.filming.dice.remove(die)
        self._hand.sprite = self._closed
        yield from self._reach(self._home, 0.25)

    def slide_aside(self, dice: Sequence[Piece]) -> Shots:
        for die in dice:
            yield from self._push(die, self._free_place(aside=True), 0.35)
        yield from self._reach(self._home, 0.25)

    def nudge(self, die: Piece) -> Shots:
        near = ((self.rng.uniform(-1, 1), self.rng.uniform(-1, 0)) for _ in range(20))
        places = ((die.at[0] + x * self._width, die.at[1] + y * self._width) for x, y in near)
        yield from self._push(die, next((at for at in places if self._is_free(at, but=die)), die.at), 0.15)
        yield from self._reach(self._home, 0.25)

    def hover(self, over: Point, seconds: float) -> Shots:
        self._hand.sprite = self._open
        yield from self._reach(over, 0.3)
        yield from self.wait(seconds)
        yield from self._reach(self._home, 0.3)
        self._hand.sprite = self._closed

    def show_in_palm(self, values: Sequence[int]) -> Shots:
        """Dice lie in plain sight on an open hand, which then closes and withdraws."""
        filming = self.filming
        yield from self._reach((self._home[0], 0.4 * filming.height), 0.3)
        x, y = self._hand.at
        places = [
            (x + (0.9 * index - 0.45) * self._width, y + 1.9 * self._width) for index in range(len(values))
        ]
        held = [
            Piece(filming.stage.resting(value, at), at, value)
            for value, at in zip(values, places, strict=True)
        ]
        filming.in_hand = held
        for _ in filming.during(0.8):
            yield filming.shoot()
        filming.in_hand = []
        yield from self._reach(self._home, 0.3)

    def _push(self, die: Piece, to: Point, seconds: float) -> Shots:
        """With the fingertips, so that the die stays partly in sight, or else under the fingers."""
        self._hand.sprite = self._open
        behind, start, sprite = self._width * self.rng.choice((0.5, 2.5)), die.at, die.sprite
        turn = self.rng.uniform(-25, 25)
        yield from self._reach((start[0], start[1] + behind), 0.25)
        for share in self.filming.during(seconds):
            die.at, die.sprite = between(start, to, share), sprite.turned(turn * share)
            self._hand.at = die.at[0], die.at[1] + behind
            yield self.filming.shoot()

    def _reach(self, to: Point, seconds: float) -> Shots:
        start = self._hand.at
        for share in self.filming.during(seconds):
            self._hand.at = between(start, to, share * share * (3 - 2 * share))
            yield self.filming.shoot()

    def _new_die(self, value: int, at: Point) -> Piece:
        die = Piece(self.filming.stage.resting(value, at), at, value)
        self.filming.dice.append(die)
        return die

    def _note(self, thrown: Sequence[Piece], joins_last: bool) -> None:
        values = [die.value for die in thrown]
        still = [die.value for die in self.filming.dice if die not in thrown]
        first = self.answers.pop() if joins_last else Answer(0, (), (), self._taken, self.keeps)
        for value in first.thrown:
            values.append(value)
            still.remove(value)
        faces = tuple(sorted(values)), tuple(sorted(still))
        self.answers.append(Answer(self.filming.seconds, *faces, first.taken, first.rethrow))
        self._taken, self.keeps = (), False

    def _free_place(self, aside: bool = False) -> Point:
        while True:
            x = self.rng.choice((0.1, 0.9)) if aside else self.rng.uniform(0.22, 0.78)
            at = (
                x * self.filming.width,
                self.rng.uniform(0.15, 0.8 if aside else 0.62) * self.filming.height,
            )
            if self._is_free(at):
                return at

    def _is_free(self, at: Point, but: Piece | None = None) -> bool:
        clear = all(math.dist(at, die.at) > 1.1 * self._width for die in self.filming.dice if die is not but)
        return clear and at[1] > 0.13 * self.filming.height and 0.08 < at[0] / self.filming.width < 0.92
