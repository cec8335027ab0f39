"""Helpers that speak in a player's actions."""

import pytest

from pipsight.scoring import IllegalMove, Match
from pipsight.scoring.games.house_rules import OptionRule
from pipsight.scoring.games.uno_dominos.tiles import HALVES, NUMBERS

_SHORT_MATCHES = {
    "big-roller": {"games": (1, 1, 2)},
    "pig": {"goal": (10, 30)},
    "bunco": {"rounds": (1, 2)},
    "blackjack": {"rounds": (1, 3, 5)},
    "stuck-in-the-mud": {"rounds": (1, 3)},
    "super-six": {"sticks": (7, 12, 20)},
    "farkle": {"goal": (500, 1500), "opening": (0, 500)},
    "score-pad": {"rounds": (2, 4), "dice": (1, 3)},
    "uno-dominos": {"goal": (50, 300)},
}


def start(game, players="AB", **rules):
    return Match.start(game, list(players), rules)


def play(match, moves):
    """`moves` are parted by commas."""
    for move in moves.split(", "):
        match = match.play(move)
    return match


def played(game, moves, players="AB", **rules):
    return play(start(game, players, **rules), moves)


def refused(match, move, error=IllegalMove):
    with pytest.raises(error) as refusal:
        match.play(move)
    return str(refusal.value)


def turn(match):
    return match.to_json()["turn"]


def totals(match):
    return list(match.totals.values())


def random_match(game, chance, most_players=4):
    rules = {
        rule.name: chance.choice(list(rule.options)) for rule in game.house_rules if type(rule) is OptionRule
    }
    rules |= {name: chance.choice(values) for name, values in _SHORT_MATCHES.get(game.name, {}).items()}
    seats = chance.randint(game.min_players, min(game.max_players, most_players))
    return Match.start(game.name, [f"P{seat}" for seat in range(seats)], rules)


def random_dice(chance, count):
    return "".join(chance.choices("123456", k=count))


def random_move(state, chance):
    """A move that the state itself offers."""
    moves = [choice.move for choice in state.choices()]
    if state.wanted:
        moves += [f"roll {random_dice(chance, state.wanted.count)}"] * max(1, len(moves) // 3)
    if state.name == "uno-dominos":
        moves += _tile_moves(state, chance)
    if state.short_moves() and (not moves or chance.random() < 0.1):
        short = chance.choice(state.short_moves())
        return short.move if short.values is None else f"{short.move} {chance.choice(short.values[:40])}"
    return chance.choice(moves)


def _tile_moves(state, chance):
    codes = list(HALVES)
    if state.phase == "opening":
        return [f"open #{chance.choice(state.seats) + 1} red-{chance.choice(NUMBERS)}"]
    if state.phase == "counting":
        return ["left " + " ".join(chance.choices(codes, k=2 * state.tiles[state.seat]))]
    tiles = (" ".join(chance.choices(codes, k=2)) for _ in range(2))
    return [move for tile in tiles for end in state.where(tile) for move in end["moves"]]
