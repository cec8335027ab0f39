"""The server's connections: TLS, and those that are idle or have gone silent."""

import socket
import ssl
import sys
from contextlib import ExitStack, closing

import pytest

from pipsight.service import limits
from pipsight.webui.hosts.server import server as server_module
from pipsight.webui.hosts.server.certificate import FILE_NAME, tls_context
from pipsight.webui.hosts.server.server import Server
from tests.webui.actions import KEY, PATIENCE, Wire, eventually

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
        return connection.recv(1) == b""
    except ConnectionError:
        return True


def test_a_game_is_followed_over_tls_whatever_other_connections_do(api, secure, staged):
    port, trust = secure
    game = api.start("bunco")
    with ExitStack() as stack:
        for first_bytes in (b"", b"\x16\x03", b"\x16nonsense", b"GET /"):
            stack.enter_context(opened(port, first_bytes))
        page, phone = (stack.enter_context(closing(Wire(port, tls=trust))) for _ in range(2))
        page.listen(f"/api/games/{game}/events").wait_for("state")
        assert phone.call("POST", f"/api/games/{game}/photos?version=0", staged.photo("112"))[0] == 200
        assert page.wait_for("state", lambda state: state["version"] == 1)["last"]["move"] == "roll 112"
        invitation = phone.call("GET", "/api/invite")[1]
    assert (invitation["secure"], invitation["link"]) == (True, f"https://127.0.0.1:{port}/play?key={KEY}")


def test_under_tls_the_cookie_is_secure_and_plain_http_only_leads_there(api, secure):
    port, trust = secure
    api.start()
    with closing(Wire(port, {}, trust)) as phone, closing(Wire(port)) as plain:
        phone.connection.request("GET", f"/play?key={KEY}")
        assert "Secure" in phone.connection.getresponse().headers["Set-Cookie"]
        status, page = plain.call("GET", "/board")
        assert (status, b"warn you once" in page, b"Ann" in page) == (403, True, False)
        assert f'href="https://127.0.0.1:{port}/board"'.encode() in page
        status, refusal = plain.call("GET", "/api/games")
        assert (status, f"https://127.0.0.1:{port}" in refusal["error"]) == (403, True)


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
