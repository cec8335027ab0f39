"""A game goes to another Pipsight as a link or a QR code."""

import base64
import zlib

import pytest

from pipsight.service.errors import BadRequest, TooLarge
from pipsight.service.history.links import export_in, link_to

APP = "https://example.org/dice/"


def test_a_link_is_found_in_a_pasted_message():
    link = link_to(APP, '{"name": "Åsa"}')
    assert link.startswith(f"{APP}receive#")
    assert export_in(f"Your turn! {link}\nSee you.").decode() == '{"name": "Åsa"}'


@pytest.mark.parametrize("lost", [1, 2, 3, 4, 20])
def test_a_link_that_is_cut_off_says_so(lost):
    with pytest.raises(BadRequest, match="cut off"):
        export_in(link_to(APP, str(list(range(50))))[:-lost])


@pytest.mark.parametrize(
    ("typed", "root"),
    [
        ("http://192.168.1.20:8766/play?key=abc", "http://192.168.1.20:8766/"),
        ("  http://192.168.1.20:8766/play#key=abc\n", "http://192.168.1.20:8766/"),
        ("On a TV, open https://192.168.1.20:8766/board and approve", "https://192.168.1.20:8766/"),
        ("Try <http://[fe80::1]:8766/play>.", "http://[fe80::1]:8766/"),
        ("HTTPS://Den.local:8766/games/5c1f0a9e77b2/review", "https://den.local:8766/"),
        ("１９２.１６８.１.２０：８７６６/history?page=2", "http://192.168.1.20:8766/"),
        ("http://den:8766/nights/5c1f0a9e77b2/tables/2", "http://den:8766/"),
        ("example.org/dice", APP),
        (f"{APP}index.html#games/5c1f0a9e77b2", APP),
        (f"{APP}receive#eJwr", APP),
        ("https://example.org/play/", "https://example.org/play/"),
    ],
)
def test_any_address_of_a_pipsight_makes_a_link_to_its_receiving_page(api, typed, root):
    made = api.get(f"/api/games/{api.start()}/link", to=typed)
    assert (made["to"], made["link"].partition("#")[0]) == (root, f"{root}receive")


def test_a_link_holds_no_more_than_its_limit():
    with pytest.raises(TooLarge, match="at most 2 MB"):
        export_in("receive#" + base64.urlsafe_b64encode(zlib.compress(bytes(2**21 + 1))).decode())
    with pytest.raises(TooLarge, match="as a file"):
        link_to(APP, "x" * (2**21 + 1))


def test_a_game_goes_by_its_link_and_comes_back_with_more_moves(api, open_api, tmp_path):
    other, game = open_api(tmp_path / "other"), api.start(moves=["roll 5"])
    there = api.get(f"/api/games/{game}/link", to=APP)
    assert there["qr"].startswith("data:image/svg+xml")
    assert other.post("/api/receive", {"link": there["link"]})["games"] == [game]
    other.play(game, "roll 3")
    api.post("/api/receive", {"link": other.get(f"/api/games/{game}/link", to=APP)["link"]})
    assert [step["move"] for step in api.state(game)["moves"]] == ["roll 5", "roll 3"]


def test_a_link_too_long_for_a_qr_code_has_none(api):
    assert api.get(f"/api/games/{api.start()}/link", to=APP + "x" * 3000)["qr"] is None


def test_what_is_no_link_or_no_address_is_refused(api):
    assert "not the link" in api.post("/api/receive", {"link": APP}, 400)["error"]
    for typed in ("javascript:1", "ftp://den/", "my laptop", "http://", "den:99999", "http://a:b@den/", "#"):
        assert "whole address" in api.get(f"/api/games/{api.start()}/link", 400, to=typed)["error"]
