"""Positions of moons from the Swiss Ephemeris files, which are compressed output of JPL Horizons.

This is the only user of libswe, which is under the AGPL: the server never links it.
"""
import ctypes
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .packages import package

Array = NDArray[np.float64]

J2000_JD = 2451545.0
AU_KM = 149597870.7
# SEFLG_ SWIEPH, TRUEPOS, J2000, NONUT, NOGDEFL, NOABERR, EQUATORIAL, XYZ and ICRS: geometric, on ICRF axes.
GEOMETRIC_ICRF = 2 | 16 | 32 | 64 | 512 | 1024 | 2048 | 4096 | 131072
SE_MARS = 4


def direction(latitude_deg: float, longitude_deg: float) -> Array:
    north, east = np.radians([latitude_deg, longitude_deg])
    return np.array([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])


@cache
def library() -> ctypes.CDLL:
    swe = ctypes.CDLL(str(next(package("libswe2.0").rglob("libswe.so.2"))))
    folders = (package(name) / "usr/share/libswe/ephe" for name in ("swe-basic-data", "swe-sat-data"))
    swe.swe_set_ephe_path(":".join(map(str, folders)).encode())
    swe.swe_calc.argtypes = [ctypes.c_double, ctypes.c_int, ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p]
    return swe


def geocentric_km(body: int, days: Array) -> Array:
    states = np.empty((len(days), 6))
    error = ctypes.create_string_buffer(256)
    calculate, address = library().swe_calc, states.ctypes.data
    for row, date in enumerate((days + J2000_JD).tolist()):
        if calculate(date, body, GEOMETRIC_ICRF, address + row * states.strides[0], error) < 0:
            raise RuntimeError(error.value.decode())
    return states[:, :3] * AU_KM


def from_planet_km(naif_id: int, days: Array) -> Array:
    """From the planet's centre, at TDB days from J2000."""
    planet = SE_MARS if naif_id < 500 else 9099 + naif_id // 100 * 100
    return geocentric_km(9000 + naif_id, days) - geocentric_km(planet, days)
