"""The night as a whole: who is here, each round's seating, and the results that the tables send in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self, TypedDict

from pipsight.scoring.errors import IllegalMove, UnreadableMove
from pipsight.scoring.games.bunco import WIPEOUT
from pipsight.scoring.games.house_rules import NumberRule, OptionRule, Rules
from pipsight.scoring.games.moves import FACES, Move, Verb, bare, plain
from pipsight.scoring.games.offers import CardJson
from pipsight.scoring.games.state import GameState
from pipsight.scoring.games.tuples import changed
from pipsight.scoring.phrases import Phrase, Who, phrase, tr

from .result import EXAMPLE, Result, ResultJson
from .seating import CHAIRS, Chairs, Seating, first_seating, next_seating, pair, people, spread
from .standings import NightRound, Prize, Standing, prizes, standings
from .table import MOST_ROUNDS, MOST_TABLES, target_of

MAX_DRAW = 999_999_999
_MOST_NAMES = 96
_FEWEST_TO_GO_ON = 2
_AFTER_THE_END = ("result", "reopen", "bell", "unring", "resume")


class SeatedTable(TypedDict):
    """Each has its tables, where a null chair is a ghost."""

    chairs: list[int | None]
    result: ResultJson | None


class PlaceJson(TypedDict):
    round: int
    table: int


class NightCard(CardJson):
    round: int
    last_round: int
    target: int
    rung: bool
    mended_since_seating: bool
    rounds: list[list[SeatedTable]]
    held: bool
    """The players are fixed for this round."""
    missing: list[PlaceJson]
    reopened: list[PlaceJson]
    waiting: list[int]
    """The latecomers."""
    standings: list[Standing]
    ghosts: Standing
    prizes: list[Prize]


class TablePlace(NamedTuple):
    """A table in a round, both counted from 1."""

    round: int
    table: int

    def to_json(self) -> PlaceJson:
        return {"round": self.round, "table": self.table}


def result_move(place: TablePlace, result: Result | None) -> str:
    return f"result {place.round} {place.table} {result or 'none'}"


def _read_result(verb: str, rest: str, _names: Sequence[str]) -> Move:
    found = re.fullmatch(r"([1-9][0-9]?) ([1-9][0-9]?) (.+)", plain(rest))
    if not found:
        raise UnreadableMove(
            "Give the round, the table and its result: 'result 2 3 {example}'.", example=EXAMPLE
        )
    return Move(
        verb, words=(found[1], found[2], "none" if found[3] == "none" else str(Result.read(found[3])))
    )


def _read_place(verb: str, rest: str, _names: Sequence[str]) -> Move:
    if not (found := re.fullmatch(r"([1-9][0-9]?) ([1-9][0-9]?)", plain(rest))):
        raise UnreadableMove("Give the round and the table: 'reopen 2 3'.")
    return Move(verb, words=found.groups())


@dataclass(frozen=True, kw_only=True)
class BuncoNight(GameState):
    """A seat is a player of the night, wherever they sit. Nobody has the turn."""

    name = "bunco-night"
    title = tr("Bunco night")
    summary = tr("A party at tables of four, with partners and a bell.")
    unit = "wins"
    uses_dice: bool = False
    is_party = True
    min_players = CHAIRS
    max_players = CHAIRS * MOST_TABLES
    house_rules = (
        NumberRule("sets", tr("Sets of six rounds"), 2, 1, MOST_ROUNDS // len(FACES)),
        OptionRule(
            "movement",
            tr("Who moves"),
            {"winners-up": tr("Winners move up"), "ladder": tr("Up and down a ladder")},
        ),
        WIPEOUT,
        NumberRule("draw", tr("The draw for seats"), 0, 0, MAX_DRAW),
    )
    verbs: ClassVar[Mapping[str, Verb]] = {
        "result": Verb(f"result 2 3 {EXAMPLE}", _read_result),
        "reopen": Verb("reopen 2 3", _read_place),
        **{verb: bare(verb) for verb in ("bell", "unring", "hold", "next", "back", "spread", "resume")},
    }

    rounds: tuple[NightRound, ...]
    """The last is being played."""

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        first = _new_round(first_seating(seats, rules.number("draw")))
        return cls(rules=rules, present=(True,) * seats, rounds=(first,))

    @property
    def round(self) -> NightRound:
        return self.rounds[-1]

    @property
    def last_round(self) -> int:
        return self.rules.number("sets") * len(FACES)

    @property
    def places(self) -> list[TablePlace]:
        """The tables of the round being played."""
        return [TablePlace(len(self.rounds), table + 1) for table in range(len(self.round.seating))]

    @property
    def all_places(self) -> list[TablePlace]:
        rounds = enumerate(self.rounds, 1)
        return [
            TablePlace(number, table + 1) for number, played in rounds for table in range(len(played.seating))
        ]

    def has(self, place: TablePlace) -> bool:
        return 0 < place.round <= len(self.rounds) and 0 < place.table <= len(
            self.rounds[place.round - 1].seating
        )

    def sitting(self, place: TablePlace) -> tuple[Chairs, Result | None] | None:
        """Who played at a table, and the result that stands for them."""
        if not self.has(place):
            return None
        played = self.rounds[place.round - 1]
        return played.seating[place.table - 1], played.results[place.table - 1]

    @property
    def missing(self) -> list[TablePlace]:
        """The tables that the prizes leave out, though their round was played."""
        counted = self.rounds if self.finished and self.round.is_ending else self.rounds[:-1]
        rounds = enumerate(counted, 1)
        return [TablePlace(number, table + 1) for number, played in rounds for table in played.open_tables]

    @property
    def reopened(self) -> list[TablePlace]:
        rounds = enumerate(self.rounds, 1)
        return sorted(TablePlace(number, table + 1) for number, played in rounds for table in played.reopened)

    @property
    def waiting(self) -> list[int]:
        """Latecomers for whom no ghost's seat is free."""
        seated = {player for chairs in self.round.seating for player in chairs}
        return [player for player in self.seats if player not in seated]

    @cached_property
    def standings(self) -> dict[int | None, Standing]:
        return standings(self.rounds, len(self.present))

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(self.standings[player]["wins"] for player in range(len(self.present)))

    @property
    def leaders(self) -> tuple[int, ...]:
        """Who went home early keeps what they had won."""
        totals = self.totals
        return tuple(player for player, wins in enumerate(totals) if wins == max(totals))

    @property
    def wanted(self) -> None:
        return None

    def prompt(self) -> Phrase:
        number = len(self.rounds)
        return phrase("Round {number}, for {target}s.", number=number, target=target_of(number))

    def play(self, move: Move | str) -> Self:
        move = self.read(move) if isinstance(move, str) else move
        if self.finished and move.verb not in _AFTER_THE_END:
            raise IllegalMove("The night is over.")
        state = replace(self, call=())._play(move)._fill_chairs()
        all_played = len(state.rounds) == self.last_round and state.round.complete
        return replace(state, finished=all_played or state.ended_early)

    def _play(self, move: Move) -> Self:
        player = move.seat or 0
        match move.verb:
            case "result":
                result = None if move.words[2] == "none" else Result.read(move.words[2])
                return self._enter(TablePlace(int(move.words[0]), int(move.words[1])), result)
            case "reopen":
                return self._reopen(TablePlace(int(move.words[0]), int(move.words[1])))
            case "hold":
                return self._with_round(replace(self.round, held=True))._say("The round's players are fixed.")
            case "bell":
                return self._with_round(replace(self.round, rung=True))._say("The bell!")
            case "unring":
                return self._with_round(replace(self.round, rung=False))._say("The bell was taken back.")
            case "next":
                return self._next_round()
            case "back":
                return self._back()
            case "spread":
                return self._spread()
            case "join":
                return self._add_seat()
            case "leave":
                return self._leave(player)
            case "return":
                return self._return(player)
            case "end":
                return replace(self, ended_early=True)._say("The night is ended early.")
            case "resume" if self.ended_early:
                return replace(self, ended_early=False)._say("The night goes on.")
        raise IllegalMove("That cannot be done at this point of a Bunco night.")

    def _enter(self, place: TablePlace, result: Result | None) -> Self:
        if not self.has(place):
            raise IllegalMove("Round {round} has no table {table}.", round=place.round, table=place.table)
        if result and any(player >= len(self.present) for player in result.credited):
            raise IllegalMove("Buncos and minis go only to the night's players.")
        played = self.rounds[place.round - 1]
        results = changed(played.results, place.table - 1, result)
        played = replace(played, results=results, reopened=played.reopened - {place.table - 1})
        said = "Table {table} has its result." if result else "Table {table} plays on."
        return replace(self, rounds=changed(self.rounds, place.round - 1, played))._say(
            said, table=place.table
        )

    def _reopen(self, place: TablePlace) -> Self:
        sitting = self.sitting(place)
        if not sitting or not sitting[1]:
            raise IllegalMove("Only a table that has a result can be reopened.")
        played = self.rounds[place.round - 1]
        played = replace(played, reopened=played.reopened | {place.table - 1})
        state = replace(self, rounds=changed(self.rounds, place.round - 1, played))
        return state._say("Table {table} plays on, and its result stands meanwhile.", table=place.table)

    def _next_round(self) -> Self:
        if not self.round.complete:
            raise IllegalMove("Not every table has its result yet.")
        earlier, winners = [played.seating for played in self.rounds], self.round.winners
        seating = next_seating(
            earlier, winners, str(self.rules["movement"]), self.seats, self.rules.number("draw")
        )
        state = replace(self, rounds=(*self.rounds, _new_round(seating, winners)))
        return state._say("Move to your new seats. {next}", next=state.prompt())

    def _back(self) -> Self:
        if len(self.rounds) == 1 or any(self.round.results):
            raise IllegalMove("Only a later round that has no results yet can be taken back.")
        return replace(self, rounds=self.rounds[:-1])._say("The new seats are taken back.")

    def _spread(self) -> Self:
        if any(self.round.results):
            raise IllegalMove("Nobody changes seats once a table has its result.")
        earlier = [played.seating for played in self.rounds[:-1]]
        seating = spread(self.round.seating, earlier, self.seats, self.rules.number("draw"))
        return self._with_round(_new_round(seating, self.round.seated_by))._say("Some seats have changed.")

    def _add_seat(self) -> Self:
        self._check_room()
        if len(self.present) >= _MOST_NAMES:
            raise IllegalMove(
                "A night has room for {most} names, with those who have left.", most=_MOST_NAMES
            )
        joined = replace(self, present=(*self.present, True))
        return joined._say("{who} joins the night.", who=Who(len(self.present)))

    def _leave(self, seat: int) -> Self:
        self._check_present(seat)
        if len(self.seats) <= _FEWEST_TO_GO_ON:
            raise IllegalMove("One player cannot go on alone. End the night instead.")
        return replace(self, present=changed(self.present, seat, False))._say("{who} leaves.", who=Who(seat))

    def _skip_turn(self) -> Self:
        return self

    def _fill_chairs(self) -> Self:
        """At the tables still playing, a leaver becomes a ghost and a latecomer takes a ghost's seat."""
        if self.round.held and self.round.is_ending:
            return self
        tables = list(self.round.seating)
        playing = [table for table, result in enumerate(self.round.results) if result is None]
        for table in playing:
            tables[table] = tuple(
                each if each is not None and self.present[each] else None for each in tables[table]
            )

        def need(spot: tuple[int, int]) -> tuple[bool, int, int]:
            table, chair = spot
            return not people(pair(tables[table], chair % 2)), tables[table].count(None), table

        for player in self.waiting:
            free = [
                (table, chair) for table in playing for chair in range(CHAIRS) if tables[table][chair] is None
            ]
            if free:
                table, chair = max(free, key=need)
                tables[table] = changed(tables[table], chair, player)
        return self._with_round(replace(self.round, seating=tuple(tables), held=False))

    def _with_round(self, played: NightRound) -> Self:
        return replace(self, rounds=(*self.rounds[:-1], played))

    def card(self) -> NightCard:
        number, found = len(self.rounds), self.standings
        return {
            "round": number,
            "last_round": self.last_round,
            "target": target_of(number),
            "rung": self.round.rung,
            "mended_since_seating": number > 1 and self.rounds[-2].winners != self.round.seated_by,
            "rounds": [
                [
                    {"chairs": list(chairs), "result": result.to_json() if result else None}
                    for chairs, result in zip(played.seating, played.results, strict=True)
                ]
                for played in self.rounds
            ],
            "held": self.round.held,
            "missing": [place.to_json() for place in self.missing],
            "reopened": [place.to_json() for place in self.reopened],
            "waiting": self.waiting,
            "standings": [found[player].copy() for player in range(len(self.present))],
            "ghosts": found[None].copy(),
            "prizes": prizes(found),
        }


def _new_round(seating: Seating, seated_by: tuple[int, ...] = ()) -> NightRound:
    return NightRound(seating, (None,) * len(seating), seated_by=seated_by)
