"""DE440, as shorter Chebyshev series with whole-number coefficients. server/astro/de440.cpp reads them."""
import struct
import sys
from typing import NamedTuple

import numpy as np

from .de440 import chebyshev_basis, position_km
from .files import output
from .horizons import Array

FIRST_DAY, LAST_DAY = -54790, 54806  # 29 December 1849 to 20 January 2150.
MOST_TERMS = 64


class Fit(NamedTuple):
    intervals: int
    terms: int
    unit_km: float


# In the order of astro::Theory.
FITS = {
    "mercury": Fit(1200, 38, 1), "venus": Fit(300, 28, 0.5), "earth-moon": Fit(800, 28, 0.15),
    "mars": Fit(300, 22, 0.5), "jupiter": Fit(150, 20, 5), "saturn": Fit(150, 20, 5),
    "uranus": Fit(150, 20, 5), "neptune": Fit(150, 20, 5), "pluto": Fit(150, 20, 5),
    "moon": Fit(3400, 38, 0.008),
}


def sampled_km(name: str, fit: Fit, along: Array) -> Array:
    """By interval, then by place along it from -1 to 1, then by axis."""
    steps = np.arange(fit.intervals)[:, None] + (along + 1) / 2
    days = FIRST_DAY + (LAST_DAY - FIRST_DAY) / fit.intervals * steps
    return position_km(name, days.ravel()).reshape(fit.intervals, len(along), 3)


def coefficients_of(name: str, fit: Fit) -> Array:
    nodes = -np.cos(np.linspace(0, np.pi, fit.terms))
    values = sampled_km(name, fit, nodes) / fit.unit_km
    whole: Array = np.array(np.round(np.linalg.inv(chebyshev_basis(nodes, fit.terms)) @ values))
    # The first two terms take up the rounding, so that each interval ends exactly where the next starts.
    start, end = np.round(values[:, 0] / 2), np.round(values[:, -1] / 2)
    whole[:, 0] = end + start - whole[:, 2::2].sum(axis=1)
    whole[:, 1] = end - start - whole[:, 3::2].sum(axis=1)
    return whole


def bake() -> None:
    headers, bodies = b"", b""
    for name, fit in FITS.items():
        whole = coefficients_of(name, fit)
        between = np.linspace(-0.997, 0.997, 3 * fit.terms)
        fitted_km = chebyshev_basis(between, fit.terms) @ whole * fit.unit_km
        worst_km = np.linalg.norm(fitted_km - sampled_km(name, fit, between), axis=2).max()
        # Each term takes as many bytes as its largest value needs.
        widths = [int(largest).bit_length() // 8 + 1 for largest in np.abs(whole).max(axis=(0, 2))]
        octets = np.ascontiguousarray(whole, "<i8").view(np.uint8).reshape(fit.intervals, fit.terms, 3, 8)
        records = np.hstack([octets[:, term, :, :width].reshape(fit.intervals, -1)
                             for term, width in enumerate(widths)])
        headers += struct.pack(f"<3d4I{MOST_TERMS}s", FIRST_DAY, (LAST_DAY - FIRST_DAY) / fit.intervals,
                               fit.unit_km * 1000, fit.intervals, fit.terms, len(bodies), records.shape[1],
                               bytes(widths))
        bodies += records.tobytes()
        print(f"  {name}: {records.size} bytes, worst error {worst_km:.3f} km", file=sys.stderr)
    output("sky/de440.bin").write_bytes(headers + bodies + bytes(8))
