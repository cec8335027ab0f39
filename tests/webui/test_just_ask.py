import pytest

from tests.webui.actions import eventually


def test_advice_needs_no_game_and_stores_none(api):
    answer = api.post("/api/advice", {"game": "big-roller", "dice": [1, 1, 6, 6, 6], "filled": {}})
    best = answer["advice"][0]
    assert (best["move"], best["dice"], round(best["value"], 4), best["cost"]) == (
        "keep 666",
        [6] * 3,
        265.1155,
        0,
    )
    full_house = next(choice for choice in answer["advice"] if choice["label"] == "Full house")
    assert full_house["cost"] == pytest.approx(265.1155 - 253.9112, abs=1e-3)
    assert api.get("/api/games")["games"] == []


def test_who_will_not_wait_is_told_to_ask_again(open_api, tmp_path):
    api = open_api(cache_dir=tmp_path / "no tables")
    question = {"game": "pig", "turn_total": 21, "wait": False}
    assert api.post("/api/advice", question)["advice_pending"]
    eventually(lambda: api.post("/api/advice", question)["advice"])


@pytest.mark.parametrize(
    ("wrong", "status"),
    [
        ({"game": 5}, 400),
        ({"dice": {}}, 400),
        ({"upper": "x"}, 400),
        ({"dice": [[1]]}, 422),
        ({"filled": [None]}, 422),
    ],
    ids=str,
)
def test_a_bad_question_is_refused(api, wrong, status):
    assert api.post("/api/advice", {"game": "yatzy", "dice": "12345", **wrong}, status=status)["error"]
