import pytest


@pytest.fixture
def api(open_api, reader):
    return open_api(reader=reader)


def test_a_photo_is_read(api, fixture_photo):
    photo = fixture_photo(count=5)
    reading = api.post("/api/read", photo.path.read_bytes())
    assert (tuple(sorted(die["value"] for die in reading["dice"])), reading["sure"]) == (photo.values, True)
    assert {"file", "width", "height"} < reading.keys()
    hinted = api.post("/api/read?expect=4", photo.path.read_bytes())
    assert (len(hinted["dice"]), hinted["sure"]) == (5, False)


def test_a_photo_becomes_the_throw(api, fixture_photo):
    photo, game = fixture_photo(count=5), api.start("big-roller")
    assert api.photograph(game, photo.path.read_bytes())["state"]["dice"] == list(photo.values)
    assert api.photograph(game, photo.path.read_bytes())["question"]["kind"] == "same"


@pytest.mark.parametrize("body", [b"", b"not a photo", b"\xff\xd8\xff\xe0"])
def test_what_is_no_image_is_refused(api, body):
    assert api.post("/api/read", body, 400)["error"]
    assert api.photograph(api.start("bunco"), body, status=400)["error"]


def test_too_many_pixels_are_refused(api):
    bitmap = (
        b"BM" + bytes(8) + b"".join(n.to_bytes(4, "little") for n in (54, 40, 9000, 9000)) + b"\1\0\x18\0"
    )
    assert "64" in api.post("/api/read", bitmap + bytes(100), 413)["error"]


@pytest.mark.parametrize("expect", ["five", "-1", "1.5", "9" * 30])
def test_a_bad_hint_is_refused(api, expect):
    assert "expect" in api.post(f"/api/read?expect={expect}", b"photo", 400)["error"]


@pytest.mark.server_only
def test_without_its_networks_the_game_goes_on_by_hand(open_api, tmp_path):
    api = open_api(reader=None, model_dir=tmp_path)
    assert "tap the dice in" in api.post("/api/read", b"photo", 503)["error"]
    assert api.play(api.start(), "roll 4")["version"] == 1
