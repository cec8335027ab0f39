"""What cameras, light and compression do to a picture."""

import cv2
import numpy as np

from models.training.render.grounds import Pixels
from models.training.render.rng import Floats, Rng

_GRAIN = np.random.default_rng(1).standard_normal((256, 256, 3), dtype=np.float32)
_LEVELS = np.linspace(0, 1, 256)[:, None]


def recoloured(rng: Rng, pixels: Pixels) -> Pixels:
    """Mostly well exposed: networks that must find dice in murk see them in every smudge."""
    levels = np.sort(pixels[::4, ::4], axis=None, kind="stable")
    brightest = float(levels[len(levels) * 99 // 100]) + 5
    if rng.one_in(8):
        pixels = np.ascontiguousarray(pixels[..., rng.sample(range(3), 3)])
    if rng.one_in(2):
        saturation = 0 if rng.one_in(10) else rng.uniform(0.5, 1.4)
        pixels = cv2.transform(pixels, np.eye(3) * saturation + (1 - saturation) / 3)
    gain = rng.spread(0.4, 1.8) if rng.one_in(7) else rng.spread(0.85, 1.35)
    lift = min(max(rng.uniform(130, 235) / brightest, 1), 3)
    balance = np.exp([rng.gauss(0, 0.08), 0, rng.gauss(0, 0.06)])
    haze = rng.uniform(0, 0.2) if rng.one_in(5) else rng.uniform(-0.05, 0.03)
    curve = haze + (1 - haze) * (_LEVELS * lift) ** rng.spread(0.75, 1.45) * gain * balance
    return cv2.LUT(pixels, (curve.clip(0, 1) * 255).astype(np.uint8)[None])


def shaken(rng: Rng, pixels: Pixels, length: float) -> Pixels:
    size = 2 * int(length / 2) + 3
    along = np.linspace(-length / 2, length / 2, 24)[:, None] * rng.direction()[:2] + size // 2
    streak = np.zeros((size, size), np.float32)
    np.add.at(streak, tuple(along.round().astype(int).T), 1 / 24)
    return cv2.filter2D(pixels, -1, streak)


def glared(rng: Rng, pixels: Pixels, middle: Floats, radius: float) -> Pixels:
    """A lamp's reflection, which washes out what lies under it."""
    rows, columns = np.ogrid[: pixels.shape[0], : pixels.shape[1]]
    away = np.hypot(columns + 0.5 - middle[0], (rows + 0.5 - middle[1]) * rng.spread(0.75, 1.5)) / radius
    cover = (rng.uniform(0.8, 2.2) * np.exp(-(away**2))).clip(0, 1)[..., None]
    return (pixels + cover * (rng.uniform(235, 255) - pixels)).astype(np.uint8)


def noisy(rng: Rng, pixels: Pixels, strength: float) -> Pixels:
    height, width = pixels.shape[:2]
    grain = _GRAIN if max(height, width) < 192 else np.tile(_GRAIN, (height // 256 + 2, width // 256 + 2, 1))
    top, left = rng.randrange(64), rng.randrange(64)
    grain = grain[top : top + height, left : left + width]
    return (pixels + strength * (grain if rng.one_in(2) else grain[..., :1])).clip(0, 255).astype(np.uint8)


def compressed(pixels: Pixels, quality: int) -> Pixels:
    encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))


def degraded(rng: Rng, pixels: Pixels, harshness: float) -> Pixels:
    """Blur, noise, sharpening and compression, with blur up to about `harshness` pixels."""
    if rng.one_in(2.5):
        pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.3, max(harshness, 0.4)))
    elif rng.one_in(6):
        pixels = shaken(rng, pixels, rng.uniform(1, 1 + 3.5 * harshness))
    if rng.one_in(1.7):
        pixels = noisy(rng, pixels, rng.spread(1, 7))
    if rng.one_in(3.5):
        amount = rng.uniform(0.3, 1.3)
        pixels = cv2.addWeighted(pixels, 1 + amount, cv2.GaussianBlur(pixels, (0, 0), 1.2), -amount, 0)
    return compressed(pixels, rng.randint(35, 95)) if rng.one_in(2) else pixels
