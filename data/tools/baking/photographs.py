"""Those of Stellarium's deep-sky photographs for which its credits state a free licence."""
import gzip
import json
import re
import shutil
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from .files import output, write_table
from .horizons import Array, direction
from .packages import package, stellarium

PREFIXES = {"m": "M ", "n": "NGC ", "ic": "IC ", "p": "PGC ", "u": "UGC ", "sh2-": "Sh2 ", "barnard": "B ",
            "rcw": "RCW ", "ldn": "LDN ", "lbn": "LBN ", "vdb": "vdB "}
# Where a file's name is no designation: its subject, and what the credits call it.
NAMED = {
    "pleiades": ("M 45", "the Pleiades"), "etaCarinae": ("NGC 3372", "eta Carinae"),
    "lmc": ("PGC 17223", "LMC"), "rho": ("IC 4604", "rho Oph"), "barnard_loop": ("Sh2 276", "Barnard Loop"),
    "cas": ("IC 63", "IC63"),
    "cassiopeia_a": ("SNRG 111.7-02.1", "Cassiopeia A"), "velasnr": ("SNRG 263.9-03.0", "Vela supernova"),
    "wilds": ("PGC 36733", "Wild's Triplet"), "virgo_cluster": ("M 86", "Virgo Cluster"),
    "coma_cluster": ("Abell 1656", "Coma Cluster"), "fornax_cluster": ("Abell S373", "Fornax Cluster"),
    "hydra_cluster": ("Abell 1060", "Hydra Cluster"), "leo_cluster": ("Abell 1367", "Leo Cluster"),
    "perseus_cluster": ("Abell 426", "Perseus Cluster"),
    "hercules_cluster": ("Abell 2151", "Hercules Cluster"),
}
TILED = re.compile(r"lmc|rho|barnard_loop|ic2118|sh2-1(?=-)")
LICENCES = {r"CC0": "CC0", r"public domain": "Public domain", r"Share Alike (\d\.\d)": r"CC BY-SA \1",
            r"Commons Attribution (\d\.\d)": r"CC BY \1", r"use the image freely": "Free to use with credit"}
WIDEST_PX = 2048
# The star catalogue has these clusters' stars in depth, so from close by only their dust is wanted.
STARLESS = {"pleiades"}


class Tile(NamedTuple):
    file: str
    corners: Array  # Directions: top left, top right, bottom right, bottom left.


class Photograph(NamedTuple):
    subject: str
    credit: str
    licence: str
    tiles: list[Tile]


class Footprint(NamedTuple):
    file: str
    subject: str
    width_rad: float
    image_from_world: Array
    light: Array  # A coarse copy, since a mosaic may fill only part of its frame.

    def holds(self, towards: Array) -> bool:
        u, v, w = self.image_from_world @ towards
        inside = w > 0 and max(abs(u / w - 0.5), abs(v / w - 0.5)) < 0.43
        return bool(inside and self.light[int(v / w * len(self.light)), int(u / w * len(self.light))] > 0.05)


def subject_of(stem: str) -> tuple[str, str] | None:
    if stem in NAMED:
        return NAMED[stem]
    found = re.match(rf"({'|'.join(PREFIXES)})(\d+)", stem)
    if not found:
        return None
    return PREFIXES[found[1]] + found[2], {"B ": "Barnard", "Sh2 ": "Sh2-"}.get(
        PREFIXES[found[1]], PREFIXES[found[1]]) + found[2]


def licence_of(called: str, credit: str) -> str | None:
    """From the paragraph of the credits that names both the subject and the photographer."""
    def squeezed(text: str) -> str:
        return re.sub(r"\s", "", text.lower())

    for paragraph in credit_paragraphs():
        what, _, terms = paragraph.partition("License:")
        names_subject = re.search(re.escape(squeezed(called)) + r"(?!\d)", squeezed(what))
        names_maker = squeezed(re.split("[/,(]| and ", credit)[0]) in squeezed(what)
        if names_maker and (names_subject or "Grasslands" in credit):
            for pattern, licence in LICENCES.items():
                if found := re.search(pattern, " ".join(terms.split())):
                    return found.expand(licence) + (" DE" if "Germany" in terms else "")
    return None


@cache
def credit_paragraphs() -> list[str]:
    file = package("stellarium-data") / "usr/share/doc/stellarium-data/CREDITS.md.gz"
    return re.split(r"\n\s*4\.\d+\w? ", gzip.decompress(file.read_bytes()).decode().split("## Appendix")[0])


@cache
def licensed() -> dict[str, Photograph]:
    text = stellarium("nebulae/default/textures.json").read_text("utf-8")
    tiles, credits = defaultdict(list), {}
    for image in json.loads(re.sub(r"(?<=[-\[, ])\.(?=\d)", "0.", text))["subTiles"]:
        stem = image["imageUrl"].removesuffix(".png")
        stem = tiled[0] if (tiled := TILED.match(stem)) else stem
        corners = np.array([direction(dec, ra) for ra, dec in reversed(image["worldCoords"][0])])
        tiles[stem].append(Tile(image["imageUrl"], corners))
        credit = {key.lower(): value for key, value in image["imageCredits"].items()}["short"]
        credits[stem] = re.sub("Credit Line and Copyright| and the PS1.*|(?<=Jose) A", "", credit).strip()
    taken = {}
    for stem, credit in credits.items():
        if (subject := subject_of(stem)) and (licence := licence_of(subject[1], credit)):
            credit = credit.replace("Grasslands", "Tim Hunter and James McGaha, Grasslands")
            taken[stem] = Photograph(subject[0], credit, licence, tiles[stem])
    return taken


