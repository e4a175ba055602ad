"""Named asteroids, comets and the Kuiper belt, from JPL's database as KStars ships it, and from Stellarium.

sky/notable.tsv is a source file: it gives the well-known ones their words, and figures the packages lack.
"""
import configparser
import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import spacecraft
from .files import write_table
from .maps import doubled, read, write
from .packages import package, stellarium
from .spacecraft import SUN_GM, Elements, turn

Record = dict[str, Any]
HEADER = ["name", "type", "epoch_jd", "q_au", "e", "i_deg", "node_deg", "peri_deg", "tp_jd", "A1", "A2",
          "magnitude", "slope", "size_km", "albedo", "turn_hours"]
# Passes that the packages miss or have from far off, with Halley's jets. The first two are from JPL Horizons,
# and the rest from the Minor Planet Center.
PASSES = {
    "1P/Halley": ((2446504.5, 0.5871038226, 0.9672763423, 162.242204, 58.860058, 111.865649, 2446470.958947),
                  (4.887055e-10, 1.554720e-10)),
    "C/2023 A3 (Tsuchinshan-ATLAS)": (
        (2460595.5, 0.3914170324, 1.000063031, 139.110515, 21.559472, 308.488359, 2460581.241717), (0, 0)),
    "12P/Pons-Brooks": ((2461317.5, 0.7819, 0.954747, 74.1483, 255.8675, 199.0349, 2460421.7039), (0, 0)),
    "3I/ATLAS": ((2461000.5, 1.356507, 6.139884, 175.1129, 322.1535, 128.0055, 2460977.9825), (0, 0)),
    "C/2025 A6 (Lemmon)": (
        (2461277.5, 0.529829, 0.995627, 143.6635, 108.0974, 132.9564, 2460988.0287), (0, 0)),
}
MAPS = ["ceres", "vesta", "bennu"]


def row(name: str, kind: str, elements: Elements, jets: tuple[float, float] = (0, 0),
        physical: tuple[object, ...] = ("",) * 5) -> list[object]:
    epoch, q, e, *angles, passage = elements
    return [name, kind, f"{epoch:.11g}", f"{q:.9g}", f"{e:.9g}", *(f"{angle:.6f}" for angle in angles),
            f"{passage:.5f}", *(jet or "" for jet in jets),
            *("" if cell is None else cell for cell in physical)]


def jpl_records(name: str) -> list[Record]:
    table = json.loads((package("kstars-data") / "usr/share/kstars" / name).read_bytes())
    return [dict(zip(table["fields"], cells)) for cells in table["data"]]


def stellarium_records(name: str) -> list[Record]:
    parser = configparser.ConfigParser(strict=False, interpolation=None)
    parser.read(stellarium(f"data/{name}"), encoding="utf-8")
    return [dict(parser[section]) for section in parser.sections()]


def passage_jd(epoch: float, axis: float, anomaly_deg: float) -> float:
    return float(epoch - np.radians((anomaly_deg + 180) % 360 - 180) * np.sqrt(axis ** 3 / SUN_GM))


def jpl_elements(record: Record) -> Elements:
    epoch = float(record.get("epoch_mjd", record.get("epoch.mjd"))) + 2400000.5
    passage = float(record.get("tp") or passage_jd(epoch, float(record["a"]), float(record["ma"])))
    return (epoch, *(float(record[key]) for key in ("q", "e", "i", "om", "w")), passage)


def stellarium_elements(record: Record) -> Elements:
    e, *angles = (float(record[f"orbit_{key}"])
                  for key in ("eccentricity", "inclination", "ascendingnode", "argofpericenter"))
    if "orbit_timeatpericenter" in record:
        passage = float(record["orbit_timeatpericenter"])
        nearest = float(record["orbit_pericenterdistance"])
        return (float(record.get("orbit_epoch", passage)), nearest, e, *angles, passage)
    epoch, axis = float(record["orbit_epoch"]), float(record["orbit_semimajoraxis"])
    return (epoch, axis * (1 - e), e, *angles, passage_jd(epoch, axis, float(record["orbit_meananomaly"])))


