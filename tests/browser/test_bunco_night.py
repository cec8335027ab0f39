import re

from playwright.sync_api import expect

from pipsight.webui.hosts.server.access.guard import access

NAMES = ["Barb", "Carol", "Dee", "Edna", "Fay", "Gwen", "Hazel", "Iris", "June", "Kay", "<b>Lou", "Mae"]
RENEW_KEY = """() => {
    const page = document.querySelector("script[src*='/night/']").src;
    return import(new URL("../lib/key.js", page)).then((key) => key.renewKey());
}"""
UNTOUCHED = """if (sessionStorage.untouched) {
    const activation = { hasBeenActive: false };
    Object.defineProperty(navigator, "userActivation", { value: activation });
    addEventListener("pointerdown", () => (activation.hasBeenActive = true), true);
}"""


def start(site, names=NAMES):
    return site.api("POST", "/nights", {"players": names, "rules": {"sets": 1, "draw": 1}})["id"]


def test_a_set_at_three_tables_at_once(site, new_phone):
    night = start(site)
    tv = new_phone("/board", width=1280, height=720)
    head, second, third = tables = [new_phone(f"/nights/{night}/tables/{number}") for number in (1, 2, 3)]
    for number in (1, 6):
        tv.expect_text(f"Round {number} of 6")
        second.play("2 points")
        third.play("Mini Bunco")
        third.play("Miss")
        head.play("Bunco!", exact=True)
        second.expect_text(re.compile(r"The bell! .* finishes this turn"))
        third.expect_text("The bell!", within=".bell")
        third.expect_text("Still to finish: Table 2")
        tv.expect_text("Finishing the turn")
        if number == 1:
            second.check_layout()
        second.play("Miss")
        if number == 6:
            break
        head.expect_text("Where to go")
        state = site.api("GET", f"/nights/{night}")
        winner, chairs = state["card"]["rounds"][-2][1]["chairs"][0], state["tables"][0]["chairs"]
        second.expect_text(
            f"{NAMES[winner]} goes to the head table, with {NAMES[chairs[chairs.index(winner) - 2]]}"
        )
        for phone in tables:
            phone.tap("Start round 2 here")
            phone.expect_text("round 2", ".progress")
        for between in range(2, 6):
            for table, *moves in (2, "points 2"), (3, "points 5", "miss"), (1, "points 21"), (2, "miss"):
                site.move(f"{night}r{between}t{table}", *moves)
        for table, phone in enumerate(tables, 1):
            phone.open(f"/nights/{night}/tables/{table}")

    tv.expect_text("Most Buncos")
    tv.check_layout()
    third.tap("See the prizes")
    expect(third.page.locator(".night-standings tbody tr")).to_have_count(12)
    standings = site.api("GET", f"/nights/{night}")["card"]["standings"]
    assert [sum(each[name] for each in standings) for name in ("wins", "losses", "buncos", "minis")] == [
        36,
        36,
        6,
        6,
    ]
    third.tap("Share")
    expect(third.scope.get_by_role("textbox")).to_have_value(re.compile("The last Bunco: .* \\(round 6\\)"))


def test_a_host_alone_enters_results_mends_one_and_seats_a_latecomer(site, new_phone):
    host = new_phone("/nights/new")
    host.page.get_by_label("Who is playing?").fill("1. Ann\n2. Bo,\n\n Cy \nDi\nLee, Jr.\nFlo\nGus\n")
    host.expect_text("7 players at 2 tables. A ghost fills the empty seat.")
    host.tap("Draw the seats")
    host.tap("Latecomers and leavers")
    host.scope.get_by_label("A latecomer's name").fill("Zoe")
    host.tap("Add")
    host.expect_text("Zoe", within=".night-standings")
    host.tap("Close")
    expect(host.page.locator(".night-tables")).not_to_contain_text("Ghost")

    def save(pair, bunco=False):
        host.scope.get_by_role("group", name="Who won?").get_by_role("button").nth(pair).click()
        if bunco:
            host.tap("More Buncos")
            host.check_layout()
        host.tap("Save the result")
        expect(host.page.locator("dialog")).to_have_count(0)

    for _ in range(2):
        host.tap("Enter the result")
        save(0)
    host.expect_text("Round 2 of 12")
    night = host.page.url.rpartition("/")[2]
    before = site.api("GET", f"/nights/{night}")
    assert sorted(before["totals"]) == ["Ann", "Bo", "Cy", "Di", "Flo", "Gus", "Lee, Jr.", "Zoe"]
    host.page.get_by_text("Round 1", exact=True).click()
    host.tap("Mend the result")
    save(1, bunco=True)
    host.expect_text("Seat everyone again")
    host.check_layout()
    after = site.api("GET", f"/nights/{night}")
    assert after["card"]["rounds"][1] == before["card"]["rounds"][1] and after["totals"] != before["totals"]


