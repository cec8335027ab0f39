"""What the dice in view mean for a game: moves, if they can mean only one thing, and otherwise a question."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, reduce

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice, Move
from pipsight.scoring.match.match import Match
from pipsight.scoring.phrases import Phrase, Who, phrase, tr

from .bucket import with_dice_fetched_back
from .joining import ask_about_overlap
from .memory import Interpretation, Memory, Recall
from .observation import LAPSE, TOO_MANY, UNSEEN, Observation, Role, faces
from .pickups import Pickups
from .questions import Question, Reason
from .repeats import Repeats
from .retakes import before_retake, retaking
from .sequences import MoveSequence, due_throw, sequences_on, sequences_to_next_turn
from .splits import Split, likeliest_splits, shared
from .wording import ending_label, option_label

_MOST_DICE = 24
"""More than any game has in view, with a die for every player and some to spare."""
_MOST_OPTIONS = 30
_GO_ON = {"same": "It is a new throw", "stale": "A new throw by {who}", "not-now": "Try again"}


def interpret(
    match: Match, seen: Observation, memory: Memory, ranked: Sequence[str] = ()
) -> Interpretation | Question:
    """`ranked` are the mover's choices, best first. They order the options."""
    if overtaken := seen.overtaken:
        seen = replace(seen.unplaced(False), retake=False)
    now, match = match, reduce(Match.play, seen.ending, before_retake(match) if seen.retake else match)
    if match.mover is None or match.mover.computer:
        if seen.ending:  # The throw waits until the computer has played.
            return Interpretation(seen, seen.ending)
        return Question(match, Reason.COMPUTERS_TURN if match.mover else Reason.OVER, seen)
    if not match.state.uses_dice:
        return Question(match, Reason.NOT_DUE, seen)
    if len(seen.dice) > _MOST_DICE or seen.doubt == TOO_MANY:
        return Question(match, Reason.CROWDED, replace(seen, dice=(), doubt=None, overlap=False))
    may_be_another = seen.retake and seen.counted and not (seen.new or seen.confirmed)
    if may_be_another and not Repeats(now, Recall(now, memory)).shows_the_last_throw(seen):
        return _ask_about_retake(now, seen)
    recall = Recall(match, memory)
    repeats = None if seen.new or seen.watched or seen.vouched else Repeats(match, recall)
    if repeats and not seen.confirmed and (repeat := repeats.as_read(seen)):
        return ask_to_go_on(match, repeat, seen)
    if overtaken:
        return ask_to_go_on(match, Reason.OVERTAKEN, seen)
    if seen.overlap:
        return ask_about_overlap(match, seen)
    cast = seen if seen.chosen else _Weighing(match, seen, recall, ranked).result()
    if isinstance(cast, Question):
        return cast
    if not cast.chosen:
        return interpret(now, cast, memory, ranked)
    if repeats and (repeat := repeats.as_cast(cast)):
        return ask_to_go_on(match, repeat, seen)
    spare = () if cast.spare_gone else faces(cast.left_out) or recall.lasting_spare
    moves = (*cast.ending, *_marked_final(match, cast))
    as_advised = moves[0] in ranked[:1]
    return Interpretation(cast, retaking(now, moves) if cast.retake else moves, spare, as_advised=as_advised)


def ask_to_go_on(match: Match, reason: Reason, seen: Observation, note: Phrase | str = "") -> Question:
    """The one option is to take the observation as it stands, for a new throw."""
    is_settled = (reason.kind, seen.doubt) in (("same", UNSEEN), ("stale", LAPSE))
    seen = replace(seen, new=True, doubt=None if is_settled else seen.doubt)
    # With no touch the throw may end this turn, so it is not yet known whose it is.
    kind = "same" if reason.kind == "stale" and match.state.rules.no_touch else reason.kind
    label, new = phrase(_GO_ON[kind], who=Who(match.state.seat)), seen
    if reason is Reason.SAME_PLACES and all(die.moved is False for die in seen.dice):
        # The answer overrules the ground, by which no die was thrown.
        new = replace(seen, dice=tuple(replace(die, moved=None) for die in seen.dice))
    return Question(match, reason, seen, ((label, new),), likely=1, note=note)


def _ask_about_retake(match: Match, seen: Observation) -> Question:
    seat = before_retake(match).state.seat
    options = (
        (phrase("It is a new throw"), replace(seen, retake=False)),
        (_replacing(seat), replace(seen, new=True)),
    )
    return Question(match, Reason.UNLIKE_REPLACED, seen, options, likely=2)


def _replacing(seat: int) -> Phrase:
    return phrase("Replace {who}'s throw", who=Who(seat))


