"""Where the link to a game leads."""

from flask import Blueprint, render_template

blueprint = Blueprint("receive", __name__)


@blueprint.get("/receive")
def receive() -> str:
    return render_template("receive.html")
