from contextlib import closing

import cv2
import pytest
from playwright.sync_api import expect

from pipsight.vision import Die, Doubt
from pipsight.vision.watch import TableDie, open_source
from pipsight.webui.services import services
from tests.vision.watch.clips import CLIPS, answers
from tests.vision.watch.streams import NetworkCamera
from tests.webui.actions import eventually
from tests.webui.test_camera import calls


@pytest.fixture
def with_fake_camera(launch_chromium, tmp_path):
    """A browser whose camera shows the Bunco clip's first throw over and over, at half speed."""
    video, rest = tmp_path / "camera.y4m", answers("bunco")[0]["seconds"]
    with closing(open_source(str(CLIPS / "bunco.mp4"))) as source, video.open("wb") as file:
        file.write(b"YUV4MPEG2 W640 H360 F8:1 Ip A1:1 C420jpeg\n")
        for frame in source:
            last = frame.seconds > rest + 0.4
            picture = b"FRAME\n" + cv2.cvtColor(frame.pixels, cv2.COLOR_BGR2YUV_I420).tobytes()
            file.write(picture * (32 if last else 16 if frame.seconds == 0 else 1))
            if last:
                break
    flags = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    browser = launch_chromium(*flags, f"--use-file-for-fake-video-capture={video}")
    yield browser


def sees(site, faces, doubtful=None):
    dice = tuple(
        TableDie(Die(int(face), 0.9, (0, 0, 9, 9), Doubt.LEANING if place == doubtful else None), True, 7)
        for place, face in enumerate(faces)
    )
    calls(services(site.app).cameras, None, dice)


def test_the_browsers_own_camera_keeps_the_score_for_every_phone(site, with_fake_camera, new_phone):
    game = site.start("bunco", ["Ann", "Bo"])
    laptop = new_phone(f"/games/{game}", browser=with_fake_camera, host="localhost", width=1100)
    phone = new_phone(f"/games/{game}")
    laptop.tap("Menu")
    laptop.tap("More", exact=True)
    laptop.tap("Webcam")
    laptop.tap("Use this device's camera")
    laptop.tap("Start playing")

    # A machine that is too slow to see the dice roll asks about them.
    called = laptop.page.locator("#announcer", has_text="1, 4, 6")
    expect(called.or_(laptop.control("Threw 1, 4, 6")).first).to_be_attached()
    if not site.moves(game):
        laptop.play("Threw 1, 4, 6")
    expect(laptop.page.locator(".outline.thrown")).to_have_count(3)
    laptop.tap("Pause the camera")
    phone.expect_text("Paused", "#camera")
    assert set(site.moves(game)) == {"roll 146"}
    phone.expect_text("1, 4, 6")
    expect(phone.page.get_by_alt_text("The table")).to_have_js_property("naturalWidth", 640)

    laptop.tap("Webcam settings")
    laptop.tap("Stop this camera")
    expect(phone.page.locator("#camera")).to_be_hidden()


def test_a_lent_camera_sits_out_a_game_without_dice(site, new_phone):
    laptop = new_phone("/rules", host="localhost")  # The start page would follow the new game by itself.
    laptop.page.evaluate("sessionStorage.setItem('pipsight.camera-on', 'true')")
    laptop.open(f"/games/{site.start('uno-dominos', ['Ann', 'Bo'])}")
    expect(laptop.control("Menu")).to_be_enabled()
    expect(laptop.page.locator("#camera")).to_be_hidden()
    laptop.open(f"/games/{site.start('pig', ['Ann', 'Bo'])}")
    expect(laptop.page.locator("#camera")).to_be_visible()


def test_a_lent_camera_starts_again_when_a_game_is_reopened(site, new_phone):
    laptop = new_phone("/rules", host="localhost")
    laptop.page.evaluate("sessionStorage.setItem('pipsight.camera-on', 'true')")
    laptop.open(f"/games/{site.start('pig', ['Ann', 'Bo'], moves=['roll 4', 'end'])}")
    expect(laptop.page.locator("#camera")).to_be_hidden()
    laptop.play("Undo")
    expect(laptop.page.locator("#camera")).to_be_visible()


def test_a_phone_that_may_not_lend_its_camera_is_told_what_to_do(site, new_phone):
    phone = new_phone(f"/games/{site.start('pig', ['Ann', 'Bo'])}")
    phone.tap("Menu")
    phone.tap("More", exact=True)
    phone.tap("Webcam")
    phone.expect_text("pipsight serve --camera 0")
    phone.check_layout()


