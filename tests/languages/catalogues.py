"""Brings a language's file up to date with the source, and says what is wrong in it."""

import re

from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import write_po

from pipsight.webui.languages.compiling import forms_of, key_of, plural_forms, read_catalogue
from tests.languages.extraction import GAP

MARKUP = re.compile(rf"{GAP.pattern}|</?\w+>")
_NUMBER = {"{n}", "{n:,}"}


def new_catalogue(code):
    header = "# A translation of Pipsight. docs/development.md says how to keep it up to date."
    catalogue = Catalog(Locale.parse(code, sep="-"), header_comment=header, project="Pipsight", fuzzy=False)
    # French and Spanish have a third form for whole millions, which no game counts to.
    if set(plural_forms(catalogue)) == {0, 2}:
        catalogue.mime_headers = [("Plural-Forms", f"nplurals=2; plural=({catalogue.plural_expr}) != 0;")]
    return catalogue


def update(path, source):
    """A reworded message keeps its old translation, marked fuzzy. An unused one goes."""
    catalogue = read_catalogue(path) if path.exists() else new_catalogue(path.stem)
    catalogue.update(source, update_creation_date=False)
    write(path, catalogue)


def write(path, catalogue):
    for message in catalogue:
        message.flags &= {"fuzzy"}
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def faults(path, source):
    catalogue = read_catalogue(path)
    own, wanted = ({key_of(each): each for each in side if each.id} for side in (catalogue, source))
    found = [f"unused: {message.id!r}" for key, message in own.items() if key not in wanted]
    rule = plural_forms(catalogue)
    for key, english in wanted.items():
        if fault := _fault(own.get(key), english, rule):
            found.append(f"{fault}: {english.id!r}")
    return found


def _fault(message, english, rule):
    forms = forms_of(message and message.string)
    if not all(forms) or (english.pluralizable and len(forms) <= max(rule)):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    # The files decide which messages the scripts are sent.
    if {file for file, _ in english.locations} - {file for file, _ in message.locations}:
        return "moved"
    last = forms_of(english.id)[-1]
    wanted = set(MARKUP.findall(last))
    for at, form in enumerate(forms):
        markup = set(MARKUP.findall(form))
        # A form that is for one number alone may spell it out.
        may_go = _NUMBER if english.pluralizable and rule.count(at) <= 1 else set()
        may_come = _NUMBER if english.pluralizable else set()
        if wanted - markup - may_go or markup - wanted - may_come or _braces(form) != _braces(last):
            return "other gaps or tags"
    return None


def _braces(text):
    return re.findall("[{}]", MARKUP.sub("", text))
