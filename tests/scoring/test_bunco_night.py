"""Whole nights, with the coordinator carrying moves between the night and its tables."""

import random
from contextlib import suppress

import pytest

from pipsight.scoring import IllegalMove, Match, read_record, write_record
from pipsight.scoring.games.bunco_night.night import TablePlace
from pipsight.scoring.games.bunco_night.seating import is_lawful, pair, people
from pipsight.scoring.games.bunco_night.standings import prizes
from pipsight.scoring.match.coordinator import Coordinator
from pipsight.scoring.match.leavers import hosts_move
from tests.scoring.playing import random_dice


class Party:
    def __init__(self, players=12, **rules):
        self.night = Match.start("bunco-night", [f"P{number}" for number in range(players)], rules)
        self.tables = {}
        self._settle()

    @property
    def state(self):
        return self.night.state

    @property
    def seating(self):
        return self.state.round.seating

    @property
    def coordinator(self):
        return Coordinator(self.night, self.tables.get)

    def table(self, number, round=None):
        return self.tables[TablePlace(round or len(self.state.rounds), number)]

    def host(self, move):
        self.night = self.night.play(hosts_move(self.night, move, self.coordinator.round_begun))
        self._settle(self.state.all_places[-24:])

    def at(self, number, moves, round=None):
        place = TablePlace(round or len(self.state.rounds), number)
        for move in moves.split(", "):
            after = self.tables[place].play(move)
            self.coordinator.check(place, self.tables[place], after)
            self.tables[place] = after
            self._settle([place])

    def first_pairs_win(self):
        for round, number in self.state.places:
            self.at(number, "result 1", round)

    def _settle(self, changed=()):
        for _ in range(100):
            coordinator = self.coordinator
            self.tables.update({place: coordinator.new_table(place) for place in coordinator.unopened()})
            if not (due := coordinator.next_due(changed)):
                return
            for move in due.moves:
                if due.place:
                    self.tables[due.place] = self.tables[due.place].play(move, due.source)
                else:
                    self.night = self.night.play(move, due.source)
        raise AssertionError(f"the coordinator never rests: {due}")


def partners(seating):
    return {frozenset(pair(chairs, side)) for chairs in seating for side in (0, 1)}


@pytest.mark.parametrize(
    ("movement", "winners_go", "losers_go"),
    [("winners-up", [0, 0, 1, 2], [3, 1, 2, 3]), ("ladder", [0, 0, 1, 2], [1, 2, 3, 3])],
)
def test_who_moves_where(movement, winners_go, losers_go):
    party = Party(16, movement=movement)
    before = party.seating
    party.first_pairs_win()
    for chairs, up, down in zip(before, winners_go, losers_go, strict=True):
        assert {*pair(chairs, 0)} < {*party.seating[up]} and {*pair(chairs, 1)} < {*party.seating[down]}


def test_a_draw_gives_the_same_seats_for_ever_and_spreads_the_ghosts():
    party = Party(9, draw=7)
    party.first_pairs_win()
    assert [played.seating for played in party.state.rounds] == [
        ((1, 7, 6, None), (4, 5, 8, None), (2, 3, 0, None)),
        ((1, 8, 4, 6), (2, 0, 5, None), (3, 7, None, None)),
    ]
    assert Party(9, draw=8).seating != party.state.rounds[0].seating


def test_the_head_tables_21_rings_every_table_and_only_an_undo_unrings_it():
    party = Party()
    party.at(2, "points 1")
    party.at(3, "points 1, miss")
    party.at(1, "points 21")
    assert [party.table(number).finished for number in (1, 2, 3)] == [True, False, True]
    party.at(1, "correct 2 points 2")
    assert all(party.table(number).state.rung for number in (1, 2, 3))
    party.at(1, "undo, undo")
    assert not any(party.table(number).state.rung or party.table(number).finished for number in (1, 2, 3))
    assert party.state.round.results == (None, None, None)


def test_a_throw_taken_back_after_the_bell_can_be_entered_again():
    party = Party()
    party.at(2, "points 1, miss, miss")
    party.at(1, "points 21")
    party.at(2, "undo, points 2, miss")
    assert party.state.round.results[1].points == (1, 2)


def test_an_undo_takes_the_new_seats_back_until_someone_has_thrown():
    party = Party(4)
    party.at(1, "points 21")
    party.at(1, "undo", round=1)
    assert (len(party.state.rounds), party.state.round.rung) == (1, False)
    party.at(1, "miss, points 21")
    assert party.table(1).names == tuple(party.night.names[player] for player in party.seating[0])
    party.at(1, "miss")
    with pytest.raises(IllegalMove, match="result stands"):
        party.at(1, "undo", round=1)


def test_a_mended_result_changes_the_standings_and_unseats_nobody():
    party = Party()
    first, second = party.seating[1][:2]
    party.first_pairs_win()
    seats = party.seating
    party.at(2, f"result 2 buncos {second + 1}x2", round=1)
    standings = party.state.standings
    assert (party.seating, standings[first]["wins"], standings[second]["wins"]) == (seats, 0, 1)
    assert standings[second]["buncos"] == 2
    party.host("back")
    assert second in party.seating[0]