def _marked_final(match: Match, seen: Observation) -> tuple[str, ...]:
    *before, roll = seen.chosen
    is_final = seen.final and due_throw(reduce(Match.play, before, match).state).may_be_final
    return (*before, f"{roll} final" if is_final else roll)


class _Weighing:
    """Tries every way to play on, with every way to share out the dice."""

    def __init__(self, match: Match, seen: Observation, recall: Recall, ranked: Sequence[str]) -> None:
        seen = recall.with_kept_marked(recall.with_idle_marked(seen))
        self._match, self._seen, self._recall, self._ranked = match, seen, recall, ranked
        self._pickups = Pickups(match.state, seen, recall)
        self._may_be_anyones = seen.same_turn is None and not (seen.retake or seen.vouched)
        # A person who has left a die out has said which is the spare.
        self._spare = () if seen.left_out or seen.watched else recall.spare
        # A watched throw has only the dice that landed, never all of them as they now lie.
        self._sequences = [
            each for each in sequences_on(match, ranked) if not (seen.watched and each.wanted.may_keep)
        ]
        self._declared = self._sequences.pop(0) if self._sequences and self._sequences[0].declared else None
        self._due = likeliest_splits(self._declared, seen, self._spare) if self._declared else []

    def result(self) -> Observation | Question:
        """An observation has each die's role and its moves chosen, or else is an answer to go on from."""
        found = self._weighed()
        if isinstance(found, Question) and self._match.state.rules.no_touch:
            return self._untouched(found) or found
        return found

    def _untouched(self, question: Question) -> Observation | None:
        """The answer that a table which plays with no touch has given in advance."""
        seen, reason, answers = self._seen, question.reason, [answer for _, answer in question.options]
        if seen.doubt == UNSEEN:
            return None
        if reason is Reason.TURN_OPEN and seen.watched and not self._declared:
            advised_to_throw_all = "keep" in self._ranked[:1]
            return answers[1 if advised_to_throw_all else 0]
        ends_turn = reason is Reason.WHICH_BOX or (reason is Reason.OTHER_DIE and self._is_next_players_die)
        return answers[0] if ends_turn else None

    @property
    def _is_next_players_die(self) -> bool:
        """As far as is known. A photo's word on which die has moved is too weak."""
        seen, seats = self._seen, [each.state.seat for each in self._endings]
        owners = {self._recall.last_thrower(die.track) for die in seen.gone} - {None, self._match.state.seat}
        return bool(seats) and owners <= {*seats} and (seen.watched or any(die.moved for die in seen.dice))

    def _weighed(self) -> Observation | Question:
        seen = self._seen
        if seen.missing and not (seen.watched and self._is_whole):
            return self._ask(Reason.OUT_OF_SIGHT, [], self._due)
        if not seen.counted:
            return Question(self._match, Reason.NO_DICE, seen)
        if seen.watched and (question := self._ask_about_missed_throw()):
            return question
        if seen.same_turn is False and not seen.ending:
            return self._ask_how_it_ended()
        if self._may_begin_next_turn:
            return self._ask_whose(Reason.TURN_OPEN)
        if self._due and not self._due[0].surprises:
            found = self._as_watched(self._due[0]) if seen.watched else self._as_they_lie(self._due[0])
        else:
            found = self._not_as_declared()
        if isinstance(found, Question):
            return found
        if seen.doubt or any(die.doubt for die in seen.counted):
            return self._ask(Reason.UNSURE, [found])
        return replace(seen, dice=found.dice, chosen=_moves(found))

    @property
    def _is_whole(self) -> bool:
        """Whether the game can use no more dice than are in view."""
        sequences = [self._declared] if self._declared else self._sequences or self._endings
        most = max((each.wanted.count for each in sequences), default=math.inf)
        return len(self._seen.counted) >= most

    def _ask_about_missed_throw(self) -> Question | None:
        """The dice that stayed make up the five, and yet are not among those that were entered."""
        lying, state = self._recall.in_play(self._seen.still), self._match.state
        if without(state.showing, faces(lying)) is not None:
            return None
        whole = replace(self._seen, dice=self._seen.dice + lying, still=(), watched=False)
        ways = (each for each in sequences_on(self._match) if each.wanted.may_keep)
        splits = [split for each in ways for split in likeliest_splits(each, whole, ()) if not split.dropped]
        return self._ask(Reason.THROW_MISSED, splits, self._due) if splits else None

    @cached_property
    def _keeps(self) -> list[Split]:
        """The other keeps that would account for every die."""
        return self._fitting(self._sequences)

    @cached_property
    def _endings(self) -> list[MoveSequence]:
        """The ways to end the turn, if there are dice enough to begin the next."""
        seen, players = self._seen, self._match.players
        endings = (
            [] if seen.same_turn or seen.ending else sequences_to_next_turn(self._match.state, self._ranked)
        )
        # A person's dice are never the computer's throw. Only watched ones can wait until it has played.
        people = (each for each in endings if seen.watched or not players[each.state.seat].computer)
        return [each for each in people if each.wanted.count <= len(seen.counted)]

    @property
    def _may_begin_next_turn(self) -> bool:
        """Where any die may be kept without a word, only dice that lie where they lay show a re-throw."""
        if not (self._may_be_anyones and self._declared and self._declared.wanted.may_keep):
            return False
        lying = faces(die for die in self._seen.counted if die.moved is False)
        kept = shared(without(lying, shared(lying, self._spare)) or (), self._declared.wanted.may_keep)
        return not kept and bool(self._endings)

    @property
    def _stand_ins(self) -> Dice:
        """The faces that would count as thrown, and may be the spare's."""
        dice = self._due[0].dice if self._due else ()
        return faces((die for die in dice if die.value in self._spare and not die.moved), Role.THROWN)

    def _fitting(self, sequences: Iterable[MoveSequence]) -> list[Split]:
        splits = (split for each in sequences for split in likeliest_splits(each, self._seen, self._spare))
        return [split for split in splits if not split.surprises]

    def _as_watched(self, due: Split) -> Split | Question:
        if self._may_be_anyones and due.sequence.wanted.own_dice and self._pickups.is_another_players_die():
            return self._ask_whose(Reason.OTHER_DIE)
        kept = self._pickups.what_was_kept(self._keeps)
        return self._ask(Reason.OTHER_KEEP, [kept, due]) if kept else due

    def _as_they_lie(self, best: Split) -> Split | Question:
        recall, dice, showing = self._recall, self._seen.counted, self._match.state.showing
        wanted, in_view = best.sequence.wanted, without(faces(dice), faces(best.dropped)) or ()
        added = any(not (die.box or die.elsewhere) for die in dice)
        lying = faces(die for die in best.dice if die.moved is False)
        movers_die_lies = wanted.own_dice and showing and without(lying, showing) is not None
        if self._may_be_anyones and movers_die_lies and without(recall.spare, lying) is None:
            return self._ask_whose(Reason.OTHER_DIE)
        spare_is_unexplained = self._may_be_anyones and self._spare and not best.dropped
        if spare_is_unexplained and any(split.dropped for split in self._fitting(self._endings[:1])):
            return self._ask_whose(Reason.TURN_OPEN)
        reason, beside = None, faces(self._seen.still)
        if len(self._due) > 1:
            reason = Reason.SPARE_AMONG
        elif not added and any(die.moved is not False for die in best.dropped):
            reason = Reason.SPARE_AGAIN
        elif self._stand_ins and not best.dropped:
            reason = Reason.SPARE_MAY_STAND_IN
        elif in_view == wanted.aside:
            reason = Reason.SAME_AS_EARLIER
        elif wanted.aside and len(in_view) == wanted.count and without(in_view, wanted.aside) is not None:
            elsewhere = recall.carried_off or shared(beside, wanted.aside)
            reason = None if self._seen.vouched or elsewhere else Reason.EARLIER_MAY_STAND_IN
        spare_seen = best.dropped or shared(beside, self._spare)
        if not reason and self._spare and not (spare_seen or added) and recall.any_face_may_be_spare:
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
        seen, declared, keeps = self._seen, self._declared, self._keeps
        if self._fitting(self._endings[:1]) if seen.watched else not (declared or keeps) and self._endings:
            return self._ask_whose(Reason.TURN_OPEN) if keeps else self._ask_how_it_ended()
        if seen.watched and seen.same_turn and len(keeps) == 1:
            return keeps[0]
        kept = self._pickups.what_was_kept(keeps) if seen.watched else self._kept_in_place()
        if seen.watched and (fetched := self._fetched_back(better_than=kept)):
            as_usual = fetched[0].sequence.moves[0] == self._ranked[0] and self._recall.follows_advice
            if as_usual and not seen.trips_unknown:
                return fetched[0]
            return self._ask(Reason.WHAT_KEPT, [*fetched, kept] if kept else [*fetched, *keeps])
        if kept and not kept.sequence.withdrawn and (seen.watched or not declared):
            return kept
        if keeps and (not declared or (declared.wanted.may_keep and not self._due)):
            return self._ask(Reason.WHAT_KEPT, self._pickups.likeliest_first(keeps))
        if not declared:
            return self._ask(Reason.NOT_DUE, [])
        if not self._due:
            return self._ask(Reason.TOO_FEW, [])
        count, aside = len(seen.counted), () if seen.watched else declared.wanted.aside
        in_all = declared.wanted.count + len(aside)
        whole = [split for split in keeps if count - len(split.dropped) == in_all]
        if whole and not seen.watched:
            return self._ask(Reason.OTHER_KEEP, whole, self._due)
        if count == in_all:
            return self._ask(Reason.EARLIER_CHANGED, self._due)
        short = count < in_all and without(faces(seen.counted), aside) is not None
        return self._ask(Reason.SHORT_OF_ALL if short else Reason.TOO_MANY, self._due)

    def _fetched_back(self, better_than: Split | None) -> list[Split]:
        """Best first. Nobody takes dice out of the bucket for a worse keep than the plain one."""
        ranks: dict[tuple[str, ...], int] = {(move,): rank for rank, move in enumerate(self._ranked)}
        worst = ranks.get(better_than.sequence.moves, 0) if better_than else len(ranks)
        better = [each for each in self._keeps if ranks.get(each.sequence.moves, worst) < worst]
        better.sort(key=lambda each: ranks[each.sequence.moves])
        gone, lying = map(self._recall.in_play, (self._seen.gone, self._seen.still))
        return with_dice_fetched_back(better, gone, lying, self._seen.trips_unknown)

    def _as_next_turn(self, by_name: str, alone: str) -> list[tuple[Phrase, Observation]]:
        """The one option that gives the throw to the next player, if it could be theirs."""
        if not self._endings:
            return []
        first, *others = self._endings
        label = alone if first.state.seat == self._match.state.seat else by_name
        answer = replace(self._seen, same_turn=False, ending=() if others else first.moves)
        return [(phrase(label, who=Who(first.state.seat)), answer)]

    def _ask_whose(self, reason: Reason) -> Question:
        seat = self._match.state.seat
        alone = any(each.state.seat == seat for each in self._endings[:1])
        movers = phrase("The same turn" if alone else "{who}", who=Who(seat))
        options = (
            *self._as_next_turn("{who}", tr("A new turn")),
            (movers, replace(self._seen, same_turn=True)),
        )
        return Question(self._match, reason, self._seen, options + self._as_retake, len(options))

    @property
    def _as_retake(self) -> tuple[tuple[Phrase, Observation], ...]:
        """A camera may have taken dice that were only held, or laid ready, for a turn's first throw."""
        step, seen = self._match.last_step, self._seen
        if not (step and self._may_be_anyones and self._recall.standing) or step.before.showing:
            return ()
        if self._recall.standing[0][1] != step or step.before.turns_played != step.after.turns_played:
            return ()
        return ((_replacing(step.seat), replace(seen, retake=True, new=True)),)

    def _ask_how_it_ended(self) -> Question:
        seen, endings = self._seen, self._endings[:_MOST_OPTIONS]
        if not endings:
            return Question(self._match, Reason.NOT_DUE, replace(seen, same_turn=None))
        options = tuple(
            (ending_label(each), replace(seen, same_turn=False, ending=each.moves)) for each in endings
        )
        reason = Reason.WHICH_BOX if endings[0].choices[0].kind == "score" else Reason.HOW_ENDED
        every = options + self._as_retake
        return Question(self._match, reason, seen, every, len(options), next_seat=endings[0].state.seat)

    def _ask(self, reason: Reason, likely: Sequence[Split], unlikely: Sequence[Split] = ()) -> Question:
        """Every other keep is an option too, since people change their minds, and so is the next turn."""
        seen, reached = self._seen, []

        def options(splits: Sequence[Split]) -> Iterable[tuple[Phrase, Observation]]:
            for split in splits[:_MOST_OPTIONS]:
                after = split.sequence.state.play(Move("roll", split.thrown))
                if split.sequence.declared or after not in reached:
                    reached.append(after)
                    yield option_label(split, reason, seen), seen.put_right(split.dice, _moves(split))

        first = [*options(likely)]
        if reason in (Reason.SPARE_MAY_STAND_IN, Reason.SPARE_UNSEEN):
            (label, answer), own_dice = first[0], likely[0].sequence.wanted.own_dice
            gone = (
                "{label}, and the other dice are out of view"
                if own_dice
                else "{label}, and the spare is in the bag"
            )
            first.append((phrase(gone, label=label), replace(answer, spare_gone=True)))
        next_turn = self._as_next_turn(tr("It is {who}'s throw"), tr("It begins a new turn"))
        if reason is Reason.OTHER_KEEP:
            first, next_turn = first + next_turn, []
        every = (*first, *options(self._keeps), *options(unlikely), *next_turn)
        suspects = faces(likely[0].dropped) if reason is Reason.SPARE_AGAIN else self._stand_ins[:1]
        return Question(self._match, reason, seen, every, len(first), suspects)


def _moves(split: Split) -> tuple[str, ...]:
    return (*split.sequence.moves, str(Move("roll", split.thrown)))
