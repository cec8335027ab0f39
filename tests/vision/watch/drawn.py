"""Clips of flat, drawn dice and a reader that is never wrong, to test the watcher apart from the networks."""

from dataclasses import replace
from itertools import chain

import cv2
import numpy as np

from models.training.clips.approaches import Walker, middle_of
from models.training.clips.hand_camera import HandCamera
from models.training.clips.pitch import Pitch
from models.training.clips.plays import Clip
from models.training.clips.sprites import Sprite
from models.training.render.rng import Rng
from pipsight.service.camera.handfuls import whole_throws
from pipsight.vision import Reader
from pipsight.vision.watch import Area, Frame

SIZE = (480, 270)
PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}
SKIN = (100, 125, 170)


def wood(shape):
    """Of skin's very colour, with a fine grain."""
    grain = np.random.default_rng(0).uniform(0.88, 1.12, (shape[0] // 3, shape[1] // 12, 1))
    return cv2.resize((grain * SKIN).astype(np.uint8), shape[1::-1])


class DrawnStage:
    die_width = 30.0

    def __init__(self, rng, plain=False, size=SIZE):
        self._rng = rng
        cells = size[1] // 15, size[0] // 15, 1
        weave = np.ones(cells) if plain else rng.arrays().uniform(0.8, 1.2, cells)
        self.ground = cv2.resize(
            (weave * (70, 140, 50)).astype(np.uint8), size, interpolation=cv2.INTER_CUBIC
        )

    def resting(self, value, at):
        through, adds = np.full((48, 48, 3), 255, np.uint8), np.zeros((48, 48, 3), np.uint8)
        through[12:36, 12:36], adds[12:36, 12:36] = 0, 235
        for place in map(int, PIPS[value]):
            cv2.circle(adds, (17 + 7 * (place % 3), 17 + 7 * (place // 3)), 2, (20, 20, 20), -1, cv2.LINE_AA)
        return Sprite(through, adds, (24, 24)).turned(self._rng.uniform(0, 180))

    def tumbling(self):
        return self.resting(self._rng.randint(1, 6), (0, 0))


def drawn_clip(seed=0, plain=False, **options):
    rng = Rng(f"drawn {seed}")
    return Clip(DrawnStage(rng, plain), rng, **options)


class PerfectReader(Reader):
    """Knows the truth of the last frame that `frames` gave out. `slip` may spoil each reading."""

    def __init__(self, slip=lambda reading, count: reading):
        self.readings, self.parts = 0, []
        self._slip = slip
        self._truth = None

    def shown(self, shot):
        self._truth = shot.truth

    def frames(self, shots):
        for shot in shots:
            self.shown(shot)
            yield Frame(shot.pixels, shot.seconds)

    def read(self, source, expect=None, memory=None, within=(0, 0, 1, 1), vantage=None):
        self.readings += 1
        self.parts.append(within)
        self.vantage = vantage
        reading = self._slip(self._truth, self.readings)
        part, size = Area(*within), (reading.width, reading.height)
        return replace(reading, dice=tuple(die for die in reading.dice if part.holds(middle_of(die), size)))

    async def read_async(self, source, expect=None, **hints):
        return self.read(source, expect, **hints)


def with_first_die(reading, **changes):
    return replace(
        reading, dice=tuple(replace(die, **changes) for die in reading.dice[:1]) + reading.dice[1:]
    )


def throws(*actions, expect=None, reader=None):
    reader = reader or PerfectReader()
    shots = (shot for action in actions for shot in action)
    return list(whole_throws(reader.frames(shots), reader, expect))


def assert_flawless(answers, reports):
    assert [(throw.values, throw.why_unsure) for throw in reports] == [
        (each.thrown, None) for each in answers
    ]
    for answer, throw in zip(answers, reports, strict=True):
        assert sorted(each.die.value for each in throw.dice if not each.thrown) == list(answer.still)
        assert -0.25 <= throw.seconds - answer.seconds <= 0.6


def values(reports):
    return [throw.values for throw in reports]


def one_throw(player, faces=(2, 5, 6)):
    return chain(player.wait(0.6), player.throw(faces), player.wait(0.7))


def drawn_pitch(seed=0, plain=False, rate=4):
    rng = Rng(f"pitch {seed}")
    walker = Walker(rng, HandCamera(rng, (640, 360), rate))
    return Pitch(DrawnStage(rng, plain, size=(720, 720)), walker), walker
