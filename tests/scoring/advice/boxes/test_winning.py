from dataclasses import replace

import numpy as np
import pytest

from pipsight.scoring import Match
from pipsight.scoring.advice.boxes.endings import model_of
from pipsight.scoring.advice.boxes.hands import NO_DICE
from pipsight.scoring.advice.boxes.turn import Strategy
from pipsight.scoring.games.yatzy import Yatzy
from tests.scoring.advice.boxes.positions import NEW, card, position, slow_win_chance

FREE = model_of("big-roller", "free")


@pytest.mark.parametrize(
    ("mover", "other"),
    [
        (card("chance"), card(chance=23)),
        (card("sixes", fours=20, fives=25), card("large-straight", fives=25, chance=30)),
        (card("full-house", "big-roll", ones=3), card("small-straight", "large-straight")),
        (card("twos", "full-house", big_roll=50), card(big_roll=50, chance=28)),
        (card("two-pairs", "yatzy", game=Yatzy, ones=4), card("one-pair", game=Yatzy, chance=7)),
    ],
)
def test_two_players_with_two_boxes_each_agree_with_a_plain_search(adviser, mover, other):
    chances = adviser.chances(position(mover, other))
    assert chances.exact
    assert chances.by_seat[0] == pytest.approx(
        slow_win_chance(mover, other, position(mover).joker_rule), abs=1e-9
    )


def test_advice_to_win_gambles_when_behind_and_says_what_is_needed(adviser):
    state = position(card("chance"), card(chance=28), advice="win", moves=["roll 12345", "roll 45566"])
    advice = adviser.advise(state)
    assert advice.exact
    assert (advice.choices[0].move, advice.extra) == ("keep 5566", {"best_for_points": "score chance"})
    assert advice.choices[0].value == pytest.approx(1 / 12)  # Only a 6 helps, and that ties.
    assert advice.choices[0].why.endswith("For points you would fill Chance. But you need 29 or more.")


def test_advice_to_win_takes_a_sure_win_over_more_points(adviser):
    state = position(card("chance"), card(chance=20), advice="win", moves=["roll 12345", "roll 33555"])
    best = adviser.advise(state).choices[0]
    assert (best.move, best.value) == ("score chance", 1)


@pytest.mark.parametrize("rivals", [1, 2])
@pytest.mark.parametrize("ahead", [True, False])
def test_a_decided_game_is_played_for_points(adviser, rivals, ahead):
    cards = [card("ones", "chance", "sixes"), *[card("ones", "twos", "threes")] * rivals]
    lucky = 0 if ahead else 1
    cards[lucky] = replace(cards[lucky], extra_big_rolls=6)
    to_win, for_points = (
        adviser.advise(position(*cards, advice=aim, moves=["roll 13566"])) for aim in ("win", "points")
    )
    assert to_win.choices[0].value == pytest.approx(float(ahead), abs=1e-4)
    assert [(c.move, c.why) for c in to_win.choices] == [(c.move, c.why) for c in for_points.choices]


def test_the_last_turn_is_exact_for_any_number_and_a_tie_is_shared(adviser):
    state = position(card("chance"), card(chance=28), card(chance=28), card(chance=9))
    chances = adviser.chances(state.play("roll 12345").play("roll 12666").play("keep 666"))
    wins, ties = 3 / 36, 3 / 36
    others = (1 - wins - ties) / 2 + ties / 3
    assert chances.exact
    assert chances.by_seat == pytest.approx([wins + ties / 3, others, others, 0])


@pytest.mark.parametrize("players", [2, 3, 12])
@pytest.mark.parametrize("games", [1, 5])
def test_new_cards_have_nearly_equal_chances(adviser, players, games):
    chances = adviser.chances(position(*[NEW] * players, games=games))
    assert not chances.exact
    assert sum(chances.by_seat) == pytest.approx(1)
    assert chances.by_seat == pytest.approx([1 / players] * players, abs=0.002)


def test_the_best_choice_is_worth_the_movers_chance(adviser):
    state = position(NEW, NEW, NEW, advice="win", moves=["roll 23456", "score large-straight", "roll 11356"])
    advice, chances = adviser.advise(state), adviser.chances(state).by_seat
    assert advice.note.startswith("An estimate")
    assert advice.choices[0].value == pytest.approx(chances[1])
    assert chances[0] > chances[2] > chances[1]


def test_a_series_aims_at_the_grand_total(adviser):
    last_turn = card("chance"), card(chance=28)
    moves = ["roll 12345", "roll 45566"]
    early = adviser.advise(position(*last_turn, advice="win", games=2, moves=moves))
    assert (early.choices[0].move, early.exact) == ("score chance", False)
    assert early.choices[0].value == pytest.approx(0.49, abs=0.005)
    last_game = replace(
        position(*last_turn, advice="win", games=2, moves=moves), earlier=((card(ones=3), card()),)
    )
    assert [(c.move, c.value) for c in adviser.advise(last_game).choices[:1]] == [("score chance", 1)]


def test_far_behind_a_wide_spread_beats_a_higher_mean(adviser):
    steady, wild = (
        card("chance", "fours", "threes", twos=10),
        card("big-roll", "large-straight", "small-straight"),
    )
    assert adviser.value(position(steady), 0) > adviser.value(position(wild), 0)
    leader = card(big_roll=50, large_straight=40)
    assert adviser.chances(position(steady, leader)).by_seat[0] < 1e-4
    assert adviser.chances(position(wild, leader)).by_seat[0] > 0.01


def test_alone_every_choice_wins_and_points_decide(adviser):
    advice = adviser.advise(position(NEW, advice="win", moves=["roll 12344"]))
    assert advice.choices[0].move == "keep 44"
    assert {choice.value for choice in advice.choices} == {1}


def test_who_has_left_has_no_chance_and_who_joins_late_gets_all_their_turns(adviser):
    match = Match.start("big-roller", ["A", "B", "C"])
    for move in ("roll 66666", "score big-roll", "leave #1", "join D"):
        match = match.play(move)
    assert adviser.chances(match.state).by_seat == pytest.approx([0, 1 / 3, 1 / 3, 1 / 3], abs=0.002)


@pytest.mark.parametrize(("boxes_open", "tolerance"), [(3, 2e-4), (5, 0.02)])
def test_the_stored_spread_is_what_following_the_advice_gives(adviser, boxes_open, tolerance):
    start = card(
        *("fours", "chance", "four-of-a-kind", "twos", "full-house")[:boxes_open], fives=20, sixes=30
    )
    tables, number = adviser.tables_for(position(start)), FREE.cards.number(start.boxes)
    expected = tables.expected(number)
    reached = {number: np.eye(1, 1024)[0]}
    for _ in range(boxes_open):
        reached = one_turn_later(reached, expected)
    stored = tables.spread(number, np.array([number]))
    at_most = np.cumsum(stored.chances[0])[-stored.least :]
    assert at_most == pytest.approx(np.cumsum(sum(reached.values()))[: len(at_most)], abs=tolerance)


def one_turn_later(reached, expected):
    """{card: the chance of being there with each number of points}"""
    numbers = np.array(list(reached))
    endings, later = FREE.endings_of(numbers), {}
    odds = Strategy(FREE, endings.worth(expected)).ending_odds(np.full(len(numbers), NO_DICE), 3)
    for ending, column in zip(*np.nonzero(odds), strict=True):
        after = endings.next_cards(ending, column)
        moved = np.roll(reached[numbers[column]], int(endings.gains[ending, column]))
        later[after] = later.get(after, 0) + odds[ending, column] * moved
    return later
