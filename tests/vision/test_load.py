"""However a picture was saved, the same upright pixels come out."""

import io
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pipsight.vision.load import BadPhoto, open_photo, photo_files
from tests.vision.saved_forms import COLOUR_FORMS, FORMATS, GREY_FORMS, bgr, saved, turned

CORNERS = np.uint8([[[220, 30, 30], [30, 220, 30]], [[30, 30, 220], [240, 240, 200]]])
PICTURE = Image.fromarray(CORNERS).resize((160, 96), Image.Resampling.BILINEAR)


def assert_shows(source, image, long_side=10**6):
    photo = open_photo(source)
    decoded = photo.pixels(long_side)
    assert (photo.width, photo.height) == image.size
    assert decoded.dtype == np.uint8 and decoded.flags.c_contiguous
    expected = bgr(image.resize(decoded.shape[1::-1], Image.Resampling.BOX))
    assert np.abs(decoded.astype(int) - expected).mean() < 4


@pytest.mark.parametrize("form", COLOUR_FORMS)
def test_a_colour_form_gives_the_picture(form):
    assert_shows(COLOUR_FORMS[form](PICTURE), PICTURE)


@pytest.mark.parametrize("form", GREY_FORMS)
def test_a_grey_form_gives_the_grey_picture(form):
    assert_shows(GREY_FORMS[form](PICTURE), PICTURE.convert("L"))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", [kind for kind in FORMATS if kind != "BMP"])
def test_every_turn_is_undone(kind, orientation):
    assert_shows(turned(PICTURE, kind, orientation), PICTURE)
    assert_shows(turned(PICTURE, kind, orientation), PICTURE, long_side=80)


@pytest.mark.parametrize("orientation", [1, 6])
def test_heic_is_read_with_its_extra(orientation):
    pillow_heif = pytest.importorskip("pillow_heif", reason="needs the heic extra")
    stored = Image.open(io.BytesIO(turned(PICTURE, "PNG", orientation)))
    file = io.BytesIO()
    pillow_heif.from_bytes("RGB", stored.size, stored.tobytes()).save(file, exif=stored.info["exif"])
    assert_shows(file.getvalue(), PICTURE)


def test_heic_without_its_extra_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(BadPhoto, match=r"pipsight\[heic\]"):
        open_photo(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100))


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_what_is_transparent_is_not_seen(kind):
    hidden = PICTURE.copy()
    hidden.putalpha(0)
    assert np.ptp(open_photo(saved(hidden, kind, exact=True)).pixels(160)) == 0


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize(
    ("asked", "given_side"), [(1, 20), (20, 20), (21, 40), (80, 80), (81, 160), (999, 160)]
)
def test_the_smallest_sufficient_reduction_is_given_and_remembered(kind, asked, given_side):
    photo = open_photo(saved(PICTURE, kind))
    assert photo.pixels(asked).shape[1] == given_side
    assert photo.pixels(asked) is photo.pixels(given_side)


@settings(max_examples=60)
@given(st.integers(1, 70), st.integers(1, 70), st.integers(1, 80), st.sampled_from(["JPEG", "PNG"]))
def test_any_shape_keeps_its_proportions(width, height, asked, kind):
    shape = open_photo(saved(PICTURE.resize((width, height)), kind)).pixels(asked).shape
    assert shape in [(-(-height // by), -(-width // by), 3) for by in (1, 2, 4, 8)]
    assert max(shape[:2]) >= min(asked, max(width, height))


@pytest.mark.parametrize("kind", FORMATS)
def test_a_huge_picture_is_kept_reduced(kind, monkeypatch):
    monkeypatch.setattr("pipsight.vision.load.photo.MOST_PIXELS_KEPT", 5000)
    assert open_photo(saved(PICTURE, kind)).pixels(160).shape == (48, 80, 3)
    assert_shows(saved(PICTURE, kind), PICTURE)
    assert_shows(saved(PICTURE, kind), PICTURE, long_side=40)


def test_arrays_are_pictures():
    assert_shows(bgr(PICTURE), PICTURE)
    assert_shows(np.asarray(PICTURE.convert("L")), PICTURE.convert("L"))
    assert_shows(np.dstack([bgr(PICTURE), np.full((96, 160), 255, np.uint8)]), PICTURE)


@pytest.mark.parametrize("name", ["really-a-png.jpg", "SHOUTED.PNG", "Würfel 骰子 🎲.png", "no-extension"])
def test_the_name_does_not_matter(tmp_path, name):
    (tmp_path / name).write_bytes(saved(PICTURE, "PNG"))
    assert_shows(tmp_path / name, PICTURE)
    assert_shows(str(tmp_path / name), PICTURE)
    assert photo_files(tmp_path) == [tmp_path / name]


def test_a_folder_lists_photos_at_any_depth_and_nothing_else(tmp_path):
    for name in ("b.jpg", "a/c.HEIC", "a/c.json", "notes.txt", "._b.jpg", ".thumbnails/d.jpg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("BMW")
    assert photo_files(tmp_path) == [tmp_path / "a" / "c.HEIC", tmp_path / "b.jpg"]


@pytest.mark.parametrize("settings", [{}, {"subsampling": 0}, {"restart_marker_rows": 1}])
def test_a_whole_jpeg_needs_no_end_marker(settings):
    noise = Image.fromarray(np.random.default_rng(2).integers(0, 256, (48, 64, 3), np.uint8))
    whole = saved(noise, "JPEG", **settings)
    assert np.array_equal(open_photo(whole[:-2]).pixels(64), open_photo(whole).pixels(64))


def test_a_buffer_that_was_just_written_or_read_is_read_from_its_start():
    buffer = io.BytesIO()
    PICTURE.save(buffer, "PNG")
    for _ in range(2):
        assert_shows(buffer, PICTURE)
    with pytest.raises(BadPhoto, match="empty"):
        open_photo(io.BytesIO())


def test_a_closed_pillow_image_is_not_called_damaged(tmp_path):
    PICTURE.save(path := tmp_path / "a.jpg")
    with Image.open(path) as unloaded, Image.open(path) as loaded:
        loaded.load()
    assert_shows(loaded, PICTURE)
    with pytest.raises(BadPhoto, match="closed"):
        open_photo(unloaded)


def test_an_open_file_and_a_pillow_image_give_the_files_pixels(tmp_path):
    noise = Image.fromarray(np.random.default_rng(2).integers(0, 256, (48, 64, 3), np.uint8))
    path = tmp_path / "turned.jpg"
    path.write_bytes(turned(noise, "JPEG", 6))
    with path.open("rb") as file, Image.open(path) as image:
        for source in (file, image):
            assert np.array_equal(open_photo(source).pixels(64), open_photo(path).pixels(64))
        assert not file.closed
        assert image.getexif()[274] == 6
    assert np.array_equal(open_photo(noise).pixels(64), np.asarray(noise)[..., ::-1])
    with path.open(encoding="utf-8") as text, pytest.raises(BadPhoto, match='"rb"'):
        open_photo(text)
    with pytest.raises(BadPhoto, match="closed"):
        open_photo(file)
