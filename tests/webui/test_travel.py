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
