"""Compares an answer with the one that release 1.0 gave. fixtures/release/README.md says what is pinned."""

import json
import os
import re
import time
from functools import cache
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SAMPLES = FIXTURES / "release"
FIVE_DICE = SAMPLES / "photos" / "sun_33345.jpg"
SIX_DICE = SAMPLES / "photos" / "spare_123356.jpg"
ONE_DIE = SAMPLES / "photos" / "three_3.jpg"
NO_DICE = SAMPLES / "photos" / "empty_none.jpg"
CLIP = SAMPLES / "cup.mp4"
"""Two throws from a cup: 23356 by the third second, and then 13556."""

RECORDING = bool(os.environ.get("PIPSIGHT_RECORD_CONTRACT"))
PATIENCE = 120

_TYPES = {"<text>": str, "<number>": int | float, "<flag>": bool, "<anything>": object}
_EACH = "<each>"
_WORDING = {"call", "label", "why", "why_not", "text", "prompt", "error", "note", "advice_note", "outlook"}
_WORDING |= {"summary", "how", "hint", "problem", "situation", "cost_text", "waiting"}
_MADE_UP = {"id", "photo", "started", "updated", "last_played", "rematch", "seed", "sender", "token", "file"}
_MEASURED = {"box", "advice", "choices", "short_moves", "options", "calibration", "halves"}
_SENTENCE = re.compile(r".* .*[.!?]")


def shape(value):
    """The keys and the types alone. A list stands for any number of items with what its own share."""
    if isinstance(value, dict):
        return {key: shape(each) for key, each in value.items()}
    if isinstance(value, list):
        return {_EACH: _shared([shape(each) for each in value])}
    if value is None:
        return "<anything>"
    return "<flag>" if isinstance(value, bool) else "<text>" if isinstance(value, str) else "<number>"


def _shared(shapes):
    if shapes and all(isinstance(each, dict) for each in shapes):
        keys = [key for key in shapes[0] if all(key in each for each in shapes)]
        return {key: _shared([each[key] for each in shapes]) for key in keys}
    return shapes[0] if shapes and all(each == shapes[0] for each in shapes) else "<anything>"


def pinned(value, loose=()):
    """The value itself, but only the shape of wording, measurements and the keys in `loose`."""
    if isinstance(value, dict):
        free = {*_WORDING, *_MADE_UP, *_MEASURED, *loose}
        return {key: shape(each) if key in free else pinned(each, loose) for key, each in value.items()}
    if isinstance(value, list):
        return [pinned(each, loose) for each in value]
    is_sentence = isinstance(value, str) and _SENTENCE.fullmatch(value)
    return shape(value) if is_sentence or isinstance(value, float) else value


def breaks(promise, value, where=""):
    """Each way in which the value falls short of the promise. New keys are no break."""
    if isinstance(promise, dict) and _EACH in promise and isinstance(value, list):
        for place, each in enumerate(value):
            yield from breaks(promise[_EACH], each, f"{where}[{place}]")
    elif isinstance(promise, dict) and isinstance(value, dict):
        for key, each in promise.items():
            yield from (
                breaks(each, value[key], f"{where}.{key}") if key in value else [f"{where}.{key} is gone"]
            )
    elif isinstance(promise, list) and isinstance(value, list) and len(promise) == len(value):
        for place, each in enumerate(value):
            yield from breaks(promise[place], each, f"{where}[{place}]")
    elif isinstance(promise, str) and promise in _TYPES:
        if not isinstance(value, _TYPES[promise]):
            yield f"{where} was {promise}, and is {value!r:.200}"
    elif promise != value or type(promise) is not type(value):
        yield f"{where} was {promise!r:.200}, and is {value!r:.200}"


@cache
def _answers(topic):
    path = SAMPLES / "answers" / f"{topic}.json"
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


def recorded(name, make):
    """What the release gave under `topic/name`. `make` is called only to record it."""
    topic, _, key = name.partition("/")
    answers = _answers(topic)
    if RECORDING:
        answers[key] = json.loads(json.dumps(make()))
        lines = (f"{json.dumps(k)}: {json.dumps(answers[k], ensure_ascii=False)}" for k in sorted(answers))
        (SAMPLES / "answers" / f"{topic}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    return answers[key]


def as_released(name, value, loose=(), pin=None):
    """Asserts that the value keeps the release's promise, and returns it."""
    promise = recorded(name, lambda: pin(value) if pin else pinned(value, loose))
    broken = list(breaks(promise, json.loads(json.dumps(value)), name))
    assert not broken, "\n".join(broken[:20])
    return value


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
