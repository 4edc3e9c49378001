"""A clip for each kind of motion: its recipes in order, each with the parameters that differ from its own."""

PLANS = {
    "wind": [
        ("broadleaf", {"LEAVES": (0.7, 0.1, 0.015), "ACCENT": (0.9, 0.45, 0.03)}),
        ("forest", {"SEASON": "autumn", "TIME": "afternoon"}),
        ("wind", {}),
    ],
    "daylight": [("forest", {"TREES": 140, "MIST": 0.15}), ("daylight", {})],
    "falling_leaves": [
        ("leaf", {"LENGTH": 0.2}),
        ("forest", {"SEASON": "autumn", "VIEW": 2.6}),
        ("falling_leaves", {}),
    ],
    "rain": [("forest", {"TIME": "storm", "TREES": 160, "MIST": 0.45}), ("rain", {}), ("wind", {})],
    "sand_flow": [("dunes", {}), ("sand_flow", {})],
    "pulse": [("jellyfish", {}), ("seabed", {}), ("pulse", {})],
    "fire": [("stump", {}), ("forest", {"TIME": "night", "VIEW": 2.2}), ("fire", {})],
    "spill": [
        ("cup", {"HEIGHT": 0.13, "WALL": 0.007, "TIPPED": True}),
        ("interior", {"VIEW": 0.42, "AIM": -0.1}),
        ("spill", {}),
    ],
    "rolling": [
        ("bottle", {}),
        ("interior", {"SURFACE": "floor", "VIEW": 0.55, "AIM": 0.22}),
        ("rolling", {"HEADING": -38.0}),
    ],
    "steam": [
        ("cup", {"HEIGHT": 0.085}),
        ("interior", {"ROOM": "bedroom", "SURFACE": "desk", "LIGHT": "lamp", "VIEW": 0.38, "AIM": 0.33}),
        ("steam", {}),
    ],
}
