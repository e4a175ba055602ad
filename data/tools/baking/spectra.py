"""A star's effective temperature, from its spectral type."""
import re

import numpy as np

CLASSES = "OBAFGKM"
# Dwarfs follow Pecaut and Mamajek (2013). The others are rounded from Martins et al. (2005) for class O,
# Levesque et al. (2005) and van Belle et al. (2021) for K and M, and Gray and Corbally (2009) between.
DWARFS_K = {
    "O3": 44900, "O5": 41400, "O7": 37100, "O9": 33300, "B0": 31400, "B1": 26000, "B2": 20600, "B3": 17000,
    "B5": 15700, "B7": 14000, "B8": 12300, "B9": 10700, "A0": 9700, "A2": 8800, "A5": 8100, "F0": 7220,
    "F5": 6550, "G0": 5930, "G2": 5770, "G5": 5660, "G8": 5480, "K0": 5270, "K2": 5100, "K5": 4440,
    "K7": 4100, "M0": 3850, "M2": 3560, "M4": 3210, "M5": 3060, "M6": 2810, "M9": 2380,
}
GIANTS_K = {
    "O3": 43000, "O5": 39500, "O9": 30700, "B0": 29000, "B1": 24500, "B2": 21000, "B3": 17000, "B5": 15000,
    "B8": 12000, "A0": 9800, "A5": 8100, "F0": 7150, "F5": 6470, "G0": 5700, "G5": 5100, "G8": 4950,
    "K0": 4800, "K2": 4400, "K5": 3950, "M0": 3850, "M2": 3650, "M5": 3400, "M7": 3100, "M9": 2700,
}
SUPERGIANTS_K = {
    "O3": 42500, "O5": 38500, "O9": 29500, "B0": 27000, "B1": 21500, "B2": 18000, "B3": 16000, "B5": 13600,
    "B8": 11800, "A0": 9700, "A2": 8900, "A5": 8400, "F0": 7500, "F5": 6600, "F8": 6100, "G0": 5600,
    "G5": 5000, "K0": 4450, "K2": 4100, "K5": 3850, "M0": 3790, "M2": 3660, "M5": 3450,
}
WOLF_RAYET_K = 50000
CARBON_STAR_K = 3000
DUST_FREE_PC = 70


def step_of(spectrum: str) -> float:
    return 10 * CLASSES.index(spectrum[0]) + float(spectrum[1:])


def temperature_of_colour_k(b_minus_v: float) -> float:
    """Ballesteros (2012). It runs cold for the bluest stars, where the factor brings -0.3 to 30,000 K."""
    colour = min(max(b_minus_v, -0.33), 2.5)
    return 4600 * (1 / (0.92 * colour + 1.7) + 1 / (0.92 * colour + 0.62)) * (1 + 9 * min(colour, 0) ** 2)


def temperature_k(spectrum: str, b_minus_v: float, magnitude: float, distance_pc: float) -> float:
    """Dust reddens a star, so its colour is used only nearby, or where the type says too little."""
    by_colour = temperature_of_colour_k(b_minus_v)
    if spectrum.startswith("W"):
        return WOLF_RAYET_K
    if spectrum.startswith(("C", "N", "S")) and b_minus_v > 1.6:
        return CARBON_STAR_K
    if white_dwarf := re.match(r"D[A-Z]+(\d+(?:\.\d)?)", spectrum):
        return 50400 / max(float(white_dwarf[1]), 0.5)
    # A metallic star has several types: that of its hydrogen lines follows the temperature.
    first = re.sub(r"^(k[A-F][\d.]+h?|sd|[dg](?=[A-Z]))", "", spectrum.split("+")[0])
    found = re.match(r"([OBAFGKM])[CN]?(\d(?:\.\d+)?)?[^IV]*(I[ab]|III|II|IV|I|V)?", first)
    if not found:
        return by_colour
    letter, digit, luminosity = found.groups()
    if luminosity is None:
        luminosity = "III" if letter in "GKM" and magnitude - 5 * np.log10(distance_pc / 10) < 3 else "V"
    tables = {"V": [DWARFS_K], "IV": [DWARFS_K, GIANTS_K], "III": [GIANTS_K],
              "II": [GIANTS_K, SUPERGIANTS_K]}.get(luminosity, [SUPERGIANTS_K])

    def at(subclass: str) -> float:
        return float(np.mean([np.interp(step_of(letter + subclass), [step_of(row) for row in table],
                                        list(table.values())) for table in tables]))

    if not digit:
        return min(max(by_colour, at("9.5")), at("0"))
    colour_helps = distance_pc < DUST_FREE_PC and letter in "AFGK" and abs(by_colour / at(digit) - 1) < 0.15
    return (at(digit) + by_colour) / 2 if colour_helps else at(digit)
