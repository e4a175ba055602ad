"""The five craft that are leaving the solar system, as elements round the Sun after each one's last flyby."""
import numpy as np

from .de440 import SUN, segment_km
from .horizons import Array

AU_KM = 149597870.7
SUN_GM = 1.32712440041e11 * 86400 ** 2 / AU_KM ** 3
OBLIQUITY = np.radians(84381.448 / 3600)
J2000 = 2451545.0
# The epoch, q, e, i, the node, the argument of perihelion and its time, on the J2000 ecliptic.
Elements = tuple[float, ...]


def turn(axis: int, angle: float) -> Array:
    matrix = np.eye(3)
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix[[a, a, b, b], [a, b, a, b]] = np.cos(angle), -np.sin(angle), np.sin(angle), np.cos(angle)
    return matrix


def hyperbola_through(jd: float, position: Array, velocity: Array) -> Elements:
    """From the Sun, on the ecliptic, in au and days."""
    sweep = np.cross(position, velocity)
    apse = np.cross(velocity, sweep) / SUN_GM - position / np.linalg.norm(position)
    e = float(np.linalg.norm(apse))
    q = float(sweep @ sweep) / SUN_GM / (1 + e)
    node = np.array([-sweep[1], sweep[0], 0])
    pole = sweep / np.linalg.norm(sweep)
    e_sinh = float(position @ velocity) / np.sqrt(SUN_GM * q / (e - 1))
    since = (e_sinh - np.arcsinh(e_sinh / e)) * np.sqrt((q / (e - 1)) ** 3 / SUN_GM)
    angles = (np.arccos(pole[2]), np.arctan2(node[1], node[0]),
              np.arctan2(np.cross(node, apse) @ pole, node @ apse))
    return (jd, q, e, *(np.degrees(angles) % 360), jd - since)


def from_barycentre(jd: float, position: Array, velocity: Array) -> Elements:
    """The same from the solar system's barycentre, on the equator."""
    before, sun, after = segment_km(SUN, jd - J2000 + np.array([-0.5, 0, 0.5])) / AU_KM
    ecliptic = turn(0, -OBLIQUITY)
    return hyperbola_through(jd, ecliptic @ (position - sun), ecliptic @ (velocity - (after - before)))


def pioneer(axis_km: float, e: float, *degrees: float) -> Elements:
    """Anderson and others (2002), table III: on the equator, at 01:00 on 1 January 1987."""
    tilt, node, argument, anomaly = np.radians(degrees)
    latus = axis_km / AU_KM * (1 - e * e)
    frame = turn(0, -OBLIQUITY) @ turn(2, node) @ turn(0, tilt) @ turn(2, argument)
    position = latus / (1 + e * np.cos(anomaly)) * np.array([np.cos(anomaly), np.sin(anomaly), 0])
    velocity = np.sqrt(SUN_GM / latus) * np.array([-np.sin(anomaly), e + np.cos(anomaly), 0])
    return hyperbola_through(2446796.5423, frame @ position, frame @ velocity)


def elements() -> dict[str, Elements]:
    """All but the Pioneers' are from JPL Horizons."""
    first = np.array([13.54653189, -42.01288625, -16.45470344])
    last = np.array([13.55014469, -42.02086748, -16.45780088])
    return {
        "Voyager 1": hyperbola_through(
            2461355.0, np.array([-32.21143497811347, -137.1429763277359, 99.22520425841653]),
            np.array([-1.195249269248731e-3, -7.861203967160285e-3, 5.678201728773907e-3])),
        "Voyager 2": (2458088.5, 21.20686314919139, 6.281713722488719, 78.67435173437073, 101.5545888432799,
                      130.0601762157211, 2445460.727633656),
        "Pioneer 10": pioneer(-1033394633, 1.733593601, 26.2488696, -3.375743, -38.1163776, 112.1548376),
        "Pioneer 11": pioneer(-1218489295, 2.147933251, 9.4685573, 35.5703012, -221.2840619, 81.5877236),
        "New Horizons": from_barycentre(2458962.4974448, (first + last) / 2, (last - first) / 1.1520112),
    }
