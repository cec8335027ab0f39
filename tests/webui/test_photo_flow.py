import pytest

from pipsight.vision import Doubt


@pytest.fixture
def game(api):
    return api.start("big-roller")


def kind(outcome):
    assert outcome["entered"] is None
    return outcome["question"]["kind"]


@pytest.fixture
def game_with_spare(api, staged, game):
    """A 6 was dropped from Ann's photo, and it is Bo's turn."""
    api.put_right(api.photograph(game, staged.photo("123456")), drop=5)
    api.play(game, "score chance")
    return game


def test_a_sure_reading_is_entered_at_once(api, staged, game):
    outcome = api.photograph(game, staged.photo("43323"))
    assert (outcome["entered"], outcome["question"]) == (["roll 23334"], None)
    assert outcome["state"]["last"]["source"] == "photo"
    assert [die["value"] for die in outcome["dice"] if die["box"] and die["used"]] == [4, 3, 3, 2, 3]


def test_an_unsure_reading_is_never_entered_silently(api, staged, game):
    outcome = api.photograph(game, staged.photo("23344", doubts={0: Doubt.BLURRED, 1: Doubt.LEANING}))
    assert (kind(outcome), outcome["state"]["version"]) == ("unsure", 0)
    assert Doubt.BLURRED.message in outcome["question"]["text"]
    outcome = api.put_right(outcome, change={0: 6})
    assert kind(outcome) == "unsure"
    assert api.choose(outcome)["entered"] == ["roll 33446"]


def test_a_doubt_about_the_whole_picture_is_asked_too(api, staged, game):
    outcome = api.photograph(game, staged.photo("23344", doubt=Doubt.MAYBE_MORE))
    assert (kind(outcome), outcome["question"]["can_add"]) == ("unsure", True)


def test_one_tap_adds_the_fifth_die(api, staged, game):
    outcome = api.photograph(game, staged.photo("2334"))
    assert (kind(outcome), outcome["question"]["can_add"]) == ("missing", True)
    assert api.put_right(outcome, add=5)["entered"] == ["roll 23345"]


def test_one_tap_drops_the_spare(api, staged, game):
    outcome = api.photograph(game, staged.photo("123456"))
    assert kind(outcome) == "extra"
    outcome = api.put_right(outcome, drop=0)
    assert (outcome["entered"], "bag" in outcome["hint"]) == (["roll 23456"], True)


def test_the_spare_is_proposed_later_even_after_a_restart(open_api, staged, game_with_spare):
    api = open_api()
    outcome = api.photograph(game_with_spare, staged.photo("116224"))
    assert [die["value"] for die in outcome["dice"] if die.get("spare")] == [6]
    assert api.choose(outcome)["entered"] == ["roll 11224"]


def test_the_spare_never_stands_in_for_a_missing_die(api, staged, game_with_spare):
    outcome = api.photograph(game_with_spare, staged.photo("11226"))
    assert kind(outcome) == "missing"
    assert api.put_right(outcome, add=3)["entered"] == ["roll 11223"]


def test_the_spare_is_not_forgotten_by_an_undo_or_a_dropped_phantom(api, staged, game_with_spare):
    api.play(game_with_spare, "undo", "undo")
    outcome = api.photograph(game_with_spare, staged.photo("311226", doubts={0: Doubt.MAYBE_NO_DIE}))
    assert kind(api.put_right(outcome, drop=0)) == "missing"


def test_a_spare_that_vanishes_is_asked_about_once_and_then_only_by_its_face(api, staged, game_with_spare):
    outcome = api.photograph(game_with_spare, staged.photo("11225"))
    assert (kind(outcome), outcome["question"]["can_add"]) == ("missing", True)
    assert api.choose(outcome)["entered"] == ["roll 11225"]
    api.play(game_with_spare, "score chance")
    assert api.photograph(game_with_spare, staged.photo("33445"))["entered"] == ["roll 33445"]
    assert kind(api.photograph(game_with_spare, staged.photo("11226"))) == "missing"


