import pytest

from pipsight.scoring import BadSetup
from tests.scoring.playing import play, played, refused, start, totals, turn


def two_dice(moves, **rules):
    return played("super-six", moves, variant="two-dice", **rules)


def test_sticks_are_shared_evenly_and_the_rest_stay_out():
    match = start("super-six", "ABCDE")
    assert (totals(match), match.state.out) == ([7] * 5, 1)
    with pytest.raises(BadSetup, match="at least 3 sticks"):
        start("super-six", "ABC", sticks=2)


def test_in_the_first_round_everyone_throws_once():
    assert turn(played("super-six", "roll 3")) == "B"
    assert turn(played("super-six", "roll 3, roll 6, roll 4")) == "A"


def test_placing_allows_a_hold_and_taking_ends_the_turn():
    match = played("super-six", "roll 3, roll 6")
    assert "begins with a throw" in refused(match, "hold")
    assert turn(play(match, "roll 6, hold")) == "B"
    match = play(match, "roll 1, roll 3")
    assert (totals(match), turn(match), match.state.lid, match.state.hole) == ([17, 17], "B", {1}, 1)


def test_the_first_with_no_sticks_wins_at_once():
    assert played("super-six", "roll 3", sticks=2).winners == ["A"]
    assert totals(two_dice("roll 33, place 33", sticks=2)) == [0, 1]


@pytest.mark.parametrize(
    ("dice", "ways"),
    [("12", "12 3"), ("33", "33 6"), ("34", "16 25 34"), ("56", "56"), ("66", "66")],
)
def test_the_ways_to_place_two_dice(dice, ways):
    assert [choice.move for choice in two_dice(f"roll {dice}").state.choices()] == [
        f"place {way}" for way in ways.split()
    ]


def test_both_orders_are_listed_only_where_one_wins_and_either_may_be_played():
    usual = two_dice("roll 34")
    assert usual.state.choices()[0].words.worded().startswith("1 and 6:")
    assert usual.play("place 61").state == usual.play("place 16").state
    last_stick = two_dice("roll 11, place 2, roll 12, place 3, roll 25", sticks=4)
    labels = {choice.move: choice.words.worded() for choice in last_stick.state.choices()}
    assert (labels["place 25"], labels["place 52"]) == ("2 then 5: 1 stick left", "5 then 2: wins")
    assert "place 61" not in labels


def test_numbers_are_played_in_the_order_given():
    match = two_dice("roll 11, place 2, roll 12, place 3, roll 25", sticks=4)
    assert match.play("place 52").winners == ["A"]
    assert totals(match.play("place 25")) == [1, 1]


def test_a_two_dice_turn_is_one_throw_and_one_place():
    assert "12, 21 or 3" in refused(two_dice("roll 12"), "place 4")
    assert "cannot be played as 15" in refused(two_dice("roll 24"), "place 15")
    assert "No throw is due" in refused(two_dice("roll 12"), "roll 12")
    assert "no hold" in refused(two_dice("roll 12, place 3"), "hold")
    assert "two dice" in refused(played("super-six", "roll 1"), "place 1")


@pytest.mark.parametrize(
    ("dice", "lid", "hole"), [("34", set(), 1), ("11", {5}, 0), ("66", {5}, 0), ("26", {1}, 0)]
)
def test_sevens_plays_the_distance_from_7(dice, lid, hole):
    match = played("super-six", f"roll {dice}", variant="sevens")
    assert (match.state.lid, match.state.hole, turn(match)) == (lid, hole, "B")


def test_a_late_player_gets_a_level_share():
    assert totals(played("super-six", "join C")) == [12, 12, 12]
    assert totals(played("super-six", "leave C, join D", "ABC")) == [12, 12, 0, 12]


def test_the_prompt_spells_out_each_way_to_place_once():
    assert two_dice("roll 34").state.prompt().worded() == "Place 1 and 6, or 2 and 5, or 3 and 4."
    assert two_dice("roll 12").state.prompt().worded() == "Place 1 and 2, or 3."
