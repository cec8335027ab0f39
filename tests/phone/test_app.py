"""The installed app in Chromium, with no network."""

import inspect
import io
import json
from collections import Counter
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pipsight.service.history.links import link_to
from pipsight.vision.watch import open_source
from pipsight.webui.hosts.phone import opencv
from tests.contract.released import CLIP, ONE_DIE, eventually
from tests.phone import opencv_cases
from tests.phone.conftest import DAMAGED_AT_FIRST
from tests.phone.releases import release_of

# A worker of the test's own, with the app's Python and OpenCV.js.
_PROBE = b"""
import { OpenCv } from "./opencv.js";
import { BYTECODE, startPython } from "./python.js";
import { Scratch } from "./scratch.js";
onmessage = async ({ data: [version, code] }) => {
  try {
    const python = await startPython(new Scratch(BYTECODE, version));
    const standIn = python.pyimport("pipsight.webui.hosts.phone.opencv");
    await standIn.connect(new OpenCv(() => python._module.HEAPU8));
    postMessage(python.runPython(code));
  } catch (error) {
    postMessage(String(error));
  }
};"""
_ASK_THE_PROBE = """(message) => new Promise((resolve) => {
  const worker = new Worker("workers/probe.js", { type: "module" });
  worker.onmessage = ({ data }) => { worker.terminate(); resolve(data); };
  worker.onerror = (event) => resolve(`The worker failed: ${event.message}`);
  worker.postMessage(message);
})"""

# Holds back Python's start and the set-up page, each until the test lets it go.
_HOLD_BACK = """
  window.letGo = {};
  const gates = ["start", "new"].map((name) => [name, new Promise((open) => (letGo[name] = open))]);
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (call, ...more) {
    const gate = gates.find(([name]) => (call.argument?.path ?? call.name)?.startsWith(name));
    gate ? gate[1].then(() => post.call(this, call, ...more)) : post.call(this, call, ...more);
  };
"""
_SHORTEN_LONG_WAITS = """
  const wait = setTimeout;
  window.setTimeout = (job, ms, ...more) => wait(job, ms === 90_000 ? 100 : ms, ...more);
"""
_SHELVED_QUESTION = """async (game) => {
  const { shelved } = await import("./app/static/js/photo/shelf.js");
  return (await shelved(game))?.outcome?.question;
}"""
_KEPT_HOME_PAGE = "import('./shell/memory.js').then(({ recall }) => recall('home page')?.html ?? '')"
_FRAME_TEXT = "document.querySelector('iframe').contentDocument.body.textContent"


def jpeg(picture, **options):
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=92, **options)
    return file.getvalue()


def test_a_broken_download_goes_on_where_it_stopped(first_visit):
    large = Counter(name for name in first_visit.asked if name.startswith(("runtime/", "models/")))
    assert large.pop(DAMAGED_AT_FIRST) > 1
    assert set(large.values()) == {1}
    assert first_visit.strays == []


def restart_with_a_tap_on_a_stale_home_page(device, tab, address):
    """The tap's page is held back until the home page has caught up, which must not cancel it."""
    tab.go("")
    eventually(lambda: tab.evaluate(_KEPT_HOME_PAGE))
    stale = tab.evaluate("JSON.stringify(localStorage)")
    game = tab.start(players=("Latecomer", "Bob"))
    device.close()
    tab = device.open(address, f"Object.assign(localStorage, {stale}); {_HOLD_BACK}")
    tab.screen.locator("a[href='new?game=big-roller']").click()
    assert "Latecomer" not in tab.evaluate(_FRAME_TEXT)
    tab.evaluate("letGo.start()")
    eventually(lambda: "Latecomer" in tab.evaluate(_FRAME_TEXT))
    tab.ok("DELETE", game)
    tab.evaluate("letGo.new()")
    return tab


def test_big_roller_by_photo_after_a_restart(device, tab, static_site, fixture_photos):
    tab = restart_with_a_tap_on_a_stale_home_page(device, tab, static_site.address)
    screen = tab.screen
    screen.get_by_role("textbox").first.fill("Åsa")
    worker = tab.worker()
    screen.get_by_role("textbox").first.press("Enter")
    screen.get_by_role("button", name="Start the game").click()
    screen.locator("#dock button").first.wait_for()
    photo = next(iter(fixture_photos(values="33345")))
    screen.locator("#gallery-input").set_input_files(photo.path)
    game = "api/games/" + tab.ok("GET", "api/games")["current"]
    state = eventually(lambda: (state := tab.ok("GET", game))["advice"] and state)
    assert (state["dice"], state["advice"][0]["move"]) == ([3, 3, 3, 4, 5], "keep 333")
    screen.get_by_role("button", name="Keep").first.wait_for()

    tab.play_to_the_end(game)
    screen.get_by_role("link", name="Review").click()
    screen.get_by_role("heading", name="The review").wait_for()
    screen.get_by_role("heading", name="Åsa", exact=True).wait_for()

    tab.page.evaluate("history.back()")
    screen.get_by_role("link", name="Review").wait_for()
    assert tab.worker() is worker


