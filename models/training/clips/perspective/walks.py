"""A phone is carried from die to die over throws that are scattered across a lawn."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from models.training.render import clutter
from models.training.render.camera import aimed_camera, to_pixels
from models.training.render.records import Record
from models.training.render.rng import Rng, turned

from .game import rolls
from .painting import Exposure, OpenLawn, Painter, bare_scene
from .pitch import Pitch, free_place
from .takes import SPARE, Shot, Sight, Take
from .things import METRE, Person, Thing, filled, point, tub

_UPRIGHT, _FOCAL = (1440, 2560), 0.8 * 2560
_FARTHEST = 1.7 * METRE
_TOGETHER = 0.25

_Stops = dict[complex, list[complex]]
"""Each place that the camera is pointed at, with those of the dice that it is to show."""


class _Pose(NamedTuple):
    place: complex
    height: float
    heading: float
    pitch: float
    """Below the horizon, in radians."""

    def towards(self, other: "_Pose", share: float) -> "_Pose":
        return _Pose(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))  # type: ignore[arg-type]


def walks(seed: str, rate: float = 4, together: bool = False) -> Iterator[Take]:
    """One game on one lawn. The camera is off while dice are thrown, so the time jumps between takes.

    Dice that land `together` fit in one picture, and the walker goes to where it shows them all.
    """
    rng = Rng(f"walks {seed}")
    walker, pitch = _Walker(rng, rate), Pitch(rng, lawn=True)
    keeps_in_bucket, spread = rng.one_in(2), rng.uniform(0.45, 0.9) * METRE
    bucket = tub(
        "bucket", cmath.rect(rng.uniform(0.8, 1.5) * METRE, rng.uniform(0, math.tau)), 3.2, rng.colour()
    )

    def scattered() -> complex:
        place = complex(rng.gauss(0, spread), rng.gauss(0, spread))
        return place * (_TOGETHER if together else 1) if abs(place) < _FARTHEST else scattered()

    spare = []
    if rng.one_in(3):
        spare.append(
            pitch.die(SPARE, rng.randint(1, 6), bucket.place + cmath.rect(8, rng.uniform(0, math.tau)))
        )
    for roll in rolls(Rng(f"game {seed}")):
        kept = [pitch.dice[number] for number in roll.kept]
        things = [*spare, filled(bucket, kept)] if keeps_in_bucket else [*spare, bucket, *kept]
        events = ["spare"] * len(spare) + ["kept in the bucket" if keeps_in_bucket else "kept lying"] * bool(
            kept
        )
        for number in roll.thrown:
            close = things[-1].place + cmath.rect(rng.uniform(3, 8), rng.uniform(0, math.tau))
            place = free_place(scattered, things, close if rng.one_in(6) else None)
            pitch.dice[number] = pitch.die(number, roll.faces[number], place)
            things.append(pitch.dice[number])
        if rng.one_in(3):
            events.append("bystander")
            stands = things[-1].place + cmath.rect(rng.uniform(10, 18), rng.uniform(0, math.tau))
            while any(abs(stands - thing.place) < 8 for thing in things):
                stands += 2
            things += Person(rng, METRE).legs(stands, rng.uniform(0, math.tau))
        visited = [*roll.thrown, *(roll.kept if not keeps_in_bucket and rng.one_in(2) else ())]
        places = [pitch.dice[number].place for number in visited]
        stops = {sum(places) / len(places): places} if together else {place: [place] for place in places}
        shots, happened = walker.walk(things, stops)
        yield Take(roll, shots, shots[0], dict.fromkeys(events, shots[0].seconds) | happened)


class _Walker:
    def __init__(self, rng: Rng, rate: float) -> None:
        self._rng, self._rate, self._seconds = rng, rate, 0.0
        self._lens = aimed_camera(_UPRIGHT[::-1] if rng.one_in(4) else _UPRIGHT, 100, _FOCAL, 90)
        scene = bare_scene(rng, self._lens, lawn=True)
        flowers = [clutter.flower(rng, scene.world.grass_height) for _ in range(rng.choice((0, 15, 60)))]
        for flower in flowers:
            flower.centre[:2] = rng.uniform(-60, 60), rng.uniform(-60, 60)
        self._painter = Painter(rng, scene, OpenLawn(rng, replace(scene, solids=flowers)))
        self._person, self._shutter = Person(rng, METRE), rng.spread(1 / 1000, 1 / 100)
        self._sway = [(rng.uniform(0.3, 2.5), rng.uniform(0, math.tau)) for _ in range(12)]

    def walk(self, things: list[Thing], stops: _Stops) -> tuple[list[Shot], dict[str, float]]:
        """From the thrower's side of the lawn, always to the nearest stop that is left."""
        rng, shots, events = self._rng, list[Shot](), dict[str, float]()
        self._seconds += rng.randint(8, 25)
        pose = _Pose(cmath.rect(1.9 * METRE, rng.gauss(-math.pi / 2, 0.5)), 1.3 * METRE, math.pi / 2, 0.7)
        route, left = [pose.place], list(stops)
        while left:
            route.append(min(left, key=lambda place: abs(place - route[-1])))
            left.remove(route[-1])
        back = rng.randrange(3, len(route)) if len(route) > 3 and rng.one_in(2) else None
        if back:
            route.insert(back, rng.choice(route[1 : back - 1]))
        pace, spin = rng.uniform(0.6, 1.1) * METRE, math.radians(rng.uniform(60, 120))
        for stop, place in enumerate(route[1:], 1):
            then = self._clear_view(things, place, stops[place], pose)
            turn = abs(then.heading - pose.heading)
            if stop == back:
                events["goes back"] = self._seconds
            if turn > 2:
                events.setdefault("turns round", self._seconds)
            moving = max(abs(then.place - pose.place) / pace, turn / spin, 0.6)
            for frame in range(round((moving + rng.uniform(0.6, 1.1)) * self._rate)):
                shares = (min((frame / self._rate + later) / moving, 1) for later in (0, self._shutter))
                now, soon = (pose.towards(then, share**2 * (3 - 2 * share)) for share in shares)
                shots.append(self._shot(things, now, soon))
            pose = then
        return shots, events

    def _clear_view(self, things: list[Thing], place: complex, dice: list[complex], before: _Pose) -> _Pose:
        """People step round whatever hides a die."""
        for attempt in range(30):
            pose = self._looking_at(place, before, 0.25 + 0.2 * attempt)
            trial = Shot(0, self._camera(pose, 0), tuple(things), Exposure(), self._painter)
            clear = {die.place for die in trial.dice.values() if die.sight is Sight.CLEAR and not die.behind}
            if clear.issuperset(dice):
                break
        return pose

    def _looking_at(self, place: complex, before: _Pose, detour: float) -> _Pose:
        rng = self._rng
        bearing = cmath.phase(place - before.place) + rng.gauss(0, detour)
        heading = before.heading + math.remainder(bearing - before.heading, math.tau)
        away, height = rng.uniform(0.25, 1.25) * METRE, rng.uniform(0.95, 1.4) * METRE
        pitch = math.atan2(height, away) + rng.gauss(0, 0.05)
        return _Pose(place - cmath.rect(away, heading), height, heading + rng.gauss(0, 0.05), pitch)

    def _shot(self, things: list[Thing], pose: _Pose, soon: _Pose) -> Shot:
        seconds, self._seconds = self._seconds, self._seconds + 1 / self._rate
        camera, later = self._camera(pose, seconds), self._camera(soon, seconds + self._shutter)
        middle = camera.position - camera.axes[2] * camera.position[2] / camera.axes[2, 2]
        streak = complex(*(to_pixels(later, middle) - to_pixels(camera, middle))) / max(_UPRIGHT)
        stride = math.sin(5 * seconds) * min(abs(soon.place - pose.place) / self._shutter / METRE, 1)
        feet = self._person.legs(
            pose.place - cmath.rect(0.32 * METRE, pose.heading), pose.heading, stride, 0.4
        )
        exposure = Exposure(1 + 0.08 * math.sin(0.7 * seconds), streak=streak)
        return Shot(seconds, camera, (*things, *feet), exposure, self._painter)

    def _camera(self, pose: _Pose, seconds: float) -> Record:
        waves = [math.sin(math.tau * pace * seconds + phase) / (1 + pace**2) for pace, phase in self._sway]
        across, down, roll, bob = (sum(waves[index::4]) for index in range(4))
        heading, pitch, camera = pose.heading + 0.015 * across, pose.pitch + 0.015 * down, self._lens.copy()
        forward = point(cmath.rect(math.cos(pitch), heading), -math.sin(pitch))
        right = point(cmath.rect(1, heading - math.pi / 2), 0)
        camera.axes = turned((0, 0, 1), 0.03 * roll) @ np.array([right, np.cross(forward, right), forward])
        camera.position = point(pose.place, pose.height + 0.015 * METRE * bob)
        return camera
