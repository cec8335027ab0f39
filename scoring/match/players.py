"""Who is at the table, and what a name may be."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from pipsight.scoring.errors import BadSetup, UnreadableMove
from pipsight.scoring.games.moves import is_invisible, plain
from pipsight.scoring.phrases import Listed, Quoted
from pipsight.scoring.text import UNDECODED

MAX_PLAYERS = 12
MAX_NAME_LENGTH = 60
STRENGTHS = ("easy", "medium", "hard")
ADVICE_MODES = ("shown", "request", "off", "always")
"""Everyone starts with "shown", which the family's page folds away. "always" was chosen there."""

_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


class PlayerJson(TypedDict):
    name: str
    computer: str | None
    advice: str
    members: NotRequired[list[str]]


@dataclass(frozen=True)
class Player:
    name: str
    computer: str | None = None
    """One of `STRENGTHS`, or None for a person."""
    advice: str = "shown"
    """One of `ADVICE_MODES`: how a page offers advice to this player."""
    members: tuple[str, ...] = ()
    """Of a team, who take its turns in this order."""
    away: tuple[str, ...] = ()
    """The members who have left for now. They are never all of them."""
    shift: int = 0
    """Keeps the members' turns in order when one comes or goes."""

    def to_json(self) -> PlayerJson:
        json: PlayerJson = {"name": self.name, "computer": self.computer, "advice": self.advice}
        if self.members:
            json["members"] = list(self.members)
        return json

    @property
    def here(self) -> tuple[str, ...]:
        return tuple(member for member in self.members if member not in self.away)

    def thrower(self, turns_had: int) -> str:
        return self.here[(turns_had + self.shift) % len(self.here)] if self.members else self.name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or invisible marks."""
    visible = "".join(character for character in name if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFC", visible).casefold().split())


def checked_name(name: object, taken: Sequence[str]) -> str:
    """The name as typed, less the spaces around it."""
    if not isinstance(name, str):
        raise BadSetup("A player's name must be text, not {name}.", name=Quoted(name))
    name = name.strip()
    if all(map(is_invisible, name)):
        raise BadSetup("A player's name is empty. Give every player a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise BadSetup(
            "The name {name} is too long: at most {most} characters.", name=Quoted(name), most=MAX_NAME_LENGTH
        )
    if UNDECODED in name:
        raise BadSetup("A name is not in UTF-8, UTF-16 or Windows-1252. Save the text as UTF-8.")
    if any(unicodedata.category(character) in _UNPRINTABLE for character in name):
        raise BadSetup(
            "The name {name} holds a line break or a control character. Leave it out.", name=Quoted(name)
        )
    if name_key(name) in map(name_key, taken):
        raise BadSetup("The name {name} is used twice. Give each player a different name.", name=Quoted(name))
    return name


def checked_strength(strength: object) -> str:
    if strength not in STRENGTHS:
        raise BadSetup(
            "A computer player is {strengths}, not {given}.",
            strengths=Listed(STRENGTHS, "or"),
            given=Quoted(strength),
        )
    return str(strength)


def read_player(given: object, taken: Sequence[str]) -> Player:
    """A name, a `Player`, or a player's JSON."""
    if isinstance(given, Player):
        given = given.to_json()
    if not isinstance(given, Mapping):
        return Player(checked_name(given, taken))
    computer, advice = given.get("computer"), given.get("advice", "shown")
    computer = None if computer is None else checked_strength(computer)
    if advice not in ADVICE_MODES:
        raise BadSetup(
            "Advice is {modes}, not {given}.", modes=Listed(ADVICE_MODES, "or"), given=Quoted(advice)
        )
    name, members = checked_name(given.get("name", ""), taken), given.get("members")
    if computer and members:
        raise BadSetup("The team {name} cannot be a computer player too.", name=Quoted(name))
    return Player(name, computer, advice, () if members is None else _members(members, [*taken, name]))


def _members(given: object, taken: Sequence[str]) -> tuple[str, ...]:
    if not isinstance(given, list | tuple) or len(given) > MAX_PLAYERS:
        raise BadSetup("A team's members are a list of at most {most} names.", most=MAX_PLAYERS)
    members: list[str] = []
    for member in given:
        members.append(checked_name(member, [*taken, *members]))
    return tuple(members)


def split_player(text: str, names: Sequence[str]) -> tuple[int, str]:
    """The seat that `text` begins with, by name or as #1, #2 and so on, and the rest of the text."""
    text = text.strip()
    if numbered := re.fullmatch(r"#(\d{1,2})(?:\s+(.*))?", text, re.DOTALL):
        if not 1 <= int(numbered[1]) <= len(names):
            raise UnreadableMove(
                "There is no player #{given}: the seats are #1 to #{most}.",
                given=numbered[1],
                most=len(names),
            )
        return int(numbered[1]) - 1, numbered[2] or ""
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    for spelling in (name_key, plain):
        spellings = [spelling(name) for name in names]
        for end in reversed(ends):
            if (said := spelling(text[:end])) in spellings:
                return spellings.index(said), text[end:].strip()
    if not text:
        raise UnreadableMove("The player is missing. The players are {names}.", names=Listed(names))
    raise UnreadableMove(
        "{given} names no player. The players are {names}.", given=Quoted(text), names=Listed(names)
    )
