"""Storage that is full, cut off or cleared, and backups, in Chromium."""

import json

from tests.contract.released import eventually
from tests.phone.releases import look_for_an_update, publish

_FAIL_WRITES = """(name) => {
  self.put ??= IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = name ? () => { throw new DOMException("", name); } : self.put;
}"""
_BACKED_UP = "import('./shell/memory.js').then(({ recall }) => recall('backed up'))"
_HOME_SCREEN = """() => {
  window.outcomes = ["AbortError", "NotAllowedError", null];
  navigator.standalone = true;
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => {
    const refusal = outcomes.shift();
    if (refusal) throw new DOMException("", refusal);
    window.shared = await files[0].text();
  };
}"""
_COUNT_EXPORTS = """() => {
  window.exports = 0;
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (call, ...more) {
    if (call.argument?.path === "api/export.json") exports++;
    post.call(this, call, ...more);
  };
}"""
_MOVE_DURING_AN_EXPORT = """async (game) => {
  const order = [];
  const exporting = pipsight.request("GET", "api/export.json");
  exporting.then(({ body }) => order.push(body.games.length));
  await new Promise((go) => setTimeout(go, 30));
  order.push((await pipsight.request("POST", `${game}/moves`, { move: "roll 2", version: 0 })).status);
  await exporting;
  return order;
}"""
# As the frame does when its page has not come in a minute. The delay stands for a long import.
_RESTART_DURING_AN_IMPORT = """(backup) => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (call, ...more) {
    setTimeout(() => post.call(this, call, ...more), call.argument?.path === "api/import" ? 1000 : 0);
  };
  pipsight.request("POST", "api/import", backup);
  setTimeout(pipsightShell.restart, 50);
}"""


def saved_by(tab, control):
    with tab.page.expect_download() as download:
        control.click()
    assert download.value.suggested_filename.endswith(".json")
    return paths_in(download.value.path().read_text())


def paths_in(backup):
    return [f"api/games/{game['id']}" for game in json.loads(backup)["games"]]


def test_a_backup_downloads(tab):
    game = tab.start()
    tab.go("history")
    assert game in saved_by(tab, tab.screen.get_by_role("link", name="Backup"))


def test_a_double_tap_makes_one_backup(tab):
    tab.go("history")
    tab.evaluate(_COUNT_EXPORTS)
    with tab.page.expect_download():
        tab.screen.get_by_role("link", name="Backup").evaluate("(link) => (link.click(), link.click())")
    assert tab.evaluate("exports") == 1


def test_on_an_iphones_home_screen_a_backup_is_shared_and_counts_only_once_it_is(tab):
    game = tab.start()
    tab.go("history")
    before = tab.evaluate(_BACKED_UP)
    tab.evaluate(_HOME_SCREEN)
    for left in (2, 1):
        tab.screen.get_by_role("link", name="Backup").click()
        eventually(lambda left=left: tab.evaluate("outcomes.length") == left)
        assert tab.evaluate(_BACKED_UP) == before
    tab.page.get_by_role("button", name="Save it").click()
    eventually(lambda: tab.evaluate(_BACKED_UP) != before)
    assert game in paths_in(tab.evaluate("delete navigator.standalone, shared"))


def test_a_move_does_not_wait_for_an_export(tab):
    long_game = tab.start("big-roller")
    tab.play_to_the_end(long_game)
    backup = tab.ok("GET", f"{long_game}/export.json")
    backup["games"] = [{**backup["games"][0], "id": f"long{number}"} for number in range(80)]
    tab.ok("POST", "api/import", backup)
    status, exported = tab.evaluate(_MOVE_DURING_AN_EXPORT, tab.start())
    assert (status, exported > 80) == (200, True)
    for game in backup["games"]:
        tab.ok("DELETE", f"api/games/{game['id']}")


def test_a_restart_waits_for_an_import(tab):
    backup = tab.ok("GET", f"{tab.start()}/export.json")
    backup["games"][0]["id"] = "awaited"
    with tab.page.expect_event("load"):
        tab.evaluate(_RESTART_DURING_AN_IMPORT, backup)
    assert tab.request("GET", "api/games/awaited")[0] == 200
    tab.evaluate("import('./shell/memory.js').then(({ thisTab }) => thisTab.remember('restarted', null))")


def test_full_storage_takes_the_move_back_and_says_so_until_there_is_room(tab):
    game = tab.start()
    tab.move(game, "roll 2")
    tab.go(game.removeprefix("api/"))
    # Chromium checks its quota only now and then, so the worker's writes are made to fail.
    tab.worker().evaluate(_FAIL_WRITES, "QuotaExceededError")
    status, answer = tab.request("POST", f"{game}/moves", {"move": "roll 3", "version": 1})
    warning = tab.page.get_by_text("storage is full")
    warning.wait_for()
    assert (status, "storage is full" in answer["error"]) == (507, True)
    assert tab.ok("GET", game)["version"] == 1
    assert game in saved_by(tab, tab.page.get_by_role("button", name="Save a backup"))
    assert tab.request("POST", f"{game}/moves", {"move": "roll 3", "version": 1})[0] == 507
    warning.wait_for()
    tab.worker().evaluate(_FAIL_WRITES, None)
    assert tab.move(game, "roll 4")["version"] == 2
    warning.wait_for(state="hidden")


def test_a_worker_that_has_lost_indexeddb_is_replaced_and_the_tap_is_kept(tab):
    game = tab.start()
    tab.go(game.removeprefix("api/"))
    tab.worker().evaluate(_FAIL_WRITES, "UnknownError")
    with tab.page.expect_event("load"):
        tab.evaluate("sessionStorage.clear()")
        tab.screen.locator("#dock button").first.wait_for()
        tab.page.keyboard.press("5")
    assert eventually(lambda: tab.ok("GET", game)["last"])["move"] == "roll 5"


def test_site_data_that_is_cleared_under_the_app_is_stored_again(device, tab, static_site):
    game = tab.start()
    tab.move(game, "roll 2")
    publish(static_site, "cleared-as-it-waits")
    look_for_an_update(tab)
    tab.page.get_by_text("waits for the end of your game").wait_for()
    static_site.stop()
    static_site.replaced.clear()
    tab.go(game.removeprefix("api/"))
    everything = {"origin": tab.evaluate("location.origin"), "storageTypes": "all"}
    device.context.new_cdp_session(tab.page).send("Storage.clearDataForOrigin", everything)
    tab.page.get_by_text("need a network once").wait_for()
    assert tab.move(game, "roll 3")["version"] == 2
    assert game in saved_by(tab, tab.page.get_by_role("button", name="Save a backup"))
    tab.screen.locator("a[href='./']").first.dispatch_event("click")
    tab.page.get_by_text("need a network once").wait_for()

    static_site.start()
    tab.evaluate("dispatchEvent(new Event('online'))")
    tab.page.get_by_text("but keep a backup").wait_for()
    static_site.stop()
    tab.screen.locator("#dock button").first.wait_for()
    assert tab.ok("GET", game)["version"] == 2
