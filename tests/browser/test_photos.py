"""From the shutter to a move, and each question on the way."""

import io
from itertools import combinations

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from pipsight.vision import Die, Doubt, Reading
from pipsight.vision.load import open_photo
from tests.browser.site import HOST, KEY, blank_photo, photo_that_chromium_cannot_show

HANG_UNTIL_OFFLINE = """() => {
    const send = fetch;
    window.fetch = () => new Promise((_, reject) => addEventListener("offline", () => {
        window.fetch = send;
        reject();
    }));
}"""


@pytest.fixture
def table(site, new_phone):
    """`table(game, moves)` gives a game of Ann and Bo, a phone in it, and a way to photograph dice."""

    def start(name="big-roller", moves=()):
        game = site.start(name, ["Ann", "Bo"], moves=moves)
        phone = new_phone(f"/games/{game}")

        def shoot(values, *doubts, button="Photo", **options):
            site.reader.will_see(values, *doubts, **options)
            phone.photograph(blank_photo(), button)

        return game, phone, shoot

    return start


@pytest.fixture
def uploads(monkeypatch):
    """The files that reach the server."""
    files = []

    def noting(file):
        files.append(file)
        return open_photo(file)

    monkeypatch.setattr("pipsight.webui.hosts.server.host.open_photo", noting)
    return files


def test_the_phone_sends_a_small_upright_jpeg_without_its_location(site, table, uploads):
    _, phone, _ = table()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    site.reader.will_see("23344")
    phone.photograph(blank_photo((4032, 3024), exif=exif))
    sent = Image.open(io.BytesIO(uploads[0]))
    assert (sent.format, sent.size, dict(sent.getexif())) == ("JPEG", (1200, 1600), {})


def test_a_file_that_is_no_image_is_refused_and_changes_nothing(site, table):
    game, phone, _ = table()
    phone.photograph({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"three fives"}, "Gallery")
    phone.expect_text("JPEG", "#toasts")
    phone.roll("23344")
    assert site.moves(game) == ["roll 23344"]


def test_an_unsure_die_is_marked_with_its_reason_and_two_taps_change_it(site, table):
    game, phone, shoot = table()
    shoot("23354", {3: Doubt.LEANING})
    phone.expect_text("Leaning too much to call", "#dock")
    expect(phone.page.locator(".outline.doubtful")).to_have_attribute("data-face", "5")
    assert site.moves(game) == []
    phone.check_layout()

    phone.reload()
    phone.page.locator(".outline.doubtful").click()
    phone.roll(4)
    assert site.moves(game) == ["roll 23344"]


def test_one_tap_confirms_an_unsure_reading(site, table):
    game, phone, shoot = table("bunco")
    shoot("115", {2: Doubt.BLURRED})
    phone.play("Threw 1, 1, 5")
    assert site.moves(game) == ["roll 115"]


def test_one_tap_drops_the_spare_which_is_then_proposed_and_asked_about(site, table):
    game, phone, shoot = table()
    shoot("233446")
    phone.play("Leave out the 6")
    phone.expect_text("bag", "#turn")
    phone.play("Score 16 in Chance")

    shoot("611225")
    expect(phone.page.locator(".outline", has_text="spare?")).to_have_attribute("data-face", "6")
    phone.play("Threw 1, 1, 2, 2, 5")
    phone.play("Score 11 in Chance")

    shoot("12346")
    phone.expect_text("Was the 6 thrown", "#dock")
    phone.tap("Add a die")
    phone.roll(5)
    assert site.moves(game)[::2] == ["roll 23344", "roll 11225", "roll 12345"]


def test_among_idle_pig_dice_one_tap_picks_the_thrown_one(site, table):
    game, phone, shoot = table("pig")
    shoot("153")
    phone.play("The 5 was thrown")
    assert site.moves(game) == ["roll 5"]


@pytest.mark.parametrize("seen", ["156", "41546"])
def test_after_a_keep_the_photo_may_or_may_not_show_the_kept_dice(site, table, seen):
    game, phone, shoot = table(moves=["roll 23344"])
    phone.play("Best: Keep")
    shoot(seen)
    assert site.state(game)["dice"] == [1, 4, 4, 5, 6]


def test_dice_tapped_under_the_photo_are_kept_for_the_next(site, table):
    game, phone, shoot = table()
    shoot("23344")
    for three in phone.page.get_by_role("button", name="Keep the 3").all():
        three.click()
    expect(phone.page.locator(".outline.keep[data-face='3']")).to_have_count(2)
    shoot("356")
    assert site.moves(game) == ["roll 23344", "keep 33", "roll 356"]


