"""The halves of a tile, what matches what, and what they are worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypedDict

from pipsight.scoring.games.house_rules import HouseRule, NumberRule, OptionRule, Rules
from pipsight.scoring.language import meaning
from pipsight.scoring.phrases import Listed, Phrase, phrase, tr

COLOURS = ("red", "green", "yellow", "blue")
NUMBERS = tuple("123456789")
DRAW_2, REVERSE, SKIP, WILD, WILD_4, DEAD_END = "draw2", "reverse", "skip", "wild", "wild4", "dead-end"
COLOURED_WORDS = (DRAW_2, REVERSE, SKIP)
UNCOLOURED = (WILD, WILD_4, DEAD_END)

_LABELS = {
    DRAW_2: tr(meaning("UNO tile", "Draw 2")),
    REVERSE: tr(meaning("UNO tile", "Reverse")),
    SKIP: tr(meaning("UNO tile", "Skip")),
    WILD: tr(meaning("UNO tile", "Wild")),
    WILD_4: tr(meaning("UNO tile", "Wild Draw 4")),
    DEAD_END: tr(meaning("UNO tile", "Dead End")),
}

_COLOUR_NAMES = {
    "red": meaning("colour", "red"),
    "green": meaning("colour", "green"),
    "yellow": meaning("colour", "yellow"),
    "blue": meaning("colour", "blue"),
}

VALUE_RULES: tuple[HouseRule, ...] = (
    OptionRule(
        "numbers", tr("A number is worth"), {"face": tr("Its face value"), 0: "0", 1: "1", 5: "5", 10: "10"}
    ),
    *(
        NumberRule(face, tr("{tile} is worth", tile=label), 50 if face in (WILD, WILD_4) else 20, 0, 500)
        for face, label in _LABELS.items()
    ),
)


class HalfJson(TypedDict):
    code: str
    colour: str | None
    face: str
    label: str
    face_label: str
    value: int
    opens: bool


class EndJson(TypedDict):
    id: int
    half: str
    halves: list[str]
    label: str
    waiting: str | None
    dead: bool
    doublet: bool


def _label(face: Phrase, colours: Iterable[str | None]) -> Phrase:
    named = [phrase(_COLOUR_NAMES[colour]) for colour in colours if colour]
    colour = named[0] if len(named) == 1 else Listed(named, "or")
    half = meaning("a half, such as red 7", "{colour} {face}")
    return phrase(half, colour=colour, face=face) if named else face


@dataclass(frozen=True)
class Half:
    colour: str | None
    face: str

    def __str__(self) -> str:
        return f"{self.colour}-{self.face}" if self.colour else self.face

    @property
    def face_label(self) -> Phrase:
        return phrase(_LABELS.get(self.face, self.face))

    @property
    def label(self) -> Phrase:
        return _label(self.face_label, [self.colour])

    @property
    def acts(self) -> bool:
        return self.face in (*COLOURED_WORDS, WILD_4)

    def matches(self, other: "Half") -> bool:
        faces = {self.face, other.face}
        if DEAD_END in faces:
            return False
        return bool(faces & {WILD, WILD_4}) or len(faces) == 1 or self.colour == other.colour

    def value(self, rules: Rules) -> int:
        if self.face not in NUMBERS:
            return rules.number(self.face)
        return int(self.face) if rules["numbers"] == "face" else rules.number("numbers")

    def to_json(self, rules: Rules) -> HalfJson:
        return {
            "code": str(self),
            "colour": self.colour,
            "face": self.face,
            "label": self.label.worded(),
            "face_label": self.face_label.worded(),
            "value": self.value(rules),
            "opens": self.face in NUMBERS,
        }


HALVES = {
    str(half): half
    for half in (
        *(Half(colour, face) for colour in COLOURS for face in NUMBERS + COLOURED_WORDS),
        *(Half(None, face) for face in UNCOLOURED),
    )
}


@lru_cache(maxsize=16)
def halves_json(rules: Rules) -> tuple[HalfJson, ...]:
    """Every state lists them all, and wording them would cost more than the move."""
    return tuple(half.to_json(rules) for half in HALVES.values())


def is_doublet(first: Half, second: Half) -> bool:
    """The same number or word on both halves, whatever their colours."""
    return first.face == second.face


@dataclass(frozen=True)
class End:
    """An open end. It keeps its number while its line of tiles grows."""

    id: int
    half: Half
    beside: Half | None = None
    """The other half, if this is the side of a doublet. A tile may match either."""

    @property
    def doublet(self) -> bool:
        return self.beside is not None

    @property
    def halves(self) -> tuple[Half, ...]:
        return (self.half, self.beside) if self.beside and self.beside != self.half else (self.half,)

    @property
    def dead(self) -> bool:
        return self.half.face == DEAD_END

    @property
    def waiting(self) -> bool:
        """Whether its word takes effect when a tile is laid here. A doublet's has touched a tile already."""
        return self.half.acts and not self.doublet

    @property
    def label(self) -> Phrase:
        return _label(self.half.face_label, (half.colour for half in self.halves))

    @property
    def description(self) -> Phrase:
        if self.doublet:
            return phrase("{label} (side of a doublet)", label=self.label)
        return phrase("{label} (waiting)", label=self.label) if self.waiting else self.label

    def accepts(self, half: Half) -> bool:
        return any(map(half.matches, self.halves))

    def refusal(self, first: Half, second: Half) -> Phrase | None:
        """Why a tile may not be laid here either way round, if it may not."""
        if self.dead:
            return phrase("nothing is laid against a Dead End")
        if not (self.accepts(first) or self.accepts(second)):
            template = (
                "neither half matches {label} in colour, number or word, and a Dead End matches nothing"
                if DEAD_END in (first.face, second.face)
                else "neither half matches {label} in colour, number or word"
            )
            return phrase(template, label=self.label)
        if self.doublet and is_doublet(first, second):
            return phrase("a doublet is never laid against another doublet")
        return None

    def ways(self, first: Half, second: Half) -> list[tuple[Half, Half]]:
        """The ways round in which a tile may be laid here, each with the touching half first."""
        if self.refusal(first, second):
            return []
        ways = [way for way in ((first, second), (second, first)) if self.accepts(way[0])]
        return ways[:1] if is_doublet(first, second) else ways

    def covered(self, touching: Half, outer: Half) -> "End":
        """This end once a tile is laid on it. A doublet lies crosswise."""
        return End(self.id, touching, outer) if is_doublet(touching, outer) else End(self.id, outer)

    def to_json(self) -> EndJson:
        return {
            "id": self.id,
            "half": str(self.half),
            "halves": [str(half) for half in self.halves],
            "label": self.label.worded(),
            "waiting": self.half.face_label.worded() if self.waiting else None,
            "dead": self.dead,
            "doublet": self.doublet,
        }
