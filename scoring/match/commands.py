"""Reading the moves that every game has: those about the players rather than the play."""

import re
from collections.abc import Sequence

from pipsight.scoring.errors import BadSetup, IllegalMove, UnreadableMove
from pipsight.scoring.games.moves import Move, expect_nothing, plain, split_verb
from pipsight.scoring.games.state import GameState
from pipsight.scoring.phrases import Listed, Quoted

from .players import ADVICE_MODES, checked_name, split_player

_OTHER_ADVICE_MODES = {"on": "shown", "show": "shown", "on request": "request", "on-request": "request"}


def read_any_move(text: str, state: GameState, names: Sequence[str], members: Sequence[str] = ()) -> Move:
    """A move of the game, or one about the table, or `rename`, `advice` or `undo`."""
    verb, rest = split_verb(text)
    match verb:
        case "undo" | "end" | "last-round":
            expect_nothing(verb, "" if plain(rest) in ("early", "game") and verb == "end" else rest)
            return Move(verb)
        case "join":
            return Move(verb, words=(_new_name(rest, [*names, *members]),))
        case "sit-out" | "leave":
            seat, rest = split_player(rest, names) if rest else (state.seat, "")
            expect_nothing(f"{verb} PLAYER", rest)
            return Move(verb, seat=seat)
        case "return":
            seat, rest = split_player(rest, names)
            expect_nothing("return PLAYER", rest)
            return Move(verb, seat=seat)
        case "order":
            return Move(verb, seats=_seats(rest, names))
        case "rename":
            seat, name = split_player(rest, names)
            if not rest.startswith("#"):
                name = re.sub(r"(?i)^to\s+", "", name)
            return Move(
                verb, words=(_new_name(name, [*names[:seat], *names[seat + 1 :], *members]),), seat=seat
            )
        case "advice":
            seat, mode = split_player(rest, names)
            return Move(verb, words=(_advice_mode(mode),), seat=seat)
    return state.read(text, names)


def _seats(text: str, names: Sequence[str]) -> tuple[int, ...]:
    """Players parted by commas or by spaces. A comma may also be part of a name."""
    seats: list[int] = []
    while not seats or text:
        try:
            seat, text = split_player(text, names)
        except UnreadableMove:
            if "," not in text:
                raise
            text = text.replace(",", " ", 1).strip()
        else:
            seats.append(seat)
    return tuple(seats)


def _new_name(text: str, taken: Sequence[str]) -> str:
    try:
        return checked_name(text, taken)
    except BadSetup as error:
        raise IllegalMove(error.said) from None


def _advice_mode(text: str) -> str:
    mode = _OTHER_ADVICE_MODES.get(plain(text), plain(text))
    if mode not in ADVICE_MODES:
        raise UnreadableMove(
            "Advice is {modes}, not {given}.", modes=Listed(ADVICE_MODES, "or"), given=Quoted(text)
        )
    return mode
