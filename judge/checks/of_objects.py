"""Measures of some of a scene's objects. Each reads a `Group`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...bridge.facts import Box, Camera, Extent, Facts, Light, Material, Motion, Part, Subject
from .measure import Absent, Measure, Several, Unknown, known

_DEFAULT_MATERIAL = Material("", (0.8, 0.8, 0.8), metallic=0.0, roughness=0.5, transmission=0.0)
_AT_REST = Motion((0, 0, 0), (0, 0), None, 0, (0, 0), None, loops=True, loop_seam=None)
_PROJECTIONS = {"PERSP": "perspective", "ORTHO": "orthographic", "PANO": "panoramic"}
_NO_GEOMETRY = Absent("nothing selected has geometry that renders")
_SUBJECT_ONLY = Unknown("this is measured only on the subject as a whole")


@dataclass(frozen=True)
class Group:
    parts: list[Part]
    facts: Facts
    materials: dict[str, Material]
    subject: Subject | None = None
    """Set when the parts are all of one reading of the subject."""
    at_height: float | None = None

    @property
    def extents(self) -> list[Extent]:
        return [self.subject.extent] if self.subject else [part.extent for part in self.parts if part.extent]

    @property
    def box(self) -> Box | None:
        if not (extents := self.extents):
            return None
        x0, y0, z0 = (min(extent.bounds_m[0][axis] for extent in extents) for axis in range(3))
        x1, y1, z1 = (max(extent.bounds_m[1][axis] for extent in extents) for axis in range(3))
        return (x0, y0, z0), (x1, y1, z1)


def _of_box(read: Callable[[Box], float]) -> Measure:
    return Measure(lambda group: read(box) if (box := group.box) else _NO_GEOMETRY, unit="m")


def _height(group: Group) -> Any:
    if box := group.box:
        return box[1][2] - box[0][2]
    cameras = [(part.name, part.camera.height_m) for part in group.parts if part.camera]
    return Several(cameras) if cameras else _NO_GEOMETRY


def _footprint(group: Group) -> tuple[float, float] | Unknown | Absent:
    """Breadth and length, of the whole or of the cut at `at_height`."""
    if group.at_height is not None:
        if group.subject is None:
            return _SUBJECT_ONLY
        (_, _, bottom), (_, _, top) = group.subject.extent.bounds_m
        if not (sections := group.subject.sections_m):
            return Unknown("the subject is too heavy, or too flat, to cut")
        if not 0 <= group.at_height <= top - bottom:
            return Absent("the subject does not reach that height")
        return sections[min(int(group.at_height / (top - bottom) * len(sections)), len(sections) - 1)]
    if len(extents := group.extents) > 1:
        return Unknown('several objects have no one footprint: add "each": true, or use width and depth')
    return (extents[0].breadth_m, extents[0].length_m) if extents else _NO_GEOMETRY


def _of_footprint(read: Callable[[float, float], Any]) -> Measure:
    return Measure(lambda group: read(*sides) if isinstance(sides := _footprint(group), tuple) else sides, unit="m")


def _gap(group: Group) -> Any:
    return known(group.subject.gap_m, "the subject has too many pieces") if group.subject else _SUBJECT_ONLY


def _of_each(read: Callable[[Part, Group], Any], applies: Callable[[Part], Any], lack: str) -> Callable[[Group], Any]:
    def read_each(group: Group) -> Any:
        values = [(part.name, read(part, group)) for part in group.parts if applies(part)]
        return Several(values) if values else Absent(lack)

    return read_each


def _of_solids(read: Callable[[Part, Group], Any]) -> Callable[[Group], Any]:
    return _of_each(read, lambda part: part.extent, _NO_GEOMETRY.reason)


def _of_material(read: Callable[[Material], Any]) -> Callable[[Group], Any]:
    def read_main(part: Part, group: Group) -> Any:
        material = group.materials.get(part.surfaces[0].material or "", _DEFAULT_MATERIAL)
        return known(read(material), f"nodes decide it in the material {material.name!r}")

    return _of_solids(read_main)


def _of_motion(read: Callable[[Motion], Any]) -> Callable[[Group], Any]:
    def read_all(group: Group) -> Any:
        if reason := group.facts.animation.unmeasured:
            return Unknown(reason)
        parts = [part for part in group.parts if part.extent] or group.parts  # a pivot need not move with its load
        hidden = Unknown("a rig, a modifier or a simulation may move its geometry")
        return Several([(part.name, hidden if part.deforms else read(part.motion or _AT_REST)) for part in parts])

    return read_all


def _of_camera(read: Callable[[Camera], Any]) -> Callable[[Group], Any]:
    def read_camera(part: Part, _: Group) -> Any:
        return known(part.camera and read(part.camera), "this kind of camera does not have it")

    return _of_each(read_camera, lambda part: part.camera, "nothing selected is a camera")


def _of_light(read: Callable[[Light], Any]) -> Callable[[Group], Any]:
    def read_light(part: Part, _: Group) -> Any:
        return known(part.light and read(part.light), "a sun has no size")

    return _of_each(read_light, lambda part: part.light, "nothing selected is a light")


def _listed(read: Callable[[Part], list[str]]) -> Measure:
    return Measure(lambda group: sorted({entry for part in group.parts for entry in read(part)}), "list")


def _or_absent(value: float | None, reason: str) -> Any:
    return Absent(reason) if value is None else value


def _uv_overlap(part: Part, _: Group) -> Any:
    if part.uv is None or not part.uv.names:
        return Absent("it has no UV map") if part.uv else Unknown("it is no mesh")
    return known(part.uv.overlap, "its UV map was too large to scan")


def _in_frame(part: Part, group: Group) -> Any:
    if group.facts.camera is None:
        return Absent("the scene has no camera")
    return known(part.framing and part.framing != "outside", "the camera has no frame, or does not see such a part")


def _material_count(group: Group) -> int:
    return len({surface.material for part in group.parts for surface in part.surfaces} - {None})


OBJECT_MEASURES: dict[str, Measure] = {
    "width": _of_box(lambda box: box[1][0] - box[0][0]),
    "depth": _of_box(lambda box: box[1][1] - box[0][1]),
    "height": Measure(_height, unit="m"),
    "bottom": _of_box(lambda box: box[0][2]),
    "top": _of_box(lambda box: box[1][2]),
    "off_centre": _of_box(lambda box: math.hypot(box[0][0] + box[1][0], box[0][1] + box[1][1]) / 2),
    "length": _of_footprint(lambda _, length: length),
    "breadth": _of_footprint(lambda breadth, _: breadth),
    "diameter": _of_footprint(lambda breadth, length: Several([("", breadth), ("", length)])),
    "gap": Measure(_gap, unit="m"),
    "triangles": Measure(lambda group: sum(extent.triangles for extent in group.extents)),
    "instances": Measure(lambda group: sum(part.instances for part in group.parts)),
    "in_frame": Measure(_of_solids(_in_frame), "flag"),
    "modifiers": _listed(lambda part: [modifier.type for modifier in part.modifiers]),
    "constraints": _listed(lambda part: part.constraints),
    "physics": _listed(lambda part: part.physics),
    "shape_keys": Measure(lambda group: sum(len(part.shape_keys) for part in group.parts)),
    "bones": Measure(lambda group: sum(len(part.rig.bones) for part in group.parts if part.rig)),
    "uv_mapped": Measure(_of_solids(lambda part, _: known(part.uv and bool(part.uv.names), "it is no mesh")), "flag"),
    "uv_overlap": Measure(_of_solids(_uv_overlap), "flag"),
    "materials": Measure(_material_count),
    "metallic": Measure(_of_material(lambda material: material.metallic)),
    "roughness": Measure(_of_material(lambda material: material.roughness)),
    "transmission": Measure(_of_material(lambda material: material.transmission)),
    "emits": Measure(_of_material(lambda material: material.emits), "flag"),
    "patterned": Measure(_of_material(lambda material: material.patterned), "flag"),
    "animated": Measure(lambda group: any(part.animated for part in group.parts), "flag"),
    "moves": Measure(_of_motion(lambda motion: motion is not _AT_REST), "flag"),
    "turn_x": Measure(_of_motion(lambda motion: abs(motion.turn_degrees[0])), unit="°"),
    "turn_y": Measure(_of_motion(lambda motion: abs(motion.turn_degrees[1])), unit="°"),
    "turn_z": Measure(_of_motion(lambda motion: abs(motion.turn_degrees[2])), unit="°"),
    "turn_speed_variation": Measure(
        _of_motion(lambda motion: _or_absent(motion.turn_speed_variation, "it does not turn")), unit="share"
    ),
    "travel": Measure(_of_motion(lambda motion: motion.travel_m), unit="m"),
    "travel_speed_variation": Measure(
        _of_motion(lambda motion: _or_absent(motion.travel_speed_variation, "it does not travel")), unit="share"
    ),
    "loops": Measure(_of_motion(lambda motion: motion.loops), "flag"),
    "loop_seam": Measure(_of_motion(lambda motion: known(motion.loop_seam, "it is at rest where the loop joins"))),
    "projection": Measure(
        _of_camera(lambda camera: _PROJECTIONS.get(camera.projection)), "text", choices=tuple(_PROJECTIONS.values())
    ),
    "lens": Measure(_of_camera(lambda camera: camera.lens_mm), unit="mm"),
    "equivalent_lens": Measure(_of_camera(lambda camera: camera.equivalent_lens_mm), unit="mm"),
    "pitch": Measure(_of_camera(lambda camera: camera.pitch_degrees), unit="°"),
    "azimuth": Measure(_of_camera(lambda camera: camera.azimuth_degrees), unit="°"),
    "roll": Measure(_of_camera(lambda camera: camera.roll_degrees), unit="°"),
    "depth_of_field": Measure(_of_camera(lambda camera: camera.f_stop is not None), "flag"),
    "f_stop": Measure(_of_camera(lambda camera: _or_absent(camera.f_stop, "depth of field is off"))),
    "subject_in_frame": Measure(_of_camera(lambda camera: camera.subject_in_frame), unit="share"),
    "subject_frame_fill": Measure(_of_camera(lambda camera: camera.subject_frame_fill), unit="share"),
    "light_type": Measure(
        _of_light(lambda light: light.type.lower()), "text", choices=("area", "point", "spot", "sun")
    ),
    "light_pitch": Measure(_of_light(lambda light: light.pitch_degrees), unit="°"),
    "power": Measure(_of_light(lambda light: light.power), unit="W"),
    "light_size": Measure(_of_light(lambda light: light.size_m), unit="m"),
}