def test_a_close_up_of_a_re_throw_need_not_show_the_spare(api, staged, game):
    api.put_right(api.photograph(game, staged.photo("123446")), drop=5)
    api.play(game, "keep 44")
    assert api.photograph(game, staged.photo("155"))["state"]["dice"] == [1, 4, 4, 5, 5]


def test_the_questions_end_once_the_spare_is_in_the_bag(api, staged, game_with_spare):
    api.choose(api.photograph(game_with_spare, staged.photo("11226")), "bag")
    assert api.photograph(game_with_spare, staged.photo("33446"))["entered"] == ["roll 33446"]


def test_a_dropped_phantom_is_proposed_first_and_is_no_spare(api, staged, game):
    outcome = api.photograph(game, staged.photo("123456", doubts={3: Doubt.MAYBE_NO_DIE}))
    assert api.choose(outcome)["entered"] == ["roll 12356"]
    assert api.photograph(game, staged.photo("44441"))["entered"] == ["roll 14444"]


def test_the_next_pig_player_may_throw_the_face_that_lay_idle(api, staged):
    game = api.start("pig")
    api.put_right(api.photograph(game, staged.photo("14")), drop=1)
    assert api.choose(api.photograph(game, staged.photo("14")), "Threw 4")["entered"] == ["roll 4"]


def test_a_pig_die_that_was_tapped_in_may_lie_idle_too(api, staged):
    game = api.start("pig", goal=100)
    api.put_right(api.photograph(game, staged.photo("24")), drop=1)
    api.play(game, "roll 5", "hold")
    outcome = api.photograph(game, staged.photo("5"))
    assert kind(outcome) == "missing"
    api.choose(outcome, "out of view")
    api.play(game, "hold")
    assert api.photograph(game, staged.photo("4"))["entered"] == ["roll 4"]


def test_pig_dice_that_were_thrown_again_are_no_longer_taken_for_idle(api, staged):
    game = api.start("pig", goal=100)
    api.put_right(api.photograph(game, staged.photo("26")), drop=1)
    for face in "345623":
        api.play(game, "hold")
        assert api.photograph(game, staged.photo(face))["entered"] == [f"roll {face}"]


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
    assert kind(outcome) == "choose"
    assert api.choose(outcome, "Kept 4, 4")["state"]["dice"] == [1, 4, 4, 5, 6]


def test_final_dice_leave_only_boxes(api, staged, game):
    assert api.photograph(game, staged.photo("23344"), final=1)["entered"] == ["roll 23344 final"]
    assert kind(api.photograph(game, staged.photo("11111"))) == "not-now"
    assert api.photograph(api.start("bunco"), staged.photo("234"), final=1)["entered"] == ["roll 234"]


def test_no_dice_is_an_answer(api, staged, game):
    outcome = api.photograph(game, staged.photo("", doubt=Doubt.MAYBE_MORE))
    assert (kind(outcome), outcome["question"]["text"].count(".")) == ("no-dice", 1)
    assert "another" not in outcome["question"]["text"]


def test_the_reader_is_told_what_the_game_knows_of_the_count(api, staged, game):
    api.put_right(api.photograph(game, staged.photo("233446")), drop=5)
    api.play(game, "keep 33")
    api.photograph(game, staged.photo("234"))
    api.photograph(api.start("bunco"), staged.photo("234"))
    first, after_a_keep, bunco = staged.hints
    assert first.keys() == {5, 6} and first[5] > first[6]
    assert after_a_keep.keys() == {3, 4, 5, 6} and after_a_keep[6] == after_a_keep[5]
    assert bunco.keys() == {3}


def test_the_same_dice_in_the_same_places_are_asked_about(api, staged, game):
    photo = staged.photo("23344")
    api.photograph(game, photo)
    assert kind(outcome := api.photograph(game, photo)) == "same"
    assert (api.choose(outcome, "Same")["entered"], api.state(game)["version"]) == ([], 1)
    assert api.choose(api.photograph(game, photo), "new")["entered"] == ["roll 23344"]


