"""Galaxies, nebulae and clusters: OpenNGC's places and shapes, with Stellarium's distances, types and names.

deep_sky_notes.tsv has Orrery's own descriptions, and published figures where those sources are wrong or
silent. Its distances in the Local Group are McConnachie's (2012).
"""
import csv
import math
import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from . import deep_sky_models, photographs
from .deep_sky_sources import Record, read_common_names, read_open_ngc, read_stellarium
from .files import write_table
from .horizons import direction

GALAXIES = {"galaxy", "spiral", "barred", "lenticular", "elliptical", "irregular", "dwarf"}
KSTARS_TYPES = {0: "stars", 3: "open", 4: "globular", 5: "nebula", 6: "planetary", 7: "remnant", 8: "galaxy",
                13: "open", 14: "galaxy", 17: "stars"}
STELLARIUM_TYPES = {code: name for name, codes in {
    "galaxy": (0, 1, 2, 3, 4, 21, 22, 25), "open": (5, 6, 8, 9), "globular": (7,), "planetary": (11, 26, 27),
    "dark": (12, 23), "reflection": (13,), "nebula": (10, 14, 15, 16, 17, 19, 20, 34),
    "remnant": (18, 31, 32), "stars": (28,), "group": (33,)}.items() for code in codes}
CATALOGUES = ["M", "NGC", "IC", "C", "Mel", "B", "Sh2", "RCW", "Cr", "vdB", "Abell", "LDN", "LBN", "PGC",
              "UGC", "PNG", "SNRG"]
MISSING_ANGLES_DEG = {"M 1": 125, "M 57": 60}
HUBBLE_KM_S_MPC = 70
LIGHT_KM_S = 299792.458
VIRGO_PC = 16.5e6  # Mei and others (2007), who find it some 2.4 Mpc deep.


@dataclass
class Entry:
    designations: list[str]
    type: str
    ra_deg: float
    dec_deg: float
    major_arcmin: float = 0
    minor_arcmin: float = 0
    angle_deg: float = 0
    magnitude: float | None = None
    distance_pc: float = 0
    basis: str = ""
    redshift: float | None = None
    name: str = ""
    other_names: list[str] = field(default_factory=list)
    appeal: str = ""
    about: str = ""

    def degrees_from(self, ra_deg: float, dec_deg: float) -> float:
        cosine = float(direction(self.dec_deg, self.ra_deg) @ direction(dec_deg, ra_deg))
        return math.degrees(math.acos(min(cosine, 1)))


def galaxy_type(morphology: str) -> str:
    """From a Hubble class, or de Vaucouleurs's number for one."""
    if re.fullmatch(r"-?\d+", morphology):
        stage = int(morphology)
        return ("elliptical", "lenticular", "spiral", "irregular")[bisect([-3, 1, 9], stage)]
    for pattern, name in ((r"dSph|dE", "dwarf"), (r"c?E|cD", "elliptical"),
                          (r"S[AB_]*(\(\w+\))?0", "lenticular"), (r"d?I|S[AB]*(\(s\))?m", "irregular"),
                          (r"SB", "barred"), (r"S", "spiral")):
        if re.match(rf"(\(R'?\d?\))?({pattern})", morphology):
            return name
    return "galaxy"


def entry_of(record: Record, type_name: str) -> Entry:
    return Entry(list(record.designations), type_name, record.ra_deg, record.dec_deg, record.major_arcmin,
                 record.minor_arcmin, record.angle_deg, magnitude_of(record, type_name))


def magnitude_of(record: Record, type_name: str) -> float | None:
    if type_name in ("dark", "group", "missing"):  # The source has an opacity or one member's here.
        return None
    if record.v_mag is not None or record.b_mag is None:
        return record.v_mag
    return record.b_mag - (0.8 if type_name in GALAXIES else 0)


