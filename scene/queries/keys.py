"""An object's keys and drivers, with those of its data and its materials."""

from collections.abc import Iterator

import bpy

from ...bridge.queries import Channel
from ...common.spreading import spread
from ..compat import action_curves, shader_tree
from ..facts.values import number

_KEYS_SHOWN = 12


def channels(obj: bpy.types.Object) -> Iterator[Channel]:
    for prefix, animation in _animations(obj):
        for curve in action_curves(animation.action) if animation.action else ():
            if points := curve.keyframe_points.values():
                frames, values = zip(*(map(number, point.co) for point in points), strict=True)
                traits = sorted({point.interpolation for point in points[:-1]})  # the last key leads nowhere
                traits += [f"{modifier.type} modifier" for modifier in curve.modifiers if not modifier.mute]
                traits += ["LINEAR extrapolation"] * (curve.extrapolation == "LINEAR") + ["muted"] * curve.mute
                ends, extremes = (values[0], values[-1]), (min(values), max(values))
                shown = [(frames[index], values[index]) for index in spread(0, len(points) - 1, _KEYS_SHOWN)]
                path = prefix + _path(curve, animation)
                yield Channel(path, len(points), (frames[0], frames[-1]), ends, extremes, traits, shown)


def strips(obj: bpy.types.Object) -> Iterator[str]:
    for _, animation in _animations(obj):
        for track in animation.nla_tracks:
            for strip in track.strips:
                muted = " (muted)" if track.mute or strip.mute else ""
                yield f"{(strip.action or strip).name}, frames {strip.frame_start:g} to {strip.frame_end:g}{muted}"


def drivers(obj: bpy.types.Object) -> Iterator[str]:
    for prefix, animation in _animations(obj):
        for curve in animation.drivers:
            driver = curve.driver
            formula = driver.expression if driver.type == "SCRIPTED" else driver.type
            remarks = [f"{variable.name} is {_source(variable)}" for variable in driver.variables]
            remarks += ["muted"] * curve.mute + ["failing"] * (not driver.is_valid)
            if driver.type == "SCRIPTED" and not driver.is_simple_expression:
                remarks.append("needs Python, so it will not run when the file is judged")
            yield "; ".join([f"{prefix}{_path(curve, animation)} = {formula}", *remarks])


def _animations(obj: bpy.types.Object) -> Iterator[tuple[str, bpy.types.AnimData]]:
    """Each with the words that say whose it is."""
    blocks = {"": obj, "data.": obj.data, "data.shape_keys.": getattr(obj.data, "shape_keys", None)}
    for slot in obj.material_slots:
        if material := slot.material:
            blocks |= {f"{material.name}: ": material, f"{material.name}: node_tree.": shader_tree(material)}
    for prefix, block in blocks.items():
        if animation := getattr(block, "animation_data", None):
            yield prefix, animation


def _path(curve: bpy.types.FCurve, animation: bpy.types.AnimData) -> str:
    try:
        is_array = hasattr(value := animation.id_data.path_resolve(curve.data_path), "__len__")
    except ValueError:
        return f"{curve.data_path} (no such property)"
    return f"{curve.data_path}[{curve.array_index}]" if is_array and not isinstance(value, str) else curve.data_path


def _source(variable: bpy.types.DriverVariable) -> str:
    owners = " and ".join(target.id.name if target.id else "nothing" for target in variable.targets)
    target = variable.targets[0]
    what = {"TRANSFORMS": target.transform_type, "SINGLE_PROP": target.data_path}.get(variable.type, variable.type)
    return f"{what} of {owners}"