def test_a_latecomer_takes_a_leavers_seat_and_each_keeps_their_own_buncos():
    party = Party(8)
    leaver = party.seating[1][0]
    party.at(2, "points 21")
    party.host(f"leave #{leaver + 1}")
    assert party.table(2).names[0] == "Ghost"
    party.host("join Zoe")
    party.at(2, "points 21, points 5, miss")
    party.at(1, "points 21")
    zoe, gone = party.state.standings[8], party.state.standings[leaver]
    assert (zoe["wins"], zoe["buncos"], zoe["minis"], gone["wins"], gone["buncos"]) == (1, 1, 1, 0, 1)


def test_a_latecomer_with_no_seat_free_adds_a_table_from_the_next_round():
    party = Party(8)
    party.host("join Zoe")
    assert (len(party.seating), party.state.waiting) == (2, [8])
    party.first_pairs_win()
    assert (len(party.seating), party.state.waiting, is_lawful(party.seating)) == (3, [], True)


def test_prizes_are_shared_and_a_ghost_wins_none():
    party = Party(5, sets=1)
    first, second = (people(chairs)[0] for chairs in party.seating)
    party.at(1, f"result 1 buncos {first + 1}x2")
    party.at(2, f"result 1 buncos {second + 1}x2")
    last = people(party.seating[0])[0]
    party.at(1, f"result 1 minis {last + 1}x1")
    party.host("end")
    won = {prize["name"]: prize for prize in prizes(party.state.standings)}
    assert set(won["buncos"]["winners"]) == set(won["last_bunco"]["winners"]) == {first, second}
    assert (won["minis"]["winners"], won["last_bunco"]["figure"]) == ((last,), 1)
    assert all(player in range(5) for prize in won.values() for player in prize["winners"])
    party.host("resume")
    assert not party.night.finished


def something_happens(party, chance):
    night, luck = party.night, chance.random()
    playing = [place.table for place in night.state.places if not party.tables[place].finished]
    round, number = chance.choice(night.state.all_places)
    player = f"#{chance.randint(1, len(night.names))}"
    if luck < 0.08:
        name = chance.choice([f"New {night.version}", "Ghost", "Seat"])
        party.host(chance.choice([f"join {name}", f"return {player}", f"rename {player} {name}"]))
    elif luck < 0.16:
        party.host(f"leave {player}")
    elif luck < 0.22:
        party.at(number, chance.choice(["result 1", "result 2", "correct 2 points 5; drop-rest"]), round)
    elif luck < 0.28:
        round, number = chance.choice(night.state.all_places[-2 * len(night.state.places) :])
        party.at(number, "undo", round)
    elif luck < 0.55:
        party.at(chance.choice(playing), chance.choice(["result 1", "result 2", "points 21"]))
    else:
        party.at(chance.choice(playing), f"roll {random_dice(chance, 3)}")


@pytest.mark.parametrize("seed", range(24))
def test_everyone_has_one_seat_partners_change_and_wins_equal_losses(seed):
    chance = random.Random(seed)
    movement, wipeout = chance.choice(["winners-up", "ladder"]), chance.choice(["no", "yes"])
    party = Party(
        48 if seed == 0 else chance.randint(4, 18), sets=1, movement=movement, wipeout=wipeout, draw=seed
    )
    while not party.night.finished:
        before = party.state
        with suppress(IllegalMove):
            something_happens(party, chance)
        state = party.state
        seated = [player for chairs in party.seating for player in people(chairs)]
        assert len(seated) == len(set(seated))
        assert all(seated.count(player) + state.waiting.count(player) == 1 for player in state.seats)
        for place, chairs, result in zip(state.places, party.seating, state.round.results, strict=True):
            assert (party.tables[place].state.chairs, party.tables[place].state.result) == (chairs, result)
            assert state.round.is_ending or (
                set(people(chairs)) <= set(state.seats) and not (None in chairs and state.waiting)
            )
        if len(state.rounds) > len(before.rounds):
            assert is_lawful(party.seating) and sorted(seated) == sorted(state.seats)
            assert all(None in two for two in partners(party.seating) & partners(state.rounds[-2].seating))
        results = sum(result is not None for played in state.rounds for result in played.results)
        standings = state.standings.values()
        assert (
            sum(each["wins"] for each in standings)
            == sum(each["losses"] for each in standings)
            == 2 * results
        )
    assert len(party.state.rounds) == 6
    for match in (party.night, *chance.sample(list(party.tables.values()), 3)):
        assert read_record(write_record(match)).state == match.state


def test_seats_that_were_taken_back_take_no_throw_that_would_go_to_their_next_holders():
    party = Party()
    party.first_pairs_win()
    party.at(3, "undo", round=1)
    for move in ("points 21", "result 1"):
        with pytest.raises(IllegalMove, match="taken back"):
            party.at(2, move, round=2)
    party.at(3, "result 2")
    for number in (1, 2, 3):
        party.at(number, "points 1")
        assert party.table(number).state.chairs == party.seating[number - 1]


def test_a_table_that_closes_takes_no_throw():
    party = Party(9)
    party.host("leave P0")
    assert len(party.seating) == 2
    with pytest.raises(IllegalMove, match="taken back"):
        party.at(3, "points 1")
