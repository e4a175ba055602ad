"""Shape models as OBJ, in km, with x towards longitude 0 and z towards the north pole."""
import gzip

import numpy as np

from .files import output
from .packages import stellarium

# Rows are the new x, y and z. The package's models have longitude 0 along y: that puts Stickney
# on Phobos and Pharos on Proteus where the IAU's gazetteer has them.
FROM_Y = [[0, 1, 0], [-1, 0, 0], [0, 0, 1]]
AS_IT_IS = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
LONG_AXIS_FROM_Z = [[0, 0, 1], [1, 0, 0], [0, 1, 0]]
MODELS = {
    "phobos": ("m1phobos.obj.gz", FROM_Y),
    "deimos": ("m2deimos.obj.gz", FROM_Y),
    "hyperion": ("s7hyperion_21_MLfix.obj", FROM_Y),
    "janus": ("s10janus_MLfix.obj", FROM_Y),
    "proteus": ("n8proteus_MLfix.obj", FROM_Y),
    "vesta": ("4vesta_21_MLfix.obj", FROM_Y),
    "ida": ("243ida_MLfix.obj", FROM_Y),
    "gaspra": ("951gaspra_21_MLfix.obj", FROM_Y),
    "halley": ("1682q1halley_MLfix.obj", LONG_AXIS_FROM_Z),
    "churyumov-gerasimenko": ("67P_lowres.obj", AS_IT_IS),
}


def bake() -> None:
    for slug, (name, turn) in MODELS.items():
        source = stellarium(f"models/{name}").read_bytes()
        text = (gzip.decompress(source) if name.endswith(".gz") else source).decode()
        rows = [line.split() for line in text.splitlines()]
        points = np.array([row[1:4] for row in rows if row[:1] == ["v"]], float) @ np.array(turn).T
        decimals = 4 - int(np.log10(np.abs(points).max()))
        lines = ["v " + " ".join(f"{part:.{decimals}f}" for part in point) for point in points]
        lines += [" ".join(corner.split("/")[0] for corner in row) for row in rows if row[:1] == ["f"]]
        output(f"shapes/{slug}.obj.gz").write_bytes(gzip.compress("\n".join(lines).encode() + b"\n", mtime=0))
