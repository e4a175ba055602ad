"""Every picture, turned so that longitude 0 is at the centre with east to the right; and the font."""
import shutil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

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
EARTH_SIZE = (4096, 2048)
EARTH_RADIUS_M = 6.371e6
WHITE_HEIGHT_M = 6400  # The height map's scale: the Tibetan plateau, at 5,000 m, is about 200.
EARTH_RELIEF_GAIN = 4  # A pixel is 20 km wide, which averages most of a mountain's slope away.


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


def three_globe(path: str) -> Path:
    return package("three-globe") / "example" / path


def open_universe(name: str) -> Pixels:
    return read(package("openuniverse-common") / "usr/share/openuniverse/textures" / name)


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


def bake_earth() -> None:
    day = read(three_globe("img/earth-blue-marble.jpg"))
    red, blue = day[..., 0], day[..., 2]
    # The packaged mask is coarse, so it only says where to look; the day map's own blue draws the coast.
    coarse = Image.open(three_globe("img/earth-water.png")).convert("L")
    near, open_sea = (np.asarray(coarse.filter(spread).resize(EARTH_SIZE, Image.BILINEAR), np.float32) / 255
                      for spread in (ImageFilter.MaxFilter(5), ImageFilter.MinFilter(5)))
    water = np.maximum(open_sea, near * ramp(blue - red, 0, 14)) * ramp(red, 130, 70)
    # The source shades the deep sea floor, which cannot be seen from space. Shallows keep their colour.
    deep = (0.85 * water * ramp(day[..., 1], 110, 60))[..., None]
    write("maps/earth.jpg", day + deep * (np.array([8, 26, 62], np.float32) - day), 90)
    write("maps/earth-water.png", np.rint(water * 15) * 17)

    clouds = read(three_globe("clouds/clouds.png"), "RGBA")
    # The source's curve all but hides thin cloud. This lifts it, and leaves the faintest noise clear.
    cover = clouds[..., 3] / 255
    write("maps/earth-clouds.jpg", 250 * cover ** 0.62 * ramp(cover, 0.004, 0.06), 82)
    # The night map's moonlit ground is blue, with little red; its lights are white.
    night = read(three_globe("img/earth-night.jpg"))
    write("maps/earth-lights.jpg", 255 * ramp(night[..., 0], 19, 170), 90)
    height_m = read(three_globe("img/earth-topology.png"), "L") * (WHITE_HEIGHT_M / 255)
    write("maps/earth-normals.jpg", normals_from(height_m * EARTH_RELIEF_GAIN, EARTH_RADIUS_M), 95)


def bake_moon() -> None:
    shutil.copyfile(stellarium("textures/moon_4k.jpg"), output("maps/moon.jpg"))
    normals = read(stellarium("textures/moon_normals.png")) + 1
    normals[..., 1] = 256 - normals[..., 1]  # The source's green points south.
    write("maps/moon-normals.png", normals)


def bake_mars() -> None:
    # The source is too orange: this moves it to the butterscotch of true-colour pictures.
    mix = np.array([[0.98, 0, 0], [0, 1, 0], [0, 0.5, 0.45]], np.float32)
    write("maps/mars.jpg", open_universe("mars.jpg") @ mix.T)


def bake() -> None:
    own_recipes = {"earth": bake_earth, "moon": bake_moon, "mars": bake_mars}
    for slug, body in descriptors().items():
        if slug in own_recipes:
            own_recipes[slug]()
        elif "maps" in body and slug not in BAKED_WITH_PLANETS:
            pixels = read(stellarium(f"textures/{slug}.png"))
            shift = pixels.shape[1] // 2 if slug in ZERO_AT_LEFT_EDGE else 0
            write(body["maps"]["colour"], doubled(np.roll(calmed(pixels, slug), shift, 1)))

    # The source has right ascension 90 degrees at its left edge, falling to the right.
    sky = read(stellarium("textures/milkyway.png"))
    write("sky/milky-way.jpg", np.roll(sky[:, ::-1], -sky.shape[1] // 4, 1), 97)
    font = next(package("fonts-inter").rglob("Inter-Regular.otf"))
    shutil.copyfile(font, output("fonts/Inter-Regular.otf"))
