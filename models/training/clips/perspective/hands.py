"""A phone is shown dice that lie on a still hand, and then the same dice once they are thrown."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from models.training.render.rng import Rng

from .phone import Phone, Pose, eased
from .pitch import Pitch, free_place
from .takes import Shot
from .things import Person, Thing

CAMERA_COMES, HAND_COMES, BOTH_THERE = WAYS = "the camera comes", "the hand comes", "both are there"
_LOOKS_FOR = 3.0
_TREMBLE = 0.0015
"""Metres."""
_ON_THE_PALM = -1.3 - 1.3j, 1.3 + 1.3j, 1.3 - 1.3j, -1.3 + 1.3j, -3.8 + 0j


@dataclass(frozen=True)
class Showing:
    way: str
    held: bool
    faces: tuple[int, ...]
    shots: list[Shot]


def showings(seed: str, lawn: bool, rate: float = 4) -> Iterator[Showing]:
    """A hand holds one lawn die, or up to five small ones. The camera is off between showings."""
    rng = Rng(f"hands {seed}")
    scene = _Scene(rng, lawn, rate)
    dice = 1 if lawn else rng.choice((1, 3, 5))
    for number in count(rng.randrange(len(WAYS))):
        for held in True, False:
            faces = tuple(rng.randint(1, 6) for _ in range(dice))
            way = WAYS[number % len(WAYS)]
            way = way if held or way != HAND_COMES else CAMERA_COMES
            yield Showing(way, held, faces, scene.held(faces, way) if held else scene.thrown(faces, way))


class _Scene:
    def __init__(self, rng: Rng, lawn: bool, rate: float) -> None:
        self._rng, self._lawn, self._phone, self._pitch = rng, lawn, Phone(rng, rate, lawn), Pitch(rng, lawn)

    def thrown(self, faces: tuple[int, ...], way: str) -> list[Shot]:
        rng, dice = self._rng, list[Thing]()
        middle = self._somewhere(15)
        for number, face in enumerate(faces):
            place = free_place(lambda: middle + self._somewhere(6), dice)
            dice.append(self._pitch.die(number, face, place))
        start, end, moving = self._approach(sum(die.place for die in dice) / len(dice), 0, way)
        self._phone.seconds += rng.randint(5, 15)
        return [self._phone.shot(dice, start, end, moving, frame) for frame in self._frames]

    def held(self, faces: tuple[int, ...], way: str) -> list[Shot]:
        rng, phone, metre, shots = self._rng, self._phone, self._phone.metre, []
        place, heading = self._somewhere(15), rng.uniform(0, math.tau)
        height = metre * (rng.uniform(0.4, 0.85) if self._lawn else rng.uniform(0.05, 0.13))
        things = [Person(rng, metre).open_hand(place, height, heading)]
        for number, (face, offset) in enumerate(zip(faces, _ON_THE_PALM, strict=False)):
            die = self._pitch.die(number, face, place + offset * (len(faces) > 1) * cmath.rect(1.1, heading))
            things.append(replace(die.moved(0, height), resting=True))
        start, end, moving = self._approach(place, height, way)
        from_aside = -cmath.rect((0.4 if self._lawn else 0.2) * metre, heading) * (way == HAND_COMES)
        waves = [(rng.uniform(0.3, 2.5), rng.uniform(0, math.tau)) for _ in range(6)]
        phone.seconds += rng.randint(5, 15)
        for frame in self._frames:
            now = frame / phone.rate
            shakes = [math.sin(math.tau * pace * now + phase) / (1 + pace**2) for pace, phase in waves]
            by = _TREMBLE * metre * complex(sum(shakes[::2]), sum(shakes[1::2]))
            by += from_aside * (1 - eased(now / moving))
            shots.append(
                phone.shot([each.moved(by, resting=True) for each in things], start, end, moving, frame)
            )
        return shots

    @property
    def _frames(self) -> range:
        return range(round(_LOOKS_FOR * self._phone.rate))

    def _somewhere(self, within: float) -> complex:
        return cmath.rect(within * math.sqrt(self._rng.random()), self._rng.uniform(0, math.tau))

    def _approach(self, place: complex, height: float, way: str) -> tuple[Pose, Pose, float]:
        """The phone is as high for a hand as for the ground. It comes by a turn and a short step."""
        rng, metre = self._rng, self._phone.metre
        above = metre * (rng.uniform(1.15, 1.4) if self._lawn else rng.uniform(0.28, 0.4))
        heading, pitch = rng.uniform(0, math.tau), rng.uniform(0.9, 1.4)
        end = Pose(place - cmath.rect((above - height) / math.tan(pitch), heading), above, heading, pitch)
        step = cmath.rect(above * rng.uniform(0.05, 0.3), rng.uniform(0, math.tau))
        start = Pose(end.place + step, above, heading + rng.uniform(-0.5, 0.5), pitch - rng.uniform(0.4, 0.6))
        return start if way == CAMERA_COMES else end, end, rng.uniform(0.6, 1.2)
