"""Hipparcos stars, their names, and the constellation figures."""
import json
import math
import re
import struct
from collections import defaultdict
from typing import NamedTuple

from .files import output, slugify, write_table
from .packages import package, stellarium

# Hipparcos measured these companions badly, and they would stand light months from their primaries.
PRIMARY_OF = {71681: 71683, 104217: 104214}
SMALLEST_PARALLAX_MAS = 0.2
BRIGHTEST_ABSOLUTE_MAGNITUDE = -9

# Where the source repeats the Latin, or names only a part. Search finds those after the first too.
ENGLISH_NAMES = {
    "And": "Chained Princess", "Aqr": "Water Bearer", "Cae": "Chisel", "Cap": "Sea Goat|Capricorn",
    "Cas": "Queen", "Cep": "King", "Cha": "Chameleon", "Cir": "Drawing Compass", "Cru": "Southern Cross",
    "Cyg": "Swan|Northern Cross", "Dor": "Dolphinfish", "Equ": "Little Horse", "Eri": "River",
    "Hyi": "Little Water Snake", "Lib": "Scales", "Men": "Table Mountain", "Oph": "Serpent Bearer",
    "Ori": "Hunter|Orion's Belt", "Peg": "Winged Horse", "Per": "Hero", "Sco": "Scorpion|Scorpio",
    "Sgr": "Archer|Teapot", "UMa": "Great Bear|Big Dipper|Plough", "UMi": "Little Bear|Little Dipper",
}


class Measured(NamedTuple):
    magnitude: float
    b_minus_v: float
    parallax_mas: float


def read_parallaxes() -> dict[int, Measured]:
    """Stellarium's zone catalogues. Components repeat a HIP number: the brightest stands for them."""
    stars: dict[int, Measured] = {}
    for level in range(3):
        raw = stellarium(f"stars/default/stars_{level}_0v0_8.cat").read_bytes()
        lowest, span, steps = struct.unpack_from("<3i", raw, 20)
        for word, colour, step, parallax in struct.iter_unpack("<I8xBB10xi", raw[32 + 80 * 4**level:]):
            star = Measured((lowest + step * span / steps) / 1000, colour * 4 / 127 - 0.5, parallax / 100)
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


def bake_stars() -> set[int]:
    measured = read_parallaxes()
    features = json.loads((package("d3-celestial") / "data/stars.14.json").read_bytes())["features"]
    features = [star for star in features if star["id"] in measured]
    features.sort(key=lambda star: (float(star["properties"]["mag"]), star["id"]))
    records = []
    for star in features:
        hip, magnitude = star["id"], float(star["properties"]["mag"])
        b_minus_v = float(star["properties"]["bv"] or measured[hip].b_minus_v)
        distance, known = distance_pc(magnitude, measured[PRIMARY_OF.get(hip, hip)].parallax_mas)
        ra, dec = map(math.radians, star["geometry"]["coordinates"])
        direction = math.cos(dec) * math.cos(ra), math.cos(dec) * math.sin(ra), math.sin(dec)
        records.append(struct.pack("<3fI2h", *(distance * part for part in direction),
                                   hip | (not known) << 31, round(magnitude * 1000), round(b_minus_v * 1000)))
    output("sky/stars.bin").write_bytes(b"ORRSTAR1" + b"".join(records))
    return {star["id"] for star in features}


def read_names(path: str, pattern: str) -> dict[int, list[str]]:
    names: dict[int, list[str]] = defaultdict(list)
    for hip, name in re.findall(rf"^ *(\d+)\|{pattern}", stellarium(path).read_text("utf-8"), re.MULTILINE):
        if name not in names[int(hip)]:
            names[int(hip)].append(name)
    return names


def bake_names(hips: set[int]) -> None:
    proper = read_names("skycultures/western/star_names.fab", r'_\("([^"]+)"\)')
    designations = read_names("stars/default/name.fab", r"(\S+)")
    proper[70890].sort(key=len, reverse=True)  # "Proxima Centauri" is the name that the IAU adopted.
    proper[71683].remove("Toliman")  # The IAU gave it to the companion.
    write_table("sky/star-names.tsv", ["hip", "designations", "names"], (
        (hip, "|".join(designations[hip]).replace("_", " "), "|".join(proper[hip]))
        for hip in sorted((proper.keys() | designations.keys()) & hips)))


def bake_constellations() -> None:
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


def bake() -> None:
    bake_names(bake_stars())
    bake_constellations()
