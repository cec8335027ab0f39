"""Whole games of every kind, played through observations of a simulated lawn."""

import random
from collections import Counter

import pytest

from pipsight.scoring import GAMES
from pipsight.scoring.throws.memory import Interpretation
from tests.scoring.throws.lawn import FETCHED, WRONG, Lawn, needless_questions

GAMES_EACH = 2


@pytest.mark.parametrize("channel", ["photo", "viewfinder", "webcam"])
@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.uses_dice])
def test_no_wrong_move_is_silent_and_every_question_has_the_true_answer(name, channel):
    tally, chance = Counter(), random.Random(f"{name} {channel}")
    for _ in range(GAMES_EACH):
        lawn = Lawn(name, channel, chance)
        while not lawn.truth.finished:
            lawn.play_a_throw(mishaps=0.15)
            if chance.random() < 0.1:
                lawn.show_old_dice()
            lawn.choose()
            if chance.random() < 0.1 and lawn.match.last_step.move.verb != "keep":
                lawn.show_old_dice()
        assert lawn.match.state == lawn.truth.state
        tally += lawn.tally
    assert tally[Interpretation]


def keep_the_commonest_face(match):
    state = match.state
    face, count = Counter(state.dice).most_common(1)[0]
    if state.throws_left and count < 5:
        return [f"keep {str(face) * count}"]
    return [f"score {max(state.options, key=state.options.get)}"]


@pytest.mark.parametrize(
    ("channel", "bucket", "taps_keeps"),
    [
        ("photo", False, True),
        ("photo", True, True),
        ("viewfinder", False, False),
        ("viewfinder", True, True),
        ("webcam", False, False),
        ("webcam", True, False),
    ],
)
def test_a_tidy_family_meets_at_most_one_needless_question_in_30_turns(channel, bucket, taps_keeps):
    chance, asked, turns = random.Random(channel), Counter(), 0
    for _ in range(4):
        lawn = Lawn("big-roller", channel, chance, bucket, spare=0)
        asked += needless_questions(lawn, keep_the_commonest_face, taps_keeps)
        turns += lawn.truth.state.turns_played
    assert asked.total() <= turns / 30 and not asked[WRONG]


@pytest.mark.parametrize("strays", [0.1, 0.5])
def test_no_keep_that_is_nearly_the_best_goes_wrong_in_a_bucket_whatever_the_advice(strays):
    chance = random.Random(strays)

    def any_advice(match):
        moves = [choice.move for choice in match.state.choices()]
        return sorted(moves, key=lambda move: (move.startswith("score"), chance.random()))

    def pick(_, ranked):
        return ranked[: 1 + (chance.random() < strays)][-1]

    asked = Counter()
    for _ in range(2):
        asked += needless_questions(
            Lawn("big-roller", "webcam", chance, True, spare=0), any_advice, False, pick
        )
    assert asked[FETCHED] and not asked[WRONG]


@pytest.mark.parametrize("bucket", [False, True])
def test_a_table_with_no_touch_gets_every_turn_right_without_a_tap(bucket):
    lawn = Lawn("big-roller", "webcam", random.Random(1), bucket, **{"no-touch": "yes"})
    while not lawn.truth.finished:
        assert lawn.play_a_throw() is None and lawn.memory
        lawn.ranked = keep_the_commonest_face(lawn.truth)
        lawn.truth = lawn.truth.play(lawn.ranked[0])
