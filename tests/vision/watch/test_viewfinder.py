from contextlib import closing
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest

from models.training.clips.approaches import Outcome
from models.training.clips.hand_camera import Aim
from models.training.clips.pitch import GAMES
from pipsight.vision import Doubt, Reader
from pipsight.vision.track.ground import Fit, Ground
from pipsight.vision.watch import DueThrow, Hint, Status, Viewfinder, open_source
from tests.vision.watch.clips import CLIPS, answers
from tests.vision.watch.drawn import SKIN, PerfectReader, drawn_pitch, with_first_die, wood
from tests.vision.watch.visits import play


class Phone:
    """A viewfinder over drawn dice."""

    def __init__(self, seed=0, plain=False, slip=lambda reading, count: reading):
        self.pitch, self.walker = drawn_pitch(seed, plain)
        self.reader = PerfectReader(slip)
        self.finder = Viewfinder(self.reader)

    def previews(self, visit, frames=None, **wanted):
        self.finder.wanted = replace(visit.wanted, **wanted)
        seen = []
        for frame in self.reader.frames(islice(visit.shots, frames)):
            self.frame = frame
            seen.append(self.finder.see(frame.pixels, frame.seconds))
        return seen

    def throws(self, visit, frames=None, **wanted):
        return [preview.throw for preview in self.previews(visit, frames, **wanted) if preview.throw]

    def enter(self, visit, **wanted):
        (throw,) = self.throws(visit, 9, **wanted)
        assert throw.why_unsure is None
        self.finder.remember()
        return throw

    def shutter(self):
        return self.finder.shutter(self.frame.pixels, self.frame.seconds + 0.1)


@pytest.mark.parametrize("plain", [False, True], ids=["marked ground", "plain ground"])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.__name__.strip("_"))
def test_whole_games_enter_new_throws_in_time_and_nothing_wrong(game, plain):
    pitch, walker = drawn_pitch(GAMES.index(game), plain)
    results = play(game(pitch, walker.rng), walker, PerfectReader())
    assert {result for _, result in results} <= {"in time", "late", "asked", "nothing"}
    # Someone who points at part of a throw and then at all of it may be taken for a walker, and waited for.
    assert results[Outcome.ENTER, "late"] <= (game is GAMES[2])
    assert results[Outcome.ENTER, "nothing"] == 0
    assert results[Outcome.ENTER, "asked"] <= 2


def test_kept_dice_keep_their_numbers_and_the_rest_are_gone():
    phone = Phone()
    first = phone.enter(phone.pitch.throw([3, 3, 3, 4, 5]))
    second = phone.enter(phone.pitch.rethrow(phone.pitch.dice[:3], [2, 6]))
    threes = {each.number for each in first.dice if each.die.value == 3}
    assert second.values == (2, 6)
    assert {each.number for each in second.dice if not each.thrown} == threes
    assert sorted(die.value for die in second.gone) == [4, 5]


def test_entered_dice_get_their_numbers_back_however_often_they_are_seen():
    phone = Phone()
    numbers = {each.number: each.die.value for each in phone.enter(phone.pitch.throw([1, 2, 2, 6])).dice}
    for _ in range(3):
        phone.finder.restart()
        previews = phone.previews(phone.pitch.come_back())
        assert not any(preview.throw for preview in previews)
        assert previews[-1].status is Status.ENTERED
        assert {each.number: each.die.value for each in previews[-1].dice} == numbers
    assert previews[-1].pause > 0


def test_a_missing_die_is_hinted_at_and_asked_about_only_if_it_may_have_been_kept():
    phone = Phone()
    visit = phone.pitch.throw([1, 2, 3, 4])
    previews = phone.previews(visit, count=5)
    assert [(each.hint, each.missing) for each in previews[-5:]] == [(Hint.MORE_DICE, 1)] * 5
    assert not any(each.throw for each in previews)
    previews = phone.previews(phone.pitch.come_back(), count=5, rethrow=True, fewer=False)
    previews += phone.previews(
        replace(visit, shots=phone.walker.visit(*phone.pitch.picture())), count=5, rethrow=True
    )
    assert [each.throw.doubt for each in previews if each.throw] == [Doubt.WRONG_COUNT]
    assert (previews[-1].status, previews[-1].throw) == (Status.ASKING, None)


