"""The body and the query of the request being served, within the stated limits."""

import re

from flask import request

from pipsight.service import limits
from pipsight.service.errors import BadRequest, TooLarge
from pipsight.service.fields import Fields, parse_json

_YES_OR_NO = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def json_body(most_bytes: int = limits.JSON_BYTES) -> Fields:
    return parse_json(_body(most_bytes))


def file_body() -> bytes:
    return _body(limits.UPLOAD_BYTES)


def optional_json_body() -> Fields:
    """For a route that needs no body, and so ignores one that is no JSON object."""
    try:
        return json_body()
    except BadRequest:
        return Fields({})


def image_body() -> bytes:
    data = _body(limits.UPLOAD_BYTES)
    if not data:
        raise BadRequest("The photo is empty. Take it again.", "Send the bytes of a photo as the body.")
    if request.mimetype == "multipart/form-data":
        raise BadRequest(
            "The photo could not be read, because it came inside a form.",
            "Send the photo's own bytes as the body (curl: --data-binary @FILE).",
        )
    return data


def _too_large(most_bytes: int) -> TooLarge:
    megabytes, rest = divmod(most_bytes, limits.MEGABYTE)
    if rest:
        return TooLarge("This is too large: the limit is {size} kB.", size=most_bytes // 1024)
    return TooLarge("This is too large: the limit is {size} MB.", size=megabytes)


def query_number(name: str, least: int = 0, most: int = 10**9) -> int | None:
    text = request.args.get(name, "").strip()
    if not text:
        return None
    if not re.fullmatch("[0-9]{1,10}", text) or not least <= int(text) <= most:
        raise BadRequest(f'"{name}" must be a whole number from {least} to {most:,}.')
    return int(text)


def query_flag(name: str) -> bool | None:
    text = request.args.get(name, "").strip().lower()
    if text and text not in _YES_OR_NO:
        raise BadRequest(f'"{name}" must be yes or no.')
    return _YES_OR_NO.get(text)


def query_text(name: str) -> str:
    text = request.args.get(name)
    if not text:
        raise BadRequest(f'"{name}" is missing from the query: add ?{name}=...')
    return text


def request_id(given: object) -> str | None:
    """The id by which a client makes a retry count once."""
    if given is None or given == "":
        return None
    if type(given) not in (str, int) or len(str(given)) > limits.REQUEST_ID_LENGTH:
        raise BadRequest(f'"id" must be text of at most {limits.REQUEST_ID_LENGTH} characters.')
    return str(given)


def _body(most_bytes: int) -> bytes:
    if (request.content_length or 0) > most_bytes:
        raise _too_large(most_bytes)
    # A body of no stated length is read only until it is known to be too large.
    request.max_content_length = most_bytes + 1
    data = request.get_data(cache=False)
    if len(data) > most_bytes:
        raise _too_large(most_bytes)
    return data
