"""Hipparcos stars, their names, and the constellation figures."""
import json
import math
import re
import struct
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from .files import output, slugify, write_table
from .horizons import Array, direction
from .motions import Motion, read_motions, velocity_km_s
from .packages import DATA, package, stellarium
from .spectra import temperature_k

# Hipparcos measured these companions badly, and they would stand light months from their primaries.
PRIMARY_OF = {71681: 71683, 104217: 104214}
SMALLEST_PARALLAX_MAS = 0.2
BRIGHTEST_ABSOLUTE_MAGNITUDE = -9

# A name that the source credits to one of the IAU's lists.
IAU_NAME = r'_\("([^"]+)"\) (?:\d+,)*(?:4|6|12|36)\b'
# These belong to another object, or to a group of stars.
MISPLACED_NAMES = {"Becklin's Star", "Trapezium", "Yed Post", "Winter Albireo", "Muliphen"}

# Where the source repeats the Latin, or names only a part. Search finds those after the first too.
ENGLISH_NAMES = {
    "And": "Chained Princess", "Aqr": "Water Bearer", "Cae": "Chisel", "Cap": "Sea Goat|Capricorn",
    "Cas": "Queen", "Cep": "King", "Cha": "Chameleon", "Cir": "Drawing Compass", "Cru": "Southern Cross",
    "Cyg": "Swan", "Dor": "Dolphinfish", "Equ": "Little Horse", "Eri": "River",
    "Hyi": "Little Water Snake", "Lib": "Scales", "Men": "Table Mountain", "Oph": "Serpent Bearer",
    "Ori": "Hunter", "Peg": "Winged Horse", "Per": "Hero", "Sco": "Scorpion|Scorpio",
    "Sgr": "Archer", "UMa": "Great Bear", "UMi": "Little Bear",
}


class Measured(NamedTuple):
    magnitude: float
    b_minus_v: float
    parallax_mas: float
    spectrum: str


def read_parallaxes() -> dict[int, Measured]:
    """Stellarium's zone catalogues. Components repeat a HIP number: the brightest stands for them."""
    stars: dict[int, Measured] = {}
    spectra = stellarium("stars/default/stars_hip_sp_0v0_4.cat").read_text("latin-1").split("\n")
    for level in range(3):
        raw = stellarium(f"stars/default/stars_{level}_0v0_8.cat").read_bytes()
        lowest, span, steps = struct.unpack_from("<3i", raw, 20)
        for word, colour, step, line, parallax in struct.iter_unpack("<I8xBBH8xi", raw[32 + 80 * 4**level:]):
            star = Measured((lowest + step * span / steps) / 1000, colour * 4 / 127 - 0.5, parallax / 100,
                            spectra[line])
            hip = word & 0xFFFFFF
            if hip and (hip not in stars or star.magnitude < stars[hip].magnitude):
                stars[hip] = star
    return stars


def distance_pc(magnitude: float, parallax_mas: float) -> tuple[float, bool]:
    """The distance, and whether it was measured. A parallax lost in its noise would throw the star across
    the galaxy, so such a star is put where a giant of absolute magnitude 0 would be."""
    if parallax_mas >= SMALLEST_PARALLAX_MAS:
        if magnitude + 5 * math.log10(parallax_mas / 100) >= BRIGHTEST_ABSOLUTE_MAGNITUDE:
            return 1000 / parallax_mas, True
    return 10 ** (min(magnitude, 11) / 5 + 1), False


def within_pleiades_pc(ra_deg: float, dec_deg: float, motion: Motion, measured_pc: float) -> float:
    """Hipparcos puts the Pleiades too near, and its errors draw them out to ten times their depth. So what
    moves with them goes to the 136 pc of radio interferometry (Melis and others, 2014), in the same order."""
    near = direction(dec_deg, ra_deg) @ direction(24.12, 56.75) > math.cos(math.radians(2.5))
    if not near or math.hypot(motion.east_mas_year - 20, motion.north_mas_year + 45.4) > 7:
        return measured_pc
    return 136 + 1.2 * math.tanh((measured_pc - 120) / 15)


class BakedStar(NamedTuple):
    direction: Array
    magnitude: float


@cache
def baked_stars() -> dict[int, BakedStar]:
    records = struct.iter_unpack("<3f12xIh6x", (DATA / "sky/stars.bin").read_bytes()[8:])
    return {hip & 0xFFFFFF: BakedStar(np.array([x, y, z]) / math.hypot(x, y, z), millimagnitude / 1000)
            for x, y, z, hip, millimagnitude in records}


