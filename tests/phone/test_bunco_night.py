def test_a_host_with_only_the_app_runs_a_round(tab):
    screen = tab.screen
    tab.go("nights/new")
    screen.get_by_label("Who is playing?").fill("Ann, Bo, Cy, Di, Ed, Flo, Gus")
    screen.get_by_role("button", name="Draw the seats").click()
    screen.get_by_role("region", name="Table 2").get_by_role("button", name="Enter the result").click()
    screen.get_by_role("group", name="Who won?").get_by_role("button").first.click()
    screen.get_by_role("button", name="Save the result").click()
    screen.get_by_role("link", name="Keep score").first.click()
    screen.get_by_role("button", name="Bunco!", exact=True).click()
    screen.get_by_role("link", name="Start round 2 here").click()
    screen.get_by_text("Throw three dice for 2s.").first.wait_for()

    night = tab.ok("GET", "api/games")["current"]
    tab.go(f"games/{night}")
    screen.get_by_role("link", name="Prize sheet").click()
    screen.get_by_text("The last Bunco").wait_for()
    assert sum(each["buncos"] for each in tab.ok("GET", f"api/nights/{night}")["card"]["standings"]) == 1
    tab.ok("DELETE", f"api/games/{night}")
