"""Files and folders as a laid-out city. The shapes and the packing rule are codegraph's."""
import math
import posixpath
from collections import defaultdict
from typing import Any

Json = dict[str, Any]
Pair = tuple[float, float]

BUILDING_GAP, DISTRICT_PADDING, DISTRICT_GAP = 2, 3, 6


def shelve(sizes: dict[str, Pair], gap: float) -> tuple[dict[str, Pair], float, float]:
    """Pack rectangles in rows, largest first: their corners, and the width and depth of the whole."""
    area = sum((w + gap) * (d + gap) for w, d in sizes.values())
    limit = max(math.sqrt(area), *(w for w, _ in sizes.values()))
    corners, x, y, row_depth, width = {}, 0.0, 0.0, 0.0, 0.0
    for name in sorted(sizes, key=lambda name: (-sizes[name][0] * sizes[name][1], name)):
        w, d = sizes[name]
        if x and x + w > limit + 1e-9:
            x, y, row_depth = 0.0, y + row_depth + gap, 0.0
        corners[name] = (x, y)
        width, row_depth, x = max(width, x + w), max(row_depth, d), x + w + gap
    return corners, width, y + row_depth


def sqrt_binding(channel: str, metric: str, unit: str, values: list[int], low: int, high: int) -> Json:
    return {
        "channel": channel, "metric": metric, "unit": unit, "describe": f"The file's {unit}.",
        "scale": "sqrt", "range": {"min": low, "max": high},
        "domain": {"min": min(values), "max": max(values)}, "unmeasured": 0,
    }


def scaled(binding: Json, value: int) -> float:
    least, most = math.sqrt(binding["domain"]["min"]), math.sqrt(binding["domain"]["max"])
    share = (math.sqrt(value) - least) / (most - least) if most > least else 0.5
    low, high = float(binding["range"]["min"]), float(binding["range"]["max"])
    return round(low + share * (high - low), 3)


def children_by_folder(files: list[str]) -> dict[str, list[str]]:
    children = defaultdict(set)
    for name in files:
        while folder := posixpath.dirname(name):
            children[folder].add(name)
            name = folder
    return {folder: sorted(names) for folder, names in sorted(children.items())}


def laid_out(top: str, bindings: list[Json], sides: dict[str, float], details: dict[str, Json]) -> Json:
    """A city with no arrows. Each file, whose path starts with `top`, has a footprint's side and a height."""
    children = children_by_folder(list(sides))
    size = {name: (side, side) for name, side in sides.items()}
    offset: dict[str, tuple[float, float]] = {}
    for folder in sorted(children, key=len, reverse=True):
        corners, width, depth = shelve({name: size[name] for name in children[folder]}, BUILDING_GAP)
        offset.update(corners)
        size[folder] = (round(width + 2 * DISTRICT_PADDING, 3), round(depth + 2 * DISTRICT_PADDING, 3))
    corner = {top: {"x": 0.0, "y": 0.0}}
    for folder in sorted(children, key=len):
        for name in children[folder]:
            corner[name] = {
                axis: round(corner[folder][axis] + DISTRICT_PADDING + step, 3)
                for axis, step in zip("xy", offset[name])
            }
    extent = {name: {"width": w, "depth": d} for name, (w, d) in size.items()}
    return {
        "kind": "codegraph.city/1", "generatedBy": "make-city",
        "view": {"name": "all", "filters": []}, "corpus": {"name": top, "roots": [top]},
        "conventions": {"arrowAttachment": "roof", "heightAxis": "y", "groundPlane": "xz", "units": "city"},
        "bindings": bindings,
        "districts": [
            {
                "id": f"dir:{folder}", "name": folder, "kind": "directory", "isStub": False,
                **({"parent": f"dir:{posixpath.dirname(folder)}"} if folder != top else {}),
                "buildings": [f"file:{name}" for name in names if name in sides],
                "footprintDemand": round(sum(size[name][0] ** 2 for name in names if name in sides), 3),
                "bounds": corner[folder] | extent[folder],
            }
            for folder, names in children.items()
        ],
        "buildings": [
            {
                "id": f"file:{name}", "name": posixpath.basename(name), "kind": "file", "isStub": False,
                "district": f"dir:{posixpath.dirname(name)}", "source": {"file": name},
                "footprint": extent[name], "position": corner[name], **details[name],
            }
            for name in sorted(sides)
        ],
        "arrows": [], "districtArrows": [],
        "layout": {
            "algorithm": "shelf-rows", "order": "area-desc,id-asc",
            "buildingGap": BUILDING_GAP, "districtPadding": DISTRICT_PADDING, "districtGap": DISTRICT_GAP,
        },
        "bounds": corner[top] | extent[top],
    }
