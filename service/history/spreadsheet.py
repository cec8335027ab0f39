"""The results as CSV, with names that a spreadsheet shows as text and never runs."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from pipsight.service.game import Summary

SEPARATORS = {"comma": ",", "semicolon": ";"}
_COLUMNS = ("id", "game", "started", "updated", "status", "seat", "player", "total", "unit", "won", "members")

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"[=+\-@#'(.$£€]|\d|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d",
    re.IGNORECASE,
)
# A spreadsheet that expects the other separator would start a new cell inside the name.
_FORMULA_AFTER_SEPARATOR = re.compile(r"([,;])(?=[\s\"]*[=+\-@])")


def results_csv(summaries: Iterable[Summary], separator: str = ",") -> Iterator[bytes]:
    """In pieces, one for each game."""
    yield codecs.BOM_UTF8 + _lines([_COLUMNS], separator)  # Excel reads UTF-8 only after the mark.
    for game in summaries:
        yield _lines(_rows(game), separator)


def _rows(game: Summary) -> Iterator[Sequence[object]]:
    status = "ended early" if game["ended_early"] else "finished" if game["finished"] else "unfinished"
    status = "last round" if game.get("cut_short") else status
    status = "damaged" if game.get("damaged") else status
    about_game = [game["id"], game["game"], game["started"], game["updated"], status]
    if not game["players"]:
        yield [*about_game, "", "", "", "", "", ""]
    for seat, (name, total) in enumerate(zip(game["players"], game["totals"], strict=True), 1):
        won = "yes" if name in game["winners"] else "no"
        members = ", ".join(game.get("members", {}).get(name, ()))
        yield [*about_game, seat, _as_text(name), total, game["unit"], won, _as_text(members)]


def _lines(rows: Iterable[Sequence[object]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def _as_text(name: str) -> str:
    name = _FORMULA_AFTER_SEPARATOR.sub(r"\1'", name)
    return f"'{name}" if _NOT_TAKEN_AS_TEXT.match(unicodedata.normalize("NFKC", name)) else name
