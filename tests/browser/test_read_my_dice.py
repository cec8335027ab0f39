"""Advice with no game, by a picture, the live camera or taps."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from pipsight.vision import Doubt

SAMPLE = Path(__file__).resolve().parents[2] / "webui" / "static" / "samples" / "lawn.jpg"


def best(phone):
    return phone.page.locator(".ask-answer[aria-busy=false] .ask-choice.best")


def tap_in(phone, faces):
    for face in faces:
        phone.page.locator(f'[data-key="Add a die {face}"]').click()


def test_the_sample_is_read_and_the_advice_follows_the_boxes_and_the_throw(new_phone):
    phone = new_phone("/ask")
    phone.tap("Try a sample")
    expect(best(phone).locator("[data-face='4']")).to_have_count(3)
    expect(phone.page.locator(".photo .outline.keep")).to_have_count(3)
    phone.expect_text("Fill Fours")
    phone.tap("Fours", exact=True)
    phone.expect_text("Fill Three of a kind")
    phone.check_layout()
    phone.page.get_by_label("Last").check()
    expect(best(phone)).to_contain_text("Fill Three of a kind")
    phone.reload()
    expect(phone.control("Fours", exact=True)).to_have_attribute("aria-pressed", "true")


def test_a_spare_is_taken_out_and_a_doubt_is_told(site, new_phone):
    phone = new_phone("/ask")
    site.reader.will_see([1, 1, 6, 6, 6, 2], doubt=next(iter(Doubt)))
    phone.page.set_input_files("input[type=file]", SAMPLE)
    phone.expect_text("That is 6 dice")
    expect(best(phone)).to_have_count(0)
    phone.tap("Take out the 2")
    expect(best(phone).locator("[data-face='6']")).to_have_count(3)
    phone.expect_text("Not sure of these")


@pytest.mark.parametrize(
    ("game", "faces", "advice"),
    [
        ("yatzy", "23456", "Fill Large straight"),
        ("farkle", "111234", "Makes 1000"),
        ("pig", "6666", "Hold 24"),
        ("blackjack", "123", "Throw again"),
        ("super-six", "66", "6 and 6"),
    ],
)
def test_each_game_can_be_tapped_in(new_phone, game, faces, advice):
    phone = new_phone("/ask")
    phone.page.get_by_label("Game").select_option(game)
    tap_in(phone, faces)
    expect(best(phone)).to_contain_text(advice, timeout=90_000)
    phone.check_layout()


def test_pointing_the_camera_needs_no_shutter(new_phone, launch_chromium, tmp_path):
    video = tmp_path / "dice.mjpeg"
    video.write_bytes(SAMPLE.read_bytes() * 2)
    fake = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
    browser = launch_chromium(*fake, f"--use-file-for-fake-video-capture={video}")
    phone = new_phone("/ask", browser=browser, host="localhost")
    phone.tap("Point at the dice")
    expect(best(phone).locator("[data-face='4']")).to_have_count(3)
    expect(phone.page.locator("video")).to_have_count(0)
