"""The languages besides English. Each is one gettext file in this folder, such as de.po."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from pipsight.scoring.language import ENGLISH, Language

FOLDER = Path(__file__).parent


def codes() -> tuple[str, ...]:
    return tuple(_files(FOLDER))


def language(code: str) -> Language:
    return _load(_files(FOLDER)[code]) if code in codes() else ENGLISH


def first_known(tags: Iterable[str]) -> Language:
    """Of the languages that someone reads, best first. "de-CH" gets German."""
    known = {code.lower(): code for code in (ENGLISH.code, *codes())}
    wanted = (each for tag in map(str.lower, tags) for each in (tag, tag.partition("-")[0]))
    return next((language(known[each]) for each in wanted if each in known), ENGLISH)


def compiled(code: str, only: str = "") -> dict[str, Any]:
    """A language as JSON. `only` is a pattern for the source files whose messages are wanted."""
    return _compile(_files(FOLDER)[code], only)


def page_script(code: str) -> str:
    """What static/js/lib/language.js translates with."""
    return f"window.pipsightLanguage = {json.dumps(compiled(code, r'[.]js$'), ensure_ascii=False)};\n"


@cache
def _files(folder: Path) -> dict[str, Path]:
    """The phone app has each as JSON, which is compiled when the app is built."""
    return {path.stem: path for path in sorted(folder.iterdir()) if path.suffix in (".po", ".json")}


@cache
def _load(path: Path) -> Language:
    return Language(**(_compile(path, "") if path.suffix == ".po" else json.loads(path.read_bytes())))


@cache
def _compile(path: Path, only: str) -> dict[str, Any]:
    from .compiling import compile_catalogue  # The phone has no Babel.

    return compile_catalogue(path, only)
