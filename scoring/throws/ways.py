"""The ways in which a throw could be played, found by trying a state's own choices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pipsight.scoring.games.moves import Dice
from pipsight.scoring.games.state import Choice, GameState

_LONGEST_ENDING = 2
"""A forgotten turn may lack two moves, such as a `keep` and a `hold`."""


@dataclass(frozen=True)
class Way:
    """Choices that the players made without entering them, and the state that then waits for a throw."""

    choices: tuple[Choice, ...]
    state: GameState

    @property
    def count(self) -> int:
        """How many dice that throw has."""
        return self.state.wanted.count if self.state.wanted else 0

    @property
    def kept(self) -> Dice:
        return next((choice.dice for choice in self.choices if choice.kind == "keep" and choice.dice), ())


def ways_on(state: GameState) -> list[Way]:
    """How the mover could throw on in this turn."""
    wanted = state.wanted
    ways = [Way((), state)] if wanted and not wanted.may_keep else []
    for choice in state.choices():
        if choice.kind == "keep":
            after = state.play(choice.move)
            if not after.finished and after.turns_played == state.turns_played and after.wanted:
                ways.append(Way((choice,), after))
    return ways


def ways_to_next_turn(state: GameState, ranked: Sequence[str] = ()) -> list[Way]:
    """How this turn could end, so that the next one waits for a throw. `ranked` moves come first."""
    endings = list(_endings(state, (), state.turns_played))
    shortest = min((len(way.choices) for way in endings), default=0)

    def order(way: Way) -> tuple[int, int]:
        first, last = way.choices[0], way.choices[-1]
        return ranked.index(first.move) if first.move in ranked else len(ranked), -(last.points or 0)

    return sorted((way for way in endings if len(way.choices) == shortest), key=order)


def _endings(state: GameState, made: tuple[Choice, ...], turn: int) -> Iterator[Way]:
    played = [(choice, state.play(choice.move)) for choice in state.choices()]
    ended = [(choice, after) for choice, after in played if after.turns_played != turn]
    yield from (Way((*made, choice), after) for choice, after in ended if not after.finished and after.wanted)
    if not ended and len(made) + 1 < _LONGEST_ENDING:
        for choice, after in played:
            yield from _endings(after, (*made, choice), turn)
