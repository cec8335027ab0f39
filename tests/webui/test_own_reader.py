"""A program may give `create_app` a reader of its own, written when readers had only `read`."""

import io

import pytest
from PIL import Image

from pipsight.vision import Die, Reader, Reading


class Plain:
    def read(self, source, expect=None):
        with Image.open(io.BytesIO(source)) as picture:
            value = picture.width // 100
        return Reading(600, 600, (Die(value, 1.0, (90 * value, 0, 90 * value + 50, 50), appearance=b"die"),))


class Subclass(Reader):
    read = Plain.read


@pytest.fixture(params=[Plain, Subclass])
def staged(request):
    return request.param()


def photo(value):
    Image.new("RGB", (100 * value, 100), "green").save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def test_it_reads_each_throw_even_once_there_is_a_memory_that_it_cannot_take(api):
    game = api.start("pig")
    assert [api.photograph(game, photo(value))["entered"] for value in (2, 5)] == [["roll 2"], ["roll 5"]]
    assert len(api.services.learned.memory) == 2


def test_it_reads_a_photo_that_is_for_no_game(api):
    assert [die["value"] for die in api.call("POST", "/api/read", data=photo(4))["dice"]] == [4]
