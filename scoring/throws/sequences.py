"""The ways in which a throw could be played, found by trying a state's own choices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pipsight.scoring.games.moves import Dice
from pipsight.scoring.games.offers import Choice, Wanted
from pipsight.scoring.games.state import GameState
from pipsight.scoring.match.match import Match

_LONGEST_ENDING = 2
"""A forgotten turn may lack two moves, such as a `keep` and a `hold`."""


@dataclass(frozen=True)
class MoveSequence:
    """Choices that the players made without entering them, and the throw that then is due."""

    start: GameState
    choices: tuple[Choice, ...]
    state: GameState
    wanted: Wanted
    withdrawn: tuple[int, ...] = ()
    """The numbers of the keeps to take out first, since the player did otherwise."""

    @property
    def declared(self) -> bool:
        return not (self.choices or self.withdrawn)

    @property
    def ends_turn(self) -> bool:
        return self.state.turns_played != self.start.turns_played

    @property
    def kept(self) -> Dice:
        return next((choice.dice for choice in self.choices if choice.kind == "keep" and choice.dice), ())

    @property
    def moves(self) -> tuple[str, ...]:
        return (*(f"remove {number}" for number in self.withdrawn), *(each.move for each in self.choices))


def sequences_on(match: Match, ranked: Sequence[str] = ()) -> list[MoveSequence]:
    """How the mover could throw on in this turn: as declared, and then with other keeps, likeliest first."""
    state = earlier = match.state
    step, withdrawn = match.last_step, []
    while step and step.move.verb == "keep" and step.before.turns_played == state.turns_played:
        withdrawn.append(step.number)
        earlier, step = step.before, step.previous
    sequences = [MoveSequence(state, (), state, state.wanted)] if state.wanted else []
    if withdrawn and earlier.wanted:
        sequences.append(MoveSequence(earlier, (), earlier, earlier.wanted, tuple(withdrawn)))
    keeps = list(_keeps(state, ())) or list(_keeps(earlier, tuple(withdrawn)))
    keeps.sort(
        key=lambda sequence: (_rank(sequence, ranked[:1]), len(set(sequence.kept)), -sum(sequence.kept))
    )
    return sequences + [sequence for sequence in keeps if sequence.state != state]


def sequences_to_next_turn(state: GameState, ranked: Sequence[str] = ()) -> list[MoveSequence]:
    """How this turn could end, so that the next one waits for a throw. `ranked` moves come first."""
    endings = list(_endings(state, state, ()))
    shortest = min((len(sequence.choices) for sequence in endings), default=0)
    sequences = (sequence for sequence in endings if len(sequence.choices) == shortest)
    return sorted(
        sequences, key=lambda sequence: (_rank(sequence, ranked), -(sequence.choices[-1].points or 0))
    )


def _rank(sequence: MoveSequence, ranked: Sequence[str]) -> int:
    return [*ranked, sequence.choices[0].move].index(sequence.choices[0].move)


def _keeps(state: GameState, withdrawn: tuple[int, ...]) -> Iterator[MoveSequence]:
    for choice in state.choices():
        if choice.kind == "keep":
            after = state.play(choice.move)
            if not after.finished and after.turns_played == state.turns_played and after.wanted:
                yield MoveSequence(state, (choice,), after, after.wanted, withdrawn)


def _endings(start: GameState, state: GameState, made: tuple[Choice, ...]) -> Iterator[MoveSequence]:
    played = [(choice, state.play(choice.move)) for choice in state.choices()]
    ended = [(choice, after) for choice, after in played if after.turns_played != start.turns_played]
    for choice, after in ended:
        if not after.finished and after.wanted:
            yield MoveSequence(start, (*made, choice), after, after.wanted)
    if not ended and len(made) + 1 < _LONGEST_ENDING:
        for choice, after in played:
            yield from _endings(start, after, (*made, choice))
