from playwright.sync_api import expect

from pipsight.scoring.throws.observation import Observation, SeenDie
from pipsight.webui.services import services
from tests.browser.test_whole_games import set_up


def webcam_sees(site, game, faces):
    cameras = services(site.app).cameras
    cameras.lend(services(site.app).games.get(game))
    with cameras.scorer(game) as scorer:
        scorer.add(Observation(tuple(SeenDie(int(face)) for face in faces), watched=True))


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


def test_a_table_of_last_throws_gets_advice_on_a_second_throw(site, new_phone):
    game = site.start("big-roller", ["Ann", "Bo"], moves=["roll 33345 final", "score threes"])
    phone = new_phone(f"/games/{game}")
    phone.tap("What to keep")
    phone.roll("12666")
    phone.check_layout()
    with phone.moving():
        phone.page.get_by_label("Second throw", exact=True).check()
    assert (site.moves(game)[2:], site.state(game)["card"]["throws_left"]) == (["roll 12666 second"], 1)

    phone.play("Undo")
    phone.tap("Advise on my second throw too")
    phone.play("Best: Keep")
    phone.roll("56")
    assert site.moves(game)[2:] == ["roll 12666", "keep 666", "roll 56"]
