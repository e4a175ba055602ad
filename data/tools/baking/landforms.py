"""Made-up ground that repeats in both directions, for detail below what the data holds.

Red and green are the height, about 32768, in 256ths of a texel. Blue is a shade about 128."""
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .files import output

Field = NDArray[np.float64]
Cells = NDArray[np.int64]

NEIGHBOURS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def smoothed(field: Field, sigma: float) -> Field:
    squares = np.fft.fftfreq(len(field), 1)[:, None] ** 2 + np.fft.rfftfreq(len(field), 1) ** 2
    return np.fft.irfft2(np.fft.rfft2(field) * np.exp(-2 * (np.pi * sigma) ** 2 * squares))


def noise(random: np.random.Generator, side: int, sigmas: list[float], growth: float = 0) -> Field:
    """With a deviation of 1. Each size counts as its sigma to the power of `growth`."""
    total = np.zeros((side, side))
    for sigma in sigmas:
        white = smoothed(random.normal(size=(side, side)), sigma)
        band = white - smoothed(white, 2 * sigma)
        total += band / band.std() * sigma ** growth
    scaled: Field = total / total.std()
    return scaled


def write(name: str, height: Field, shade: Field, steps: int) -> None:
    """`steps` is how many heights there are to a texel: the fewer, the smaller the file."""
    whole = np.rint((height - height.mean()) * steps).astype(np.int32) * (256 // steps) + 32768
    tone = np.clip(np.rint(shade * 4) * 8 + 128, 0, 255)
    pixels = np.stack([whole >> 8, whole & 255, tone], axis=-1).astype(np.uint8)
    Image.fromarray(pixels).save(output(f"terrain/landforms/{name}.png"), optimize=True)


def summed_along(receivers: Cells, values: Field, downhill: bool) -> Field:
    """Sums each cell's catchment, or its way to the outlet. A last, spare cell receives from the outlets."""
    values = np.append(values, 0)
    while receivers.min() < len(receivers) - 1:
        values = values + (np.bincount(receivers, values) if downhill else values[receivers])
        values[-1] = 0
        receivers = receivers[receivers]
    return values[:-1]


def eroded(random: np.random.Generator, height: Field, hillside_cells: float, rounds: int) -> Field:
    """Ground in balance with its streams, whose slope falls with their catchment (Flint 1974)."""
    side = len(height)
    cells = np.arange(side * side).reshape(side, side)
    steepness = np.exp(0.22 * noise(random, side, [side / 256, side / 64])).ravel()
    lengths = np.array([np.hypot(*step) for step in NEIGHBOURS])
    beside = np.stack([np.roll(cells, step, (0, 1)).ravel() for step in NEIGHBOURS])
    # Without it, streams would follow the grid.
    whims = random.uniform(0.55, 1, beside.shape) / lengths[:, None]
    flat = height.ravel()
    for _ in range(rounds):
        falls = (flat - flat[beside]) * whims
        way = falls.argmax(axis=0)
        pits = falls.max(axis=0) <= 0
        receivers = np.append(np.where(pits, cells.size, beside[way, cells.ravel()]), cells.size)
        catchment = summed_along(receivers, np.ones(cells.size), True)
        rise = lengths[way] * steepness * (1 + catchment / hillside_cells) ** -0.56
        flat = summed_along(receivers, np.where(pits, 0, rise), False)
    return flat.reshape(side, side)


def doubled(height: Field) -> Field:
    """Each cell becomes four that tilt towards its lowest neighbour, so that no stream is dammed."""
    way = np.argmin([np.roll(height, step, (0, 1)) for step in NEIGHBOURS], axis=0)
    down, right = np.array(NEIGHBOURS).T[:, way].repeat(2, 1).repeat(2, 2)
    odd = np.arange(2 * len(height)) % 2
    tilted: Field = height.repeat(2, 0).repeat(2, 1) + 1e-6 * (down * odd[:, None] + right * odd)
    return tilted


def ridges(random: np.random.Generator) -> None:
    height = eroded(random, noise(random, 128, [4, 8], 1), 1, 40)
    for hillside_cells, rounds in [(2, 30), (6, 20), (18, 14)]:
        height = eroded(random, doubled(height), hillside_cells, rounds)
    height = smoothed(height, 0.55)
    write("ridges", height - smoothed(height, 22), noise(random, 1024, [3, 6, 12]), 16)


def craters(random: np.random.Generator) -> None:
    """Four times as many at half the size. Most are worn shallow; the few fresh ones are bright."""
    side = 1024
    height, shade = np.zeros((2, side, side))
    ragged = noise(random, side, [1.5, 3, 6, 12], 0.7)
    radii = 2.2 / np.sqrt(random.uniform((2.2 / 56) ** 2, 1, 13_000))
    for radius in sorted(radii, reverse=True):
        fresh = random.uniform() ** 3.5
        centre = random.uniform(0, side, 2)
        span = np.arange(-int(2.6 * radius) - 1, int(2.6 * radius) + 3)
        rows, columns = (centre.astype(int)[:, None] + span)
        at = np.ix_(rows % side, columns % side)
        out = np.hypot((rows - centre[0])[:, None], columns - centre[1]) / radius * (1 + 0.025 * ragged[at])
        rim = 0.24 * np.maximum(out, 0.3) ** -3.0 * np.clip((2.6 - out) / 1.6, 0, 1)
        bowl = out * out - 0.76
        wear = 0.42 - 0.34 * fresh
        blend = np.clip(0.5 + 0.5 * (rim - bowl) / wear, 0, 1)
        profile = rim + blend * (bowl - rim) - wear * blend * (1 - blend)
        height[at] += profile * radius * (0.07 + 0.3 * fresh)
        shade[at] += 3.5 * fresh ** 2 * np.exp(-(out / 1.3) ** 2) * (1 + 0.3 * ragged[at])
    write("craters", height, shade - shade.mean() + 0.3 * noise(random, side, [5, 10]), 32)


def hills(random: np.random.Generator) -> None:
    write("hills", 3 * noise(random, 256, [1.2, 2.5, 5, 10], 1.15), noise(random, 256, [0.7, 1.5, 3, 6]), 64)


def dunes(random: np.random.Generator) -> None:
    """Winding crests, with a long windward side and a steep lee."""
    side = 256
    rows, columns = np.mgrid[:side, :side] / side
    height = np.zeros((side, side))
    for down, right in [(5, 11), (8, 10)]:
        phase = (down * rows + right * columns + 0.3 * noise(random, side, [5, 10, 20], 1.2)) % 1
        crest = np.minimum(phase / 0.72, (1 - phase) / 0.28) ** 1.4
        height = np.maximum(height, crest * np.clip(2 + 0.9 * noise(random, side, [9]), 0, 3.2))
    write("dunes", smoothed(height, 0.5), (height - height.mean()) / height.std(), 64)


def stones(random: np.random.Generator) -> None:
    side = 512
    height, shade = np.zeros((2, side, side))
    angular = noise(random, side, [1.2, 2.5], 1)
    for radius in 1.3 / np.sqrt(random.uniform((1.3 / 11) ** 2, 1, 1500)):
        centre = random.uniform(0, side, 2)
        rows, columns = centre.astype(int)[:, None] + np.arange(-int(2 * radius) - 1, int(2 * radius) + 2)
        at = np.ix_(rows % side, columns % side)
        out = np.hypot((rows - centre[0])[:, None], columns - centre[1]) / radius + 0.13 * angular[at]
        dome = np.sqrt(np.clip(1 - np.maximum(out, 0) ** 2, 0, 1))
        height[at] = np.maximum(height[at], 0.6 * radius * dome)
        shade[at] -= np.minimum(3 * dome, 1) * random.uniform(0.5, 3)
    write("stones", smoothed(height, 0.4), shade - shade.mean(), 32)


def bake() -> None:
    for seed, landform in enumerate([ridges, craters, hills, dunes, stones]):
        landform(np.random.default_rng(seed))