def test_a_game_arrives_by_its_link(tab, static_site):
    game = tab.start()
    tab.move(game, "roll 5")
    link = tab.ok("GET", f"{game}/link?to={static_site.address.replace('%', '%25')}")["link"]
    tab.ok("DELETE", game)
    tab.page.goto(link)
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.screen.get_by_role("button", name="Copy the link").click()
    tab.screen.get_by_text("The link is copied.").wait_for()
    assert tab.page.evaluate("navigator.clipboard.readText()") == link
    tab.screen.get_by_role("button", name="Play on here").click()
    tab.screen.locator("#dock button").first.wait_for()
    assert tab.ok("GET", game)["last"]["move"] == "roll 5"


def test_a_game_that_went_two_ways_is_kept_both_ways_and_says_so(tab):
    game = tab.start()
    tab.move(game, "roll 2")
    export = tab.ok("GET", f"{game}/export.json")
    export["games"][0]["log"][0][0] = "roll 5"
    link = link_to("https://example.org/", json.dumps(export))

    tab.go("receive")
    tab.screen.get_by_role("textbox").fill(link)
    tab.screen.get_by_role("button", name="Open", exact=True).click()
    tab.screen.get_by_text("Which version counts?").wait_for()
    sent = tab.screen.locator("[data-game]", has_text="Sent to you")
    sent.get_by_role("link", name="Resume").click()
    tab.screen.locator("#dock button").first.wait_for()
    copy = "api/games/" + tab.evaluate("frames[0].location.pathname").rpartition("/")[2]
    assert [tab.ok("GET", each)["last"]["move"] for each in (game, copy)] == ["roll 2", "roll 5"]


@pytest.mark.parametrize("host_adds_a_slash", [True, False])
def test_a_link_leads_into_the_app_on_a_first_visit(device, tab, static_site, built_app, host_adds_a_slash):
    static_site.start().replaced[""] = b"The shell"
    if not host_adds_a_slash:
        static_site.replaced["receive"] = (built_app / "receive/index.html").read_bytes()
    never_visited = static_site.address.replace("localhost", "127.0.0.1")
    with device.context.new_page() as page:
        page.goto(f"{never_visited}receive#code", wait_until="commit")
        page.get_by_text("The shell").wait_for()
        assert page.url == f"{never_visited}#receive#code"


def test_the_page_kept_for_the_next_start_follows_the_game(tab):
    game = tab.start(players=("Wilma", "Bob"))
    tab.go(game.removeprefix("api/"))
    tab.move(game, "bank 37")
    assert eventually(lambda: "Wilma</bdi>&nbsp;<b>37</b>" in tab.evaluate(_KEPT_HOME_PAGE))


def test_back_and_forward_outlast_a_reload(tab):
    game = tab.start(players=("Backer", "Bob"))
    tab.go("history")
    tab.screen.get_by_text("Find a game").click()
    tab.screen.get_by_role("button", name="Show").click()
    eventually(lambda: "?" in tab.evaluate("frames[0].location.href"))
    tab.screen.locator(f"a[href='{game.removeprefix('api/')}']").first.click()
    tab.screen.locator("#dock button").first.wait_for()
    tab.page.reload()
    tab.screen.locator("#dock button").first.wait_for()
    for step, page in (
        (-1, "history?game=&player=&finished="),
        (-1, "history"),
        (2, game.removeprefix("api/")),
    ):
        tab.evaluate(f"history.go({step})")
        tab.page.wait_for_function("(page) => frames[0].location.href.endsWith(page)", arg=page)
        # A page that was still loading has put its own address there, until this one has begun.
        tab.page.wait_for_function("(page) => location.hash === `#${page}`", arg=page)


def test_back_wins_over_a_page_that_was_on_its_way(tab):
    tab.go("players")
    tab.evaluate("location.hash = 'history'; pipsightShell.adopt(frames[0])")
    tab.screen.get_by_role("link", name="Backup").wait_for()
    assert tab.evaluate("location.hash") == "#history"


def test_a_shell_in_the_frame_reloads_the_one_around_it(tab):
    tab.go("history")
    with tab.page.expect_event("load"):
        tab.evaluate("sessionStorage.clear(); frames[0].location.replace(location.href)")
    tab.screen.get_by_role("link", name="Backup").wait_for()


def test_the_top_bar_keeps_clear_of_the_edge(tab):
    tab.go("nights/new")
    tab.screen.get_by_label("Who is playing?").wait_for()
    last = tab.screen.locator(".top-bar nav a").last.bounding_box()
    assert last["x"] + last["width"] <= tab.page.viewport_size["width"] - 8


def test_a_table_is_built_in_another_worker(tab):
    game = tab.start(rules={"goal": 101})
    assert tab.move(game, "roll 5")["advice_pending"]
    assert eventually(lambda: tab.ok("GET", game)["advice"])[0]["move"] == "roll"


