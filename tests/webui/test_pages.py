"""The pages around a game, as far as the server writes them."""

import html

import pytest

from pipsight.scoring import GAMES


def page(api, path, status=200, **query):
    return html.unescape(api.get(path, status, **query).decode())


@pytest.mark.parametrize("name", GAMES)
def test_each_game_has_rules_that_list_its_house_rules(api, name):
    assert f'href="rules/{name}"' in page(api, "/rules")
    rules = page(api, f"/rules/{name}")
    assert "<h2>Your turn</h2>" in rules or "<h2>The lid</h2>" in rules
    for rule in GAMES[name].describe()["rules"]:
        assert rule["label"] in rules
        assert all(option["label"] in rules for option in rule.get("options", ()))


@pytest.mark.parametrize("name", sorted(GAMES.keys() - {"big-roller"}))
def test_rulings_are_marked(api, name):
    assert "Ruling</strong>" in page(api, f"/rules/{name}")


@pytest.mark.parametrize(
    ("name", "game"), [(name, game) for game in GAMES.values() for name in (game.title, *game.other_names)]
)
def test_every_name_of_a_game_works_wherever_a_game_is_named(api, name, game):
    # A rival would set off the build of each variant's table of chances.
    started = api.start(name, ["Ann", "Bo"][: game.min_players])
    assert [found["id"] for found in api.get("/api/games", game=name)["games"]] == [started]
    assert f"games/{started}" in page(api, "/history", game=name)
    assert f"<h1>{game.title}</h1>" in page(api, f"/rules/{name}")
    assert f"<h1>{game.title}</h1>" in page(api, "/new", game=name)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("moves", [[], ["end"]], ids=["unplayed", "ended"])
def test_a_game_without_moves_has_all_its_pages(api, name, moves):
    game = api.start(name, moves=moves)
    for part in ("print", "review", "board"):
        assert GAMES[name].title in page(api, f"/games/{game}/{part}")


@pytest.mark.parametrize(
    ("path", "query", "status", "words"),
    [
        ("/rules/chess", {}, 404, "Pipsight knows Big Roller"),
        ("/history", {"page": "0"}, 400, "from 1 to"),
        ("/history", {"page": "two"}, 400, "from 1 to"),
        ("/history", {"page": "9" * 30}, 400, "from 1 to"),
        ("/history", {"page": "7"}, 200, "no more games"),
        ("/history", {"game": "chess"}, 200, "no games"),
        ("/player", {}, 400, "which player"),
        ("/player", {"name": "Nobody"}, 404, "Nobody of that name"),
        ("/games/none/print", {}, 404, "no such game"),
        ("/games/none/review", {}, 404, "no such game"),
        ("/games/none/board", {}, 404, "no such game"),
    ],
)
def test_a_wrong_address_is_explained(api, path, query, status, words):
    assert words in page(api, path, status, **query)


def test_a_player_with_no_finished_game_has_a_page(api):
    api.start()
    assert "0 wins in 0 finished games" in page(api, "/player", name="ann")


def test_the_graph_names_the_move_at_each_point(api):
    game = api.start(moves=["roll 3", "undo", "roll 1", "join Cy", "roll 4", "roll 6"])
    points = api.get(f"/games/{game}/graph")
    calls = ["", *(move["call"] for move in api.state(game)["moves"])]
    assert [point["call"] for point in points] == [calls[point["moves"]] for point in points]
    assert points[-1]["win_chance"] == {"Ann": 0, "Bo": 1, "Cy": 0}


def test_placements_give_each_end_its_moves_or_its_reason(api):
    game = api.start("uno-dominos", moves=["open #1 red-7", "lay red-3 dead-end on 1"])
    closed, free, *_ = api.get(f"/api/games/{game}/placements", tile="green-2 red-4")["ends"]
    assert closed["moves"] == []
    assert "Dead End" in closed["why_not"]
    assert (free["moves"], free["why_not"]) == (["lay red-4 green-2 on 2"], None)


@pytest.mark.parametrize(
    ("name", "moves", "tile", "words"),
    [
        ("pig", [], "red-1 red-2", "Pig has no tiles"),
        ("uno-dominos", [], "red-1 red-2", "no open ends"),
        ("uno-dominos", ["open #1 red-7"], "pink-1 red-2", "not a half"),
        ("uno-dominos", ["open #1 red-7"], "", "two halves"),
    ],
)
def test_placements_are_refused_with_the_reason(api, name, moves, tile, words):
    game = api.start(name, moves=moves)
    assert words in api.get(f"/api/games/{game}/placements", 422, tile=tile)["error"]
