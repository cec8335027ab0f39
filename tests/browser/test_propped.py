"""A phone that is propped up: found, aimed, and followed from afar."""

from contextlib import closing
from functools import partial

import cv2
import pytest
from playwright.sync_api import expect

from models.training.clips.perspective.propped import from_a_chair
from pipsight.scoring import Source
from pipsight.scoring.phrases import phrase
from pipsight.scoring.throws.observation import Observation, SeenDie
from pipsight.vision import Die
from pipsight.vision.watch import TableDie
from pipsight.vision.watch.throw import Departure
from pipsight.webui.services import services
from tests.browser.test_afar import TWO_CAMERAS
from tests.browser.test_viewfinder import TRACK, FakeCamera
from tests.webui.actions import eventually
from tests.webui.test_camera import calls

A_VOICE_AND_A_BATTERY = """
    window.said = [];
    speechSynthesis.speak = ({ text }) => said.push(text);
    window.battery = Object.assign(new EventTarget(), { level: 0.9, charging: false });
    navigator.getBattery = async () => battery;
    Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: false } });
    addEventListener("click", () => (navigator.userActivation.hasBeenActive = true), true);
"""


def chair_camera(folder):
    picture = cv2.cvtColor(next(from_a_chair("aim 3")).shots[-1].picture(1280), cv2.COLOR_BGR2YUV_I420)
    (video := folder / "chair.y4m").write_bytes(
        b"YUV4MPEG2 W1280 H720 F2:1 Ip A1:1 C420jpeg\nFRAME\n" + picture.tobytes()
    )
    return FakeCamera(video)


@pytest.fixture
def browser(launch_chromium, tmp_path):
    with closing(launch_chromium(*chair_camera(tmp_path).flags)) as running:
        yield running


def sees(site, game, faces, gone=""):
    dice = tuple(TableDie(Die(int(face), 0.9, (0, 0, 9, 9)), True, 7) for face in faces)
    left = tuple(Departure(8, int(face), 0.0, (0, 0, 9, 9)) for face in gone)
    calls(services(site.app).cameras, game, dice, left)


def hears(phone, text):
    phone.page.wait_for_function("(text) => said.some((each) => each.includes(text))", arg=text)


def test_it_is_aimed_and_then_followed_from_afar(site, new_phone, browser):
    game = site.start("big-roller", ["Ann", "Bo"])
    phone = new_phone(f"/games/{game}", browser=browser, host="localhost")
    phone.page.add_init_script(A_VOICE_AND_A_BATTERY)
    phone.reload()
    phone.tap("Prop it up")
    expect(phone.page.locator(".aiming .outline")).to_have_count(5)
    expect(phone.page.locator(".camera-readable")).to_be_visible()
    hears(phone, phone.page.locator(".aiming-word").inner_text())
    phone.check_layout()
    phone.tap("Mark the throwing area")
    box, mouse = phone.page.locator(".camera-picture").bounding_box(), phone.page.mouse
    mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] / 4)
    mouse.down()
    mouse.move(box["x"] + box["width"] + 5, box["y"] + box["height"] + 5)
    mouse.up()
    phone.control("Watch the whole picture").wait_for()
    phone.tap("Start playing")

    phone.expect_text("Waiting", ".large-foot")
    assert site.moves(game) == []
    sees(site, game, "33345")
    phone.expect_text("Ann", ".large-name")
    expect(phone.page.locator(".large-stage > .dice .die")).to_have_count(5)
    hears(phone, "Keep 3, 3")
    assert phone.page.locator(".large-stage > .dice .die").first.bounding_box()["width"] > 70
    phone.check_layout()
    sees(site, game, "12466")
    phone.expect_text("Whose throw", ".large-stage")
    hears(phone, "Whose throw")
    assert phone.page.locator(".found-die .die").first.bounding_box()["width"] > 70
    phone.check_layout()
    phone.page.evaluate("said.length = 0")
    sees(site, game, "11245")
    hears(phone, "Whose throw")
    site.api(
        "POST",
        f"/games/{game}/camera/take-back",
        {"version": site.api("GET", f"/games/{game}/camera")["take_back"]},
    )
    phone.tap("Not a throw")
    sees(site, game, "16", gone="45")
    kept = phone.page.locator(".large-stage .assumed-keep")
    expect(kept.locator('.die[data-face="3"]')).to_have_count(3)
    expect(kept.get_by_role("button", name="Change the keep")).to_be_in_viewport()
    phone.check_layout()

    phone.page.evaluate("() => { battery.level = 0.15; battery.dispatchEvent(new Event('levelchange')); }")
    phone.expect_text("The battery is low", ".large-screen")
    hears(phone, "The battery is low")
    site.api("POST", f"/games/{game}/camera", {"paused": True})
    hears(phone, "Paused")
    phone.tap("Resume the camera")
    phone.expect_text("Waiting", ".large-foot")
    phone.tap("Controls")
    phone.expect_turn("Ann")

    game = site.start("big-roller", ["Ann", "Bo"], {"no-touch": "yes"})
    phone.open(f"/games/{game}")
    phone.expect_text("Waiting", ".large-foot")
    phone.tap("Tap for sound")
    expect(phone.control("Tap for sound")).to_be_hidden()
    area = eventually(lambda: services(site.app).cameras.status(game).area)
    assert area == pytest.approx([0.25, 0.25, 1, 1], abs=0.02)
    for faces in "22333", "12466":
        sees(site, game, faces)
    phone.expect_text("Bo", ".large-name")
    phone.expect_text("Ann scores 25 in Full house.", ".large-stage")

    game = site.start("blackjack", ["Ann", "Bo"], {"rounds": 1}, ["roll 456", "stand", "roll 566"])
    phone.open(f"/games/{game}")
    phone.expect_text("Waiting", ".large-foot")
    site.move(game, "stand")
    phone.expect_text("Bo wins", "#banner h1")
    with services(site.app).cameras.scorer(game) as scorer:
        scorer.add(Observation((SeenDie(6),), watched=True, landed_at=3))
    phone.expect_text("Whose throw", ".large-stage")
    expect(phone.page.locator(".moment-stage")).to_have_css("display", "none")
    phone.reload()
    phone.expect_text("Whose throw", ".large-stage")
    phone.play("Bo, in that turn")
    phone.control("Play again").click(trial=True)


