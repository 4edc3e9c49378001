"""Which bodies a camera sees through."""

import bpy
import numpy as np

from ..compat import shader_tree
from ..geometry.bodies import Bodies
from ..geometry.shape import Array
from ..nodes import feeding

_CLEAR_SHADERS = ("ShaderNodeBsdfGlass", "ShaderNodeBsdfRefraction", "ShaderNodeBsdfTransparent")


def find_glass(bodies: Bodies) -> Array:
    clear = {material.name_full for material in bpy.data.materials if material.users and _is_clear(material)}
    if not clear:
        return np.zeros(len(bodies), bool)
    return bodies.per_body(lambda shape: clear.issuperset(shape.by_material)).astype(bool)


def _is_clear(material: bpy.types.Material) -> bool:
    tree = shader_tree(material)
    return bool(tree) and any(map(_lets_light_through, feeding(tree, "Surface")))


def _lets_light_through(node: bpy.types.Node) -> bool:
    if node.bl_idname != "ShaderNodeBsdfPrincipled":
        return node.bl_idname in _CLEAR_SHADERS
    transmission, alpha, roughness = (
        node.inputs[key].default_value for key in ("Transmission Weight", "Alpha", "Roughness")
    )
    return bool(alpha < 0.5 or (transmission > 0.5 and roughness < 0.3))
