"""Dice, and whole throws, that a fixed camera could not read."""

from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pytest

from models.training.clips.filming import Piece
from models.training.clips.sprites import Sprite
from pipsight.scoring.match.match import Match
from pipsight.scoring.throws.holder import Holder
from pipsight.scoring.throws.questions import Reason
from pipsight.scoring.throws.wording import question_words
from pipsight.service.throws.seen import seen_by_webcam, why
from pipsight.vision.inference import run_now
from pipsight.vision.reading import Doubt
from pipsight.vision.track.fixed.hands import Hands
from pipsight.vision.watch import Watcher
from tests.vision.watch.drawn import PerfectReader, drawn_clip, one_throw, throws


def from_low_down(reading, count):
    return replace(reading, dice=tuple(replace(die, upward=-0.9j) for die in reading.dice))


class Game:
    def __init__(self, name, players, reader=None):
        self.reader = reader or PerfectReader()
        self.watcher = Watcher(self.reader, empty_throws=True)
        self.holder = Holder(Match.start(name, players))
        self.watcher.expect = self.holder.match.state.wanted.count

    def watch(self, *actions, is_late=lambda seconds: False):
        """Returns the moves, or else the words of the question."""
        for frame in self.reader.frames(chain(*actions)):
            seeing = self.watcher.see_async(frame.pixels, frame.seconds, late=is_late(frame.seconds))
            if throw := run_now(seeing):
                self.holder.add(seen_by_webcam(throw))
        if not self.holder.throws:
            return None
        if entered := self.holder.interpret_first():
            return entered.moves
        return question_words(self.holder.question, why).worded(("Ann", "Bo"))


def roll_out_to_the_right(player):
    (die,) = player.lay_out([1])
    for step in range(12):
        die.at, die.value = (30 + 40 * step, 130), step % 6 + 1
        die.sprite = player.filming.stage.resting(die.value, die.at)
        yield player.filming.shoot()
    player.filming.dice.remove(die)