def subjects() -> set[str]:
    return {photograph.subject for photograph in licensed().values()}


def pixels_of(tile: Tile) -> Image.Image:
    image = Image.open(stellarium("nebulae/default/" + tile.file)).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "black"), image).convert("RGB")


def world_from_image(corners: Array) -> Array:
    """Takes (u, v, 1) to a direction."""
    lengths = np.linalg.solve(np.column_stack([-corners[0], corners[1], corners[3]]), corners[2])
    top_left = corners[0] * lengths[0]
    return np.column_stack([corners[1] * lengths[1] - top_left, corners[3] * lengths[2] - top_left, top_left])


def mosaic(tiles: list[Tile]) -> tuple[Image.Image, Array]:
    """The tiles on one tangent plane, turned as the first is."""
    points = np.concatenate([tile.corners for tile in tiles])
    middle = points.mean(axis=0) / np.linalg.norm(points.mean(axis=0))
    down = np.cross(middle, tiles[0].corners[1] - tiles[0].corners[0])
    down *= np.sign(down @ (tiles[0].corners[3] - tiles[0].corners[0])) / np.linalg.norm(down)
    right = np.cross(down, middle)
    right *= np.sign(right @ (tiles[0].corners[1] - tiles[0].corners[0]))
    flat = points @ np.column_stack([right, down]) / (points @ middle)[:, None]
    (left, top), (width, height) = flat.min(axis=0), np.ptp(flat, axis=0)
    px = min(pixels_of(tiles[0]).width / np.linalg.norm(flat[1] - flat[0]), WIDEST_PX / max(width, height))
    size = (round(width * px), round(height * px))
    plane = np.column_stack([right * width, down * height, middle + right * left + down * top])
    light = np.zeros((size[1], size[0], 3))
    for tile in tiles:
        source = pixels_of(tile)
        warp = np.diag([*source.size, 1]) @ np.linalg.solve(world_from_image(tile.corners), plane)
        warp = warp @ np.diag([1 / size[0], 1 / size[1], 1])
        terms = tuple((warp / warp[2, 2]).flatten()[:8])
        light = np.maximum(light, np.asarray(source.transform(size, Image.PERSPECTIVE, terms, Image.BICUBIC)))
    corners = np.array([[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]]) @ plane.T
    return Image.fromarray(light.astype(np.uint8)), corners


def on_black(image: Image.Image) -> Image.Image:
    """Takes the sky's own glow away and fades the edges, so that no frame shows."""
    pixels = np.asarray(image) / 255
    across, down = (1 - np.abs(np.linspace(-1, 1, side)) for side in image.size)
    inside = np.minimum(across[None, :], down[:, None])
    ground = np.percentile(pixels[inside < 0.2], 30, axis=0)
    pixels = np.clip((pixels - ground) / (1 - ground), 0, 1)
    rounded = 1 - ((1 - across[None, :]) ** 5 + (1 - down[:, None]) ** 5) ** 0.2
    edge = np.clip(rounded / 0.22, 0, 1)
    return Image.fromarray((pixels * (edge * edge * (3 - 2 * edge))[..., None] * 255 + 0.5).astype(np.uint8))


def starless(image: Image.Image, star_px: int) -> Image.Image:
    opened = image.filter(ImageFilter.MinFilter(star_px)).filter(ImageFilter.MaxFilter(star_px))
    ceiling = np.asarray(opened.filter(ImageFilter.GaussianBlur(star_px / 3))) * 1.15 + 2
    return Image.fromarray(np.minimum(np.asarray(image), 190 * np.tanh(ceiling / 190)).astype(np.uint8))


def bake() -> list[Footprint]:
    """Returns the narrowest first."""
    shutil.rmtree(output("deep-sky/photographs/any").parent)
    rows, footprints = [], []
    for stem, (subject, credit, licence, tiles) in sorted(licensed().items()):
        image, corners = mosaic(tiles) if len(tiles) > 1 else (pixels_of(tiles[0]), tiles[0].corners)
        if stem == "barnard_loop":  # It is cut out along the nebula, and so would be a ribbon of stars.
            image = starless(image, 5)
        name = re.sub("[^a-z0-9]+", "-", stem.lower()) + ".jpg"
        on_black(image).save(output(f"deep-sky/photographs/{name}"), quality=82, optimize=True)
        near = name.replace(".jpg", "-starless.jpg") if stem in STARLESS else ""
        if near:
            on_black(starless(image, 21)).save(output(f"deep-sky/photographs/{near}"), quality=90)
        angles = [f"{np.degrees(angle):.5f}" for x, y, z in corners
                  for angle in (np.arctan2(y, x) % (2 * np.pi), np.arctan2(z, np.hypot(x, y)))]
        rows.append([name, subject, image.width, "|".join(angles), credit, licence, near])
        footprints.append(Footprint(name, subject, float(np.linalg.norm(corners[1] - corners[0])),
                                    np.linalg.inv(world_from_image(corners)),
                                    np.asarray(image.convert("F").resize((12, 12), Image.BOX))))
    header = ["file", "subject", "width_px", "corners_deg", "by", "licence", "starless"]
    write_table("deep-sky/photographs.tsv", header, rows)
    return sorted(footprints, key=lambda each: each.width_rad)
