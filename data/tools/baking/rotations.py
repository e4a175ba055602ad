"""The IAU's 2015 rotation formulas, read from the source of Astronomy Engine."""
import re

from .files import Json, update_descriptor
from .packages import package

BODIES = "Sun Mercury Venus Moon Mars Jupiter Saturn Uranus Neptune Pluto".split()
DAYS_IN = {"d": 1, "T": 36525}
NUMBER = r"[-+]?\d[\d.]*"


def angle(at_j2000: float, per_day: float, waves: list[list[float]]) -> Json:
    return {"atJ2000": at_j2000, "perDay": per_day} | ({"waves": waves} if waves else {})


def parse_line(text: str) -> tuple[float, float]:
    """A constant, and perhaps a term in days or centuries."""
    found = re.match(rf"({NUMBER})(?:({NUMBER})\*([dT]))?", text)
    assert found, text
    return float(found[1]), float(f"{float(found[2]) / DAYS_IN[found[3]]:.15g}") if found[2] else 0


def parse_angle(text: str, arguments: dict[str, str]) -> Json:
    waves = []
    wave = rf"({NUMBER})\*(sin|cos)({NUMBER}{NUMBER}\*[dT]|\w+)"
    for amplitude, function, argument in re.findall(wave, text):
        phase, frequency = parse_line(arguments.get(argument, argument))
        waves.append([float(amplitude), frequency, round(phase + (90 if function == "cos" else 0), 7)])
    return angle(*parse_line(text), waves)


def bake() -> None:
    source = (package("astronomy-engine") / "astronomy.js").read_text("utf-8")
    source = source[source.index("function RotationAxis("):]
    # The Moon's one quadratic term comes to 0.002 degrees in a century.
    source = re.sub(r"//.*|exports\.DEG2RAD \*|Math\.| - 1\.4e-12 \* d|[()\s]", "", source)
    for body in BODIES:
        case = source.split(f"caseBody.{body}:")[1].split("break;")[0]
        values = dict(re.findall(r"(?:const)?(\w+)=([^;]+);", case))
        fields = {"poleRaDeg": "ra", "poleDecDeg": "dec", "meridianDeg": "w"}
        update_descriptor(body.lower(),
                          rotation={key: parse_angle(values[name], values) for key, name in fields.items()})