def block(at, width, height):
    """It stands for a cup, or for legs."""
    shape = height, width, 3
    paint = np.full(shape, (150, 60, 40), np.uint8)
    return Piece(Sprite(np.zeros(shape, np.uint8), paint, (width // 2, height // 2)), at)


def roll_to(player, *ends):
    """From the left. Each end is a face and a place."""
    dice = player.lay_out([face for face, _ in ends])
    for step in range(1, 9):
        for die, (face, (x, y)) in zip(dice, ends, strict=True):
            die.at, die.value = (x * (1 - (1 - step / 8) ** 2), y), (face + step + 3) % 6 + 1
            die.sprite = player.filming.stage.resting(die.value, die.at)
        yield player.filming.shoot()


def after_a_throw_of_pig():
    player, game = drawn_clip().player, Game("pig", ["Ann"])
    player.filming.above.append(block((420, 60), 60, 70))
    assert game.watch(one_throw(player, [3])) == ("roll 3",)
    game.holder.answer(None)
    assert game.watch(player.pick_up(list(player.filming.dice)), player.wait(3)) is None
    return player, game


def test_a_lone_die_that_lands_behind_the_cup_is_asked_for():
    player, game = after_a_throw_of_pig()
    asked = game.watch(roll_to(player, (5, (420, 60))), player.wait(1.2))
    assert asked == "One more die, hidden or out of view"


def test_even_if_the_reader_finds_another_just_then_which_lay_there_all_along():
    def overlooks_the_6(reading, count):
        found = player.filming.seconds > thrown_at + 0.3
        return replace(reading, dice=tuple(die for die in reading.dice if found or die.value != 6))

    player, game = drawn_clip().player, Game("pig", ["Ann"], PerfectReader(overlooks_the_6))
    player.lay_out([6])[0].at, thrown_at = (120, 220), 99
    player.filming.above.append(block((420, 60), 60, 70))
    assert game.watch(one_throw(player, [3])) == ("roll 3",)
    game.holder.answer(None)
    game.watch(player.pick_up(player.filming.dice[1:]), player.wait(3))
    thrown_at = player.filming.seconds
    asked = game.watch(roll_to(player, (5, (420, 60))), player.wait(1.5))
    assert asked == "One more die, hidden or out of view"


def test_so_is_a_games_first_which_the_reader_never_finds():
    blind = PerfectReader(lambda reading, count: replace(reading, dice=()))
    player, game = drawn_clip().player, Game("pig", ["Ann"], blind)
    player.filming.above.append(block((420, 60), 60, 70))
    asked = game.watch(player.wait(0.6), roll_to(player, (5, (420, 60))), player.wait(1.2))
    assert asked == "One more die, hidden or out of view"


def test_a_lone_die_that_lands_behind_someone_is_entered_when_they_move():
    player, game = after_a_throw_of_pig()
    player.filming.above.append(block((330, 110), 70, 230))
    assert game.watch(player.wait(0.3), roll_to(player, (5, (330, 150))), player.wait(3)) is None
    player.filming.above.pop()
    assert game.watch(player.wait(1)) == ("roll 5",)


def test_a_lone_die_that_the_reader_merges_with_the_one_that_it_lands_against_is_asked_for():
    def merged(reading, count):
        spare = next(die for die in reading.dice if die.box[0] == 115)
        apart = (die for die in reading.dice if abs(die.box[0] - 115) > 40 or abs(die.box[1] - 125) > 40)
        return replace(reading, dice=(spare, *apart))

    player, game = drawn_clip().player, Game("pig", ["Ann"], PerfectReader(merged))
    spare, die = player.lay_out([6, 3])
    spare.at, die.at = (130, 140), (330, 100)
    game.watch(player.wait(1), player.pick_up([die]), player.wait(1))
    for at in (150, 118), (144, 120):
        player.filming.dice[1:] = [Piece(die.sprite, at, 3)]
        game.watch(player.wait(0.07))
    assert game.watch(player.wait(1.5)) == "One more die, behind the 6"


def test_someone_who_stood_for_long_leaves_no_ghost_on_the_dice_that_they_hid(monkeypatch):
    monkeypatch.setattr(Hands, "_has_gone", lambda hands, outline: False)  # As often on grass.
    player, game = drawn_clip().player, Game("bunco", ["Ann", "Bo"], PerfectReader(from_low_down))
    game.watch(player.wait(1))
    player.filming.above.append(block((330, 110), 130, 230))
    ends = (2, (120, 60)), (3, (200, 200)), (5, (330, 130))
    assert game.watch(player.wait(0.3), roll_to(player, *ends), player.wait(3.5)) is None
    player.filming.above.pop()
    assert game.watch(player.wait(1.5)) == ("roll 235",)


def test_a_die_that_is_taken_from_close_behind_another_is_known_to_have_gone():
    player = drawn_clip().player
    player.filming.stage.ground[:] = 255, 255, 140
    behind, front = player.lay_out([5, 6])
    behind.at, front.at = (200, 100), (200, 115)
    behind.sprite = replace(behind.sprite, adds=np.where(behind.sprite.adds, 235, 0).astype(np.uint8))
    actions = player.wait(0.6), player.pick_up([behind]), one_throw(player, [4])
    (throw,) = throws(*actions, reader=PerfectReader(from_low_down))
    assert [die.value for die in throw.gone] == [5]


def test_it_is_not_forgotten_if_another_is_thrown_first():
    player, game = after_a_throw_of_pig()
    player.filming.above.append(block((330, 110), 70, 230))
    game.watch(player.wait(0.3), roll_to(player, (1, (330, 150))), player.wait(2))
    assert "missed a throw" in game.watch(roll_to(player, (4, (200, 200))), player.wait(1))


@pytest.mark.parametrize("moves", [True, False])
def test_someone_in_front_of_a_die_is_given_time_to_move(moves):
    player, game = drawn_clip().player, Game("bunco", ["Ann", "Bo"], PerfectReader(from_low_down))
    game.watch(player.wait(1))
    player.filming.above.append(block((330, 110), 70, 230))
    ends = (2, (120, 60)), (3, (200, 200)), (5, (330, 130))
    assert game.watch(player.wait(0.3), roll_to(player, *ends), player.wait(3.5)) is None
    if moves:
        player.filming.above.pop()
    assert game.watch(player.wait(2)) == (("roll 235",) if moves else "One more die, hidden or out of view")


def test_a_hidden_die_is_asked_for_and_showing_it_finishes_the_throw():
    player, game = drawn_clip().player, Game("bunco", ["Ann", "Bo"], PerfectReader(from_low_down))
    assert game.watch(one_throw(player, [2, 5])) == "One more die, hidden or out of view"
    assert game.watch(player.throw_from_cup([4]), player.wait(1)) == ("roll 245",)


@pytest.mark.parametrize("pushed_for", [0, 0.3, 1, 2.5])
def test_from_above_too_a_die_that_is_put_or_pushed_into_view_finishes_the_throw(pushed_for):
    player, game = drawn_clip().player, Game("bunco", ["Ann", "Bo"])
    places = (150, 80), (250, 150), (900, 100)
    asked = game.watch(player.wait(0.6), player.throw([2, 5, 4], places=places), player.wait(3))
    assert "more die" in asked
    outside = player.filming.dice[-1]
    outside.at = 510, 80
    shown = player._push(outside, (390, 70), pushed_for) if pushed_for else player.throw_from_cup([4])
    assert game.watch(shown, player._reach(player._home, 0.3), player.wait(1.5)) == ("roll 245",)


def test_a_die_is_asked_for_behind_the_one_where_the_reader_half_saw_it():
    def with_a_glimpse(reading, count):
        fives = [die for die in reading.dice if die.value == 5]
        above = [
            replace(die, box=(die.box[0], die.box[1] - 12, die.box[2], die.box[3] - 12)) for die in fives
        ]
        rejected = tuple(replace(die, confidence=0.05, doubt=Doubt.MAYBE_NO_DIE) for die in above)
        return replace(from_low_down(reading, count), rejected=rejected)

    game = Game("bunco", ["Ann", "Bo"], PerfectReader(with_a_glimpse))
    assert game.watch(one_throw(drawn_clip().player, [2, 5])) == "One more die, behind the 5"


def test_a_lone_die_that_rolls_out_of_the_picture_is_asked_for():
    player, game = drawn_clip().player, Game("pig", ["Ann"])
    asked = game.watch(player.wait(0.6), roll_out_to_the_right(player), player.wait(1.2))
    assert asked == "One more die, right of the picture"
    assert game.watch(player.throw_from_cup([4]), player.wait(1)) == ("roll 4",)


def test_the_throw_after_a_lapse_is_asked_about():
    player, game = drawn_clip().player, Game("pig", ["Ann"])
    game.watch(player.wait(0.6))
    list(chain(one_throw(player, [1]), player.pick_up(list(player.filming.dice)), player.wait(1)))
    assert "missed a throw" in game.watch(player.wait(10), one_throw(player, [4]))


@pytest.mark.parametrize("every", [1.2, 2, 4])
def test_a_throw_while_the_first_frame_is_read_is_not_lost_however_slow_the_next_readings(every):
    player, game = drawn_clip().player, Game("pig", ["Ann"])
    game.watch(islice(player.wait(1), 1))
    list(chain(one_throw(player, [4]), player.wait(3)))
    for _ in range(3):
        *_, before, late, newest = player.wait(every)
        game.watch([before, late, newest], is_late=newest.seconds.__gt__)
    (throw,) = game.holder.throws
    assert ([die.value for die in throw.dice], game.holder.question.reason) == ([4], Reason.UNSURE)


@pytest.mark.parametrize("trips", [1, 2])
def test_from_low_down_only_a_hand_that_has_left_makes_a_second_trip(trips):
    player = drawn_clip().player
    dice = player.lay_out([1, 2])
    dice[0].at, dice[1].at = (110, 100), (370, 100)

    def gathered():
        for die in dice:
            yield from player._reach(die.at, 0.25 if trips == 2 or die is dice[0] else 1)
            player.filming.dice.remove(die)
            if trips == 2 or die is dice[1]:
                yield from chain(player.pick_up([]), player.wait(0.5))

    actions = player.wait(0.6), gathered(), one_throw(player, [4])
    (throw,) = throws(*actions, reader=PerfectReader(from_low_down))
    first, second = (each.seconds for each in throw.gone)
    assert (second - first > 0.4) == (trips == 2)
