"""Readers for the catalogues that the deep-sky table is merged from."""
import gzip
import io
import math
import re
import sqlite3
import struct
from collections import defaultdict
from typing import Any, NamedTuple

from .packages import package, stellarium

UNKNOWN = 99
NUMBERED = ["NGC", "IC", "M", "C", "B", "Sh2", "vdB", "RCW", "LDN", "LBN", "Cr", "Mel", "PGC", "UGC"]


class Record(NamedTuple):
    designations: list[str]
    type_code: int
    ra_deg: float
    dec_deg: float
    v_mag: float | None
    b_mag: float | None
    major_arcmin: float
    minor_arcmin: float
    angle_deg: float
    morphology: str = ""
    redshift: float | None = None
    distance_pc: float = 0


def read_stellarium() -> list[Record]:
    stream = io.BytesIO(gzip.decompress(stellarium("nebulae/default/catalog.dat").read_bytes()))

    def numbers(layout: str) -> tuple[Any, ...]:
        return struct.unpack(">" + layout, stream.read(struct.calcsize(">" + layout)))

    def text() -> str:
        return stream.read(max(numbers("i")[0], 0)).decode("utf-16-be")

    def known(value: float) -> float | None:
        return None if value == UNKNOWN else value

    text(), text()
    records = []
    while stream.tell() < stream.getbuffer().nbytes:
        _, ra, dec, b_mag, v_mag, type_code = numbers("i4di")
        morphology = text()
        major, minor, angle, redshift, _, _, _, kpc, _ = numbers("2di6d")
        ids = [f"{prefix} {number}" for prefix, number in zip(NUMBERED, numbers("14i")) if number]
        text(), numbers("2i")
        _, galactic, remnant, abell, _, _, _ = (text() for _ in range(7))
        numbers("5i")
        ids += ["NGC 6523"] if "M 8" in ids else []
        ra += math.radians(20) if "PGC 6830" in ids else 0  # The source has 7.775 degrees for 27.775.
        lettered = (("PNG", galactic), ("SNRG", remnant), ("Abell", abell))
        ids += [f"{prefix} {code}" for prefix, code in lettered if code]
        records.append(Record(ids, type_code, math.degrees(ra), math.degrees(dec), known(v_mag), known(b_mag),
                              major * 60, minor * 60, angle, morphology, known(redshift), kpc * 1000))
    return records


def read_open_ngc() -> list[Record]:
    """Its types are KStars's. Of a pair or group that has no row of its own, the brightest stands for it."""
    database = sqlite3.connect(package("kstars-data") / "usr/share/kstars/OpenNGC.kscat")
    rows = database.execute("SELECT catalog_identifier, type, ra, dec, magnitude, major_axis, minor_axis, "
                            "position_angle FROM cat ORDER BY IFNULL(magnitude, 99), catalog_identifier")
    parsed = [(found, row) for name, *row in rows
              if (found := re.fullmatch(r"(NGC|IC)0*(\d+)([A-F]?)( NED\d+)?", name))]
    numbers = {(found[1], found[2]) for found, _ in parsed if not found[3] and not found[4]}
    records = []
    for found, (type_code, ra, dec, b_mag, major, minor, angle) in parsed:
        ids = [] if (found[1], found[2]) in numbers and (found[3] or found[4]) else [f"{found[1]} {found[2]}"]
        ids += [f"{found[1]} {found[2]}{found[3]}"] if found[3] and not found[4] else []
        numbers.add((found[1], found[2]))
        if ids:
            records.append(Record(ids, type_code, ra, dec, None, b_mag, major or 0, minor or 0, angle or 0))
    return records


def read_common_names() -> dict[str, list[tuple[str, bool]]]:
    """By designation. A name is established if it is marked well known, or three sources give it."""
    prefixes = {prefix.upper(): prefix for prefix in [*NUMBERED, "PNG", "SNRG"]} | {"ACO": "Abell"}
    names = defaultdict(list)
    lines = stellarium("nebulae/default/names.dat").read_text("utf-8")
    row = re.compile(r'^([A-Z]\w*) +(\S+) *_\("([^"]+)"\)(.*)', re.MULTILINE)
    for prefix, code, name, rest in row.findall(lines):
        if prefix in prefixes:
            names[f"{prefixes[prefix]} {code}"].append((name, "WK" in rest or rest.count(",") >= 2))
    return names