def test_the_same_throw_from_across_the_table_is_asked_about(api, staged, game):
    photo = staged.photo("23344")
    api.photograph(game, photo)
    api.play(game, "score chance")
    turned = [[(900 - edge) // 2 for edge in (*box[2:], *box[:2])] for box in staged.boxes(photo)]
    assert kind(api.photograph(game, staged.photo("23344", boxes=turned))) == "same"


def test_the_same_throw_with_the_spare_in_or_out_of_view_is_asked_about(api, staged):
    game, wide = api.start("bunco"), staged.photo("1156")
    api.photograph(game, staged.photo("115", boxes=staged.boxes(wide)[:3]))
    outcome = api.put_right(api.photograph(game, wide), drop=3)
    assert kind(outcome) == "same"
    assert api.choose(outcome, "new")["entered"] == ["roll 115"]
    close = api.photograph(game, staged.photo("115", boxes=staged.boxes(wide)[:3]))
    assert kind(api.choose(close, "bag")) == "same"


def test_the_same_throw_is_known_though_a_die_was_missed_the_first_time(api, staged, game):
    whole = staged.photo("23345")
    api.put_right(api.photograph(game, staged.photo("2334", boxes=staged.boxes(whole))), add=5)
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
    assert api.photograph(api.start("pig", moves=["roll 4"]), staged.photo("4"))["entered"] == ["roll 4"]


def test_the_same_faces_in_new_places_are_a_new_throw(api, staged, game):
    for _ in range(3):
        assert api.photograph(game, staged.photo("23344"))["entered"]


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
    assert kind(outcome := api.choose(outcome, "new throw by Ann")) == "unsure"
    api.play(game, "score chance")
    assert kind(outcome := api.choose(outcome)) == "stale"
    assert api.choose(outcome, "new throw by Bo")["state"]["last"]["player"] == "Bo"


def test_a_photo_or_an_answer_sent_twice_counts_once(api, open_api, staged, game):
    photo = staged.photo("23344")
    api.photograph(game, photo, id="shot")
    asked = api.photograph(game, staged.photo("123456"))
    assert api.choose(asked)["entered"] == api.choose(asked, "not the 6")["entered"]
    again = open_api().photograph(game, photo, id="shot", version=0)
    assert (again["entered"], again["state"]["version"]) == (["roll 23344"], 2)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ({"dice": [{"value": 7}]}, 400),
        ({"dice": [{"value": 1, "box": [1, 2]}]}, 400),
        ({"dice": [{"value": 1}] * 101}, 400),
        ({"dice": "23344"}, 400),
        ({"dice": [], "move": "roll 1"}, 422),
        ({"dice": [], "move": "score chance 20"}, 422),
    ],
)
def test_a_bad_answer_changes_nothing(api, staged, game, answer, status):
    outcome = api.photograph(game, staged.photo("2334"))
    api.answer(outcome, answer, status)
    assert api.put_right(outcome, add=1)["state"]["version"] == 1


def test_a_photo_from_before_a_restart_is_to_be_taken_again(api, open_api, staged, game):
    outcome = api.photograph(game, staged.photo("2334"))
    assert "again" in open_api().answer(outcome, {}, 404)["error"]


@pytest.mark.parametrize("seen", ["33555", "12345"])
def test_a_player_may_keep_other_dice_than_were_entered(api, staged, game, seen):
    api.play(game, "roll 33345", "keep 333")
    outcome = api.photograph(game, staged.photo(seen))
    assert outcome["question"]["choices"][0]["label"] == "These five are the dice now"
    assert "spare" not in outcome["question"]["text"]
    state = api.choose(outcome)["state"]
    assert [step["move"] for step in state["moves"]] == ["roll 33345", f"roll {seen}"]


