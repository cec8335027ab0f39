"""Redraws docs/screenshots with the rendered lawn dice: `python -m tests.browser.screenshots`.

Install the Roboto font first, and the pictures look as the page does on Android.
"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import find_chromium, launch
from tests.browser.phone import Phone
from tests.browser.site import KEY, Site
from tests.browser.test_viewfinder import FakeCamera, walk_up

CHECKOUT = Path(__file__).resolve().parents[2]
FOLDER = CHECKOUT / "docs" / "screenshots"
RECORDED = CHECKOUT / "fixtures" / "games"
PHONE = {"width": 390, "height": 780, "device_scale_factor": 1.5}
FRAMES_A_THROW = 8
FRAME_MS = 250
FAMILY = ["Mia", "Grandpa", "Theo", "Aunt Jo"]
BIG_ROLLER_SO_FAR = [
    *("score sixes 18", "score full-house 25", "score fours 12", "score chance 23"),
    *("score large-straight 40", "score fives 15", "score three-of-a-kind 22", "score big-roll 50"),
    *("score twos 6", "score ones 0", "score threes 9", "score twos 4"),
]
LAWN_THROWS = ["14446", "33345"]


def lawn_photo(values):
    return next((CHECKOUT / "fixtures" / "photos" / "lawn").glob(f"*_{values}.jpg"))


def recorded_moves(game):
    lines = (RECORDED / f"{game}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#") and ": " not in line]


def picture_of(phone):
    phone.page.mouse.move(0, 0)
    return Image.open(io.BytesIO(phone.page.screenshot()))


def save(phone, name, once_there):
    expect(phone.page.locator(once_there).first).to_be_visible()
    expect(phone.page.locator(".advice.pending")).to_have_count(0)
    picture_of(phone).save(FOLDER / f"{name}.webp", quality=80, method=6)


def draw_all(site, browser):
    def visit(path, **device):
        phone = Phone(browser, site.url, **device)
        phone.open(f"{path}?key={KEY}")
        return phone

    game = site.start("big-roller", FAMILY, moves=BIG_ROLLER_SO_FAR)
    phone = visit(f"/games/{game}", **PHONE)
    phone.photograph(lawn_photo("14446"))
    save(phone, "turn", ".advice-best")
    phone.tap("Card", exact=True)
    save(phone, "card", "#card")
    phone = visit(f"/games/{site.start('big-roller', FAMILY, moves=BIG_ROLLER_SO_FAR)}", **PHONE)
    phone.photograph(lawn_photo("123356"))
    save(phone, "question", ".question")

    game = site.start("big-roller", FAMILY[:2], moves=recorded_moves("big-roller"))
    phone.open(f"/games/{game}")
    save(phone, "finish", ".standings")


def film_the_viewfinder(site, browser, camera):
    """Two turns on a lawn. It is stop motion, so its pace says nothing of the reader's."""
    game = site.start("big-roller", FAMILY[:2], moves=BIG_ROLLER_SO_FAR[:2])
    phone = Phone(browser, f"http://localhost:{site.port}", PHONE["width"], PHONE["height"])
    phone.open(f"/games/{game}?key={KEY}")
    frames = []
    for number, values in enumerate(LAWN_THROWS):
        camera.shows(lawn_photo(values))
        with phone.moving():
            walk_up(phone.page) if number else phone.tap("Point", exact=True)
        expect(phone.page.locator(".advice-best")).to_be_visible()
        frames += [picture_of(phone)] * FRAMES_A_THROW
        with phone.moving():
            phone.page.locator("[data-key='box three-of-a-kind']").click()
        frames += [picture_of(phone)] * (FRAMES_A_THROW // 2)
    first, *rest = frames
    first.save(FOLDER / "viewfinder.webp", save_all=True, append_images=rest, duration=FRAME_MS, quality=70)


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        Site(Path(data), {}) as site,
        sync_playwright() as playwright,
    ):
        camera = FakeCamera(Path(data, "camera.y4m"))
        camera.shows(lawn_photo(LAWN_THROWS[0]))
        browser = launch(playwright, find_chromium(), *camera.flags)
        draw_all(site, browser)
        film_the_viewfinder(site, browser, camera)


if __name__ == "__main__":
    main()
