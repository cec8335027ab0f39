"""A move that comes too late, or is corrected into the wrong place, is refused in front of a player."""

import random
import re

import pytest

from pipsight.scoring import GAMES, IllegalMove, UnreadableMove
from tests.scoring.playing import random_match, random_move

NOTATION = re.compile(r"(?<!\w)'\w|\w=\w|#\d|-of-a-kind|-straight|-house|big-roll")


@pytest.mark.parametrize("name", GAMES)
def test_a_move_out_of_place_is_refused_without_notation(name):
    chance = random.Random(name)
    match = random_match(GAMES[name], chance)
    moves = ["roll 123456", *(verb.example for verb in match.state.verbs.values())]
    refusals = set()
    while len(moves) < 80 and not match.to_json()["finished"]:
        for move in chance.choices(moves, k=8):
            try:
                match.play(move)
            except IllegalMove as refusal:
                refusals.add(str(refusal))
            except UnreadableMove:
                continue
        moves.append(random_move(match.state, chance))
        match = match.play(moves[-1])
    assert refusals
    assert [each for each in refusals if NOTATION.search(each)] == []
