"""Looking back: the history, a player's page, the review and the printed card."""

import csv
import json

from playwright.sync_api import expect

PLAYERS = ["Ann", "Bo"]
ANN_WINS = ["roll 6", "roll 6"]
BO_WINS = ["roll 2", "hold", "roll 5", "roll 5"]


def pig(site, moves=(), players=PLAYERS):
    return site.start("pig", players, {"goal": 10}, moves)


def test_a_game_is_resumed_or_deleted(site, new_phone):
    pig(site, ANN_WINS)
    pig(site, ["roll 4", "hold"])
    phone = new_phone("/history")
    phone.tap("Resume")
    phone.expect_turn("Bo")

    phone.open("/history")
    games = phone.page.locator(".past-game")
    phone.tap("Delete")
    phone.tap("Cancel")
    expect(games).to_have_count(2)
    phone.check_layout()
    phone.tap("Delete")
    phone.tap("Delete")
    phone.expect_text("The game is in the bin")
    expect(games).to_have_count(1)
    assert [game["winners"] for game in site.api("GET", "/games")["games"]] == [["Ann"]]
    phone.tap("Undo")
    expect(games).to_have_count(2)


def test_a_double_tap_goes_neither_into_a_sheet_nor_through_it(site, new_phone):
    def double_tap(name):
        box = phone.place_of(name)
        for _ in range(2):
            phone.page.touchscreen.tap(box["x"] + box["width"] - 10, box["y"] + box["height"] / 2)

    for _ in range(5):
        pig(site, ANN_WINS)
    phone = new_phone("/history")
    phone.page.evaluate("() => { window.now = 0; performance.now = () => now; }")
    double_tap("Delete")
    expect(phone.control("Cancel")).to_be_visible()
    phone.page.evaluate(
        "() => { now = 5000; window.taps = 0; document.querySelector('main').onclick = () => taps++; }"
    )
    double_tap("Cancel")
    expect(phone.page.locator("dialog")).to_have_count(0)
    assert (phone.page.evaluate("taps"), len(site.api("GET", "/games")["games"])) == (0, 5)


def test_the_bin_gives_a_game_back(site, new_phone):
    game = pig(site, ANN_WINS)
    site.api("DELETE", f"/games/{game}")
    phone = new_phone("/history")
    phone.tap("Bin")
    phone.control("Restore").wait_for()
    phone.check_layout()
    phone.tap("Restore")
    phone.expect_text("The bin is empty.")
    assert site.state(game)["winners"] == ["Ann"]


def test_paging_keeps_to_the_chosen_player(site, new_phone):
    for _ in range(21):
        pig(site)
    pig(site, players=["Cy"])
    phone = new_phone("/history")
    phone.page.get_by_text("Find a game").click()
    phone.page.get_by_role("combobox", name="Player").select_option("Bo")
    phone.tap("Show")
    phone.page.wait_for_url("**player=Bo**")
    phone.tap("Older")
    phone.expect_text("Page 2")
    expect(phone.page.locator(".past-game")).to_have_count(1)
    expect(phone.control("Older")).to_have_count(0)


def test_a_backup_brings_a_deleted_game_back(site, new_phone, tmp_path):
    game = pig(site, ANN_WINS)
    pig(site, BO_WINS)
    phone = new_phone("/history")
    for label, name in (("Backup", "backup.json"), ("Spreadsheet", "results.csv")):
        with phone.page.expect_download() as download:
            phone.tap(label)
        download.value.save_as(tmp_path / name)
    assert len(list(csv.DictReader((tmp_path / "results.csv").read_text("utf-8-sig").splitlines()))) == 4
    assert len(json.loads((tmp_path / "backup.json").read_text("utf-8"))["games"]) == 2
    site.api("DELETE", f"/games/{game}")

    phone.open_camera("Import a backup").set_files(tmp_path / "results.csv")
    phone.expect_text("not a whole backup", "#import-problem")
    phone.open_camera("Import a backup").set_files(tmp_path / "backup.json")
    phone.expect_text("Imported 1 game. Skipped 1 game")
    assert site.state(game)["winners"] == ["Ann"]
    phone.tap("Undo")
    phone.expect_text("The import is taken back.")
    expect(phone.page.locator(".past-game")).to_have_count(1)


def test_a_players_page_has_their_figures_and_charts(site, new_phone):
    for moves in (ANN_WINS, BO_WINS, ["roll 3", "hold", "end"]):
        pig(site, moves)
    phone = new_phone("/players")
    phone.tap("Ann")
    expect(phone.page.locator(".record dd")).to_have_text(["2", "1", "12", "7.0"])

    results, mistakes = (phone.page.get_by_role("slider", name=name) for name in ("results", "mistakes"))
    assert results.get_attribute("aria-valuetext").startswith("2. ")
    assert not mistakes.get_attribute("aria-valuetext").startswith("0%")
    for slider in (results, mistakes):
        slider.press("ArrowLeft")
    assert results.get_attribute("aria-valuetext").startswith("12. ")
    assert mistakes.get_attribute("aria-valuetext").startswith("0%")
    expect(phone.page.locator(".chart-star")).to_have_count(1)
    phone.check_layout()


def test_the_review_sets_each_choice_beside_the_best(site, new_phone):
    moves = ["roll 11666", "score full-house", "score chance 22"]
    phone = new_phone(f"/games/{site.start('big-roller', PLAYERS, moves=moves)}/review")
    ann = phone.page.locator(".player-review").first
    expect(ann.locator(".costliest li")).to_contain_text(["11.2 points"])
    expect(ann.locator(".costliest .die")).to_have_count(len("11666") + len("666"))
    expect(ann.get_by_role("row", name="Mistakes")).to_contain_text("−11.2")
    for summary in phone.page.locator("summary").all():
        summary.click()
    expect(ann.locator(".choice dd").first).to_have_text("Filled Full house")
    expect(ann.locator(".choice dd").last.locator('[data-face="6"]')).to_have_count(3)
    bo = phone.page.locator(".player-review").last
    expect(bo.locator(".choice")).to_contain_text(["not recorded"])
    expect(bo.locator(".mistake")).to_have_count(0)
    phone.check_layout()


def test_the_printed_card_fits_one_sheet_and_has_no_controls(site, new_phone):
    game = site.start("big-roller", PLAYERS, {"joker": "none"}, ["roll 33345", "score three-of-a-kind"])
    phone = new_phone(f"/games/{game}/print", dark=True, width=900)
    expect(phone.page.get_by_role("row", name="Three of a kind")).to_contain_text("18")
    expect(phone.page.locator("tfoot td")).to_have_text(["18", ""])
    phone.expect_text("joker", "footer")
    phone.page.emulate_media(media="print")
    expect(phone.page.get_by_role("button")).to_have_count(0)
    expect(phone.page.locator("h1")).to_have_css("color", "rgb(20, 32, 26)")
    assert b"/Count 1\n" in phone.page.pdf(format="A4")


def test_the_qr_code_is_one_tap_from_the_rules_and_from_set_up(new_phone):
    phone = new_phone("/rules/pig")
    phone.check_layout()
    for path in ("/rules/pig", "/new?game=pig"):
        phone.open(path)
        phone.tap("Invite")
        expect(phone.page.get_by_role("img", name="QR code")).to_be_visible()


def test_a_game_played_alone_gets_no_trophy(site, new_phone):
    for players in (["Ann", "Bo"], ["Cy"]):
        site.start("pig", players, {"goal": 10}, ["roll 6", "roll 6"])
    phone = new_phone("/history")
    phone.expect_text("Cy")
    expect(phone.page.locator(".past-scores .winner a")).to_have_text(["Ann"])
