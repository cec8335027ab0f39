from concurrent.futures import ThreadPoolExecutor

import pytest

from pipsight.service.nights import Nights
from tests.webui.test_camera import Webcam

NAMES = [f"Player {number}" for number in range(48)]


def start(api, players=12, **rules):
    return api.post("/api/nights", {"players": NAMES[:players], "rules": {"sets": 1, **rules}}, 201)


def again(api, night):
    return api.get(f"/api/nights/{night['id']}")


def table_ids(night):
    return [table["id"] for table in night["tables"]]


def enter(api, night, table, status=200, **result):
    body = {"round": night["card"]["round"], "table": table, "winner": 0, **result}
    return api.post(f"/api/nights/{night['id']}/results", body, status)


def finish_round(api, night):
    for table in range(1, len(night["tables"]) + 1):
        latest = enter(api, night, table)
    return latest


def test_a_night_is_for_4_to_48_and_a_retry_makes_one(api):
    assert len(start(api, 48)["tables"]) == 12
    for players in (NAMES[:3], [*NAMES, "One more"], ["Ann", "Bo", "Cy", "ann"]):
        api.post("/api/nights", {"players": players}, 422)
    first, second = (api.post("/api/nights", {"players": NAMES[:5], "id": "a"}, 201) for _ in range(2))
    assert first["id"] == second["id"]


def test_the_bell_makes_no_other_tables_move_stale(api):
    night = start(api)
    head, second, third = table_ids(night)
    versions = [api.play(second, "points 1")["version"], api.play(third, "points 1", "miss")["version"]]
    api.play(head, "roll 111")
    assert api.send(third, "points 2", versions[1])["card"]["points"] == [1, 2]
    assert api.send(second, "miss", versions[0])["finished"]
    api.send(third, "miss", versions[1], 409)
    api.play(third, "miss")
    assert [table["result"]["winner"] for table in again(api, night)["card"]["rounds"][0]] == [0, 0, 1]


def test_a_photo_is_a_throw_at_a_table(api, staged):
    night = start(api)
    assert api.photograph(table_ids(night)[0], staged.photo("111"))["entered"] == ["roll 111"]
    assert all(table["rung"] for table in again(api, night)["tables"])


def test_a_night_of_results_alone_is_one_game_in_the_history(api):
    night = start(api, 7)
    while not night["finished"]:
        night = finish_round(api, night)
    assert all(each["wins"] + each["losses"] == 6 for each in night["card"]["standings"])
    listed = api.get("/api/games")
    assert ([game["id"] for game in listed["games"]], listed["current"]) == ([night["id"]], night["id"])
    assert sorted(player["name"] for player in api.get("/api/players")["players"]) == NAMES[:7]
    (record,) = api.get("/api/statistics", player=night["winners"][0])["games"]
    assert (record["title"], record["wins"]) == ("Bunco night", 1)
    for page in (
        "/",
        "/history",
        f"/player?name={NAMES[0]}",
        "/new?game=pig",
        f"/games/{table_ids(night)[0]}",
    ):
        api.call("GET", page)


def test_a_result_is_mended_and_only_an_unbegun_round_is_seated_again(api):
    night = start(api)
    player = night["tables"][1]["chairs"][1]
    moved = finish_round(api, night)
    mended = enter(api, night, 2, winner=1, buncos={str(player): 2}, minis={str(player): 0})
    assert mended["card"]["rounds"][1] == moved["card"]["rounds"][1]
    assert (mended["card"]["standings"][player]["buncos"], mended["card"]["mended_since_seating"]) == (
        2,
        True,
    )
    api.play(table_ids(moved)[2], "miss")
    api.post(f"/api/nights/{night['id']}/moves", {"move": "back"}, 422)
    api.play(table_ids(moved)[2], "undo")
    assert player in api.post(f"/api/nights/{night['id']}/moves", {"move": "back"})["tables"][0]["chairs"]