def test_a_turned_photo_is_read_upright_and_a_bad_file_is_named(tab, reader, fixture_photo):
    picture = Image.open(fixture_photo(values="33345").path).convert("RGB")
    exif = Image.Exif()
    exif[0x0112] = 6
    large = picture.resize((3301, 3301 * picture.height // picture.width))
    turned = jpeg(large.transpose(Image.Transpose.ROTATE_90), exif=exif)
    there, here = tab.ok("POST", "api/read", turned), reader.read(turned).to_json()
    assert (there["width"], there["height"], there["sure"]) == (*large.size, here["sure"])
    assert [die["value"] for die in there["dice"]] == [die["value"] for die in here["dice"]]

    for upload, words in ((turned[: len(turned) // 2], "cut off"), (b"frame 1", "not an image")):
        status, answer = tab.request("POST", "api/read", upload)
        assert status == 400
        assert words in answer["error"]


def test_opencv_js_does_what_opencv_does(tab, static_site, built_app):
    static_site.start().replaced["workers/probe.js"] = _PROBE
    code = Path(opencv_cases.__file__).read_text() + "\nas_json()"
    answer = tab.page.evaluate(_ASK_THE_PROBE, [release_of(built_app)["version"], code])
    assert answer.startswith("{"), answer
    there, here = json.loads(answer), json.loads(opencv_cases.as_json())
    functions = {name for name, _ in inspect.getmembers(opencv, inspect.isfunction) if name[0] != "_"}
    assert set(here) == functions - {"connect", "address_of"}
    for name, outputs in here.items():
        for (kind, native), (its_kind, its) in zip(outputs, there[name], strict=True):
            assert (np.shape(its), its_kind[0]) == (np.shape(native), kind[0]), name
            # The native build's vector code rounds bytes its own way, which changes between versions.
            leeway = (6 if name == "warpAffine" else 1) if kind == "u1" and name != "fillPoly" else 0.05
            assert np.abs(np.subtract(its, native)).max() <= (1 if kind == "i2" else leeway), name


def test_a_second_tab_takes_the_games_over_and_gives_them_back(device, tab, static_site):
    game = tab.start()
    second = device.open(static_site.address)
    second.move(game, "roll 2")
    tab.page.get_by_role("button", name="Use it here").wait_for()
    assert tab.request("POST", f"{game}/moves", {"move": "roll 3", "version": 0})[0] == 503
    # Out of sight it leaves the games alone, since the other tab may only be reloading for an update.
    tab.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true }) && null")
    second.page.close()
    eventually(lambda: tab.evaluate("navigator.locks.query()") == {"held": [], "pending": []})
    tab.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    tab.page.locator("iframe").wait_for()
    assert tab.move(game, "roll 4")["version"] == 2


def hold_a_throw(tab):
    """A propped-up camera sees five dice thrown in Bunco, which has three."""
    game = tab.start("bunco")
    sender = tab.ok("POST", f"{game}/camera/sender")["sender"]
    with closing(open_source(str(CLIP))) as clip:
        for frame in islice(clip, 0, None, 2):
            picture = jpeg(Image.fromarray(frame.pixels[..., ::-1]))
            tab.ok("POST", f"{game}/camera/frames?sender={sender}&ms={round(frame.seconds * 1000)}", picture)
            if question := tab.ok("GET", f"{game}/camera")["question"]:
                return game, question
    pytest.fail("No throw was held.")


def test_killing_the_browser_loses_no_move_question_or_held_throw(device, tab, static_site):
    watched, held = hold_a_throw(tab)
    game = tab.start()
    for face in "24":
        tab.move(game, f"roll {face}")
    tab.go(game.removeprefix("api/"))
    for words in ("Hold 9", "It is a new throw"):
        tab.screen.locator("#gallery-input").set_input_files(ONE_DIE)
        tab.screen.get_by_role("button", name=words).wait_for()
    eventually(lambda: tab.evaluate(_SHELVED_QUESTION, game.rpartition("/")[2]))
    device.kill()
    tab = device.open(f"{static_site.address}#{game.removeprefix('api/')}")
    tab.screen.get_by_role("button", name="It is a new throw").click()
    tab.screen.get_by_role("button", name="Hold 12").wait_for()
    assert tab.ok("GET", f"{watched}/camera")["question"]["id"] == held["id"]


def test_a_start_that_hangs_offers_the_games_and_asks_for_a_newer_release(device, tab, static_site):
    device.close()
    static_site.start().asked.clear()
    tab = device.open(f"{static_site.address}#history", _HOLD_BACK + _SHORTEN_LONG_WAITS)
    tab.page.get_by_text("slow to start").wait_for()
    tab.page.get_by_role("link", name="Save your games").wait_for()
    eventually(lambda: "release.json" in static_site.asked)
    tab.evaluate("letGo.start(), letGo.new()")
    tab.screen.get_by_role("link", name="Backup").wait_for()


@pytest.mark.parametrize(
    ("lack", "words"),
    [("window.WebAssembly", "WebAssembly"), ("Navigator.prototype.serviceWorker", "private")],
)
def test_a_browser_that_cannot_run_the_app_is_told_why(device, tab, static_site, lack, words):
    with device.context.new_page() as page:
        page.add_init_script(f"delete {lack}")
        page.goto(static_site.address)
        assert words in page.locator("#cover-text").inner_text()
