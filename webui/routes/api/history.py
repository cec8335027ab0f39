"""Past games, their players and their reviews; export and import."""

from datetime import date
from typing import TYPE_CHECKING

from flask import Blueprint, Response, request

from pipsight.scoring.games import find_game
from pipsight.service import limits
from pipsight.service.errors import BadRequest
from pipsight.service.history.imports import Imported, TakenBack
from pipsight.service.history.queries import Statistics
from pipsight.service.history.spreadsheet import SEPARATORS, results_csv
from pipsight.webui.bodies import file_body, json_body, query_flag, query_number, query_text
from pipsight.webui.services import services

if TYPE_CHECKING:
    from pipsight.scoring.coach.shapes import ReviewJson

blueprint = Blueprint("history", __name__, url_prefix="/api")


@blueprint.get("/games")
def games() -> dict[str, object]:
    game = request.args.get("game")
    found = services().history.games(
        player=request.args.get("player"),
        game=find_game(game).name if game else None,
        finished=query_flag("finished"),
        limit=query_number("limit", 1, limits.GAMES_IN_A_PAGE) or 20,
        offset=query_number("offset") or 0,
        deleted=bool(query_flag("deleted")),
    )
    return {**found, **services().games.lobby()}


@blueprint.get("/players")
def players() -> dict[str, object]:
    return {"players": services().history.players(query_number("limit", 1) or -1)}


@blueprint.delete("/players")
def forget_player() -> tuple[str, int]:
    services().history.forget(query_text("name"))
    return "", 204


@blueprint.get("/statistics")
def statistics() -> Statistics:
    return services().history.statistics(query_text("player"), wait=query_flag("wait") is not False)


@blueprint.get("/rivals")
def rivals() -> dict[str, object]:
    return {"rivals": services().rivalry.rivals(query_text("player"))}


@blueprint.get("/records")
def records() -> dict[str, object]:
    return {"games": services().rivalry.records()}


@blueprint.get("/games/<game_id>/news")
def news(game_id: str) -> dict[str, object]:
    return {"news": services().rivalry.news(game_id, services().games.get(game_id).match.state.name)}


@blueprint.post("/merges")
def merge() -> dict[str, str]:
    body = json_body()
    return {"name": services().rivalry.merge(body.text("name"), body.text("into"))}


@blueprint.delete("/merges")
def separate() -> tuple[str, int]:
    services().rivalry.separate(query_text("name"))
    return "", 204


@blueprint.get("/games/<game_id>/chances")
def chances(game_id: str) -> dict[str, object]:
    return {"chances": services().history.chances(services().games.get(game_id))}


@blueprint.get("/games/<game_id>/review")
def review(game_id: str) -> "ReviewJson | tuple[dict[str, float], int]":
    game, history = services().games.get(game_id), services().history
    if query_flag("wait") is False and (progress := history.review_progress(game)) is not None:
        return {"progress": round(progress, 3)}, 202
    return history.review(game)


@blueprint.get("/export.csv")
def export_csv() -> Response:
    separator = SEPARATORS.get(request.args.get("separator", "comma"))
    if separator is None:
        raise BadRequest('"separator" must be comma or semicolon.')
    lines = results_csv(services().history.every_game(), separator)
    return _download(Response(lines, mimetype="text/csv"), "csv")


@blueprint.get("/export.json")
def export_json() -> Response:
    return _download(Response(services().archive.export(), mimetype="application/json"), "json")


@blueprint.get("/games/<game_id>/export.json")
def export_game(game_id: str) -> Response:
    response = Response("".join(services().archive.export_game(game_id)), mimetype="application/json")
    return _download(response, "json", f"game-{game_id}")


@blueprint.post("/import")
def import_json() -> Imported:
    return services().imports.take(file_body())


@blueprint.delete("/imports/<import_id>")
def take_back(import_id: str) -> TakenBack:
    return services().imports.take_back(import_id)


def _download(response: Response, extension: str, name: str | None = None) -> Response:
    filename = f"pipsight-{name or date.today()}.{extension}"
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response
