"""A photo's questions, their answers, and its outcome."""

import pytest

from pipsight.vision import Doubt
from tests.webui.actions import kind


@pytest.fixture
def game(api):
    return api.start("big-roller")


def test_a_sure_reading_is_entered_at_once(api, staged, game):
    outcome = api.photograph(game, staged.photo("43323"))
    assert (outcome["entered"], outcome["question"]) == (["roll 23334"], None)
    assert outcome["state"]["last"]["source"] == "photo"
    assert [die["value"] for die in outcome["dice"] if die["box"] and die["used"]] == [4, 3, 3, 2, 3]


def test_an_unsure_reading_is_never_entered_silently(api, staged, game):
    outcome = api.photograph(game, staged.photo("23344", doubts={0: Doubt.BLURRED, 1: Doubt.LEANING}))
    assert (kind(outcome), outcome["state"]["version"]) == ("unsure", 0)
    assert Doubt.BLURRED.message in outcome["question"]["text"]
    outcome = api.answer(outcome, die=0, value=6)
    assert kind(outcome) == "unsure"
    assert api.choose(outcome)["entered"] == ["roll 33446"]


def test_a_doubt_about_the_whole_picture_is_asked_too(api, staged, game):
    outcome = api.photograph(game, staged.photo("23344", doubt=Doubt.MAYBE_MORE))
    assert (kind(outcome), outcome["question"]["can_add"]) == ("unsure", True)


def test_one_tap_adds_the_fifth_die(api, staged, game):
    outcome = api.photograph(game, staged.photo("2334"))
    assert (kind(outcome), outcome["question"]["can_add"]) == ("missing", True)
    assert api.answer(outcome, value=5)["entered"] == ["roll 23345"]


def test_no_dice_is_an_answer(api, staged, game):
    outcome = api.photograph(game, staged.photo("", doubt=Doubt.MAYBE_MORE))
    assert (kind(outcome), outcome["question"]["text"].count(".")) == ("no-dice", 2)
    assert "another" not in outcome["question"]["text"]


def test_a_photo_or_an_answer_sent_twice_counts_once(api, open_api, staged, game):
    photo = staged.photo("23344")
    api.photograph(game, photo, id="shot")
    asked = api.choose(api.photograph(game, staged.photo("123456")), "Ann")
    assert api.choose(asked)["entered"] == api.choose(asked, "not the 6")["entered"]
    again = open_api().photograph(game, photo, id="shot", version=0)
    assert (again["entered"], again["state"]["version"]) == (["roll 23344"], 2)


@pytest.mark.parametrize(
    "answer", [{}, {"value": 7}, {"die": 4}, {"option": 0}, {"die": "0"}, {"question": None, "value": 1}]
)
def test_a_bad_answer_changes_nothing(api, staged, game, answer):
    outcome = api.photograph(game, staged.photo("2334"))
    api.answer(outcome, 400, **answer)
    assert api.answer(outcome, value=1)["state"]["version"] == 1


def test_a_tap_that_is_sent_twice_counts_once(api, staged, game):
    outcome = api.photograph(game, staged.photo("233"))
    asked = api.answer(outcome, value=4)
    assert api.answer(outcome, value=4)["question"] == asked["question"]
    assert api.answer(asked, value=1)["entered"] == ["roll 12334"]


def test_an_open_question_outlasts_any_number_of_later_ones(api, staged, game):
    first, photo = api.photograph(game, staged.photo("2334")), staged.photo("23")
    for _ in range(40):
        api.photograph(game, photo)
    assert api.answer(first, value=1)["entered"] == ["roll 12334"]


@pytest.mark.parametrize(("faces", "doubt"), [("123456" * 7, None), ("", Doubt.TOO_MANY)], ids=["42", "more"])
def test_more_dice_than_any_game_has_get_no_answer_to_refuse(api, staged, game, faces, doubt):
    question = api.photograph(game, staged.photo(faces, doubt=doubt))["question"]
    assert (question["options"], "Too many dice" in question["text"]) == ([], True)


@pytest.mark.parametrize("move", ["undo", "correct 1 roll 13335"])
def test_a_label_that_a_player_has_denied_is_withdrawn(api, staged, game, move):
    outcome = api.photograph(game, staged.photo("123335"))
    assert api.answer(outcome, die=5)["label"] == "123335"
    api.play(game, move)
    assert api.get(f"/api/games/{game}/photos/{outcome['photo']}")["label"] is None


def test_the_label_follows_a_correction(api, staged, game):
    path = f"/api/games/{game}/photos/{api.photograph(game, staged.photo('43323'))['photo']}"
    api.play(game, "correct 1 roll 33346")
    assert api.get(path)["label"] == "33346"


def test_a_reading_without_a_game_may_be_told_the_most_dice(api, staged):
    api.post("/api/read?most=3", staged.photo("15"))
    assert staged.hints == [{0: 1, 1: 1, 2: 1, 3: 1}]
