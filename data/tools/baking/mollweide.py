"""The globe's Mollweide maps, made from the equirectangular ones that the step `maps` leaves."""
import numpy as np
from PIL import Image

from .files import output
from .maps import Pixels, read
from .packages import DATA

WIDTHS = {"earth": 4096, "mars": 2048, "moon": 4096}
BLEED_PX = 24  # The map carries on past the date line, so that JPEG's ringing stays outside the ellipse.


def graded_earth(ground: Pixels) -> Pixels:
    """The sea as it looks through the air, which the globe does not model: without it LEDs show it black."""
    water = read(DATA / "maps/earth-water.png", "L")[..., None] / 255
    lifted = 255 * (ground / 255) ** 0.8
    graded: Pixels = lifted + water * np.array([0, 14, 34], np.float32)
    return graded


def graded_mars(ground: Pixels) -> Pixels:
    """Brighter, with more contrast, so that its dark plains can be told from afar."""
    graded: Pixels = 255 * np.tanh((ground / 255) ** 1.3 * np.array([2.0, 1.75, 1.6], np.float32))
    return graded


def reprojected(source: Pixels, width: int) -> Pixels:
    height = width // 2
    rows, columns = source.shape[:2]
    x = (np.arange(width) + 0.5) / width * 2 - 1
    result = np.zeros((height, width, 3), np.float32)
    # A pixel is the mean of the ground it covers: running sums give that along a meridian, then a parallel.
    theta = np.arcsin(np.linspace(1, -1, height + 1))
    edges = (0.5 - np.arcsin(np.clip((2 * theta + np.sin(2 * theta)) / np.pi, -1, 1)) / np.pi) * rows
    for row in range(height):
        near = np.arange(int(edges[row]), min(int(edges[row + 1]) + 1, rows))
        shares = np.minimum(near + 1, edges[row + 1]) - np.maximum(near, edges[row])
        parallel = np.tensordot(shares / shares.sum(), source[near], 1)
        sums = np.concatenate([np.zeros((1, 3)), np.cumsum(parallel, 0)])
        y = 1 - (row + 0.5) / height * 2
        laps, place = np.divmod(0.5 + np.linspace(-0.5, 0.5, width + 1) / np.sqrt(1 - y * y), 1)
        before = np.stack([np.interp(place * columns, np.arange(columns + 1), one) for one in sums.T], 1)
        spans = np.diff((laps + place) * columns)[:, None]
        means = np.diff(before + laps[:, None] * sums[-1], axis=0) / spans
        kept = np.hypot(x / (1 + 2 * BLEED_PX / width), y / (1 + 2 * BLEED_PX / height)) <= 1
        result[row] = means * kept[:, None]
    return result


def bake() -> None:
    grades = {"earth": graded_earth, "mars": graded_mars}
    for slug, width in WIDTHS.items():
        source = read(DATA / f"maps/{slug}.jpg")
        pixels = reprojected(grades[slug](source) if slug in grades else source, width)
        image = Image.fromarray(np.clip(np.rint(pixels), 0, 255).astype(np.uint8))
        image.save(output(f"maps/{slug}-mollweide.jpg"), quality=88, subsampling=0, optimize=True)
