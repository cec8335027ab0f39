"""Playing at a terminal, where there is someone to ask and a refused move is no reason to stop."""

import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from string import ascii_lowercase

from pipsight.cli.output import one_line
from pipsight.cli.playing.opening import read_opening_throw
from pipsight.cli.playing.photos import PhotoInput, in_words, photo_path
from pipsight.cli.playing.screen import advice_lines, tell
from pipsight.cli.playing.sitting import Sitting
from pipsight.scoring import BadMove, Match
from pipsight.scoring.games.moves import Dice, plain, split_verb
from pipsight.scoring.match.corrections import CORRECTION_VERBS
from pipsight.scoring.match.records import is_blank_or_comment
from pipsight.scoring.match.steps import Step
from pipsight.scoring.throws.observation import Observation
from pipsight.scoring.throws.questions import Question

_IN_EVERY_GAME = """\
Mending:   undo, correct 7 MOVE, insert 7 MOVE, remove 7, give 7 ('moves' gives the numbers)
Players:   join NAME, skip NAME, away NAME, return NAME, rename NAME to NEW, advice NAME shown|request|off
Looking:   card, moves, hint (every choice, ranked), help
Stopping:  last-round (plays out the round), end (at once, with no winner), quit"""
_QUIT = ("quit", "exit", "q")


def prepare_terminal() -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  Importing it gives input() a history and line editing.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def ask_opening_throw(name: str) -> Dice:
    """Raises EOFError if the players give up."""
    while plain(line := _ask(f"{name}, throw two dice. The lowest starts:")) not in _QUIT:
        try:
            return read_opening_throw(line)
        except BadMove as error:
            tell(one_line(str(error)))
    raise EOFError


def play_at_terminal(sitting: Sitting, photos: PhotoInput) -> None:
    tell("Type a move, 'help' or 'quit'.")
    if sitting.lacks_a_table():
        tell("Working out the advice for this game takes a few seconds the first time.")
    sitting.begin()
    with suppress(EOFError):
        while plain(line := _ask(">")) not in _QUIT:
            try:
                if not is_blank_or_comment(line):
                    _obey(sitting, photos, line)
            except BadMove as error:
                tell(one_line(str(error)))


def _ask(question: str) -> str:
    if sys.stdout.isatty():
        return input(f"{question} ")
    print(question, end=" ", file=sys.stderr, flush=True)
    return input()


def _obey(sitting: Sitting, photos: PhotoInput, line: str) -> None:
    match = sitting.match
    if path := photo_path(line):
        _enter_photo(sitting, photos, path)
    elif plain(line) in ("help", "h", "?"):
        tell(_help(match))
    elif plain(line) in ("hint", "advice"):
        tell("\n".join(advice_lines(sitting.analysis())) or "There is no choice to make now.")
    elif plain(line) == "card":
        sitting.show()
    elif plain(line) == "moves":
        tell(_numbered(match.steps, match.names) or "No move has been made yet.")
    elif split_verb(line)[0] in CORRECTION_VERBS:
        _correct(sitting, line)
    else:
        sitting.play(line)


def _help(match: Match) -> str:
    state = match.state
    examples = [verb.example for verb in state.verbs.values()]
    examples += ["photo PATH"] * state.uses_dice
    examples += ["where red-7 green-3 (the ends that a tile fits)"] * hasattr(state, "where")
    rules = ", ".join(f"{name}={value}" for name, value in state.rules.items())
    about = f"{state.title}. {state.summary}"
    return "\n".join([about, f"Rules:     {rules}", f"Moves:     {', '.join(examples)}", _IN_EVERY_GAME])


def _numbered(steps: Sequence[Step], names: Sequence[str]) -> str:
    return "\n".join(f"{step.number:4}  {names[step.seat]}: {step.move}" for step in steps)


def _enter_photo(sitting: Sitting, photos: PhotoInput, path: Path) -> None:
    seen = photos.look(path)
    while question := photos.settle(seen):
        tell(in_words(question))
        if not (question.options or question.can_add):
            return
        options = dict(zip(ascii_lowercase, question.options, strict=False))
        for letter, (label, _) in options.items():
            tell(f"  {letter}) {label.worded(sitting.match.names)}")
        if question.can_add:
            tell("For another photo of this throw, type 'add PATH'.")
        typed = _ask(f"Type {'a letter, ' if options else ''}the dice, or nothing to leave it:")
        if question.can_add and (more := _another_photo(photos, question, typed)):
            seen = more
            continue
        if plain(typed) not in options:
            if plain(typed) in _QUIT:
                raise EOFError
            if not is_blank_or_comment(typed):
                _obey(sitting, photos, typed)
            return
        _, seen = options[plain(typed)]


def _another_photo(photos: PhotoInput, question: Question, typed: str) -> Observation | None:
    """A file that cannot be read loses none of the dice so far."""
    try:
        path = photo_path(typed, "add")
        return photos.look(path, question.seen) if path else None
    except BadMove as error:
        tell(one_line(str(error)))
        return question.seen


def _correct(sitting: Sitting, line: str) -> None:
    match = sitting.match
    plan, names = match.correction(line), match.names
    while gap := plan.question:
        tell(gap.text(names))
        tell(gap.state.prompt().worded(names))
        for other in gap.other_answers():
            tell(f"  {other.move}: {other.words.worded(names)}")
        answer = _ask("Type a move, or nothing to change nothing:")
        if not answer.strip():
            return
        try:
            plan = match.correction(f"{plan.text}; {answer}")
        except BadMove as error:
            tell(one_line(str(error)))
    if plan.dropped:
        tell(f"These moves would be dropped:\n{_numbered(plan.dropped, names)}")
    after = dict(zip(names, plan.state.totals, strict=False))
    for name, before in match.totals.items():
        tell(f"  {name}: {before} -> {after.get(name, 'not in the game')}")
    if plain(_ask("Make this change? [y/N]")) in ("y", "yes"):
        sitting.play(plan.text)
    else:
        tell("Nothing was changed.")
