import pytest
from PIL import ExifTags, Image

from pipsight.vision import Doubt
from pipsight.vision.evaluate.labelled import labelled_photos


@pytest.fixture
def api(open_api):
    return open_api(keep_photos=True)


@pytest.fixture
def game(api):
    return api.start("big-roller")


@pytest.fixture
def kept(data_dir):
    """Each labelled photo's values, and what its JSON file says: the values by box, and if confirmed."""

    def describe(photo):
        sidecar = photo.sidecar()
        boxed = sidecar and "".join(str(die.value) for die in sidecar.dice)
        return "".join(map(str, photo.values)), boxed, sidecar and sidecar.confirmed

    return lambda: [describe(photo) for photo in labelled_photos(data_dir / "photos")]


def test_nothing_is_kept_unless_the_host_asks(open_api, staged, data_dir):
    api = open_api()
    api.photograph(api.start("big-roller"), staged.photo("23344"))
    assert {path.name.partition("-")[0] for path in data_dir.iterdir()} == {"games.sqlite3"}


def test_a_kept_photo_has_its_boxes_and_no_location(api, staged, game, data_dir, kept):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "our garden"
    photo = staged.photo("43323", exif=exif.tobytes(), size=(4096, 1024))
    api.photograph(game, photo)
    assert kept() == [("23334", "43323", False)]
    [stored] = labelled_photos(data_dir / "photos")
    assert b"our garden" in photo and b"our garden" not in stored.path.read_bytes()
    with Image.open(stored.path) as image:
        assert (image.size, dict(image.getexif())) == ((2048, 512), {})
    assert stored.sidecar().dice[0].box == tuple(edge // 2 for edge in staged.boxes(photo)[0])


def test_the_label_lists_the_spare_but_not_a_phantom(api, staged, game, kept):
    outcome = api.photograph(game, staged.photo("1234566", doubts={0: Doubt.MAYBE_NO_DIE}))
    api.answer(api.answer(outcome, die=0), die=6)
    assert kept() == [("234566", "234566", True)]


def test_a_die_that_was_added_has_no_box_so_the_name_alone_labels_it(api, staged, game, kept):
    api.answer(api.photograph(game, staged.photo("2334")), value=1)
    assert kept() == [("12334", None, None)]


def test_a_photo_that_was_never_entered_is_not_kept(api, staged, game, data_dir):
    api.photograph(game, staged.photo("2334"))
    assert not list(data_dir.rglob("*.jpg"))


def test_undo_takes_the_label_away(api, staged, game, kept, data_dir):
    api.photograph(game, staged.photo("23344"))
    api.play(game, "keep 44")
    api.photograph(game, staged.photo("11144"))
    api.play(game, "undo")
    assert kept() == [("23344", "23344", False)]
    assert [path.suffix for path in (data_dir / "photos-undone").iterdir()] == [".jpg"]


def test_corrections_relabel_and_undoing_them_restores(api, open_api, staged, game, kept):
    api.photograph(game, staged.photo("43323"))
    api = open_api()
    api.play(game, "score chance", "correct 1 roll 33346")
    assert kept() == [("33346", "43363", True)]
    api.play(game, "correct 1 roll 12334")
    assert kept() == [("12334", None, None)]
    api.play(game, "correct 1 score chance 20")
    assert kept() == []
    api.play(game, "undo", "undo", "undo")
    assert kept() == [("23334", "43323", False)]


def test_a_photo_that_cannot_be_written_does_not_cost_the_throw(api, staged, game, data_dir):
    (data_dir / "photos").write_text("in the way")
    outcome = api.photograph(game, staged.photo("23344"))
    assert (outcome["entered"], "not kept" in outcome["hint"]) == (["roll 23344"], True)
