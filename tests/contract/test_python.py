"""The released Python names: each can still be imported and called as it was, and does what it did."""

import inspect
from contextlib import closing
from enum import Enum
from pkgutil import resolve_name

import cv2
import pytest

from pipsight import scoring, vision
from pipsight.scoring import GAMES, Entry, Match, Player, Setup, Source, read_record, write_record
from pipsight.scoring.advice import Analyst
from pipsight.scoring.coach import review_match
from pipsight.vision import Reader
from pipsight.vision.watch import Frame, Watcher, open_source, watch
from pipsight.webui import create_app
from tests.contract.released import CLIP, FIVE_DICE, SAMPLES, as_released, recorded, shape

CALLABLES = {
    "scoring": "Match.start Match.replay Match.play Match.preview Match.to_json Player Player.to_json "
    "Setup Setup.to_json Setup.from_json Entry Entry.to_json Entry.from_json read_record write_record",
    "scoring.advice": "Analyst Analyst.analyse Analyst.advise Analyst.chance_history Analyst.warm "
    "Analysis.to_json",
    "scoring.coach": "review_match Review.to_json",
    "vision": "Reader Reader.read Reading Reading.to_json Die",
    "vision.watch": "watch open_source Watcher Watcher.see Watcher.finish Watcher.restart Frame Area "
    "Throw.to_json",
    "webui": "create_app",
}
CLASSES = {
    "scoring": "ScoringError BadSetup BadMove UnreadableMove IllegalMove BadRecord Source",
    "vision": "BadModel BadPhoto PhotoTooLarge Doubt",
    "vision.watch": "BadSource Outage Activity",
}


def names(table):
    return [f"pipsight.{module}:{name}" for module, listed in table.items() for name in listed.split()]


def parameters(function):
    described = {}
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        described[each.name] = {} if each.kind is each.KEYWORD_ONLY else {"place": place}
        if each.default is not each.empty:
            described[each.name]["default"] = repr(each.default)
    return described


@pytest.mark.parametrize("name", names(CALLABLES))
def test_it_takes_the_same_arguments_and_any_new_one_is_optional(name):
    now = parameters(resolve_name(name))
    before = recorded(f"python/{name}", lambda: now)
    as_released(f"python/{name}", now, pin=dict)
    assert all("default" in now[new] for new in now.keys() - before.keys())


@pytest.mark.parametrize("name", names(CLASSES))
def test_a_class_keeps_its_bases_and_its_members(name):
    kind = resolve_name(name)
    members = {each.name: each.value for each in kind} if issubclass(kind, Enum) else {}
    bases = {base.__name__: True for base in kind.__mro__}
    as_released(f"python/{name}", {"bases": bases, "members": members}, pin=dict)


@pytest.mark.parametrize("module", [scoring, vision])
def test_the_public_names_are_still_listed(module):
    as_released(f"python/{module.__name__}", {name: hasattr(module, name) for name in module.__all__})


@pytest.mark.parametrize("name", [path.stem for path in sorted((SAMPLES / "records").iterdir())])
def test_a_game_keeps_its_house_rules_and_their_defaults(name):
    described = GAMES[name].describe()
    rules = {rule["name"]: rule for rule in described["rules"]}
    offered = {
        rule["name"]: {str(option["value"]): True for option in rule.get("options", ())}
        for rule in described["rules"]
    }
    as_released(f"python/{name}", {**described, "rules": rules, "offered": offered})


def test_keeping_score():
    match = Match.start("pig", ["Ann", Player("Bo", advice="off")], {"goal": 20}, seed=3)
    match = match.play("roll 6", "photo").play("ROLL 5", Source.CAMERA).play("hold")
    assert (match.totals, match.winners, match.finished) == ({"Ann": 11, "Bo": 0}, [], False)
    assert (match.mover, match.players[0].name, match.names) == (
        Player("Bo", None, "off"),
        "Ann",
        ("Ann", "Bo"),
    )
    assert (match.version, match.can_undo, match.log[0]) == (3, True, Entry("roll 6", 0, Source.PHOTO))
    assert isinstance(match.call, str)
    as_released("python/preview", match.preview("correct 2 roll 1"))
    as_released("python/stored", [match.setup.to_json(), [entry.to_json() for entry in match.log]], pin=list)
    log = [Entry.from_json(entry.to_json()) for entry in match.log]
    assert Match.replay(Setup.from_json(match.setup.to_json()), log) == match
    assert read_record(write_record(match)).log == match.log
    for error, act in [
        (scoring.UnreadableMove, lambda: match.play("roll 7")),
        (scoring.IllegalMove, lambda: match.play("hold")),
        (scoring.BadSetup, lambda: Match.start("pig", [])),
        (scoring.BadRecord, lambda: read_record("game: pig")),
    ]:
        with pytest.raises(error):
            act()


def test_advice_and_the_coach(cache_folder):
    analyst, match = Analyst(cache_folder), Match.start("pig", ["Ann", "Bo"], {"goal": 10}).play("roll 6")
    analysis = as_released("python/analysis", analyst.analyse(match).to_json())
    before = recorded("python/chance", lambda: analysis["win_chance"]["Ann"])
    assert analysis["win_chance"]["Ann"] == pytest.approx(before, abs=1e-4)
    over = match.play("hold").play("roll 6").play("roll 6")
    as_released("python/chances", analyst.chance_history(over))
    as_released("python/review", review_match(over, analyst).to_json(), pin=shape)


@pytest.mark.parametrize("model_dir", [None, SAMPLES / "model"], ids=["shipped", "released model folder"])
def test_reading_a_path_bytes_or_an_array(model_dir):
    reader = Reader(model_dir)
    for source in (str(FIVE_DICE), FIVE_DICE.read_bytes(), cv2.imread(str(FIVE_DICE))):
        reading = reader.read(source, expect=5)
        assert (reading.values, reading.sure, reading.doubt) == ((3, 3, 3, 4, 5), True, None)
    as_released("python/reading", reading.to_json())
    die = reading.dice[0]
    assert 0 <= die.box[0] < die.box[2] <= reading.width and 0 <= die.box[1] < die.box[3] <= reading.height
    assert (0.5 < die.confidence <= 1, die.doubt) == (True, None)
    assert isinstance(vision.Doubt.BLURRED.message, str)
    with pytest.raises(vision.BadPhoto):
        reader.read(b"no picture")
    with pytest.raises(vision.BadModel):
        Reader(SAMPLES / "photos")


def test_watching_a_source_or_frame_by_frame(reader):
    with closing(open_source(str(CLIP))) as source:
        frames = [frame for frame in source if isinstance(frame, Frame) and frame.seconds < 4.5]
    (throw,) = watch(frames, reader, expect=5)
    assert sorted(each.die.value for each in throw.dice if each.thrown) == [2, 3, 3, 5, 6]
    as_released("python/throw", throw.to_json(), loose=["sure"])
    watcher = Watcher(reader)
    seen = [*(watcher.see(frame.pixels, frame.seconds) for frame in frames), watcher.finish()]
    assert [each.values for each in seen if each] == [(2, 3, 3, 5, 6)]


def test_the_app_is_plain_wsgi(tmp_path, reader, cache_folder):
    app = create_app(tmp_path, key="k", reader=reader, cache_dir=cache_folder, computer_pace=0.1)
    client, key = app.test_client(), {"Authorization": "Bearer k"}
    assert client.get("/api/games").status_code == 401
    assert client.post("/api/read", data=FIVE_DICE.read_bytes(), headers=key).json["sure"] is True
