"""The one way in to advice and chances, for callers that can wait for a table and those that cannot."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pipsight.scoring.advice.adviser import (
    Advice,
    Adviser,
    Aim,
    Chances,
    adviser_of,
    settled_chances,
    stand_in_chances,
)
from pipsight.scoring.advice.analysis import Analysis, ChancePoint, named
from pipsight.scoring.advice.background import Background, Builder, Submit, on_a_thread
from pipsight.scoring.advice.tables import Pending, ReadyTables, Tables
from pipsight.scoring.games.state import GameState
from pipsight.scoring.match.match import Match
from pipsight.scoring.memo import Memo
from pipsight.scoring.phrases import phrase

_GRAPH_POINTS = 120
_LAST_ROUND = phrase("There is no advice in a last round that you called. The best total wins.")
_SITTING_OUT = phrase("An approximation while a player is due to sit out a turn.")


class Analyst:
    """Thread-safe, and meant to be shared. Solver tables are kept in `folder`, if there is one.

    For callers that cannot wait, a missing table is built by `builder` in another process, or else in a job
    given to `submit`, or else on a thread of its own. `shipped` is a folder that `ship_tables` wrote.
    """

    def __init__(
        self,
        folder: Path | None = None,
        *,
        submit: Submit | None = None,
        builder: Builder | None = None,
        shipped: Path | None = None,
    ) -> None:
        self._tables = Tables(folder, shipped)
        self._ready_tables = ReadyTables(self._tables)
        self._background = Background(submit or on_a_thread, builder)
        self._advice: Memo[Advice] = Memo(256)
        self._chances: Memo[Chances] = Memo(4096)

    def adviser(self, match: Match) -> Adviser[Any] | None:
        """The adviser of the match's game, which waits for its tables. None if the game has none."""
        return self._adviser(match.state, wait=True) if match.state.adviser else None

    def analyse(
        self, match: Match, *, wait: bool = True, on_ready: Callable[[], object] | None = None
    ) -> Analysis:
        """The advice and the chances.

        Without `wait`, a missing table is built in the background and the analysis is `pending`.
        `on_ready` is called from there when asking again would give the whole of it.
        """
        state = match.state
        if not state.adviser:
            return Analysis(match.names, None, Advice(), None)
        if _ends_too_soon(state):
            return Analysis(
                match.names, None, Advice(ahead=_LAST_ROUND), stand_in_chances(state, state.seats)
            )
        aim, advice, chances, pending = None, Advice(), settled_chances(state), False
        try:
            adviser = self._adviser(state, wait)
            aim = adviser.aim(state)
            advice = self._advise(adviser, state)
            chances = self._weigh(adviser, state)
        except Pending as missing:
            self._background.build(missing, on_ready, partial(self._report_when_whole, match, on_ready))
            chances, pending = chances or stand_in_chances(state, state.seats), True
        return Analysis(match.names, aim, named(advice, match.names), chances, pending)

    def advise(self, match: Match) -> Advice:
        """The advice alone, which is quicker. Waits for tables."""
        adviser = self.adviser(match)
        if adviser is None or _ends_too_soon(match.state):
            return Advice()
        return named(self._advise(adviser, match.state), match.names)

    def consider(self, state: GameState, names: tuple[str, ...], *, wait: bool = True) -> Analysis:
        """The advice, without chances, for a position that belongs to no match."""
        try:
            adviser = self._adviser(state, wait)
            return Analysis(names, adviser.aim(state), named(self._advise(adviser, state), names), None)
        except Pending as missing:
            self._background.build(missing, None, lambda: None)
            return Analysis(names, None, Advice(), None, pending=True)

    def chance_history(self, match: Match, *, wait: bool = True) -> list[ChancePoint] | None:
        """The chances at the start, after turns and now, for a graph. None while a table is being built.

        A game that was ended early ends on the chances as they stood.
        """
        if not match.state.adviser:
            return []
        turn_ends = [step for step in match.steps[:-1] if step.after.turns_played != step.before.turns_played]
        shown = [*turn_ends[:: math.ceil(len(turn_ends) / _GRAPH_POINTS) or 1], *match.steps[-1:]]
        points = [(step.number, step.before if step.after.ended_early else step.after) for step in shown]
        history: list[ChancePoint] = []
        for moves, state in [(0, match.setup.first_state()), *points]:
            if _ends_too_soon(state):
                continue
            try:
                chances = self._weigh(self._adviser(state, wait), state)
            except Pending as missing:
                self._background.build(missing, None, lambda: None)
                return None
            by_name = dict.fromkeys(match.names, 0.0) | dict(zip(match.names, chances.by_seat, strict=False))
            history.append({"moves": moves, "win_chance": by_name, "exact": chances.exact})
        return history

    def warm(self, match: Match | None = None) -> None:
        """Start on the tables that a match will need, by default one of Big Roller, and return at once."""
        state = (match or Match.start("big-roller", ["A", "B"])).state
        if state.adviser:
            self._background.build(Pending(state, partial(self._prepare, state)), None, lambda: None)

    def _prepare(self, state: GameState) -> None:
        try:
            adviser_of(state, self._ready_tables).prepare(state)
        except Pending as missing:
            self._background.build(missing, state, partial(self._prepare, state))

    def _adviser(self, state: GameState, wait: bool) -> Adviser[Any]:
        return adviser_of(state, self._tables if wait else self._ready_tables)

    def _report_when_whole(self, match: Match, on_ready: Callable[[], object] | None) -> None:
        if not self.analyse(match, wait=False, on_ready=on_ready).pending and on_ready:
            on_ready()

    def _advise(self, adviser: Adviser[Any], state: GameState) -> Advice:
        def advise() -> Advice:
            advice = _with_costs(adviser.advise(state))
            if state.resting and advice.exact and advice.choices and adviser.aim(state) is Aim.WIN:
                return replace(advice, exact=False, caveat=_SITTING_OUT)
            return advice

        return Advice() if state.finished else self._advice.recall(state, advise)

    def _weigh(self, adviser: Adviser[Any], state: GameState) -> Chances:
        def weigh() -> Chances:
            chances = adviser.chances(state)
            by_seat = [max(chance, 0.0) for chance in chances.by_seat]
            return Chances(
                tuple(chance / sum(by_seat) for chance in by_seat), chances.exact and not state.resting
            )

        return settled_chances(state) or self._chances.recall(state, weigh)


def _ends_too_soon(state: GameState) -> bool:
    """The solvers play a game out, which it will not be."""
    return bool(state.owed) and not state.finished


def _with_costs(advice: Advice) -> Advice:
    costed = (replace(choice, cost=abs(advice.choices[0].value - choice.value)) for choice in advice.choices)
    return replace(advice, choices=tuple(costed))
