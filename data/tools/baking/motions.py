"""How the stars move."""
from typing import NamedTuple

import numpy as np

from .horizons import direction
from .packages import package, stellarium

KM_S_PER_MAS_YEAR_PC = 4.740470e-3
# SIMBAD's radial velocities, in km/s, of near or fast stars that the Swiss Ephemeris leaves out.
RADIAL_KM_S = {
    439: 25, 1475: 12, 5336: -97, 36208: 18, 54035: -85, 54211: 69, 57548: -31, 57939: -98,
    71683: -22, 74234: 311, 74235: 310, 89825: -14, 92403: -11, 104217: -64, 105090: 21, 108870: -40,
    114046: 8,
}
# Hipparcos caught Alpha Centauri B on its 80-year orbit: in a straight line it would leave A for good.
MOVES_WITH = {71681: 71683}


class Motion(NamedTuple):
    east_mas_year: float
    north_mas_year: float
    radial_km_s: float = 0


def read_motions(places_deg: dict[int, tuple[float, float]]) -> dict[int, Motion]:
    """By HIP number, from Hipparcos, or from the Swiss Ephemeris's copy of SIMBAD where that has a star at
    the same J2000 right ascension and declination with nearly the same motion."""
    rows = (line.split() for line in stellarium("stars/default/hip_pm.dat").read_text().splitlines())
    motions = {int(row[0]): Motion(float(row[1]), float(row[2])) for row in rows if row[0] != "#"}
    hips = [hip for hip in places_deg if hip in motions]
    directions = np.array([direction(places_deg[hip][1], places_deg[hip][0]) for hip in hips])
    listed = package("swe-basic-data") / "usr/share/libswe/ephe/sefstars.txt"
    for line in listed.read_text("latin-1").splitlines():
        cells = line.replace(" ", "").split(",")
        if line.startswith("#") or len(cells) < 14 or cells[2] not in ("ICRS", "2000"):
            continue
        ra, dec = (sum(abs(float(cells[at + n])) / 60**n for n in range(3)) for at in (3, 6))
        cosines = directions @ direction(-dec if cells[6].startswith("-") else dec, 15 * ra)
        hip, motion = hips[np.argmax(cosines)], Motion(*map(float, cells[9:12]))
        apart = np.hypot(*np.subtract(motion[:2], motions[hip][:2]))
        if cosines.max() > np.cos(np.radians(3 / 3600)) and apart < 20 + 0.02 * np.hypot(*motion[:2]):
            motions[hip] = motion
    for hip, radial_km_s in RADIAL_KM_S.items():
        motions[hip] = motions[hip]._replace(radial_km_s=radial_km_s)
    motions[24186] = Motion(6491.2, -5708.6, 245)  # Kapteyn's Star, from Gaia: the list is 1% out.
    return motions | {companion: motions[primary] for companion, primary in MOVES_WITH.items()}


def velocity_km_s(motion: Motion, ra_deg: float, dec_deg: float, distance_pc: float,
                  distance_known: bool) -> list[float]:
    """At a guessed distance a radial part would bend the path across the sky wrongly, so it is left out."""
    north, east = direction(dec_deg + 90, ra_deg), direction(0, ra_deg + 90)
    across_mas_year = motion.east_mas_year * east + motion.north_mas_year * north
    return list(across_mas_year * KM_S_PER_MAS_YEAR_PC * distance_pc
                + direction(dec_deg, ra_deg) * motion.radial_km_s * distance_known)
