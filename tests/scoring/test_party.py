"""The last round, and teams."""

import random

import pytest

from pipsight.scoring import GAMES, BadSetup, Match, read_record, write_record
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.computer import computer_move
from pipsight.scoring.coach import review_match
from tests.scoring.playing import play, played, random_match, random_move, refused, start, totals, turn

TEAMS = [{"name": "Reds", "members": ["Ann", "Lee, Jr."]}, {"name": "Blues", "members": ["Cy", "Di", "Ed"]}]


@pytest.fixture(scope="module")
def analyst(cache_folder):
    return Analyst(cache_folder)


@pytest.mark.parametrize("typed", ["last-round", "Last round!", "LAST_ROUND"])
def test_those_with_fewer_turns_play_and_the_best_total_wins(typed):
    match = played("pig", f"bank 10, {typed}, bank 12", "ABC")
    assert turn(match) == "C"
    over = match.play("bust")
    assert (over.winners, over.state.cut_short, over.state.ended_early) == (["B"], True, False)
    assert turn(over.play("undo")) == "C"
    assert over.play("correct 1 bank 20").winners == ["A"]
    assert not over.play("remove 2").finished
    assert all("last round" in refused(match, move) for move in ("last-round", "join D"))


def test_between_rounds_it_ends_at_once_but_a_begun_turn_or_a_new_game_is_played_out():
    assert played("pig", "bank 10, bank 5, last-round").winners == ["A"]
    assert played("pig", "bank 10, bank 5, roll 2, last-round, hold, bank 9").winners == ["B"]
    assert played("pig", "last-round, bank 5, bank 5").winners == ["A", "B"]
    assert played("pig", "bank 10, last-round, skip, away C", "ABC").winners == ["A"]


def test_a_game_that_reaches_its_own_end_is_not_cut_short():
    assert not played("pig", "bank 10, last-round, bank 100").state.cut_short


def test_everyone_fills_as_many_boxes():
    match = played("big-roller", "score ones 1, skip, score twos 2, last-round, score ones 2", games=2)
    assert (turn(match), match.play("score twos 2").winners) == ("B", ["B"])


def test_a_round_of_blackjack_is_played_out_with_its_replay():
    match = played("blackjack", "total 18, last-round, total 18")
    assert play(match, "total 17, total 20").winners == ["A"]


def test_buncos_round_goes_to_its_leader():
    assert totals(played("bunco", "points 1, last-round, points 2")) == [0, 1]


@pytest.mark.parametrize("name", GAMES)
def test_every_game_ends_with_winners_and_replays(name):
    chance = random.Random(name)
    for moves in range(0, 12, 3):
        match = random_match(GAMES[name], chance)
        while match.version < moves and not match.finished:
            match = match.play(random_move(match.state, chance))
        if match.finished or getattr(match.state, "closer", None) is not None:
            continue
        called = match = match.play("last-round")
        while not match.finished:
            match = match.play(random_move(match.state, chance))
        assert match.state.winners == match.state.leaders != ()
        if called.state.owed:
            assert match.state.turns_played - called.state.turns_played <= len(match.names)
        assert read_record(write_record(match)).to_json() == match.to_json()


def test_advice_for_a_whole_game_is_not_given_nor_judged_in_the_last_round(analyst):
    match = played("pig", "roll 6, roll 6, roll 6, roll 6, hold, last-round, roll 6, roll 6, roll 6, roll 5")
    shown = analyst.analyse(match).to_json()
    assert (shown["advice"], shown["win_chance_stand_in"]) == ([], True)
    assert computer_move(match, analyst, "hard").startswith("roll")
    assert computer_move(match.play("roll 2"), analyst, "easy") == "hold"
    review = review_match(play(match, "roll 2, hold"), analyst).to_json()
    assert (review["players"][1]["choices"], review["chances"][-1]["win_chance"]["B"]) == ([], 1)


@pytest.mark.parametrize("game", ["big-roller", "farkle", "super-six", "blackjack"])
def test_the_computer_plays_a_last_round(analyst, game):
    match = start(game).play("last-round")
    while not match.finished:
        match = match.play(computer_move(match, analyst, "medium"))
    assert review_match(match, analyst, graph=False).to_json()["finished"]


def test_members_take_their_teams_turns_in_order():
    match, throwers = Match.start("pig", TEAMS), []
    for move in ["roll 2", "hold", "bust", "skip", "bust", "bust", "bust", "bust"]:
        throwers.append(match.to_json()["thrower"])
        match = match.play(move)
    assert throwers == ["Ann", "Ann", "Cy", "Lee, Jr.", "Di", "Ann", "Ed", "Lee, Jr."]
    assert (match.thrower, match.play("undo").thrower, match.play("end").thrower) == ("Cy", "Lee, Jr.", None)
    assert match.play("correct 1 roll 1").thrower == "Cy"
    assert read_record(write_record(match)) == match
    assert "used twice" in refused(match, "join ann")
    assert start("pig").to_json()["thrower"] == "A"


@pytest.mark.parametrize(
    ("team", "words"),
    [
        ({"members": "Ann"}, "a list"),
        ({"members": ["Ann", "ann"]}, "used twice"),
        ({"members": ["Bo"]}, "used twice"),
        ({"members": [" "]}, "empty"),
        ({"members": ["Ann"], "computer": "easy"}, "computer"),
    ],
)
def test_a_bad_team_is_refused(team, words):
    with pytest.raises(BadSetup, match=words):
        Match.start("pig", [{"name": "Reds", **team}, "Bo"])


def throwers_of_the_blues(match, turns):
    throwers = []
    while len(throwers) < turns:
        throwers += [match.thrower] * (turn(match) == "Blues")
        match = match.play("bust")
    return throwers


@pytest.mark.parametrize(
    ("move", "throwers"), [("away cy", "DiEdDi"), ("away Di", "EdCyEd"), ("leave #2 Ed", "DiCyDi")]
)
def test_a_team_plays_on_in_order_while_one_member_is_away(move, throwers):
    match = play(Match.start("pig", TEAMS), f"bust, bank 5, bust, roll 4, {move}")
    assert (match.state.turn_total, "".join(throwers_of_the_blues(match, 3))) == (4, throwers)
    (name,) = match.to_json()["players"][1]["away"]
    assert match.call == f"{name} leaves the game."
    assert read_record(write_record(match)).to_json() == match.to_json()
    assert "not in the game" in refused(match, move)
    for back in (match.play("undo"), match.play(f"return {name}")):
        assert sorted(throwers_of_the_blues(back, 3)) == ["Cy", "Di", "Ed"]


def test_a_team_is_away_with_its_last_member_and_back_with_any():
    match = Match.start("pig", TEAMS).play("away Ann").play("away Lee, Jr.")
    assert (match.state.present, match.thrower) == ((False, True), "Cy")
    back = play(match, "return Ann, bust")
    assert (back.thrower, back.players[0].away) == ("Ann", ("Lee, Jr.",))
    assert read_record(write_record(back)).to_json() == back.to_json()
    assert "game is over" in refused(back.play("end"), "return Lee, Jr.")
