"""A match: a set-up and a log of text moves, from which everything else follows."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from pipsight.scoring.errors import BadMove, BadRecord, IllegalMove, UnreadableMove
from pipsight.scoring.games.moves import Move, split_verb
from pipsight.scoring.games.state import GameState
from pipsight.scoring.games.tuples import changed
from pipsight.scoring.phrases import Listed, Named, Phrase, Quoted, Sentences, phrase, worded

from .commands import read_any_move
from .corrections import CORRECTION_VERBS, Correction, plan_correction
from .entries import Entry
from .lineup import Setup
from .players import Player
from .shapes import CorrectionJson, MatchJson
from .steps import Source, Step, steps_to, take_step
from .teams import read_members_move, team_after
from .views import correction_json, outcome, state_json, step_call, thrower_of

MAX_MOVES = 100_000
"""The most entries in a log, undos and corrections included. Only `end` is taken after that."""
MAX_CORRECTIONS = 200
MAX_RERUN = 20_000
"""Each correction runs later moves again, at every replay. Once they come to this, no more is taken."""
MAX_RERUN_IN_A_FILE = MAX_CORRECTIONS * 2_000
"""An earlier release had no such limit, so this is as if every correction reached 2,000 moves back."""
RECENT_MOVES = 30

_ADVICE_CALLS = {
    "shown": "Advice for {name}: shown.",
    "always": "Advice for {name}: shown.",
    "request": "Advice for {name}: on request.",
    "off": "Advice for {name}: off.",
}


class TooManyReruns(IllegalMove):
    """A correction of a match that has reached its limit of moves run again."""


@dataclass(frozen=True, eq=False)
class _Position:
    """All that an undo brings back."""

    state: GameState
    last: Step | None
    players: tuple[Player, ...]
    made_by: Entry | None = None
    said: tuple[Phrase, ...] = ()
    before: "_Position | None" = field(default=None, repr=False)


@dataclass(frozen=True, eq=False)
class Match:
    """Immutable: `play` returns a new match, and never replays the log to do so."""

    setup: Setup
    said: tuple[Phrase, ...] = field(repr=False)
    """What the last entry did."""
    _position: _Position = field(repr=False)
    _advice_modes: Mapping[int, str] = field(repr=False)
    """Apart from the position, because undo is for the game and not for preferences."""
    version: int = 0
    """The length of the log."""
    _made_from: "tuple[Match, Entry] | None" = field(default=None, repr=False)
    _corrections: int = field(default=0, repr=False)
    rerun: int = field(default=0, repr=False)
    """How many moves its corrections have run again."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Match) and (self.setup, self.log) == (other.setup, other.log)

    def __hash__(self) -> int:
        return hash((self.setup, self.log))

    def __reduce__(self) -> tuple[object, ...]:
        return self.replay, (self.setup, self.log)

    @classmethod
    def start(
        cls,
        game: str,
        players: Sequence[str | Player | Mapping[str, object]],
        rules: Mapping[str, object] | None = None,
        seed: int = 0,
    ) -> "Match":
        return cls.replay(Setup.create(game, players, rules, seed))

    @classmethod
    def replay(cls, setup: Setup, log: Iterable[Entry] = (), most_rerun: float = math.inf) -> "Match":
        """The match that a stored log leads to. Raises `BadRecord` if it does not fit the rules.

        Only a log from elsewhere is given a `most_rerun`: a game that was stored must always open.
        """
        match = cls(setup, (), _Position(setup.first_state(), None, setup.players), {})
        for number, entry in enumerate(log, 1):
            try:
                match = match.play(entry.move, entry.source, most_rerun)
            except BadMove as error:
                raise BadRecord(
                    "Move {number}, {move}, does not replay: {cause}",
                    number=number,
                    move=Quoted(entry.move),
                    cause=error.said,
                ) from error
            if entry.seat not in (None, match.since(number - 1)[0].seat):
                raise BadRecord(
                    "Move {number}, {move}, was logged for another player.",
                    number=number,
                    move=Quoted(entry.move),
                )
        return match

    @property
    def state(self) -> GameState:
        return self._position.state

    @property
    def call(self) -> str:
        """What the last entry did, in a sentence or two to show or speak."""
        return worded(self.said, self.names)

    @property
    def log(self) -> tuple[Entry, ...]:
        return self.since(0)

    def since(self, version: int) -> tuple[Entry, ...]:
        """The entries after that version, at a cost that grows only with their number."""
        match, entries = self, []
        while match._made_from and match.version > version:
            match, entry = match._made_from
            entries.append(entry)
        return tuple(reversed(entries))

    def at(self, version: int) -> "Match":
        """This match as it was at an earlier version, with no replay."""
        match = self
        while match._made_from and match.version > version:
            match = match._made_from[0]
        return match

    def history(self) -> Iterator["Match"]:
        """This match, and then each earlier version of it."""
        match: Match | None = self
        while match:
            yield match
            match = match._made_from and match._made_from[0]

    @property
    def players(self) -> tuple[Player, ...]:
        """By seat, with those who have left."""
        return tuple(
            replace(player, advice=self._advice_modes[seat]) if seat in self._advice_modes else player
            for seat, player in enumerate(self._position.players)
        )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self._position.players)

    @property
    def finished(self) -> bool:
        return self.state.finished

    @property
    def mover(self) -> Player | None:
        return None if self.finished else self.players[self.state.seat]

    @property
    def thrower(self) -> str | None:
        """The mover's name or, of a team, that of the member whose turn it is."""
        return thrower_of(self.state, self._position.players)

    @property
    def totals(self) -> dict[str, int]:
        return dict(zip(self.names, self.state.totals, strict=True))

    @property
    def winners(self) -> list[str]:
        return [self.names[seat] for seat in self.state.winners]

    @property
    def last_step(self) -> Step | None:
        return self._position.last

    @property
    def steps(self) -> tuple[Step, ...]:
        """The moves that stand after every undo and correction, each with the states around it."""
        return steps_to(self.last_step)

    @property
    def move_count(self) -> int:
        """Of the moves that stand."""
        return self.last_step.number if self.last_step else 0

    @property
    def can_undo(self) -> bool:
        return self._undone() is not None

    def play(self, text: str, source: Source | str = Source.TAP, most_rerun: float = MAX_RERUN) -> "Match":
        """The match after one more move. Raises `UnreadableMove` or `IllegalMove`."""
        if not isinstance(text, str):
            raise UnreadableMove("A move is text, such as 'roll 33345', not {given}.", given=Quoted(text))
        verb, source = split_verb(text)[0], Source(source)
        if self.version >= MAX_MOVES and verb != "end":
            raise IllegalMove("A match holds at most {most} moves. End it and start another.", most=MAX_MOVES)
        if verb in CORRECTION_VERBS:
            return self._correct(self.correction(text, most_rerun), source)
        if move := read_members_move(text, self._position.players):
            return self._change_team(move, source)
        members = [member for player in self._position.players for member in player.members]
        move = read_any_move(text, self.state, self.names, members)
        if verb == "undo":
            return self._undo(source)
        if move.seat is not None and verb in ("rename", "advice"):
            return self._change_player(Entry(str(move), move.seat, source), verb, move.seat, move.words[0])
        return self._step(move, source)

    def means_as_at(self, version: int, text: str) -> bool:
        """Whether the game vouches that a move chosen at an earlier version still means the same."""
        try:
            move = self.state.read(text, self.names)
        except BadMove:
            return False
        return 0 <= version <= self.version and self.state.means_as_in(self.at(version).state, move)

    def preview(self, text: str) -> CorrectionJson:
        """What a correction would drop, ask and do to the totals, as JSON. Nothing changes."""
        return correction_json(self.correction(text), self.state, self.names)

    def to_json(self, moves: int | None = RECENT_MOVES) -> MatchJson:
        """The state, with the last `moves` moves (None for all) and no advice yet."""
        return {
            **state_json(self.state, self.players, steps_to(self.last_step, moves)),
            "version": self.version,
            "call": self.call,
            "can_undo": self.can_undo,
            "move_count": self.move_count,
        }

    def _advance(
        self,
        entry: Entry,
        call: tuple[Phrase, ...],
        state: GameState,
        last: Step | None,
        players: tuple[Player, ...],
    ) -> "Match":
        position = _Position(state, last, players, entry, call, self._position)
        return self._logged(entry, call, position)

    def _logged(self, entry: Entry, said: tuple[Phrase, ...], position: _Position) -> "Match":
        counts = self._corrections, self.rerun
        return Match(self.setup, said, position, self._advice_modes, self.version + 1, (self, entry), *counts)

    def _step(self, move: Move, source: Source) -> "Match":
        step = take_step(self.last_step, self.state, move, source, self.version + 1)
        players = self._position.players + ((Player(move.words[0]),) if move.verb == "join" else ())
        call = step_call(step)
        match = self._advance(Entry(str(move), step.seat, source), call, step.after, step, players)
        if move.verb == "join":
            modes = {seat: mode for seat, mode in self._advice_modes.items() if seat != step.seat}
            return replace(match, _advice_modes=modes)
        last = self.last_step
        if not (last and last.assumed and last.entry == self.version and source is last.source):
            return match
        # Both come in one commit, so the move that nobody tapped would otherwise never be heard.
        return replace(match, said=(*self.said, *call))

    def _change_player(self, entry: Entry, verb: str, seat: int, value: str) -> "Match":
        player = self._position.players[seat]
        if verb == "advice":
            call = (phrase(_ADVICE_CALLS[value], name=player.name),)
            modes = {**self._advice_modes, seat: value}
            return replace(self._logged(entry, call, self._position), _advice_modes=modes)
        players = changed(self._position.players, seat, replace(player, name=value))
        call = (phrase("{old} is now {new}.", old=player.name, new=value),)
        return self._advance(entry, call, self.state, self.last_step, players)

    def _change_team(self, move: Move, source: Source) -> "Match":
        seat = cast(int, move.seat)
        team, as_a_whole = team_after(move, self._position.players[seat], seat, self.state)
        entry, players = Entry(str(move), seat, source), changed(self._position.players, seat, team)
        if self.finished or (as_a_whole and move.verb == "leave"):
            return self._step(Move("leave", seat=seat), source)
        if as_a_whole:
            step = take_step(self.last_step, self.state, Move("return", seat=seat), source, self.version + 1)
            return self._advance(entry, step_call(step), step.after, step, players)
        said = "{who} leaves the game." if move.verb == "leave" else "{who} is back in the game."
        return self._advance(entry, (phrase(said, who=move.words[0]),), self.state, self.last_step, players)

    def _undone(self) -> _Position | None:
        """The position that a person's last move made. The computer would only make its own moves again."""
        position: _Position | None = self._position
        while position and position.made_by and position.made_by.source is Source.COMPUTER:
            position = position.before
        return position if position and position.before else None

    def _undo(self, source: Source) -> "Match":
        undone = self._undone()
        if undone is None or undone.before is None or undone.made_by is None:
            raise IllegalMove("There is nothing to undo.")
        said = Named(Sentences(undone.said[:1]), [each.name for each in undone.players])
        call = (phrase("Taken back: {said}", said=said),)
        return self._logged(Entry("undo", None, source), call, undone.before)

    def correction(self, text: str, most_rerun: float = MAX_RERUN) -> Correction:
        """What `preview` describes."""
        if split_verb(text)[0] not in CORRECTION_VERBS:
            raise UnreadableMove(
                "Only {verbs} have a preview: 'correct 7 roll 33345'.", verbs=Listed(CORRECTION_VERBS)
            )
        if self._corrections >= MAX_CORRECTIONS:
            raise IllegalMove(
                "A match holds at most {most} corrections. Undo still works.", most=MAX_CORRECTIONS
            )
        if self.rerun >= most_rerun:
            raise TooManyReruns(
                "The corrections of a match run at most {most} moves again. Undo still works.",
                most=most_rerun,
            )
        return plan_correction(text, self.last_step, self.names, self.version + 1)

    def _correct(self, plan: Correction, source: Source) -> "Match":
        if plan.question:
            asked = Named(plan.question.words, self.names)
            raise IllegalMove(
                "{asked} Add the answer: '{move}; MOVE', or '{move}; drop-rest'.", asked=asked, move=plan.text
            )
        split_verb(plan.text)  # The canonical text can be the longer one, and it must replay.
        players = self._position.players[: len(plan.state.present)]
        said = (phrase("Corrected."), *([outcome(plan.state)] if plan.state.finished else []))
        match = self._advance(Entry(plan.text, None, source), said, plan.state, plan.last, players)
        return replace(match, _corrections=self._corrections + 1, rerun=self.rerun + plan.rerun)
