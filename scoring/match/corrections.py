"""Changing an earlier move and running the rules again. Only `give` moves any to another player."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pipsight.scoring.errors import IllegalMove, UnreadableMove
from pipsight.scoring.games.moves import Move, plain, split_verb
from pipsight.scoring.games.offers import Choice
from pipsight.scoring.games.state import GameState
from pipsight.scoring.games.turn_order import TABLE_VERBS
from pipsight.scoring.phrases import Phrase, Quoted, Sentences, Who, phrase

from .commands import read_any_move
from .steps import Source, Step, joined, run_to, take_step

CORRECTION_VERBS = ("correct", "insert", "remove", "give")
DROP = Move("drop")
"""The answer that puts nothing in the place of a move that no longer fits."""
DROP_REST = Move("drop-rest")
"""The answer that drops every later move, so that play goes on from the question."""

_EXAMPLES = {
    "correct": "correct 7 roll 33345",
    "insert": "insert 7 roll 4",
    "remove": "remove 7",
    "give": "give 7 hold",
}
_NOT_AN_ANSWER = ("undo", "join", "leave", "return", "order", "end", "last-round", "rename", "advice")


@dataclass(frozen=True)
class Gap:
    """What must be known before the rules can run on."""

    state: GameState
    """The answer is a move in this state."""
    misfit: Step | None = None
    """The old move that is now illegal. Without one, the mover's turn has more to it than was logged."""
    new_turn: bool = False
    """Whether the log has none of this turn at all."""
    must_end: bool = False
    """Whether the next throw is known to be another player's."""

    @property
    def words(self) -> Phrase:
        if self.misfit is not None:
            said = Sentences(self.misfit.after.call[:1])
            return phrase("“{said}” That no longer fits. What happened instead?", said=said)
        if self.must_end:
            return phrase("How did {who}'s turn end?", who=Who(self.state.seat))
        if self.new_turn:
            return phrase("{who}'s turn now comes here. What happened next?", who=Who(self.state.seat))
        return phrase("{who}'s turn now goes on. What happened next?", who=Who(self.state.seat))

    def text(self, names: Sequence[str]) -> str:
        return self.words.worded(names)

    def other_answers(self) -> list[Choice]:
        """Besides the moves of the game."""
        drop_rest = Choice(str(DROP_REST), phrase("Drop all later moves and play on from here"))
        if self.misfit:
            return [Choice(str(DROP), phrase("Nothing: drop that move")), drop_rest]
        try:
            self.state.play(Move("sit-out"))
        except IllegalMove:
            return [drop_rest]
        return [Choice("sit-out", phrase("Nothing more: skip the rest of the turn")), drop_rest]


@dataclass(frozen=True)
class Correction:
    """What a correction would do. While `question` is open, the rest tells only of the moves up to it."""

    text: str
    """In canonical form, with the answers so far. The next answer goes after a semicolon."""
    last: Step | None
    state: GameState
    dropped: tuple[Step, ...]
    question: Gap | None
    written: tuple[Step, ...]
    """The new moves, and the old ones that now have another effect."""
    rerun: int
    """How many old moves it has gone through, which is its cost."""


class _Unanswered(Exception):
    def __init__(self, question: Gap) -> None:
        self.question = question


_Turn = tuple[int, int]


def _turn(state: GameState) -> _Turn:
    """With its seat, because a new order can give the first turn to someone else."""
    return state.turns_played, state.seat


def _is_same(state: GameState, other: GameState) -> bool:
    """Even in what is only shown, which equality leaves out."""
    return state == other and vars(state) | {"call": ()} == vars(other) | {"call": ()}


