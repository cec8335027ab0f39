"""The truth of the clips in perspective. These need the training extra."""

from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
import pytest

pytest.importorskip("numba", reason="needs the training extra")

from models.training.clips.perspective import painting
from models.training.clips.perspective.game import PLAYERS, rolls
from models.training.clips.perspective.propped import from_a_chair, from_a_laptop
from models.training.clips.perspective.takes import Sight
from models.training.clips.perspective.things import tub
from models.training.clips.perspective.walks import walks
from models.training.render.rng import Rng
from pipsight.scoring import Match

KINDS = pytest.mark.parametrize("film", [walks, from_a_chair, from_a_laptop])


@pytest.fixture(autouse=True)
def quick_grounds(monkeypatch):
    def flat(self, camera, seconds):
        return np.full((camera.height, camera.width, 3), (200, 0, 200), np.uint8)

    monkeypatch.setattr(painting.OpenLawn, "seen", flat)
    monkeypatch.setattr(painting.FixedGround, "seen", flat)


def drawn_pixels(shot, number):
    """Where the die's body is painted, in shares of the picture. A shadow adds no green to the ground."""
    without = replace(shot, things=tuple(thing for thing in shot.things if thing.number != number))
    changed = shot.picture(1280)[..., 1].astype(int) - without.picture(1280)[..., 1] > 8
    return np.argwhere(changed)[:, ::-1] / changed.shape[::-1]


def test_the_rolls_and_the_taps_make_a_whole_game():
    match = Match.start("big-roller", list(PLAYERS))
    game = list(rolls(Rng("whole")))
    for roll in game:
        match = match.play(roll.tapped) if roll.tapped else match
        assert match.mover.name == roll.player
        match = match.play(roll.move)
    assert sum(not roll.kept for roll in game) == 39
    assert all(now.faces[n] == last.faces[n] for last, now in pairwise(game) for n in now.kept)


@KINDS
def test_the_dice_at_rest_show_the_roll_and_time_runs_on(film):
    takes = list(islice(film("truth", rate=4), 5))
    for take in takes:
        dice = take.at_rest.dice
        assert all(dice[n].resting and dice[n].value == take.roll.faces[n] for n in take.roll.thrown)
    times = [shot.seconds for take in takes for shot in take.shots]
    assert times == sorted(set(times))


@KINDS
def test_a_die_is_drawn_where_the_truth_says(film):
    shot = next(film("place")).shots[-1]
    shot = replace(shot, things=tuple(thing for thing in shot.things if thing.number is not None))
    alone = [die for die in shot.dice.values() if die.sight is Sight.CLEAR and not die.behind]
    assert alone
    for die in alone:
        drawn = drawn_pixels(
            replace(shot, things=tuple(t for t in shot.things if t.number == die.number)), die.number
        )
        assert (*drawn.min(axis=0), *drawn.max(axis=0)) == pytest.approx(die.box, abs=0.008)


def test_a_die_behind_a_bucket_is_said_to_be_hidden_and_is_not_drawn():
    shot = next(from_a_chair("hidden")).shots[-1]
    die = next(thing for thing in shot.things if thing.number == 0)
    towards = complex(*shot.camera.position[:2]) - die.place
    bucket = tub("bucket", die.place + 5 * towards / abs(towards), 3.2, np.full(3, 0.3))
    shot = replace(shot, things=(die, bucket))
    assert (shot.dice[0].sight, shot.dice[0].behind) == (Sight.HIDDEN, bucket)
    assert len(drawn_pixels(shot, 0)) == 0


def test_a_walk_shows_every_thrown_die_clearly():
    for take in islice(walks("every", rate=2), 4):
        seen = {n for shot in take.shots for n, die in shot.dice.items() if die.sight is Sight.CLEAR}
        assert seen >= set(take.roll.thrown)


@KINDS
def test_a_seed_gives_one_picture(film):
    first, again, other = (next(film(seed)).shots[-1].picture(640) for seed in "aab")
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
