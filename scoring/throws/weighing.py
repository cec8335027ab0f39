"""Which throw, and which moves before it, the dice in view stand for."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice, Move
from pipsight.scoring.match.match import Match
from pipsight.scoring.phrases import Phrase, Who, phrase, tr

from .bucket import Bucket
from .memory import Recall
from .observation import UNSEEN, Observation, Role, faces
from .pickups import Pickups
from .questions import Question, Reason
from .sequences import MoveSequence, sequences_by_a_miss, sequences_on, sequences_to_next_turn
from .splits import Split, likeliest_splits, shared
from .wording import ending_label, option_label, replacing_label

_MOST_OPTIONS = 30


class Weighing:
    """Tries every way to play on, with every way to share out the dice."""

    def __init__(self, match: Match, seen: Observation, recall: Recall, ranked: Sequence[str]) -> None:
        seen = recall.with_kept_marked(recall.with_idle_marked(recall.with_faces_as_entered(seen)))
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
        if self._seen.watched:
            return any(map(self._pickups.is_surely_thrown_by, self._next_throwers))
        return bool(self._next_throwers) and any(die.moved for die in self._seen.dice)

    @property
    def _may_be_anothers_die(self) -> bool:
        """Where nobody taps a hold, the mover may have picked up their die only to clear the table."""
        rivals = self._next_throwers if self._match.state.rules.no_touch else ()
        return self._pickups.is_another_players_die() or any(map(self._pickups.may_be_thrown_by, rivals))

    @property
    def _next_throwers(self) -> set[int]:
        return {self._next_thrower(each) for each in self._endings} - {self._match.state.seat}

    def _next_thrower(self, ending: MoveSequence) -> int:
        """The next person to play, since real dice are never the computer's."""
        state, players = ending.state, self._match.players
        seats = accumulate(players, lambda seat, _: state.seat_after(seat), initial=state.seat)
        return next((seat for seat in seats if not players[seat].computer), state.seat)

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
        return len(self._seen.counted) >= most or self._pickups.all_are_in_view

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
    def _may_have_thrown_unseen(self) -> bool:
        """People do not show the throw that loses a turn, but a die that lies where it lay was not thrown."""
        return bool(self._declared or self._sequences) and not (self._seen.watched or self._movers_dice_lie)

    @property
    def _movers_dice_lie(self) -> bool:
        showing, lying = (
            self._match.state.showing,
            faces(die for die in self._seen.dice if die.moved is False),
        )
        return bool(showing) and without(lying, showing) is not None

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
        seen, spare = self._seen, self._spare
        return [
            split for each in sequences for split in likeliest_splits(each, seen, spare, most_surprises=0)
        ]

    def _as_watched(self, due: Split) -> Split | Question:
        if self._may_be_anyones and due.sequence.wanted.own_dice and self._may_be_anothers_die:
            return self._ask_whose(Reason.OTHER_DIE)
        kept = not self._pickups.may_hide_a_swap and self._pickups.what_was_kept(self._keeps)
        return self._ask(Reason.OTHER_KEEP, [kept, due]) if kept else due

    def _as_they_lie(self, best: Split) -> Split | Question:
        recall, dice = self._recall, self._seen.counted
        wanted, in_view = best.sequence.wanted, without(faces(dice), faces(best.dropped)) or ()
        added = any(not (die.box or die.elsewhere) for die in dice)
        lying = faces(die for die in best.dice if die.moved is False)
        movers_die_lies = wanted.own_dice and self._movers_dice_lie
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
        if seen.watched and (found := self._with_dice_fetched_back(kept)):
            return found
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

    def _with_dice_fetched_back(self, plain: Split | None) -> Split | Question | None:
        bucket = Bucket(self._keeps, self._seen, self._recall, self._ranked)
        if not (fetched := bucket.rivals(plain)):
            return None
        if plain:
            return self._ask(Reason.WHAT_KEPT, bucket.best_first([plain, *fetched]))
        return bucket.only_story(fetched) or self._ask(Reason.WHAT_KEPT, [*fetched, *self._keeps])

    def _as_next_turn(self, by_name: str, alone: str) -> list[tuple[Phrase, Observation]]:
        """The one option that gives the throw to the next player, if it could be theirs."""
        if not self._endings:
            return []
        first, *others = self._endings
        is_known = not (others or self._may_have_thrown_unseen)
        seat = self._next_thrower(first)
        label = alone if seat == self._match.state.seat else by_name
        answer = replace(self._seen, same_turn=False, ending=first.moves if is_known else ())
        return [(phrase(label, who=Who(seat)), answer)]

    def _ask_whose(self, reason: Reason) -> Question:
        seat = self._match.state.seat
        alone = any(self._next_thrower(each) == seat for each in self._endings[:1])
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
        return ((replacing_label(step.seat), replace(seen, retake=True, new=True)),)

    def _ask_how_it_ended(self) -> Question:
        seen, endings = self._seen, self._endings[:_MOST_OPTIONS]
        if not endings:
            return Question(self._match, Reason.NOT_DUE, replace(seen, same_turn=None))
        endings += sequences_by_a_miss(self._match.state) if self._may_have_thrown_unseen else []
        options = tuple(
            (ending_label(each), replace(seen, same_turn=False, ending=each.moves)) for each in endings
        )
        reason = Reason.WHICH_BOX if endings[0].choices[0].kind == "score" else Reason.HOW_ENDED
        every = options + self._as_retake
        return Question(
            self._match, reason, seen, every, len(options), next_seat=self._next_thrower(endings[0])
        )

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
