"""The ways in which a throw could be played, found by trying a state's own choices."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pipsight.scoring.games.moves import Dice
from pipsight.scoring.games.offers import Choice, Wanted
from pipsight.scoring.games.state import GameState
from pipsight.scoring.match.match import Match


def due_throw(state: GameState) -> Wanted:
    """It is of no dice if none is due."""
    return (not state.finished and state.wanted) or Wanted(0)


@dataclass(frozen=True)
class MoveSequence:
    """Choices that the players made without entering them, and the throw that then is due."""

    start: GameState
    state: GameState
    choices: tuple[Choice, ...] = ()
    withdrawn: tuple[int, ...] = ()
    """The numbers of the keeps to take out first, since the player did otherwise."""

    @property
    def wanted(self) -> Wanted:
        return due_throw(self.state)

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
    state, step = match.state, match.last_step
    declared = earlier = MoveSequence(state, state)
    while step and step.move.verb == "keep" and step.before.turns_played == state.turns_played:
        earlier = MoveSequence(step.before, step.before, withdrawn=(*earlier.withdrawn, step.number))
        step = step.previous
    starts = [declared, earlier] if earlier.withdrawn else [declared]
    keeps = [each for each in _keeps(declared) or _keeps(earlier) if each.state != state]
    keeps.sort(key=lambda each: (_rank(each, ranked[:1]), len(set(each.kept)), -sum(each.kept)))
    return [each for each in starts if each.wanted.count] + keeps


def sequences_to_next_turn(state: GameState, ranked: Sequence[str] = ()) -> list[MoveSequence]:
    """How this turn could end, so that the next one waits for a throw. `ranked` moves come first."""
    sequences = _continued(MoveSequence(state, state))
    if not any(each.ends_turn for each in sequences):
        # A forgotten turn may lack two moves, such as a `keep` and a `hold`.
        sequences = [longer for each in sequences for longer in _continued(each)]
    endings = (each for each in sequences if each.ends_turn and each.wanted.count)
    return sorted(endings, key=partial(_best_first, ranked))


def sequences_by_a_miss(state: GameState) -> list[MoveSequence]:
    """How this turn could end by a throw that scored nothing, and that nobody showed."""
    endings = (MoveSequence(state, state.play(each.move), (each,)) for each in state.misses())
    return [each for each in endings if each.wanted.count]


def awaits_closing(match: Match) -> bool:
    """Whether a table with no touch has made a turn's last throw, and no person's follows to end it."""
    state = match.state
    if not state.rules.no_touch or state.finished or state.wanted:
        return False
    after = best_ending(state).state
    return after.finished or match.players[after.seat].computer is not None


def best_ending(state: GameState, ranked: Sequence[str] = ()) -> MoveSequence:
    """Of a turn that has no throw left."""
    return min(_continued(MoveSequence(state, state)), key=partial(_best_first, ranked))


def _best_first(ranked: Sequence[str], ending: MoveSequence) -> tuple[int, int]:
    return _rank(ending, ranked), -(ending.choices[-1].points or 0)


def _rank(sequence: MoveSequence, ranked: Sequence[str]) -> int:
    return [*ranked, sequence.choices[0].move].index(sequence.choices[0].move)


def _keeps(sequence: MoveSequence) -> list[MoveSequence]:
    return [each for each in _continued(sequence, "keep") if each.wanted.count and not each.ends_turn]


def _continued(sequence: MoveSequence, kind: str | None = None) -> list[MoveSequence]:
    """With each choice that could come next, or each of one kind."""
    state, made = sequence.state, sequence.choices
    choices = (each for each in state.choices() if kind in (None, each.kind))
    return [replace(sequence, state=state.play(each.move), choices=(*made, each)) for each in choices]
