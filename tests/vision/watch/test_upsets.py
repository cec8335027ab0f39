"""What changes the picture and is no throw."""

from dataclasses import replace
from itertools import islice
from unittest.mock import Mock

import numpy as np
import pytest

from models.training.clips.upsets import UPSETS, bump, hunting_for_focus
from pipsight.vision import Die, Doubt
from pipsight.vision.track.fixed.history import Arrival, History, Manner
from pipsight.vision.track.fixed.judgement import judge
from pipsight.vision.track.fixed.settling import settled
from pipsight.vision.track.fixed.table import pair_by_value
from pipsight.vision.track.fixed.watched import Absence, Watched
from pipsight.vision.track.frames import Place
from pipsight.vision.track.geometry import STILL
from pipsight.vision.track.votes import Votes
from tests.vision.watch.drawn import (
    SKIN,
    assert_flawless,
    drawn_clip,
    one_throw,
    throws,
    values,
    wood,
)


@pytest.mark.parametrize("upset", UPSETS, ids=lambda upset: upset.__name__)
def test_an_upset_is_no_throw(upset):
    player = drawn_clip(upset.__name__).player
    assert values(throws(one_throw(player), upset(player), player.wait(0.7))) == [(2, 5, 6)]


def test_a_bump_is_no_throw_on_a_cloth_with_nothing_to_follow():
    player = drawn_clip(plain=True).player
    assert values(throws(one_throw(player, [4]), bump(player), bump(player), player.wait(0.7))) == [(4,)]


def test_dice_that_lie_there_at_the_start_and_a_cleared_table_are_no_throw():
    player = drawn_clip().player
    dice = player.lay_out([1, 3])
    assert throws(player.wait(1), player.pick_up(dice), player.wait(1)) == []


def test_dice_that_come_into_focus_at_the_start_are_no_throw():
    player = drawn_clip().player
    player.lay_out([1, 3])
    assert throws(islice(hunting_for_focus(player), 3, None), player.wait(1)) == []


@pytest.mark.parametrize("blur", [14, 20])
def test_dice_that_are_long_out_of_focus_are_no_throw(blur):
    player = drawn_clip(plain=True, hand_held=True).player
    player.lay_out([2, 3, 6])

    def out_of_focus():
        player.filming.defocus = blur
        yield from player.wait(1.6)
        player.filming.defocus = 0

    assert throws(player.wait(0.6), out_of_focus(), player.wait(1)) == []


def test_a_die_that_shoots_off_from_under_a_hand_with_the_same_face_was_pushed():
    player = drawn_clip().player
    (die,) = player.lay_out([4])
    die.at = 240, 150

    def flicked():
        for frame, shot in enumerate(player.hover((240, 120), 0.1)):
            yield shot
            if frame == 6:
                die.at = 80, 50

    assert throws(player.wait(0.6), flicked(), player.wait(1)) == []


