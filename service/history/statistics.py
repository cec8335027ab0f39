"""A player's figures, from the results of the games that they saw to the end."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import TypedDict

from pipsight.scoring.games import find_game
from pipsight.scoring.games.house_rules import RuleValue
from pipsight.scoring.phrases import Phrase, phrase
from pipsight.service.game import time_text
from pipsight.service.history.pairs import Opponent, rivals
from pipsight.service.store.results import FinalScore, PlayedGame

_LENGTH_RULES = ("goal", "rounds", "sticks", "scoring")
"""The house rules that put a game's totals on another scale."""

Goal = tuple[tuple[str, RuleValue], ...]
Played = tuple[PlayedGame, FinalScore]


class PlayedGameJson(TypedDict):
    id: str
    updated: str
    total: int
    won: bool
    alone: bool
    averaged: bool
    """It counts in `best` and `average`, unlike a team's game or one cut short."""
    mistakes: float | None
    mistakes_unit: str | None


class Figures(TypedDict):
    games: int
    wins: int
    """With games played alone."""
    contests: int
    """The games that had an opponent."""
    contests_won: int
    best: int | None
    average: float | None
    results: list[PlayedGameJson]


class GoalFigures(Figures):
    """The same for each setting of the rules that scale a total."""

    rules: dict[str, RuleValue]


class GameFigures(Figures):
    """Each covers the finished games of one kind."""

    game: str
    title: str
    unit: str
    lowest_wins: bool
    by_goal: list[GoalFigures]
    opponents: list[Opponent]


def figures_by_game(results: Sequence[PlayedGame]) -> list[GameFigures]:
    """The most played first. A series is kept apart from single games."""
    kinds: defaultdict[tuple[str, int, str, bool], list[Played]] = defaultdict(list)
    for result in results:
        if outcome := result.outcome:
            kinds[outcome.game, outcome.series, outcome.unit, outcome.lowest_wins].append((result, outcome))
    figures: list[GameFigures] = [
        {
            "game": game,
            "title": title_of(game, series).worded(),
            "unit": unit,
            "lowest_wins": lowest_wins,
            **_figures(played),
            "by_goal": _by_goal(played),
            "opponents": [
                {"name": each["name"], "wins": each["wins"], "losses": each["losses"], "ties": each["ties"]}
                for each in rivals(result for result, _ in played)
            ],
        }
        for (game, series, unit, lowest_wins), played in kinds.items()
    ]
    return sorted(figures, key=lambda kind: -kind["games"])


def title_of(game: str, series: int) -> Phrase:
    template = "{game}" if series == 1 else "{game}, series of {series}"
    return phrase(template, game=find_game(game).title, series=series)


def goal_of(rules: Mapping[str, RuleValue]) -> Goal:
    return tuple((name, rules[name]) for name in _LENGTH_RULES if name in rules)


def _by_goal(played: Sequence[Played]) -> list[GoalFigures]:
    goals: defaultdict[Goal, list[Played]] = defaultdict(list)
    for result, outcome in played:
        goals[goal_of(result.rules)].append((result, outcome))
    figures: list[GoalFigures] = [{"rules": dict(goal), **_figures(alike)} for goal, alike in goals.items()]
    return sorted(figures, key=lambda goal: -goal["games"])


def _figures(played: Sequence[Played]) -> Figures:
    totals = [outcome.total for _, outcome in played if outcome.averaged]
    contests = [outcome for result, outcome in played if not result.alone]
    return {
        "games": len(played),
        "wins": sum(outcome.won for _, outcome in played),
        "contests": len(contests),
        "contests_won": sum(outcome.won for outcome in contests),
        "best": (min if played[0][1].lowest_wins else max)(totals, default=None),
        "average": round(fmean(totals), 2) if totals else None,
        "results": [_result_json(*each) for each in played],
    }


def _result_json(result: PlayedGame, outcome: FinalScore) -> PlayedGameJson:
    return {
        "id": result.game_id,
        "updated": time_text(result.updated),
        "total": outcome.total,
        "won": outcome.won,
        "alone": result.alone,
        "averaged": outcome.averaged,
        "mistakes": result.review.mistakes if result.review else None,
        "mistakes_unit": result.review.unit if result.review else None,
    }
