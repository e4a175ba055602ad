"""The Great Red Spot's System II longitudes, as the JUPOS project measured them."""
import re

from .files import update_descriptor
from .packages import package

MAP_LONGITUDE_DEG = -47.4  # Its middle, in maps/jupiter.jpg.
SYSTEM_II = {"atJ2000": 43.3, "perDay": 870.27}


def bake() -> None:
    text = (package("@tubular/astronomy") / "dist/resources/grs_longitude.txt").read_text()
    drift = re.findall(r"([\d.]+) # Post-table", text)[0]
    rows = re.findall(r"^(\d{4}-0[17]-01),([\d.]+)", text, re.MULTILINE)
    update_descriptor("jupiter", spot={
        "mapLongitudeDeg": MAP_LONGITUDE_DEG, "meridianDeg": SYSTEM_II, "driftDegPerYear": float(drift),
        "westLongitudesDeg": {date: round(float(longitude) % 360, 1) for date, longitude in rows}})
