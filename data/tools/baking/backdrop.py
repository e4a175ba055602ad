"""A tiny Milky Way, with which the page fills the sky that a frame did not see."""
import numpy as np
from PIL import Image

from .files import output


def bake() -> None:
    # Muted as the server mutes the large one (server/scene/space/drawing/sky/milky_way.cpp).
    colour = np.asarray(Image.open(output("sky/milky-way.jpg")).convert("RGB"), dtype=float)
    grey = (colour @ [0.3, 0.45, 0.25])[..., None]
    shown = (0.58 * grey * [0.97, 0.98, 1.08] + 0.42 * colour) * grey / (grey + 6)
    whole = Image.fromarray(np.minimum(shown + 0.5, 255).astype(np.uint8))
    small = whole.resize((384, 192), Image.Resampling.BOX)
    small.save(output("sky/milky-way-small.jpg"), quality=88, optimize=True)
