"""What is said to a player is a fixed template with values until it is shown, so it can be translated."""

import ast
import pickle
import random
import re
from pathlib import Path

import pytest

from pipsight import scoring
from pipsight.scoring import BadSetup, IllegalMove, Match, ScoringError
from pipsight.scoring.games import EVERY_GAME
from pipsight.scoring.games.box_game import BoxGame
from pipsight.scoring.phrases import Lines, Listed, Named, Phrase, Sentences, Translatable, phrase
from tests.scoring.playing import random_dice, random_match, random_move

SOURCE = {
    path: ast.parse(path.read_text(encoding="utf-8")) for path in Path(scoring.__file__).parent.rglob("*.py")
}
KINDS = list(EVERY_GAME.values())
TEMPLATES = {
    *(node.value for tree in SOURCE.values() for node in ast.walk(tree) if isinstance(node, ast.Constant)),
    *(box.label for game in KINDS if issubclass(game, BoxGame) for box in game.layout.boxes.values()),
}
TITLES = {game.title for game in KINDS}
EXAMPLES = sorted({verb.example for game in KINDS for verb in game.verbs.values()})
SHARED_VERBS = ["undo", "join", "leave", "return", "order", "rename", "advice", "correct", "remove", "dance"]
ENDINGS = [
    "",
    "{x}",
    "P0",
    "#9",
    "#1 P1",
    "P0 loud",
    "7",
    "550",
    "2",
    "1 drop",
    "chance 3",
    "r7 g3",
    "x x on 9",
]


def check_is_data(value):
    """Words stand only in templates that are written out in the source. Other text is a name or a move."""
    match value:
        case Translatable():
            inner = [value.source]
        case Phrase(template, values):
            assert template in TEMPLATES or template.isdecimal()
            inner = values.values()
        case Listed(inner) | Lines(inner) | Sentences(inner):
            pass
        case Named(words):
            inner = [words]
        case str() if re.search(r"[a-z]{2} +[a-z]{2}|[A-Z][a-z]", value):
            assert value in TITLES or value.split()[0] in {
                *SHARED_VERBS,
                *(each.split()[0] for each in EXAMPLES),
            }
            return
        case _:
            return
    for each in inner:
        check_is_data(each)


def doubtful_move(state, chance):
    verb = chance.choice([*state.verbs] * 3 + SHARED_VERBS)
    dice = random_dice(chance, chance.randint(1, 6))
    return chance.choice([chance.choice(EXAMPLES), f"{verb} {dice}", f"{verb} {chance.choice(ENDINGS)}"])


def all_that_is_offered(state):
    sheet = state.sheet()
    yield from (state.prompt(), sheet.note)
    yield from (choice.words for choice in (*state.choices(), *state.short_moves()))
    yield from (each for label, cells in sheet.rows for each in (label, *cells))


@pytest.mark.parametrize("game", KINDS, ids=lambda game: game.name)
def test_refusals_calls_and_labels_are_data_in_every_game(game):
    chance, refusals = random.Random(game.name), set()
    match = random_match(game, chance)
    if game.is_part:
        match = match.play("seat 1 2 3 4")
    for _ in range(40):
        for _ in range(10):
            try:
                check_is_data(Sentences(match.play(doubtful_move(match.state, chance)).said))
            except ScoringError as refusal:
                check_is_data(refusal.said)
                assert refusal.args == (str(refusal),) == (refusal.said.worded(),)
                refusals.add(refusal.said.template)
        if not match.finished:
            check_is_data(Sentences([*all_that_is_offered(match.state)]))
            if not game.is_party:
                match = match.play(random_move(match.state, chance))
                check_is_data(Sentences(match.said))
    assert len(refusals) >= 10


@pytest.mark.parametrize("game", KINDS, ids=lambda game: game.name)
def test_a_bad_set_up_is_refused_with_data_in_every_game(game):
    players = [f"P{seat}" for seat in range(game.min_players)]
    bad_rules = [(players, {name: "{x}"}) for name in ("stake", *(rule.name for rule in game.house_rules))]
    for names, rules in [([], {}), ([*players[1:], "P" * 99], {}), ([*players, "p0"], {}), *bad_rules]:
        with pytest.raises(BadSetup) as refusal:
            Match.start(game.name, names, rules)
        check_is_data(refusal.value.said)


def test_no_message_is_put_together_before_it_is_raised_or_said():
    """This reaches the rare refusals that seeded play does not."""
    takers = {"phrase", "_say", "BadSetup", "BadRecord", "UnreadableMove", "IllegalMove"}
    put_together = [
        f"{path.name}:{call.lineno}"
        for path, tree in SOURCE.items()
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and getattr(call.func, "id", getattr(call.func, "attr", "")) in takers
        if isinstance(call.args[0], ast.JoinedStr | ast.BinOp)
    ]
    assert put_together == []


def test_braces_in_finished_text_and_in_names_stay_text():
    assert str(IllegalMove("No {gap} here.")) == "No {gap} here."
    assert phrase("No {gap} here.").parts() == [{"text": "No {gap} here."}]
    with pytest.raises(BadSetup, match=r"The name '\{name\}' is used twice"):
        Match.start("pig", ["{name}", "{name}"])


def test_an_error_crosses_processes_with_its_data():
    error = IllegalMove("{box} is already filled.", box="{1}")
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.said) == (IllegalMove, "{1} is already filled.", error.said)
