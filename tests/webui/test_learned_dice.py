"""The reader's memory of the user's dice, as games teach it."""

from dataclasses import replace

import pytest

from pipsight.vision import Doubt
from tests.webui.actions import StagedReader


class LearningReader(StagedReader):
    """Each die looks like its face. It notes the memory that it was last given."""

    memory = None

    async def read_async(self, source, expect=None, *, memory=None):
        self.memory, reading = memory, self.read(source, expect)
        return replace(
            reading, dice=tuple(replace(die, appearance=bytes([die.value])) for die in reading.dice)
        )

    def lessons(self, api):
        api.photograph(api.start("bunco"), self.photo(""))
        taught = self.memory.lessons if self.memory else ()
        return [[sorted(b"".join(looks)) for looks in (each.dice, each.dropped)] for each in taught]


@pytest.fixture
def staged():
    return LearningReader()


def test_it_lasts_from_game_to_game_and_through_a_restart_until_it_is_forgotten(api, open_api, staged):
    api.photograph(api.start("bunco"), staged.photo("234"))
    api = open_api()
    assert staged.lessons(api) == [[[2, 3, 4], []]]
    api.call("DELETE", "/api/learned-dice", 204)
    assert staged.lessons(api) == staged.lessons(open_api()) == []


def test_a_spare_is_a_die_and_a_logo_is_none(api, staged):
    outcome = api.photograph(api.start("bunco"), staged.photo("12456", doubts={0: Doubt.UNCLEAR}))
    for tap in {"die": 4}, {"die": 3, "no_die": True}, {"option": 0}:
        outcome = api.answer(outcome, **tap)
    assert staged.lessons(api) == [[[1, 2, 4, 6], [5]]]


@pytest.mark.parametrize("logo", [1, 2])
def test_of_two_things_with_one_face_the_tapped_one_is_dropped(api, staged, logo):
    outcome = api.photograph(api.start("bunco"), staged.photo("1334"))
    api.answer(outcome, die=logo, no_die=True)
    assert staged.lessons(api) == [[[1, 3, 4], [3]]]


def test_a_die_that_is_dropped_and_put_back_is_not_learnt_as_no_die(api, staged):
    outcome = api.photograph(api.start("bunco"), staged.photo("134", doubts={1: Doubt.UNCLEAR}))
    for tap in {"die": 1, "no_die": True}, {"value": 3}:
        outcome = api.answer(outcome, **tap)
    assert staged.lessons(api) == [[[1, 4], []]]


@pytest.mark.parametrize("move", ["undo", "correct 2 roll 556"])
def test_an_undo_or_a_correction_takes_back_its_lesson(api, staged, move):
    game = api.start("bunco")
    for faces in "234", "456":
        api.photograph(game, staged.photo(faces))
    api.play(game, move)
    assert staged.lessons(api) == [[[2, 3, 4], []]]


def test_a_photo_that_was_not_entered_teaches_nothing(api, staged):
    api.answer(api.photograph(api.start("bunco"), staged.photo("23")), dismiss=True)
    assert staged.lessons(api) == []
