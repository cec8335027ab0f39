"""Who is at the table, and what a name may be."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pipsight.scoring.errors import BadSetup, UnreadableMove
from pipsight.scoring.games.moves import is_invisible, plain
from pipsight.scoring.wording import listed, quoted

MAX_PLAYERS = 12
MAX_NAME_LENGTH = 60
STRENGTHS = ("easy", "medium", "hard")
ADVICE_MODES = ("shown", "request", "off")

_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


@dataclass(frozen=True)
class Player:
    name: str
    computer: str | None = None
    """One of `STRENGTHS`, or None for a person."""
    advice: str = "shown"
    """One of `ADVICE_MODES`: how a page offers advice to this player."""

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "computer": self.computer, "advice": self.advice}


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or invisible marks."""
    visible = "".join(character for character in name if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFC", visible).casefold().split())


def checked_name(name: object, taken: Sequence[str]) -> str:
    """The name as typed, less the spaces around it."""
    if not isinstance(name, str):
        raise BadSetup(f"A player's name must be text, not {quoted(name)}.")
    name = name.strip()
    if all(map(is_invisible, name)):
        raise BadSetup("A player's name is empty. Give every player a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise BadSetup(f"The name {quoted(name)} is too long: at most {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(character) in _UNPRINTABLE for character in name):
        raise BadSetup(f"The name {quoted(name)} holds a line break or a control character. Leave it out.")
    if name_key(name) in map(name_key, taken):
        raise BadSetup(f"The name {quoted(name)} is used twice. Give each player a different name.")
    return name


def read_player(given: object, taken: Sequence[str]) -> Player:
    """A name, a `Player`, or a player's JSON."""
    if isinstance(given, Player):
        given = given.to_json()
    if not isinstance(given, Mapping):
        return Player(checked_name(given, taken))
    computer, advice = given.get("computer"), given.get("advice", "shown")
    if computer is not None and computer not in STRENGTHS:
        raise BadSetup(f"A computer player is {listed(STRENGTHS, 'or')}, not {quoted(computer)}.")
    if advice not in ADVICE_MODES:
        raise BadSetup(f"Advice is {listed(ADVICE_MODES, 'or')}, not {quoted(advice)}.")
    return Player(checked_name(given.get("name", ""), taken), computer, advice)


def split_player(text: str, names: Sequence[str]) -> tuple[int, str]:
    """The seat that `text` begins with, by name or as #1, #2 and so on, and the rest of the text."""
    text = text.strip()
    if numbered := re.fullmatch(r"#(\d{1,2})(?:\s+(.*))?", text, re.DOTALL):
        if not 1 <= int(numbered[1]) <= len(names):
            raise UnreadableMove(f"There is no player #{numbered[1]}: the seats are #1 to #{len(names)}.")
        return int(numbered[1]) - 1, numbered[2] or ""
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    for spelling in (name_key, plain):
        spellings = [spelling(name) for name in names]
        for end in reversed(ends):
            if (said := spelling(text[:end])) in spellings:
                return spellings.index(said), text[end:].strip()
    problem = f"{quoted(text)} names no player" if text else "The player is missing"
    raise UnreadableMove(f"{problem}. The players are {listed(names)}.")
