"""The yearly meteor showers that are worth going out for, from the list built into Stellarium's program."""
import json
import re
import zlib

from .files import Json, write_table
from .packages import package

# The list gives only a range for these. The usual rates are the International Meteor Organization's.
USUAL_RATES = {"QUA": 80, "ACE": 6, "LYR": 18, "ETA": 50, "DRA": 5, "STA": 7, "LEO": 15, "URS": 10}
STEADY = ("SDA", "CAP", "PER", "AUR", "ORI", "NTA", "GEM")
# The list has this one's radiant for its November peak, with the date of a lesser one.
PEAKS_DEG = {"STA": 223}
NAMES = {"LYR": "Lyrids"}
USUAL_SLOPE = 0.19  # Jenniskens (1994): the rate falls by this power of ten for each degree of the Sun's.


def built_in_list() -> Json:
    program = (package("stellarium") / "usr/bin/stellarium").read_bytes()
    for stream in re.finditer(rb"\x78[\x9c\xda]", program):
        try:
            text = zlib.decompressobj().decompress(program[stream.start():stream.start() + 100_000])
        except zlib.error:
            continue
        if b'"meteor showers data"' in text[:100]:
            showers: Json = json.loads(text)["showers"]
            return showers
    raise LookupError("Stellarium's program holds no list of meteor showers")


def row(code: str, shower: Json) -> list[object]:
    usual = next(year for year in shower["activity"] if year["year"] == "generic")
    name = NAMES.get(code, shower["designation"])
    for letter, word in {"α-": "Alpha ", "δ-": "Delta ", "η-": "Eta "}.items():
        name = name.replace(letter, word)
    return [name, usual["start"], PEAKS_DEG.get(code, usual["peak"]), usual["finish"],
            USUAL_RATES.get(code, usual["zhr"]), usual.get("b1", USUAL_SLOPE), usual.get("b2", USUAL_SLOPE),
            *(shower[key] for key in ("radiantAlpha", "radiantDelta", "driftAlpha", "driftDelta", "speed")),
            shower.get("parentObj", "")]


def bake() -> None:
    showers = built_in_list()
    header = "name begins_deg peak_deg ends_deg per_hour rise fall ra_deg dec_deg ra_drift dec_drift km_s"
    rows = [row(code, showers[code]) for code in (*USUAL_RATES, *STEADY)]
    write_table("sky/showers.tsv", [*header.split(), "parent"], sorted(rows, key=lambda cells: str(cells[0])))
