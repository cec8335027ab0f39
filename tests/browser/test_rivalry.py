from playwright.sync_api import expect


def test_the_score_between_two_leads_to_another_game(site, new_phone):
    site.start("pig", ["Anne", "Bo"], {"goal": 10}, ["roll 1", "roll 5", "roll 5"])
    game = site.start("pig", ["Ann", "Bo"], {"goal": 10}, ["bank 4", "bust", "bust", "roll 6", "roll 6"])
    phone = new_phone("/player?name=Ann")
    phone.page.get_by_text("Also plays under another name?").click()
    phone.page.get_by_label("The other name").select_option("Anne")
    phone.tap("Merge")
    phone.expect_text("Bo leads Ann 2–0.")
    phone.check_layout()
    phone.open(f"/games/{game}")
    news = ["Bo leads 2–0.", "A new record: Bo scored 12."]
    expect(phone.page.locator(".news")).to_have_text(news)
    phone.tap("Print")
    expect(phone.page.locator(".paper-sheet td")).to_have_text(["+4 4", "–", "–", "+12 12", "4", "12"])
    phone.open("/records")
    phone.open("/player?name=Ann")
    phone.tap("Separate")
    phone.expect_text("Bo leads Ann 1–0.")
    phone.open("/")
    phone.expect_text("Bo leads 1–0.", "#latest")
    phone.check_layout()
    phone.tap("Play again")
    phone.expect_turn("Bo")


def test_a_german_browser_gets_semicolons(site, new_phone):
    phone = new_phone("/history")
    expect(phone.control("Spreadsheet", exact=True)).to_have_attribute("href", "api/export.csv")
    german = "Object.defineProperty(navigator, 'language', {value: 'de-DE'})"
    page = phone.context.new_page()
    page.add_init_script(german)
    page.goto(phone.page.url)
    with page.expect_download() as download:
        page.get_by_role("link", name="Spreadsheet", exact=True).click()
    assert download.value.path().read_text("utf-8-sig").startswith("id;game;")
    page.close()