class TestWithTheServersCamera:
    @pytest.fixture
    def camera(self):
        with closing(NetworkCamera()) as running:
            yield running

    @pytest.fixture
    def app_options(self, camera):
        return {"camera": camera.address}

    def test_held_throws_take_one_tap_or_key(self, site, new_phone):
        game = site.start("big-roller", ["Ann", "<b>Bo</b>"])
        phone = new_phone(f"/games/{game}")
        held = phone.page.get_by_role("group", name="Question")

        sees(site, "33342", doubtful=4)
        expect(held).to_contain_text("leans too much")
        phone.check_layout()
        phone.tap("Change the 2")
        held.get_by_role("group", name="Change the 2 to").get_by_role("button", name="5").click()
        expect(held).to_be_hidden()

        sees(site, "12466")
        held.get_by_role("button", name="<b>Bo</b>").click()
        expect(held).to_contain_text("Which box does Ann fill?")
        held.get_by_role("group", name="Answers").get_by_role("button").first.press("Enter")
        phone.expect_turn("<b>Bo</b>")
        assert [move.split()[0] for move in site.moves(game)] == ["roll", "score", "roll"]

        phone.tap("Take back")
        phone.expect_turn("Ann")
        sees(site, "111111")
        expect(held).to_be_visible()
        phone.page.keyboard.press("n")
        expect(held).to_be_hidden()
        assert site.moves(game) == ["roll 33345"]

    def test_an_answer_out_of_range_is_kept_and_outlasts_its_page(self, site, new_phone):
        game = site.start("bunco", ["Ann", "Bo"])
        phone = new_phone(f"/games/{game}")
        sees(site, "234", doubtful=2)
        expect(phone.control("Threw 2, 3, 4")).to_be_visible()
        phone.context.set_offline(True)
        phone.tap("Threw 2, 3, 4")
        phone.expect_text("Waiting to send your answer", "#connection")
        expect(phone.page.locator(".question")).to_have_count(0)
        phone.page.goto("about:blank")
        phone.context.set_offline(False)
        phone.open(f"/games/{game}")
        phone.expect_turn("Bo")
        assert site.moves(game) == ["roll 234"]

    def test_a_tv_shows_a_throw_that_was_held_before_it_was_switched_on(self, site, new_phone):
        game = site.start("bunco", ["Ann", "Bo"])
        phone = new_phone(f"/games/{game}")
        sees(site, "1234")
        tv = new_phone("/board", width=1280, height=720)
        tv.expect_text("A throw is waiting for an answer on a phone. 4 dice, not 3", "#trouble")
        phone.play("Leave out the 4")
        expect(tv.page.locator("#trouble")).to_be_hidden()

    def test_a_double_tap_takes_back_one_throw(self, site, new_phone):
        phone = new_phone(f"/games/{(game := site.start('bunco', ['Ann', 'Bo']))}")
        for faces in "146", "1234", "2345":
            sees(site, faces)
        phone.expect_text("One more throw waits")
        phone.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
        phone.tap("Take back")
        expect(phone.page.get_by_text("One more throw waits")).to_be_hidden()
        with phone.posting_nothing():
            phone.page.mouse.down(click_count=2)
            phone.page.mouse.up(click_count=2)
        assert (site.moves(game), site.api("GET", "/camera")["held"]) == (["roll 146"], 1)

    def test_two_people_who_reach_for_take_back_drop_only_the_held_throw(self, site, new_phone):
        phone = new_phone(f"/games/{(game := site.start('bunco', ['Ann', 'Bo']))}")
        for faces in "146", "1234":
            sees(site, faces)
        phone.expect_text("Held")
        with phone.reaching_for("Take back"):
            site.api("POST", "/camera/take-back", {"version": site.api("GET", "/camera")["take_back"]})
            expect(phone.page.locator(".question")).to_be_hidden()
        assert site.moves(game) == ["roll 146"]

    def test_a_double_tap_drops_one_held_throw(self, site, new_phone):
        phone = new_phone(f"/games/{site.start('bunco', ['Ann', 'Bo'])}")
        phone.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
        for faces in "1234", "12345", "123456":
            sees(site, faces)
        phone.expect_text("2 more throws", "#camera")
        phone.page.keyboard.press("n")
        phone.expect_text("One more throw", "#camera")
        phone.control("Not a throw").dispatch_event("click")
        phone.tap("Leave out the 5")
        phone.expect_text("4 dice, not 3", "#camera")
        assert site.api("GET", "/camera")["held"] == 2

    def test_a_question_hides_no_control_on_a_laptop(self, site, new_phone):
        game = site.start("big-roller", ["Ann", "Bo"], moves=["roll 33345"])
        laptop = new_phone(f"/games/{game}", width=1366, height=768)
        sees(site, "12466")
        laptop.expect_text("Whose throw", "#camera")
        laptop.control("Take back").click(trial=True)
        covered = """() => [...document.querySelectorAll("#turn button, #dock button")].filter((button) => {
            const { x, y, width, height } = button.getBoundingClientRect();
            return width && !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }).map((button) => button.ariaLabel ?? button.textContent)"""
        assert laptop.page.evaluate(covered) == []

    def test_the_area_is_dragged_and_a_lost_camera_is_told(self, site, camera, new_phone):
        phone = new_phone(f"/games/{site.start('pig', ['Ann', 'Bo'])}")
        picture = phone.page.get_by_alt_text("The table")
        expect(picture).to_have_js_property("naturalWidth", 160)
        phone.tap("Webcam settings")
        phone.tap("Mark the throwing area")
        box, mouse = picture.bounding_box(), phone.page.mouse
        mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] / 4)
        mouse.down()
        mouse.move(box["x"] + box["width"] + 9, box["y"] + box["height"] * 3 / 4)
        mouse.up()
        area = eventually(lambda: site.api("GET", "/camera")["area"])
        assert area == pytest.approx([0.25, 0.25, 1, 0.75], abs=0.02)

        camera.plugged_in = False
        phone.expect_text("The game goes on by photo or by hand", "#camera")
        phone.tap("Dismiss")
        expect(phone.page.locator("#camera")).to_be_hidden()
        phone.roll("4")
        camera.plugged_in = True
        expect(picture).to_be_visible()
