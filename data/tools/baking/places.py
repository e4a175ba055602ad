"""Cities on the Earth; named features and landing sites elsewhere."""
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from . import gazetteers
from .files import descriptors, slugify, update_descriptor, write_table
from .horizons import direction
from .packages import package

SMALLEST_POPULATION = 15000
USUAL_CITY_NAMES = {"New York City": "New York", "Washington, D.C.": "Washington"}
USUAL_COUNTRY_NAMES = {
    "BN": "Brunei", "CD": "DR Congo", "FK": "Falkland Islands", "KP": "North Korea", "KR": "South Korea",
    "LA": "Laos", "RU": "Russia", "SY": "Syria", "VA": "Vatican City", "VG": "British Virgin Islands",
    "VI": "US Virgin Islands", "XK": "Kosovo",
}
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


def iso_names(part: str, key: str) -> dict[str, str]:
    rows = json.loads((package("iso-codes") / f"usr/share/iso-codes/json/iso_{part}.json").read_bytes())[part]
    return {row[key]: row.get("common_name", row["name"]).split(",")[0].split(" (")[0] for row in rows}


def cities() -> Iterator[Place]:
    countries = iso_names("3166-1", "alpha_2") | USUAL_COUNTRY_NAMES
    states = iso_names("3166-2", "code")
    zoned = [place for place in gazetteers.locations() if place.body == "earth" and "/" in place.time_zone]
    directions = np.array([direction(place.latitude_deg, place.longitude_deg) for place in zoned])
    for city in gazetteers.cities():
        is_capital = city.code == "PPLC"
        is_district = city.code == "PPLX" or re.search(r" \d\d\b", city.name)  # Such as Marseille 13.
        if is_district or (city.population < SMALLEST_POPULATION and not is_capital):
            continue
        region = countries[city.country]
        if city.country == "US":
            region = f"{states['US-' + city.state]}, {region}"
        nearest = zoned[np.argmax(directions @ direction(city.latitude_deg, city.longitude_deg))]
        # Not its real width: this decides from how far its label shows. A capital counts double.
        diameter_m = round(70000 * (city.population * (2 if is_capital else 1) / 1e6) ** 0.57)
        yield Place(USUAL_CITY_NAMES.get(city.name, city.name), "city", region, nearest.time_zone,
                    city.latitude_deg, city.longitude_deg, city.population, diameter_m)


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


def with_slugs(places: list[Place], taken: set[str]) -> Iterator[tuple[object, ...]]:
    """The largest of a name has the bare slug; the others add their state or country, and then a number."""
    for place in sorted(places, key=lambda place: (-place.diameter_m, place)):
        longer = slugify(f"{place.name} {place.region.split(',')[0] or place.kind}")
        slug = next(slug for slug in (slugify(place.name), longer, *(f"{longer}-{n}" for n in range(2, 20)))
                    if slug not in taken)
        if slug:
            taken.add(slug)
            yield slug, *place._replace(latitude_deg=round(place.latitude_deg, 4),
                                        longitude_deg=round((place.longitude_deg + 180) % 360 - 180, 4))


def bake() -> None:
    bodies = set(descriptors())
    landmarks = [Place(name, "landmark", region, zone, latitude, longitude, 0, 40000)
                 for name, region, zone, latitude, longitude in LANDMARKS]
    for body, places in (other_worlds() | {"earth": [*cities(), *landmarks]}).items():
        if body in bodies:
            # In a link a body wins a tie, so the town of Jupiter needs another slug.
            write_table(f"places/{body}.tsv", ["slug", *Place._fields], with_slugs(places, set(bodies)))
            update_descriptor(body, places=f"places/{body}.tsv")
