"""The Earth's satellites in June 2022, from Stellarium's built-in list; and Vallado's test cases."""
import json
import re
import zlib
from typing import Any

from .files import output, write_table
from .packages import package


def stellarium_satellites() -> dict[str, Any]:
    """The list is one of the zlib streams among the program's resources."""
    program = (package("stellarium") / "usr/bin/stellarium").read_bytes()
    for start in re.finditer(rb"\x78[\x9c\xda]", program):
        try:
            text = zlib.decompressobj().decompress(memoryview(program)[start.start():])
        except zlib.error:
            continue
        if b'"tle1"' in text:
            return dict(json.loads(text)["satellites"])
    raise LookupError("Stellarium holds no satellites")


def bake_test_cases() -> None:
    folder = next(package("python3-sgp4").rglob("tcppver.out")).parent
    lines = [line[:69] for line in (folder / "SGP4-VER.TLE").read_text().splitlines() if line[:1] in "12"]
    cases = re.split(r"\d+ xx\n", (folder / "tcppver.out").read_text())[1:]
    with output("../tests/reference/sgp4_vectors.txt").open("w") as out:
        for first, second, states in zip(lines[::2], lines[1::2], cases):
            rows = (" ".join(row.split()[:7]) for row in states.splitlines())
            print(first, second, *rows, sep="\n", file=out)


def bake() -> None:
    satellites = sorted(stellarium_satellites().items(), key=lambda entry: int(entry[0]))
    # A few had not been updated for weeks.
    fresh = [entry for _, entry in satellites if entry["tle1"][18:23] >= "22152"]
    lines = (entry[key] + "\n" for entry in fresh for key in ("name", "tle1", "tle2"))
    output("sky/satellites.tle").write_text("".join(lines))
    write_table("sky/satellite-magnitudes.tsv", ["number", "magnitude"], (
        [int(number), f"{entry['stdMag']:.1f}"] for number, entry in satellites
        if entry.get("stdMag", 99) < 30 and not entry["name"].startswith("STARLINK")))
    bake_test_cases()
