"""The part of `cv2` that Pipsight uses, done by OpenCV.js. The app installs this module as `cv2`.

Names and signatures are OpenCV's. A test compares every function with the real one.
"""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .bridge import JsOpenCv, address_of

Mat = NDArray[Any]

BORDER_CONSTANT, BORDER_REPLICATE, BORDER_TRANSPARENT = 0, 1, 5
CHAIN_APPROX_NONE = 1
COLOR_BGRA2BGR, COLOR_RGBA2BGR, COLOR_BGR2GRAY, COLOR_GRAY2BGR = 1, 3, 6, 8
INTER_LINEAR, INTER_CUBIC, INTER_AREA = 1, 2, 3
RETR_EXTERNAL = 0
TERM_CRITERIA_COUNT, TERM_CRITERIA_EPS = 1, 2
TM_CCOEFF_NORMED = 5

_DEPTHS = [np.dtype(each) for each in ("u1", "i1", "u2", "i2", "i4", "f4", "f8")]
_DEPTH_OF = {dtype: depth for depth, dtype in enumerate(_DEPTHS)}
_WORTH_CROPPING = 100_000
_WORTH_SPLITTING, _STRIP_ROWS = 3_000_000, 256
_KERNEL_REACH = 4
_OUTPUT = {"kind": "mat", "output": True}
_OUTPUT_LIST = {"kind": "mats", "output": True}

_js: JsOpenCv


class error(Exception):
    pass


async def connect(js: JsOpenCv) -> None:
    global _js
    await js.load()
    _js = js


def blur(src: Mat, ksize: Sequence[int]) -> Mat:
    return _filter("blur", src, _size(ksize))


def calcOpticalFlowPyrLK(
    prevImg: Mat,
    nextImg: Mat,
    prevPts: Mat,
    nextPts: None,
    winSize: Sequence[int] = (21, 21),
    maxLevel: int = 3,
    criteria: tuple[int, int, float] = (3, 30, 0.01),
) -> tuple[Mat, Mat, Mat]:
    until = dict(zip(("type", "maxCount", "epsilon"), criteria, strict=True))
    settings = _size(winSize), maxLevel, until
    found, status, misfit = _call(
        "calcOpticalFlowPyrLK", prevImg, nextImg, _points(prevPts), _OUTPUT, _OUTPUT, _OUTPUT, *settings
    )
    return found.reshape(prevPts.shape), status, misfit


def convertScaleAbs(src: Mat, alpha: float = 1, beta: float = 0) -> Mat:
    return _filter("convertScaleAbs", src, alpha, beta)


def convexHull(points: Mat) -> Mat:
    return _filter("convexHull", _points(points))


def copyMakeBorder(
    src: Mat, top: int, bottom: int, left: int, right: int, borderType: int, value: Sequence[float] = ()
) -> Mat:
    return _filter("copyMakeBorder", src, top, bottom, left, right, borderType, _scalar(value))


def cornerMinEigenVal(src: Mat, blockSize: int) -> Mat:
    return _filter("cornerMinEigenVal", src, blockSize)


def cvtColor(src: Mat, code: int) -> Mat:
    return _filter("cvtColor", src, code)


def dilate(src: Mat, kernel: Mat) -> Mat:
    return _filter("dilate", src, kernel)


def erode(src: Mat, kernel: Mat) -> Mat:
    return _filter("erode", src, kernel)


def fillPoly(img: Mat, pts: Sequence[Mat], color: Sequence[float]) -> Mat:
    outlines = [np.ascontiguousarray(_points(each)) for each in pts]
    listed = {"kind": "mats", "arrays": [_layout(each) for each in outlines]}
    img[...] = _call("fillPoly", _Changed(img), listed, _scalar(color))[0]
    return img


def findContours(image: Mat, mode: int, method: int) -> tuple[tuple[Mat, ...], Mat]:
    contours, hierarchy = _call("findContours", image, _OUTPUT_LIST, _OUTPUT, mode, method)
    return contours, hierarchy


def flip(src: Mat, flipCode: int) -> Mat:
    return _filter("flip", src, flipCode)


def GaussianBlur(src: Mat, ksize: Sequence[int], sigmaX: float) -> Mat:
    return _filter("GaussianBlur", src, _size(ksize), sigmaX)


def invertAffineTransform(M: Mat) -> Mat:
    """It is called for every crop, and is less work than a call to JavaScript."""
    (a, b, x), (c, d, y) = M.tolist()
    scale = 1 / determinant if (determinant := a * d - b * c) else 0
    a, b, c, d = d * scale, -b * scale, -c * scale, a * scale
    return np.array([[a, b, -a * x - b * y], [c, d, -c * x - d * y]], M.dtype)


