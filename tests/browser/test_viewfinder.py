"""Pointing the phone at the dice, through Chromium's fake camera and the real reader."""

from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from pipsight.vision import Doubt
from pipsight.vision.watch import open_source
from tests.browser.renders import clear_photos
from tests.vision.watch.clips import CLIPS, answers

STEADY_SECONDS = 1.0
WITH_A_TORCH = """() => {
    window.torches = [];
    MediaStreamTrack.prototype.getCapabilities = () => ({ torch: true });
    MediaStreamTrack.prototype.applyConstraints = async ({ advanced }) => torches.push(advanced[0].torch);
}"""
LATER = "const now = Date.now; Date.now = () => now() + 5000"
SPY_ON_THE_GUARD = """() => new MutationObserver(() => {
    window.guarded ||= getComputedStyle(document.querySelector("main")).pointerEvents === "none";
}).observe(document.body, { attributes: true })"""
# Keeps the answer that enters a throw from the page until `letGo()`, and notes what each frame was sent to.
HOLD_THE_ENTRY = """() => {
    const send = fetch;
    window.sent = [];
    window.fetch = async (path, options) => {
        if (!path.includes("viewfinder")) return send(path, options);
        sent.push(path);
        const sight = await (await send(path, options)).json();
        if (sight.outcome?.entered) await new Promise((resolve) => (window.letGo = resolve));
        return Response.json(sight);
    };
}"""
TRACK = "document.querySelector('video').srcObject.getVideoTracks()[0]"


class FakeCamera:
    """Chromium reads the file whenever a page opens the camera, so a throw shows for as long as needed."""

    def __init__(self, file):
        self._file = file
        self.flags = (
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream",
            f"--use-file-for-fake-video-capture={file}",
        )

    def throws(self, clip, light=1.0):
        """Loads each throw of a clip in turn, swaying to and fro, and yields its faces."""
        with closing(open_source(str(CLIPS / f"{clip}.mp4"))) as source:
            frames = list(source)
        for throw in answers(clip):
            steady = [each.pixels for each in frames if 0 < throw["until"] - each.seconds <= STEADY_SECONDS]
            lit = [cv2.convertScaleAbs(each, alpha=light) for each in steady]
            self._load(b"W640 H360", (cv2.cvtColor(each, cv2.COLOR_BGR2YUV_I420) for each in lit + lit[::-1]))
            yield "".join(map(str, throw["thrown"]))

    def pans_off(self, clip):
        """From a clip's first throw to bare ground beside it, and back, for ever. Returns the faces."""
        throw = answers(clip)[0]
        with closing(open_source(str(CLIPS / f"{clip}.mp4"))) as source:
            dice = next(each.pixels for each in source if each.seconds >= throw["until"] - STEADY_SECONDS / 2)
        marks = cv2.resize(np.random.default_rng(0).uniform(0.7, 1.3, (24, 42)), (640, 360))
        ground = np.hstack([dice, (marks[..., None] * np.median(dice, (0, 1))).clip(0, 255).astype(np.uint8)])
        way = [*[0] * 4, *range(0, 640, 20), *[640] * 14]
        views = (
            cv2.cvtColor(ground[:, left : left + 640], cv2.COLOR_BGR2YUV_I420) for left in way + way[::-1]
        )
        self._load(b"W640 H360", views)
        return throw["thrown"]

    def _load(self, size, pictures):
        draft, header = self._file.with_suffix(".part"), b"YUV4MPEG2 %s F8:1 Ip A1:1 C420jpeg\n" % size
        draft.write_bytes(b"FRAME\n".join([header, *(each.tobytes() for each in pictures)]))
        draft.replace(self._file)

    def shows(self, photo):
        pixels = cv2.cvtColor(cv2.resize(cv2.imread(str(photo)), (640, 480)), cv2.COLOR_BGR2YUV_I420)
        self._load(b"W640 H480", [pixels])