@pytest.mark.parametrize(
    ("doubt", "hint"),
    [
        (Doubt.TOO_FAR, Hint.CLOSER),
        (Doubt.TOO_DARK, Hint.MORE_LIGHT),
        (Doubt.HIDDEN, Hint.OTHER_SIDE),
        (Doubt.LEANING, Hint.FROM_ABOVE),
    ],
)
def test_a_doubt_is_a_hint_and_then_a_question_that_a_sure_view_replaces(doubt, hint):
    def slip(reading, count):
        return with_first_die(reading, confidence=0.85, doubt=doubt) if count < 17 else reading

    phone = Phone(slip=slip)
    previews = phone.previews(phone.pitch.throw([2, 5, 6])) + phone.previews(phone.pitch.come_back())
    assert previews[8].hint is hint
    given = [preview.throw for preview in previews if preview.throw]
    assert [(throw.values, throw.why_unsure is None) for throw in given] == [
        ((2, 5, 6), False),
        ((2, 5, 6), True),
    ]


@pytest.mark.parametrize("thrown_again", [False, True])
def test_an_open_question_is_replaced_by_a_sure_view_of_its_dice_and_not_by_the_next_throw(thrown_again):
    def slip(reading, count):
        return (
            reading if phone.finder.asking else with_first_die(reading, confidence=0.6, doubt=Doubt.UNCLEAR)
        )

    phone = Phone(slip=slip)
    visit = phone.pitch.throw([2, 5, 6])
    assert [throw.why_unsure is None for throw in phone.throws(visit, 16)] == [False]
    phone.finder.asking = True
    if thrown_again:
        visit = phone.pitch.throw([1, 1, 4])
        assert phone.throws(visit, 9) == []
        phone.finder.remember()
        phone.finder.asking, phone.reader._slip = False, lambda reading, count: reading
    (throw,) = phone.throws(visit)
    assert (throw.values, throw.why_unsure) == ((1, 1, 4) if thrown_again else (2, 5, 6), None)


def test_views_that_agree_are_sure_where_no_one_photo_is():
    phone = Phone(slip=lambda reading, count: with_first_die(reading, confidence=0.975, doubt=Doubt.UNCLEAR))
    assert phone.enter(phone.pitch.throw([2, 5, 6])).values == (2, 5, 6)


def test_a_die_seen_on_the_way_is_not_forgotten_when_the_count_happens_to_fit():
    phone = Phone()
    visit = phone.pitch.throw([1, 2, 3, 4, 5, 6])
    ground, dice = phone.pitch.picture()
    whole = phone.walker.aim_at(dice)
    part = phone.walker.aim_without(dice, min(dice, key=lambda die: die.box), whole)
    phone.previews(replace(visit, shots=phone.walker.walk_up(ground, dice, whole)), count=5)
    previews = phone.previews(replace(visit, shots=phone.walker.look(ground, dice, part, 3)), count=5)
    assert any(len(preview.dice) == 5 and preview.hint is Hint.FEWER_DICE for preview in previews)
    assert all(preview.throw.why_unsure for preview in previews if preview.throw)


def test_a_count_that_fits_while_the_camera_still_pans_is_not_entered():
    phone = Phone()
    visit = phone.pitch.throw([2, 3, 5, 6])
    for die, place in zip(phone.pitch.dice, [(250, 360), (285, 330), (290, 390), (480, 360)], strict=True):
        die.at = place
    ground, dice = phone.pitch.picture()

    def pan():
        for middle in (220, 245, 270, 295, 320, 345, 360, 360, 360, 360, 360):
            phone.walker.camera.aim = Aim(complex(middle, 360), 200)
            yield phone.walker.camera.shoot(ground, dice)

    throws = phone.throws(replace(visit, shots=pan()), count=3)
    assert [(throw.values, throw.doubt) for throw in throws] == [((2, 3, 5, 6), Doubt.WRONG_COUNT)]