def test_a_farkle_keep_may_be_changed_too(api, staged):
    game = api.start("farkle", moves=["roll 112345", "keep 1"])
    state = api.choose(api.photograph(game, staged.photo("126")), "Kept 1, 1, 5")["state"]
    assert [step["move"] for step in state["moves"]] == ["roll 112345", "keep 115", "roll 126"]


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
    api.put_right(api.photograph(game, first), drop=0)
    api.play(game, "score chance")
    boxes = [staged.boxes(first)[0], *((x, 700, x + 40, 740) for x in range(0, 500, 100))]
    assert api.photograph(game, staged.photo("622566", boxes=boxes))["entered"] == ["roll 22566"]


def test_a_throw_stands_until_its_retake_is_entered(api, staged):
    def standing():
        return [f"{step['player']}: {step['move']}" for step in api.state(game)["moves"]]

    game, photo = api.start("bunco"), staged.photo("235")
    api.photograph(game, photo)
    api.answer(api.photograph(game, staged.photo("23"), retake=1), {"discard": True})
    assert standing() == ["Ann: roll 235"]
    again = api.photograph(game, staged.photo("23", boxes=staged.boxes(photo)), retake=1)
    api.put_right(again, add=6)
    assert standing() == ["Ann: roll 236"]


def test_a_retake_never_takes_back_a_rivals_move(api, staged):
    game = api.start("bunco", moves=["roll 235", "roll 446"])
    outcome = api.photograph(game, staged.photo("236"), version=1, retake=1)
    assert kind(outcome) == "stale"
    assert api.choose(outcome, "new throw")["state"]["move_count"] == 3


def test_a_tap_that_is_sent_twice_counts_once(api, staged, game):
    outcome = api.photograph(game, staged.photo("233"))
    tap = {"question": outcome["question"]["id"], "value": 4}
    assert api.answer(outcome, tap)["question"] == (asked := api.answer(outcome, tap)["question"])
    assert api.answer(outcome, {"question": asked["id"], "value": 1})["entered"] == ["roll 12334"]


def test_what_is_no_die_is_no_spare(api, staged, game):
    outcome = api.photograph(game, staged.photo("323344"))
    outcome = api.answer(outcome, {"question": outcome["question"]["id"], "die": 0, "no_die": True})
    assert (outcome["label"], outcome["hint"]) == ("23344", None)
    assert api.photograph(game, staged.photo("33366"))["entered"]


def test_an_open_question_outlasts_any_number_of_later_ones(api, staged, game):
    first, photo = api.photograph(game, staged.photo("2334")), staged.photo("23")
    for _ in range(40):
        api.photograph(game, photo)
    assert api.put_right(first, add=1)["entered"] == ["roll 12334"]


@pytest.mark.parametrize(("faces", "doubt"), [("123456" * 7, None), ("", Doubt.TOO_MANY)], ids=["42", "more"])
def test_more_dice_than_any_game_has_get_no_answer_to_refuse(api, staged, game, faces, doubt):
    question = api.photograph(game, staged.photo(faces, doubt=doubt))["question"]
    assert (question["choices"], "more dice than any game" in question["text"]) == ([], True)


@pytest.mark.parametrize("move", ["undo", "correct 1 roll 13335"])
def test_a_label_that_a_player_has_denied_is_withdrawn(api, staged, game, move):
    outcome = api.photograph(game, staged.photo("123335"))
    assert api.answer(outcome, {"question": outcome["question"]["id"], "die": 5})["label"] == "123335"
    api.play(game, move)
    assert api.get(f"/api/games/{game}/photos/{outcome['photo']}")["label"] is None


def test_the_label_follows_a_correction(api, staged, game):
    path = f"/api/games/{game}/photos/{api.photograph(game, staged.photo('43323'))['photo']}"
    api.play(game, "correct 1 roll 33346")
    assert api.get(path)["label"] == "33346"
