"""Buildings. A docstring is the English name, the Chinese name and a caption."""

from . import colours as c
from .shapes import Point, Shape


def _window(s: Shape, at: Point, turn: float = 0) -> None:
    s.box(c.DARK_WOOD, (0.8, 0.12, 0.85), at, (0, 0, turn))
    s.box(c.GLASS, (0.6, 0.16, 0.65), (at[0], at[1], at[2] + 0.1), (0, 0, turn))
    s.box(c.DARK_WOOD, (0.06, 0.19, 0.65), (at[0], at[1], at[2] + 0.1), (0, 0, turn))


def _house(s: Shape, size: Point, wall: str, roof: str, beams: str = c.DARK_WOOD) -> None:
    width, depth, height = size
    s.box(c.STONE, (width + 0.16, depth + 0.16, 0.35))
    s.box(wall, (width, depth, height - 0.35), (0, 0, 0.35))
    s.gable(wall, attic := (width, depth, depth * 0.48), (0, 0, height))
    s.roof(roof, attic, (0, 0, height))
    s.box(beams, (width + 0.08, depth + 0.08, 0.14), (0, 0, height - 0.16))
    for x in (-1, 1):
        _window(s, (x * width / 2, 0, 1.1), 90)
        for y in (-1, 1):
            s.box(beams, (0.22, 0.22, height - 0.36), (x * width / 2, y * depth / 2, 0.35))
            _window(s, (x * width * 0.3, y * depth / 2, 1.1))
    s.box(c.WOOD, (0.9, 0.22, 1.85), (0, -depth / 2, 0.1))


def cottage(s: Shape) -> None:
    """cottage | 农舍 | A small half-timbered house with a red roof and a chimney"""
    _house(s, (4.4, 3.4, 2.6), c.PLASTER, c.TILE)
    s.box(c.STONE, (0.55, 0.55, 1.6), (1.2, 0.6, 3.2))


def town_house(s: Shape) -> None:
    """town house | 双层民居 | A house of two storeys with a blue roof"""
    _house(s, (4.2, 3.8, 4.7), c.WHITE, c.SLATE)
    s.box(c.DARK_WOOD, (4.3, 3.9, 0.16), (0, 0, 2.4))
    for x in (-1.25, 0, 1.25):
        for y in (-1.9, 1.9):
            _window(s, (x, y, 3.1))


def cabin(s: Shape) -> None:
    """log cabin | 木屋 | A wooden hut with a mossy roof"""
    _house(s, (3.8, 3, 2.3), c.WOOD, c.PINE, c.BARK)


def barn(s: Shape) -> None:
    """barn | 谷仓 | A large red farm building with white trim"""
    _house(s, (6, 4.4, 3.2), c.TILE, c.DARK_STONE, c.WHITE)
    s.box(c.DARK_WOOD, (2, 0.3, 2.5), (0, -2.2, 0.1))
    for lean in (-1, 1):
        s.box(c.WHITE, (0.12, 0.36 + lean / 100, 2.9), (-lean * 0.9, -2.2, 0.2), (0, lean * 38, 0))


def windmill(s: Shape) -> None:
    """windmill | 风车 | A white tower mill with four sails"""
    s.post(c.STONE, 1.85, 0.8, top=1.75)
    s.post(c.PLASTER, 1.7, 4.6, (0, 0, 0.8), 1.1)
    s.post(c.TILE, 1.4, 1.6, (0, 0, 5.4), 0.03)
    s.box(c.WOOD, (0.85, 0.4, 1.8), (0, -1.56, 0))
    s.post(c.DARK_WOOD, 0.2, 1.1, (0, -0.8, 5), turn=(90, 0, 0))
    for sail in range(4):
        turn = (0, 45 + 90 * sail, 0)
        s.box(c.DARK_WOOD, (0.12, 0.12, 3.3), (0, -1.8, 5), turn)
        s.lathe(c.WHITE, [(0.4, 0.7), (0.65, 3.2)], (0, -1.74, 5), 4, turn, (1, 0.05, 1))