class _Rerun:
    """Plays the old moves again, turn by turn, each only in a turn of the player who made it."""

    def __init__(self, old: tuple[Step, ...], number: int, answers: Sequence[Move], entry: int) -> None:
        self.last, self.state = joined(old, number - 1), old[number - 1].before
        self.dropped: list[Step] = []
        self.written: list[Step] = []
        self.answers = deque(answers)
        self.count = 0
        self._old = old
        self._entry = entry
        self._old_turn = _turn(self.state)
        self._new_turn: _Turn | None = self._old_turn
        self._stopped = False

    @property
    def _in_turn(self) -> bool:
        return not self._stopped and not self.state.finished and _turn(self.state) == self._new_turn

    def play_new(self, move: Move, origin: int | None = None) -> None:
        if move.verb == "sit-out":
            move = Move("sit-out", seat=self.state.seat if move.seat is None else move.seat)
        self._stand(take_step(self.last, self.state, move, Source.TAP, self._entry, True, origin))

    def play_old(self, start: int) -> None:
        for place in range(start, len(self._old)):
            step = self._old[place]
            if _turn(step.before) != self._old_turn:
                self._begin_turn(place)
            if self._in_turn and _is_same(self.state, step.before):
                # The correction has washed out, so the rest of the game stands as it was.
                run = run_to(self.last) + self._old[place:]
                self.last, self.state = joined(run, len(run)), run[-1].after
                return
            self.count += 1
            self._play_again(step, place)

    def hand_on(self, start: int) -> None:
        """End the turn before this throw, and play each later move for whoever then has the turn."""
        while self._in_turn:
            self._ask(Gap(self.state, must_end=True))
        self.play_for_the_mover(start)

    def play_for_the_mover(self, start: int) -> None:
        for place, step in enumerate(self._old[start:], start):
            wanted = None if self.state.finished else self.state.wanted
            if place == start and wanted and wanted.count > len(step.move.dice) and step.before.wanted:
                # The dice that were taken for kept were thrown too.
                dice = tuple(sorted(step.move.dice + step.before.wanted.aside))
                step = replace(step, move=replace(step.move, dice=dice))
            self._new_turn = _turn(self.state)
            self._stopped |= step.source is Source.COMPUTER  # It will play its own turn afresh.
            self.count += 1
            self._play_again(step, place)

    def _begin_turn(self, place: int) -> None:
        """A turn that is now out of order is dropped, unless the log has none to come for the mover."""
        before = self._old[place].before
        while self._in_turn:
            self._ask(Gap(self.state))
        self._old_turn, self._new_turn = _turn(before), _turn(self.state)
        while self._in_turn and not self._has_moves_from(place):
            self._ask(Gap(self.state, new_turn=True))
            self._new_turn = _turn(self.state)
        if self.state.seat != before.seat:
            self._new_turn = None

    def _has_moves_from(self, place: int) -> bool:
        return any(self._old[later].before.seat == self.state.seat for later in range(place, len(self._old)))

    def _play_again(self, step: Step, place: int) -> None:
        reopens = step.before.finished and _turn(self.state) == self._new_turn
        about_the_table = step.move.verb in TABLE_VERBS or reopens
        if self._stopped or not (self._in_turn or about_the_table):
            self.dropped.append(replace(step, number=place + 1))
            return
        try:
            self._stand(
                take_step(
                    self.last, self.state, step.move, step.source, step.entry, step.corrected, step.origin
                ),
                step,
            )
        except IllegalMove:
            self.dropped.append(replace(step, number=place + 1))
            if not about_the_table:
                self._ask(Gap(self.state, step))
            elif step.move.verb == "join":
                self._stopped = True  # Later moves may name the seat that is now missing.

    def _stand(self, step: Step, old: Step | None = None) -> None:
        if old is None or old.after.call != step.after.call:
            self.written.append(step)
        self.last, self.state = step, step.after

    def _ask(self, question: Gap) -> None:
        if not self.answers:
            raise _Unanswered(question)
        answer = self.answers.popleft()
        if answer == DROP_REST:
            self._stopped = True
        elif answer != DROP:
            self.play_new(answer)
        elif question.misfit is None:
            raise IllegalMove("There is no move to drop here. Say how the turn went on, or 'drop-rest'.")


def plan_correction(text: str, last: Step | None, names: Sequence[str], entry: int) -> Correction:
    """Work out `correct N MOVE`, `insert N MOVE`, `remove N` or `give N [MOVE|back]`, and any `; ANSWER`."""
    verb, rest = split_verb(text)
    target, *answer_texts = rest.split(";")
    found = re.fullmatch(r"(?:move\s*)?#?(\d{1,9})\b[\s:]*(?:to\s+)?(.*)", target.strip(), re.I | re.DOTALL)
    if not found or (verb != "give" and (verb == "remove") == bool(found[2])):
        raise UnreadableMove("Give the move's number, as in '{example}'.", example=_EXAMPLES[verb])
    number = int(found[1])
    if last is None:
        raise IllegalMove("There is no move {number}. No move has been made yet.", number=number)
    if not 1 <= number <= last.number:
        raise IllegalMove(
            "There is no move {number}. The moves so far are 1 to {last}.", number=number, last=last.number
        )
    old = run_to(last)
    first = old[number - 1]
    if verb == "give" and first.move.verb != "roll":
        raise IllegalMove("Move {number} is no throw, so it cannot go to the next player.", number=number)
    if verb != "insert" and first.move.verb == "join":
        raise IllegalMove(
            "Move {number} seats a player, and cannot be changed. They can leave instead.", number=number
        )
    back = verb == "give" and plain(found[2]) == "back"
    if back and not (number > 1 and _ends_a_turn_by_choice(old[number - 2])):
        raise IllegalMove("Move {number} follows no box or hold, so it cannot go back.", number=number)
    new = [_read_answer(found[2], first.before, names)] if found[2] and not back else []
    if new and new[0] in (DROP, DROP_REST):
        raise UnreadableMove("To take a move out, say 'remove {number}'.", number=number)
    answers = [_read_answer(answer, first.before, names) for answer in answer_texts if answer.strip()]

    rerun, question = _Rerun(old, number - back, answers, entry), None
    try:
        for move in new:
            rerun.play_new(move, first.origin if verb == "correct" else None)
        if back:
            rerun.play_for_the_mover(number - 1)
        elif verb == "give":
            rerun.hand_on(number - 1)
        else:
            rerun.play_old(number - 1 if verb == "insert" else number)
    except _Unanswered as unanswered:
        question = unanswered.question
    if rerun.answers:
        raise IllegalMove(
            "Nothing is left to ask, so {given} has no place. Leave it out.", given=Quoted(rerun.answers[0])
        )
    what = ["back"] if back else map(str, new)
    canonical = "; ".join([" ".join([verb, str(number), *what]), *map(str, answers)])
    return Correction(
        canonical, rerun.last, rerun.state, tuple(rerun.dropped), question, tuple(rerun.written), rerun.count
    )


def _ends_a_turn_by_choice(step: Step) -> bool:
    return step.move.verb not in ("roll", *TABLE_VERBS) and _turn(step.after) != _turn(step.before)


def _read_answer(text: str, state: GameState, names: Sequence[str]) -> Move:
    word = plain(text).replace(" ", "-")
    if word in (DROP.verb, DROP_REST.verb, "sit-out"):
        return Move(word)
    move = read_any_move(text, state, names)
    if move.verb in _NOT_AN_ANSWER:
        raise UnreadableMove("A correction takes a move of the game, not '{verb}'.", verb=move.verb)
    return move
