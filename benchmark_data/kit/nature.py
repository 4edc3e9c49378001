"""Plants, rocks and ground. A docstring is the English name, the Chinese name and a caption."""

from . import colours as c
from .shapes import Shape


def _tree(s: Shape, trunk: str, leaves: tuple[str, str], height: float, crown: float) -> None:
    s.lathe(trunk, [(0.42, 0), (0.26, 0.5), (0.18, height + 0.6)], sides=6, stretch=(crown / 1.6, crown / 1.6, 1))
    for at in s.around(4, crown * 0.62, height - 0.3):
        s.blob(leaves[0], crown * s.chance.uniform(0.58, 0.72), (at[0], at[1], at[2] + s.chance.uniform(0, 0.5)))
    s.blob(leaves[1], crown * 0.92, (0, 0, height + 0.45))


def oak(s: Shape) -> None:
    """oak tree | 橡树 | A broad, leafy green tree"""
    _tree(s, c.BARK, (c.DARK_LEAF, c.LEAF), 2.5, 1.8)


def birch(s: Shape) -> None:
    """birch tree | 白桦树 | A slender tree with a white trunk"""
    _tree(s, c.WHITE, (c.LEAF, c.LIGHT_LEAF), 3.3, 1.2)


def cherry(s: Shape) -> None:
    """cherry tree | 樱花树 | A tree in pink blossom"""
    _tree(s, c.DARK_WOOD, ("e0709b", c.PINK), 2, 1.6)


def maple(s: Shape) -> None:
    """maple tree | 枫树 | A tree with red and orange autumn leaves"""
    _tree(s, c.BARK, (c.TILE, c.ORANGE), 2.3, 1.6)


def pine(s: Shape) -> None:
    """pine tree | 松树 | A tall, dark green conifer"""
    s.post(c.BARK, 0.26, 1.6, top=0.2, sides=6)
    for tier in range(4):
        s.lathe(
            c.PINE,
            [(1.7 - 0.33 * tier, 0), (0.02, 2.3 - 0.15 * tier)],
            (0, 0, 1.1 + 1.15 * tier),
            7,
            (0, 0, 25 * tier),
            rough=0.07,
        )


def palm(s: Shape) -> None:
    """palm tree | 棕榈树 | A tropical tree with coconuts"""
    for ring in range(7):
        s.post(c.WOOD, 0.17, 0.72, (0.012 * ring**2, 0, 0.66 * ring), top=0.23, sides=6)
    for frond in range(8):
        profile = [(0.04, 0), (0.42, 0.9), (0.3, 1.6), (0.02, 2.3)]
        s.lathe(
            (c.LEAF, c.DARK_LEAF)[frond % 2],
            profile,
            (0.45, 0, 4.7),
            4,
            (0, 72 + 38 * (frond % 2), 45 * frond),
            (0.14, 1.2, 1),
        )
    for x, y, z in s.around(3, 0.26, 4.25):
        s.blob(c.DARK_WOOD, 0.17, (x + 0.45, y, z))


def dead_tree(s: Shape) -> None:
    """dead tree | 枯树 | A bare, withered tree"""
    s.lathe(c.DARK_WOOD, [(0.4, 0), (0.24, 0.6), (0.16, 2.6), (0.03, 4.2)], sides=5, rough=0.1)
    for limb in range(5):
        s.post(c.DARK_WOOD, 0.11, 1.7 - 0.15 * limb, (0, 0, 1.4 + 0.42 * limb), 0.015, 4, (0, 52, 140 * limb))


def stump(s: Shape) -> None:
    """tree stump | 树桩 | What is left of a felled tree"""
    s.lathe(c.BARK, [(0.55, 0), (0.4, 0.18), (0.36, 0.55)])
    s.post(c.PALE_WOOD, 0.31, 0.02, (0, 0, 0.55))


def bush(s: Shape) -> None:
    """bush | 灌木 | A low, round green shrub"""
    s.blob(c.LEAF, 0.6)
    for at in s.around(3, 0.5):
        s.blob(c.DARK_LEAF, 0.4, at)


