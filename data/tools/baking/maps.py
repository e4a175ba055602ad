"""Every picture, turned so that longitude 0 is at the centre with east to the right; and the font."""
import shutil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .files import descriptors, output
from .packages import package, stellarium

Pixels = NDArray[np.float32]

ZERO_AT_LEFT_EDGE = {"hyperion", "pluto", "rhea"}
BAKED_WITH_PLANETS = {"mercury", "jupiter"}
# These sources have enhanced colour: the tint that the eye would see, and how far to go towards it.
TINTS = {
    "saturn": ((1, 0.89, 0.69), 0.5), "europa": ((1, 0.94, 0.84), 0.5), "rhea": ((1, 0.98, 0.94), 0.7),
    "tethys": ((1, 0.98, 0.95), 0.5), "titania": ((1, 0.96, 0.92), 0.75), "oberon": ((1, 0.94, 0.9), 0.75),
    "callisto": ((1, 0.92, 0.8), 0.6), "ganymede": ((1, 0.94, 0.86), 0.5),
}


def read(file: Path, mode: str = "RGB") -> Pixels:
    return np.asarray(Image.open(file).convert(mode), np.float32)


def write(path: str, pixels: Pixels, quality: int = 92) -> None:
    image = Image.fromarray(np.clip(np.rint(pixels), 0, 255).astype(np.uint8))
    image.save(output(path), quality=quality, subsampling=0, optimize=True)


def ramp(values: Pixels, low: float, high: float) -> Pixels:
    return np.clip((values - low) / (high - low), 0, 1)


def doubled(pixels: Pixels) -> Pixels:
    """Adds no detail, but the renderer's bilinear filter would show a small map's pixels as diamonds."""
    margin = 4
    wrapped = np.pad(pixels, ((0, 0), (margin, margin), (0, 0)), "wrap")
    size = (2 * wrapped.shape[1], 2 * wrapped.shape[0])
    channels = [np.asarray(Image.fromarray(wrapped[..., i]).resize(size, Image.LANCZOS)) for i in range(3)]
    enlarged: Pixels = np.stack(channels, axis=-1)
    return enlarged[:, 2 * margin:-2 * margin]


def calmed(pixels: Pixels, slug: str) -> Pixels:
    """Moves a map's colours towards one tint, keeping its brightness."""
    tint, share = TINTS.get(slug, ((1, 1, 1), 0))
    tinted: Pixels = pixels.mean(axis=-1, keepdims=True) * (np.array(tint) / np.mean(tint)).astype(np.float32)
    return pixels + share * (tinted - pixels)


def open_universe(name: str) -> Pixels:
    return read(package("openuniverse-common") / "usr/share/openuniverse/textures" / name)


def bake_moon() -> None:
    write("maps/moon.jpg", read(stellarium("textures/moon_4k.jpg")), 82)
    normals = read(stellarium("textures/moon_normals.png")) + 1
    normals[..., 1] = 256 - normals[..., 1]  # The source's green points south.
    write("maps/moon-normals.png", normals)


def bake_mars() -> None:
    # The source is too orange: this moves it to the butterscotch of true-colour pictures.
    mix = np.array([[0.98, 0, 0], [0, 1, 0], [0, 0.5, 0.45]], np.float32)
    write("maps/mars.jpg", open_universe("mars.jpg") @ mix.T)


def bake() -> None:
    own_recipes = {"moon": bake_moon, "mars": bake_mars}
    for slug, body in descriptors().items():
        if slug in own_recipes:
            own_recipes[slug]()
        elif "maps" in body and slug not in {"earth", *BAKED_WITH_PLANETS}:
            pixels = read(stellarium(f"textures/{slug}.png"))
            shift = pixels.shape[1] // 2 if slug in ZERO_AT_LEFT_EDGE else 0
            write(body["maps"]["colour"], doubled(np.roll(calmed(pixels, slug), shift, 1)))

    # The source has right ascension 90 degrees at its left edge, falling to the right.
    sky = read(stellarium("textures/milkyway.png"))
    write("sky/milky-way.jpg", np.roll(sky[:, ::-1], -sky.shape[1] // 4, 1), 97)
    font = next(package("fonts-inter").rglob("Inter-Regular.otf"))
    shutil.copyfile(font, output("fonts/Inter-Regular.otf"))
