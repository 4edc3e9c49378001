"""What a thing is, as far as its names and materials say."""

import re
from collections.abc import Iterable

import bpy

from ...common.words import english_words
from ..compat import shader_tree
from ..nodes import all_nodes

_WORDS = {
    "liquid": "water liquid spill puddle coffee tea milk wine juice oil pour 水 液体",
    "falling": (
        "water liquid spill pour rain raindrop drop droplet drip sand "
        "snow snowflake grain hail leaf leaves petal 水 雨 沙 雪 叶"
    ),
    "rising": "smoke steam fire flame ember vapor vapour bubble 烟 蒸汽 火 气泡",
    "plant": "tree trunk broadleaf palm pine plant grass reed bush stem 树 草",
    "light": "leaf leaves petal feather snow snowflake paper balloon parachute confetti 叶 花瓣 羽毛",
}
_SEE_THROUGH = ("BSDF_TRANSPARENT", "BSDF_GLASS", "BSDF_REFRACTION")


def is_a(kind: str, names: Iterable[str]) -> bool:
    text, wanted = " ".join(names), _WORDS[kind].split()
    words = {re.sub("s$", "", word) for word in english_words(text)} | set(english_words(text))
    return any(each in words if each.isascii() else each in text for each in wanted)


def names_of(obj: bpy.types.Object) -> list[str]:
    return [obj.name, *(slot.material.name for slot in obj.material_slots if slot.material)]


def has_surface(obj: bpy.types.Object) -> bool:
    """A box of fog has none, and neither has what only lights the scene."""
    outputs = [node for tree in _trees(obj) for node in tree.nodes if node.type == "OUTPUT_MATERIAL"]
    return not outputs or any(node.inputs[0].is_linked for node in outputs)


def is_see_through(obj: bpy.types.Object) -> bool:
    for node in (node for tree in _trees(obj) for node in all_nodes(tree)):
        if node.type in _SEE_THROUGH:
            return True
        if node.type == "BSDF_PRINCIPLED":
            alpha, glass = (
                next(s for s in node.inputs if s.identifier == name) for name in ("Alpha", "Transmission Weight")
            )
            if alpha.is_linked or alpha.default_value < 0.9 or glass.default_value > 0.5:
                return True
    return not obj.visible_camera


def _trees(obj: bpy.types.Object) -> list[bpy.types.NodeTree]:
    return [tree for slot in obj.material_slots if slot.material and (tree := shader_tree(slot.material))]
