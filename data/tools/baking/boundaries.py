"""The IAU's constellation boundaries (Delporte 1930; Roman 1987), on the equator of 1875."""
import itertools
from fractions import Fraction
from typing import NamedTuple

from .files import read_table, write_table
from .packages import stellarium


class Span(NamedTuple):
    from_h: Fraction
    to_h: Fraction
    lowest_deg: Fraction
    slug: str


Corner = tuple[Fraction, Fraction]
Edge = tuple[Corner, Corner, str, str]


def sexagesimal(text: str) -> Fraction:
    size = sum((Fraction(int(part), 60**place) for place, part in enumerate(text.lstrip("-").split(":"))),
               Fraction())
    return -size if text.startswith("-") else size


def read_spans() -> list[Span]:
    slugs = {row["abbreviation"].lower(): row["slug"] for row in read_table("sky/constellations.tsv")}
    lines = stellarium("data/constellations_spans.dat").read_text("ascii").splitlines()
    return [Span(sexagesimal(start), sexagesimal(end), sexagesimal(lowest), slugs[name.lower()])
            for start, end, lowest, name in map(str.split, lines)]


def edges_of(spans: list[Span]) -> list[Edge]:
    """Cuts the sky along the table's hours and parallels, and keeps the cuts between constellations."""
    hours = sorted({span.from_h for span in spans} | {span.to_h for span in spans})
    parallels = sorted({span.lowest_deg for span in spans} | {Fraction(90)})
    owner = [[""] * (len(parallels) - 1) for _ in hours[1:]]
    for span in reversed(spans):
        lowest = parallels.index(span.lowest_deg)
        for column in owner[hours.index(span.from_h):hours.index(span.to_h)]:
            column[lowest:] = [span.slug] * (len(column) - lowest)

    def runs(pairs: list[tuple[str, str]], corners: list[Corner]) -> list[Edge]:
        groups = ((pair, list(cells))
                  for pair, cells in itertools.groupby(range(len(pairs)), pairs.__getitem__))
        return [(corners[cells[0]], corners[cells[-1] + 1], *pair) for pair, cells in groups
                if pair[0] != pair[1]]

    edges = []
    for i, hour in enumerate(hours[:-1]):
        edges += runs(list(zip(owner[i - 1], owner[i])), [(hour, parallel) for parallel in parallels])
    for j in range(1, len(parallels) - 1):
        edges += runs([(column[j - 1], column[j]) for column in owner],
                      [(hour, parallels[j]) for hour in hours])
    return edges


def bake() -> None:
    spans = read_spans()
    write_table("sky/constellation-spans.tsv", Span._fields,
                ([*(f"{float(number):.8g}" for number in span[:3]), span.slug] for span in spans))
    write_table("sky/boundaries.tsv", ["from_h", "from_deg", "to_h", "to_deg", "one_side", "other_side"],
                ([*(f"{float(number):.8g}" for number in start + end), *sides]
                 for start, end, *sides in edges_of(spans)))
