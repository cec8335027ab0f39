"""Runs the networks and decodes pictures in the browser."""

import json
import re
import weakref
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipsight.scoring.phrases import tr
from pipsight.service.errors import Busy
from pipsight.vision.inference import Network
from pipsight.vision.load import BadPhoto, Photo, PhotoSource, Pixels, open_photo
from pipsight.vision.load.errors import check_file
from pipsight.vision.load.photo import shrunk

from . import opencv
from .bridge import Bridge, JsPictures, address_of

_FRAME = re.compile(rb"frame ([0-9]{1,9})")
"""The body of a request whose picture the page has handed over already decoded."""


class BrowserRuntime:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    async def load(self) -> None:
        await opencv.connect(self._bridge.opencv)

    def network(self, path: Path, outputs: int, **sample: NDArray[Any]) -> Network:
        self._bridge.loadNetwork(path.name)
        return _BrowserNetwork(self._bridge, path.name)

    async def open(self, source: PhotoSource) -> Photo:
        if not isinstance(source, bytes):
            return open_photo(source)
        pictures = self._bridge.pictures
        if (frame := _FRAME.fullmatch(source)) and (number := pictures.take(int(frame[1]))):
            return _Picture(pictures, number).photo()
        check_file(source)
        file = np.frombuffer(source, np.uint8)
        number = await pictures.decode(address_of(file), len(file))
        if not number:
            raise BadPhoto(
                tr(
                    "This is not an image that this browser opens, or it is cut off. "
                    "Take the photo from here, or save it as JPEG."
                )
            )
        picture = _Picture(pictures, number)
        check_file(source, *picture.size)
        return picture.photo()


class _Picture:
    """The browser holds the pixels, already upright, until this ends or has taken all of them."""

    def __init__(self, pictures: JsPictures, number: int) -> None:
        self._pictures, self._number = pictures, number
        self.size = pictures.width(number), pictures.height(number)
        self._close = weakref.finalize(self, pictures.close, number)
        self._whole: Pixels | None = None

    def photo(self) -> Photo:
        return Photo(self.size, self._pixels)

    def _pixels(self, reduction: int) -> Pixels:
        if self._whole is not None:
            return shrunk(self._whole, reduction)
        width, height = (ceil(length / reduction) for length in self.size)
        pixels = np.empty((height, width, 3), np.uint8)
        self._pictures.read(self._number, reduction, address_of(pixels))
        if reduction == 1:
            self._whole = pixels
            self._close()
        return pixels


class _BrowserNetwork:
    def __init__(self, bridge: Bridge, model: str) -> None:
        self._bridge, self._model = bridge, model

    async def __call__(self, pixels: NDArray[Any], **more: NDArray[Any]) -> NDArray[Any]:
        inputs = {name: np.ascontiguousarray(array) for name, array in {"pixels": pixels, **more}.items()}
        listed = [(name, x.dtype.char, x.shape, address_of(x), x.nbytes) for name, x in inputs.items()]
        try:
            tensor = await self._bridge.runNetwork(self._model, json.dumps(listed))
        except Exception as error:  # Whatever JavaScript threw.
            raise Busy(
                "This phone could not read the picture. Try again, or tap the dice in.", str(error)
            ) from error
        output = np.empty(tuple(tensor.dims), tensor.type)
        tensor.data.assign_to(output.reshape(-1))
        self._bridge.discard(tensor.data)
        return output
