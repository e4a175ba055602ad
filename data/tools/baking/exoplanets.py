"""Stars with known planets, from the list that is built into Stellarium 0.22.2."""
import json
import re
import zlib
from typing import Any

import numpy as np

from .files import write_table
from .horizons import Array, direction
from .packages import DATA, package
from .sky import baked_stars

HEAVIEST_JUPITERS = 13  # A heavier one burns deuterium, and is a brown dwarf.
LIST_OFFSET = 13881328


def sexagesimal(text: str) -> float:
    parts = [float(part) for part in re.findall(r"[\d.]+", text)]
    return (-1 if text.startswith("-") else 1) * sum(part / 60.0**n for n, part in enumerate(parts))


def star_at(host: Any, name: str, hips: list[int], directions: Array, magnitudes: Array) -> int | None:
    """Some of the list's places are a minute of arc out, and some of its magnitudes are infrared."""
    cosines = directions @ direction(sexagesimal(host["DE"]), 15 * sexagesimal(host["RA"]))
    arcsec = np.degrees(np.arccos(np.minimum(cosines, 1))) * 3600
    misfit = np.abs(magnitudes - host.get("Vmag", 99))
    fits = ((arcsec < 20) & (misfit < 0.7)) | ((arcsec < 90) & (misfit < 0.25))
    if not fits.any() and not re.search(r"[ \d][BC]$", name):
        fits = arcsec < 7
    return hips[np.argmin(np.where(fits, misfit, np.inf))] if fits.any() else None


def stars_by_name() -> dict[str, int]:
    rows = [line.split("\t") for line in (DATA / "sky/star-names.tsv").read_text("utf-8").splitlines()[1:]]
    named = {name: int(hip) for hip, *lists in reversed(rows) for name in "|".join(lists).split("|")}
    return named | {f"HIP {hip}": hip for hip in baked_stars()}


def bake() -> None:
    program = (package("stellarium") / "usr/bin/stellarium").read_bytes()
    hosts: dict[str, Any] = json.loads(zlib.decompressobj().decompress(program[LIST_OFFSET:]))["stars"]
    hips = list(baked_stars())
    directions = np.array([baked_stars()[hip].direction for hip in hips])
    magnitudes = np.array([baked_stars()[hip].magnitude for hip in hips])
    named, rows, taken = stars_by_name(), [], set()
    for name, host in sorted(hosts.items(), key=lambda item: (item[1].get("Vmag", 99), item[0])):
        planets = [each for each in host["exoplanets"] if each.get("mass", 0) <= HEAVIEST_JUPITERS]
        letters = sorted(each["planetName"] for each in planets if each.get("planetName"))
        if not letters:
            continue
        hip = named.get(name) or star_at(host, name, hips, directions, magnitudes)
        if not hip and host.get("Vmag", 99) < 8:
            continue  # Hipparcos surely has it, but the list's place for it is wrong.
        if hip in taken:
            continue
        if hip:
            taken.add(hip)
        others = [each.strip() for each in host.get("starAltNames", "").split(",")]
        others += [name.replace("GJ ", "Gliese ")] + [each.replace("GJ ", "Gliese ") for each in others]
        kept = [each for each in others if re.match(r"(HD|GJ|Gliese|Kepler|TOI)[ -]\d", each)]
        years = [each["discovered"] for each in planets if each.get("discovered")]
        names = "|".join(dict.fromkeys([name, *kept]))
        rows.append([hip or "", names, "|".join(letters), min(years, default="")])
    write_table("sky/exoplanets.tsv", ["hip", "names", "planets", "first_year"], rows)
