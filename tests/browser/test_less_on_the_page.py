"""What each screen leads with, what it leaves out, and the pictures that every one of them has."""

from playwright.sync_api import expect

from tests.browser.site import blank_photo

PICTURES = """(all) => Object.fromEntries(all.map((each) => [
    each.parentNode.textContent.trim(),
    [each.dataset.shape, each.style.getPropertyValue("--seat")],
]))"""
SPLIT_OR_SPILT = """(rows) => rows.filter((row) => row.scrollWidth > row.clientWidth
    || row.querySelector(".name").getClientRects().length > 1).length"""
NO_PICTURE = {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"no picture"}


def pictures(phone, within="main"):
    found = phone.page.locator(f"{within} bdi > .picture[data-shape]:visible")
    found.first.wait_for()
    return found.evaluate_all(PICTURES)


def test_the_home_page_leads_with_playing(new_phone):
    phone = new_phone("/")
    expect(phone.page.locator("main a").first).to_contain_text("Big Roller")
    expect(phone.control("Read my dice")).to_be_visible()


def test_the_menu_has_a_few_rows_and_the_rest_behind_one(site, new_phone):
    phone = new_phone(f"/games/{site.start('big-roller', ['Ann', 'Bo'])}")
    phone.tap("Menu")
    rows = ["Moves and corrections", "Players and advice", "Last round", "Gallery", "Settings", "More"]
    expect(phone.scope.locator(".list-row")).to_have_text(rows)
    phone.control("More", exact=True).dblclick()
    expect(phone.control("Forget my dice")).to_be_visible()
    phone.check_layout()


def test_the_finish_says_once_who_won_and_bears_doubled_text(site, new_phone):
    phone = new_phone(f"/games/{site.start('pig', ['Ann', 'Bo'], {'goal': 10}, ['roll 6', 'roll 6'])}")
    phone.expect_text("Ann wins!", "h1")
    expect(phone.page.locator("#turn")).not_to_contain_text("wins")
    expect(phone.page.locator("#banner .totals")).to_be_hidden()
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert phone.page.locator(".standings li").evaluate_all(SPLIT_OR_SPILT) == 0


def test_a_player_has_the_same_picture_on_every_screen(site, new_phone):
    names = ["Ann", "Bo", "Di", "Mia", "Theo", "O'Neil"]
    site.start("pig", names, {"goal": 10}, ["roll 5", "roll 5"])
    game = site.start("pig", names, {"goal": 10}, ["roll 6", "roll 6"])
    phone = new_phone(f"/games/{game}")
    dealt = pictures(phone, ".standings")
    assert len({shape for shape, _ in dealt.values()}) == len(names)
    for path in (
        "/",
        "/history",
        "/players",
        "/new?game=pig",
        f"/games/{game}/print",
        f"/games/{game}/review",
    ):
        phone.open(path)
        assert pictures(phone) == dealt, path
    for path in ("/records", "/player?name=Ann"):
        phone.open(path)
        assert pictures(phone) == {"Ann": dealt["Ann"]}, path


def test_the_red_team_is_red(site, new_phone):
    game = site.start("pig", [{"name": "Red team", "members": ["Ann", "Bo"]}, "Cy"])
    picture = new_phone(f"/games/{game}").page.locator("h1 .picture")
    expect(picture).to_have_css("background-color", "rgb(176, 28, 28)")


def test_a_guest_of_a_night_keeps_their_own_picture_at_a_table(site, new_phone):
    night = site.api("POST", "/nights", {"players": [f"Guest {number}" for number in range(16)]})["id"]
    phone = new_phone(f"/nights/{night}")
    dealt = pictures(phone)
    assert len({tuple(picture) for picture in dealt.values()}) == 16
    phone.open(f"/nights/{night}/tables/2")
    assert pictures(phone).items() <= dealt.items()


def test_new_dice_are_a_first_throw(new_phone):
    phone = new_phone("/ask")
    phone.page.get_by_label("Last").check()
    phone.tap_face(3)
    phone.tap("New dice")
    expect(phone.page.get_by_label("1st throw")).to_be_checked()


def test_an_error_goes_with_the_next_photo(site, new_phone):
    phone = new_phone(f"/games/{site.start('pig', ['Ann', 'Bo'])}")
    phone.open_camera().set_files(NO_PICTURE)
    phone.expect_text("cannot be opened", "#toasts")
    site.reader.will_see([4])
    phone.photograph(blank_photo())
    assert phone.page.locator(".toast").count() == 0
