"""What makes a move stale, what counts as playing, and games that do not wait for each other."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipsight.scoring import Match
from tests.webui.actions import PATIENCE


@pytest.mark.parametrize(
    ("meanwhile", "move", "status"),
    [
        (["advice Bo off"], "hold", 200),
        (["advice Bo off"], "undo", 200),
        (["rename Bo to Bob", "advice Ann off"], "hold", 200),
        (["rename Bo to Bob"], "correct 1 roll 3", 200),
        (["rename Bo to Bob"], "undo", 409),
        (["advice Bo off", "roll 2"], "hold", 409),
        (["join Cy"], "hold", 409),
        (["correct 1 roll 3"], "hold", 409),
    ],
)
def test_a_move_is_stale_only_if_it_could_now_mean_something_else(api, meanwhile, move, status):
    game = api.start(moves=["roll 4", *meanwhile])
    assert api.send(game, move, 1, status)["version"] == 1 + len(meanwhile) + (status == 200)


@pytest.mark.parametrize("version", [-1, 2])
def test_a_version_that_the_game_never_had_is_stale(api, version):
    api.send(api.start(moves=["advice Bo off"]), "roll 4", version, 409)


@pytest.mark.parametrize(
    "mending",
    [
        ["rename Bo to Bob"],
        ["advice Ann off"],
        ["correct 1 roll 3", "insert 1 roll 2", "remove 1"],
        ["rename Bo to Bob", "correct 1 roll 3", "advice Ann off", "undo", "undo"],
        ["end", "undo"],
        ["join Cy", "leave Bo", "return Bo", "order #3 #1 #2", "undo"],
    ],
)
def test_mending_an_old_game_is_not_playing_it(api, mending):
    old, live = api.start(moves=["roll 4"]), api.start()
    last_played = api.services.games.get(old).updated
    api.play(old, *mending)
    assert (api.get("/api/games")["current"], api.services.games.get(old).updated) == (live, last_played)
    assert api.get("/play", 302).count(live.encode())


@pytest.mark.parametrize("playing", [["hold"], ["undo"], ["rename Bo to Bob", "undo", "undo"]])
def test_playing_an_old_game_makes_it_the_current_one(api, playing):
    old, _ = api.start(moves=["roll 4"]), api.start()
    api.play(old, *playing)
    assert api.get("/api/games")["current"] == old


def test_the_computers_answer_to_a_correction_leaves_the_live_game_current(open_api):
    api = open_api(computer_pace=3600)
    old = api.start(players=["Ann", {"name": "Robo", "computer": "easy"}], moves=["roll 4"])
    live = api.start()
    api.play(old, "correct 1 roll 1")
    api.services.games.play(old, ["roll 3"], source="computer")
    assert api.get("/api/games")["current"] == live


def test_a_retry_replays_nothing(api, monkeypatch):
    game = api.start("bunco")
    first = api.send(game, "miss", 0, id="tap")
    api.play(game, "miss", "miss")
    monkeypatch.setattr(Match, "replay", None)
    assert api.send(game, "miss", 0, id="tap")["card"] == first["card"]


@pytest.mark.server_only
@pytest.mark.parametrize("slow_step", ["replay", "play"])
def test_a_slow_game_holds_up_no_other(open_api, monkeypatch, slow_step):
    api = open_api()
    slow, other = api.start("bunco", moves=["miss"]), api.start(moves=["roll 2"])
    api = open_api()
    api.state(other)
    begun, may_end, step = threading.Event(), threading.Event(), getattr(Match, slow_step)

    def slowly(first, *more):
        if getattr(first, "setup", first).game == "bunco":
            begun.set()
            assert may_end.wait(PATIENCE)
        return step(first, *more)

    if slow_step == "play":
        api.state(slow)
    monkeypatch.setattr(Match, slow_step, slowly)
    with ThreadPoolExecutor(2) as pool:
        rivals = [pool.submit(api.services.games.play, slow, ["miss"]) for _ in range(2)]
        assert begun.wait(PATIENCE)
        assert api.play(other, "hold")["totals"]["Ann"] == 2
        may_end.set()
        assert sorted(rival.result().version for rival in rivals) == [2, 3]


def test_several_changes_are_stored_and_told_together_or_not_at_all(api):
    games, told = api.services.games, []
    first, second = api.start(), api.start()
    games.on_change(lambda game: told.append(game.id))
    with pytest.raises(ValueError, match="7"), games.changing():
        games.play(first, ["roll 2"])
        games.play(second, ["roll 7"])
    assert (games.get(first).version, told) == (0, [])
    assert api.play(first, "roll 3", "hold")["totals"]["Ann"] == 3


def test_a_listener_is_owed_only_the_newest_event_of_each_name(api):
    game, wakings = api.start("bunco"), []
    subscription = api.services.events.subscribe(game, "state", lambda: None)
    subscription.on_news = lambda: wakings.append(subscription.ended)
    api.play(game, "miss", "miss")
    assert [
        json.loads(event.json())["version"] for event in subscription.take() if event.name == "state"
    ] == [2]
    api.call("DELETE", f"/api/games/{game}", 204)
    assert ([event.name for event in subscription.take()], wakings[0], wakings[-1]) == (
        ["deleted"],
        False,
        True,
    )


def test_the_starter_moves_on_at_a_rematch_that_asks_for_it(api):
    def rematch(game, body):
        state = api.post(f"/api/games/{game}/rematch", body, 201)
        return state["id"], list(state["totals"])

    second, seats = rematch(
        api.start(players=["Ann", "Bo", "Cy"], moves=["rename Ann to Anna"]), {"rotate": True}
    )
    assert seats == ["Bo", "Cy", "Anna"]
    third, seats = rematch(second, b"")
    assert seats == ["Bo", "Cy", "Anna"]
    api.play(third, "leave Bo")
    assert rematch(third, {"rotate": True})[1] == ["Cy", "Anna", "Bo"]
    reordered = api.start(players=["Ann", "Bo", "Cy"], moves=["order #3 #1 #2"])
    assert rematch(reordered, {"rotate": True})[1] == ["Ann", "Bo", "Cy"]


def test_a_rematch_shows_the_same_throws_unless_it_is_told_otherwise(api):
    setup = {"game": "big-roller", "players": ["Ann"], "last_throw_only": True}
    game = api.post("/api/games", setup, 201)["id"]
    for body, last_only in ({}, True), ({"last_throw_only": False}, False):
        api.play(game, "roll 33555 final", "score full-house", "end")
        game = api.post(f"/api/games/{game}/rematch", body, 201)["id"]
        assert api.services.games.last_throw_only(game) is last_only
