"""A round belongs to those who played it, and its result stands until someone knowingly replaces it."""

import random
from datetime import timedelta

import pytest

from pipsight.service.errors import StorageError
from pipsight.service.store.games import GameStore
from tests.webui.actions import BEARER
from tests.webui.test_nights import NAMES, again, enter, finish_round, start, table_ids


def host(api, night, move, status=200):
    return api.post(f"/api/nights/{night['id']}/moves", {"move": move}, status)


def seats(night):
    return [[table["chairs"] for table in tables] for tables in night["card"]["rounds"]]


def ends_between_turns(api):
    """Table 2's first pair has won round 1 by 2 to 0. Gives the version that its phone saw last."""
    night = start(api, 8)
    head, second = table_ids(night)
    version = api.play(second, "points 2", "miss")["version"]
    api.play(head, "points 21")
    return again(api, night), second, version


@pytest.mark.parametrize("move", ["points 1", "points 21", "miss", "throwing", "undo"])
def test_no_tap_touches_a_result_once_the_next_round_has_begun(api, move):
    night, second, version = ends_between_turns(api)
    api.play(table_ids(night)[0], "miss")
    assert "result stands" in api.send(second, move, version, 422)["error"]
    assert again(api, night)["card"] == night["card"]


def test_a_late_tap_counts_before_people_have_moved_and_the_result_stands_until_its_turn_ends(api):
    night, second, version = ends_between_turns(api)
    api.send(second, "points 5", version)
    card = again(api, night)["card"]
    assert (card["rounds"], card["reopened"]) == (night["card"]["rounds"], [{"round": 1, "table": 2}])
    api.play(second, "miss")
    after = again(api, night)
    assert (after["card"]["rounds"][0][1]["result"]["points"], after["card"]["reopened"]) == ([2, 5], [])
    assert seats(night)[0][1][1] in seats(after)[1][0]


def test_a_tap_is_too_late_once_tables_on_paper_may_have_begun(api, monkeypatch):
    _, second, version = ends_between_turns(api)
    monkeypatch.setattr("pipsight.service.nights.TIME_TO_MOVE", timedelta(0))
    api.send(second, "points 5", version, 422)


def test_a_tap_for_seats_that_were_taken_back_goes_to_nobody_else(api):
    night, second, _ = ends_between_turns(api)
    head = night["tables"][0]
    api.play(second, "points 5", "miss")
    assert seats(again(api, night))[1] != seats(night)[1]
    api.send(head["id"], "points 21", head["version"], 409)


@pytest.mark.parametrize("table", [1, 2])
def test_a_deleted_table_keeps_its_result_which_can_still_be_mended(open_api, table):
    api = open_api()
    night = enter(api, start(api), table, winner=1)
    api.call("DELETE", f"/api/games/{table_ids(night)[table - 1]}", 204)
    api = open_api()
    assert again(api, night)["card"] == night["card"]
    finish_round(api, night)
    api.post(f"/api/games/{table_ids(night)[table - 1]}/restore")
    assert again(open_api(), night)["card"]["rounds"][0][table - 1]["result"]["winner"] == 0


def test_a_table_that_is_deleted_in_play_keeps_its_throws(api):
    night = start(api)
    api.play(table_ids(night)[1], "points 21")
    before = again(api, night)
    api.call("DELETE", f"/api/games/{table_ids(night)[1]}", 204)
    assert again(api, night) == before


@pytest.mark.parametrize("ending", ["bell", "another table's result"])
def test_after_the_bell_a_leaver_keeps_the_round_and_a_latecomer_gets_none_of_it(api, ending):
    night = start(api)
    winner = seats(night)[0][1][0]
    api.play(table_ids(night)[0], "points 21") if ending == "bell" else enter(api, night, 3)
    host(api, night, f"leave {NAMES[winner]}")
    host(api, night, "join Zoe")
    standings = enter(api, night, 2, buncos={str(winner): 2})["card"]["standings"]
    assert (standings[winner]["wins"], standings[winner]["buncos"], standings[12]["wins"]) == (1, 2, 0)
    seated = [player for chairs in seats(finish_round(api, night))[1] for player in chairs]
    assert 12 in seated and winner not in seated


