"""Redraws docs/screenshots from the rendered fixtures: `python -m tests.browser.screenshots`.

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
TV = {"width": 1280, "height": 720}
FAMILY = ["Mia", "Grandpa", "Theo", "Aunt Jo"]
BIG_ROLLER_SO_FAR = [
    *("score sixes 18", "score full-house 25", "score fours 12", "score chance 23"),
    *("score large-straight 40", "score fives 15", "score three-of-a-kind 22", "score big-roll 50"),
    *("score twos 6", "score ones 0", "score threes 9", "score twos 4"),
]
OTHER_GAMES = {
    "round-the-clock": [*["hit", "hit", "miss"] * 2, *["hit", "miss", "hit"] * 2, "hit", "roll 36"],
    "super-six": ["roll 1", "roll 2", "roll 6", "roll 4"],
    "uno-dominos": ["open #1 red-7 blue-7", "lay red-3 yellow-5 on 1", "lay blue-4 green-skip on 2"],
}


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
    save(visit(f"/games/{game}/board", **TV), "scoreboard", ".win-bar")
    phone = visit(f"/games/{site.start('big-roller', FAMILY, moves=BIG_ROLLER_SO_FAR)}", **PHONE)
    phone.photograph(lawn_photo("123356"))
    save(phone, "question", ".question")

    game = site.start("big-roller", FAMILY[:2], moves=recorded_moves("big-roller"))
    phone.open(f"/games/{game}/review")
    phone.page.locator("#graph").evaluate("(graph) => scrollTo(0, graph.offsetTop - 12)")
    save(phone, "review", ".chart-line")

    phone.open(f"/games/{game}")
    save(phone, "finish", ".standings")

    phone.page.emulate_media(color_scheme="dark")
    for name, moves in OTHER_GAMES.items():
        phone.open(f"/games/{site.start(name, FAMILY[:3], moves=moves)}")
        save(phone, name, ".game-card")


def film_the_viewfinder(site, browser, camera):
    """One turn of the rendered clip. It is stop motion, so its pace says nothing of the reader's."""
    game = site.start("big-roller", FAMILY[:2], moves=BIG_ROLLER_SO_FAR[:2])
    phone = Phone(browser, f"http://localhost:{site.port}", PHONE["width"], PHONE["height"])
    phone.open(f"/games/{game}?key={KEY}")
    expect(phone.control("Point", exact=True)).to_be_visible()
    frames = [picture_of(phone)] * 4
    for number, _ in enumerate(camera.throws("viewfinder")):
        with phone.moving():
            walk_up(phone.page) if number else phone.tap("Point", exact=True)
        expect(phone.page.locator(".advice-best")).to_be_visible()
        frames += [picture_of(phone) for _ in range(FRAMES_A_THROW)]
    phone.page.locator(".box-key.best").click()
    expect(phone.page.locator(".moment-badge")).to_be_visible()
    first, *rest = frames + [picture_of(phone)] * FRAMES_A_THROW
    first.save(FOLDER / "viewfinder.webp", save_all=True, append_images=rest, duration=FRAME_MS, quality=70)


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        Site(Path(data), {}) as site,
        sync_playwright() as playwright,
    ):
        camera = FakeCamera(Path(data, "camera.y4m"))
        next(camera.throws("viewfinder"))
        browser = launch(playwright, find_chromium(), *camera.flags)
        draw_all(site, browser)
        film_the_viewfinder(site, browser, camera)


if __name__ == "__main__":
    main()