def play_by_last_throws(screen, frame, camera, photos):
    """Big Roller alone, from set-up. Returns the throws that were shown, as moves.

    Each photo has its own ground, and some come round again, so any question gets its first answer.
    """
    screen.get_by_label("Add a name").fill("Ann")
    screen.get_by_label("Last throw only").check()
    screen.get_by_role("button", name="Start the game").click()
    best, answer = (
        screen.locator(".box-key.best"),
        screen.locator(".answers .primary, .answers :text('new throw')"),
    )
    shown = list(islice(cycle(photos), 13))
    for turn, photo in enumerate(shown):
        camera.shows(photo.path)
        walk_up(frame()) if turn else screen.get_by_role("button", name="Point", exact=True).click()
        while best.or_(answer).first.wait_for() or not best.is_visible():
            answer.first.dispatch_event("click")
            answer.first.wait_for(state="hidden")
        best.press("Enter")
        best.wait_for(state="hidden")
    return [f"roll {''.join(map(str, photo.values))} final" for photo in shown]


def walk_up(page):
    """The screen was locked while the dice were thrown."""
    page.evaluate(f"() => {{ {LATER}; }}")
    page.evaluate("""() => {
        for (const value of [true, false]) {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }
    }""")


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    return FakeCamera(tmp_path_factory.mktemp("camera") / "camera.y4m")


@pytest.fixture(scope="module")
def with_camera(launch_chromium, camera):
    next(camera.throws("viewfinder"))
    with closing(launch_chromium(*camera.flags)) as browser:
        yield browser


@pytest.fixture
def open_game(site, new_phone, with_camera):
    def start(name, players, **screen):
        game = site.start(name, players)
        return game, new_phone(f"/games/{game}", browser=with_camera, host="localhost", **screen)

    return start


def test_a_whole_game_of_bunco_takes_no_tap_after_the_first(site, camera, open_game):
    game, phone = open_game("bunco", ["Ann", "Bo"])
    thrown = []
    for faces in camera.throws("viewfinder-bunco"):
        with phone.moving():
            walk_up(phone.page) if thrown else phone.tap("Point", exact=True)
        thrown.append(f"roll {faces}")
    assert (site.moves(game), site.state(game)["finished"]) == (thrown, True)
    expect(phone.page.locator(".viewfinder")).to_have_count(0)


def test_a_whole_lawn_game_by_last_throws(site, camera, new_phone, with_camera, reader):
    page = new_phone("/new?game=big-roller", browser=with_camera, host="localhost").page
    thrown = play_by_last_throws(page, lambda: page, camera, clear_photos(reader, 5, bool))
    game = page.url.rpartition("/")[2]
    assert (site.moves(game)[::2], site.state(game)["finished"]) == (thrown, True)


def test_a_turn_of_three_throws_is_one_tap_with_its_keeps_lit_and_logged(site, camera, open_game):
    game, phone = open_game("big-roller", ["Grandma Rose", "Grandpa Christopher"], height=640)
    for number, _ in enumerate(camera.throws("viewfinder")):
        with phone.moving():
            walk_up(phone.page) if number else phone.tap("Point", exact=True)
        if number == 1:
            expect(phone.page.locator('.viewfinder .outline.keep[data-face="3"]')).to_have_count(4)
            phone.check_layout()
            boxes = phone.page.locator(".box-picker").bounding_box()
            assert boxes["y"] + boxes["height"] <= phone.page.locator(".dock").bounding_box()["y"]
    phone.play("Score 50")
    phone.reload()
    expect(phone.page.locator(".viewfinder")).to_have_attribute("data-status", "entered")
    assert site.moves(game) == ["roll 13345", "keep 33", "roll 336", "keep 3333", "roll 3", "score big-roll"]

    phone.tap("Read", exact=True)
    phone.control("Same throw").wait_for()
    phone.tap("Same throw")
    expect(phone.page.locator(".viewfinder")).to_be_visible()
    phone.page.evaluate(
        "() => { const now = performance.now.bind(performance); performance.now = () => now() + 6e5; }"
    )
    phone.tap("Wake the camera")
    expect(phone.page.locator(".viewfinder")).to_have_attribute("data-status", "entered")
    assert len(site.moves(game)) == 6


