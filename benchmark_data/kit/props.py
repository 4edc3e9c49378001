"""Small things. A docstring is the English name, the Chinese name and a caption."""

from . import colours as c
from .shapes import Shape


def fence(s: Shape) -> None:
    """fence | 栅栏 | A stretch of wooden picket fence"""
    for picket in range(6):
        s.lathe(c.PALE_WOOD, [(0.1, 0), (0.1, 0.85), (0.01, 1)], (0.42 * picket - 1.05, 0, 0), 4, stretch=(1, 0.4, 1))
    for z in (0.25, 0.62):
        s.box(c.WOOD, (2.4, 0.05, 0.09), (0, 0.05, z))


def bench(s: Shape) -> None:
    """bench | 长椅 | A wooden park bench"""
    for slat in range(3):
        s.box(c.WOOD, (1.6, 0.13, 0.04), (0, 0.15 * slat - 0.17, 0.42))
        s.box(c.WOOD, (1.6, 0.04, 0.1), (0, 0.2, 0.54 + 0.13 * slat))
    for x in (-0.65, 0.65):
        s.box(c.IRON, (0.06, 0.42, 0.42), (x, 0, 0))
        s.box(c.IRON, (0.06, 0.05, 0.9), (x, 0.24, 0))


def lamp(s: Shape) -> None:
    """street lamp | 路灯 | An iron lamp post with a yellow lantern"""
    s.lathe(c.IRON, [(0.2, 0), (0.16, 0.3), (0.06, 0.45), (0.045, 2.4), (0.14, 2.5)], sides=6)
    s.post(c.YELLOW, 0.14, 0.38, (0, 0, 2.5), 0.22, 6)
    s.post(c.IRON, 0.29, 0.22, (0, 0, 2.88), 0.02, 6)


def signpost(s: Shape) -> None:
    """signpost | 路标 | A wooden post with two direction boards"""
    s.box(c.DARK_WOOD, (0.11, 0.11, 1.9))
    s.box(c.PALE_WOOD, (0.9, 0.05, 0.22), (0.2, -0.07, 1.55), (0, -5, 0))
    s.box(c.WOOD, (0.8, 0.05, 0.22), (-0.18, -0.07, 1.2), (0, 6, 0))


def barrel(s: Shape) -> None:
    """barrel | 木桶 | A wooden cask with iron hoops"""
    s.lathe(c.WOOD, [(0.3, 0), (0.38, 0.3), (0.38, 0.6), (0.3, 0.9)], sides=10)
    for z in (0.24, 0.6):
        s.post(c.IRON, 0.388, 0.06, (0, 0, z), sides=10)


def crate(s: Shape) -> None:
    """crate | 木箱 | A wooden box"""
    s.box(c.PALE_WOOD, (0.72, 0.72, 0.79))
    for z in (0, 0.68):
        s.box(c.WOOD, (0.8, 0.8, 0.1), (0, 0, z))
    for x in (-0.34, 0.34):
        for y in (-0.34, 0.34):
            s.box(c.WOOD, (0.1, 0.1, 0.58), (x, y, 0.1))


def haystack(s: Shape) -> None:
    """haystack | 草垛 | A yellow heap of straw"""
    s.lathe(c.STRAW, [(0.95, 0), (1, 0.6), (0.7, 1.3), (0.1, 1.8)], sides=9, rough=0.06)
    s.post(c.BARK, 0.04, 2.1, sides=5)


def pumpkin(s: Shape) -> None:
    """pumpkin | 南瓜 | A large orange pumpkin"""
    for at in s.around(6, 0.14):
        s.blob(c.ORANGE, 0.21, at, rough=0.03)
    s.post(c.DARK_LEAF, 0.04, 0.47, top=0.025, sides=5)


def cart(s: Shape) -> None:
    """cart | 手推车 | A two-wheeled wooden farm cart loaded with hay"""
    s.box(c.WOOD, (1.7, 1, 0.42), (0, 0, 0.45))
    s.blob(c.STRAW, 0.42, (0, 0, 0.6), (1.8, 1.05, 0.75))
    s.box(c.DARK_WOOD, (0.08, 0.08, 0.46), (0.75, 0, 0))
    for side in (-1, 1):
        s.post(c.DARK_WOOD, 0.47, 0.08, (-0.2, side * 0.51, 0.46), sides=12, turn=(-90 * side, 0, 0))
        s.post(c.IRON, 0.1, 0.14, (-0.2, side * 0.51, 0.46), turn=(-90 * side, 0, 0))
        s.box(c.PALE_WOOD, (1.1, 0.06, 0.06), (1.35, side * 0.4, 0.52))


def campfire(s: Shape) -> None:
    """campfire | 篝火 | Burning logs in a ring of stones"""
    for at in s.around(9, 0.55):
        s.blob(c.DARK_STONE, 0.17, at, (1, 1, 0.7))
    for number, at in enumerate(s.around(4, 0.38, 0.05)):
        s.post(c.BARK, 0.06, 0.55, at, sides=5, turn=(0, -50, 90 * number))
    s.lathe(c.ORANGE, [(0.18, 0), (0.26, 0.3), (0.01, 0.9)], sides=5, rough=0.15)
    s.lathe(c.YELLOW, [(0.1, 0), (0.17, 0.25), (0.01, 0.6)], (0.1, -0.14, 0), 5, rough=0.15)


def logs(s: Shape) -> None:
    """log pile | 木材堆 | A stack of cut firewood"""
    for x, z in ((-0.38, 0.19), (0, 0.19), (0.38, 0.19), (-0.19, 0.52), (0.19, 0.52), (0, 0.85)):
        s.post(c.BARK, 0.2, 1.5, (x, 0.75, z), turn=(90, 0, 0))
        s.post(c.PALE_WOOD, 0.16, 1.52, (x, 0.76, z), turn=(90, 0, 0))


MODELS = (fence, bench, lamp, signpost, barrel, crate, haystack, pumpkin, cart, campfire, logs)
"""An id is a place in this list, so new ones go at the end."""
