from itertools import product

import pytest

from pipsight.scoring import UnreadableMove
from pipsight.scoring.games.yatzy import Yatzy
from tests.scoring.playing import played, refused, totals


def alone(moves, **rules):
    return played("yatzy", moves, "A", **rules)


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        ("33551", "one-pair", 10),
        ("66661", "one-pair", 12),
        ("12346", "one-pair", 0),
        ("33551", "two-pairs", 16),
        ("33355", "two-pairs", 16),
        ("33335", "two-pairs", 0),
        ("33345", "three-of-a-kind", 9),
        ("44444", "four-of-a-kind", 16),
        ("12345", "small-straight", 15),
        ("23456", "small-straight", 0),
        ("12344", "small-straight", 0),
        ("23456", "large-straight", 20),
        ("12345", "large-straight", 0),
        ("22666", "full-house", 22),
        ("66666", "full-house", 0),
        ("13566", "chance", 21),
        ("11111", "yatzy", 50),
    ],
)
def test_what_a_box_scores(dice, box, points):
    assert totals(alone(f"roll {dice}, score {box}")) == [points]


def test_how_many_of_all_throws_fit_each_lower_box():
    throws = [tuple(sorted(dice)) for dice in product(range(1, 7), repeat=5)]
    fitting = [sum(box.points(dice) > 0 for dice in throws) for box in Yatzy.layout.lower]
    assert fitting == [7056, 2100, 1656, 156, 120, 120, 300, 7776, 6]


def test_63_earns_50():
    assert totals(alone("score sixes 24, score fives 20, score fours 16, score ones 2")) == [62]
    assert totals(alone("score sixes 24, score fives 20, score fours 16, score ones 3")) == [113]


def test_a_second_yatzy_is_no_joker_and_earns_nothing_more():
    match = alone("roll 44444, score yatzy, score fours 8, roll 44444")
    assert match.to_json()["card"]["extra"] is None
    assert totals(match.play("score large-straight")) == [58]


def test_typed_points_must_be_possible():
    assert "cannot score 13" in refused(alone("score pair 12"), "score two pairs 13")
    assert "one-pair" in refused(alone("roll 11234"), "score nothing", UnreadableMove)


def test_a_game_is_fifteen_turns():
    *first, last = Yatzy.layout.names
    match = alone(", ".join(f"roll 12346, score {box}" for box in first))
    assert (len(first), match.finished) == (14, False)
    assert match.play("roll 66666").play(f"score {last}").finished


def test_every_box_has_a_pattern_by_this_cards_own_rules():
    patterns = {box["name"]: box["pattern"] for box in Yatzy.layout.boxes_json()}
    assert all(patterns.values())
    assert (patterns["fours"], patterns["small-straight"]) == ([4], [1, 2, 3, 4, 5])