def from_1950(elements: Elements) -> Elements:
    """From the ecliptic and equinox of B1950 (Meeus, Astronomical Algorithms, chapter 24)."""
    tilt, node, argument = np.radians(elements[3:6])
    frame = (turn(2, np.radians(174.997194)) @ turn(0, np.radians(-0.00651966))
             @ turn(2, node - np.radians(174.298782)) @ turn(0, tilt) @ turn(2, argument))
    angles = (np.arccos(frame[2, 2]), np.arctan2(frame[0, 2], -frame[1, 2]),
              np.arctan2(frame[2, 0], frame[2, 1]))
    return (*elements[:3], *(np.degrees(angles) % 360), elements[6])


def size_km(record: Record) -> str:
    lengths = re.findall(r"[\d.]+", record["extent"] or "")
    return "x".join(lengths if len(lengths) in (2, 3) else [record["diameter"] or ""])


def asteroids() -> Iterator[list[object]]:
    seen = {"134340"}  # Pluto is a body already.
    for record in jpl_records("asteroids.dat"):
        named = re.match(r"\s*((\d+) [^ (][^(]*)", record["full_name"])
        if named and named[2] not in seen:
            seen.add(named[2])
            physical = record["H"], record["G"], size_km(record), record["albedo"], record["rot_per"]
            yield row(named[1].strip(), "asteroid", jpl_elements(record), physical=physical)
    for record in stellarium_records("ssystem_minor.ini"):
        number = record.get("minor_planet_number")
        if number and number not in seen and not record["name"][0].isdigit():
            yield row(f"{number} {record['name']}", "asteroid", stellarium_elements(record),
                      physical=(record["absolute_magnitude"], "", "", record["albedo"], ""))
        elif "Oumuamua" in record["name"]:
            yield row("1I/ʻOumuamua", "asteroid", stellarium_elements(record),
                      physical=(record["absolute_magnitude"], "", "", "", ""))


def comets() -> Iterator[list[object]]:
    """A body's first row has its figures, and further rows are other passes."""
    known = stellarium_records("ssystem_minor.ini")
    laws = {record["name"].split("/")[0] if record["name"][0].isdigit() else record["name"]:
            (record["absolute_magnitude"], 2.5 * float(record["slope_parameter"]))
            for record in known if record["type"] == "comet" and "slope_parameter" in record}
    passes = dict(PASSES)
    for record in jpl_records("comets.dat"):
        name = record["full_name"].strip().replace("C/2019 Q4 (Borisov)", "2I/Borisov")
        # Specks that only a solar telescope saw, and the lesser pieces of broken comets.
        if "SOHO" in name or re.search(r"\d-(?!A\b)[A-Z]+\b|F2-[PQ]|^\d+[PD]/.*-[A-Z]{1,2}$", name):
            continue
        law = laws.get(name.split("/")[0] if name[0].isdigit() else name, (record["M1"], None))
        elements, jets = passes.pop(name, (jpl_elements(record), (0, 0)))
        yield row(name.replace("-A (", " ("), "comet", elements, jets,
                  (*law, size_km(record), record["albedo"], record["rot_per"]))
    for name, (elements, jets) in passes.items():
        yield row(name, "comet", elements, jets)
    hale_bopp = next(record for record in known if "Hale-Bopp" in record["name"])
    yield row(hale_bopp["name"], "comet", stellarium_elements(hale_bopp))
    for record in stellarium_records("ssystem_1000comets.ini"):
        if record["name"].startswith("P/Halley") and "1986" not in record["name"]:
            yield row("1P/Halley", "comet", from_1950(stellarium_elements(record)))


def bake() -> None:
    crafts = (row(name, "spacecraft", elements) for name, elements in spacecraft.elements().items())
    write_table("sky/small-bodies.tsv", HEADER, [*asteroids(), *comets(), *crafts])
    write_table("sky/kuiper-belt.tsv", ["H", "q_au", "e", "i_deg", "node_deg", "peri_deg", "tp_jd"], (
        [float(record["H"]), *(f"{value:.5g}" for value in jpl_elements(record)[1:6]),
         round(jpl_elements(record)[6])]
        for record in jpl_records("asteroids.dat")
        if record["class"] == "TNO" and record["ma"] and "Pluto" not in record["full_name"]))
    for name in MAPS:
        write(f"maps/{name}.jpg", doubled(read(stellarium(f"textures/{name}.png"))), 88)