def matchTemplate(image: Mat, templ: Mat, method: int) -> Mat:
    scores: Mat = _call("matchTemplate", image, templ, _OUTPUT, method)[0]
    return scores


def mean(src: Mat) -> tuple[float, ...]:
    return tuple(map(float, _answer("mean", src)["value"]))


def resize(src: Mat, dsize: Sequence[int], interpolation: int = INTER_LINEAR) -> Mat:
    if src.size > _WORTH_SPLITTING and src.shape[:2] == (2 * dsize[1], 2 * dsize[0]):
        # OpenCV's memory never shrinks, and a picture can be halved in strips with no seam.
        strips = (src[top : top + _STRIP_ROWS] for top in range(0, len(src), _STRIP_ROWS))
        halves = (_filter("resize", x, _size((dsize[0], len(x) // 2)), 0, 0, interpolation) for x in strips)
        return np.concatenate([*halves])
    return _filter("resize", src, _size(dsize), 0, 0, interpolation)


def transpose(src: Mat) -> Mat:
    return _filter("transpose", src)


def warpAffine(
    src: Mat,
    M: Mat,
    dsize: Sequence[int],
    dst: Mat | None = None,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
    borderValue: Sequence[float] = (),
) -> Mat:
    if src.size > _WORTH_CROPPING:
        src, M = _part_in_view(src, M, dsize)
    target = _OUTPUT if dst is None else _Changed(dst)
    warped: Mat = _call("warpAffine", src, target, M, _size(dsize), flags, borderMode, _scalar(borderValue))[
        0
    ]
    if dst is not None and dst.shape == warped.shape:
        dst[...] = warped
    return warped


def warpPerspective(src: Mat, M: Mat, dsize: Sequence[int], dst: Mat, borderMode: int) -> Mat:
    dst[...] = _call("warpPerspective", src, _Changed(dst), M, _size(dsize), INTER_LINEAR, borderMode)[0]
    return dst


def _part_in_view(picture: Mat, transform: Mat, size: Sequence[int]) -> tuple[Mat, Mat]:
    """Only the pixels that a warp reads need be copied to OpenCV's memory."""
    spans = []
    for (across, down, start), length in zip(
        invertAffineTransform(transform).tolist(), picture.shape[1::-1], strict=True
    ):
        corners = [start + across * x + down * y for x in (0, size[0]) for y in (0, size[1])]
        first = min(max(int(min(corners)) - _KERNEL_REACH, 0), length - 1)
        spans.append(slice(first, max(int(max(corners)) + _KERNEL_REACH, first + 1)))
    columns, rows = spans
    shifted = [[a, b, shift + a * columns.start + b * rows.start] for a, b, shift in transform.tolist()]
    return picture[rows, columns], np.array(shifted)


class _Changed:
    """An array that a call both reads and writes."""

    def __init__(self, array: Mat) -> None:
        self.array = array


def _filter(name: str, source: Mat, *settings: object) -> Mat:
    result: Mat = _call(name, source, _OUTPUT, *settings)[0]
    return result


def _call(name: str, *arguments: object) -> list[Any]:
    return [_collect(layout) for layout in _answer(name, *arguments)["outputs"]]


def _answer(name: str, *arguments: object) -> Any:
    written: list[object] = []
    kept_alive = []
    for argument in arguments:
        if isinstance(argument, np.ndarray | _Changed):
            changed = isinstance(argument, _Changed)
            kept_alive.append(np.ascontiguousarray(getattr(argument, "array", argument)))
            written.append({"kind": "mat", "array": _layout(kept_alive[-1]), "output": changed})
        else:
            written.append(argument)
    answer = json.loads(_js.call(name, _to_json(written)))
    if "error" in answer:
        raise error(answer["error"])
    return answer


_to_json = json.JSONEncoder(default=lambda number: number.item()).encode


def _layout(array: Mat) -> tuple[int, ...]:
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    return address_of(array), array.nbytes, rows, columns, _DEPTH_OF[array.dtype], channels


def _collect(layout: Any) -> Any:
    if isinstance(layout, dict):
        return tuple(_collect(each) for each in layout["mats"])
    rows, columns, depth, channels = layout
    array = np.empty((rows, columns, channels) if channels > 1 else (rows, columns), _DEPTHS[depth])
    _js.collect(address_of(array))
    return array


def _points(points: Mat) -> Mat:
    return points.reshape(-1, 1, 2)


def _size(size: Sequence[int]) -> dict[str, int]:
    return {"width": size[0], "height": size[1]}


def _scalar(values: Sequence[float]) -> list[float]:
    return [*values, 0, 0, 0, 0][:4]
