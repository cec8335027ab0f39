"""Dice that the watcher cannot be sure were thrown."""

from dataclasses import replace
from itertools import islice

import cv2

from pipsight.vision import Doubt
from tests.vision.watch.drawn import (
    PerfectReader,
    drawn_clip,
    one_throw,
    throws,
)


def test_a_die_that_is_back_in_its_place_unseen_is_asked_about_with_the_throw():
    player = drawn_clip().player
    (old,) = player.lay_out([3])

    def back_under_the_hand():
        shots = player.hover((old.at[0], old.at[1] - 45), 2.7)
        yield from islice(shots, 45)
        player.filming.dice.append(old)
        player.lay_out([1], aside=True)
        yield from shots

    actions = player.wait(0.6), player.pick_up([old]), player.wait(0.6), back_under_the_hand()
    (throw,) = throws(*actions, player.wait(1))
    assert (throw.values, throw.to_json()["sure"]) == ((1, 3), False)


def test_a_die_that_a_cup_hid_for_long_is_asked_about_with_the_throw():
    player = drawn_clip().player
    (old,) = player.lay_out([3])
    old.at = 240, 110

    def cup_held_down():
        shots = player.throw_from_cup([1, 2, 4])
        yield from islice(shots, 8)
        yield from player.wait(1.2)
        yield from shots

    (throw,) = throws(player.wait(0.6), cup_held_down(), player.wait(1))
    assert (throw.values, throw.to_json()["sure"]) == ((1, 2, 3, 4), False)


def test_dice_put_down_at_a_table_that_rolls_are_asked_about():
    player = drawn_clip().player

    def put_down():
        yield from player.pick_up(list(player.filming.dice))
        yield from player.throw_from_cup([1, 1, 4])

    first, second = throws(one_throw(player), put_down(), player.wait(0.7))
    assert first.to_json()["sure"]
    assert (second.values, second.to_json()["sure"], second.to_json()["doubt"]) == (
        (1, 1, 4),
        False,
        "not-seen-rolling",
    )


def test_dice_at_rest_are_asked_about_however_long_something_lies_against_them():
    player = drawn_clip().player

    def sleeve_on_the_table():
        for die, place in zip(player.lay_out([2, 5]), [(225, 120), (265, 120)], strict=True):
            die.at = place
        for step in range(45):
            cv2.rectangle(
                player.filming.stage.ground, (150, 60), (340, 270), (200, 60, 40 + 80 * (step % 2)), -1
            )
            yield player.filming.shoot()

    (throw,) = throws(player.wait(0.6), sleeve_on_the_table())
    assert (throw.values, throw.unseen) == ((2, 5), True)


def test_a_die_that_was_carried_off_and_is_put_back_with_its_face_is_asked_about():
    player = drawn_clip().player

    def put_back():
        yield from player.pick_up(list(player.filming.dice))
        yield from player.wait(0.6)
        yield from player.throw_from_cup([6])

    reports = throws(one_throw(player, [6]), put_back(), player.wait(0.7))
    assert [(throw.values, throw.unseen) for throw in reports] == [((6,), False), ((6,), True)]


def test_a_cup_that_is_put_down_against_its_dice_is_no_hand_on_them():
    player = drawn_clip().player

    def cup_put_down():
        yield from player.wait(0.1)
        for die, place in zip(player.lay_out([2, 5]), [(215, 130), (170, 130)], strict=True):
            die.at = place
        cv2.circle(player.filming.stage.ground, (310, 130), 75, (200, 60, 120), cv2.FILLED)
        yield from player.wait(2)

    (throw,) = throws(player.wait(0.6), cup_put_down())
    assert (throw.values, throw.why_unsure) == ((2, 5), None)


def test_a_die_just_behind_another_is_not_asked_about_for_one_poor_first_reading():
    player, looks = drawn_clip().player, []

    def overlapping(reading, count):
        if len(reading.dice) < 2:
            return reading
        looks.append(count)
        behind, front = sorted(reading.dice, key=lambda die: die.box[1])
        behind = replace(behind, doubt=Doubt.HIDDEN, confidence=0.6 if len(looks) < 4 else 0.999)
        return replace(reading, dice=(behind, front))

    def side_by_side():
        yield from player.wait(0.1)
        for die, place in zip(player.lay_out([2, 5]), [(200, 105), (200, 135)], strict=True):
            die.at = place
        yield from player.wait(2)

    (throw,) = throws(player.wait(0.6), side_by_side(), expect=2, reader=PerfectReader(overlapping))
    assert (throw.values, throw.why_unsure) == ((2, 5), None)
