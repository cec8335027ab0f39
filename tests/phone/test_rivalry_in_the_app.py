def test_merged_spellings_lead_to_another_game_from_the_home_page(tab):
    for names in (("Rosa", "Theo"), ("Rose", "Theo")):
        tab.move(tab.start(players=names, rules={"goal": 10}), "bank 10")
    tab.go("player?name=Rose")
    screen = tab.screen
    screen.get_by_text("Also plays under another name?").click()
    screen.get_by_label("The other name").select_option("Rosa")
    screen.get_by_role("button", name="Merge").click()
    screen.get_by_text("Rose leads Theo 2–0.").wait_for()
    tab.go("")
    screen.get_by_text("Rose leads 2–0.").wait_for()
    screen.get_by_role("button", name="Play again").click()
    screen.get_by_role("heading", name="Theo to play").wait_for()
    tab.leave_no_game_on()
