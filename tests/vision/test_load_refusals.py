"""What is no whole picture within the limits is refused, with its reason and nothing else."""

import contextlib
import struct
import zlib

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from pipsight.vision.load import BadPhoto, PhotoTooLarge, open_photo
from pipsight.vision.load.errors import MOST_BYTES
from tests.vision.saved_forms import COLOUR_FORMS, saved

NOISE = Image.fromarray(np.random.default_rng(1).integers(0, 256, (48, 64, 3), np.uint8))
FILES = {form: save(NOISE) for form, save in COLOUR_FORMS.items()}
SINGLE_PICTURES = sorted(set(FILES) - {"jpeg-multi-picture", "jpeg-then-video", "tiff-two-pages"})


def decode(source):
    return open_photo(source).pixels(1000)


def assert_silent(form, capfd):
    """libtiff prints its own account of damage, and Pillow has no switch for that."""
    assert capfd.readouterr().err == "" or form.startswith("tiff")


def claiming_size(kind, width, height, **settings):
    """A small file whose header claims a large picture."""
    data = bytearray(saved(NOISE, kind, **settings))
    if kind == "JPEG":
        frame = data.index(b"\xff\xc2" if settings.get("progressive") else b"\xff\xc0")
        struct.pack_into(">HH", data, frame + 5, height, width)
    elif kind == "PNG":
        struct.pack_into(">II", data, 16, width, height)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    elif kind == "BMP":
        struct.pack_into("<ii", data, 18, width, height)
    elif kind == "WEBP" and settings.get("lossless"):
        struct.pack_into("<I", data, 21, width - 1 | height - 1 << 14)
    elif kind == "WEBP":
        struct.pack_into("<HH", data, 26, width, height)
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"", "empty"), (b"roll 33345\n", "not an image"), (b"\0\0\0\x14ftypisom\0\0\0\0mp41", "not an image")],
)
def test_what_is_no_image_is_told_what_would_do(data, reason):
    with pytest.raises(BadPhoto, match=f"{reason}.*JPEG, PNG"):
        open_photo(data)


@pytest.mark.parametrize("form", SINGLE_PICTURES)
@pytest.mark.parametrize("share", [0.02, 0.5, 0.95])
def test_a_cut_off_file_is_refused(form, share, capfd):
    with pytest.raises(BadPhoto, match="cut off"):
        decode(FILES[form][: int(len(FILES[form]) * share)])
    assert_silent(form, capfd)


def test_a_cut_off_jpeg_is_not_saved_by_its_thumbnail_or_by_padding():
    whole = saved(NOISE, "JPEG", comment=b"\xff\xd8 thumbnail \xff\xd9")
    with pytest.raises(BadPhoto, match="cut off"):
        decode(whole[: len(whole) // 2].ljust(len(whole), b"\0"))


def test_a_jpeg_that_ends_early_is_told_from_one_with_a_grey_border():
    with pytest.raises(BadPhoto, match="cut off"):
        decode(FILES["jpeg"][: len(FILES["jpeg"]) // 2] + b"\xff\xd9")
    bordered = Image.new("RGB", (200, 200), (128, 128, 128))
    bordered.paste(NOISE)
    for progressive in (False, True):
        assert decode(saved(bordered, "JPEG", progressive=progressive)).shape == (200, 200, 3)


def test_a_damaged_animation_is_refused_in_silence(capfd):
    data = FILES["webp-animated"]
    pixels_start = data.index(b"VP8 ") + 18
    with pytest.raises(BadPhoto, match="damaged"):
        decode(data[:pixels_start] + b"\xff" * 1000 + data[pixels_start + 1000 :])
    assert capfd.readouterr().err == ""


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(
    form=st.sampled_from(sorted(FILES)),
    damage=st.lists(st.tuples(st.integers(0, 300) | st.integers(0, 20_000), st.integers(0, 255)), max_size=8),
)
def test_a_damaged_file_is_decoded_or_refused_in_silence(form, damage, capfd):
    data = bytearray(FILES[form])
    for place, byte in damage:
        data[place % len(data)] = byte
    with contextlib.suppress(BadPhoto):
        assert decode(bytes(data)).shape[2] == 3
    assert_silent(form, capfd)


@pytest.mark.parametrize(
    ("kind", "size", "settings", "limit"),
    [
        ("JPEG", (15_000, 14_001), {}, "210 megapixels"),
        ("JPEG", (15_000, 14_000), {"progressive": True, "subsampling": 0}, "baseline"),
        ("PNG", (8000, 8001), {}, "64 megapixels"),
        ("PNG", (1, 60_000_000), {}, "65535 pixels a side"),
        ("BMP", (50_000, 50_000), {}, "64 megapixels"),
        ("WEBP", (16_000, 16_000), {}, "64 megapixels"),
        ("WEBP", (16_000, 15_000), {"lossless": True}, "64 megapixels"),
    ],
)
def test_too_many_pixels_are_refused_from_the_header(kind, size, settings, limit):
    with pytest.raises(PhotoTooLarge, match=limit):
        open_photo(claiming_size(kind, *size, **settings))


@pytest.mark.parametrize("progressive", [False, True])
def test_the_largest_jpeg_is_within_the_limits(progressive):
    assert open_photo(claiming_size("JPEG", 15_000, 14_000, progressive=progressive)).width == 15_000


def test_too_many_bytes_are_refused(tmp_path):
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(PhotoTooLarge, match="200 MB"):
        open_photo(tmp_path / "huge.jpg")


def test_a_path_that_is_no_file_says_so(tmp_path):
    for path, reason in (
        (tmp_path / "gone.jpg", "no such file"),
        (tmp_path, "cannot be read"),
        ("a\0b", "null"),
    ):
        with pytest.raises(BadPhoto, match=reason):
            open_photo(path)


@pytest.mark.parametrize(
    "array", [np.zeros((4, 4, 3)), *(np.zeros(shape, np.uint8) for shape in [(0, 4, 3), (9,), (4, 4, 2)])]
)
def test_an_array_that_is_no_picture_says_what_would_be(array):
    with pytest.raises(BadPhoto, match="uint8 with shape"):
        open_photo(array)