def test_fewer_than_five_and_no_keep_asks_what_was_kept(site, table):
    game, phone, shoot = table(moves=["roll 23344"])
    shoot("156")
    phone.play("Kept 3, 3")
    assert site.state(game)["dice"] == [1, 3, 3, 5, 6]


def test_a_question_gives_way_to_the_finish_and_comes_back_with_an_undo(site, table):
    game, phone, shoot = table("pig")
    shoot("4", {0: Doubt.UNCLEAR})
    site.move(game, "bank 100")
    expect(phone.control("Play again")).to_be_visible()
    phone.play("Undo")
    phone.expect_text("Check the marked die")


def test_a_scattered_throw_takes_another_photo(site, table):
    game, phone, shoot = table()
    shoot("")
    phone.expect_text("No dice found")
    expect(phone.control("Add another photo")).to_have_count(0)
    phone.tap("Discard")
    shoot("335")
    expect(phone.page.locator(".question-text")).to_have_text("2 more dice")
    phone.check_layout()
    phone.photograph(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"no picture"}, "Add another photo"
    )
    shoot("561", button="Add another photo")
    phone.play("5 in both")
    assert site.moves(game) == ["roll 13356"]


def test_a_forgotten_box_takes_a_name_and_a_box(site, table):
    game, phone, shoot = table()
    shoot("33555")
    shoot("12366")
    phone.check_layout()
    phone.tap("Bo", exact=True)
    expect(phone.control("Chance, 21")).to_be_in_viewport()
    phone.check_layout()
    phone.play("Full house, 25")
    assert site.moves(game) == ["roll 33555", "score full-house", "roll 12366"]


def test_the_question_about_a_box_goes_when_another_phone_fills_it(site, table):
    game, phone, shoot = table()
    shoot("33555")
    shoot("12366")
    phone.tap("Bo", exact=True)
    phone.expect_text("Which box does Ann fill", ".question")
    site.move(game, "score full-house")
    phone.expect_text("Another move came first", ".question")
    phone.play("A new throw by Bo")
    assert site.moves(game) == ["roll 33555", "score full-house", "roll 12366"]


def test_a_throw_goes_to_the_next_player_once_it_is_known_how_the_turn_ended(site, table):
    game, phone, shoot = table("pig")
    shoot("6")
    shoot("1")
    phone.check_layout()
    phone.tap("Bo threw this, not Ann")
    phone.expect_text("How did Ann's turn end?", "dialog")
    assert phone.scope.locator("[data-move]:visible").all_inner_texts() == ["Hold 6", "Threw a 1"]
    phone.play("Hold 6")
    assert (site.moves(game), site.state(game)["totals"]["Ann"]) == (["roll 6", "hold", "roll 1"], 6)


def test_a_throw_that_is_given_away_in_big_roller_asks_only_for_the_box(site, table):
    game, phone, shoot = table("big-roller")
    shoot("33555")
    shoot("12366")
    phone.play("Ann", exact=True)
    phone.tap("Bo threw this, not Ann")
    expect(phone.scope.locator("[data-move]:visible")).to_have_count(13)
    with phone.moving():
        phone.scope.locator("[data-move]").first.click()
    assert site.moves(game) == ["roll 33555", "score full-house", "roll 12366"]


def test_a_throw_that_two_phones_give_away_goes_one_player_on(site, table, new_phone):
    game, phone, shoot = table("pig")
    shoot("6")
    shoot("3")
    other = new_phone(f"/games/{game}")
    other.tap("Bo threw this, not Ann")
    other.expect_text("How did Ann's turn end?", "dialog")
    with phone.reaching_for("threw this, not"):
        site.move(game, "give 2; hold")
        phone.expect_text("Ann threw this, not Bo")
    other.tap("Hold 6")
    other.expect_text("That move has been changed on another phone.")
    assert site.moves(game) == ["roll 6", "hold", "roll 3"]


def test_a_throw_stands_until_its_retake_is_entered(site, table):
    game, phone, shoot = table("bunco")
    shoot("115")
    phone.open_camera("Retake")
    phone.photograph({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"no picture"}, "Retake")
    shoot("11", button="Retake")
    phone.tap("Discard")
    assert site.moves(game) == ["roll 115"]
    shoot("11", button="Retake")
    shoot("116", button="Retake")
    phone.play("Replace Ann's throw")
    assert site.moves(game) == ["roll 116"]
    phone.play("Undo")
    assert site.moves(game) == ["roll 115"]


