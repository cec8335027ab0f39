"""Things that change the picture and are no throw."""

import math
from collections.abc import Callable

from . import sprites
from .filming import Piece, Shots
from .player import Player, between


def hand_over_the_dice(player: Player) -> Shots:
    yield from player.hover(player.rng.choice(player.filming.dice).at, player.rng.uniform(0.2, 1.0))


def nudge(player: Player) -> Shots:
    yield from player.nudge(player.rng.choice(player.filming.dice))


def slide(player: Player) -> Shots:
    yield from player.slide_aside([player.rng.choice(player.filming.dice)])


def dice_in_a_palm(player: Player) -> Shots:
    yield from player.show_in_palm([player.rng.randint(1, 6) for _ in range(2)])


def passing_shadow(player: Player) -> Shots:
    filming, rng, width = player.filming, player.rng, player.filming.stage.die_width
    sprite = sprites.shadow(width, 2 * filming.height, rng.uniform(0.3, 0.6), width * rng.spread(0.08, 0.8))
    start, end = (-5 * width, filming.height / 2), (filming.width + 5 * width, filming.height / 2)
    shadow = Piece(sprite, start)
    filming.above.append(shadow)
    for share in filming.during(rng.uniform(0.8, 1.6)):
        shadow.at = between(start, end, share)
        yield filming.shoot()
    filming.above.remove(shadow)


def flicker(player: Player) -> Shots:
    filming, steady = player.filming, player.filming.gain
    for _ in filming.during(0.8):
        filming.gain = steady * player.rng.uniform(0.75, 1.15)
        yield filming.shoot()
    filming.gain = steady


def change_of_exposure(player: Player) -> Shots:
    filming, start = player.filming, player.filming.gain
    end = player.rng.uniform(0.6, 0.8) if start > 0.9 else player.rng.uniform(1.0, 1.2)
    for share in filming.during(player.rng.uniform(0.05, 0.6)):
        filming.gain = start + (end - start) * share
        yield filming.shoot()


def hunting_for_focus(player: Player) -> Shots:
    filming = player.filming
    for share in filming.during(player.rng.uniform(0.6, 1.4)):
        filming.defocus = round(0.3 * filming.stage.die_width * min(2 * math.sin(math.pi * share), 1))
        yield filming.shoot()


def bump(player: Player) -> Shots:
    """The camera rings like a bell, and ends up pointing a little elsewhere."""
    filming, rng = player.filming, player.rng
    start, reach = filming.offset, 0.05 * filming.height
    end = rng.uniform(-reach, reach), rng.uniform(-reach, reach)
    for share in filming.during(0.5):
        ringing = 1.5 * reach * (1 - share) * math.sin(3 * math.pi * share)
        x, y = between(start, end, min(3 * share, 1))
        filming.offset = x + ringing, y - 0.6 * ringing
        yield filming.shoot()


UPSETS: tuple[Callable[[Player], Shots], ...] = (
    hand_over_the_dice,
    nudge,
    slide,
    dice_in_a_palm,
    passing_shadow,
    flicker,
    change_of_exposure,
    bump,
    hunting_for_focus,
)
