import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipsight.scoring.advice.boxes.endings import model_of
from pipsight.scoring.advice.boxes.hands import ROW
from pipsight.scoring.games.big_roller import BigRoller
from pipsight.scoring.games.boxes import THROWS, Card
from pipsight.scoring.games.yatzy import Yatzy
from tests.scoring.advice.boxes.positions import NEW, card, position, slow_expected_total


def cards_of(layout):
    scores = [sorted({box.points(dice) for dice in THROWS}) for box in layout.boxes.values()]
    boxes = st.tuples(*(st.none() | st.sampled_from(points) for points in scores))
    return boxes.map(lambda boxes: Card(layout, boxes)).filter(lambda card: card.open_boxes)


BOXES = BigRoller.layout.names
DICE = st.sampled_from(THROWS) | st.integers(1, 6).map(lambda face: (face,) * 5)
JOKERS = st.sampled_from(["free", "forced", "none"])
STARTS = st.builds(lambda card, joker: position(card, joker=joker), cards_of(BigRoller.layout), JOKERS) | (
    cards_of(Yatzy.layout).map(position)
)


@settings(max_examples=500, deadline=None, derandomize=True)
@given(STARTS, DICE)
def test_the_solver_allows_and_scores_each_box_as_the_rules_do(start, dice):
    (before,), joker = start.cards, start.joker_rule
    model = model_of(start.name, joker)
    gains = model.endings_of(np.array([model.cards.number(before.boxes)])).gains[
        model.ending_of[ROW[dice]], 0
    ]
    extra = before.earns_extra(dice, joker)
    assert {box: gain for box, gain in zip(start.layout.names, gains, strict=True) if gain > -np.inf} == {
        box: before.filled(box, points, extra).total - before.total
        for box, points in before.options(dice, joker).items()
    }


@settings(max_examples=60, deadline=None, derandomize=True)
@given(STARTS, DICE, st.sampled_from(["", " final"]))
def test_every_legal_choice_is_ranked_and_worth_the_position_it_leads_to(adviser, start, dice, final):
    state = start.play(f"roll {''.join(map(str, dice))}{final}")
    choices = adviser.advise(state).choices
    assert sorted(choice.move for choice in choices) == sorted(choice.move for choice in state.choices())
    assert [choice.value for choice in choices] == sorted((c.value for c in choices), reverse=True)
    for choice in choices:
        assert choice.value == pytest.approx(adviser.value(state.play(choice.move), 0), abs=1e-8)
        assert choice.why.endswith(".")


@pytest.mark.parametrize("joker", ["free", "forced", "none"])
def test_the_table_agrees_with_a_plain_search(adviser, joker):
    late = card("fours", "large-straight", threes=9, fives=20, sixes=24, big_roll=50)
    assert adviser.value(position(late, joker=joker), 0) == pytest.approx(
        slow_expected_total(late, joker), abs=1e-9
    )


def test_a_series_counts_the_games_to_come_and_those_played(adviser):
    state = position(card("chance", sixes=18), games=3, moves=["roll 66655 final"])
    assert adviser.advise(state).choices[0].value == pytest.approx(46 + 2 * 254.589609, abs=1e-5)
    assert adviser.value(state.play("score chance"), 0) == pytest.approx(46 + 2 * 254.589609, abs=1e-5)


@pytest.mark.parametrize("moves", [[], ["roll 12344", "keep 44"], ["roll 12344", "keep"]])
def test_there_is_no_advice_while_a_throw_is_due(adviser, moves):
    assert adviser.advise(position(NEW, moves=moves)).choices == ()


@pytest.mark.parametrize(
    "moves", [["roll 12344 final"], ["roll 12344"] * 3, ["roll 12344", "keep 12344"]], ids=str
)
def test_only_boxes_are_advised_when_no_throw_follows(adviser, moves):
    choices = adviser.advise(position(NEW, moves=moves)).choices
    assert sorted(choice.move for choice in choices) == sorted(f"score {box}" for box in BOXES)


@pytest.mark.parametrize(
    ("before", "dice", "move", "why"),
    [
        (NEW, "12344", "keep 1234", "Goes for Small straight (69%) or Large straight (31%)."),
        (NEW, "12356", "keep 6", "Goes for more 6s, and about 19 points this turn."),
        (NEW, "12344", "score big-roll", "Gives up Big Roll for 0."),
        (NEW, "12344", "score ones", "1 point, 2 under par for the bonus."),
        (NEW, "14444", "score fours", "16 points, 4 over par for the bonus."),
        (
            card("sixes", fours=20, fives=25),
            "12666",
            "score sixes",
            "18 points, which earns the bonus of 35.",
        ),
        (
            card("sixes", fours=20, fives=25),
            "12366",
            "score sixes",
            "12 points, which puts the bonus out of reach.",
        ),
        (card("sixes"), "12666", "score sixes", "18 points."),
        (
            card("full-house", big_roll=50),
            "22222",
            "score full-house",
            "25 points as a joker. Another Big Roll adds 100.",
        ),
        (card("big-roll"), "12356 12344", "keep 12", "No throw can score from here."),
        (card("big-roll"), "12344", "keep 44", "Goes for Big Roll (3%)."),
        (card("chance"), "12356 16666", "keep 6666", "Goes for Chance: 27.5 points on average."),
        (card("large-straight"), "12356 12222", "keep 2222", "Goes for Large straight (17%)."),
    ],
)
def test_a_choice_says_why(adviser, before, dice, move, why):
    choices = adviser.advise(position(before, moves=[f"roll {throw}" for throw in dice.split()])).choices
    assert {choice.move: choice.why for choice in choices}[move] == why


@pytest.mark.parametrize("dice", ["12366", "12456", "11256", "23356", "13456"])
def test_no_keep_on_an_open_card_is_said_to_go_for_chance(adviser, dice):
    choices = adviser.advise(position(NEW, moves=[f"roll {dice}"])).choices
    assert [
        choice.why for choice in choices if choice.move.startswith("keep") and "Chance" in choice.why
    ] == []
