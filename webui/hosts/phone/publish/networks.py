"""Spares the browser ONNX Runtime's `Cast`, which is one function of half a megabyte.

Once it has run over a picture, Chromium optimises it, at a cost of seconds and of 100 MB at every start.
`DequantizeLinear` with a scale of one gives the very same numbers. The `onnx` package is only for training,
so this edits the file's protocol buffers itself.
"""

import struct
from collections.abc import Iterator

_GRAPH = 7
_NODE, _INITIALIZER = 1, 5
_INPUT, _OUTPUT, _OPERATOR = 1, 2, 4
_TENSOR_OF_FLOATS, _TENSOR_NAME, _TENSOR_BYTES = b"\x10\x01", 8, 9
_SCALE = b"scale of pixels"


def without_cast(model: bytes) -> bytes:
    """The same network, in which `DequantizeLinear` turns the pixels to floats."""
    return b"".join(
        _field(number, b"".join(_graph_without_cast(value))) if number == _GRAPH else whole
        for number, value, whole in _fields(model)
    )


def _graph_without_cast(graph: bytes) -> Iterator[bytes]:
    pixels = b"pixels"
    for number, value, whole in _fields(graph):
        node = {key: text for key, text, _ in _fields(value)} if number == _NODE else {}
        operator = node[_OPERATOR] if node.get(_INPUT) == pixels else None
        if operator == b"Transpose":
            pixels = node[_OUTPUT]
        if operator != b"Cast":
            yield whole
            continue
        new = (_INPUT, pixels), (_INPUT, _SCALE), (_OUTPUT, node[_OUTPUT]), (_OPERATOR, b"DequantizeLinear")
        yield _field(_NODE, b"".join(_field(*each) for each in new))
        scale = _field(_TENSOR_NAME, _SCALE) + _field(_TENSOR_BYTES, struct.pack("<f", 1))
        yield _field(_INITIALIZER, _TENSOR_OF_FLOATS + scale)


def _fields(message: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each field's number, content and whole encoding. Models, graphs and nodes hold no floats themselves."""
    end = 0
    while (start := end) < len(message):
        key, end = _varint_at(message, start)
        size, content = _varint_at(message, end)
        end = content + (size if key & 7 == 2 else 0)
        yield key >> 3, message[content:end], message[start:end]


def _varint_at(message: bytes, start: int) -> tuple[int, int]:
    end = next(at + 1 for at in range(start, len(message)) if message[at] < 128)
    return sum((byte & 127) << 7 * place for place, byte in enumerate(message[start:end])), end


def _field(number: int, content: bytes) -> bytes:
    return _varint(number << 3 | 2) + _varint(len(content)) + content


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
