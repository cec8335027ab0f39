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
    assert [option["label"] for option in outcome["question"]["options"][:2]] == ["Bo", "Ann"]
    boxes = api.choose(outcome, "Bo")
    assert (boxes["question"]["words"]["lead"], boxes["state"]["version"]) == ("Which box does Ann fill?", 1)
    moves = api.choose(boxes, "Full house, 25")["state"]["moves"]
    assert [(step["player"], step["kind"]) for step in moves] == [
        ("Ann", "roll"),
        ("Ann", "score"),
        ("Bo", "roll"),
    ]


def test_a_player_may_throw_all_five_again(api, staged, game):
    api.photograph(game, staged.photo("22333"))
    assert api.choose(api.photograph(game, staged.photo("14456")), "Ann")["entered"] == ["roll 14456"]


def test_dice_that_a_fixed_camera_sees_lying_need_no_question(api, staged, game):
    first = staged.photo("22333")
    api.photograph(game, first)
    boxes = [(0, 700, 40, 740), (100, 700, 140, 740), *staged.boxes(first)[2:]]
    assert api.photograph(game, staged.photo("16333", boxes=boxes))["entered"] == ["roll 13336"]


def test_a_forgotten_hold_is_put_right_by_one_move_that_moves_all_that_followed(api, staged):
    game = api.start("pig", ["Ann", "Bo", "Cy"], goal=100)
    api.photograph(game, staged.photo("4"))
    offer = api.photograph(game, staged.photo("5"))["state"]["may_go_to"]
    assert (offer["player"], offer["move"]) == ("Bo", "give 2")
    before = api.play(game, "roll 1", "roll 6", "hold")
    assert "How did Ann's turn end?" in api.send(game, offer["move"], before["version"], 422)["error"]
    assert api.play(game, "give 2; bust")["totals"] == {"Ann": 0, "Bo": 0, "Cy": 6}
    state = api.play(game, "undo", "give 2; hold")
    assert (state["totals"], state["turn"]) == ({"Ann": 4, "Bo": 0, "Cy": 6}, "Ann")
    assert api.play(game, "undo")["totals"] == before["totals"] == {"Ann": 0, "Bo": 6, "Cy": 0}


@pytest.mark.parametrize(
    ("name", "faces", "ending"),
    [("pig", "4", "bust"), ("bunco", "115", "miss"), ("round-the-clock", "14", "miss")],
)
def test_a_throw_after_misses_that_nobody_showed_is_handed_on_a_player_a_tap(
    api, staged, name, faces, ending
):
    game = api.start(name, ["Ann", "Bo", "Cy"])
    state = api.photograph(game, staged.photo(faces))["state"]
    for number, player in enumerate(["Bo", "Cy"], 1):
        offer = {"player": player, "move": f"give {number} {ending}", "with_kept": False, "question": None}
        assert state["may_go_to"] == offer
        state = api.play(game, state["may_go_to"]["move"])
        assert (state["last"]["player"], state["last"]["move"]) == (player, f"roll {faces}")


def test_a_throw_that_was_taken_for_a_re_throw_goes_to_the_next_player_whole(api, staged, game):
    api.play(game, "roll 12346", "keep 6")
    offer = api.photograph(game, staged.photo("22556"))["state"]["may_go_to"]
    assert (offer["player"], offer["move"], offer["with_kept"]) == ("Bo", "give 3", True)
    assert "How did Ann's turn end?" in api.send(game, "give 3", 3, 422)["error"]
    state = api.play(game, "give 3; score small-straight")
    assert (state["totals"]["Ann"], state["turn"], state["dice"]) == (30, "Bo", [2, 2, 5, 5, 6])
    assert "no throw" in api.send(game, "give 2", state["version"], 422)["error"]


@pytest.mark.parametrize("final", [0, 1])
@pytest.mark.parametrize("word", ["", " second", " final"])
def test_a_retake_is_the_same_throw_of_the_turn_as_the_one_that_it_replaces(api, staged, game, word, final):
    api.play(game, f"roll 23344{word}")
    outcome = api.choose(api.photograph(game, staged.photo("12566"), retake=1, final=final), "Replace")
    assert outcome["state"]["last"]["move"] == f"roll 12566{word}"
