"""One throw in several photos."""

import pytest

from pipsight.vision import Doubt
from tests.webui.actions import kind


@pytest.fixture
def add(api, staged):
    """Photographs each of these as more of one throw of Big Roller, and returns the last outcome."""

    def photograph(first, *more, **query):
        game = api.start("big-roller")
        outcome = api.photograph(game, staged.photo(first, **query))
        for faces in more:
            outcome = api.photograph(game, staged.photo(faces), add=outcome["photo"])
        return outcome

    return photograph


def test_photos_with_no_face_in_common_are_one_throw(add):
    assert add("33", "5")["question"]["text"] == "2 more dice"
    outcome = add("33", "5", "16")
    assert (outcome["entered"], outcome["label"]) == (["roll 13356"], "16")


def test_a_face_in_both_photos_is_asked_about_even_if_the_count_fits(api, add):
    assert kind(outcome := add("335", "56")) == "overlap"
    assert api.choose(outcome, "5 in both")["question"]["text"] == "1 more die"
    assert api.choose(add("335", "56"), "None")["entered"] == ["roll 33556"]


def test_the_overlap_that_leaves_the_right_count_comes_first(api, add):
    assert api.choose(add("335", "3561"), "3, 5 in both")["entered"] == ["roll 13356"]
    assert api.choose(add("335", "3561"))["entered"] == ["roll 13356"]


def test_a_doubt_in_the_first_photo_is_still_asked_about(api, add):
    assert kind(outcome := add("335", "16", doubts={0: Doubt.BLURRED})) == "unsure"
    assert api.answer(outcome, die=0, value=2)["entered"] == ["roll 12356"]


def test_a_photo_that_is_sent_again_adds_nothing_and_a_bad_one_loses_nothing(api, open_api, staged, add):
    first = add("33")
    game, more = first["state"]["id"], {"add": first["photo"]}
    api.photograph(game, photo := staged.photo("5"), id="a", **more)
    api = open_api()
    assert api.photograph(game, photo, id="a", **more)["question"]["text"] == "2 more dice"
    api.photograph(game, b"", 400, **more)
    api.photograph(game, photo, 404, add="0123456789abcdef")
    for _ in range(2):
        outcome = api.photograph(game, staged.photo("16"), id="b", **more)
        assert (outcome["entered"], outcome["state"]["version"]) == (["roll 13356"], 1)


def test_a_move_between_the_photos_is_asked_about(api, staged, add):
    first = add("335")
    api.play(game := first["state"]["id"], "roll 11111", "score ones")
    assert kind(api.photograph(game, staged.photo("16"), add=first["photo"])) == "stale"
    api.photograph(game, staged.photo("2"), 422, add=first["photo"])


def test_the_first_photo_of_a_throw_is_known_if_it_is_sent_again(api, open_api, staged):
    game, first = api.start("big-roller"), staged.photo("224")
    outcome = api.photograph(game, first)
    api = open_api()
    api.photograph(game, staged.photo("35"), add=outcome["photo"])
    api.play(game, "keep 35")
    assert kind(api.photograph(game, first)) == "same"
    assert api.photograph(game, staged.photo("224"))["entered"] == ["roll 224"]


def test_the_same_dice_in_the_same_places_are_most_likely_all_in_both(api, staged):
    game, photo = api.start("big-roller"), staged.photo("224")
    outcome = api.photograph(game, photo, add=api.photograph(game, photo)["photo"])
    assert api.choose(outcome)["question"]["text"] == "2 more dice"
