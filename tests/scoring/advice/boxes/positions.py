"""Positions to test with, and a slow, plain solver that knows nothing but the game's own rules."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product

from pipsight.scoring import Match
from pipsight.scoring.games.big_roller import BigRoller
from pipsight.scoring.games.boxes import THROWS, Card
from pipsight.scoring.games.yatzy import Yatzy

NEW = BigRoller.layout.new_card


def card(*open_boxes, game=BigRoller, **filled):
    """Every box that is not named holds 0. `big_roll=50` fills `big-roll`."""
    points = {name.replace("_", "-"): value for name, value in filled.items()}
    return Card(
        game.layout, tuple(None if box in open_boxes else points.get(box, 0) for box in game.layout.names)
    )


def position(*cards, moves=(), **rules):
    """The first card's player is to move."""
    game = Yatzy if cards[0].layout is Yatzy.layout else BigRoller
    state = Match.start(game.name, [f"P{seat}" for seat in range(len(cards))], rules).state
    state = replace(state, cards=cards)
    for move in moves:
        state = state.play(move)
    return state


@cache
def throws_after(kept):
    thrown = Counter(tuple(sorted(kept + dice)) for dice in product(range(1, 7), repeat=5 - len(kept)))
    return [(dice, count / thrown.total()) for dice, count in thrown.items()]


@cache
def keeps_of(dice):
    return {kept for size in range(6) for kept in combinations(dice, size)}


def keep_values(worth_of_last_throw):
    """{throws left: {kept: value}}"""
    worth, values = {dice: worth_of_last_throw(dice) for dice in THROWS}, {}
    every_keep = set().union(*map(keeps_of, THROWS))
    for left in (1, 2, 3):
        values[left] = {kept: sum(p * worth[dice] for dice, p in throws_after(kept)) for kept in every_keep}
        worth = {dice: max(values[left][kept] for kept in keeps_of(dice)) for dice in THROWS}
    return values


def next_cards(card, dice, joker):
    extra = card.earns_extra(dice, joker)
    return [card.filled(box, points, extra) for box, points in card.options(dice, joker).items()]


@cache
def slow_expected_total(card, joker):
    if not card.open_boxes:
        return card.total
    return keep_values(
        lambda dice: max(slow_expected_total(after, joker) for after in next_cards(card, dice, joker))
    )[3][()]


@cache
def slow_win_chance(card, other, joker="free"):
    """Of the first card, whose turn it is unless it is full."""
    if not card.open_boxes:
        if other.open_boxes:
            return 1 - slow_win_chance(other, card, joker)
        return 0.5 if card.total == other.total else float(card.total > other.total)
    return keep_values(
        lambda dice: max(1 - slow_win_chance(other, after, joker) for after in next_cards(card, dice, joker))
    )[3][()]
