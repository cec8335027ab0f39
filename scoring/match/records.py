"""A match as a text file that people can read and write. docs/moves.md describes the format."""

import re

from pipsight.scoring.errors import BadMove, BadRecord, BadSetup
from pipsight.scoring.games.house_rules import read_assignments
from pipsight.scoring.games.moves import is_invisible, plain
from pipsight.scoring.phrases import Quoted
from pipsight.scoring.text import open_text

from .lineup import FORMAT, Setup
from .match import MAX_MOVES, MAX_RERUN_IN_A_FILE, Match
from .steps import Source

_HEADER = re.compile(r"(format|game|players?|member|computer|rules?|seed)\s*:\s*(.*)", re.IGNORECASE)
_SOURCE = re.compile(rf"({'|'.join(Source)})\s*>\s*(.*)", re.IGNORECASE)


def is_blank_or_comment(line: str) -> bool:
    return all(map(is_invisible, line)) or plain(line).startswith("#")


def read_record(text: str | bytes) -> Match:
    """Replay a recorded game. Raises `BadRecord`, which names the line."""
    if isinstance(text, bytes):
        text = open_text(text).read()
    numbered = enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1)
    lines = [(number, line.strip()) for number, line in numbered if not is_blank_or_comment(line)]
    headers: list[tuple[str, str]] = []
    while len(headers) < len(lines) and (header := _HEADER.fullmatch(lines[len(headers)][1])):
        headers.append((header[1].lower(), header[2]))
    if len(lines) - len(headers) > MAX_MOVES + 1:
        raise BadRecord("A recorded game holds at most {most} moves.", most=MAX_MOVES)
    try:
        match = Match.replay(_read_setup(headers))
    except BadSetup as error:
        raise BadRecord(error.said) from error
    for number, line in lines[len(headers) :]:
        sourced = _SOURCE.fullmatch(line)
        move, source = (sourced[2], sourced[1].lower()) if sourced else (line, Source.TAP)
        try:
            match = match.play(move, source, MAX_RERUN_IN_A_FILE)
        except BadMove as error:
            raise BadRecord(
                "Line {number}, {given}: {cause}", number=number, given=Quoted(line), cause=error.said
            ) from error
    return match


def _read_setup(headers: list[tuple[str, str]]) -> Setup:
    players: list[dict[str, object]] = []
    members: list[str] = []
    rules: list[str] = []
    json: dict[str, object] = {}
    for key, value in headers:
        if key == "players":
            players += [{"name": name} for name in value.split(",")]
        elif key == "player":
            members = []
            players.append({"name": value, "members": members})
        elif key == "member":
            if not players or "members" not in players[-1]:
                raise BadSetup("A 'member:' line follows the 'player:' line of its team.")
            members.append(value)
        elif key == "computer":
            strength, _, name = value.partition(" ")
            players.append({"name": name, "computer": strength.lower()})
        elif key in ("rule", "rules"):
            rules += re.sub(r"\s*=\s*", "=", value).replace(", ", " ").split()
        else:
            json[key] = int(value) if key != "game" and re.fullmatch(r"\d{1,18}", value) else value
    if "game" not in json or not players:
        raise BadSetup("A recorded game begins with lines such as 'game: pig' and 'players: Ann, Bo'.")
    return Setup.from_json({**json, "players": players, "rules": read_assignments(rules)})


def write_record(match: Match) -> str:
    """The whole log, with a comment that names the player at the start of each turn."""
    setup = match.setup
    lines = [f"format: {FORMAT}", f"game: {setup.game}"]
    for player in setup.players:
        lines.append(
            f"computer: {player.computer} {player.name}" if player.computer else f"player: {player.name}"
        )
        lines += [f"member: {member}" for member in player.members]
    lines.append("rules: " + " ".join(f"{name}={value}" for name, value in setup.rules.items()))
    if setup.seed:
        lines.append(f"seed: {setup.seed}")
    turn = None
    for replayed, entry in zip(reversed(list(match.history())), match.log, strict=False):
        if replayed.mover and turn != replayed.state.turns_played:
            lines += ["", f"# {replayed.thrower}"]
            turn = replayed.state.turns_played
        lines.append(str(entry))
    return "\n".join(lines) + "\n"
