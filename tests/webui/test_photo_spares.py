"""Photos with dice that take no part: a spare, a phantom, and other players' dice."""

import pytest

from pipsight.vision import Doubt
from tests.webui.actions import kind


@pytest.fixture
def game(api):
    return api.start("big-roller")


@pytest.fixture
def game_with_spare(api, staged, game):
    """A 6 was dropped from Ann's photo, and it is Bo's turn."""
    api.answer(api.photograph(game, staged.photo("123456")), die=5)
    api.play(game, "score chance")
    return game


def test_one_tap_drops_the_spare(api, staged, game):
    outcome = api.photograph(game, staged.photo("123456"))
    assert kind(outcome) == "extra"
    outcome = api.answer(outcome, die=0)
    assert (outcome["entered"], "bag" in outcome["hint"]) == (["roll 23456"], True)


def test_the_spare_is_proposed_later_even_after_a_restart(open_api, staged, game_with_spare):
    api = open_api()
    outcome = api.photograph(game_with_spare, staged.photo("116224"))
    assert [die["value"] for die in outcome["dice"] if die.get("spare")] == [6]
    assert api.choose(outcome)["entered"] == ["roll 11224"]


def test_the_spare_never_stands_in_for_a_missing_die(api, staged, game_with_spare):
    outcome = api.photograph(game_with_spare, staged.photo("11226"))
    assert kind(outcome) == "missing"
    assert api.answer(outcome, value=3)["entered"] == ["roll 11223"]


def test_the_spare_is_not_forgotten_by_an_undo_or_a_dropped_phantom(api, staged, game_with_spare):
    api.play(game_with_spare, "undo", "undo")
    outcome = api.photograph(game_with_spare, staged.photo("311226", doubts={0: Doubt.MAYBE_NO_DIE}))
    assert kind(api.answer(outcome, die=0)) == "missing"


def test_a_spare_that_vanishes_is_asked_about_once_and_then_only_by_its_face(api, staged, game_with_spare):
    outcome = api.photograph(game_with_spare, staged.photo("11225"))
    assert (kind(outcome), outcome["question"]["can_add"]) == ("missing", True)
    assert api.choose(outcome)["entered"] == ["roll 11225"]
    api.play(game_with_spare, "score chance")
    assert api.photograph(game_with_spare, staged.photo("33445"))["entered"] == ["roll 33445"]
    api.play(game_with_spare, "score ones")
    assert kind(api.photograph(game_with_spare, staged.photo("11226"))) == "missing"


def test_a_close_up_of_a_re_throw_need_not_show_the_spare(api, staged, game):
    api.answer(api.photograph(game, staged.photo("123446")), die=5)
    api.play(game, "keep 44")
    assert api.photograph(game, staged.photo("155"))["state"]["dice"] == [1, 4, 4, 5, 5]


def test_the_questions_end_once_the_spare_is_in_the_bag(api, staged, game_with_spare):
    api.choose(api.photograph(game_with_spare, staged.photo("11226")), "bag")
    api.play(game_with_spare, "score chance")
    assert api.photograph(game_with_spare, staged.photo("33446"))["entered"] == ["roll 33446"]


def test_a_dropped_phantom_is_proposed_first_and_is_no_spare(api, staged, game):
    outcome = api.photograph(game, staged.photo("123456", doubts={3: Doubt.MAYBE_NO_DIE}))
    assert api.choose(outcome)["entered"] == ["roll 12356"]
    api.play(game, "score chance")
    assert api.photograph(game, staged.photo("44441"))["entered"] == ["roll 14444"]


def test_the_next_pig_player_may_throw_the_face_that_lay_idle(api, staged):
    game = api.start("pig")
    api.answer(api.photograph(game, staged.photo("14")), die=1)
    assert api.choose(api.choose(api.photograph(game, staged.photo("14")), "new"), "Threw 4")["entered"] == [
        "roll 4"
    ]


def test_a_pig_die_that_was_tapped_in_may_lie_idle_too(api, staged):
    game = api.start("pig", goal=100)
    api.answer(api.photograph(game, staged.photo("24")), die=1)
    api.play(game, "roll 5", "hold")
    outcome = api.choose(api.photograph(game, staged.photo("5")), "new")
    assert kind(outcome) == "missing"
    api.choose(outcome, "out of view")
    api.play(game, "hold")
    assert api.photograph(game, staged.photo("4"))["entered"] == ["roll 4"]


def test_pig_dice_that_were_thrown_again_are_no_longer_taken_for_idle(api, staged):
    game = api.start("pig", goal=100)
    api.answer(api.photograph(game, staged.photo("26")), die=1)
    for face in "345623":
        api.play(game, "hold")
        assert api.photograph(game, staged.photo(face))["entered"] == [f"roll {face}"]


@pytest.mark.parametrize(
    "held", [lambda x, y: (x, y), lambda x, y: (590 - y, x - 40)], ids=["still", "turned"]
)
def test_the_pig_die_that_is_new_in_its_place_is_the_throw(api, staged, held):
    def boxes(*corners):
        return [(x, y, x + 50, y + 50) for x, y in corners]

    game, four, six = api.start("pig", ["A", "B", "C"], goal=100), (90, 90), (200, 250)
    first = api.photograph(game, staged.photo("465", boxes=boxes(four, six, (410, 300))))
    api.choose(first, "Threw 5")
    second = staged.photo("664", boxes=boxes(held(*six), held(460, 110), held(*four)))
    outcome = api.photograph(game, second)
    assert (outcome["entered"], [die["used"] for die in outcome["dice"]]) == (
        ["roll 6"],
        [False, True, False],
    )


def test_a_spare_that_lies_where_it_lay_is_left_out_without_a_question(api, staged, game):
    first = staged.photo("612345")
    api.answer(api.photograph(game, first), die=0)
    api.play(game, "score chance")
    boxes = [staged.boxes(first)[0], *((x, 700, x + 40, 740) for x in range(0, 500, 100))]
    assert api.photograph(game, staged.photo("622566", boxes=boxes))["entered"] == ["roll 22566"]


def test_what_is_no_die_is_no_spare(api, staged, game):
    outcome = api.photograph(game, staged.photo("323344"))
    outcome = api.answer(outcome, die=0, no_die=True)
    assert (outcome["label"], outcome["hint"]) == ("23344", None)
    api.play(game, "score chance")
    assert api.photograph(game, staged.photo("33366"))["entered"]
