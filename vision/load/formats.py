"""Tells a file's format from its first bytes, and holds the limits on its size. It needs no decoder."""

from pipsight.vision.load.errors import BadPhoto, PhotoTooLarge

MOST_BYTES = 200_000_000
MOST_JPEG_PIXELS = 210_000_000
MOST_OTHER_PIXELS = 64_000_000
LONGEST_SIDE = 65_535
HEADER_BYTES = 256

_ACCEPTED = "Use JPEG, PNG, WebP, AVIF, TIFF, BMP or HEIC."
_SIGNATURES = {
    "JPEG": (b"\xff\xd8\xff",),
    "PNG": (b"\x89PNG",),
    "TIFF": (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),
    "BMP": (b"BM",),
}
_BRANDS = {"AVIF": (b"avif", b"avis"), "HEIC": (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1")}


def format_of(data: bytes) -> str:
    """The format's name, by the content alone: a file's extension is often wrong."""
    if not data:
        raise BadPhoto(f"The file is empty. {_ACCEPTED}")
    for kind, signatures in _SIGNATURES.items():
        if data.startswith(signatures):
            return kind
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return "WebP"
    if data[4:8] == b"ftyp":
        listed = data[8 : min(int.from_bytes(data[:4]), HEADER_BYTES)]
        for kind, brands in _BRANDS.items():
            if any(brand in listed for brand in brands):
                return kind
    raise BadPhoto(f"This is not an image that Pipsight reads. {_ACCEPTED}")


def check_byte_count(count: int) -> None:
    if count > MOST_BYTES:
        raise PhotoTooLarge(f"The file is too large: the limit is {MOST_BYTES // 10**6} MB.")


def check_size(kind: str, width: int, height: int) -> None:
    limit = MOST_JPEG_PIXELS if kind == "JPEG" else MOST_OTHER_PIXELS
    if width * height > limit or max(width, height) > LONGEST_SIDE:
        raise PhotoTooLarge(
            f"This {kind} is too large at {width} by {height} pixels: "
            f"the limit is {limit // 10**6} megapixels, and {LONGEST_SIDE} pixels a side."
        )
