"""The seed worlds. A place is x, y and a turn in degrees, about the world's middle; the front view looks from +y."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..vwe.maps import HEADER, Entry, Map
from ..vwe.world import Palette, template_for
from .library import kit_assets

_MIDDLE = 20
_SPAN = 1.5
_GROUND_DEPTH = 0.9
"""Below 1 m, or H4 would have it collide with all that stands on it."""


@dataclass(frozen=True)
class Seed:
    theme: str
    ground: str
    radius: float
    places: dict[str, Sequence[tuple[float, float, float]]]
    scatters: Sequence[tuple[str, int, tuple[float, float], tuple[float, float]]]
    """What, how many, and between which corners."""

    def map(self) -> Map:
        ground = _entry(self.ground, 0, 0, 0)
        ground["Extend"] = [2 * self.radius, 2 * self.radius, _GROUND_DEPTH]
        things = [_entry(name, *place) for name, places in self.places.items() for place in places]
        header = {"size": {"x": 2 * _MIDDLE, "y": 2 * _MIDDLE, "z": 100}, "ground": self.ground, "unit": "meter"}
        scattered = [_scatter(*each) for each in self.scatters]
        return {HEADER: header, "world": {"things": things, "scattered": scattered, "ground": [ground]}}

    def cameras(self) -> dict[str, object]:
        """Nearer than upstream's rule would stand, in Blender's frame."""
        far, x, y = 2.05 * self.radius, _MIDDLE, -_MIDDLE
        places = [(x + far * dx, y + far * dy, 0.62 * far) for dx, dy in ((0, -1), (0, 1), (-1, 0), (1, 0))]
        lines = [f"{a:g},{b:g},{c:g}" for a, b, c in (*places, (x, y, 2.2 * _SPAN * self.radius))]
        return {"cam_pos": "\n".join(lines), "cam_target": "\n".join([f"{x},{y},1"] * len(lines)), "lens": 31}


def palette() -> Palette:
    boxes = ((each, [round(100 * side, 1) for side in each.size]) for each in kit_assets())
    return {each.name: template_for(each.name, each.type_id, box, number) for number, (each, box) in enumerate(boxes)}


def _entry(name: str, x: float, y: float, turn: float) -> Entry:
    asset = next(each for each in kit_assets() if each.name == name)
    pos = [round(_MIDDLE + x, 2), round(_MIDDLE + y, 2), 0]
    return {"name": name, "pos": pos, "Extend": list(asset.size), "rotate": [0, 0, turn], "typeId": asset.type_id}


def _scatter(name: str, count: int, *corners: tuple[float, float]) -> Entry:
    one = _entry(name, 0, 0, 0)
    sizes = [[round(side * share, 3) for side in one["Extend"]] for share in (0.9, 1.3)]
    region = [[_MIDDLE + x, _MIDDLE + y, 0] for x, y in corners]
    return {
        "name": name,
        "pos": region,
        "Extend": sizes,
        "Interval": [[0.1, 0.1, 0], [0.3, 0.3, 0]],
        "num": count,
        "typeId": one["typeId"],
    }


VILLAGE = Seed(
    "a quiet village",
    "grass ground",
    16,
    {
        "cottage": [(-8.5, -3.5, -50), (9, 2, 80)],
        "town house": [(-2.5, -9, -10)],
        "watchtower": [(4.5, -10.5, 15)],
        "market stall": [(4.5, -4.5, 35)],
        "well": [(0, 0, 0)],
        "stone path": [(0, 3.6, 0), (0, 7.5, 0), (0, 11.4, 0), (3.8, 0.8, 100), (-3.8, -1.2, 110), (-0.8, -4, -12)],
        "street lamp": [(1.6, 5, 0), (-1.6, 10, 0)],
        "bench": [(-3.2, 3, -70)],
        "barrel": [(6.8, -3.2, 0)],
        "crate": [(2.3, -6, 20)],
        "signpost": [(1.8, 12.6, 0)],
        "oak tree": [(10.5, -6.5, 0), (-12, 3, 70)],
        "cherry tree": [(7, 9.5, 0)],
        "pine tree": [(-9, -10.5, 0), (-13, -6.5, 30)],
        "pond": [(-7, 8, 0)],
        "bush": [(12.5, 6.5, 0), (1.2, -12.5, 0)],
    },
    [("flowers", 9, (2, 6), (5, 11))],
)
FARM = Seed(
    "an autumn farm",
    "grass ground",
    15,
    {
        "barn": [(-5, -7, -20)],
        "windmill": [(6, -7.5, 15)],
        "cottage": [(-10, 2, -80)],
        "haystack": [(0.8, -8.5, 0), (10.5, -2, 0)],
        "cart": [(-1, -1.5, 30)],
        "fence": [(2.7, 9, 0), (5.2, 9, 0), (7.7, 9, 0), (9.2, 7.4, 90), (9.2, 4.9, 90), (1.2, 7.4, 90)],
        "maple tree": [(-7.5, 9.5, 0), (12.2, 3, 40), (-11.5, -5, 90)],
        "birch tree": [(1.5, -12.5, 0)],
        "log pile": [(-5.8, 4, 10)],
        "barrel": [(-6.2, -2.2, 0)],
        "stone path": [(-2, 3.4, 0), (-2, 7.3, 0), (-2, 11.2, 0)],
        "tree stump": [(-4.4, 6.5, 0)],
    },
    [("pumpkin", 14, (2, 3), (8.6, 8.4))],
)
OASIS = Seed(
    "a camp at an oasis",
    "sand ground",
    13,
    {
        "pond": [(-2.5, -2, 0)],
        "palm tree": [(-7, 1, 60)],
        "tent": [(6.5, -1.5, 50), (7.5, 3.8, 100)],
        "campfire": [(3, 3, 0)],
        "crate": [(4.6, -4.4, 15)],
        "barrel": [(8.8, 1, 0)],
        "cactus": [(-7.5, 7, 20), (2.5, 9.8, 100), (7, -7.5, 0)],
        "boulder": [(-2, -10.8, 0), (-8.8, -7.4, 80)],
        "rock": [(-3, 7.5, 0), (0.5, 6, 50)],
        "dead tree": [(2.8, -9.5, 0)],
    },
    [("palm tree", 2, (-9.5, -10), (4.5, -3)), ("reeds", 5, (-5, 0.6), (0, 2.4))],
)
