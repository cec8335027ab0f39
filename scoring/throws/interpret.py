"""What the dice in view mean for a game: moves, if they can mean only one thing, and otherwise a question."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Move
from pipsight.scoring.match.match import Match
from pipsight.scoring.match.steps import Source, Step
from pipsight.scoring.phrases import Faces, Phrase, Who, phrase

from .bucket import keeping_shown
from .joining import ask_about_overlap
from .memory import Interpretation, Memory, Recall
from .observation import LAPSE, MAYBE_NO_DIE, TOO_MANY, UNSEEN, Observation, faces
from .questions import Question, Reason
from .repeats import Repeats
from .retakes import before_ending, before_retake, inserting, last_ending, retaking, to_retake
from .sequences import due_throw
from .weighing import Weighing
from .wording import replacing_label

_MOST_DICE = 24
"""More than any game has in view, with a die for every player and some to spare."""
_GO_ON = {"same": "It is a new throw", "stale": "A new throw by {who}", "not-now": "Try again"}


def interpret(
    match: Match, seen: Observation, memory: Memory, ranked: Sequence[str] = ()
) -> Interpretation | Question:
    """`ranked` are the mover's choices, best first. They order the options."""
    if seen.tipped and not seen.new:
        return _ask_about_tipping(match, seen.unplaced(False), Recall(match, memory))
    if overtaken := seen.overtaken:
        seen = replace(seen.unplaced(False), retake=False)
    start = before_retake(match) if seen.retake else before_ending(match) if seen.inserted else match
    now, match = match, reduce(Match.play, seen.ending, start)
    if match.mover is None or match.mover.computer:
        if seen.ending:  # The throw waits until the computer has played.
            return Interpretation(seen, seen.ending)
        if match.finished and not overtaken and (whole := _with_late_die(seen, Recall(match, memory), match)):
            return interpret(match, whole, memory)
        late = not overtaken and _ask_about_late_throw(match, seen)
        return late or Question(match, Reason.COMPUTERS_TURN if match.mover else Reason.OVER, seen)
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
    if question := _ask_about_late_throw(match, seen):
        return question
    if seen.overlap:
        return ask_about_overlap(match, seen)
    cast = seen if seen.chosen else Weighing(match, seen, recall, ranked).result()
    if isinstance(cast, Question):
        return cast
    if not cast.chosen:
        return interpret(now, cast, memory, ranked)
    if repeats and (repeat := repeats.as_cast(cast)):
        return ask_to_go_on(match, repeat, seen)
    spare = () if cast.spare_gone else faces(cast.left_out) or recall.lasting_spare
    moves = (*cast.ending, *_numbered(match, cast, to_retake(now) if cast.retake else None))
    keeping = max(recall.keeping, keeping_shown(cast, match.state, ranked))
    moves = retaking(now, moves) if cast.retake else inserting(now, moves) if cast.inserted else moves
    return Interpretation(cast, moves, spare, keeping=keeping)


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
        (replacing_label(seat), replace(seen, new=True)),
    )
    return Question(match, Reason.UNLIKE_REPLACED, seen, options, likely=2)


def _ask_about_tipping(match: Match, seen: Observation, recall: Recall) -> Question:
    """If the dice are of the last throw, that can be put right."""
    step, fallen = to_retake(match), {die.track for die in seen.gone}
    last = recall.seen_for(step)
    staying = tuple(die for die in last.dice if die.track not in fallen)
    was, now = faces(seen.gone), faces(seen.dice)
    others = without(step.move.dice, was) if step and len(last.dice) - len(staying) == len(fallen) else None
    as_new = (
        Question(match, Reason.OVER, seen)
        if match.finished
        else ask_to_go_on(match, Reason.MOVED_ALONE, seen)
    )
    if others is None or was == now:
        return as_new
    mended = last.put_right(staying + seen.dice, [str(Move("roll", tuple(sorted(others + now))))])
    options = (
        (phrase("{dice}, as it lies now", dice=Faces(now)), _as_retake(mended, seen)),
        (phrase("{dice}, as it was called", dice=Faces(was)), replace(seen, dice=())),
    )
    return Question(match, Reason.TIPPED, seen, options + as_new.options, likely=2)


def _with_late_die(seen: Observation, recall: Recall, match: Match) -> Observation | None:
    """The throw that ended the game, if one more die rolled in before anyone touched a die or a phone."""
    if not seen.watched or len(seen.dice) != 1 or seen.gone or seen.doubt == UNSEEN:
        return None
    last, ended_by = recall.seen_for(to_retake(match)), match.last_step and match.last_step.source
    lying = {die.track for die in seen.still}
    if not last.dice or ended_by is not Source.CAMERA or any(die.track not in lying for die in last.dice):
        return None
    dice = (*last.dice, replace(seen.dice[0], doubt=MAYBE_NO_DIE))
    return _as_retake(replace(last, dice=dice, chosen=(), same_turn=True), seen)


def _as_retake(last: Observation, seen: Observation) -> Observation:
    return replace(last, ending=(), inserted=False, landed_at=None, retake=True, new=True, id=seen.id)


def _ask_about_late_throw(match: Match, seen: Observation) -> Question | None:
    """A turn was ended by a tap after these dice had landed, and they would have been its next throw."""
    if seen.landed_at is None or seen.same_turn is not None or seen.chosen or seen.retake:
        return None
    step = last_ending(match)
    if not step or step.origin <= seen.landed_at or step.source is not Source.TAP:
        return None
    wanted, count = due_throw(step.before), len(seen.counted) + len(seen.missing)
    # A re-throw of some dice is asked about as the next player's, unless there is none.
    if not (match.finished and count <= wanted.count if wanted.may_keep else count == wanted.count):
        return None
    earlier, later = replace(seen, same_turn=True, inserted=True), replace(seen, same_turn=True)
    as_new = _GO_ON["same" if match.mover and match.mover.computer else "stale"]
    options = (
        (phrase("{who}, in that turn", who=Who(step.seat)), earlier),
        (phrase(as_new, who=Who(match.state.seat)), later),
    )
    likely = 1 if match.finished else 2
    return Question(match, Reason.ENDED_MEANWHILE, seen, options[:likely], likely)


def _numbered(match: Match, seen: Observation, replaced: Step | None) -> tuple[str, ...]:
    """With the word for which throw of the turn it is. A retake is the same one as it replaces."""
    *before, roll = seen.chosen
    words = replaced.move.words if replaced and replaced.move.verb == "roll" else ("final",) * seen.final
    takes_one = words and due_throw(reduce(Match.play, before, match).state).may_be_final
    return (*before, " ".join((roll, *words)) if takes_one else roll)
