"""An export from elsewhere, read and replayed within the stated limits."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypedDict

from pipsight.scoring import Match, Player, ScoringError, Setup
from pipsight.scoring.games import EVERY_GAME
from pipsight.scoring.match.corrections import CORRECTION_VERBS
from pipsight.scoring.match.match import MAX_MOVES, MAX_RERUN, MAX_RERUN_IN_A_FILE, TooManyReruns
from pipsight.scoring.match.players import checked_name, read_player
from pipsight.service import limits
from pipsight.service.errors import BadRequest, Refused, TooLarge
from pipsight.service.fields import Fields, check_values, parse_json
from pipsight.service.game import PART_MARK, Game
from pipsight.service.store.rows import GameRecord, read_entry

FORMAT_NAME = "pipsight-export"
FORMAT_VERSION = 1

_GAME_ID = re.compile(r"[a-z0-9]{1,40}")
_OBJECTS_IN_A_GAME = 10
_VALUES_IN_A_MOVE = 4

Family = list[GameRecord]
"""A game, followed by its parts."""


class Damaged(TypedDict):
    """These do not replay."""

    number: int
    id: str | None
    error: str


@dataclass(frozen=True)
class ImportFile:
    families: list[Family]
    damaged: list[Damaged]
    players: list[tuple[Player, datetime]]
    merged: list[tuple[str, str]]


def read_import(data: bytes, by_link: bool = False) -> ImportFile:
    """Every game that replays, and the names of the others. Anyone can send a link, so it may cost less."""
    archive = _parsed(data)
    if archive.raw.get("format") != FORMAT_NAME:
        raise Refused("This is not an export from Pipsight. Choose a backup or a game that it saved.")
    if archive.integer("version") > FORMAT_VERSION:
        raise Refused("This export comes from a newer release of Pipsight. Upgrade, and import it again.")
    # What the export found damaged is tried too, since it may only have been too new for that release.
    games = [*archive.required("games", list), *(archive.optional("damaged", list) or ())]
    players = archive.optional("players", list) or []
    merged = archive.optional("merged", list) or []
    if max(len(games), len(players)) > limits.GAMES_IN_AN_IMPORT:
        raise _too_large()
    records, damaged = _read_games(games, by_link)
    if damaged and not records:
        raise Refused(
            "Nothing was imported, because no game in the file can be replayed. Game {number}: {cause}",
            f"In game {damaged[0]['number']}: {damaged[0]['error']}",
            number=damaged[0]["number"],
            cause=damaged[0]["error"],
        )
    return ImportFile(_families(records), damaged, list(_read_players(players)), list(_read_merges(merged)))


def _parsed(data: bytes) -> Fields:
    """Its marks are counted first, since parsing takes up to forty times a file's size in memory."""
    most = {
        b"{": limits.GAMES_IN_AN_IMPORT * _OBJECTS_IN_A_GAME,
        b"[": limits.MOVES_IN_AN_IMPORT,
        b",": limits.MOVES_IN_AN_IMPORT * _VALUES_IN_A_MOVE,
    }
    if any(data.count(mark) > count for mark, count in most.items()):
        raise _too_large()
    try:
        return parse_json(data, checked=False)
    except BadRequest as error:
        raise BadRequest(
            "Nothing was imported, because this is not a whole backup from Pipsight. Choose another file.",
            f"The body must be a JSON export. {error.detail}",
        ) from error


def _too_large() -> TooLarge:
    return TooLarge(
        "Nothing was imported, because an import holds at most {games} games and {moves} moves.",
        games=limits.GAMES_IN_AN_IMPORT,
        moves=limits.MOVES_IN_AN_IMPORT,
    )


