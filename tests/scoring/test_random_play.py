"""One seeded random-play test for the whole registry."""

import json
import random
from contextlib import suppress

import pytest

from pipsight.scoring import GAMES, BadMove, Entry, IllegalMove, Match, Setup, read_record, write_record
from pipsight.scoring.games.uno_dominos.tiles import HALVES
from pipsight.scoring.match.corrections import plan_correction
from tests.scoring.playing import random_dice, random_match, random_move

LONGEST_GAME = 3000
EXAMPLES = sorted({verb.example for game in GAMES.values() for verb in game.verbs.values()})


def is_offered(state, move):
    if move.verb == "roll":
        wanted = state.wanted
        whole_hand = state.name in ("big-roller", "yatzy") and state.throws_left and len(move.dice) == 5
        if whole_hand:
            return all(move.dice.count(face) >= state.kept.count(face) for face in state.kept or ())
        return wanted is not None and len(move.dice) == wanted.count
    offers = [*state.choices(), *state.short_moves()]
    return any(
        str(move) == offer.move
        if offer.values is None
        else str(move) == f"{offer.move} {move.number}" and move.number in offer.values
        for offer in offers
    )


def check_dice_candidates(match, chance):
    """Whatever the state offers is accepted, and nothing else is."""
    state = match.state
    verb = chance.choice(list(state.verbs))
    dice, number = random_dice(chance, chance.randint(1, 6)), chance.choice([0, 1, 2, 3, 19, 21, 27, 75, 550])
    for text in (chance.choice(EXAMPLES), f"roll {dice}", f"{verb} {dice[:2]}", f"{verb} {number}", verb):
        try:
            move = state.read(text)
        except BadMove:
            continue
        if not is_offered(state, move) and is_another_way_to_say_an_offer(state, move):
            continue
        try:
            match.play(text)
        except IllegalMove:
            assert not is_offered(state, move), text
        else:
            assert is_offered(state, move), text


def is_another_way_to_say_an_offer(state, move):
    match state.name, move.verb:
        case "bunco", "points":
            return move.number == 0
        case "pig", "bank":
            return move.number == state.turn_total > 0
        case "big-roller" | "yatzy", "score":
            return move.number is not None and move.number == state.options.get(move.words[0])
        case "big-roller" | "yatzy", "keep":
            return move.dice == state.dice != ()
    return False


def check_tile_candidates(match, chance):
    state = match.state
    offers = [choice.move for choice in state.choices()]
    seat = chance.randint(1, len(state.present))
    for text in ("draw", "pass", f"uno #{seat}", f"catch #{seat}", f"out #{seat}", "challenge upheld"):
        assert accepts(match, text) == (text in offers), text
    if state.phase == "playing":
        tile = " ".join(chance.choices(list(HALVES), k=2))
        for end in state.where(tile):
            assert accepts(match, f"lay {tile} on {end['end']}") == bool(end["moves"]) != bool(end["why_not"])


def accepts(match, text):
    try:
        match.play(text)
    except IllegalMove:
        return False
    return True


def check_conserved(state):
    if state.name == "super-six":
        assert sum(state.sticks) + len(state.lid) + state.hole + state.out == state.rules["sticks"]
        assert min(*state.sticks, state.hole, state.out) >= 0
    if state.name == "uno-dominos" and state.refereed:
        assert sum(state.tiles) + state.laid + state.pile == 81
        assert min(*state.tiles, state.pile) >= 0


def coming_or_going(match, chance):
    seat = chance.randint(1, len(match.names))
    name = f"N{match.version}"
    order = " ".join(f"#{each + 1}" for each in chance.sample(match.state.seats, len(match.state.seats)))
    about_one = [f"{verb} #{seat}" for verb in ("sit-out", "leave", "return")]
    return chance.choice(
        [f"join {name}", f"rename #{seat} {name}", f"order {order}", "last-round", *about_one]
    )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", GAMES)
def test_random_play(name, seed):
    chance = random.Random(f"{name} {seed}")
    match = random_match(GAMES[name], chance, most_players=12 if seed == 0 else 3)
    while not match.finished:
        assert match.version < LONGEST_GAME
        before = match.to_json(moves=1)
        assert match.state.present[match.state.seat]
        (check_tile_candidates if name == "uno-dominos" else check_dice_candidates)(match, chance)
        assert match.to_json(moves=1) == before
        after = match.play(random_move(match.state, chance))
        assert after.call
        assert after.play("undo").state == match.state
        if seed % 2 and chance.random() < 0.04:
            with suppress(IllegalMove):
                after = after.play(coming_or_going(after, chance))
        match = after.play("undo") if chance.random() < 0.03 else after
        check_conserved(match.state)
        assert len(match.state.sheet().rows) < 30
        assert all(len(cells) == len(match.names) for _, cells in match.state.sheet().rows)

    final = match.to_json(moves=None)
    assert final["turn"] is None
    assert bool(final["winners"]) != final["ended_early"]
    assert not accepts(match, next(iter(match.state.verbs.values())).example)
    setup, log = json.loads(json.dumps([match.setup.to_json(), [entry.to_json() for entry in match.log]]))
    assert Match.replay(Setup.from_json(setup), map(Entry.from_json, log)).to_json(moves=None) == final
    assert json.loads(json.dumps(final)) == final
    if seed < 2:
        assert read_record(write_record(match)) == match


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", GAMES)
def test_a_random_correction_never_gives_a_move_to_another_player(name, seed):
    chance = random.Random(f"correcting {name} {seed}")
    match = random_match(GAMES[name], chance)
    while not match.finished and match.version < 60:
        match = match.play(random_move(match.state, chance))
        if seed % 2 and chance.random() < 0.08:
            with suppress(IllegalMove):
                match = match.play(coming_or_going(match, chance))
    made_for = {step.entry: step.seat for step in match.steps}

    for _ in range(8):
        step = chance.choice([step for step in match.steps if step.move.verb != "join"])
        new = random_move(step.before, chance)
        text = chance.choice(
            [f"correct {step.number} {new}", f"insert {step.number} {new}", f"remove {step.number}"]
        )
        while (preview := match.preview(text))["question"]:
            asked = plan_correction(text, match.last_step, match.names, entry=0).question.state
            text = f"{preview['move']}; {random_move(asked, chance) if len(text) < 300 else 'drop-rest'}"
        corrected = match.play(text)

        kept = [step for step in corrected.steps if not step.corrected]
        assert all(
            made_for[step.entry] == step.seat
            for step in kept
            if step.move.verb not in ("order", "last-round")
        )
        assert len(kept) + len(preview["dropped"]) + (not text.startswith("insert")) == len(match.steps)
        assert (preview["totals_before"], preview["totals_after"]) == (match.totals, corrected.totals)
        assert corrected.play("undo").to_json()["moves"] == match.to_json()["moves"]
        check_conserved(corrected.state)
    assert Match.replay(corrected.setup, corrected.log).to_json() == corrected.to_json()
