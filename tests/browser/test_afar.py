"""Dice far away reach the reader with all the camera's pixels, and near ones cost no more than they need."""

from contextlib import closing

import cv2
import pytest
from playwright.sync_api import expect

from pipsight.vision.load import open_photo
from tests.browser.renders import FOLDER
from tests.browser.test_viewfinder import TRACK, FakeCamera

TWO_CAMERAS = "--use-fake-device-for-media-stream=device-count=2", "--use-fake-ui-for-media-stream"
NOTE_THE_TAPS = """() => {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.askedIn = [];
    navigator.mediaDevices.getUserMedia = (wish) => askedIn.push(window.event?.type) && ask(wish);
}"""
LOSE_THE_SECOND_UPLOAD = """() => {
    const send = fetch;
    let count = 0;
    window.fetch = (path, options) =>
        path.includes("/photos?") && ++count === 2 ? Promise.reject() : send(path, options);
}"""


def from_afar(width, height):
    """2, 3, 3, 4 and 4, each about 60 px wide, in the middle of a wide lawn."""
    dice, lawn = (
        cv2.imread(str(FOLDER / "lawn" / f"{name}.jpg")) for name in ("overcast_23344", "empty_none")
    )
    picture = cv2.resize(lawn, (width, height))
    picture[height // 2 :, width // 2 :][: dice.shape[0], : dice.shape[1]] = dice
    return picture


def as_file(pixels):
    return {"name": "lawn.jpg", "mimeType": "image/jpeg", "buffer": cv2.imencode(".jpg", pixels)[1].tobytes()}


@pytest.fixture
def widths(site, monkeypatch):
    """Of the pictures that the reader has been given."""
    seen, read = [], site.reader.read

    def noting(source, expect=None, memory=None):
        seen.append(open_photo(source).width)
        return read(source, expect, memory)

    monkeypatch.setattr(site.reader, "read", noting)
    return seen


def test_a_photo_is_sent_large_only_while_the_dice_are_small(site, new_phone, widths):
    game = site.start("big-roller", ["Ann", "Bo"])
    phone, far = new_phone(f"/games/{game}"), as_file(from_afar(3200, 2400))
    with phone.moving():
        phone.photograph(far)
    assert (site.moves(game), widths) == (["roll 23344"], [1600, 3200])
    expect(phone.page.locator(".outline")).to_have_count(5)
    for faces in "12346", "11256":
        phone.play("Score 16 in Chance")
        site.reader.will_see(faces)
        with phone.moving():
            phone.photograph(far)
    assert widths[2:] == [3200, 1600]


def test_a_network_that_drops_the_large_photo_gets_the_small_one(site, new_phone, widths):
    phone = new_phone(f"/games/{site.start('big-roller', ['Ann', 'Bo'])}")
    phone.page.evaluate(LOSE_THE_SECOND_UPLOAD)
    with phone.page.expect_response(lambda response: "/photos?" in response.url and response.ok):
        phone.open_camera().set_files(as_file(from_afar(3200, 2400)))
    assert widths == [1600, 1600]


def test_the_viewfinder_sends_all_its_pixels_only_while_small_dice_are_read(
    site, new_phone, launch_chromium, widths, tmp_path
):
    picture = cv2.cvtColor(from_afar(2560, 1440), cv2.COLOR_BGR2YUV_I420).tobytes()
    (video := tmp_path / "far.y4m").write_bytes(
        b"YUV4MPEG2 W2560 H1440 F2:1 Ip A1:1 C420jpeg\nFRAME\n" + picture
    )
    game = site.start("big-roller", ["Ann", "Bo"])
    with closing(launch_chromium(*FakeCamera(video).flags)) as browser:
        phone = new_phone(f"/games/{game}", browser=browser, host="localhost")
        phone.play("Point", exact=True)
        expect(phone.page.locator(".viewfinder")).to_have_attribute("data-status", "entered")
        with phone.page.expect_response(lambda response: "/viewfinder?" in response.url):
            pass
        assert site.moves(game) == ["roll 23344"]
        assert (widths[0], widths[1], widths[-1]) == (1280, 2560, 1280)


def test_a_camera_is_asked_for_in_the_tap_and_can_be_switched(site, new_phone, launch_chromium):
    with closing(launch_chromium(*TWO_CAMERAS)) as browser:
        phone = new_phone(f"/games/{site.start('pig', ['Ann', 'Bo'])}", browser=browser, host="localhost")
        phone.page.evaluate(NOTE_THE_TAPS)
        phone.tap("Point", exact=True)
        phone.control("Switch camera").wait_for()
        first = phone.page.evaluate(f"{TRACK}.label")
        phone.tap("Switch camera")
        phone.page.wait_for_function(
            f"(first) => document.querySelector('video')?.srcObject && {TRACK}.label !== first", arg=first
        )
        assert phone.page.evaluate("askedIn[0]") == "click"