def add_stellarium(entry: Entry, record: Record) -> None:
    kind = STELLARIUM_TYPES.get(record.type_code, "missing")
    finer = {"nebula": ("reflection", "remnant", "open"), "stars": ("nebula", "reflection")}
    if entry.type == "missing" or kind in finer.get(entry.type, ()):
        entry.type = kind
    entry.designations += [each for each in record.designations if each not in entry.designations]
    sized_by_eye = entry.type not in GALAXIES | {"planetary"}
    if not entry.major_arcmin or (sized_by_eye and 0 < record.major_arcmin < 4 * entry.major_arcmin):
        entry.major_arcmin, entry.minor_arcmin = record.major_arcmin, record.minor_arcmin
    magnitude = magnitude_of(record, entry.type)
    if magnitude is not None and entry.magnitude is not None and entry.type == "galaxy":
        entry.magnitude = min(entry.magnitude + 0.2, magnitude)  # Either may be of the nucleus alone.
    elif record.v_mag is not None or entry.magnitude is None:
        entry.magnitude = magnitude
    if (entry.type == "galaxy") != (kind == "galaxy"):
        return  # The sources disagree on what it is, so the distance is not to be trusted.
    entry.distance_pc, entry.redshift = record.distance_pc, record.redshift
    if entry.type == "galaxy":
        entry.type = galaxy_type(record.morphology)


def merged(wanted: set[str]) -> list[Entry]:
    """All of the NGC and IC, and what else has a designation in `wanted`."""
    entries = [entry_of(record, KSTARS_TYPES.get(record.type_code, "missing")) for record in read_open_ngc()]
    real = [entry for entry in entries if entry.type != "missing" and entry.designations[0][-1].isdigit()]
    by_place = {(round(entry.ra_deg, 3), round(entry.dec_deg, 3)): entry for entry in real}
    known: dict[str, Entry] = {}
    for entry in entries:
        place = (round(entry.ra_deg, 3), round(entry.dec_deg, 3))
        twin = by_place.get(place) if entry.type == "missing" else None
        known |= dict.fromkeys(entry.designations, twin or entry)
        if twin:
            twin.designations += entry.designations
    taken: set[int] = set()
    for record in sorted(read_stellarium(), key=lambda record: record.v_mag or record.b_mag or 99):
        listed = next((known[each] for each in record.designations if each in known), None)
        if listed and (id(listed) in taken or listed.degrees_from(record.ra_deg, record.dec_deg) > 2):
            continue
        if not listed and wanted.isdisjoint(record.designations):
            continue
        entry = listed or entry_of(record, STELLARIUM_TYPES.get(record.type_code, "nebula"))
        free = [each for each in record.designations if each not in known or each == "C 14"]
        entry.designations = entry.designations if listed else []
        add_stellarium(entry, record._replace(designations=free))
        known |= {each: entry for each in free}
        taken.add(id(entry))
    return list({id(entry): entry for entry in known.values()}.values())


def settle_distance(entry: Entry) -> None:
    km_s = (entry.redshift or 0) * LIGHT_KM_S
    if entry.type in GALAXIES:
        by_redshift_pc = km_s / HUBBLE_KM_S_MPC * 1e6
        in_virgo = entry.degrees_from(187.71, 12.39) < 6 and entry.redshift is not None and km_s < 2700
        if in_virgo and not 15e6 < entry.distance_pc < 18.5e6:
            # Redshifts would smear the cluster over ten times its depth, so only their order is kept.
            entry.distance_pc, entry.basis = VIRGO_PC + 1.5e6 * math.tanh((km_s - 1200) / 1200), "virgo"
        elif km_s > 700 and not 0.4 < entry.distance_pc / by_redshift_pc < 2.5:
            entry.distance_pc, entry.basis = by_redshift_pc, "redshift"
        elif entry.distance_pc < 1.5e6 and not entry.designations[0].startswith("M "):
            entry.distance_pc = 0  # The notes list the Local Group; the rest so near are slips.
    elif entry.distance_pc > 2e5 or entry.type in ("stars", "missing", "group"):
        entry.distance_pc = 0


def add_notes(entry: Entry, note: dict[str, str]) -> None:
    if note["names"]:
        entry.name, *others = note["names"].split("|")
        entry.other_names[:0] = others
    entry.type = note["type"] or entry.type
    entry.magnitude = float(note["magnitude"]) if note["magnitude"] else entry.magnitude
    if note["distance_pc"]:
        entry.distance_pc, entry.basis = float(note["distance_pc"]), ""
    entry.appeal, entry.about = note["appeal"], note["about"]
    if entry.type == "group":
        entry.major_arcmin = math.degrees(2.5e6 / entry.distance_pc) * 60


