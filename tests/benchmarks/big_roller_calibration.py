"""Whether `win_chance` comes true in Big Roller or Yatzy, between two who play perfectly for points.

All the games are played at once, as arrays. From each, a few positions are drawn at random, after
a throw or between turns, and the product is asked for the first player's chance.
"""

from dataclasses import dataclass, replace

import click
import numpy as np

from pipsight.cli.folders import cache_folder
from pipsight.cli.progress import with_progress
from pipsight.scoring import Match
from pipsight.scoring.advice.boxes import BoxAdviser
from pipsight.scoring.advice.boxes.expected import blocks
from pipsight.scoring.advice.boxes.hands import HANDS, NO_DICE, ROW
from pipsight.scoring.advice.boxes.turn import Strategy
from pipsight.scoring.advice.tables import Tables

# [hand, face - 1]: the hand with that die added, unless it has five.
WITH_DIE = np.array([[ROW.get(tuple(sorted((*hand, f))), ROW[hand]) for f in range(1, 7)] for hand in HANDS])


@dataclass
class Games:
    throws: np.ndarray  # [game, turn, throw]: the hand's row
    boxes: np.ndarray  # [game, turn]
    totals: np.ndarray  # [game, seat]


def play_games(tables, count, rng):
    model, turns = tables.model, 2 * tables.model.cards.boxes
    expected = tables.expected(model.cards.new_card)
    games = Games(*(np.zeros((count, *shape), int) for shape in ((turns, 3), (turns,), (2,))))
    cards = np.full((count, 2), model.cards.new_card)
    for turn in range(turns):
        for block in blocks(np.arange(count)):
            endings, columns = model.endings_of(cards[block, turn % 2]), np.arange(len(block))
            strategy, hands = Strategy(model, endings.worth(expected)), np.full(len(block), NO_DICE)
            for throw in range(3):
                hands = strategy.keep[3 - throw][hands, columns] if throw else hands
                for faces in rng.integers(6, size=(5, len(block))):
                    hands = WITH_DIE[hands, faces]
                games.throws[block, turn, throw] = hands
            ending = strategy.ending[hands, columns]
            games.boxes[block, turn] = model.ending_box[ending]
            games.totals[block, turn % 2] += endings.gains[ending, columns].astype(int)
            cards[block, turn % 2] = endings.next_cards(ending, columns)
    return games


def cards_by_turn(start, games, game):
    """Both cards before each turn, scored again by the game's own rules."""
    cards, history, joker = list(start.cards), [], start.joker_rule
    for turn in range(games.boxes.shape[1]):
        history.append(tuple(cards))
        card, dice, box = (
            cards[turn % 2],
            HANDS[games.throws[game, turn, 2]],
            start.layout.names[games.boxes[game, turn]],
        )
        cards[turn % 2] = card.filled(box, card.options(dice, joker)[box], card.earns_extra(dice, joker))
    assert [card.total for card in cards] == games.totals[game].tolist()
    return history


def forecasts(adviser, start, games, game, count, rng):
    history = cards_by_turn(start, games, game)
    for turn, throws in zip(
        rng.choice(len(history), count, replace=False), rng.integers(4, size=count), strict=True
    ):
        dice = HANDS[games.throws[game, turn, throws - 1]] if throws else ()
        state = replace(start, cards=history[turn], seat=int(turn % 2), dice=dice, throws=int(throws))
        yield adviser.chances(state).by_seat[0]


@click.command(help=__doc__)
@click.option("--games", "count", default=20_000, show_default=True)
@click.option("--positions", default=4, show_default=True, help="Drawn from each game.")
@click.option("--seed", default=1, show_default=True)
@click.option("--game", "name", type=click.Choice(["big-roller", "yatzy"]), default="big-roller")
def main(count, positions, seed, name):
    adviser, rng = BoxAdviser(Tables(cache_folder())), np.random.default_rng(seed)
    start = Match.start(name, ["A", "B"]).state
    games = play_games(adviser.tables_for(start), count, rng)
    print(f"{count} games; scores average {games.totals.mean():.2f}, deviation {games.totals.std():.2f}")
    asked = with_progress(range(count), "Asking")
    said = np.array([list(forecasts(adviser, start, games, game, positions, rng)) for game in asked])
    won = np.broadcast_to((1 + np.sign(games.totals[:, :1] - games.totals[:, 1:])) / 2, said.shape)
    print("| Chance shown | Positions | Mean shown | Won | Difference |\n| --- | --- | --- | --- | --- |")
    for tenth in range(10):
        inside = np.minimum((said * 10).astype(int), 9) == tenth
        shown, happened = said[inside].mean(), won[inside].mean()
        cells = f"{inside.sum():,} | {shown:.1%} | {happened:.1%} | {100 * (happened - shown):+.1f}"
        print(f"| {10 * tenth} to {10 * tenth + 10}% | {cells} |")


if __name__ == "__main__":
    main()
