"""A made-up language: three plural forms, texts 40% longer, and no plain letter, so that English shows."""

import math
import re
import shutil
import string

from pipsight.webui import languages
from tests.languages.catalogues import MARKUP, new_catalogue, write
from tests.languages.extraction import source_catalogue

CODE = "ru"
"""Borrowed for its plural rule, and because what a browser writes in it has no Latin letters either."""

_MARKED = str.maketrans(string.ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
_FORM_MARKS = "¹²³"
_LONGER_BY = 0.4


def pseudo(english, form=None):
    """A template in the made-up language. Its gaps and tags stay as they are."""
    text = re.sub(rf"{MARKUP.pattern}|([A-Za-z]+)", lambda run: _word(run[1]) if run[1] else run[0], english)
    words = MARKUP.sub("", english)
    short = math.ceil(len(words) * (1 + _LONGER_BY)) - len(MARKUP.sub("", text))
    padding = "".join(" " if at % 6 == 0 else "ø" for at in range(short)) if short > 1 else "ø" * short
    return text + padding.rstrip() + ("" if form is None else _FORM_MARKS[form])


def _word(word):
    return (word + word[-1] * round(len(word) * _LONGER_BY)).translate(_MARKED)


def english_in(text, names=()):
    """The words that bypassed the catalogue."""
    return sorted(set(re.findall(r"[A-Za-z]{2,}", text)) - {"Pipsight", *names})


def write_pseudo(folder):
    """Beside the real languages."""
    for path in languages.FOLDER.glob("*.po"):
        shutil.copy(path, folder)
    catalogue = new_catalogue(CODE)
    for each in source_catalogue():
        if each.pluralizable:
            one, many = each.id
            # The first form is also that of 21, so it needs every gap.
            first = one if set(MARKUP.findall(one)) == set(MARKUP.findall(many)) else many
            forms = pseudo(first, 0), pseudo(many, 1), pseudo(many, 2)
            catalogue.add(each.id, forms, each.locations)
        elif each.id:
            catalogue.add(each.id, pseudo(each.id), each.locations, context=each.context)
    write(folder / f"{CODE}.po", catalogue)
    return folder
