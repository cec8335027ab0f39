import random
from dataclasses import replace
from functools import reduce

import pytest

from pipsight.scoring import GAMES, Match
from pipsight.scoring.throws.interpret import interpret
from pipsight.scoring.throws.memory import Interpretation
from pipsight.scoring.throws.observation import Observation, SeenDie
from pipsight.scoring.throws.questions import Reason
from pipsight.scoring.throws.wording import question_words
from tests.scoring.playing import played, random_match, random_move, start

FIRST_THROW = start("big-roller")
NO_KEEP = played("big-roller", "roll 33345")
KEPT_333 = played("big-roller", "roll 33345, keep 333")
KEPT_3 = played("big-roller", "roll 33345, keep 3")
STUCK_25 = played("stuck-in-the-mud", "roll 25666")
KEPT_111 = played("farkle", "roll 111234, keep 111")
HOLDING_456 = played("blackjack", "roll 456")


def see(match, faces, spare="", ranked=(), **said):
    memory = (Interpretation(Observation(()), spare=tuple(map(int, spare))),)
    dice = tuple(SeenDie(int(face), (0, 0, 9, 9)) for face in faces)
    return interpret(match, Observation(dice, new=True, **said), memory, ranked)


def through_the_viewfinder(match, unmoved, moved):
    dice = tuple(
        SeenDie(int(face), (0, 0, 9, 9), moved=at >= len(unmoved)) for at, face in enumerate(unmoved + moved)
    )
    return interpret(match, Observation(dice, new=True), ())


def likely(question):
    return [answer.chosen[-1] for _, answer in question.options[: question.likely]]


@pytest.mark.parametrize(
    ("match", "faces", "move"),
    [
        (FIRST_THROW, "54333", "roll 33345"),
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
    assert question_words(question, lambda doubt, _: doubt).lead.worded()


@pytest.mark.parametrize(("match", "faces"), [(KEPT_3, "1346"), (STUCK_25, "245")])
def test_earlier_dice_that_could_stand_in_for_missing_ones_are_asked_about_except_from_a_pipe(match, faces):
    question = see(match, faces)
    assert (question.reason.kind, likely(question)) == ("missing", [f"roll {faces}"])
    assert see(match, faces, vouched=True).moves == (f"roll {faces}",)


def test_kept_dice_that_were_seen_elsewhere_do_not_stand_in():
    assert see(KEPT_3, "1346", still=(SeenDie(3),)).moves == ("roll 1346",)
    assert see(KEPT_3, "1346", still=(SeenDie(5),)).reason is Reason.EARLIER_MAY_STAND_IN


def test_with_fewer_than_five_and_no_keep_every_keep_is_offered():
    question = see(NO_KEEP, "66")
    offered = {(str(label), answer.chosen) for label, answer in question.options}
    assert ("Kept 3, 3, 3", ("keep 333", "roll 66")) in offered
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
    mistake = interpret(match, interpret(match, seen, ()).options[0][1], ())
    memory = (replace(mistake, version=1),)
    assert interpret(match.play(mistake.moves[0]).play("undo"), seen, memory).reason is Reason.SPARE_AGAIN


def test_the_ground_shows_what_was_kept():
    assert through_the_viewfinder(NO_KEEP, "333", "36").moves == ("keep 333", "roll 36")
    farkle = played("farkle", "roll 111234")
    assert through_the_viewfinder(farkle, "11", "1256").moves == ("keep 11", "roll 1256")
    assert through_the_viewfinder(farkle, "", "1256").reason is Reason.WHAT_KEPT


@pytest.mark.parametrize(
    "ask",
    [
        lambda: see(NO_KEEP, "33366"),
        lambda: see(NO_KEEP, "112266", spare="6"),
        lambda: see(NO_KEEP, "333366"),
        lambda: see(played("big-roller", "roll 12345, roll 33345"), "33366", ranked=["keep 333"]),
        lambda: through_the_viewfinder(played("big-roller", "roll 12345, keep, roll 33345"), "", "33336"),
    ],
    ids=["like a re-throw", "with a spare", "with a new spare", "enters no keeps", "once threw all five"],
)
def test_with_no_keep_entered_and_none_seen_it_asks_whose_five_dice_they_are(ask):
    question = ask()
    assert [label.worded(("Ann", "Bo")) for label, _ in question.options] == ["Bo", "Ann"]
    assert interpret(question.match, question.options[0][1], ()).reason is Reason.WHICH_BOX


def test_a_script_and_a_retake_say_whose_throw_it_is():
    assert see(NO_KEEP, "11226", vouched=True).moves == ("roll 11226",)
    assert see(NO_KEEP.play("roll 33344"), "11226", retake=True).moves == ("correct 2 roll 11226",)


@pytest.mark.parametrize(
    ("match", "faces", "text"),
    [(FIRST_THROW, "333", "2 more dice"), (FIRST_THROW, "3334", "1 more die"), (KEPT_3, "12", "2 more dice")],
)
def test_a_short_throw_says_only_how_many_more(match, faces, text):
    assert question_words(see(match, faces, doubt="maybe-more"), lambda *_: "Why.").worded(()) == text


def test_a_die_that_lies_where_it_lay_is_not_thrown():
    assert through_the_viewfinder(FIRST_THROW, "6", "1234").reason is Reason.UNMOVED


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.uses_dice])
def test_every_option_is_legal_and_has_words(name):
    chance = random.Random(name)
    match = random_match(GAMES[name], chance)
    while not match.finished and match.version < 60:
        result = see(match, chance.choices("123456", k=chance.randint(0, 7)), chance.choice(["", "6"]))
        options = [] if isinstance(result, Interpretation) else result.options
        assert all(label.worded(match.names) for label, _ in options)
        offered = [it.ending + it.chosen for _, it in options]
        for moves in [result.moves] if isinstance(result, Interpretation) else offered:
            assert reduce(Match.play, moves, match).version == match.version + len(moves)
        match = match.play(random_move(match.state, chance))


@pytest.mark.parametrize(
    ("name", "moves", "faces", "endings"),
    [
        ("pig", "roll 6", "35", [("hold",), ("bust",)]),
        ("farkle", "roll 111234, keep 111", "122346", [("hold",), ("bust",)]),
    ],
)
def test_a_turn_whose_last_throw_may_not_have_been_shown_is_not_taken_for_a_hold(name, moves, faces, endings):
    asked = see(played(name, moves), faces)
    (next_turn,) = (answer for _, answer in asked.options if answer.same_turn is False)
    assert [answer.ending for _, answer in interpret(asked.match, next_turn, ()).options] == endings
