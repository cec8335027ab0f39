"""A game that nobody touches, from the webcam's throws to the stored moves."""

import pytest

from pipsight.scoring.throws.observation import UNSEEN, MissingDie, Observation, SeenDie
from tests.webui.test_camera import Webcam, moves

ON = {"no-touch": "yes"}


def test_a_whole_game_with_no_touch_ends_and_opens_again_the_same(api, open_api, staged):
    game = api.start("big-roller", ["Ann", "Bo"], **ON)
    throws = ["".join(sorted(one * 3 + two * 2)) for one in "123456" for two in "123456" if one != two]
    for faces in throws[:26]:
        assert api.photograph(game, staged.photo(faces), final=1)["entered"][-1] == f"roll {faces} final"
    state = api.state(game)
    assert state["finished"] and moves(api, game)[1] == "score full-house"
    review = api.get(f"/api/games/{game}/review")
    assert not any(choice["recorded"] for player in review["players"] for choice in player["choices"])
    assert open_api().state(game)["totals"] == state["totals"]


def test_the_box_is_the_advised_one_and_take_back_opens_it_again(api):
    webcam = Webcam(api, game := api.start("big-roller", ["Ann", "Bo"], **ON))
    webcam.sees("11156")
    webcam.sees("22346", gone="11156")
    assert moves(api, game) == ["roll 11156", "score ones", "roll 22346"]
    assert api.state(game)["call"].startswith("Ann scores 3 in Ones. Bo has")
    api.post(f"{webcam.path}/take-back", {"version": webcam.status["take_back"]})
    assert moves(api, game) == ["roll 11156"]


@pytest.mark.parametrize(("first", "left"), [("roll 11156", 1), ("roll 11156 final", 2)])
def test_one_undo_opens_the_turn_again_if_it_had_a_throw_left(api, first, left):
    webcam = Webcam(api, game := api.start("big-roller", ["Ann", "Bo"], moves=[first], **ON))
    webcam.sees("22346", gone="11156")
    api.play(game, "rename Ann to Anna", "undo")
    assert len(moves(api, game)) == 3
    api.play(game, "undo")
    assert moves(api, game) == [first, "score ones"][:left]


def test_no_throw_is_offered_back_to_a_player_who_had_none_left(api):
    webcam = Webcam(api, game := api.start("big-roller", ["Ann", "Bo"], moves=["roll 11156 final"], **ON))
    webcam.sees("22346", gone="11156")
    assert (moves(api, game)[1:], api.state(game)["may_go_to"]) == (["score ones", "roll 22346"], None)


def test_a_last_throw_before_the_computers_turn_is_scored_at_once(api, staged):
    game = api.start("big-roller", ["Ann", {"name": "Robo", "computer": "easy"}], **ON)
    api.photograph(game, staged.photo("23456"), final=1)
    assert moves(api, game)[:2] == ["roll 23456 final", "score large-straight"]


def test_a_hidden_die_is_still_asked_for_after_a_restart(api, open_api):
    Webcam(api, game := api.start("bunco"))
    with api.services.cameras.scorer(game) as scorer:
        scorer.add(Observation((SeenDie(1), SeenDie(4)), watched=True, missing=(MissingDie(behind=4),)))
    api = open_api()
    assert Webcam(api, game).status["question"]["text"] == "One more die, behind the 4"
    with api.services.cameras.scorer(game) as scorer:
        scorer.add(Observation((SeenDie(6),), watched=True, doubt=UNSEEN))
    assert moves(api, game) == ["roll 146"]


def test_a_throw_that_is_tapped_in_can_be_given_to_the_next_player(api):
    game = api.start("big-roller", ["Ann", "Bo"], moves=["roll 33345", "roll 12456"], **ON)
    question = api.post(f"/api/games/{game}/preview", {"move": "give 2"})["question"]
    offer = {"player": "Bo", "move": "give 2", "with_kept": False, "question": question}
    assert question and api.state(game)["may_go_to"] == offer
    assert api.state(api.start("big-roller", moves=["roll 33345", "roll 12456"]))["may_go_to"] is None