def test_a_restart_ends_no_aiming_and_forgets_no_area(site, new_phone, browser):
    phone = new_phone(
        f"/games/{(game := site.start('pig', ['Ann', 'Bo']))}", browser=browser, host="localhost"
    )
    phone.page.evaluate(f"() => {{ {A_VOICE_AND_A_BATTERY} }}")
    phone.page.evaluate("localStorage.setItem('pipsight.camera-area', '[0, 0.25, 1, 1]')")
    phone.tap("Prop it up")
    phone.page.locator(".aiming .outline").first.wait_for()
    site.stop()
    hears(phone, "The camera has stopped")
    phone.control("Stop this camera").click(trial=True)
    site.start_again()
    hears(phone, "The camera is back")
    status = partial(site.api, "GET", f"/games/{game}/camera")
    assert eventually(lambda: status()["aim"]) and status()["area"] == [0, 0.25, 1, 1]

    site.api("POST", f"/games/{game}/camera/sender")
    phone.expect_text("taken over")
    services(site.app).cameras.of(game).lose(phrase("No camera is on."))
    phone.expect_text("No camera is on.")


def test_a_game_whose_camera_has_gone_offers_to_prop_it_up_again(site, new_phone, browser):
    game = site.start("pig", ["Ann", "Bo"])
    services(site.app).games.play(game, ["roll 4"], 0, Source.CAMERA)
    phone = new_phone(f"/games/{game}", browser=browser, host="localhost")
    expect(phone.control("Prop it up")).to_be_in_viewport()
    phone.check_layout()
    phone.roll("3")
    expect(phone.control("Prop it up")).to_be_hidden()


A_SLOW_VOICE = """
    window.said = [];
    speechSynthesis.speak = ({ text }) => text && said.push(text);
    speechSynthesis.cancel = () => said.splice(0);
    Object.defineProperty(speechSynthesis, "speaking", { get: () => said.length > 0 });
    Object.defineProperty(speechSynthesis, "pending", { get: () => said.length > 1 });
    localStorage.setItem("pipsight.speak", "true");
"""


@pytest.mark.parametrize("app_options", [{"computer_pace": 3600}])
def test_the_computers_throws_do_not_cut_off_the_call_before_them(site, new_phone):
    game = site.start("pig", ["Ann", {"name": "Robo", "computer": "hard"}], moves=["roll 4"])
    phone = new_phone(f"/games/{game}", locale="en")
    phone.page.evaluate(f"() => {{ {A_SLOW_VOICE} }}")
    phone.play("Hold 4")
    for move in "roll 5", "roll 6", "hold":
        with phone.moving():
            services(site.app).games.play(game, [move], site.state(game)["version"], Source.COMPUTER)
    calls = ["Ann banks 4 and has 4. Robo to play.", "Robo banks 11 and has 11. Ann to play."]
    assert phone.page.evaluate("said") == calls


# WebKit applies only the first set of advanced constraints.
AS_AN_IPHONE_WITH_A_TORCH = """() => {
    const track = MediaStreamTrack.prototype, { getCapabilities, applyConstraints } = track;
    track.getCapabilities = function () { return { ...getCapabilities.call(this), torch: true }; };
    track.applyConstraints = function ({ advanced: [{ torch, ...first }] }) {
        return applyConstraints.call(this, { advanced: [first] });
    };
}"""


def test_a_lens_is_zoomed_and_switched_while_it_is_aimed(site, new_phone, launch_chromium):
    with closing(launch_chromium(*TWO_CAMERAS)) as browser:
        game = site.start("pig", ["Ann", "Bo"], moves=["roll 4"])
        laptop = new_phone(f"/games/{game}", browser=browser, host="localhost", width=1100)
        # The browser's imitated prompt grants the camera, but not its zoom.
        target = laptop.context.new_cdp_session(laptop.page).send("Target.getTargetInfo")["targetInfo"]
        granted = ["videoCapture", "cameraPanTiltZoom"]
        browser.new_browser_cdp_session().send(
            "Browser.grantPermissions",
            {"permissions": granted, "browserContextId": target["browserContextId"]},
        )
        laptop.page.evaluate(AS_AN_IPHONE_WITH_A_TORCH)
        laptop.tap("Menu")
        laptop.tap("Prop it up")
        laptop.tap("Zoom: 1×")
        laptop.page.wait_for_function(f"() => {TRACK}.getSettings().zoom === 150")
        first = laptop.page.evaluate(f"{TRACK}.label")
        laptop.tap("Switch camera")
        laptop.page.wait_for_function(
            f"(first) => document.querySelector('video')?.srcObject && {TRACK}.label !== first", arg=first
        )
        expect(laptop.control("Zoom: 1×")).to_be_visible()
        laptop.tap("Stop this camera")
        laptop.expect_turn("Ann")
        assert eventually(lambda: not services(site.app).cameras.status(game).aiming)