@pytest.mark.parametrize(
    ("shift", "share", "doubt"),
    [(5000, 0.4, Doubt.MAYBE_SPARE), (0, 0.9, Doubt.MAYBE_SPARE), (5000, 0.9, None)],
    ids=["ground that fits by chance", "its place is empty", "its place is out of view"],
)
def test_a_die_with_a_missing_spares_face_counts_only_if_the_spare_lies_elsewhere(
    shift, share, doubt, monkeypatch
):
    phone = Phone()
    (asked,) = phone.throws(phone.pitch.show_a_spare([1, 2, 3], 6))
    spares = frozenset(each.number for each in asked.dice if each.die.value == 6)
    phone.finder.remember()
    phone.finder.restart()
    phone.pitch.idle = []
    fit_to, fit = Ground.fit_to, Fit(np.array([[1.0, 0, shift], [0, 1, 0], [0, 0, 1]]), share)

    def fit_the_old_picture(ground, later, guess):
        return fit if ground.frame.seconds == asked.seconds else fit_to(ground, later, guess)

    monkeypatch.setattr(Ground, "fit_to", fit_the_old_picture)
    assert [throw.doubt for throw in phone.throws(phone.pitch.throw([4, 5, 6]), spares=spares)] == [doubt]


def test_a_die_that_lands_as_an_old_one_lay_does_not_give_its_place_to_a_new_spare():
    phone = Phone()
    phone.enter(phone.pitch.throw([3]))
    phone.finder.restart()
    phone.pitch.idle = phone.pitch.dice
    (throw,) = phone.throws(phone.pitch.throw([1, 4, 5, 5, 5]))
    assert (throw.values, throw.doubt) == ((1, 3, 4, 5, 5, 5), Doubt.WRONG_COUNT)


def test_only_kept_faces_are_taken_to_lie_in_an_old_pattern():
    phone = Phone()

    def thrown_at(faces, places):
        visit = phone.pitch.throw(faces)
        for die, place in zip(phone.pitch.dice, places, strict=True):
            die.at = place
        return replace(visit, shots=phone.walker.visit(*phone.pitch.picture()))

    phone.enter(thrown_at([3, 6], [(330, 360), (390, 360)]))
    phone.finder.restart()
    phone.pitch.stage.ground = phone.pitch.stage.ground[::-1].copy()
    again = thrown_at([3, 6, 3], [(300, 300), (360, 300), (400, 390)])
    assert [throw.values for throw in phone.throws(again, count=1, kept=(3, 3, 3, 3))] == [(6,)]


def test_a_die_that_the_reader_missed_is_no_rethrow_when_it_is_made_out():
    missed = True

    def slip(reading, count):
        return replace(reading, dice=tuple(die for die in reading.dice if die.value != 2 or not missed))

    phone = Phone(slip=slip)
    visit = phone.pitch.throw([2, 3, 4, 4, 6])
    assert [throw.values for throw in phone.throws(visit, count=4)] == [(3, 4, 4, 6)]
    phone.finder.remember()
    phone.finder.restart()
    missed = False
    throws = phone.throws(phone.pitch.come_back(rethrow=True))
    assert [(throw.values, throw.unseen) for throw in throws] == [((2,), True)]


def test_an_idle_die_that_was_once_seen_badly_keeps_its_face():
    blurred = False

    def slip(reading, count):
        dice = (
            replace(die, doubt=Doubt.BLURRED, confidence=0.9) if die.value == 2 else die
            for die in reading.dice
        )
        return replace(reading, dice=tuple(dice)) if blurred else reading

    phone = Phone(slip=slip)
    phone.enter(phone.pitch.throw([2, 3, 4]))
    pitch, (two, three, _) = phone.pitch, phone.pitch.dice
    blurred, pitch.idle = True, [two, three]
    phone.finder.restart()
    phone.enter(pitch.throw([5]))
    blurred, pitch.idle = False, [three, *pitch.dice]
    phone.finder.restart()
    assert phone.enter(pitch.throw([6])).values == (6,)