def test_twelve_tables_fit_the_tv(site, new_phone):
    night = start(site, [f"{name} {initial}." for initial in "ABCD" for name in NAMES])
    tv = new_phone(f"/nights/{night}/board", width=1920, height=1080)
    for part, count in ((".night-table", 12), ("tbody tr", 48)):
        expect(tv.page.locator(part)).to_have_count(count)
        expect(tv.page.locator(part).last).to_be_in_viewport(ratio=1)
    assert tv.page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= 16


def test_the_manuals_bunco_shows_the_race_in_its_header_and_six_rounds_on_a_phone(site, new_phone):
    buncos = [f"roll {face * 111}" for face in range(1, 6)]
    game = site.start("bunco", ["Barb", "Josephine", "Cy", "Di", "Ed"], moves=[*buncos, "points 2"])
    phone = new_phone(f"/games/{game}")
    phone.expect_totals(2, 0, 0, 0, 0)
    expect(phone.page.locator(".bunco-rounds thead .die")).to_have_count(6)
    phone.check_layout()


def test_a_throw_made_out_of_range_at_the_bell_decides_who_moves(site, new_phone):
    night = start(site, NAMES[:8])
    site.move(f"{night}r1t2", "points 2", "miss")
    phone = new_phone(f"/nights/{night}/tables/2")
    phone.control("Mini Bunco").wait_for()
    phone.context.set_offline(True)
    phone.tap("Mini Bunco")
    phone.expect_text("play on with a pencil")
    site.move(f"{night}r1t1", "points 21")
    phone.context.set_offline(False)
    phone.expect_text("finishes this turn")
    phone.play("Miss")
    _, first, _, second = (player["name"] for player in site.state(f"{night}r1t2")["players"])
    phone.expect_text(f"{first} & {second} win!", "#banner h1")
    expect(phone.page.locator("#banner")).not_to_contain_text("share the win")
    phone.expect_text(f"{first} goes to the head table")


def test_the_prize_sheet_of_48_prints_on_two_pages(site, new_phone):
    night = start(site, [f"{name} {initial}." for initial in "ABCD" for name in NAMES])
    for table in range(1, 13):
        site.api("POST", f"/nights/{night}/results", {"round": 1, "table": table, "winner": 0})
    phone = new_phone(f"/nights/{night}/prizes")
    phone.expect_text("Most wins")
    assert len(re.findall(rb"/Type /Page\b", phone.page.pdf())) == 2


def test_invite_at_a_table_leads_to_that_table(site, new_phone):
    night = start(site)
    phone = new_phone(f"/nights/{night}/tables/2")
    with phone.page.expect_response("**/invite.svg?*") as code:
        phone.tap("Invite")
    assert code.value.ok
    assert f"page=nights%2F{night}%2Ftables%2F2&" in code.value.url
    link = phone.scope.get_by_label("Link that joins this game").input_value()
    guest = new_phone("/static/icon.svg", joined=False)
    guest.page.goto(link)
    guest.expect_text("Table 2, round 1", ".progress")


def test_a_tv_that_follows_the_play_stays_in_full_screen_through_a_night_that_is_listed_as_a_party(
    site, new_phone
):
    site.start("pig", ["Ann", "Bo"])
    tv = new_phone("/board", width=1280, height=720)
    tv.expect_text("Ann")
    tv.tap("Full screen")
    tv.page.wait_for_function("() => document.fullscreenElement")
    night = start(site)
    tv.expect_text("Round 1 of 6")
    expect(tv.page.locator(".night-table").last).to_be_in_viewport(ratio=1)
    for path in ("/", "/history"):
        new_phone(path).expect_text("12 players")
    site.start("pig", ["Di"])
    site.move(f"{night}r1t1", "points 21")
    tv.expect_text("The bell!")
    site.api("POST", f"/nights/{night}/moves", {"move": "end"})
    site.start("pig", ["Cy"])
    tv.expect_text("Cy", "h1")
    assert tv.page.evaluate("Boolean(document.fullscreenElement)")