@pytest.mark.parametrize("way", ["stay Player 0", "return Player 0", "undo"])
@pytest.mark.parametrize(("players", "begun"), [(9, False), (10, True), (12, False)])
def test_a_leave_is_taken_back_with_every_seat_that_it_changed(api, players, begun, way):
    night = start(api, players, draw=3)
    if begun:
        api.play(table_ids(night)[0], "miss")
    assert host(api, night, "leave Player 0")["may_stay"] == [0]
    back = host(api, night, way)
    assert back["card"] == night["card"]
    assert [table["chairs"] for table in back["tables"]] == seats(night)[0]


def test_a_mistaken_leave_costs_no_win_until_play_has_gone_on_in_new_seats(api):
    night = start(api, 8)
    winner, loser = seats(night)[0][0][:2]
    for player in (winner, loser):
        host(api, night, f"leave {NAMES[player]}")
    finish_round(api, night)
    moved = host(api, night, f"stay {NAMES[winner]}")
    assert moved["totals"][NAMES[winner]] == 1 and winner in moved["tables"][0]["chairs"]
    api.play(table_ids(moved)[1], "miss")
    assert "too late" in host(api, night, f"stay {NAMES[loser]}", 422)["error"]


@pytest.mark.parametrize("meanwhile", ["a Bunco", "a result", "a latecomer"])
def test_a_result_is_stale_if_its_table_has_changed_since_it_was_seen(api, meanwhile):
    night = start(api, 7)
    table = night["tables"][1]
    seen = {"version": table["version"], "night_version": night["version"]}
    if meanwhile == "a Bunco":
        api.play(table["id"], "points 21")
    elif meanwhile == "a result":
        enter(api, night, 2, winner=1)
    else:
        host(api, night, "join Zoe")
    before = again(api, night)
    enter(api, night, 2, 409, **seen)
    assert again(api, night) == before


def test_news_of_other_tables_makes_no_result_stale_and_nor_does_a_retry(api):
    night = start(api)
    seen = {"version": night["tables"][1]["version"], "night_version": night["version"], "id": "a"}
    enter(api, night, 1)
    assert enter(api, night, 2, **seen) == enter(api, night, 2, **seen)


def test_nothing_but_a_mend_changes_the_prizes_of_a_night_that_was_ended(api):
    night = start(api)
    head, second, third = table_ids(night)
    api.play(second, "points 21")
    api.play(third, "points 1", "miss")
    api.play(head, "points 21")
    ended = host(api, night, "end")
    assert ended["card"]["missing"] == [{"round": 1, "table": 2}]
    for table, move in ((second, "miss"), (third, "points 21"), (head, "undo")):
        assert "ended" in api.send(table, move, api.state(table)["version"], 422)["error"]
    assert again(api, night) == ended
    assert enter(api, night, 2)["card"]["missing"] == []
    assert host(api, night, "resume")["card"]["round"] == 2


def test_a_disk_that_fills_at_any_write_stores_all_of_a_result_or_none(api, monkeypatch):
    night = enter(api, start(api, 8), 2)
    extend, room = GameStore.extend, [0]

    def fill_up(*arguments, **named):
        room[0] -= 1
        if room[0] < 0:
            raise StorageError("The disk is full.")
        extend(*arguments, **named)

    monkeypatch.setattr(GameStore, "extend", fill_up)
    for writes in range(6):
        room[0] = writes
        enter(api, night, 1, 507, id="a")
        assert again(api, night) == night
    room[0] = 6
    assert enter(api, night, 1, id="a")["card"]["round"] == 2


def test_a_night_keeps_the_tv_until_it_ends_or_is_abandoned(api, monkeypatch):
    night = start(api)
    pig = api.start()
    assert api.get("/api/nights") == {"under_way": night["id"]}
    assert night["id"].encode() in api.call("GET", "/board")
    host(api, night, "end")
    assert pig.encode() in api.call("GET", "/board")
    host(api, night, "resume")
    monkeypatch.setattr("pipsight.service.nights.LONGEST_BREAK", timedelta(0))
    assert api.get("/api/nights") == {"under_way": None}


