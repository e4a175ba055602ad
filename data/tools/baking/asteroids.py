"""Main-belt and Trojan asteroids, from the extract of JPL's small-body database that KStars ships."""
import json

from .files import write_table
from .packages import package

CLASSES = {"IMB": "belt", "MBA": "belt", "OMB": "belt", "TJN": "trojan"}


def bake() -> None:
    table = json.loads((package("kstars-data") / "usr/share/kstars/asteroids.dat").read_bytes())
    records = (dict(zip(table["fields"], row)) for row in table["data"])
    header = ["group", "H", "epoch_jd", "a_au", "e", "i_deg", "node_deg", "peri_deg", "M_deg"]
    write_table("sky/asteroids.tsv", header, (
        [CLASSES[record["class"]], float(record["H"]), float(record["epoch_mjd"]) + 2400000.5,
         *(f"{float(record[key]):.7g}" for key in ("a", "e", "i", "om", "w", "ma"))]
        for record in records if record["class"] in CLASSES))
