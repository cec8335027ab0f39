"""Puts pages and JSON into the language of the device that asks. Until here every text is English."""

import re
from collections.abc import Iterable

from flask import Flask, has_request_context, request
from markupsafe import Markup, escape

from pipsight.scoring.language import ENGLISH, Language, is_translatable, meaning, plural, translated
from pipsight.scoring.phrases import Phrase, Value, listed, shown_name
from pipsight.webui import languages

COOKIE = "pipsight-language"
"""The choice in Settings. static/js/sheets/language.js sets it."""

_ESCAPED_TAG = re.compile(r"&lt;(/?(?:a|b|em|small|strong))&gt;")


def device_language() -> Language:
    if not has_request_context():
        return ENGLISH
    accepted = (tag for tag, quality in request.accept_languages if quality)
    return languages.first_known([request.cookies.get(COOKIE, ""), *accepted])


def translate_templates(app: Flask) -> None:
    app.jinja_env.finalize = _shown
    app.jinja_env.filters["naming"] = _naming
    app.jinja_env.filters["shown_name"] = lambda name: shown_name(name, device_language())
    app.jinja_env.globals.update(
        tr=_tr,
        plural=plural,
        meaning=meaning,
        listed=listed,
        number=lambda number, style="": device_language().number(number, style),
        language=lambda: device_language().code,
        languages=languages.codes,
    )


def _shown(value: object) -> object:
    text = value.worded() if isinstance(value, Phrase) else value
    return translated(text, device_language()) if is_translatable(text) else value


def _naming(sentence: object, names: Iterable[str]) -> Markup:
    """Keeps a browser that may translate the page from translating the players' names in a sentence."""
    text = str(_shown(sentence))
    first = request.accept_languages.best
    if not first or first.partition("-")[0].lower() == device_language().code:
        return escape(text)
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    runs = re.split(rf"(?<!\w)({any_name})(?!\w)", text)
    name = Markup('<span translate="no">{}</span>')
    return Markup().join(name.format(run) if at % 2 else run for at, run in enumerate(runs))


def _tr(template: str, /, **values: Value) -> Markup:
    """A message may have a few plain tags, and `<a>` leads to the value `href`. All else is escaped."""
    language = device_language()
    markup = _ESCAPED_TAG.sub(r"<\1>", str(escape(language.template(template))))
    gaps = Phrase(template, values).gaps((), language)
    return Markup(markup.replace("<a>", '<a href="{href}">')).format_map(gaps)
