"""Fits the precessing ellipse with periodic terms of server/astro/orbit.hpp to a moon's positions."""
from dataclasses import dataclass, field

import numpy as np

from .files import Json
from .horizons import Array

# The parts of Ellipse.elements, in kilometres, radians and days.
AXIS, ECCENTRICITY, INCLINATION, NODE, NODE_RATE, APSIS, APSIS_RATE, LONGITUDE, MOTION = range(9)
# What a wave is added to. The last three are the rows of an error.
RADIUS, TRUE_LONGITUDE, HEIGHT, MEAN_LONGITUDE = range(4)
FITTED_SAMPLES = 2000


@dataclass
class Wave:
    channel: int
    frequency: float
    sine: float = 0
    cosine: float = 0
    free_frequency: bool = True


@dataclass
class Ellipse:
    pole: Array
    elements: Array
    waves: list[Wave] = field(default_factory=list)


def plane_of(pole: Array) -> Array:
    """Its axes as columns; x is where it rises through the ICRF equator."""
    node = np.array([-pole[1], pole[0], 0]) / np.hypot(pole[0], pole[1])
    return np.stack([node, np.cross(pole, node), pole], axis=1)


def cylindrical(points: Array) -> Array:
    x, y, z = points.T
    return np.stack([np.hypot(x, y), np.arctan2(y, x), z])


def wave_sums(waves: list[Wave], days: Array) -> Array:
    """Radius and height are in units of the semi-major axis."""
    sums = np.zeros((4, len(days)))
    for wave in waves:
        phase = np.arctan2(wave.cosine, wave.sine)
        sums[wave.channel] += np.hypot(wave.sine, wave.cosine) * np.sin(wave.frequency * days + phase)
    return sums


def place(elements: Array, sums: Array, days: Array) -> Array:
    axis, e, tilt = elements[:NODE]
    node, apsis, longitude = (elements[at] + elements[at + 1] * days for at in (NODE, APSIS, LONGITUDE))
    anomaly = mean = (longitude + sums[MEAN_LONGITUDE] - apsis) % (2 * np.pi)
    for _ in range(3):
        anomaly = anomaly - (anomaly - e * np.sin(anomaly) - mean) / (1 - e * np.cos(anomaly))
    from_apsis = np.cos(anomaly) - e + 1j * np.sqrt(1 - e * e) * np.sin(anomaly)
    from_node = from_apsis * np.exp(1j * (apsis - node))
    flat = from_node.real + 1j * from_node.imag * np.cos(tilt)
    return np.stack([axis * (np.abs(flat) + sums[RADIUS]), np.angle(flat) + node + sums[TRUE_LONGITUDE],
                     axis * (from_node.imag * np.sin(tilt) + sums[HEIGHT])])


def difference(one: Array, other: Array, axis_km: float) -> Array:
    """In radians as seen from the planet, or their like."""
    radius, longitude, height = one - other
    return np.stack([radius / axis_km, (longitude + np.pi) % (2 * np.pi) - np.pi, height / axis_km])


def strongest(signal: Array, days: Array, lowest: float, highest: float) -> tuple[float, complex]:
    """The frequency and complex amplitude of the highest peak in a band. Days are evenly spaced."""
    size = 2 << len(days).bit_length()
    window = np.hanning(len(days))
    frequencies = 2 * np.pi * np.fft.fftfreq(size, days[1] - days[0])
    power = np.abs(np.fft.fft(signal * window, size)) * ((frequencies >= lowest) & (frequencies <= highest))
    frequency = float(frequencies[np.argmax(power)])
    return frequency, complex(np.sum(signal * window * np.exp(-1j * frequency * days)) / window.sum())


def first_guess(days: Array, points: Array, slow_node: bool) -> Ellipse:
    normals = np.cross(points[:-1], points[1:])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    pole = normals.mean(axis=0)
    if slow_node:  # The normals draw only an arc about the pole, so their mean is not it.
        axis = np.linalg.eigh(np.cov(normals.T))[1][:, 0]
        pole = axis * np.sign(axis @ pole)
    pole /= np.linalg.norm(pole)
    x, y, _ = (normals @ plane_of(pole)).T
    tilts = -y + 1j * x
    longitude = np.unwrap(cylindrical(points @ plane_of(pole))[1])
    motion, at_j2000 = np.polyfit(days, longitude, 1)
    if slow_node:
        node_rate, node = np.polyfit(days[1:], np.unwrap(np.angle(tilts)), 1)
        tilt = np.abs(tilts).mean() * np.exp(1j * node)
    else:
        node_rate, tilt = strongest(tilts, days[1:], -motion / 20, motion / 20)
    distance = np.linalg.norm(points, axis=1)
    shape = 2 * (1 - distance / distance.mean()) * np.exp(1j * longitude)
    apsis_rate, apsis = strongest(shape, days, -motion / 20, motion / 20)
    return Ellipse(pole, np.array([distance.mean(), abs(apsis), np.arcsin(abs(tilt)), np.angle(tilt),
                                   node_rate, np.angle(apsis), apsis_rate, at_j2000, motion]))