def test_a_doubtful_mark_beside_dice_that_all_lie_as_they_did_is_no_rethrow():
    def slip(reading, count):
        dice = (
            replace(die, doubt=Doubt.MAYBE_NO_DIE, confidence=0.9) if die.value == 1 else die
            for die in reading.dice
        )
        return replace(reading, dice=tuple(dice))

    phone = Phone(slip=slip)
    phone.enter(phone.pitch.throw([2, 3, 4]))
    phone.pitch.idle = phone.pitch.dice
    assert phone.throws(phone.pitch.throw([1]), count=3, rethrow=True) == []


def test_one_die_left_idle_is_not_asked_about_when_no_die_is_new():
    phone = Phone()
    phone.enter(phone.pitch.throw([2, 3]))
    phone.finder.restart()
    assert phone.enter(phone.pitch.throw_one_of_several(5)).values == (5,)


@pytest.mark.parametrize("seed", range(3))
def test_ground_that_looks_different_from_another_side_does_not_make_old_dice_new(seed):
    phone = Phone(seed)
    phone.enter(phone.pitch.throw([2, 3, 6]))
    phone.pitch.stage.ground = phone.pitch.stage.ground[::-1].copy()
    phone.finder.restart()
    assert phone.throws(phone.pitch.come_back(), 7) == []
    phone.finder.restart()
    assert all(throw.unseen for throw in phone.throws(phone.pitch.nudge(), 8))


@pytest.mark.parametrize(
    ("colour", "asked"),
    [((120, 150, 205), True), ((200, 225, 195), False), ((170, 40, 120), False)],
    ids=["skin", "glare", "a purple tray"],
)
def test_dice_that_lie_on_something_of_skins_colour_are_asked_about(colour, asked):
    phone = Phone()
    phone.enter(phone.pitch.throw([1]))
    cv2.circle(phone.pitch.stage.ground, (360, 360), 45, colour, cv2.FILLED)
    visit = phone.pitch.throw([5])
    phone.pitch.dice[0].at = 360, 360
    (throw,) = phone.throws(replace(visit, shots=phone.walker.visit(*phone.pitch.picture())))
    assert (throw.values, throw.unseen) == ((5,), asked)


@pytest.mark.parametrize(("length", "asked"), [(200, True), (20, False)], ids=["an arm", "a leaf"])
def test_a_die_at_the_end_of_an_arm_is_asked_about_however_steady_that_is(length, asked):
    phone = Phone()
    phone.enter(phone.pitch.throw([1]))
    cv2.line(phone.pitch.stage.ground, (360, 360), (360, 360 + length), (120, 150, 205), 14)
    visit = phone.pitch.throw([5])
    phone.pitch.dice[0].at = 360, 360
    (throw,) = phone.throws(replace(visit, shots=phone.walker.visit(*phone.pitch.picture())))
    assert (throw.values, throw.on_a_hand) == ((5,), asked)


def test_a_streak_of_glare_on_a_wooden_table_is_no_arm():
    phone = Phone()
    ground = phone.pitch.stage.ground
    ground[:] = wood(ground.shape) * (0.5, 0.7, 1)
    cv2.line(ground, (360, 360), (360, 560), (120, 150, 205), 14)
    visit = phone.pitch.throw([5])
    phone.pitch.dice[0].at = 360, 360
    (throw,) = phone.throws(replace(visit, shots=phone.walker.visit(*phone.pitch.picture())))
    assert (throw.values, throw.on_a_hand) == ((5,), False)


