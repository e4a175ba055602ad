"""The tables that the accuracy tests read, at dates drawn at random so that they miss every fit's nodes."""
import configparser
import csv
import json
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from . import de440
from .files import descriptors
from .horizons import J2000_JD, Array, from_planet_km, geocentric_km
from .moons import MOONS, YEAR_DAYS
from .packages import DATA, package, stellarium

VECTOR = ["jd_tdb", "x_km", "y_km", "z_km"]
# By the Swiss Ephemeris's numbers, in which the Sun is 0 and the Moon 1.
SWISS_PLANETS = {"mercury": 2, "venus": 3, "mars": 4, "jupiter": 5, "saturn": 6, "uranus": 7, "neptune": 8,
                 "pluto": 9}
SWISS_ASTEROIDS = {"ceres": 17, "pallas": 18, "juno": 19, "vesta": 20}
# Stellarium has the IAU's formulas without their periodic terms, which for these moons are small.
STEADY_MOONS = ("io europa ganymede callisto enceladus dione titan iapetus ariel umbriel titania oberon "
                "charon").split()

Rows = Iterator[Sequence[object]]


def write_csv(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with open(DATA.parent / "tests/reference" / name, "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def dates(seed: str, first_year: int, last_year: int, count: int) -> Array:
    """One in each equal part of those years, on a 1024th of a day so that it is written exactly."""
    parts = (np.arange(count) + np.random.default_rng(list(seed.encode())).random(count)) / count
    days: Array = np.round((first_year - 2000 + parts * (last_year + 1 - first_year)) * YEAR_DAYS * 1024)
    return days / 1024


def vector_rows(names: list[str], days: Array, vectors_km: Array) -> Rows:
    for day, vector in zip(days, vectors_km):
        yield *names, J2000_JD + day, *np.round(vector, 3)


def planets() -> Rows:
    for name in ["earth", *SWISS_PLANETS]:
        days = dates(name, 1850, 2149, 60)
        yield from vector_rows([name], days, de440.position_km(name, days))
    for name, number in SWISS_ASTEROIDS.items():
        days = dates(name, 2020, 2039, 20)
        yield from vector_rows([name], days, geocentric_km(number, days) - geocentric_km(0, days))


def moons() -> Rows:
    days = dates("moon", 1850, 2149, 120)
    yield from vector_rows(["moon", "earth"], days, de440.position_km("moon", days))
    bodies = descriptors()
    for name, moon in MOONS.items():
        parent = next(slug for slug, body in bodies.items() if name in body.get("children", []))
        days = dates(name, max(moon.years[0], 1950), min(moon.years[1], 2046), 40)
        yield from vector_rows([name, parent], days, from_planet_km(moon.naif_id, days))


def beyond_de440() -> Rows:
    for name in ["earth", "moon", *SWISS_PLANETS]:
        days = np.concatenate([dates(name, 1801, 1848, 10), dates(name, 2151, 2398, 20)])
        body_km = np.zeros(3) if name == "earth" else geocentric_km(SWISS_PLANETS.get(name, 1), days)
        origin_km = np.zeros(3) if name == "moon" else geocentric_km(0, days)
        yield from vector_rows([name], days, body_km - origin_km)


def moon_axes() -> Rows:
    bodies = configparser.ConfigParser(strict=False, interpolation=None)
    bodies.read(stellarium("data/ssystem_major.ini"), encoding="utf-8")
    for name in STEADY_MOONS:
        ra, ra_century, dec, dec_century, meridian, meridian_day = (
            bodies.getfloat(name, f"rot_pole_{key}", fallback=0) for key in "ra ra1 de de1 w0 w1".split())
        for day in dates(name, 1950, 2046, 10):
            angles = (ra + ra_century * day / 36525, dec + dec_century * day / 36525,
                      meridian + meridian_day * day)
            yield name, J2000_JD + day, *np.round(np.fmod(angles, 360), 6)


def write_engine_tables(script: str) -> None:
    engine = package("astronomy-engine") / "astronomy.js"
    command = ["node", str(Path(__file__).with_name(script)), str(engine)]
    for name, rows in json.loads(subprocess.check_output(command)).items():
        write_csv(name, list(rows[0]), (list(row.values()) for row in rows))


def bake() -> None:
    write_csv("helio_vectors.csv", ["body", *VECTOR], planets())
    write_csv("moon_vectors.csv", ["moon", "parent", *VECTOR], moons())
    write_csv("far_vectors.csv", ["body", *VECTOR], beyond_de440())
    write_csv("moon_axes.csv", ["body", "jd_tdb", "pole_ra", "pole_dec", "meridian"], moon_axes())
    write_engine_tables("references.mjs")
    write_engine_tables("almanac_references.mjs")
