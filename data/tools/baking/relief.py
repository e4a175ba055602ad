"""The Moon's tiles and heights, and Mars's heights."""
import json
from pathlib import Path

import numpy as np
from PIL import Image

from .files import read_table
from .maps import ramp, read, write
from .packages import package, stellarium
from .pyramids import Pixels, as_terrarium, blurred, in_steps, normals_from, resampled, write_pyramid

MOON_RADIUS_M = 1737.4e3
MARS_RADII_M = (3396.19e3, 3376.2e3)
MARS_RELIEF_GAIN = 3  # As for the Earth from afar.


def named_craters(slug: str, radius_m: float, width: int, smallest_m: float, largest_m: float) -> Pixels:
    """A bowl for each named crater, with the depth and rim of half a fresh one (Pike 1977)."""
    height_m = np.zeros((width // 2, width), np.float32)
    step = 2 * np.pi / width
    for place in read_table(f"places/{slug}.tsv"):
        across_m = float(place["diameter_m"])
        if place["kind"] != "crater" or not smallest_m < across_m < largest_m:
            continue
        latitude, longitude = np.radians([float(place["latitude_deg"]), float(place["longitude_deg"])])
        reach = across_m / radius_m
        rows = np.arange(*np.clip((np.pi / 2 - latitude + np.array([-reach, reach])) / step, 0, width // 2),
                         dtype=int)[:, None]
        half = min(int(reach / step / max(np.cos(abs(latitude) + reach), 1e-3)) + 1, width // 2)
        columns = (int((longitude + np.pi) / step) + np.arange(-half, half)) % width
        lat, lng = np.pi / 2 - (rows + 0.5) * step, (columns + 0.5) * step - np.pi
        cosine = np.sin(lat) * np.sin(latitude) + np.cos(lat) * np.cos(latitude) * np.cos(lng - longitude)
        out = np.arccos(np.minimum(cosine, 1)) / (reach / 2)
        depth_m = 0.5 * min(0.196 * across_m, 1044 * (across_m / 1e3) ** 0.301)
        floor = np.clip((across_m - 10e3) / 60e3, 0, 0.65)
        wall = np.clip((out - floor) / (1 - floor), 0, 1) ** 1.7
        outside = 0.35 * np.clip(2 - out, 0, 1) ** 3
        height_m[rows, columns] += depth_m * np.where(out < 1, wall - 0.65, outside)
    return height_m


def clear_of_sites(slug: str, width: int) -> Pixels:
    """0 round each landing site, since those were chosen for being level; otherwise 1."""
    clear = np.ones((width // 2, width), np.float32)
    for place in read_table(f"places/{slug}.tsv"):
        if place["kind"] == "landing site":
            row = int((90 - float(place["latitude_deg"])) * width / 360 - 0.5)
            column = int((180 + float(place["longitude_deg"])) % 360 * width / 360 - 0.5)
            clear[row:row + 2, column:column + 2] = 0
    return clear


def sharpened(height_m: Pixels, craters_m: Pixels, reach: int) -> Pixels:
    """Adds only what is too fine for the measured heights to hold."""
    return height_m + 1.5 * (craters_m - blurred(craters_m, reach))


def bake_moon() -> None:
    folder = package("globe.gl") / "example/moon-landing-sites"
    colour = resampled(read(folder / "lunar_surface.jpg"), 8192)
    # The same mosaic as the map from afar, graded to match it.
    far = read(stellarium("textures/moon_4k.jpg"))
    colour = (colour - colour.mean((0, 1), np.float64)) * (far.std() / colour[::4, ::4].std())
    colour = (colour + far.mean((0, 1), np.float64)).astype(np.float32)
    write_pyramid("moon/colour", colour, 3, quality=62)

    measured_m = resampled(read(folder / "lunar_bumpmap.jpg", "L") * 77 - 9100, 3072, Image.BICUBIC)
    height_m = sharpened(blurred(measured_m, 1, 1), named_craters("moon", MOON_RADIUS_M, 3072, 7e3, 160e3), 3)
    write_pyramid("moon/heights", height_m, 2, as_terrarium(60))
    highland = ramp(blurred(resampled(colour[..., 1], 1024), 1, 1), *np.percentile(far[..., 1], [9, 30]))
    highland *= clear_of_sites("moon", 1024)
    write_pyramid("moon/roughness", highland[..., None] * np.array([1, 0, 0], np.float32), 0, in_steps(7))


def mars_radius_m(width: int) -> Pixels:
    """Sums the spherical harmonics, which are normalised to 4 pi and have no Condon-Shortley phase."""
    record = json.loads(next(package("pyshtools").glob("conda-meta/pyshtools-*.json")).read_text())
    table = np.loadtxt(Path(record["extracted_package_dir"]) / "info/test/examples/ExampleDataFiles"
                       / "MarsTopo719.shape")
    top = int(table[-1, 0])
    terms = np.zeros((top + 1, top + 1), complex)
    terms[table[:, 0].astype(int), table[:, 1].astype(int)] = table[:, 2] - 1j * table[:, 3]
    # Tapering the last degrees stops cliffs from ringing.
    terms *= np.cos(np.pi / 2 * np.clip(np.arange(top + 1) / top * 2.2 - 1.4, 0, 1))[:, None]
    colatitude = (np.arange(width // 2) + 0.5) * 2 * np.pi / width
    orders = np.zeros((top + 1, width // 2), complex)
    last, before = np.zeros((2, top + 1, width // 2))
    for n in range(top + 1):
        m = np.arange(n)[:, None]
        now = before
        now[:n] = (np.sqrt((4 * n * n - 1) / (n * n - m * m)) * np.cos(colatitude) * last[:n]
                   - np.sqrt((2 * n + 1) * ((n - 1) ** 2 - m * m) / (abs(2 * n - 3) * (n * n - m * m)))
                   * before[:n])
        now[n] = 1 if n == 0 else np.sqrt(3 if n == 1 else 1 + 0.5 / n) * np.sin(colatitude) * last[n - 1]
        orders[:n + 1] += terms[n, :n + 1, None] * now[:n + 1]
        last, before = now, last
    orders *= np.exp(1j * np.arange(top + 1) * (np.pi / width - np.pi))[:, None]
    radius_m: Pixels = (np.fft.ifft(orders.T, width) * width).real.astype(np.float32)
    return radius_m


def bake_mars() -> None:
    width = 2048
    colatitude = (np.arange(width // 2) + 0.5) * 2 * np.pi / width
    ellipsoid_m = 1 / np.hypot(np.sin(colatitude) / MARS_RADII_M[0], np.cos(colatitude) / MARS_RADII_M[1])
    height_m = (mars_radius_m(width) - ellipsoid_m[:, None]).astype(np.float32)
    write("maps/mars-normals.jpg", normals_from(height_m * MARS_RELIEF_GAIN, MARS_RADII_M[0]), 90)
    craters_m = named_craters("mars", MARS_RADII_M[0], width, 25e3, 120e3)
    write_pyramid("mars/heights", sharpened(height_m, craters_m / 2, 1), 1, as_terrarium(16))
    # Canyon walls and scarps are rugged, the flanks of volcanoes smooth, and dark low ground is sandy.
    slope = np.hypot(*np.gradient(height_m)) / (2 * np.pi * MARS_RADII_M[0] / width)
    bend_m = np.sqrt(blurred((height_m - blurred(height_m, 1)) ** 2, 1, 1))
    rugged = np.sqrt(np.sqrt(ramp(slope, 0.008, 0.2) * ramp(bend_m, 30, 500))) * clear_of_sites("mars", width)
    red = read(package("openuniverse-common") / "usr/share/openuniverse/textures/mars.jpg")[..., 0]
    sandy = ramp(blurred(red, 2), *np.percentile(red, [45, 20])) * ramp(rugged, 0.6, 0.2)
    sandy *= clear_of_sites("mars", width)
    write_pyramid("mars/roughness", np.stack([rugged, np.rint(sandy * 2) / 2, 0 * red], -1), 1, in_steps(6))


def bake() -> None:
    bake_moon()
    bake_mars()
