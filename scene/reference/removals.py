"""Names that scripts for other versions use. The running Blender is asked first: these explain only what it lacks."""

from collections.abc import Collection
from typing import Any

from .rna import bases

_SMOOTH = "Use mesh.shade_smooth(), then mesh.set_sharp_from_angle(angle=radians)."
_BLOOM = "Add a Glare node (CompositorNodeGlare) in the compositor."
_RAYTRACING = "Use scene.eevee.use_raytracing."
_INTERFACE = "Use tree.interface.new_socket(name, in_out='INPUT' or 'OUTPUT', socket_type='NodeSocketFloat')."

_ADVICE = {
    "Action.fcurves": "Curves are in action.layers[0].strips[0].channelbags[0].fcurves.",
    "BlendData.lamps": "Use bpy.data.lights.",
    "Mesh.auto_smooth_angle": _SMOOTH,
    "Mesh.calc_normals": "Normals are kept up to date: drop the call.",
    "Mesh.calc_normals_split": "Read mesh.corner_normals.",
    "Mesh.faces": "Use mesh.polygons.",
    "Mesh.use_auto_smooth": _SMOOTH,
    "MeshEdge.bevel_weight": "Use a FLOAT attribute named 'bevel_weight_edge' on the EDGE domain.",
    "MeshEdge.crease": "Use a FLOAT attribute named 'crease_edge' on the EDGE domain.",
    "NodeTree.inputs": _INTERFACE,
    "NodeTree.outputs": _INTERFACE,
    "Object.cycles_visibility": "Use obj.visible_camera, obj.visible_shadow and their kin.",
    "Object.select": "Use obj.select_set(True) and obj.select_get().",
    "Scene.node_tree": "Assign a CompositorNodeTree to scene.compositing_node_group.",
    "Scene.update": "Use bpy.context.view_layer.update().",
    "SceneEEVEE.bloom_intensity": _BLOOM,
    "SceneEEVEE.bloom_threshold": _BLOOM,
    "SceneEEVEE.use_bloom": _BLOOM,
    "SceneEEVEE.use_ssr": _RAYTRACING,
    "SceneEEVEE.use_ssr_refraction": _RAYTRACING,
    "SceneObjects.active": "Use bpy.context.view_layer.objects.active.",
    "SceneObjects.link": "Use scene.collection.objects.link(obj).",
    "ShaderNodeTexMusgrave": "Use ShaderNodeTexNoise, whose noise_type has the Musgrave kinds.",
    "export_scene.obj": "Use bpy.ops.wm.obj_export.",
    "import_mesh.stl": "Use bpy.ops.wm.stl_import.",
    "import_scene.obj": "Use bpy.ops.wm.obj_import.",
    "object.lamp_add": "Use bpy.ops.object.light_add.",
}

_SOCKET_SUCCESSORS = {
    "Clearcoat": "Coat Weight",
    "Clearcoat Normal": "Coat Normal",
    "Clearcoat Roughness": "Coat Roughness",
    "Emission": "Emission Color",
    "Sheen": "Sheen Weight",
    "Specular": "Specular IOR Level",
    "Subsurface": "Subsurface Weight",
    "Subsurface Color": "Base Color",
    "Transmission": "Transmission Weight",
    "Transmission Roughness": "Roughness",
}


def removal(absent: str, struct: Any = None) -> str:
    """What to do without a node type, an operator, or a member of that struct. Empty if nothing is known."""
    keys = [f"{owner}.{absent}" for owner in (struct.identifier, *bases(struct))] if struct else [absent]
    return next((f"{key} was removed from Blender. {_ADVICE[key]}" for key in keys if key in _ADVICE), "")


def former_owner(member: str) -> str | None:
    """The type that once had a member of this name."""
    return next((key.partition(".")[0] for key in _ADVICE if key.endswith(f".{member}") and key[0].isupper()), None)


def socket_successor(absent: str, present: Collection[str]) -> str | None:
    successor = _SOCKET_SUCCESSORS.get(absent)
    return successor if successor is not None and successor in present else None
