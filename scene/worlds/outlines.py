"""Where a world's things are, for rendering only there."""

import bpy
from mathutils import Vector

from ...bridge.worlds import Outline, Outlined
from ..compat import compositor_tree, shader_tree
from .meshes import MODEL
from .placing import placed_in

_UNSEEN = ("LIGHT", "CAMERA", "EMPTY")


def outline(request: Outline) -> list[Outlined]:
    bpy.context.view_layer.update()
    scene = bpy.context.scene
    placed, sky = placed_in(scene), scene.world and shader_tree(scene.world)
    others = sum(obj.type not in _UNSEEN or obj.is_instancer for obj in scene.objects) - len(placed)
    is_flat = sky and len(sky.links) == 1 and not (scene.render.film_transparent or compositor_tree(scene))
    if others or not is_flat or any(obj.modifiers for obj in placed):
        return []
    return [Outlined(obj.data[MODEL], [list(obj.matrix_world @ Vector(at)) for at in obj.bound_box]) for obj in placed]
