"""A game goes to another Pipsight as a link or a QR code."""

import base64
import zlib

import pytest

from pipsight.service import limits
from pipsight.service.errors import BadRequest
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


def test_a_link_unpacks_to_no_more_than_an_upload(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1000)
    with pytest.raises(BadRequest):
        export_in("receive#" + base64.urlsafe_b64encode(zlib.compress(bytes(1001 * 9))).decode())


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
    assert "whole address" in api.get(f"/api/games/{api.start()}/link", 400, to="javascript:1")["error"]
