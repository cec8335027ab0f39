"""A phone is carried from die to die over throws that are scattered across a lawn."""

import cmath
import math
from collections.abc import Iterator

from models.training.render.rng import Rng

from .game import rolls
from .phone import Phone, Pose
from .pitch import Pitch, free_place
from .takes import SPARE, Shot, Sight, Take
from .things import METRE, Person, Thing, filled, tub

_FARTHEST = 1.7 * METRE
_TOGETHER = 0.25

_Stops = dict[complex, list[complex]]
"""Each place that the camera is pointed at, with those of the dice that it is to show."""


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
        self._rng, self._phone = rng, Phone(rng, rate)

    def walk(self, things: list[Thing], stops: _Stops) -> tuple[list[Shot], dict[str, float]]:
        """From the thrower's side of the lawn, always to the nearest stop that is left."""
        rng, phone, shots, events = self._rng, self._phone, list[Shot](), dict[str, float]()
        phone.seconds += rng.randint(8, 25)
        pose = Pose(cmath.rect(1.9 * METRE, rng.gauss(-math.pi / 2, 0.5)), 1.3 * METRE, math.pi / 2, 0.7)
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
                events["goes back"] = phone.seconds
            if turn > 2:
                events.setdefault("turns round", phone.seconds)
            moving = max(abs(then.place - pose.place) / pace, turn / spin, 0.6)
            frames = round((moving + rng.uniform(0.6, 1.1)) * phone.rate)
            shots += [phone.shot(things, pose, then, moving, frame) for frame in range(frames)]
            pose = then
        return shots, events

    def _clear_view(self, things: list[Thing], place: complex, dice: list[complex], before: Pose) -> Pose:
        """People step round whatever hides a die."""
        for attempt in range(30):
            pose = self._looking_at(place, before, 0.25 + 0.2 * attempt)
            trial = self._phone.trial(things, pose)
            clear = {die.place for die in trial.dice.values() if die.sight is Sight.CLEAR and not die.behind}
            if clear.issuperset(dice):
                break
        return pose

    def _looking_at(self, place: complex, before: Pose, detour: float) -> Pose:
        rng = self._rng
        bearing = cmath.phase(place - before.place) + rng.gauss(0, detour)
        heading = before.heading + math.remainder(bearing - before.heading, math.tau)
        away, height = rng.uniform(0.25, 1.25) * METRE, rng.uniform(0.95, 1.4) * METRE
        pitch = math.atan2(height, away) + rng.gauss(0, 0.05)
        return Pose(place - cmath.rect(away, heading), height, heading + rng.gauss(0, 0.05), pitch)
