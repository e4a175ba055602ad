"""Stellarium's horizon photographs, each picture as a JPEG and a mask, which are a fifth of its PNG."""
import configparser
import re
from pathlib import Path

import numpy as np
from PIL import Image

from .files import output
from .packages import stellarium

NAMES = {
    "garching": "Garching, Germany", "grossmugl": "Grossmugl, Austria", "guereins": "Guéreins, France",
    "hurricane": "Hurricane Ridge, United States", "moon": "Apollo 17, Taurus-Littrow",
    "mars": "Spirit, on Husband Hill",
}
UNUSED = re.compile(r"fog|illum|light|description|atmospheric|brightness")


def split_picture(source: Path, folder: str) -> str:
    picture = Image.open(source).convert("RGBA")
    alpha = np.asarray(picture)[..., 3]
    picture.convert("RGB").save(output(f"{folder}/{source.stem}.jpg"), quality=86, optimize=True)
    if alpha.min() < 255:
        mask = Image.fromarray((np.rint(alpha / 17) * 17).astype(np.uint8))
        mask.save(output(f"{folder}/{source.stem}-mask.png"), optimize=True)
    return f"{source.stem}.jpg"


def bake() -> None:
    for slug, name in NAMES.items():
        source = stellarium(f"landscapes/{slug}")
        ini = configparser.ConfigParser(interpolation=None)
        ini.read(source / "landscape.ini", encoding="utf-8")
        ini["landscape"]["name"] = name
        for section in (ini[title] for title in ini.sections()):
            for key, value in list(section.items()):
                if UNUSED.search(key):
                    del section[key]
                elif value.endswith(".png"):
                    section[key] = split_picture(source / value, f"landscapes/{slug}")
        with output(f"landscapes/{slug}/landscape.ini").open("w", encoding="utf-8") as file:
            ini.write(file)
