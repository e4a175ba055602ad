"""Cities on the Earth; named features and landing sites elsewhere."""
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from . import gazetteers, regions
from .files import descriptors, slugify, update_descriptor, write_table
from .packages import package

SMALLEST_CITY = 15000
SMALLEST_TOWN = 1000
GONE = {"PPLH", "PPLQ", "PPLW"}  # GeoNames' codes for what is historical, abandoned or destroyed.
USUAL_CITY_NAMES = {"New York City": "New York", "Washington, D.C.": "Washington"}
# The IAU's Latin terms in plain words. Any other is a "feature".
PLAIN_TERMS = {
    "albedo feature": "marking", "catena": "crater chain", "cavus": "hollow", "chaos": "broken ground",
    "chasma": "canyon", "collis": "hills", "corona": "oval feature", "crater": "crater", "dorsum": "ridge",
    "eruptive center": "volcano", "facula": "bright spot", "fluctus": "lava flow", "flumen": "river",
    "fossa": "trench", "fretum": "strait", "insula": "island", "labes": "landslide", "labyrinthus": "valleys",
    "lacuna": "dry lake", "lacus": "lake", "landing site name": "landmark", "large ringed feature": "basin",
    "linea": "streak", "macula": "dark spot", "mare": "sea", "mensa": "mesa", "mons": "mountain",
    "oceanus": "sea", "palus": "plain", "patera": "shallow crater", "planitia": "plain", "planum": "plateau",
    "plume": "plume", "promontorium": "cape", "regio": "region", "rima": "channel", "rupes": "cliff",
    "scopulus": "cliff", "sinus": "bay", "sulcus": "grooves", "terra": "highland", "tessera": "highland",
    "tholus": "hill", "unda": "dunes", "vallis": "valley", "vastitas": "plain",
}
DRY_ON_THE_MOON = {"sea", "lake", "bay"}

# What people look for on the Earth besides cities.
LANDMARKS = [
    ("North Pole", "", "", 90, 0),
    ("South Pole", "Antarctica", "Antarctica/South_Pole", -90, 0),
    ("Mount Everest", "Nepal", "Asia/Kathmandu", 27.988, 86.925),
    ("Kilimanjaro", "Tanzania", "Africa/Dar_es_Salaam", -3.076, 37.353),
    ("Mount Fuji", "Japan", "Asia/Tokyo", 35.361, 138.727),
    ("Grand Canyon", "Arizona, United States", "America/Phoenix", 36.1, -112.113),
    ("Uluru", "Australia", "Australia/Darwin", -25.345, 131.036),
    ("Pyramids of Giza", "Egypt", "Africa/Cairo", 29.979, 31.134),
    ("Stonehenge", "United Kingdom", "Europe/London", 51.179, -1.826),
    ("Machu Picchu", "Peru", "America/Lima", -13.163, -72.545),
    ("Greenwich Observatory", "United Kingdom", "Europe/London", 51.478, -0.001),
    ("Mauna Kea", "Hawaii, United States", "Pacific/Honolulu", 19.821, -155.468),
    ("Paranal Observatory", "Chile", "America/Santiago", -24.627, -70.404),
    ("Kennedy Space Center", "Florida, United States", "America/New_York", 28.573, -80.649),
]


class Place(NamedTuple):
    name: str
    kind: str
    region: str
    time_zone: str
    latitude_deg: float
    longitude_deg: float
    population: int
    diameter_m: int
    region_code: str = ""
    is_capital: bool = False


COLUMNS = Place._fields[:-2]


def settlements() -> Iterator[Place]:
    """Their regions are those that go into slugs: the country, and in the United States the state."""
    states = {row["code"]: regions.plain(row["name"]) for row in regions.iso_rows("3166-2")}
    for city in gazetteers.cities():
        is_capital = city.code == "PPLC"
        kind = "city" if is_capital or city.population >= SMALLEST_CITY else "town"
        is_district = city.code == "PPLX" or re.search(r" \d\d\b", city.name)  # Such as Marseille 13.
        if is_district or (kind == "town" and (city.population < SMALLEST_TOWN or city.code in GONE)):
            continue
        region = regions.countries()[city.region_code[:2]]
        if city.region_code.startswith("US."):
            region = f"{states['US-' + city.region_code[3:5]]}, {region}"
        # Not its real width: this decides from how far its label shows. A capital counts double.
        diameter_m = round(70000 * (city.population * (2 if is_capital else 1) / 1e6) ** 0.57)
        yield Place(USUAL_CITY_NAMES.get(city.name, city.name), kind, region, city.time_zone,
                    city.latitude_deg, city.longitude_deg, city.population, diameter_m, city.region_code,
                    is_capital)


