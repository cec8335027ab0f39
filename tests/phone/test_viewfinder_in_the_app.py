"""Chromium's fake camera, with no server."""

from contextlib import closing
from itertools import islice

import pytest

from tests.browser.chromium import find_chromium
from tests.browser.conftest import without_a_browser
from tests.browser.renders import clear_photos
from tests.browser.test_viewfinder import FakeCamera, play_by_last_throws, walk_up
from tests.contract.released import eventually
from tests.phone.device import Device
from tests.playwright_driver import playwright

# Each frame that may be read takes long, as it does on a phone while dice roll.
_NOTE_THE_FRAMES = """() => {
  const send = pipsightShell.send;
  window.sent = [];
  pipsightShell.send = async (method, path, body) => {
    const answer = await send(method, path, body);
    if (!/(frames|viewfinder)[?]/.test(path)) return answer;
    const query = new URLSearchParams(path.split("?")[1]);
    sent.push({ ms: Number(query.get("ms")), late: query.has("late"), status: answer.status });
    if (!query.has("late")) await new Promise((go) => setTimeout(go, 350));
    return answer;
  };
}"""


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    camera = FakeCamera(tmp_path_factory.mktemp("camera") / "camera.y4m")
    next(camera.throws("viewfinder-bunco"))
    return camera


@pytest.fixture(scope="module")
def tab(static_site, camera, tmp_path_factory):
    chromium = find_chromium() or without_a_browser("needs Chromium on the PATH")
    static_site.stop()
    static_site.replaced.clear()
    with closing(Device(playwright(), chromium, tmp_path_factory.mktemp("profile"), *camera.flags)) as device:
        yield device.open(static_site.start().address)
        assert device.faults == []


def test_throws_of_bunco_take_no_tap_after_the_first(tab, camera):
    game, thrown = tab.start("bunco"), []
    tab.go(game.removeprefix("api/"))
    point = tab.screen.get_by_role("button", name="Point", exact=True)
    for faces in islice(camera.throws("viewfinder-bunco"), 3):
        walk_up(tab.page.frames[-1]) if thrown else point.click()
        thrown.append(f"roll {faces}")
        tab.screen.locator("#announcer > :not(.heard)").wait_for(state="attached")
        tab.screen.locator("#announcer > *").evaluate("(call) => call.classList.add('heard')")
    assert [step["move"] for step in tab.ok("GET", game)["moves"]] == thrown


def test_a_whole_lawn_game_by_last_throws(tab, camera, reader):
    # The set-up would seat the last game's players, and the viewfinder would stay on.
    for game in tab.ok("GET", "api/games")["games"]:
        tab.ok("DELETE", f"api/games/{game['id']}")
    tab.go("")
    tab.evaluate("sessionStorage.clear()")
    tab.go("new?game=big-roller")
    thrown = play_by_last_throws(
        tab.screen, lambda: tab.page.frames[-1], camera, clear_photos(reader, 5, bool)
    )
    game = f"api/games/{tab.ok('GET', 'api/games')['current']}"
    moves = [step["move"] for step in tab.ok("GET", f"{game}/moves")["moves"]]
    assert (moves[::2], tab.ok("GET", game)["finished"]) == (thrown, True)


def _statuses_with_late_frames(tab):
    eventually(
        lambda: tab.evaluate("sent.some(({ late }, place) => late && sent[place + 1]?.late === false)")
    )
    sent = tab.evaluate("sessionStorage.clear(), sent")
    assert [frame["ms"] for frame in sent] == sorted(frame["ms"] for frame in sent)
    return {frame["status"] for frame in sent}


def test_a_propped_up_camera_goes_on_filming_while_a_frame_is_read(tab):
    game = tab.start("bunco")
    tab.evaluate(_NOTE_THE_FRAMES)
    tab.evaluate("sessionStorage.setItem('pipsight.camera-on', 'true')")
    tab.go(game.removeprefix("api/"))
    assert _statuses_with_late_frames(tab) == {200, 204}


def test_the_viewfinder_does_so_too_while_it_lacks_dice(tab, camera):
    next(camera.throws("viewfinder-bunco"))
    game = tab.start("big-roller")
    tab.go(game.removeprefix("api/"))
    tab.evaluate(_NOTE_THE_FRAMES)
    tab.screen.get_by_role("button", name="Point", exact=True).click()
    assert _statuses_with_late_frames(tab) == {200}
