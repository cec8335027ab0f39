"""Reading UNO Dominos' moves from text."""

import re
from collections.abc import Mapping, Sequence

from pipsight.scoring.errors import UnreadableMove
from pipsight.scoring.games.moves import Move, Verb, bare, expect_nothing, plain, read_number
from pipsight.scoring.match.players import split_player
from pipsight.scoring.phrases import Quoted

from .tiles import DEAD_END, DRAW_2, HALVES, REVERSE, SKIP, WILD, WILD_4, Half

_BETWEEN = r"(?:[ ,;/|:&_.()\[\]-]|\band\b)*"
_GAP = r"[ _-]?"
_FACES = {
    DRAW_2: rf"(?:draw|d|\+){_GAP}(?:2|two)",
    REVERSE: r"reverse|rev|r",
    SKIP: r"skip|s",
    WILD_4: rf"(?:wild|w){_GAP}(?:(?:draw|d|\+){_GAP})?(?:4|four)|\+4",
    WILD: r"wild|w",
    DEAD_END: rf"dead{_GAP}end|dead|x",
}
_UPHELD = ("upheld", "yes", "guilty", "right", "won")
_FAILED = ("failed", "no", "innocent", "wrong", "lost")


def _spelling(half: Half) -> re.Pattern[str]:
    colour = rf"(?:{half.colour}|{half.colour[0]}){_GAP}" if half.colour else ""
    return re.compile(rf"{colour}(?:{_FACES.get(half.face, half.face)})(?![\w+]){_BETWEEN}")


# A plain Wild is tried last, since "wild draw 4" begins with it.
_SPELLINGS = {half: _spelling(half) for half in sorted(HALVES.values(), key=lambda half: half.face == WILD)}


def read_halves(text: str) -> tuple[Half, ...]:
    rest, halves = re.sub(f"^{_BETWEEN}", "", plain(text)), []
    while rest:
        for half, spelling in _SPELLINGS.items():
            if found := spelling.match(rest):
                halves.append(half)
                rest = rest[found.end() :]
                break
        else:
            raise UnreadableMove(
                "{given} is not a half of a tile. Give red, green, yellow or blue with 1 to 9, draw2, "
                "reverse or skip (red-7, or r7); or wild, wild4 or dead-end.",
                given=Quoted(rest),
            )
    return tuple(halves)


def read_tile(text: str) -> tuple[Half, Half]:
    halves = read_halves(text)
    if len(halves) != 2:
        raise UnreadableMove("A tile has two halves, as in 'red-7 green-3', not {count}.", count=len(halves))
    return halves[0], halves[1]


def _read_open(verb: str, rest: str, names: Sequence[str]) -> Move:
    try:
        seat, tile = split_player(rest, names)
    except UnreadableMove as error:
        raise UnreadableMove(
            "Say who opens, as in 'open #1 red-7 blue-7'. {cause}", cause=error.said
        ) from None
    halves = read_halves(tile)
    if len(halves) not in (1, 2):
        raise UnreadableMove("Give the opening doublet's halves, as in 'open #1 red-7 blue-7'.")
    return Move(verb, words=tuple(dict.fromkeys(map(str, halves))), seat=seat)


def _read_lay(verb: str, rest: str, _names: Sequence[str]) -> Move:
    text, calls = re.subn(r"[ ,]*\buno\b!*", "", plain(rest))
    end = re.search(r" (?:on|at|against)(?: end)? ?#?(\d{1,2})\.?$", text)
    tile = read_tile(text[: end.start()] if end else text)
    where = ("on", str(int(end[1]))) if end else ()
    return Move(verb, words=(*map(str, tile), *where, *(("uno",) if calls else ())))


def _read_player(verb: str, rest: str, names: Sequence[str]) -> Move:
    if not rest.strip("!. "):
        return Move(verb)
    seat, rest = split_player(rest, names)
    expect_nothing(f"{verb} PLAYER", rest)
    return Move(verb, seat=seat)


def _read_challenge(verb: str, rest: str, _names: Sequence[str]) -> Move:
    if plain(rest) not in _UPHELD + _FAILED:
        raise UnreadableMove(
            "Say 'challenge upheld' if the hand held another tile that could be laid, or 'challenge failed'."
        )
    return Move(verb, words=("upheld" if plain(rest) in _UPHELD else "failed",))


def _read_left(verb: str, rest: str, names: Sequence[str]) -> Move:
    try:
        seat, hand = split_player(rest, names)
    except UnreadableMove:
        if rest.startswith("#"):
            raise
        return _read_hand(verb, rest, None)
    return _read_hand(verb, hand, seat) if hand else _read_hand(verb, rest, None)


def _read_hand(verb: str, text: str, seat: int | None) -> Move:
    if not plain(text) or plain(text)[0].isdecimal():
        return Move(verb, number=read_number(text, "left 34"), seat=seat)
    halves = read_halves(text)
    if not halves or len(halves) % 2:
        raise UnreadableMove(
            "Give both halves of every tile left: {count} halves make no whole tiles.", count=len(halves)
        )
    return Move(verb, words=tuple(map(str, halves)), seat=seat)


VERBS: Mapping[str, Verb] = {
    "open": Verb("open #1 red-7 blue-7", _read_open),
    "lay": Verb("lay red-7 green-3 on 2", _read_lay),
    "draw": Verb("draw", _read_player),
    "pass": bare("pass"),
    "block": bare("block"),
    "uno": Verb("uno", _read_player),
    "catch": Verb("catch #1", _read_player),
    "challenge": Verb("challenge upheld", _read_challenge),
    "left": Verb("left red-7 wild", _read_left),
    "out": Verb("out #1", _read_player),
}
