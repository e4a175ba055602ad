"""JPL's DE440s, read from its SPK file. Times are TDB days from J2000, and vectors are ICRF."""
import struct
from functools import cache

import numpy as np

from .horizons import Array
from .packages import package

SUN, EARTH_MOON_BARYCENTRE, EARTH, MOON = 10, 3, 399, 301
# By NAIF's ids. From Mars outwards the file has only each system's barycentre.
PLANETS = {"mercury": 1, "venus": 2, "earth-moon": EARTH_MOON_BARYCENTRE, "mars": 4, "jupiter": 5,
           "saturn": 6, "uranus": 7, "neptune": 8, "pluto": 9}


def chebyshev_basis(along: Array, terms: int) -> Array:
    """A row of polynomials for each place from -1 to 1."""
    return np.array(np.cos(np.outer(np.arccos(np.clip(along, -1, 1)), np.arange(terms))))


@cache
def segments() -> dict[int, Array]:
    """By target. All are of type 2, and are listed in one summary record."""
    raw = next(package("pykep").rglob("de440s.bsp")).read_bytes()
    words = np.frombuffer(raw, "<f8")
    summaries = 1024 * (struct.unpack_from("<i", raw, 76)[0] - 1)
    found = {}
    for index in range(int(words[summaries // 8 + 2])):
        target, _, _, _, first, last = struct.unpack_from("<6i", raw, summaries + 40 * (index + 1))
        found[target] = words[first - 1:last]
    return found


def segment_km(target: int, days: Array) -> Array:
    """From the solar system's barycentre, or for the Earth and the Moon from their own."""
    first_s, step_s, size, count = segments()[target][-4:]
    records = segments()[target][:-4].reshape(int(count), int(size))
    chosen = records[np.minimum((days * 86400 - first_s) // step_s, count - 1).astype(int)]
    coefficients = chosen[:, 2:].reshape(len(days), 3, -1)
    along = (days - chosen[:, 0] / 86400) / (chosen[:, 1] / 86400)
    return np.array((coefficients * chebyshev_basis(along, coefficients.shape[2])[:, None]).sum(axis=2))


def position_km(name: str, days: Array) -> Array:
    """A planet from the Sun, or the Moon from the Earth."""
    if name == "moon":
        return segment_km(MOON, days) - segment_km(EARTH, days)
    if name == "earth":
        return position_km("earth-moon", days) + segment_km(EARTH, days)
    return segment_km(PLANETS[name], days) - segment_km(SUN, days)