def test_the_light_going_off_and_on_is_no_throw():
    player = drawn_clip().player
    player.lay_out([2, 2])

    def in_the_dark(shots):
        return (replace(shot, pixels=shot.pixels // 20) for shot in shots)

    assert (
        throws(in_the_dark(player.wait(0.5)), player.wait(1), in_the_dark(player.wait(2)), player.wait(1))
        == []
    )


def test_the_rim_of_a_box_that_a_hand_held_camera_loses_is_no_hand():
    clip = drawn_clip(plain=True)
    filming, player = clip.filming, clip.player
    filming.stage.ground[:] = 190
    filming.stage.ground[-25:], filming.stage.ground[:, -25:] = 40, 40

    def jerk():
        filming.offset = -14, -14
        filming.stage.ground[:-25, :-25] = np.linspace(150, 230, 455)[:, None]
        yield from player.throw([1, 4], places=[(330, 150), (390, 90)])

    reports = throws(player.wait(0.6), jerk(), player.wait(0.7))
    assert_flawless(clip.answers, reports)


def test_dice_on_a_dark_hand_of_nearly_the_tables_hue_are_no_throw():
    player = drawn_clip(plain=True).player
    player.filming.stage.ground[:] = 52, 62, 112
    hand = player._hand.sprite
    solid = hand.adds.any(axis=2, keepdims=True)
    # Its shadow hides the edge on one side, so that only part of its outline shows.
    player._hand.sprite = replace(hand, adds=np.where(solid, (33, 42, 66), 0).astype(np.uint8))
    assert throws(player.wait(0.6), player.show_in_palm([4, 5]), player.wait(0.7)) == []


@pytest.mark.parametrize("faces", [[4], [4, 5]])
def test_dice_on_a_hand_that_only_hides_the_tables_grain_are_no_sure_throw(faces):
    player = drawn_clip(plain=True).player
    player.filming.stage.ground[:] = wood(player.filming.stage.ground.shape)
    hand = player._hand.sprite
    skin = (1 - hand.lets_through.max(axis=2, keepdims=True) / 255) * SKIN
    lit = np.where(hand.adds.any(axis=2, keepdims=True), hand.lets_through, 255).astype(np.uint8)
    player._hand.sprite = replace(hand, lets_through=lit, adds=(skin * (lit < 255)).astype(np.uint8))
    assert all(each.unseen for each in throws(player.wait(1.2), player.show_in_palm(faces), player.wait(0.7)))


@pytest.mark.parametrize(("manner", "in_doubt"), [(Manner.SKIDDED, True), (Manner.ROLLED, False)])
def test_a_die_that_comes_and_goes_with_a_hand_is_in_doubt_unless_it_rolled(manner, in_doubt):
    die = Watched(
        1, Votes(Die(6, 1.0, (0, 0, 9, 9))), Place(0j, 9, STILL), 1.0, 1.8, arrival=Arrival(manner, 1.0)
    )
    die.absence.lost, die.in_the_open = 1.9, 1
    history = Mock(frame=Mock(seconds=3.0))
    assert settled([die], [], history, bool, 1, 1, last=True).touched == in_doubt


def test_a_die_that_rolled_onto_what_passes_for_a_palm_and_was_soon_taken_is_asked_about(monkeypatch):
    monkeypatch.setattr(History, "lie_on_a_palm", lambda history, dice: True)
    player = drawn_clip().player
    reports = throws(one_throw(player, [5]), player.pick_up(player.filming.dice), player.wait(1.5))
    assert [(each.values, each.unseen) for each in reports] == [((5,), True)]


def test_dice_that_lay_long_uncalled_are_a_throw_though_no_hand_is_seen_to_take_them(monkeypatch):
    monkeypatch.setattr(History, "movers", lambda history, dice: [(240 + 135j, True)])
    player = drawn_clip().player

    def vanish():
        player.filming.dice.clear()
        yield from player.wait(1.5)

    assert values(throws(one_throw(player), player.wait(0.7), vanish())) == [(2, 5, 6)]


@pytest.mark.parametrize(("lay_since", "paired"), [(1.0, False), (3.5, True)])
def test_a_doubtful_thing_that_lay_there_already_is_not_the_die_that_was_just_taken(lay_since, paired):
    die = Die(3, 0.9, (0, 0, 9, 9))
    taken = Watched(1, Votes(die), Place(0j, 9, STILL), 0.0, 3.0)
    ghost = Watched(2, Votes(replace(die, doubt=Doubt.HIDDEN)), Place(50j, 9, STILL), 4.0, 4.2)
    ghost.arrival = Arrival(Manner.LAY, lay_since)
    assert bool(pair_by_value([ghost], [taken])) == paired


@pytest.mark.parametrize(("confidence", "paired"), [(0.9, True), (0.9999, False)])
def test_a_half_hidden_die_with_another_plain_face_is_not_the_one_that_was_taken(confidence, paired):
    taken = Watched(1, Votes(Die(4, 1.0, (0, 0, 9, 9))), Place(0j, 9, STILL), 0.0, 3.0)
    found = Watched(2, Votes(Die(5, confidence, (0, 0, 9, 9), Doubt.HIDDEN)), Place(9j, 9, STILL), 4.0, 4.2)
    assert bool(pair_by_value([found], [taken])) == paired


@pytest.mark.parametrize("merged", [False, True])
def test_a_die_that_rolls_in_is_not_one_that_the_reader_has_merged_with_its_neighbour(merged):
    lost = Watched(1, Votes(Die(4, 1.0, (0, 0, 9, 9))), Place(0j, 9, STILL), 0.0, 3.0)
    lost.absence.lost, lost.absence.merged = 3.1, merged
    rolled = Watched(2, lost.votes, Place(30j, 9, STILL), 3.2, 3.5, arrival=Arrival(Manner.ROLLED, 3.2))
    assert judge([rolled], [lost], cup_possible=False).thrown == [rolled] * merged


@pytest.mark.parametrize("others_stayed", [False, True])
def test_dice_that_roll_into_their_old_pattern_are_asked_about_if_others_stayed(others_stayed):
    def pair(shift, *seen, **more):
        dice = ((face, Place(50j * face + shift, 9, STILL)) for face in (2, 3))
        return [Watched(face, Votes(Die(face, 1.0, (0, 0, 9, 9))), at, *seen, **more) for face, at in dice]

    old, new = pair(0, 0.0, 3.0), pair(7, 3.8, 4.2, arrival=Arrival(Manner.ROLLED, 3.8))
    for die in old:
        die.absence.lost = 3.1
    judgement = judge(new, old, False, others_stayed=others_stayed)
    assert (judgement.thrown, judgement.doubtful) == (new * others_stayed, others_stayed)


@pytest.mark.parametrize(
    ("manner", "away", "asked"),
    [
        (Manner.SKIDDED, 0.2, False),
        (Manner.SKIDDED, 0.7, True),
        (Manner.UNCOVERED, 0.7, False),
        (Manner.UNCOVERED, 1.7, True),
    ],
)
def test_a_die_back_beside_its_place_with_its_face_is_asked_about_if_it_was_long_away(manner, away, asked):
    old = Watched(1, Votes(Die(4, 1.0, (0, 0, 9, 9))), Place(0j, 9, STILL), 0.0, 1.8)
    old.absence = Absence(lost=1.9, taken=1.9, showed=1.8, bared=2.0, bare_looks=2)
    new = Watched(2, old.votes, Place(9j, 9, STILL), 2 + away, 2.4 + away, arrival=Arrival(manner, 2 + away))
    judgement = judge([new], [old], cup_possible=False)
    assert (judgement.thrown, judgement.doubtful) == ([new] * asked, asked)


@pytest.mark.parametrize("another_is_out", [False, True])
def test_an_unclear_die_with_another_face_is_asked_about_while_one_is_out_for_a_throw(another_is_out):
    lost, out = (
        Watched(1, Votes(Die(2, 1.0, (0, 0, 9, 9))), Place(at, 9, STILL), 0.0, 5.6) for at in (0j, 50)
    )
    lost.absence = Absence(lost=5.9, taken=6.1, bared=5.9, bare_looks=5)
    out.last_seen, out.absence = 4.5, Absence(lost=4.7, taken=4.7, carried_off=5.3, bare_looks=9)
    new = Watched(3, Votes(Die(1, 0.8, (0, 0, 9, 9), Doubt.UNCLEAR)), Place(18j, 9, STILL), 6.6, 7.0)
    new.arrival = Arrival(Manner.UNCOVERED, 6.5)
    assert judge([new], [lost, out][: 1 + another_is_out], cup_possible=True).doubtful == another_is_out


@pytest.mark.parametrize(("lay_until", "thrown"), [(1.7, True), (2.1, False)])
def test_a_slide_is_timed_from_the_last_frame_that_showed_the_die_read_or_not(lay_until, thrown):
    old = Watched(1, Votes(Die(4, 1.0, (0, 0, 9, 9))), Place(0j, 9, STILL), 0.0, 1.7)
    old.absence.showed, old.absence.lost, old.absence.taken = lay_until, 2.2, 2.2
    new = Watched(2, old.votes, Place(60j, 9, STILL), 2.8, 3.2, arrival=Arrival(Manner.SKIDDED, 2.7))
    assert bool(judge([new], [old], cup_possible=False).thrown) == thrown
