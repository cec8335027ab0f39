import random
from functools import reduce

import pytest

from pipsight.scoring import GAMES, Match
from pipsight.scoring.throws import (
    Interpretation,
    Memory,
    Moves,
    Observation,
    Origin,
    Reason,
    SeenDie,
    interpret,
)
from pipsight.scoring.throws.wording import option_label, question_words
from tests.scoring.playing import played, random_match, random_move, start

FIRST_THROW = start("big-roller")
NO_KEEP = played("big-roller", "roll 33345")
KEPT_333 = played("big-roller", "roll 33345, keep 333")
KEPT_3 = played("big-roller", "roll 33345, keep 3")
STUCK_25 = played("stuck-in-the-mud", "roll 25666")
KEPT_111 = played("farkle", "roll 111234, keep 111")
HOLDING_456 = played("blackjack", "roll 456")


def see(match, faces, spare="", carried_off=False):
    memory = Memory((Interpretation(0, Observation(()), tuple(map(int, spare))),), carried_off)
    return interpret(
        match, Observation(tuple(SeenDie(int(face), (0, 0, 9, 9)) for face in faces), new=True), memory
    )


def through_the_viewfinder(match, unmoved, moved):
    dice = tuple(
        SeenDie(int(face), (0, 0, 9, 9), moved=at >= len(unmoved)) for at, face in enumerate(unmoved + moved)
    )
    return interpret(match, Observation(dice, origin=Origin.VIEWFINDER, new=True), Memory())


def likely(question):
    return [option.moves[-1] for option in question.likely]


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
    assert see(match, faces).moves == (move,)


@pytest.mark.parametrize(
    ("match", "faces", "ask"),
    [
        (FIRST_THROW, "", "no-dice"),
        (FIRST_THROW, "3334", "missing"),
        (FIRST_THROW, "333456", "extra"),
        (FIRST_THROW, "333333", "extra"),
        (NO_KEEP, "66", "kept"),
        (KEPT_333, "3334", "missing"),
        (KEPT_333, "333", "missing"),
        (KEPT_333, "33456", "kept"),
        (KEPT_111, "111", "which"),
        (HOLDING_456, "456", "missing"),
        (start("pig"), "35", "extra"),
        (played("farkle", "roll 111234"), "156", "kept"),
        (played("big-roller", "roll 33345 final"), "12", "not-now"),
        (played("big-roller", "roll 33345 final"), "12456", "whose"),
        (STUCK_25, "13346", "which"),
        (played("pig", "end"), "3", "not-now"),
        (start("uno-dominos"), "3", "not-now"),
    ],
)
def test_anything_else_is_asked_about(match, faces, ask):
    question = see(match, faces)
    assert question.reason.kind == ask
    assert question_words(question, match, str).lead


@pytest.mark.parametrize(("match", "faces"), [(KEPT_3, "1346"), (STUCK_25, "245")])
def test_earlier_dice_that_could_stand_in_for_missing_ones_are_asked_about_until_the_habit_is_known(
    match, faces
):
    question = see(match, faces)
    assert (question.reason.kind, likely(question)) == ("missing", [f"roll {faces}"])
    assert see(match, faces, carried_off=True).moves == (f"roll {faces}",)


def test_with_fewer_than_five_and_no_keep_every_keep_is_offered():
    question = see(NO_KEEP, "66")
    offered = {(str(option_label(each, question, NO_KEEP)), each.moves) for each in question.options}
    assert ("Kept 3, 3, 3", ("roll 33366",)) in offered
    assert len(offered) == 4


def test_each_extra_die_can_be_dropped():
    assert likely(see(FIRST_THROW, "633345")) == ["roll 33456", "roll 33356", "roll 33346", "roll 33345"]


def test_a_known_spare_is_proposed():
    assert likely(see(FIRST_THROW, "123456", spare="6")) == ["roll 12345"]


def test_a_spare_that_could_stand_in_for_a_missing_die_is_asked_about():
    assert see(FIRST_THROW, "12346", spare="6").reason is Reason.SPARE_MAY_STAND_IN
    assert see(FIRST_THROW, "12345", spare="6").moves == ("roll 12345",)
    assert likely(see(KEPT_3, "12346", spare="6")) == ["roll 1246", "roll 1234"]


@pytest.mark.parametrize(("name", "faces"), [("pig", "456"), ("big-roller", "123356")])
def test_dice_that_were_left_out_of_a_throw_that_is_taken_back_are_asked_about_again(name, faces):
    dice = tuple(SeenDie(int(face), (20 * at, 0, 20 * at + 9, 9)) for at, face in enumerate(faces))
    match, seen = Match.start(name, ["A", "B", "C"]), Observation(dice, dice, (200, 200))
    mistake = interpret(match, seen, Memory()).options[0]
    memory = Memory().after(match, seen, mistake)
    assert interpret(match.play(mistake.moves[0]).play("undo"), seen, memory).reason is Reason.SPARE_AGAIN


def test_the_ground_shows_what_was_kept():
    assert through_the_viewfinder(NO_KEEP, "333", "36").moves == ("keep 333", "roll 36")
    assert through_the_viewfinder(NO_KEEP, "", "33336").moves == ("roll 33336",)
    farkle = played("farkle", "roll 111234")
    assert through_the_viewfinder(farkle, "11", "1256").moves == ("keep 11", "roll 1256")
    assert through_the_viewfinder(farkle, "", "1256").reason is Reason.WHAT_KEPT


def test_a_die_that_lies_where_it_lay_is_not_thrown():
    assert through_the_viewfinder(FIRST_THROW, "6", "1234").reason is Reason.UNMOVED


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.uses_dice])
def test_every_option_is_legal_and_has_words(name):
    chance = random.Random(name)
    match = random_match(GAMES[name], chance)
    while not match.finished and match.version < 60:
        verdict = see(match, chance.choices("123456", k=chance.randint(0, 7)), chance.choice(["", "6"]))
        for option in [verdict] if isinstance(verdict, Moves) else verdict.options:
            assert reduce(Match.play, option.moves, match).last_step.move.verb == "roll"
            assert option is verdict or option_label(option, verdict, match).worded(match.names)
        match = match.play(random_move(match.state, chance))