def test_slots_stay_filled_on_a_walk_and_are_tapped_to_fill_or_mend_them(site, camera, open_game):
    faces = camera.pans_off("viewfinder-bunco")
    game, phone = open_game("big-roller", ["Ann", "Bo"])
    page, slots = phone.page, phone.page.locator(".slots")
    with phone.moving():
        site.move(game, "roll 22266 final")
    phone.tap("Point", exact=True)
    expect(slots.locator(".die-flag .icon")).to_have_count(3)
    phone.check_layout()
    expect(page.locator(".viewfinder .outline")).to_have_count(0, timeout=15_000)
    expect(slots.get_by_role("button", name="Add a die")).to_have_count(2)
    for filled in 4, 5:
        slots.get_by_role("button", name="Add a die").first.click()
        phone.tap("6", exact=True)
        expect(slots.locator(".die-flag .icon")).to_have_count(filled)
        if filled == 4:  # The last player's box, from another phone, empties no slot.
            with phone.moving():
                site.move(game, "score full-house")
    page.locator(".box-picker").wait_for(timeout=20_000)
    assert site.moves(game)[2:] == [f"roll {''.join(map(str, faces))}66 final"]

    slots.get_by_role("button", name="Change the 6").first.click()
    phone.play("1", exact=True)
    assert site.state(game)["dice"] == sorted([*faces, 1, 6])


def test_the_next_player_can_point_while_a_box_is_due(site, camera, open_game):
    faces = next(camera.throws("viewfinder"))
    game, phone = open_game("big-roller", ["Ann", "Bo"])
    with phone.moving():
        site.move(game, "roll 22266 final")
    phone.check_layout()
    phone.tap("Point", exact=True)
    phone.expect_text("Which box does Ann fill", ".question")
    with phone.moving():
        phone.page.locator(".answers .primary").click()
    assert site.moves(game)[2:] == [f"roll {faces} final"]


def test_dice_that_were_taken_back_say_how_to_count_them_again(site, camera, open_game):
    faces = next(camera.throws("viewfinder"))
    game, phone = open_game("big-roller", ["Ann", "Bo"])
    phone.play("Point", exact=True)
    phone.play("Undo")
    phone.expect_text("To count these dice, tap Read")
    phone.tap("Read", exact=True)
    phone.play(f"Threw {', '.join(faces)}")
    assert site.moves(game) == [f"roll {faces}"]


def test_a_camera_that_is_refused_gives_way_to_photos(open_game):
    _, phone = open_game("bunco", ["Ann", "Bo"])
    phone.page.evaluate("""() => {
        navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError"));
    }""")
    phone.tap("Point", exact=True)
    phone.expect_text("not allowed to use the camera", "#turn")
    expect(phone.control("Photo", exact=True)).to_be_visible()
    phone.tap("Dismiss")
    expect(phone.control("Point", exact=True)).to_be_visible()


def test_it_waits_to_be_woken_in_the_next_game_and_stays_shut_in_one_without_dice(site, camera, open_game):
    throws = camera.throws("viewfinder-bunco")
    next(throws)
    _, phone = open_game("bunco", ["Ann", "Bo"])
    phone.play("Point", exact=True)
    phone.open(f"/games/{site.start('uno-dominos', ['Ann', 'Bo'])}")
    phone.expect_text("opening doublet")
    expect(phone.page.locator(".viewfinder")).to_have_count(0)
    game, faces = site.start("bunco", ["Ann", "Bo"]), next(throws)
    phone.open(f"/games/{game}")
    phone.play("Wake the camera")
    assert site.moves(game) == [f"roll {faces}"]


def test_the_torch_is_offered_in_the_dark_and_lit_again_after_a_locked_screen(camera, open_game):
    next(camera.throws("viewfinder-bunco", light=0.06))
    _, phone = open_game("bunco", ["Ann", "Bo"])
    phone.page.evaluate(WITH_A_TORCH)
    phone.tap("Point", exact=True)
    phone.tap("Torch")
    expect(phone.control("Torch")).to_have_attribute("aria-pressed", "true")
    track = phone.page.evaluate_handle(TRACK)
    phone.lock()
    assert track.evaluate("(track) => track.readyState") == "ended"
    phone.unlock()
    phone.page.wait_for_function("() => torches.join() === 'true,true'")


