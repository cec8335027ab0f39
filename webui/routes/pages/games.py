"""One game looked back on: its printed card, the graph of its chances and the coach's review."""

from collections.abc import Iterable

from flask import Blueprint, render_template

from pipsight.scoring import Match
from pipsight.scoring.advice.analysis import ChancePoint
from pipsight.scoring.games.house_rules import changed_rules
from pipsight.scoring.match.views import step_call, turn_scores
from pipsight.scoring.phrases import worded
from pipsight.webui.services import services

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")


class CalledPoint(ChancePoint):
    """A point of the graph, with what happened there."""

    call: str


def _with_calls(match: Match, chances: Iterable[ChancePoint]) -> list[CalledPoint]:
    calls = ["", *(worded(step_call(step), match.names) for step in match.steps)]
    return [{**point, "call": calls[point["moves"]]} for point in chances]


@blueprint.get("/print")
def printed_card(game_id: str) -> str:
    game = services().games.get(game_id)
    state = {**services().games.state(game), "advice": [], "turns": turn_scores(game.match.steps)}
    house_rules = changed_rules(game.match.state.house_rules, game.match.state.rules)
    return render_template("games/print.html", state=state, house_rules=house_rules)


@blueprint.get("/graph")
def graph(game_id: str) -> list[CalledPoint]:
    game = services().games.get(game_id)
    return _with_calls(game.match, services().history.chances(game))


@blueprint.get("/review")
def review(game_id: str) -> str:
    game = services().games.get(game_id)
    if services().history.review_progress(game) is not None:
        return render_template("games/reviewing.html", game_id=game.id)
    verdict = services().history.review(game)
    points = _with_calls(game.match, verdict["chances"]) if len(game.match.names) > 1 else []
    return render_template(
        "games/review.html", state=services().games.state(game), review=verdict, points=points
    )
