"""A likeness of each type of deep-sky object, for those that have no photograph.

The catalogue's edge is at two thirds of the way from the middle to the side.
"""
import numpy as np
from PIL import Image

from .files import output
from .horizons import Array

SIDE = 512
X, Y = np.meshgrid(*[np.linspace(-1.5, 1.5, SIDE)] * 2)
RADIUS, ANGLE = np.hypot(X, Y), np.arctan2(Y, X)
OLD, YOUNG, HYDROGEN, OXYGEN = (1, 0.9, 0.76), (0.66, 0.78, 1), (1, 0.45, 0.5), (0.45, 0.9, 0.9)


def bell(sigmas: Array) -> Array:
    return np.asarray(np.exp(-0.5 * sigmas ** 2))


def tinted(light: Array, colour: tuple[float, float, float]) -> Array:
    return np.asarray(light[..., None] * np.array(colour))


def filtered(pixels: Array, gain: Array) -> Array:
    return np.real(np.fft.ifft2(np.fft.fft2(pixels) * gain))


def frequencies() -> Array:
    steps = np.fft.fftfreq(SIDE, 1)
    return np.asarray(np.hypot(steps[:, None], steps[None, :]))


def clouds(seed: int, slope: float) -> Array:
    """Fractal noise with a deviation of 1; a steeper slope is smoother."""
    white = np.random.default_rng(seed).normal(size=(SIDE, SIDE))
    noise = filtered(white, (frequencies() + 0.008) ** -slope * bell(frequencies() / 0.2))
    return np.asarray((noise - noise.mean()) / noise.std())


def stars(seed: int, density: Array, count: int, sigma_px: float) -> Array:
    random = np.random.default_rng(seed)
    points = np.zeros(SIDE * SIDE)
    np.add.at(points, random.choice(points.size, count, p=density.flatten() / density.sum()),
              0.12 + random.random(count) ** 6)
    spread = bell(2 * np.pi * sigma_px * frequencies()) * 2 * np.pi * sigma_px ** 2
    return np.maximum(filtered(points.reshape(SIDE, SIDE), spread), 0)


def disc(barred: bool) -> Array:
    inner = 0.3 if barred else 0.1
    phase = 2 * (ANGLE - 2.6 * np.log(np.maximum(RADIUS, inner) / inner)) + 0.35 * clouds(1, 2.4)
    outside = np.clip((RADIUS - 0.7 * inner) / 0.12, 0, 1)
    arms = (0.5 + 0.5 * np.cos(phase)) ** 2 * outside
    dust = (0.5 + 0.5 * np.cos(phase + 1.3)) ** 6 * outside * np.exp(0.5 * clouds(2, 1.2))
    young = (0.26 * outside + 0.42 * arms) * np.exp(0.17 * clouds(3, 1.1)) * bell(RADIUS / 0.62)
    bar = 0.25 * bell(X / 0.2) * bell(Y / 0.06) * barred
    light = tinted(0.72 * np.exp(-RADIUS / 0.3) + bar, OLD) + tinted(young, YOUNG)
    light += tinted(0.3 * stars(4, arms ** 3 * bell(RADIUS / 0.6), 260, 1.2), HYDROGEN)
    return np.asarray(light * np.exp(-0.5 * tinted(dust, (0.8, 1, 1.2))))


def models() -> dict[str, Array]:
    ragged = RADIUS * np.exp(0.13 * clouds(5, 2.6))
    mist = bell(ragged / 0.5) * np.exp(0.16 * clouds(6, 1.9))
    shell = RADIUS * np.exp(0.03 * clouds(7, 2))
    swarm = (1 + (RADIUS / 0.16) ** 2) ** -1.3 * bell(RADIUS / 0.7)
    ring = bell((RADIUS - 1) / np.where(RADIUS < 1, 0.13, 0.2)) * (0.85 + 0.25 * np.cos(ANGLE - 2))
    ring *= np.exp(0.06 * clouds(13, 2.4))
    scatter = stars(10, bell(RADIUS / 0.45), 130, 1.5)
    return {
        "glow": tinted(1.25 * np.exp(-3.1 * np.hypot(RADIUS, 0.015) ** 0.62), OLD),
        "haze": tinted(0.5 * bell(RADIUS / 0.5), (0.9, 0.92, 1)),
        "spiral": disc(False),
        "barred": disc(True),
        "irregular": tinted(0.5 * mist + 0.3 * stars(8, mist ** 2, 500, 1.0), (0.8, 0.85, 1)),
        "globular": tinted(0.8 * swarm ** 0.7 + 0.5 * stars(9, swarm, 5000, 0.75), (1, 0.94, 0.84)),
        "open": tinted(0.07 * bell(RADIUS / 0.5) + 1.7 * scatter, (0.88, 0.92, 1)),
        "nebula": tinted(0.55 * mist, HYDROGEN) + tinted(0.18 * mist ** 3, OXYGEN),
        "reflection": tinted(0.65 * mist, YOUNG),
        "planetary": (tinted(0.55 * bell((shell - 0.85) / 0.14) * np.exp(0.12 * clouds(11, 1.3)), HYDROGEN)
                      + tinted(0.5 * bell((shell - 0.62) / 0.17) + 0.25 * bell(RADIUS / 0.5), OXYGEN)
                      + tinted(bell(RADIUS / 0.016), (1, 1, 1))),
        "remnant": (tinted(0.36 * bell(clouds(12, 2.3) / 0.3) * bell((ragged / 0.8) ** 2), (1, 0.55, 0.42))
                    + tinted(0.6 * bell(ragged / 0.55), YOUNG)),
        "black-hole": ring[..., None] ** np.array([0.8, 1.7, 4]) * (1, 0.66, 0.3),
    }


def bake() -> None:
    edge = np.clip((1.48 - RADIUS) / 0.45, 0, 1)
    for name, light in models().items():
        pixels = np.clip(light * (edge * edge * (3 - 2 * edge))[..., None], 0, 1) * 255 + 0.5
        Image.fromarray(pixels.astype(np.uint8)).save(output(f"deep-sky/models/{name}.jpg"), quality=94)
