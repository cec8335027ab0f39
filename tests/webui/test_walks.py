"""Throws that fit in no one picture, through the viewfinder's route, over drawn dice."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.training.clips.hand_camera import Aim
from pipsight.vision import Doubt
from pipsight.vision.classify.embedding import FINGERPRINT_BYTES
from tests.vision.watch.drawn import PerfectReader, drawn_pitch, with_first_die

pytestmark = pytest.mark.server_only

WEST, MIDDLE, EAST, NORTH, SOUTH = 130 + 360j, 360 + 360j, 590 + 360j, 360 + 150j, 360 + 570j
ON_THE_WAY = 245 + 385j
A_HANDFUL = [WEST + offset for offset in (-70, -25 - 35j, -25 + 35j, 25 - 35j, 25 + 35j)]
STEP, FRAMES_A_SECOND = 30, 4


class Walker:
    def __init__(self, open_api, game):
        self.reader, (self.pitch, walker) = PerfectReader(), drawn_pitch()
        self.api, self.camera = open_api(reader=self.reader), walker.camera
        self.game = self.api.start(game, ("Ann", "Bo"))
        self.query, self.outcomes, self.step = {}, [], STEP

    def throw(self, dice, kept=()):
        """The camera is off meanwhile, and comes back on in the west."""
        self.pitch.throw([face for face, _ in dice])
        for die, (_, place) in zip(self.pitch.dice, dice, strict=True):
            die.at = place.real, place.imag
        self.pitch.dice += kept
        self.picture, self.at, self.outcomes = self.pitch.picture(), WEST, []
        self.camera.seconds += 15

    def visit(self, *places, seconds=0.75):
        for place in places:
            way = np.linspace(self.at, place, round(abs(place - self.at) / self.step) + 1)[1:]
            for self.at in [*way, *[place] * round(seconds * FRAMES_A_SECOND)]:
                self.camera.aim = Aim(complex(self.at), 180)
                (frame,) = self.reader.frames([self.camera.shoot(*self.picture)])
                self.sight = self.api.call(
                    "POST",
                    f"/api/games/{self.game}/viewfinder",
                    data=cv2.imencode(".jpg", frame.pixels)[1].tobytes(),
                    query_string={"device": "a", "ms": round(frame.seconds * 1000), **self.query},
                )
                self.outcomes += filter(None, [self.sight["outcome"]])
        return [each["entered"] or each["question"]["text"] for each in self.outcomes]

    def stand(self):
        return self.visit(self.at, seconds=3)

    @property
    def slots(self):
        return [slot["value"] for slot in self.sight["slots"]]


@pytest.fixture
def walker(open_api):
    return Walker(open_api, "bunco")


def test_a_die_seen_again_is_one_die_and_the_last_enters_the_throw(walker):
    walker.throw([(4, WEST), (4, MIDDLE), (6, EAST)])
    assert (walker.visit(WEST, MIDDLE, WEST, MIDDLE), walker.slots) == ([], [4, 4, 0])
    assert walker.visit(EAST) == [["roll 446"]]
    assert walker.visit(MIDDLE, WEST) == walker.stand() == [["roll 446"]]


def test_a_spare_that_is_passed_does_not_make_up_the_count(walker):
    walker.throw([(2, WEST), (5, ON_THE_WAY), (3, MIDDLE), (6, EAST)])
    assert (walker.visit(WEST, MIDDLE), walker.sight["hint"]) == ([], "stop")
    assert walker.visit(EAST) == [["roll 236"]]


def test_a_die_beside_one_that_was_pointed_at_counts_once_the_walker_stops(walker):
    walker.throw([(2, WEST), (5, WEST + 60), (3, MIDDLE)])
    assert (walker.visit(WEST, MIDDLE), walker.stand()) == ([], [["roll 235"]])


def test_a_die_that_was_only_passed_is_asked_about_however_long_the_walker_stands(walker):
    walker.throw([(2, WEST), (5, MIDDLE + 25j), (3, EAST)])
    assert walker.visit(WEST, EAST) == []
    assert [slot["doubtful"] for slot in walker.sight["slots"]] == [False, True, False]
    (question,) = walker.stand()
    assert "spare" in question


def test_a_die_that_a_leg_hides_keeps_its_slot_and_one_that_is_picked_up_does_not(walker):
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    walker.visit(WEST)
    walker.pitch.dice.pop(0)
    bare, others = walker.pitch.picture()
    walker.picture = cv2.rectangle(bare.copy(), (105, 330), (155, 720), (90, 40, 30), cv2.FILLED), others
    assert (walker.stand(), walker.slots) == ([], [2, 0, 0])
    walker.picture = bare, others
    assert (walker.stand(), walker.slots) == ([], [0, 0, 0])


@pytest.mark.parametrize("lost", [MIDDLE, MIDDLE + 70], ids=["pointed at", "only seen"])
def test_a_spare_does_not_stand_in_for_a_die_that_the_reader_lost(walker, lost):
    walker.throw([(2, WEST), (5, WEST + 60), (3, lost), (6, EAST)])
    walker.at = MIDDLE
    walker.visit(MIDDLE)
    walker.pitch.dice.pop(2)
    walker.picture = walker.pitch.picture()
    walker.visit(MIDDLE, seconds=1.25)
    assert walker.visit(WEST, EAST) == []
    (question,) = walker.stand()
    assert "spare" in question


@pytest.mark.parametrize(("confidence", "entered"), [(0.995, []), (0.9999, ["roll 136"])])
def test_a_die_that_was_read_as_another_face_is_settled_only_by_plain_readings(walker, confidence, entered):
    walker.throw([(1, WEST), (3, MIDDLE), (6, EAST)])
    walker.reader._slip = lambda reading, _: with_first_die(
        reading, value=3, confidence=0.6, doubt=Doubt.UNCLEAR
    )
    walker.visit(WEST, seconds=0.5)
    walker.reader._slip = lambda reading, _: with_first_die(reading, confidence=confidence)
    walker.visit(WEST, seconds=2)
    walker.visit(MIDDLE, EAST)
    assert len(walker.stand()) == 1
    assert [step["move"] for step in walker.api.state(walker.game)["moves"]] == entered


def test_a_spare_does_not_make_up_the_count_of_one_picture_in_the_middle_of_a_walk(walker):
    walker.throw([(2, WEST), (3, WEST + 70), (5, WEST + 260), (6, EAST)])
    assert walker.visit(WEST, WEST + 70, WEST + 130, seconds=1.25) == []
    assert walker.slots == [2, 3, 5]
    assert walker.visit(EAST) == [["roll 236"]]


def test_the_slots_stay_while_the_last_die_is_looked_for(walker):
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    assert walker.visit(WEST, MIDDLE) == walker.visit(MIDDLE, seconds=7) == []
    assert (walker.slots, walker.sight["hint"]) == ([2, 3, 0], "tap-in")
    assert walker.visit(EAST) == [["roll 236"]]


def test_the_slots_outlast_a_long_search_with_no_die_in_view(walker):
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    walker.visit(WEST, MIDDLE, NORTH)
    for _ in range(20):
        walker.camera.seconds += 4
        walker.visit(NORTH, seconds=0.25)
    assert (walker.outcomes, walker.slots) == ([], [2, 3, 0])


@pytest.mark.parametrize(
    ("spare", "roll"), [(5, "roll 236"), (6, "roll 235")], ids=["stood in", "found late"]
)
def test_a_die_found_just_after_the_entry_reopens_it_and_the_spare_is_then_known(walker, spare, roll):
    walker.throw([(2, WEST - 40), (3, WEST + 35j), (5, WEST + 40), (6, MIDDLE)])
    assert walker.visit(WEST, seconds=1.25) == [["roll 235"]]
    assert len(walker.visit(MIDDLE)) == 2
    asked = walker.outcomes[-1]
    place = [die["value"] for die in asked["question"]["dice"]].index(spare)
    walker.api.answer(asked, die=place)
    assert [step["move"] for step in walker.api.state(walker.game)["moves"]] == [roll]
    assert len(walker.visit(WEST, seconds=1.5)) == 2
    lies = [die for die in walker.pitch.dice if die.value == spare]
    walker.throw([(1, WEST - 40j), (4, WEST - 45 + 30j), (4, SOUTH)], lies)
    assert walker.visit(WEST, complex(*lies[0].at), seconds=1.25) == []
    assert walker.visit(SOUTH, seconds=3.5) == [["roll 144"]]


@pytest.fixture
def spare_stood_in(open_api):
    walker = Walker(open_api, "big-roller")
    walker.throw([*zip((1, 2, 2, 2, 5), A_HANDFUL, strict=True), (6, MIDDLE + 40)])
    assert walker.visit(WEST, seconds=1.5) == [["roll 12225"]]
    return walker


@pytest.mark.parametrize("first", ["tap", "find"])
@pytest.mark.parametrize(
    ("tap", "stands"),
    [("keep 1222", ["keep 1222"]), ("keep 25", []), ("score chance", ["score chance"])],
    ids=["keep", "keep of the spare", "box"],
)
def test_a_keep_or_a_box_does_not_close_the_entry_to_a_late_die(spare_stood_in, first, tap, stands):
    walker = spare_stood_in
    walker.api.play(walker.game, *[tap] * (first == "tap"))
    assert len(walker.visit(MIDDLE + 40, seconds=2)) == 2
    walker.api.play(walker.game, *[tap] * (first == "find"))
    walker.api.choose(walker.outcomes[-1], "not the 5")
    assert [step["move"] for step in walker.api.state(walker.game)["moves"]] == ["roll 12226", *stands]


def test_a_late_die_is_no_rethrow_to_one_who_looks_again_and_taps_read(spare_stood_in):
    walker = spare_stood_in
    _, question = walker.visit(MIDDLE + 40, seconds=4)
    walker.query = {"shutter": 1}
    assert walker.visit(walker.at, seconds=0.25)[1:] == [question, question]


def test_a_late_die_is_no_rethrow_after_the_entry_was_mended(spare_stood_in):
    walker = spare_stood_in
    walker.api.play(walker.game, "correct 1 roll 12224", "keep 1222")
    assert "just thrown?" in walker.visit(MIDDLE + 40, seconds=4)[1]


def test_a_die_of_another_make_does_not_make_up_the_count_unasked(open_api):
    def slip(reading, count):
        looks = {True: bytes([127, 0]), False: bytes([0, 127])}
        dice = (
            replace(die, appearance=bytes(FINGERPRINT_BYTES) + looks[die.value == 6]) for die in reading.dice
        )
        return replace(reading, dice=tuple(dice))

    walker = Walker(open_api, "big-roller")
    walker.reader._slip = slip
    walker.throw([*zip((1, 2, 2, 3, 6), A_HANDFUL, strict=True)])
    (question,) = walker.visit(WEST, seconds=3.5)
    assert "spare" in question
    assert [die["value"] for die in walker.outcomes[0]["question"]["dice"] if die.get("why")] == [6]


def test_the_next_throw_is_gathered_while_a_box_is_due_and_asks_for_the_box(open_api):
    walker = Walker(open_api, "big-roller")
    walker.api.play(walker.game, "roll 22266 final")
    walker.throw([(4, WEST), (1, MIDDLE), (2, NORTH), (3, EAST), (3, SOUTH)])
    (question,) = walker.visit(WEST, MIDDLE, NORTH, EAST, SOUTH)
    assert "Which box does Ann fill" in question


@pytest.mark.parametrize("tremble", [0, 1.5], ids=["lying", "on a hand"])
def test_a_die_that_trembles_against_ground_of_its_own_colour_is_asked_about(open_api, tremble):
    walker = Walker(open_api, "pig")
    walker.pitch.stage.ground = walker.pitch.stage.ground[..., [2, 0, 1]].copy()
    walker.throw([(4, WEST)])
    ground, dice = walker.picture
    for frame in range(14):
        held = np.roll(ground, round(tremble * (frame % 2)), axis=1)
        walker.picture = ground.copy(), dice
        walker.picture[0][335:385, 105:155] = held[335:385, 105:155]
        outcomes = walker.visit(WEST, seconds=0.25)
    assert len(outcomes) == 1
    assert "just thrown?" in outcomes[0] if tremble else outcomes == [["roll 4"]]


def test_late_frames_keep_the_ground_and_are_not_read(walker):
    walker.throw([(2, WEST), (3, MIDDLE), (2, EAST)])
    walker.visit(MIDDLE, WEST)
    readings, walker.query, walker.step = walker.reader.readings, {"late": 1}, 2 * STEP
    walker.visit(EAST, seconds=0)
    assert walker.reader.readings == readings
    walker.query = {}
    assert walker.visit(EAST) == [["roll 223"]]


def test_a_die_with_two_boxes_is_one_die(walker):
    def slip(reading, count):
        twin = [replace(die, box=tuple(edge + 4 for edge in die.box)) for die in reading.dice]
        return replace(reading, dice=(*reading.dice, *twin)) if count in (2, 3, 4) else reading

    walker.reader._slip = slip
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    walker.visit(WEST, seconds=1.25)
    assert walker.visit(MIDDLE, EAST) == [["roll 236"]]


def test_a_die_that_was_read_surely_stays_so_through_poorer_views(walker):
    def slip(reading, count):
        poor = {"value": 1, "confidence": 0.6, "doubt": Doubt.TOO_LOW}
        return with_first_die(reading, **poor) if 3 < count < 10 else reading

    walker.reader._slip = slip
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    walker.visit(WEST, seconds=2)
    assert walker.visit(MIDDLE, EAST) == [["roll 236"]]


@pytest.mark.parametrize(("last", "entered"), [(6, [["roll 236"]]), (2, [])], ids=["other", "like"])
def test_a_stumble_matters_only_to_dice_of_one_face(walker, last, entered):
    walker.throw([(2, WEST), (3, MIDDLE), (last, EAST)])
    walker.visit(MIDDLE, WEST)
    walker.step = abs(EAST - WEST)
    assert walker.visit(EAST, seconds=1.5) == entered


def test_a_walk_that_ends_on_the_face_that_the_last_one_ended_on_is_a_new_throw(walker):
    for first in 2, 3, 4:
        walker.throw([(first, WEST + 20j * first), (1, MIDDLE + 30j * first), (6, EAST + 40j * (first - 3))])
        places = [complex(*die.at) for die in walker.pitch.dice]
        assert walker.visit(*places) == [[f"roll 1{first}6"]]


def test_one_throw_that_fits_in_a_picture_does_not_let_a_kept_die_stand_in(open_api):
    walker = Walker(open_api, "big-roller")
    walker.throw([(4, WEST), (1, MIDDLE), (2, NORTH), (3, EAST), (3, SOUTH)])
    walker.visit(WEST, MIDDLE, NORTH, EAST, SOUTH)
    walker.api.play(walker.game, "keep 33")
    walker.throw([(5, WEST - 40), (5, WEST + 40j), (6, WEST + 40)])
    assert walker.visit(WEST, seconds=5) == [["roll 556"]]
    walker.api.play(walker.game, "keep 335")
    walker.throw([(1, WEST - 50j), (3, WEST + 50 - 50j), (2, EAST)])
    assert walker.visit(WEST - 50j, seconds=1.5) == []


def test_nothing_is_asked_on_the_way_back_to_a_doubtful_die(walker):
    def slip(reading, count):
        return with_first_die(reading, confidence=0.9, doubt=Doubt.UNCLEAR) if count < 7 else reading

    walker.reader._slip = slip
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    assert walker.visit(WEST, MIDDLE, EAST) == []
    assert [slot["doubtful"] for slot in walker.sight["slots"]] == [True, False, False]
    assert walker.sight["hint"] == "go-back"
    assert walker.visit(WEST, seconds=1.5) == [["roll 236"]]


@pytest.mark.parametrize("moved", [False, True], ids=["where it lay", "moved aside"])
def test_a_kept_die_does_not_stand_in_for_a_thrown_one(open_api, moved):
    walker = Walker(open_api, "big-roller")
    walker.throw([(4, WEST), (1, MIDDLE), (2, NORTH), (3, EAST), (3, SOUTH)])
    assert walker.visit(WEST, MIDDLE, NORTH, EAST, SOUTH) == [["roll 12334"]]
    walker.api.play(walker.game, "keep 1234")
    kept = walker.pitch.dice[:4]
    if moved:
        kept[0].at = 130, 440
    walker.throw([(5, 130 + 570j)], kept)
    assert walker.visit(complex(*kept[0].at), seconds=1.5) == []
    assert walker.visit(130 + 570j) == [["roll 5"]]


@pytest.mark.parametrize(
    ("place", "rethrown", "entered"), [(SOUTH, 3, False), (WEST, 3, False), (SOUTH, 5, True)]
)
def test_a_die_of_a_throw_that_this_camera_never_saw_is_no_rethrow(open_api, place, rethrown, entered):
    """As after a restart, or on a second phone."""
    walker = Walker(open_api, "big-roller")
    walker.api.play(walker.game, "roll 12334", "keep 1234")
    walker.throw([(4, WEST), (1, MIDDLE), (2, NORTH), (3, EAST), (rethrown, SOUTH)])
    walker.at = place
    (result,) = walker.stand()
    assert result == ["roll 5"] if entered else "just thrown?" in result


@pytest.mark.parametrize(("face", "entered"), [(2, False), (1, True)])
def test_dice_whose_result_was_tapped_out_of_range_are_not_the_next_players(walker, face, entered):
    walker.api.play(walker.game, "miss")
    walker.throw([*zip((face, 3, 6), A_HANDFUL[1:], strict=False)])
    (result,) = walker.stand()
    assert result == ["roll 136"] if entered else "just thrown?" in result
    if not entered:
        assert walker.api.answer(walker.outcomes[0], option=0)["entered"] == ["roll 236"]


def test_the_rest_of_a_throw_that_was_tapped_in_mid_walk_does_not_make_up_the_next(walker):
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    walker.visit(WEST, MIDDLE)
    walker.api.play(walker.game, "roll 236")
    walker.visit(EAST, MIDDLE)
    walker.pitch.throw([4, 5])
    walker.pitch.dice[0].at, walker.pitch.dice[1].at = (360, 400), (360, 570)
    walker.picture = walker.pitch.picture()
    (question,) = walker.visit(360 + 400j, SOUTH, seconds=1.5)
    assert "just thrown?" in question


def test_a_spare_beside_four_entered_dice_is_no_rethrow_of_the_fifth(open_api):
    walker = Walker(open_api, "big-roller")
    walker.throw([*zip((1, 2, 2, 2, 5), A_HANDFUL, strict=True), (3, WEST + 200)])
    assert walker.visit(WEST, seconds=2) == [["roll 12225"]]
    walker.visit(WEST + 100, seconds=6)
    assert walker.api.state(walker.game)["version"] == 1


def test_a_slot_is_changed_or_filled_and_a_die_tapped_in_is_not_counted_again(walker):
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    walker.visit(WEST)
    walker.query = {"slots": f"{walker.sight['slots'][0]['number']}:5,-1:3"}
    assert (walker.visit(WEST), walker.slots) == ([], [5, 3, 0])
    assert (walker.visit(MIDDLE), walker.slots) == ([], [5, 3, 0])
    walker.query = {"slots": walker.query["slots"] + ",-2:1", "mending": 1}
    assert (walker.visit(MIDDLE), walker.slots) == ([], [5, 3, 1])
    del walker.query["mending"]
    assert walker.visit(MIDDLE, seconds=0.25) == [["roll 135"]]


def test_dice_tapped_in_for_a_throw_whose_answer_was_lost_are_no_part_of_the_next(walker):
    walker.query = {"slots": "-1:3,-2:6", "version": 0}
    walker.throw([(2, WEST)])
    assert walker.stand() == [["roll 236"]]
    walker.throw([(4, WEST + 40j)])
    assert (walker.stand(), walker.slots) == ([], [4, 0, 0])


def test_what_was_said_of_a_slot_before_a_restart_changes_no_other_die(walker):
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    walker.query = {"slots": "1:5,2:0"}
    (question,) = walker.visit(WEST, MIDDLE, EAST)
    assert "lost its way" in question
    assert walker.api.answer(walker.outcomes[0], option=0)["entered"] == ["roll 236"]


@pytest.mark.parametrize("said", [5, 0], ids=["changed", "left out"])
def test_a_slot_that_was_mended_before_a_cut_does_not_go_in_as_it_was_read(walker, said):
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    walker.visit(WEST)
    walker.query = {"slots": f"{walker.sight['slots'][0]['number']}:{said}"}
    walker.visit(WEST)
    walker.camera.seconds += 11
    (question,) = walker.visit(WEST, MIDDLE, EAST)
    assert "lost its way" in question


def test_a_die_that_is_left_out_frees_its_slot(walker):
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST), (1, SOUTH)])
    walker.visit(WEST, MIDDLE)
    walker.query = {"slots": f"{walker.sight['slots'][0]['number']}:0"}
    assert (walker.visit(EAST), walker.slots) == ([], [3, 6, 0])
    assert walker.visit(SOUTH) == [["roll 136"]]


def test_if_the_ground_was_lost_the_slots_stay_and_it_asks(walker):
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    walker.visit(WEST, MIDDLE)
    walker.camera.seconds += 5
    assert (walker.visit(MIDDLE), walker.slots, walker.sight["lost"]) == ([], [2, 3, 0], True)
    (question,) = walker.visit(EAST)
    assert "lost its way" in question


def test_dice_found_before_a_long_pause_may_have_been_thrown_again(walker):
    walker.throw([(2, WEST), (3, MIDDLE), (6, EAST)])
    walker.visit(WEST, MIDDLE)
    walker.visit(NORTH, seconds=9.5)
    walker.visit(590 + 150j)
    (question,) = walker.visit(EAST)
    assert "lost its way" in question


@pytest.mark.parametrize("said", ["7", "7:9", "a:1", "1:1;2:2", ",".join(["1:1"] * 101)], ids=range(5))
def test_what_is_no_word_on_the_slots_is_refused(api, said):
    path = f"/api/games/{api.start('pig')}/viewfinder?device=a&ms=0&slots={said}"
    assert '"slots"' in api.post(path, b"no picture", 400)["error"]
