"""Stretches of play, each in the manner of one kind of game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from models.training.render.rng import Rng

from .filming import Filming, Piece, Shots
from .player import Answer, Player
from .sprites import Stage
from .upsets import UPSETS

_LOOK_SECONDS = 0.65


@dataclass(frozen=True)
class Play:
    name: str
    script: Callable[[Player], Iterator[Shots]]
    """Endless. It gives one throw at a time, with what leads up to it."""
    expect: int | None = None


def faces(player: Player, count: int, last: Sequence[Piece] = ()) -> list[int]:
    """A fair throw, except that the last one is repeated far more often than chance would."""
    if len(last) == count and player.rng.one_in(6):
        return [die.value for die in last]
    return [player.rng.randint(1, 6) for _ in range(count)]


def throw_again(
    player: Player, dice: Sequence[Piece], values: Sequence[int], first_handful: int = 0
) -> Shots:
    if dice:
        yield from player.pick_up(dice)
    if first_handful:
        yield from player.throw(values[:first_handful])
        yield from player.wait(player.rng.uniform(0.1, 1.2))
    yield from player.throw(values[first_handful:], joins_last=bool(first_handful))


def _three_dice(player: Player) -> Iterator[Shots]:
    while True:
        dice = list(player.filming.dice)
        yield throw_again(player, dice, faces(player, 3, dice), player.rng.choice((0, 0, 0, 1, 2)))


def _from_a_cup(player: Player) -> Iterator[Shots]:
    def shaken(dice: Sequence[Piece]) -> Shots:
        yield from player.pick_up(dice)
        yield from player.wait(0.4)
        yield from player.throw_from_cup(faces(player, 5))

    while True:
        yield shaken(list(player.filming.dice))


def _one_die_each(player: Player) -> Iterator[Shots]:
    dice = player.lay_out(faces(player, 3))
    die = dice[0]
    while True:
        yield throw_again(player, [die], faces(player, 1, [die]))
        die = player.rng.choice(player.filming.dice) if player.rng.one_in(3) else player.filming.dice[-1]


def keep_and_throw(
    player: Player, kept: Sequence[Piece], rest: Sequence[Piece], values: Sequence[int]
) -> Shots:
    """Kept dice stay put, are slid aside, or leave the picture."""
    in_view = [die for die in kept if die in player.filming.dice]
    habit = player.rng.randrange(4) if in_view else 0
    if habit == 2:
        yield from player.slide_aside(in_view[:2])
    elif habit == 3:
        yield from player.pick_up(in_view)
    player.keeps = len(values) < 5
    yield from throw_again(player, rest, values)


def _five_dice_and_a_spare(player: Player) -> Iterator[Shots]:
    player.lay_out(faces(player, 1), aside=True)
    while True:
        yield throw_again(player, player.filming.dice[1:], faces(player, 5))
        for _ in range(2):
            dice = player.filming.dice[1:]
            rest = player.rng.sample(dice, player.rng.randint(1, min(len(dice), 4)))
            kept = [die for die in dice if die not in rest]
            yield keep_and_throw(player, kept, rest, faces(player, len(rest), rest))


def _dice_added(player: Player) -> Iterator[Shots]:
    while True:
        yield throw_again(player, list(player.filming.dice), faces(player, 3))
        for _ in range(player.rng.randint(1, 3)):
            yield player.throw(faces(player, 1))


PLAYS = (
    Play("three dice", _three_dice, expect=3),
    Play("five dice and a spare", _five_dice_and_a_spare),
    Play("one die each", _one_die_each),
    Play("dice added", _dice_added),
    Play("from a cup", _from_a_cup),
)


class Clip:
    """A clip is filmed as it is watched, and its answers are complete once it has been."""

    def __init__(
        self,
        stage: Stage,
        rng: Rng,
        *,
        rate: float = 15,
        hand_held: bool = False,
        hand_stays: bool = False,
    ) -> None:
        self.filming = Filming(stage, rng, rate, hand_held)
        self.player = Player(self.filming, rng, hand_stays)

    @property
    def answers(self) -> list[Answer]:
        return self.player.answers

    def film(self, play: Play, throws: int, upset_every: int = 3) -> Shots:
        player = self.player
        upsets = player.rng.sample(UPSETS, len(UPSETS))
        for index, throw in zip(range(throws), play.script(player), strict=False):
            if index == 0:
                yield from player.wait(0.6)
            yield from throw
            yield from player.wait(_LOOK_SECONDS)
            if index % upset_every == 0:
                yield from upsets[index // upset_every % len(upsets)](player)
                yield from player.wait(player.rng.uniform(0.1, 0.5))
