"""What the dice in view mean for a game: moves, if they can mean only one thing, and otherwise a question."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice, Move
from pipsight.scoring.games.state import GameState
from pipsight.scoring.match.match import Match

from .memory import Memory, Recall
from .observation import TOO_MANY, Observation, Role, faces
from .outcomes import GO_ON, MOST_DICE, Moves, Question, Reason
from .sequences import MoveSequence, sequences_on, sequences_to_next_turn
from .splits import Split, likeliest_splits
from .tracks import Tracks

_MOST_OPTIONS = 30


def interpret(
    match: Match, seen: Observation, memory: Memory, ranked: Sequence[str] = ()
) -> Moves | Question:
    """`ranked` are the mover's choices, best first. They only order a question's options."""
    if match.mover is None or match.mover.computer:
        return Question(Reason.COMPUTERS_TURN if match.mover else Reason.OVER, seen)
    if len(seen.dice) > MOST_DICE or seen.doubt == TOO_MANY:
        return Question(Reason.CROWDED, replace(seen, dice=(), doubt=None))
    recall, may_repeat = Recall(match, memory), not (seen.new or seen.tracked)
    if may_repeat and not seen.confirmed and recall.is_last_picture(seen):
        due = match.state.wanted is not None
        return Question(Reason.SAME_PLACES, seen, (GO_ON,)) if due else Question(Reason.NOT_DUE, seen)
    if seen.overtaken:
        return Question(Reason.OVERTAKEN, replace(seen, chosen=None), (GO_ON,))
    verdict = seen.chosen or _Weighing(match, recall.with_idle_dice_marked(seen), recall, ranked).verdict()
    if may_repeat and isinstance(verdict, Moves) and (repeat := recall.repeats(seen, verdict.dice)):
        return Question(repeat, seen, (GO_ON,))
    return verdict


class _Weighing:
    """Tries every way to play on, with every way to share out the dice."""

    def __init__(self, match: Match, seen: Observation, recall: Recall, ranked: Sequence[str]) -> None:
        self._match, self._seen, self._recall, self._ranked = match, seen, recall, ranked
        # A person who has left a die out has said which is the spare.
        self._spare = () if seen.left_out or seen.tracked else recall.spare
        # The webcam sees only the dice that were thrown, never all of them as they now lie.
        self._sequences = [
            sequence
            for sequence in sequences_on(match, ranked)
            if not (seen.tracked and sequence.wanted.may_keep)
        ]
        self._declared = self._sequences.pop(0) if self._sequences and self._sequences[0].declared else None
        self._due = likeliest_splits(self._declared, seen, self._spare) if self._declared else []

    def verdict(self) -> Moves | Question:
        if not self._seen.counted:
            return Question(Reason.NO_DICE, self._seen)
        if self._due and not self._due[0].surprises:
            verdict = self._as_tracked(self._due[0]) if self._seen.tracked else self._as_pictured()
        else:
            verdict = self._not_as_declared()
        if isinstance(verdict, Question):
            return verdict
        if self._seen.doubt or any(die.doubt for die in self._seen.counted):
            return self._ask(Reason.UNSURE, [verdict])
        return self._moves(verdict)

    @cached_property
    def _keeps(self) -> list[Split]:
        """The other keeps that would account for every die."""
        return self._fitting(self._sequences)

    @cached_property
    def _endings(self) -> list[Split]:
        sequences = sequences_to_next_turn(self._match.state, self._ranked)
        # A person's dice are never the computer's throw. Only the webcam's can wait until it has played.
        return self._fitting(
            sequence for sequence in sequences if self._seen.tracked or not self._is_computers(sequence)
        )

    @cached_property
    def _tracks(self) -> Tracks:
        return Tracks(self._match.state, self._seen, self._recall)

    @property
    def _stand_ins(self) -> Dice:
        """The faces that would count as thrown, and may be the spare's."""
        dice = self._due[0].dice if self._due else ()
        return faces((die for die in dice if die.value in self._spare and not die.moved), Role.THROWN)

    def _fitting(self, sequences: Iterable[MoveSequence]) -> list[Split]:
        splits = (
            split for sequence in sequences for split in likeliest_splits(sequence, self._seen, self._spare)
        )
        return [split for split in splits if not split.surprises]

    def _as_tracked(self, due: Split) -> Split | Question:
        if due.sequence.wanted.own_dice and self._tracks.is_another_players_die():
            return self._ask(Reason.OTHER_DIE, [*self._endings[:1], due, *self._endings[1:]])
        kept = self._tracks.what_was_kept(self._keeps)
        return self._ask(Reason.OTHER_KEEP, [kept, due]) if kept else due

    def _as_pictured(self) -> Split | Question:
        best, recall, dice = self._due[0], self._recall, self._seen.counted
        wanted, in_view, added = best.sequence.wanted, faces(dice), any(die.box is None for die in dice)
        lying, showing = faces(die for die in best.dice if die.moved is False), self._match.state.showing
        if (
            wanted.own_dice
            and showing
            and without(lying, showing) is not None
            and without(recall.spare, lying) is None
        ):
            return self._ask(Reason.OTHER_DIE, [*self._endings[:1], best, *self._endings[1:]])
        reason = None
        if len(self._due) > 1:
            reason = Reason.SPARE_AMONG
        elif best.dropped:
            reason = None if added or all(die.moved is False for die in best.dropped) else Reason.SPARE_AGAIN
        elif self._stand_ins:
            reason = Reason.SPARE_MAY_STAND_IN
        elif in_view == wanted.aside:
            reason = Reason.SAME_AS_EARLIER
        elif wanted.aside and len(dice) == wanted.count and without(in_view, wanted.aside) is not None:
            reason = None if recall.carried_off else Reason.EARLIER_MAY_STAND_IN
        if not reason and self._spare and not (best.dropped or added) and recall.any_face_may_be_spare:
            reason = Reason.SPARE_UNSEEN
        if not reason and best.unmoved and not wanted.may_keep:
            reason = Reason.UNMOVED
        if reason:
            return self._ask(reason, self._due)
        return (wanted.may_keep and self._kept_in_place()) or best

    def _kept_in_place(self) -> Split | None:
        """The keep whose dice lie where they lay, while all the others are new in their places."""
        for split in self._keeps:
            roles = {(die.role, die.moved) for die in split.dice if die.role is not Role.OUT}
            idle_stayed = all(die.moved is False for die in split.dropped)
            if idle_stayed and roles == {(Role.ASIDE, False), (Role.THROWN, True)}:
                return split
        return None

    def _not_as_declared(self) -> Split | Question:
        seen, declared, keeps, endings = self._seen, self._declared, self._keeps, self._endings
        if endings and (seen.tracked or not (declared or keeps)):
            return self._ask(Reason.TURN_OPEN, [*endings[:1], *keeps[:1], *endings[1:]])
        kept = self._tracks.what_was_kept(keeps) if seen.tracked else self._kept_in_place()
        if kept and not kept.sequence.withdrawn and (seen.tracked or not declared):
            return kept
        if keeps and (not declared or (declared.wanted.may_keep and not self._due)):
            return self._ask(Reason.WHAT_KEPT, self._tracks.likeliest_first(keeps), endings)
        if not declared:
            return self._ask(Reason.NOT_DUE, [])
        if not self._due:
            return self._ask(Reason.TOO_FEW, [], endings)
        count, aside = len(seen.counted), () if seen.tracked else declared.wanted.aside
        in_all = declared.wanted.count + len(aside)
        whole = [split for split in keeps if len(split.dice) - len(faces(split.dice, Role.OUT)) == in_all]
        if whole and not seen.tracked:
            return self._ask(Reason.OTHER_KEEP, whole, [*endings[:1], *self._due, *endings[1:]])
        if count == in_all:
            return self._ask(Reason.EARLIER_CHANGED, self._due, endings)
        short = count < in_all and without(faces(seen.counted), aside) is not None
        return self._ask(Reason.SHORT_OF_ALL if short else Reason.TOO_MANY, self._due, endings)

    def _ask(self, reason: Reason, likely: Sequence[Split], unlikely: Sequence[Split] = ()) -> Question:
        """Every other keep is an option too, since people change their minds."""
        outcomes: list[GameState] = []

        def options(splits: Sequence[Split]) -> list[Moves]:
            found = []
            for split in splits[:_MOST_OPTIONS]:
                after = split.sequence.state.play(Move("roll", split.thrown))
                if split.sequence.declared or after not in outcomes:
                    outcomes.append(after)
                    found.append(self._moves(split))
            return found

        first = options(likely)
        if reason in (Reason.SPARE_MAY_STAND_IN, Reason.SPARE_UNSEEN):
            first.append(replace(first[0], spare_gone=True))
        others = (*options(self._keeps), *options(unlikely))
        suspects = faces(likely[0].dropped) if reason is Reason.SPARE_AGAIN else self._stand_ins[:1]
        return Question(reason, self._seen, tuple(first), others, suspects)

    def _moves(self, split: Split) -> Moves:
        moves = split.moves(self._seen)
        return replace(moves, moves=moves.moves[:-1]) if self._is_computers(split.sequence) else moves

    def _is_computers(self, sequence: MoveSequence) -> bool:
        return bool(self._match.players[sequence.state.seat].computer)
