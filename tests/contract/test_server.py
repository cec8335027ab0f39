"""What only the server offers: the key, joining, event streams, the pages' addresses and its data folder."""

import json
import shutil

import pytest

from tests.contract.clients import KEY, ServerClient, call, next_event, serving, start
from tests.contract.released import FIXTURES, ONE_DIE


def with_cookie(port, response):
    return ServerClient(port, {"Cookie": response.headers["Set-Cookie"].split(";")[0]})


def test_the_key_is_a_header_or_the_cookie_of_the_printed_link(client):
    stranger = ServerClient(client.port, {})
    call(stranger, "GET", "api/catalogue", status=401)
    with stranger.open("GET", f"history?key={KEY}") as response:
        assert response.status // 100 == 3
        assert response.headers["Location"].endswith("history")
    phone = with_cookie(client.port, response)
    call(phone, "GET", "api/catalogue")
    another_site = ServerClient(client.port, {**phone.headers, "Origin": "http://another.example"})
    call(another_site, "POST", "api/games", {"game": "pig", "players": ["Ann"]}, 403)


def test_inviting_a_phone_and_a_tv(client):
    invite = call(client, "GET", "api/invite")
    assert invite["link"] == f"http://127.0.0.1:{client.port}/play?key={KEY}"
    assert b"<svg" in call(client, "GET", "api/invite.svg")
    tv = ServerClient(client.port, {})
    asked = call(tv, "POST", "join/codes")
    assert call(tv, "POST", "join/claim", {"token": asked["token"]})["approved"] is False
    call(client, "POST", "api/join", {"code": asked["code"]}, 204)
    with tv.open("POST", "join/claim", {"token": asked["token"]}) as response:
        assert json.load(response)["approved"] is True
    call(with_cookie(client.port, response), "GET", "api/catalogue")


def test_the_streams_of_a_game_and_of_the_current_game(client):
    start(client)
    with client.open("GET", "api/events") as lobby:
        next_event(lobby, "games")
        path = start(client)
        while next_event(lobby, "games")["current"] != path.split("/")[-1]:
            pass
    with client.open("GET", f"{path}/events") as stream:
        assert stream.headers.get_content_type() == "text/event-stream"
        assert next_event(stream, "state")["version"] == 0
        call(client, "POST", f"{path}/moves", {"move": "roll 4", "version": 0})
        while next_event(stream, "state")["version"] != 1:
            pass
        assert next_event(stream, "ping") == {}
        call(client, "DELETE", path, status=204)
        assert next_event(stream, "deleted") == {}
        assert not stream.read().strip()


def test_the_cameras_status_is_streamed_and_its_newest_frame_served(client):
    path = start(client)
    with client.open("GET", f"{path}/events") as stream:
        next_event(stream, "state")
        sender = call(client, "POST", f"{path}/camera/sender", status=201)["sender"]
        assert next_event(stream, "camera")["source"] == "browser"
    call(client, "POST", f"{path}/camera/frames?sender={sender}&ms=0", ONE_DIE.read_bytes(), 204)
    assert call(client, "GET", f"{path}/camera/preview.jpg").startswith(b"\xff\xd8")
    call(client, "DELETE", f"{path}/camera/sender")
    call(client, "GET", f"{path}/camera/preview.jpg", status=404)


@pytest.mark.parametrize(
    "page",
    ["", "board", "history", "players", "player?name=Ann", "rules", "rules/pig", "games/ID"]
    + [f"games/ID/{view}" for view in ("board", "print", "review")],
)
def test_a_bookmarked_page_still_opens(client, page):
    game_id = start(client, moves=["roll 6", "roll 6"]).split("/")[-1]
    assert b"<html" in call(client, "GET", page.replace("ID", game_id))


def test_a_data_folder_of_the_release_opens_whole_with_its_key(tmp_path):
    shutil.copy(FIXTURES / "stores" / "format-1.sqlite3", tmp_path / "games.sqlite3")
    (tmp_path / "key").write_text("aStoredKey0123456789ab\n")
    outcomes = json.loads((FIXTURES / "stores" / "format-1.outcomes.json").read_text("utf-8"))
    with serving(tmp_path, "--keep-photos") as (port, key):
        assert key == "aStoredKey0123456789ab"
        owner = ServerClient(port, {"Authorization": f"Bearer {key}"})
        assert {game["id"] for game in call(owner, "GET", "api/games")["games"]} == outcomes.keys()
        for game_id, outcome in outcomes.items():
            state = call(owner, "GET", f"api/games/{game_id}")
            assert {name: state[name] for name in outcome} == outcome

        call(owner, "POST", f"{start(owner)}/photos?version=0", ONE_DIE.read_bytes())
        assert key not in call(owner, "POST", "api/key")["link"]
        call(owner, "GET", "api/games", status=401)
    (label,) = (tmp_path / "photos").glob("*_3.json")
    assert [die["value"] for die in json.loads(label.read_text())["dice"]] == [3]
    assert label.with_suffix(".jpg").exists()
