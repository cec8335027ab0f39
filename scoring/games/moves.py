"""A move, and the forgiving reading of one from text."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pipsight.scoring.errors import UnreadableMove
from pipsight.scoring.phrases import Listed, Quoted
from pipsight.scoring.wording import digits

Dice = tuple[int, ...]
FACES = (1, 2, 3, 4, 5, 6)
MAX_MOVE_LENGTH = 1000

_SYNONYMS = {
    **{"throw": "roll", "rolled": "roll", "stick": "stand", "point": "points", "farkle": "bust"},
    **{"sitout": "sit-out", "skip": "sit-out", "away": "leave", "lastround": "last-round"},
}
_DIE_SYMBOLS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
_VERB = re.compile(r"(sit[ _-]?out|last[ _-]?round|[^\W\d_]+)[:=,]?\s*(.*)", re.DOTALL | re.IGNORECASE)
_BETWEEN_DICE = re.compile(r"\band\b|[\s,;:.+&/|()\[\]-]")
_GROUPED_NUMBER = re.compile(r"\d{1,3}([,. '’\u066c]\d{3})+")


@dataclass(frozen=True)
class Move:
    """A move as the rules see it. `str(move)` is its one canonical text."""

    verb: str
    dice: Dice = ()
    words: tuple[str, ...] = ()
    number: int | None = None
    seat: int | None = None
    """The player that the move names, if it names one."""
    seats: tuple[int, ...] = ()
    """The players of an `order`."""

    def __str__(self) -> str:
        seat = " ".join(f"#{seat + 1}" for seat in (self.seats if self.seat is None else (self.seat,)))
        number = "" if self.number is None else str(self.number)
        return " ".join(filter(None, (self.verb, seat, digits(self.dice), *self.words, number)))


@dataclass(frozen=True)
class Verb:
    """One kind of move in a game: an example for messages, and how to read what follows the verb."""

    example: str
    read: Callable[[str, str, Sequence[str]], Move]
    """Takes the verb, the rest of the text and the players' names."""


def is_invisible(character: str) -> bool:
    return character.isspace() or unicodedata.category(character) == "Cf"


def plain(text: str) -> str:
    """Lower case, with full-width forms, digits, odd spaces, dashes and invisible marks made ordinary."""
    if text.isascii():
        return " ".join(text.lower().split())
    text = unicodedata.normalize("NFKC", text).casefold().translate(_DIE_SYMBOLS)
    kept = (str(int(c)) if c.isdecimal() else c for c in text if unicodedata.category(c) != "Cf")
    return " ".join("".join("-" if unicodedata.category(c) == "Pd" else c for c in kept).split())


def split_verb(text: str) -> tuple[str, str]:
    """The verb, and the rest as it was typed. Dice alone are a `roll`."""
    if len(text) > MAX_MOVE_LENGTH:
        raise UnreadableMove("A move has at most {most} characters.", most=MAX_MOVE_LENGTH)
    text = text.strip().lstrip("\ufeff\u200b\u200e\u200f").strip()
    if len(text) > 1 and text[0] in "\"'“‘" and text[-1] in "\"'”’":
        text = text[1:-1].strip()
    if found := _VERB.fullmatch(text):
        verb = re.sub("[ _-]", "", plain(found[1]))
        return _SYNONYMS.get(verb, verb), found[2]
    return ("roll", text) if plain(text)[:1].isdecimal() else ("", text)


def read_move(text: str, verbs: Mapping[str, Verb], title: str, names: Sequence[str]) -> Move:
    verb, rest = split_verb(text)
    if verb not in verbs:
        examples = Listed([*(Quoted(known.example) for known in verbs.values()), Quoted("undo")], "or")
        if not text.strip():
            raise UnreadableMove("The move is empty. Try {examples}.", examples=examples)
        raise UnreadableMove(
            "{given} is not a move in {game}. Try {examples}.",
            given=Quoted(text.strip()),
            game=title,
            examples=examples,
        )
    return verbs[verb].read(verb, rest, names)


def read_dice(text: str) -> Dice:
    """Faces in the order given."""
    text = plain(text)
    if re.match(r"-\d", text):
        raise UnreadableMove("A die shows 1 to 6, not {given}.", given=Quoted(text))
    faces = _BETWEEN_DICE.sub("", text)
    if faces and not faces.isdecimal():
        raise UnreadableMove("{given} is not dice. Give each die as a digit from 1 to 6.", given=Quoted(text))
    dice = tuple(int(face) for face in faces)
    if wrong := [face for face in dice if face not in FACES]:
        raise UnreadableMove("A die shows 1 to 6, not {given}.", given=wrong[0])
    return dice


def read_number(text: str, example: str) -> int:
    number = re.sub(r" ?(points?|pts?)?[.!]?$", "", plain(text)).removeprefix("+")
    if _GROUPED_NUMBER.fullmatch(number):
        number = re.sub(r"\D", "", number)
    if not number:
        raise UnreadableMove(
            "The number is missing. Give a whole number, as in '{example}'.", example=example
        )
    if not number.isdecimal() or len(number) > 9:
        raise UnreadableMove(
            "{given} is not a number of points. Give a whole number, as in '{example}'.",
            given=Quoted(text),
            example=example,
        )
    return int(number)


def expect_nothing(verb: str, rest: str) -> None:
    if plain(rest).strip(".!,; "):
        raise UnreadableMove(
            "'{verb}' takes nothing after it, but got {given}.", verb=verb, given=Quoted(rest)
        )


def bare(name: str) -> Verb:
    """A verb that stands alone."""

    def read(verb: str, rest: str, _names: Sequence[str]) -> Move:
        expect_nothing(verb, rest)
        return Move(verb)

    return Verb(name, read)


def with_dice(example: str, *, ordered: bool = False, optional: bool = False) -> Verb:
    def read(verb: str, rest: str, _names: Sequence[str]) -> Move:
        dice = () if optional and plain(rest) in ("none", "nothing") else read_dice(rest)
        if not dice and not optional:
            raise UnreadableMove("'{verb}' needs the dice, as in '{example}'.", verb=verb, example=example)
        return Move(verb, dice if ordered else tuple(sorted(dice)))

    return Verb(example, read)


def with_number(example: str, *, signed: bool = False) -> Verb:
    def read(verb: str, rest: str, _names: Sequence[str]) -> Move:
        if signed and (negative := re.fullmatch(r"(?:[-−]|minus) ?(\d.*)", plain(rest))):
            return Move(verb, number=-read_number(negative[1], example))
        return Move(verb, number=read_number(rest, example))

    return Verb(example, read)
