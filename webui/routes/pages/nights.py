"""The pages of a Bunco night: set-up, the host's page, the TV, the tables' codes and the prize sheet."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from pipsight.scoring.games.bunco_night import BuncoNight
from pipsight.scoring.phrases import tr
from pipsight.webui.services import services

blueprint = Blueprint("nights", __name__, url_prefix="/nights")

_TITLES = {
    "host": tr("Bunco night"),
    "board": tr("Scoreboard"),
    "codes": tr("Table codes"),
    "prizes": tr("Prize sheet"),
}
_IN_PLACE_OF = {
    "/games/<game_id>": "host",
    "/games/<game_id>/board": "board",
    "/games/<game_id>/print": "prizes",
    "/games/<game_id>/review": "prizes",
}


@blueprint.before_app_request
def lead_to_the_nights_own_pages() -> Response | None:
    """History, the invitation and the TV address a night as they do any game."""
    view = _IN_PLACE_OF.get(request.url_rule.rule) if request.url_rule else None
    if view is None:
        return None
    game = services().games.find((request.view_args or {})["game_id"])
    if game is None or not game.match.state.is_party:
        return None
    return redirect(url_for("pages_nights.show", night_id=game.id, view=view))


@blueprint.get("/new")
def set_up() -> str:
    return render_template(
        "night/page.html", view="setup", title=BuncoNight.title, data=BuncoNight.describe()
    )


@blueprint.get("/<night_id>", defaults={"view": "host"})
@blueprint.get("/<night_id>/<any(board, codes, prizes):view>")
def show(night_id: str, view: str) -> str:
    nights = services().nights
    data = {"night": nights.room(nights.get(night_id))}
    return render_template("night/page.html", view=view, title=_TITLES[view], data=data)


@blueprint.get("/<night_id>/tables/<int:table>")
def table_now(night_id: str, table: int) -> Response:
    """Where a table's QR code leads, in every round."""
    game_id = services().nights.table_now(night_id, table)
    if game_id is None:
        return redirect(url_for(".show", night_id=night_id))
    return redirect(url_for("pages_screens.game", game_id=game_id))
