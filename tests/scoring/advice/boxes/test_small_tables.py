"""An app brings small tables along, and must give the advice of the whole ones with no wait."""

import gzip

import pytest

from pipsight.scoring import Match
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.computer import computer_move
from pipsight.scoring.advice.shipping import ship_tables


@pytest.fixture(scope="module")
def shipped(tmp_path_factory, cache_folder):
    folder = tmp_path_factory.mktemp("shipped")
    ship_tables(folder, cache_folder)
    return folder


def test_they_are_small(shipped):
    assert sum(len(gzip.compress(file.read_bytes())) for file in shipped.iterdir()) < 1_600_000


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("big-roller", {}),
        ("kniffel", {}),
        ("yatzy", {}),
        ("pig", {}),
        ("farkle", {"advice": "win", "goal": 3000}),
    ],
)
def test_a_whole_game_has_the_same_advice_and_close_chances_with_no_wait(analyst, shipped, game, rules):
    phone = Analyst(shipped=shipped, submit=pytest.fail)
    match = Match.start(game, ["A", "B"], rules, seed=3)
    while not match.finished:
        small, whole = phone.analyse(match, wait=False), analyst.analyse(match)
        values = {choice.move: choice.value for choice in whole.advice.choices}
        assert {choice.move: choice.value for choice in small.advice.choices} == pytest.approx(
            values, abs=1e-6
        )
        assert small.chances.by_seat == pytest.approx(whole.chances.by_seat, abs=0.05)
        assert small.chances.exact == whole.chances.exact
        match = match.play(computer_move(match, analyst, "medium"))
