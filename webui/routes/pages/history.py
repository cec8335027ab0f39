"""The list of games, each player's record, and those of the house."""

from contextlib import suppress

from flask import Blueprint, render_template, request

from pipsight.scoring import GAMES, BadSetup
from pipsight.scoring.games import find_game
from pipsight.scoring.games.house_rules import changed_rules
from pipsight.scoring.match.players import MAX_PLAYERS, name_key
from pipsight.service import limits
from pipsight.service.errors import BadRequest
from pipsight.service.game import time_text
from pipsight.service.history.pairs import said_of_pair
from pipsight.webui.services import services

GAMES_ON_A_PAGE = 20
LAST_PAGE = 1_000_000
_FINISHED = {"yes": True, "no": False}

blueprint = Blueprint("history", __name__)


@blueprint.app_template_global()
def regulars() -> list[str]:
    """The latest players. A page that is about no one game deals pictures as if they sat together."""
    return [player["name"] for player in services().history.players(MAX_PLAYERS)]


def _page_number() -> int:
    page = request.args.get("page", 0, type=int) if "page" in request.args else 1
    if not 1 <= page <= LAST_PAGE:
        raise BadRequest("The page is a number from 1 to {most}.", most=LAST_PAGE)
    return page


@blueprint.get("/history")
def games() -> str:
    history, page = services().history, _page_number()
    filters = {name: value for name in ("player", "game", "finished") if (value := request.args.get(name))}
    with suppress(BadSetup):
        filters["game"] = find_game(filters.get("game")).name
    found = history.games(
        player=filters.get("player"),
        game=filters.get("game"),
        finished=_FINISHED.get(filters.get("finished", "")),
        limit=GAMES_ON_A_PAGE,
        offset=(page - 1) * GAMES_ON_A_PAGE,
    )
    names = {player["name"] for player in history.players()} | {filters.get("player", "")}
    latest = services().imports.latest()
    return render_template(
        "history/games.html",
        **found,
        page=page,
        filters=filters,
        kinds=GAMES,
        last_import=latest and {"id": latest[0], "made": time_text(latest[1])},
        titles={name: game.title for name, game in GAMES.items()},
        names={name: name for name in sorted(names, key=str.casefold) if name},
    )


@blueprint.get("/bin")
def deleted() -> str:
    page = _page_number()
    found = services().history.games(limit=GAMES_ON_A_PAGE, offset=(page - 1) * GAMES_ON_A_PAGE, deleted=True)
    return render_template("history/bin.html", **found, page=page, kinds=GAMES, days=limits.DAYS_IN_THE_BIN)


@blueprint.get("/games/<game_id>/versions")
def versions(game_id: str) -> str:
    received = game_id if "received" in request.args else None
    found = services().history.versions(game_id)
    return render_template("history/versions.html", games=found, received=received, kinds=GAMES)


@blueprint.get("/players")
def players() -> str:
    return render_template("history/players.html", players=services().history.players())


@blueprint.get("/records")
def house_records() -> str:
    kinds = [
        {**kind, "goal": changed_rules(find_game(kind["game"]).house_rules, kind["rules"])}
        for kind in services().rivalry.records()
    ]
    return render_template("history/records.html", kinds=kinds)


@blueprint.get("/player")
def player() -> str:
    """The name is in the query because it may be any text, slashes and dots included."""
    name = request.args.get("name")
    if not name:
        raise BadRequest("Say which player, as in /player?name=Ann.")
    figures = services().history.statistics(name)
    records = [
        {**kind, **alike, "goal": changed_rules(find_game(kind["game"]).house_rules, alike["rules"])}
        for kind in figures["games"]
        for alike in kind["by_goal"]
    ]
    rivalry = services().rivalry
    rivals, name = rivalry.rivals(name), figures["name"]
    met = {name_key(each) for each in (name, *(rival["name"] for rival in rivals))}
    strangers = [each["name"] for each in services().history.players() if name_key(each["name"]) not in met]
    return render_template(
        "history/player.html",
        player=figures,
        records=records,
        rivals=[{**rival, "said": said_of_pair(name, rival)} for rival in rivals],
        spellings=rivalry.spellings(name),
        strangers=sorted(strangers, key=str.casefold),
    )
