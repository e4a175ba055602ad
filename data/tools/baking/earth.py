"""The Earth's tiles, at 8064 pixels round, and the maps of 4096 that show it from afar."""
import numpy as np
from PIL import Image, ImageDraw

from . import waters
from .maps import ramp, read, write
from .packages import package
from .pyramids import (Pixels, as_terrarium, blurred, halved, in_steps, normals_from, resampled,
                       write_pyramid)

WIDTH = 8064
FINEST_ZOOM = 3
FAR_WIDTH = 4096
RADIUS_M = 6.371e6
HEIGHT_STEP_M = 6400 / 255
FAR_RELIEF_GAIN = 4  # A pixel is 20 km wide, which averages most of a mountain's slope away.
DEEP_SEA = np.array([8, 26, 62], np.float32)
SEASONS = {"january": "01", "march": "03", "may": "05", "july": "07"}


def flightgear(stem: str, channels: slice | int) -> Pixels:
    """Its eight tiles overlap by 16 pixels on each side."""
    folder = package("flightgear-data-models") / "usr/share/games/flightgear/Models/Astro/Textures"

    def tile(name: str) -> Pixels:
        return np.asarray(Image.open(folder / f"{stem}_{name}.png"))[16:-16, 16:-16, channels]

    rows = [np.hstack([tile(f"{half}{column}") for column in range(1, 5)]) for half in "NS"]
    return np.asarray(np.vstack(rows), np.float32)


def spread(pixels: Pixels, trusted: Pixels, levels: int = 4) -> Pixels:
    """Replaces what is not trusted with the nearest that is, so that no colour bleeds over a crisp coast."""
    weight = trusted[..., None]
    if levels == 0:
        return pixels
    share = halved(weight)
    coarse = spread(halved((weight + 1e-4) * pixels) / (share + 1e-4), np.minimum(share[..., 0] * 8, 1),
                    levels - 1)
    filled: Pixels = weight * pixels + (1 - weight) * coarse.repeat(2, 0).repeat(2, 1)
    return filled


def bake_colours(water: Pixels) -> Pixels:
    day = flightgear("world", slice(0, 3))
    # The source's forests are so dark that no relief would show in them.
    land = 255 * (spread(day, ramp(blurred(water, 1, 1) + water, 0.5, 0.1)) / 255) ** 0.88
    write_pyramid("earth/colour", land, FINEST_ZOOM, quality=82)
    # The source's open sea is almost black. Shallows keep their colour.
    sea = halved(spread(day, ramp(water, 0.8, 1) * ramp(day[..., 0], 110, 70)))
    sea = np.minimum(sea, np.array([60, 140, 160], np.float32))
    sea += (DEEP_SEA - np.median(sea.reshape(-1, 3)[::997], axis=0)) * ramp(sea[..., 1:2], 110, 20)
    write("terrain/earth/sea.jpg", halved(sea), 88)
    wet = resampled(water, FAR_WIDTH, Image.BOX)
    far = resampled(land, FAR_WIDTH)
    write("maps/earth.jpg", far + wet[..., None] * (resampled(sea, FAR_WIDTH) - far), 88)
    write("maps/earth-water.png", np.rint(wet * 7) * (255 / 7))
    return land


def bake_seasons(water: Pixels) -> None:
    """Half of what each month adds to August, about a level of 128."""
    folder = package("gpredict") / "usr/share/pixmaps/gpredict/maps"
    dry = ramp(resampled(water, 2048, Image.BOX), 0.3, 0.05)
    august = read(folder / "nasa-bmng-08_2048.jpg")
    for name, month in SEASONS.items():
        change = spread(read(folder / f"nasa-bmng-{month}_2048.jpg") - august, dry, 3)
        write(f"terrain/earth/{name}.jpg", 128 + change / 2, 82)


