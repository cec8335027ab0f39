from itertools import product

import pytest

from pipsight.scoring.games.farkle_scoring import keep_points, keeps
from tests.scoring.playing import play, played, refused, start, totals, turn


@pytest.mark.parametrize(
    ("dice", "standard", "simple"),
    [
        ("1", 100, 100),
        ("15", 150, 150),
        ("111", 1000, 1000),
        ("444", 400, 400),
        ("1111", 1100, 1100),
        ("2222", 1000, None),
        ("5555", 1000, 550),
        ("11111", 2000, 1200),
        ("222222", 3000, 400),
        ("123456", 1500, None),
        ("223344", 1500, None),
        ("222233", 1500, None),
        ("111155", 1500, 1200),
        ("222333", 2500, 500),
        ("133333", 2100, None),
        ("12", None, None),
        ("12345", None, None),
    ],
)
def test_kept_dice_count_in_their_best_way(dice, standard, simple):
    kept = tuple(map(int, dice))
    assert (keep_points(kept, "standard"), keep_points(kept, "simple")) == (standard, simple)


@pytest.mark.parametrize(("scoring", "farkles"), [("standard", 1080), ("simple", 1440)])
def test_how_many_throws_of_six_score_nothing(scoring, farkles):
    assert sum(not keeps(tuple(sorted(dice)), scoring) for dice in product(range(1, 7), repeat=6)) == farkles


def test_three_alike_count_only_within_one_throw():
    assert played("farkle", "roll 112346, keep 11, roll 1234, keep 1").state.turn_total == 300


def test_a_throw_must_be_kept_from_and_every_kept_die_must_score():
    match = played("farkle", "roll 111234")
    assert "every kept die must score" in refused(match, "keep 12")
    assert "the dice are 111234" in refused(match, "keep 5")
    assert "Keep one or more" in refused(match, "hold")
    assert "Keep one or more" in refused(match, "roll 123")
    assert "no new throw" in refused(match.play("keep 1"), "keep 1")


def test_a_farkle_loses_the_turn():
    match = played("farkle", "roll 111234, keep 111, roll 234")
    assert (totals(match), turn(match)) == ([0, 0], "B")


def test_all_six_are_thrown_again_when_all_have_scored():
    match = played("farkle", "roll 111234, keep 111, roll 555, keep 555")
    assert (match.state.wanted.count, match.state.wanted.aside, match.state.turn_total) == (6, (), 1500)


def test_the_first_bank_needs_the_opening():
    small = "roll 123346, keep 1"
    assert "needs 500" in refused(played("farkle", small), "hold")
    assert "needs 500" in refused(start("farkle"), "bank 450")
    assert totals(played("farkle", f"bank 500, bust, {small}, hold")) == [600, 0]
    assert totals(played("farkle", f"{small}, hold", opening=0)) == [100, 0]


@pytest.mark.parametrize("points", [0, 25, 575])
def test_impossible_banks_are_refused(points):
    assert "multiple of 50" in refused(start("farkle", opening=0), f"bank {points}")


def test_everyone_else_has_one_more_turn():
    match = played("farkle", "bust, bank 1000, bank 1200", "ABC", goal=1000)
    assert turn(match) == "A"
    assert "too late" in refused(match, "join D")
    assert match.play("bust").winners == ["C"]
    assert play(match, "bank 1200").winners == ["A", "C"]
    assert played("farkle", "bank 1000", "A", goal=1000).winners == ["A"]


@pytest.mark.parametrize(
    ("dice", "boxed", "adding", "doubling"),
    [
        ("111", 300, 1000, 1000),
        ("1111", 1000, 2000, 2000),
        ("4444", 1000, 800, 800),
        ("44444", 2000, 1200, 1600),
        ("444444", 3000, 1600, 3200),
        ("123456", 1500, 1500, 1500),
        ("223344", 1500, 750, 1500),
        ("222233", 1500, None, None),
        ("222255", 1500, 500, 500),
        ("222333", 2500, 500, 500),
    ],
)
def test_other_tables(dice, boxed, adding, doubling):
    kept = tuple(map(int, dice))
    assert [keep_points(kept, table) for table in ("boxed", "adding", "doubling")] == [
        boxed,
        adding,
        doubling,
    ]


def test_a_third_farkle_in_a_row_is_fined_and_the_count_starts_again():
    match = played("yardkle", "bank 500, bust, roll 223346, bust", "A", **{"three-farkles": 500})
    assert (totals(match), match.call) == (
        [0],
        "Farkle! A scores nothing. The third in a row costs 500 more.",
    )
    assert totals(play(match, "bust, bust")) == [0]
    assert totals(play(match, "bust, bust, bust")) == [-500]
    assert totals(play(match, "bust, bust, bank 50, bust, bust")) == [50]


def test_a_fine_opens_nobody():
    match = played("farkle", "bust, bust, bust", "A", **{"three-farkles": 1000})
    assert "needs 500" in refused(match, "bank 100")
    assert totals(match.play("bank 500")) == [-500]
