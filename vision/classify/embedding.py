"""An embedding as it is stored: the fingerprint of the network that made it, then a byte a dimension."""

from collections.abc import Iterable

import numpy as np

from pipsight.vision.imaging.boxes import Boxes

FINGERPRINT_BYTES = 3
"""So few that a 32-bit float holds them exactly."""
_SCALE = 127


def packed(fingerprint: int, embedding: Boxes) -> bytes:
    header = (fingerprint % 256**FINGERPRINT_BYTES).to_bytes(FINGERPRINT_BYTES)
    return header + bytes((embedding * _SCALE).round().astype(np.int8).tobytes())


def similarities(appearance: bytes, others: Iterable[bytes]) -> Boxes:
    """The cosine with each of the others, or -1 with one that another network made."""
    header, size = appearance[:FINGERPRINT_BYTES], len(appearance)
    opposite = header + (-np.frombuffer(appearance, np.int8)[FINGERPRINT_BYTES:]).tobytes()
    rows = [each if len(each) == size and each.startswith(header) else opposite for each in others]
    vectors = np.frombuffer(b"".join([appearance, *rows]), np.int8).reshape(-1, size)[:, FINGERPRINT_BYTES:]
    return np.asarray(vectors[1:].astype(float) @ vectors[0] / _SCALE**2)