def bake_stars() -> set[int]:
    measured = read_parallaxes()
    features = json.loads((package("d3-celestial") / "data/stars.14.json").read_bytes())["features"]
    features = [star for star in features if star["id"] in measured]
    features.sort(key=lambda star: (float(star["properties"]["mag"]), star["id"]))
    motions = read_motions({star["id"]: star["geometry"]["coordinates"] for star in features})
    records = []
    for star in features:
        hip, magnitude = star["id"], float(star["properties"]["mag"])
        b_minus_v = float(star["properties"]["bv"] or measured[hip].b_minus_v)
        distance, known = distance_pc(magnitude, measured[PRIMARY_OF.get(hip, hip)].parallax_mas)
        ra_deg, dec_deg = star["geometry"]["coordinates"]
        distance = within_pleiades_pc(ra_deg, dec_deg, motions.get(hip, Motion(0, 0)), distance)
        velocity = velocity_km_s(motions.get(hip, Motion(0, 0)), ra_deg, dec_deg, distance, known)
        kelvin = temperature_k(measured[hip].spectrum, b_minus_v, magnitude, distance)
        records.append(struct.pack("<6fI2hf", *(distance * direction(dec_deg, ra_deg)), *velocity,
                                   hip | (not known) << 31, round(magnitude * 1000), round(b_minus_v * 1000),
                                   round(kelvin)))
    output("sky/stars.bin").write_bytes(b"ORRSTAR2" + b"".join(records))
    return {star["id"] for star in features}


def read_names(path: str, pattern: str) -> dict[int, list[str]]:
    names: dict[int, list[str]] = defaultdict(list)
    for hip, name in re.findall(rf"^ *(\d+)\|{pattern}", stellarium(path).read_text("utf-8"), re.MULTILINE):
        if name not in names[int(hip)]:
            names[int(hip)].append(name)
    return names


def spelt_out(designation: str, genitives: dict[str, str]) -> str:
    """"θ1_Ori_C" is "θ¹ Orionis C"."""
    letter, constellation, *component = designation.split("_")
    if not letter.isascii():
        letter = letter.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return " ".join([letter, genitives[constellation], *component])


def bake_names(hips: set[int], genitives: dict[str, str]) -> None:
    proper = read_names("skycultures/western/star_names.fab", r'_\("([^"]+)"\)')
    designations = read_names("stars/default/name.fab", r"(\S+)")
    proper[70890].sort(key=len, reverse=True)  # "Proxima Centauri" is the name that the IAU adopted.
    proper[71683].remove("Toliman")  # The IAU gave it to the companion.
    proper[72622].insert(0, "Zubenelgenubi")
    official = read_names("skycultures/western/star_names.fab", IAU_NAME)
    taken = {name for names in official.values() for name in names}
    for hip, names in proper.items():
        # Such a star goes by its designation. Search and links still know the other name.
        unfit = (names[0] in taken and hip not in official) or names[0] in MISPLACED_NAMES
        if (unfit or re.search(r" [IVX]+$", names[0])) and designations[hip]:
            names.insert(0, spelt_out(designations[hip][0], genitives))
    write_table("sky/star-names.tsv", ["hip", "designations", "names"], (
        (hip, "|".join(designations[hip]).replace("_", " "), "|".join(proper[hip]))
        for hip in sorted((proper.keys() | designations.keys()) & hips)))


def bake_constellations() -> dict[str, str]:
    """Returns their genitives, by abbreviation."""
    features = json.loads((package("d3-celestial") / "data/constellations.json").read_bytes())["features"]
    words = {feature["id"].lower(): feature["properties"] for feature in features}
    words["ser"] |= {"name": "Serpens", "gen": "Serpentis", "en": "Serpent"}  # Listed as its two halves.
    words["cra"] |= {"name": "Corona Australis", "gen": "Coronae Australis"}
    words["cru"] |= {"gen": "Crucis"}
    rows = []
    for line in stellarium("skycultures/western/constellationship.fab").read_text("utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            abbreviation, _, *hips = line.split()
            name, short, genitive, english = (
                " ".join(words[abbreviation.lower()][key].split()) for key in ("name", "desig", "gen", "en"))
            english = ENGLISH_NAMES.get(short, english)
            rows.append((slugify(name), name, short, genitive, english, "|".join(hips)))
    header = ["slug", "name", "abbreviation", "genitive", "english", "hip_pairs"]
    write_table("sky/constellations.tsv", header, sorted(rows))
    return {row[2]: row[3] for row in rows}


def bake() -> None:
    bake_names(bake_stars(), bake_constellations())
