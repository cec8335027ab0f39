from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from pipsight.vision import Doubt
from pipsight.vision.classify.embedding import similarities
from pipsight.vision.classify.upward import Upward
from pipsight.vision.evaluate.grading import grade, tally
from pipsight.vision.evaluate.labelled import labelled_photos
from pipsight.vision.load import open_photo
from pipsight.vision.reader import picture_fault
from pipsight.vision.reading import Die, Reading, Vantage
from tests.vision.watch.clips import CLIPS


@pytest.fixture
def throw(fixture_photo):
    photo = fixture_photo(values="33345")
    return cv2.imread(str(photo.path)), photo


@pytest.mark.parametrize("expect", [0, 4, 6])
def test_a_wrong_count_changes_no_clear_die(reader, throw, expect):
    pixels, photo = throw
    reading = reader.read(pixels, expect)
    assert (reading.values, reading.doubt) == (photo.values, Doubt.WRONG_COUNT)


def test_small_dice_in_a_large_photo_are_found(reader, throw):
    pixels, photo = throw
    lawn = cv2.copyMakeBorder(pixels, 1500, 1020, 2400, 960, cv2.BORDER_CONSTANT, value=(40, 90, 60))
    assert reader.read(lawn).values == photo.values


@pytest.mark.parametrize(
    ("frame", "values"), [("from-a-cup_11334", (1, 1, 3, 3, 4)), ("of-a-pair_25566", (2, 5, 5, 6, 6))]
)
def test_a_fixed_camera_looks_closer_for_a_die_that_lies_close_behind_another(reader, frame, values):
    at_rest = Vantage(Reading(1, 1, ()), at_rest=True)
    assert reader.read(CLIPS / f"frame-{frame}.jpg", 5, vantage=at_rest).values == values


def test_earlier_dice_tell_a_lone_one_which_way_is_up():
    earlier, box = [Die(1, 1, (100, 340, 140, 380), upward=-0.4 - 0.9j)], np.array([620, 340, 660, 380])
    assert Upward([], [], 1280, 720).at(box) is None
    assert Upward([], earlier, 1280, 720).at(box) == pytest.approx([0, -0.9], abs=0.05)


def test_a_die_that_fills_the_picture_is_read(reader, fixture_photo):
    photo = fixture_photo(values="5")
    left, top, right, bottom = photo.sidecar().dice[0].box
    close = cv2.imread(str(photo.path))[max(top - 10, 0) : bottom + 10, max(left - 10, 0) : right + 10]
    assert reader.read(cv2.resize(close, None, fx=4, fy=4)).values == (5,)


def test_a_die_through_the_edge_is_called_cut_off(reader, throw):
    pixels, photo = throw
    left, _, right, _ = min(die.box for die in photo.sidecar().dice)
    reading = reader.read(np.ascontiguousarray(pixels[:, left + (right - left) * 2 // 5 :]))
    assert reading.dice[0].doubt is Doubt.CUT_OFF


SPOILERS = {
    "out of focus": lambda pixels, amount: cv2.GaussianBlur(pixels, (0, 0), 1.5 * amount),
    "shaken": lambda pixels, amount: cv2.blur(pixels, (6 * amount, 1)),
    "dark": lambda pixels, amount: pixels // 3**amount,
    "far": lambda pixels, amount: cv2.resize(
        pixels, None, fx=0.7**amount, fy=0.7**amount, interpolation=cv2.INTER_AREA
    ),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_spoilt_photo_is_right_or_unsure(reader, fixture_photos, spoiler):
    photos = fixture_photos(count=5)[::3]
    assert len(photos) >= 4
    for photo in photos:
        for amount in range(1, 5):
            reading = reader.read(SPOILERS[spoiler](cv2.imread(str(photo.path)), amount))
            assert reading.values == photo.values or not reading.sure, (photo.path.name, amount)


def test_more_dice_than_any_game_has_are_not_listed_unless_expected(reader, throw):
    pixels, photo = throw
    left, top, right, bottom = photo.sidecar().dice[0].box
    die = cv2.resize(pixels[max(top - 8, 0) : bottom + 8, max(left - 8, 0) : right + 8], (64, 64))
    heap = np.tile(die, (6, 8, 1))
    reading = reader.read(heap)
    assert (reading.dice, reading.doubt) == ((), Doubt.TOO_MANY)
    assert len(reader.read(heap, 48).dice) == 48


def test_a_black_photo_is_too_dark_and_a_blank_one_is_empty(reader):
    assert reader.read(np.full((480, 640, 3), 3, np.uint8)).doubt is Doubt.TOO_DARK
    blank = reader.read(np.full((480, 640, 3), 200, np.uint8))
    assert (blank.dice, blank.sure) == ((), True)


def test_an_empty_picture_is_blurred_only_if_nothing_in_it_is_sharp(reader):
    rng = np.random.default_rng(0)
    hedge = cv2.resize(rng.integers(0, 256, (24, 32, 3), np.uint8), (640, 480), interpolation=cv2.INTER_CUBIC)
    cv2.putText(hedge, "2024/06/01 12:30", (380, 460), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (255, 255, 255), 2)
    assert reader.read(hedge).doubt is Doubt.BLURRED
    hedge[160:240, 210:320] = np.kron(rng.integers(60, 200, (20, 22, 1)), np.ones((4, 5, 1)))
    assert reader.read(hedge).doubt is not Doubt.BLURRED


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 2), (17, 31)])
def test_any_shape_of_picture_has_an_answer(reader, shape):
    reading = reader.read(np.full((*shape, 3), 128, np.uint8))
    assert (reading.height, reading.width, reading.dice) == (*shape, ())


def test_threads_share_a_reader(reader, fixture_photos):
    paths = [photo.path for photo in fixture_photos(count=3)]
    assert len(paths) >= 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(reader.read, paths)) == [reader.read(path) for path in paths]


def test_the_embedding_tells_this_set_from_another(reader, fixture_photo):
    lawn, table = (reader.read(fixture_photo(values=values).path).dice for values in ("33345", "12346"))
    for die in lawn:
        own = similarities(die.appearance, [each.appearance for each in lawn if each is not die])
        assert own.min() > similarities(die.appearance, [each.appearance for each in table]).max()


@pytest.mark.parametrize(("folder", "least"), [("tabletop", 0.98), ("lawn", 0.96), ("crowded", 0.7)])
def test_the_check_sets(reader, shared_photos, folder, least):
    photos = labelled_photos(shared_photos / "check" / folder)
    total = tally([grade(reader.read(photo.path), photo.values) for photo in photos])
    assert total.wrong_among_sure == 0
    assert total.exact >= least * total.photos


def test_only_a_blurred_picture_is_called_blurred():
    bars = np.kron(np.arange(40) % 2 * 160 + 40, np.ones((480, 16))).astype(np.uint8)
    grille = cv2.cvtColor(bars, cv2.COLOR_GRAY2BGR)
    wall = np.tile(np.linspace(90, 200, 640).astype(np.uint8)[:, None], (480, 1, 3))
    for ground in (grille, wall):
        cv2.circle(ground, (320, 240), 25, (0, 0, 0), cv2.FILLED)
        assert picture_fault(open_photo(ground)) is None
        for spoilt in (SPOILERS["out of focus"](ground, 4), SPOILERS["shaken"](ground, 5)):
            assert picture_fault(open_photo(spoilt)) is Doubt.BLURRED
