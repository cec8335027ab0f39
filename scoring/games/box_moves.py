"""Reading the moves of Big Roller and Yatzy from text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from .boxes import Layout
from .moves import Move, Verb, plain, read_number, with_dice

_PLAIN_ROLL = with_dice("roll 33345")


def _read_roll(verb: str, rest: str, names: Sequence[str]) -> Move:
    dice, *which = re.split(r"(final|last|second)[.!]?$", plain(rest))[:2]
    words = tuple(word.replace("last", "final") for word in which)
    return replace(_PLAIN_ROLL.read(verb, dice, names), words=words)


def _read_score(layout: Layout, verb: str, rest: str, _names: Sequence[str]) -> Move:
    text = plain(rest)
    if box := layout.find(text):
        return Move(verb, words=(box,))
    short = re.fullmatch(r"(.+?)[ :=,]+([-+]?\d.*)", text)
    if short and (box := layout.find(short[1])):
        return Move(verb, words=(box,), number=read_number(short[2], "score chance 22"))
    raise layout.no_such_box(text)


def verbs_for(layout: Layout) -> Mapping[str, Verb]:
    return {
        "roll": Verb("roll 33345", _read_roll),
        "keep": with_dice("keep 333", optional=True),
        "score": Verb("score full-house", partial(_read_score, layout)),
    }