def other_worlds() -> dict[str, list[Place]]:
    places: dict[str, list[Place]] = defaultdict(list)
    for body, name, term, latitude, longitude, diameter_km in gazetteers.features():
        if term == "satellite feature":  # Seven thousand lettered craters, such as Tycho A.
            continue
        if latitude == longitude % 360 == 0:  # Named, but never placed.
            continue
        kind = PLAIN_TERMS.get(term, "feature")
        if body == "moon" and kind in DRY_ON_THE_MOON:
            kind = "lava plain"
        if term == "mons" and "Montes" in name:
            kind = "mountain range"
        places[body].append(Place(name, kind, "", "", latitude, longitude, 0, round(diameter_km * 1000)))
    for site in gazetteers.locations():
        if site.body != "earth":
            landed = site.role == "L" and site.name not in ("Chang'e 1", "Mars Polar Lander")
            rank_m = 250000 if site.name == "Apollo 11" else 60000 if landed else 5000
            places[site.body].append(Place(site.name, "landing site" if landed else "crash site", "", "",
                                           site.latitude_deg, site.longitude_deg, 0, rank_m))
    return places


def with_slugs(places: list[Place]) -> list[tuple[str, Place]]:
    """The largest of a name has the bare slug; the others add their state or country, and then a number.
    Links keep slugs for good, so towns come last, and take none from a city."""
    taken = set(descriptors())  # In a link a body wins a tie, so the town of Jupiter needs another slug.
    rows = []
    for place in sorted(places, key=lambda place: (place.kind == "town", -place.diameter_m, place)):
        slug = slugify(place.name)
        longer = slugify(f"{place.name} {place.region.split(',')[0] or place.kind}")
        if slug in taken:
            slug = longer if longer not in taken else next(
                f"{longer}-{n}" for n in count(2) if f"{longer}-{n}" not in taken)
        if slug:
            taken.add(slug)
            longitude = round((place.longitude_deg + 180) % 360 - 180, 4)
            rows.append((slug, place._replace(latitude_deg=round(place.latitude_deg, 4),
                                              longitude_deg=longitude)))
    return rows


def bake_earth() -> None:
    """To keep the table small, a cell is empty where the place's name or its region's row gives the same."""
    landmarks = [Place(name, "landmark", region, zone, latitude, longitude, 0, 40000)
                 for name, region, zone, latitude, longitude in LANDMARKS]
    rows = sorted(with_slugs([*settlements(), *landmarks]), key=lambda row: (-row[1].diameter_m, row[0]))
    zones: dict[str, Counter[str]] = defaultdict(Counter)
    bearers: Counter[tuple[str, str]] = Counter()
    for _, place in rows:
        if place.region_code:
            zones[place.region_code][place.time_zone] += 1
            bearers[slugify(place.name), regions.region_of(place.region_code)] += 1
    usual_zones = {code: counts.most_common(1)[0][0] for code, counts in sorted(zones.items())}

    def shortened(place: Place) -> Place:
        code = place.region_code
        if not code:
            return place
        region, district = regions.region_of(code), regions.districts_of(code).split(", ")[0]
        if place.is_capital or region.startswith(place.name + ","):
            region = regions.countries()[code[:2]]
        elif bearers[slugify(place.name), region] > 1 and district not in ("", place.name):
            region = f"{district}, {region}"
        return place._replace(region="" if region == regions.region_of(code) else region,
                              time_zone="" if place.time_zone == usual_zones[code] else place.time_zone)

    write_table("places/earth.tsv", ["slug", *COLUMNS, "geonames_region"], (
        ("" if place.name.isascii() and slug == slugify(place.name) else slug,
         *shortened(place)[:len(COLUMNS)], place.region_code)
        for slug, place in rows))
    write_table("regions/geonames.tsv", ["code", "region", "within", "time_zone"], (
        (code, regions.region_of(code), regions.districts_of(code), zone)
        for code, zone in usual_zones.items()))


def bake_time_zones() -> None:
    text = (package("tzdata") / "usr/share/zoneinfo/tzdata.zi").read_text()
    names = re.findall(r"^(?:Z|L \S+) (\S+)", text, re.MULTILINE)
    write_table("regions/time-zones.tsv", ["name"], ([name] for name in sorted(names)))


def bake() -> None:
    bake_earth()
    bake_time_zones()
    write_table("regions/names.tsv", ["name", "others"],
                ((name, "|".join(others)) for name, others in regions.other_names().items()))
    for body, places in other_worlds().items():
        if body in descriptors():
            write_table(f"places/{body}.tsv", ["slug", *COLUMNS],
                        ((slug, *place[:len(COLUMNS)]) for slug, place in with_slugs(places)))
            update_descriptor(body, places=f"places/{body}.tsv")
