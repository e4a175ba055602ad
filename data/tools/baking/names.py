"""The sky's names in other languages, by Stellarium's translators, and fonts for their scripts."""
import re
import shutil
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from .files import descriptors, output, read_table, slugify, write_table
from .packages import package, stellarium
from .qt_messages import read_messages

# BCP 47 tags, and the source's name for each where it differs.
LANGUAGES = dict.fromkeys(
    "ar be bg bn ca cs de el es eu fa fi fr gl he hi hr hu id is it ja ko lt nb nl pl ro ru sk sl sq sr "
    "sv th tr uk vi".split(), "") | {"pt": "pt_BR", "pt-PT": "pt", "zh": "zh_CN", "zh-Hant": "zh_TW"}
NOTO_SCRIPTS = ["Arabic", "Bengali", "Devanagari", "Hebrew", "Tamil", "Thai"]
BODY_COMMENTS = {"star": "star", "planet": "major planet", "moon": "moon"}


class Named(NamedTuple):
    id: str
    english: str
    keys: list[tuple[str, str]]  # Into the translations. The first that has one gives the name that is shown.


def named_things() -> Iterator[Named]:
    for slug, body in descriptors().items():
        comment = BODY_COMMENTS.get(body["type"], "minor planet")
        also = [(body["name"], "")] if slug == "moon" else []
        yield Named(slug, body["name"], [(body["name"], comment), *also])
    yield Named("milkyway", "Milky Way", [("Milky Way", "")])
    for row in read_table("sky/constellations.tsv"):
        yield Named("asterism:" + row["slug"], row["name"], [(row["name"].replace("ö", "o"), "")])
    for row in read_table("sky/star-names.tsv"):
        if name := row["names"].split("|")[0]:
            yield Named("hip:" + row["hip"], name, [(name, "")])
    for row in read_table("deep-sky/objects.tsv"):
        if name := row["name"]:
            # The source may know it only by another of its names; a nickname's translation would mislead.
            others = row["other_names"].split("|")
            known_as = [name, *(each for each in others if each and (name in each or each in name))]
            number = re.match(r"\w+ \d+[A-F]?(?![\d.])", row["designations"])
            yield Named(slugify(number[0] if number else name), name, [(each, "") for each in known_as])
    for row in read_table("sky/patterns.tsv"):
        names = row["names"].split("|")
        if not row["culture"]:
            known_as = ["Big Dipper (Plough)"] if row["slug"] == "plough" else names
            yield Named("pattern:" + row["slug"], names[0], [(each, "asterism") for each in known_as])


def names_in(translation: str, english: str) -> list[str]:
    """Translators put other names after a slash or in brackets, and some repeat the English."""
    parts = re.split(r"[/()（）|]", re.sub("[\u200b\u200e\u200f\u202a-\u202e]", "", translation))
    names = (" ".join(part.split()) for part in parts)
    english_after_han = re.compile(r"(?<=[\u3400-\u9fff]) [A-Za-z' ]+$")
    return [english_after_han.sub("", name) for name in names if name and name != english]


def translated(source: str) -> Iterator[tuple[str, str]]:
    messages = read_messages(stellarium(f"translations/stellarium-skycultures/{source}.qm"))
    general = read_messages(stellarium(f"translations/stellarium/{source}.qm"))
    messages.setdefault(("Milky Way", ""), general.get(("Milky Way", ""), ""))
    for thing in named_things():
        texts = [messages[key] for key in thing.keys if messages.get(key)]
        names = [name for text in texts for name in names_in(text, thing.english)]
        if names and not texts[0].startswith(thing.english + " "):
            yield thing.id, "|".join(dict.fromkeys(names))


def own_name(tag: str) -> str:
    """What a language calls itself."""
    code = {"zh": "zh_Hans"}.get(tag, tag.replace("-", "_"))
    folder = package("unicode-cldr-core") / "usr/share/unicode/cldr/common/main"
    found = (ElementTree.parse(folder / f"{file}.xml").findtext(f".//languages/language[@type='{code}']")
             for file in (code, {"nb": "no"}.get(code, code.split("_")[0])))
    name = next(text for text in found if text and text != "↑↑↑")
    return name[0].upper() + name[1:]


def bake() -> None:
    for tag, source in LANGUAGES.items():
        write_table(f"names/{tag}.tsv", ["id", "names"], translated(source or tag))
    write_table("names/languages.tsv", ["tag", "name"], ((tag, own_name(tag)) for tag in sorted(LANGUAGES)))
    for script in NOTO_SCRIPTS:
        name = f"NotoSans{script}-Regular.ttf"
        font = package("fonts-noto-core") / "usr/share/fonts/truetype/noto" / name
        shutil.copy(font, output(f"fonts/{name}"))
    shutil.copy(package("fonts-wqy-microhei") / "usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
                output("fonts/wqy-microhei.ttc"))
