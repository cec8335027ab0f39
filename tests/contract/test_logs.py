"""Stored logs replay for ever to the states that the release gave them."""

import hashlib
import json
import random
from contextlib import suppress

import pytest

from pipsight.scoring import BadMove, Entry, Match, Setup, read_record
from tests.contract.released import SAMPLES, as_released, recorded

SHORT_GAMES = {
    "big-roller": [{}, {"joker": "forced"}, {"joker": "none"}],
    "pig": [{"goal": 40}],
    "bunco": [{"rounds": 2}, {"rounds": 3, "keep-rolling": "yes", "triples": 5}],
    "blackjack": [{"rounds": 5}],
    "round-the-clock": [{}, {"keep-rolling": "yes"}],
    "stuck-in-the-mud": [{"rounds": 3}, {"rounds": 3, "winner": "rounds"}],
    "super-six": [{"variant": variant, "sticks": 20} for variant in ("one-die", "two-dice", "sevens")],
    "farkle": [{"goal": 2000}, {"goal": 1500, "opening": 0, "scoring": "simple"}],
    "uno-dominos": [{"goal": 200}, {"goal": 300}, {"goal": 300, "mode": "score"}],
}
HALVES = ["wild", "wild4", "wild4", "dead-end"]
HALVES += [f"{colour}-{face}" for colour in ("red", "blue") for face in (1, 2, "draw2", "skip", "reverse")]


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_recorded_game(game):
    match = read_record((SAMPLES / "records" / f"{game}.txt").read_text("utf-8"))
    as_released(f"states/{game} recorded", match.to_json(moves=1))


@pytest.mark.parametrize("number", range(6))
@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_log_with_answered_corrections_undo_joining_and_leaving(game, number):
    stored = recorded(f"logs/{game} {number}", lambda: eventful_game(game, number))
    match = Match.replay(Setup.from_json(stored["setup"]), [])
    for move, seat, marks in stored["log"]:
        match = match.play(move)
        assert (match.log[-1], outline(match)) == (Entry(move, seat), marks), f"entry {match.version}"
    standing = [
        [each["seat"], each["move"], each["corrected"]] for each in match.to_json(moves=None)["moves"]
    ]
    assert digest(standing) == recorded(f"states/{game} {number} moves", lambda: digest(standing))
    as_released(f"states/{game} {number}", match.to_json(moves=1))


def outline(match):
    mover = match.mover.name if match.mover else "over"
    return f"{mover} {' '.join(map(str, match.totals.values()))}"


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


# What follows made the logs. It runs only while recording.


def eventful_game(game, number):
    chance = random.Random(f"{game} {number}")
    rules = SHORT_GAMES[game][number % len(SHORT_GAMES[game])]
    match, log = Match.start(game, ["Ann", "Bo", "Cy"][: 2 + number % 2], rules), []
    for _ in range(3000):
        if match.finished or match.version >= 90:
            break
        with suppress(BadMove):
            match = match.play(any_entry(match, chance))
            log.append([match.log[-1].move, match.log[-1].seat, outline(match)])
    return {"setup": match.setup.to_json(), "log": log}


def any_entry(match, chance):
    luck, seat = chance.random(), f"#{chance.randint(1, len(match.names))}"
    if luck < 0.12 and match.version > 3:
        return answered_correction(match, chance)
    if luck < 0.16:
        return "undo"
    if luck < 0.22:
        leave = (
            [f"leave {seat}"] * 2 if sum(not each["left"] for each in match.to_json()["players"]) > 2 else []
        )
        name = f"P{match.version}"
        return chance.choice(
            [f"join {name}", f"sit-out {seat}", f"rename {seat} {name}", f"advice {seat} off", *leave]
        )
    return any_move(match.to_json(), chance)


def any_move(position, chance):
    """Some are refused, which a correction then asks about."""
    offers = position["choices"] * 3 + position["short_moves"][:3]
    moves = [f"{each['move']} {any_number(each, chance)}".strip() for each in offers]
    if position["waits_for"]:
        dice = "".join(chance.choices("123456", k=position["waits_for"]["count"]))
        moves += [f"roll {dice}"] * max(6, len(moves) // 2)
    if "ends" in position["card"]:
        moves += [f"open #{chance.randint(1, 2)} red-1", f"left {chance.randint(1, 60)}", "out #1", "left 9"]
        moves += ["challenge upheld", "challenge failed"]
        moves += [f"lay {' '.join(chance.choices(HALVES, k=2))} on {chance.randint(1, 4)}" for _ in range(30)]
    return chance.choice(moves or ["undo"])


def any_number(offer, chance):
    if span := offer.get("range"):
        return chance.choice(range(span["min"], span["max"] + 1, span["step"])[:20])
    return chance.choice(offer["values"][:20]) if "values" in offer else ""


def answered_correction(match, chance):
    count = match.to_json()["move_count"]
    number, verb = (
        chance.randint(max(1, count - 8), max(1, count)),
        chance.choice(["correct", "insert", "remove"]),
    )
    earlier = Match.replay(
        match.setup, [Entry(each["move"]) for each in match.to_json(None)["moves"][: number - 1]]
    )
    text = f"{verb} {number} {'' if verb == 'remove' else any_move(earlier.to_json(), chance)}"
    for _ in range(40):
        if not (question := match.preview(text)["question"]):
            break
        other = [each["move"] for each in question["other_answers"]]
        answer = chance.choice(other) if chance.random() < 0.2 else any_move(question, chance)
        with suppress(BadMove):
            text = match.preview(f"{text}; {answer}")["move"]
    return text
