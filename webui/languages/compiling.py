"""Makes a gettext file, and what Babel knows of its language, into the fields of a `Language`."""

import gettext
import re
from pathlib import Path
from typing import Any

from babel import Locale, numbers
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

from pipsight.scoring.language import FORMS_LISTED, message_key


def compile_catalogue(path: Path, only: str) -> dict[str, Any]:
    """A message that is unfinished is left out, and so shows in English."""
    catalogue, locale = read_catalogue(path), Locale.parse(path.stem, sep="-")
    return {
        "code": path.stem,
        "messages": {
            key_of(message): forms_of(message.string)
            for message in catalogue
            if message.id and not message.fuzzy and all(forms_of(message.string))
            if not only or any(re.search(only, file) for file, _ in message.locations)
        },
        "forms": plural_forms(catalogue),
        "symbols": {
            ".": numbers.get_decimal_symbol(locale),
            ",": numbers.get_group_symbol(locale),
            "%": numbers.format_percent(0, locale=locale).replace("0", ""),
        },
    }


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def plural_forms(catalogue: Catalog) -> list[int]:
    return list(map(gettext.c2py(catalogue.plural_expr), range(FORMS_LISTED)))


def key_of(message: Message) -> str:
    one, *many = forms_of(message.id)
    return message_key(one, many[0] if many else None, message.context)


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]