@pytest.mark.parametrize(("entered_there", "asked"), [(False, True), (True, False)], ids=["a palm", "a tray"])
def test_a_smooth_patch_of_a_wooden_tables_own_colour_is_asked_about_once(entered_there, asked):
    phone = Phone()
    ground = phone.pitch.stage.ground
    ground[:] = wood(ground.shape)

    def throw_in_the_middle(face):
        visit = phone.pitch.throw([face])
        phone.pitch.dice[0].at = 360, 360
        return phone.throws(replace(visit, shots=phone.walker.visit(*phone.pitch.picture())))

    cv2.circle(ground, (360, 360), 60, SKIN, cv2.FILLED)
    if entered_there:
        throw_in_the_middle(1)
        phone.finder.remember()
    assert [(throw.values, throw.on_a_hand) for throw in throw_in_the_middle(5)] == [((5,), asked)]


@pytest.mark.parametrize(("share", "asked"), [(0.35, True), (0.9, False)])
def test_a_slightly_other_colour_is_a_hand_if_most_of_the_picture_moves_otherwise(share, asked, monkeypatch):
    phone = Phone()
    phone.enter(phone.pitch.throw([1]))
    cv2.circle(phone.pitch.stage.ground, (360, 360), 45, (200, 225, 195), cv2.FILLED)
    fit_to = Ground.fit_to
    monkeypatch.setattr(Ground, "fit_to", lambda *given: (fit := fit_to(*given)) and Fit(fit.move, share))
    visit = phone.pitch.throw([5])
    phone.pitch.dice[0].at = 360, 360
    (throw,) = phone.throws(replace(visit, shots=phone.walker.visit(*phone.pitch.picture())))
    assert (throw.values, throw.unseen) == ((5,), asked)


def test_a_lone_die_that_shows_the_same_face_elsewhere_is_asked_about():
    phone = Phone()
    phone.enter(phone.pitch.throw([4]))
    assert [(throw.values, throw.unseen) for throw in phone.throws(phone.pitch.throw([4]))] == [((4,), True)]


def test_dice_entered_by_hand_while_no_throw_was_due_are_not_entered_again():
    phone = Phone()
    phone.finder.wanted = None
    for frame in phone.reader.frames(islice(phone.pitch.throw([1, 3, 5]).shots, 8)):
        preview = phone.finder.see(frame.pixels, frame.seconds)
        assert preview.throw is None
    assert len(preview.dice) == 3
    phone.finder.remember()
    assert phone.throws(phone.pitch.come_back()) == []


def test_the_shutter_gives_what_is_in_view_and_asks_about_entered_dice():
    phone = Phone()
    visit = phone.pitch.throw([1, 3, 5])
    phone.previews(visit, 1)
    assert phone.shutter().dice == ()
    phone.previews(visit, 6, count=4)
    assert (phone.shutter().values, phone.shutter().doubt) == ((1, 3, 5), Doubt.WRONG_COUNT)
    phone.finder.remember()
    again = phone.shutter()
    assert (again.values, again.unseen) == ((1, 3, 5), True)


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 2), (640, 360)])
def test_frames_of_any_size_and_a_turned_phone_are_taken(shape):
    phone = Phone()
    phone.enter(phone.pitch.throw([2, 2, 6]))
    noise = np.random.default_rng(0).integers(0, 255, (*shape, 3), np.uint8)
    phone.finder.wanted = DueThrow()
    for step in range(1, 4):
        phone.finder.see(noise, phone.frame.seconds + step / 4)
    assert phone.throws(phone.pitch.come_back()) == []


def test_the_networks_read_a_turn_from_a_rendered_clip():
    finder, entered = Viewfinder(Reader()), []
    with closing(open_source(str(CLIPS / "viewfinder.mp4"))) as source:
        for frame in islice(source, 0, None, 2):
            finder.wanted = DueThrow(5, rethrow=bool(entered))
            if throw := finder.see(frame.pixels, frame.seconds).throw:
                entered.append(throw)
                finder.remember()
    assert [(list(throw.values), throw.why_unsure) for throw in entered] == [
        (answer["thrown"], None) for answer in answers("viewfinder")
    ]
    assert all(
        throw.seconds - answer["seconds"] <= 1.5
        for throw, answer in zip(entered, answers("viewfinder"), strict=True)
    )
