"""Photos of a turn's later throws: kept dice, a changed mind, and a turn that was left open."""

import pytest

from tests.webui.actions import kind


@pytest.fixture
def game(api):
    return api.start("big-roller")


@pytest.mark.parametrize("seen", ["156", "14456"])
def test_after_a_keep_the_kept_dice_may_be_in_view_or_not(api, staged, game, seen):
    api.play(game, "roll 23344", "keep 44")
    outcome = api.photograph(game, staged.photo(seen))
    assert outcome["state"]["dice"] == [1, 4, 4, 5, 6]
    assert sum("aside" in die for die in outcome["dice"]) == len(seen) - 3


def test_a_kept_die_may_stand_in_unless_kept_dice_were_carried_off_last_time(api, staged, game):
    def after_keeping_a_six(seen):
        api.play(game, "roll 12346", "keep 6")
        return api.photograph(game, staged.photo(seen))

    api.choose(outcome := after_keeping_a_six("1156"))
    assert (kind(outcome), outcome["question"]["can_add"]) == ("missing", True)
    api.play(game, "score ones")
    assert after_keeping_a_six("2256")["entered"] == ["roll 2256"]
    api.play(game, "score twos")
    assert after_keeping_a_six("33556")["entered"] == ["roll 3355"]
    api.play(game, "score threes")
    assert kind(after_keeping_a_six("4456")) == "missing"


def test_fewer_dice_and_no_keep_asks_what_was_kept(api, staged, game):
    api.play(game, "roll 23344")
    outcome = api.photograph(game, staged.photo("156"))
    assert kind(outcome) == "kept"
    assert api.choose(outcome, "Kept 4, 4")["state"]["dice"] == [1, 4, 4, 5, 6]


def test_final_dice_leave_only_boxes(api, staged, game):
    assert api.photograph(game, staged.photo("23344"), final=1)["entered"] == ["roll 23344 final"]
    assert kind(api.photograph(game, staged.photo("11111"))) == "whose"
    assert api.photograph(api.start("bunco"), staged.photo("234"), final=1)["entered"] == ["roll 234"]


def test_the_reader_is_told_what_the_game_knows_of_the_count(api, staged, game):
    api.answer(api.photograph(game, staged.photo("233446")), die=5)
    api.play(game, "keep 33")
    api.photograph(game, staged.photo("234"))
    api.photograph(api.start("bunco"), staged.photo("234"))
    first, after_a_keep, bunco = staged.hints
    assert first.keys() == {5, 6} and first[5] > first[6]
    assert after_a_keep.keys() == {3, 4, 5, 6} and after_a_keep[6] == after_a_keep[5]
    assert bunco.keys() == {3}


@pytest.mark.parametrize("seen", ["33555", "12345"])
def test_a_player_may_keep_other_dice_than_were_entered(api, staged, game, seen):
    api.play(game, "roll 33345", "keep 333")
    outcome = api.photograph(game, staged.photo(seen))
    assert outcome["question"]["options"][0]["label"] == "These five are the dice now"
    assert "spare" not in outcome["question"]["text"]
    state = api.choose(outcome)["state"]
    assert [step["move"] for step in state["moves"]] == ["roll 33345", f"roll {seen}"]


def test_a_farkle_keep_may_be_changed_too(api, staged):
    game = api.start("farkle", moves=["roll 112345", "keep 1"])
    state = api.choose(api.photograph(game, staged.photo("126")), "Kept 1, 1, 5")["state"]
    assert [step["move"] for step in state["moves"]] == ["roll 112345", "keep 115", "roll 126"]


def test_the_next_players_throw_before_the_box_is_tapped_is_asked_about(api, staged, game):
    api.photograph(game, staged.photo("22333"))
    outcome = api.photograph(game, staged.photo("14456"))
    assert (outcome["question"]["reason"], outcome["state"]["version"]) == ("turn-open", 1)
    moves = api.choose(outcome, "25. Bo threw")["state"]["moves"]
    assert [(step["player"], step["kind"]) for step in moves] == [
        ("Ann", "roll"),
        ("Ann", "score"),
        ("Bo", "roll"),
    ]


def test_a_player_may_throw_all_five_again(api, staged, game):
    api.photograph(game, staged.photo("22333"))
    assert api.choose(api.photograph(game, staged.photo("14456")), "It is Ann's")["entered"] == ["roll 14456"]
