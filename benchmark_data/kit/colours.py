"""The kit's palette, as sRGB codes."""

LEAF, DARK_LEAF, LIGHT_LEAF, PINE, GRASS = "4f9a2e", "357a2b", "86b83a", "1f6b45", "62a032"
BARK, WOOD, PALE_WOOD, DARK_WOOD, EARTH = "6b4226", "a5692f", "cf9a55", "4a2d1a", "7a4f2a"
STONE, DARK_STONE, PALE_STONE, IRON, SAND = "8d8f94", "62666e", "b9b4a6", "2e3238", "e0c07c"
PLASTER, WHITE, TILE, SLATE, STRAW = "f0e0bd", "f6f3ea", "b8402a", "35577d", "dcb040"
RED, ORANGE, YELLOW, PINK, VIOLET = "cf2e24", "e8761c", "ffd23a", "f29ab8", "8a55c8"
WATER, GLASS = "2b8fc7", "7cc4e6"
