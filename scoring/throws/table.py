"""The throws of one match that a camera has seen, from the table to the card."""

from collections import deque
from collections.abc import Sequence

from pipsight.scoring.games.moves import Move
from pipsight.scoring.games.state import GameState
from pipsight.scoring.match.match import Match

from .cast import Cast
from .evidence import Memory
from .referee import Referee
from .ruling import Ruling
from .ways import ways_on, ways_to_next_turn

MOST_HELD = 20


class Table:
    """Throws wait in order, so that one that is asked about never gives the next to the wrong player.

    `add` each throw, ask for the `ruling` on the oldest, and `follow` the match whenever it has changed.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._held: deque[Cast] = deque()
        self._memory = Memory()

    def __len__(self) -> int:
        return len(self._held)

    @property
    def expected(self) -> int | None:
        """How many dice the next throw should have, if that is known."""
        state = self._match.state
        wanted = None if state.finished or self._held else state.wanted
        return wanted.count if wanted and not wanted.may_keep else None

    def add(self, cast: Cast) -> None:
        state = self._match.state
        if state.finished or not state.uses_dice or not cast.thrown:
            return
        whole = self._held[-1].joined(cast) if self._held else None
        if whole and len(whole.thrown) <= _largest_throw(state, len(self._held[-1].thrown)):
            self._held[-1] = whole
        elif len(self._held) < MOST_HELD:
            self._held.append(cast)

    def ruling(self, ranked: Sequence[str] = ()) -> Ruling | None:
        """On the oldest throw that waits. `ranked` are the mover's choices, best first."""
        return Referee(self._match, self._held[0], self._memory, ranked).rule() if self._held else None

    def follow(self, match: Match) -> None:
        """Take in the moves made since. A throw entered in any way settles the oldest one that waits."""
        seen, self._match = self._match.version, match
        if match.finished or any(entry.move == "undo" for entry in match.log[seen:]):
            self._held.clear()
            self._memory = Memory(own_dice_seen=self._memory.own_dice_seen)
        for step in match.steps if self._held else ():
            if (
                step.entry > seen
                and step.source != "computer"
                and self._held
                and _is_throw(step.before, step.move)
            ):
                self._memory = self._memory.after(step.before, self._held.popleft())

    def amend(self, index: int | None, value: int | None) -> None:
        """Change, add or drop one die of the oldest throw, as `Cast.amended` does."""
        self._held[0] = self._held[0].amended(index, value)
        if not self._held[0].thrown:
            self.discard()

    def discard(self) -> None:
        """The oldest throw was none."""
        self._held.popleft()


def _is_throw(before: GameState, move: Move) -> bool:
    """Whether a move gives a throw, by its dice or by its result."""
    is_short = any(choice.kind == move.verb for choice in before.short_moves())
    return move.verb == "roll" or (is_short and all(choice.move != str(move) for choice in before.choices()))


def _largest_throw(state: GameState, at_least: int) -> int:
    """The size of the throw that a handful of so many dice is a part of."""
    ways = ways_on(state)
    if ways and not ways[0].choices and ways[0].count >= at_least:
        return ways[0].count
    return max((way.count for way in [*ways, *ways_to_next_turn(state)]), default=0)
