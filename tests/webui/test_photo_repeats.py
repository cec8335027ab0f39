"""Photos of a throw that may have been entered already, and retakes."""

import pytest

from pipsight.vision import Doubt
from tests.webui.actions import kind


@pytest.fixture
def game(api):
    return api.start("big-roller")


def test_the_same_dice_in_the_same_places_are_asked_about(api, staged, game):
    photo = staged.photo("23344")
    api.photograph(game, photo)
    assert kind(outcome := api.photograph(game, photo)) == "same"
    assert (api.answer(outcome, dismiss=True)["entered"], api.state(game)["version"]) == ([], 1)
    assert api.choose(api.choose(api.photograph(game, photo), "new"), "Ann")["entered"] == ["roll 23344"]


def test_the_same_throw_from_across_the_table_is_asked_about(api, staged, game):
    photo = staged.photo("23344")
    api.photograph(game, photo)
    api.play(game, "score chance")
    turned = [[(900 - edge) // 2 for edge in (*box[2:], *box[:2])] for box in staged.boxes(photo)]
    assert kind(api.photograph(game, staged.photo("23344", boxes=turned))) == "same"


def test_the_same_throw_with_the_spare_in_or_out_of_view_is_asked_about(api, staged):
    game, wide = api.start("bunco"), staged.photo("1156")
    api.photograph(game, staged.photo("115", boxes=staged.boxes(wide)[:3]))
    outcome = api.answer(api.photograph(game, wide), die=3)
    assert kind(outcome) == "same"
    assert api.choose(outcome, "new")["entered"] == ["roll 115"]
    close = api.photograph(game, staged.photo("115", boxes=staged.boxes(wide)[:3]))
    assert kind(close) == "same"


def test_the_same_throw_is_known_though_a_die_was_missed_the_first_time(api, staged, game):
    whole = staged.photo("23345")
    api.answer(api.photograph(game, staged.photo("2334", boxes=staged.boxes(whole))), value=5)
    api.play(game, "score chance")
    assert kind(api.photograph(game, whole)) == "same"


def test_a_re_throw_photographed_again_with_its_kept_dice_is_asked_about(api, staged, game):
    whole = staged.photo("15644")
    api.play(game, "roll 23344", "keep 44")
    api.photograph(game, staged.photo("156", boxes=staged.boxes(whole)))
    assert kind(api.photograph(game, whole)) == "same"


def test_the_live_dice_of_a_throw_in_the_mud_are_not_the_next_throw(api, staged):
    game, whole = api.start("stuck-in-the-mud"), staged.photo("13625")
    api.photograph(game, whole)
    assert kind(api.photograph(game, staged.photo("136", boxes=staged.boxes(whole)))) == "same"


def test_a_further_blackjack_die_beside_the_first_three_is_a_new_throw(api, staged):
    game, four = api.start("blackjack"), staged.photo("2343")
    api.photograph(game, staged.photo("234", boxes=staged.boxes(four)))
    assert api.photograph(game, four)["entered"] == ["roll 3"]


def test_a_photo_of_a_throw_that_was_tapped_in_is_asked_about(api, staged):
    game = api.start("bunco", moves=["roll 115"])
    outcome = api.photograph(game, staged.photo("151"))
    assert kind(outcome) == "same"
    assert api.choose(outcome, "new")["state"]["last"]["player"] == "Bo"


@pytest.mark.parametrize(
    "then", [[], ["score chance"], ["keep 33"]], ids=["at once", "after the box", "kept"]
)
def test_dice_that_were_pushed_into_a_row_are_asked_about(api, staged, game, then):
    api.photograph(
        game, staged.photo("23344", boxes=[(x, x, x + 40, x + 40) for x in (0, 90, 400, 200, 300)])
    )
    api.play(game, *then)
    row = staged.photo("23344", boxes=[(x, 0, x + 40, 40) for x in range(0, 220, 44)])
    assert kind(api.photograph(game, row)) == "same"


def test_after_a_keep_the_same_faces_are_a_new_throw_if_the_kept_dice_lie_as_they_did(api, staged, game):
    first = staged.photo("33334")
    api.photograph(game, first)
    api.play(game, "keep 3333")
    again = staged.photo("33334", boxes=[*staged.boxes(first)[:4], (900, 900, 940, 940)])
    assert api.photograph(game, again)["entered"] == ["roll 4"]


@pytest.mark.parametrize(("name", "faces"), [("pig", "4"), ("super-six", "6"), ("bunco", "235")])
def test_a_few_dice_that_are_photographed_twice_are_asked_about(api, staged, name, faces):
    game = api.start(name)
    api.photograph(game, staged.photo(faces))
    assert kind(outcome := api.photograph(game, staged.photo(faces))) == "same"
    assert api.choose(outcome, "new")["entered"] == [f"roll {faces}"]


@pytest.mark.parametrize(("name", "first", "second"), [("pig", "2", "3"), ("bunco", "235", "446")])
def test_an_earlier_photo_that_is_sent_again_is_asked_about(api, staged, name, first, second):
    game, photo = api.start(name), staged.photo(first)
    api.photograph(game, photo)
    api.photograph(game, staged.photo(second))
    assert api.photograph(game, photo)["question"]["reason"] == "earlier-picture"


def test_a_retake_of_other_dice_is_asked_about_and_undo_brings_back_what_it_replaced(api, staged, game):
    api.play(game, "roll 12355", "keep 55", "roll 125", "keep 555")
    api.photograph(game, staged.photo("55555"))
    assert kind(outcome := api.photograph(game, staged.photo("12346"), retake=1)) == "retake"
    assert api.choose(outcome, "new throw")["question"]["reason"] == "which-box"
    outcome = api.choose(api.photograph(game, staged.photo("55512"), retake=1), "Replace")
    assert (outcome["state"]["dice"], outcome["label"]) == ([1, 2, 5, 5, 5], "12555")
    again = api.choose(api.photograph(game, staged.photo("55534"), retake=1), "Replace")
    assert again["state"]["dice"] == [3, 4, 5, 5, 5]
    assert api.get(f"/api/games/{game}/photos/{outcome['photo']}")["label"] is None
    assert api.play(game, "undo", "undo")["dice"] == [5] * 5


def test_a_retake_after_undo_is_not_asked_about(api, staged, game):
    photo = staged.photo("23344")
    api.photograph(game, photo)
    api.play(game, "undo")
    assert api.photograph(game, photo)["entered"]


def test_a_corrected_throw_photographed_again_is_asked_about(api, staged, game):
    photo = staged.photo("23344")
    api.photograph(game, photo)
    api.play(game, "correct 1 roll 23345", "score chance")
    assert kind(api.photograph(game, photo)) == "same"


def test_a_photo_that_another_move_overtook_is_asked_about(api, staged, game):
    api.play(game, "roll 23344")
    outcome = api.photograph(game, staged.photo("23345", doubt=Doubt.TOO_DARK), version=0)
    assert (kind(outcome), "Ann has" in outcome["question"]["text"]) == ("stale", True)
    assert kind(outcome := api.choose(api.choose(outcome, "new throw by Ann"), "Ann")) == "unsure"
    api.play(game, "score chance")
    assert kind(outcome := api.choose(outcome)) == "stale"
    assert api.choose(outcome, "new throw by Bo")["state"]["last"]["player"] == "Bo"


def test_a_throw_stands_until_its_retake_is_entered(api, staged):
    def standing():
        return [f"{step['player']}: {step['move']}" for step in api.state(game)["moves"]]

    game, photo = api.start("bunco"), staged.photo("235")
    api.photograph(game, photo)
    api.answer(api.photograph(game, staged.photo("23"), retake=1), dismiss=True)
    assert standing() == ["Ann: roll 235"]
    again = api.photograph(game, staged.photo("23", boxes=staged.boxes(photo)), retake=1)
    api.answer(again, value=6)
    assert standing() == ["Ann: roll 236"]


def test_a_retake_never_takes_back_a_rivals_move(api, staged):
    game = api.start("bunco", moves=["roll 235", "roll 446"])
    outcome = api.photograph(game, staged.photo("236"), version=1, retake=1)
    assert kind(outcome) == "stale"
    assert api.choose(outcome, "new throw")["state"]["move_count"] == 3
