"""What the terrain's steps share: filters that go round the globe, and the writer of tile pyramids."""
import io
import shutil
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .files import output
from .packages import DATA

Pixels = NDArray[np.float32]
Encoder = Callable[[Pixels], Image.Image]


def blurred(pixels: Pixels, reach: int, rounds: int = 2) -> Pixels:
    """Repeated means over a square of 2 x reach + 1."""
    for axis in (0, 1) * rounds:
        rows = np.moveaxis(pixels, axis, 0)
        margins = [(reach, reach)] + [(0, 0)] * (rows.ndim - 1)
        padded = np.pad(rows, margins, "wrap") if axis else np.pad(rows, margins, "edge")
        total = padded[:len(rows)].copy("K")
        for step in range(1, 2 * reach + 1):
            total += padded[step:step + len(rows)]
        pixels = np.moveaxis(total / np.float32(2 * reach + 1), 0, axis)
    return pixels


def resampled(pixels: Pixels, width: int, method: int = Image.LANCZOS) -> Pixels:
    if pixels.ndim == 3:
        return np.stack([resampled(pixels[..., i], width, method) for i in range(pixels.shape[2])], axis=-1)
    margin = 8
    wrapped = Image.fromarray(np.pad(pixels.astype(np.float32), ((0, 0), (margin, margin)), "wrap"))
    box = (margin, 0, margin + pixels.shape[1], pixels.shape[0])
    return np.array(wrapped.resize((width, width // 2), method, box))


def halved(pixels: Pixels) -> Pixels:
    means: Pixels = (pixels[::2, ::2] + pixels[1::2, ::2] + pixels[::2, 1::2] + pixels[1::2, 1::2]) / 4
    return means


def as_bytes(pixels: Pixels) -> Image.Image:
    return Image.fromarray(np.clip(np.rint(pixels), 0, 255).astype(np.uint8))


def as_few_colours(rgb: NDArray[np.uint8]) -> Image.Image:
    """With a palette if one can hold every colour exactly, which about halves a PNG."""
    keys, indexes = np.unique(rgb.astype(np.int32) @ np.array([65536, 256, 1]), return_inverse=True)
    if len(keys) > 256:
        return Image.fromarray(rgb)
    image = Image.fromarray(indexes.reshape(rgb.shape[:2]).astype(np.uint8), "P")
    image.putpalette([key >> shift & 255 for key in keys for shift in (16, 8, 0)])
    return image


def png_bytes(image: Image.Image) -> bytes:
    """Pillow never filters the rows of a palette's indexes, though smooth ones shrink by a third. So those
    are also saved as grey, under the palette's header, and the smaller file wins."""
    def saved(one: Image.Image) -> bytes:
        file = io.BytesIO()
        one.save(file, "PNG", optimize=True)
        return file.getvalue()

    plain = saved(image)
    bits_at = 24
    if image.mode != "P" or plain[bits_at] != 8:
        return plain
    grey = saved(Image.fromarray(np.asarray(image)))
    return min(plain, plain[:plain.index(b"IDAT") - 4] + grey[grey.index(b"IDAT") - 4:], key=len)


def in_steps(steps: int) -> Encoder:
    """For shares from 0 to 1, in red, green and blue."""
    return lambda shares: as_few_colours(np.rint(np.rint(shares * steps) * (255 / steps)).astype(np.uint8))


def as_terrarium(step_m: float) -> Encoder:
    def encode(height_m: Pixels) -> Image.Image:
        whole = np.rint(np.rint(height_m / step_m) * step_m).astype(np.int32) + 32768
        return as_few_colours(np.stack([whole >> 8, whole & 255, 0 * whole], axis=-1).astype(np.uint8))
    return encode


def clear(folder: str) -> None:
    shutil.rmtree(DATA / "terrain" / folder, ignore_errors=True)


def write_tile(folder: str, zoom: int, x: int, y: int, image: Image.Image,
               quality: int | None = None) -> None:
    stem = f"terrain/{folder}/{zoom}-{x}-{y}"
    if quality is None:
        output(f"{stem}.png").write_bytes(png_bytes(image))
    else:
        image.save(output(f"{stem}.jpg"), quality=quality, optimize=True)


def write_pyramid(folder: str, pixels: Pixels, finest_zoom: int, encode: Encoder = as_bytes,
                  quality: int | None = None) -> None:
    """Two tiles at zoom 0, and rows from the north. They are JPEGs if there is a quality."""
    clear(folder)
    side = pixels.shape[0] >> finest_zoom
    for zoom in range(finest_zoom, -1, -1):
        for y in range(1 << zoom):
            for x in range(2 << zoom):
                tile = pixels[y * side:(y + 1) * side, x * side:(x + 1) * side]
                write_tile(folder, zoom, x, y, encode(tile), quality)
        if zoom > 0:
            pixels = halved(pixels)


def normals_from(height_m: Pixels, radius_m: float) -> Pixels:
    """Red is east and green is north: a normal leans away from rising ground."""
    rows = height_m.shape[0]
    step_m = np.pi * radius_m / rows
    cos_latitude = np.maximum(np.sin((np.arange(rows) + 0.5) * np.pi / rows), 0.2)[:, None]
    east = (np.roll(height_m, 1, 1) - np.roll(height_m, -1, 1)) / (2 * step_m * cos_latitude)
    north = np.gradient(height_m, axis=0) / step_m
    normal = np.stack([east, north, np.ones_like(east)], axis=-1)
    encoded: Pixels = 128 + 127 * normal / np.linalg.norm(normal, axis=-1, keepdims=True)
    return encoded
