"""The maps of Mercury, of Venus's ground and of Jupiter, graded to the colours that the eye would see."""
import numpy as np
from PIL import Image

from .maps import Pixels, doubled, read, write
from .packages import package, stellarium

SOURCES = "usr/lib/x86_64-linux-gnu/qt5/examples/qt3d/planets-qml/images/solarsystemscope"


def source(name: str) -> Pixels:
    """At a width that halves evenly."""
    image = Image.open(package("qt3d5-examples") / SOURCES / f"{name}map.jpg").convert("RGB")
    return np.asarray(image.resize((2048, 1024), Image.LANCZOS), np.float32)


def toned(pixels: Pixels, colour: tuple[float, float, float], contrast: float) -> Pixels:
    """Keeps only the brightness, about that mean colour."""
    grey = pixels @ np.array([0.3, 0.5, 0.2], np.float32)
    shades: Pixels = (grey / grey.mean())[..., None] ** contrast * np.array(colour, np.float32)
    return shades


def bake() -> None:
    write("maps/mercury.jpg", toned(source("mercury"), (136, 131, 123), 1.35), 88)
    # The source is a radar map, south up.
    write("maps/venus-ground.jpg", toned(source("venus")[::-1, ::-1], (158, 122, 82), 0.9), 85)
    # The source's zones are blue: this makes them cream, and keeps its belts rust.
    jupiter = source("jupiter")
    bluish = np.maximum(jupiter[..., 2] - jupiter[..., 0] + 12, 0)[..., None]
    graded = jupiter + bluish * np.array([0.62, 0.1, -0.42], np.float32)
    graded += 0.18 * (graded.mean(axis=-1, keepdims=True) - graded)
    graded *= np.array([1.1, 1.08, 1.03], np.float32)
    write("maps/jupiter.jpg", 255 * np.clip(graded / 255, 0, 1) ** 1.25)
    # These two have longitude 0 at their left edge.
    for slug, colour in {"ida": (150, 141, 130), "gaspra": (146, 132, 116)}.items():
        pixels = toned(read(stellarium(f"textures/{slug}.png")), colour, 2.2 if slug == "ida" else 1)
        write(f"maps/{slug}.jpg", doubled(np.roll(pixels, pixels.shape[1] // 2, 1)), 88)
