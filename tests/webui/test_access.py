import os
import re

import pytest

from pipsight.service import limits
from pipsight.service.errors import Busy, NotFound, Refused
from pipsight.webui.hosts.server.access.codes import CODE_SECONDS, JoinCodes
from pipsight.webui.hosts.server.access.guard import access
from pipsight.webui.hosts.server.access.origins import Origin
from pipsight.webui.hosts.server.addresses import Adapter, ranked
from tests.webui.actions import BEARER, KEY

pytestmark = pytest.mark.server_only

NEW_GAME = {"game": "bunco", "players": ["Ann", "Bo"]}


def key_of(api):
    return access(api.app).key.text


class Browser:
    """Calls the app in this process, under any host name."""

    def __init__(self, api, host="192.168.1.5:8766"):
        self._client = api.app.test_client(use_cookies=False)
        self.host = host
        self.cookie = ""

    def open(self, path, method="GET", json=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        response = self._client.open(
            path, method=method, json=json, headers={"Host": self.host, "Cookie": self.cookie, **headers}
        )
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        return response

    def join(self, key=KEY):
        self.open(f"/play?key={key}")
        return self

    def is_in(self):
        return self.open("/api/games").status_code == 200


def test_every_route_but_three_needs_the_key(api):
    game, stranger, let_in = api.start(), Browser(api), set()
    for rule in api.app.url_map.iter_rules():
        for method in rule.methods:
            response = stranger.open(re.sub("<[^>]+>", "1", rule.rule.replace("<game_id>", game)), method)
            assert b"Ann" not in response.data
            if response.status_code != 401:
                let_in.add(rule.rule)
    assert let_in == {"/static/<path:filename>", "/join/codes", "/join/claim"}


@pytest.mark.parametrize("authorization", ["Bearer wrong", "Bearer ", "Basic secret", "secret", "Bearer é"])
def test_a_wrong_key_is_refused_in_json(api, authorization):
    response = Browser(api).open("/api/games", Authorization=authorization)
    assert (response.status_code, list(response.json)) == (401, ["error", "detail"])


def test_the_link_sets_the_cookie_and_leaves_the_key_out_of_the_address(api):
    response = Browser(api).open(f"/new?game=pig&key={KEY}")
    assert (response.status_code, response.location) == (303, "/new?game=pig")
    cookie = response.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and "Max-Age" in cookie and KEY not in cookie


def test_a_wrong_link_lets_nobody_in_and_puts_nobody_out(api):
    assert not Browser(api).join("wrong").is_in()
    assert Browser(api).join().join("wrong").is_in()


@pytest.mark.parametrize("path", ["/%2Felsewhere.example/", "/%5Celsewhere.example"])
def test_the_link_never_leads_to_another_site(api, path):
    assert re.match(r"/[^/\\]", Browser(api).open(f"{path}?key={KEY}").location)


@pytest.mark.parametrize(
    "host", ["192.168.1.5:8766", "[fd00::5]:8766", "pi", "Pi.local:80", "laptop.fritz.box:8766", "lawn.test"]
)
def test_a_phone_plays_under_any_name_at_which_it_opened_the_link(api, host):
    phone = Browser(api, host).join()
    assert phone.open("/api/games", "POST", NEW_GAME, Origin=f"http://{host}").status_code == 201


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://192.168.1.5:9000"},
        {"Origin": "http://192.168.1.5:8766.elsewhere.example"},
        {"Origin": "null"},
        {"Referer": "http://elsewhere.example/192.168.1.5:8766"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_use_the_cookie(api, headers):
    phone = Browser(api).join()
    assert phone.open("/api/games", "POST", NEW_GAME, **headers).status_code == 403
    assert phone.open("/api/invite.svg", **headers).status_code == 403
    assert api.get("/api/games")["games"] == []


def test_a_link_from_another_site_still_opens_the_page(api):
    assert Browser(api).join().open("/", Sec_Fetch_Site="cross-site").status_code == 200


def test_a_rebound_name_gains_nothing(api):
    phone = Browser(api).join()
    phone.host = "elsewhere.example:8766"
    assert not phone.is_in()
    assert phone.open("/join/codes", "POST").status_code == 403


def test_answers_forbid_foreign_and_inline_code_and_are_not_cached(api):
    for response in (Browser(api).join().open("/"), Browser(api).open("/api/games")):
        policy = response.headers["Content-Security-Policy"]
        assert (
            "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert response.headers["Cache-Control"] == "no-store"
        assert "Access-Control-Allow-Origin" not in response.headers


def test_debug_mode_cannot_be_turned_on(open_api, monkeypatch):
    monkeypatch.setenv("FLASK_DEBUG", "1")
    assert not open_api().app.debug


def test_the_key_is_random_private_and_survives_a_restart(open_api, tmp_path, data_dir):
    key = key_of(open_api(key=None))
    assert len(key) == 32 and key != key_of(open_api(tmp_path / "other", key=None))
    assert os.name == "nt" or (data_dir / "key").stat().st_mode & 0o077 == 0
    assert key_of(open_api(key="for-one-run")) == "for-one-run"
    assert key_of(open_api(key=None)) == key


def test_an_emptied_key_file_does_not_open_the_door(open_api, data_dir):
    open_api(key=None)
    (data_dir / "key").write_text("\n")
    assert Browser(open_api(key=None)).open("/api/games", Authorization="Bearer ").status_code == 401


@pytest.mark.parametrize("key", ["", "two words", "clé"])
def test_a_key_that_no_header_can_carry_is_refused(open_api, key):
    with pytest.raises(Refused, match="ASCII"):
        open_api(key=key)


def test_a_new_key_puts_out_everyone_but_the_one_who_asked(open_api):
    api = open_api(key=None)
    old = key_of(api)
    host, guest = Browser(api).join(old), Browser(api).join(old)
    new = host.open("/api/key", "POST").json["link"].partition("key=")[2]
    assert host.is_in() and not guest.is_in() and not guest.join(old).is_in()
    assert guest.join(new).is_in()
    assert key_of(open_api(key=None)) == new


def test_a_chosen_key_is_not_renewed(api):
    assert "--key" in api.post("/api/key", status=422)["error"]


def test_the_invitation_uses_the_address_that_worked(api):
    phone = Browser(api).join()
    assert phone.open("/api/invite").json["link"] == f"http://192.168.1.5:8766/play?key={KEY}"
    assert phone.open("/api/invite.svg").mimetype == "image/svg+xml"


@pytest.fixture
def invite(api, monkeypatch):
    """Asks a server with two networks for an invitation, as the computer itself or as another device."""
    found = [Adapter("wlan0", "192.168.1.5"), Adapter("eth0", "10.0.0.4")]
    monkeypatch.setattr("pipsight.webui.hosts.server.addresses.adapters", lambda: found)

    def ask(path="/api/invite", host="localhost", sender="127.0.0.1", headers=BEARER):
        server = {"SERVER_NAME": "0.0.0.0", "SERVER_PORT": "8766"}
        environ = {**server, "HTTP_HOST": f"{host}:8766", "REMOTE_ADDR": sender}
        return api.client.get(path, headers=headers, environ_overrides=environ)

    return ask


def test_the_host_s_own_page_invites_to_the_best_address_and_offers_the_others(invite):
    answer = invite().json
    assert answer["address"] == "http://192.168.1.5:8766/board"
    [other] = answer["others"]
    assert (other["link"], other["adapter"]) == (f"http://10.0.0.4:8766/play?key={KEY}", "eth0")
    assert invite(f"/api/invite.svg?address={other['address']}").data != invite("/api/invite.svg").data
    assert invite("/api/invite.svg?address=http://elsewhere.example/board").status_code == 404


@pytest.mark.parametrize("host", ["10.0.0.4", "laptop.local"])
def test_a_phone_is_shown_the_address_by_which_it_came(invite, host):
    assert invite(host=host, sender="10.0.0.9").json["address"] == f"http://{host}:8766/board"


def test_the_address_by_which_a_phone_joined_goes_first_on_the_computer_too(invite):
    invite(f"/play?key={KEY}", host="10.0.0.4", sender="10.0.0.9", headers={})
    assert invite().json["address"] == "http://10.0.0.4:8766/board"


def test_an_invitation_may_lead_to_one_page_of_this_server(invite):
    assert invite("/api/invite?page=games/ab12").json["link"].endswith(f":8766/games/ab12?key={KEY}")
    assert invite("/api/invite?page=/elsewhere.example").status_code == 400


@pytest.mark.parametrize(
    "virtual",
    [
        Adapter("docker0", "172.17.0.1"),
        Adapter("Hyper-V Virtual Ethernet Adapter", "172.22.0.1"),
        Adapter("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
        Adapter("NordLynx", "10.5.0.2", 16),
        Adapter("Cisco AnyConnect", "10.8.0.5"),
        Adapter("bridge100", "192.168.64.1"),
        Adapter("Sophos TAP Adapter", "192.168.5.9"),
        Adapter("a tunnel of no known make", "10.0.0.2", 32),
    ],
    ids=lambda adapter: adapter.name,
)
@pytest.mark.parametrize("name", ["wlan0", "en5", "Intel(R) Ethernet Connection I219-V", "Marvell Yukon"])
def test_a_real_adapter_beats_a_virtual_one(virtual, name):
    real = Adapter(name, "192.168.178.20")
    assert ranked([Adapter("lo", "127.0.0.1"), virtual, Adapter("eth1", "169.254.3.3"), real]) == [
        real,
        virtual,
    ]


def test_wi_fi_beats_a_cable_which_beats_an_adapter_of_no_known_kind():
    found = [Adapter("wlan0", "172.20.10.2", 28), Adapter("eth0", "10.0.0.4"), Adapter("acme0", "10.0.0.2")]
    assert ranked(reversed(found)) == found


@pytest.mark.parametrize(
    "found",
    [
        [Adapter("wlan0", "100.64.1.4"), Adapter("acme0", "192.168.5.9")],
        [
            Adapter("Hyper-V Virtual Ethernet Adapter #2", "192.168.1.20"),
            Adapter("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
        ],
    ],
    ids=["a carrier's addresses", "an external switch"],
)
def test_an_unusual_network_still_comes_first(found):
    assert ranked(reversed(found)) == found


@pytest.mark.parametrize("header", ["a.local.example", "local.example", "1.2.3.4.example", "", "a b", "x@pi"])
def test_names_that_only_look_local(header):
    assert not Origin.parse(header).is_local


def test_a_tv_joins_once_a_phone_approves_its_code(api):
    tv, other = Browser(api), Browser(api)
    asked = tv.open("/join/codes", "POST").json
    claim = {"token": asked["token"]}
    assert tv.open("/join/claim", "POST", claim).json == {"approved": False}
    assert tv.open("/api/join", "POST", {"code": asked["code"]}).status_code == 401
    api.post("/api/join", {"code": "000000"}, 404)
    api.post("/api/join", {"code": f" {asked['code'][:3]} {asked['code'][3:]}"}, 204)
    assert other.open("/join/claim", "POST", {"token": asked["code"]}).status_code == 404
    assert tv.open("/join/claim", "POST", claim).json == {"approved": True}
    assert other.open("/join/claim", "POST", claim).status_code == 404
    assert tv.is_in() and not other.is_in()


def test_codes_are_limited_and_expire():
    now = [0.0]
    codes = JoinCodes(lambda: now[0])
    first = codes.ask("tv")
    for _ in range(2 * limits.JOIN_CODES):
        codes.ask("restless")
    assert codes.claim(first.token) is False
    with pytest.raises(Busy):
        for device in range(limits.JOIN_CODES):
            codes.ask(str(device))
    now[0] += CODE_SECONDS
    with pytest.raises(NotFound):
        codes.approve(first.code)
    assert len(codes.ask("tv").code) == 6