def test_a_result_gives_way_only_to_someone_who_knows_of_it(site, new_phone):
    night = start(site, NAMES[:8])
    phone = new_phone(f"/nights/{night}/tables/2")
    phone.tap("Card", exact=True)
    phone.tap("Enter the result")
    phone.scope.get_by_role("group", name="Who won?").get_by_role("button").last.click()
    site.move(f"{night}r1t2", "points 21")
    phone.tap("Save the result")
    phone.expect_text("this table has played on")
    site.api("POST", f"/nights/{night}/results", {"round": 1, "table": 2, "winner": 0})
    phone.tap("Save the result")
    phone.expect_text("this result came first")
    phone.check_layout()
    phone.tap("Replace the result")
    expect(phone.page.locator("dialog")).to_have_count(0)
    site.move(f"{night}r1t1", "points 21")
    phone.expect_text("Where to go")
    phone.tap("Undo")
    phone.expect_text("Reopen round 1?")
    assert site.state(night)["card"]["rounds"][0][1]["result"]["winner"] == 1
    phone.tap("Reopen the round")
    phone.expect_text("Taken back")
    assert site.state(night)["card"]["rounds"][0][1]["result"]["winner"] == 0


def test_a_leave_is_undone_and_the_prizes_tell_of_a_missing_result(site, new_phone):
    night = start(site, NAMES[:8])
    host = new_phone(f"/nights/{night}")
    host.tap("Latecomers and leavers")
    host.tap("Dee leaves")
    host.control("Undo: Dee did not leave").wait_for()
    host.tap("Undo: Dee did not leave")
    host.control("Dee leaves").wait_for()
    host.tap("Close")
    site.api("POST", f"/nights/{night}/results", {"round": 1, "table": 1, "winner": 0})
    site.api("POST", f"/nights/{night}/moves", {"move": "end"})
    host.control("Settle it").wait_for()
    host.tap("Print or share the prizes")
    host.control("Share", exact=True).wait_for()
    host.expect_text("Table 2 has no result for round 1")


def test_a_nights_tv_follows_it_out_of_the_bin_and_back_through_an_import(site, new_phone):
    def import_a_copy():
        export = site.api("GET", f"/games/{night}/export.json")
        games = [{**game, "id": game["id"].replace(night, "tv")} for game in export["games"]]
        return site.api("POST", "/import", {**export, "games": games})

    night = start(site, NAMES[:4])
    import_a_copy()
    site.api("POST", f"/nights/{night}/results", {"round": 1, "table": 1, "winner": 0})
    later = import_a_copy()
    tv = new_phone("/nights/tv/board", width=1280, height=720)
    tv.expect_text("Round 2 of 6")
    site.api("DELETE", "/games/tv")
    tv.expect_text("has been deleted")
    site.api("POST", "/games/tv/restore")
    expect(tv.page.get_by_text("has been deleted")).to_have_count(0)
    site.api("DELETE", f"/imports/{later['id']}")
    tv.expect_text("Round 1 of 6")


def test_a_new_key_keeps_each_tables_own_code(site, new_phone):
    host = new_phone(f"/nights/{start(site, NAMES[:8])}/codes")
    access(site.app).key.renewable = True
    host.expect_text("Table 2")
    with host.page.expect_response(re.compile(r"invite\.svg.*tables%2F2")) as code:
        host.page.evaluate(RENEW_KEY)
    assert code.value.ok


def test_an_untouched_tv_asks_for_the_tap_that_lets_it_ring(site, new_phone):
    night = start(site)
    tv = new_phone("/", width=1280, height=720)
    # Playwright's own scripts count as a tap.
    tv.page.evaluate("sessionStorage.untouched = true")
    tv.page.add_init_script(UNTOUCHED)
    tv.open(f"/nights/{night}/board")
    tv.control("Tap for sound").wait_for()
    tv.tap("Tap for sound")
    expect(tv.control("Tap for sound")).to_have_count(0)