def test_a_second_try_at_a_retake_outlives_a_reload_and_takes_back_no_later_move(site, table):
    game, phone, shoot = table("bunco")
    shoot("245")
    shoot("24", button="Retake", moved=False)
    phone.reload()
    shoot("246", button="Retake", moved=False)
    assert site.moves(game) == ["roll 246"]

    shoot("24", button="Retake")
    site.move(game, "roll 335")
    phone.expect_turn("Ann")
    shoot("256", button="Retake")
    phone.expect_text("Is it a new throw?", "#dock")
    assert site.moves(game) == ["roll 246", "roll 335"]


def test_a_photo_whose_answer_was_lost_offers_no_retake_of_a_later_move(site, table):
    game, phone, shoot = table()

    def lose_the_answer(route):
        route.fetch(
            url=route.request.url.replace(HOST, "127.0.0.1"), headers={"Authorization": f"Bearer {KEY}"}
        )
        site.move(game, "keep 333")
        route.abort()

    phone.page.route("**/photos?*", lose_the_answer, times=1)
    shoot("33345")
    expect(phone.page.locator(".outline")).to_have_count(5)
    expect(phone.control("Retake")).to_have_count(0)
    assert site.moves(game) == ["roll 33345", "keep 333"]


def test_the_same_dice_in_the_same_places_are_asked_about(site, table):
    game, phone, shoot = table("bunco")
    shoot("115")
    shoot("115", moved=False)
    phone.tap("Same throw")
    expect(phone.control("Miss")).to_be_visible()
    assert site.moves(game) == ["roll 115"]
    shoot("115", moved=False)
    phone.play("It is a new throw")
    assert site.moves(game) == ["roll 115", "roll 115"]


def test_a_photo_carries_the_version_from_when_its_camera_was_opened(site, table):
    game, phone, _ = table("bunco")
    camera = phone.open_camera()
    site.move(game, "roll 115")
    phone.expect_turn("Bo")
    site.reader.will_see("116")
    camera.set_files(blank_photo())
    phone.expect_text("Another move came first", "#dock")
    assert site.moves(game) == ["roll 115"]


def test_a_photo_taken_out_of_range_is_sent_on_return(site, table):
    game, phone, _ = table("bunco")
    phone.expect_turn("Ann")
    phone.context.set_offline(True)
    site.reader.will_see("115")
    phone.open_camera().set_files(blank_photo())
    phone.expect_text("The photo is sent when", "#connection")
    phone.context.set_offline(False)
    phone.expect_turn("Bo")
    assert site.moves(game) == ["roll 115"]


def test_a_photo_that_waits_outlasts_its_tab_and_its_question_a_restart(site, table):
    game, phone, _ = table("bunco")
    phone.expect_turn("Ann")
    phone.context.set_offline(True)
    site.reader.will_see("115", {2: Doubt.BLURRED})
    phone.open_camera().set_files(blank_photo())
    phone.expect_text("The photo is sent when", "#connection")
    page = phone.page
    page.evaluate("sessionStorage.clear()")  # It is all that closing a tab takes away.
    page.goto("about:blank")
    phone.context.set_offline(False)
    phone.open(f"/games/{game}")
    answer = page.get_by_role("button", name="Threw 1, 1, 5")
    expect(answer).to_be_visible()
    site.stop()
    site.start_again()
    answer.click()
    expect(page.locator(".outline")).to_have_count(3)
    expect(page.get_by_role("button", name="Miss")).to_be_visible()
    assert site.moves(game) == ["roll 115"]


def test_a_photo_that_counted_on_a_beaten_move_is_asked_about(site, table):
    game, phone, _ = table(moves=["roll 23344"])
    phone.control("Best: Keep").wait_for()
    phone.context.set_offline(True)
    phone.tap("Best: Keep")
    site.reader.will_see("115")
    phone.open_camera().set_files(blank_photo())
    phone.expect_text("Waiting to send the photo", "#turn")
    site.move(game, "keep 33")
    phone.context.set_offline(False)
    phone.expect_text("Another move came first", "#dock")
    assert site.moves(game) == ["roll 23344", "keep 33"]


