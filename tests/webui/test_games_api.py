import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pipsight.scoring import GAMES
from tests.webui.actions import eventually

ODD_NAMES = ["<script>alert(1)</script>", 'O\'Neil "Jr"; DROP TABLE games', "🎲👩‍👩‍👧", "שרה", "2", "=1+1"]


def test_a_new_game_has_the_promised_keys_in_seat_order(api):
    state = api.post("/api/games", {"game": "bunco", "players": ["Zoe", "Ann"]}, 201)
    assert (state["game"], state["version"], state["turn"]) == ("bunco", 0, "Zoe")
    assert (state["finished"], state["winners"], state["advice"]) == (False, [], [])
    assert list(state["totals"].items()) == [("Zoe", 0), ("Ann", 0)]
    assert sum(state["win_chance"].values()) == pytest.approx(1)


def test_the_catalogue_lists_every_game(api):
    assert [game["name"] for game in api.get("/api/catalogue")["games"]] == list(GAMES)


def test_the_version_rises_with_every_change_undo_included(api):
    game = api.start(moves=["roll 4", "hold"])
    state = api.play(game, "undo")
    assert (state["version"], state["turn"], state["totals"]["Ann"]) == (3, "Ann", 0)


def test_a_stale_move_gets_the_current_state(api):
    game = api.start(moves=["roll 4"])
    refusal = api.send(game, "roll 5", 0, status=409)
    assert (refusal["version"], refusal["turn"], refusal["id"]) == (1, "Ann", game)
    assert "version 1" in refusal["detail"]


@pytest.mark.parametrize("move", ["roll 7", "roll 33", "hold", "dance", "", "undo", "photo a.jpg"])
def test_a_refused_move_changes_nothing(api, move):
    game = api.start()
    assert list(api.send(game, move, 0, status=422)) == ["error"]
    assert api.state(game)["version"] == 0


def test_a_repeated_id_gets_the_first_answer_even_after_a_restart(api, open_api):
    game = api.start("bunco")
    eventually(lambda: "advice_pending" not in api.state(game))
    first = api.send(game, "roll 112", 0, id="tap-1")
    assert api.send(game, "roll 112", 0, id="tap-1") == first
    api.play(game, "miss")
    assert api.send(game, "roll 112", 0, id="tap-1") == first
    restarted = open_api()
    assert restarted.send(game, "roll 112", 0, id="tap-1")["card"] == first["card"]
    assert restarted.state(game)["version"] == 2


def test_a_fault_in_the_advice_costs_only_the_advice(api, monkeypatch):
    game = api.start()
    monkeypatch.setattr(api.services.analyst, "analyse", lambda *_, **__: 1 / 0)
    state = api.play(game, "roll 4", "hold")
    assert (state["totals"]["Ann"], state["advice"]) == (4, [])


def test_ids_belong_to_one_game(api):
    for game in (api.start(), api.start()):
        assert api.send(game, "roll 4", 0, id=1)["version"] == 1


def test_of_rival_moves_one_wins_and_copies_count_once(api, connect):
    def race(game, ids):
        def send(move_id):
            move = {"move": "roll 2", "version": 0, "id": move_id}
            return connect().call("POST", f"/api/games/{game}/moves", move)[0]

        with ThreadPoolExecutor(len(ids)) as pool:
            return sorted(pool.map(send, ids)), api.state(game)["version"]

    assert race(api.start(), "abcdef") == ([200] + [409] * 5, 1)
    assert race(api.start(), "aaaaaa") == ([200] * 6, 1)


def test_a_set_up_sent_twice_makes_one_game(api):
    setup = {"game": "bunco", "players": ["Ann", "Bo"], "id": "form-1"}
    assert api.post("/api/games", setup, 201)["id"] == api.post("/api/games", setup, 201)["id"]
    assert len(api.get("/api/games")["games"]) == 1


