"""The orbits and rotation of every moon but the Earth's."""
import configparser
import sys
from typing import NamedTuple

import numpy as np

from . import ellipse
from .files import Json, update_descriptor
from .horizons import direction, from_planet_km
from .packages import stellarium

SAMPLES_AN_ORBIT = 4.7
YEAR_DAYS = 365.25


class Moon(NamedTuple):
    naif_id: int
    period_days: float
    years: tuple[int, int] = (1930, 2070)
    goal_deg: float = 0.03
    slow_node: bool = False
    # False where the IAU's meridian means little without terms that the packages lack.
    steady_meridian: bool = True


MOONS = {
    "phobos": Moon(401, 0.319, (1950, 2028), 0.06, steady_meridian=False),  # Its file is faulty from 2029.
    "deimos": Moon(402, 1.262, steady_meridian=False),
    "io": Moon(501, 1.769, goal_deg=0.02),
    "europa": Moon(502, 3.551, goal_deg=0.02),
    "ganymede": Moon(503, 7.155, goal_deg=0.02),
    "callisto": Moon(504, 16.69, goal_deg=0.02),
    "mimas": Moon(601, 0.942, (1901, 2046), 0.15),
    "enceladus": Moon(602, 1.370),
    "tethys": Moon(603, 1.888),
    "dione": Moon(604, 2.737),
    "rhea": Moon(605, 4.518),
    "titan": Moon(606, 15.95, slow_node=True),
    "hyperion": Moon(607, 21.28, (1950, 2050), 0.4),
    "iapetus": Moon(608, 79.33, goal_deg=0.08, slow_node=True),
    "ariel": Moon(701, 2.520, goal_deg=0.05),
    "umbriel": Moon(702, 4.144, goal_deg=0.05),
    "titania": Moon(703, 8.706, goal_deg=0.05),
    "oberon": Moon(704, 13.46, goal_deg=0.05),
    "miranda": Moon(705, 1.413, goal_deg=0.05),
    "triton": Moon(801, 5.877, (1930, 2048), slow_node=True, steady_meridian=False),
    "proteus": Moon(808, 1.122, (1930, 2046)),
    "charon": Moon(901, 6.387),
}
# Titan's pole leans from its orbit's, and Charon's meridian must stay opposite Pluto's.
IAU_ROTATION = {"titan", "charon"}


def iau_rotation(slug: str) -> tuple[float, float, float, float]:
    """The pole, the meridian at J2000 and its rate, without their periodic terms."""
    bodies = configparser.ConfigParser(strict=False, interpolation=None)
    bodies.read(stellarium("data/ssystem_major.ini"), encoding="utf-8")
    ra, dec, meridian, rate = (bodies.getfloat(slug, f"rot_pole_{key}") for key in ("ra", "de", "w0", "w1"))
    return ra, dec, meridian, rate


def rotation_of(slug: str, orbit: ellipse.Ellipse) -> Json:
    ra, dec, meridian, rate = iau_rotation(slug)
    if slug in IAU_ROTATION:
        return {"poleRaDeg": ra, "poleDecDeg": dec, "meridianDeg": {"atJ2000": meridian, "perDay": rate}}
    locked: Json = {"backwards": True} if rate < 0 else {}
    if MOONS[slug].steady_meridian:
        equator = ellipse.plane_of(direction(dec, ra))
        longitude = orbit.elements[ellipse.LONGITUDE]
        x, y, _ = -ellipse.plane_of(orbit.pole) @ [np.cos(longitude), np.sin(longitude), 0] @ equator
        planet_deg = float(np.degrees(np.arctan2(y, x))) - meridian
        locked["parentLongitudeDeg"] = round((planet_deg + 180) % 360 - 180, 2)
    return {"locked": locked}


def bake_moon(slug: str) -> None:
    moon = MOONS[slug]
    first, last = moon.years
    step_days = min(moon.period_days / SAMPLES_AN_ORBIT, 2.5)
    days = np.arange((first - 2000) * YEAR_DAYS, (last + 1 - 2000) * YEAR_DAYS, step_days)
    points = from_planet_km(moon.naif_id, days)
    orbit = ellipse.first_guess(days, points, moon.slow_node)
    if slug == "phobos":  # Tides speed it up. So slow a wave is a parabola now, and stays bounded for ever.
        orbit.waves.append(ellipse.Wave(ellipse.MEAN_LONGITUDE, 2 * np.pi / (1000 * YEAR_DAYS), 0, 0, False))
        last = 2046
    worst_deg = ellipse.fit(orbit, days, points, moon.goal_deg, 60 if slug == "hyperion" else 24)
    print(f"  {slug}: {len(orbit.waves)} waves, worst error {worst_deg:.3f} degrees", file=sys.stderr)
    update_descriptor(slug, orbit={"ellipse": ellipse.as_json(orbit), "accurateYears": [first, last]})
    if slug != "hyperion":  # It tumbles.
        update_descriptor(slug, rotation=rotation_of(slug, orbit))


def bake_janus() -> None:
    """It swaps orbits with Epimetheus every four years, and no package follows that. Its spin gives its mean
    motion, since it faces Saturn."""
    ra, dec, meridian, rate = iau_rotation("janus")
    mean = {"poleRaDeg": ra, "poleDecDeg": dec, "semiMajorAxisKm": 151460, "eccentricity": 0.0068,
            "inclinationDeg": 0.163, "meanLongitudeDeg": round(meridian + 180, 5),
            "meanLongitudeDegPerDay": rate}
    update_descriptor("janus", orbit={"ellipse": mean}, rotation={"locked": {}})


def bake() -> None:
    for slug in MOONS:
        bake_moon(slug)
    bake_janus()