def refine(ellipse: Ellipse, days: Array, truth: Array) -> None:
    """One Gauss-Newton step over every element and wave at once."""
    elements, span = ellipse.elements, float(np.ptp(days))
    sums = wave_sums(ellipse.waves, days)
    now = place(elements, sums, days)
    units = np.array([elements[AXIS], 1, 1, 1, 1 / span, 1, 1 / span, 1, 1 / span])
    columns = [difference(place(elements + nudge, sums, days), now, elements[AXIS]) / 1e-5
               for nudge in np.diag(units * 1e-5)]
    for wave in ellipse.waves:
        effect = columns[LONGITUDE] if wave.channel == MEAN_LONGITUDE else np.eye(3)[wave.channel][:, None]
        sine, cosine = np.sin(wave.frequency * days), np.cos(wave.frequency * days)
        drift = (wave.sine * cosine - wave.cosine * sine) * days / span * wave.free_frequency
        columns += [effect * sine, effect * cosine, effect * drift]
    slopes = np.stack([column.ravel() for column in columns])
    # The damping keeps what the data barely decides, such as the node of a level orbit, where it is.
    normal = slopes @ slopes.T + 1e-9 * len(days) * np.eye(len(slopes))
    step = np.linalg.solve(normal, slopes @ difference(truth, now, elements[AXIS]).ravel())
    elements += step[:len(units)] * units
    for wave, (to_sine, to_cosine, to_phase) in zip(ellipse.waves, step[len(units):].reshape(-1, 3)):
        wave.sine += to_sine
        wave.cosine += to_cosine
        wave.frequency += np.clip(to_phase, -1, 1) / span


def fit(ellipse: Ellipse, days: Array, points: Array, goal_deg: float, most_waves: int) -> float:
    """Adds the strongest waves until the worst error meets the goal, and returns that error in degrees."""
    truth = cylindrical(points @ plane_of(ellipse.pole))
    chosen = np.random.default_rng(1).choice(len(days), FITTED_SAMPLES, replace=False)
    slowest = 1.5 * np.pi / float(np.ptp(days))
    while True:
        for _ in range(3):
            refine(ellipse, days[chosen], truth[:, chosen])
        found = place(ellipse.elements, wave_sums(ellipse.waves, days), days)
        errors = difference(truth, found, ellipse.elements[AXIS])
        worst_deg = float(np.degrees(np.linalg.norm(errors, axis=0).max()))
        if worst_deg <= goal_deg or len(ellipse.waves) >= most_waves:
            return worst_deg
        peaks = [strongest(error, days, slowest, np.inf) for error in errors]
        for channel, (frequency, amplitude) in enumerate(peaks):
            if abs(amplitude) >= max(abs(peak[1]) for peak in peaks) / 2:
                is_slow = channel == TRUE_LONGITUDE and frequency < ellipse.elements[MOTION] / 8
                ellipse.waves.append(Wave(MEAN_LONGITUDE if is_slow else channel, frequency,
                                          -2 * amplitude.imag, 2 * amplitude.real))


def as_json(ellipse: Ellipse) -> Json:
    def angle(radians: float) -> float:
        return round(float(np.degrees(radians)) % 360, 5)

    def rate(radians: float) -> float:
        return round(float(np.degrees(radians)), 11)

    axis, e, tilt, node, node_rate, apsis, apsis_rate, longitude, motion = ellipse.elements
    fields: Json = {
        "poleRaDeg": angle(np.arctan2(ellipse.pole[1], ellipse.pole[0])),
        "poleDecDeg": round(float(np.degrees(np.arcsin(ellipse.pole[2]))), 5),
        "semiMajorAxisKm": round(axis, 1), "eccentricity": round(abs(e), 7),
        "inclinationDeg": angle(abs(tilt)),
        "nodeDeg": angle(node + np.pi * (tilt < 0)), "nodeDegPerDay": rate(node_rate),
        "periapsisDeg": angle(apsis + np.pi * (e < 0)), "periapsisDegPerDay": rate(apsis_rate),
        "meanLongitudeDeg": angle(longitude), "meanLongitudeDegPerDay": rate(motion)}
    for key, channel in (("meanLongitudeWavesDeg", MEAN_LONGITUDE), ("radiusWavesKm", RADIUS),
                         ("longitudeWavesDeg", TRUE_LONGITUDE), ("heightWavesKm", HEIGHT)):
        unit, decimals = (axis, 1) if key.endswith("Km") else (np.degrees(1), 5)
        waves = [[round(float(np.hypot(wave.sine, wave.cosine) * unit), decimals), rate(wave.frequency),
                  angle(np.arctan2(wave.cosine, wave.sine))]
                 for wave in ellipse.waves if wave.channel == channel]
        if waves:
            fields[key] = sorted(waves, reverse=True)
    return fields