def test_a_night_of_release_1_replays_as_it_was_played_and_tells_of_its_lost_result(api):
    """There, who left after the bell lost their chair, and a late tap erased a result."""
    log = ["bell", "leave #8", "join Zoe", "result 1 1 1", "result 1 2 1", "next", "result 1 1 none", "end"]
    setup = {"game": "bunco-night", "players": NAMES[:8], "rules": {"sets": 1, "draw": 1}}
    times = dict.fromkeys(("started", "updated"), "2026-06-01T15:04:05Z")
    game = {"id": "a1", "setup": setup, "log": [[move, None, "tap"] for move in log], **times}
    api.post("/api/import", {"format": "pipsight-export", "version": 1, "games": [game]})
    night = again(api, game)
    assert (night["version"], night["totals"]["Zoe"], night["totals"]["Player 7"]) == (len(log), 1, 0)
    assert night["card"]["missing"] == [{"round": 1, "table": 1}]


def carelessly(api, night, chance, pockets):
    """One thing that someone might do, and that may be refused. `pockets` holds taps made out of range."""
    card, luck = night["card"], chance.random()
    round = max(card["round"] - chance.choice([0, 0, 0, 0, 1, 1, 2]), 1)
    table = chance.randint(1, len(card["rounds"][round - 1]))
    game = f"/api/games/{night['id']}r{round}t{table}"
    if luck < 0.2:
        player = f"#{chance.randint(1, len(night['players']))}"
        moves = [f"leave {player}", f"return {player}", f"stay {player}", f"join N{night['version']}", "end"]
        move = "resume" if night["ended_early"] and luck < 0.15 else chance.choice(moves)
        return "POST", f"/api/nights/{night['id']}/moves", {"move": move}
    if luck < 0.4:
        result = {"round": round, "table": table, "winner": chance.randint(0, 1)}
        return "POST", f"/api/nights/{night['id']}/results", result
    if luck < 0.42:
        return "DELETE", game, None
    state = api.client.get(game, headers=BEARER).json
    taps = ["miss", "miss", "points 1", "points 21", "points 21", "undo", "throwing"]
    pockets.append((f"{game}/moves", {"move": chance.choice(taps), "version": state.get("version", 0)}))
    return "POST", *pockets.pop(chance.randrange(len(pockets)) if len(pockets) > 3 and luck < 0.55 else -1)


@pytest.mark.parametrize("seed", range(2))
def test_careless_nights(open_api, seed):
    api, chance, pockets = open_api(), random.Random(seed), []
    night = start(api, chance.randint(5, 12), draw=seed)
    for _ in range(150):
        method, path, body = carelessly(api, night, chance, pockets)
        if path.endswith("/moves") and "version" in body and chance.random() < 0.15:
            pockets.append((path, body))
            continue
        status = api.client.open(path, method=method, json=body, headers=BEARER).status_code
        before, night = night, again(api, night)
        old, new, move = before["card"], night["card"], (body or {}).get("move", "")
        assert status in (200, 204) or (status in (404, 409, 422) and night == before)
        assert night["ended_early"] or not new["missing"]
        if before["ended_early"] and move and move != "resume":
            assert new["standings"] == old["standings"]
        sealed = old["round"] - (1 if before["round_begun"] else 2)
        for number, tables in enumerate(old["rounds"], 1):
            for table, then in enumerate(tables, 1):
                if number <= sealed or (number < old["round"] and move not in ("undo", "throwing")):
                    now = new["rounds"][number - 1][table - 1]
                    assert now["result"] or not then["result"]
                    assert now["chairs"] == then["chairs"] or move.startswith("stay")
                    mended = path.endswith("/results") or {"round": number, "table": table} in old["reopened"]
                    assert now["result"] == then["result"] or mended or number > sealed
        if old["held"] and move.startswith(("leave", "join", "return")):
            assert seats(night) == seats(before)
    assert night["card"]["round"] > 2
    assert again(open_api(), night) == night