def _read_games(games: Sequence[object], by_link: bool) -> tuple[list[GameRecord], list[Damaged]]:
    records: list[GameRecord] = []
    damaged: list[Damaged] = []
    logs = [_log_of(game) for game in games]
    most_rerun = MAX_RERUN if by_link else MAX_RERUN_IN_A_FILE
    reruns_left = most_rerun + limits.RERUNS_FOR_EACH_MOVE * sum(map(len, logs))
    for number, (game, log) in enumerate(zip(games, logs, strict=True), 1):
        if reruns_left < 0:
            raise _too_many_corrections(by_link)
        try:
            read = _read_game(game, log, most_rerun)
            records.append(GameRecord.of(read))
            reruns_left -= read.match.rerun
        except (BadRequest, ScoringError) as error:
            if by_link and isinstance(error.__cause__, TooManyReruns):
                raise _too_many_corrections(by_link) from error
            game_id = game.get("id") if isinstance(game, dict) else None
            cause = (isinstance(error, BadRequest) and error.detail) or str(error)
            damaged.append(
                {"number": number, "id": game_id if isinstance(game_id, str) else None, "error": cause}
            )
            reruns_left -= min(most_rerun, len(log) * sum(map(_is_correction, log)))
    return records, damaged


def _too_many_corrections(by_link: bool) -> TooLarge:
    if by_link:
        return TooLarge("This game has too many corrections of early moves for a link. Send it as a file.")
    return TooLarge("Nothing was imported, because these games hold too many corrections of early moves.")


def _log_of(game: object) -> list[object]:
    log = game.get("log") if isinstance(game, dict) else None
    return log if isinstance(log, list) else []


def _is_correction(logged: object) -> bool:
    move = logged[0] if isinstance(logged, list) and logged else None
    return isinstance(move, str) and any(verb in move.lower() for verb in CORRECTION_VERBS)


def _read_game(json: object, log: Sequence[object], most_rerun: int) -> Game:
    if len(log) > MAX_MOVES + 1:
        raise BadRequest("A game holds at most {most} moves.", most=MAX_MOVES)
    check_values(json)
    game = Fields(json, "A game")
    if not _GAME_ID.fullmatch(game.text("id")):
        raise BadRequest('"id" must be 1 to 40 small letters and digits.')
    times = _time(game, "started"), _time(game, "updated")
    setup = Setup.from_json(game.required("setup", dict))
    match = Match.replay(setup, map(read_entry, game.list_of("log", list)), most_rerun)
    return Game(game.text("id"), match, *times)


def _read_players(players: Sequence[object]) -> Iterator[tuple[Player, datetime]]:
    """One that is damaged is left out. Their games bring the name back."""
    for player in players:
        with suppress(BadRequest, ScoringError):
            check_values(player)
            yield read_player(player, ()), _time(Fields(player), "last_played")


def _read_merges(merges: Sequence[object]) -> Iterator[tuple[str, str]]:
    """One that is damaged is left out."""
    if len(merges) > limits.MERGED_NAMES:
        raise TooLarge(
            "Nothing was imported, because an import holds at most {most} merged names.",
            most=limits.MERGED_NAMES,
        )
    for merge in merges:
        with suppress(BadRequest, ScoringError):
            fields = Fields(merge)
            yield checked_name(fields.text("name"), ()), checked_name(fields.text("into"), ())


def _time(fields: Fields, name: str) -> datetime:
    """Never in the future, which would keep a game at the top of every list."""
    try:
        time = datetime.fromisoformat(fields.text(name))
    except ValueError:
        raise BadRequest(f'"{name}" must be a time such as 2026-06-01T15:04:05Z.') from None
    time = time if time.tzinfo else time.replace(tzinfo=UTC)
    return min(max(time, datetime.fromtimestamp(0, UTC)), datetime.now(UTC))


def _families(records: Sequence[GameRecord]) -> list[Family]:
    families = [[record] for record in records if not EVERY_GAME[record.setup.game].is_part]
    by_id = {family[0].id: family for family in families}
    for part in records:
        if EVERY_GAME[part.setup.game].is_part:
            if family := by_id.get(part.id.rpartition(PART_MARK)[0]):
                family.append(part)
            else:
                families.append([part])
    return families
