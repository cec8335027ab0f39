"""The watcher behind a reader that makes mistakes."""

from dataclasses import replace

import numpy as np
import pytest

from pipsight.vision import Die, Doubt
from pipsight.vision.classify.embedding import packed
from pipsight.vision.track.fixed.scene import Scene
from pipsight.vision.track.fixed.table import Table
from pipsight.vision.track.frames import SmallFrame
from tests.vision.watch.drawn import (
    PerfectReader,
    drawn_clip,
    one_throw,
    throws,
    values,
    with_first_die,
)


@pytest.mark.parametrize("seed", [4, 6])
def test_a_blur_that_is_misread_is_no_throw(seed):
    player, sharp = drawn_clip(seed, plain=True, hand_held=True).player, []
    player.lay_out([5, 1, 3])

    def slip(reading, count):
        if not player.filming.defocus:
            sharp[:] = reading.dice
            return reading
        blur = replace(sharp[0], value=1, confidence=0.6, doubt=Doubt.MAYBE_NO_DIE)
        return replace(reading, dice=(blur,) if player.filming.seconds > 1.3 else ())

    def out_of_focus():
        player.filming.defocus = 8
        yield from player.wait(1.6)
        player.filming.defocus = 0

    assert throws(player.wait(0.6), out_of_focus(), player.wait(1), reader=PerfectReader(slip)) == []


def test_a_new_die_stays_itself_when_its_box_jumps():
    shot, table = [*drawn_clip().player.throw([4])][-1], Table()
    (die,) = shot.truth.dice
    left, top, right, bottom = die.box
    for seconds, down in (0, 0), (0.1, round(0.42 * (right - left))):
        frame = SmallFrame.of(shot.pixels, seconds)
        seen = frame.sightings([replace(die, box=(left, top + down, right, bottom + down))])
        table.update(seen, Scene(frame).history([seen[0].place]), slow=False)
    assert [track.votes.hits for track in table.tracks] == [2]


def test_one_wrong_frame_is_outvoted_and_one_missed_die_is_no_new_throw():
    def slip(reading, count):
        if count % 4 == 0:
            return with_first_die(reading, value=1, confidence=0.5, doubt=Doubt.BLURRED)
        return replace(reading, dice=reading.dice[1:]) if count % 7 == 0 else reading

    player = drawn_clip().player
    reports = throws(one_throw(player), player.hover((0, 270), 1.5), reader=PerfectReader(slip))
    assert [(throw.values, throw.why_unsure) for throw in reports] == [((2, 5, 6), None)]


@pytest.mark.parametrize(
    "slip",
    [
        lambda reading, count: with_first_die(reading, doubt=Doubt.LEANING),
        lambda reading, count: with_first_die(reading, value=1 + count % 2),
    ],
    ids=["doubted by the reader", "frames disagree"],
)
def test_a_doubtful_die_makes_the_throw_unsure(slip):
    clip = drawn_clip()
    (throw,) = throws(one_throw(clip.player), reader=PerfectReader(slip))
    assert not throw.to_json()["sure"]
    assert [each.die.doubt is not None for each in throw.dice] == [True, False, False]
    assert throw.seconds - clip.answers[0].seconds <= 0.6


def test_a_mark_on_the_table_that_is_sometimes_read_as_a_die_is_never_thrown():
    def slip(reading, count):
        phantom = Die(3, 0.4, (10, 10, 40, 40), Doubt.MAYBE_NO_DIE)
        return replace(reading, dice=(phantom, *reading.dice)) if count > 3 and count % 3 else reading

    (throw,) = throws(one_throw(drawn_clip().player), reader=PerfectReader(slip))
    assert (throw.values, throw.why_unsure) == ((2, 5, 6), None)


@pytest.mark.parametrize("box", [(110, 0, 370, 260), (225, 115, 255, 145)], ids=["a mat", "a mark"])
def test_a_die_that_lands_on_something_read_as_a_die_is_thrown(box):
    player = drawn_clip().player

    def slip(reading, count):
        if not reading.dice:
            return replace(reading, dice=(Die(2, 0.6, box, Doubt.MAYBE_NO_DIE),))
        just_landed = player.filming.seconds < player.answers[0].seconds + 0.1 if player.answers else True
        return with_first_die(reading, confidence=0.6, doubt=Doubt.MAYBE_NO_DIE) if just_landed else reading

    actions = player.wait(0.6), player.throw([6, 5], places=[(240, 130), (420, 60)]), player.wait(1)
    assert values(throws(*actions, reader=PerfectReader(slip))) == [(5, 6)]


def test_a_handful_that_the_reader_comes_to_doubt_is_still_joined():
    player = drawn_clip().player

    def slip(reading, count):
        return (
            with_first_die(reading, doubt=Doubt.MAYBE_NO_DIE)
            if 1.9 < player.filming.seconds < 3.2
            else reading
        )

    actions = player.wait(0.6), player.throw([1, 2]), player.hover((0, 270), 1), player.throw([6])
    assert values(throws(*actions, player.wait(0.7), expect=3, reader=PerfectReader(slip))) == [(1, 2, 6)]


def rejecting(value, confidence):
    def slip(reading, count):
        faint = [die for die in reading.dice if die.value == value]
        return replace(
            reading,
            dice=tuple(die for die in reading.dice if die not in faint),
            doubt=Doubt.MAYBE_MORE if faint else None,
            rejected=tuple(replace(die, confidence=confidence, doubt=Doubt.MAYBE_NO_DIE) for die in faint),
        )

    return PerfectReader(slip)


@pytest.mark.parametrize("confidence", [0.02, 0.3])
def test_what_may_be_another_die_is_not_asked_about_if_it_was_there_before(confidence):
    player = drawn_clip().player
    player.lay_out([1], aside=True)
    (throw,) = throws(one_throw(player), reader=rejecting(1, confidence))
    assert (throw.values, throw.why_unsure) == ((2, 5, 6), None)


@pytest.mark.parametrize(
    ("thrown", "confidence", "called"), [([2, 5], 0.02, (5,)), ([2, 5], 0.1, (2, 5)), ([2], 0.1, (2,))]
)
def test_what_the_reader_rejects_is_asked_about_if_it_came_with_the_throw(thrown, confidence, called):
    (throw,) = throws(one_throw(drawn_clip().player, thrown), reader=rejecting(2, confidence))
    assert throw.values == called
    assert throw.why_unsure


@pytest.mark.parametrize(("alike", "doubt"), [(False, None), (True, Doubt.MAYBE_MORE)])
def test_something_faint_against_a_die_is_its_shadow_unless_it_looks_like_the_die(alike, doubt):
    own, other = (packed(1, np.array(embedding)) for embedding in ([1.0, 0], [0, 1.0]))

    def slip(reading, count):
        if not reading.dice:
            return reading
        left, top, right, bottom = reading.dice[0].box
        box = left + 18, top, right + 18, bottom
        faint = Die(1, 0.05, box, Doubt.MAYBE_NO_DIE, own if alike else other)
        return replace(with_first_die(reading, appearance=own), doubt=Doubt.MAYBE_MORE, rejected=(faint,))

    (throw,) = throws(one_throw(drawn_clip().player, [4]), reader=PerfectReader(slip))
    assert (throw.values, throw.doubt) == ((4,), doubt)
