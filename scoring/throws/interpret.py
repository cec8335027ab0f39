"""What the dice in view mean for a game: moves, if they can mean only one thing, and otherwise a question."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, reduce

from pipsight.scoring.games.dice import joined, without
from pipsight.scoring.games.moves import Dice, Move
from pipsight.scoring.match.match import Match
from pipsight.scoring.phrases import Phrase, Who, phrase

from .memory import Interpretation, Memory, Recall
from .observation import TOO_MANY, UNSEEN, Channel, Observation, Role, faces
from .questions import Question, Reason
from .sequences import MoveSequence, sequences_on, sequences_to_next_turn
from .splits import Split, likeliest_splits, shared
from .tracks import Tracks
from .wording import option_label

_MOST_DICE = 24
"""More than any game has in view, with a die for every player and some to spare."""
_MOST_OPTIONS = 30
_KEEPS_OF_A_HABIT = 3
_GO_ON = {"same": "It is a new throw", "stale": "A new throw by {who}", "not-now": "Try again"}


def interpret(
    match: Match, seen: Observation, memory: Memory, ranked: Sequence[str] = ()
) -> Interpretation | Question:
    """`ranked` are the mover's choices, best first. They order the options, and hint at a turn's end."""
    if overtaken := seen.overtaken:
        seen = replace(seen, overtaken=False, retake=False, chosen=())
    match = match.play("undo") if seen.retake else match
    if match.mover is None or match.mover.computer:
        return Question(match, Reason.COMPUTERS_TURN if match.mover else Reason.OVER, seen)
    if not match.state.uses_dice:
        return Question(match, Reason.NOT_DUE, seen)
    if len(seen.dice) > _MOST_DICE or seen.doubt == TOO_MANY:
        return Question(match, Reason.CROWDED, replace(seen, dice=(), doubt=None))
    recall = Recall(match, memory, seen.channel)
    may_repeat = not seen.new and seen.channel in (Channel.PHOTO, Channel.VIEWFINDER)
    if may_repeat and not seen.confirmed and recall.is_last_picture(seen):
        due = match.state.wanted is not None
        return ask_to_go_on(match, Reason.SAME_PLACES, seen) if due else Question(match, Reason.NOT_DUE, seen)
    if overtaken:
        return ask_to_go_on(match, Reason.OVERTAKEN, seen)
    cast = seen if seen.chosen else _Weighing(match, recall.with_idle_marked(seen), recall, ranked).result()
    if isinstance(cast, Question):
        return cast
    if may_repeat and (repeat := recall.repeats(cast)):
        return ask_to_go_on(match, repeat, seen)
    spare = () if cast.spare_gone else faces(cast.left_out) or recall.lasting_spare
    return Interpretation(cast, cast.chosen if cast.tracked else _photos_moves(match, cast), spare)


def ask_to_go_on(match: Match, reason: Reason, seen: Observation, note: Phrase | str = "") -> Question:
    """The one option is to take the observation as it stands, for a new throw."""
    is_settled = reason.kind == "same" and seen.doubt == UNSEEN
    seen = replace(seen, new=True, doubt=None if is_settled else seen.doubt)
    label = phrase(_GO_ON[reason.kind], who=Who(match.state.seat))
    return Question(match, reason, seen, ((label, seen),), likely=1, note=note)


def _photos_moves(match: Match, seen: Observation) -> tuple[str, ...]:
    *before, text = seen.chosen
    state = reduce(Match.play, before, match).state
    roll = state.read(text)
    if seen.final and not state.finished and state.wanted and state.wanted.may_be_final:
        roll = replace(roll, words=("final",))
    return (*(["undo"] if seen.retake else []), *before, str(roll))


class _Weighing:
    """Tries every way to play on, with every way to share out the dice."""

    def __init__(self, match: Match, seen: Observation, recall: Recall, ranked: Sequence[str]) -> None:
        self._match, self._seen, self._recall, self._ranked = match, seen, recall, ranked
        self._tracks = Tracks(match.state, seen, recall)
        # A person who has left a die out has said which is the spare.
        self._spare = () if seen.left_out or seen.tracked else recall.spare
        # The webcam sees only the dice that were thrown, never all of them as they now lie.
        self._sequences = [
            each for each in sequences_on(match, ranked) if not (seen.tracked and each.wanted.may_keep)
        ]
        self._declared = self._sequences.pop(0) if self._sequences and self._sequences[0].declared else None
        self._due = likeliest_splits(self._declared, seen, self._spare) if self._declared else []

    def result(self) -> Observation | Question:
        """An observation has each die's role, and its moves chosen."""
        if not self._seen.counted:
            return Question(self._match, Reason.NO_DICE, self._seen)
        if self._due and not self._due[0].surprises:
            found = self._as_tracked(self._due[0]) if self._seen.tracked else self._as_pictured(self._due[0])
        else:
            found = self._not_as_declared()
        if isinstance(found, Question):
            return found
        if self._seen.doubt or any(die.doubt for die in self._seen.counted):
            return self._ask(Reason.UNSURE, [found])
        return replace(self._seen, dice=found.dice, chosen=self._moves(found))

    @cached_property
    def _keeps(self) -> list[Split]:
        """The other keeps that would account for every die."""
        return self._fitting(self._sequences)

    @cached_property
    def _endings(self) -> list[Split]:
        sequences = sequences_to_next_turn(self._match.state, self._ranked)
        # A person's dice are never the computer's throw. Only the webcam's can wait until it has played.
        return self._fitting(each for each in sequences if self._seen.tracked or not self._is_computers(each))

    @property
    def _stand_ins(self) -> Dice:
        """The faces that would count as thrown, and may be the spare's."""
        dice = self._due[0].dice if self._due else ()
        return faces((die for die in dice if die.value in self._spare and not die.moved), Role.THROWN)

    def _fitting(self, sequences: Iterable[MoveSequence]) -> list[Split]:
        splits = (split for each in sequences for split in likeliest_splits(each, self._seen, self._spare))
        return [split for split in splits if not split.surprises]

    def _as_tracked(self, due: Split) -> Split | Question:
        if due.sequence.wanted.own_dice and self._tracks.is_another_players_die():
            return self._ask_whose(Reason.OTHER_DIE, [due])
        kept = self._tracks.what_was_kept(self._keeps)
        return self._ask(Reason.OTHER_KEEP, [kept, due]) if kept else due

    def _as_pictured(self, best: Split) -> Split | Question:
        recall, dice, showing = self._recall, self._seen.counted, self._match.state.showing
        wanted, in_view, added = best.sequence.wanted, faces(dice), any(die.box is None for die in dice)
        lying = faces(die for die in best.dice if die.moved is False)
        movers_die_lies = wanted.own_dice and showing and without(lying, showing) is not None
        if movers_die_lies and without(recall.spare, lying) is None:
            return self._ask_whose(Reason.OTHER_DIE, [best])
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
        if wanted.may_keep and reason in (None, Reason.SPARE_AGAIN) and self._may_begin_next_turn(best):
            return self._ask_whose(Reason.TURN_OPEN, [best])
        if reason:
            return self._ask(reason, self._due, self._endings if wanted.may_keep else ())
        return (wanted.may_keep and self._kept_in_place()) or best

    def _may_begin_next_turn(self, best: Split) -> bool:
        """Whether all the dice, with no keep entered, are unlike a re-throw of this player's."""
        if best.unmoved or self._seen.retake or self._seen.channel is Channel.PIPE:
            return False
        entered = self._recall.keeps_entered
        all_moved = all(die.moved for die in best.dice if die.role is Role.THROWN)
        # One re-throw with no keep ends the habit, or a player who is lax would be asked all game long.
        unlike_before = all(entered) and (all_moved or len(entered) >= _KEEPS_OF_A_HABIT)
        advised_to_stop = any(split.sequence.moves[0] in self._ranked[:1] for split in self._endings)
        none_kept = not shared(best.thrown, best.sequence.wanted.may_keep)
        return bool(self._endings) and (none_kept or advised_to_stop or unlike_before)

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
            return self._ask_whose(Reason.TURN_OPEN, keeps[:1])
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
        whole = [split for split in keeps if count - len(split.dropped) == in_all]
        if whole and not seen.tracked:
            return self._ask(Reason.OTHER_KEEP, whole, [*endings[:1], *self._due, *endings[1:]])
        if count == in_all:
            return self._ask(Reason.EARLIER_CHANGED, self._due, endings)
        short = count < in_all and without(faces(seen.counted), aside) is not None
        return self._ask(Reason.SHORT_OF_ALL if short else Reason.TOO_MANY, self._due, endings)

    def _ask_whose(self, reason: Reason, movers: Sequence[Split]) -> Question:
        return self._ask(reason, [*self._endings[:1], *movers, *self._endings[1:]])

    def _ask(self, reason: Reason, likely: Sequence[Split], unlikely: Sequence[Split] = ()) -> Question:
        """Every other keep is an option too, since people change their minds."""
        seen, reached = self._seen, []

        def options(splits: Sequence[Split]) -> Iterable[tuple[Phrase, Observation]]:
            for split in splits[:_MOST_OPTIONS]:
                after = split.sequence.state.play(Move("roll", split.thrown))
                if split.sequence.declared or after not in reached:
                    reached.append(after)
                    yield option_label(split, reason, seen), seen.put_right(split.dice, self._moves(split))

        first = [*options(likely)]
        if reason in (Reason.SPARE_MAY_STAND_IN, Reason.SPARE_UNSEEN):
            (label, answer), own_dice = first[0], likely[0].sequence.wanted.own_dice
            gone = (
                "{label}, and the other dice are out of view"
                if own_dice
                else "{label}, and the spare is in the bag"
            )
            first.append((phrase(gone, label=label), replace(answer, spare_gone=True)))
        every = (*first, *options(self._keeps), *options(unlikely))
        suspects = faces(likely[0].dropped) if reason is Reason.SPARE_AGAIN else self._stand_ins[:1]
        return Question(self._match, reason, seen, every, len(first), suspects)

    def _moves(self, split: Split) -> tuple[str, ...]:
        sequence, whole = split.sequence, split.sequence.start.wanted
        is_photo = self._seen.channel in (Channel.PHOTO, Channel.PIPE)
        if is_photo and whole and whole.may_keep and sequence.choices and not sequence.ends_turn:
            # A photo is one move where the game allows it.
            return (str(Move("roll", joined(split.thrown, sequence.kept))),)
        roll = () if self._is_computers(sequence) else (str(Move("roll", split.thrown)),)
        return (*sequence.moves, *roll)

    def _is_computers(self, sequence: MoveSequence) -> bool:
        return bool(self._match.players[sequence.state.seat].computer)
