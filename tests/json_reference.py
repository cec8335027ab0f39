"""The reference for the JSON, made from the `TypedDict`s and their docstrings."""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from types import NoneType
from typing import Literal, get_args, get_origin, is_typeddict

from pipsight.scoring.coach.shapes import ReviewJson
from pipsight.scoring.games.bunco_night.night import NightCard
from pipsight.scoring.games.offers import ChoiceJson
from pipsight.scoring.match.shapes import CorrectionJson, PositionJson, StepJson
from pipsight.service.camera.camera import CameraStatusJson
from pipsight.service.game import GameJson, Summary
from pipsight.service.history.imports import Imported
from pipsight.service.history.pairs import Rival
from pipsight.service.history.queries import Statistics
from pipsight.service.history.records import BookJson
from pipsight.service.nights import RoomJson
from pipsight.service.throws import shapes
from pipsight.vision.reading import Doubt, ReadingJson
from pipsight.vision.watch.throw import ThrowJson
from tests.script_types import keys

TITLES = {
    GameJson: "A state",
    PositionJson: "A position",
    ChoiceJson: "A choice",
    StepJson: "A step",
    CorrectionJson: "A preview",
    ReadingJson: "A reading",
    ThrowJson: "A throw",
    shapes.OutcomeJson: "An outcome",
    shapes.QuestionJson: "A question",
    shapes.AnswerJson: "An answer",
    shapes.SightJson: "A view",
    CameraStatusJson: "A status",
    ReviewJson: "A review",
    Summary: "A summary",
    Statistics: "Statistics",
    Rival: "A rival",
    BookJson: "Records",
    Imported: "An import",
    RoomJson: "A room",
    NightCard: "A night's card",
}
"""Each has a section. Any other shape is described where it first occurs."""


def json_reference():
    described = set()
    sections = []
    for shape, title in TITLES.items():
        lead, items = _outline(shape, described)
        sections.append("\n".join([f"\n## {title}\n", _wrapped(lead), *[""] * bool(items), *items, ""]))
    return "".join(sections) + f"\n## Doubts\n\n{_wrapped(_values(Doubt))}\n"


def _outline(shape, described, depth=0):
    """A paragraph with the keys that need no words, and the lines of a list of the others."""
    hints, plain, items = keys(shape), [], []
    for key, owner, words in _own_keys(shape):
        name, inner = _code(key + _marks(hints[key], key in shape.__optional_keys__)), _innermost(hints[key])
        if inner in TITLES:
            name, inner = _link(name, inner), None
        sentences, below = [], []
        if (owner, key) not in described:
            described.add((owner, key))
            lead, below = _outline(inner, described, depth + 1) if is_typeddict(inner) else ("", [])
            sentences = [each for each in (words, lead, _values(inner)) if each]
        if sentences or below:
            line = f"{name}: {' '.join(sentences)}".replace(": Keys:", " has")
            items += [_wrapped(line, "  " * depth + "- "), *below]
        else:
            plain.append(name)
    inherited = [f"those of {_link(TITLES[base].lower(), base)}" for base in _titled_bases(shape)]
    about = "" if shape in described else _docstring(shape)
    described.add(shape)
    listed = f"Keys: {', '.join(inherited + plain)}." if inherited or plain else ""
    return f"{about} {listed}".strip(), items


def _source(shape):
    return ast.parse(inspect.getsource(shape)).body[0]


def _docstring(shape):
    return ast.get_docstring(_source(shape)) or ""


def _bases(shape):
    """Before Python 3.12, a `TypedDict` does not remember them."""
    found = (getattr(sys.modules[shape.__module__], base.id) for base in _source(shape).bases)
    return [base for base in found if is_typeddict(base)]


def _titled_bases(shape):
    return [each for base in _bases(shape) for each in ([base] if base in TITLES else _titled_bases(base))]


def _own_keys(shape):
    """Each key that no other section has, with the class that declares it and the docstring below it."""
    for base in _bases(shape):
        if base not in TITLES:
            yield from _own_keys(base)
    for line, after in pairwise([*_source(shape).body, None]):
        if isinstance(line, ast.AnnAssign):
            yield line.target.id, shape, after.value.value if isinstance(after, ast.Expr) else ""


def _innermost(hint):
    parts = [part for part in get_args(hint) if part not in (NoneType, ...)]
    return _innermost(parts[-1]) if parts and get_origin(hint) is not Literal else hint


def _marks(hint, optional=False):
    if NoneType in get_args(hint):
        return _marks(get_args(hint)[0]) + "?"
    return "[]" * (get_origin(hint) in (list, tuple, Sequence)) + "?" * optional


def _values(hint):
    values = get_args(hint) if get_origin(hint) is Literal else ()
    if isinstance(hint, type) and issubclass(hint, Enum):
        values = [each.value for each in hint]
    return f"{', '.join(map(_code, values[:-1]))} or {_code(values[-1])}." if values else ""


def _code(text):
    return f"`{text}`"


def _link(text, shape):
    return f"[{text}](#{re.sub(r'[^a-z ]', '', TITLES[shape].lower()).replace(' ', '-')})"


def _wrapped(text, bullet=""):
    indents = {"initial_indent": bullet, "subsequent_indent": " " * len(bullet)}
    return textwrap.fill(" ".join(text.split()), 120, break_on_hyphens=False, **indents)
