import json
import tempfile
import threading
from contextlib import closing

import pytest

from pipsight.service import limits
from pipsight.service.errors import Busy
from pipsight.vision.inference import run_now
from pipsight.webui.hosts.server import streams
from pipsight.webui.hosts.server.access.guard import access
from pipsight.webui.hosts.server.server import Server
from tests.webui.actions import BEARER, KEY, Wire, eventually

pytestmark = pytest.mark.server_only


def test_sixty_pages_follow_a_game_and_moves_still_get_through(api, connect):
    game = api.start("bunco")
    pages = [connect().listen(f"/api/games/{game}/events") for _ in range(60)]
    assert {page.wait_for("state")["version"] for page in pages} == {0}
    mover = connect()
    for version in range(3):
        assert mover.call("POST", f"/api/games/{game}/moves", {"move": "miss", "version": version})[0] == 200
    assert {page.wait_for("state", lambda state: state["version"] == 3)["turn"] for page in pages} == {"Bo"}


def test_pending_advice_is_pushed_when_it_is_ready(open_api, tmp_path, monkeypatch):
    may_build = threading.Event()

    def slowly(folder, name, build):
        may_build.wait()
        return build()

    monkeypatch.setattr("pipsight.scoring.advice.tables.load_or_build", slowly)
    api = open_api(cache_dir=tmp_path / "empty")
    game = api.start(moves=["roll 2"])
    with Server(api.app, "127.0.0.1", 0) as server, closing(Wire(server.port)) as page:
        assert page.listen(f"/api/games/{game}/events").wait_for("state")["advice_pending"] is True
        may_build.set()
        ready = page.wait_for("state", lambda state: "advice_pending" not in state)
    assert (ready["version"], ready["advice"][0]["move"]) == (1, "roll")


def test_pages_hear_of_a_rematch_and_of_a_deletion(api, connect):
    game = api.start("bunco", moves=["end"])
    page, lobby = connect().listen(f"/api/games/{game}/events"), connect().listen("/api/events")
    assert lobby.wait_for("games") == {"current": game}
    rematch = api.post(f"/api/games/{game}/rematch", status=201)["id"]
    page.wait_for("state", lambda state: state["rematch"] == rematch)
    lobby.wait_for("games", lambda games: games["current"] == rematch)
    api.call("DELETE", f"/api/games/{game}", 204)
    assert page.wait_for("deleted") == {}
    assert page.next_event() is None


def test_a_published_event_reaches_pages_that_come_later(api, connect):
    game = api.start("bunco")
    for status in ("moving", "waiting"):
        api.services.events.publish(game, "camera", {"status": status})
    assert connect().listen(f"/api/games/{game}/events").wait_for("camera") == {"status": "waiting"}


def test_a_quiet_stream_shows_that_it_is_alive(connect, monkeypatch):
    monkeypatch.setattr(streams, "PING_SECONDS", 0)
    assert connect().listen("/api/events").wait_for("ping") == {}


def test_streams_are_limited_and_a_closed_page_frees_its_place(connect, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_STREAMS", 2)
    pages = [connect().listen("/api/events") for _ in range(2)]
    status, refusal = connect().call("GET", "/api/events")
    assert (status, "limit is 2" in refusal["error"]) == (503, True)
    pages[0].close()
    eventually(lambda: connect().call("HEAD", "/api/events")[0] == 200)


def test_a_new_key_ends_the_streams(api, connect):
    access(api.app).key.renewable = True
    page = connect().listen("/api/events")
    page.wait_for("games")
    api.post("/api/key")
    assert page.wait_for("key") == {}
    assert page.next_event() is None


@pytest.mark.parametrize("expect", [{}, {"Expect": "100-continue"}])
def test_too_large_an_upload_is_refused_before_it_is_sent(connect, expect):
    wire = connect(headers={**BEARER, **expect, "Content-Length": str(limits.UPLOAD_BYTES + 1)})
    assert wire.call("POST", "/api/read") == (413, {"error": "This is too large: the limit is 64 MB."})


def test_a_client_that_sends_everything_first_still_gets_the_reason(connect):
    for headers in (BEARER, {**BEARER, "Connection": "close"}):
        assert connect(headers=headers).call("POST", "/api/read", bytes(limits.UPLOAD_BYTES + 1))[0] == 413


def test_a_body_of_no_stated_length_has_the_same_limit(connect):
    assert connect().call("POST", "/api/games", iter([b" " * 40_000] * 3))[0] == 413


def test_a_stranger_s_upload_is_not_taken_in(connect):
    status, refusal = connect(headers={"Content-Length": str(limits.MEGABYTE)}).call("POST", "/api/read")
    assert (status, "key" in refusal["error"]) == (401, True)


def test_a_phone_s_large_photo_reaches_no_file(api, connect, staged, data_dir, monkeypatch):
    phone = connect(headers={})
    phone.connection.request("GET", f"/?key={KEY}")
    cookie = phone.connection.getresponse().headers["Set-Cookie"].partition(";")[0]
    small = staged.photo("112")
    monkeypatch.setattr(tempfile, "TemporaryFile", None)
    path = f"/api/games/{api.start('bunco')}/photos?version=0"
    status, outcome = connect(headers={"Cookie": cookie}).call("POST", path, small + bytes(5_000_000))
    assert (status, outcome["entered"]) == (200, ["roll 112"])
    assert all(path.name.startswith("games.sqlite3") for path in data_dir.iterdir())


def test_a_chunked_body_is_read(connect):
    body = iter([json.dumps({"game": "bunco", "players": ["Ann", "Bo"]}).encode()])
    assert connect().call("POST", "/api/games", body)[0] == 201


def test_photos_beyond_the_queue_are_refused(open_api, monkeypatch):
    monkeypatch.setattr(limits, "PHOTOS_AT_ONCE", 1)
    host = open_api().services.host

    async def two_at_once():
        async with host.reader_turn(), host.reader_turn():
            pass

    with pytest.raises(Busy, match="limit is 1"):
        run_now(two_at_once())


def test_any_wsgi_server_can_read_a_stream_and_frees_it_by_closing_it(api, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_STREAMS", 1)
    game = api.start("bunco")
    with api.client.get(f"/api/games/{game}/events", headers=BEARER) as page:
        pieces = page.iter_encoded()
        assert b"event: state" in next(pieces)
        api.get("/api/events", 503)
        api.call("DELETE", f"/api/games/{game}", 204)
        assert b"".join(pieces).endswith(b"event: deleted\ndata: {}\n\n")
    with api.client.get("/api/events", headers=BEARER) as lobby:
        assert lobby.status_code == 200


def test_an_export_arrives_whole(api, connect):
    games = [api.start() for _ in range(3)]
    assert [game["id"] for game in connect().call("GET", "/api/export.json")[1]["games"]] == games