@pytest.mark.parametrize(
    ("result", "status"),
    [({"winner": 2}, 400), ({"buncos": {"Ann": 1}}, 400), ({"minis": {"0": -1}}, 400), ({"round": 2}, 422)],
)
def test_a_bad_result_changes_nothing(api, result, status):
    night = start(api, 4)
    enter(api, night, 1, status, **result)
    assert again(api, night) == night


def test_a_night_goes_on_elsewhere_and_is_deleted_with_its_tables(open_api, tmp_path):
    api = open_api()
    night = finish_round(api, start(api))
    api.play(table_ids(night)[1], "points 2")
    before, other = again(api, night), open_api(tmp_path / "other")
    other.post("/api/import", api.get(f"/api/games/{night['id']}/export.json"))
    imported = again(other, night)
    assert (imported["card"], imported["tables"]) == (before["card"], before["tables"])
    assert finish_round(other, night)["card"]["round"] == 3
    other.call("DELETE", f"/api/games/{night['id']}", 204)
    assert other.get("/api/export.json")["games"] == []


def test_a_bell_that_a_crash_cut_off_rings_when_the_night_is_opened(open_api, monkeypatch):
    api = open_api()
    night = start(api)
    with monkeypatch.context() as crash:
        crash.setattr(Nights, "_tend", lambda *_: None)
        api.play(table_ids(night)[0], "points 21")
    assert not api.state(table_ids(night)[1])["card"]["rung"]
    assert all(table["rung"] for table in again(open_api(), night)["tables"])


def test_a_tables_code_leads_to_its_game_in_every_round(api):
    night = finish_round(api, start(api))

    def leads_to(path):
        return api.client.get(path, headers={"Authorization": "Bearer secret"}).location

    assert leads_to(f"/nights/{night['id']}/tables/2").endswith(f"games/{table_ids(night)[1]}")
    assert leads_to(f"/nights/{night['id']}/tables/4").endswith(f"nights/{night['id']}")
    assert leads_to(f"/games/{night['id']}").endswith(f"nights/{night['id']}")
    api.get(f"/api/nights/{api.start()}", 404)


def test_twelve_tables_play_at_once(api, connect):
    night = start(api, 48)
    room = connect().listen(f"/api/nights/{night['id']}/events")

    def score(game_id):
        api.play(game_id, "points 21" if game_id.endswith("t1") else "points 1")

    def miss_until_it_is_over(game_id):
        while not (state := api.state(game_id))["finished"]:
            api.send(game_id, "miss", state["version"])

    with ThreadPoolExecutor(12) as phones:
        for number in (2, 3):
            list(phones.map(score, table_ids(night)))
            list(phones.map(miss_until_it_is_over, table_ids(night)))
            night = room.wait_for(
                "night", lambda data, due=number: data["card"]["round"] == due and all(data["tables"])
            )
    assert sum(night["totals"].values()) == 48


def test_each_table_has_a_camera_of_its_own(api):
    night = start(api)
    head, second, third = (Webcam(api, table) for table in table_ids(night))
    second.sees("124")
    third.sees("555")
    third.sees("234")
    head.sees("111")
    second.sees("256")
    results = [table["result"] for table in again(api, night)["card"]["rounds"][0]]
    assert [result["points"] for result in results] == [[21, 0], [1, 0], [5, 0]]


def test_a_photo_taken_before_the_bell_finishes_the_turn(api, staged):
    head, second, _ = table_ids(start(api))
    version = api.play(second, "points 1")["version"]
    api.play(head, "points 21")
    assert api.photograph(second, staged.photo("234"), version=version)["entered"] == ["roll 234"]


def test_dice_that_are_toyed_with_after_the_round_change_nothing(api):
    head, second, _ = table_ids(start(api))
    camera = Webcam(api, second)
    api.play(second, "points 1", "miss")
    api.play(head, "points 21")
    camera.sees("116")
    assert api.state(second)["card"]["points"] == [1, 0]
