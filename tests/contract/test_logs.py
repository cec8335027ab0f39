"""What release 1.0 stored replays for ever to the scores that it gave."""

import hashlib
import json

import pytest

from pipsight.scoring import Entry, Match, Setup, read_record
from tests.contract.released import SAMPLES

LOGS, STATES = (
    json.loads((SAMPLES / "answers" / name).read_bytes()) for name in ("logs.json", "states.json")
)


def result(match):
    state = match.to_json(moves=1)
    return {key: state[key] for key in ("turn", "finished", "winners", "totals")}


@pytest.mark.parametrize("path", sorted((SAMPLES / "records").iterdir()), ids=lambda path: path.stem)
def test_a_recorded_game(path):
    assert result(read_record(path.read_text("utf-8"))) == STATES[f"{path.stem} recorded"]


@pytest.mark.parametrize("name", LOGS)
def test_a_log_with_answered_corrections_undo_joining_and_leaving(name):
    match = Match.replay(Setup.from_json(LOGS[name]["setup"]), [])
    for move, seat, marks in LOGS[name]["log"]:
        match = match.play(move)
        outline = " ".join([match.mover.name if match.mover else "over", *map(str, match.totals.values())])
        assert (match.log[-1], outline) == (Entry(move, seat), marks), f"entry {match.version}"
    standing = [[each["seat"], each["move"], each["corrected"]] for each in match.to_json(None)["moves"]]
    digest = hashlib.sha256(json.dumps(standing).encode()).hexdigest()[:16]
    assert result(match) | {"moves": digest} == STATES[name]
