"""The win bar, the graph that takes its place, and the scoreboard on a TV."""

from playwright.sync_api import expect

PLAYERS = ["Ann", "Bo"]
TV = {"width": 1280, "height": 720}


def test_the_bar_gives_exact_chances_for_two_and_says_when_it_estimates(site, new_phone):
    phone = new_phone(f"/games/{site.start('super-six', PLAYERS)}")
    chances = phone.page.get_by_role("region", name="Chance to win")
    expect(chances.get_by_role("listitem")).to_contain_text(["Ann52%", "Bo48%"])
    expect(chances).to_contain_text("Exact")

    phone.open(f"/games/{site.start('farkle', [*PLAYERS, 'Cy'])}")
    expect(chances).to_contain_text("Estimate")
    phone.open(f"/games/{site.start('farkle', ['Ann'])}")
    phone.expect_turn("Ann")
    expect(chances).to_have_count(0)


def test_the_graph_tells_a_finished_game_move_by_move(site, new_phone):
    game = site.start("pig", PLAYERS, {"goal": 10}, ["roll 1", "rename #2 Bob", "roll 5", "roll 6"])
    phone = new_phone(f"/games/{game}")
    slider = phone.page.get_by_role("slider", name="Chance to win")
    assert slider.get_attribute("aria-valuetext").startswith("Ann 0% and Bob 100%. Move 3: ")
    slider.press("Home")
    phone.expect_text("Before the first throw.")
    slider.press("ArrowRight")
    phone.expect_text("Move 1: Ann throws", ".chart-caption")
    phone.play("Undo")
    expect(slider).to_have_count(0)
    expect(phone.page.locator(".win-bar")).to_be_visible()


def test_a_tv_follows_the_play_from_game_to_game(site, new_phone):
    tv = new_phone("/board", **TV)
    heading = tv.page.get_by_role("heading", level=1)
    expect(heading).to_have_text("Ready to play")
    game = site.start("pig", PLAYERS, {"goal": 10})
    expect(heading).to_have_text("Ann")
    site.move(game, "roll 4", "hold")
    expect(heading).to_have_text("Bo")
    expect(tv.page.locator("#totals b")).to_have_text(["4", "0"])
    site.move(game, "roll 5", "roll 5")
    tv.expect_text("Winner", "#turn")
    tv.tap("Full screen")
    tv.page.wait_for_function("() => document.fullscreenElement")
    site.start("round-the-clock", ["Cy"])
    expect(heading).to_have_text("Cy")
    expect(tv.page.get_by_role("img", name="Cy needs 1")).to_be_visible()
    assert tv.page.evaluate("Boolean(document.fullscreenElement)")
    expect(tv.page.locator(".moment-stage")).to_have_count(1)
    tv.tap("Full screen")
    tv.page.wait_for_function("() => !document.fullscreenElement")


def test_a_tv_says_when_it_is_out_of_touch_and_catches_up(site, new_phone):
    game = site.start("pig", PLAYERS, {"goal": 10})
    tv = new_phone(f"/games/{game}/board", **TV)
    tv.expect_text("Ann", "h1")
    tv.context.set_offline(True)
    tv.expect_text("No connection", "#trouble")
    site.move(game, "roll 1")
    tv.context.set_offline(False)
    tv.expect_text("Bo", "h1")
    expect(tv.page.locator("#trouble")).to_be_hidden()


def test_every_round_fits_the_tv(site, new_phone):
    game = site.start("stuck-in-the-mud", PLAYERS, {"rounds": 21}, ["total 112"] * 41)
    tv = new_phone(f"/games/{game}/board", **TV)
    for corner in ("thead th:nth-child(2)", "tbody tr:last-child > :last-child"):
        expect(tv.page.locator(f".rounds {corner}")).to_be_in_viewport(ratio=1)


def test_the_board_is_fitted_again_only_when_the_camera_has_news_for_it(site, new_phone):
    game = site.start("pig", ["Ann", "Bo"])
    tv = new_phone(f"/games/{game}/board", **TV)
    tv.expect_text("Ann", "h1")
    tv.page.evaluate("""async () => {
        const main = document.querySelector('script[src$="board/main.js"]').src;
        const { LiveGame } = await import(new URL("../lib/live.js", main));
        const on = LiveGame.prototype.on;
        LiveGame.prototype.on = function (name, listener) {
            if (name === "camera") window.hearCamera = listener;
            return on.call(this, name, listener);
        };
    }""")
    site.move(game, "end")
    rematch = site.api("POST", f"/games/{game}/rematch", {})["id"]
    tv.page.wait_for_function("() => window.hearCamera")
    fittings = """([game, problem]) => {
        const observer = new MutationObserver(() => {});
        document.querySelector(".board-name").style.fontSize = "1px";
        observer.observe(document.documentElement, { attributes: true, subtree: true });
        hearCamera({ game, problem, question: null, held: 0 });
        return observer.takeRecords().length;
    }"""
    assert tv.page.evaluate(fittings, [rematch, None]) == 0
    assert tv.page.evaluate(fittings, [rematch, "It is unplugged."]) > 0
    tv.expect_text("It is unplugged.", "#trouble")