@pytest.mark.parametrize(
    ("setup", "status", "words"),
    [
        ({"game": "chess", "players": ["A"]}, 422, "big-roller"),
        ({"game": "pig", "players": ["A", "a"]}, 422, "twice"),
        ({"game": "pig", "players": ["A", " "]}, 422, "empty"),
        ({"game": "pig", "players": ["A" * 500]}, 422, "too long"),
        ({"game": "pig", "players": ["A"], "rules": {"gaol": 5}}, 422, "goal"),
        ({"game": "pig", "players": "A,B"}, 400, "a list"),
        ({"players": ["A"]}, 400, '"game" is missing'),
        ({"game": "pig", "players": ["A"], "id": "x" * 101}, 400, "100 characters"),
        pytest.param(b" " * 70_000, 413, "64 kB", id="long body"),
    ],
)
def test_a_bad_set_up_is_explained(api, setup, status, words):
    assert words in api.post("/api/games", setup, status)["error"]
    assert api.get("/api/games")["games"] == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ([], "object"),
        (b"{'game': 'pig'}", "not JSON"),
        (b"", "not JSON"),
        (b"\xff\xfe\xfd", "UTF-8"),
        (b'{"game": "pig", "players": ["\\ud800"]}', "surrogate"),
        (b'{"game": NaN}', "NaN"),
        pytest.param(b'{"game": ' + b"9" * 5000 + b"}", "size", id="long number"),
        pytest.param(b"[" * 30_000, "nested", id="very deep"),
        (b'{"a":' * 9 + b"1" + b"}" * 9, "8 levels"),
    ],
)
def test_a_malformed_body_is_explained_to_the_programmer_and_not_to_the_player(api, body, words):
    answer = api.post("/api/games", body, 400)
    assert words in answer["detail"]
    assert answer["error"] == "Pipsight could not read what was sent, so nothing has changed."
    assert api.get("/api/games")["games"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_stay_text_however_the_json_was_saved(api, open_api, encoding):
    body = json.dumps({"game": "bunco", "players": ODD_NAMES}, ensure_ascii=False).encode(encoding)
    game = api.post("/api/games", body, 201)["id"]
    assert list(open_api().state(game)["totals"]) == ODD_NAMES


@pytest.mark.parametrize("version", [None, "0", 0.5, True])
def test_a_move_needs_a_whole_version(api, version):
    assert '"version"' in api.send(api.start(), "roll 3", version, status=400)["error"]


def test_a_whole_number_may_be_written_with_a_point(api):
    assert api.send(api.start(), "roll 3", 0.0)["version"] == 1


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["bunco", "miss"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "rounds"]), inner),
    max_leaves=6,
)
FIELDS = ["game", "players", "rules", "id", "move", "version", "seats", "totals", "code", "format", "games"]


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(body=st.dictionaries(st.sampled_from(FIELDS), JSON, min_size=4))
def test_no_json_makes_the_server_fail(api, body):
    game = api.services.games.current_id() or api.start("bunco")
    for path in ("games", f"games/{game}/moves", f"games/{game}/preview", "who-starts", "join", "import"):
        response = api.client.post(
            f"/api/{path}", data=json.dumps(body), headers={"Authorization": "Bearer secret"}
        )
        assert response.status_code < 500
        assert response.status_code < 400 or response.json["error"]


def test_unknown_games_routes_and_methods_answer_in_json(api):
    assert "no such game" in api.get("/api/games/nope", 404)["error"]
    assert "no such game" in api.send("nope", "roll 1", 0, status=404)["error"]
    assert api.get("/api/nothing", 404)["error"]
    assert "POST" in api.get("/api/read", 405)["error"]


def test_a_correction_is_previewed_before_it_changes_anything(api):
    game = api.start(moves=["roll 4", "roll 3", "hold", "roll 5", "hold"])
    preview = api.post(f"/api/games/{game}/preview", {"move": "correct 1 roll 1"})
    assert [move["move"] for move in preview["dropped"]] == ["roll 3", "hold"]
    assert (preview["totals_before"], preview["totals_after"]) == ({"Ann": 7, "Bo": 5}, {"Ann": 0, "Bo": 5})
    assert api.state(game)["totals"] == preview["totals_before"]
    assert api.send(game, preview["move"], preview["version"])["totals"] == preview["totals_after"]


def test_any_move_can_be_tried_out(api):
    game = api.start(moves=["roll 4"])
    assert api.post(f"/api/games/{game}/preview", {"move": "HOLD"})["after"]["totals"]["Ann"] == 4
    api.post(f"/api/games/{game}/preview", {"move": "roll 9"}, 422)
    assert api.state(game)["version"] == 1


def test_every_move_can_be_listed(api):
    game = api.start("bunco", moves=["miss"] * 35)
    assert len(api.get(f"/api/games/{game}/moves")["moves"]) == 35


def test_an_earlier_move_comes_with_the_choices_that_it_had(api):
    game = api.start(moves=["roll 4", "hold", "roll 2"])
    earlier = api.get(f"/api/games/{game}/moves/2")
    assert (earlier["move"]["move"], earlier["turn"], earlier["choices"][0]["points"]) == ("hold", "Ann", 4)
    for number in (0, 4):
        api.get(f"/api/games/{game}/moves/{number}", 404)


def test_the_throw_for_the_start(api):
    assert api.post("/api/who-starts", {"seats": 3, "totals": [7, 4, 4]})["thrower"] == 1
    assert api.post("/api/who-starts", {"seats": 3, "totals": [7, 4, 4, 9, 2]})["order"] == [2, 0, 1]
    api.post("/api/who-starts", {"seats": 10**9, "totals": []}, 400)


def test_a_rematch_seats_those_who_were_away_too_and_is_made_once(api):
    game = api.start(moves=["join Cy", "leave Bo", "rename Ann to Anna", "advice Cy off", "end"], goal=12)
    rematch = api.post(f"/api/games/{game}/rematch", status=201)
    seated = [(player["name"], player["advice"]) for player in rematch["players"]]
    assert seated == [("Anna", "shown"), ("Bo", "shown"), ("Cy", "off")]
    assert rematch["rules"]["goal"] == 12
    assert api.post(f"/api/games/{game}/rematch", status=201)["id"] == rematch["id"]
    assert api.state(game)["rematch"] == rematch["id"]
    api.call("DELETE", f"/api/games/{rematch['id']}", 204)
    assert api.state(game)["rematch"] is None