def test_a_photo_whose_upload_hangs_out_of_range_is_said_to_wait(site, table):
    game, phone, _ = table()
    hanging = []
    phone.page.route("**/photos?*", lambda route: hanging.append(route))
    site.reader.will_see("23344")
    with phone.page.expect_request("**/photos?*"):
        phone.open_camera().set_files(blank_photo())
    phone.expect_text("Reading the dice", "#turn")
    phone.context.set_offline(True)
    phone.expect_text("Out of range", "#connection")
    assert "The photo is sent when" in phone.page.inner_text("#connection")
    assert phone.page.inner_text(".reading") == "Waiting to send the photo…"
    with phone.moving():
        phone.context.set_offline(False)
        hanging[0].continue_()
    assert site.moves(game) == ["roll 23344"]


def test_a_changed_mind_is_one_tap(site, table):
    game, phone, shoot = table(moves=["roll 33345", "keep 333"])
    shoot("33555")
    phone.check_layout()
    phone.play("These five are the dice now")
    assert site.state(game)["dice"] == [3, 3, 5, 5, 5]


def test_a_misread_die_takes_two_taps_and_its_photo_is_saved_with_the_right_label(site, table):
    game, phone, shoot = table()
    shoot("23354")
    phone.page.locator('.outline[data-face="5"]').click()
    phone.roll(4)
    assert site.moves(game) == ["roll 23344"]
    expect(phone.page.locator('.outline[data-face="4"]')).to_have_count(2)
    phone.tap("Menu")
    phone.tap("More", exact=True)
    with phone.page.expect_download() as saved:
        phone.tap("Save the last photo")
    assert saved.value.suggested_filename.endswith("_23344.jpg")
    assert Image.open(saved.value.path()).format == "JPEG"


def test_outlines_of_touching_dice_do_not_cross(site, table):
    _, phone, _ = table("bunco")
    boxes = (400, 400, 640, 640), (590, 440, 830, 680), (470, 600, 710, 840)
    site.reader._script.append(Reading(1600, 1200, tuple(Die(2, 0.99, box) for box in boxes)))
    phone.photograph(blank_photo())
    expect(phone.page.locator(".outline")).to_have_count(3)
    for parts in ".outline", ".outline-tag":
        for one, other in combinations([each.bounding_box() for each in phone.page.locator(parts).all()], 2):
            assert any(
                one[at] + one[size] <= other[at] or other[at] + other[size] <= one[at]
                for at, size in (("x", "width"), ("y", "height"))
            )


def test_a_browser_that_scrambles_its_canvas_sends_the_file_itself(site, table, uploads):
    _, phone, _ = table("bunco")
    phone.page.evaluate("""() => {
        CanvasRenderingContext2D.prototype.getImageData = () => new ImageData(8, 8);
    }""")
    site.reader.will_see("115")
    phone.photograph(photo := blank_photo((2000, 1500)))
    assert uploads == [photo["buffer"]]


def test_a_photo_that_the_browser_cannot_show_is_asked_about_on_plain_ground(site, table):
    game, phone, _ = table("bunco")
    site.reader.will_see("115", {2: Doubt.BLURRED})
    phone.photograph(photo_that_chromium_cannot_show(), "Gallery")
    phone.expect_text("cannot show the photo", "#turn")
    expect(phone.page.locator(".photo img")).to_have_count(0)
    phone.play("Threw 1, 1, 5")
    assert site.moves(game) == ["roll 115"]


def test_an_answer_that_is_on_its_way_is_not_changed_in_silence(site, table):
    game, phone, shoot = table()
    shoot("23354", {3: Doubt.LEANING})
    phone.page.evaluate(HANG_UNTIL_OFFLINE)
    phone.tap("Threw")
    phone.tap("Change the 5")
    phone.tap_face(4)
    phone.expect_text("that tap was not counted", "#toasts")
    phone.context.set_offline(True)
    phone.expect_text("Waiting to send your answer")
    expect(phone.page.locator(".question")).to_have_count(0)
    with phone.moving():
        phone.context.set_offline(False)
    assert site.moves(game) == ["roll 23345"]


def test_the_dice_are_forgotten_only_after_a_second_word(table):
    _, phone, _ = table()
    sent = []
    phone.page.on("request", lambda request: request.method == "DELETE" and sent.append(request.url))
    for answer in ("Cancel", "Forget them"):
        for control in ("Menu", "More", "Forget my dice", answer):
            phone.tap(control)
    phone.expect_text("has forgotten", "#toasts")
    assert len(sent) == 1
