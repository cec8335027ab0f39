"""The server's connections: TLS, and those that are idle or have gone silent."""

import re
import socket
import ssl
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from pipsight.service import limits
from pipsight.webui.hosts.server import addresses
from pipsight.webui.hosts.server import server as server_module
from pipsight.webui.hosts.server.access.guard import NEEDS_TLS
from pipsight.webui.hosts.server.certificate import FILE_NAME, tls_context
from pipsight.webui.hosts.server.server import Server
from tests.webui.actions import BEARER, KEY, PATIENCE, Wire, eventually

pytestmark = pytest.mark.server_only


@pytest.fixture
def secure(api, data_dir):
    """The port of a server that speaks TLS, and a client's context that trusts only its certificate."""
    with Server(api.app, "127.0.0.1", 0, tls=tls_context(data_dir, ["127.0.0.1"])) as server:
        yield server.port, ssl.create_default_context(cafile=data_dir / FILE_NAME)


def opened(port, first_bytes=b""):
    connection = socket.create_connection(("127.0.0.1", port), PATIENCE)
    connection.sendall(first_bytes)
    return connection


def is_dropped(connection):
    try:
        with connection.makefile("rb") as answer:
            return answer.read()[:12] in (b"", b"HTTP/1.1 408")
    except ConnectionError:
        return True


def test_a_game_is_followed_over_tls_whatever_other_connections_do(api, secure, staged):
    port, trust = secure
    game = api.start("bunco")
    with ExitStack() as stack:
        for first_bytes in (b"", b"\x16\x03", b"\x16nonsense", b"GET /") * 30:
            stack.enter_context(opened(port, first_bytes))
        page, phone = (stack.enter_context(closing(Wire(port, tls=trust))) for _ in range(2))
        page.listen(f"/api/games/{game}/events").wait_for("state")
        assert phone.call("POST", f"/api/games/{game}/photos?version=0", staged.photo("112"))[0] == 200
        assert page.wait_for("state", lambda state: state["version"] == 1)["last"]["move"] == "roll 112"


def test_this_computer_needs_no_tls(secure):
    with closing(Wire(secure[0])) as curl:
        assert curl.call("GET", "/api/games")[0] == 200


def asked(api, path, address="http://192.168.1.5:8766", sender="192.168.1.9", needs_tls=True, **headers):
    """As Pipsight's own server hands a request to the app."""
    environ = {"SERVER_NAME": "0.0.0.0", "SERVER_ADDR": "192.168.1.5", NEEDS_TLS: needs_tls}
    client = api.app.test_client(use_cookies=False)
    return client.get(path, address, headers=headers, environ_overrides={**environ, "REMOTE_ADDR": sender})


def test_no_route_tells_another_device_anything_over_plain_http(api):
    game = api.start(players=["Annabel", "Bo"])
    cookie = asked(api, f"/?key={KEY}", needs_tls=False).headers["Set-Cookie"].partition(";")[0]
    for rule in api.app.url_map.iter_rules():
        path = re.sub("<.*?>", game, rule.rule)
        for headers in (BEARER, {"Cookie": cookie}) if rule.endpoint != "static" else ():
            answer = asked(api, f"{path}?key={KEY}", **headers)
            assert "warn you once" in answer.text or "secure address" in answer.json["error"], path
            assert not re.search(f"Annabel|{KEY}|Set-Cookie|Location", f"{answer.headers}{answer.text}"), path
    refusal = asked(api, "/api/games", **BEARER)
    assert (refusal.status_code, "https://192.168.1.5:8766" in refusal.json["error"]) == (403, True)


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"sender": "192.168.1.5", "address": "http://den.local:8766"}, 200),
        ({"sender": "::ffff:127.0.0.1"}, 200),
        ({"needs_tls": False}, 200),
        ({"address": "https://192.168.1.5:8766"}, 200),
        ({"address": "http://localhost:8766"}, 403),
    ],
)
def test_the_connection_and_not_the_name_tells_who_needs_tls(api, request_, status):
    assert asked(api, "/api/games", **request_, **BEARER).status_code == status


