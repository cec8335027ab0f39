"""Nobody holds the camera: a phone on a chair watches a lawn, or a laptop's lid watches a table."""

import cmath
import math
from collections.abc import Iterator

from models.training.render.camera import DIE_WIDTH, aimed_camera, elevation_of, to_pixels
from models.training.render.rng import Rng, turned

from .game import Roll, rolls
from .painting import Exposure, FixedGround, Painter, bare_scene
from .pitch import Pitch, free_place
from .takes import Shot, Sight, Take
from .things import METRE, Person, Thing, point, tub

ELEVATIONS = (15, 35)
_LOOK_SECONDS = 1.5
"""For which everything is still after a throw."""
_ONE_THROW_IN = {
    **{"lands out of view": 40, "lands behind the tub": 40, "lands behind a die": 12},
    **{"stands in front": 15, "passes through": 8, "knocked": 25},
}


def from_a_chair(seed: str, rate: float = 8) -> Iterator[Take]:
    """One game, filmed without a break."""
    return map(_Party(Rng(f"chair {seed}"), rate, lawn=True).take, rolls(Rng(f"game {seed}")))


def from_a_laptop(seed: str, rate: float = 8) -> Iterator[Take]:
    return map(_Party(Rng(f"laptop {seed}"), rate, lawn=False).take, rolls(Rng(f"game {seed}")))


