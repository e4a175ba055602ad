#!/usr/bin/python3
"""Bakes the data folder again from pinned Debian and npm packages."""
import argparse
import sys

from baking import (asteroids, backdrop, boundaries, deep_sky, earth, ephemeris, exoplanets, landforms, maps,
                    mollweide, moons, names, patterns, places, red_spot, references, relief, rings, rotations,
                    satellites, showers, sky, small_bodies)
from baking import landscapes, planets, shapes

STEPS = {
    "stars": sky.bake,
    "boundaries": boundaries.bake,
    "patterns": patterns.bake,
    "exoplanets": exoplanets.bake,
    "deep-sky": deep_sky.bake,
    "maps": maps.bake,
    "planets": planets.bake,
    "shapes": shapes.bake,
    "landscapes": landscapes.bake,
    "earth": earth.bake,
    "relief": relief.bake,
    "landforms": landforms.bake,
    "backdrop": backdrop.bake,
    "mollweide": mollweide.bake,
    "rings": rings.bake,
    "rotations": rotations.bake,
    "red-spot": red_spot.bake,
    "asteroids": asteroids.bake,
    "showers": showers.bake,
    "small-bodies": small_bodies.bake,
    "satellites": satellites.bake,
    "ephemeris": ephemeris.bake,
    "moons": moons.bake,
    "places": places.bake,
    "names": names.bake,
    "references": references.bake,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"{', '.join(STEPS)}; all by default")
    steps = parser.parse_args().steps or list(STEPS)
    for step in steps:
        if step not in STEPS:
            parser.error(f"there is no step called {step}")
    for step in steps:
        print(f"baking {step}", file=sys.stderr)
        STEPS[step]()


if __name__ == "__main__":
    main()