@pytest.mark.parametrize("address", ["https://192.168.1.5:8766", "http://localhost:8766"])
def test_an_invitation_is_plain_and_has_the_key_after_the_hash(api, monkeypatch, address):
    monkeypatch.setattr(addresses, "adapters", lambda: [addresses.Adapter("wlan0", "192.168.1.5")])
    path, sender = "/api/invite?page=nights/ab/tables/2", "127.0.0.1"
    invitation = asked(api, path, address, sender, **BEARER).json
    assert invitation["link"] == f"http://192.168.1.5:8766/nights/ab/tables/2#key={KEY}"
    assert (invitation["address"], invitation["secure"]) == ("http://192.168.1.5:8766/board", True)
    assert asked(api, path, address, sender, False, **BEARER).json["link"].endswith(f"/2?key={KEY}")


def test_a_cookie_that_goes_out_in_clear_opens_nothing_over_tls(api):
    address = "https://192.168.1.5:8766"
    plain = asked(api, f"/?key={KEY}", needs_tls=False).headers["Set-Cookie"].partition(";")[0]
    secure, _, flags = asked(api, f"/?key={KEY}", address).headers["Set-Cookie"].partition(";")
    assert "Secure" in flags
    cookies = (secure, plain, f"{secure.partition('=')[0]}={plain.partition('=')[2]}")
    assert [asked(api, "/history", address, Cookie=each).status_code for each in cookies] == [200, 401, 401]


def test_an_upload_that_breaks_off_is_refused(secure):
    head = b"POST /join/claim HTTP/1.1\r\nHost: localhost\r\n"
    for rest in (b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n{}", b"Content-Length: 9\r\n\r\n{}"):
        with opened(secure[0], head + rest) as connection:
            connection.shutdown(socket.SHUT_WR)
            assert connection.recv(12) == b"HTTP/1.1 400"


def test_the_certificate_is_kept_until_it_is_of_no_use(tmp_path):
    def certificate(*names):
        tls_context(tmp_path, names)
        return (tmp_path / FILE_NAME).read_bytes()

    at_home = certificate("192.168.1.5")
    assert certificate("192.168.1.5", "10.5.0.2") == at_home
    away = certificate("172.20.10.2")
    assert away != at_home and certificate("192.168.1.5") == away
    assert sys.platform == "win32" or (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0
    (tmp_path / FILE_NAME).write_bytes(away[:-100])
    assert certificate("192.168.1.5") != away[:-100]


@pytest.mark.parametrize("first_bytes", [b"", b"\x16", b"GET /api/games HTTP/1.1\r\nHost"])
def test_a_connection_that_never_finishes_a_request_is_dropped(secure, monkeypatch, first_bytes):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.05)
    with opened(secure[0], first_bytes) as connection:
        assert is_dropped(connection)


def test_idle_connections_make_room_for_a_phone(secure, monkeypatch):
    monkeypatch.setattr(server_module, "_MOST_CONNECTIONS", 2)
    port, trust = secure
    with opened(port) as oldest, opened(port), closing(Wire(port, tls=trust)) as phone:
        assert phone.call("GET", "/api/games")[0] == 200
        assert is_dropped(oldest)


@pytest.mark.parametrize(("platform", "changes"), [("win32", 0), ("darwin", 1)])
def test_the_switch_interval_is_left_alone_on_windows(api, monkeypatch, platform, changes):
    intervals = []
    monkeypatch.setattr(
        server_module, "sys", SimpleNamespace(platform=platform, setswitchinterval=intervals.append)
    )
    with Server(api.app, "127.0.0.1", 0):
        assert len(intervals) == changes


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives up on a peer that takes nothing in")
def test_a_page_that_has_gone_silent_frees_its_stream(api, connect, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_SECONDS", 1)
    monkeypatch.setattr(limits, "OPEN_STREAMS", 1)
    connect().listen("/api/events")
    api.services.events.publish("/", "more-than-it-takes-in", {"text": "x" * 8 * limits.MEGABYTE})
    with closing(connect()) as other:
        assert other.call("HEAD", "/api/events")[0] == 503

    def has_room():
        with closing(connect()) as other:
            return other.call("HEAD", "/api/events")[0] == 200

    eventually(has_room)
