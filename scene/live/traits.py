"""Digests of a data-block's aspects, to tell whether a script changed them.

They cover what scripts usually touch, at microseconds an object. Undo itself covers everything.
"""

import marshal
import zlib
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from typing import Any

import bpy
import numpy as np

from ..compat import action_curves

Traits = dict[str, int]

_LONGEST_ARRAY = 16
# These change by themselves, or only in the interface. Reading the last few warns when nothing is chosen.
_VOLATILE = frozenset(
    {"name", "tag", "use_extra_user", "is_runtime_data", "select", "location_absolute", "is_active", "show_expanded"}
    | {
        "paint_active_slot",
        "paint_clone_slot",
        "denoiser",
        "preview_denoiser",
        "layer",
        "view",
        "temperature_unit",
        "ffmpeg_preset",
    }
)
_visibility = attrgetter(
    *("hide_render", "hide_viewport", "hide_select", "display_type", "is_holdout", "is_shadow_catcher"),
    *(f"visible_{ray}" for ray in ("camera", "diffuse", "glossy", "shadow", "transmission")),
)
_readers: dict[type, list[tuple[str, Callable[[Any], Any] | None]]] = {}


def traits_of(block: bpy.types.ID, collection: str) -> Traits:
    aspects = _ASPECTS.get(collection, _settings_alone)(block)
    if (tree := block if collection == "node_groups" else getattr(block, "node_tree", None)) is not None:
        aspects["nodes"] = _nodes(tree)
    if (animation := getattr(block, "animation_data", None)) is not None:
        aspects["animation"] = _uid(animation.action), [curve.driver.expression for curve in animation.drivers]
    return {name: hash(marshal.dumps(value, 2)) for name, value in aspects.items()}  # as bytes, NaN equals itself


def _of_object(obj: bpy.types.Object) -> dict[str, Any]:
    return {
        "transform": [row[:] for row in obj.matrix_basis],
        "parent": _uid(obj.parent),
        "data": (_uid(obj.data), _uid(obj.instance_collection)),
        "visibility": (_visibility(obj), obj.color[:]),
        "materials": [_uid(slot.material) for slot in obj.material_slots],
        "modifiers": [(_settings(modifier), _node_inputs(modifier)) for modifier in obj.modifiers],
        "constraints": [_settings(constraint) for constraint in obj.constraints],
        "pose": obj.pose and _digest(obj.pose.bones, "matrix_basis", 16),
    }


def _of_mesh(mesh: bpy.types.Mesh) -> dict[str, Any]:
    attributes = mesh.attributes
    positions, corners, slots = map(attributes.get, ("position", ".corner_vert", "material_index"))
    return {
        "geometry": (len(mesh.edges), len(mesh.polygons), positions and _digest(positions.data, "vector", 3)),
        "faces": corners and _digest(corners.data, "value", 1, np.int32),
        "UVs": [_digest(layer.uv, "vector", 2) for layer in mesh.uv_layers],
        "attributes": sorted(name for name in attributes.keys() if name[:1] != "."),  # noqa: SIM118
        "materials": ([_uid(each) for each in mesh.materials], slots and _digest(slots.data, "value", 1, np.int32)),
    }


def _of_curve(curve: bpy.types.Curve) -> dict[str, Any]:
    points = [(_digest(each.points, "co", 4), _digest(each.bezier_points, "co", 3)) for each in curve.splines]
    return {"settings": _settings(curve), "geometry": points}


def _of_scene(scene: bpy.types.Scene) -> dict[str, Any]:
    render = scene.render
    engines = [getattr(scene, name) for name in ("cycles", "eevee") if hasattr(scene, name)]  # add-ons can be off
    return {
        "settings": [_settings(each) for each in (scene, scene.unit_settings, scene.view_settings)],
        "render": [_settings(each) for each in (render, render.image_settings, render.ffmpeg, *engines) if each],
        "members": _members(scene.collection),
    }


def _of_image(image: bpy.types.Image) -> dict[str, Any]:
    return {
        "file": (image.filepath, image.source),
        "colour space": image.colorspace_settings.name,
        "pixels": image.is_dirty,
    }


def _of_action(action: bpy.types.Action) -> dict[str, Any]:
    return {"keys": [(curve.data_path, _digest(curve.keyframe_points, "co", 2)) for curve in action_curves(action)]}


def _settings_alone(block: bpy.types.ID) -> dict[str, Any]:
    return {"settings": _settings(block)}


_ASPECTS: dict[str, Callable[[Any], dict[str, Any]]] = {
    "objects": _of_object,
    "meshes": _of_mesh,
    "curves": _of_curve,
    "scenes": _of_scene,
    "actions": _of_action,
    "cameras": lambda camera: {"settings": [_settings(camera), _settings(camera.dof)]},
    "collections": lambda collection: {"settings": _settings(collection), "members": _members(collection)},
    "images": _of_image,
    "texts": lambda text: {"text": text.as_string()},
}


def _members(collection: bpy.types.Collection) -> list[int]:
    return [member.session_uid for members in (collection.objects, collection.children) for member in members]


def _nodes(tree: bpy.types.NodeTree) -> list[Any]:
    nodes = [
        (
            _settings(node),
            [_plain(getattr(socket, "default_value", None)) for socket in (*node.inputs, *node.outputs)],
            [(stop.position, stop.color[:]) for stop in node.color_ramp.elements] if node.type == "VALTORGB" else None,
        )
        for node in tree.nodes
    ]
    return [nodes, [(link.from_node.name, link.to_node.name, link.to_socket.identifier) for link in tree.links]]


def _node_inputs(modifier: bpy.types.Modifier) -> list[Any]:
    with suppress(TypeError):  # only a Geometry Nodes modifier has custom properties
        return [(key, _plain(value)) for key, value in modifier.items()]
    return []


def _settings(struct: Any) -> list[Any]:
    if (readers := _readers.get(type(struct))) is None:
        readers = _readers[type(struct)] = [
            (each.identifier, _plain if each.type == "POINTER" or _is_compound(each) else None)
            for each in struct.bl_rna.properties
            if not (each.is_readonly or each.identifier in _VOLATILE or each.type == "COLLECTION")
        ]
    return [read(getattr(struct, name)) if read else getattr(struct, name) for name, read in readers]


def _is_compound(rna: bpy.types.Property) -> bool:
    return bool(rna.is_enum_flag or getattr(rna, "is_array", False))


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, bpy.types.bpy_struct):
        return _uid(value)
    if isinstance(value, set):
        return sorted(value)
    return [_plain(item) for item in value] if len(value) <= _LONGEST_ARRAY else len(value)


def _uid(block: Any) -> int | None:
    return getattr(block, "session_uid", None)


def _digest(items: bpy.types.bpy_prop_collection, name: str, width: int, kind: type = np.float32) -> int:
    values: np.ndarray[Any, Any] = np.empty(len(items) * width, kind)
    items.foreach_get(name, values)
    return zlib.crc32(values.data)
