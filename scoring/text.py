"""Text as editors and shells save it: UTF-8, UTF-16 with its byte-order mark, or Windows-1252."""

import codecs
import io
from typing import cast

UNDECODED = "\udcff"
"""Stands for bytes that are none of these. No text that was decoded well holds it."""


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    failed = cast(UnicodeDecodeError, error)
    text = failed.object[failed.start : failed.end].decode("cp1252", "replace").replace("\ufffd", UNDECODED)
    return text if failed.encoding == "utf-8" else UNDECODED, failed.end


codecs.register_error("pipsight-1252", _as_windows_1252)


def open_text(source: bytes | io.BufferedReader) -> io.TextIOWrapper:
    """It decodes as it goes, since a pipe's moves are played as they arrive."""
    stream = io.BufferedReader(io.BytesIO(source)) if isinstance(source, bytes) else source
    utf16 = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(stream, "utf-16" if utf16 else "utf-8-sig", "pipsight-1252")
