"""Asterisms, the figures of other sky cultures, and the drawings of the western ones."""
import re
from collections.abc import Iterator

import numpy as np
from PIL import Image

from .files import output, slugify, write_table
from .packages import DATA, stellarium
from .sky import baked_stars

# By the source's code: names, the usual one first.
ASTERISMS = {
    "BDr": "Plough|Big Dipper|Saucepan", "LDr": "Little Dipper", "STr": "Summer Triangle",
    "WTr": "Winter Triangle", "SpT": "Spring Triangle", "WHx": "Winter Hexagon|Winter Circle",
    "GSP": "Great Square of Pegasus|Square of Pegasus", "NCr": "Northern Cross", "KSt": "Keystone",
    "Kit": "Kite", "JbC": "Job's Coffin", "VTa": "V of Taurus", "Ptr": "Southern Pointers|Pointers",
    "OrB": "Orion's Belt|Three Kings|Three Marys", "OrS": "Orion's Sword", "Tea": "Teapot",
    "FCr": "False Cross", "DCr": "Diamond Cross", "Sic": "Sickle", "Cir": "Circlet", "Urn": "Water Jar",
    "WAs": "W of Cassiopeia", "HDr": "Dragon's Head|Lozenge", "FHA": "Fish Hook", "Goa": "Kids",
}
# By the source's folder: the name, and the makers as its description or info.ini gives them.
CULTURES = {
    "anutan": ("Anutan", "Dan Smale"),
    "belarusian": ("Belarusian", "Tsimafei Avilin, Alexander Wolf and Johan Meuris"),
    "chinese": ("Chinese", "Karrie Berglund and Sun Shuwei"),
    "hawaiian_starlines": ("Hawaiian", "Darren Kamalu"),
    "indian": ("Indian", "Tanmoy Saha and Vishvas Vasuki"),
    "japanese_moon_stations": ("Japanese", "Alexander Wolf"),
    "maori": ("Māori", "Dan Smale"),
    "mongolian": ("Mongolian", "Anthony Lagain and Batiste Rousseau"),
    "norse": ("Norse", "Jonas Persson"),
    "sami": ("Sámi", "Jonas Persson"),
    "tongan": ("Tongan", "Dan Smale"),
    "tukano": ("Tukano", "Youssif Ghantous Filho and Antonio Gumercindo Taques dos Santos"),
}


def rows_of(path: str) -> Iterator[list[str]]:
    lines = stellarium(f"skycultures/{path}").read_text("utf-8").splitlines()
    return (line.split() for line in lines if line.strip() and not line.startswith("#"))


def known_pairs(hips: list[str]) -> str:
    pairs = zip(hips[::2], hips[1::2])
    return "|".join("|".join(pair) for pair in pairs if all(int(hip) in baked_stars() for hip in pair))


def figures_of(folder: str) -> Iterator[tuple[str, str]]:
    """Names and lines. The source's own Chinese names lack their tones, so there the English comes first."""
    text = stellarium(f"skycultures/{folder}/constellation_names.eng.fab").read_text("utf-8")
    names = {code: (own, english) for code, own, english
             in re.findall(r'^([^#\s]+)\s+"([^"]*)"\s+_\("([^"]+)"', text, re.MULTILINE)}
    for code, _, *hips in rows_of(f"{folder}/constellationship.fab"):
        if code in names and (pairs := known_pairs(hips)):
            own, english = names[code]
            english = re.sub(rf"^{re.escape(own)} \((.*)\)$", r"\1", english)
            english = re.sub(r" \(.*", "", english) if folder == "chinese" else english
            readable = folder != "chinese" and re.match("[A-Za-z`ʻ']", own)
            ordered = [own, english] if readable else [english, own]
            yield "|".join(dict.fromkeys(name.strip() for name in ordered if name)), pairs


def bake_patterns() -> None:
    lines = {row[0]: row[3:] for row in rows_of("western/asterism_lines.fab")}
    rows = {slugify(names.split("|")[0]): ["", names, known_pairs(lines[code])]
            for code, names in ASTERISMS.items()}
    cultures = []
    for folder, (name, makers) in CULTURES.items():
        assert "CC BY-SA 4.0" in stellarium(f"skycultures/{folder}/info.ini").read_text("utf-8")
        cultures.append([slugify(name), name, makers, "CC BY-SA 4.0"])
        for names, pairs in figures_of(folder):
            slug = slugify(f"{name} {names.split('|')[0]}")
            free = next(each for n in range(1, 99) if (each := slug if n == 1 else f"{slug}-{n}") not in rows)
            rows[free] = [slugify(name), names, pairs]
    write_table("sky/cultures.tsv", ["slug", "name", "by", "licence"], cultures)
    write_table("sky/patterns.tsv", ["slug", "culture", "names", "hip_pairs"],
                ([slug, *row] for slug, row in rows.items()))


def bake_art() -> None:
    table = [line.split("\t") for line in (DATA / "sky/constellations.tsv").read_text("utf-8").splitlines()]
    slugs = {row[2].lower(): row[0] for row in table}
    rows = []
    for code, file, *anchors in rows_of("western/constellationsart.fab"):
        image, slug = Image.open(stellarium(f"skycultures/western/{file}")).convert("L"), slugs[code.lower()]
        image.save(output(f"sky/art/{slug}.jpg"), quality=85, optimize=True)
        brightest = np.asarray(image).reshape(8, image.height // 8, 8, image.width // 8).max(axis=(1, 3))
        pins = [f"{int(x) / image.width:.4f}|{int(y) / image.height:.4f}|{hip}"
                for x, y, hip in zip(*[iter(anchors)] * 3)]
        lit = "".join("#" if cell > 12 else "." for cell in brightest.flatten())
        rows.append([slug, "|".join(pins), lit])
    write_table("sky/art.tsv", ["slug", "u_v_hip", "lit_cells"], sorted(rows))


def bake() -> None:
    bake_patterns()
    bake_art()