def tower(s: Shape) -> None:
    """watchtower | 瞭望塔 | A round stone castle tower with a flag"""
    s.lathe(c.PALE_STONE, [(1.7, 0), (1.4, 1), (1.3, 5.4), (1.7, 5.9), (1.7, 6.5)], sides=10)
    s.post(c.SLATE, 1.95, 2.3, (0, 0, 6.5), 0.03, 10)
    s.post(c.IRON, 0.03, 1, (0, 0, 8.7), sides=4)
    s.box(c.RED, (0.8, 0.03, 0.45), (0.42, 0, 9.2))
    s.box(c.DARK_WOOD, (0.85, 0.6, 1.8), (0, -1.4, 0))
    for turn in (0, 90):
        s.box(c.IRON, (0.3, 2.68, 0.8), (0, 0, 3.8), (0, 0, turn))


def well(s: Shape) -> None:
    """well | 水井 | A stone well under a small roof"""
    s.lathe(c.STONE, [(0.8, 0), (0.8, 0.8), (0.6, 0.8), (0.6, 0.5)], sides=10)
    s.post(c.WATER, 0.6, 0.1, (0, 0, 0.5), sides=10)
    for x in (-0.7, 0.7):
        s.box(c.WOOD, (0.12, 0.12, 1.5), (x, 0, 0.8))
    s.post(c.PALE_WOOD, 0.08, 1.4, (-0.7, 0, 1.5), turn=(0, 90, 0))
    s.roof(c.TILE, (1.6, 1.4, 0.5), (0, 0, 1.85), 0.08)


def stall(s: Shape) -> None:
    """market stall | 集市摊位 | A counter of fruit under a striped awning"""
    s.box(c.WOOD, (2.2, 1, 0.85))
    for x in (-1.05, 1.05):
        for y, height in ((-0.6, 2), (0.6, 2.3)):
            s.box(c.DARK_WOOD, (0.09, 0.09, height), (x, y, 0))
    for stripe in range(6):
        s.box((c.RED, c.WHITE)[stripe % 2], (0.42, 1.7, 0.05), (0.42 * stripe - 1.05, 0, 2.13), (14, 0, 0))
        s.blob((c.ORANGE, c.LIGHT_LEAF, c.RED)[stripe % 3], 0.14, (0.34 * stripe - 0.85, -0.2, 0.85))


def tent(s: Shape) -> None:
    """tent | 帐篷 | An orange ridge tent for camping"""
    s.gable(c.ORANGE, (2.8, 2.5, 1.8), turn=(0, 0, 90))
    s.gable(c.DARK_WOOD, (0.04, 1.2, 1.3), (0, -1.4, 0), (0, 0, 90))
    for y in (-1.45, 1.45):
        s.post(c.PALE_WOOD, 0.035, 2, (0, y, 0), sides=5)


def bridge(s: Shape) -> None:
    """footbridge | 木桥 | A small arched wooden bridge with rails"""
    for plank in range(-5, 6):
        x, z = 0.4 * plank, 0.6 - 0.022 * plank**2
        s.box((c.WOOD, c.PALE_WOOD)[plank % 2], (0.42, 1.5, 0.08), (x, 0, z), (0, 6.2 * plank, 0))
        for y in (-0.7, 0.7):
            s.box(c.DARK_WOOD, (0.46, 0.08 + plank % 2 / 100, 0.07), (x, y, z + 0.75), (0, 6.2 * plank, 0))
            if plank % 2:
                s.box(c.DARK_WOOD, (0.1, 0.1, 0.85), (x, y, z - 0.05))


MODELS = (cottage, town_house, cabin, barn, windmill, tower, well, stall, tent, bridge)
"""An id is a place in this list, so new ones go at the end."""