def unlisted() -> list[Entry]:
    """What no catalogue here has. The black hole's size is that of the ring that the EHT measured (2022)."""
    towards_andromeda = Entry([], "group", 10.68, 41.27, distance_pc=430e3, name="Local Group", about=(
        "Our own family of galaxies: the Milky Way, Andromeda, Triangulum and dozens of dwarfs, held "
        "together by gravity."))
    towards_andromeda.major_arcmin = math.degrees(2 * 1.0e6 / towards_andromeda.distance_pc) * 60
    return [
        towards_andromeda,
        Entry([], "group", 187.2, 12.4, 540, distance_pc=VIRGO_PC, name="Virgo Cluster", about=(
            "The nearest large cluster of galaxies, with over a thousand members. Its pull slows the Local "
            "Group's drift away from it.")),
        Entry([], "black-hole", 266.416837, -29.007811, 52e-6 / 60, distance_pc=8180, name="Sagittarius A*",
              other_names=["Sgr A*", "Black Hole", "Galactic Centre", "Galactic Center", "Sgr A star"],
              about="The black hole in the middle of the Milky Way, as heavy as four million Suns. Dust "
                    "hides it from the eye; radio telescopes show a ring of hot gas round its shadow."),
    ]


def catalogue() -> list[Entry]:
    with open(Path(__file__).with_name("deep_sky_notes.tsv"), encoding="utf-8") as file:
        notes = {row["designation"]: row for row in csv.DictReader(file, delimiter="\t")}
    names = read_common_names()
    bearers = Counter(name for listed in names.values() for name, _ in listed)
    wanted = {*names, *notes, *photographs.subjects()}
    wanted |= {f"{each} {number}" for each in "MC" for number in range(1, 111)}
    entries = [entry for entry in merged(wanted) if entry.designations]
    for entry in entries:
        entry.designations.sort(key=lambda each: (CATALOGUES.index(each.split()[0]), each not in notes))
        observed = any(each.split()[0] in ("M", "C") for each in entry.designations)
        if entry.type in ("nebula", "reflection") and not observed and (entry.magnitude or 99) < 8:
            entry.magnitude = None  # It is that of the star that lights it.
        entry.angle_deg = MISSING_ANGLES_DEG.get(entry.designations[0], entry.angle_deg)
        settle_distance(entry)
        common = [name for each in entry.designations for name in names.get(each, [])]
        listed = entry.designations[0].split()[0] in ("M", "NGC", "IC")
        entry.name = next((name for name, established in common
                           if bearers[name] == 1 and (established or not listed)), "")
        entry.other_names = [name for name, _ in common]
        for each in entry.designations:
            if each in notes:
                add_notes(entry, notes.pop(each))
    assert not notes, f"no such objects: {list(notes)}"
    entries = [entry for entry in entries
               if entry.name or re.fullmatch(r"\w+ \d+[A-F]?", entry.designations[0])]
    entries += unlisted()
    return sorted(entries, key=lambda entry: (entry.magnitude or 99, entry.ra_deg))


def photographs_of(entry: Entry, footprints: list[photographs.Footprint]) -> list[str]:
    """Its own, then those that hold most of it."""
    towards = direction(entry.dec_deg, entry.ra_deg)
    size_rad = math.radians(entry.major_arcmin / 60)
    own = [each.file for each in footprints if each.subject in entry.designations]
    return own + [each.file for each in footprints if each.file not in own and entry.type != "black-hole"
                  and size_rad < 1.3 * each.width_rad and each.holds(towards)]


def short(value: float | None, digits: int = 4) -> str:
    return np.format_float_positional(value, digits, fractional=False, trim="-") if value else ""


def bake() -> None:
    entries, footprints = catalogue(), photographs.bake()
    header = ["designations", "name", "other_names", "type", "ra_deg", "dec_deg", "magnitude", "major_arcmin",
              "minor_arcmin", "angle_deg", "distance_pc", "basis", "photographs", "appeal", "about"]
    write_table("deep-sky/objects.tsv", header, (
        ["|".join(entry.designations), entry.name,
         "|".join(name for name in dict.fromkeys(entry.other_names) if name != entry.name), entry.type,
         round(entry.ra_deg % 360, 6 if entry.type == "black-hole" else 4),
         round(entry.dec_deg, 6 if entry.type == "black-hole" else 4),
         "" if entry.magnitude is None else f"{entry.magnitude:.1f}",
         short(max(entry.major_arcmin, entry.minor_arcmin)),
         short(min(entry.major_arcmin, entry.minor_arcmin)),
         short(entry.angle_deg), short(entry.distance_pc), entry.basis,
         "|".join(photographs_of(entry, footprints)), entry.appeal, entry.about]
        for entry in entries))
    deep_sky_models.bake()
