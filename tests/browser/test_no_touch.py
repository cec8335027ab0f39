from itertools import count

from playwright.sync_api import expect

from pipsight.scoring.throws.observation import Observation, SeenDie
from pipsight.webui.services import services
from tests.browser.test_whole_games import set_up

TRACKS = count(1)


def webcam_sees(site, game, faces, **known):
    cameras = services(site.app).cameras
    cameras.lend(services(site.app).games.get(game))
    dice = tuple(SeenDie(int(face), track=next(TRACKS)) for face in faces)
    with cameras.scorer(game) as scorer:
        scorer.add(Observation(dice, watched=True, **known))
    return dice


def test_no_touch_is_chosen_at_set_up_and_its_box_is_called_and_changed_with_two_taps(site, new_phone):
    phone = new_phone("/")
    set_up(phone, "Big Roller", "Ann", "Bo")
    choice = phone.page.get_by_role("radiogroup", name="No touch")
    expect(choice.get_by_label("No", exact=True)).to_be_checked()
    choice.get_by_label("Yes").check()
    phone.tap("Start the game")
    phone.expect_turn("Ann")
    game = phone.page.url.rpartition("/")[2]

    for faces in "22333", "12466":
        webcam_sees(site, game, faces)
    phone.expect_text("Ann scores 25 in Full house. Bo has 1, 2, 4, 6, 6.", "#announcer")
    phone.check_layout()
    phone.tap("Change the box")
    phone.play("Threes")
    assert site.moves(game) == ["roll 22333", "score threes", "roll 12466"]

    webcam_sees(site, game, "13345")
    phone.expect_turn("Ann")
    phone.play("Bo threw this, not Ann")
    assert site.moves(game)[2:] == ["roll 12466", "roll 13345"]


def test_in_pig_a_late_tap_holds_for_nobody_and_undo_reopens_the_turn(site, new_phone):
    game = site.start("pig", ["Ann", "Bo"], {"no-touch": "yes"})
    phone = new_phone(f"/games/{game}")
    anns = webcam_sees(site, game, "4")
    phone.control("Hold 4").wait_for()
    phone.page.evaluate("() => { window.now = performance.now(); performance.now = () => now; }")
    webcam_sees(site, game, "5", still=anns)
    phone.tap("Hold 5")
    phone.expect_text("Another move came first.", "#toasts")
    assert site.moves(game) == ["roll 4", "hold", "roll 5"]

    phone.page.evaluate("now += 2000")
    phone.tap("Undo")
    phone.expect_turn("Ann")
    phone.page.evaluate("now += 500")
    phone.tap("Undo")
    phone.expect_text("Another move came first. Taken back", "#toasts")
    assert site.moves(game) == ["roll 4"]

    webcam_sees(site, game, "1", still=anns)
    phone.expect_text("Ann to play.", "#announcer")


def test_the_computers_turn_is_called_with_the_throw_that_waited_for_it(site, new_phone):
    phone = new_phone("/")
    steps = [{"entry": 5, "seat": 1, "source": "computer", "call": "Robo throws 1."}, {"entry": 6, "seat": 2}]
    state = {"moves": steps, "last": {"source": "camera"}, "call": "Bo throws 5.", "seat": 2}
    said = phone.page.evaluate(
        "async (state) => (await import('/static/js/game/announce.js')).announcement(state, { version: 4 })",
        state,
    )
    assert said == "Robo throws 1. Bo throws 5."


def test_the_keep_that_a_webcam_assumed_is_shown_and_called_and_changed_with_two_taps(site, new_phone):
    phone = new_phone(f"/games/{(game := site.start('big-roller', ['Ann', 'Bo']))}")
    first = webcam_sees(site, game, "11245")
    webcam_sees(site, game, "366", gone=first[2:])
    phone.expect_text("Ann keeps 1, 1. Ann has 1, 1, 3, 6, 6.", "#announcer")
    phone.check_layout()
    phone.tap("Change the keep")
    phone.play("Keep 4 5")
    assert site.moves(game) == ["roll 11245", "keep 45", "roll 366"]
    expect(phone.control("Change the keep")).to_be_hidden()


def test_a_throw_that_the_last_tap_overtook_is_asked_about_beside_the_result(site, new_phone):
    game = site.start("blackjack", ["Ann", "Bo"], {"rounds": 1}, ["roll 456", "stand", "roll 566", "stand"])
    phone = new_phone(f"/games/{game}")
    webcam_sees(site, game, "6", landed_at=3)
    expect(phone.control("Bo, in that turn")).to_be_in_viewport()
    phone.check_layout()
    phone.play("Bo, in that turn")
    phone.expect_text("Ann wins!", "#banner h1")


def test_a_table_of_last_throws_gets_advice_on_a_second_throw(site, new_phone):
    game = site.start("big-roller", ["Ann", "Bo"], moves=["roll 33345 final", "score threes"])
    phone = new_phone(f"/games/{game}")
    phone.tap("What to keep")
    phone.page.evaluate("sessionStorage.clear()")  # The phone closes the tab while its camera is open.
    phone.reload()
    phone.roll("12666")
    phone.check_layout()
    with phone.moving():
        phone.page.get_by_label("Second throw", exact=True).click()
    assert (site.moves(game)[2:], site.state(game)["card"]["throws_left"]) == (["roll 12666 second"], 1)

    phone.play("Undo")
    phone.tap("Advise on my second throw too")
    phone.play("Best: Keep")
    phone.roll("56")
    assert site.moves(game)[2:] == ["roll 12666", "keep 666", "roll 56"]


def test_a_guest_who_shows_the_first_throw_knows_that_it_is_last_throws_only(site, new_phone):
    host = new_phone("/")
    set_up(host, "Big Roller", "Ann", "Bo")
    host.page.get_by_label("Last throw only").check()
    host.tap("Start the game")
    host.expect_turn("Ann")
    game = host.page.url.rpartition("/")[2]
    guest = new_phone(f"/games/{game}")
    guest.roll("33555")
    assert site.moves(game) == ["roll 33555 final"]

    site.move(game, "end")
    guest.tap("Play again")
    host.expect_turn("Bo")
    guest.expect_turn("Bo")
    guest.expect_text("Show only the last throw")


def test_a_guests_own_habit_does_not_make_it_last_throws_only(site, new_phone):
    game = site.api("POST", "/games", {"game": "big-roller", "players": ["Ann"], "last_throw_only": False})[
        "id"
    ]
    guest = new_phone("/new?game=big-roller")
    guest.page.get_by_label("Last throw only").check()
    guest.open(f"/games/{game}")
    guest.roll("33555")
    assert site.moves(game) == ["roll 33555"]