def test_it_goes_on_after_a_call_a_lost_camera_and_a_turn_of_the_phone(site, camera, open_game):
    throws = camera.throws("viewfinder-bunco")
    thrown = [next(throws)]
    game, phone = open_game("bunco", ["Ann", "Bo"])
    picture = phone.page.locator(".viewfinder")
    phone.play("Point", exact=True)

    phone.page.evaluate(f"""() => {{
        Object.defineProperty({TRACK}, "muted", {{ value: true, configurable: true }});
        document.querySelector("video").pause();
    }}""")
    expect(picture).to_contain_text("The camera has stopped")
    expect(picture.locator(".outline")).to_have_count(0)
    phone.page.evaluate(f"delete {TRACK}.muted")
    expect(picture).to_have_attribute("data-status", "entered")

    phone.page.set_viewport_size({"width": 740, "height": 360})
    thrown.append(next(throws))
    with phone.moving():
        phone.page.evaluate(f"() => {{ {LATER}; {TRACK}.stop(); }}")
    phone.check_layout()
    expect(picture).to_be_in_viewport(ratio=0.99)
    assert site.moves(game) == [f"roll {faces}" for faces in thrown]


def with_dice_leaning(read):
    def leaning(*arguments, **named):
        reading = read(*arguments, **named)
        return replace(reading, dice=tuple(replace(die, doubt=Doubt.LEANING) for die in reading.dice))

    return leaning


@pytest.mark.parametrize("touched", [False, True])
def test_a_better_view_settles_a_question_until_it_is_touched(site, camera, open_game, monkeypatch, touched):
    faces = next(camera.throws("viewfinder-bunco"))
    game, phone = open_game("bunco", ["Ann", "Bo"])
    with monkeypatch.context() as from_the_side:
        from_the_side.setattr(site.reader, "read", with_dice_leaning(site.reader.read))
        phone.tap("Point", exact=True)
        expect(phone.page.locator(".still-looking video")).to_be_visible()
        phone.page.evaluate(SPY_ON_THE_GUARD)
        if touched:
            phone.tap("Change the")
            expect(phone.page.locator(".still-looking")).to_have_count(0)
    if touched:
        phone.tap("Back", exact=True)
        assert site.moves(game) == []
        phone.tap("Threw")
    expect(phone.page.locator(".viewfinder")).to_have_attribute("data-status", "entered")
    assert site.moves(game) == [f"roll {faces}"]
    assert phone.page.evaluate("guarded") is not touched


def test_a_question_does_not_outlive_a_throw_that_went_in_as_it_was_touched(
    site, camera, open_game, monkeypatch
):
    faces = next(camera.throws("viewfinder-bunco"))
    game, phone = open_game("bunco", ["Ann", "Bo"])
    phone.page.evaluate(HOLD_THE_ENTRY)
    with monkeypatch.context() as from_the_side:
        from_the_side.setattr(site.reader, "read", with_dice_leaning(site.reader.read))
        phone.tap("Point", exact=True)
        expect(phone.page.locator(".still-looking video")).to_be_visible()
    phone.page.wait_for_function("() => Boolean(window.letGo)")
    phone.tap("Change the")
    phone.page.evaluate("letGo()")
    phone.expect_text("had just become sure", "#toasts")
    expect(phone.page.locator(".question")).to_have_count(0)
    assert site.moves(game) == [f"roll {faces}"]


def test_read_tapped_as_the_throw_goes_in_asks_nothing(camera, open_game):
    next(camera.throws("viewfinder-bunco"))
    _, phone = open_game("bunco", ["Ann", "Bo"])
    phone.page.evaluate(HOLD_THE_ENTRY)
    phone.tap("Point", exact=True)
    phone.page.wait_for_function("() => Boolean(window.letGo)")
    phone.tap("Read", exact=True)
    phone.page.evaluate("() => { sent.length = 0; letGo(); }")
    assert "shutter" not in phone.page.wait_for_function("() => sent[0]").json_value()


def test_sure_dice_whose_question_was_put_aside_say_that_they_are_not_in(site, camera, open_game):
    next(camera.throws("viewfinder"))
    game, phone = open_game("big-roller", ["Ann", "Bo"])
    with phone.moving():
        site.move(game, "roll 22266")
    phone.tap("Point", exact=True)
    phone.expect_text("Whose throw", ".question")
    phone.tap("Look again")
    phone.expect_text("tap Read", ".viewfinder")
    assert site.moves(game) == ["roll 22266"]
