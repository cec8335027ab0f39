"""JSON from outside, parsed within limits and read one typed field at a time."""

import json
import re
from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar

from pipsight.service import limits
from pipsight.service.errors import BadRequest, Malformed

Value = TypeVar("Value")

_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_SURROGATE = re.compile("[\ud800-\udfff]")
_LARGEST_INTEGER = 2**63 - 1


class Fields:
    """A JSON object. A field that is null counts as left out."""

    def __init__(self, raw: object, what: str = "The body") -> None:
        if not isinstance(raw, dict):
            raise Malformed(f"{what} must be a JSON object.")
        self.raw: Mapping[str, Any] = raw

    def optional(self, name: str, kind: type[Value]) -> Value | None:
        value = self.raw.get(name)
        if value is not None and type(value) is not kind:
            raise BadRequest(f'"{name}" must be {_KINDS[kind]}.')
        return value

    def required(self, name: str, kind: type[Value]) -> Value:
        value = self.optional(name, kind)
        if value is None:
            raise BadRequest(f'"{name}" is missing: it must be {_KINDS[kind]}.')
        return value

    def text(self, name: str) -> str:
        return self.required(name, str)

    def optional_text(self, name: str) -> str | None:
        return self.optional(name, str)

    def integer(self, name: str) -> int:
        return self.required(name, int)

    def list_of(self, name: str, kind: type[Value]) -> list[Value]:
        items = self.required(name, list)
        if any(type(item) is not kind for item in items):
            raise BadRequest(f'Each item of "{name}" must be {_KINDS[kind]}.')
        return items


def parse_json(data: bytes, checked: bool = True) -> Fields:
    """Unless it is `checked`, the caller runs `check_values` on each part, and a bad byte spoils only one."""
    try:
        text = data.decode(json.detect_encoding(data), "strict" if checked else "surrogateescape")
        parsed = json.loads(text, parse_float=_whole_if_it_is, parse_constant=_refuse_constant)
    except RecursionError:
        _refuse_depth()
    except json.JSONDecodeError as error:
        raise Malformed(f"The body is not JSON: {error}.") from None
    except ValueError:
        raise Malformed("The body is not JSON in UTF-8 with numbers of an ordinary size.") from None
    if checked:
        check_values(parsed)
    return Fields(parsed)


def check_values(value: object, depth: int = 1) -> None:
    """Refuse what Python parses but SQLite or UTF-8 cannot hold."""
    if isinstance(value, dict | list):
        if depth > limits.JSON_DEPTH:
            _refuse_depth()
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            check_values(item, depth + 1)
    elif isinstance(value, str):
        if _SURROGATE.search(value):
            raise Malformed("The JSON holds a bad byte or half of a surrogate pair, which is not text.")
    elif isinstance(value, int | float) and abs(value) > _LARGEST_INTEGER:
        raise Malformed("The JSON holds a number too large to mean anything here.")


def _whole_if_it_is(text: str) -> float:
    """Some languages write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _refuse_depth() -> NoReturn:
    raise Malformed(f"The JSON is nested too deeply: the limit is {limits.JSON_DEPTH} levels.") from None


def _refuse_constant(name: str) -> NoReturn:
    raise Malformed(f"{name} is not JSON: send an ordinary number.")
