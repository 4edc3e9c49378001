"""Reading RNA, which is Blender's description of its own types and operators."""

import re
from typing import Any

import bpy

_ENUM_REFUSAL = re.compile(r"""["'](?P<wrong>[^"]*)["'] not found in \((?P<valid>.*)\)""", re.DOTALL)
_NOISE = re.compile(r"_.*|bl_rna.*|rna_type|(?!xyz?$)[xyzw]{2,4}")
"""Private names, and the hundreds of swizzles that a vector has."""
_NO_SUCH_ITEM = "\x01"


def all_structs() -> dict[str, bpy.types.Struct]:
    """With those that add-ons such as Cycles attach to a type but do not list in `bpy.types`."""
    found: dict[str, bpy.types.Struct] = {}
    pending = [getattr(getattr(bpy.types, name), "bl_rna", None) for name in dir(bpy.types)]
    while pending:
        if (struct := pending.pop()) is not None and struct.identifier not in found:
            found[struct.identifier] = struct
            pending += [getattr(each, "fixed_type", None) for each in struct.properties if each.is_runtime]
    return dict(sorted(found.items()))


def bases(struct: bpy.types.Struct) -> list[str]:
    return [struct.base.identifier, *bases(struct.base)] if struct.base else []


def subtypes(name: str) -> list[bpy.types.Struct]:
    return [struct for struct in all_structs().values() if name in bases(struct)]


def own_properties(struct: bpy.types.Struct) -> list[bpy.types.Property]:
    inherited = {"rna_type", *(struct.base.properties.keys() if struct.base else ())}
    return [each for each in struct.properties if each.identifier not in inherited]


def own_functions(struct: bpy.types.Struct) -> list[bpy.types.Function]:
    inherited = set(struct.base.functions.keys() if struct.base else ())
    return [each for each in struct.functions if each.identifier not in inherited]


def public_names(thing: Any) -> list[str]:
    return [name for name in dir(thing) if not _NOISE.fullmatch(name)]


def operator_names(group: str | None = None) -> list[str]:
    """As in "mesh.bevel"."""
    groups = [group] if group else dir(bpy.ops)
    return [f"{each}.{name}" for each in groups for name in dir(getattr(bpy.ops, each))]


def operator_struct(name: str) -> bpy.types.Struct | None:
    group, _, member = name.partition(".")
    try:
        return getattr(getattr(bpy.ops, group), member).get_rna_type()
    except (AttributeError, KeyError):
        return None


def keywords(operator: bpy.types.Struct) -> list[bpy.types.Property]:
    return [each for each in operator.properties if each.identifier != "rna_type"]


def refused_enum(message: str) -> tuple[str, list[str]] | None:
    """The wrong value and the valid ones, if the message is Blender's refusal of an enum value."""
    match = _ENUM_REFUSAL.search(message)
    return (match["wrong"], re.findall(r"'(.*?)'(?:, |$)", match["valid"])) if match else None


def enum_values(prop: bpy.types.EnumProperty, owner: Any = None) -> list[str]:
    """RNA lists placeholders for an enum that is made at run time. Only the refusal of a value names the real ones."""
    if owner is not None and not prop.is_readonly:
        try:
            setattr(owner, prop.identifier, {_NO_SUCH_ITEM} if prop.is_enum_flag else _NO_SUCH_ITEM)
        except (TypeError, ValueError, AttributeError) as error:
            if refusal := refused_enum(str(error)):
                return refusal[1]
    return [item.identifier for item in prop.enum_items_static]


def scene_setting(struct: bpy.types.Struct) -> Any:
    """The scene's own instance of that type, or None."""
    scene = bpy.context.scene
    output = scene.render.image_settings
    # Named one by one, as following every pointer of a scene reaches some that crash Blender.
    candidates = (
        *(scene, scene.render, scene.render.ffmpeg, scene.view_settings, scene.display_settings, scene.unit_settings),
        *(scene.eevee, getattr(scene, "cycles", None), output, output.linear_colorspace_settings),
        bpy.context.view_layer,
    )
    return next((each for each in candidates if each and each.bl_rna.identifier == struct.identifier), None)
