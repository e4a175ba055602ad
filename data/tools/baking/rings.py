"""Saturn's rings, from the radii and optical depths that Voyager and Cassini measured.

The named rings, gaps and plateaus are where they really are. The fine grooves between them are seeded noise.
"""
import numpy as np

from .files import descriptors
from .horizons import Array
from .maps import write

TEXELS = 2048
SAMPLES_A_TEXEL = 8

# Radius in km, optical depth face on, and the colour of the particles. Each runs straight to the next.
PROFILE = [
    (74510, 0.04, (104, 98, 92)), (77000, 0.06, (106, 100, 93)), (82500, 0.12, (110, 103, 95)),  # C
    (85000, 0.08, (110, 103, 95)), (90620, 0.10, (112, 105, 96)), (91975, 0.22, (118, 109, 97)),
    (91980, 1.3, (128, 116, 99)), (94800, 0.8, (126, 113, 96)), (98500, 1.2, (131, 117, 98)),  # B
    (99500, 2.0, (139, 124, 102)), (104000, 2.2, (142, 127, 104)), (104600, 4.2, (151, 136, 112)),
    (109800, 4.5, (153, 138, 114)), (110400, 2.8, (146, 132, 111)), (116500, 2.6, (147, 135, 115)),
    (117568, 1.8, (142, 131, 114)),
    (117572, 0.09, (108, 103, 97)), (120900, 0.11, (110, 105, 98)), (122045, 0.3, (118, 112, 103)),  # Cassini
    (122055, 0.7, (130, 121, 107)), (122500, 1.4, (136, 126, 110)), (124500, 0.7, (132, 123, 108)),  # A
    (133000, 0.5, (128, 121, 109)), (136765, 0.65, (134, 128, 117)),
    (136775, 0, (134, 128, 117)), (139950, 0, (140, 135, 127)), (140220, 0.03, (140, 135, 127)),  # F
    (140390, 0, (140, 135, 127)),
]
# From, to, and the optical depth between. Later rows lie on top.
BANDS = [
    (76230, 76270, 0.25), (77080, 77170, 0.3), (79220, 79270, 0.3), (84750, 84950, 0.4),  # Plateaus
    (85660, 85760, 0.3), (86370, 86600, 0.4), (88350, 88600, 0.35), (89190, 89300, 0.35),
    (89790, 89940, 0.35), (90405, 90615, 0.4),
    (77750, 77925, 0), (77866, 77891, 3),  # The Colombo gap and the Titan ringlet
    (87345, 87610, 0), (87480, 87540, 2),  # The Maxwell gap and ringlet
    (88686, 88723, 0), (90200, 90220, 0),  # Bond, Dawes
    (117572, 117930, 0), (117815, 117835, 1.5),  # The Huygens gap and ringlet
    (118190, 118285, 0), (118590, 118628, 0), (118930, 118967, 0),  # Herschel, Russell, Jeffreys
    (119845, 120085, 0), (120037, 120078, 1), (120500, 120780, 0.3),  # Laplace, and the triple band
    (133423, 133745, 0), (136485, 136522, 0), (140195, 140245, 0.4),  # Encke, Keeler, the F ring's core
]


def grooves(radii_km: Array) -> Array:
    """About 0, with a spread of 1. The B ring is the most grooved, and the A ring the smoothest."""
    random = np.random.default_rng(6)
    total = np.zeros_like(radii_km)
    for width_km, weight in (900, 0.6), (280, 0.8), (90, 0.7):
        knots = np.arange(radii_km[0], radii_km[-1] + width_km, width_km)
        total += weight * np.interp(radii_km, knots, random.standard_normal(len(knots)))
    strength: Array = np.interp(radii_km, [91900, 92000, 117600, 117700, 124500], [0.6, 1, 1, 0.5, 0.25])
    return total * strength


def bake() -> None:
    rings = descriptors()["saturn"]["rings"]
    radii_km = np.linspace(rings["innerKm"], rings["outerKm"], TEXELS * SAMPLES_A_TEXEL)
    knots, depths, colours = zip(*PROFILE)
    noise = grooves(radii_km)
    depth = np.interp(radii_km, knots, depths) * np.exp(0.25 * noise)
    for inner_km, outer_km, band_depth in BANDS:
        depth[(radii_km >= inner_km) & (radii_km <= outer_km)] = band_depth
    channels = [np.interp(radii_km, knots, channel) * (1 + 0.04 * noise) for channel in zip(*colours)]
    pixels = np.stack([*channels, 255 * (1 - np.exp(-depth))], axis=-1)
    write(rings["profile"], pixels.reshape(1, TEXELS, SAMPLES_A_TEXEL, 4).mean(axis=2))
