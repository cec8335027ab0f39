import random

import pytest

from pipsight.scoring import GAMES
from pipsight.scoring.throws.sighting import explain
from tests.scoring.playing import played, random_match, random_move, start

FIRST_THROW = start("big-roller")
NO_KEEP = played("big-roller", "roll 33345")
KEPT_333 = played("big-roller", "roll 33345, keep 333")
KEPT_3 = played("big-roller", "roll 33345, keep 3")
STUCK_25 = played("stuck-in-the-mud", "roll 25666")
KEPT_111 = played("farkle", "roll 111234, keep 111")
HOLDING_456 = played("blackjack", "roll 456")


def see(match, faces, spare=""):
    return explain(match.state, list(map(int, faces)), list(map(int, spare)))


@pytest.mark.parametrize(
    ("match", "faces", "move"),
    [
        (FIRST_THROW, "54333", "roll 33345"),
        (NO_KEEP, "33366", "roll 33366"),
        (KEPT_333, "36", "roll 36"),
        (KEPT_333, "33336", "roll 36"),
        (STUCK_25, "246", "roll 246"),
        (STUCK_25, "22455", "roll 245"),
        (KEPT_111, "156", "roll 156"),
        (KEPT_111, "111156", "roll 156"),
        (HOLDING_456, "4", "roll 4"),
        (HOLDING_456, "4456", "roll 4"),
    ],
)
def test_the_earlier_dice_may_stay_in_the_picture_or_not(match, faces, move):
    assert see(match, faces).move == move


@pytest.mark.parametrize(
    ("match", "faces", "ask"),
    [
        (FIRST_THROW, "", "missing"),
        (FIRST_THROW, "3334", "missing"),
        (FIRST_THROW, "333456", "extra"),
        (FIRST_THROW, "333333", "extra"),
        (NO_KEEP, "66", "kept"),
        (KEPT_333, "3334", "missing"),
        (KEPT_333, "333", "missing"),
        (KEPT_333, "33456", "which"),
        (KEPT_111, "111", "which"),
        (HOLDING_456, "456", "missing"),
        (start("pig"), "35", "extra"),
        (played("farkle", "roll 111234"), "156", "not-now"),
        (played("pig", "end"), "3", "not-now"),
        (start("uno-dominos"), "3", "not-now"),
    ],
)
def test_anything_else_is_asked_about(match, faces, ask):
    sighting = see(match, faces)
    assert (sighting.move, sighting.ask) == (None, ask)
    assert sighting.message


@pytest.mark.parametrize(("match", "faces"), [(KEPT_3, "1346"), (STUCK_25, "245")])
def test_earlier_dice_that_could_stand_in_for_missing_ones_are_asked_about_until_the_habit_is_known(
    match, faces
):
    sighting = see(match, faces)
    assert (sighting.ask, [way.move for way in sighting.explanations]) == ("missing", [f"roll {faces}"])
    assert explain(match.state, list(map(int, faces)), carried_off=True).move == f"roll {faces}"


def test_with_fewer_than_five_and_no_keep_every_keep_is_offered():
    offered = {(way.label, way.move) for way in see(NO_KEEP, "66").explanations}
    assert ("Kept 3, 3, 3", "roll 33366") in offered
    assert len(offered) == 4


def test_each_extra_die_can_be_dropped():
    sighting = see(FIRST_THROW, "633345")
    assert {way.dropped: way.move for way in sighting.explanations}[(0,)] == "roll 33345"
    assert "bag" in sighting.message


def test_a_known_spare_is_proposed_and_never_dropped_silently():
    sighting = see(FIRST_THROW, "123456", spare="6")
    assert (sighting.move, [way.move for way in sighting.explanations]) == (None, ["roll 12345"])


def test_a_spare_that_could_stand_in_for_a_missing_die_is_asked_about():
    assert see(FIRST_THROW, "12346", spare="6").ask == "spare"
    assert see(FIRST_THROW, "12345", spare="6").move == "roll 12345"
    assert [way.move for way in see(KEPT_3, "12346", spare="6").explanations] == ["roll 1246", "roll 1234"]
    assert see(KEPT_3, "12346", spare="6").move is None


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.uses_dice])
def test_every_explanation_is_legal_and_accounts_for_every_die(name):
    chance = random.Random(name)
    match = random_match(GAMES[name], chance)
    while not match.finished and match.version < 60:
        values = chance.choices(range(1, 7), k=chance.randint(0, 7))
        for way in explain(match.state, values, chance.choice([(), (6,)])).explanations:
            assert match.play(way.move).version == match.version + 1
            assert sorted(way.thrown + way.aside + way.dropped) == list(range(len(values)))
        match = match.play(random_move(match.state, chance))
