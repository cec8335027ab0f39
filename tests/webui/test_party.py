"""Teams and the last round, in the history."""

TEAMS = [{"name": "Reds", "members": ["Ann", "Bo"]}, {"name": "Blues", "members": ["Cy", "Di"]}]


def figures(api, name):
    (pig,) = api.get("/api/statistics", player=name)["games"]
    return pig["games"], pig["contests_won"], pig["best"], pig["average"]


def test_a_game_cut_short_is_a_win_and_stays_out_of_the_averages(api):
    api.start("pig", ["Ann", "Bo"], moves=["bank 5", "last-round", "bust"])
    assert figures(api, "Ann") == (1, 1, None, None)
    assert api.get("/api/games")["games"][0]["cut_short"]
    api.start("pig", ["Ann", "Bo"], moves=["bank 10"])
    assert figures(api, "Ann") == (2, 2, 10, 10)


def test_a_teams_win_is_its_members_and_its_total_is_not(api):
    api.start("pig", TEAMS, moves=["bank 10"])
    assert [figures(api, name) for name in ("Reds", "Bo", "Cy")] == [
        (1, 1, 10, 10),
        (1, 1, None, None),
        (1, 0, None, None),
    ]
    assert api.get("/api/games", player="di")["games"][0]["members"]["Blues"] == ["Cy", "Di"]
    assert {player["name"] for player in api.get("/api/players")["players"]} == {"Ann", "Bo", "Cy", "Di"}


def test_both_travel_in_an_export(api, open_api, tmp_path):
    game = api.start("pig", TEAMS, moves=["bank 5", "bust", "roll 2", "last-round"])
    other = open_api(tmp_path / "other")
    other.post("/api/import", api.get("/api/export.json"))
    assert (other.state(game)["thrower"], other.state(game)["in_last_round"]) == ("Bo", True)