def flowers(s: Shape) -> None:
    """flowers | 野花 | A clump of red, yellow and violet wild flowers"""
    s.blob(c.DARK_LEAF, 0.3, stretch=(1, 1, 0.35))
    for number, (x, y, _) in enumerate(s.around(6, 0.2)):
        s.post(c.LEAF, 0.015, height := s.chance.uniform(0.3, 0.5), (x, y, 0), sides=4)
        s.lathe((c.RED, c.YELLOW, c.VIOLET)[number % 3], [(0.02, 0), (0.11, 0.07), (0.03, 0.09)], (x, y, height), 6)


def reeds(s: Shape) -> None:
    """reeds | 芦苇 | Tall water plants with brown heads"""
    for x, y, _ in s.around(7, 0.22):
        s.post(c.LIGHT_LEAF, 0.03, height := s.chance.uniform(0.9, 1.4), (x, y, 0), 0.012, 4)
        s.post(c.BARK, 0.04, 0.22, (x, y, height - 0.1), sides=5)


def mushroom(s: Shape) -> None:
    """mushroom | 蘑菇 | A red toadstool with white spots"""
    s.post(c.PLASTER, 0.11, 0.36, top=0.08)
    s.lathe(c.RED, [(0.3, 0.32), (0.26, 0.44), (0.12, 0.54), (0.02, 0.56)], sides=10)
    for at in s.around(5, 0.19, 0.45):
        s.blob(c.WHITE, 0.04, at)


def cactus(s: Shape) -> None:
    """cactus | 仙人掌 | A tall desert cactus with two arms"""
    s.lathe(c.DARK_LEAF, [(0.26, 0), (0.28, 2.2), (0.12, 2.5)])
    for side, height in ((1, 0.9), (-1, 1.3)):
        s.post(c.DARK_LEAF, 0.14, 0.66, (0, 0, height), turn=(0, 90 * side, 0))
        s.lathe(c.DARK_LEAF, [(0.1, -0.15), (0.17, 0), (0.17, 0.65), (0.07, 0.82)], (0.64 * side, 0, height))


def rock(s: Shape) -> None:
    """rock | 石头 | A small grey stone"""
    s.blob(c.STONE, 0.5, stretch=(1.2, 0.9, 0.65), rough=0.22)


def boulder(s: Shape) -> None:
    """boulder | 巨石 | A heap of large grey rocks"""
    s.blob(c.STONE, 1.3, rough=0.2)
    s.blob(c.DARK_STONE, 0.75, (1.2, -0.4, 0), rough=0.2)
    s.blob(c.DARK_STONE, 0.5, (-1, -0.8, 0), rough=0.2)


def _ground(s: Shape, top: str, side: str) -> None:
    s.lathe(side, [(8.2, -1.6), (9.85, -0.3)], sides=14)
    s.lathe(top, [(10, -0.3), (10, -0.08), (9.85, 0)], sides=14)


def meadow(s: Shape) -> None:
    """grass ground | 草地 | A round, flat island of grass to build on. Its top is at its pivot"""
    _ground(s, c.GRASS, c.EARTH)


def sands(s: Shape) -> None:
    """sand ground | 沙地地块 | A round, flat island of desert sand to build on. Its top is at its pivot"""
    _ground(s, c.SAND, c.WOOD)


def pond(s: Shape) -> None:
    """pond | 池塘 | Blue water with lily pads, ringed by stones"""
    s.post(c.WATER, 2.2, 0.06, sides=12)
    for at in s.around(17, 2.25):
        s.blob(s.chance.choice((c.STONE, c.PALE_STONE)), s.chance.uniform(0.3, 0.42), at, (1, 1, 0.45))
    for x, y, _ in s.around(3, 1):
        s.post(c.LEAF, 0.26, 0.02, (x + 0.3, y, 0.06), sides=7)


def path(s: Shape) -> None:
    """stone path | 石板路 | A straight stretch of paving stones"""
    for row in range(5):
        for x in (-0.36, 0.36):
            s.lathe(
                s.chance.choice((c.PALE_STONE, c.STONE)),
                [(0.38, 0), (0.33, 0.06)],
                (x, 0.76 * row - 1.52 + x / 3, 0),
                6,
                rough=0.1,
            )


MODELS = (
    oak,
    birch,
    cherry,
    maple,
    pine,
    palm,
    dead_tree,
    stump,
    bush,
    flowers,
    reeds,
    mushroom,
    cactus,
    rock,
    boulder,
    meadow,
    sands,
    pond,
    path,
)
"""An id is a place in this list, so new ones go at the end."""
