from collections import Counter

import pytest

from pipsight.scoring import GAMES, Match, Player
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.computer import STRENGTHS, computer_move
from tests.scoring.playing import play, played, start

SET_UPS = [
    ("big-roller", {}),
    ("big-roller", {"advice": "win"}),
    ("pig", {"goal": 40}),
    ("bunco", {"rounds": 1}),
    ("blackjack", {}),
    ("round-the-clock", {}),
    ("stuck-in-the-mud", {}),
    ("super-six", {"sticks": 12}),
    ("super-six", {"sticks": 12, "variant": "two-dice"}),
    ("super-six", {"sticks": 6, "variant": "sevens"}),
    ("farkle", {"goal": 2000}),
    ("farkle", {"goal": 2000, "advice": "points"}),
    ("yatzy", {}),
]


@pytest.fixture(scope="module")
def analyst(cache_folder):
    return Analyst(cache_folder)


def against_computer(game, seed=1, **rules):
    return Match.start(game, ["Ann", Player("Robo", computer="hard")], rules, seed)


def computer_turn(match, analyst):
    moves = []
    while match.mover and match.mover.computer:
        moves.append(computer_move(match, analyst))
        match = match.play(moves[-1], "computer")
    return match, moves


def test_every_dice_game_is_covered():
    assert {game for game, _ in SET_UPS} == {name for name, game in GAMES.items() if game.adviser}


@pytest.mark.parametrize(("game", "rules"), SET_UPS)
def test_computers_play_a_whole_game_that_replays_without_them(analyst, game, rules):
    players = [Player("Easy", computer="easy"), Player("Hard", computer="hard")]
    match, _ = computer_turn(Match.start(game, players, rules, seed=5), analyst)
    assert match.winners
    assert Match.replay(match.setup, match.log).totals == match.totals


def test_the_same_seed_gives_the_same_turn_and_another_seed_another(analyst):
    def turn(seed):
        return computer_turn(against_computer("stuck-in-the-mud", seed).play("total 5"), analyst)[1]

    assert turn(1) == turn(1) != turn(2)


def test_undo_cannot_fish_for_other_dice(analyst):
    before = against_computer("big-roller").play("roll 12346")
    match, moves = computer_turn(before.play("score chance"), analyst)
    assert match.play("undo").state == before.state
    retried = play(match, "undo, keep 1234, roll 5, score large-straight")
    assert computer_turn(retried, analyst)[1] == moves


def test_sitting_out_cannot_fish_for_other_dice(analyst):
    match = against_computer("stuck-in-the-mud")
    assert (
        computer_turn(match.play("sit-out Ann"), analyst)[1]
        == computer_turn(match.play("total 3"), analyst)[1]
    )


def test_the_dice_are_fair_within_a_throw_and_from_throw_to_throw(analyst):
    match, faces, pairs = start("round-the-clock"), Counter(), 0
    for seed in range(12):
        game = match
        for _ in range(150):
            dice = computer_move(game, analyst, "easy", seed).removeprefix("roll ")
            faces.update(dice)
            pairs += dice[0] == dice[1]
            game = match if (after := game.play(f"roll {dice}")).finished else after
    chi_squared = sum((count - 600) ** 2 / 600 for count in faces.values())
    assert chi_squared < 20.5  # One in a thousand, with five degrees of freedom.
    assert pairs == pytest.approx(300, abs=55)


def test_a_weaker_player_loses_more_by_its_choices(analyst):
    def cost(strength):
        lost = 0.0
        for seed in range(12):
            match = Match.start("big-roller", ["A"], seed=seed)
            match = match.play(computer_move(match, analyst, strength))
            values = {choice.move: choice.value for choice in analyst.advise(match).choices}
            lost += max(values.values()) - values[computer_move(match, analyst, strength)]
        return lost

    easy, medium, hard = map(cost, STRENGTHS)
    assert easy > medium > hard == 0


@pytest.mark.parametrize("strength", STRENGTHS)
def test_no_strength_passes_up_a_certain_win(analyst, strength):
    farkle = played("farkle", "bank 1000, roll 123456, keep 123456", goal=1000)
    blackjack = played("blackjack", "total 22, roll 566", rounds=1)
    assert {computer_move(farkle, analyst, strength, seed) for seed in range(30)} == {"hold"}
    assert {computer_move(blackjack, analyst, strength, seed) for seed in range(30)} == {"stand"}


@pytest.mark.parametrize(
    ("match", "strength", "cause"),
    [
        (start("pig"), "brutal", "easy, medium or hard"),
        (start("uno-dominos"), "hard", "only the dice games"),
        (played("pig", "end"), "hard", "game is over"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_with_its_cause(analyst, match, strength, cause):
    with pytest.raises(ValueError, match=cause):
        computer_move(match, analyst, strength)
