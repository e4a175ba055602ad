"""Writers for the data folder. Descriptors are source files: a step replaces only the fields it computes."""
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from .packages import DATA

Json = dict[str, Any]


def output(path: str) -> Path:
    (DATA / path).parent.mkdir(parents=True, exist_ok=True)
    return DATA / path


def write_table(path: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = ("\t".join(map(str, row)) + "\n" for row in [header, *rows])
    output(path).write_text("".join(lines), encoding="utf-8")


def read_table(path: str) -> list[dict[str, str]]:
    header, *rows = (line.split("\t") for line in (DATA / path).read_text(encoding="utf-8").splitlines())
    return [dict(zip(header, row)) for row in rows]


def descriptors() -> dict[str, Json]:
    files = sorted((DATA / "bodies").glob("*.json"))
    return {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in files}


def update_descriptor(slug: str, **fields: object) -> None:
    text = json.dumps(descriptors().get(slug, {}) | fields, indent=2, ensure_ascii=False)
    innermost_list = re.compile(r"\[\n[^][{}]*\]")
    text = innermost_list.sub(lambda found: json.dumps(json.loads(found[0])), text)
    output(f"bodies/{slug}.json").write_text(text + "\n", encoding="utf-8")


# Letters that Unicode does not split into a base and an accent.
PLAIN_LETTERS = str.maketrans({
    "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h",
    "ə": "a", "'": "", "’": "", "‘": "", "ʻ": "", "ʼ": "", "`": "",
})


def slugify(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.lower()).translate(PLAIN_LETTERS)
    return "-".join(re.findall("[a-z0-9]+", "".join(c for c in letters if not unicodedata.combining(c))))
