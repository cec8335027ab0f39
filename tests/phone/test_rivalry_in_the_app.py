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


def test_a_team_wins_a_last_round_and_nothing_speaks_of_other_phones(tab):
    game = tab.start(players=({"name": "Owls", "members": ["Ida", "Jon"]}, "Kit"))
    for move in ("bank 9", "bust"):
        tab.move(game, move)
    tab.go(game.removeprefix("api/"))
    screen = tab.screen
    screen.get_by_role("heading", name="Jon to play").wait_for()
    screen.get_by_role("button", name="Menu").press("Enter")
    screen.get_by_role("button", name="Last round").press("Enter")
    screen.get_by_role("heading", name="Owls wins!").wait_for()
    tab.go("")
    screen.locator(".last-game .picture[data-shape]").first.wait_for()
    assert "join" not in screen.locator("body").inner_text().lower()
    tab.go("history")
    screen.get_by_role("button", name="Delete").first.press("Enter")
    assert "phone" not in screen.get_by_role("dialog").inner_text()
    screen.get_by_role("button", name="Cancel").press("Enter")