class _Party:
    """The players, their habits and their camera. The tub is a bucket on a lawn, and a cup on a table."""

    def __init__(self, rng: Rng, rate: float, lawn: bool) -> None:
        self._rng, self._rate, self._lawn, self._pitch = rng, rate, lawn, Pitch(rng, lawn)
        self._metre = METRE if lawn else 2 / rng.uniform(0.016, 0.019)
        width = 2560 if lawn else rng.choice((1280, 1920))
        focal = width * rng.uniform(0.72, 0.85)
        self._distance = self._metre * (rng.uniform(1.8, 3) if lawn else rng.uniform(0.42, 0.58))
        view = focal * DIE_WIDTH / self._distance, focal, rng.uniform(19, 29), rng.gauss(0, 1.5)
        self._home = self._camera = aimed_camera((width, width * 9 // 16), *view)
        scene = bare_scene(rng, self._home, lawn)
        self._painter = Painter(rng, scene, FixedGround(rng, scene))
        self._side = rng.choice((-1, 1))
        self._wings = self._side * 0.85 * self._distance + 0j
        """Where the thrower is, just outside the picture."""
        self._keeps_lie, self._uses_tub = not rng.one_in(3), rng.one_in(2)
        self._tub = tub("bucket" if lawn else "cup", self._beside(), 3.2 if lawn else 5, rng.colour())
        self._person, self._hand = Person(rng, self._metre), self._wings
        self._passer, self._stands, self._others = Person(rng, self._metre), 0j, list[Thing]()
        self._frames, self._adapted, self._weather = 0, 1.0, rng.uniform(0, 1000)
        self._shots: list[Shot] = []
        self._events: dict[str, float] = {}

    def take(self, roll: Roll) -> Take:
        self._shots, self._events, self._person = [], {}, Person(self._rng, self._metre)
        self._gather([n for n in self._pitch.dice if n not in roll.kept or not self._keeps_lie])
        self._wait(self._rng.uniform(0.3, 0.7))
        if self._uses_tub and not self._lawn and self._rng.one_in(2):
            self._lift_cup_off(roll)
        else:
            self._tumble(roll)
        at_rest = next(shot for shot in self._shots if self._all_rest(shot, roll))
        if self._uses_tub:
            self._put_tub_down()
        self._wait(_LOOK_SECONDS)
        if self._others:
            self._others = []
            self._cross(self._stands, -self._wings + 1j * self._stands.imag)
            self._wait(_LOOK_SECONDS)
        self._show_unseen(roll)
        if self._happens("passes through"):
            lane = 1j * self._rng.uniform(-0.45, 0.3) * self._distance
            self._cross(lane - self._wings, lane)
            self._cross(lane, lane + self._wings if self._lawn else lane - self._wings)
        if self._happens("knocked"):
            self._knock()
        return Take(roll, self._shots, at_rest, self._events)

    def _happens(self, event: str) -> bool:
        if happens := self._rng.one_in(_ONE_THROW_IN[event]):
            self._events[event] = self._frames / self._rate
        return happens

    def _all_rest(self, shot: Shot, roll: Roll) -> bool:
        resting = [thing for thing in shot.things if thing.resting]
        return all(self._pitch.dice[number] in resting for number in roll.thrown)

    def _during(self, seconds: float) -> list[float]:
        count = max(round(seconds * self._rate), 1)
        return [(index + 1) / count for index in range(count)]

    def _shoot(self, *moving: Thing, tub_stands: bool = True, streak: complex = 0j) -> None:
        seconds = self._frames / self._rate
        sky = math.sin(0.11 * (seconds + self._weather)) + math.sin(0.29 * (seconds + self._weather))
        cloud = min(max(3 * (sky - 0.9), 0), 1) * (1 if self._lawn else 0.3)
        if cloud:
            self._events.setdefault("cloud", seconds)
        light = 1 - 0.45 * cloud
        self._adapted += (light - self._adapted) * -math.expm1(-1 / self._rate)
        exposure = Exposure(light / self._adapted**0.85, 1 - 0.75 * cloud, streak)
        things = (*self._pitch.dice.values(), *[self._tub] * tub_stands, *self._others, *moving)
        self._shots.append(Shot(seconds, self._camera, things, exposure, self._painter))
        self._frames += 1

    def _wait(self, seconds: float) -> None:
        for _ in self._during(seconds):
            self._shoot()

    def _body(self, place: complex, height: float, stride: float = 0) -> list[Thing]:
        """The thrower, with the fingertips at a place."""
        heading = cmath.phase(-self._side - 0.35j)
        hand = self._person.hand(place, height, heading, rise=0.7 if self._lawn else 0.12)
        feet = place - cmath.rect(0.45 * METRE, heading)
        return [hand, *(self._person.legs(feet, heading, stride, 1.3) if self._lawn else ())]

    def _reach(self, place: complex, carried: Thing | None = None) -> None:
        start = self._hand
        for share in self._during(0.2 + 0.6 * abs(place - start) / self._distance):
            self._hand, lift = start + (place - start) * share, 4 * math.sin(math.pi * share)
            held = [carried.moved(self._hand - carried.place, lift)] if carried else []
            self._shoot(*self._body(self._hand, 1.2 + lift, math.sin(math.tau * share)), *held)

    def _gather(self, numbers: list[int]) -> None:
        """The last die is seen to leave in the hand."""
        dice, held = self._pitch.dice, None
        for number in sorted(numbers, key=lambda each: self._side * dice[each].place.real):
            self._events.setdefault("picked up", self._frames / self._rate)
            self._reach(dice[number].place)
            held = dice.pop(number)
        if held:
            self._reach(self._wings, held)

    def _in_view(self) -> complex:
        while True:
            place = complex(self._rng.gauss(0, 0.16), self._rng.gauss(0, 0.13)) * self._distance
            x, y = to_pixels(self._camera, point(place, 1)) / (self._camera.width, self._camera.height)
            low, high = ELEVATIONS
            if 0.07 < x < 0.93 and 0.1 < y < 0.9 and low < elevation_of(self._camera, point(place, 1)) < high:
                return place

    def _beside(self) -> complex:
        return complex(self._side * self._rng.uniform(0.36, 0.5), self._rng.uniform(0, 0.25)) * self._distance

    def _behind(self, thing: Thing) -> complex:
        away = thing.place - complex(*self._camera.position[:2])
        return thing.place + away / abs(away) * (1.7 + 1.4 * thing.solids[0].half[0])

    def _landings(self, roll: Roll) -> list[Thing]:
        taken, dice = [*self._pitch.dice.values(), self._tub], list[Thing]()
        for number in roll.thrown:
            wish = None
            if number == roll.thrown[-1]:
                if self._happens("lands out of view"):
                    wish = -self._wings * self._rng.uniform(0.8, 1.1)
                elif not self._uses_tub and self._happens("lands behind the tub"):
                    wish = self._behind(self._tub)
                elif dice and self._happens("lands behind a die"):
                    wish = self._behind(dice[0])
            place = free_place(self._in_view, taken + dice, wish)
            dice.append(self._pitch.die(number, roll.faces[number], place))
        return dice

    def _tumble(self, roll: Roll) -> None:
        rng, dice = self._rng, self._landings(roll)
        if self._happens("stands in front"):
            eye = complex(*self._camera.position[:2])
            self._stands = dice[0].place + (eye - dice[0].place) * rng.uniform(0.15, 0.3)
            self._cross(-self._wings + 1j * self._stands.imag, self._stands)
            self._others = self._passing(self._stands, 0)
        start = self._wings * (0.55 if self._uses_tub else 0.9)
        flights = [(die, rng.uniform(0.6, 1), rng.direction(), rng.uniform(5, 12)) for die in dice]
        for share in self._during(rng.uniform(0.7, 1.1)):
            moving = []
            if self._uses_tub:
                self._events.setdefault("emptied", self._frames / self._rate)
                tipped = turned((0, 1, 0), self._side * min(1.2 + 2 * share, 2.2))
                moving = [self._tub.moved(start - self._tub.place, 3, tipped), *self._body(start, 9)]
            for number, (die, stops, axis, spin) in zip(roll.thrown, flights, strict=True):
                left = max(1 - share / stops, 0) ** 1.5
                if left:
                    bounce = min(4 * left, 0.6) + 4 * left * abs(math.sin(7 * left))
                    moving.append(die.moved((start - die.place) * left, bounce, turned(axis, spin * left)))
                else:
                    self._pitch.dice[number] = die
            self._shoot(*moving, tub_stands=not self._uses_tub)
        self._hand = start if self._uses_tub else self._wings

    def _lift_cup_off(self, roll: Roll) -> None:
        """The dice are under the cup when it comes down, and never seen to roll."""
        self._events["under the cup"] = self._frames / self._rate
        place = self._in_view()
        for _ in range(200):
            if any(abs(die.place - place) < 7 for die in self._pitch.dice.values()):
                place = self._in_view()
        cup, start = (
            self._tub.moved(place - self._tub.place, 0, turned((1, 0, 0), math.pi)),
            self._rng.random(),
        )
        for height in (14, 6, 0, 0, 0, 4, 9, 14):
            if height == 4:
                for index, number in enumerate(roll.thrown):
                    at = place + cmath.rect(2.5, math.tau * (start + index / 5))
                    self._pitch.dice[number] = self._pitch.die(number, roll.faces[number], at)
            for _ in self._during(0.125):
                self._shoot(cup.moved(0, height), *self._body(place, height + 10), tub_stands=False)
        self._hand = place

    def _put_tub_down(self) -> None:
        start, place = self._hand, self._beside()
        while any(abs(die.place - place) < 7 for die in self._pitch.dice.values()):
            place += 2j
        self._tub = self._tub.moved(place - self._tub.place, resting=True)
        for share in self._during(0.5):
            carried = self._tub.moved((start - place) * (1 - share), 6 * (1 - share))
            self._shoot(carried, *self._body(carried.place, 13 - 6 * share), tub_stands=False)
        self._hand = place
        self._reach(self._wings)

    def _passing(self, place: complex, stride: float) -> list[Thing]:
        if self._lawn:
            return self._passer.legs(place, math.pi / 2 - self._side * math.pi / 2, stride, 1.3)
        return [
            self._passer.hand(place + 6 * self._side, 0.5 + 4 * abs(stride), cmath.phase(self._side), 0.1)
        ]

    def _cross(self, start: complex, end: complex) -> None:
        """Someone walks over the lawn, or reaches over the table."""
        for share in self._during(1.1 * abs(end - start) / self._distance):
            self._shoot(*self._passing(start + (end - start) * share, math.sin(3 * math.pi * share)))

    def _show_unseen(self, roll: Roll) -> None:
        """Half of the time, a die that cannot be seen is put where it can. Otherwise it must be tapped in."""
        seen = self._shots[-1].dice
        unseen = [n for n in roll.thrown if seen[n].sight in (Sight.HIDDEN, Sight.CUT_OFF, Sight.OUT_OF_VIEW)]
        if not unseen:
            return
        self._wait(_LOOK_SECONDS)
        shown = self._rng.one_in(2)
        self._events["shown" if shown else "tapped in"] = self._frames / self._rate
        if shown:
            for number in unseen:
                self._reach(self._pitch.dice[number].place)
                die = self._pitch.dice.pop(number)
                place = free_place(self._in_view, [*self._pitch.dice.values(), self._tub])
                self._reach(place, die)
                self._pitch.dice[number] = die.moved(place - die.place, resting=True)
            self._reach(self._wings)
            self._wait(_LOOK_SECONDS)

    def _knock(self) -> None:
        self._camera = self._home.copy()
        turn = turned(self._rng.direction(), math.radians(self._rng.uniform(1, 4)))
        self._camera.axes = turn @ self._home.axes
        self._shoot(streak=0.008 + 0.004j)
        self._wait(0.7)