def bake_clouds_and_lights() -> None:
    cover = flightgear("clouds", -1)
    # The source has a seam at longitude 0, near both poles: share its step out over 3 degrees either side.
    middle, reach = WIDTH // 2, 64
    step = blurred((cover[:, middle + 1] - cover[:, middle - 2])[:, None], 6)
    share = np.linspace(0, 0.5, reach, dtype=np.float32)
    cover[:, middle - reach:middle] += step * share
    cover[:, middle:middle + reach] -= step * share[::-1]
    cover = 250 * ramp(cover, 8, 255) ** 0.9
    write_pyramid("earth/clouds", cover, FINEST_ZOOM, quality=45)
    write("maps/earth-clouds.jpg", resampled(cover, FAR_WIDTH), 66)
    lights = 215 * ramp(255 - flightgear("world", 3), 10, 255) ** 1.3
    write_pyramid("earth/lights", lights, FINEST_ZOOM, quality=65)
    write("maps/earth-lights.jpg", resampled(lights, FAR_WIDTH), 85)


def bake_heights(lakes: Pixels) -> Pixels:
    height_m: Pixels = (255 - flightgear("normalmap_earth", 3)) * np.float32(HEIGHT_STEP_M)
    # A pixel that is part lake and part mountain would tilt the lake.
    wet = lakes > 0.2
    for shift, axis in [(1, 0), (-1, 0), (1, 1), (-1, 1)] * 2:
        beside = wet & np.roll(wet, shift, axis)
        height_m[beside] = np.minimum(height_m, np.roll(height_m, shift, axis))[beside]
    write_pyramid("earth/heights", height_m, FINEST_ZOOM, as_terrarium(HEIGHT_STEP_M))
    write("maps/earth-normals.jpg", normals_from(resampled(height_m, 2048) * FAR_RELIEF_GAIN, RADIUS_M), 93)
    return height_m


def bake_roughness(height_m: Pixels, land: Pixels, water: Pixels) -> None:
    """Red is how mountainous the ground is, and green how sandy. Towns and rivers lie on level ground."""
    above = height_m - blurred(height_m, 2)
    relief_m = np.sqrt(blurred(above * above, 2, 1))
    # The source's valleys stay valleys.
    rugged = ramp(relief_m, 8, 300) * (0.4 + 0.6 * ramp(above / (relief_m + 1), -1.2, 0.2))
    red, green, blue = np.moveaxis(blurred(land[::2, ::2], 1, 1), -1, 0)
    sandy = ramp(red, 175, 200) * ramp(red - blue, 50, 66) * ramp(red - green, 12, 22)
    sandy = sandy.repeat(2, 0).repeat(2, 1) * ramp(relief_m, 40, 20)

    rivers = Image.new("L", (WIDTH, WIDTH // 2))
    for _, points in waters.rivers():
        at = (points * [1, -1] + [180, 90]) * (WIDTH / 360)
        ImageDraw.Draw(rivers).line(at.ravel().tolist(), 255)
    open_country = 1 - np.maximum(np.asarray(rivers, np.float32) * (0.9 / 255), ramp(water, 0.1, 0.6))
    towns = np.zeros_like(height_m)
    rows, columns = waters.town_pixels(WIDTH)
    for down, right in np.ndindex(2, 2):
        row, column = np.floor(rows).astype(int) + down, np.floor(columns).astype(int) + right
        share = (1 - abs(row - rows)) * (1 - abs(column - columns))
        np.maximum.at(towns, (row, column % WIDTH), np.minimum(share * 3.6, 1))
    shares = np.stack([np.sqrt(rugged * open_country), np.rint(sandy * open_country * 2) / 2, 0 * sandy], -1)
    shares *= 1 - towns[..., None]
    write_pyramid("earth/roughness", shares, FINEST_ZOOM, in_steps(4))


def bake() -> None:
    sea, water = np.moveaxis(waters.bake_water(), -1, 0)
    waters.write_lines("rivers", waters.rivers())
    waters.write_lines("borders", waters.borders())
    land = bake_colours(water)
    bake_roughness(bake_heights(water - sea), land, water)
    bake_seasons(water)
    bake_clouds_and_lights()
